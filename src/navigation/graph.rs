//! Ground made of nodes and links. A walk keeps to the links, and ends on a node.

mod routes;
mod search;
mod zones;

use glam::{DVec3, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::aabb_tree::{Aabb, Tree};
use super::access::{Access, Marks, Terrain};
use super::error::GroundError;
use super::footprint::Footprint;
use super::layout::MAX_EXTENT;
use super::network::NodesAndLinks;
use super::zones::Zones;

/// A point within this distance of a node is on the node.
const ON_NODE: f32 = 1e-3;
/// Stick input follows a link if the cosine of the angle between them is at least this.
const MIN_ALIGNMENT: f32 = 0.3;
/// The work budget, in tests of a link against a footprint: a base amount, plus some for each link.
/// Overlapping footprints cost time and memory in proportion to their number times the links under
/// them.
const BASE_WORK_BUDGET: u64 = 10_000_000;
const WORK_BUDGET_PER_ITEM: u64 = 20;

/// In a larger graph, each item of the tree is a run of links, which saves most of its memory. Links that follow each
/// other lie close together.
const MAX_TREE_ITEMS: usize = 50_000;
const MAX_LINKS_PER_ITEM: usize = 32;

/// By link: its marks, if it has any.
type MarkedLinks = FxHashMap<u32, Marks>;

#[derive(Clone, Debug)]
pub(super) struct Graph {
    nodes: Vec<Vec3>,
    /// The two nodes of each link.
    links: Vec<[u32; 2]>,
    marks: MarkedLinks,
    /// By link: how many solid props lie on it, if any.
    prop_counts: FxHashMap<u32, u32>,
    /// The links of node 0, then those of node 1, and so on.
    links_by_node: Vec<u32>,
    /// Where each node's links start in that list, and then its length.
    first_link: Vec<u32>,
    tree: Tree,
    links_per_item: usize,
    /// By node.
    patch_of: Vec<u32>,
    patches: Vec<Marks>,
    zones: Zones,
    slack: f32,
    /// It goes up with each change.
    version: u64,
}

impl Graph {
    pub(super) fn new(
        NodesAndLinks { nodes, mut links, slack }: NodesAndLinks,
        footprints: &[Footprint],
    ) -> Result<Self, GroundError> {
        let marks = remove_blocked(&mut links, &nodes, footprints)?;
        // A counting sort: find where each node's links end, and fill them in from there.
        let mut first_link = vec![0; nodes.len() + 1];
        links.as_flattened().iter().for_each(|end| first_link[*end as usize] += 1);
        (1..first_link.len()).for_each(|node| first_link[node] += first_link[node - 1]);
        let mut links_by_node = vec![0; 2 * links.len()];
        for (index, end) in links.as_flattened().iter().enumerate().rev() {
            first_link[*end as usize] -= 1;
            links_by_node[first_link[*end as usize] as usize] = index as u32 / 2;
        }
        let links_per_item = links.len().div_ceil(MAX_TREE_ITEMS).clamp(1, MAX_LINKS_PER_ITEM);
        let tree = Tree::new(links.chunks(links_per_item).map(|run| {
            Aabb::around(run.as_flattened().iter().map(|end| nodes[*end as usize].into()))
        }));
        let mut graph = Self {
            nodes,
            links,
            marks,
            prop_counts: FxHashMap::default(),
            links_by_node,
            first_link,
            tree,
            links_per_item,
            patch_of: Vec::new(),
            patches: Vec::new(),
            zones: Zones::default(),
            slack,
            version: 0,
        };
        graph.find_zones();
        Ok(graph)
    }

    /// Fails if so many props overlap that putting them on the links would take too long.
    pub(super) fn check_cover(
        &self,
        footprints: impl Iterator<Item = Footprint>,
    ) -> Result<(), GroundError> {
        let mut work_left = BASE_WORK_BUDGET + WORK_BUDGET_PER_ITEM * self.links.len() as u64;
        for footprint in footprints {
            let work = self.links_near(Aabb::column(footprint.extent())).count() as u64;
            work_left = work_left
                .checked_sub(work)
                .ok_or_else(|| GroundError::too_many_overlaps(footprint.centre()))?;
        }
        Ok(())
    }

    /// Puts a solid prop on the links, or takes it off. Call `find_zones` afterwards.
    pub(super) fn cover(&mut self, footprint: &Footprint, is_added: bool) {
        self.version += 1;
        let mut links: Vec<_> = self.links_near(Aabb::column(footprint.extent())).collect();
        links.retain(|link| {
            let [a, b] = self.ends(*link).map(|end| end.xz().as_dvec2());
            footprint.is_cut_by(a, b)
        });
        for link in links {
            let count = self.prop_counts.entry(link).or_default();
            *count = if is_added { *count + 1 } else { *count - 1 };
            self.marks.entry(link).or_default().has_prop = *count > 0;
            if self.marks[&link] == Marks::default() {
                self.marks.remove(&link);
                self.prop_counts.remove(&link);
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    /// The ends of every link that can be walked now.
    pub(super) fn open_links(&self, access: Access) -> impl Iterator<Item = [Vec3; 2]> {
        let open = (0..self.links.len() as u32).filter(move |link| self.is_open(*link, access));
        open.map(|link| self.ends(link))
    }

    fn at(&self, node: u32) -> Vec3 {
        self.nodes[node as usize]
    }

    fn ends(&self, link: u32) -> [Vec3; 2] {
        self.links[link as usize].map(|end| self.at(end))
    }

    fn is_open(&self, link: u32, access: Access) -> bool {
        self.terrain(link, access).is_some()
    }

    fn terrain(&self, link: u32, access: Access) -> Option<Terrain> {
        self.marks
            .get(&link)
            .map_or(Some(Terrain { cost: 1.0, door: None }), |marks| access.terrain(marks))
    }

    fn links_at(&self, node: u32) -> &[u32] {
        let [first, end] = [node, node + 1].map(|node| self.first_link[node as usize] as usize);
        &self.links_by_node[first..end]
    }

    /// Includes every link whose box touches this one.
    fn links_near(&self, area: Aabb) -> impl Iterator<Item = u32> {
        let (run, count) = (self.links_per_item as u32, self.links.len() as u32);
        self.tree.touching(area).flat_map(move |item| item * run..count.min((item + 1) * run))
    }

    fn neighbours(&self, node: u32, access: Access) -> impl Iterator<Item = u32> {
        self.steps(node, access).map(|(next, _)| next)
    }

    /// The nodes that an open link leads to, each with that link's terrain.
    fn steps(&self, node: u32, access: Access) -> impl Iterator<Item = (u32, Terrain)> {
        self.links_at(node).iter().filter_map(move |&link| {
            Some((
                self.links[link as usize].into_iter().find(|end| *end != node)?,
                self.terrain(link, access)?,
            ))
        })
    }

    /// The nearest candidate within `most` metres. `of_link` lists an open link's candidates, with
    /// their distances.
    fn nearest<T, Found: Iterator<Item = (f32, T)>>(
        &self,
        point: Vec3,
        most: f32,
        access: Access,
        of_link: impl Fn(u32) -> Found,
    ) -> Option<T> {
        let (most, mut reach) = (f64::from(most).min(4.0 * MAX_EXTENT), 0.5_f64);
        loop {
            reach = reach.min(most);
            let area = Aabb { min: DVec3::from(point) - reach, max: DVec3::from(point) + reach };
            let links = self.links_near(area).filter(|link| self.is_open(*link, access));
            let found =
                links.flat_map(&of_link).filter(|(distance, _)| f64::from(*distance) <= reach);
            match found.min_by(|a, b| a.0.total_cmp(&b.0)) {
                None if reach < most => reach *= 4.0,
                best => return best.map(|(_, found)| found),
            }
        }
    }

    /// The nearest node, if it is within `slack + within` metres.
    fn node_near(&self, point: Vec3, within: f32, access: Access) -> Option<u32> {
        self.nearest(point, self.slack + within, access, |link| {
            self.links[link as usize].into_iter().map(|end| (self.at(end).distance(point), end))
        })
    }

    pub(super) fn place(&self, point: Vec3, within: f32, access: Access) -> Option<Vec3> {
        self.node_near(point, within, access).map(|node| self.at(node))
    }

    /// The nodes that a walker can go to first: both ends of the link that it is on, or else its
    /// nearest node.
    fn start_nodes(&self, point: Vec3, access: Access) -> Option<[u32; 2]> {
        let on_link = self.nearest(point, 10.0 * ON_NODE, access, |link| {
            let [a, b] = self.ends(link);
            let share = ((point - a).dot(b - a) / a.distance_squared(b).max(1e-12)).clamp(0.0, 1.0);
            std::iter::once((a.lerp(b, share).distance(point), self.links[link as usize]))
        });
        let on_node =
            on_link.into_iter().flatten().find(|end| self.at(*end).distance(point) < ON_NODE);
        on_node
            .map(|node| [node; 2])
            .or(on_link)
            .or_else(|| Some([self.node_near(point, f32::MAX, access)?; 2]))
    }

    /// Moves along the links that best match the step's direction, and returns the end point.
    pub(super) fn slide(&self, mut at: Vec3, step: Vec3, access: Access) -> Vec3 {
        let (way, mut left) = (step.normalize_or_zero(), step.length());
        for _ in 0..64 {
            let Some(ends) = self.start_nodes(at, access).filter(|_| left > 0.0) else { break };
            let along = |node: &u32| (self.at(*node) - at).with_y(0.0).normalize_or_zero().dot(way);
            let best = |a: &u32, b: &u32| along(a).total_cmp(&along(b));
            let next = if self.at(ends[0]).distance(at) < ON_NODE {
                self.neighbours(ends[0], access)
                    .max_by(best)
                    .filter(|node| along(node) >= MIN_ALIGNMENT)
            } else {
                ends.into_iter().max_by(best)
            };
            let Some(next) = next.map(|node| self.at(node)) else { break };
            (at, left) = (at.move_towards(next, left), left - at.distance(next));
        }
        at
    }
}

/// Removes the links that cross an obstacle. Returns the marks of the others.
fn remove_blocked(
    links: &mut Vec<[u32; 2]>,
    nodes: &[Vec3],
    footprints: &[Footprint],
) -> Result<MarkedLinks, GroundError> {
    let tree = Tree::new(footprints.iter().map(Footprint::aabb));
    let (mut kept, mut marked, mut work_left) =
        (0, MarkedLinks::default(), BASE_WORK_BUDGET + WORK_BUDGET_PER_ITEM * links.len() as u64);
    'links: for index in 0..links.len() {
        let ends = links[index];
        let [a, b] = ends.map(|node| nodes[node as usize].xz().as_dvec2());
        let mut marks = Marks::default();
        for footprint in tree.touching(Aabb::flat([a, b])).map(|at| &footprints[at as usize]) {
            work_left = work_left
                .checked_sub(1)
                .ok_or_else(|| GroundError::too_many_overlaps(footprint.centre()))?;
            if footprint.is_cut_by(a, b) {
                let Some(mark) = footprint.mark else { continue 'links };
                marks.add(mark);
            }
        }
        marked.extend((marks != Marks::default()).then_some((kept as u32, marks)));
        links[kept] = ends;
        kept += 1;
    }
    links.truncate(kept);
    links.shrink_to_fit();
    Ok(marked)
}
