//! Records the values that an expression reads, for `explain`.

use std::cell::RefCell;

use super::Scope;
use super::expression_text::to_text;
use crate::base::Value;
use crate::expr::{Expr, Fact, Facts};
use crate::message::{Cause, Objection};

/// A [`Scope`] that records each fact that it gives. It makes no extra calls to the game.
pub(crate) struct TracingScope<'a, 'e> {
    scope: Scope<'a, 'e>,
    /// The values that were read, keyed by the address of the fact.
    read: RefCell<Vec<(usize, Option<Value>)>>,
}

fn address(fact: &Fact) -> usize {
    std::ptr::from_ref(fact).addr()
}

impl<'a, 'e> TracingScope<'a, 'e> {
    pub(crate) fn new(scope: Scope<'a, 'e>) -> Self {
        Self { scope, read: RefCell::default() }
    }

    /// Builds an `Objection` from the text of `expr`, which was just evaluated, and the values that
    /// it read.
    pub(crate) fn objection(&self, cause: Cause, expr: &Expr) -> Objection {
        let (read, mut values) = (self.read.borrow(), Vec::new());
        let text = to_text(self.scope.env.content, expr, &mut |fact, text| {
            let found = read.iter().rfind(|(known, _)| *known == address(fact));
            let entry = found.map(|(_, value)| (text.into(), value.clone()));
            values.extend(entry.filter(|entry| !values.contains(entry)));
        });
        Objection { cause, expression: Some(text), values }
    }
}

impl Scope<'_, '_> {
    /// Tests a Condition. With `is_traced`, the error has the part that is false and its values.
    #[inline]
    pub(crate) fn check(self, test: &Expr, is_traced: bool) -> Result<(), Option<Box<Objection>>> {
        if !is_traced {
            return test.holds(&self).then_some(()).ok_or(None);
        }
        std::hint::cold_path();
        let tracing = TracingScope::new(self);
        let objection = |part| Some(Box::new(tracing.objection(Cause::When, part)));
        test.false_part(&tracing).map_or(Ok(()), |part| Err(objection(part)))
    }
}

impl Facts for TracingScope<'_, '_> {
    fn fact(&self, fact: &Fact) -> Option<Value> {
        let value = self.scope.fact(fact);
        self.read.borrow_mut().push((address(fact), value.clone()));
        value
    }
}
