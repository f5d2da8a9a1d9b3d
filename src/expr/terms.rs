//! What a Condition demands whatever its object is. A decision uses this to avoid looking at objects in vain.

use super::tree::{Arg, Arithmetic, Comparison, Expr, Fact, TargetExpr};
use crate::base::Value;

/// A deeper term is not worth a copy, which takes much of the stack.
const MAX_DEPTH: u8 = 12;

impl Expr {
    /// The tests that `and` joins, through named expressions too.
    pub(crate) fn terms(&self) -> Vec<&Self> {
        match self {
            Self::Named(inner) => inner.terms(),
            Self::All(tests) => tests.iter().flat_map(Self::terms).collect(),
            _ => vec![self],
        }
    }

    /// The tests that the outermost `and` joins.
    pub(crate) fn outer_terms(&self) -> &[Self] {
        if let Self::All(tests) = self { tests } else { std::slice::from_ref(self) }
    }

    /// Those that are surely the same for every object. A named one stays whole, so that its value can be cached.
    pub(crate) fn own_terms(&self) -> Vec<&Self> {
        match self {
            Self::All(tests) => tests.iter().flat_map(Self::own_terms).collect(),
            _ if self.ignores_object() => vec![self],
            Self::Named(inner) => inner.own_terms(),
            _ => Vec::new(),
        }
    }

    /// Tests that are the same for every object. If one is false, this number is 0 or missing.
    pub(crate) fn own_guards(&self) -> Vec<Self> {
        match self.unnamed() {
            Self::If(parts) => match &**parts {
                [test, then, otherwise] if otherwise.is_zero() => {
                    test.own_terms().into_iter().cloned().chain(then.own_guards()).collect()
                }
                [test, then, otherwise] if then.is_zero() => {
                    let guard = test.ignores_object().then(|| Self::Not(test.clone().into()));
                    guard.into_iter().chain(otherwise.own_guards()).collect()
                }
                _ => Vec::new(),
            },
            Self::Chain(first, rest) => {
                rest.iter().fold(first.own_guards(), |mut guards, (operator, term)| {
                    match operator {
                        Arithmetic::Multiply => guards.extend(term.own_guards()),
                        Arithmetic::Divide | Arithmetic::Remainder => {}
                        Arithmetic::Add | Arithmetic::Subtract => guards.clear(),
                    }
                    guards
                })
            }
            _ => Vec::new(),
        }
    }

    /// The part of an `if` that gives its value while all `own_guards` hold.
    pub(crate) fn guarded_branch(&self) -> Option<usize> {
        let Self::If(parts) = self else { return None };
        let zero = [2, 1].into_iter().find(|branch| parts[*branch].is_zero())?;
        parts[0].ignores_object().then_some(3 - zero)
    }

    fn is_zero(&self) -> bool {
        matches!(self.unnamed(), Self::Constant(Value::Number(0.0)))
    }

    /// Whether it is surely the same for every object. The game is told the object when it is asked for a value.
    pub(crate) fn ignores_object(&self) -> bool {
        self.ignores_object_within(MAX_DEPTH)
    }

    fn ignores_object_within(&self, depth: u8) -> bool {
        let ignores = |part: &Self| depth > 0 && part.ignores_object_within(depth - 1);
        match self {
            Self::Constant(_) | Self::Fact(Fact::Time) => true,
            Self::Fact(Fact::Game(..)) => false,
            Self::Fact(Fact::Var(var)) => !var.depends_on_object(),
            Self::Fact(Fact::Distance(a, b)) => !a.depends_on_object() && !b.depends_on_object(),
            Self::Fact(Fact::Call(call)) => call.args.iter().all(|arg| match arg {
                Arg::Who(who) => !who.depends_on_object(),
                Arg::Number(number) => ignores(number),
                _ => true,
            }),
            Self::Named(inner) => ignores(inner),
            Self::Not(inner) | Self::Has(inner) => ignores(inner),
            Self::Chain(first, rest) => ignores(first) && rest.iter().all(|(_, it)| ignores(it)),
            Self::Math(_, parts) | Self::All(parts) | Self::Any(parts) => parts.iter().all(ignores),
            Self::Compare(_, sides) => sides.iter().all(ignores),
            Self::If(parts) => parts.iter().all(ignores),
        }
    }

    /// Whether evaluating it may call the game.
    pub(crate) fn asks_game(&self) -> bool {
        match self {
            Self::Fact(Fact::Game(..)) => true,
            Self::Fact(Fact::Call(call)) => {
                call.args.iter().any(|arg| matches!(arg, Arg::Number(number) if number.asks_game()))
            }
            Self::Constant(_) | Self::Fact(Fact::Time | Fact::Var(_) | Fact::Distance(..)) => false,
            Self::Named(inner) => inner.asks_game(),
            Self::Not(inner) | Self::Has(inner) => inner.asks_game(),
            Self::Chain(first, rest) => {
                first.asks_game() || rest.iter().any(|(_, it)| it.asks_game())
            }
            Self::Math(_, parts) | Self::All(parts) | Self::Any(parts) => {
                parts.iter().any(Self::asks_game)
            }
            Self::Compare(_, sides) => sides.iter().any(Self::asks_game),
            Self::If(parts) => parts.iter().any(Self::asks_game),
        }
    }

    /// The number in a test such as `distance < 6`.
    pub(crate) fn distance_limit(&self) -> Option<f64> {
        let Self::Compare(Comparison::Less | Comparison::AtMost, sides) = self else { return None };
        match sides.each_ref().map(Self::unnamed) {
            [
                Self::Fact(Fact::Distance(TargetExpr::Actor, TargetExpr::Object)),
                Self::Constant(Value::Number(metres)),
            ] => Some(*metres),
            _ => None,
        }
    }

    fn unnamed(&self) -> &Self {
        if let Self::Named(inner) = self { inner.unnamed() } else { self }
    }
}
