//! The steps that change something at once.

use super::population;
use super::runner::{Step, warn};
use crate::base::geometry::Pose;
use crate::base::{CutsceneId, KindId, Name, ObjectId, Row, ShockId, Time, Value, VarId};
use crate::content::{Amount, Content, Effect, Target};
use crate::expr::Var;
use crate::game::Env;
use crate::message::{Command, EventKind};
use crate::observe::Scope;
use crate::state::{Cause, Doing, Raised, Spot, State};
use crate::{feel, sense};

type Done = Result<(), String>;

/// An effect that cannot happen is a Warning, and the behaviour goes on.
pub(super) fn apply(
    state: &mut State,
    env: &Env,
    row: Row,
    effect: &Effect,
    skipped: bool,
) -> Step {
    let actor = state.id(row);
    let done = match effect {
        Effect::Set(var, to) => {
            amount(state, env, row, to).and_then(|value| set(state, env, row, var, value))
        }
        Effect::Add(var, by) => amount(state, env, row, by).and_then(|by| {
            let old = Scope::of_step(state, env, row).var(var).and_then(|old| old.as_number());
            let (old, by) = old.zip(by.as_number()).ok_or("`add` found no number to add to")?;
            set(state, env, row, var, (old + by).into())
        }),
        Effect::Emit(name, data) => {
            let data = Scope::of_step(state, env, row).data(data);
            state.emit(EventKind::Signal { actor, name: name.clone(), data, skipped });
            Ok(())
        }
        Effect::Shock { shock, to } => raise(state, env, row, *shock, to.as_ref()),
        Effect::Harm { victim, by } => amount(state, env, row, by).and_then(|by| {
            let victim = object(state, env, row, victim)?;
            let amount = by.as_number().unwrap_or(0.0).clamp(0.0, 1.0) as f32;
            sense::harm(
                state,
                env.content,
                victim,
                Some(actor).filter(|doer| *doer != victim),
                amount,
                None,
            );
            Ok(())
        }),
        Effect::Spawn { kind, at } => spawn(state, env, row, *kind, at.as_ref()),
        Effect::Despawn(target) => object(state, env, row, target)
            .map(|id| population::despawn(state, env, id, Some(row), None)),
        Effect::Cutscene { script, cast } => {
            let cued = cue(state, env, row, *script, cast);
            // It starts in the next tick. Waiting for it keeps another Goal from flashing in between.
            if cued.is_ok() && state.mind(row).role.is_none() {
                return Step::Wait(Doing::Until(state.clock(row) + Time::INSTANT));
            }
            cued
        }
    };
    if let Err(problem) = done {
        warn(state, env, row, problem);
    }
    Step::Done
}

fn amount(state: &mut State, env: &Env, row: Row, amount: &Amount) -> Result<Value, String> {
    let value = match amount {
        Amount::Of(expr) => expr.value(&Scope::of_step(state, env, row)),
        Amount::Between(least, most) => state.goal_mut(row).map(|goal| {
            let share = f64::from(goal.next_random().unit());
            (least * (1.0 - share) + most * share).into()
        }),
    };
    value.ok_or_else(|| {
        "an expression has no value: it reads something missing, or divides by zero".to_owned()
    })
}

fn spot(state: &State, env: &Env, row: Row, target: &Target) -> Result<Spot, String> {
    Scope::of_step(state, env, row)
        .target(target)
        .ok_or_else(|| "a step's target is not there".to_owned())
}

fn object(state: &State, env: &Env, row: Row, target: &Target) -> Result<ObjectId, String> {
    spot(state, env, row, target)?
        .object()
        .ok_or_else(|| "a step's target is a place, not an object".to_owned())
}

fn set(state: &mut State, env: &Env, row: Row, var: &Var, value: Value) -> Done {
    let scope = Scope::of_step(state, env, row);
    let id = |who| scope.id(who).ok_or("a variable's owner is not there");
    match var {
        Var::World(var) => set_var(state, env.content, None, *var, value),
        Var::Of(who, var) => set_var(state, env.content, Some(id(who)?), *var, value),
        Var::Affection(who, toward) => {
            let (feeler, toward) =
                (state.row(id(who)?).ok_or("only an actor has Affection")?, id(toward)?);
            if toward == state.id(feeler) {
                return Err("an actor has no Affection toward itself".to_owned());
            }
            let value = value.as_number().ok_or("Affection is a number")?;
            feel::set_affection(state, env.content, feeler, toward, value as f32, None);
            return Ok(());
        }
    }
    .map_err(|why| format!("a variable cannot be set: {why}"))
}

/// With no owner, it is a world variable.
pub(crate) fn set_var(
    state: &mut State,
    content: &Content,
    owner: Option<ObjectId>,
    var: VarId,
    value: Value,
) -> Done {
    match owner {
        Some(owner) => state.objects[owner].set_var(content, var, value, state.now)?,
        None => {
            value.check(state.vars[var].ty())?;
            state.vars[var] = value;
        }
    }
    Ok(())
}

fn raise(state: &mut State, env: &Env, row: Row, shock: ShockId, to: Option<&Target>) -> Done {
    let to = to.map(|to| object(state, env, row, to)).transpose()?;
    if let Some(prop) = to.filter(|to| state.row(*to).is_none()) {
        return Err(format!(
            "a Shock is aimed at `{}`, which is no actor",
            state.objects[prop].name
        ));
    }
    let raised = Raised {
        shock,
        source: Some(state.id(row)),
        at: state.pose(row).at,
        to,
        cause: Cause::Asked,
        command: None,
    };
    if sense::raise(state, raised) {
        Ok(())
    } else {
        Err("a Shock was dropped: too many are waiting".to_owned())
    }
}

/// With no place given, it appears just in front of the actor.
fn spawn(state: &mut State, env: &Env, row: Row, kind: KindId, at: Option<&Target>) -> Done {
    let (pose, made) = (state.pose(row), &env.content.kinds[kind]);
    let in_front = pose.at + pose.facing * (state.kind(env.content, row).radius + made.radius);
    let given =
        at.map(|at| spot(state, env, row, at)).transpose()?.and_then(|spot| state.locate(spot));
    let at = given.unwrap_or_else(|| {
        env.ground.place(in_front, 1.0, made.radius, &state.closed_doors).unwrap_or(pose.at)
    });
    let name = population::next_name(state, env.content, kind);
    population::spawn(state, env.content, name, kind, Pose { at, ..pose }, None)
        .map(drop)
        .map_err(|error| error.to_string())
}

fn cue(
    state: &mut State,
    env: &Env,
    row: Row,
    script: CutsceneId,
    cast: &[(Name, Target)],
) -> Done {
    let mut command = Command::play_cutscene(env.content.scripts[script].name.clone());
    for (role, target) in cast {
        command = match spot(state, env, row, target)? {
            Spot::Object(id) => command.cast(role.clone(), id),
            Spot::Point(point) => command.cast(role.clone(), point.to_array()),
        };
    }
    state.cued.push(command);
    Ok(())
}
