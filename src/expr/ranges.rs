//! Whether a test can ever hold, judged from the range of each value. When in doubt, the answer is yes.
//!
//! The parts of an `and` are assumed true one by one. Each narrows the ranges of the facts that it
//! compares. If a fact has no possible value left, the test can never hold.

use super::math::{Interval, WHOLE};
use super::signature::{Bounds, Reads};
use super::tree::{Arg, Arithmetic, Comparison, Expr, Fact, TargetExpr, Var};
use crate::base::{Value, VarId};

/// The most facts that are tracked at once. Finding one is a linear search.
const MAX_TRACKED_FACTS: usize = 16;

impl Expr {
    /// `drives` gives the range of each variable that has one. An empty range (least above most)
    /// means that the variable is always missing.
    pub(crate) fn may_hold(&self, drives: &dyn Fn(&TargetExpr, VarId) -> Option<Interval>) -> bool {
        let mut known = Assumptions { drives, facts: Vec::new() };
        // The second pass checks each part against what the later parts have narrowed.
        known.assume(self, true) && known.assume(self, true)
    }
}

/// What a value can be, if it is not missing.
#[derive(Clone, PartialEq)]
enum Values {
    Numbers(Interval),
    /// Exactly this value, which is not a number.
    Only(Value),
    Any,
}

impl Values {
    fn range(&self) -> Interval {
        if let Self::Numbers(range) = self { *range } else { WHOLE }
    }

    fn is_single(&self) -> bool {
        match self {
            Self::Numbers((least, most)) => least == most,
            Self::Only(_) => true,
            Self::Any => false,
        }
    }

    /// The values of `self` that pass the comparison with at least one of `others`. `None` if none
    /// does.
    fn passing(&self, comparison: Comparison, others: &Self) -> Option<Self> {
        let (least, most) = others.range();
        let (from, to) = match (comparison, self, others) {
            (Comparison::Unequal, ..) => {
                return (self != others || !self.is_single()).then(|| self.clone());
            }
            (Comparison::Equal, Self::Any, _) => return Some(others.clone()),
            (Comparison::Equal, _, Self::Any) => return Some(self.clone()),
            (Comparison::Equal, Self::Numbers(_), Self::Numbers(_)) => (least, most),
            (Comparison::Equal, ..) => return (self == others).then(|| self.clone()),
            (Comparison::Less, ..) => (f64::MIN, most.next_down()),
            (Comparison::AtMost, ..) => (f64::MIN, most),
            (Comparison::Greater, ..) => (least.next_up(), f64::MAX),
            (Comparison::AtLeast, ..) => (least, f64::MAX),
        };
        let (from, to) = (from.max(self.range().0), to.min(self.range().1));
        (from <= to).then_some(Self::Numbers((from, to)))
    }
}

#[derive(Clone)]
struct Assumptions<'a> {
    drives: &'a dyn Fn(&TargetExpr, VarId) -> Option<Interval>,
    /// The narrowed facts. Each was in a test that held, so it is not missing.
    facts: Vec<(&'a Fact, Values)>,
}

impl<'a> Assumptions<'a> {
    /// Whether the test can have this outcome, given all that has been assumed so far.
    fn assume(&mut self, test: &'a Expr, outcome: bool) -> bool {
        match (test, outcome) {
            (Expr::Named(inner), _) => inner.is_tunable_constant() || self.assume(inner, outcome),
            (Expr::Not(inner), _) => self.assume(inner, !outcome),
            (Expr::All(tests), true) | (Expr::Any(tests), false) => {
                tests.iter().all(|test| self.assume(test, outcome))
            }
            (Expr::All(tests), false) | (Expr::Any(tests), true) => {
                tests.iter().any(|test| self.clone().assume(test, outcome))
            }
            (Expr::Compare(comparison, sides), true) => self.compare(*comparison, sides),
            (Expr::Compare(comparison, sides), false) => {
                // It is also false if a side is missing, or is not a number where `<` or `>` needs one.
                let needs_numbers = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
                let compares = |side| {
                    self.is_present(side)
                        && (!needs_numbers || matches!(self.values(side), Values::Numbers(_)))
                };
                !sides.iter().all(compares) || self.compare(comparison.opposite(), sides)
            }
            (_, true) => self.narrow(test, Comparison::Equal, &Values::Only(true.into())),
            (_, false) => !self.is_present(test) || self.values(test) != Values::Only(true.into()),
        }
    }

    fn compare(&mut self, comparison: Comparison, [left, right]: &'a [Expr; 2]) -> bool {
        let (lefts, rights) = (self.values(left), self.values(right));
        self.narrow(left, comparison, &rights) && self.narrow(right, comparison.mirrored(), &lefts)
    }

