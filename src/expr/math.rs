//! The math functions. Everything about each function is in this file.

use crate::base::Value;

/// A range, as (min, max).
pub(crate) type Interval = (f64, f64);

/// Every finite number.
pub(crate) const WHOLE: Interval = (f64::MIN, f64::MAX);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Math {
    Min,
    Max,
    Abs,
    Floor,
    Round,
    Clamp,
    /// The sign `-`, which is not written as a call.
    Negate,
}

impl Math {
    /// Each function with its signature and description.
    pub(super) const FUNCTIONS: &[(Self, &str, &str)] = &[
        (Self::Min, "min(a, b, …)", "The least."),
        (Self::Max, "max(a, b, …)", "The greatest."),
        (Self::Abs, "abs(a)", "The number without its sign."),
        (Self::Floor, "floor(a)", "The whole number at or below it."),
        (Self::Round, "round(a)", "The nearest whole number."),
        (Self::Clamp, "clamp(a, least, most)", "The first number, kept in that range."),
    ];

    pub(crate) fn name(self) -> &'static str {
        let row = Self::FUNCTIONS.iter().find(|(function, ..)| *function == self);
        row.and_then(|(_, form, _)| form.split('(').next()).unwrap_or("-")
    }

    /// Refuses arguments that can never be valid. `constants` has `Some` for each literal argument.
    pub(super) fn check(self, constants: &[Option<&Value>]) -> Result<(), String> {
        match (self, constants) {
            (Self::Clamp, [_, Some(least), Some(most)]) if least.as_number() > most.as_number() => {
                Err(format!("the least, {least}, is above the most, {most}"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn apply(self, mut arguments: impl Iterator<Item = Option<f64>>) -> Option<f64> {
        let first = arguments.next()??;
        match self {
            Self::Min => arguments.try_fold(first, |least, next| Some(least.min(next?))),
            Self::Max => arguments.try_fold(first, |most, next| Some(most.max(next?))),
            Self::Abs => Some(first.abs()),
            Self::Floor => Some(first.floor()),
            Self::Round => Some(first.round()),
            Self::Clamp => Some(first.max(arguments.next()??).min(arguments.next()??)),
            Self::Negate => Some(-first),
        }
    }

    /// The range of the result, for arguments in these ranges.
    pub(super) fn range(self, mut arguments: impl Iterator<Item = Interval>) -> Interval {
        let lesser = |(a, b): Interval, (c, d): Interval| (a.min(c), b.min(d));
        let greater = |(a, b): Interval, (c, d): Interval| (a.max(c), b.max(d));
        let mut next = || arguments.next().unwrap_or(WHOLE);
        let first @ (least, most) = next();
        match self {
            Self::Clamp => lesser(greater(first, next()), next()),
            Self::Min => arguments.fold(first, lesser),
            Self::Max => arguments.fold(first, greater),
            Self::Abs => (least.max(-most).max(0.0), most.max(-least)),
            Self::Floor => (least.floor(), most.floor()),
            Self::Round => (least.round(), most.round()),
            Self::Negate => (-most, -least),
        }
    }
}
