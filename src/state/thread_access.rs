//! Reading an actor's threads. Where a `Row` is given, it means the main thread.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::goal::{CurrentStep, Frame, Goal};
use super::groups::Performance;
use super::mind::Controller;
use super::tables::State;
use super::thread::{Lane, Thread, ThreadId};
use crate::base::{BehaviourId, LayerId, Row, Time};
use crate::content::Content;

static UNUSED: LazyLock<Thread> = LazyLock::new(Thread::default);

impl State {
    /// A thread that the actor does not have counts as empty.
    #[inline]
    pub(crate) fn thread(&self, id: impl Into<ThreadId>) -> &Thread {
        let ThreadId { row, lane } = id.into();
        self.mind(row).thread(lane).unwrap_or_else(|| &UNUSED)
    }

    /// It adds a layer that the actor has not used yet. A suspended thread can be missing only once its step has
    /// despawned the actor, and then this gives the empty main one.
    #[inline]
    pub(crate) fn thread_mut(&mut self, id: impl Into<ThreadId>) -> &mut Thread {
        let ThreadId { row, lane } = id.into();
        let mind = self.mind_mut(row);
        match lane {
            Lane::Suspended(index) if index < mind.suspended.len() => &mut mind.suspended.0[index],
            Lane::Main | Lane::Suspended(_) => &mut mind.main,
            Lane::Layer(layer) => {
                let layers = &mut mind.layers.0;
                let index = layers.partition_point(|(known, _)| *known < layer);
                if layers.get(index).is_none_or(|(known, _)| *known != layer) {
                    layers.insert(index, (layer, Thread::default()));
                }
                &mut layers[index].1
            }
        }
    }

    /// In the order of `Mind::threads`, so ending one does not renumber those that follow.
    pub(crate) fn threads_of(&self, row: Row) -> SmallVec<[ThreadId; 4]> {
        self.mind(row).threads().map(|(lane, _)| ThreadId { row, lane }).collect()
    }

    pub(crate) fn body_thread(&self, row: Row) -> ThreadId {
        ThreadId { row, lane: self.mind(row).body_lane() }
    }

    #[inline]
    pub(crate) fn goal(&self, id: impl Into<ThreadId>) -> Option<&Goal> {
        let ThreadId { row, lane } = id.into();
        self.mind(row).thread(lane)?.goal.as_deref()
    }

    #[inline]
    pub(crate) fn goal_mut(&mut self, id: impl Into<ThreadId>) -> Option<&mut Goal> {
        let ThreadId { row, lane } = id.into();
        self.mind_mut(row).thread_mut(lane)?.goal.0.as_deref_mut()
    }

    /// The innermost behaviour that the thread is running.
    pub(crate) fn frame(&self, id: impl Into<ThreadId>) -> Option<&Frame> {
        self.goal(id)?.frames.last()
    }

    pub(crate) fn frame_mut(&mut self, id: impl Into<ThreadId>) -> Option<&mut Frame> {
        self.goal_mut(id)?.frames.last_mut()
    }

    /// The thread and the depth of the actor's first frame that passes the test.
    pub(crate) fn find_frame(
        &self,
        row: Row,
        test: impl Fn(&Frame) -> bool,
    ) -> Option<(ThreadId, usize)> {
        self.mind(row).threads().find_map(|(lane, thread)| {
            Some((ThreadId { row, lane }, thread.goal.as_ref()?.frames.iter().position(&test)?))
        })
    }

    pub(crate) fn controller(&self, id: impl Into<ThreadId>) -> Controller {
        let ThreadId { row, lane } = id.into();
        self.mind(row).controller(lane)
    }

    /// The cut-scene that the actor is cast in, even if it is still leaving what it was doing.
    pub(crate) fn cast_in(&self, row: Row) -> Option<&Performance> {
        self.performances.get(&self.mind(row).role.as_ref()?.performance)
    }

    /// The exact time at which a step that begins now starts, on the actor's clock. It can be before this tick's end.
    pub(crate) fn step_time(&self, id: impl Into<ThreadId>) -> Time {
        let id = id.into();
        self.clock(id.row) - self.thread(id).overshoot
    }

    /// Records that the thread's step ended at this time on the actor's clock, which is within the current tick.
    pub(crate) fn set_step_time(&mut self, id: impl Into<ThreadId>, ended: Time) {
        let id = id.into();
        self.thread_mut(id).overshoot = (self.clock(id.row) - ended).min(self.dt);
    }

    /// When the thread's step has ended, if it has and the Goal has not gone on yet.
    pub(crate) fn end_of_step(&self, id: impl Into<ThreadId>) -> Option<Time> {
        let id = id.into();
        let end = match &self.goal(id)?.doing {
            CurrentStep::Moving { due, .. } => {
                due.filter(|_| self.actors.bodies[id.row].report == Some(Ok(())))?
            }
            doing => doing.done_at()?,
        };
        (end <= self.clock(id.row)).then_some(end)
    }

    /// A thread starts at most one Goal of the actor's own in a tick, so that every tick ends.
    pub(crate) fn may_choose(&self, id: impl Into<ThreadId>) -> bool {
        let id = id.into();
        self.thread(id).chose_at != Some(self.clock(id.row))
    }

    pub(crate) fn use_up_choice(&mut self, id: impl Into<ThreadId>) {
        let id = id.into();
        self.thread_mut(id).chose_at = Some(self.clock(id.row));
    }

    /// The running behaviour, or the track of a cut-scene, that blocks this layer.
    pub(crate) fn blocker(
        &self,
        content: &Content,
        row: Row,
        layer: LayerId,
    ) -> Option<BehaviourId> {
        let mind = self.mind(row);
        if mind.role.is_some() {
            return mind.plan().map(|plan| plan.behaviour);
        }
        let others = mind.threads().filter(|(lane, _)| *lane != Lane::Layer(layer));
        let running = others.filter_map(|(lane, thread)| {
            thread.goal.as_ref().filter(|goal| lane == Lane::Main || goal.suspension.is_none())
        });
        let mut behaviours = running.flat_map(|goal| goal.frames.iter()).map(|it| it.behaviour);
        behaviours.find(|id| content.behaviours[*id].blocks.contains(&layer))
    }
}
