//! The draw in which something urgent interrupts a busy thread, and how soon there can be one.

use std::cell::RefCell;

use super::candidate::{Candidate, Candidates, Decider, Trace};
use super::explain::Odds;
use super::ignoring::cooldown_left;
use super::urgency::draw_urgency_level;
use super::weigh::{Weighed, weigh};
use super::{schedule, turns};
use crate::base::{OfferId, Time};
use crate::content::Content;
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::{Cause, Objection, Occasion, Source};
use crate::sense;
use crate::state::{Controller, Goal, Lane, Noticed, Plan, State, ThreadId};

/// An Urgency that has risen by this much gets another draw. It is just under 0.1, for rounding.
const RISE: f32 = 0.0999;
/// What a schedule binds an actor to gets another draw after this long, or a loser might miss the whole period.
const REMINDER: Time = Time::millis(10_000);

impl Decider<'_, '_> {
    fn has_urgent_offers(self) -> bool {
        !self.possible_offers(true).is_empty()
    }

    /// Whether anything but a Shock could interrupt this thread now.
    fn watches_for_urgency(self) -> bool {
        self.has_urgent_offers()
            || !self.thread().noticed.is_empty()
            || self.tasks(true).next().is_some()
    }

    /// The Goals that an interruption would displace: the thread's own, and those put aside under it.
    fn goals_at_stake(&self) -> impl Iterator<Item = (Lane, &Goal)> {
        let threads = self.state.mind(self.row).threads();
        let stacked = threads.filter(|(lane, _)| lane.layer() == self.lane.layer());
        stacked.filter_map(|(lane, thread)| Some((lane, thread.goal.as_deref()?)))
    }

    /// The Urgency that an interruption has to beat.
    fn level(self, candidates: &Candidates) -> f32 {
        let of_goal = |(lane, goal): (Lane, &Goal)| {
            let scope = Scope::of_goal(self.state, self.env, ThreadId { row: self.row, lane });
            let same = candidates.iter().filter(|it| is_behind(it, goal)).map(|it| it.urgency);
            let scheduled = schedule::urgency(scope, self.row, goal.plan.behaviour);
            same.fold(goal.plan.urgency.max(scheduled), f32::max)
        };
        match self.thread().next.as_deref() {
            Some(next) if !self.env.content.behaviours[next.behaviour].suspends => next.urgency,
            next => {
                self.goals_at_stake().map(of_goal).fold(next.map_or(0.0, |it| it.urgency), f32::max)
            }
        }
    }
}

/// Whether the Goal is this candidate's own, and goes on.
fn is_behind(candidate: &Candidate, goal: &Goal) -> bool {
    candidate.shock.is_none()
        && goal.frames[0].ending.is_none()
        && (goal.plan.offer, goal.plan.object_id())
            == (Some(candidate.offer), candidate.identity().1)
}

/// For how many seconds the thread is sure to have nothing to choose (with `only_urgent`, nothing that interrupts it).
/// It is 0 unless cooldowns, the clocks and the actor's own state rule out every Task, and every offer nearby.
/// The hours of its schedule do not count.
pub(crate) fn uneventful_for(state: &State, env: &Env, thread: ThreadId, only_urgent: bool) -> f64 {
    let (content, row, decider) = (env.content, thread.row, Decider::new(state, env, thread));
    if only_urgent && !decider.watches_for_urgency() {
        return f64::INFINITY;
    }
    let is_in_tree =
        thread.is_main() && state.mind(row).biases.as_ref().is_some_and(|it| it.node.is_some());
    let current = decider.thread();
    let running = current.goal.as_ref().filter(|it| it.frames[0].ending.is_none());
    let level = running.filter(|_| only_urgent && current.next.is_none()).map(|it| it.plan.urgency);
    let can_win = |id: &OfferId| {
        let offer = &content.offers[*id];
        level.is_none_or(|level| {
            offer.urgency.highest_share() > level
                || schedule::highest_urgency(state, content, row, offer.behaviour) > level
        })
    };
    if is_in_tree
        || !current.heard.is_empty()
        || current.noticed.iter().any(|it| can_win(&it.offer))
    {
        return 0.0;
    }
    let scope = Scope::new(state, env, row, None);
    let ruled_out_for = |id: &OfferId| {
        let outcomes = content.offers[*id].own.terms.iter().map(|it| it.stable_outcome(&scope));
        let by_terms = outcomes.filter(|(holds, _)| !holds).map(|(_, seconds)| seconds);
        by_terms.fold(cooldown_left(state, row, *id).seconds(), f64::max)
    };
    let offers = decider.possible_offers(only_urgent).iter().copied();
    let offers = offers.filter(|id| decider.wants(&content.offers[*id], only_urgent));
    let mut least = f64::INFINITY;
    for id in offers.chain(decider.tasks(only_urgent)).filter(can_win) {
        least = least.min(ruled_out_for(&id));
        if least == 0.0 {
            break;
        }
    }
    least
}

/// All that is urgent for a busy thread. Unless it `looks_around`, that is only its reactions.
fn weigh_urgent(state: &State, env: &Env, thread: ThreadId, looks_around: bool) -> Weighed {
    let (trace, wanted) = (Trace::default(), RefCell::default());
    let decider = Decider {
        trace: state.scratch.keeps_decisions().then_some(&trace),
        wanted: Some(&wanted),
        ..Decider::new(state, env, thread)
    };
    let mut candidates = Candidates::new();
    let is_free = state.controller(thread) == Controller::Itself;
    if is_free {
        decider.add_reactions(&mut candidates, true);
    }
    if is_free && looks_around {
        decider.add_tasks(&mut candidates, true);
        if decider.has_urgent_offers() {
            decider.add_offers(&mut candidates, true);
        }
    }
    weigh(decider, &mut candidates);
    Weighed { candidates, trace: trace.into_inner(), wanted: wanted.into_inner() }
}

