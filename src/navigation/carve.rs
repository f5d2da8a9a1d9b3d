//! Cuts footprints out of a floor.
//!
//! A convex piece is split along the sides of the footprints that overlap it, until each part lies
//! wholly inside or outside each of them. A cut adds its ends to the neighbours too, so pieces
//! always share whole edges. Footprints are never intersected with each other, so it does not
//! matter how they overlap or touch, nor whether one floor lies above another.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::access::Marks;
use super::error::{GroundError, check_limit};
use super::footprint::{Footprint, HalfPlane};

/// A corner this near to a cut counts as lying on it, which avoids slivers.
const CUT_TOLERANCE: f64 = 1e-4;
/// Two edges are in one line if they turn by less than this many radians.
const STRAIGHT: f64 = 1e-12;
const MAX_PIECES: u64 = 4_000_000;
/// The work budget, in tests of a corner against a footprint: a base amount, plus some for each
/// footprint and piece. Separate footprints use a fraction of it, but overlapping ones need
/// quadratic work.
const BASE_WORK_BUDGET: u64 = 20_000_000;
const WORK_BUDGET_PER_ITEM: u64 = 5000;
/// What it costs to make a piece, and for each door that the piece lists.
const WORK_OF_A_PIECE: u64 = 40;
const WORK_OF_A_DOOR: u64 = 2;

/// A corner of a piece, and the edge from it to the next.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(crate) point: u32,
    pub(crate) neighbour: Option<u32>,
}

#[derive(Clone)]
pub(super) struct Piece {
    /// Convex, with the inside on the left. Empty once the piece is found to be blocked.
    pub(crate) ring: Vec<Corner>,
    /// The rerecast region that it belongs to.
    pub(crate) region: u16,
    pub(crate) marks: Marks,
}

/// A floor as convex pieces.
pub(super) struct ConvexPieces {
    pub(crate) points: Vec<DVec2>,
    pub(crate) pieces: Vec<Piece>,
    work_left: u64,
}

impl ConvexPieces {
    /// Joins convex polygons, each with its region, along the edges that they share.
    pub(crate) fn new(points: Vec<DVec2>, polygons: Vec<(Vec<u32>, u16)>) -> Self {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut unmatched: FxHashMap<_, (u32, usize)> = FxHashMap::default();
        for (piece, (polygon, region)) in (0..).zip(polygons) {
            let mut ring = Vec::with_capacity(polygon.len());
            for (at, &point) in polygon.iter().enumerate() {
                let next = polygon[(at + 1) % polygon.len()];
                let twin = unmatched.remove(&(next, point));
                if let Some((other, corner)) = twin {
                    pieces[other as usize].ring[corner].neighbour = Some(piece);
                } else {
                    unmatched.insert((point, next), (piece, at));
                }
                ring.push(Corner { point, neighbour: twin.map(|(other, _)| other) });
            }
            pieces.push(Piece { ring, region, marks: Marks::default() });
        }
        Self { points, pieces, work_left: BASE_WORK_BUDGET }
    }

    pub(crate) fn rectangle([min, max]: [DVec2; 2]) -> Self {
        let points = vec![min, min.with_x(max.x), max, max.with_x(min.x)];
        Self::new(points, vec![(vec![0, 1, 2, 3], 0)])
    }

    pub(crate) fn outline(&self, piece: u32) -> impl Iterator<Item = DVec2> + Clone {
        self.pieces[piece as usize].ring.iter().map(|corner| self.points[corner.point as usize])
    }

    /// Adds to the work budget for this many footprints. Call once, before carving.
    pub(crate) fn budget_for(&mut self, footprints: usize) {
        self.work_left += WORK_BUDGET_PER_ITEM * (footprints + self.pieces.len()) as u64;
    }

    pub(crate) fn carve(
        &mut self,
        piece: u32,
        footprints: Vec<&Footprint>,
    ) -> Result<(), GroundError> {
        let mut pending = vec![(piece, footprints)];
        while let Some((piece, mut footprints)) = pending.pop() {
            let (bends, doors) = (self.bends(piece), &self.pieces[piece as usize].marks.doors);
            let work = (footprints.len() * bends.len()) as u64
                + WORK_OF_A_PIECE
                + WORK_OF_A_DOOR * doors.len() as u64;
            self.work_left = self.work_left.checked_sub(work).ok_or_else(|| {
                let near = footprints.first().map_or(DVec2::ZERO, |footprint| footprint.centre());
                GroundError::too_many_overlaps(near)
            })?;
            check_limit("pieces of floor", self.pieces.len() as u64, MAX_PIECES)?;
            self.apply_covering(piece, &bends, &mut footprints);
            let cut = self.choose_cut(piece, &bends, &footprints);
            if let Some(other) = cut.and_then(|cut| self.split(piece, cut)) {
                pending.push((other, footprints.clone()));
                pending.push((piece, footprints));
            }
        }
        Ok(())
    }

    /// Applies the footprints that cover the piece, and keeps only those that cross it.
    fn apply_covering(&mut self, piece: u32, bends: &[DVec2], footprints: &mut Vec<&Footprint>) {
        let mut blocked = false;
        let marks = &mut self.pieces[piece as usize].marks;
        footprints.retain(|footprint| {
            if footprint
                .sides()
                .any(|side| bends.iter().all(|at| side.distance(*at) >= -CUT_TOLERANCE))
            {
                return false;
            }
            let covers = footprint.sides().all(|side| is_inside(bends, side));
            if covers {
                blocked |= footprint.mark.is_none();
                footprint.mark.into_iter().for_each(|mark| marks.add(mark));
            }
            !covers
        });
        if blocked {
            footprints.clear();
            for corner in std::mem::take(&mut self.pieces[piece as usize].ring) {
                let Some(neighbour) = corner.neighbour else {
                    continue;
                };
                for corner in &mut self.pieces[neighbour as usize].ring {
                    corner.neighbour.take_if(|other| *other == piece);
                }
            }
        }
    }

