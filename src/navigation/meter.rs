//! Limits the work of path searches. Work is counted in nodes, and not in time, so it is the same on any machine.

use std::any::Any;
use std::cell::Cell;

/// A search that has run out of nodes. Keeping it only saves work: no result depends on it.
pub(crate) type PausedSearch = Box<dyn Any + Send + Sync>;

/// The nodes that one walker's searches may visit.
pub(crate) struct Meter {
    left: Cell<u32>,
    has_run_out: Cell<bool>,
    /// The nodes that were really visited, without those that a paused search had visited before.
    visited: Cell<u32>,
    pub(super) paused: Cell<Option<PausedSearch>>,
}

impl Meter {
    pub(crate) fn new(nodes: u32, paused: Option<PausedSearch>) -> Self {
        Self {
            left: nodes.into(),
            has_run_out: false.into(),
            visited: 0.into(),
            paused: paused.into(),
        }
    }

    pub(crate) fn left(&self) -> u32 {
        self.left.get()
    }

    pub(crate) fn set_left(&self, nodes: u32) {
        self.left.set(nodes);
    }

    /// Whether a search has failed only for lack of nodes.
    pub(crate) fn has_run_out(&self) -> bool {
        self.has_run_out.get()
    }

    pub(crate) fn visited(&self) -> u32 {
        self.visited.get()
    }

    pub(crate) fn into_paused(self) -> Option<PausedSearch> {
        self.paused.into_inner()
    }

    /// Pays for work of a known size. `None` if there is not enough left.
    pub(super) fn spend(&self, nodes: u32) -> Option<()> {
        let is_enough = nodes <= self.left();
        self.charge(nodes, if is_enough { nodes } else { 0 }, is_enough);
        is_enough.then_some(())
    }

    pub(super) fn charge(&self, nodes: u32, visited: u32, is_done: bool) {
        self.left.update(|left| left.saturating_sub(nodes));
        self.visited.update(|before| before.saturating_add(visited));
        self.has_run_out.update(|before| before || !is_done);
    }
}