/// What a look around finds for `reconsider`, if there is something to look for but nothing that could interrupt.
pub(crate) fn weigh_if_calm(state: &State, env: &Env, thread: ThreadId) -> Option<Weighed> {
    let decider = Decider::new(state, env, thread);
    let weighed = decider.watches_for_urgency().then(|| weigh_urgent(state, env, thread, true))?;
    challengers(decider, &weighed.candidates).is_empty().then_some(weighed)
}

/// The plan that interrupts a busy thread, if any. Each Shock, each Condition that turns true and each rise of an
/// Urgency gets only one draw, so the odds do not depend on how often this is called. `known` is from `weigh_if_calm`.
pub(crate) fn reconsider(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    looks_around: bool,
    known: Option<Weighed>,
) -> Option<Plan> {
    let looks_around =
        known.is_some() || (looks_around && Decider::new(state, env, thread).watches_for_urgency());
    if !looks_around && state.thread(thread).heard.is_empty() {
        return None;
    }
    let Weighed { candidates: seen, trace, wanted } =
        known.unwrap_or_else(|| weigh_urgent(state, env, thread, looks_around));
    let trace = state.scratch.keeps_decisions().then(|| Trace::new(trace));
    let decider = Decider { trace: trace.as_ref(), ..Decider::new(state, env, thread) };
    let mut candidates = challengers(decider, &seen);
    if looks_around {
        remember_urgent(state, env.content, thread, &seen);
        turns::remember(state, thread.row, &wanted);
    }
    let odds = trace.map(|trace| Odds::new(trace.into_inner(), &candidates, None));
    let random = &mut state.mind_mut(thread.row).random;
    let winner = draw_urgency_level(&mut candidates, random)
        .then(|| random.pick(candidates.iter().map(|candidate| candidate.weight)))
        .flatten()
        .map(|index| &candidates[index]);
    age_shocks(state, env.content, thread, winner);
    if let Some(odds) = odds {
        odds.keep(state, thread, Occasion::Interruption, winner);
    }
    winner.map(|winner| winner.plan(env.content))
}

/// Those of the candidates that are urgent enough, and have not had their draw.
fn challengers(decider: Decider, candidates: &Candidates) -> Candidates {
    if candidates.is_empty() {
        return Candidates::new();
    }
    let (level, thread) = (decider.level(candidates), decider.thread());
    let is_reacting = thread.plan().is_some_and(|plan| plan.source == Source::Shock);
    let can_win = |candidate: &&Candidate| {
        let is_shock = candidate.shock.is_some();
        if candidate.urgency < level || (candidate.urgency == level && (is_reacting || !is_shock)) {
            let objection = || Objection::new(Cause::Outranked).with("the Goal's urgency", level);
            decider.trace_drop(candidate, objection);
            return false;
        }
        let is_new = is_shock
            || last_draw(&thread.noticed, candidate, decider.state.clock(decider.row)).is_none();
        decider.requires(candidate, is_new, Cause::Noticed)
    };
    candidates.iter().filter(can_win).copied().collect()
}

/// The draw that the candidate has had, unless it is due another.
fn last_draw(noticed: &[Noticed], candidate: &Candidate, clock: Time) -> Option<Noticed> {
    let drawn = *noticed.iter().find(|it| (it.offer, it.object) == candidate.identity())?;
    let has_risen = candidate.urgency >= (drawn.urgency + RISE).min(1.0) && drawn.urgency < 1.0;
    (!has_risen && clock < drawn.until).then_some(drawn)
}

pub(super) fn remember_urgent(
    state: &mut State,
    content: &Content,
    thread: ThreadId,
    candidates: &Candidates,
) {
    let (clock, mut noticed) =
        (state.clock(thread.row), std::mem::take(&mut state.thread_mut(thread).noticed));
    let known = noticed.len();
    for candidate in candidates.iter().filter(|it| it.shock.is_none() && it.urgency > 0.0) {
        let (offer, object) = candidate.identity();
        let drawn = last_draw(&noticed[..known], candidate, clock).unwrap_or_else(|| {
            let is_bound =
                schedule::is_binding(state, content, thread.row, content.offers[offer].behaviour);
            Noticed {
                offer,
                object,
                urgency: 1.0,
                until: if is_bound { clock + REMINDER } else { Time::NEVER },
            }
        });
        noticed.push(Noticed { urgency: drawn.urgency.min(candidate.urgency), ..drawn });
    }
    noticed.drain(..known);
    state.thread_mut(thread).noticed = noticed;
}

/// A Shock is kept while a reaction to it waits to start, since that reads its data.
pub(super) fn age_shocks(
    state: &mut State,
    content: &Content,
    thread: ThreadId,
    winner: Option<&Candidate>,
) {
    let (clock, thread) = (state.clock(thread.row), state.thread_mut(thread));
    let waiting = winner.map(|it| it.offer).or_else(|| thread.next.as_ref()?.offer);
    thread.age_shocks(|heard| {
        sense::urgency_left(content, heard, clock) > 0.0
            || waiting.is_some_and(|offer| content.shocks[heard.shock].offers.contains(&offer))
    });
}
