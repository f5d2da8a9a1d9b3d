//! One tick of all bodies. Most coast. Those that are due are steered in parallel, using the
//! others' old positions. A body that is very close to another due body, or follows one, is steered
//! afterwards in sequence, using the new positions.

use glam::Vec3;

use super::mover::{Appeal, Move, Mover};
use super::search_budget::QueueBudget;
use super::{avoid, clips, falls, jams, level_of_detail, right_of_way, search_budget};
use crate::base::{Row, Time, geometry};
use crate::game::{BATCH, Env};
use crate::navigation::{Hint, Meter};
use crate::state::{Course, GivingWay, Intent, State};

/// Once the searches for refuges and detours have visited this many nodes in a tick, other appeals wait.
const APPEAL_NODES: usize = 1000;

struct Proposal {
    /// A working copy, since other bodies read the original in parallel.
    intent: Intent,
    giving_way: Option<Box<GivingWay>>,
    hint: Hint,
    step: Option<Move>,
    /// The nodes that its searches have visited, and whether they needed more.
    searched: u32,
    has_run_out: bool,
}

pub(crate) fn move_all(state: &mut State, env: &Env) {
    move_world(state, env, APPEAL_NODES);
}

/// On a replica nobody appeals, since the authority says who gives way.
pub(crate) fn move_replica(state: &mut State, env: &Env) {
    move_world(state, env, 0);
}

fn move_world(state: &mut State, env: &Env, appeal_nodes: usize) {
    level_of_detail::update_some(state);
    let budget = QueueBudget::take(state);
    move_rows(state, env, None, Some(budget), appeal_nodes);
    falls::fall_all(state, env);
}

/// One tick of the given bodies in a skipped cut-scene, while the Stage's clock stands still.
pub(crate) fn move_unseen(state: &mut State, env: &Env, rows: &[Row]) {
    move_rows(state, env, Some(rows), None, APPEAL_NODES);
    for &row in rows {
        state.move_props_carried_by(row);
        state.skip_body_tick(row);
    }
}

/// With no `rows`, it moves all. `budget` is the nodes for the searches in the queue. With `None`, all searches run to their end.
/// `nodes_left` is for the searches for refuges and detours.
fn move_rows(
    state: &mut State,
    env: &Env,
    rows: Option<&[Row]>,
    mut budget: Option<QueueBudget>,
    mut nodes_left: usize,
) {
    let mut due = state.scratch.borrow::<Row>();
    state.coast(env.content, rows, &mut due);
    state.scratch.counters.steered += due.len() as u32;
    let mut jobs = state.scratch.borrow::<(Row, Option<Proposal>)>();
    // Rows that must be steered last are collected at the front of `due`.
    let mut deferred = 0;
    let mut appeals = state.scratch.borrow::<(Row, Option<Appeal>)>();
    // A search tests the Conditions of gates, and only this thread may call the game.
    if env.content.gates_ask_game {
        deferred = due.len();
    }
    for start in (deferred..due.len()).step_by(BATCH) {
        jobs.extend(due[start..].iter().take(BATCH).map(|row| (*row, None)));
        let before = &*state;
        let prefetch = |jobs: &[(Row, _)]| before.prefetch_bodies(jobs.iter().map(|job| job.0));
        env.share_prefetched(&mut jobs, prefetch, |env, (row, job)| {
            if !before.actors.movements[*row].steers_last
                && search_budget::pending(before, *row).is_none()
            {
                *job = Some(propose(before, env, *row, &search_budget::first_try(before, *row)));
            }
        });
        for (row, job) in &mut jobs {
            if job.as_ref().is_some_and(|job| note_first_try(state, *row, job)) {
                *job = None;
            }
            let is_independent = !state.actors.movements[*row].steers_last;
            match job {
                Some(job)
                    if is_independent
                        && !job.step.as_ref().is_some_and(|step| step.steers_last) =>
                {
                    apply(state, env, *row, job, &mut appeals);
                }
                _ => (due[deferred], deferred) = (*row, deferred + 1),
            }
        }
        jobs.clear();
    }
    due[..deferred].sort_by_key(|row| search_budget::turn_of(state, *row));
    budget.iter_mut().for_each(|budget| budget.hurry_if_needed(state, &due[..deferred]));
    for &row in &due[..deferred] {
        if budget.as_ref().is_some_and(|budget| budget.leaves_waiting(state, row)) {
            continue;
        }
        let mut job = propose_in_turn(state, env, row, &mut budget);
        apply(state, env, row, &mut job, &mut appeals);
    }
    // These change other bodies, so they wait until no working copy is left.
    for &(row, appeal) in &appeals {
        right_of_way::admit(state, env, row, &mut nodes_left);
        if let Some(appeal) = appeal.filter(|_| nodes_left > 0) {
            jams::appeal(state, env, row, appeal, &mut nodes_left);
        }
    }
    state.find_fastest_sprint(env.content);
    state.scratch.give_back(appeals);
    state.scratch.give_back(jobs);
    state.scratch.give_back(due);
}

/// Puts the body in the queue if its search needs more than a first try. Returns whether it does.
fn note_first_try(state: &mut State, row: Row, job: &Proposal) -> bool {
    search_budget::count(state, job.searched);
    if job.has_run_out {
        state.queue_search(row);
    }
    job.has_run_out
}

