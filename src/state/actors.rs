//! The columns that only actors have, and the alarms that wake them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::Serialize;

use super::alarms::Alarms;
use super::body::{Body, Movement};
use super::head::Head;
use super::mind::Mind;
use super::read_only::ReadOnly;
use super::row_set::RowSet;
use crate::base::{ObjectId, Row, Shared, Table, Time};

/// The alarm value of an actor that is in `queue`.
const AWAKE: Time = Time::ZERO;

/// With up to this many actors, nothing is put off to spare a tick.
const SMALL_CROWD: usize = 1000;

/// A vacant row's alarms are `Time::NEVER`, so scans need not check whether a row is in use.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Actors {
    pub(crate) minds: Table<Row, Shared<Mind>>,
    pub(crate) bodies: ReadOnly<Table<Row, Body>>,
    /// Actors without reflexes share one, until a step or a Command moves theirs.
    pub(crate) heads: ReadOnly<Table<Row, Shared<Head>>>,
    pub(crate) movements: ReadOnly<Table<Row, Movement>>,
    pub(crate) reflex_alarms: Alarms,
    pub(crate) alarms: Alarms,
    pub(crate) vacant: Vec<Row>,
    /// The rows whose alarm is `AWAKE`, lowest first.
    #[serde(skip)]
    pub(crate) queue: ReadOnly<BinaryHeap<Reverse<Row>>>,
    /// A bit for each row, which is set only if its body stands still until it is woken.
    #[serde(skip)]
    pub(crate) at_rest: ReadOnly<Vec<u64>>,
    /// It has at least those whose walk is longer than `SHORT_WALK`.
    #[serde(skip)]
    pub(crate) long_walkers: ReadOnly<RowSet>,
    /// Whenever time passes, it has at least those whose drives a mood could be pushing.
    #[serde(skip)]
    pub(crate) near_moods: ReadOnly<RowSet>,
    /// It has at least those who move faster than their kind can run, as in a leap or a timed walk.
    #[serde(skip)]
    pub(crate) sprinters: ReadOnly<RowSet>,
}

impl Actors {
    pub(crate) fn len(&self) -> usize {
        self.minds.len() - self.vacant.len()
    }

    /// Whether there are so many that their work is spread over ticks.
    pub(crate) fn is_large_crowd(&self) -> bool {
        self.len() > SMALL_CROWD
    }

    /// How many spare Goals or walks to keep. The number in use seldom swings by more.
    pub(super) fn most_spares(&self) -> usize {
        64 + self.minds.len() / 16
    }

    pub(crate) fn insert(
        &mut self,
        id: ObjectId,
        mind: Mind,
        head: Shared<Head>,
        first_thought: Time,
    ) -> Row {
        let (mind, movement) = (mind.into(), Movement::at_rest(id));
        let row = if let Some(row) = self.vacant.pop() {
            (self.minds[row], self.heads.0[row], self.movements.0[row]) = (mind, head, movement);
            self.set_both_alarms(row, first_thought);
            row
        } else {
            self.bodies.0.push(Body::default());
            self.heads.0.push(head);
            self.movements.0.push(movement);
            self.reflex_alarms.push(first_thought);
            self.alarms.push(first_thought);
            self.minds.push(mind)
        };
        self.near_moods.0.insert(row);
        row
    }

    pub(super) fn remove(&mut self, row: Row) {
        self.minds[row] = Mind::new(self.minds[row].random.clone(), Time::NEVER).into();
        self.bodies.0[row] = Body::default();
        self.movements.0[row] = Movement::at_rest(self.movements.0[row].object);
        self.set_both_alarms(row, Time::NEVER);
        self.near_moods.0.remove(row);
        self.vacant.push(row);
    }

    /// Frees unused capacity.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.minds.shrink_to_fit();
        self.bodies.0.shrink_to_fit();
        self.heads.0.shrink_to_fit();
        self.movements.0.shrink_to_fit();
        self.reflex_alarms.times.0.shrink_to_fit();
        self.alarms.times.0.shrink_to_fit();
    }

    /// Rebuilds what a save leaves out.
    pub(crate) fn requeue(&mut self) {
        self.queue.0 =
            self.alarms.times.ids().filter(|row| self.alarms[*row] == AWAKE).map(Reverse).collect();
        self.minds.ids().for_each(|row| self.near_moods.0.insert(row));
        self.vacant.iter().for_each(|row| self.near_moods.0.remove(*row));
    }

    pub(crate) fn set_near_mood(&mut self, row: Row, is_near: bool) {
        if is_near { self.near_moods.0.insert(row) } else { self.near_moods.0.remove(row) }
    }

    /// Makes the actor think again in this tick.
    pub(super) fn wake(&mut self, row: Row) {
        if self.alarms.set(row, AWAKE) != AWAKE {
            self.queue.0.push(Reverse(row));
        }
    }

    /// Makes the body be steered in the next movement phase, instead of coasting.
    pub(super) fn wake_body(&mut self, row: Row) {
        self.movements.0[row].due = Time::ZERO;
        if let Some(bits) = self.at_rest.0.get_mut(row.0 as usize / 64) {
            *bits &= !(1 << (row.0 % 64));
        }
    }

    /// Makes the reflexes run, and choose again what to look at, in the next reflex phase.
    pub(super) fn wake_reflexes(&mut self, row: Row) {
        self.reflex_alarms.set(row, AWAKE);
    }

    /// Whether a change has woken its reflexes, as opposed to their own alarm.
    pub(crate) fn are_reflexes_woken(&self, row: Row) -> bool {
        self.reflex_alarms[row] == AWAKE
    }

    /// Sets when each actor of a new scene first thinks and runs its reflexes.
    pub(crate) fn schedule_first_thoughts(&mut self, time: impl Fn(Row) -> Time) {
        self.minds.ids().for_each(|row| self.set_both_alarms(row, time(row)));
    }

    fn set_both_alarms(&mut self, row: Row, time: Time) {
        self.alarms.set(row, time);
        self.reflex_alarms.set(row, time);
    }

    pub(crate) fn is_awake(&self, row: Row) -> bool {
        self.alarms[row] == AWAKE
    }

    pub(crate) fn wake_due(&mut self, now: Time) {
        self.alarms.ring(now, |row, alarm| {
            if std::mem::replace(alarm, AWAKE) != AWAKE {
                self.queue.0.push(Reverse(row));
            }
        });
    }

    pub(crate) fn next_awake(&mut self) -> Option<Row> {
        while let Some(Reverse(row)) = self.queue.0.pop() {
            if self.alarms[row] == AWAKE {
                self.alarms.set(row, Time::NEVER);
                return Some(row);
            }
        }
        None
    }

    /// As `next_awake`, but only among these rows. The others stay awake.
    pub(crate) fn next_awake_among(&mut self, mut rows: impl Iterator<Item = Row>) -> Option<Row> {
        let row = rows.find(|row| self.is_awake(*row))?;
        self.alarms.set(row, Time::NEVER);
        Some(row)
    }

    /// When the next actor thinks, by the Stage's clock.
    pub(crate) fn next_alarm(&mut self) -> Time {
        self.alarms.earliest()
    }

    /// Makes the actor think again no later than this time on the Stage's clock.
    pub(crate) fn set_alarm(&mut self, row: Row, time: Time) {
        self.alarms.set(row, self.alarms[row].min(time.max(Time::INSTANT)));
    }
}
