//! Waiting in an object's line: walking to the tail, moving up, and taking a slot. It comes before the first step of
//! `approach`.

use super::step_support::{self, StepResult, Tempo};
use super::{claims, end_causes, end_wording, gates, line_spots, moves, paused_claims};
use crate::base::geometry::level;
use crate::base::{ObjectId, Row, Time};
use crate::content::{Motion, Queue};
use crate::game::Env;
use crate::message::Reason;
use crate::motion;
use crate::state::{Aim, CurrentStep, Intent, LinePlace, State, ThreadId};

/// How often an actor checks that it and the object are still in place.
const CHECK_INTERVAL: Time = Time::millis(1000);
/// How often it looks whether the one ahead has made room.
const SHUFFLE_INTERVAL: Time = Time::millis(100);
/// In `skip_time`, both are this many times as long. One whose turn has come is woken anyway.
const UNSEEN_PAUSES: f32 = 4.0;
/// An actor that is held up within this many radii of the line joins it from there.
const NEAR_LINE: f32 = 10.0;

/// Runs the wait of the actor's innermost behaviour, which has a place in a line. It is called until that is gone.
pub(super) fn wait(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    doing: CurrentStep,
    can_wait: bool,
) -> StepResult {
    let Some(object) = state.frame(thread).and_then(|frame| frame.object_id()) else {
        return StepResult::Failed(Reason::Vanished);
    };
    let depth = state.goal(thread).map_or(0, |goal| goal.frames.len() - 1);
    paused_claims::pass(state, env, thread.row, object);
    let is_served = is_served(state, env, thread.row, object);
    let has_patience = state
        .line_place(thread.row, object)
        .is_some_and(|it| state.clock(thread.row) < it.gives_up);
    match state.kind_of(env.content, object).queue {
        Some(queue) if can_wait && has_patience && !is_served => {
            Member { row: thread.row, object, queue }.keep_place(state, env, doing)
        }
        _ => {
            step_support::cancel(state, env, thread, doing);
            let has_slot = is_served && claims::claim(state, env, thread, object);
            state.leave_line(thread, depth);
            if !has_slot {
                end_causes::note(state, thread, Reason::Occupied, |state| {
                    let (why, by) = end_wording::occupied(state, thread.row, object);
                    (format!("it gave up waiting in line: {why}"), by)
                });
            }
            if has_slot { StepResult::Done } else { StepResult::Failed(Reason::Occupied) }
        }
    }
}

/// Free slots go to those who wait, from the head, and then to the nearest of those on their way.
fn is_served(state: &State, env: &Env, row: Row, object: ObjectId) -> bool {
    let free = state
        .kind_of(env.content, object)
        .room()
        .saturating_sub(state.objects[object].claims.len());
    let Some(line) = state.lines.get(&object).filter(|_| free > 0) else { return false };
    let distance =
        |row: Row| (state.pose(row).at.distance_squared(state.objects.pose(object).at), row);
    let is_on_its_way = line.on_their_way.contains(&row);
    let nearer =
        line.on_their_way.iter().filter(|it| is_on_its_way && distance(**it) < distance(row));
    let ahead = line.waiting.iter().take_while(|other| **other != row).chain(nearer);
    ahead.filter(|other| claims::can_take_turn(state, **other, object)).take(free).count() < free
}

#[derive(Clone, Copy)]
struct Member {
    row: Row,
    object: ObjectId,
    queue: Queue,
}

