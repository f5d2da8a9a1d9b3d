//! Whether a test can ever hold, worked out from the range of each value. In doubt, it can.
//!
//! The parts of an `and` are assumed one by one. Each narrows what is known of the facts that it
//! compares, until one of them has no value left.

use super::tree::{Arithmetic, Comparison, Expr, Fact, Math, Referent, Var};
use crate::base::{Value, VarId};

/// The least and the most.
pub(crate) type Interval = (f64, f64);

pub(crate) const WHOLE: Interval = (f64::MIN, f64::MAX);
/// The facts that are narrowed at one time, since each is searched for among the others.
const NARROWED: usize = 16;

impl Expr {
    /// `drives` gives the range of each variable that has one, with its least above its most if it is always missing.
    pub(crate) fn may_hold(&self, drives: &dyn Fn(&Referent, VarId) -> Option<Interval>) -> bool {
        let mut known = Known { drives, facts: Vec::new() };
        // The second time, each part meets what the later ones have shown.
        known.assume(self, true) && known.assume(self, true)
    }
}

/// What a value can be, if it is not missing.
#[derive(Clone, PartialEq)]
enum Values {
    Numbers(Interval),
    /// Not a number.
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

    /// Those of them that stand in this relation to one of `others`, if any do.
    fn those(&self, comparison: Comparison, others: &Self) -> Option<Self> {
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
struct Known<'a> {
    drives: &'a dyn Fn(&Referent, VarId) -> Option<Interval>,
    /// A test that held has shown that these are not missing.
    facts: Vec<(&'a Fact, Values)>,
}

impl<'a> Known<'a> {
    /// Whether the test can have this outcome, beside all that has been assumed.
    fn assume(&mut self, test: &'a Expr, outcome: bool) -> bool {
        match (test, outcome) {
            (Expr::Named(inner), _) => inner.is_setting() || self.assume(inner, outcome),
            (Expr::Not(inner), _) => self.assume(inner, !outcome),
            (Expr::All(tests), true) | (Expr::Any(tests), false) => {
                tests.iter().all(|test| self.assume(test, outcome))
            }
            (Expr::All(tests), false) | (Expr::Any(tests), true) => {
                tests.iter().any(|test| self.clone().assume(test, outcome))
            }
            (Expr::Compare(comparison, sides), true) => self.compare(*comparison, sides),
            (Expr::Compare(comparison, sides), false) => {
                // It is also false if a side is missing, or has no order.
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
        let Some(values) = self.values(expr).those(comparison, others) else { return false };
        if let Expr::Fact(fact) = expr.written_out() {
            self.facts.retain(|(known, _)| !known.is_same(fact));
            if self.facts.len() < NARROWED {
                self.facts.push((fact, values));
            }
        }
        true
    }

    fn narrowed(&self, fact: &Fact) -> Option<&Values> {
        self.facts.iter().find(|(known, _)| known.is_same(fact)).map(|(_, values)| values)
    }

    fn is_present(&self, expr: &Expr) -> bool {
        match expr.written_out() {
            Expr::Constant(_) => true,
            Expr::Fact(Fact::Time | Fact::Clock(_) | Fact::Var(Var::World(_))) => true,
            Expr::Fact(fact) => self.narrowed(fact).is_some(),
            _ => false,
        }
    }

    fn values(&self, expr: &Expr) -> Values {
        match expr {
            Expr::Constant(Value::Number(number)) => Values::Numbers((*number, *number)),
            Expr::Constant(value) => Values::Only(value.clone()),
            Expr::Named(inner) if !inner.is_setting() => self.values(inner),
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
            Fact::Clock(dial) => Some((0.0, dial.hours.next_down())),
            Fact::Time | Fact::Distance(..) | Fact::Near(..) | Fact::Speed(_) => {
                Some((0.0, f64::MAX))
            }
            _ => None,
        }
    }
}

impl Expr {
    /// A plain value that has been given a name is there to be changed.
    fn is_setting(&self) -> bool {
        matches!(self, Self::Constant(_))
    }

    fn written_out(&self) -> &Self {
        if let Self::Named(inner) = self { inner.written_out() } else { self }
    }
}

impl Fact {
    /// Whether the two have one value within a test. A game's value may change each time it is asked.
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Time, Self::Time) | (Self::Outcome, Self::Outcome) => true,
            (Self::Answer, Self::Answer) => true,
            (Self::Clock(a), Self::Clock(b)) => {
                (a.period, a.hours, a.start) == (b.period, b.hours, b.start)
            }
            (Self::Var(Var::World(a)), Self::Var(Var::World(b))) => a == b,
            (Self::Var(Var::Of(a, x)), Self::Var(Var::Of(b, y))) => (a, x) == (b, y),
            (Self::Var(Var::Affection(a, x)), Self::Var(Var::Affection(b, y)))
            | (Self::Distance(a, x), Self::Distance(b, y)) => (a, x) == (b, y),
            (Self::Doing(a, x), Self::Doing(b, y)) => (a, x) == (b, y),
            (Self::Is(a, x), Self::Is(b, y)) | (Self::Carrying(a, x), Self::Carrying(b, y)) => {
                (a, x) == (b, y)
            }
            (Self::Sees(a), Self::Sees(b)) | (Self::Speed(a), Self::Speed(b)) => a == b,
            _ => false,
        }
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

    /// With its sides swapped.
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

impl Math {
    fn range(self, mut arguments: impl Iterator<Item = Interval>) -> Interval {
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
            Self::Negate => (-most, -least),
        }
    }
}
