//! Begins one op.

use super::step_support::{self, Attempt, StepResult, Tempo};
use super::{
    absent_targets, chain_goals, circles, clips, cutscene_end, effects, frames, invitations, loops,
    moves, pairs, waits,
};
use crate::base::{BehaviourId, GameId};
use crate::content::{Data, Number, Op};
use crate::evaluate::Scope;
use crate::expr::{Expr, TargetExpr};
use crate::game::{Env, Moment};
use crate::message::Reason;
use crate::state::{GameCall, ResolvedTarget, State, ThreadId};

/// If `is_exhausted`, steps that take no time have gone on for too long, so loops end and calls are passed over.
pub(super) fn begin(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    op: &Op,
    tempo: Tempo,
    is_exhausted: bool,
) -> Attempt {
    let row = thread.row;
    if let Some(wait) = absent_targets::fetch(state, env, thread, op, !tempo.is_instant()) {
        return Ok(wait);
    }
    if intrudes(state, env, thread, op) {
        let can_fail = state.frame(thread).is_some_and(|frame| frame.phase.can_be_cut());
        return Ok(if can_fail { StepResult::Failed(Reason::Occupied) } else { StepResult::Done });
    }
    Ok(match op {
        Op::Next(..) if tempo == Tempo::Final => StepResult::Done,
        // The body is busy with a Goal that goes on.
        Op::Move(_) if thread != state.body_thread(row) => StepResult::Done,
        Op::Move(motion) => {
            let step = moves::begin(state, env, thread, motion, tempo)?;
            if matches!(step, StepResult::Yield) {
                step_support::rewind(state, thread);
            }
            step
        }
        Op::Wait(wait) => waits::begin(state, env, thread, wait, tempo)?,
        Op::Effect(effect) => effects::apply(state, env, thread, effect, tempo != Tempo::Watched),
        Op::Game(step, data) => game_step(state, env, thread, *step, data),
        Op::Call { .. } if is_exhausted => StepResult::Done,
        Op::Call { behaviour, object, claim } => {
            call(state, env, thread, *behaviour, object.as_ref(), *claim)?
        }
        Op::Guard { when, chance, covers } => {
            let passes = passes_guard(state, env, thread, when, chance);
            loops::jump(state, thread, if matches!(passes, Ok(true)) { 0 } else { *covers });
            passes.map(|_| StepResult::Done)?
        }
        Op::Skip(count) => loops::jump(state, thread, *count),
        Op::Loop { times, covers } => loops::open(state, env, thread, times, *covers)?,
        Op::Lap { .. } if is_exhausted => loops::close(state, thread),
        Op::Lap { back, times, until } => {
            loops::lap(state, env, thread, *back, times, until.as_ref(), tempo)
        }
        Op::TimeLimit(lasts) => {
            // Without a limit its loop would never end, so that is passed over too.
            let lasts = step_support::duration(state, env, thread, lasts)
                .inspect_err(|_| chain_goals::skip_to_end_of_stay(state, env.content, thread))?;
            let limit = state.step_time(thread) + lasts;
            state.frame_mut(thread).into_iter().for_each(|frame| frame.time_limit = limit);
            StepResult::Done
        }
        Op::Decide => chain_goals::decide(state, env, thread),
        Op::Next(behaviour, object) => {
            chain_goals::next(state, env, thread, *behaviour, object.as_ref())
        }
        Op::Meet(meeting) => cutscene_end::arrive(state, row, *meeting),
        Op::Invite { insist } => invitations::invite(state, env, row, *insist),
        Op::Together => pairs::arrive(state, row),
        Op::Quorum => circles::arrive(state, env, row),
    })
}

/// Whether the op would take the actor into a cut-scene that it has no part in.
fn intrudes(state: &State, env: &Env, thread: ThreadId, op: &Op) -> bool {
    if state.performances.is_empty() {
        return false;
    }
    let Some(target) = op.disturbs() else { return false };
    let object = Scope::of_step(state, env, thread).target(target).and_then(ResolvedTarget::object);
    object.is_some_and(|object| cutscene_end::is_off_limits(state, thread, object))
}

fn passes_guard(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    when: &Option<Expr>,
    chance: &Option<Number>,
) -> Attempt<bool> {
    let scope = Scope::of_step(state, env, thread);
    let holds = scope.allows(when);
    // The `when` may be there to check that the chance has a value.
    let chance = match Number::get_optional(chance, &scope) {
        Err(_) if !holds => None,
        chance => chance?,
    };
    let draw =
        |chance| state.goal_mut(thread).is_some_and(|goal| goal.next_random().chance(chance));
    Ok(chance.is_none_or(draw) && holds)
}

/// Calls a behaviour. With no `target`, it shares the caller's object and claim.
fn call(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    behaviour: BehaviourId,
    target: Option<&TargetExpr>,
    claim: bool,
) -> Attempt {
    let scope = Scope::of_step(state, env, thread);
    let given = target.map(|target| scope.target(target).ok_or(Reason::Vanished)).transpose()?;
    let object = given.or(scope.object);
    let offer = frames::offer_of(state, env.content, behaviour, given);
    frames::push_lead(state, env, thread, behaviour, object, offer, claim && given.is_some());
    Ok(StepResult::Done)
}

fn game_step(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    step: GameId,
    data: &Data,
) -> StepResult {
    let (data, began) = (Scope::of_step(state, env, thread).data(data), state.clock(thread.row));
    clips::end_timed(state, env, thread);
    let call = Box::new(GameCall { step, data, memory: Vec::new(), began, ran: began });
    step_support::call_game(state, env, thread, call, Moment::Start)
}
