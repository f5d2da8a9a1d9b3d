//! The steps that move: turns each into an intent for the body, and reads the body's report.

use glam::Vec3;

use super::op_analysis::ops_of;
use super::step_support::{self, StepResult};
use super::{circles, clips, interrupt, meetings, pairs, waits};
use crate::base::geometry::{heading, in_disc};
use crate::base::{ObjectId, Row, Time};
use crate::content::{Behaviour, Gait, GoTo, Kind, Motion, Op, Pace, Phase};
use crate::evaluate::Scope;
use crate::expr::TargetExpr;
use crate::game::Env;
use crate::message::Reason;
use crate::motion;
use crate::navigation::Hint;
use crate::state::{
    Aim, CurrentStep, Ending, Following, Intent, Precision, ResolvedTarget, State, Walk,
};

/// How long a cast member goes on trying a walk that has failed, in case a door opens.
const WARP_AFTER: Time = Time::millis(3000);

pub(super) fn begin(state: &mut State, env: &Env, row: Row, motion: &Motion) -> StepResult {
    if let Motion::HoldHand(holds) = motion {
        pairs::hold_hand(state, env, row, *holds);
        return StepResult::Done;
    }
    let is_self_chosen = state.goal(row).is_some_and(|goal| !goal.plan.ordered)
        && state.frame(row).is_some_and(|frame| frame.phase.can_be_cut());
    if is_self_chosen && state.mind(row).is_left_to_player() && !matches!(motion, Motion::Face(_)) {
        interrupt::halt(state, row, 0, Ending::interrupted(Reason::Avatar));
        if state.frame(row).is_some_and(|frame| frame.ending.is_some()) {
            return StepResult::Done;
        }
    }
    if let Motion::JoinCircle = motion {
        circles::lay_out(state, env, row);
    }
    let intent = match intent(state, env, row, motion) {
        Ok(intent) => intent,
        Err(reason) => return StepResult::Failed(reason),
    };
    let due = match &intent {
        Intent::Leap(leap) => Some(leap.lands),
        Intent::Walk(walk) => walk.arrive_at,
        _ => None,
    };
    motion::intend(state, env, row, intent);
    if state.actors.bodies[row].report.is_none() {
        clips::end_timed(state, env, row);
    }
    StepResult::Wait(match motion {
        Motion::Steer => CurrentStep::Steering,
        Motion::Accompany { lasts, .. } => CurrentStep::Accompanying {
            until: lasts.map(|lasts| state.step_time(row) + waits::draw(state, row, lasts)),
        },
        _ => CurrentStep::Moving { failing_since: None, due },
    })
}

