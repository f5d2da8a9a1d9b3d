//! Matches the Events of a Goal to one another. An actor can have a main Goal, one in each layer, and some put aside.

use rustc_hash::FxHashMap;

use crate::base::{Name, ObjectId};

/// A value for each Goal that has begun and not ended.
pub struct OpenGoals<T>(FxHashMap<ObjectId, Vec<Open<T>>>);

struct Open<T> {
    behaviour: Name,
    layer: Option<Name>,
    is_suspended: bool,
    value: T,
}

impl<T> Default for OpenGoals<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T> OpenGoals<T> {
    pub fn begin(&mut self, actor: ObjectId, behaviour: Name, layer: Option<Name>, value: T) {
        self.0.entry(actor).or_default().push(Open {
            behaviour,
            layer,
            is_suspended: false,
            value,
        });
    }

    /// Puts the latest main Goal of this behaviour aside, or takes it up again.
    pub fn set_suspended(&mut self, actor: ObjectId, behaviour: &str, to: bool) -> Option<&mut T> {
        let goal =
            self.0.get_mut(&actor)?.iter_mut().rfind(|it| {
                it.behaviour == behaviour && it.layer.is_none() && it.is_suspended != to
            })?;
        goal.is_suspended = to;
        Some(&mut goal.value)
    }

    /// The Event cannot tell two Goals of one behaviour apart, so this ends the later.
    pub fn end(&mut self, actor: ObjectId, behaviour: &str, layer: &Option<Name>) -> Option<T> {
        let goals = self.0.get_mut(&actor)?;
        let index = goals.iter().rposition(|it| it.behaviour == behaviour && it.layer == *layer)?;
        let ended = goals.remove(index);
        if goals.is_empty() {
            self.0.remove(&actor);
        }
        Some(ended.value)
    }

    /// Ends a Goal that is put aside. `place` counts those from the lowest.
    pub fn end_aside(&mut self, actor: ObjectId, behaviour: &str, place: usize) -> Option<T> {
        let goals = self.0.get_mut(&actor)?;
        let aside = || (0..goals.len()).filter(|it| goals[*it].is_suspended);
        let is_it = |index: &usize| goals[*index].behaviour == behaviour;
        let index = aside().nth(place).filter(is_it).or_else(|| aside().find(is_it))?;
        Some(goals.remove(index).value)
    }

    /// Whether the latest main Goal of this behaviour is put aside.
    pub fn is_suspended(&self, actor: ObjectId, behaviour: &str) -> bool {
        let mut goals = self.0.get(&actor).into_iter().flatten();
        goals
            .rfind(|it| it.behaviour == behaviour && it.layer.is_none())
            .is_some_and(|it| it.is_suspended)
    }

    /// The actor's Goals in its layers.
    pub fn layers(&self, actor: ObjectId) -> impl Iterator<Item = &T> {
        self.0.get(&actor).into_iter().flatten().filter(|it| it.layer.is_some()).map(|it| &it.value)
    }

    /// The actor's main Goal, unless it is put aside.
    pub fn running(&self, actor: ObjectId) -> Option<&T> {
        let goal = self.0.get(&actor)?.iter().rfind(|it| it.layer.is_none() && !it.is_suspended)?;
        Some(&goal.value)
    }

    pub fn has_layer(&self, actor: ObjectId) -> bool {
        self.0.get(&actor).is_some_and(|goals| goals.iter().any(|it| it.layer.is_some()))
    }

    /// In no fixed order.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.values().flatten().map(|it| &it.value)
    }
}
