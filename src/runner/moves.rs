//! The steps that move: turns each into an intent for the body, and reads the body's report.

use glam::Vec3;

use super::op_analysis::ops_of;
use super::steering::steer_intent;
use super::step_support::{self, Attempt, StepResult, Tempo};
use super::{circles, clips, interrupt, meetings, pairs, suspension};
use crate::base::geometry::{heading, in_disc};
use crate::base::{ObjectId, Row, Time};
use crate::content::{Behaviour, Duration, Gait, GoTo, Motion, Number, Op, Pace, Phase};
use crate::evaluate::Scope;
use crate::expr::TargetExpr;
use crate::game::Env;
use crate::message::Reason;
use crate::motion;
use crate::navigation::Hint;
use crate::state::{
    Aim, CurrentStep, Ending, Following, Intent, Precision, ResolvedTarget, State, ThreadId, Walk,
};

/// How long a cast member goes on trying a walk that has failed, in case a door opens.
const WARP_AFTER: Time = Time::millis(3000);

pub(super) fn begin(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    motion: &Motion,
    tempo: Tempo,
) -> Attempt {
    let row = thread.row;
    if let Motion::HoldHand(holds) = motion {
        return Ok(pairs::hold_hand(state, env, row, *holds, tempo));
    }
    let is_self_chosen = state.goal(thread).is_some_and(|goal| !goal.plan.ordered)
        && state.frame(thread).is_some_and(|frame| frame.phase.can_be_cut());
    if is_self_chosen && state.mind(row).is_left_to_player() && !matches!(motion, Motion::Face(_)) {
        interrupt::halt(state, thread, 0, Ending::interrupted(Reason::Avatar));
        if state.frame(thread).is_some_and(|frame| frame.ending.is_some()) {
            return Ok(StepResult::Done);
        }
    }
    if let Motion::JoinCircle = motion {
        circles::lay_out(state, env, row);
    }
    let lasts = match motion {
        Motion::Accompany { lasts: Some(lasts), .. } => {
            Some(step_support::duration(state, env, thread, lasts)?)
        }
        _ => None,
    };
    let intent = intent(state, env, thread, motion)?;
    if let Some(anchor) = suspension::anchor(state, env.content, row).filter(|_| thread.is_main()) {
        if motion::needs_stride(state, env, row, &intent) {
            suspension::lift_anchor(state, env, anchor);
            return Ok(StepResult::Yield);
        }
        // It stays as it is, and turns only its head.
        if let Intent::Turn { to: Aim::Target(to), .. } = intent {
            state.set_look(thread, Some(to));
        }
        return Ok(StepResult::Done);
    }
    let due = match &intent {
        Intent::Leap(leap) => Some(leap.lands),
        Intent::Walk(walk) => walk.arrive_at,
        _ => None,
    };
    motion::intend(state, env, row, intent);
    if state.actors.bodies[row].report.is_none() {
        clips::end_timed(state, env, thread);
    }
    Ok(StepResult::Wait(match motion {
        Motion::Steer => CurrentStep::Steering,
        Motion::Accompany { .. } => {
            CurrentStep::Accompanying { until: lasts.map(|lasts| state.step_time(thread) + lasts) }
        }
        _ => CurrentStep::Moving { failing_since: None, due },
    }))
}

