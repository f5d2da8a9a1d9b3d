//! Putting a Goal aside for one that `suspends`.
//!
//! A Goal is *anchored* if it has begun an `enter` or has a `leave` to run. It can stay aside only while the body stays
//! on its spot. Before the first stride, it runs its `leave` on its own thread, while the main one waits.

use super::{end_causes, end_wording, interrupt, step_support};
use crate::base::{Name, Row};
use crate::content::{Behaviour, Content, Motion, Op, Phase, Side};
use crate::game::{Env, Moment};
use crate::message::{EventKind, Reason, Source};
use crate::state::{
    Aim, Clip, CurrentStep, Ending, Goal, Intent, Lane, Plan, Precision, ResolvedTarget, State,
    Suspension, ThreadId, Walk,
};

pub(super) const MAX_SUSPENDED: usize = 4;
/// The depth in `Goal::held_clip` of a clip that belongs to an anchored Goal underneath.
const INHERITED: u32 = 0;

/// Whether this plan puts the actor's running Goal aside, and does not end it.
pub(super) fn suspends(state: &State, content: &Content, row: Row, plan: &Plan) -> bool {
    let can_wait = |goal: &Goal| {
        goal.plan.role.is_none()
            // A cut-scene accepts no input, so the stick's direction would be stale afterwards.
            && (goal.plan.behaviour != Behaviour::FOLLOW_INPUT || plan.role.is_none())
            && goal.frames[0].ending.is_none()
            && goal.frames.iter().all(|frame| !content.behaviours[frame.behaviour].is_shared())
    };
    content.behaviours[plan.behaviour].suspends && state.goal(row).is_some_and(can_wait)
}

/// Whether the thread's Goal is to be put aside, and has nothing to finish first.
#[inline]
pub(super) fn is_ready(state: &State, content: &Content, thread: ThreadId) -> bool {
    let (row, Some(next)) = (thread.row, state.thread(thread).next.as_deref()) else {
        return false;
    };
    let mut frames = state.goal(row).into_iter().flat_map(|goal| goal.frames.iter());
    thread.is_main()
        && suspends(state, content, row, next)
        && state.body_thread(row) == thread
        && frames.all(|it| it.phase.can_be_cut() && it.ending.is_none() && it.crossing.is_none())
        && !matches!(*state.actors.bodies[row].intent, Intent::Leap(_))
}

/// The ending of a Goal that was put aside, now that the actor is committed to something else.
pub(super) fn displace(state: &mut State, content: &Content, aside: ThreadId) -> Ending {
    let reason = reason(state, aside.row);
    if let Some(&plan) = state.mind(aside.row).plan() {
        end_causes::note(state, aside, reason, |state| {
            end_wording::displaced(state, content, aside.row, &plan)
        });
    }
    Ending::interrupted(reason)
}

/// Why a Goal that was put aside ends, now that the actor is committed to something else.
fn reason(state: &State, row: Row) -> Reason {
    match state.mind(row).plan().map(|plan| plan.source) {
        Some(Source::Invitation) => Reason::Invited,
        Some(source) if source.is_decided() => Reason::Urgency,
        _ => Reason::Replaced,
    }
}

pub(super) fn put_aside(state: &mut State, env: &Env, row: Row) -> Option<()> {
    let (since, goal) = (state.step_time(row), state.goal(row)?);
    let is_in_line = goal.frames.last()?.line_place.is_some();
    let behaviour = env.content.behaviours[goal.plan.behaviour].name.clone();
    let stands = !goal.doing.is_move() || !state.actors.bodies[row].is_travelling();
    let way_back = way_back(state, env.content, row).filter(|_| stands && !is_in_line);
    let intent = Intent::clone(&state.actors.bodies[row].intent);
    let clip = state.mind(row).main.clip.clone().filter(|clip| !clip.held).map(|clip| clip.name);
    let goal = state.goal_mut(row)?;
    let doing = std::mem::take(&mut goal.doing);
    // One that is still on its way back keeps what it had.
    if goal.suspension.is_none() {
        // A line finds out by itself where to go.
        let doing = if is_in_line { CurrentStep::Nothing } else { doing };
        let clip = clip.filter(|_| !matches!(doing, CurrentStep::Nothing));
        let depth = goal.frames.len();
        goal.suspension =
            Some(Box::new(Suspension { since, depth, doing, intent, clip, way_back }));
    }
    let line = goal.frames.last().filter(|_| is_in_line).and_then(|frame| frame.object_id());
    state.stop_body(row);
    state.put_goal_aside(row);
    line.into_iter().for_each(|object| state.update_line(object));
    state.emit(EventKind::GoalSuspend { actor: state.id(row), behaviour });
    Some(())
}

