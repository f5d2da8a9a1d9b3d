//! A large cast is not introduced at the start. Each actor's `about` is told when it first leads a sentence.

use rustc_hash::FxHashMap;

use super::names::{display_name, text_trait};
use crate::stage::Stage;

/// The `about` of those who have not been introduced, by display name.
#[derive(Default)]
pub struct Introductions(FxHashMap<String, String>);

impl Introductions {
    pub fn of(stage: &Stage) -> Self {
        let about = |id| Some((display_name(stage, id), text_trait(stage, id, "about")?));
        Self(stage.actors().filter_map(|actor| about(actor.id())).collect())
    }

    /// "Bo, who bakes the bread, sings" for "Bo sings".
    pub fn added_to(&mut self, text: String) -> String {
        let mut splits = text.match_indices(' ').map(|(at, _)| text.split_at(at));
        let leader =
            splits.find(|(name, rest)| self.0.contains_key(*name) && !rest.starts_with(" and "));
        match leader.and_then(|(name, rest)| Some((name, self.0.remove(name)?, rest))) {
            Some((name, about, rest)) => {
                format!(
                    "{name}, who {},{rest}",
                    about.trim_end_matches('.').replace(", and ", " and ")
                )
            }
            None => text,
        }
    }
}
