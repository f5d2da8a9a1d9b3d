//! Evaluation. A value can be missing: a trait that this object lacks, or a division by zero.
//! Arithmetic on a missing value is missing too, and a comparison with one is false.

use super::tree::{Arithmetic, Comparison, Expr, Fact};
use crate::base::Value;

/// Gives an expression the values that it reads from the Stage.
pub(crate) trait Facts {
    fn fact(&self, fact: &Fact) -> Option<Value>;

    /// The value of a named expression. Override this to cache it.
    fn named(&self, _: &Expr, evaluate: impl FnOnce() -> Option<Value>) -> Option<Value> {
        evaluate()
    }
}

impl Expr {
    pub(crate) fn value(&self, facts: &impl Facts) -> Option<Value> {
        match self {
            Self::Constant(value) => Some(value.clone()),
            Self::Fact(fact) => facts.fact(fact),
            Self::Named(inner) => facts.named(inner, || inner.value(facts)),
            Self::If(parts) => parts[if parts[0].holds(facts) { 1 } else { 2 }].value(facts),
            Self::Chain(..) | Self::Math(..) => self.number(facts).map(Value::Number),
            Self::Compare(..) | Self::Not(_) | Self::All(_) | Self::Any(_) | Self::Has(_) => {
                Some(Value::Bool(self.holds(facts)))
            }
        }
    }

    #[inline]
    pub(crate) fn number(&self, facts: &impl Facts) -> Option<f64> {
        if let Self::Constant(value) = self { value.as_number() } else { self.compute(facts) }
    }

    fn compute(&self, facts: &impl Facts) -> Option<f64> {
        let number = match self {
            Self::Chain(first, rest) => {
                let mut total = first.number(facts)?;
                for (operator, term) in rest {
                    total = operator.apply(total, term.number(facts)?);
                    total.is_finite().then_some(())?;
                }
                total
            }
            Self::Fact(fact) => facts.fact(fact)?.as_number()?,
            Self::Math(function, arguments) => {
                function.apply(arguments.iter().map(|argument| argument.number(facts)))?
            }
            _ => self.value(facts)?.as_number()?,
        };
        Some(number)
    }

    pub(crate) fn holds(&self, facts: &impl Facts) -> bool {
        match self {
            Self::Compare(comparison, sides) => {
                comparison.apply(&sides[0], &sides[1], facts).unwrap_or(false)
            }
            Self::Not(inner) => !inner.holds(facts),
            Self::All(tests) => tests.iter().all(|test| test.holds(facts)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(facts)),
            Self::Has(inner) => inner.value(facts).is_some(),
            Self::Fact(fact) => matches!(facts.fact(fact), Some(Value::Bool(true))),
            _ => matches!(self.value(facts), Some(Value::Bool(true))),
        }
    }

    /// The first of the tests joined by `and` that does not hold. It reads the same facts as `holds`.
    pub(crate) fn false_part(&self, facts: &impl Facts) -> Option<&Self> {
        match self {
            Self::Named(inner) => inner.false_part(facts),
            Self::All(tests) => tests.iter().find_map(|test| test.false_part(facts)),
            _ => (!self.holds(facts)).then_some(self),
        }
    }
}

impl Arithmetic {
    fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left.rem_euclid(right),
        }
    }
}

impl Comparison {
    fn apply(self, left: &Expr, right: &Expr, facts: &impl Facts) -> Option<bool> {
        Some(match self {
            Self::Equal => left.value(facts)? == right.value(facts)?,
            Self::Unequal => left.value(facts)? != right.value(facts)?,
            Self::Less => left.number(facts)? < right.number(facts)?,
            Self::AtMost => left.number(facts)? <= right.number(facts)?,
            Self::Greater => left.number(facts)? > right.number(facts)?,
            Self::AtLeast => left.number(facts)? >= right.number(facts)?,
        })
    }
}
