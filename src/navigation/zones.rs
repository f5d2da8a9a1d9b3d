//! Whether a walk exists, answered without searching the mesh.
//!
//! A zone is a connected area that has the same marks: a whole room, one doorway, or the floor under a prop.

use std::collections::{BTreeSet, VecDeque};

use super::access::{Access, Gate, Marks};
use crate::base::ObjectId;

/// A way from one patch or zone to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) passage: Option<ObjectId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Zones {
    of_patch: Vec<u32>,
    /// By zone: one of its patches.
    patches: Vec<u32>,
    /// By zone. Zones on different islands are not connected, whoever walks.
    islands: Vec<u32>,
    /// The links, and the same, turned round.
    links: [Links; 2],
}

#[derive(Clone, Debug, Default)]
struct Links {
    sorted: Vec<Link>,
    /// Where each zone's begin, and where the last one's end.
    starts: Vec<u32>,
}

impl Links {
    fn new(mut sorted: Vec<Link>, zones: usize) -> Self {
        // They come in long runs, which the stable sort is quicker for.
        sorted.sort();
        sorted.dedup();
        let mut starts = vec![0; zones + 1];
        sorted.iter().for_each(|link| starts[link.from as usize + 1] += 1);
        (0..zones).for_each(|zone| starts[zone + 1] += starts[zone]);
        Self { sorted, starts }
    }

    fn of(&self, zone: u32) -> &[Link] {
        let [start, end] = [zone, zone + 1].map(|it| self.starts[it as usize] as usize);
        &self.sorted[start..end]
    }
}

impl Zones {
    /// `patches` lists those that are in use. Zones are numbered in that order.
    pub(super) fn new(
        marks: &[Marks],
        patches: impl Iterator<Item = u32>,
        mut links: Vec<Link>,
    ) -> Self {
        const UNSET: u32 = u32::MAX;
        let mut sets = DisjointSets::new(marks.len());
        for link in &links {
            if link.passage.is_none() && marks[link.from as usize] == marks[link.to as usize] {
                sets.join(link.from, link.to);
            }
        }
        let mut zones = Self { of_patch: vec![UNSET; marks.len()], ..Self::default() };
        for patch in patches {
            let root = sets.root(patch) as usize;
            if zones.of_patch[root] == UNSET {
                zones.of_patch[root] = zones.patches.len() as u32;
                zones.patches.push(patch);
            }
            zones.of_patch[patch as usize] = zones.of_patch[root];
        }
        let mut islands = DisjointSets::new(zones.patches.len());
        links.retain_mut(|link| {
            [link.from, link.to] = [link.from, link.to].map(|patch| zones.of_patch[patch as usize]);
            islands.join(link.from, link.to);
            link.from != link.to
        });
        zones.islands = (0..zones.patches.len() as u32).map(|zone| islands.root(zone)).collect();
        let turned =
            links.iter().map(|link| Link { from: link.to, to: link.from, ..*link }).collect();
        zones.links = [links, turned].map(|links| Links::new(links, zones.patches.len()));
        zones
    }

    /// Whether a walk leads from one open patch to another.
    pub(super) fn connects(&self, ends: [u32; 2], marks: &[Marks], access: Access) -> bool {
        let [from, to] = ends.map(|patch| self.of_patch[patch as usize]);
        if from == to || self.islands[from as usize] != self.islands[to as usize] {
            return from == to;
        }
        // Flood from both ends, the cheaper side first, so that a closed room is found without
        // searching the whole map.
        let [mut a, mut b] = [(from, &self.links[0]), (to, &self.links[1])].map(|(zone, links)| {
            Flood { front: VecDeque::from([zone]), seen: BTreeSet::from([zone]), links }
        });
        let cost = |flood: &Flood| {
            flood.front.front().map_or(0, |zone| flood.seen.len() + flood.links.of(*zone).len())
        };
        loop {
            if cost(&b) < cost(&a) {
                std::mem::swap(&mut a, &mut b);
            }
            let Some(zone) = a.front.pop_front() else { return false };
            for &Link { to, passage, .. } in a.links.of(zone) {
                if a.seen.contains(&to)
                    || passage.is_some_and(|id| !access.may_use(Gate::Passage(id)))
                {
                    continue;
                }
                if b.seen.contains(&to) {
                    return true;
                }
                if access.terrain(&marks[self.patches[to as usize] as usize]).is_some() {
                    a.seen.insert(to);
                    a.front.push_back(to);
                }
            }
        }
    }
}

struct Flood<'a> {
    front: VecDeque<u32>,
    seen: BTreeSet<u32>,
    links: &'a Links,
}

struct DisjointSets(Vec<u32>);

impl DisjointSets {
    fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn root(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
