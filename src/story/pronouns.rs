//! Puts a pronoun in place of a name that the reader has just seen, where it can mean nobody else. Whoever has no trait
//! `pronoun` keeps its name. Spoken words are never changed.

use rustc_hash::FxHashMap;

use super::names::{display_name, is_in_word, text_trait};
use crate::base::ObjectId;
use crate::stage::Stage;

/// As a subject, as an object, and as an owner.
type Forms = [&'static str; 3];

pub const PRONOUNS: [Forms; 4] =
    [["she", "her", "her"], ["he", "him", "his"], ["it", "it", "its"], ["they", "them", "their"]];
/// A name after one of these words is the subject of a clause.
const BEFORE_SUBJECT: [&str; 8] = ["", "*", "because", "but", "now", "than", "that", "what"];
/// A name before one of these may be a subject too, as in "thinks Bo can help".
const HELPING_VERBS: [&str; 8] = ["can", "could", "did", "had", "may", "must", "will", "would"];
const MAX_WORDS_IN_NAME: usize = 5;
/// Actors can come and go without end, so all are forgotten beyond this many.
const MAX_PEOPLE: usize = 20_000;

/// Each actor by its display name.
#[derive(Default)]
pub struct People(FxHashMap<String, Option<Forms>>);

#[derive(Clone, Copy)]
struct Mention<'a> {
    name: &'a str,
    forms: Option<Forms>,
    start: usize,
    end: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Subject,
    Object,
    Owner,
}

impl People {
    pub fn note(&mut self, stage: &Stage, id: ObjectId) {
        if self.0.len() >= MAX_PEOPLE {
            self.0.clear();
        }
        if stage.actor(id).is_ok() {
            let pronoun = text_trait(stage, id, "pronoun");
            let forms = PRONOUNS.into_iter().find(|forms| Some(forms[0]) == pronoun.as_deref());
            self.0.insert(display_name(stage, id), forms);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Rewords sentences that are read one after the other.
    pub fn refer(&self, sentences: &[String]) -> Vec<String> {
        let mut in_mind = Vec::new();
        sentences.iter().map(|text| self.reworded(text, &mut in_mind)).collect()
    }

    /// `in_mind` are those whom the sentence before was about.
    fn reworded<'a>(&'a self, text: &str, in_mind: &mut Vec<Mention<'a>>) -> String {
        let mentions = self.mentions(text);
        let (mut reworded, mut copied, mut subject) = (String::new(), 0, None::<Mention>);
        for (index, it) in mentions.iter().enumerate() {
            let role = role(text, &mentions, index);
            // After "Ada, who saw Bo, " the subject is Ada again.
            if let [first, ..] = mentions[..index]
                && text[first.end..].starts_with(", who")
                && let Some(comma) = text[first.end + 1..it.start].find(", ")
                && subject.is_some_and(|doer| doer.end <= first.end + 1 + comma)
            {
                subject = Some(Mention { end: first.end + comma + 2, ..first });
            }
            // In "Ada hugs her", "her" cannot be Ada.
            let ruled_out = subject.filter(|doer| {
                role == Some(Role::Object) && is_one_clause(&text[doer.end..it.start])
            });
            let mut known = (in_mind.iter().chain(&mentions[..index]))
                .filter(|other| ruled_out.is_none_or(|doer| doer.name != other.name));
            let is_clear = known.clone().any(|other| other.name == it.name)
                && known.all(|other| {
                    other.name == it.name || other.forms.is_some_and(|own| Some(own) != it.forms)
                });
            let has_clause = text[it.end..].starts_with(", who");
            if let (Some(role), Some(forms), true) = (role, it.forms, is_clear && !has_clause)
                // "They" would need another form of the verb.
                && forms[role as usize] != "they"
            {
                reworded += &text[copied..it.start];
                reworded += forms[role as usize];
                copied = it.end + if role == Role::Owner { "'s".len() } else { 0 };
            }
            if role == Some(Role::Subject) || has_clause {
                subject = Some(*it);
            }
        }
        // "So does Bo" goes on with the sentence before.
        if !text.starts_with("so ") {
            in_mind.clear();
        }
        in_mind.extend(mentions);
        reworded + &text[copied..]
    }

    /// The names outside quotation marks.
    fn mentions(&self, text: &str) -> Vec<Mention<'_>> {
        let (mut mentions, mut is_quoted) = (Vec::<Mention>::new(), false);
        for (start, letter) in text.char_indices() {
            is_quoted ^= letter == '"';
            let is_in_name = mentions.last().is_some_and(|last| start < last.end);
            if is_quoted || is_in_name || text[..start].ends_with(is_in_word) {
                continue;
            }
            let rest = &text[start..];
            let gaps = rest.match_indices(|c| !is_in_word(c)).map(|(at, _)| at);
            let lengths = gaps.chain([rest.len()]).take(MAX_WORDS_IN_NAME);
            let longest = lengths.filter_map(|length| self.0.get_key_value(&rest[..length])).last();
            mentions.extend(longest.map(|(name, &forms)| Mention {
                name,
                forms,
                start,
                end: start + name.len(),
            }));
        }
        mentions
    }
}

