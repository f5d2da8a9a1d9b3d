//! A value in an effect step: an expression, or a range to draw a number from.

use std::ops::RangeInclusive;

use super::declare::Context;
use crate::base::{Type, Value};
use crate::expr::{Expr, Interval, WHOLE};
use crate::reader::{Node, Resolver};

pub(super) enum Amount {
    Of(Expr),
    Between(f64, f64),
}

impl Amount {
    /// Plain numbers must be in `range`. An expression is not checked against it.
    pub(super) fn read<'a>(
        node: Node<'a>,
        ty: Type,
        range: RangeInclusive<f64>,
        resolver: Resolver<'a>,
    ) -> Option<Self> {
        if node.is_list() && node.items().len() == 2 && ty.may_be(Type::Number) {
            return node.interval(range).map(|(least, most)| Self::Between(least, most));
        }
        if node.is_number() {
            node.number_in(range)?;
        }
        resolver.expression(node, ty).map(Self::Of)
    }

    /// The numbers that it can give, as far as is known before the story runs.
    pub(super) fn range(&self) -> Interval {
        match self {
            Self::Between(least, most) => (*least, *most),
            Self::Of(Expr::Constant(Value::Number(number))) => (*number, *number),
            Self::Of(_) => WHOLE,
        }
    }

    pub(super) fn value(&self, context: &mut Context) -> Result<Value, String> {
        let value = match self {
            Self::Of(expr) => expr.value(&context.scope()),
            Self::Between(least, most) => context.state.goal_mut(context.thread).map(|goal| {
                let share = f64::from(goal.next_random().unit());
                (least * (1.0 - share) + most * share).into()
            }),
        };
        value.ok_or_else(|| {
            "an expression has no value: it reads something missing, or divides by zero".to_owned()
        })
    }
}
