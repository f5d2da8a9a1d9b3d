//! Changing what a thread is doing. A mind sleeps until its alarm, so each change wakes it.

use crate::base::{ObjectId, Row, Time};
use crate::message::Outcome;
use crate::state::{
    CurrentStep, Ending, Frame, Goal, HeardShock, Plan, ResolvedTarget, State, Thread, ThreadId,
};

/// How many Shocks one thread remembers.
const REMEMBERED_SHOCKS: usize = 8;

impl State {
    /// Sets what starts when the running Goal has ended.
    pub(crate) fn set_next_plan(&mut self, thread: ThreadId, plan: Plan) {
        self.thread_mut(thread).next.0 = Some(Box::new(plan));
        self.actors.wake(thread.row);
    }

    /// The thread must have no Goal.
    pub(crate) fn begin_goal(&mut self, id: ThreadId, goal: Goal) {
        self.mind_mut(id.row).lull_since = goal.began;
        let goal = self.scratch.spare_goals.boxed(goal);
        let thread = self.thread_mut(id);
        (thread.goal.0, thread.at_once) = (Some(goal), false);
        self.mind_mut(id.row).goals_begun += 1;
    }

    /// Removes a Goal whose last frame has been popped, with the clip and the hurry that belonged to it.
    /// Returns its plan.
    pub(crate) fn remove_goal(&mut self, id: ThreadId) -> Option<Plan> {
        // The Goals that are put aside have to end in the same hurry.
        let keeps_hurry = id.is_main() && !self.mind(id.row).suspended.is_empty();
        let thread = self.thread_mut(id);
        let goal = thread.goal.0.take()?;
        thread.clip = None;
        thread.at_once &= keeps_hurry && thread.next.is_some();
        if id.is_main() {
            self.mind_mut(id.row).lull_since = self.clock(id.row);
        }
        let plan = goal.plan;
        self.scratch.spare_goals.give_back(goal, self.actors.most_spares());
        Some(plan)
    }

    /// Gives the main Goal a thread of its own, which does not run.
    pub(crate) fn put_goal_aside(&mut self, row: Row) {
        let mind = self.mind_mut(row);
        let goal = mind.main.goal.0.take();
        mind.main.clip = None;
        mind.suspended.0.push(Thread { goal: goal.into(), ..Thread::default() });
        self.actors.wake_reflexes(row);
    }

    /// Makes the Goal that was last put aside the main one. The main thread must have none.
    pub(crate) fn bring_goal_back(&mut self, row: Row) {
        let mind = self.mind_mut(row);
        mind.main.goal.0 = mind.suspended.0.pop().and_then(|thread| thread.goal.0);
        self.actors.wake_reflexes(row);
    }

    /// Removes the threads of Goals that have ended while they were put aside. That renumbers the others.
    pub(crate) fn drop_ended_threads(&mut self, row: Row) {
        self.mind_mut(row).suspended.0.retain(|thread| thread.goal.is_some());
    }

    /// Makes the running Goal end without taking any more time.
    pub(crate) fn finish_at_once(&mut self, thread: ThreadId) {
        self.thread_mut(thread).at_once = true;
        self.actors.wake(thread.row);
    }

    /// Ends the step that the thread is waiting in, so that it goes on to the next.
    pub(crate) fn end_step(&mut self, thread: impl Into<ThreadId>) {
        let thread = thread.into();
        self.goal_mut(thread).into_iter().for_each(|goal| goal.doing = CurrentStep::Nothing);
        self.actors.wake(thread.row);
    }

    /// Returns the new frame's depth.
    pub(crate) fn push_frame(&mut self, thread: ThreadId, frame: Frame) -> usize {
        if let Some(id) = frame.object_id() {
            self.objects[id].users.0 += 1;
        }
        self.actors.wake_reflexes(thread.row);
        let Some(goal) = self.goal_mut(thread) else { return 0 };
        goal.frames.0.push(frame);
        goal.frames.len() - 1
    }

    pub(crate) fn pop_frame(&mut self, thread: ThreadId) -> Option<Frame> {
        let frame = self.goal_mut(thread)?.frames.0.pop()?;
        if let Some(id) = frame.object_id() {
            self.objects[id].users.0 -= 1;
        }
        if let Some(crossing) = &frame.crossing {
            self.gates_in_use.0.remove(&crossing.gate);
        }
        self.actors.wake_reflexes(thread.row);
        Some(frame)
    }

    /// Replaces a frame's object, which is about to leave the Stage, with the point where it is.
    pub(crate) fn replace_object_with_point(
        &mut self,
        thread: ThreadId,
        depth: usize,
        id: ObjectId,
    ) {
        let point = ResolvedTarget::Point(self.objects.pose(id).at);
        self.objects[id].users.0 -= 1;
        self.goal_mut(thread)
            .into_iter()
            .for_each(|goal| goal.frames[depth].object.0 = Some(point));
    }

    /// Marks the frames from `depth` inward as ending, up to the first that cannot be cut short.
    /// Returns the depths of those frames.
    pub(crate) fn end_frames(
        &mut self,
        thread: ThreadId,
        depth: usize,
        ending: Ending,
    ) -> std::ops::Range<usize> {
        let mut ended = depth..depth;
        let Some(goal) = self.goal_mut(thread) else { return ended };
        for frame in goal.frames.iter_mut().skip(depth) {
            // Only its own failure ends a passage's behaviour before the far end.
            let is_own_failure = ended.is_empty() && ending.outcome == Outcome::Failed;
            if frame.crossing.as_ref().is_some_and(|it| it.exit.is_some()) && !is_own_failure {
                break;
            }
            frame.ending.get_or_insert(ending);
            ended.end += 1;
            if !frame.phase.can_be_cut() {
                break;
            }
        }
        self.actors.wake(thread.row);
        ended
    }

    /// Gives every frame this ending, whatever its phase. Returns the step that was under way.
    pub(crate) fn abort_frames(&mut self, thread: ThreadId, ending: Ending) -> CurrentStep {
        self.actors.wake(thread.row);
        let Some(goal) = self.goal_mut(thread) else { return CurrentStep::Nothing };
        goal.frames.iter_mut().for_each(|frame| frame.ending = Some(ending));
        std::mem::take(&mut goal.doing)
    }

    /// If the thread then remembers too many Shocks, it forgets the one with the least `urgency`.
    /// With no `wakes_at`, the actor wakes at once.
    pub(crate) fn hear_shock(
        &mut self,
        thread: ThreadId,
        new: HeardShock,
        wakes_at: Option<Time>,
        urgency: impl Fn(&HeardShock) -> f32,
    ) {
        let heard = &mut self.thread_mut(thread).heard.0;
        heard.retain(|old| (old.shock, old.source) != (new.shock, new.source));
        heard.push(new);
        if heard.len() > REMEMBERED_SHOCKS {
            let least =
                (0..heard.len()).min_by(|a, b| urgency(&heard[*a]).total_cmp(&urgency(&heard[*b])));
            heard.remove(least.unwrap_or(0));
        }
        match wakes_at {
            Some(time) => self.actors.set_alarm(thread.row, time),
            None => self.actors.wake(thread.row),
        }
    }
}