    /// The corners at which the outline turns. A large piece also has hundreds of collinear points,
    /// from its neighbours' cuts.
    pub(crate) fn bends(&self, piece: u32) -> Vec<DVec2> {
        let outline: Vec<DVec2> = self.outline(piece).collect();
        let count = outline.len();
        let bends = |at: &usize| {
            let [before, here, after] = [count - 1, 0, 1].map(|step| outline[(at + step) % count]);
            let (to, from) = (here - before, after - here);
            to.dot(from) <= 0.0 || to.perp_dot(from).abs() > STRAIGHT * to.dot(from)
        };
        (0..count).filter(bends).map(|at| outline[at]).collect()
    }

    /// Picks a side of the median footprint, across the axis with the greatest spread. That halves
    /// the work.
    fn choose_cut(
        &self,
        piece: u32,
        bends: &[DVec2],
        footprints: &[&Footprint],
    ) -> Option<HalfPlane> {
        let min = self.outline(piece).reduce(DVec2::min)?;
        let max = self.outline(piece).reduce(DVec2::max)?;
        // Of a long wall, only the part in this piece counts.
        let centres = || {
            footprints.iter().map(|footprint| {
                let [low, high] = footprint.extent();
                low.max(min).midpoint(high.min(max))
            })
        };
        let spread = centres().reduce(DVec2::max)? - centres().reduce(DVec2::min)?;
        let axis = spread.max_position();
        let mut order: Vec<_> = centres().map(|centre| centre[axis]).zip(0..).collect();
        let (_, &mut (_, middle), _) = order
            .select_nth_unstable_by(footprints.len() / 2, |a, b| {
                a.0.total_cmp(&b.0).then(usize::cmp(&a.1, &b.1))
            });
        let crossing = || footprints[middle].sides().filter(|&side| !is_inside(bends, side));
        crossing().find(|side| side.normal[1 - axis] == 0.0).or_else(|| crossing().next())
    }

    /// Leaves the part inside the cut in `piece`, and returns the part outside.
    fn split(&mut self, piece: u32, cut: HalfPlane) -> Option<u32> {
        let sign = |point: DVec2| {
            let distance = cut.distance(point);
            i8::from(distance > CUT_TOLERANCE) - i8::from(distance < -CUT_TOLERANCE)
        };
        let outline: Vec<DVec2> = self.outline(piece).collect();
        for (at, &a) in outline.iter().enumerate().rev() {
            let b = outline[(at + 1) % outline.len()];
            if sign(a) * sign(b) < 0 {
                let near = a + (b - a) * (cut.distance(a) / (cut.distance(a) - cut.distance(b)));
                // A very long edge loses precision, so project the point back onto the cut.
                self.divide_edge(piece, at, near - cut.normal * cut.distance(near));
            }
        }

        let mut signs: Vec<i8> = self.outline(piece).map(sign).collect();
        let inmost = signs.iter().position(|&sign| sign < 0)?;
        signs.rotate_left(inmost);
        let first = signs.iter().position(|&sign| sign > 0)? - 1;
        let last = signs.iter().rposition(|&sign| sign > 0)? + 1;
        let other = self.pieces.len() as u32;
        let inside = &mut self.pieces[piece as usize];
        inside.ring.rotate_left(inmost);
        let closing = Corner { point: inside.ring.get(last)?.point, neighbour: Some(piece) };
        let chord = Corner { point: inside.ring[first].point, neighbour: Some(other) };
        let mut ring: Vec<Corner> = inside.ring.splice(first..last, [chord]).collect();
        ring.push(closing);
        let (region, marks) = (inside.region, inside.marks.clone());

        for edge in ring.windows(2) {
            if let Some((neighbour, at)) = self.twin(edge[0], edge[1].point) {
                self.pieces[neighbour].ring[at].neighbour = Some(other);
            }
        }
        self.pieces.push(Piece { ring, region, marks });
        Some(other)
    }

    fn divide_edge(&mut self, piece: u32, at: usize, position: DVec2) {
        let point = self.points.len() as u32;
        self.points.push(position);
        let ring = &self.pieces[piece as usize].ring;
        let twin = self.twin(ring[at], ring[(at + 1) % ring.len()].point);
        for (piece, at) in twin.into_iter().chain([(piece as usize, at)]) {
            let ring = &mut self.pieces[piece].ring;
            ring.insert(at + 1, Corner { point, ..ring[at] });
        }
    }

    /// Finds the opposite half-edge of the edge from `from` to `to`. Returns its piece and corner.
    pub(crate) fn twin(&self, from: Corner, to: u32) -> Option<(usize, usize)> {
        let neighbour = from.neighbour? as usize;
        let ring = &self.pieces[neighbour].ring;
        let at = ring.iter().position(|corner| corner.point == to)?;
        (ring[(at + 1) % ring.len()].point == from.point).then_some((neighbour, at))
    }
}

fn is_inside(outline: &[DVec2], side: HalfPlane) -> bool {
    outline.iter().all(|point| side.distance(*point) <= CUT_TOLERANCE)
}
