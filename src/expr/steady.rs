//! How long a test cannot change its outcome, so that nobody need ask until then.

use super::eval::Facts;
use super::tree::{Arithmetic, Comparison, Expr, Fact};

/// Facts of which some are known to change only with time.
pub(crate) trait Trends: Facts {
    /// The most that it can fall and rise in a second; none if it may jump.
    fn drift(&self, fact: &Fact) -> Option<(f64, f64)>;
}

impl Expr {
    /// Its outcome, and the seconds for which that stands at least. With 0 seconds, the outcome means nothing.
    pub(crate) fn outlook(&self, trends: &impl Trends) -> (bool, f64) {
        match self {
            Self::Named(inner) => inner.outlook(trends),
            Self::Not(inner) => {
                let (holds, seconds) = inner.outlook(trends);
                (!holds, seconds)
            }
            Self::All(tests) => settled_by(false, tests, trends),
            Self::Any(tests) => settled_by(true, tests, trends),
            Self::Compare(comparison, sides) => {
                match sides.each_ref().map(|side| side.drift(trends)) {
                    [Some(left), Some(right)] => {
                        (self.holds(trends), time_to_cross(*comparison, sides, left, right, trends))
                    }
                    _ => (false, 0.0),
                }
            }
            _ if self.drift(trends) == Some((0.0, 0.0)) => (self.holds(trends), f64::INFINITY),
            _ => (false, 0.0),
        }
    }

    fn drift(&self, trends: &impl Trends) -> Option<(f64, f64)> {
        match self {
            Self::Constant(_) => Some((0.0, 0.0)),
            Self::Fact(fact) => trends.drift(fact),
            Self::Named(inner) => inner.drift(trends),
            Self::Chain(first, rest) => rest.iter().try_fold(
                first.drift(trends)?,
                |(fall, rise), (operator, term)| match (operator, term.drift(trends)?) {
                    (Arithmetic::Add, (down, up)) | (Arithmetic::Subtract, (up, down)) => {
                        Some((fall + down, rise + up))
                    }
                    (_, theirs) => ([(fall, rise), theirs] == [(0.0, 0.0); 2]).then_some(theirs),
                },
            ),
            _ => None,
        }
    }
}

/// For `and` and `or`: one test with the outcome `decisive` settles it.
fn settled_by(decisive: bool, tests: &[Expr], trends: &impl Trends) -> (bool, f64) {
    let (mut settled_for, mut unsettled_for) = (0.0_f64, f64::INFINITY);
    for (holds, seconds) in tests.iter().map(|test| test.outlook(trends)) {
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
    trends: &impl Trends,
) -> f64 {
    let (closes_from_above, closes_from_below) =
        (left_falls + right_rises, left_rises + right_falls);
    if closes_from_above + closes_from_below == 0.0 {
        return f64::INFINITY;
    }
    let gap =
        left.number(trends).zip(right.number(trends)).map_or(0.0, |(left, right)| left - right);
    match comparison {
        Comparison::Equal | Comparison::Unequal => 0.0,
        _ if gap > 0.0 => gap / closes_from_above.abs(),
        _ if gap < 0.0 => -gap / closes_from_below.abs(),
        _ => 0.0,
    }
}