fn propose_in_turn(
    state: &mut State,
    env: &Env,
    row: Row,
    budget: &mut Option<QueueBudget>,
) -> Proposal {
    if search_budget::pending(state, row).is_none() {
        let job = propose(state, env, row, &search_budget::first_try(state, row));
        if !note_first_try(state, row, &job) {
            return job;
        }
    }
    let nodes = budget.as_ref().map_or(u32::MAX, |budget| budget.left_for(state, row));
    let meter = Meter::new(nodes, state.scratch.paused_search.take());
    let job = propose(state, env, row, &meter);
    budget.iter_mut().for_each(|budget| budget.spend(nodes - meter.left()));
    search_budget::count(state, job.searched);
    state.scratch.paused_search = meter.into_paused();
    job
}

/// Works out a body's step without applying it. A paused body has no step.
fn propose(state: &State, env: &Env, row: Row, meter: &Meter) -> Proposal {
    let (body, mover) = (&state.actors.bodies[row], Mover::new(state, env, row).metered(meter));
    let (mut intent, mut hint) = (Intent::clone(&body.intent), body.hint);
    let mut giving_way = body.giving_way.clone();
    let step = (!state.is_paused(row)).then(|| {
        if clips::is_in_transition(state, row) {
            return Move { heading: body.heading, ..mover.still(Time::ZERO) };
        }
        if let Some(step) = giving_way.as_mut().and_then(|giving| mover.give_way(giving, &mut hint))
        {
            return step;
        }
        let Some(given) = giving_way.take() else {
            return mover.follow_intent(&mut intent, &mut hint);
        };
        intent.walk_mut().into_iter().for_each(|walk| walk.restart(mover.clock));
        let step = mover.follow_intent(&mut intent, &mut hint);
        Move { heading: step.heading.or(given.home.map(|home| home.facing)), ..step }
    });
    let step = step.map(|step| mover.out_of_closed_door(step));
    Proposal {
        intent,
        giving_way,
        hint,
        step,
        searched: meter.visited(),
        has_run_out: meter.has_run_out(),
    }
}

fn apply(
    state: &mut State,
    env: &Env,
    row: Row,
    job: &mut Proposal,
    appeals: &mut Vec<(Row, Option<Appeal>)>,
) {
    let Some(Move {
        to,
        remainder,
        velocity,
        heading,
        turn_seconds,
        coast,
        report,
        time_to_spare,
        appeal,
        alerts,
        wakes_mind,
        steers_last,
    }) = job.step.take()
    else {
        return state.freeze_body(row);
    };
    let course = Course {
        to,
        remainder,
        velocity,
        heading,
        turn_seconds,
        coast,
        steers_last,
        hint: job.hint,
    };
    state.set_course(env.content, row, &mut job.intent, course);
    let has_given_way = state.actors.bodies[row].giving_way.is_some();
    state.keep_giving_way(row, job.giving_way.take());
    if let Some(report) = report {
        state.report_move(row, report);
        if report.is_ok() && time_to_spare > Time::ZERO {
            state.note_arrival(row, time_to_spare);
        }
    }
    alerts.into_iter().for_each(|other| state.alert_body(other));
    if wakes_mind {
        state.report_gate(row);
    }
    clips::update_walk_clip(state, env.content, row, has_given_way);
    if appeal.is_some()
        || state.actors.bodies[row].walk().is_some_and(|walk| walk.bottleneck.is_some())
    {
        appeals.push((row, appeal));
    }
}

impl Mover<'_, '_> {
    /// Slides along whatever is in the way. Anyone who takes most of its speed is asked to move.
    fn follow_stick(self, velocity: Vec3, hint: &mut Hint) -> Move {
        let neighbours = self.neighbours(None);
        let step = self.push(velocity, Time::ZERO, &neighbours, hint);
        let is_held = step.velocity.dot(velocity) < 0.6 * velocity.length_squared();
        let blocker = avoid::blocker(velocity.clamp_length_max(self.radius), &neighbours);
        let appeal = blocker.filter(|_| is_held).map(Appeal::Blocked);
        let wakes_mind = self.pushed_gate(velocity).is_some();
        Move { heading: geometry::heading(velocity), appeal, wakes_mind, ..step }
    }

    fn follow_intent(self, intent: &mut Intent, hint: &mut Hint) -> Move {
        match intent {
            Intent::Stand => self.still(Time::NEVER),
            Intent::Turn { to, give_up, sets_off } => {
                self.turn(*to, *give_up, self.stride(sets_off.take()))
            }
            Intent::Steer(Vec3::ZERO) => self.still(Time::NEVER),
            Intent::Steer(velocity) => self.follow_stick(*velocity, hint),
            Intent::Leap(leap) => self.leap(leap),
            Intent::Accompany(company) => {
                let step = self.accompany(company, hint);
                let is_led = self.is_steered_this_tick(self.state.row(company.whom));
                Move { steers_last: step.steers_last || is_led, ..step }
            }
            Intent::Walk(walk) => {
                let mut step = self.walk(walk, hint);
                if let (Some(Ok(())), Some(facing)) = (step.report, walk.facing)
                    && let Some(turn) = self.turn_on_arrival(facing, &mut step)
                {
                    *intent = turn;
                }
                step
            }
        }
    }
}
