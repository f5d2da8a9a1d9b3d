//! Groups: a ring of places that actors join and leave.

use std::f32::consts::TAU;

use glam::Vec3;

use super::circle_centres::MAX_HOST_DISTANCE;
use super::step_support::StepResult;
use super::{circle_arcs, circle_centres, cutscene_end, interrupt};
use super::{end_causes, end_wording};
use crate::base::geometry::{heading, rotated};
use crate::base::{BehaviourId, ObjectId, Row, Time};
use crate::content::Content;
use crate::evaluate::sees;
use crate::game::Env;
use crate::message::Reason;
use crate::motion::can_reach;
use crate::state::{Category, Circle, CurrentStep, Ending, Sampling, State};

/// Joins the object's circle or, with no object, the nearest circle in sight. Creates a circle if
/// there is none. Returns whether there was room.
pub(super) fn join(state: &mut State, env: &Env, row: Row) -> bool {
    let Some((behaviour, object)) =
        state.frame(row).map(|frame| (frame.behaviour, frame.object_id()))
    else {
        return false;
    };
    let existing = match object {
        Some(object) => (state.circle_at(behaviour, object).map(|(key, _)| key))
            .or_else(|| circle_beside(state, object, behaviour)),
        None => nearest_with_room(state, env, row, behaviour),
    };
    let Some(key) = existing.or_else(|| create(state, env, row, behaviour, object)) else {
        return false;
    };
    let here = state.pose(row).at;
    let Some(circle) = state.circles.get_mut(&key) else { return false };
    let Some(place) = best_free_place(circle, here) else { return false };
    circle.places[place] = Some(row);
    state.frame_mut(row).into_iter().for_each(|frame| frame.circle = Some(key));
    true
}

/// The circle that others have formed next to `host`, an actor who is not a member. `None` if the
/// host has walked away from it.
fn circle_beside(state: &State, host: ObjectId, behaviour: BehaviourId) -> Option<u64> {
    let key = *state.circles_around.get(&(host, behaviour))?;
    let circle = state.circles.get(&key)?;
    let away = state.objects.pose(host).at.distance(circle.centre) - circle.spoke.length();
    (!circle.is_laid_out || away <= MAX_HOST_DISTANCE).then_some(key)
}

fn nearest_with_room(state: &State, env: &Env, row: Row, behaviour: BehaviourId) -> Option<u64> {
    let (sight, mut nearest) = (state.kind(env.content, row).sight, (f32::INFINITY, None));
    let is_actor = |kind| env.content.kinds[kind].actor;
    state.objects.near(
        Category::Actors,
        state.pose(row).at,
        sight,
        Sampling::Sampled(row.0.into()),
        is_actor,
        |id, _, squared| {
            if let Some((key, circle)) = state.circle_at(behaviour, id)
                && squared < nearest.0
                && circle.has_room()
                && !cutscene_end::is_off_limits(state, row.into(), id)
                && sees(state, env, row, id)
                && can_reach(state, env, row, id)
            {
                nearest = (squared, Some(key));
            }
        },
    );
    nearest.1
}

fn create(
    state: &mut State,
    env: &Env,
    row: Row,
    behaviour: BehaviourId,
    around: Option<ObjectId>,
) -> Option<u64> {
    let places = vec![None; env.content.behaviours[behaviour].group?.most];
    let (centre, spoke) = (state.pose(row).at, Vec3::ZERO);
    state.circles_formed += 1;
    let key = state.circles_formed;
    state.circles.insert(
        key,
        Circle { behaviour, around, centre, spoke, arc_step: 0.0, is_laid_out: false, places },
    );
    state.circles_around.extend(around.map(|id| ((id, behaviour), key)));
    Some(key)
}

/// Positions the ring when the first member finishes its `approach`. If the object is a prop, the
/// ring goes around it. If it is an actor outside the circle, the ring goes next to that actor, on
/// the member's side. Otherwise it goes in front of the member. The ring is turned so that this
/// member's place is the nearest one.
pub(super) fn lay_out(state: &mut State, env: &Env, row: Row) -> Option<()> {
    let (key, circle) = state.circle_of(row).filter(|(_, circle)| !circle.is_laid_out)?;
    let group = env.content.behaviours[circle.behaviour].group?;
    let (pose, own) = (state.pose(row), state.radius(env.content, row));
    let prop = circle.around.filter(|id| state.objects.get(*id).is_some_and(|it| it.row.is_none()));
    let clear_of_prop = prop.map_or(0.0, |prop| state.radius_of(env.content, prop) + 1.5 * own);
    let radius = (group.radius)
        .unwrap_or((own * 3.5 * group.most as f32 / TAU).max(2.0 * own).max(clear_of_prop));
    let host = (state.frame(row)?.object_id())
        .filter(|id| state.row(*id).is_some_and(|host| state.mind(host).circle() != Some(key)))
        .map(|id| state.objects.pose(id).at);
    let centre = match prop {
        Some(prop) => state.objects.pose(prop).at,
        None => circle_centres::choose(state, env, row, host, radius),
    };
    let turn = TAU * place_in(circle, row)? as f32 / group.most as f32;
    let spoke = rotated(heading(pose.at - centre).unwrap_or(-pose.facing), -turn) * radius;
    let (spoke, arc_step) =
        circle_arcs::fit(state, env, row, centre, radius, group).unwrap_or((spoke, 0.0));
    let circle = state.circles.get_mut(&key)?;
    (circle.centre, circle.spoke, circle.arc_step, circle.is_laid_out) =
        (centre, spoke, arc_step, true);
    Some(())
}

