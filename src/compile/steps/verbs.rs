//! Lists all steps, and identifies the step that a TOML table describes.

use super::motions::{self, AROUND, GO_OPTIONS, PACE};
use super::waits;
use crate::base::closest;
use crate::expr::Mistake;
use crate::format::Shape::*;
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::reader::{Fields, Node, StepDefinition};
use crate::runner;

/// The steps that compile to one op and need nothing from the steps around them.
pub(super) fn definitions() -> impl Iterator<Item = &'static StepDefinition> {
    [&motions::STEPS, &waits::STEPS].into_iter().chain(runner::EFFECT_STEPS).copied().flatten()
}

/// The keys of every step except the game's.
pub(crate) fn all() -> impl Iterator<Item = Keys> {
    FLOW.iter().copied().chain(definitions().map(|step| step.keys))
}

pub(crate) const GAME: Keys = keys! {
    /// A step that the game registers: `game.NAME = { KEY = VALUE }`, or `game.NAME = VALUE`.
    game: Map(&Either(&[NUMBER, Boolean, Text, POINT, Map(&VALUE)])),
};

/// The steps that `OpWriter` compiles itself.
const FLOW: &[Keys] = &[
    keys! {
        /// Runs `then` if this Condition is true, and `else` if it is false.
        if: CONDITION,
        /// The steps to run if the Condition is true.
        then (required): STEPS,
        /// The steps to run if the Condition is false.
        else: STEPS,
    },
    keys! {
        /// Repeats these steps. With neither `times` nor `until`, it repeats until it is
        /// interrupted.
        repeat: STEPS,
        /// How many times the steps run.
        times: ANY_LAPS,
        /// A Condition that ends the loop. It is checked after each repeat.
        until: CONDITION,
    },
    keys! {
        /// Runs all the phases of this behaviour, then continues with the next step.
        do: Name,
        /// With `false`, it takes no slot of its `object`.
        claim: Boolean,
        ..OBJECT
    },
    keys! {
        /// Ends the Goal as done, and starts this behaviour.
        next: Name,
        ..OBJECT
    },
    keys! {
        /// In a cut-scene: waits until every track that has this label reaches it.
        meet: Text,
    },
    keys! {
        /// Walks hand in hand with the partner: to a target, or to a random point within this many
        /// metres.
        lead: Either(&[Name, POINT, METRES]),
        ..GO_OPTIONS, ..AROUND, ..PACE
    },
];

const OBJECT: Keys = keys! {
    /// The object of that behaviour. The default is the current object.
    object: TARGET,
};

/// Removes and returns the step's verb: the key that says what the step does.
pub(super) fn take_verb<'a>(fields: &mut Fields<'a>) -> Option<Node<'a>> {
    let verbs = || all().map(|step| step.verb().name);
    let is_verb =
        |key: &str| verbs().any(|verb| verb == key) || key == "game" || key.starts_with("game.");
    let Some(verb) = fields.take(is_verb) else {
        let mut keys = fields.take_all();
        keys.retain(|entry| !["when", "chance"].contains(&entry.key));
        // The misspelt verb need not be the first key. Take the longest candidate, because a short
        // option such as `to` is itself close to `go`.
        let typos = keys.iter().filter(|entry| closest(entry.key, verbs()).is_some());
        match typos.max_by_key(|entry| entry.key.len()).or(keys.first()) {
            Some(entry) => {
                let mut mistake = Mistake::unknown("step", entry.key, verbs());
                if mistake.suggestion.is_none() {
                    let list = verbs().collect::<Vec<_>>().join("`, `");
                    mistake.message += &format!("; the steps are `{list}` and `game.NAME`");
                }
                entry.key_mistake(mistake)
            }
            None if fields.node.is_table() => {
                fields.node.error("this step does not say what to do")
            }
            None => {}
        }
        return None;
    };
    if let Some(second) = fields.take(is_verb) {
        second.key_error(format!(
            "a step does one thing: write `{}` and `{}` as two steps",
            verb.key, second.key
        ));
        fields.take_all();
        return None;
    }
    fields.keys = all().find(|step| step.verb().name == verb.key).unwrap_or(GAME);
    Some(verb.with_shape(&fields.keys.verb().shape))
}