impl Member {
    fn keep_place(self, state: &mut State, env: &Env, doing: CurrentStep) -> StepResult {
        let (row, thread) = (self.row, state.body_thread(self.row));
        let is_walking = matches!(doing, CurrentStep::Moving { .. });
        if is_walking && gates::begin(state, env, thread, &doing).is_some() {
            return StepResult::Done;
        }
        let report = is_walking.then(|| state.take_move_report(row)).flatten();
        let before = state.line_place(row, self.object);
        // The object may have moved, or the ground changed. The head looks out for that, and so does a newcomer.
        let is_lookout = |number| number == 0 && !state.scratch.is_skipping_time;
        if before
            .is_some_and(|it| it.spot.is_none() || it.number.map_or(report.is_some(), is_lookout))
        {
            line_spots::lay_out(state, env, self.object, self.queue);
        }
        let Some(LinePlace { number, spot: Some(spot), .. }) = state.line_place(row, self.object)
        else {
            return StepResult::Failed(Reason::Occupied);
        };
        let (away, radius) =
            (level(spot.at - state.pose(row).at).length(), state.radius(env.content, row));
        if is_walking && report.is_none() {
            let walk = state.actors.bodies[row].walk();
            if walk.is_none_or(|walk| walk.to == Aim::point(spot.at)) {
                return StepResult::Wait(doing);
            }
            return StepResult::Done;
        }
        if let Some(report) = report {
            state.stop_body(row);
            // One who has got to a spot far behind the tail waits there, for those who are nearer to join first.
            let is_early = report.is_ok()
                && spot.at.distance(line_spots::tail(state, self.object, self.queue))
                    > NEAR_LINE * radius
                && !line_spots::is_next_to_join(state, row, self.object, self.queue);
            if number.is_none() && !is_early {
                let has_moved = before.and_then(|it| it.spot).is_none_or(|it| it.at != spot.at);
                let waiting =
                    state.lines.get(&self.object).into_iter().flat_map(|line| &line.waiting);
                let gaps = waiting.map(|other| state.pose(*other).at.distance(state.pose(row).at));
                let is_near = gaps.fold(away, f32::min) <= NEAR_LINE * radius;
                return self.arrive(state, report, has_moved, is_near);
            }
            return StepResult::Wait(CurrentStep::Until(state.clock(row) + CHECK_INTERVAL));
        }
        let body = &state.actors.bodies[row];
        let is_stepping_aside = body.giving_way.is_some() && matches!(*body.intent, Intent::Stand);
        let pause = match number {
            Some(_) if away <= 0.8 * radius || is_stepping_aside => CHECK_INTERVAL,
            Some(_) if away <= 4.0 * radius && motion::is_taken(state, env, row, spot.at) => {
                CHECK_INTERVAL
            }
            Some(number) if self.is_held_up(state, env, number, spot.at) => SHUFFLE_INTERVAL,
            _ if matches!(doing, CurrentStep::Nothing) => {
                let step = moves::begin(state, env, thread, &Motion::StandInLine, Tempo::Watched);
                return step.unwrap_or_else(|step| step);
            }
            // A walk begins only between steps.
            _ => return StepResult::Done,
        };
        if !is_stepping_aside {
            state.stop_body(row);
        }
        let pause =
            if state.scratch.is_skipping_time { pause.scaled(UNSEEN_PAUSES) } else { pause };
        StepResult::Wait(CurrentStep::Until(state.clock(row) + pause))
    }

    /// Its walk to the tail has ended. `has_moved` says whether the tail is elsewhere by now.
    fn arrive(
        self,
        state: &mut State,
        report: Result<(), Reason>,
        has_moved: bool,
        is_near: bool,
    ) -> StepResult {
        match report {
            Ok(()) if has_moved && !is_near => {}
            Err(reason) if reason != Reason::Stuck || !is_near => {
                return StepResult::Failed(reason);
            }
            _ => {
                _ = state.join_line(
                    self.row,
                    self.object,
                    state.clock(self.row) + self.queue.patience,
                )
            }
        }
        StepResult::Done
    }

    /// Whether the one ahead is still on this actor's spot. So the line moves up one after another.
    fn is_held_up(self, state: &State, env: &Env, number: u32, spot: glam::Vec3) -> bool {
        let ahead =
            || state.lines.get(&self.object)?.waiting.get((number as usize).checked_sub(1)?);
        ahead().is_some_and(|&ahead| {
            let touching = state.radius(env.content, self.row) + state.radius(env.content, ahead);
            let share = if state.actors.bodies[ahead].is_travelling() { 0.4 } else { 1.0 };
            state.pose(ahead).at.distance(spot) < share * touching
        })
    }
}
