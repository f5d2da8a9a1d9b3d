//! Portable random streams (PCG32), each keyed by what it is for.
//!
//! rand may change how it samples a range in any release. The stored hashes of the shipped worlds show if it has.

use rand::RngExt;
use rand::distr::uniform::{SampleRange, SampleUniform};
use rand_pcg::Pcg32;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Streams are separate, so that turning reflexes off, say, changes no decision.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Scene,
    Decisions,
    Steps,
    Reflexes,
    Attitude,
    Bounces,
    Expressions,
    Lateness,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Random(pub(crate) Pcg32);

impl Random {
    pub(crate) fn new(seed: u64, stream: Stream, owner: u64) -> Self {
        Self(Pcg32::new(Self::key(seed, owner), stream as u64))
    }

    /// The generator's state and increment, as files store them. The increment is twice the stream, plus 1.
    pub(crate) fn to_parts(&self) -> (u64, u64) {
        (self.0.state(), (self.0.stream() << 1) | 1)
    }

    pub(crate) fn from_parts((state, increment): (u64, u64)) -> Self {
        Self(Pcg32::from_state(state, increment >> 1))
    }

    /// A seed for one part of what `seed` covers.
    pub(crate) fn key(seed: u64, part: u64) -> u64 {
        xxh3_64_with_seed(&part.to_le_bytes(), seed)
    }

    /// Uniform in `0..1`.
    pub(crate) fn unit(&mut self) -> f32 {
        self.0.random()
    }

    /// Uniform in `least..=most`. An empty or endless range gives `least`.
    pub(crate) fn between<T: SampleUniform + PartialOrd + Copy>(&mut self, least: T, most: T) -> T {
        (least..=most).sample_single(&mut self.0).unwrap_or(least)
    }

    pub(crate) fn chance(&mut self, probability: f32) -> bool {
        // Not `random_bool`, which draws nothing for a certainty. Every call uses one number, so that changing
        // one probability leaves later draws as they were.
        self.unit() < probability
    }

    /// A weighted lottery: the index of the winner, unless no weight is above 0.
    ///
    /// rand's `WeightedIndex` allocates a table, which a tick must not do for a single draw.
    pub(crate) fn pick(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let mut ticket = self.between(0.0, weights.clone().sum::<f64>());
        let mut winner = None;
        for (index, weight) in weights.enumerate().filter(|(_, weight)| *weight > 0.0) {
            winner = Some(index);
            ticket -= weight;
            if ticket < 0.0 {
                break;
            }
        }
        winner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_are_the_generators_own_fields_and_rebuild_it() {
        for stream in [0, 5, u64::MAX] {
            let random = Random(Pcg32::new(7, stream));
            let fields = postcard::to_allocvec(&random.0).unwrap();
            assert_eq!(random.to_parts(), postcard::from_bytes(&fields).unwrap());
            assert_eq!(Random::from_parts(random.to_parts()).0, random.0);
        }
    }
}