fn place_in(circle: &Circle, row: Row) -> Option<usize> {
    circle.places.iter().position(|place| *place == Some(row))
}

fn point_of(circle: &Circle, place: usize) -> Vec3 {
    let whole_ring = TAU * place as f32 / circle.places.len() as f32;
    circle.centre
        + rotated(
            circle.spoke,
            if circle.arc_step > 0.0 { circle.arc_step * place as f32 } else { whole_ring },
        )
}

/// The free place farthest from the members, so that two stand face to face. Ties go to the place
/// nearest to `from`.
fn best_free_place(circle: &Circle, from: Vec3) -> Option<usize> {
    let count = circle.places.len();
    let taken = || (0..count).filter(|place| circle.places[*place].is_some());
    let room = |place: usize| {
        taken().map(|other| place.abs_diff(other).min(count - place.abs_diff(other))).min()
    };
    let distance = |place: usize| point_of(circle, place).distance_squared(from);
    let free = (0..count).filter(|place| circle.places[*place].is_none());
    free.max_by(|a, b| room(*a).cmp(&room(*b)).then(distance(*b).total_cmp(&distance(*a))))
}

/// The actor's place, and the centre. If a wall or a prop is in the way, it is the nearest free point on the centre's side.
pub(super) fn place_of(state: &State, env: &Env, row: Row) -> Option<(Vec3, Vec3)> {
    let (_, circle) = state.circle_of(row)?;
    let point = point_of(circle, place_in(circle, row)?);
    let (radius, access) = (state.radius(env.content, row), state.access());
    let clipped = |point| circle_arcs::clipped(env, access, circle.centre, point, radius);
    let point = clipped(point);
    let placed = env.ground.place(point, circle.spoke.length(), radius, access);
    Some((placed.filter(|at| clipped(*at) == *at).unwrap_or(point), circle.centre))
}

pub(super) fn arrive(state: &mut State, env: &Env, row: Row) -> StepResult {
    // Those who wait start with this tick. So must it, or equal stays could end in different ticks.
    if state.others_in_circle(row).into_iter().any(|other| awaits_quorum(state, other)) {
        state.set_step_time(row, state.clock(row));
    }
    state.tell_circle_of_arrival(row);
    let group = state.frame(row).and_then(|frame| env.content.behaviours[frame.behaviour].group);
    StepResult::Wait(CurrentStep::Quorum {
        until: state.clock(row) + group.map_or(Time::ZERO, |group| group.patience),
    })
}

fn min_members(content: &Content, circle: &Circle) -> usize {
    content.behaviours[circle.behaviour].group.map_or(0, |group| group.least)
}

pub(super) fn await_quorum(state: &mut State, env: &Env, row: Row, until: Time) -> StepResult {
    let min_members =
        state.circle_of(row).map_or(0, |(_, circle)| min_members(env.content, circle));
    if state.others_in_circle(row).len() + 1 >= min_members {
        StepResult::Done
    } else if state.clock(row) < until {
        StepResult::Wait(CurrentStep::Quorum { until })
    } else {
        StepResult::Failed(Reason::TooFew)
    }
}

fn awaits_quorum(state: &State, member: Row) -> bool {
    state.goal(member).is_some_and(|goal| matches!(goal.doing, CurrentStep::Quorum { .. }))
}

/// Whether the member is about to go on in this tick. If that ends its `stay`, it is done like the one who has left.
fn may_be_finishing(state: &State, member: Row) -> bool {
    state.end_of_step(member).is_some()
        || state.goal(member).is_some_and(|goal| {
            goal.timed_frames().any(|(_, frame)| frame.time_limit <= state.clock(member))
        })
}

/// Interrupts a member who was spared as one who `may_be_finishing`, but goes on. Call when it has begun to wait.
pub(super) fn end_if_left_alone(state: &mut State, content: &Content, row: Row) -> Option<()> {
    let key = state.mind(row).circle()?;
    let (circle, depth) = (state.circles.get(&key)?, state.depth_in_circle(row, key)?);
    let is_alone = circle.members().count() < min_members(content, circle);
    if is_alone && !awaits_quorum(state, row) && state.end_of_step(row).is_none() {
        end_causes::note(state, row.into(), Reason::TooFew, |_| {
            ("too few remained in the circle".into(), None)
        });
        interrupt::halt(state, row, depth, Ending::interrupted(Reason::TooFew));
    }
    Some(())
}

/// Takes the actor's innermost behaviour out of its circle, which breaks up if that leaves too few.
pub(super) fn leave(state: &mut State, content: &Content, row: Row) {
    let Some((key, circle)) = state.circle_of(row) else { return };
    let others = state.others_in_circle(row);
    if others.len() < min_members(content, circle) {
        for other in others {
            if let Some(depth) = state.depth_in_circle(other, key)
                && !awaits_quorum(state, other)
                && !may_be_finishing(state, other)
            {
                end_causes::note(state, other.into(), Reason::TooFew, |state| {
                    end_wording::by_actor(state, row, "left the circle, and too few remained")
                });
                interrupt::halt(state, other, depth, Ending::interrupted(Reason::TooFew));
            }
        }
    }
    let Some(circle) = state.circles.get_mut(&key) else { return };
    circle.places.iter_mut().for_each(|place| *place = place.filter(|member| *member != row));
    if circle.members().next().is_none() {
        if let Some(around) = circle.around.map(|id| (id, circle.behaviour))
            && state.circles_around.get(&around) == Some(&key)
        {
            state.circles_around.remove(&around);
        }
        state.circles.remove(&key);
    }
}
