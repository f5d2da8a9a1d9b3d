//! A bounding-box hierarchy. Unlike a grid, it does not mind a kilometre-long wall among pebbles.

use glam::DVec3;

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

    pub(crate) fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    fn centre(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }
}

#[derive(Debug)]
struct Node {
    aabb: Aabb,
    /// The first node after this one's descendants, which follow it directly.
    skip: u32,
    item: Option<u32>,
}

/// Finds items by their boxes. An item is its index in the list that the tree was built from.
#[derive(Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub(crate) fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let mut items: Vec<(u32, Aabb)> = (0..).zip(boxes).collect();
        let mut tree = Self { nodes: Vec::with_capacity(2 * items.len()) };
        if !items.is_empty() {
            tree.grow(&mut items);
        }
        tree
    }

    fn grow(&mut self, items: &mut [(u32, Aabb)]) {
        let at = self.nodes.len();
        let aabb = Aabb::around(items.iter().flat_map(|(_, aabb)| [aabb.min, aabb.max]));
        let item = (items.len() == 1).then(|| items[0].0);
        self.nodes.push(Node { aabb, skip: 0, item });
        if item.is_none() {
            let centres = Aabb::around(items.iter().map(|(_, aabb)| aabb.centre()));
            let axis = (centres.max - centres.min).max_position();
            let half = items.len() / 2;
            // A total order, so that the halves do not depend on the algorithm that selects them.
            items.select_nth_unstable_by(half, |(i, a), (j, b)| {
                a.centre()[axis].total_cmp(&b.centre()[axis]).then(i.cmp(j))
            });
            let (low, high) = items.split_at_mut(half);
            self.grow(low);
            self.grow(high);
        }
        self.nodes[at].skip = self.nodes.len() as u32;
    }

    /// The items whose boxes pass a test that every box around them passes too, in a fixed order.
    pub(crate) fn find(&self, passes: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = u32> {
        let mut at = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(at)?;
                if !passes(&node.aabb) {
                    at = node.skip as usize;
                    continue;
                }
                at += 1;
                if node.item.is_some() {
                    return node.item;
                }
            }
        })
    }

    /// The items whose boxes the line from `from` to `to` meets between its ends.
    pub(crate) fn along(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = u32> {
        const END: f64 = 1e-9;
        let span = Aabb::around([from, to]);
        let way = to - from;
        let parallel = way.cmpeq(DVec3::ZERO);
        let per_metre = way.recip();
        self.find(move |aabb| {
            if !aabb.touches(&span) {
                return false;
            }
            let (a, b) = ((aabb.min - from) * per_metre, (aabb.max - from) * per_metre);
            let enters = DVec3::select(parallel, DVec3::ZERO, a.min(b)).max_element();
            let leaves = DVec3::select(parallel, DVec3::ONE, a.max(b)).min_element();
            enters.max(END) <= leaves.min(1.0 - END) + 1e-12
        })
    }
}