fn intent(state: &mut State, env: &Env, thread: ThreadId, motion: &Motion) -> Attempt<Intent> {
    let row = thread.row;
    let mut random = state.goal_mut(thread).ok_or(Reason::Despawned)?.next_random();
    let scope = Scope::of_step(state, env, thread);
    let place = |target| scope.target(target).and_then(|spot| state.locate(spot));
    let to_point = |point| Walk::new(Aim::point(point), 0.0, 0.0, state.clock(thread.row));
    let (mut walk, pace) = match motion {
        Motion::Face(target) => {
            return Ok(Intent::Turn {
                to: Aim::Target(scope.target(target).ok_or(Reason::Vanished)?),
                give_up: Time::NEVER,
                sets_off: sets_off(state, thread),
            });
        }
        Motion::Leap { to, scatter, height, lasts } => {
            let (scatter, height) = (&scatter.get(&scope)?, &height.get(&scope)?);
            let lasts = Duration::get_optional(lasts, &scope)?.map(|lasts| lasts.draw(&mut random));
            let aim = go(scope, thread, &GoTo::to(to.clone()))?.to;
            let centre = match aim {
                Aim::Slot(id, slot) => state.slot_pose(env.content, id, slot).0,
                Aim::Target(ResolvedTarget::Object(id)) => {
                    motion::floor_by(state, env, thread.row, id)
                }
                _ => place(to).ok_or(Reason::Vanished)?,
            };
            let point = in_disc(centre, *scatter, &mut random);
            let leap = motion::plan_leap(state, env, thread.row, point, *scatter, *height, lasts);
            return Ok(Intent::Leap(leap.ok_or(Reason::Unreachable)?));
        }
        Motion::Steer | Motion::HoldHand(_) => return Ok(steer_intent(state, env, row)),
        Motion::Accompany { whom, beside, gap, .. } => {
            let whom = follow_target(scope, whom).ok_or(Reason::Vanished)?;
            return Ok(following(state, env, row, whom, *beside, gap.get(&scope)?));
        }
        Motion::Go(trip) => (go(scope, thread, trip)?, &trip.pace),
        Motion::Wander { radius, around, area, pace } => {
            let point = motion::wander_point(
                state,
                env,
                thread.row,
                place(around).ok_or(Reason::Vanished)?,
                radius.get(&scope)?,
                area.as_ref().and_then(|name| env.content.scene.areas.get(name)).map(Vec::as_slice),
                &mut random,
            );
            (to_point(point.ok_or(Reason::Unreachable)?), pace)
        }
        Motion::Flee { distance, from, pace } => {
            let point = motion::flee_point(
                state,
                env,
                thread.row,
                place(from).unwrap_or(state.pose(thread.row).at),
                distance.get(&scope)?,
                &mut random,
            );
            (to_point(point.ok_or(Reason::Unreachable)?), pace)
        }
        Motion::Align { gap } => {
            let within =
                Some(Number::Fixed(gap.unwrap_or(state.kind(env.content, row).reach() / 2.0)));
            let walk = go(scope, thread, &GoTo { within, ..GoTo::to(TargetExpr::Object) })?;
            let walk = gap.and_then(|_| step_back(scope, row, walk.gap)).map_or(walk, to_point);
            (Walk { precision: Precision::Exact, ..walk }, &Pace::Ordered)
        }
        Motion::StandInLine => {
            let place = state.frame(thread).and_then(|frame| frame.line_place.as_deref().copied());
            let (spot, number) =
                place.and_then(|it| Some((it.spot?, it.number))).ok_or(Reason::Vanished)?;
            let precision = if number.is_some() { Precision::Exact } else { Precision::Near };
            (
                Walk { facing: Some(Aim::Direction(spot.facing)), precision, ..to_point(spot.at) },
                &Pace::Ordered,
            )
        }
        Motion::JoinCircle => {
            let (place, centre) = circles::place_of(state, env, row).ok_or(Reason::Vanished)?;
            (Walk { facing: Some(Aim::point(centre)), ..to_point(place) }, &Pace::Ordered)
        }
    };
    let goal = state.goal(thread).ok_or(Reason::Despawned)?;
    if goal.plan.role.is_some() {
        walk.precision = Precision::Mark;
    }
    if goal.plan.behaviour == Behaviour::GO_TO {
        walk.tireless = true;
        walk.facing =
            (goal.plan.direction != Vec3::ZERO).then_some(Aim::Direction(goal.plan.direction));
    }
    let clock = state.clock(thread.row);
    let elapsed = state
        .performance(thread)
        .map_or(clock - goal.began, |performance| performance.clock.read(state.now));
    walk.speed = shared_speed(state, env, thread, goal.plan.gait);
    match pace {
        Pace::Ordered => {}
        Pace::Gait(gait) => walk.speed = shared_speed(state, env, thread, *gait),
        Pace::Speed(speed) => walk.speed = speed.get(&scope)?,
        Pace::Lasting(span) => {
            walk.arrive_at = Some(state.step_time(thread) + span.get(&scope)?.draw(&mut random));
        }
        Pace::ArrivingAt(time) => match time.get(&scope)? {
            time if time > elapsed => walk.arrive_at = Some(clock + (time - elapsed)),
            _ => walk.speed = shared_speed(state, env, thread, Gait::Run),
        },
    }
    walk.sets_off = sets_off(state, thread).filter(|_| walk.arrive_at.is_none());
    Ok(Intent::Walk(walk))
}

