//! Builds the list of path points between two mesh points.

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::Corners;
use super::access::{Access, Gate};
use super::legs::Leg;
use super::level_floor::THICKNESS;
use super::mesh::{Bend, Mesh, MeshPoint, Via};

/// The distance between floor height samples along a leg, in metres.
const SAMPLE_SPACING: f64 = 0.2;
const SAMPLES_AHEAD: f64 = 20.0;
/// How far above or below those samples a walker may be.
const MAX_HEIGHT_ERROR: f64 = 0.1;

#[derive(Default)]
pub(crate) struct Route {
    /// Without the start.
    pub(crate) corners: Corners,
    /// The first gate, and the index of the corner at which the walker reaches it. A passage leads to the next corner.
    pub(crate) gate: Option<(Gate, usize)>,
}

impl Route {
    pub(super) fn push_gate(&mut self, gate: Gate, at: Vec3) {
        self.gate.get_or_insert((gate, self.corners.len()));
        self.corners.push(at);
    }
}

impl Mesh {
    pub(crate) fn is_straight(&self, from: MeshPoint, to: MeshPoint, access: Access) -> bool {
        let stop = self.raycast(from.cell, from.at.xz(), to.at.xz(), access);
        stop.wall.is_none() && self.is_on_floor_of(stop.cell, to)
    }

    fn is_on_floor_of(&self, cell: u32, spot: MeshPoint) -> bool {
        let rise = || (self.with_height(cell, spot.at.xz(), spot.at.y).y - spot.at.y).abs();
        cell == spot.cell || self.headroom().is_none_or(|headroom| rise() < headroom / 2.0)
    }

    /// Appends the path's points after `from`. For connected points, it fails only if the search
    /// does.
    pub(crate) fn route(
        &self,
        from: MeshPoint,
        to: MeshPoint,
        access: Access,
        out: &mut Route,
    ) -> Option<()> {
        let terrain = self.terrain(from.cell, access)?;
        let is_cheapest = terrain.cost <= access.least_cost().min(self.least_passage_cost);
        let start = Bend::new(from.at.xz(), from.cell, 0.0, Via::Corner);
        let is_best = is_cheapest && !self.is_obstructed(&start, to.at.xz(), Leg::Last, &access);
        if !((is_best || !cfg!(feature = "navmesh"))
            && self.is_straight(from, to, access.within(terrain)))
        {
            let mut bends = self.search(from, to, access)?;
            if access.has_costs() {
                self.straighten(start, &mut bends, access.without_gates());
            }
            bends.pop();
            for bend in bends {
                let at = self.position_of(bend, from.at.y);
                match bend.via {
                    Via::Corner | Via::Border => out.corners.push(at),
                    Via::Door(door) => out.push_gate(Gate::Door(door), at),
                    Via::Passage(index) => {
                        let passage = self.passages[index as usize];
                        let near =
                            self.with_height(passage.from.cell, passage.from.at.xz(), from.at.y);
                        out.push_gate(Gate::Passage(passage.prop), near.as_vec3());
                        out.corners.push(passage.to.at.as_vec3());
                    }
                }
            }
        }
        out.corners.push(to.at.as_vec3());
        Some(())
    }

    fn position_of(&self, bend: Bend, flat_height: f64) -> Vec3 {
        #[cfg(feature = "navmesh")]
        if let (Some(Some(fan)), Some(_)) =
            (self.turns.fans.get(bend.corner as usize), &self.floors)
        {
            // Always in the same cell, so that it does not matter which path came first.
            let find = || self.with_height(self.edge(fan.ends[0]).cell, bend.at, 0.0).y as f32;
            let height = *self.turns.heights[bend.corner as usize].get_or_init(find);
            return Vec3::new(bend.at.x as f32, height, bend.at.y as f32);
        }
        self.with_height(bend.cell, bend.at, flat_height).as_vec3()
    }

    #[cfg(not(feature = "navmesh"))]
    fn search(&self, from: MeshPoint, to: MeshPoint, access: Access) -> Option<Vec<Bend>> {
        self.is_straight(from, to, access.without_gates()).then(Vec::new)
    }

    /// A search crosses borders only at certain points. This drops the kinks that gain nothing.
    fn straighten(&self, mut anchor: Bend, bends: &mut Vec<Bend>, access: Access) {
        let mut after = bends.clone().into_iter().skip(1);
        bends.retain(|bend| {
            let next = after.next().filter(|next| matches!(next.via, Via::Corner | Via::Border));
            let is_needless = bend.via == Via::Border
                && next.is_some_and(|next| {
                    !self.is_obstructed(&anchor, next.at, Leg::Last, &access)
                        && self
                            .cost_of_line(anchor, next, access)
                            .is_some_and(|cost| anchor.cost + cost <= next.cost + 1e-6)
                });
            if !is_needless {
                anchor = *bend;
            }
            !is_needless
        });
    }

    fn cost_of_line(&self, from: Bend, to: Bend, access: Access) -> Option<f64> {
        let (mut cost, mut entered) = (0.0, from.at);
        let stop = self.raycast_visiting(from.cell, from.at, to.at, access, |cell, left| {
            let each_metre =
                self.terrain(cell, access).map_or(f32::INFINITY, |terrain| terrain.cost);
            cost += f64::from(each_metre) * std::mem::replace(&mut entered, left).distance(left);
        });
        let end = MeshPoint { cell: to.cell, at: self.with_height(to.cell, to.at, 0.0) };
        (stop.wall.is_none() && self.is_on_floor_of(stop.cell, end)).then_some(cost)
    }

    /// How far toward `to` a straight line keeps to the floor, looking a few metres ahead. `None` if it does so
    /// all the way.
    pub(super) fn follow_floor(&self, from: MeshPoint, to: Vec3) -> Option<Vec3> {
        let way: DVec2 = to.xz().as_dvec2() - from.at.xz();
        let mut is_level = (to.y - from.at.y as f32).abs() <= THICKNESS;
        // A leg ends on a corner of the walls, which would stop the ray.
        let end = from.at.xz() + 0.999 * way;
        let stop = self.raycast_visiting(from.cell, from.at.xz(), end, Access::FREE, |cell, _| {
            is_level &= self
                .level_floor(cell)
                .is_some_and(|it| (it.base - to.y).abs() <= THICKNESS / 2.0 + 1e-3);
        });
        if is_level && stop.wall.is_none() {
            return None;
        }
        let count = (way.length() / SAMPLE_SPACING).ceil();
        // The rises per sample that pass near all the samples so far.
        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        let (mut spot, mut farthest) = (from, None);
        for sample in (1..=count.min(SAMPLES_AHEAD) as u32).map(f64::from) {
            let at = from.at.xz() + way * (sample / count);
            let height = if sample == count {
                to.y.into()
            } else {
                spot = self.slide(spot, at - spot.at.xz(), Access::FREE);
                spot.at.y
            };
            let rise = height - from.at.y;
            if (least..=most).contains(&(rise / sample)) {
                farthest =
                    (sample < count).then(|| Vec3::new(at.x as f32, height as f32, at.y as f32));
            }
            least = least.max((rise - MAX_HEIGHT_ERROR) / sample);
            most = most.min((rise + MAX_HEIGHT_ERROR) / sample);
            if least > most {
                break;
            }
        }
        farthest
    }
}
