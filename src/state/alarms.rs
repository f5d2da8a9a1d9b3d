//! A time for each actor, among which those that are due are found without reading all.

use std::ops::{Index, IndexMut};

use serde::Serialize;

use crate::base::{Id, Row, Table, Time};

const BLOCK: usize = 32;

#[derive(Default, Serialize)]
pub(crate) struct Alarms {
    pub(crate) times: Table<Row, Time>,
    /// For each block of rows, a time before which none of them rings. A missing one is zero.
    #[serde(skip)]
    pub(crate) quiet_until: Vec<Time>,
}

impl Alarms {
    pub(crate) fn push(&mut self, time: Time) {
        let row = self.times.push(time);
        self.disturb(row);
    }

    fn disturb(&mut self, row: Row) {
        if let Some(quiet_until) = self.quiet_until.get_mut(row.index() / BLOCK) {
            *quiet_until = Time::ZERO;
        }
    }

    /// Hands over each alarm that is due, lowest row first.
    pub(crate) fn ring(&mut self, now: Time, mut ring: impl FnMut(Row, &mut Time)) {
        self.quiet_until.resize(self.times.len().div_ceil(BLOCK), Time::ZERO);
        let blocks = self.times.chunks_mut(BLOCK).zip(&mut self.quiet_until).enumerate();
        for (block, (times, quiet_until)) in blocks.filter(|(_, (_, until))| **until <= now) {
            *quiet_until = Time::NEVER;
            for (within, time) in times.iter_mut().enumerate() {
                if *time <= now {
                    ring(Row::from_index(block * BLOCK + within), time);
                }
                *quiet_until = (*quiet_until).min(*time);
            }
        }
    }
}

impl Index<Row> for Alarms {
    type Output = Time;

    fn index(&self, row: Row) -> &Time {
        &self.times[row]
    }
}

impl IndexMut<Row> for Alarms {
    fn index_mut(&mut self, row: Row) -> &mut Time {
        self.disturb(row);
        &mut self.times[row]
    }
}
