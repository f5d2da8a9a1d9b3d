//! Plays a plan until all have arrived, and measures how that went.

use drama_princess::{Command, EventKind, ObjectId, Outcome, Stage};
use glam::{Vec3, Vec3Swizzles};

use super::plan::{Plan, RADIUS, Role};

const SPEED: f32 = 1.4;

pub struct Trial<'p> {
    plan: &'p Plan,
    pub stage: Stage,
    pub ids: Vec<ObjectId>,
    pub rate: f64,
    /// When each member got to its point.
    pub arrivals: Vec<Option<f64>>,
    pub faults: Vec<String>,
    /// The most by which two bodies overlapped, in metres.
    pub overlap: f32,
    /// How often a body turned back within half a second, at more than a creep.
    pub reversals: u32,
    /// The sum of all turns, in radians.
    pub turning: f32,
    /// The length of the longest walk, if nobody were in the way.
    longest: f32,
    /// For each member: its last direction of travel and when that was, and its facing.
    last: Vec<(Vec3, f64, Vec3)>,
}

impl<'p> Trial<'p> {
    pub fn new(plan: &'p Plan, rate: f64) -> Self {
        let stage = plan.stage();
        let id = |n| stage.actor(format!("a{n}")).unwrap().id();
        let ids: Vec<_> = (0..plan.cast.len()).map(id).collect();
        let (mut longest, mut arrivals) = (0.0_f32, Vec::new());
        for (member, &id) in plan.cast.iter().zip(&ids) {
            match member.role {
                Role::Walker(to) => stage.send(Command::go_to(id, to)),
                Role::Stick(_) => stage.send(Command::avatar(id)),
                Role::Idler => {}
                Role::Sitter => stage.send(Command::perform(id, "sit")),
                Role::Follower(whom) => stage.send(Command::perform(id, format!("follow_{whom}"))),
            }
            arrivals.push(Some(0.0));
            if let Role::Walker(to) | Role::Stick(to) = member.role {
                let path = [vec![member.at], stage.path(id, to).unwrap().expect("a way")].concat();
                let legs = path.windows(2).map(|leg| Vec3::from(leg[0]).distance(leg[1].into()));
                longest = longest.max(legs.sum());
                *arrivals.last_mut().unwrap() = None;
            }
        }
        let last = vec![(Vec3::ZERO, 0.0, Vec3::NEG_Z); ids.len()];
        let (faults, overlap, reversals, turning) = Default::default();
        Self {
            plan,
            stage,
            ids,
            rate,
            arrivals,
            faults,
            overlap,
            reversals,
            turning,
            longest,
            last,
        }
    }

    /// Time for the longest walk twice, and for all to go through the narrowest place one by one, 3 s apart.
    pub fn bound(&self) -> f64 {
        f64::from(2.0 * self.longest / SPEED) + 3.0 * self.ids.len() as f64 + 10.0
    }

    pub fn at(&self, n: usize) -> Vec3 {
        self.stage.actor(self.ids[n]).unwrap().position().into()
    }

    pub fn is_over(&self) -> bool {
        !self.faults.is_empty() || !self.arrivals.contains(&None)
    }

    /// Fails unless all arrive within `limit` seconds, with no fault. Returns when the last did.
    #[track_caller]
    pub fn clears_within(&mut self, limit: f64) -> f64 {
        self.run(limit);
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
        self.stage.time()
    }

    pub fn run(&mut self, limit: f64) {
        while !self.is_over() {
            self.tick();
            if self.stage.time() > limit && !self.is_over() {
                let late = (0..self.ids.len()).filter(|n| self.arrivals[*n].is_none());
                self.faults.push(format!(
                    "after {limit:.0} s, {:?} are on the way",
                    late.collect::<Vec<_>>()
                ));
            }
        }
    }

