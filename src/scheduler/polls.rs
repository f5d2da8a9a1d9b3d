//! Polling a large crowd on several threads.
//!
//! Most polls find nothing new. So a batch of actors look around in parallel, and each then thinks in turn with what it
//! has found. One that has found something to do, or has changed meanwhile, looks again in its turn. So no Goal ever
//! starts on stale weights. It is the same with one thread, which keeps the story the same.

use smallvec::SmallVec;

use super::goals::is_idle_and_free;
use super::used_layers;
use crate::base::{ObjectId, Row, Time};
use crate::decide::{self, Weighed};
use crate::game::Env;
use crate::sense::{self, Pushes};
use crate::state::{PREFETCH, State, ThreadId};
use crate::{motion, runner};

/// How many waking actors are taken at a time.
const BATCH_SIZE: usize = 256;
/// How many polls a thread takes at a time.
const CHUNK_SIZE: usize = 4;

/// What one actor has found ahead of its turn.
pub(super) struct Poll {
    row: Row,
    actor: ObjectId,
    world_var_version: u64,
    pushes: Option<Pushes>,
    main: Option<Weighed>,
    /// Those that are idle, and have nothing to choose from.
    layers: SmallVec<[(ThreadId, Option<Weighed>); 1]>,
}

/// The polls of the actors who are awake at the start of a round of thinking.
pub(super) struct Polls {
    /// The rows that are yet to be looked at, highest first.
    rows: Vec<Row>,
    batch: Vec<Poll>,
    /// The highest row of the batch, and the index of its next poll.
    last_row: Option<Row>,
    next: usize,
}

impl Polls {
    pub(super) fn begin(state: &mut State) -> Self {
        let (mut rows, batch) = (state.scratch.borrow::<Row>(), state.scratch.borrow());
        // A skipped cut-scene leaves all but its cast in the queue.
        if state.actors.is_large_crowd() && !state.scratch.is_skipping {
            rows.extend(state.actors.queue.iter().map(|row| row.0));
            rows.sort_unstable_by(|a, b| b.cmp(a));
            rows.dedup();
        }
        Self { rows, batch, last_row: None, next: 0 }
    }

    pub(super) fn end(self, state: &mut State) {
        state.scratch.give_back(self.rows);
        state.scratch.give_back(self.batch);
    }

    /// Call when it is the actor's turn. Each poll is given once.
    pub(super) fn of(&mut self, state: &State, env: &Env, row: Row) -> Option<&mut Poll> {
        if self.last_row < Some(row) && !self.rows.is_empty() {
            self.run_batch(state, env);
        }
        self.next += self.batch[self.next..].iter().take_while(|poll| poll.row < row).count();
        let poll = self.batch.get_mut(self.next).filter(|poll| poll.row == row)?;
        self.next += 1;
        let is_current = poll.actor == state.id(row)
            && poll.world_var_version == *state.scratch.world_var_version
            && is_only_polling(state, row);
        is_current.then_some(poll)
    }

    fn run_batch(&mut self, state: &State, env: &Env) {
        let start = self.rows.len().saturating_sub(BATCH_SIZE);
        (self.last_row, self.next) = (Some(self.rows[start]), 0);
        self.batch.clear();
        for rows in self.rows[start..].rchunks(PREFETCH) {
            state.prefetch_minds(rows.iter().copied());
            // What a watcher decides depends on the sightings that its poll is about to update.
            let polling = rows.iter().rev().filter(|row| {
                is_only_polling(state, **row) && state.kind(env.content, **row).watches.is_empty()
            });
            self.batch.extend(polling.map(|row| Poll::new(state, *row)));
        }
        self.rows.truncate(start);
        env.share_asking(&mut self.batch, CHUNK_SIZE, |env, poll| poll.run(state, env));
    }
}

/// Whether the actor is busy or rests, and is awake only because its poll is due.
fn is_only_polling(state: &State, row: Row) -> bool {
    let (mind, body, clock) = (state.mind(row), &state.actors.bodies[row], state.clock(row));
    // A prompt sets `poll_at` to zero.
    (Time::INSTANT..=clock).contains(&mind.poll_at)
        && (mind.main.goal.is_some() || clock < mind.rests_until)
        && body.report.is_none()
        && clock < runner::next_alarm(state, row)
        && !state.is_paused(row)
        && !(body.is_travelling() && motion::travels(state, row))
        && is_unchanged(state, row)
}

/// Whether the actor has begun, ended and heard nothing in this tick.
fn is_unchanged(state: &State, row: Row) -> bool {
    let (mind, clock) = (state.mind(row), state.clock(row));
    mind.lull_since < clock
        && mind.threads().all(|(_, thread)| {
            thread.heard.is_empty()
                && thread.next.is_none()
                && thread.goal.as_ref().is_none_or(|goal| goal.ops_run.0 != clock)
        })
}

impl Poll {
    fn new(state: &State, row: Row) -> Self {
        Self {
            row,
            actor: state.id(row),
            world_var_version: *state.scratch.world_var_version,
            pushes: None,
            main: None,
            layers: SmallVec::new(),
        }
    }

    fn run(&mut self, state: &State, env: &Env) {
        self.pushes = sense::pushes(state, env, self.row);
        self.main = decide::weigh_if_calm(state, env, self.row.into());
        for layer in used_layers::in_use(state, env.content, self.row) {
            if is_idle_and_free(state, layer) {
                let weighed = decide::weigh_unless_in_vain(state, env, layer);
                if weighed.as_ref().is_none_or(Weighed::is_empty) {
                    self.layers.push((layer, weighed));
                }
            }
        }
    }

    pub(super) fn take_pushes(&mut self) -> Option<Pushes> {
        self.pushes.take()
    }

    /// For `decide::reconsider`.
    pub(super) fn take_urgent(&mut self, state: &State) -> Option<Weighed> {
        self.main.take_if(|it| is_unchanged(state, self.row) && it.is_intact(state))
    }

    /// For `decide::draw_if_weighed`. `None` if the layer has to be weighed now.
    pub(super) fn of_layer(
        &mut self,
        state: &State,
        layer: ThreadId,
    ) -> Option<&mut Option<Weighed>> {
        let (_, weighed) = self.layers.iter_mut().find(|(known, _)| *known == layer)?;
        is_unchanged(state, self.row).then_some(weighed)
    }
}
