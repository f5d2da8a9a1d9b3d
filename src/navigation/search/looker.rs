//! One step of a search: passing a view cone through cells.

use glam::{DVec2, Vec3Swizzles};
use smallvec::{SmallVec, smallvec};

use super::bypasses::Bypass;
use super::cone::{Cone, Sighting, Window};
use super::frontier::{Advance, Frontier, Node, Place, View};
use super::turning_points::Shadow;
use crate::navigation::access::{Access, Gate, Terrain};
use crate::navigation::legs::Leg;
use crate::navigation::mesh::{Bend, EPSILON, Mesh, MeshPoint, Via, nearest_on_segment};
use crate::navigation::turns::MIXED;

/// The metres between the points at which a path can cross into another terrain.
const CROSSING_SPACING: f64 = 1.0;
const MAX_CROSSINGS_PER_EDGE: f64 = 255.0;
/// A walker goes this many metres out of its way to avoid opening a door.
const DOOR_COST: f64 = 1.0;
/// A cone is dropped only for a way that is cheaper by more than this, which is not rounding error.
const CLEARLY_CHEAPER: f64 = 1e-5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bending {
    AtTurningPoints,
    /// Rounding can hide an almost straight turning point. Turning at every corner is slower, but cannot fail.
    Anywhere,
}

/// What a search is looking for.
pub(super) struct Aims {
    pub(super) goal: DVec2,
    pub(super) goal_cells: SmallVec<[u32; 4]>,
    /// No metre costs less, unless a rough path will do.
    pub(super) least_cost: f64,
    pub(super) bending: Bending,
    pub(super) bypasses: Vec<Bypass>,
}

/// A view, with what it takes to queue it: its window, and the direction of its edge.
type Onward = (View, Window, DVec2);

/// Queues what is seen from one node: the goal, places to bend and the next cells.
pub(super) struct Looker<'a> {
    frontier: &'a mut Frontier,
    aims: &'a Aims,
    mesh: &'a Mesh,
    access: &'a Access<'a>,
    index: u32,
    node: Node,
    /// Whether the mesh's `turns` hold for this search.
    is_usual: bool,
}

impl<'a> Looker<'a> {
    pub(super) fn new(
        frontier: &'a mut Frontier,
        aims: &'a Aims,
        mesh: &'a Mesh,
        access: &'a Access,
        index: u32,
    ) -> Self {
        let is_usual = aims.bending == Bending::AtTurningPoints && !access.ignores_props;
        Self { node: frontier.nodes[index as usize], frontier, aims, mesh, access, index, is_usual }
    }

