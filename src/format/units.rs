//! The ranges, shapes and keys that many tables share.

use std::ops::RangeInclusive;

use super::shape::Keys;
use super::shape::Shape::{self, *};
use crate::base::limits;
use crate::content::Gait;

pub(crate) const FINITE: RangeInclusive<f64> = f64::MIN..=f64::MAX;
pub(crate) const SHARES: RangeInclusive<f64> = 0.0..=1.0;
pub(crate) const FEELINGS: RangeInclusive<f64> = -1.0..=1.0;
pub(crate) const COORDINATES: RangeInclusive<f64> = -limits::METRES..=limits::METRES;
pub(crate) const TIMES: RangeInclusive<f64> = 0.0..=limits::SECONDS;
pub(crate) const SIZES: RangeInclusive<f64> = 1.0 / limits::SCALE..=limits::SCALE;
pub(crate) const GAITS: [(&str, Gait); 2] = [("walk", Gait::Walk), ("run", Gait::Run)];

pub(crate) const NAME: Shape = Name;
pub(crate) const LAPS: Shape = Count(1..=limits::LAPS);
pub(crate) const NUMBER: Shape = Number(FINITE);
pub(crate) const POSITIVE: Shape = Number(0.0..=f64::MAX);
pub(crate) const SHARE: Shape = Number(SHARES);
pub(crate) const FEELING: Shape = Number(FEELINGS);
pub(crate) const COST: Shape = Number(0.01..=1000.0);
pub(crate) const METRES: Shape = Number(0.0..=limits::METRES);
pub(crate) const SECONDS: Shape = Number(TIMES);
pub(crate) const SECONDS_BETWEEN: Shape = Numbers(2, TIMES);
pub(crate) const DURATION: Shape = Either(&[SECONDS, SECONDS_BETWEEN]);
pub(crate) const SCALE: Shape = Number(SIZES);
pub(crate) const SCALES: Shape = Either(&[SCALE, Numbers(2, SIZES)]);
pub(crate) const POINT: Shape = Numbers(3, COORDINATES);
pub(crate) const GAIT: Shape = Word(&words(GAITS));
pub(crate) const NAMES: Shape = List(&Name);
pub(crate) const STEPS: Shape = List(&Step(GUARDS));
pub(crate) const TARGET: Shape = Either(&[Name, POINT]);
pub(crate) const CONDITION: Shape = Either(&[Name, Boolean]);
pub(crate) const VALUE: Shape = Either(&[NUMBER, Boolean, Text, POINT]);

// In a step, and for `urgency` and `cooldown`, a text in place of a number is an expression.
pub(crate) const ANY_SHARE: Shape = Either(&[SHARE, Name]);
pub(crate) const ANY_METRES: Shape = Either(&[METRES, Name]);
pub(crate) const ANY_SECONDS: Shape = Either(&[SECONDS, Name]);
pub(crate) const ANY_LAPS: Shape = Either(&[LAPS, Name]);
pub(crate) const ANY_DURATION: Shape = Either(&[SECONDS, Name, Pair(&ANY_SECONDS)]);
pub(crate) const ANY_SCALES: Shape = Either(&[SCALE, Name, Pair(&Either(&[SCALE, Name]))]);

/// A trait or a world variable.
pub(crate) const VARIABLE: Shape = Either(&[
    NUMBER,
    Boolean,
    Text,
    POINT,
    Table(keys! {
        /// Its value at the start.
        value (required): VALUE,
        ..WAS
    }),
]);

pub(crate) const WAS: Keys = keys! {
    /// Its earlier name, or a list of them, so that older saves keep what they have for it.
    was: Either(&[Name, NAMES]),
};

/// The keys that every step takes.
pub(crate) const GUARDS: Keys = keys! {
    /// The step is skipped unless this Condition is true.
    when: CONDITION,
    /// The probability that the step runs.
    chance: ANY_SHARE,
};

pub(crate) const DATA: Keys = keys! {
    /// Values for the game, by key. A text is an expression.
    data: Map(&VALUE),
};

pub(crate) const LASTING: Keys = keys! {
    /// How long it lasts: seconds, or [least, most].
    for: ANY_DURATION,
};

/// The words of a table of choices.
pub(super) const fn words<T: Copy, const N: usize>(
    choices: [(&'static str, T); N],
) -> [&'static str; N] {
    let (mut words, mut index) = ([""; N], 0);
    while index < N {
        words[index] = choices[index].0;
        index += 1;
    }
    words
}
