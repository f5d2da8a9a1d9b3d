//! What an effect step must declare, and how one is run.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::base::{ObjectId, Row};
use crate::content::{Change, Effect, Op};
use crate::evaluate::Scope;
use crate::expr::TargetExpr;
use crate::format::Keys;
use crate::game::Env;
use crate::message::Reason;
use crate::reader::{StepDefinition, StepReader};
use crate::runner::step_support::{StepResult, warn};
use crate::state::{ResolvedTarget, State, ThreadId};

/// Everything about one effect step. The type holds the step's compiled arguments.
pub(super) trait EffectStep: Sized + Send + Sync + RefUnwindSafe + 'static {
    /// The verb, then the options. Their comments are the descriptions in the schema.
    const KEYS: Keys;

    /// Reads it from a file. Read every key before returning, even after a mistake: a key that
    /// nobody has asked for is reported as unknown.
    fn read(step: &mut StepReader) -> Option<Self>;

    /// Everything that `run` can change, for the compiler's warnings and for skips.
    fn changes(&self) -> Vec<Change>;

    fn run(&self, context: Context) -> EffectResult;
}

/// An `Err` becomes a `Warning` Event, and the behaviour goes on.
pub(super) type EffectResult = Result<Then, String>;

/// What the behaviour does after an effect.
pub(super) enum Then {
    Continue,
    Fail(Reason),
    /// Despawns the object, and continues.
    Despawn(ObjectId),
}

/// What an effect runs with.
pub(super) struct Context<'a, 'e> {
    pub(super) state: &'a mut State,
    pub(super) env: &'a Env<'e>,
    /// The actor whose step it is.
    pub(super) row: Row,
    pub(super) thread: ThreadId,
    /// Time is being skipped, so nobody sees this happen.
    pub(super) skipped: bool,
}

impl<'e> Context<'_, 'e> {
    pub(super) fn actor(&self) -> ObjectId {
        self.state.id(self.row)
    }

    pub(super) fn scope(&self) -> Scope<'_, 'e> {
        Scope::of_step(self.state, self.env, self.thread)
    }

    pub(super) fn target(&self, target: &TargetExpr) -> Result<ResolvedTarget, String> {
        self.scope().target(target).ok_or_else(|| "a step's target is not there".to_owned())
    }

    pub(super) fn object(&self, target: &TargetExpr) -> Result<ObjectId, String> {
        let object = self.target(target)?.object();
        object.ok_or_else(|| "a step's target is a place, not an object".to_owned())
    }
}

/// What `Effect::step` always holds.
type Run = Box<dyn Fn(Context) -> EffectResult + Send + Sync + RefUnwindSafe>;

/// A row of a `STEPS` table.
pub(super) const fn define<S: EffectStep>() -> StepDefinition {
    StepDefinition {
        keys: S::KEYS,
        read: |reader| {
            let step = S::read(reader)?;
            let (changes, targets) = (step.changes(), std::mem::take(&mut reader.targets));
            let run: Run = Box::new(move |context| step.run(context));
            Some(Op::Effect(Effect { changes, targets, step: Arc::new(run) }))
        },
    }
}

pub(in crate::runner) fn apply(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    effect: &Effect,
    skipped: bool,
) -> StepResult {
    let step: &dyn Any = &*effect.step;
    let Some(run) = step.downcast_ref::<Run>() else { return StepResult::Done };
    match run(Context { state, env, row: thread.row, thread, skipped }) {
        Ok(Then::Continue) => StepResult::Done,
        Ok(Then::Despawn(id)) => StepResult::Despawn(id),
        Ok(Then::Fail(reason)) => StepResult::Failed(reason),
        Err(problem) => {
            warn(state, env, thread, problem);
            StepResult::Done
        }
    }
}
