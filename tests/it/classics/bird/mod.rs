//! The bird, and the features that it stands on.

mod links;
mod narration;
mod wood;

use drama_princess::EventKind;

use crate::support::Story;

/// What this player has been told since the given time.
fn told_since(story: &Story, wanted: u32, since: f64) -> Vec<&str> {
    let recent = story.events.iter().filter(|event| event.time > since);
    let texts = recent.filter_map(|event| match &event.kind {
        EventKind::Narration { player, text, .. } if *player == wanted => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}
