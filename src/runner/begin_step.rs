//! Begins one op.

use super::fast_forward::FastForward;
use super::step_support::{self, SHORTEST_LAP, StepResult};
use super::{
    absent_targets, chain_goals, circles, clips, cutscene_end, effects, frames, invitations, moves,
    pairs, waits,
};
use crate::base::{BehaviourId, GameId, Row, Time};
use crate::content::{Data, Op};
use crate::evaluate::Scope;
use crate::expr::{Expr, TargetExpr};
use crate::game::{Env, Moment};
use crate::message::Reason;
use crate::state::{CurrentStep, GameCall, LoopState, ResolvedTarget, State};

pub(super) fn begin(
    state: &mut State,
    env: &Env,
    row: Row,
    op: &Op,
    mut fast_forward: Option<&mut FastForward>,
) -> StepResult {
    let is_exhausted = fast_forward.as_deref_mut().is_some_and(FastForward::spend_op);
    if let Some(wait) = absent_targets::fetch(state, env, row, op, fast_forward.is_none()) {
        return wait;
    }
    if intrudes(state, env, row, op) {
        let can_fail = state.frame(row).is_some_and(|frame| frame.phase.can_be_cut());
        return if can_fail { StepResult::Failed(Reason::Occupied) } else { StepResult::Done };
    }
    let is_final = fast_forward.as_deref().is_some_and(FastForward::is_final);
    match op {
        Op::Next(..) if is_final => StepResult::Done,
        Op::Move(motion) => moves::begin(state, env, row, motion),
        Op::Wait(wait) => waits::begin(state, env, row, wait, fast_forward.is_some()),
        Op::Effect(effect) => effects::apply(state, env, row, effect, fast_forward.is_some()),
        Op::Game(step, data) => game_step(state, env, row, *step, data),
        Op::Call { .. } | Op::Lap { .. } if is_exhausted => StepResult::Done,
        Op::Call { behaviour, object } => call(state, env, row, *behaviour, object.as_ref()),
        Op::Guard { when, chance, covers } => {
            let holds = Scope::of_step(state, env, row).allows(when);
            let passes_chance = chance.is_none_or(|chance| {
                state.goal_mut(row).is_some_and(|goal| goal.next_random().chance(chance))
            });
            skip(state, row, if holds && passes_chance { 0 } else { *covers })
        }
        Op::Skip(count) => skip(state, row, *count),
        Op::Loop => {
            let began = state.step_time(row);
            state
                .frame_mut(row)
                .into_iter()
                .for_each(|frame| frame.loops.push(LoopState { done: 0, began }));
            StepResult::Done
        }
        Op::Lap { back, times, until } => {
            lap(state, env, row, *back, *times, until.as_ref(), fast_forward)
        }
        Op::TimeLimit(lasts) => {
            let limit = state.step_time(row) + waits::draw(state, row, *lasts);
            state.frame_mut(row).into_iter().for_each(|frame| frame.time_limit = limit);
            StepResult::Done
        }
        Op::Decide => chain_goals::decide(state, env, row),
        Op::Next(behaviour, object) => {
            chain_goals::next(state, env, row, *behaviour, object.as_ref())
        }
        Op::Meet(meeting) => cutscene_end::arrive(state, row, *meeting),
        Op::Invite { insist } => invitations::invite(state, env, row, *insist),
        Op::Together => pairs::arrive(state, row),
        Op::Quorum => circles::arrive(state, env, row),
    }
}

/// Whether the op would take the actor into a cut-scene that it has no part in.
fn intrudes(state: &State, env: &Env, row: Row, op: &Op) -> bool {
    if state.performances.is_empty() {
        return false;
    }
    let Some(target) = op.disturbs() else { return false };
    let object = Scope::of_step(state, env, row).target(target).and_then(ResolvedTarget::object);
    object.is_some_and(|object| cutscene_end::is_off_limits(state, row, object))
}

fn skip(state: &mut State, row: Row, count: u32) -> StepResult {
    if let Some(frame) = state.frame_mut(row) {
        frame.next += count;
    }
    StepResult::Done
}

fn lap(
    state: &mut State,
    env: &Env,
    row: Row,
    back: u32,
    times: Option<u32>,
    until: Option<&Expr>,
    fast_forward: Option<&mut FastForward>,
) -> StepResult {
    let holds = until.is_some_and(|until| until.holds(&Scope::of_step(state, env, row)));
    let is_instant = fast_forward.as_ref().is_some_and(|fast_forward| !fast_forward.keeps_time);
    let is_timed = state.frame(row).is_some_and(|frame| frame.time_limit != Time::NEVER);
    let is_endless = !holds
        && (is_instant || !is_timed)
        && times.is_none()
        && fast_forward
            .is_some_and(|fast_forward| fast_forward.is_endless_loop(state, env, row, back, until));
    let now = state.step_time(row);
    let Some(frame) = state.frame_mut(row) else { return StepResult::Done };
    let Some(LoopState { done, began }) = frame.loops.pop() else { return StepResult::Done };
    if holds || is_endless || times == Some(done + 1) {
        return StepResult::Done;
    }
    // If a lap of an open-ended loop took no time, wait, and then run this op again.
    if times.is_none() && began >= now && !is_instant {
        frame.loops.push(LoopState { done, began });
        frame.next -= 1;
        return StepResult::Wait(CurrentStep::Until(began + SHORTEST_LAP));
    }
    frame.loops.push(LoopState { done: done.saturating_add(1).min(u32::MAX - 1), began: now });
    frame.next -= back;
    StepResult::Done
}

/// Calls a behaviour. With no `target`, it shares the caller's object and claim.
fn call(
    state: &mut State,
    env: &Env,
    row: Row,
    behaviour: BehaviourId,
    target: Option<&TargetExpr>,
) -> StepResult {
    let scope = Scope::of_step(state, env, row);
    let object = match target.map(|target| scope.target(target)) {
        Some(None) => return StepResult::Failed(Reason::Vanished),
        Some(object) => object,
        None => scope.object,
    };
    let offer =
        frames::offer_of(state, env.content, behaviour, object).filter(|_| target.is_some());
    frames::push_lead(state, env, row, behaviour, object, offer, target.is_some());
    StepResult::Done
}

fn game_step(state: &mut State, env: &Env, row: Row, step: GameId, data: &Data) -> StepResult {
    let (data, began) = (Scope::of_step(state, env, row).data(data), state.clock(row));
    clips::end_timed(state, env, row);
    step_support::call_game(
        state,
        env,
        row,
        Box::new(GameCall { step, data, memory: Vec::new(), began, ran: began }),
        Moment::Start,
    )
}
