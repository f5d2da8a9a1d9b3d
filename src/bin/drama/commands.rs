//! `--commands`: the JSON form of Commands.

use std::fs::File;
use std::io::Read as _;
use std::path::Path;

use drama_princess::{Command, Event, PerformanceId, Target, Value, Which};
use serde_json::Value as Json;

use crate::failure::Failure;
use crate::fields::{Field, Fields, Read, unknown};
use crate::run::ticks_until;

const FILE_BYTES: u64 = 1 << 30;
const PROBLEMS: usize = 200;

#[derive(Default)]
pub struct Schedule {
    /// Each with the tick that applies it, the next one last.
    commands: Vec<(u64, Command)>,
    /// A file's ids can be any JSON. A Command carries its place in this list.
    ids: Vec<Json>,
}

impl Schedule {
    pub fn read(path: &Path, rate: f64) -> Result<Self, Failure> {
        let refuse = |cause: &dyn std::fmt::Display| {
            Failure::Refused(vec![format!("{}: {cause}", path.display())])
        };
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| refuse(&error))?;
        if bytes.len() as u64 > FILE_BYTES {
            return Err(refuse(&"a file of Commands may have at most 1 GiB"));
        }
        if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) {
            return Err(refuse(&"this file is UTF-16: save it as UTF-8"));
        }
        let (mut schedule, mut problems) = (Self::default(), Vec::new());
        for (bytes, number) in bytes.split(|byte| *byte == b'\n').zip(1..) {
            let line = str::from_utf8(bytes).map(|line| line.trim_start_matches('\u{feff}').trim());
            let added = line
                .map_err(|_| "this is not UTF-8".to_owned())
                .and_then(|line| schedule.add(line, rate));
            if let Err(cause) = added {
                let shown: String = line
                    .unwrap_or_default()
                    .chars()
                    .filter(|c| !c.is_control())
                    .take(160)
                    .collect();
                problems.push(format!("{}:{number}: {cause}\n    {shown}", path.display()));
            }
            if problems.len() == PROBLEMS {
                break;
            }
        }
        schedule.commands.sort_by_key(|(tick, _)| *tick);
        schedule.commands.reverse();
        if problems.is_empty() { Ok(schedule) } else { Err(Failure::Refused(problems)) }
    }

    fn add(&mut self, line: &str, rate: f64) -> Read<()> {
        if line.is_empty() {
            return Ok(());
        }
        let Json::Object(entries) =
            serde_json::from_str(line).map_err(|error| error.to_string().replace("line 1 ", ""))?
        else {
            return Err("a Command is one JSON object, { … }, on one line".to_owned());
        };
        let mut fields = Fields::new(entries);
        let (time, id): (f64, Option<Json>) = (fields.get("t")?, fields.optional("id")?);
        if time < 0.0 {
            return Err(format!("`t` must be 0 or more, not {time}"));
        }
        let mut command = command(&mut fields)?;
        fields.finish()?;
        if let Some(id) = id {
            command = command.with_id(self.ids.len() as u64);
            self.ids.push(id);
        }
        self.commands.push((ticks_until(time, rate), command));
        Ok(())
    }

    /// Those to apply in the tick that starts after this many have passed.
    pub fn due(&mut self, tick: u64) -> impl Iterator<Item = Command> {
        std::iter::from_fn(move || self.commands.pop_if(|(due, _)| *due <= tick))
            .map(|(_, command)| command)
    }

    pub fn id(&self, event: &Event) -> Option<&Json> {
        self.ids.get(event.id? as usize)
    }
}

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
    ("spawn", |f| {
        with(
            Command::spawn(name(f, "name")?, name(f, "kind")?, f.get::<[f32; 3]>("at")?),
            f,
            "facing",
            facing,
        )
    }),
    ("despawn", |f| name(f, "name").map(Command::despawn)),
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

fn command(fields: &mut Fields) -> Read<Command> {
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
