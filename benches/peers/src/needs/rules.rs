//! What all contenders share: the numbers, the cast, and the arithmetic of needs and walking.

use glam::Vec3;

use crate::measure::TICKS_A_SECOND;

pub const DT: f32 = 1.0 / TICKS_A_SECOND as f32;
pub const THRESHOLD: f32 = 0.7;
pub const SPEED: f32 = 1.4;
pub const STAY_SECONDS: f32 = 2.0;
/// One for each need, from 10 to 29 m apart.
pub const PLACES: [Vec3; 4] = [
    Vec3::new(0.0, 0.0, 0.0),
    Vec3::new(10.0, 0.0, 0.0),
    Vec3::new(20.0, 0.0, 21.0),
    Vec3::new(0.0, 0.0, 18.0),
];
const SECONDS_TO_THRESHOLD: [f32; 4] = [70.0, 95.0, 130.0, 180.0];

/// An index into [`PLACES`] and a person's needs.
pub type Need = u8;

#[cfg_attr(feature = "peers", derive(bevy::prelude::Component))]
pub struct Person {
    pub position: Vec3,
    pub levels: [f32; 4],
    pub rates: [f32; 4],
}

/// The same people every time, each with its own pace and out of phase with the others.
pub fn people(count: usize) -> impl Iterator<Item = Person> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| Person {
        position: Vec3::new(20.0 * random.f32(), 0.0, 20.0 * random.f32()),
        levels: [THRESHOLD; 4].map(|most| most * random.f32()),
        rates: SECONDS_TO_THRESHOLD.map(|usual| THRESHOLD / (usual * (0.8 + 0.4 * random.f32()))),
    })
}

impl Person {
    #[inline]
    pub fn grow_needs(&mut self) {
        for (level, rate) in self.levels.iter_mut().zip(self.rates) {
            *level = (*level + rate * DT).min(1.0);
        }
    }

    #[inline]
    pub fn pressing_need(&self) -> Option<Need> {
        let (mut pressing, mut highest) = (None, THRESHOLD);
        for (need, level) in (0..).zip(self.levels) {
            if level > highest {
                (pressing, highest) = (Some(need), level);
            }
        }
        pressing
    }

    /// Takes one tick's step, and says whether it has arrived.
    #[inline]
    pub fn walk_to(&mut self, need: Need) -> bool {
        let place = PLACES[usize::from(need)];
        let way = place - self.position;
        let distance = way.length();
        let arrived = distance <= SPEED * DT;
        self.position = if arrived { place } else { self.position + way * (SPEED * DT / distance) };
        arrived
    }

    #[inline]
    pub fn satisfy(&mut self, need: Need) {
        self.levels[usize::from(need)] = 0.0;
    }
}