fn intent(state: &mut State, env: &Env, row: Row, motion: &Motion) -> Result<Intent, Reason> {
    let mut random = state.goal_mut(row).ok_or(Reason::Despawned)?.next_random();
    let scope = Scope::of_step(state, env, row);
    let place = |target| scope.target(target).and_then(|spot| state.locate(spot));
    let to_point = |point| Walk::new(Aim::point(point), 0.0, 0.0, state.clock(row));
    let (mut walk, pace) = match motion {
        Motion::Face(target) => {
            return Ok(Intent::Turn {
                to: Aim::Target(scope.target(target).ok_or(Reason::Vanished)?),
                give_up: Time::NEVER,
                sets_off: sets_off(state, row),
            });
        }
        Motion::Leap { to, scatter, height, lasts } => {
            let lasts = lasts.map(|lasts| lasts.draw(&mut random));
            let aim = go(scope, row, &GoTo::to(to.clone())).ok_or(Reason::Vanished)?.to;
            let centre = match aim {
                Aim::Slot(id, slot) => state.slot_pose(env.content, id, slot).0,
                Aim::Target(ResolvedTarget::Object(id)) => motion::floor_by(state, env, row, id),
                _ => place(to).ok_or(Reason::Vanished)?,
            };
            let point = in_disc(centre, *scatter, &mut random);
            let leap = motion::plan_leap(state, env, row, point, *scatter, *height, lasts);
            return leap.map(Intent::Leap).ok_or(Reason::Unreachable);
        }
        Motion::Steer | Motion::HoldHand(_) => return Ok(steer_intent(state, env, row)),
        Motion::Accompany { whom, beside, gap, .. } => {
            let whom = follow_target(scope, whom).ok_or(Reason::Vanished)?;
            return Ok(following(state, env, row, whom, *beside, *gap));
        }
        Motion::Go(trip) => (go(scope, row, trip).ok_or(Reason::Vanished)?, trip.pace),
        Motion::Wander { radius, around, area, pace } => {
            let point = motion::wander_point(
                state,
                env,
                row,
                place(around).ok_or(Reason::Vanished)?,
                *radius,
                area.as_ref().and_then(|name| env.content.scene.areas.get(name)).map(Vec::as_slice),
                &mut random,
            );
            (to_point(point.ok_or(Reason::Unreachable)?), *pace)
        }
        Motion::Flee { distance, from, pace } => {
            let point = motion::flee_point(
                state,
                env,
                row,
                place(from).unwrap_or(state.pose(row).at),
                *distance,
                &mut random,
            );
            (to_point(point.ok_or(Reason::Unreachable)?), *pace)
        }
        Motion::Align { gap } => {
            let within = gap.or(Some(state.kind(env.content, row).reach() / 2.0));
            let walk = go(scope, row, &GoTo { within, ..GoTo::to(TargetExpr::Object) })
                .ok_or(Reason::Vanished)?;
            let walk = gap.and_then(|_| step_back(scope, row, walk.gap)).map_or(walk, to_point);
            (Walk { precision: Precision::Exact, ..walk }, Pace::Ordered)
        }
        Motion::StandInLine => {
            let place = state.frame(row).and_then(|frame| frame.line_place.as_deref().copied());
            let (spot, number) =
                place.and_then(|it| Some((it.spot?, it.number))).ok_or(Reason::Vanished)?;
            let precision = if number.is_some() { Precision::Exact } else { Precision::Near };
            (
                Walk { facing: Some(Aim::Direction(spot.facing)), precision, ..to_point(spot.at) },
                Pace::Ordered,
            )
        }
        Motion::JoinCircle => {
            let (place, centre) = circles::place_of(state, env, row).ok_or(Reason::Vanished)?;
            (Walk { facing: Some(Aim::point(centre)), ..to_point(place) }, Pace::Ordered)
        }
    };
    let goal = state.goal(row).ok_or(Reason::Despawned)?;
    if goal.plan.role.is_some() {
        walk.precision = Precision::Mark;
    }
    if goal.plan.behaviour == Behaviour::GO_TO {
        walk.tireless = true;
        walk.facing =
            (goal.plan.direction != Vec3::ZERO).then_some(Aim::Direction(goal.plan.direction));
    }
    let clock = state.clock(row);
    let elapsed = state
        .performance(row)
        .map_or(clock - goal.began, |performance| performance.clock.read(state.now));
    walk.speed = shared_speed(state, env, row, goal.plan.gait);
    match pace {
        Pace::Ordered => {}
        Pace::Gait(gait) => walk.speed = shared_speed(state, env, row, gait),
        Pace::Speed(speed) => walk.speed = speed,
        Pace::Lasting(span) => walk.arrive_at = Some(state.step_time(row) + span.draw(&mut random)),
        Pace::ArrivingAt(time) if time > elapsed => walk.arrive_at = Some(clock + (time - elapsed)),
        Pace::ArrivingAt(_) => walk.speed = shared_speed(state, env, row, Gait::Run),
    }
    walk.sets_off = sets_off(state, row).filter(|_| walk.arrive_at.is_none());
    Ok(Intent::Walk(walk))
}

/// When the step before ended. `None` for the first step of a Goal, which starts with its tick.
fn sets_off(state: &State, row: Row) -> Option<Time> {
    (state.goal(row)?.began < state.clock(row)).then(|| state.step_time(row))
}

