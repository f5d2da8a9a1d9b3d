//! Changing a body's intent. A body coasts until its alarm, so each change also wakes it.

use glam::Vec3;

use crate::base::geometry::Pose;
use crate::base::{Name, Row, Time};
use crate::message::Reason;
use crate::state::{Category, CurrentStep, GazeState, Intent, Sampling, State};

/// If the game moves a body more than this many metres in one update, the body needs a new path.
const REPLAN_DISTANCE: f32 = 0.5;

impl State {
    #[inline]
    pub(super) fn store_intent(&mut self, row: Row, intent: Intent) {
        let (most, pool) = (self.actors.most_spares(), &mut self.scratch.spare_intents);
        let boxed = &mut self.actors.bodies.0[row].intent.0;
        if matches!(intent, Intent::Stand) {
            boxed.take().into_iter().for_each(|old| pool.give_back(old, most));
        } else if let Some(old) = boxed {
            old.set(intent);
        } else {
            *boxed = Some(pool.boxed(intent));
        }
    }

    /// `Intent::Stand` is reported as done at once.
    pub(crate) fn set_intent(&mut self, row: Row, intent: Intent) {
        self.drop_intent(row);
        let body = &mut self.actors.bodies.0[row];
        body.report = matches!(intent, Intent::Stand).then_some(Ok(()));
        body.giving_way.take_if(|giving| {
            giving.home = None;
            giving.is_returning || !matches!(intent, Intent::Walk(_) | Intent::Accompany(_))
        });
        self.store_intent(row, intent);
        self.note_long_walk(row);
        self.actors.wake_body(row);
    }

    pub(crate) fn stop_body(&mut self, row: Row) {
        if self.actors.bodies[row].is_travelling() {
            self.actors.movements.0[row].velocity = Vec3::ZERO;
        }
        self.drop_intent(row);
    }

    /// Keeps the velocity until the body is steered, so that it does not stop between two moves.
    fn drop_intent(&mut self, row: Row) {
        let (id, body) = (self.id(row), &mut self.actors.bodies.0[row]);
        if let (Intent::Leap(leap), false) = (&*body.intent, body.moved_by_game) {
            self.objects.place(id, Pose { at: leap.to, ..self.objects.pose(id) });
        }
        body.report = None;
        body.clips.iter_mut().for_each(|clips| clips.standing_until = Time::ZERO);
        if !matches!(*body.intent, Intent::Stand) {
            self.store_intent(row, Intent::Stand);
            self.actors.wake_body(row);
        }
    }

    /// Ends the body's intent by putting it at this pose.
    pub(crate) fn warp_body(&mut self, row: Row, pose: Pose) {
        self.actors.bodies.0[row].giving_way = None;
        self.store_intent(row, Intent::Stand);
        self.drop_intent(row);
        self.objects.place(self.id(row), pose);
        self.note_moved(self.id(row));
        self.actors.wake_body(row);
    }

    /// Moves a body that travels unseen, and stores its intent's progress.
    pub(crate) fn hop_body(&mut self, row: Row, pose: Pose, intent: Intent) {
        let id = self.id(row);
        self.store_intent(row, intent);
        self.objects.place(id, pose);
        self.note_moved(id);
        self.note_long_walk(row);
    }

    /// Stops a body where it is, and has it start its move afresh. Call before and after it travels unseen.
    pub(crate) fn restart_body(&mut self, row: Row) {
        self.freeze_body(row);
        let (clock, body) = (self.clock(row), &mut self.actors.bodies.0[row]);
        (body.heading, body.giving_way) = (None, None);
        if let Some(walk) = body.walk_mut() {
            walk.restart(clock);
            (walk.bottleneck, walk.record) = (None, (f32::MAX, clock, 0));
        }
        self.actors.wake_body(row);
    }

    /// Has a traveller check its path, because the ground has changed. A leap flies over anything, and goes on.
    pub(crate) fn reroute(&mut self, row: Row) {
        let body = &mut self.actors.bodies.0[row];
        if let Some(walk) = body.walk_mut() {
            (walk.needs_replan, walk.has_new_ground) = (true, true);
        }
        if body.is_travelling() {
            self.actors.wake_body(row);
        }
    }

