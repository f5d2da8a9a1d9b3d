//! Where each `shared` line has been said. It is spent for anyone in earshot of there.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use serde::Serialize;

use crate::base::{SpeechId, Time};

const CELL_METRES: f32 = 100.0;

/// A line's key, and its speech.
type Line = (u64, SpeechId);

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Saying {
    pub(crate) place: Vec3,
    /// By the Stage's clock.
    pub(crate) cools_until: Time,
}

/// By cell and then by line, so that a speaker in a city reads only those of its own quarter, which lie together.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Sayings(BTreeMap<([i32; 2], Line), Vec<Saying>>);

fn cell_of(place: Vec3) -> [i32; 2] {
    (place.xz() / CELL_METRES).floor().as_ivec2().into()
}

impl Sayings {
    /// Also drops those nearby that no longer count.
    pub(crate) fn add(&mut self, line: Line, saying: Saying, counts: impl Fn(&Saying) -> bool) {
        let nearby = self.0.entry((cell_of(saying.place), line)).or_default();
        nearby.retain(counts);
        nearby.push(saying);
    }

    pub(crate) fn near(
        &self,
        line: Line,
        here: Vec3,
        metres: f32,
    ) -> impl Iterator<Item = &Saying> {
        let [min, max] = [here - metres, here + metres].map(cell_of);
        let cells = (min[0]..=max[0]).flat_map(move |x| (min[1]..=max[1]).map(move |z| [x, z]));
        let sayings = cells.filter_map(move |cell| self.0.get(&(cell, line))).flatten();
        sayings.filter(move |it| it.place.distance_squared(here) <= metres * metres)
    }

    /// The form in which they are saved.
    pub(crate) fn by_line(&self) -> BTreeMap<Line, Vec<Saying>> {
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        self.0
            .iter()
            .for_each(|((_, line), sayings)| lines.entry(*line).or_default().extend(sayings));
        lines
    }

    pub(crate) fn from_lines(lines: BTreeMap<Line, Vec<Saying>>) -> Self {
        let mut all = Self::default();
        for (line, sayings) in lines {
            for saying in sayings {
                all.0.entry((cell_of(saying.place), line)).or_default().push(saying);
            }
        }
        all
    }
}
