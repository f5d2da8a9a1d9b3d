//! What the movement phase writes: coasting, turning, and applying the result of steering.
//!
//! Carried props are not moved here, but once for all actors by `move_carried_props`.

use glam::{Vec3, Vec3A};

use crate::base::{Row, Time, geometry};
use crate::content::Content;
use crate::navigation::Hint;
use crate::state::{Intent, Movement, State};

/// The result of steering: a body's new position, and its velocity from there.
pub(crate) struct Course {
    pub(crate) to: Vec3,
    pub(crate) remainder: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) heading: Option<Vec3>,
    pub(crate) turn_seconds: f32,
    /// How long it can keep this velocity without being steered.
    pub(crate) coast: Time,
    pub(crate) steers_last: bool,
    pub(crate) hint: Hint,
}

impl State {
    /// Moves the bodies that keep their velocity in this tick, and lists the rest in `to_steer`.
    /// With no `rows`, it is for all.
    pub(crate) fn coast(
        &mut self,
        content: &Content,
        rows: Option<&[Row]>,
        to_steer: &mut Vec<Row>,
    ) {
        match rows {
            Some(rows) => to_steer.extend(rows),
            None => self.coast_within_cells(to_steer),
        }
        let dt = self.dt.seconds_f32();
        to_steer.retain(|&row| {
            let Movement { due, velocity, remainder, object, is_turning, .. } =
                self.actors.movements[row];
            if due > self.now {
                let (to, remainder) =
                    geometry::stepped(self.objects.pose(object).at, velocity * dt + remainder);
                self.objects.put(object, to);
                self.actors.movements.0[row].remainder = remainder;
                if is_turning {
                    self.turn_body(content, row, dt);
                }
            }
            due <= self.now
        });
    }

    /// The fast path: moves the bodies that need only one addition, and lists the rest.
    fn coast_within_cells(&mut self, rest: &mut Vec<Row>) {
        let (now, dt, movements) = (self.now, self.dt.seconds_f32(), &mut *self.actors.movements.0);
        self.actors.at_rest.0.resize(movements.len().div_ceil(64), 0);
        let mut try_move = self.objects.mover_within_cell();
        let blocks = movements.chunks_mut(64).zip(&mut self.actors.at_rest.0);
        for (block, (movements, at_rest)) in blocks.enumerate() {
            let mut left = !*at_rest;
            while let Some(movement) = movements.get_mut(left.trailing_zeros() as usize) {
                let within = left.trailing_zeros();
                left &= left - 1;
                let step = Vec3A::from(movement.velocity) * dt + Vec3A::from(movement.remainder);
                if movement.due <= now
                    || movement.is_turning
                    || !try_move(movement.object, step, &mut movement.remainder)
                {
                    rest.push(Row(block as u32 * 64 + within));
                } else if movement.due == Time::NEVER && movement.velocity == Vec3::ZERO {
                    *at_rest |= u64::from(step == Vec3A::ZERO) << within;
                }
            }
        }
    }

    fn turn_body(&mut self, content: &Content, row: Row, dt: f32) {
        let (facing, wanted) = (self.pose(row).facing, self.actors.bodies[row].heading);
        let turned = match wanted {
            Some(wanted) if self.actors.movements[row].is_far => wanted,
            Some(wanted) => {
                geometry::turned_toward(facing, wanted, self.kind(content, row).turn_speed * dt)
            }
            None => facing,
        };
        self.objects.turn(self.id(row), turned);
        self.actors.movements.0[row].is_turning = wanted.is_some_and(|wanted| wanted != turned);
    }

    /// Moves a body that has been steered, and sets when it is next steered. `intent` is steering's
    /// updated copy, which is taken.
    #[inline]
    pub(crate) fn set_course(
        &mut self,
        content: &Content,
        row: Row,
        intent: &mut Intent,
        course: Course,
    ) {
        let Course { to, remainder, velocity, heading, turn_seconds, coast, steers_last, hint } =
            course;
        self.store_intent(row, std::mem::take(intent));
        let (id, body) = (self.id(row), &mut self.actors.bodies.0[row]);
        (body.hint, body.heading) = (hint, heading);
        // A body that the game moves is steered in every tick for as long as it moves or turns.
        let asks_game = body.moved_by_game
            && (velocity != Vec3::ZERO
                || heading.is_some_and(|it| it != self.objects.pose(id).facing));
        let due = if asks_game { self.now } else { self.now + coast };
        let movement = &mut self.actors.movements.0[row];
        *movement =
            Movement { due, velocity, remainder, steers_last, is_turning: false, ..*movement };
        if !body.moved_by_game {
            self.objects.put(id, to);
            self.turn_body(content, row, turn_seconds);
        }
        self.note_long_walk(row);
        if self.sprint(content, row).is_some() {
            self.actors.sprinters.0.insert(row);
        }
    }

    /// The body's speed, if that is more than its kind can run.
    fn sprint(&self, content: &Content, row: Row) -> Option<f32> {
        let squared = self.actors.movements[row].velocity.length_squared();
        let usual = || 1.01 * self.kind(content, row).top_speed();
        (squared > 0.0 && squared > usual() * usual()).then(|| squared.sqrt())
    }

    /// Call before a tick's Commands, and when bodies have been steered.
    pub(crate) fn find_fastest_sprint(&mut self, content: &Content) {
        let (mut sprinters, mut fastest) = (std::mem::take(&mut self.actors.sprinters.0), 0.0_f32);
        sprinters.retain(|row| {
            self.sprint(content, row).inspect(|it| fastest = fastest.max(*it)).is_some()
        });
        (self.actors.sprinters.0, self.scratch.fastest_sprint) = (sprinters, fastest);
    }

    /// Stops steering a paused body. It keeps its intent, and is steered again when the pause ends.
    pub(crate) fn freeze_body(&mut self, row: Row) {
        let movement = &mut self.actors.movements.0[row];
        *movement = Movement { is_far: movement.is_far, ..Movement::at_rest(movement.object) };
    }

    /// Gives a body that hops through `skip_time` a velocity for Conditions to read. Nothing moves by it.
    pub(crate) fn note_pace(&mut self, row: Row, velocity: Vec3) {
        if self.scratch.is_skipping_time {
            self.actors.movements.0[row].velocity = velocity;
        }
    }

    /// Counts one tick of a skipped cut-scene. The Stage's clock stands still during a skip, so the
    /// body's alarm has to come one tick earlier instead.
    pub(crate) fn skip_body_tick(&mut self, row: Row) {
        let due = &mut self.actors.movements.0[row].due;
        if *due != Time::NEVER {
            *due = *due - self.dt;
        }
    }

    /// Moves parts and carried props to follow their actors. Runs after all actors have moved.
    pub(crate) fn move_carried_props(&mut self) {
        for row in self.carriers.except(&self.actors.at_rest) {
            self.objects.update_mounted(self.actors.movements[row].object);
        }
    }

    /// For checking that nothing has moved an actor and left its props behind.
    pub(crate) fn are_carried_props_in_place(&self) -> bool {
        self.carriers.rows().all(|row| self.objects.are_mounted_in_place(self.id(row)))
    }

    /// Like `move_carried_props`, for one actor in a skipped cut-scene.
    pub(crate) fn move_props_carried_by(&mut self, row: Row) {
        self.objects.update_mounted(self.id(row));
    }
}
