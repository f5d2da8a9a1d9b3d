//! A bounding volume hierarchy. Unlike a grid, it copes with items of very different sizes.

use glam::{DVec2, DVec3, Vec3, Vec4};

#[derive(Clone, Copy, Debug)]
pub(super) struct Aabb {
    pub(crate) min: DVec3,
    pub(crate) max: DVec3,
}

impl Aabb {
    pub(crate) fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let empty = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        points
            .into_iter()
            .fold(empty, |aabb, point| Self { min: aabb.min.min(point), max: aabb.max.max(point) })
    }

    /// The box around 2D points.
    pub(crate) fn flat(points: impl IntoIterator<Item = DVec2>) -> Self {
        Self::around(points.into_iter().map(|point| point.extend(0.0)))
    }

    /// All that is over or under a rectangle in x and z.
    pub(crate) fn column([min, max]: [DVec2; 2]) -> Self {
        Self {
            min: DVec3::new(min.x, f64::NEG_INFINITY, min.y),
            max: DVec3::new(max.x, f64::INFINITY, max.y),
        }
    }

    pub(crate) fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    /// Whether the line meets the box between its ends. The box around the line must touch this one.
    #[inline]
    pub(crate) fn meets_line(self, from: DVec3, to: DVec3) -> bool {
        const END: f64 = 1e-9;
        let (parallel, per_metre) = (to.cmpeq(from), (to - from).recip());
        let (a, b) = ((self.min - from) * per_metre, (self.max - from) * per_metre);
        let enters = DVec3::select(parallel, DVec3::ZERO, a.min(b)).max_element();
        let leaves = DVec3::select(parallel, DVec3::ONE, a.max(b)).min_element();
        enters.max(END) <= leaves.min(1.0 - END) + 1e-12
    }

    fn centre(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }
}

/// This bit marks a child as an item, not a node.
const ITEM: u32 = 1 << 31;

/// Four boxes, stored by axis for SIMD tests. A lane without a child holds NaN.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Node {
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; 4],
    parent: u32,
}

impl Node {
    /// A bit mask of the children whose boxes touch this box.
    #[inline]
    fn touching(&self, min: Vec3, max: Vec3) -> u64 {
        let along = |axis: usize| {
            self.min[axis].cmple(Vec4::splat(max[axis]))
                & self.max[axis].cmpge(Vec4::splat(min[axis]))
        };
        (along(0) & along(1) & along(2)).bitmask().into()
    }

    /// As `touching`, for the box around a line, but without those that the line passes beside, as seen from above.
    #[inline]
    fn along(&self, line: &Line) -> u64 {
        let sweep = |axis: usize, factor: f32| {
            let low = self.min[axis].max(Vec4::splat(line.min[axis]));
            let high = self.max[axis].min(Vec4::splat(line.max[axis]));
            let [a, b] = [low, high].map(|side| (side - line.from[axis]) * factor);
            (a.min(b), a.max(b))
        };
        let (x, z) = (sweep(0, line.way.z), sweep(2, line.way.x));
        let is_beside = x.0.cmpgt(z.1 + line.margin) | z.0.cmpgt(x.1 + line.margin);
        self.touching(line.min, line.max) & !u64::from(is_beside.bitmask())
    }

    fn aabb(&self, lane: usize) -> Aabb {
        let corner = |axes: &[Vec4; 3]| Vec3::from(axes.map(|axis| axis[lane])).as_dvec3();
        Aabb { min: corner(&self.min), max: corner(&self.max) }
    }
}

struct Line {
    from: Vec3,
    way: Vec3,
    min: Vec3,
    max: Vec3,
    /// More than rounding can add to a cross product with `way`.
    margin: f32,
}

impl Line {
    fn new(from: DVec3, to: DVec3) -> Self {
        let (way, from, to) = ((to - from).as_vec3(), from.as_vec3(), to.as_vec3());
        let [length, reach] = [way, from].map(|it| it.x.abs() + it.z.abs());
        let margin = 1e-6 * (reach + length + 1.0) * length;
        Self { from, way, min: from.min(to), max: from.max(to), margin }
    }
}

type Items = [(u32, Aabb)];

