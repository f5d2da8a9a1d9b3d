//! The four classic worlds, and the features that they stand on.

mod bird;
mod hamster_cage;
mod playfarm;
mod squirrel;

/// Each design must hold on all of these seeds, at these ticks a second.
const SEEDS_AND_RATES: [(u64, f64); 6] =
    [(0, 2.0), (1, 4.0), (2, 5.0), (3, 10.0), (4, 30.0), (5, 60.0)];
