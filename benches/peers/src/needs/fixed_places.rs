//! The places of "needs": one for each need, with room for all.

use glam::Vec3;

use super::rules::{Need, Person, Places};

/// Of the square on which the people start.
pub const SIDE: f32 = 20.0;
/// From 10 to 29 m apart.
pub const PLACES: [Vec3; 4] = [
    Vec3::new(0.0, 0.0, 0.0),
    Vec3::new(10.0, 0.0, 0.0),
    Vec3::new(20.0, 0.0, 21.0),
    Vec3::new(0.0, 0.0, 18.0),
];

#[derive(Debug)]
pub struct FixedPlaces;

impl Places for FixedPlaces {
    type Errand = Need;

    #[inline]
    fn choose(&mut self, _: &Person, need: Need, errand: &mut Need) -> bool {
        *errand = need;
        true
    }

    #[inline]
    fn destination(need: &Need) -> Vec3 {
        PLACES[usize::from(*need)]
    }

    #[inline]
    fn finish(&mut self, person: &mut Person, need: &Need) {
        person.satisfy(*need);
    }
}
