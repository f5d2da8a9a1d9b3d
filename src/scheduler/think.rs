//! What actors do when they wake: sense, perform, decide, and set their next alarm.
//!
//! Idle actors who need to decide are collected into batches. Their Opportunities are weighed in
//! parallel, and then each actor draws one, in row order. If another actor has taken the drawn one
//! meanwhile, the actor decides again, which keeps the odds unchanged.

use super::alarms::set_alarm;
use super::budget::Budget;
use super::goals::{
    exists, interrupt_if_urgent, is_idle_and_free, start_and_run, start_queued_plans,
};
use super::layers;
use super::polls::{Poll, Polls};
use crate::base::{ObjectId, Row};
use crate::decide::Weighed;
use crate::game::Env;
use crate::state::{State, ThreadId};
use crate::{decide, feelings, motion, runner, sense};

/// How many actors are weighed together before any of them draws.
const BATCH_SIZE: usize = 128;

/// Delivers Shocks and lets everyone who is awake think, until neither causes more of the other.
pub(crate) fn settle(state: &mut State, env: &Env, budget: &mut Budget) {
    settle_among(state, env, budget, &mut |state| state.actors.next_awake());
}

/// As `settle`, for the actors that `next_awake` gives.
pub(super) fn settle_among(
    state: &mut State,
    env: &Env,
    budget: &mut Budget,
    next_awake: &mut dyn FnMut(&mut State) -> Option<Row>,
) {
    phase!("sense", sense::deliver(state, env, &mut budget.hearings));
    loop {
        phase!("think", think_all(state, env, budget, next_awake));
        if !phase!("sense", sense::deliver(state, env, &mut budget.hearings)) {
            break;
        }
    }
}

/// Lets actors think, lowest row first, until none is awake. This always ends, because each thread
/// chooses at most once a tick.
fn think_all(
    state: &mut State,
    env: &Env,
    budget: &mut Budget,
    next_awake: &mut dyn FnMut(&mut State) -> Option<Row>,
) {
    let mut choosers = state.scratch.borrow::<(Row, ObjectId)>();
    let mut polls = Polls::begin(state);
    loop {
        while let Some(row) = next_awake(state) {
            let poll = polls.of(state, env, row);
            if think(state, env, row, budget, poll) == ThinkResult::WantsToChoose {
                choosers.push((row, state.id(row)));
            }
        }
        if choosers.is_empty() {
            break;
        }
        choosers.sort_unstable();
        choosers.dedup();
        choosers.chunks(BATCH_SIZE).for_each(|batch| choose_all(state, env, batch));
        choosers.clear();
    }
    state.scratch.give_back(choosers);
    polls.end(state);
}

#[derive(PartialEq)]
enum ThinkResult {
    Done,
    WantsToChoose,
}

fn think(
    state: &mut State,
    env: &Env,
    row: Row,
    budget: &mut Budget,
    mut poll: Option<&mut Poll>,
) -> ThinkResult {
    if state.is_paused(row) {
        return ThinkResult::Done;
    }
    state.scratch.counters.thoughts += 1;
    let (id, clock, main) = (state.id(row), state.clock(row), ThreadId::from(row));
    if motion::travels(state, row) {
        motion::travel(state, env, row);
        // What the body has reported is read right below.
        state.actors.next_awake_among([row].into_iter());
    }
    let is_polling = clock >= state.mind(row).poll_at;
    if is_polling {
        sense::look_around(state, env, row, poll.as_mut().and_then(|it| it.take_pushes()));
        runner::update_autopilot(state, env.content, row);
    }
    feelings::tend(state, env.content, row);
    runner::watch(state, env, main, is_polling);
    runner::run(state, env, main);

    let may_choose = |state: &State| exists(state, id) && state.may_choose(main);
    let mut is_postponed = false;
    // A Goal that was put aside comes back first, so that what is urgent is weighed against it.
    if !state.mind(row).suspended.is_empty() {
        start_queued_plans(state, env, main, id);
    }
    if may_choose(state) && !is_idle_and_free(state, main) {
        is_postponed = state.thread(main).has_new_shock() && !budget.grant(state, row, is_polling);
        if !is_postponed {
            let known = poll.as_mut().and_then(|it| it.take_urgent(state));
            interrupt_if_urgent(state, env, main, is_polling, known);
        }
    }
    start_queued_plans(state, env, main, id);
    if may_choose(state) && is_idle_and_free(state, main) {
        let is_resting = clock < state.mind(row).rests_until;
        is_postponed = (!is_resting || state.thread(main).has_new_shock())
            && !budget.grant(state, row, is_polling);
        // Actors who have heard a Shock choose one by one, so that each sees how the others have
        // reacted.
        if !is_postponed && !is_resting && state.thread(main).heard.is_empty() {
            return ThinkResult::WantsToChoose;
        }
        let known = poll.as_mut().and_then(|it| it.take_urgent(state));
        if !is_postponed && let Some(plan) = decide::decide(state, env, main, known) {
            start_and_run(state, env, main, plan);
        }
    }
    finish_thought(state, env, (row, id), is_polling, is_postponed, poll);
    ThinkResult::Done
}

fn finish_thought(
    state: &mut State,
    env: &Env,
    (row, id): (Row, ObjectId),
    is_polling: bool,
    is_postponed: bool,
    poll: Option<&mut Poll>,
) {
    if exists(state, id) {
        layers::think(state, env, row, is_polling, poll);
    }
    if exists(state, id) {
        runner::stop_holding_up(state, row);
        set_alarm(state, env, row, is_postponed);
    }
}

fn choose_all(state: &mut State, env: &Env, choosers: &[(Row, ObjectId)]) {
    let is_ready = |state: &State, row: Row, id| {
        exists(state, id) && is_idle_and_free(state, row.into()) && state.may_choose(row)
    };
    let mut jobs = state.scratch.borrow::<(Row, ObjectId, Weighed)>();
    let ready = choosers.iter().filter(|(row, id)| is_ready(state, *row, *id));
    jobs.extend(ready.map(|(row, id)| (*row, *id, Weighed::default())));
    let before = &*state;
    let weigh = |env: &Env, (row, _, weighed): &mut (Row, _, Weighed)| {
        weighed.weigh(before, env, (*row).into())
    };
    env.share_asking(&mut jobs, 1, weigh);
    let weighed_at = *state.scratch.world_var_version;
    let mut has_changed = false;
    for &mut (row, id, ref mut weighed) in &mut jobs {
        // No alarm is needed: whatever changed this actor has also woken it.
        if !is_ready(state, row, id) {
            continue;
        }
        let main = ThreadId::from(row);
        if *state.scratch.world_var_version != weighed_at || state.actors.is_awake(row) {
            weighed.weigh(state, env, main);
        }
        let plan = match decide::draw(state, env, main, weighed) {
            Some(plan) if has_changed && !decide::confirm(state, env, main, &plan) => {
                decide::decide(state, env, main, None)
            }
            plan => plan,
        };
        if let Some(plan) = plan {
            start_and_run(state, env, main, plan);
            has_changed = true;
        } else if state.clock(row) < state.mind(row).rests_until && !state.is_unseen() {
            motion::leave_narrow_place(state, env, row);
        }
        finish_thought(state, env, (row, id), true, false, None);
    }
    state.scratch.give_back(jobs);
}
