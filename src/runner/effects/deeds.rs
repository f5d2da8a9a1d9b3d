//! `deed`: the step that gives witnesses something to remember.

use super::declare::{Context, EffectResult, EffectStep, Then, define};
use crate::base::DeedId;
use crate::content::Change;
use crate::expr::TargetExpr;
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::reader::{StepDefinition, StepReader};
use crate::sense;
use crate::state::ResolvedTarget;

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
        let deed = step.resolver.deed(step.verb)?;
        let lacking = to.is_none().then(|| (step.verb.place(), deed));
        step.resolver.symbols.add_note(|notes| notes.deeds_without_target.extend(lacking));
        Some(Self { deed, to })
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::Witnessed, Change::Scene]
    }

    fn run(&self, context: Context) -> EffectResult {
        let target = self.to.as_ref().and_then(|to| match context.scope().target_anywhere(to)? {
            ResolvedTarget::Object(id) => Some(id),
            // The actor's own step may just have despawned it, which leaves only its place.
            ResolvedTarget::Point(at) => context.state.objects.just_despawned_at(at),
        });
        let doer = context.actor();
        sense::do_deed(context.state, context.env, self.deed, (doer, target), None);
        if target.is_none() && self.to.is_some() {
            return Err("a deed was done without its target, which is not there".to_owned());
        }
        Ok(Then::Continue)
    }
}
