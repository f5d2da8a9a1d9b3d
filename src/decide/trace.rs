//! Records what each filter does to each candidate. Nothing is recorded unless an Explanation is wanted.

use super::candidate::{Candidate, Decider, Trace};
use super::schedule;
use crate::base::Name;
use crate::content::WeightBonus;
use crate::evaluate::{CachedScope, TracingScope};
use crate::expr::Expr;
use crate::message::{self, Cause, Factor, Motive, MotiveKind, Objection, Source};
use crate::state::ResolvedTarget;

impl Decider<'_, '_> {
    /// Adds the candidate to the trace. Every new candidate must go through this.
    #[inline]
    pub(super) fn traced(self, candidate: Candidate) -> Candidate {
        match self.trace {
            None => candidate,
            Some(trace) => Candidate { entry: self.add_entry(trace, &candidate), ..candidate },
        }
    }

    #[cold]
    fn add_entry(self, trace: &Trace, candidate: &Candidate) -> u32 {
        let (content, mut trace) = (self.env.content, trace.borrow_mut());
        let object = candidate.object.and_then(ResolvedTarget::object);
        trace.push(message::Candidate {
            behaviour: content.behaviours[self.offer(candidate).behaviour].name.clone(),
            object,
            object_name: object.and_then(|id| self.state.objects.name(id)).cloned(),
            source: candidate.source,
            shock: candidate.shock.map(|shock| content.shocks[shock].name.clone()),
            urgency: candidate.urgency.max(0.0),
            factors: Vec::new(),
            chance: 0.0,
            chosen: false,
            dropped: None,
            motives: Vec::new(),
            layer: content.layer_of(candidate.offer).map(|it| content.layers[it].name.clone()),
        });
        trace.len() as u32 - 1
    }

    /// Returns `holds`, and records the cause if it is false.
    #[inline]
    pub(super) fn requires(self, candidate: &Candidate, holds: bool, cause: Cause) -> bool {
        if !holds {
            self.trace_drop(candidate, || Objection::new(cause));
        }
        holds
    }

    /// Records why the candidate was dropped. Only the first reason is kept.
    #[inline]
    pub(super) fn trace_drop(self, candidate: &Candidate, objection: impl FnOnce() -> Objection) {
        if let Some(trace) = self.trace {
            std::hint::cold_path();
            trace.borrow_mut()[candidate.entry as usize].dropped.get_or_insert_with(objection);
        }
    }

    #[inline]
    pub(super) fn trace_factor(self, candidate: &Candidate, name: &str, value: impl Into<f64>) {
        if let Some(trace) = self.trace {
            add_factor(&mut trace.borrow_mut()[candidate.entry as usize], name, value.into());
        }
    }

    /// Tests a Condition. A missing one counts as true.
    #[inline]
    pub(super) fn passes(
        self,
        candidate: &Candidate,
        test: &Option<Expr>,
        cached_scope: &CachedScope,
        cause: Cause,
    ) -> bool {
        match (test, self.trace) {
            (None, _) => true,
            (Some(test), None) => test.holds(cached_scope),
            (Some(test), Some(_)) => self.passes_traced(candidate, test, cause),
        }
    }

    #[cold]
    fn passes_traced(self, candidate: &Candidate, test: &Expr, cause: Cause) -> bool {
        let tracing = TracingScope::new(self.scope(candidate));
        let Some(part) = test.false_part(&tracing) else { return true };
        self.trace_drop(candidate, || tracing.objection(cause, part));
        false
    }

    /// The Opportunity's `weight` plus `added`, if the sum is above 0.
    #[inline]
    pub(super) fn total_weight(
        self,
        candidate: &Candidate,
        weight: &Expr,
        cached_scope: &CachedScope,
        added: f64,
    ) -> Option<f64> {
        let tracing = self.trace.map(|_| TracingScope::new(cached_scope.0));
        let own =
            tracing.as_ref().map_or_else(|| weight.number(cached_scope), |it| weight.number(it));
        let total = own.map(|own| own + added).filter(|total| *total > 0.0);
        if let (None, Some(tracing)) = (total, tracing) {
            let objection = tracing.objection(Cause::Weight, weight);
            self.trace_drop(candidate, || match (added, self.hours_not_due(candidate)) {
                (0.0, None) => objection,
                (0.0, Some(hours)) => objection.with("scheduled only for", hours),
                (added, _) => objection.with("added by motives", added),
            });
        } else if let Some(trace) = self.trace {
            self.add_motives(trace, candidate);
        }
        total
    }

    #[cold]
    fn add_motives(self, trace: &Trace, candidate: &Candidate) {
        if candidate.source == Source::Shock {
            return;
        }
        let motive = |(bonus, weight): (Option<&WeightBonus>, f64)| {
            let hours = bonus.and_then(|bonus| self.hours(bonus)).map(Name::from);
            let kind = match (bonus, &hours) {
                (None, _) => MotiveKind::Encouragement,
                (_, None) => MotiveKind::Strengthener,
                _ => MotiveKind::Schedule,
            };
            Motive { kind, weight, hours, is_urgent: bonus.is_some_and(|it| it.urgency.is_some()) }
        };
        let motives = self.added_weights(self.offer(candidate).behaviour).map(motive);
        trace.borrow_mut()[candidate.entry as usize].motives =
            motives.filter(|it| it.weight != 0.0 || it.hours.is_some()).collect();
    }

    /// A schedule entry's clock and hours.
    fn hours(self, bonus: &WeightBonus) -> Option<String> {
        let (clock, from, to) = bonus.during?;
        let name = &self.env.content.names.clock_names[clock.index];
        let late = schedule::hours(self.state, self.row, bonus)?.1 - from;
        let note = if late > 0.0 { format!(", {late:.2} later") } else { String::new() };
        Some(format!("{name} {from} to {to}{note}"))
    }

    /// The hours at which the actor's schedule has the candidate's behaviour, if none of them is now.
    fn hours_not_due(self, candidate: &Candidate) -> Option<Name> {
        let (Self { state, env, row, .. }, behaviour) = (self, self.offer(candidate).behaviour);
        let bonuses = state.kind(env.content, row).modifiers.bonuses.iter();
        let hours: Vec<_> = bonuses
            .filter(|it| it.behaviour == behaviour)
            .filter_map(|it| self.hours(it))
            .collect();
        (!hours.is_empty() && !schedule::is_due(state, env.content, row, behaviour))
            .then(|| hours.join(", ").into())
    }
}

#[cold]
fn add_factor(entry: &mut message::Candidate, name: &str, value: f64) {
    if value > 0.0 && (value != 1.0 || name == "weight") {
        entry.factors.push(Factor { name: Name::from(name), value });
    } else if value <= 0.0 {
        entry.dropped.get_or_insert_with(|| Objection::new(Cause::Weight).with(name, value));
    }
}

pub(super) fn misfit(intimacy: f32, want: f32) -> Objection {
    Objection::new(Cause::Misfit).with("intimacy", intimacy).with("want", want)
}
