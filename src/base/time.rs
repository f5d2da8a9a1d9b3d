//! Time as an integer, so that it never drifts.

use std::ops::{Add, AddAssign, Sub};

use serde::Serialize;

use super::Random;

/// Every common tick rate divides this.
const UNITS_PER_SECOND: u64 = 705_600_000;

/// A moment or a duration. Sums saturate, so `NEVER` stays never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
// Most fields next to it in the state have 4-byte alignment, so this avoids padding.
#[repr(Rust, packed(4))]
pub(crate) struct Time(u64);

impl Time {
    pub(crate) const ZERO: Self = Self(0);
    /// The smallest duration. `now + INSTANT` is due in the next tick whose `dt` is above 0.
    pub(crate) const INSTANT: Self = Self(1);
    pub(crate) const NEVER: Self = Self(u64::MAX);

    pub(crate) const fn millis(millis: u64) -> Self {
        Self(millis * (UNITS_PER_SECOND / 1000))
    }

    pub(crate) fn from_seconds(seconds: impl Into<f64>) -> Self {
        Self((seconds.into() * UNITS_PER_SECOND as f64).round() as u64)
    }

    /// Converts a tick's `dt`. A value within rounding error of 1/n s, such as `1.0_f32 / 60.0`, becomes exactly 1/n
    /// s.
    pub(crate) fn from_tick(dt: f64) -> Self {
        let rate = (1.0 / dt).round();
        if rate >= 1.0 && (dt * rate - 1.0).abs() < 2e-7 {
            return Self::from_seconds(1.0 / rate);
        }
        Self::from_seconds(dt)
    }

    pub(crate) fn seconds(self) -> f64 {
        self.0 as f64 / UNITS_PER_SECOND as f64
    }

    pub(crate) fn seconds_f32(self) -> f32 {
        self.seconds() as f32
    }

    pub(crate) fn scaled(self, factor: f32) -> Self {
        Self((self.0 as f64 * f64::from(factor)) as u64)
    }

    pub(crate) fn rounded_up_to(self, tick: Self) -> Self {
        let tick = tick.0.max(1);
        Self(self.0.div_ceil(tick).saturating_mul(tick))
    }

    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u64 {
        self.0
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// A range from which a random duration is drawn each time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeRange {
    pub(crate) least: Time,
    pub(crate) most: Time,
}

impl TimeRange {
    pub(crate) const fn millis(least: u64, most: u64) -> Self {
        Self { least: Time::millis(least), most: Time::millis(most) }
    }

    pub(crate) const fn exactly(time: Time) -> Self {
        Self { least: time, most: time }
    }

    pub(crate) fn draw(self, random: &mut Random) -> Time {
        Time(random.between(self.least.0, self.most.0))
    }
}

/// An in-game clock, which goes from 0 up to `hours` once in each period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WorldClock {
    /// Its place among the scene's clocks.
    pub(crate) index: usize,
    /// Above zero.
    pub(crate) period: Time,
    pub(crate) hours: f64,
    pub(crate) start: f64,
}

impl WorldClock {
    pub(crate) fn read(self, now: Time) -> f64 {
        let turned = (now.0 % self.period.0) as f64 * self.hours / self.period.0 as f64;
        self.wrapped(self.start + turned)
    }

    /// As `rem_euclid`, which is a slow library call, and seldom needed for hours.
    fn wrapped(self, hour: f64) -> f64 {
        let near = [hour, hour - self.hours, hour + self.hours];
        let within = near.into_iter().find(|it| (0.0..self.hours).contains(it));
        within.unwrap_or_else(|| hour.rem_euclid(self.hours))
    }

    /// How long it is until the clock next shows this hour.
    pub(crate) fn time_until(self, hour: f64, now: Time) -> Time {
        self.time_of(self.wrapped(hour - self.read(now)))
    }

    /// If the clock is between `from` and `to`, the time since `from`. The range may cross midnight.
    pub(crate) fn time_within(self, from: f64, to: f64, now: Time) -> Option<Time> {
        let (past, length) = self.progress(from, to, now);
        (past < length).then(|| self.time_of(past))
    }

    /// How long it is until the clock enters or leaves that range.
    pub(crate) fn time_to_edge(self, from: f64, to: f64, now: Time) -> Time {
        let (past, length) = self.progress(from, to, now);
        self.time_of(if past < length { length - past } else { self.hours - past })
    }

    /// The hours since `from`, and the length of the range.
    fn progress(self, from: f64, to: f64, now: Time) -> (f64, f64) {
        let length = if to > from { to - from } else { to + self.hours - from };
        (self.wrapped(self.read(now) - from), length)
    }

    fn time_of(self, hours: f64) -> Time {
        Time::from_seconds(self.period.seconds() * hours / self.hours)
    }
}