/// The walk to where the actor stands now. `None` if the Goal has never taken it anywhere, or if it cannot leave.
fn way_back(state: &State, content: &Content, row: Row) -> Option<Walk> {
    let (goal, pose) = (state.goal(row).filter(|it| !is_anchored(content, it))?, state.pose(row));
    let ops = goal.frames.iter().flat_map(|frame| content.behaviours[frame.behaviour].ops());
    ops.into_iter().find(|op| matches!(op, Op::Move(Motion::Go(_) | Motion::Wander { .. })))?;
    let (kind, radius) = (state.kind(content, row), state.radius(content, row));
    let walk =
        |to, gap, facing| Walk { facing, ..Walk::new(to, gap, kind.speed, state.clock(row)) };
    // Its object may be moved meanwhile.
    let at_object = goal.frames.iter().rev().find_map(|frame| {
        let id = frame.object_id()?;
        if let Some(slot) = frame.slot.filter(|_| !state.kind_of(content, id).slots.is_empty()) {
            let (at, facing) = state.slot_pose(content, id, slot);
            let walk =
                walk(Aim::Slot(id, slot), 0.0, Some(Aim::Direction(facing.unwrap_or(pose.facing))));
            return (at.distance(pose.at) <= radius)
                .then_some(Walk { precision: Precision::Exact, ..walk });
        }
        let (to, gap) =
            (Aim::Target(ResolvedTarget::Object(id)), state.objects.pose(id).at.distance(pose.at));
        let is_in_reach = gap <= radius + kind.reach() + state.radius_of(content, id);
        is_in_reach.then(|| walk(to, gap + 1e-3, Some(to)))
    });
    at_object.or_else(|| Some(walk(Aim::point(pose.at), 0.0, Some(Aim::Direction(pose.facing)))))
}

fn is_anchored(content: &Content, goal: &Goal) -> bool {
    goal.frames.iter().filter(|frame| frame.phase != Phase::Approach).any(|frame| {
        let has_steps =
            |phase| !content.behaviours[frame.behaviour].steps(Side::Lead, phase).is_empty();
        has_steps(Phase::Enter) || has_steps(Phase::Leave)
    })
}

/// The latest Goal that is put aside and holds the body on its spot.
pub(super) fn anchor(state: &State, content: &Content, row: Row) -> Option<ThreadId> {
    let holds = |goal: &Goal| is_anchored(content, goal);
    let index =
        state.mind(row).suspended.iter().rposition(|it| it.goal.as_deref().is_some_and(holds))?;
    Some(ThreadId { row, lane: Lane::Suspended(index) })
}

/// Has a new main Goal go on showing the clip of an anchored Goal, whenever it plays none of its own.
pub(super) fn inherit_clip(state: &mut State, content: &Content, row: Row) -> Option<()> {
    let anchored = state.goal(anchor(state, content, row)?)?;
    let held = anchored.held_clip.as_ref().map(|(name, _)| name);
    let name: Name = held.or(anchored.suspension.as_ref()?.clip.as_ref())?.clone();
    let (name, _) = state.goal_mut(row)?.held_clip.get_or_insert((name, INHERITED)).clone();
    state.mind_mut(row).main.clip = Some(Clip { name, held: true });
    Some(())
}

/// Starts to end an anchored Goal, so that the body can leave its spot.
pub(super) fn lift_anchor(state: &mut State, env: &Env, anchor: ThreadId) {
    let row = anchor.row;
    let ending = displace(state, env.content, anchor);
    interrupt::halt(state, anchor, 0, ending);
    abandon(state, env, anchor);
    state.thread_mut(anchor).clip = take_inherited_clip(state, row);
}

/// Undoes `inherit_clip`. Returns the clip, if it is showing.
pub(super) fn take_inherited_clip(state: &mut State, row: Row) -> Option<Clip> {
    let (name, _) = state.goal_mut(row)?.held_clip.take_if(|(_, depth)| *depth == INHERITED)?;
    state.mind_mut(row).main.clip.take_if(|clip| clip.name == name)
}

/// Drops the step that a Goal was at when it was put aside, since it will not go on with it.
pub(super) fn abandon(state: &mut State, env: &Env, thread: ThreadId) {
    let clock = state.clock(thread.row);
    let suspension = state.goal_mut(thread).and_then(|goal| goal.take_suspension(clock));
    if let Some(Suspension { doing: CurrentStep::Game(call), .. }) = suspension {
        step_support::call_game(state, env, thread, call, Moment::Interrupted);
    }
}
