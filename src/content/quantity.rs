//! A number that a file gives outright, or as an expression.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::base::{Name, Time, TimeRange};
use crate::expr::{Expr, Facts};

#[derive(Clone, Debug)]
pub(crate) enum Quantity<T> {
    Fixed(T),
    Computed(Arc<Formula>),
}

pub(crate) type Number = Quantity<f32>;
pub(crate) type Duration = Quantity<TimeRange>;

#[derive(Debug)]
pub(crate) struct Formula {
    /// The key that it is written under.
    pub(crate) key: Name,
    pub(crate) least: Expr,
    /// Only if it is written `[least, most]`.
    pub(crate) most: Option<Expr>,
    /// What the key allows. The values are clamped to it.
    pub(crate) range: RangeInclusive<f64>,
}

impl<T> Quantity<T> {
    pub(crate) fn asks_game(&self) -> bool {
        matches!(self, Self::Computed(it) if it.most.iter().chain([&it.least]).any(Expr::asks_game))
    }
}

/// An expression had no value. It holds the key that the expression is written under.
pub(crate) struct Missing(pub(crate) Name);

/// A type that one number, or a least and a most, can be read as.
pub(crate) trait FromBounds: Copy {
    fn from_bounds(least: f64, most: f64) -> Self;
}

impl FromBounds for f32 {
    fn from_bounds(least: f64, _: f64) -> Self {
        least as Self
    }
}

impl FromBounds for (f32, f32) {
    fn from_bounds(least: f64, most: f64) -> Self {
        (least as f32, most as f32)
    }
}

impl FromBounds for Time {
    fn from_bounds(least: f64, _: f64) -> Self {
        Self::from_seconds(least)
    }
}

impl FromBounds for TimeRange {
    fn from_bounds(least: f64, most: f64) -> Self {
        Self { least: Time::from_seconds(least), most: Time::from_seconds(most) }
    }
}

impl<T: FromBounds> Quantity<T> {
    /// `None` if it is an expression.
    pub(crate) fn fixed(&self) -> Option<T> {
        if let Self::Fixed(value) = self { Some(*value) } else { None }
    }

    #[inline]
    pub(crate) fn get(&self, facts: &impl Facts) -> Result<T, Missing> {
        match self {
            Self::Fixed(value) => Ok(*value),
            Self::Computed(formula) => {
                formula.bounds(facts).map(|(least, most)| T::from_bounds(least, most))
            }
        }
    }

    /// As `get`, for a key that may be left out.
    pub(crate) fn get_optional(
        it: &Option<Self>,
        facts: &impl Facts,
    ) -> Result<Option<T>, Missing> {
        it.as_ref().map(|it| it.get(facts)).transpose()
    }
}

impl Formula {
    fn bounds(&self, facts: &impl Facts) -> Result<(f64, f64), Missing> {
        let read = |expr: &Expr| {
            let number = expr.number(facts).ok_or_else(|| Missing(self.key.clone()))?;
            Ok(number.clamp(*self.range.start(), *self.range.end()))
        };
        let least = read(&self.least)?;
        Ok((least, self.most.as_ref().map_or(Ok(least), read)?.max(least)))
    }
}

impl Number {
    /// The most that a share, such as an Urgency, can be.
    pub(crate) fn highest_share(&self) -> f32 {
        self.fixed().unwrap_or(1.0)
    }
}

impl Duration {
    pub(crate) fn can_take_time(&self) -> bool {
        self.fixed().is_none_or(|lasts| lasts.most > Time::ZERO)
    }
}
