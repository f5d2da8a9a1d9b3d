//! The parts of a Condition that turn true when someone enters a place.

use super::tree::{Arg, Expr, Fact, TargetExpr};
use crate::base::{KindId, Name};

/// How many of one Condition are watched.
const MAX_TRIGGERS: usize = 8;

#[derive(Clone, Debug)]
pub(crate) enum Trigger {
    /// The distance between the two is compared with this number.
    Distance(TargetExpr, TargetExpr, Expr),
    /// Objects of this kind are counted within this distance of the actor.
    Near(KindId, Expr),
    Inside(TargetExpr, Name),
}

impl Trigger {
    /// Whether it is the distance between the actor and its object.
    pub(crate) fn is_around_object(&self) -> bool {
        use TargetExpr::{Actor, Object};
        matches!(self, Self::Distance(Actor, Object, _) | Self::Distance(Object, Actor, _))
    }
}

impl Expr {
    pub(crate) fn triggers(&self) -> Vec<Trigger> {
        let (mut found, mut open) = (Vec::new(), vec![self]);
        while let Some(expr) = open.pop().filter(|_| found.len() < MAX_TRIGGERS) {
            match expr {
                Self::Fact(Fact::Call(call)) => {
                    found.extend(match (call.signature.name, &call.args[..]) {
                        ("near", [Arg::Kind(kind), Arg::Number(metres)]) => {
                            Some(Trigger::Near(*kind, metres.clone()))
                        }
                        ("inside", [Arg::Who(who), Arg::Area(area)]) => {
                            Some(Trigger::Inside(who.clone(), area.clone()))
                        }
                        _ => None,
                    })
                }
                Self::Compare(_, sides) => {
                    let [left, right] = &**sides;
                    found.extend(left.compared_with(right).or_else(|| right.compared_with(left)));
                    open.extend([right, left]);
                }
                Self::Named(inner) => open.push(inner),
                Self::Not(inner) => open.push(inner),
                Self::Math(_, parts) | Self::All(parts) | Self::Any(parts) => {
                    open.extend(parts.iter().rev())
                }
                Self::If(parts) => open.extend(parts.iter().rev()),
                Self::Chain(first, rest) => {
                    open.extend(rest.iter().rev().map(|(_, it)| it).chain([&**first]))
                }
                Self::Constant(_) | Self::Fact(_) | Self::Has(_) => {}
            }
        }
        found
    }

    fn compared_with(&self, limit: &Self) -> Option<Trigger> {
        match self {
            Self::Named(inner) => inner.compared_with(limit),
            Self::Fact(Fact::Distance(a, b)) => {
                Some(Trigger::Distance(a.clone(), b.clone(), limit.clone()))
            }
            _ => None,
        }
    }
}
