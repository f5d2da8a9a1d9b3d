//! `blink` and `narrate`: the steps that only show something.

use super::declare::{Context, EffectResult, EffectStep, Then, define};
use crate::base::Row;
use crate::content::{Change, Template};
use crate::evaluate::{Scope, sees};
use crate::format::Shape::{Exactly, Text};
use crate::format::{Keys, keys};
use crate::message::EventKind;
use crate::reader::{StepDefinition, StepReader};

pub(super) const STEPS: &[StepDefinition] = &[define::<Blink>(), define::<Narrate>()];

struct Blink;

impl EffectStep for Blink {
    const KEYS: Keys = keys! {
        /// Blinks now.
        blink: Exactly(true),
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        step.require_true().map(|()| Self)
    }

    fn changes(&self) -> Vec<Change> {
        Vec::new()
    }

    fn run(&self, Context { state, row, .. }: Context) -> EffectResult {
        state.blink(row);
        Ok(Then::Continue)
    }
}

struct Narrate {
    text: Template,
}

impl EffectStep for Narrate {
    const KEYS: Keys = keys! {
        /// Tells this to each player who sees the actor. {actor}, {object} and any {expression} are filled in.
        narrate: Text,
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        step.resolver.sentence(step.verb).map(|text| Self { text })
    }

    fn changes(&self) -> Vec<Change> {
        Vec::new()
    }

    fn run(&self, Context { state, env, row, thread, skipped }: Context) -> EffectResult {
        if skipped {
            return Ok(Then::Continue);
        }
        let (actor, scope) = (state.id(row), Scope::of_step(state, env, thread));
        let sees_it =
            |(_, avatar): &(&u32, &Row)| **avatar == row || sees(state, env, **avatar, actor);
        let players: Vec<u32> =
            state.players.iter().filter(sees_it).map(|(player, _)| *player).collect();
        if players.is_empty() {
            return Ok(Then::Continue);
        }
        let filled = self.text.fill(&scope);
        if filled.missing.is_some() {
            return Err("a part of `narrate` has no value".to_owned());
        }
        for player in players {
            state.emit(EventKind::Narration { actor, player, text: filled.text.to_string() });
        }
        Ok(Then::Continue)
    }
}
