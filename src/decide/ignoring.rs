//! What an actor ignores for a while: after a refusal, after a failure, and during a `cooldown`.

use crate::base::{ObjectId, OfferId, Row, Time, TimeRange};
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::Source;
use crate::state::{Ignored, State, ThreadId};

/// How many things an actor can ignore at once. With no room to remember a refusal, it invites nobody.
const MAX_IGNORED: usize = 16;
const AFTER_REFUSAL: TimeRange = TimeRange::millis(20_000, 40_000);

/// After a refusal, stops the actor from asking again. If a `do` step made the invitation, the Goal that contains the
/// step is ignored too.
pub(crate) fn take_refusal(state: &mut State, row: Row, refuser: Option<ObjectId>) {
    if let Some(refuser) = refuser {
        shun(state, row, Ignored::Inviting(refuser));
    }
    let caller = state.goal(row).filter(|goal| goal.frames.len() > 1).map(|goal| goal.plan);
    if let Some(plan) = caller.filter(|plan| matches!(plan.source, Source::Object | Source::Task)) {
        let caller = plan.object_id().map_or(Ignored::Task(plan.behaviour), Ignored::Object);
        ignore_for(state, row, caller, AFTER_REFUSAL);
    }
}

pub(crate) fn shun(state: &mut State, row: Row, shun: Ignored) {
    let lasts = match shun {
        Ignored::Inviting(_) => AFTER_REFUSAL,
        Ignored::Object(_) => TimeRange::millis(20_000, 30_000),
        Ignored::Task(_) => TimeRange::millis(2_000, 4_000),
    };
    ignore_for(state, row, shun, lasts);
}

fn ignore_for(state: &mut State, row: Row, shun: Ignored, lasts: TimeRange) {
    let clock = state.clock(row);
    let mind = state.mind_mut(row);
    mind.ignored.retain(|(known, until)| *until > clock && *known != shun);
    if mind.ignored.len() >= MAX_IGNORED {
        let spare =
            mind.ignored.iter().position(|(known, _)| !matches!(known, Ignored::Inviting(_)));
        mind.ignored.remove(spare.unwrap_or(0));
    }
    mind.ignored.push((shun, clock + lasts.draw(&mut mind.random)));
}

pub(super) fn is_ignored(state: &State, row: Row, shun: Ignored) -> bool {
    let (ignored, clock) = (&state.mind(row).ignored, state.clock(row));
    let mut current = ignored.iter().filter(|(_, until)| *until > clock).map(|(known, _)| *known);
    let is_refusal = |shun: &Ignored| matches!(shun, Ignored::Inviting(_));
    (is_refusal(&shun) && current.clone().filter(is_refusal).count() >= MAX_IGNORED - 1)
        || current.any(|known| known == shun)
}

/// Call as the thread's Goal ends.
pub(crate) fn start_cooldown(state: &mut State, env: &Env, thread: ThreadId) -> Option<()> {
    let offer = state.goal(thread)?.plan.offer?;
    let cooldown = env.content.offers[offer].cooldown.as_ref()?;
    let lasts = cooldown.get(&Scope::of_goal(state, env, thread)).ok()?;
    let (ended, mind) = (state.step_time(thread), state.mind_mut(thread.row));
    mind.cooldowns.retain(|(known, until)| *known != offer && *until > ended);
    mind.cooldowns.push((offer, ended + lasts.draw(&mut mind.random)));
    Some(())
}

pub(super) fn cooldown_left(state: &State, row: Row, offer: OfferId) -> Time {
    let until = state.mind(row).cooldowns.iter().find(|(known, _)| *known == offer);
    until.map_or(Time::ZERO, |(_, until)| *until - state.clock(row))
}
