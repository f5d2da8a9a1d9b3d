//! Joins the props' passages to a mesh, and finds its zones.

use glam::Vec3;

use super::access::Access;
use super::line_of_sight::Sight;
use super::locate::SearchArea;
use super::mesh::{Mesh, MeshPassage, MeshPoint};
use super::props::Props;
use super::zones::{Link, Zones};

/// How far the end of a passage may be from the ground, in metres, besides the walker's radius.
const SNAP_DISTANCE: f64 = 2.0;

impl Mesh {
    /// The ground that the end of a passage snaps to.
    pub(super) fn passage_end(&self, end: Vec3, sight: &Sight) -> Option<MeshPoint> {
        let at = end.as_dvec3();
        let area = SearchArea {
            sideways: self.radius + SNAP_DISTANCE,
            vertically: 0.0,
            flat_height: at.y,
        };
        self.nearest(at, area, |spot| {
            self.is_open(spot.cell, Access::new(&[])) && sight.is_in_same_room(at, spot.at)
        })
    }

    pub(super) fn link_passages(&mut self, props: &Props, sight: &Sight) {
        let mut passages = Vec::new();
        for (&prop, passage) in props.iter().filter_map(|(id, prop)| Some((id, prop.passage?))) {
            let ends = passage.ends.map(|end| self.passage_end(end, sight));
            let [Some(from), Some(to)] = ends else { continue };
            let there = MeshPassage { prop, from, to, cost: passage.cost };
            passages.push(there);
            passages.extend((!passage.is_one_way).then_some(MeshPassage {
                from: to,
                to: from,
                ..there
            }));
        }
        self.find_outer_contacts();
        let patch = |cell: u32| self.cells[cell as usize].patch;
        let of_passage = |it: &MeshPassage| Link {
            from: patch(it.from.cell),
            to: patch(it.to.cell),
            passage: Some(it.prop),
        };
        let mut links: Vec<_> = passages.iter().map(of_passage).collect();
        for placed in &self.tiles {
            let inner =
                placed.tile.contacts.iter().map(|pair| pair.map(|it| placed.first_patch + it));
            let outer = placed.outer_contacts.iter().flatten().copied();
            let pairs = inner.flat_map(|[a, b]| [[a, b], [b, a]]).chain(outer);
            links.extend(pairs.map(|[from, to]| Link { from, to, passage: None }));
        }
        let patches = self
            .tiles
            .iter()
            .flat_map(|it| it.first_patch..it.first_patch + it.tile.patches.len() as u32);
        self.zones = Zones::new(&self.patches, patches, links);
        passages.sort_by_key(|passage| passage.from.cell);
        self.least_passage_cost = passages.iter().map(|passage| passage.cost).fold(1.0, f32::min);
        self.passages = passages;
    }

    fn find_outer_contacts(&mut self) {
        let Self { tiles, edges, cells, .. } = self;
        let patch = |edge: u32| cells[edges[edge as usize].cell as usize].patch;
        for placed in tiles.iter_mut().filter(|it| it.outer_contacts.is_none()) {
            let contact =
                |&(_, edge): &(_, u32)| Some([edge, edges[edge as usize].twin?].map(patch));
            let mut contacts: Vec<_> = placed.border.iter().filter_map(contact).collect();
            contacts.sort_unstable();
            contacts.dedup();
            placed.outer_contacts = Some(contacts);
        }
    }

    /// The passages that begin in a cell, each with its index.
    #[cfg(feature = "navmesh")]
    pub(super) fn passages_from(&self, cell: u32) -> impl Iterator<Item = (u32, &MeshPassage)> {
        let first = self.passages.partition_point(|passage| passage.from.cell < cell);
        (first as u32..)
            .zip(&self.passages[first..])
            .take_while(move |(_, it)| it.from.cell == cell)
    }
}
