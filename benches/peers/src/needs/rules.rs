//! What all contenders share: the numbers, the cast, and the arithmetic of needs and walking.

use glam::Vec3;

use crate::measure::TICKS_A_SECOND;

pub const DT: f32 = 1.0 / TICKS_A_SECOND as f32;
pub const THRESHOLD: f32 = 0.7;
pub const SPEED: f32 = 1.4;
pub const STAY_SECONDS: f32 = 2.0;
const SECONDS_TO_THRESHOLD: [f32; 4] = [70.0, 95.0, 130.0, 180.0];
/// How many sets of rates the people share.
const PACES: usize = 64;

/// An index into a person's needs.
pub type Need = u8;

/// Where needs are served. This is all that the two workloads differ in.
pub trait Places: Send + Sync + 'static {
    /// What a person keeps about its errand.
    type Errand: Default + Send + Sync + 'static;

    /// Says whether the person has a place to go to. If not, it asks again in the next tick.
    fn choose(&mut self, person: &Person, need: Need, errand: &mut Self::Errand) -> bool;

    fn destination(errand: &Self::Errand) -> Vec3;

    /// Satisfies the need, and frees the place.
    fn finish(&mut self, person: &mut Person, errand: &Self::Errand);

    #[inline]
    fn choose_if_in_need(&mut self, person: &Person, errand: &mut Self::Errand) -> bool {
        person.pressing_need().is_some_and(|need| self.choose(person, need, errand))
    }
}

#[cfg_attr(feature = "peers", derive(bevy::prelude::Component))]
pub struct Person {
    pub position: Vec3,
    pub levels: [f32; 4],
    pub rates: [f32; 4],
}

/// The same people every time, out of phase with each other, on a square with this side. Those of
/// one pace come one after another.
pub fn people(count: usize, side: f32) -> impl ExactSizeIterator<Item = Person> {
    let mut random = fastrand::Rng::with_seed(1);
    let paces = [(); PACES].map(|()| {
        SECONDS_TO_THRESHOLD.map(|usual| THRESHOLD / (usual * (0.8 + 0.4 * random.f32())))
    });
    (0..count).map(move |n| Person {
        position: Vec3::new(side * random.f32(), 0.0, side * random.f32()),
        levels: [THRESHOLD; 4].map(|most| most * random.f32()),
        rates: paces[n * PACES / count],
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
    pub fn walk_to(&mut self, place: Vec3) -> bool {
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
