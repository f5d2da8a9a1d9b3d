//! What the reflexes of one actor read and write.

use crate::base::geometry::Pose;
use crate::base::{Row, Time, TimeRange};
use crate::content::Reflexes;
use crate::game::Env;
use crate::state::{Head, State};

/// Updates one actor's reflexes on a copy of its head.
pub(super) struct HeadUpdate<'a, 'e> {
    pub(super) state: &'a State,
    pub(super) env: &'a Env<'e>,
    pub(super) row: Row,
    pub(super) reflexes: &'e Reflexes,
    pub(super) pose: Pose,
    pub(super) clock: Time,
    pub(super) head: Head,
}

impl<'a, 'e> HeadUpdate<'a, 'e> {
    pub(super) fn new(state: &'a State, env: &'a Env<'e>, row: Row) -> Self {
        let (reflexes, head) =
            (&state.kind(env.content, row).reflexes, Head::clone(&state.actors.heads[row]));
        Self { state, env, row, reflexes, pose: state.pose(row), clock: state.clock(row), head }
    }

    pub(super) fn next(&mut self, every: Option<TimeRange>) -> Time {
        every.map_or(Time::NEVER, |every| {
            self.clock + every.draw(&mut self.head.random).max(Time::INSTANT)
        })
    }
}