    fn own_terrain(&self) -> Access<'a> {
        self.access.within(self.node.terrain)
    }

    #[inline(always)]
    fn is_obstructed(&self, to: DVec2, leg: Leg) -> bool {
        self.mesh.is_obstructed(&self.node.bend, to, leg, self.access)
    }

    pub(super) fn turn(&mut self, Shadow { cone, edge: first, is_clockwise }: Shadow) {
        let (mesh, apex, mut edge) = (self.mesh, self.node.bend.at, first);
        loop {
            self.look_around(mesh.edge(edge).cell, cone);
            let side = if is_clockwise { edge } else { mesh.previous(edge) };
            let (a, b) = mesh.ends(side);
            let is_past = match is_clockwise {
                true => cone.sight(b - apex).is_too_far_right(),
                false => cone.sight(a - apex).is_too_far_left(),
            };
            let Some(twin) = mesh.edge(side).twin.filter(|_| !is_past && self.is_open(side)) else {
                return;
            };
            edge = if is_clockwise { mesh.edge(twin).next } else { twin };
            if edge == first {
                return;
            }
        }
    }

    pub(super) fn enter(&mut self, place: Place) {
        let cells = match place {
            Place::PassageEnd(passage) => {
                self.mesh.cells_at(self.mesh.passages[passage as usize].to, self.own_terrain())
            }
            Place::Bypass(number) => self
                .aims
                .bypasses
                .iter()
                .filter(|it| it.number == number)
                .map(|it| it.cell)
                .filter(|cell| self.mesh.is_open(*cell, self.own_terrain()))
                .collect(),
            _ => smallvec![self.node.bend.cell],
        };
        cells.into_iter().for_each(|cell| self.look_around(cell, Cone::ALL_ROUND));
    }

    /// Whether the cell across this edge is of the node's terrain.
    #[inline]
    fn is_open(&mut self, edge: u32) -> bool {
        self.mesh.turns.of_edges[edge as usize].is_inner || self.is_open_beyond_patch(edge)
    }

    #[inline(never)]
    fn is_open_beyond_patch(&mut self, edge: u32) -> bool {
        let beyond = self.mesh.edge(edge).twin.map(|twin| self.mesh.edge(twin).cell);
        beyond.and_then(|cell| self.terrain_of(cell)) == Some(self.node.terrain)
    }

    #[inline]
    fn terrain_of(&mut self, cell: u32) -> Option<Terrain> {
        let (mesh, access) = (self.mesh, self.access);
        self.frontier
            .terrains
            .get_or(mesh.cells[cell as usize].patch, || mesh.terrain(cell, *access))
    }

    /// For a cell that the node is in.
    pub(super) fn look_around(&mut self, cell: u32, cone: Cone) {
        let (mesh, apex) = (self.mesh, self.node.bend.at);
        self.see_cell(cell, cone);
        let edges = mesh.edges_of(cell);
        let mut b = cone.sight(mesh.edge(edges.start).start - apex);
        for edge in edges {
            let a = std::mem::replace(&mut b, cone.sight(mesh.ends(edge).1 - apex));
            if !a.is_too_far_right() & !a.is_too_far_left() & (a.distance > 0.0) {
                self.see_corner(edge, a);
            }
            if let Some(onward) = self.see_edge(edge, cone, 0, [a, b]) {
                self.push_view(onward);
            }
        }
    }

    /// While the cone passes into only one next cell, this goes straight on into that.
    pub(super) fn look_through(&mut self, View { mut entry, mut cone, mut depth, .. }: View) {
        let (mesh, apex) = (self.mesh, self.node.bend.at);
        // Rounding can lead a cone that grazes a corner round and round it.
        while depth <= mesh.cells_in_use {
            self.see_cell(mesh.edge(entry).cell, cone);
            // The far edges come from right to left. The ends of the entry have been seen already.
            let (mut edge, mut last, mut is_only) = (mesh.edge(entry).next, None, true);
            let mut a = cone.sight(mesh.edge(edge).start - apex);
            loop {
                let next = mesh.edge(edge).next;
                let b = cone.sight(mesh.edge(next).start - apex);
                let is_last = (next == entry) | b.is_too_far_left();
                if !b.is_too_far_right() {
                    if !is_last {
                        self.see_corner(next, b);
                    }
                    if let Some(onward) = self.see_edge(edge, cone, depth, [a, b])
                        && let Some(other) = last.replace(onward)
                    {
                        self.push_view(other);
                        is_only = false;
                    }
                }
                if is_last {
                    break;
                }
                (edge, a) = (next, b);
            }
            match last {
                Some((view, ..)) if is_only => {
                    (entry, cone, depth) = (view.entry, view.cone, view.depth)
                }
                Some(onward) => return self.push_view(onward),
                None => return,
            }
        }
    }

    /// Whether the goal, the start of a passage or a bypass is in this cell.
    #[inline(always)]
    fn holds_aim(&self, cell: u32) -> bool {
        self.aims.goal_cells.contains(&cell)
            || (!self.mesh.passages.is_empty() && self.mesh.passages_from(cell).next().is_some())
            || self.aims.bypasses.iter().any(|it| it.cell == cell)
    }

    #[inline(always)]
    fn see_cell(&mut self, cell: u32, cone: Cone) {
        self.frontier.visited = self.frontier.visited.saturating_add(1);
        if self.holds_aim(cell) {
            self.see_aims(cell, cone);
        }
    }

    #[cold]
    fn see_aims(&mut self, cell: u32, cone: Cone) {
        let (mesh, apex, goal) = (self.mesh, self.node.bend.at, self.aims.goal);
        if self.aims.goal_cells.contains(&cell)
            && cone.contains(goal - apex)
            && !self.is_obstructed(goal, Leg::Last)
        {
            self.frontier.push(self.index, self.node.cost_at(goal), Advance::Arrive);
        }
        for (number, passage) in mesh.passages_from(cell) {
            if cone.contains(passage.from.at.xz() - apex) {
                self.reach_passage(number);
            }
        }
        for &Bypass { number, at, .. } in self.aims.bypasses.iter().filter(|it| it.cell == cell) {
            if cone.contains(at - apex) && !self.is_obstructed(at, Leg::Onward) {
                let bend = Bend::new(at, cell, self.node.cost_at(at), Via::Corner);
                self.reach_entrance(Place::Bypass(number), bend, self.node.terrain);
            }
        }
    }

    #[inline(always)]
    fn see_corner(&mut self, edge: u32, corner: Sighting) {
        if self.is_obstructed(self.node.bend.at + corner.at, Leg::Onward) {
            return;
        }
        let cost = self.node.bend.cost + f64::from(self.node.terrain.cost) * corner.distance;
        let facts = self.mesh.turns.of_edges[edge as usize];
        if facts.corner == MIXED || !self.is_usual {
            self.reach_mixed_corner(edge, corner, cost);
        } else if self.frontier.lower_corner(facts.corner, cost)
            && facts.is_turning_point
            && let Some(fan) = &self.mesh.turns.fans[facts.corner as usize]
            && let Some(shadow) = fan.shadow(corner.at * corner.distance.recip())
        {
            self.push_turn(edge, cost, Place::Corner(facts.corner), shadow);
        }
    }

    #[inline(always)]
    fn see_edge(
        &mut self,
        edge: u32,
        cone: Cone,
        depth: u32,
        [a, b]: [Sighting; 2],
    ) -> Option<Onward> {
        let own = self.mesh.edge(edge);
        let entry = own.twin?;
        if !self.is_open(edge) {
            if self.access.is_mixed() {
                self.reach_crossings(entry, cone);
            }
            return None;
        }
        if self.mesh.turns.of_edges[edge as usize].leads_nowhere
            && !self.holds_aim(self.mesh.edge(entry).cell)
        {
            return None;
        }
        let window = Cone::may_pass(a, b).then(|| cone.clip(a, b))??;
        let length = a.at.distance(b.at);
        // From each end of the edge, the worst point to reach is the window's other end.
        let spare = [
            window.distances[1] - length * window.shares[1],
            window.distances[0] - length * (1.0 - window.shares[0]),
        ];
        let each_metre = f64::from(self.node.terrain.cost);
        let rival = |edge: u32| self.mesh.turns.of_edges[edge as usize].corner;
        // A rival's way leads along the edge, so that must be free.
        let apex = self.node.bend.at;
        let has_rivals = self.is_usual
            && self
                .access
                .obstructions
                .iter()
                .all(|it| it.touched_by(apex + a.at, apex + b.at).is_none());
        let view = View {
            entry,
            depth: depth + 1,
            cone: window.cone,
            rivals: if has_rivals { [rival(edge), rival(own.next)] } else { [MIXED; 2] },
            costs: spare.map(|metres| self.node.bend.cost + each_metre * metres - CLEARLY_CHEAPER),
        };
        (!self.frontier.is_beaten(&view)).then(|| (view, window, (b.at - a.at) * length.recip()))
    }

    #[inline(always)]
    fn push_view(&mut self, (view, window, edge): Onward) {
        let (Node { bend, terrain, .. }, least_cost) = (&self.node, self.aims.least_cost);
        let goal = self.aims.goal - bend.at;
        let mut cost = bend.cost + least_cost * window.shortest_through(edge, goal);
        let surcharge = f64::from(terrain.cost) - least_cost;
        if surcharge > 0.0 {
            let [right, left] = window.ends();
            cost += surcharge * nearest_on_segment(right, left, DVec2::ZERO).length();
        }
        self.frontier.push(self.index, cost, Advance::Look(view));
    }

    fn push_node(&mut self, bend: Bend, terrain: Terrain, advance: Advance) {
        let aims = self.aims;
        let bound = bend.cost + aims.least_cost * bend.at.distance(aims.goal);
        let node = self.frontier.add(Node { bend, terrain, previous: Some(self.index) });
        self.frontier.push(node, bound, advance);
    }

    fn push_turn(&mut self, edge: u32, cost: f64, place: Place, shadow: Shadow) {
        let corner = self.mesh.edge(edge);
        let bend = Bend::new(corner.start, corner.cell, cost, Via::Corner);
        let bend =
            if let Place::Corner(number) = place { Bend { corner: number, ..bend } } else { bend };
        self.push_node(bend, self.node.terrain, Advance::Turn(place, shadow));
    }

    #[inline(never)]
    fn reach_mixed_corner(&mut self, edge: u32, corner: Sighting, cost: f64) -> Option<()> {
        let (first, shadow) = match self.aims.bending {
            Bending::AtTurningPoints => {
                let (mesh, access, terrain) = (self.mesh, self.access, self.node.terrain);
                let find = || mesh.turning_point_fan(edge, access.within(terrain));
                let fan = self.frontier.fans.get_or(edge, find)?;
                (fan.ends[0], fan.shadow(corner.at.normalize_or_zero()))
            }
            Bending::Anywhere => {
                let edge = self.mesh.clockwise(edge, self.own_terrain()).last()?;
                (edge, Some(Shadow { cone: Cone::ALL_ROUND, edge, is_clockwise: false }))
            }
        };
        let place = Place::MixedCorner(first);
        self.frontier.lower(place, cost).then_some(())?;
        self.push_turn(edge, cost, place, shadow?);
        Some(())
    }

    fn reach_entrance(&mut self, place: Place, bend: Bend, terrain: Terrain) {
        if self.frontier.lower(place, bend.cost) {
            self.push_node(bend, terrain, Advance::Enter(place));
        }
    }

    /// `edge` belongs to the cell that is entered.
    #[inline(never)]
    fn reach_crossings(&mut self, edge: u32, cone: Cone) -> Option<()> {
        let (cell, (a, b), from) = (self.mesh.edge(edge).cell, self.mesh.ends(edge), self.node);
        let terrain = self.terrain_of(cell)?;
        let (via, toll) = match (from.terrain.door, terrain.door) {
            (before, Some(door)) if before != Some(door) => (Via::Door(door), DOOR_COST),
            (None, None) => (Via::Border, 0.0),
            _ => (Via::Corner, 0.0),
        };
        let count = (a.distance(b) / CROSSING_SPACING).ceil().clamp(1.0, MAX_CROSSINGS_PER_EDGE);
        for number in 0..count as u8 {
            let at = a.lerp(b, (f64::from(number) + 0.5) / count);
            if cone.contains(at - from.bend.at) && !self.is_obstructed(at, Leg::Onward) {
                let bend = Bend::new(at, cell, from.cost_at(at) + toll, via);
                self.reach_entrance(Place::Crossing(edge, number), bend, terrain);
            }
        }
        Some(())
    }

    fn reach_passage(&mut self, index: u32) -> Option<()> {
        let passage = self.mesh.passages[index as usize];
        let terrain = self.mesh.terrain(passage.to.cell, self.access.without_gates())?;
        (!self.is_obstructed(passage.from.at.xz(), Leg::Onward)).then_some(())?;
        self.access.may_use(Gate::Passage(passage.prop)).then_some(())?;
        let cost = self.node.cost_at(passage.from.at.xz())
            + f64::from(passage.cost) * passage.from.at.distance(passage.to.at);
        let bend = Bend::new(passage.to.at.xz(), passage.to.cell, cost, Via::Passage(index));
        self.reach_entrance(Place::PassageEnd(index), bend, terrain);
        Some(())
    }
}

impl Mesh {
    /// The spot's cell, and the others that it lies in by being on an edge or a corner.
    pub(super) fn cells_at(&self, spot: MeshPoint, access: Access) -> SmallVec<[u32; 4]> {
        let at = spot.at.xz();
        let mut cells: SmallVec<_> = smallvec![spot.cell];
        let mut done = usize::from(self.contains(spot.cell, at, 2.0 * EPSILON));
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for edge in self.edges_of(cell) {
                let (a, b) = self.ends(edge);
                if nearest_on_segment(a, b, at).distance_squared(at) <= EPSILON * EPSILON
                    && let Some(twin) = self.cross(edge, access)
                    && !cells.contains(&self.edge(twin).cell)
                {
                    cells.push(self.edge(twin).cell);
                }
            }
        }
        cells
    }
}
