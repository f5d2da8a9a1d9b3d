//! Whether a walk exists, answered without searching the mesh.
//!
//! A zone is a connected area that has the same marks: a whole room, one doorway, or the floor under a prop.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::access::{Access, Gate, Marks};
use super::blocks::{Blocks, Stretch};
use crate::base::ObjectId;

/// A way from one patch or zone to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    blocks: Blocks,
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
    /// A counting sort, by zone.
    fn new(links: impl DoubleEndedIterator<Item = Link> + Clone, zones: usize) -> Self {
        let mut starts = vec![0; zones + 1];
        links.clone().for_each(|link| starts[link.from as usize] += 1);
        (0..zones).for_each(|zone| starts[zone + 1] += starts[zone]);
        let mut sorted = vec![Link { from: 0, to: 0, passage: None }; starts[zones] as usize];
        for link in links.rev() {
            starts[link.from as usize] -= 1;
            sorted[starts[link.from as usize] as usize] = link;
        }
        Self { sorted, starts }
    }

    fn of(&self, zone: u32) -> &[Link] {
        let [start, end] = [zone, zone + 1].map(|it| self.starts[it as usize] as usize);
        &self.sorted[start..end]
    }

    /// Sorts each zone's links by block. They come in long runs, which the stable sort is quick for.
    fn sort(&mut self, blocks: &Blocks) {
        for ends in self.starts.windows(2) {
            let links = &mut self.sorted[ends[0] as usize..ends[1] as usize];
            links.sort_by_key(|link| (blocks.of_edge([link.from, link.to]), *link));
        }
    }

    fn in_block(&self, zone: u32, block: u32, blocks: &Blocks) -> &[Link] {
        let (links, block_of) = (self.of(zone), |link: &Link| blocks.of_edge([zone, link.to]));
        let links = &links[links.partition_point(|link| block_of(link) < block)..];
        &links[..links.partition_point(|link| block_of(link) == block)]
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
        links.retain_mut(|link| {
            [link.from, link.to] = [link.from, link.to].map(|patch| zones.of_patch[patch as usize]);
            link.from != link.to
        });
        // Many patches may touch where two zones do.
        let (count, mut known) = (zones.patches.len(), FxHashSet::default());
        known.reserve(links.len());
        links.retain(|link| known.insert(*link));
        let turned = links.iter().map(|link| Link { from: link.to, to: link.from, ..*link });
        zones.links = [Links::new(links.iter().copied(), count), Links::new(turned, count)];
        // Sorted first, so that the blocks do not depend on the order in which the links were given.
        for Links { sorted, starts } in &mut zones.links {
            starts.windows(2).for_each(|it| sorted[it[0] as usize..it[1] as usize].sort());
        }
        let [out, back] = &zones.links;
        let neighbours = |zone| out.of(zone).iter().chain(back.of(zone)).map(|link| link.to);
        zones.blocks = Blocks::new(count, neighbours);
        zones.links.iter_mut().for_each(|links| links.sort(&zones.blocks));
        zones
    }

    /// Whether a walk leads from one open patch to another.
    pub(super) fn connects(&self, ends: [u32; 2], marks: &[Marks], access: Access) -> bool {
        let ends = ends.map(|patch| self.of_patch[patch as usize]);
        let is_open =
            |zone: u32| access.terrain(&marks[self.patches[zone as usize] as usize]).is_some();
        ends[0] == ends[1]
            || self.blocks.between(ends).is_some_and(|stretches| {
                stretches.iter().all(|it| it.ends[1] == ends[1] || is_open(it.ends[1]))
                    && stretches.iter().all(|it| self.leads_through(*it, &is_open, access))
            })
    }

    fn leads_through(
        &self,
        Stretch { block, ends }: Stretch,
        is_open: &dyn Fn(u32) -> bool,
        access: Access,
    ) -> bool {
        let links = |side: usize, zone| self.links[side].in_block(zone, block, &self.blocks);
        // Most blocks are two zones that touch.
        if links(0, ends[0]).first().is_some_and(|it| (it.to, it.passage) == (ends[1], None)) {
            return true;
        }
        // Flood from both ends, the cheaper side first, so that a closed room is found without
        // searching the whole map.
        let [mut a, mut b] = [0, 1].map(|side| Flood {
            front: VecDeque::from([ends[side]]),
            seen: BTreeSet::from([ends[side]]),
            side,
        });
        let cost = |flood: &Flood| {
            flood.front.front().map_or(0, |zone| flood.seen.len() + links(flood.side, *zone).len())
        };
        loop {
            if cost(&b) < cost(&a) {
                std::mem::swap(&mut a, &mut b);
            }
            let Some(zone) = a.front.pop_front() else { return false };
            for &Link { to, passage, .. } in links(a.side, zone) {
                if a.seen.contains(&to)
                    || passage.is_some_and(|id| !access.may_use(Gate::Passage(id)))
                {
                    continue;
                }
                if b.seen.contains(&to) {
                    return true;
                }
                if is_open(to) {
                    a.seen.insert(to);
                    a.front.push_back(to);
                }
            }
        }
    }
}

