//! Sends each Command to its handler.

use super::cutscene_control::{self, Control, SkipRun};
use super::encouragement::{self, Encouraged};
use super::orders::{self, Order};
use super::streaming::{self, Selection};
use super::{avatars, cutscenes, departures, knowledge, objects, queries, reports, requests, time};
use crate::base::{CutsceneId, ObjectId};
use crate::game::Env;
use crate::message::{Command, CommandKind, Error, EventKind, Reason};
use crate::runner;
use crate::scheduler::Skip;
use crate::state::{PauseReason, Performance, State};

pub(crate) fn apply(state: &mut State, env: &Env, Command { id, requester, kind }: Command) {
    state.scratch.requester = requester;
    let result = match requester.map(|player| requests::check(state, env.content, player, &kind)) {
        None | Some(Ok(true)) => dispatch(state, env, kind, id),
        Some(result) => result.map(drop),
    };
    if let Err(reason) = result {
        state.answer(id, EventKind::Rejected { reason });
    }
    state.scratch.requester = None;
    streaming::send_back(state, env, apply);
}

/// Starts the cut-scenes whose Condition has turned true, and skips those that are past their limit.
pub(crate) fn poll_cutscenes(state: &mut State, env: &Env) {
    cutscene_control::poll(state, env, apply);
    streaming::send_back(state, env, apply);
}

/// Begins the skip that the last Command has asked for, if it was `skip_time`.
pub(crate) fn begin_skip(state: &mut State) -> Option<SkipRun> {
    let (time, command) = state.scratch.time_to_skip.take()?;
    let skip = Skip::of_everyone(state, time, command);
    Some(SkipRun::new(state, skip))
}

/// Runs the skip until it is over, or until the ground has to follow a prop. In that case, returns it.
pub(crate) fn continue_skip(state: &mut State, env: &Env, mut run: SkipRun) -> Option<SkipRun> {
    while run.step(state, env, apply) {
        streaming::send_back(state, env, apply);
        if !state.moved_props.is_empty() {
            return Some(run);
        }
    }
    run.end(state, env);
    None
}

pub(crate) fn despawn(state: &mut State, env: &Env, id: ObjectId, command: Option<u64>) {
    departures::despawn(state, env, apply, id, command);
    streaming::send_back(state, env, apply);
}

/// Skips the performances that `is_affected` picks. Returns their cut-scenes.
pub(crate) fn finish_cutscenes(
    state: &mut State,
    env: &Env,
    is_affected: &dyn Fn(&State, &Performance) -> bool,
) -> Vec<CutsceneId> {
    let finished = departures::finish_cutscenes(state, env, apply, is_affected);
    streaming::send_back(state, env, apply);
    finished
}

/// Starts the cut-scene of a `PlayCutscene` Command, and then skips the performances that `is_affected` picks. What it
/// needs is streamed in for that time. Returns the skipped cut-scenes.
pub(crate) fn play_unseen(
    state: &mut State,
    env: &Env,
    command: Command,
    is_affected: &dyn Fn(&State, &Performance) -> bool,
) -> Vec<CutsceneId> {
    let mut fetched = Vec::new();
    if let CommandKind::PlayCutscene { cutscene, cast, .. } = &command.kind {
        while let Some(id) = cutscenes::streamed_out_need(state, env, cutscene, cast) {
            let whole = state.objects.whole(id);
            runner::stream_in(state, env.content, whole, None);
            fetched.push(whole);
        }
    }
    apply(state, env, command);
    let finished = finish_cutscenes(state, env, is_affected);
    state.scratch.fetched.extend(fetched);
    streaming::send_back(state, env, apply);
    finished
}

