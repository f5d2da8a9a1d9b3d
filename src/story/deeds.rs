//! Puts a deed into a longer sentence.

use super::names::{display_name, mentions, retold};
use crate::base::ObjectId;
use crate::message::Influence;
use crate::stage::Stage;

/// "saw that Sly stole a pie", or "heard from Ada that Sly stole a pie".
pub fn knowing(stage: &Stage, deed: &Influence, doer: ObjectId) -> Option<String> {
    let text = deed.text.as_deref()?;
    let (clause, text) = (clause(stage, text, doer), retold(stage, text));
    let Some(teller) = &deed.told_by else {
        return Some(clause.map_or(format!("saw this: \"{text}\""), |it| format!("saw that {it}")));
    };
    let teller = stage.find(teller).map_or(teller.to_string(), |id| display_name(stage, id));
    if let Some(clause) = clause.as_ref().filter(|it| mentions(it, &teller)) {
        return Some(format!("heard that {clause}"));
    }
    Some(clause.map_or(format!("heard {teller} say \"{text}\""), |it| {
        format!("heard from {teller} that {it}")
    }))
}

/// A deed's text as part of a longer sentence, if it is one sentence that starts with its doer.
pub fn clause(stage: &Stage, text: &str, doer: ObjectId) -> Option<String> {
    let text = retold(stage, text.trim_end_matches(['.', '!']));
    let is_plain = text.starts_with(&display_name(stage, doer)) && !text.contains(['.', '!', '?']);
    is_plain.then_some(text)
}