    pub fn tick(&mut self) {
        self.steer_sticks();
        self.stage.tick(1.0 / self.rate).unwrap();
        let time = self.stage.time();
        for event in self.stage.events() {
            let EventKind::GoalEnd { actor, outcome, reason, .. } = &event.kind else { continue };
            let n = self.ids.iter().position(|id| id == actor).unwrap();
            match (self.plan.cast[n].role, outcome) {
                (Role::Walker(to), Outcome::Done) if self.at(n).distance(to.into()) < 2.5 => {
                    self.arrivals[n] = Some(time);
                }
                (Role::Stick(_), _) => {}
                (role, _) => self.faults.push(format!(
                    "{time:.1} s: {n}, a {role:?}, ends as {outcome:?} {reason:?} at {}",
                    self.at(n)
                )),
            }
        }
        self.inspect();
    }

    /// As a player would: toward the next corner, ten times a second, and wriggling when held up.
    fn steer_sticks(&mut self) {
        let time = self.stage.time();
        if (time * 10.0).floor() == ((time - 1.0 / self.rate) * 10.0).floor() {
            return;
        }
        for (n, member) in self.plan.cast.iter().enumerate() {
            let (Role::Stick(to), None) = (member.role, self.arrivals[n]) else { continue };
            let (id, at) = (self.ids[n], self.at(n));
            let corners = self.stage.path(id, to).unwrap().unwrap_or_default();
            let next =
                corners.into_iter().map(Vec3::from).find(|corner| corner.distance(at) > 0.15);
            let mut way = (next.unwrap_or(at) - at).with_y(0.0).normalize_or_zero();
            let velocity = Vec3::from(self.stage.actor(id).unwrap().velocity());
            if velocity.length() < 0.5 * SPEED {
                let right = Vec3::new(-way.z, 0.0, way.x);
                way = match time % 6.0 {
                    ..2.5 => way + right,
                    ..5.5 => way - right,
                    _ => -way,
                };
            }
            if at.distance(to.into()) < if velocity.length() < 0.1 * SPEED { 1.0 } else { 0.3 } {
                (way, self.arrivals[n]) = (Vec3::ZERO, Some(time));
            }
            self.stage.send(Command::follow_input(id, way.normalize_or_zero().to_array()));
        }
    }

    fn inspect(&mut self) {
        let (time, places) =
            (self.stage.time(), (0..self.ids.len()).map(|n| self.at(n)).collect::<Vec<_>>());
        for (n, (at, member)) in places.iter().zip(&self.plan.cast).enumerate() {
            let radius = RADIUS * member.scale;
            let inset = if self.plan.has_stairs() { 0.0 } else { 0.95 } * radius;
            let edges = [Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z].map(|way| at + way * inset);
            if !edges.iter().all(|edge| self.plan.is_floor(edge.x, edge.z)) {
                self.faults.push(format!("{time:.1} s: {n} is in a wall at {at}"));
            }
            for (other, theirs) in places[..n].iter().zip(&self.plan.cast) {
                if (at.y - other.y).abs() > 2.0 {
                    continue;
                }
                let overlap = radius + RADIUS * theirs.scale - at.xz().distance(other.xz());
                self.overlap = self.overlap.max(overlap);
                if overlap > 0.03 {
                    self.faults
                        .push(format!("{time:.2} s: {n} overlaps the one at {other} by {overlap}"));
                }
            }
            let actor = self.stage.actor(self.ids[n]).unwrap();
            let (velocity, facing, last) =
                (Vec3::from(actor.velocity()), Vec3::from(actor.facing()), &mut self.last[n]);
            self.turning +=
                libm::acosf(facing.dot(std::mem::replace(&mut last.2, facing)).clamp(-1.0, 1.0));
            if velocity.length() > 0.2 * SPEED {
                self.reversals +=
                    u32::from(time - last.1 < 0.5 && last.0.dot(velocity.normalize()) < -0.5);
                (last.0, last.1) = (velocity.normalize(), time);
            }
        }
    }
}
