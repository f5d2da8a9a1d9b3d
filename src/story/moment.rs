//! When a sentence happened, and how the margin shows it.

use crate::compile::Library;
use crate::stage::Stage;

const HOURS_IN_DAY: f64 = 24.0;

/// The slowest of the scene's clocks that have 24 hours, and its period.
pub fn day_clock(library: &Library) -> Option<(&str, f64)> {
    let clocks = library.clocks().filter_map(|name| Some((name, library.clock_cycle(name)?)));
    let days = clocks.filter(|(_, (_, hours))| *hours == HOURS_IN_DAY);
    days.map(|(name, (period, _))| (name, period)).max_by(|a, b| a.1.total_cmp(&b.1))
}

#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// The Stage's time.
    pub seconds: f64,
    /// The hours since the first day's midnight, if the scene has a clock of 24 hours.
    hours: Option<f64>,
    story_time: f64,
}

impl Moment {
    #[cfg(test)]
    pub fn at(seconds: f64) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// The Stage's present, given an earlier moment from which to count the days.
    pub fn next(self, stage: &Stage) -> Self {
        let hours = day_clock(stage.library()).and_then(|(name, period)| {
            let shown = stage.clock(name)?;
            let passed = (stage.story_time() - self.story_time) / period * HOURS_IN_DAY;
            let expected = self.hours.map_or(shown, |hours| hours + passed);
            // A clock that is set goes to the nearest such hour.
            Some(shown + ((expected - shown) / HOURS_IN_DAY).round().max(0.0) * HOURS_IN_DAY)
        });
        Self { seconds: stage.time(), hours, story_time: stage.story_time() }
    }

    /// From 0.
    pub fn day(self) -> u64 {
        self.minutes().map_or(0, |minutes| minutes / (24 * 60))
    }

    fn minutes(self) -> Option<u64> {
        self.hours.map(|hours| (hours * 60.0 + 1e-6) as u64)
    }

    /// "7:05 pm" by the clock, or else "3:20" or "1:03:20" since the start.
    pub fn label(self) -> String {
        let seconds = self.seconds as u64;
        match (self.minutes(), seconds / 3600) {
            (Some(minutes), _) => {
                let hour = minutes / 60 % 24;
                let half = if hour < 12 { "am" } else { "pm" };
                format!("{:>2}:{:02} {half}", (hour + 11) % 12 + 1, minutes % 60)
            }
            (None, 0) => format!("{:>3}:{:02}", seconds / 60, seconds % 60),
            (None, hours) => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
        }
    }

    /// "+12 s", or "+7 min" by the clock.
    pub fn label_after(self, start: Self) -> String {
        match self.minutes().zip(start.minutes()) {
            Some((now, start)) if now > start => format!("+{} min", now - start),
            _ => format!("+{} s", self.seconds as u64 - start.seconds as u64),
        }
    }
}
