//! `release`, `take`, `give` and `drop`: the steps that get hold of an object, or let go of it.

use super::declare::{Context, EffectResult, EffectStep, Then, define};
use crate::content::Change;
use crate::expr::TargetExpr;
use crate::format::Shape::Exactly;
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::message::Reason;
use crate::reader::{StepDefinition, StepReader};
use crate::runner::{carrying, claims, requests};

pub(super) const STEPS: &[StepDefinition] =
    &[define::<Release>(), define::<Take>(), define::<Give>(), define::<PutDown>()];

struct Release(TargetExpr);

impl EffectStep for Release {
    const KEYS: Keys = keys! {
        /// Gives up the claim on this object.
        release: NAME,
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        step.object(step.verb).map(Self)
    }

    fn changes(&self) -> Vec<Change> {
        Vec::new()
    }

    fn run(&self, context: Context) -> EffectResult {
        let id = context.object(&self.0)?;
        claims::give_up(context.state, context.row, id);
        Ok(Then::Continue)
    }
}

struct Take(TargetExpr);

impl EffectStep for Take {
    const KEYS: Keys = keys! {
        /// Picks this prop up.
        take: NAME,
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        step.object(step.verb).map(Self)
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::Scene, Change::Reaches]
    }

    fn run(&self, context: Context) -> EffectResult {
        let Ok(id) = context.object(&self.0) else { return Ok(Then::Fail(Reason::Vanished)) };
        let Context { state, env, row, .. } = context;
        if let Some(why) = carrying::unfit_to_carry(state, env.content, id) {
            return Err(why);
        }
        if state.objects.carrier(id).is_some_and(|carrier| carrier != state.id(row)) {
            return Ok(Then::Fail(Reason::Taken));
        }
        if !carrying::is_in_reach(state, env, row, id) {
            return Ok(Then::Fail(Reason::Unreachable));
        }
        if requests::would_spoil_order(state, env, row, id) {
            return Ok(Then::Fail(Reason::Occupied));
        }
        carrying::carry(state, env.content, row, id, None, None);
        Ok(Then::Continue)
    }
}

struct Give(TargetExpr);

impl EffectStep for Give {
    const KEYS: Keys = keys! {
        /// Hands what it carries to this actor.
        give: NAME,
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        step.object(step.verb).map(Self)
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::Scene, Change::Reaches, Change::Disturbs(self.0.clone())]
    }

    fn run(&self, context: Context) -> EffectResult {
        let to = context.object(&self.0).ok().and_then(|id| Some((id, context.state.row(id)?)));
        let Context { state, env, row, .. } = context;
        let (Some(held), Some((id, to))) = (state.objects.mounted_as(state.id(row), None), to)
        else {
            return Ok(Then::Fail(Reason::Vanished));
        };
        if !carrying::is_in_reach(state, env, row, id) {
            return Ok(Then::Fail(Reason::Unreachable));
        }
        // The receiver has to put down what it holds.
        let mut moved = [held].into_iter().chain(state.objects.mounted_as(id, None));
        if moved.any(|prop| requests::would_spoil_order(state, env, row, prop)) {
            return Ok(Then::Fail(Reason::Occupied));
        }
        carrying::carry(state, env.content, to, held, Some(row), None);
        Ok(Then::Continue)
    }
}

struct PutDown;

impl EffectStep for PutDown {
    const KEYS: Keys = keys! {
        /// Puts down what it carries.
        drop: Exactly(true),
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        step.require_true().map(|()| Self)
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::Scene]
    }

    fn run(&self, context: Context) -> EffectResult {
        carrying::put_down(context.state, context.env.content, context.row, None);
        Ok(Then::Continue)
    }
}
