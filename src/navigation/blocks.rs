//! Divides a graph into blocks: the largest parts that no single node cuts in two (Hopcroft and Tarjan).
//!
//! The blocks form a tree. Every way between two nodes goes through the blocks between them in that tree, and needs no
//! others. So a search can pass by the houses of a street, and the trees of a wood, without looking at each.

use smallvec::SmallVec;

/// The place of a node in a depth-first search.
#[derive(Clone, Copy, Debug)]
struct Place {
    /// In the order of the search.
    number: u32,
    /// The block of the edge by which the search came to it. That is the `number` of the block's second node.
    block: u32,
    /// The first node of that block. The first node of a search has itself.
    gateway: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Blocks(Vec<Place>);

/// A part of a way that lies in one block.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) block: u32,
    pub(super) ends: [u32; 2],
}

const UNSEEN: u32 = u32::MAX;

impl Blocks {
    /// `neighbours` must list each edge at both its ends.
    pub(super) fn new<I: Iterator<Item = u32>>(
        count: usize,
        neighbours: impl Fn(u32) -> I,
    ) -> Self {
        let mut places = vec![Place { number: UNSEEN, block: UNSEEN, gateway: UNSEEN }; count];
        // By number: the node, its parent, and the lowest number that an edge from it or from below it leads to.
        let mut found = Vec::<(u32, u32, u32)>::with_capacity(count);
        let mut path = Vec::new();
        for root in 0..count as u32 {
            let mut next = Some((root, root));
            while let Some((node, parent)) = next {
                let number = places[node as usize].number;
                if number == UNSEEN {
                    places[node as usize].number = found.len() as u32;
                    path.push((found.len(), neighbours(node)));
                    found.push((node, parent, found.len() as u32));
                } else if let Some((last, _)) = path.last() {
                    found[*last].2 = found[*last].2.min(number);
                }
                next = None;
                while let (None, Some((last, rest))) = (next, path.last_mut()) {
                    let (node, parent, lowest) = found[*last];
                    next = rest.next().map(|neighbour| (neighbour, node));
                    if next.is_none() {
                        path.pop();
                        let above = &mut found[places[parent as usize].number as usize].2;
                        *above = lowest.min(*above);
                    }
                }
            }
        }
        for (number, &(node, parent, lowest)) in (0..).zip(&found) {
            let above = places[parent as usize];
            places[node as usize] = match lowest >= above.number {
                true => Place { number, block: number, gateway: parent },
                false => Place { number, ..above },
            };
        }
        Self(places)
    }

    pub(super) fn of_edge(&self, ends: [u32; 2]) -> u32 {
        let [a, b] = ends.map(|node| self.0[node as usize]);
        if a.number > b.number { a.block } else { b.block }
    }

    /// What every way from one node to the other goes through, in no order. `None` if there is no way.
    pub(super) fn between(&self, mut ends: [u32; 2]) -> Option<SmallVec<[Stretch; 8]>> {
        let mut stretches = SmallVec::new();
        while ends[0] != ends[1] {
            let places = ends.map(|node| self.0[node as usize]);
            // A block's number is above those of all the blocks on the way to the first node.
            let side = usize::from(places[1].block > places[0].block);
            let Place { block, gateway, .. } = places[side];
            let onward = if places[1 - side].block == block { ends[1 - side] } else { gateway };
            if onward == ends[side] {
                return None;
            }
            let mut stretch = Stretch { block, ends };
            (stretch.ends[1 - side], ends[side]) = (onward, onward);
            stretches.push(stretch);
        }
        Some(stretches)
    }
}
