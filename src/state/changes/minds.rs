//! Changing what an actor is doing. A mind sleeps until its alarm, so each change wakes those it concerns.

use crate::base::{ObjectId, Row, Time};
use crate::content::Content;
use crate::message::Outcome;
use crate::message::PerformanceId;
use crate::state::{
    Avatar, CurrentStep, Ending, Frame, Goal, Head, HeardShock, Pairing, PauseReason, Plan,
    ResolvedTarget, Role, State,
};

/// How many Shocks one actor remembers.
const REMEMBERED_SHOCKS: usize = 8;

impl State {
    /// Sets what starts when the running Goal has ended.
    pub(crate) fn set_next_plan(&mut self, row: Row, plan: Plan) {
        self.mind_mut(row).next.0 = Some(Box::new(plan));
        self.actors.wake(row);
    }

    /// The actor must have no Goal.
    pub(crate) fn begin_goal(&mut self, row: Row, goal: Goal) {
        let mind = self.mind_mut(row);
        (mind.goal.0, mind.at_once) = (Some(goal), false);
        mind.goals_begun += 1;
    }

    /// Removes a Goal whose last frame has been popped, with the clip and the hurry that belonged to it.
    pub(crate) fn remove_goal(&mut self, row: Row) -> Option<Goal> {
        let mind = self.mind_mut(row);
        let goal = mind.goal.0.take()?;
        (mind.clip, mind.at_once) = (None, false);
        Some(goal)
    }

    /// Casts the actor in a cut-scene. A member of a cast always has full detail.
    pub(crate) fn set_role(&mut self, row: Row, role: Role) {
        self.mind_mut(row).role.0 = Some(role);
        self.set_far(row, false);
        self.actors.wake(row);
    }

    /// Takes the actor out of its cast.
    pub(crate) fn remove_role(&mut self, row: Row) {
        self.mind_mut(row).role.0 = None;
        self.actors.wake(row);
    }

    /// Records both sides of an act for two. The lead's innermost behaviour is the act.
    pub(crate) fn pair(&mut self, lead: Row, other: Row) {
        let depth = self.goal(lead).map(|goal| goal.frames.len() - 1);
        let pairing = Pairing { other, depth, arrivals: 0, holds_hand: false, hand_span: 0.0 };
        self.mind_mut(lead).pairing.0 = Some(pairing);
        self.mind_mut(other).pairing.0 = Some(Pairing { other: lead, depth: None, ..pairing });
    }

    /// Makes the running Goal end without taking any more time.
    pub(crate) fn finish_at_once(&mut self, row: Row) {
        self.mind_mut(row).at_once = true;
        self.actors.wake(row);
    }

    /// Ends the step that the actor is waiting in, so that it goes on to the next.
    pub(crate) fn end_step(&mut self, row: Row) {
        self.goal_mut(row).into_iter().for_each(|goal| goal.doing = CurrentStep::Nothing);
        self.actors.wake(row);
    }

    pub(crate) fn end_rest(&mut self, row: Row) {
        self.mind_mut(row).rests_until = Time::ZERO;
        self.actors.wake(row);
    }

    /// Returns the new frame's depth.
    pub(crate) fn push_frame(&mut self, row: Row, frame: Frame) -> usize {
        if let Some(id) = frame.object_id() {
            self.objects[id].users.0 += 1;
        }
        self.actors.wake_reflexes(row);
        let Some(goal) = self.goal_mut(row) else { return 0 };
        goal.frames.0.push(frame);
        goal.frames.len() - 1
    }

    pub(crate) fn pop_frame(&mut self, row: Row) -> Option<Frame> {
        let frame = self.goal_mut(row)?.frames.0.pop()?;
        if let Some(id) = frame.object_id() {
            self.objects[id].users.0 -= 1;
        }
        if let Some(crossing) = &frame.crossing {
            self.gates_in_use.0.remove(&crossing.gate);
        }
        self.actors.wake_reflexes(row);
        Some(frame)
    }

    /// Replaces a frame's object, which is about to leave the Stage, with the point where it is.
    pub(crate) fn replace_object_with_point(&mut self, row: Row, depth: usize, id: ObjectId) {
        let point = ResolvedTarget::Point(self.objects.pose(id).at);
        self.objects[id].users.0 -= 1;
        self.goal_mut(row).into_iter().for_each(|goal| goal.frames[depth].object.0 = Some(point));
    }

    /// Marks the frames from `depth` inward as ending, up to the first that cannot be cut short.
    /// Returns the depths of those frames.
    pub(crate) fn end_frames(
        &mut self,
        row: Row,
        depth: usize,
        ending: Ending,
    ) -> std::ops::Range<usize> {
        let mut ended = depth..depth;
        let Some(goal) = self.goal_mut(row) else { return ended };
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
        self.actors.wake(row);
        ended
    }

    /// Gives every frame this ending, whatever its phase. Returns the step that was under way.
    pub(crate) fn abort_frames(&mut self, row: Row, ending: Ending) -> CurrentStep {
        self.actors.wake(row);
        let Some(goal) = self.goal_mut(row) else { return CurrentStep::Nothing };
        goal.frames.iter_mut().for_each(|frame| frame.ending = Some(ending));
        std::mem::take(&mut goal.doing)
    }