    fn narrow(&mut self, expr: &'a Expr, comparison: Comparison, others: &Values) -> bool {
        let Some(values) = self.values(expr).passing(comparison, others) else { return false };
        if let Expr::Fact(fact) = expr.without_names() {
            self.facts.retain(|(known, _)| !known.is_same(fact));
            if self.facts.len() < MAX_TRACKED_FACTS {
                self.facts.push((fact, values));
            }
        }
        true
    }

    fn narrowed(&self, fact: &Fact) -> Option<&Values> {
        self.facts.iter().find(|(known, _)| known.is_same(fact)).map(|(_, values)| values)
    }

    fn is_present(&self, expr: &Expr) -> bool {
        match expr.without_names() {
            Expr::Constant(_) => true,
            Expr::Fact(Fact::Time | Fact::Var(Var::World(_))) => true,
            Expr::Fact(Fact::Call(call)) if call.signature.info.reads == Reads::Time => {
                call.args.iter().all(|arg| !matches!(arg, Arg::Number(it) if !self.is_present(it)))
            }
            Expr::Fact(fact) => self.narrowed(fact).is_some(),
            _ => false,
        }
    }

    fn values(&self, expr: &Expr) -> Values {
        match expr {
            Expr::Constant(Value::Number(number)) => Values::Numbers((*number, *number)),
            Expr::Constant(value) => Values::Only(value.clone()),
            Expr::Named(inner) if !inner.is_tunable_constant() => self.values(inner),
            Expr::Fact(fact) => (self.narrowed(fact).cloned())
                .unwrap_or_else(|| self.bounds(fact).map_or(Values::Any, Values::Numbers)),
            Expr::Chain(first, rest) => Values::Numbers(
                rest.iter().fold(self.values(first).range(), |left, (operator, right)| {
                    operator.range(left, self.values(right).range())
                }),
            ),
            Expr::Math(function, arguments) => Values::Numbers(
                function.range(arguments.iter().map(|argument| self.values(argument).range())),
            ),
            Expr::If(parts) => match (self.values(&parts[1]), self.values(&parts[2])) {
                (Values::Numbers(a), Values::Numbers(b)) => {
                    Values::Numbers((a.0.min(b.0), a.1.max(b.1)))
                }
                _ => Values::Any,
            },
            _ => Values::Any,
        }
    }

    fn bounds(&self, fact: &Fact) -> Option<Interval> {
        match fact {
            Fact::Var(Var::Of(who, var)) => (self.drives)(who, *var),
            Fact::Var(Var::Affection(..)) => Some((-1.0, 1.0)),
            Fact::Time | Fact::Distance(..) => Some((0.0, f64::MAX)),
            Fact::Call(call) => match call.signature.info.range {
                Bounds::Any => None,
                Bounds::AtLeast(least) => Some((least, f64::MAX)),
                Bounds::Between(least, most) => Some((least, most)),
                Bounds::ClockHours => call.args.iter().find_map(|arg| match arg {
                    Arg::Clock(clock) => Some((0.0, clock.hours.next_down())),
                    _ => None,
                }),
            },
            Fact::Var(Var::World(_) | Var::Toward(_)) | Fact::Game(..) => None,
        }
    }
}

impl Expr {
    /// A named constant is a setting that the author will tune, so assume nothing about its value.
    fn is_tunable_constant(&self) -> bool {
        matches!(self, Self::Constant(_))
    }

    fn without_names(&self) -> &Self {
        if let Self::Named(inner) = self { inner.without_names() } else { self }
    }
}

impl Fact {
    /// Whether the two always have the same value within one test.
    fn is_same(&self, other: &Self) -> bool {
        let is_repeatable = match self {
            Self::Var(_) | Self::Time | Self::Distance(..) => true,
            Self::Call(call) => call.signature.info.repeatable,
            // The game may answer differently each time.
            Self::Game(..) => false,
        };
        is_repeatable && self == other
    }
}

impl Comparison {
    fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }

    /// The same comparison with its sides swapped.
    fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::Unequal => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }
}

impl Arithmetic {
    fn range(self, (a, b): Interval, (c, d): Interval) -> Interval {
        let corners = match self {
            Self::Add => [a + c, b + d, a + c, b + d],
            Self::Subtract => [a - d, b - c, a - d, b - c],
            Self::Multiply => [a * c, a * d, b * c, b * d],
            Self::Divide if c > 0.0 || d < 0.0 => [a / c, a / d, b / c, b / d],
            Self::Divide => return WHOLE,
            Self::Remainder => return (0.0, c.abs().max(d.abs())),
        };
        let corners = corners.map(|corner| corner.clamp(f64::MIN, f64::MAX)).into_iter();
        corners.fold((f64::MAX, f64::MIN), |(least, most), x| (least.min(x), most.max(x)))
    }
}
