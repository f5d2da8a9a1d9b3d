//! Changing whom an actor works with and for. A mind sleeps until its alarm, so each change wakes those it concerns.

use crate::base::{Name, ObjectId, Random, Row, Stream, Time, Value};
use crate::content::{Content, current};
use crate::message::PerformanceId;
use crate::state::{Avatar, CurrentStep, Head, Pairing, PauseReason, Role, State};

impl State {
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

    pub(crate) fn end_rest(&mut self, row: Row) {
        self.mind_mut(row).rests_until = Time::ZERO;
        self.actors.wake(row);
    }

    /// Its alarm was set for when its drives would have reached their thresholds.
    pub(crate) fn wake_for_new_rates(&mut self, row: Row) {
        self.actors.wake(row);
    }

    /// Sets a value that the actor keeps for another object.
    pub(crate) fn set_toward(
        &mut self,
        content: &Content,
        row: Row,
        (other, name): (ObjectId, &Name),
        value: Value,
    ) -> Result<(), String> {
        let kind = self.kind(content, row);
        let Some((_, start)) = kind.toward.iter().find(|(known, _)| known == name) else {
            return Err(format!("the kind `{}` has no `{name}` in its `toward`", kind.name));
        };
        value.check(start.ty())?;
        let (objects, kept) = (&self.objects, &mut self.actors.minds[row].toward.0);
        if kept.len().is_power_of_two() {
            kept.retain(|(id, ..)| objects.exists(*id));
        }
        match kept.binary_search_by(|(id, known, _)| (*id, known).cmp(&(other, name))) {
            Ok(index) => kept[index].2 = value,
            Err(index) => kept.insert(index, (other, name.clone(), value)),
        }
        self.actors.wake(row);
        Ok(())
    }

    /// After a load, gives each value of `toward` its current name. Returns the names of those that the files have lost.
    pub(crate) fn rename_toward(&mut self, content: &Content) -> Vec<Name> {
        let mut lost = Vec::new();
        for row in self.objects.ids().filter_map(|id| self.objects[id].row) {
            let declared = &content.kinds[self.objects[self.id(row)].kind].toward;
            let kept = &mut self.actors.minds[row].toward.0;
            kept.retain_mut(|(_, name, value)| {
                let now = current(&content.renames.toward, name);
                let found = declared
                    .iter()
                    .find(|(known, start)| *known == now && start.ty() == value.ty());
                lost.extend(found.is_none().then(|| name.clone()));
                found.map(|(known, _)| name.clone_from(known)).is_some()
            });
            kept.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        }
        lost
    }

    /// Makes the actor look at its Conditions and its schedule in this tick.
    pub(crate) fn prompt(&mut self, row: Row) {
        self.mind_mut(row).poll_at = Time::ZERO;
        self.actors.wake(row);
    }

    /// A large crowd is spread over one poll.
    pub(crate) fn prompt_everyone(&mut self) {
        for row in self.actors.minds.ids() {
            if self.row(self.id(row)) != Some(row) {
                continue;
            }
            if self.actors.is_large_crowd() {
                self.mind_mut(row).poll_at = Time::ZERO;
                self.objects.disturb(self.id(row));
            } else {
                self.prompt(row);
            }
        }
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
            let doing = self.actors.minds[member].main.goal.as_ref().map(|goal| &goal.doing);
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

    /// Moves an actor's own clock forward while the Stage's stands still, and wakes it if its alarm is then due.
    pub(crate) fn gain_time(&mut self, row: Row, time: Time) {
        let (id, alarm) = (self.id(row), self.actors.alarms[row]);
        self.objects[id].clock.0.gain(time);
        if alarm <= self.now + time {
            self.actors.wake(row);
        } else if alarm != Time::NEVER {
            self.actors.alarms.set(row, alarm - time);
        }
    }

    /// After a reload, resets what the actor computed from the old files: reflex timers, drive
    /// rates, rest time and path.
    pub(crate) fn adapt_to_new_files(&mut self, content: &Content, row: Row) {
        let (id, kind, clock) = (self.id(row), self.kind(content, row), self.clock(row));
        let head = &mut *self.actors.heads.0[row];
        // Heads without reflexes all have the same stream.
        if head.is_still() {
            head.random = Random::new(self.seed, Stream::Reflexes, self.objects[id].serial);
        }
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
