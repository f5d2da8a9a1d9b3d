//! Finds the neighbours that a walker must avoid.

use glam::Vec3;
use smallvec::SmallVec;

use super::avoid::{Neighbour, PREFERRED_GAP, margin};
use super::mover::Mover;
use crate::base::geometry::level;
use crate::base::{ObjectId, Row};
use crate::content::Kind;
use crate::state::{Aim, Group, Intent, ResolvedTarget, Sampling, Walk};

/// How far a walker looks for neighbours, in metres from edge to edge.
pub(super) const NEIGHBOUR_RANGE: f32 = 3.0;
const MAX_NEIGHBOURS: usize = 8;

type Neighbours = SmallVec<[Neighbour; 2 * MAX_NEIGHBOURS]>;

fn keep_nearest(neighbours: &mut Neighbours) {
    if neighbours.len() > MAX_NEIGHBOURS {
        neighbours.sort_by(|a, b| a.to_edge.total_cmp(&b.to_edge));
        neighbours.truncate(MAX_NEIGHBOURS);
    }
}

fn is_body(kind: &Kind) -> bool {
    if kind.actor { kind.avoids } else { kind.solid }
}

impl Mover<'_, '_> {
    /// How to sample a very dense crowd. The sample changes each tick, so nobody is missed for
    /// long.
    pub(super) fn crowds(self) -> Sampling {
        let tick = self.state.now.bits() / self.state.dt.bits().max(1);
        Sampling::packed(self.radius, tick.wrapping_add(self.row.0.into()))
    }

    /// The nearest few neighbours, measured from edge to edge.
    pub(super) fn neighbours(self, walk: Option<&Walk>) -> Neighbours {
        let Self { state, env, .. } = self;
        let mut nearest = Neighbours::new();
        if !self.avoids() {
            return nearest;
        }
        let (kinds, me, crowds) = (&env.content.kinds, state.id(self.row), self.crowds());
        let mut farthest = NEIGHBOUR_RANGE + self.radius;
        for group in Group::bodies() {
            let Some(widest) = state.objects.largest_radius(group) else { continue };
            let range = NEIGHBOUR_RANGE + self.radius + widest + 0.01;
            let wanted = |kind| is_body(&kinds[kind]);
            state.objects.near_in(
                group,
                self.pose.at,
                range,
                crowds,
                wanted,
                |id, kind, squared| {
                    let object = &state.objects[id];
                    let radius = kinds[kind].radius * object.scale;
                    let to_edge = squared.sqrt() - radius;
                    if to_edge >= farthest || object.is_in_ground || state.objects.whole(id) == me {
                        return;
                    }
                    let offset = state.objects.pose(id).at - self.pose.at;
                    let room = walk.map_or(f32::INFINITY, |walk| self.max_clearance(id, walk));
                    if offset.y.abs() >= 1.5 || room <= 0.0 {
                        return;
                    }
                    let velocity =
                        object.row.map_or(Vec3::ZERO, |row| state.actors.movements[row].velocity);
                    nearest.push(Neighbour {
                        row: object.row,
                        offset: level(offset),
                        velocity: level(velocity),
                        clearance: room.min(self.radius + radius),
                        to_edge,
                        is_company: walk.is_some_and(|walk| self.is_company(id, to_edge, walk)),
                    });
                    if nearest.len() == 2 * MAX_NEIGHBOURS {
                        keep_nearest(&mut nearest);
                        farthest = nearest[MAX_NEIGHBOURS - 1].to_edge;
                    }
                },
            );
        }
        keep_nearest(&mut nearest);
        nearest
    }

    /// Visits the bodies that this one would touch, or come within `gap` metres of, if it stood at the point. Gives
    /// each one's row, its position and the sum of their radii.
    pub(super) fn bodies_near(
        self,
        point: Vec3,
        gap: f32,
        mut visit: impl FnMut(Option<Row>, Vec3, f32),
    ) {
        let (objects, me) = (&self.state.objects, self.state.id(self.row));
        let (kinds, crowds) = (&self.env.content.kinds, self.crowds());
        for group in Group::bodies() {
            let Some(widest) = objects.largest_radius(group) else { continue };
            let wanted = |kind| is_body(&kinds[kind]);
            objects.near_in(
                group,
                point,
                gap + self.radius + widest,
                crowds,
                wanted,
                |id, kind, squared| {
                    let (object, at) = (&objects[id], objects.pose(id).at);
                    let touching = self.radius + kinds[kind].radius * object.scale;
                    if squared.sqrt() < touching + gap
                        && !object.is_in_ground
                        && objects.whole(id) != me
                    {
                        visit(object.row, at, touching);
                    }
                },
            );
        }
    }

    pub(super) fn actors_near(self, point: Vec3, range: f32, mut visit: impl FnMut(Row)) {
        self.bodies_near(point, range, |row, _, _| row.into_iter().for_each(&mut visit));
    }

    fn is_company(self, other: ObjectId, to_edge: f32, walk: &Walk) -> bool {
        // After the last waypoint the path already stops short of the target.
        let is_target =
            walk.to == Aim::Target(ResolvedTarget::Object(other)) && walk.via.is_empty();
        let is_beside = |row: Row| {
            let intent = &*self.state.actors.bodies[row].intent;
            matches!(intent, Intent::Accompany(it) if it.beside && it.whom == self.state.id(self.row))
        };
        is_target
            || (to_edge < 4.0 * self.radius && self.state.objects[other].row.is_some_and(is_beside))
    }

    /// The largest distance, centre to centre, that the walker can keep from `other` and still
    /// arrive.
    fn max_clearance(&self, other: ObjectId, walk: &Walk) -> f32 {
        let Self { state, env, .. } = *self;
        let row = state.objects[other].row;
        match walk.to {
            Aim::Target(ResolvedTarget::Object(target)) if target == other => {
                walk.gap - margin(0.01, 2.0 * self.radius)
            }
            Aim::Slot(seat, mine) => {
                let place = |slot| state.slot_pose(env.content, seat, slot).0;
                let theirs = if other == seat {
                    Some(state.objects.pose(seat).at)
                } else {
                    let mut claims = state.objects[seat].claims.iter();
                    claims.find(|(_, user)| Some(*user) == row).map(|(slot, _)| place(*slot))
                };
                theirs.map_or(f32::INFINITY, |at| {
                    level(at - place(mine)).length()
                        - 1.2 * margin(PREFERRED_GAP, 2.0 * self.radius)
                })
            }
            _ => f32::INFINITY,
        }
    }
}
