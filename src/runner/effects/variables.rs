//! `set` and `add`.

use std::ops::RangeInclusive;

use super::amount::Amount;
use super::declare::{Context, EffectResult, EffectStep, Then, define};
use crate::base::{ObjectId, Type, Value};
use crate::content::{Change, Kind};
use crate::evaluate::Scope;
use crate::expr::{TargetExpr, Var};
use crate::feelings;
use crate::format::Shape::{self, Boolean, Either, Numbers};
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::reader::{StepDefinition, StepReader};
use crate::state::Controller;

pub(super) const STEPS: &[StepDefinition] = &[define::<Set>(), define::<Add>()];

const BETWEEN: Shape = Numbers(2, FINITE);

struct Set {
    var: Var,
    to: Amount,
}

impl EffectStep for Set {
    const KEYS: Keys = keys! {
        /// Sets a variable: the actor's own drive or trait, `object.X`, `NAME.X`, `world.X` or `toward(WHO).X`.
        set: NAME,
        /// The new value, an expression, or [least, most]. A text is written "'glad'".
        to (required): Either(&[NUMBER, Boolean, NAME, POINT, BETWEEN]),
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        let (var, to) = (read_variable(step), step.fields.get("to")?);
        let (ty, range) =
            var.as_ref().map_or((Type::Any, FINITE), |(var, ty)| (*ty, range_of(var)));
        let to = Amount::read(to, ty, range, step.resolver);
        Some(Self { var: var?.0, to: to? })
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::SetsVar(self.var.clone(), self.to.range())]
    }

    fn run(&self, mut context: Context) -> EffectResult {
        let value = self.to.value(&mut context)?;
        set(context, &self.var, value, false)
    }
}

struct Add {
    var: Var,
    by: Amount,
}

impl EffectStep for Add {
    const KEYS: Keys = keys! {
        /// Adds to a variable: the actor's own drive or trait, `object.X`, `NAME.X`, `world.X` or `toward(WHO).X`.
        add: NAME,
        /// What is added: a number, an expression, or [least, most].
        by (required): Either(&[NUMBER, NAME, BETWEEN]),
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        let var = read_variable(step);
        let range = var.as_ref().map_or(FINITE, |(var, _)| range_of(var));
        let width = (range.end() - range.start()).min(f64::MAX);
        let read = |node| Amount::read(node, Type::Number, -width..=width, step.resolver);
        let by = step.fields.read("by", read);
        match var? {
            (var, ty) if ty.may_be(Type::Number) => Some(Self { var, by: by? }),
            (_, ty) => {
                step.verb.refuse(format!("`add` needs a number, and this holds {}", ty.described()))
            }
        }
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::AddsToVar(self.var.clone(), self.by.range())]
    }

    fn run(&self, mut context: Context) -> EffectResult {
        let by = self.by.value(&mut context)?;
        let (scope, now) = (context.scope(), context.state.now);
        let old = match &self.var {
            Var::Of(who, var) => owner(scope, who)
                .and_then(|id| scope.state.objects[id].var(scope.env.content, *var, now)),
            var => scope.var(var),
        };
        let old = old.and_then(|old| old.as_number());
        let (old, by) = old.zip(by.as_number()).ok_or("`add` found no number to add to")?;
        set(context, &self.var, (old + by).into(), true)
    }
}

fn read_variable(step: &mut StepReader) -> Option<(Var, Type)> {
    let variable = step.resolver.variable(step.verb)?;
    // A drive or a trait of a missing object has a warning of its own.
    if let (var @ (Var::Affection(..) | Var::Toward(_)), _) = &variable {
        var.targets().for_each(|target| step.needs(step.verb.key, target));
    }
    Some(variable)
}

/// A drive's range is not checked here, because it depends on the kind of its owner.
fn range_of(var: &Var) -> RangeInclusive<f64> {
    match var {
        Var::Affection(..) => FEELINGS,
        Var::Of(_, var) if Kind::is_temperament(*var) => SHARES,
        _ => FINITE,
    }
}

/// A variable can be changed while its owner is streamed out. Otherwise a `leave` could not undo its `enter`.
fn owner(scope: Scope, who: &TargetExpr) -> Option<ObjectId> {
    scope.target_anywhere(who)?.object()
}

fn set(
    Context { state, env, row, thread, .. }: Context,
    var: &Var,
    value: Value,
    is_sum: bool,
) -> EffectResult {
    let scope = Scope::of_step(state, env, thread);
    let id = |who| owner(scope, who).ok_or("a variable's owner is not there");
    match var {
        Var::World(var) => state.set_var(env.content, None, *var, value, Some(row)),
        Var::Of(who, var) => state.set_var(env.content, Some(id(who)?), *var, value, Some(row)),
        Var::Toward(kept) => {
            let keeper = state.objects[id(&kept.0)?].row.ok_or("only an actor has a `toward`")?;
            state.set_toward(env.content, keeper, (id(&kept.1)?, &kept.2), value)
        }
        Var::Affection(who, toward) => {
            let (feeler, toward) =
                (state.objects[id(who)?].row.ok_or("only an actor has Affection")?, id(toward)?);
            if toward == state.id(feeler) {
                return Err("an actor has no Affection toward itself".to_owned());
            }
            let value = value.as_number().ok_or("Affection is a number")?;
            let influencing = feelings::Influencing::begin(state, env.content, feeler, toward);
            if is_sum {
                let is_directed = state.controller(thread) != Controller::Itself;
                feelings::add_affection(
                    state,
                    env.content,
                    (feeler, toward),
                    value as f32,
                    is_directed,
                );
            } else {
                feelings::set_affection(state, env.content, feeler, toward, value as f32, None);
            }
            influencing.end_step(state, env.content, thread, is_sum);
            return Ok(Then::Continue);
        }
    }
    .map(|()| Then::Continue)
    .map_err(|why| format!("a variable cannot be set: {why}"))
}
