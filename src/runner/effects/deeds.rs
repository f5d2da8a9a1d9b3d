//! `deed`: the step that gives witnesses something to remember.

use super::declare::{Context, EffectResult, EffectStep, Then, define};
use crate::base::DeedId;
use crate::content::Change;
use crate::expr::TargetExpr;
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::reader::{StepDefinition, StepReader};
use crate::sense;

pub(super) const STEPS: &[StepDefinition] = &[define::<DoDeed>()];

struct DoDeed {
    deed: DeedId,
    to: Option<TargetExpr>,
}

impl EffectStep for DoDeed {
    const KEYS: Keys = keys! {
        /// The actor has done this deed, and witnesses remember it.
        deed: NAME,
        /// Whom or what it was done to.
        to: NAME,
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        let to = step.fields.get("to").and_then(|node| step.object(node));
        Some(Self { deed: step.resolver.deed(step.verb)?, to })
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::Witnessed, Change::Scene]
    }

    fn run(&self, context: Context) -> EffectResult {
        let parties = (context.actor(), self.to.as_ref().map(|to| context.object(to)).transpose()?);
        sense::do_deed(context.state, context.env, self.deed, parties, None);
        Ok(Then::Continue)
    }
}
