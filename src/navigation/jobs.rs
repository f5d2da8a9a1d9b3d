//! Runs a search as a job that stops when its meter is empty, and goes on when it is asked again with more nodes.
//!
//! The result is always that of a new search with the same limit, on the ground as it is now. So a save need not hold
//! a search's lists. A paused search is used only if all that it has read is unchanged.

use std::cell::RefCell;

use super::access::{Access, Reads, Rules};

pub(super) trait Job: Send + Sync + 'static {
    /// What it searches: a mesh or a graph.
    type Map;
    /// Its ends, and the version of the map.
    type Query: Copy + PartialEq + Send + Sync;

    fn start(map: &Self::Map, query: Self::Query, access: Access) -> Self;

    /// Goes on until it has visited `limit` nodes since the start, or a few more. Returns whether it has ended.
    fn advance(&mut self, map: &Self::Map, access: Access, limit: u32) -> bool;

    fn visited(&self) -> u32;
}

struct Paused<J: Job> {
    job: J,
    query: J::Query,
    rules: Rules,
    reads: Reads,
    limit: u32,
}

/// The job once it has ended. `None` if it has run out of nodes.
pub(super) fn run<J: Job>(map: &J::Map, query: J::Query, access: Access) -> Option<J> {
    let Some(meter) = access.meter else {
        let mut job = J::start(map, query, access);
        return job.advance(map, access, u32::MAX).then_some(job);
    };
    let (limit, mut kept) = (meter.left(), meter.paused.take());
    let same = kept.take_if(|kept| {
        kept.downcast_ref::<Paused<J>>()
            .is_some_and(|it| it.query == query && it.limit <= limit && it.rules == access.rules())
    });
    let reads = RefCell::default();
    let access = access.noting(&reads);
    let resumed = same.and_then(|it| it.downcast::<Paused<J>>().ok());
    let resumed = resumed.filter(|it| access.reads_the_same(&it.reads)).map(|it| it.job);
    let before = resumed.as_ref().map_or(0, J::visited);
    let mut job = resumed.unwrap_or_else(|| J::start(map, query, access));
    let is_done = job.advance(map, access, limit);
    meter.charge(job.visited(), job.visited() - before, is_done);
    if is_done {
        meter.paused.set(kept);
        return Some(job);
    }
    let paused = Paused { job, query, rules: access.rules(), reads: reads.take(), limit };
    meter.paused.set(Some(Box::new(paused)));
    None
}
