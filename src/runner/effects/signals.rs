//! `emit`, `shock` and `harm`: the steps that tell the game, or other actors, about something.

use super::amount::Amount;
use super::declare::{Context, EffectResult, EffectStep, Then, define};
use crate::base::{Name, ShockId, Type};
use crate::content::{Change, Data};
use crate::expr::{Expr, TargetExpr};
use crate::format::Shape::{Either, Map, Numbers};
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::message::EventKind;
use crate::reader::{Resolver, StepDefinition, StepReader};
use crate::sense;
use crate::state::{PendingShock, ShockCause};

pub(super) const STEPS: &[StepDefinition] =
    &[define::<Emit>(), define::<RaiseShock>(), define::<Harm>()];

struct Emit {
    name: Name,
    data: Data,
}

impl EffectStep for Emit {
    const KEYS: Keys = keys! {
        /// Sends the game a `Signal` Event of this name.
        emit: NAME,
        ..DATA
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        let data = step.resolver.data(step.fields.entries("data"));
        Some(Self { name: step.verb.name()?, data })
    }

    fn changes(&self) -> Vec<Change> {
        Vec::new()
    }

    fn run(&self, context: Context) -> EffectResult {
        let (actor, data) = (context.actor(), context.scope().data(&self.data));
        let (name, skipped) = (self.name.clone(), context.skipped);
        context.state.emit(EventKind::Signal { actor, name, data, skipped });
        Ok(Then::Continue)
    }
}

struct RaiseShock {
    shock: ShockId,
    to: Option<TargetExpr>,
    data: Data,
}

impl EffectStep for RaiseShock {
    const KEYS: Keys = keys! {
        /// Raises this Shock.
        shock: NAME,
        /// The one actor whom it reaches.
        to: NAME,
        /// Values that its `when` and its reactions read as `heard(KEY)`. A text is an expression.
        data: Map(&VALUE),
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        let to = step.fields.get("to").and_then(|node| step.object(node));
        let data = step.resolver.data(step.fields.entries("data"));
        let keys = data.iter().map(|(key, _)| key.clone());
        step.resolver.symbols.add_note(|notes| notes.shock_keys.extend(keys));
        let shock = Resolver::look_up(step.verb, "Shock", &step.resolver.symbols.names.shocks)?;
        Some(Self { shock, to, data })
    }

    fn changes(&self) -> Vec<Change> {
        Vec::new()
    }

    fn run(&self, context: Context) -> EffectResult {
        let to = self.to.as_ref().map(|to| context.object(to)).transpose()?;
        let data = context.scope().data(&self.data).into();
        let Context { state, row, .. } = context;
        if let Some(prop) = to.filter(|to| state.row(*to).is_none()) {
            return Err(format!(
                "a Shock is aimed at `{}`, which is no actor",
                state.objects[prop].name
            ));
        }
        let raised = PendingShock {
            shock: self.shock,
            source: Some(state.id(row)),
            at: state.pose(row).at,
            to,
            cause: ShockCause::Asked,
            command: None,
            data,
        };
        if sense::raise(state, raised) {
            Ok(Then::Continue)
        } else {
            Err("a Shock was dropped: too many are waiting".to_owned())
        }
    }
}

struct Harm {
    victim: TargetExpr,
    amount: Amount,
}

impl EffectStep for Harm {
    const KEYS: Keys = keys! {
        /// Tells witnesses of harm to this object.
        harm: NAME,
        /// How great it is, from 0 to 1: a number, an expression, or [least, most].
        amount: Either(&[SHARE, NAME, Numbers(2, SHARES)]),
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        let read = |node| Amount::read(node, Type::Number, SHARES, step.resolver);
        let amount = step.fields.read("amount", read).unwrap_or(Amount::Of(Expr::constant(0.5)));
        Some(Self { victim: step.object(step.verb)?, amount })
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::Disturbs(self.victim.clone()), Change::Witnessed]
    }

    fn run(&self, mut context: Context) -> EffectResult {
        let amount = self.amount.value(&mut context)?.as_number().unwrap_or(0.0).clamp(0.0, 1.0);
        let victim = context.object(&self.victim)?;
        let doer = Some(context.actor()).filter(|doer| *doer != victim);
        sense::harm(context.state, context.env.content, victim, doer, amount as f32, None);
        Ok(Then::Continue)
    }
}