/// When the step before ended. `None` for the first step of a Goal, which starts with its tick.
fn sets_off(state: &State, thread: ThreadId) -> Option<Time> {
    (state.goal(thread)?.began < state.clock(thread.row)).then(|| state.step_time(thread))
}

fn go(scope: Scope, thread: ThreadId, trip: &GoTo) -> Attempt<Walk> {
    let (Scope { state, env, .. }, row) = (scope, thread.row);
    let (within, hops) =
        (Number::get_optional(&trip.within, &scope)?, Number::get_optional(&trip.hops, &scope)?);
    let (to, kind) =
        (scope.target(&trip.to).ok_or(Reason::Vanished)?, state.kind(env.content, row));
    let mut walk = Walk::new(Aim::Target(to), within.unwrap_or(0.0), 0.0, state.clock(row));
    if let ResolvedTarget::Object(id) = to {
        let theirs = state.kind_of(env.content, id);
        let claimed =
            state.mind(row).frames().find_map(|it| it.slot.filter(|_| *it.object == Some(to)));
        match claimed.filter(|_| !theirs.slots.is_empty() && within.is_none()) {
            Some(slot) => {
                (walk.to, walk.precision) = (Aim::Slot(id, slot), Precision::Exact);
                walk.facing = state.slot_pose(env.content, id, slot).1.map(Aim::Direction);
            }
            None => {
                let touching = state.radius(env.content, row) + state.radius_of(env.content, id);
                walk.gap = touching + within.unwrap_or(0.9 * kind.reach());
                // Stopping behind a crowd would not do for a `take` or a `give`.
                let mut frames = state.goal(thread).into_iter().flat_map(|goal| goal.frames.iter());
                if frames.any(|frame| env.content.behaviours[frame.behaviour].needs_reach) {
                    walk.precision = Precision::Exact;
                }
            }
        }
    }
    let waypoints = trip.via.iter().rev().map(|waypoint| state.locate(scope.target(waypoint)?));
    walk.via = waypoints.collect::<Option<_>>().ok_or(Reason::Vanished)?;
    if let Some(direction) = trip.face_direction {
        walk.facing = Some(Aim::Direction(direction));
    } else if let Some(target) = &trip.face_target {
        walk.facing = scope.target(target).map(Aim::Target);
    }
    if let Some(hops) = hops {
        motion::limit_hops(state, env, row, &mut walk, hops.round() as usize);
    }
    Ok(walk)
}

/// The point at `distance` from the object, or as far back as walls allow. `None` if the actor is
/// already that far away.
fn step_back(scope: Scope, row: Row, distance: f32) -> Option<Vec3> {
    let Scope { state, env, .. } = scope;
    let (mine, theirs) = (state.pose(row), state.locate(scope.object?)?);
    let short = distance - mine.at.distance(theirs);
    let step = heading(mine.at - theirs).unwrap_or(-mine.facing) * short;
    let radius = state.radius(env.content, row);
    (short > 0.02)
        .then(|| env.ground.slide(mine.at, step, radius, state.access(), &mut Hint::default()))
}

