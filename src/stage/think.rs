//! What actors do when they wake: sense, perform, decide, and set their next alarm.
//!
//! Idle actors who need to decide are collected into batches. Their Opportunities are weighed in
//! parallel, and then each actor draws one, in row order. If another actor has taken the drawn one
//! meanwhile, the actor decides again, which keeps the odds unchanged.

use crate::base::{ObjectId, Row, Time};
use crate::decide::Weighed;
use crate::game::Env;
use crate::message::Reason;
use crate::state::{Plan, State};
use crate::{decide, feelings, handlers, motion, runner, sense};

/// With up to this many actors, no decision is postponed.
const SMALL_CROWD: usize = 1000;
const POLLS_PER_TURN: u32 = 4;
/// How many actors are weighed together before any of them draws.
const BATCH_SIZE: usize = 128;

/// How many more decisions this tick allows. Every fourth poll, an actor may decide even if the
/// budget is used up. So no actor starves, and a crowd's decisions are spread over those polls.
pub(super) struct Budget(usize);

impl Budget {
    pub(super) fn of_tick(state: &State) -> Self {
        let actors = state.actors.len();
        Self(if actors <= SMALL_CROWD { usize::MAX } else { (actors / 100).max(SMALL_CROWD / 10) })
    }

    fn grant(&mut self, state: &mut State, is_own_turn: bool) -> bool {
        let is_granted = is_own_turn || self.0.checked_sub(1).map(|left| self.0 = left).is_some();
        state.scratch.counters.put_off += u32::from(!is_granted);
        is_granted
    }
}

/// Spreads a large crowd's first wake-ups over one poll interval, so that they are not all in the
/// first tick.
pub(super) fn stagger(state: &mut State) {
    if state.actors.len() > SMALL_CROWD {
        let now = state.now;
        state.actors.schedule_first_thoughts(|row| sense::next_look(row, now, 1));
    }
}

/// Lets actors think, lowest row first, until none is awake. This always ends, because each actor
/// chooses at most once a tick.
pub(super) fn think_all(state: &mut State, env: &Env, budget: &mut Budget) {
    let mut choosers = state.scratch.borrow::<(Row, ObjectId)>();
    loop {
        while let Some(row) = state.actors.next_awake() {
            if think(state, env, row, budget) == ThinkResult::WantsToChoose {
                choosers.push((row, state.id(row)));
            }
        }
        if choosers.is_empty() {
            return state.scratch.give_back(choosers);
        }
        choosers.sort_unstable();
        choosers.dedup();
        choosers.chunks(BATCH_SIZE).for_each(|batch| choose_all(state, env, batch));
        choosers.clear();
    }
}

#[derive(PartialEq)]
enum ThinkResult {
    Done,
    WantsToChoose,
}

fn think(state: &mut State, env: &Env, row: Row, budget: &mut Budget) -> ThinkResult {
    if state.is_paused(row) {
        return ThinkResult::Done;
    }
    state.scratch.counters.thoughts += 1;
    let (id, clock) = (state.id(row), state.clock(row));
    let is_polling = clock >= state.mind(row).poll_at;
    let is_own_turn =
        is_polling && sense::next_look(row, clock - state.dt, POLLS_PER_TURN) <= clock;
    if is_polling {
        sense::look_around(state, env, row);
        handlers::update_autopilot(state, env.content, row);
    }
    feelings::tend(state, env.content, row);
    runner::watch(state, env, row, is_polling);
    runner::run(state, env, row);

    // Any step may despawn the actor.
    let exists = |state: &State| state.objects.get(id).is_some();
    let mut is_postponed = false;
    if exists(state) && !is_idle_and_free(state, row) && may_choose(state, row) {
        is_postponed = has_new_shock(state, row) && !budget.grant(state, is_own_turn);
        if !is_postponed && let Some(plan) = decide::reconsider(state, env, row, is_polling) {
            runner::set_next(state, env.content, row, plan, Reason::Urgency);
            runner::run(state, env, row);
        }
    }
    start_queued_plans(state, env, row, id);
    if exists(state) && is_idle_and_free(state, row) && may_choose(state, row) {
        let is_resting = clock < state.mind(row).rests_until;
        is_postponed =
            (!is_resting || has_new_shock(state, row)) && !budget.grant(state, is_own_turn);
        // Actors who have heard a Shock choose one by one, so that each sees how the others have
        // reacted.
        if !is_postponed && !is_resting && state.mind(row).heard.is_empty() {
            return ThinkResult::WantsToChoose;
        }
        if !is_postponed && let Some(plan) = decide::decide(state, env, row) {
            start_and_run(state, env, row, plan);
        }
    }
    if exists(state) {
        set_alarm(state, env, row, is_postponed);
    }
    ThinkResult::Done
}