/// There is none where only a name will do, or where the role is in doubt.
fn role(text: &str, mentions: &[Mention], index: usize) -> Option<Role> {
    let (before, after) = (text[..mentions[index].start].trim_end(), &text[mentions[index].end..]);
    let is_listed = mentions[index.saturating_sub(1)..]
        .windows(2)
        .take(index.min(1) + 1)
        .any(|pair| [", ", " and "].contains(&&text[pair[0].end..pair[1].start]));
    let (earlier, last) = before.rsplit_once(' ').unwrap_or(("", before));
    let next = after.strip_prefix(' ').and_then(|rest| rest.split([' ', ',']).next());
    let is_verb =
        |word: &str| word.ends_with('s') || word.ends_with("ed") || HELPING_VERBS.contains(&word);
    // `"Hello," says Ada`, and "so does Ada".
    let is_inverted = earlier.ends_with('"') || earlier == "so";
    if after.starts_with("'s") {
        Some(Role::Owner)
    } else if is_listed || is_inverted || last == "and" {
        None
    } else if BEFORE_SUBJECT.contains(&last) || last.ends_with(',') {
        next.map(|_| Role::Subject)
    } else {
        (last.ends_with(char::is_alphanumeric) && !next.is_some_and(is_verb))
            .then_some(Role::Object)
    }
}

/// Whether a subject still governs after these words.
fn is_one_clause(between: &str) -> bool {
    let between = between.strip_prefix(", who").unwrap_or(between);
    between.split(", ").skip(1).all(|part| part.starts_with("then ") || part.starts_with("and "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pronoun_is_used_only_where_it_can_mean_nobody_else() {
        let [she, he, it, they] = PRONOUNS.map(Some);
        let cast = [
            ("Ada", she),
            ("Ivy", she),
            ("Bo", he),
            ("the old dog", it),
            ("Max", they),
            ("Cy", None),
        ];
        let people =
            People(cast.map(|(name, forms)| (name.to_owned(), forms)).into_iter().collect());
        for (plain, wanted) in [
            ("Ada hugs Bo|Bo takes Ada's hand", "Ada hugs Bo|he takes her hand"),
            ("Ada hugs Ivy|Ivy thanks Ada", "Ada hugs Ivy|Ivy thanks her"),
            ("Bo hates Ada, who pushed Bo over", "Bo hates Ada, who pushed him over"),
            ("Ada, who saw Ivy, hugs Ivy", "Ada, who saw Ivy, hugs her"),
            ("the old dog naps|the old dog wakes", "the old dog naps|it wakes"),
            ("Max naps|Max wakes|Bo greets Max", "Max naps|Max wakes|Bo greets them"),
            ("Bo naps|Ada says, \"Hush, Bo\"", ""),
            ("Ada hugs Cy|Ada sits|Cy sits|Cy naps", ""),
            ("Ada sits|so does Ivy|Ivy naps", ""),
            ("Ada sits|Ada and Bo nod|\"Yes,\" says Bo", ""),
            ("Bo sits|Ada thinks Bo is ill|Bo, who is not, laughs", ""),
            ("Bo, who saw that Ivy pushed Ada, hugs Ada", ""),
        ] {
            let sentences: Vec<_> = plain.split('|').map(str::to_owned).collect();
            let wanted = if wanted.is_empty() { plain } else { wanted };
            assert_eq!(people.refer(&sentences).join("|"), wanted);
        }
    }
}
