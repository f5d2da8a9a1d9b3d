//! The sentences for what appears and vanishes. There is none where an actor's own sentence accounts for a prop.

use std::collections::BTreeMap;

use super::beat::Beat;
use super::names::display_name;
use super::sentence::{Link, Sentence, Worth};
use super::words::{spaced, unnumbered};
use crate::base::ObjectId;
use crate::stage::Stage;

/// A prop that a step spawns is put down to the nearest busy actor within so many metres, at any height.
const MAKER_METRES: f32 = 4.0;

/// The objects that spawned during the story, with their display names and what told of their coming.
#[derive(Default)]
pub struct Newcomers(BTreeMap<ObjectId, (String, Beat)>);

impl Newcomers {
    pub fn beat(&self, object: ObjectId) -> Option<Beat> {
        self.0.get(&object).map(|(_, beat)| beat.clone())
    }

    /// `told` gives the beat of an actor's Goal, if that can account for the object.
    pub fn spawned(
        &mut self,
        stage: &Stage,
        id: ObjectId,
        told: impl Fn(ObjectId) -> Option<Beat>,
    ) -> Option<Sentence> {
        stage.object(id).ok().filter(|it| it.part_of().is_none())?;
        let name = display_name(stage, id);
        if let Some(beat) = near_actors(stage, id).into_iter().find_map(told) {
            self.0.insert(id, (name, beat));
            return None;
        }
        let text = format!("{name} appears");
        let sentence = Sentence {
            worth: Worth::Lead(unnumbered(&text)),
            others: vec![id],
            prop: stage.actor(id).is_err().then(|| (id, name.clone())),
            link: Link::Opening,
            ..Sentence::standalone(text)
        };
        self.0.insert(id, (name, sentence.beat.clone()));
        Some(sentence)
    }

    /// `known_as` is its display name, if a Goal has kept that.
    pub fn despawned(&mut self, id: ObjectId, name: &str, known_as: Option<&str>) -> Sentence {
        let kept = self.0.remove(&id).map(|(name, _)| name);
        let name = known_as.map(str::to_owned).or(kept).unwrap_or_else(|| spaced(name));
        let text = format!("{name} is gone");
        Sentence { worth: Worth::Lead(unnumbered(&text)), ..Sentence::standalone(text) }
    }
}

/// Those who may have made this prop, the nearest first.
fn near_actors(stage: &Stage, id: ObjectId) -> Vec<ObjectId> {
    let Some(prop) = stage.object(id).ok().filter(|it| it.as_actor().is_none()) else {
        return Vec::new();
    };
    let [x, _, z] = prop.position();
    let (min, max) =
        ([x - MAKER_METRES, -1e4, z - MAKER_METRES], [x + MAKER_METRES, 1e4, z + MAKER_METRES]);
    let actors = stage.objects_within(min, max).into_iter().filter(|it| it.as_actor().is_some());
    let distances = actors.map(|it| (it.id(), metres_apart(it.position(), prop.position())));
    let mut distances: Vec<_> = distances.collect();
    distances.sort_by(|a, b| a.1.total_cmp(&b.1));
    distances.into_iter().map(|(id, _)| id).collect()
}

/// Along the ground.
pub fn metres_apart(a: [f32; 3], b: [f32; 3]) -> f32 {
    let (x, z) = (a[0] - b[0], a[2] - b[2]);
    (x * x + z * z).sqrt()
}
