//! What the story calls actors and props.

use super::words::{capitalised, few, spaced};
use crate::base::ObjectId;
use crate::stage::Stage;

/// With more objects than this, the story does not look whether a prop is the only one of its kind.
const MAX_OBJECTS_TO_COUNT: usize = 100;

pub fn text_trait(stage: &Stage, id: ObjectId, name: &str) -> Option<String> {
    let value = stage.object(id).ok()?.var(name)?;
    value.as_text().filter(|text| !text.is_empty()).map(str::to_owned)
}

/// Its trait `called`, or else "Ada", "the old oak", and for `ball-7` "a ball", or "the ball" if there is no other.
pub fn display_name(stage: &Stage, id: ObjectId) -> String {
    if let Some(called) = text_trait(stage, id, "called") {
        return called;
    }
    let name = stage.name(id).unwrap_or("someone");
    let name = name.rsplit('/').next().unwrap_or(name);
    let is_numbered = name.ends_with(|c: char| c.is_ascii_digit());
    match stage.object(id).ok().filter(|object| object.as_actor().is_none()) {
        Some(prop) if is_numbered => {
            let is_alone = stage.objects().nth(MAX_OBJECTS_TO_COUNT).is_none()
                && stage.objects().filter(|other| other.kind() == prop.kind()).count() == 1;
            if is_alone { format!("the {}", spaced(prop.kind())) } else { one_of(prop.kind()) }
        }
        Some(_) => format!("the {}", spaced(name)),
        None if is_numbered => name.to_owned(),
        None => capitalised(&spaced(name)),
    }
}

/// "a nut", or "an apple".
fn one_of(kind: &str) -> String {
    let article = if kind.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {}", spaced(kind))
}

/// "the nut" for "a nut".
pub fn definite(name: &str) -> Option<String> {
    let noun = ["a ", "an ", "some "].iter().find_map(|article| name.strip_prefix(article))?;
    Some(format!("the {noun}"))
}

pub fn few_listed(stage: &Stage, ids: &[ObjectId]) -> String {
    few(ids.iter().map(|id| display_name(stage, *id)).collect())
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || "-_".contains(c)
}

/// Whether the text has this name, and not only a longer word that contains it.
pub fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(is_in_word) && !text[at + name.len()..].starts_with(is_in_word)
    })
}

/// Spells actors' names as the rest of the story does, in the words that pass `is_name`.
pub fn respelt(stage: &Stage, text: &str, is_name: impl Fn(&str, ObjectId) -> bool) -> String {
    let spelt = |piece: &str| {
        let (word, gap) = piece.split_at(piece.trim_end_matches(|c| !is_in_word(c)).len());
        match stage.find(word).filter(|id| is_name(word, *id)) {
            Some(id) if stage.actor(id).is_ok() => display_name(stage, id) + gap,
            Some(_) => spaced(word) + gap,
            None => piece.to_owned(),
        }
    };
    text.split_inclusive(|c| !is_in_word(c)).map(spelt).collect()
}

/// A deed's text, in the story's spelling. What an object is `called` is in it already.
pub fn retold(stage: &Stage, text: &str) -> String {
    respelt(stage, text, |_, id| text_trait(stage, id, "called").is_none())
}
