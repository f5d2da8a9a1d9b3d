//! Words a spoken line to suit the sentence before it.

use super::sentence::{Line, Sentence, Worth};

/// The line as a sentence of its own. `turn` varies the wording.
pub fn worded(sentence: &Sentence, before: Option<&Sentence>, turn: usize) -> Option<String> {
    let (Line { words, to, .. }, (speaker, name)) =
        (sentence.line.as_ref().filter(|it| !it.is_news)?, sentence.subject.as_ref()?);
    let is_question = words.ends_with('?');
    let says = if is_question { "asks" } else { "says" };
    let listener = to.as_ref().map(|(id, _)| *id);
    let last_to =
        before.and_then(|it| it.line.as_ref()).map(|line| line.to.as_ref().map(|(id, _)| *id));
    let last_actor = before.and_then(Sentence::actor);
    let verb = match to {
        _ if last_actor == Some(*speaker) && last_to == Some(listener) && !is_question => {
            ["goes on", "adds"][turn % 2].to_owned()
        }
        None => says.to_owned(),
        Some(_)
            if last_actor == listener && before.is_some_and(|it| it.others.contains(speaker)) =>
        {
            let was_asked = before.is_some_and(|it| it.text.ends_with("?\""));
            if !was_asked || !matches!(sentence.worth, Worth::Sequel) || is_question {
                return Some(inverted(words, says, name));
            }
            "answers".to_owned()
        }
        Some((_, other)) if words.contains(other.as_str()) => says.to_owned(),
        Some((_, other)) if is_question => format!("asks {other}"),
        Some((_, other)) => format!("says to {other}"),
    };
    Some(format!("{name} {verb}, \"{words}\""))
}

/// `"Thank you," says Ada`.
fn inverted(words: &str, verb: &str, name: &str) -> String {
    match words.strip_suffix('.').filter(|rest| !rest.ends_with('.')) {
        Some(rest) => format!("\"{rest},\" {verb} {name}"),
        None if words.ends_with(char::is_alphanumeric) => format!("\"{words},\" {verb} {name}"),
        None => format!("\"{words}\" {verb} {name}"),
    }
}

/// The words, if the speaker says them to nobody or to the object of its own `action`, so that a colon can join the two.
pub fn part_of<'a>(action: &Sentence, sentence: &'a Sentence) -> Option<&'a str> {
    let line = sentence.line.as_ref()?;
    let is_open = action.text.ends_with(char::is_alphanumeric) && action.line.is_none();
    let is_own = sentence.cause.as_ref().is_some_and(|cause| cause.is(&action.beat));
    let is_to_object = line.to.as_ref().is_none_or(|(id, _)| action.others.contains(id));
    (line.is_first && is_open && is_own && is_to_object && action.actor() == sentence.actor())
        .then_some(&line.words)
}
