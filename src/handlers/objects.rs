//! The Commands that change the world around the actors.

use super::arguments::{direction, look_up, point, resolve_target};
use crate::base::geometry::{FORWARD, Pose};
use crate::base::{Name, Type, Value, limits};
use crate::content::Content;
use crate::game::Env;
use crate::message::{Error, ErrorKind, InfluenceKind, Target, Who};
use crate::runner::SpawnRequest;
use crate::state::{Focus, PendingShock, ShockCause, State};
use crate::{feelings, motion, runner, sense};

pub(crate) fn spawn_request(
    content: &Content,
    name: Option<Name>,
    kind: &str,
    at: [f32; 3],
    facing: Option<[f32; 3]>,
    scale: f32,
) -> Result<SpawnRequest, Error> {
    let kind = look_up("kind", kind, &content.names.kinds)?;
    let pose = Pose { at: point(at)?, facing: facing.map_or(Ok(FORWARD), direction)? };
    let most = limits::SCALE as f32;
    if !(1.0 / most..=most).contains(&scale) {
        return Err(Error::invalid(format!(
            "`scale` must be from {} to {most}, not {scale}",
            1.0 / most
        )));
    }
    Ok(SpawnRequest { name, kind, pose, scale })
}

pub(super) fn carry(
    state: &mut State,
    env: &Env,
    actor: &Who,
    object: Option<Who>,
    command: Option<u64>,
) -> Result<(), Error> {
    let row = state.objects.resolve_actor(actor)?;
    match object.map(|object| state.objects.resolve(&object)).transpose()? {
        Some(id) => {
            runner::unfit_to_carry(state, env.content, id)
                .map_or(Ok(()), |why| Err(Error::invalid(why)))?;
            runner::carry(state, env.content, row, id, None, command);
        }
        None => runner::put_down(state, env.content, row, command),
    }
    Ok(())
}

pub(super) fn teleport(
    state: &mut State,
    env: &Env,
    object: &Who,
    to: [f32; 3],
    facing: Option<[f32; 3]>,
) -> Result<(), Error> {
    let (id, to, facing) =
        (state.objects.resolve(object)?, point(to)?, facing.map(direction).transpose()?);
    if state.door_of(env.content, id).is_some() {
        return Err(Error::invalid(format!(
            "`{}` is a door, and cannot be moved",
            state.objects[id].name
        )));
    }
    if let Some(mount) = &state.objects[id].mount {
        let (name, parent) = (&state.objects[id].name, &state.objects[mount.on].name);
        match state.row(mount.on).filter(|_| mount.part.is_none()) {
            Some(carrier) => runner::put_down(state, env.content, carrier, None),
            None => return Err(Error::invalid(format!("`{name}` is a part: move `{parent}`"))),
        }
    }
    let facing = facing.unwrap_or(state.objects.pose(id).facing);
    state.note_teleport(id);
    state.teleport(env.content, id, Pose { at: to, facing });
    Ok(())
}

pub(super) fn set(
    state: &mut State,
    env: &Env,
    owner: Option<Who>,
    name: &str,
    value: Value,
) -> Result<(), Error> {
    let (owner, names) =
        (owner.map(|owner| state.objects.resolve(&owner)).transpose()?, &env.content.names);
    let (var, _) = match owner {
        Some(_) => look_up("drive or trait", name, &names.object_vars)?,
        None => look_up("world variable", name, &names.world_vars)?,
    };
    state
        .set_var(env.content, owner, var, value, None)
        .map_err(|why| Error::invalid(format!("`{name}` cannot be set: {why}")))
}

fn within(what: &str, value: f32, least: f32) -> Result<f32, Error> {
    if (least..=1.0).contains(&value) {
        Ok(value)
    } else {
        Err(Error::invalid(format!("{what} must be from {least} to 1, not {value}")))
    }
}