    /// If the actor then remembers too many Shocks, it forgets the one with the least `urgency`.
    pub(crate) fn hear_shock(
        &mut self,
        row: Row,
        new: HeardShock,
        urgency: impl Fn(&HeardShock) -> f32,
    ) {
        let heard = &mut self.mind_mut(row).heard.0;
        heard.retain(|old| (old.shock, old.source) != (new.shock, new.source));
        heard.push(new);
        if heard.len() > REMEMBERED_SHOCKS {
            let least =
                (0..heard.len()).min_by(|a, b| urgency(&heard[*a]).total_cmp(&urgency(&heard[*b])));
            heard.remove(least.unwrap_or(0));
        }
        self.actors.wake(row);
    }

    /// The player must have no other avatar. An avatar always has full detail.
    pub(crate) fn set_avatar(&mut self, row: Row, avatar: Avatar) {
        self.players.0.insert(avatar.player, row);
        self.mind_mut(row).avatar.0 = Some(Box::new(avatar));
        self.set_far(row, false);
        self.actors.wake(row);
    }

    /// Returns the player whose avatar it was.
    pub(crate) fn remove_avatar(&mut self, row: Row) -> Option<u32> {
        let player = self.mind_mut(row).avatar.0.take()?.player;
        self.players.0.remove(&player);
        self.actors.wake(row);
        Some(player)
    }

    /// Removes the avatar's invitation, and tells the actor who asked that the player has replied.
    pub(crate) fn close_invitation(&mut self, row: Row, asker: Row) {
        self.mind_mut(row).avatar_mut().into_iter().for_each(|avatar| avatar.invitation = None);
        self.actors.wake(asker);
    }

    /// Tells the partner that the actor has reached the next point where the two wait for each other.
    /// Returns the partner, or `None` if the innermost behaviour is not the act for two.
    pub(crate) fn tell_partner_of_arrival(&mut self, row: Row) -> Option<Row> {
        let depth = self.goal(row).map(|goal| goal.frames.len() - 1);
        let pairing = self.mind_mut(row).pairing_mut().filter(|it| it.depth == depth)?;
        pairing.arrivals += 1;
        let partner = pairing.other;
        self.actors.wake(partner);
        Some(partner)
    }

    /// Ends an act for two on both sides. Returns the partner, and the partner's side of the pairing.
    pub(crate) fn unpair(&mut self, row: Row) -> Option<(Row, Pairing)> {
        let partner = self.mind_mut(row).pairing.0.take()?.other;
        self.actors.wake(partner);
        self.mind_mut(partner).pairing.0.take().map(|theirs| (partner, theirs))
    }

    /// Tells those who stand in the actor's circle that it has arrived: they may be waiting for one more.
    pub(crate) fn tell_circle_of_arrival(&mut self, row: Row) {
        self.others_in_circle(row).into_iter().for_each(|other| self.actors.wake(other));
    }

    /// Wakes the cast members that are waiting for another member, because one has made progress.
    pub(crate) fn tell_cast_of_progress(&mut self, id: PerformanceId) {
        let Some(performance) = self.performances.get(&id) else { return };
        for &member in performance.members.iter().flatten() {
            let doing = self.actors.minds[member].goal.as_ref().map(|goal| &goal.doing);
            if matches!(
                doing,
                Some(
                    CurrentStep::Meeting(_)
                        | CurrentStep::Inviting { .. }
                        | CurrentStep::Accompanying { .. }
                )
            ) {
                self.actors.wake(member);
            }
        }
    }

    /// Stops or restarts the actor's clock. All its alarms depend on that clock, so all are reset.
    pub(crate) fn set_paused(&mut self, row: Row, reason: PauseReason, is_paused: bool) {
        let id = self.id(row);
        self.objects[id].clock.0.hold(reason, is_paused, self.now);
        self.actors.wake(row);
        self.actors.wake_body(row);
        self.actors.wake_reflexes(row);
    }

    /// Moves an actor's own clock forward in a skipped cut-scene. The skip runs the actor without
    /// alarms until it calls `return_from_skip`.
    pub(crate) fn skip_time(&mut self, actor: ObjectId, time: Time) {
        self.objects[actor].clock.0.gain(time);
    }

    /// Hands an actor back to the ordinary tick after a skip, paused again if the game had paused it.
    pub(crate) fn return_from_skip(&mut self, row: Row, is_paused_by_game: bool) {
        self.actors.wake(row);
        if is_paused_by_game {
            self.set_paused(row, PauseReason::Game, true);
        }
    }

    /// After a reload, resets what the actor computed from the old files: reflex timers, drive
    /// rates, rest time and path.
    pub(crate) fn adapt_to_new_files(&mut self, content: &Content, row: Row) {
        let (id, kind, clock) = (self.id(row), self.kind(content, row), self.clock(row));
        let head = &mut self.actors.heads.0[row];
        let fresh = Head::new(head.random.clone(), &kind.reflexes, clock);
        let timers = [&mut head.blink_at, &mut head.shift_at, &mut head.glance_at];
        for (timer, first) in
            timers.into_iter().zip([fresh.blink_at, fresh.shift_at, fresh.glance_at])
        {
            if *timer == Time::NEVER || first == Time::NEVER {
                *timer = first;
            }
        }
        self.objects[id].push_drives(content, self.now, |_| 0.0);
        let mind = self.mind_mut(row);
        mind.poll_at = Time::ZERO;
        mind.rests_until = mind.rests_until.min(clock + kind.rest.lasts.most);
        self.reroute(row);
        self.actors.wake(row);
        self.actors.wake_reflexes(row);
    }
}
