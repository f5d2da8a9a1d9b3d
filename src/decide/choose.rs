//! The random draw that picks an idle thread's next Goal.

use super::candidate::{Candidate, Candidates, Decider};
use super::explain::Odds;
use super::interruptions::{age_shocks, reconsider, remember_urgent, uneventful_for};
use super::urgency::draw_urgency_level;
use super::weigh::{Weighed, rest_weight};
use super::{tree, turns};
use crate::base::Time;
use crate::content::Content;
use crate::feelings;
use crate::game::Env;
use crate::message::{Occasion, Source};
use crate::state::{Plan, ShockData, State, ThreadId};

/// An idle thread's next Goal, or nothing. A rest can only be interrupted, and `known` is for that, as in `reconsider`.
pub(crate) fn decide(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    known: Option<Weighed>,
) -> Option<Plan> {
    if thread.is_main() && state.clock(thread.row) < state.mind(thread.row).rests_until {
        return reconsider(state, env, thread, true, known);
    }
    let weighed = weigh_unless_in_vain(state, env, thread);
    draw_if_weighed(state, env, thread, weighed)
}

/// `None` for a layer that is sure to have nothing to choose from, as most have most of the time.
pub(crate) fn weigh_unless_in_vain(state: &State, env: &Env, thread: ThreadId) -> Option<Weighed> {
    let may_pass = !thread.is_main() && !state.scratch.keeps_decisions();
    if may_pass && uneventful_for(state, env, thread, false) > 0.0 {
        return None;
    }
    let mut weighed = Weighed::default();
    weighed.weigh(state, env, thread);
    Some(weighed)
}

/// Takes what `weigh_unless_in_vain` gives.
pub(crate) fn draw_if_weighed(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    mut weighed: Option<Weighed>,
) -> Option<Plan> {
    // A draw would make a layer's thread, and the hash must not depend on explanations.
    state.thread_mut(thread);
    draw(state, env, thread, weighed.as_mut()?)
}

pub(crate) fn draw(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    Weighed { candidates, trace, wanted }: &mut Weighed,
) -> Option<Plan> {
    state.scratch.counters.decisions += 1;
    state.thread_mut(thread).noticed.clear();
    remember_urgent(state, env.content, thread, candidates);
    let resting = rest_weight(state, env.content, thread);
    let odds = state
        .scratch
        .keeps_decisions()
        .then(|| Odds::new(std::mem::take(trace), candidates, Some(resting)));
    let winner = pick_winner(state, env.content, thread, candidates, resting);
    age_shocks(state, env.content, thread, winner);
    if thread.is_main() {
        let chosen = winner.and_then(|it| it.object?.object());
        // With room at one object, it has no more use for its turn at others of that kind.
        let claimed =
            chosen.filter(|_| winner.is_some_and(|it| env.content.offers[it.offer].claim));
        let kind = claimed.map(|id| state.objects[id].kind);
        wanted.retain(|(id, _)| Some(state.objects[*id].kind) != kind);
        turns::forget_others(state, thread.row, wanted, chosen);
        turns::remember(state, thread.row, wanted);
    }
    if let Some(odds) = odds {
        odds.keep(state, thread, Occasion::Next, winner);
    }
    winner.map(|winner| winner.plan(env.content))
}

fn pick_winner<'c>(
    state: &mut State,
    content: &Content,
    thread: ThreadId,
    candidates: &'c mut Candidates,
    resting: f64,
) -> Option<&'c Candidate> {
    let row = thread.row;
    let (clock, rest) = (state.clock(row), state.kind(content, row).rest);
    let mind = state.mind_mut(row);
    let resting = if draw_urgency_level(candidates, &mut mind.random) { 0.0 } else { resting };
    if candidates.is_empty() {
        if thread.is_main() && mind.main.goal.is_none() {
            tree::climb(state, content, row);
        }
        return None;
    }
    let winner =
        mind.random.pick(candidates.iter().map(|candidate| candidate.weight).chain([resting]))?;
    if winner == candidates.len() {
        mind.rests_until = clock + rest.lasts.draw(&mut mind.random);
        mind.rests = mind.rests.saturating_add(1);
    }
    candidates.get(winner)
}

/// The index of the Shock that this plan reacts to, among those that the thread has heard.
fn shock_behind(state: &State, content: &Content, thread: ThreadId, plan: &Plan) -> Option<usize> {
    let (offer, heard) =
        (plan.offer.filter(|_| plan.source == Source::Shock)?, &state.thread(thread).heard);
    let of_shock =
        (0..heard.len()).filter(|it| content.shocks[heard[*it].shock].offers.contains(&offer));
    of_shock.max_by_key(|index| (heard[*index].source == plan.object_id(), *index))
}

/// Whether a plan that was chosen before the thread left its last Goal is still possible. A reaction whose source is
/// gone is not: the next decision uses the Shock's position instead.
pub(crate) fn confirm(state: &State, env: &Env, thread: ThreadId, plan: &Plan) -> bool {
    let Some(offer) = plan.offer.filter(|_| plan.source.is_decided()) else { return true };
    let decider = Decider::new(state, env, thread);
    let heard = shock_behind(state, env.content, thread, plan);
    let candidate = Candidate {
        urgency: plan.urgency,
        shock: heard.map(|index| state.thread(thread).heard[index].shock),
        heard: heard.unwrap_or(0) as u8,
        ..Candidate::new(offer, plan.object, plan.source)
    };
    // Skip the Condition of a `takes_over` behaviour: it can be chosen only while its parent runs.
    let is_past_choosing = env.content.behaviours[plan.behaviour].takes_over;
    plan.object.is_none_or(|object| state.locate(object).is_some())
        && (is_past_choosing || decider.condition(candidate).is_some())
        && decider.has_room(&candidate)
        && (plan.source == Source::Shock || decider.can_use(&candidate))
}

/// Call when a Goal starts. Lowers Interest and Attention, and uses up the Shock that the Goal reacts to. Returns
/// that Shock's data.
pub(crate) fn commit(
    state: &mut State,
    content: &Content,
    thread: ThreadId,
    plan: &Plan,
) -> ShockData {
    let row = thread.row;
    if thread.is_main() {
        let is_own = matches!(plan.source, Source::Object | Source::Task) && plan.urgency == 0.0;
        tree::enter(state, content, row, plan.behaviour, is_own);
        let mind = state.mind_mut(row);
        (mind.rests_until, mind.rests) = (Time::ZERO, 0);
    }
    if plan.source.is_decided() {
        state.use_up_choice(thread);
    }
    if let Some(offer) = plan.offer.filter(|_| plan.source.is_decided()) {
        let object = plan.object_id().filter(|_| plan.source == Source::Object);
        feelings::spend(state, content, row, &content.offers[offer], object);
    }
    let heard = shock_behind(state, content, thread, plan);
    heard.map(|index| state.thread_mut(thread).forget_shock(index).data).unwrap_or_default()
}
