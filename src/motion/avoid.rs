//! Keeping clear of other actors. A walker tries a fan of directions, takes the one that best trades a
//! detour against a collision, and whatever it picks is then stopped short of anyone's personal space.

use glam::Vec3;
use smallvec::SmallVec;

use super::mover::Mover;
use crate::base::Row;
use crate::base::geometry::{level, rotated};
use crate::space::Hint;
use crate::state::{Aim, Crowds};

/// Seconds. A collision further off is not avoided yet.
pub(super) const HORIZON: f32 = 1.5;
/// Metres that it likes to keep beyond touching.
const COMFORT: f32 = 0.06;
const LOOK_AROUND: f32 = 3.0;
const NEIGHBOURS: usize = 8;
/// Radians. Right comes first and costs less, so two who meet head-on pass on the same hand.
const FAN: [f32; 13] = [0.0, -0.2, 0.2, -0.45, 0.45, -0.75, 0.75, -1.1, 1.1, -1.5, 1.5, -1.9, 1.9];

#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    /// None for a solid prop that the ground was not built around.
    pub(super) row: Option<Row>,
    offset: Vec3,
    velocity: Vec3,
    /// The two radii.
    clearance: f32,
}

impl Neighbour {
    pub(super) fn is_close(&self) -> bool {
        self.offset.length() < self.clearance + 0.4
    }

    fn seconds_to_contact(&self, velocity: Vec3) -> f32 {
        let closing = velocity - self.velocity;
        let along = self.offset.dot(closing);
        let outside =
            self.offset.length_squared() - (self.clearance + COMFORT) * (self.clearance + COMFORT);
        let discriminant = along * along - closing.length_squared() * outside;
        if along <= 0.0 || discriminant <= 0.0 {
            return f32::INFINITY;
        }
        ((along - discriminant.sqrt()) / closing.length_squared()).max(0.0)
    }
}

impl Mover<'_, '_> {
    /// The nearest few, but for the one it is walking to and those who share its seat.
    pub(super) fn neighbours(self, heading_for: Option<Aim>) -> SmallVec<[Neighbour; 16]> {
        let Self { state, env, .. } = self;
        let mut neighbours = SmallVec::<[Neighbour; 16]>::new();
        // On a graph there is no room to step aside, so walkers pass through each other.
        if !self.kind.avoids || env.ground.is_graph() {
            return neighbours;
        }
        let me = state.id(self.row);
        let partner = state.mind(self.row).pairing.map(|pairing| pairing.other);
        let is_body = |kind| {
            let kind = &env.content.kinds[kind];
            if kind.actor { kind.avoids } else { kind.solid }
        };
        let range = LOOK_AROUND + 2.0 * self.radius;
        state.objects.near(
            self.pose.at,
            range,
            Crowds::Sampled(self.row.0.into()),
            is_body,
            |id, kind, _| {
                if state.objects.whole(id) == me {
                    return;
                }
                let (object, offset) =
                    (&state.objects[id], state.objects.pose(id).at - self.pose.at);
                let is_exempt = match heading_for {
                    Some(Aim::Object(target) | Aim::Slot(target, _)) if target == id => true,
                    Some(Aim::Slot(seat, _)) => {
                        state.objects[seat].claims.iter().any(|(_, user)| Some(*user) == object.row)
                    }
                    Some(_) => object.row.is_some() && object.row == partner,
                    None => false,
                };
                if !is_exempt && offset.y.abs() < 1.5 && object.footprint.is_none() {
                    neighbours.push(Neighbour {
                        row: object.row,
                        offset: level(offset),
                        velocity: object
                            .row
                            .map_or(Vec3::ZERO, |row| level(state.actors.strides[row].velocity)),
                        clearance: self.radius + object.scale * env.content.kinds[kind].radius,
                    });
                }
            },
        );
        if neighbours.len() > NEIGHBOURS {
            neighbours
                .sort_by(|a, b| a.offset.length_squared().total_cmp(&b.offset.length_squared()));
            neighbours.truncate(NEIGHBOURS);
        }
        neighbours
    }

    pub(super) fn way_round(
        self,
        straight: Vec3,
        speed: f32,
        horizon: f32,
        before: Option<Vec3>,
        neighbours: &[Neighbour],
    ) -> Vec3 {
        let (mut best, mut least) = (straight, f32::INFINITY);
        for angle in FAN {
            let detour = angle.abs() + if angle > 0.0 { 0.1 } else { 0.0 };
            if detour >= least {
                break;
            }
            let direction = rotated(straight, angle);
            let contact = first_contact(direction * speed, neighbours).min(horizon);
            let danger = if contact < horizon { 0.5 + 0.6 / (contact + 0.2) } else { 0.0 };
            let dithering = before.map_or(0.0, |before| 0.4 * (1.0 - before.dot(direction)));
            let cost = detour + danger + dithering;
            if cost < least && !self.hits_wall(direction) {
                (best, least) = (direction, cost);
            }
        }
        best
    }

    fn hits_wall(self, direction: Vec3) -> bool {
        let (from, probe) = (self.pose.at, direction * self.radius);
        let to = self.env.ground.slide(
            from,
            probe,
            self.radius,
            &self.state.closed_doors,
            &mut Hint::default(),
        );
        (to - from).dot(direction) < 0.6 * self.radius
    }

    /// Whether the ground between here and a point is so full of actors that it will get no nearer.
    pub(super) fn is_crowded(self, point: Vec3) -> bool {
        let (distance, radius) = (level(point - self.pose.at).length(), self.radius);
        let (me, mut covered) = (self.state.id(self.row), 0.0);
        let kinds = &self.env.content.kinds;
        let is_body = |kind| kinds[kind].actor || kinds[kind].solid;
        self.state.objects.near(
            point,
            distance + 2.0 * radius,
            Crowds::Whole,
            is_body,
            |id, _, _| {
                if id != me {
                    let radius = self.state.radius_of(self.env.content, id);
                    covered += radius * radius;
                }
            },
        );
        let free = (distance - 2.0 * radius).max(0.0);
        covered > 0.25 * free * free
    }
}

pub(super) fn first_contact(velocity: Vec3, neighbours: &[Neighbour]) -> f32 {
    neighbours
        .iter()
        .map(|neighbour| neighbour.seconds_to_contact(velocity))
        .fold(f32::INFINITY, f32::min)
}

/// The step, bent around anyone that it would come too near to. Two who already overlap can part.
pub(super) fn clear_of(mut step: Vec3, neighbours: &[Neighbour]) -> Vec3 {
    for _ in 0..3 {
        let mut is_clear = true;
        for neighbour in neighbours {
            let (apart, allowed) =
                (step - neighbour.offset, neighbour.clearance.min(neighbour.offset.length()));
            if apart.length() < allowed - 1e-4 {
                step = neighbour.offset + apart.normalize_or_zero() * allowed;
                is_clear = false;
            }
        }
        if is_clear {
            return step;
        }
    }
    Vec3::ZERO
}

/// The actor, standing or close by, who is first in the way along this leg.
pub(super) fn blocker(leg: Vec3, neighbours: &[Neighbour]) -> Option<Row> {
    let lasting =
        neighbours.iter().filter(|other| other.velocity == Vec3::ZERO || other.is_close());
    let contacts = lasting.map(|other| {
        (Neighbour { velocity: Vec3::ZERO, ..*other }.seconds_to_contact(level(leg)), other.row)
    });
    contacts.filter(|(share, _)| *share <= 1.0).min_by(|a, b| a.0.total_cmp(&b.0))?.1
}
