//! Divides a graph into patches: connected parts that have the same marks.

use rustc_hash::FxHashMap;

use super::Graph;
use crate::navigation::access::Marks;
use crate::navigation::zones::{Link, Zones};

const UNSET: u32 = u32::MAX;

impl Graph {
    pub(in crate::navigation) fn find_zones(&mut self) {
        // Equal marks get one number, which is quick to compare. No marks have 0.
        let (plain, mut numbers) = (Marks::default(), FxHashMap::default());
        let (mut distinct, mut of_link) = (vec![&plain], vec![0; self.links.len()]);
        for (link, marks) in &self.marks {
            of_link[*link as usize] = *numbers.entry(marks).or_insert_with(|| {
                distinct.push(marks);
                distinct.len() as u32 - 1
            });
        }
        // A node has marks only if all its links have the same.
        let mut of_node = vec![0; self.nodes.len()];
        for node in self.marks.keys().flat_map(|link| self.links[*link as usize]) {
            let around = self.links_at(node).iter().map(|link| of_link[*link as usize]);
            of_node[node as usize] = around.reduce(|a, b| if a == b { a } else { 0 }).unwrap_or(0);
        }
        let is_like_link =
            |link: usize| self.links[link].map(|end| of_node[end as usize] == of_link[link]);

        let (mut patch_of, mut patches, mut pending) =
            (vec![UNSET; self.nodes.len()], Vec::new(), Vec::new());
        for seed in 0..self.nodes.len() {
            if patch_of[seed] != UNSET {
                continue;
            }
            pending.push(seed as u32);
            while let Some(node) = pending.pop() {
                if std::mem::replace(&mut patch_of[node as usize], patches.len() as u32) == UNSET {
                    let links = self.links_at(node).iter().map(|link| *link as usize);
                    let ends = links
                        .filter(|it| of_link[*it] == 0 || is_like_link(*it) == [true; 2])
                        .flat_map(|it| self.links[it]);
                    pending.extend(ends.filter(|end| patch_of[*end as usize] == UNSET));
                }
            }
            patches.push(distinct[of_node[seed] as usize].clone());
        }

        let mut contacts = Vec::new();
        let mut join = |a, b| {
            contacts.extend([[a, b], [b, a]].map(|[from, to]| Link { from, to, passage: None }))
        };
        for link in (0..self.links.len()).filter(|link| of_link[*link] != 0) {
            let [a, b] = self.links[link].map(|end| patch_of[end as usize]);
            match is_like_link(link) {
                _ if a == b => {}
                // It is a patch of its own.
                [false, false] => {
                    [a, b].into_iter().for_each(|end| join(end, patches.len() as u32));
                    patches.push(distinct[of_link[link] as usize].clone());
                }
                _ => join(a, b),
            }
        }
        self.zones = Zones::new(&patches, 0..patches.len() as u32, contacts);
        (self.patch_of, self.patches) = (patch_of, patches);
    }
}