/// Finds items by their boxes. An item is its index in the list that the tree was built from.
///
/// Boxes are kept as `f32`. Rounding keeps order, so two that touch still do.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub(crate) fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let mut items: Vec<(u32, Aabb)> = (0..).zip(boxes).collect();
        let mut tree = Self::default();
        if !items.is_empty() {
            tree.grow(&mut items, 0);
        }
        tree.nodes.shrink_to_fit();
        tree
    }

    fn grow(&mut self, items: &mut Items, parent: u32) -> u32 {
        let at = self.nodes.len();
        let none = [Vec4::NAN; 3];
        self.nodes.push(Node { min: none, max: none, children: [0; 4], parent });
        let quarters = halve(items).into_iter().flat_map(halve);
        for (lane, items) in quarters.filter(|items| !items.is_empty()).enumerate() {
            let aabb = Aabb::around(items.iter().flat_map(|(_, aabb)| [aabb.min, aabb.max]));
            let child = match items {
                [(item, _)] => *item | ITEM,
                _ => self.grow(items, at as u32),
            };
            let node = &mut self.nodes[at];
            node.children[lane] = child;
            for axis in 0..3 {
                node.min[axis][lane] = aabb.min[axis] as f32;
                node.max[axis][lane] = aabb.max[axis] as f32;
            }
        }
        at as u32
    }

    /// The items whose boxes touch this one, in a fixed order.
    #[inline]
    pub(crate) fn touching(&self, area: Aabb) -> impl Iterator<Item = u32> {
        let (min, max) = (area.min.as_vec3(), area.max.as_vec3());
        self.find(move |node| node.touching(min, max), |_, _| true)
    }

    /// The items that are `wanted`, in the children that `lanes` gives as a bit mask.
    #[inline]
    fn find(
        &self,
        lanes: impl Fn(&Node) -> u64,
        wanted: impl Fn(&Node, usize) -> bool,
    ) -> impl Iterator<Item = u32> {
        // A stack of the children still to visit: four bits per level, with the deepest in the
        // lowest bits.
        let mut pending = self.nodes.first().map_or(0, &lanes);
        let mut at = 0;
        std::iter::from_fn(move || {
            while pending != 0 {
                let (node, lane) = (&self.nodes[at as usize], pending.trailing_zeros() as usize);
                if lane >= 4 {
                    (at, pending) = (node.parent, pending >> 4);
                    continue;
                }
                pending &= pending - 1;
                match node.children[lane] {
                    item @ ITEM.. if wanted(node, lane) => return Some(item - ITEM),
                    ITEM.. => {}
                    child => {
                        at = child;
                        pending = pending << 4 | lanes(&self.nodes[at as usize]);
                    }
                }
            }
            None
        })
    }

    /// The items whose boxes the line from `from` to `to` meets between its ends.
    #[inline]
    pub(crate) fn along(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = u32> {
        let line = Line::new(from, to);
        let meets = move |node: &Node, lane| node.aabb(lane).meets_line(from, to);
        self.find(move |node| node.along(&line), meets)
    }
}

/// Splits the items in half along their longest axis.
fn halve(items: &mut Items) -> [&mut Items; 2] {
    let half = items.len() / 2;
    if half > 0 {
        let centres = Aabb::around(items.iter().map(|(_, aabb)| aabb.centre()));
        let axis = (centres.max - centres.min).max_position();
        // A total order, so that the halves do not depend on the algorithm that selects them.
        items.select_nth_unstable_by(half, |(i, a), (j, b)| {
            a.centre()[axis].total_cmp(&b.centre()[axis]).then(i.cmp(j))
        });
    }
    items.split_at_mut(half).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Random, Stream};

    #[test]
    fn a_line_finds_the_same_boxes_as_testing_each_even_at_their_corners_and_far_out() {
        let mut random = Random::new(1, Stream::Scene, 0);
        for origin in [0.0, 3000.0, -90_000.0] {
            let mut point = |most: f32| Vec3::from([(); 3].map(|()| random.between(0.0, most)));
            let boxes: Vec<_> = (0..200)
                .map(|_| (origin + point(40.0), point(3.0)))
                .map(|(min, size)| Aabb::around([min.into(), (min + size).into()]))
                .collect();
            let tree = Tree::new(boxes.iter().copied());
            for grazed in &boxes {
                let from = (origin + point(40.0)).as_dvec3();
                let to = (2.0 * grazed.min - from).as_vec3().as_dvec3();
                let is_met =
                    |it: &Aabb| it.touches(Aabb::around([from, to])) && it.meets_line(from, to);
                let mut found: Vec<_> = tree.along(from, to).collect();
                found.sort_unstable();
                assert!((0..200).filter(|n| is_met(&boxes[*n as usize])).eq(found));
            }
        }
    }
}