/// After `approach`, both partners move at the slower one's speed.
fn shared_speed(state: &State, env: &Env, thread: ThreadId, gait: Gait) -> f32 {
    let have_met = state.frame(thread).is_some_and(|frame| frame.phase != Phase::Approach);
    let partner = state
        .mind(thread.row)
        .pairing
        .filter(|_| have_met)
        .map_or(thread.row, |pairing| pairing.other);
    state
        .kind(env.content, thread.row)
        .speed_at(gait)
        .min(state.kind(env.content, partner).speed_at(gait))
}

fn follow_target(scope: Scope, whom: &TargetExpr) -> Option<ObjectId> {
    scope.target(whom)?.object().filter(|id| scope.state.row(*id) != scope.actor)
}

fn following(state: &State, env: &Env, row: Row, whom: ObjectId, beside: bool, gap: f32) -> Intent {
    let distance = gap + state.radius(env.content, row) + state.radius_of(env.content, whom);
    Intent::Accompany(Following { whom, distance, beside, chase: None })
}

/// The gap that a follower keeps now, from edge to edge.
fn gap_kept(state: &State, env: &Env, row: Row) -> f32 {
    let Intent::Accompany(company) = &*state.actors.bodies[row].intent else { return 0.0 };
    company.distance - state.radius(env.content, row) - state.radius_of(env.content, company.whom)
}

pub(super) fn resume(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    failing_since: Option<Time>,
    due: Option<Time>,
) -> StepResult {
    let clock = state.clock(thread.row);
    match state.take_move_report(thread.row) {
        None => StepResult::Wait(CurrentStep::Moving { failing_since, due }),
        Some(Ok(())) => {
            // A walk that was held up ends when it arrives.
            if let Some(due) = due.filter(|due| clock < *due + state.dt) {
                state.set_step_time(thread, due);
            }
            StepResult::Done
        }
        Some(Err(reason)) if reason == Reason::Vanished || state.performance(thread).is_none() => {
            state.stop_body(thread.row);
            StepResult::Failed(reason)
        }
        Some(Err(reason)) if failing_since.is_some_and(|since| clock >= since + WARP_AFTER) => {
            step_support::warp(state, env, thread.row, Some(reason))
        }
        Some(Err(_)) => StepResult::Wait(CurrentStep::Moving {
            failing_since: failing_since.or(Some(clock)),
            due,
        }),
    }
}

/// Following with no duration ends when the followed partner or cast member is waiting.
fn is_following_over(state: &State, env: &Env, row: Row) -> bool {
    let Intent::Accompany(following) = &*state.actors.bodies[row].intent else { return true };
    let other = state.row(following.whom);
    pairs::is_awaited(state, row)
        || other.is_some_and(|other| meetings::is_free_for(state, env.content, other, row))
}

pub(super) fn resume_following(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    until: Option<Time>,
) -> StepResult {
    let report = state.take_move_report(thread.row);
    let frame = state.frame(thread);
    let op = frame.and_then(|frame| ops_of(env.content, frame).get(frame.next as usize - 1));
    let Some(Op::Move(Motion::Accompany { whom, beside, .. })) = op else {
        return StepResult::Done;
    };
    // Resolve the target again, so that a follower of the avatar switches when the avatar does.
    let whom = follow_target(Scope::of_step(state, env, thread), whom);
    let is_same = matches!(&*state.actors.bodies[thread.row].intent, Intent::Accompany(following) if Some(following.whom) == whom);
    let step = match (whom, report) {
        (None, _) => StepResult::Failed(Reason::Vanished),
        (Some(_), Some(Err(reason))) if is_same => StepResult::Failed(reason),
        _ if until.map_or_else(
            || is_same && is_following_over(state, env, thread.row),
            |until| until <= state.clock(thread.row),
        ) =>
        {
            until.into_iter().for_each(|until| state.set_step_time(thread, until));
            StepResult::Done
        }
        (Some(whom), _) => {
            if !is_same {
                let gap = gap_kept(state, env, thread.row);
                motion::intend(
                    state,
                    env,
                    thread.row,
                    following(state, env, thread.row, whom, *beside, gap),
                );
            }
            return StepResult::Wait(CurrentStep::Accompanying { until });
        }
    };
    state.stop_body(thread.row);
    step
}