pub(super) fn set_affection(
    state: &mut State,
    env: &Env,
    actor: &Who,
    toward: &Who,
    value: f32,
    command: Option<u64>,
) -> Result<(), Error> {
    let (row, toward) = (state.objects.resolve_actor(actor)?, state.objects.resolve(toward)?);
    if toward == state.id(row) {
        return Err(Error::invalid("an actor has no Affection toward itself"));
    }
    let influencing = feelings::Influencing::begin(state, env.content, row, toward);
    feelings::set_affection(
        state,
        env.content,
        row,
        toward,
        within("Affection", value, -1.0)?,
        command,
    );
    influencing.end(state, env.content, InfluenceKind::Set, None);
    Ok(())
}

pub(super) fn set_toward(
    state: &mut State,
    env: &Env,
    actor: &Who,
    toward: &Who,
    name: &Name,
    value: Value,
) -> Result<(), Error> {
    let (row, toward) = (state.objects.resolve_actor(actor)?, state.objects.resolve(toward)?);
    look_up("value of a kind's `toward`", name, &env.content.names.toward)?;
    state.set_toward(env.content, row, (toward, name), value).map_err(Error::invalid)
}

pub(super) fn shock(
    state: &mut State,
    env: &Env,
    name: &str,
    source: &Target,
    to: Option<Who>,
    data: Vec<(Name, Value)>,
    command: Option<u64>,
) -> Result<(), Error> {
    if data.len() > limits::ENTRIES {
        return Err(Error::invalid(format!("`data` may have at most {} entries", limits::ENTRIES)));
    }
    data.iter().try_for_each(|(_, value)| value.check(Type::Any)).map_err(Error::invalid)?;
    let (shock, source) =
        (look_up("Shock", name, &env.content.names.shocks)?, resolve_target(state, source)?);
    let to = to.map(|to| state.objects.resolve_actor(&to)).transpose()?.map(|row| state.id(row));
    let raised = PendingShock {
        shock,
        source: source.object(),
        at: state.locate(source).unwrap_or_default(),
        to,
        cause: ShockCause::Asked,
        command,
        data: data.into(),
    };
    if sense::raise(state, raised) {
        Ok(())
    } else {
        Err(Error::new(ErrorKind::Limit, "too many Shocks are waiting"))
    }
}

pub(super) fn harm(
    state: &mut State,
    env: &Env,
    victim: &Who,
    amount: f32,
    by: Option<Who>,
    command: Option<u64>,
) -> Result<(), Error> {
    let (victim, doer) =
        (state.objects.resolve(victim)?, by.map(|by| state.objects.resolve(&by)).transpose()?);
    sense::harm(state, env.content, victim, doer, within("harm", amount, 0.0)?, command);
    Ok(())
}

pub(super) fn door(
    state: &mut State,
    env: &Env,
    name: &str,
    open: bool,
    command: Option<u64>,
) -> Result<(), Error> {
    let doors = env.content.scene.doors.iter().map(|door| door.name.as_str());
    let index = doors
        .clone()
        .position(|door| door == name)
        .ok_or_else(|| Error::unknown("door", name, doors))?;
    state.set_door(env.content, index, open, command);
    Ok(())
}

pub(super) fn focus(
    state: &mut State,
    points: &[Target],
    radius: Option<f32>,
) -> Result<(), Error> {
    if let Some(radius) =
        radius.filter(|radius| !(0.0..=limits::METRES).contains(&f64::from(*radius)))
    {
        return Err(Error::invalid(format!(
            "a focus reaches from 0 to {} m, not {radius}",
            limits::METRES
        )));
    }
    if points.len() > limits::FOCUS_POINTS {
        return Err(Error::new(
            ErrorKind::Limit,
            format!("a focus has at most {} points", limits::FOCUS_POINTS),
        ));
    }
    let points =
        points.iter().map(|target| resolve_target(state, target)).collect::<Result<_, _>>()?;
    let had_focus =
        std::mem::replace(&mut state.focus, radius.map(|radius| Focus { points, radius }))
            .is_some();
    // A focus that only moves, as a camera does every frame, is picked up by the regular sweep.
    // Turning it on or off updates all actors now.
    if !had_focus || radius.is_none() {
        motion::refocus(state);
    }
    Ok(())
}
