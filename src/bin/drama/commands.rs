//! The JSON form of Commands.

use drama_princess::{Command, PerformanceId, Target, Value, Which};

use crate::fields::{Field, Fields, Read, unknown};

type Reader = fn(&mut Fields) -> Read<Command>;

const COMMANDS: &[(&str, Reader)] = &[
    ("go_to", |f| {
        order(with(Command::go_to(actor(f)?, f.get::<Target>("to")?), f, "facing", facing)?, f)
    }),
    ("follow_input", |f| {
        order(Command::follow_input(actor(f)?, f.get::<[f32; 3]>("direction")?), f)
    }),
    ("perform", |f| {
        order(with(Command::perform(actor(f)?, name(f, "behaviour")?), f, "object", object)?, f)
    }),
    ("choose", |f| {
        order(with(Command::choose(actor(f)?, name(f, "behaviour")?), f, "object", object)?, f)
    }),
    ("release", |f| actor(f).map(Command::release)),
    ("avatar", |f| {
        let command =
            f.nullable::<String>("actor")?.map_or_else(Command::no_avatar, Command::avatar);
        with(with(command, f, "player", Command::player)?, f, "autopilot", Command::autopilot)
    }),
    ("menu", |f| actor(f).map(Command::menu)),
    ("explain", |f| actor(f).map(Command::explain)),
    ("last_decision", |f| actor(f).map(Command::last_decision)),
    ("keep_decisions", |f| Ok(Command::keep_decisions(f.optional("on")?.unwrap_or(true)))),
    ("accept", |f| actor(f).map(Command::accept)),
    ("decline", |f| actor(f).map(Command::decline)),
    ("play_cutscene", |f| {
        let command = with(Command::play_cutscene(name(f, "cutscene")?), f, "at_once", at_once)?;
        let cast: Vec<(String, Target)> = f.optional("cast")?.unwrap_or_default();
        Ok(cast.into_iter().fold(command, |command, (role, player)| command.cast(role, player)))
    }),
    ("skip_cutscene", |f| which(f).map(Command::skip_cutscene)),
    ("abort_cutscene", |f| which(f).map(Command::abort_cutscene)),
    ("pause_cutscene", |f| which(f).map(Command::pause_cutscene)),
    ("resume_cutscene", |f| which(f).map(Command::resume_cutscene)),
    ("answer", |f| {
        with(
            Command::answer(name(f, "name")?, f.optional("value")?.unwrap_or(Value::Bool(true))),
            f,
            "to",
            to,
        )
    }),
    ("shock", |f| {
        let source = match (f.optional::<String>("source")?, f.optional::<[f32; 3]>("at")?) {
            (Some(source), None) => Target::from(source),
            (None, Some(at)) => Target::from(at),
            _ => return Err("a Shock takes either `source` or `at`".to_owned()),
        };
        with(Command::shock(name(f, "shock")?, source), f, "to", to)
    }),
    ("harm", |f| {
        with(
            Command::harm(name(f, "victim")?, f.get("amount")?),
            f,
            "by",
            |command, doer: String| command.by(doer),
        )
    }),
    ("encourage", |f| {
        let command = match (f.optional::<String>("behaviour")?, f.optional::<[f32; 3]>("at")?) {
            (Some(behaviour), None) => Command::encourage(behaviour),
            (None, Some(at)) => Command::encourage_at(at),
            _ => return Err("`encourage` takes either `behaviour` or `at`".to_owned()),
        };
        with(command, f, "to", to)
    }),
    ("take", |f| Ok(Command::take(actor(f)?, name(f, "object")?))),
    ("drop", |f| actor(f).map(Command::drop)),
    ("spawn", |f| {
        let command = Command::spawn(name(f, "name")?, name(f, "kind")?, f.get::<[f32; 3]>("at")?);
        with(with(command, f, "facing", facing)?, f, "scale", Command::scale)
    }),
    ("despawn", |f| name(f, "name").map(Command::despawn)),
    ("stream_out", |f| selection(f, Command::stream_out, Command::stream_out_within)),
    ("stream_in", |f| selection(f, Command::stream_in, Command::stream_in_within)),
    ("teleport", |f| {
        with(Command::teleport(name(f, "name")?, f.get::<[f32; 3]>("to")?), f, "facing", facing)
    }),
    ("set", |f| match (name(f, "var")?.split_once('.'), f.get::<Value>("value")?) {
        (Some(("world", var)), value) => Ok(Command::set_world(var, value)),
        (Some((object, var)), value) => Ok(Command::set(object, var, value)),
        (None, _) => Err("`var` must be `world.X` or `NAME.X`".to_owned()),
    }),
    ("set_affection", |f| {
        Ok(Command::set_affection(actor(f)?, name(f, "toward")?, f.get("value")?))
    }),
    ("pause", |f| actor(f).map(Command::pause)),
    ("resume", |f| actor(f).map(Command::resume)),
    ("door", |f| Ok(Command::door(name(f, "door")?, f.get("open")?))),
    ("focus", |f| Ok(Command::focus(f.get::<Vec<Target>>("points")?, f.get("within")?))),
    ("no_focus", |_| Ok(Command::no_focus())),
    ("game_body", |f| Ok(Command::game_body(actor(f)?, f.optional("on")?.unwrap_or(true)))),
    ("report_pose", |f| {
        Ok(Command::report_pose(actor(f)?, f.get::<[f32; 3]>("at")?, f.get::<[f32; 3]>("facing")?))
    }),
    ("report_arrived", |f| actor(f).map(Command::report_arrived)),
    ("report_unreachable", |f| actor(f).map(Command::report_unreachable)),
    ("report_stuck", |f| actor(f).map(Command::report_stuck)),
    ("report_marker", |f| {
        Ok(Command::report_marker(actor(f)?, name(f, "clip")?, name(f, "marker")?))
    }),
];

