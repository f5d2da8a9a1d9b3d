//! How long a test's result is guaranteed not to change. An actor need not check it again until
//! then.

use super::eval::Facts;
use super::tree::{Arithmetic, Comparison, Expr, Fact};

/// [`Facts`] that also know how fast a fact can change.
pub(crate) trait Rates: Facts {
    /// The most that it can fall and rise in a second. `None` if it can jump.
    fn drift(&self, fact: &Fact) -> Option<(f64, f64)>;

    /// For how many seconds a test that can jump is sure not to.
    fn seconds_to_jump(&self, fact: &Fact) -> Option<f64>;
}

impl Expr {
    /// The test's result, and for how many seconds it cannot change. With 0 seconds, ignore the
    /// result.
    pub(crate) fn stable_outcome(&self, rates: &impl Rates) -> (bool, f64) {
        match self {
            Self::Named(inner) => inner.stable_outcome(rates),
            Self::Not(inner) => {
                let (holds, seconds) = inner.stable_outcome(rates);
                (!holds, seconds)
            }
            Self::All(tests) => stable_and_or(false, tests, rates),
            Self::Any(tests) => stable_and_or(true, tests, rates),
            Self::Compare(comparison, sides) => {
                match sides.each_ref().map(|side| side.drift(rates)) {
                    [Some(left), Some(right)] => {
                        (self.holds(rates), time_to_cross(*comparison, sides, left, right, rates))
                    }
                    _ => (false, 0.0),
                }
            }
            _ if self.drift(rates) == Some((0.0, 0.0)) => (self.holds(rates), f64::INFINITY),
            Self::Fact(fact) => {
                rates.seconds_to_jump(fact).map_or((false, 0.0), |it| (self.holds(rates), it))
            }
            _ => (false, 0.0),
        }
    }

    /// Its value, if time alone cannot change that.
    pub(crate) fn steady_number(&self, rates: &impl Rates) -> Option<f64> {
        (self.drift(rates) == Some((0.0, 0.0))).then(|| self.number(rates))?
    }

    fn drift(&self, rates: &impl Rates) -> Option<(f64, f64)> {
        match self {
            Self::Constant(_) => Some((0.0, 0.0)),
            Self::Fact(fact) => rates.drift(fact),
            Self::Named(inner) => inner.drift(rates),
            Self::Chain(first, rest) => {
                rest.iter().try_fold(first.drift(rates)?, |(fall, rise), (operator, term)| {
                    match (operator, term.drift(rates)?) {
                        (Arithmetic::Add, (down, up)) | (Arithmetic::Subtract, (up, down)) => {
                            Some((fall + down, rise + up))
                        }
                        (_, theirs) => {
                            ([(fall, rise), theirs] == [(0.0, 0.0); 2]).then_some(theirs)
                        }
                    }
                })
            }
            _ => None,
        }
    }
}

/// `stable_outcome` for `and` and `or`. One test whose result is `decisive` decides the whole.
fn stable_and_or(decisive: bool, tests: &[Expr], rates: &impl Rates) -> (bool, f64) {
    let (mut settled_for, mut unsettled_for) = (0.0_f64, f64::INFINITY);
    for (holds, seconds) in tests.iter().map(|test| test.stable_outcome(rates)) {
        if holds == decisive {
            (settled_for, unsettled_for) = (settled_for.max(seconds), 0.0);
        } else {
            unsettled_for = unsettled_for.min(seconds);
        }
    }
    if settled_for > 0.0 { (decisive, settled_for) } else { (!decisive, unsettled_for) }
}

fn time_to_cross(
    comparison: Comparison,
    [left, right]: &[Expr; 2],
    (left_falls, left_rises): (f64, f64),
    (right_falls, right_rises): (f64, f64),
    rates: &impl Rates,
) -> f64 {
    let (closes_from_above, closes_from_below) =
        (left_falls + right_rises, left_rises + right_falls);
    if closes_from_above + closes_from_below == 0.0 {
        return f64::INFINITY;
    }
    let gap = left.number(rates).zip(right.number(rates)).map_or(0.0, |(left, right)| left - right);
    match comparison {
        Comparison::Equal | Comparison::Unequal => 0.0,
        _ if gap > 0.0 => gap / closes_from_above.abs(),
        _ if gap < 0.0 => -gap / closes_from_below.abs(),
        _ => 0.0,
    }
}