struct Flood {
    front: VecDeque<u32>,
    seen: BTreeSet<u32>,
    /// 0 for the start, and 1 for the end.
    side: usize,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Random, Stream};

    #[test]
    fn zones_are_connected_if_a_plain_flood_finds_a_way() {
        for seed in 0..300 {
            let mut random = Random::new(seed, Stream::Scene, 0);
            let mut below = |most: u32| random.between(0.0, most as f32 - 0.01) as u32;
            let count = 2 + below(30);
            // Each patch is a door of its own, and a quarter are closed.
            let marks = Vec::from_iter(
                (0..count)
                    .map(|door| Marks { doors: [door].into_iter().collect(), ..Marks::default() }),
            );
            let closed = Vec::from_iter((0..count).map(|_| below(4) == 0));
            let mut links = Vec::new();
            for index in 0..count / 2 + below(count) {
                let (from, to) = (below(count), below(count));
                let passage = (below(4) == 0).then_some(ObjectId { index, generation: 0 });
                links.push(Link { from, to, passage });
                links.extend(passage.is_none().then_some(Link { from: to, to: from, passage }));
            }
            let may_use = |gate| matches!(gate, Gate::Passage(id) if id.index % 3 > 0);
            let access = Access::new(&closed).with_gates(&may_use);
            let zones = Zones::new(&marks, 0..count, links.clone());
            let open = || (0..count).filter(|patch| !closed[*patch as usize]);
            links.retain(|it| {
                !closed[it.to as usize] && it.passage.is_none_or(|id| may_use(Gate::Passage(id)))
            });
            for from in open() {
                let mut reached = BTreeSet::from([from]);
                while let Some(link) =
                    links.iter().find(|it| reached.contains(&it.from) && !reached.contains(&it.to))
                {
                    reached.insert(link.to);
                }
                for to in open() {
                    let connects = zones.connects([from, to], &marks, access);
                    assert_eq!(connects, reached.contains(&to), "seed {seed}: {from} to {to}");
                }
            }
        }
    }

    #[test]
    fn the_doors_of_other_houses_are_not_tried() {
        // Two streets, 0 and 1, with a gate between them. Each house has two doors to its street.
        let door = |door: u32| Marks { doors: [door].into_iter().collect(), ..Marks::default() };
        let (mut marks, mut pairs) =
            (vec![Marks::default(), Marks::default(), door(0)], vec![[0, 2], [2, 1]]);
        for house in 0..200 {
            let (street, room) = (house % 2, marks.len() as u32);
            marks.extend([Marks::default(), door(1), door(1)]);
            pairs.extend([1, 2].into_iter().flat_map(|n| [[street, room + n], [room + n, room]]));
        }
        let both_ways = pairs.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
        let links = both_ways.map(|[from, to]| Link { from, to, passage: None }).collect();
        let zones = Zones::new(&marks, 0..marks.len() as u32, links);
        for is_shut in [false, true] {
            let tried = std::cell::Cell::new(0);
            let may_use = |gate| {
                tried.set(tried.get() + 1);
                gate != Gate::Door(0) || !is_shut
            };
            let access = Access::new(&[true, true]).with_gates(&may_use);
            assert_eq!(zones.connects([3, 6], &marks, access), !is_shut);
            assert!(tried.get() <= 9, "{}", tried.get());
        }
    }
}