pub fn command(fields: &mut Fields) -> Read<Command> {
    let word = name(fields, "cmd")?;
    match COMMANDS.iter().find(|(known, _)| *known == word) {
        Some((_, read)) => read(fields),
        None => Err(unknown(
            "`cmd`",
            &word,
            &COMMANDS.iter().map(|(known, _)| *known).collect::<Vec<_>>(),
        )),
    }
}

fn name(fields: &mut Fields, key: &'static str) -> Read<String> {
    fields.get(key)
}

fn actor(fields: &mut Fields) -> Read<String> {
    fields.get("actor")
}

fn which(fields: &mut Fields) -> Read<Which> {
    match fields.optional::<u64>("performance")? {
        Some(number) => {
            fields.optional::<String>("cutscene").map(|_| PerformanceId::from(number).into())
        }
        None => name(fields, "cutscene").map(Which::from),
    }
}

fn selection(
    fields: &mut Fields,
    one: fn(String) -> Command,
    within: fn([f32; 3], [f32; 3]) -> Command,
) -> Read<Command> {
    match (fields.optional("name")?, fields.optional("min")?, fields.optional("max")?) {
        (Some(name), None, None) => Ok(one(name)),
        (None, Some(min), Some(max)) => Ok(within(min, max)),
        _ => Err("this Command takes either `name`, or `min` and `max`".to_owned()),
    }
}

/// Applies an option if its field is there.
fn with<T: Field>(
    command: Command,
    fields: &mut Fields,
    key: &'static str,
    option: impl Fn(Command, T) -> Command,
) -> Read<Command> {
    Ok(fields.optional(key)?.into_iter().fold(command, option))
}

fn order(command: Command, fields: &mut Fields) -> Read<Command> {
    with(with(command, fields, "at_once", at_once)?, fields, "gait", Command::gait)
}

fn at_once(command: Command, wanted: bool) -> Command {
    if wanted { command.at_once() } else { command }
}

fn facing(command: Command, direction: [f32; 3]) -> Command {
    command.facing(direction)
}

fn object(command: Command, name: String) -> Command {
    command.object(name)
}

fn to(command: Command, name: String) -> Command {
    command.to(name)
}