/// The match has no `_` arm, so a Command without a handler does not compile.
#[rustfmt::skip]
fn dispatch(state: &mut State, env: &Env, kind: CommandKind, id: Option<u64>) -> Result<(), Error> {
    use CommandKind as K;
    match kind {
        K::GoTo { actor, to, facing, at_once, gait } =>
            orders::give(state, env, &actor, Order::GoTo { to, facing }, at_once, gait, id),
        K::FollowInput { actor, direction, at_once, gait } =>
            orders::give(state, env, &actor, Order::FollowInput(direction), at_once, gait, id),
        K::Perform { actor, behaviour, object, at_once, gait, claim } =>
            orders::give(state, env, &actor, Order::Perform { behaviour, object, claim }, at_once, gait, id),
        K::Choose { actor, behaviour, object, at_once, gait } =>
            orders::give(state, env, &actor, Order::Choose { behaviour, object }, at_once, gait, id),
        K::Release { actor } => orders::release(state, env, &actor),

        K::Avatar { actor, player, autopilot } => avatars::switch(state, env, Some(actor), player, autopilot, id),
        K::NoAvatar { player } => avatars::switch(state, env, None, player, None, id),
        K::Accept { actor } => avatars::reply(state, env, &actor, true, id),
        K::Decline { actor } => avatars::reply(state, env, &actor, false, id),
        K::Pause { actor } => state.objects.resolve_actor(&actor).map(|row| state.set_paused(row, PauseReason::Game, true)),
        K::Resume { actor } => state.objects.resolve_actor(&actor).map(|row| state.set_paused(row, PauseReason::Game, false)),

        K::PlayCutscene { cutscene, cast, is_from_step: true, triggered_by, .. } =>
            cutscenes::play_or_wait(state, env, cutscene, cast, triggered_by),
        K::PlayCutscene { cutscene, cast, at_once, triggered_by, .. } =>
            cutscenes::play(state, env, &cutscene, &cast, at_once, triggered_by, id),
        K::SkipCutscene { cutscene } => cutscene_control::control(state, env, &cutscene, Control::Skip(apply)),
        K::AbortCutscene { cutscene } => cutscene_control::control(state, env, &cutscene, Control::Abort),
        K::PauseCutscene { cutscene } => cutscene_control::control(state, env, &cutscene, Control::Pause(true)),
        K::ResumeCutscene { cutscene } => cutscene_control::control(state, env, &cutscene, Control::Pause(false)),

        K::Spawn { name, kind, at, facing, scale } => {
            let request = objects::spawn_request(env.content, Some(name), &kind, at, facing, scale)?;
            runner::spawn(state, env.content, request, id).map(drop)
        }
        K::Despawn { object } => state.objects.resolve(&object).map(|it| despawn(state, env, it, id)),
        K::StreamOut { object } => streaming::stream_out(state, env, apply, &Selection::One(object), id),
        K::StreamOutWithin { min, max } => streaming::stream_out(state, env, apply, &Selection::Within(min, max), id),
        K::StreamIn { object } => streaming::stream_in(state, env, &Selection::One(object), id),
        K::StreamInWithin { min, max } => streaming::stream_in(state, env, &Selection::Within(min, max), id),
        K::Teleport { object, to, facing } => objects::teleport(state, env, &object, to, facing),
        K::Take { actor, object } => objects::carry(state, env, &actor, Some(object), id),
        K::Drop { actor } => objects::carry(state, env, &actor, None, id),
        K::Set { object, var, value } => objects::set(state, env, Some(object), &var, value),
        K::SetWorld { var, value } => objects::set(state, env, None, &var, value),
        K::SetAffection { actor, toward, value } => objects::set_affection(state, env, &actor, &toward, value, id),
        K::SetToward { actor, toward, var, value } => objects::set_toward(state, env, &actor, &toward, &var, value),
        K::Shock { shock, source, to, data } => objects::shock(state, env, &shock, &source, to, data, id),
        K::Harm { victim, amount, by } => objects::harm(state, env, &victim, amount, by, id),
        K::Deed { deed, doer, target } => knowledge::deed(state, env, (&deed, &doer, target), id),
        K::Learn { actor, deed, doer, target, told_by } => knowledge::learn(state, env, (&actor, told_by), (&deed, &doer, target), id),
        K::Forget { actor, deed, by } => knowledge::forget(state, env, &actor, &deed, by),
        K::Door { door, open } => objects::door(state, env, &door, open, id),
        K::Focus { points, within } => objects::focus(state, &points, Some(within)),
        K::NoFocus {} => objects::focus(state, &[], None),
        K::Encourage { behaviour, to } => encouragement::encourage(state, env, Encouraged::Behaviour(behaviour), to),
        K::EncourageAt { at, to } => encouragement::encourage(state, env, Encouraged::Tap(at), to),

        K::SetClock { clock, to } => time::set_clock(state, env, &clock, to),
        K::SkipTime { seconds } => time::skip_time(state, seconds, id),

        K::Answer { name, value, to } => reports::answer(state, &name, value, to),
        K::GameBody { actor, on } => reports::game_body(state, &actor, on),
        K::ReportPose { actor, at, facing } => reports::pose(state, &actor, at, facing),
        K::ReportArrived { actor } => reports::end_walk(state, &actor, Ok(())),
        K::ReportUnreachable { actor } => reports::end_walk(state, &actor, Err(Reason::Unreachable)),
        K::ReportStuck { actor } => reports::end_walk(state, &actor, Err(Reason::Stuck)),
        K::ReportMarker { actor, clip, marker } => reports::marker(state, &actor, clip, marker),

        K::Menu { actor } => queries::menu(state, env, &actor, id),
        K::Path { actor, to } => queries::path(state, env, &actor, &to, id),
        K::Explain { actor } => queries::explain(state, env, &actor, id),
        K::LastDecision { actor } => queries::last_decision(state, &actor, id),
        K::KeepDecisions { on } => {
            state.scratch.keep_decisions(on);
            Ok(())
        }

        K::MisusedOption { option } => Err(Error::invalid(format!("`{option}` does not apply to this Command"))),
    }
}