    /// Has the bodies that may overlap this box be steered, though they stand still.
    pub(super) fn wake_bodies_in(&mut self, min: Vec3, max: Vec3) {
        let range = min.distance(max) / 2.0 + self.objects.widest_actor();
        let (objects, actors) = (&self.objects, &mut self.actors);
        objects.near(
            Category::Actors,
            min.midpoint(max),
            range,
            Sampling::Whole,
            |_| true,
            |id, _, _| {
                let row =
                    objects[id].row.filter(|row| actors.movements[*row].velocity == Vec3::ZERO);
                row.into_iter().for_each(|row| actors.wake_body(row));
            },
        );
    }

    /// Starts the move afresh, because the actor has been moved.
    pub(super) fn replan(&mut self, row: Row) {
        let (clock, at) = (self.clock(row), self.pose(row).at);
        self.actors.bodies.0[row].giving_way = None;
        match self.actors.bodies.0[row].intent.0.as_deref_mut() {
            Some(Intent::Walk(walk)) => walk.restart(clock),
            Some(Intent::Accompany(company)) => company.chase = None,
            Some(Intent::Leap(leap)) => leap.restart(at, clock),
            _ => {}
        }
        self.actors.wake_body(row);
    }

    /// Tells the mind how the intent went. After a failure the intent stays, and the body tries again.
    pub(crate) fn report_move(&mut self, row: Row, report: Result<(), Reason>) {
        if report.is_ok() {
            self.store_intent(row, Intent::Stand);
        }
        self.actors.bodies.0[row].report = Some(report);
        self.actors.wake(row);
    }

    /// Lets the step after a walk start from the moment of arrival, this long before the end of the tick.
    pub(crate) fn note_arrival(&mut self, row: Row, early: Time) {
        let clock = self.clock(row);
        if let Some(CurrentStep::Moving { due, .. }) =
            self.goal_mut(self.body_thread(row)).map(|goal| &mut goal.doing)
        {
            due.get_or_insert(clock - early);
        }
    }

    pub(crate) fn take_move_report(&mut self, row: Row) -> Option<Result<(), Reason>> {
        self.actors.bodies.0[row].report.take()
    }

    pub(crate) fn set_moved_by_game(&mut self, row: Row, moved_by_game: bool) {
        let body = &mut self.actors.bodies.0[row];
        if std::mem::replace(&mut body.moved_by_game, moved_by_game) != moved_by_game {
            self.replan(row);
        }
    }

    /// Takes the pose of a body that the game moves.
    pub(crate) fn set_pose_from_game(&mut self, row: Row, pose: Pose) {
        let was_shoved = pose.at.distance(self.pose(row).at) > REPLAN_DISTANCE;
        if was_shoved {
            self.note_teleport(self.id(row));
        }
        self.objects.place(self.id(row), pose);
        self.note_moved(self.id(row));
        if was_shoved {
            self.replan(row);
        }
    }

    /// Sets the level of detail.
    pub(crate) fn set_far(&mut self, row: Row, is_far: bool) {
        if std::mem::replace(&mut self.actors.movements.0[row].is_far, is_far) != is_far {
            if self.actors.heads[row].looking != GazeState::Ahead {
                self.actors.heads.0[row].looking = GazeState::Ahead;
            }
            // Its next poll may be far off.
            if !is_far {
                self.prompt(row);
            }
            self.actors.wake_body(row);
            self.actors.wake_reflexes(row);
        }
    }

    /// Remembers the clip for choosing the next transition, and returns the one before it.
    pub(crate) fn replace_last_clip(&mut self, row: Row, clip: Name) -> Option<Name> {
        self.actors.bodies.0[row].clips.get_or_insert_default().last.replace(clip)
    }

    /// If the clip is a transition, the body stands still for as long as `transition` says.
    pub(crate) fn set_walk_clip(&mut self, row: Row, clip: Option<Name>, transition: Option<Time>) {
        let (clock, body) = (self.clock(row), &mut self.actors.bodies.0[row]);
        let clips = body.clips.get_or_insert_default();
        (clips.walking, clips.standing_until) = (clip, clock + transition.unwrap_or(Time::ZERO));
        if let Some(lasts) = transition {
            // Standing for a transition does not count as being stuck.
            body.walk_mut().into_iter().for_each(|walk| walk.best.1 += lasts);
            self.actors.movements.0[row].velocity = Vec3::ZERO;
            self.actors.wake_body(row);
        }
    }
}
