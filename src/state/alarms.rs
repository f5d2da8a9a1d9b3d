//! A wake-up time for each actor. Those that are due can be found without reading them all.

use std::ops::Index;

use serde::Serialize;

use super::read_only::ReadOnly;
use crate::base::{Id, Row, Table, Time};

const BLOCK: usize = 32;

#[derive(Clone, Default, Serialize)]
pub(crate) struct Alarms {
    pub(crate) times: ReadOnly<Table<Row, Time>>,
    /// For each block of rows, a time before which none is due. A missing entry counts as zero.
    #[serde(skip)]
    pub(crate) quiet_until: ReadOnly<Vec<Time>>,
}

impl Alarms {
    pub(super) fn push(&mut self, time: Time) {
        let row = self.times.0.push(time);
        self.invalidate_block(row);
    }

    /// Returns the time that it was set to before.
    pub(super) fn set(&mut self, row: Row, time: Time) -> Time {
        self.invalidate_block(row);
        std::mem::replace(&mut self.times.0[row], time)
    }

    pub(super) fn earliest(&mut self) -> Time {
        self.ring(Time::ZERO, |_, _| {});
        self.quiet_until.iter().copied().min().unwrap_or(Time::NEVER)
    }

    fn invalidate_block(&mut self, row: Row) {
        if let Some(quiet_until) = self.quiet_until.0.get_mut(row.index() / BLOCK) {
            *quiet_until = Time::ZERO;
        }
    }

    /// Calls `ring` for each alarm that is due, lowest row first.
    pub(super) fn ring(&mut self, now: Time, mut ring: impl FnMut(Row, &mut Time)) {
        self.quiet_until.0.resize(self.times.0.len().div_ceil(BLOCK), Time::ZERO);
        let blocks = self.times.0.chunks_mut(BLOCK).zip(&mut self.quiet_until.0).enumerate();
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
        &self.times.0[row]
    }
}