fn choose_all(state: &mut State, env: &Env, choosers: &[(Row, ObjectId)]) {
    let is_ready = |state: &State, row, id| {
        state.objects.get(id).is_some() && is_idle_and_free(state, row) && may_choose(state, row)
    };
    let mut jobs = state.scratch.borrow::<(Row, ObjectId, Weighed)>();
    let ready = choosers.iter().filter(|(row, id)| is_ready(state, *row, *id));
    jobs.extend(ready.map(|(row, id)| (*row, *id, Weighed::default())));
    let before = &*state;
    let weigh =
        |env: &Env, (row, _, weighed): &mut (Row, _, Weighed)| weighed.weigh(before, env, *row);
    if env.asks_game() {
        jobs.iter_mut().for_each(|job| weigh(env, job));
    } else {
        env.share(&mut jobs, 1, weigh);
    }
    let weighed_at = *state.scratch.world_var_version;
    let mut has_changed = false;
    for &mut (row, id, ref mut weighed) in &mut jobs {
        // No alarm is needed: whatever changed this actor has also woken it.
        if !is_ready(state, row, id) {
            continue;
        }
        if *state.scratch.world_var_version != weighed_at || state.actors.is_awake(row) {
            weighed.weigh(state, env, row);
        }
        let plan = match decide::draw(state, env, row, weighed) {
            Some(plan) if has_changed && !decide::confirm(state, env, row, &plan) => {
                decide::decide(state, env, row)
            }
            plan => plan,
        };
        if let Some(plan) = plan {
            start_and_run(state, env, row, plan);
            has_changed = true;
        } else if state.clock(row) < state.mind(row).rests_until {
            motion::leave_narrow_place(state, env, row);
        }
        if state.objects.get(id).is_some() {
            set_alarm(state, env, row, false);
        }
    }
    state.scratch.give_back(jobs);
}

fn start_and_run(state: &mut State, env: &Env, row: Row, plan: Plan) {
    let id = state.id(row);
    runner::start(state, env, row, plan);
    runner::run(state, env, row);
    start_queued_plans(state, env, row, id);
}

/// Starts the plans that were queued behind the last Goal.
fn start_queued_plans(state: &mut State, env: &Env, row: Row, id: ObjectId) {
    while state.objects.get(id).is_some() && state.goal(row).is_none() {
        let may_choose = may_choose(state, row);
        let waiting =
            state.mind_mut(row).take_next_if(|plan| may_choose || !plan.source.is_decided());
        let Some(plan) = waiting.filter(|plan| decide::confirm(state, env, row, plan)) else {
            return;
        };
        runner::start(state, env, row, plan);
        runner::run(state, env, row);
    }
}

fn is_idle_and_free(state: &State, row: Row) -> bool {
    state.mind(row).plan().is_none() && state.mind(row).is_free()
}

fn has_new_shock(state: &State, row: Row) -> bool {
    state.mind(row).heard.iter().any(|heard| heard.fresh)
}

fn may_choose(state: &State, row: Row) -> bool {
    state.mind(row).chose_at != Some(state.now)
}

fn set_alarm(state: &mut State, env: &Env, row: Row, is_postponed: bool) {
    if !is_postponed {
        decide::look_in_time(state, env, row);
    }
    let (mind, clock) = (state.mind(row), state.clock(row));
    let is_idle = mind.goal.is_none();
    let is_resting = is_idle && clock < mind.rests_until;
    let next_look = if is_postponed {
        mind.poll_at
    } else if has_new_shock(state, row) {
        clock + Time::INSTANT
    } else if is_idle && !may_choose(state, row) {
        runner::next_turn(clock)
    } else {
        mind.poll_at.max(
            clock + Time::from_seconds(seconds_until_poll(state, env, row, is_idle && !is_resting)),
        )
    };
    let alarms = [
        mind.goal.as_ref().map_or(Time::NEVER, runner::next_alarm),
        if is_resting { mind.rests_until } else { Time::NEVER },
        feelings::next_tending(mind),
    ];
    let alarm = state.stage_time(row, alarms.into_iter().fold(next_look, Time::min));
    state.actors.set_alarm(row, alarm);
    state.mind_mut(row).overshoot = Time::ZERO;
}

/// Seconds for which polling cannot find anything new.
fn seconds_until_poll(state: &State, env: &Env, row: Row, wants_goal: bool) -> f64 {
    let mind = state.mind(row);
    let has_autopilot = mind.avatar.as_ref().is_some_and(|avatar| avatar.autopilot.is_some());
    let unpushed = sense::unpushed_for(state, env.content, row);
    if has_autopilot || unpushed == 0.0 {
        return 0.0;
    }
    let may_decide =
        mind.is_free() && (wants_goal || decide::watches_for_urgency(state, env.content, row));
    let uneventful = if may_decide {
        decide::uneventful_for(state, env, row, !wants_goal)
    } else {
        f64::INFINITY
    };
    uneventful.min(unpushed).min(runner::seconds_until_check(state, env, row))
}
