//! The scene's clocks. A reading is stored only when a clock jumps, as it does when it is set or time is skipped.

use serde::Serialize;

use super::time::millis;
use crate::stage::Stage;

/// A reading that is off by less than this share of a turn has not jumped.
const TOLERANCE: f64 = 1e-6;

#[derive(Serialize)]
pub struct Clocks {
    clocks: Vec<Clock>,
    /// The time, the clock, and its hours since the start of the story's first turn.
    readings: Vec<(u64, usize, f64)>,
}

#[derive(Serialize)]
struct Clock {
    name: String,
    /// In milliseconds.
    period: f64,
    hours: f64,
    /// The last stored reading, with its time and its story time.
    #[serde(skip)]
    last: Option<(f64, f64, f64)>,
}

impl Clocks {
    pub fn new(stage: &Stage) -> Self {
        let clock = |name: &str| {
            let (period, hours) = stage.library().clock_cycle(name)?;
            Some(Clock { name: name.to_owned(), period: period * 1e3, hours, last: None })
        };
        let clocks = stage.library().clocks().filter_map(clock).collect();
        let mut clocks = Self { clocks, readings: Vec::new() };
        clocks.follow(stage);
        clocks
    }

    pub fn mark_sent(&mut self) {
        self.readings.clear();
    }

    pub fn follow(&mut self, stage: &Stage) {
        for (index, clock) in self.clocks.iter_mut().enumerate() {
            let Some(shown) = stage.clock(&clock.name) else { continue };
            let (rate, slack) = (clock.hours / clock.period * 1e3, TOLERANCE * clock.hours);
            let (before, time, story_time) = clock.last.unwrap_or_default();
            // A clock is only ever set forward.
            let least = before + (stage.story_time() - story_time) * rate - slack;
            let total = shown + ((least - shown) / clock.hours).ceil() * clock.hours;
            let expected = before + (stage.time() - time) * rate;
            if clock.last.is_none() || (total - expected).abs() > slack {
                clock.last = Some((total, stage.time(), stage.story_time()));
                self.readings.push((millis(stage.time()), index, total));
            }
        }
    }
}
