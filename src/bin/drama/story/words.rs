//! Names, lists and punctuation.

use drama_princess::{ObjectId, Stage};

use crate::text::printable;

/// With more objects than this, a numbered prop is always called by its full name.
const MAX_OBJECTS_FOR_SHORT_NAMES: usize = 100;
/// More actors than this in one sentence are counted.
const MAX_LISTED: usize = 4;

/// A behaviour's `tell`, filled in.
pub fn filled(tell: &str, actor: &str, object: &str) -> String {
    tell.trim_end_matches('.').replace("{actor}", actor).replace("{object}", object)
}

/// "have a word with Bo" for "has a word with Bo". There is none if it may hold a second verb.
pub fn infinitive(predicate: &str) -> Option<String> {
    let (verb, rest) = predicate.split_at(predicate.find(' ').unwrap_or(predicate.len()));
    let has_es =
        ["ches", "shes", "sses", "xes", "oes", "zzes"].iter().any(|end| verb.ends_with(end));
    let verb = match verb
        .strip_suffix('s')
        .filter(|_| !rest.contains(" and ") && !rest.contains(','))?
    {
        "i" => "be".to_owned(),
        "ha" => "have".to_owned(),
        stem if has_es => stem[..stem.len() - 1].to_owned(),
        stem if stem.len() > 3 && stem.ends_with("ie") => format!("{}y", &stem[..stem.len() - 2]),
        stem => stem.to_owned(),
    };
    Some(verb + rest)
}

pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// Texts that differ only in a number are the same topic.
pub fn unnumbered(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub fn has_end_punctuation(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '"'])
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    capitalised(&printable(text)) + if has_end_punctuation(text) { "" } else { "." }
}

/// "Ada", "the old oak", "bench-2"; and "the ball" for `ball-7` if there is no other.
pub fn display_name(stage: &Stage, id: ObjectId) -> String {
    let name = stage.name(id).unwrap_or("someone");
    let is_numbered = name.ends_with(|c: char| c.is_ascii_digit());
    let prop = stage.object(id).ok().filter(|object| object.as_actor().is_none());
    match prop {
        Some(prop) if is_numbered => {
            let is_alone = stage.objects().nth(MAX_OBJECTS_FOR_SHORT_NAMES).is_none()
                && stage.objects().filter(|other| other.kind() == prop.kind()).count() == 1;
            if is_alone { format!("the {}", spaced(prop.kind())) } else { name.to_owned() }
        }
        Some(_) => format!("the {}", spaced(name)),
        None if is_numbered => name.to_owned(),
        None => capitalised(&spaced(name)),
    }
}

/// A suffix such as " twice". It is empty for once.
pub fn how_often(times: usize) -> String {
    const WORDS: [&str; 7] = ["three", "four", "five", "six", "seven", "eight", "nine"];
    match times {
        0 | 1 => String::new(),
        2 => " twice".to_owned(),
        3..=9 => format!(" {} times", WORDS[times - 3]),
        _ => format!(" {times} times"),
    }
}

pub fn listed(mut items: Vec<String>) -> String {
    match (items.pop(), items.is_empty()) {
        (Some(last), false) => format!("{} and {last}", items.join(", ")),
        (last, _) => last.unwrap_or_default(),
    }
}

/// "Ada and Bo", or "Ada, Bo, Cy and 5 others".
pub fn few_listed(stage: &Stage, ids: &[ObjectId]) -> String {
    let (named, others) =
        ids.split_at(if ids.len() > MAX_LISTED { MAX_LISTED - 1 } else { ids.len() });
    let others = (!others.is_empty()).then(|| format!("{} others", others.len()));
    listed(named.iter().map(|id| display_name(stage, *id)).chain(others).collect())
}

/// The words of a text, each with the character that ends it.
fn split_words(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_gap = |c: char| !c.is_alphanumeric() && !"-_".contains(c);
    text.split_inclusive(is_gap)
        .map(move |piece| piece.split_at(piece.trim_end_matches(is_gap).len()))
}

pub fn mentions(stage: &Stage, text: &str, id: ObjectId) -> bool {
    stage.name(id).is_some_and(|name| split_words(text).any(|(word, _)| word == name))
}

/// Spells actors' names as the rest of the story does, in the words that pass `is_name`.
pub fn respelt(stage: &Stage, text: &str, is_name: impl Fn(&str) -> bool) -> String {
    let spelt = |(word, gap): (&str, &str)| {
        let actor = stage.find(word).filter(|id| is_name(word) && stage.actor(*id).is_ok());
        actor.map_or(word.to_owned(), |id| display_name(stage, id)) + gap
    };
    split_words(text).map(spelt).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_present_tense_becomes_an_infinitive() {
        let told =
            ["has a nap", "is kind", "kisses Bo", "tries it", "lies down", "dances", "goes home"];
        let wanted = ["have a nap", "be kind", "kiss Bo", "try it", "lie down", "dance", "go home"];
        assert_eq!(told.map(|it| super::infinitive(it).unwrap()), wanted);
        assert_eq!(["trips and falls", "can swim"].map(super::infinitive), [None, None]);
    }
}