fn go(scope: Scope, row: Row, trip: &GoTo) -> Option<Walk> {
    let Scope { state, env, .. } = scope;
    let (to, kind) = (scope.target(&trip.to)?, state.kind(env.content, row));
    let mut walk = Walk::new(Aim::Target(to), trip.within.unwrap_or(0.0), 0.0, state.clock(row));
    if let ResolvedTarget::Object(id) = to {
        let theirs = state.kind_of(env.content, id);
        let claimed = state
            .goal(row)?
            .frames
            .iter()
            .find_map(|frame| frame.slot.filter(|_| *frame.object == Some(to)));
        match claimed.filter(|_| !theirs.slots.is_empty() && trip.within.is_none()) {
            Some(slot) => {
                (walk.to, walk.precision) = (Aim::Slot(id, slot), Precision::Exact);
                walk.facing = state.slot_pose(env.content, id, slot).1.map(Aim::Direction);
            }
            None => {
                let touching = state.radius(env.content, row) + state.radius_of(env.content, id);
                walk.gap = touching + trip.within.unwrap_or(0.9 * kind.reach());
                // Stopping behind a crowd would not do for a `take` or a `give`.
                let mut frames = state.goal(row)?.frames.iter();
                if frames.any(|frame| env.content.behaviours[frame.behaviour].needs_reach) {
                    walk.precision = Precision::Exact;
                }
            }
        }
    }
    walk.via = trip
        .via
        .iter()
        .rev()
        .map(|waypoint| state.locate(scope.target(waypoint)?))
        .collect::<Option<_>>()?;
    if let Some(direction) = trip.face_direction {
        walk.facing = Some(Aim::Direction(direction));
    } else if let Some(target) = &trip.face_target {
        walk.facing = scope.target(target).map(Aim::Target);
    }
    if let Some(hops) = trip.hops {
        motion::limit_hops(state, env, row, &mut walk, hops);
    }
    Some(walk)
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

fn speed(kind: &Kind, gait: Gait) -> f32 {
    match gait {
        Gait::Walk => kind.speed,
        Gait::Run => kind.run_speed(),
    }
}

/// After `approach`, both partners move at the slower one's speed.
fn shared_speed(state: &State, env: &Env, row: Row, gait: Gait) -> f32 {
    let have_met = state.frame(row).is_some_and(|frame| frame.phase != Phase::Approach);
    let partner = state.mind(row).pairing.filter(|_| have_met).map_or(row, |pairing| pairing.other);
    speed(state.kind(env.content, row), gait).min(speed(state.kind(env.content, partner), gait))
}

fn steer_intent(state: &State, env: &Env, row: Row) -> Intent {
    let plan = state.goal(row).map(|goal| &goal.plan);
    Intent::Steer(
        plan.map_or(Vec3::ZERO, |plan| {
            plan.direction * speed(state.kind(env.content, row), plan.gait)
        }),
    )
}

/// Passes a new direction of `follow_input` on to the body.
pub(crate) fn steer(state: &mut State, env: &Env, row: Row) {
    if state.goal(row).is_some_and(|goal| matches!(goal.doing, CurrentStep::Steering)) {
        motion::intend(state, env, row, steer_intent(state, env, row));
    }
}

fn follow_target(scope: Scope, whom: &TargetExpr) -> Option<ObjectId> {
    scope.target(whom)?.object().filter(|id| scope.state.row(*id) != scope.actor)
}

fn following(state: &State, env: &Env, row: Row, whom: ObjectId, beside: bool, gap: f32) -> Intent {
    let distance = gap + state.radius(env.content, row) + state.radius_of(env.content, whom);
    Intent::Accompany(Following { whom, distance, beside, chase: None })
}

pub(super) fn resume(
    state: &mut State,
    env: &Env,
    row: Row,
    failing_since: Option<Time>,
    due: Option<Time>,
) -> StepResult {
    let clock = state.clock(row);
    match state.take_move_report(row) {
        None => StepResult::Wait(CurrentStep::Moving { failing_since, due }),
        Some(Ok(())) => {
            // A walk that was held up ends when it arrives.
            if let Some(due) = due.filter(|due| clock < *due + state.dt) {
                state.set_step_time(row, due);
            }
            StepResult::Done
        }
        Some(Err(reason)) if reason == Reason::Vanished || state.performance(row).is_none() => {
            state.stop_body(row);
            StepResult::Failed(reason)
        }
        Some(Err(reason)) if failing_since.is_some_and(|since| clock >= since + WARP_AFTER) => {
            step_support::warp(state, env, row, Some(reason))
        }
        Some(Err(_)) => StepResult::Wait(CurrentStep::Moving {
            failing_since: failing_since.or(Some(clock)),
            due,
        }),
    }
}

/// Following with no duration ends when the followed partner or cast member is waiting.
pub(super) fn is_following_over(state: &State, env: &Env, row: Row) -> bool {
    let Intent::Accompany(following) = &state.actors.bodies[row].intent else { return true };
    let other = state.row(following.whom);
    pairs::is_awaited(state, row)
        || other.is_some_and(|other| meetings::is_free_for(state, env.content, other, row))
}

pub(super) fn resume_following(
    state: &mut State,
    env: &Env,
    row: Row,
    until: Option<Time>,
) -> StepResult {
    let report = state.take_move_report(row);
    let frame = state.frame(row);
    let op = frame.and_then(|frame| ops_of(env.content, frame).get(frame.next as usize - 1));
    let Some(Op::Move(Motion::Accompany { whom, beside, gap, .. })) = op else {
        return StepResult::Done;
    };
    // Resolve the target again, so that a follower of the avatar switches when the avatar does.
    let whom = follow_target(Scope::of_step(state, env, row), whom);
    let is_same = matches!(&state.actors.bodies[row].intent, Intent::Accompany(following) if Some(following.whom) == whom);
    let step = match (whom, report) {
        (None, _) => StepResult::Failed(Reason::Vanished),
        (Some(_), Some(Err(reason))) if is_same => StepResult::Failed(reason),
        _ if until.map_or_else(
            || is_same && is_following_over(state, env, row),
            |until| until <= state.clock(row),
        ) =>
        {
            until.into_iter().for_each(|until| state.set_step_time(row, until));
            StepResult::Done
        }
        (Some(whom), _) => {
            if !is_same {
                motion::intend(state, env, row, following(state, env, row, whom, *beside, *gap));
            }
            return StepResult::Wait(CurrentStep::Accompanying { until });
        }
    };
    state.stop_body(row);
    step
}
