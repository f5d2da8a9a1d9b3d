//! Reads a Command from JSON, by its description in `reflect`.

use super::fields::{Fields, Read, unknown};
use crate::base::Name;
use crate::message::reflect::{self, Argument, ArgumentType, COMMANDS, OPTIONS, Parameter};
use crate::message::{Command, Error, Target, Which, Who};

/// Reads one Command. Its `id`, if it has one, is a whole number.
///
/// # Errors
/// If the text is not one JSON object, or a field is unknown, missing, repeated or of the wrong type. Names are not
/// looked up until the Command is applied.
pub fn command(json: &str) -> Result<Command, Error> {
    let read = Fields::parse(json).and_then(|mut fields| {
        let id = fields.optional("id")?;
        Ok(Command { id, ..read(fields)? })
    });
    read.map_err(Error::invalid)
}

/// Every field that has not been read must belong to the Command.
pub(super) fn read(mut fields: Fields) -> Read<Command> {
    let cmd: Name = fields.get("cmd")?;
    let name = expand_shorthand(&cmd, &mut fields)?;
    let Some(info) = COMMANDS.iter().find(|info| info.name == name) else {
        let known: Vec<_> = COMMANDS.iter().map(|info| info.name).collect();
        return Err(unknown("`cmd`", name, &known));
    };
    let arguments = info.parameters.iter().map(|parameter| argument(parameter, &mut fields));
    let mut command = reflect::command(info, arguments.collect::<Read<_>>()?);
    for option in OPTIONS.iter().filter(|option| info.options.contains(&option.name)) {
        if let Some(value) = argument(option, &mut fields)? {
            command = command.and_then(|command| reflect::with_option(command, option.name, value));
        }
    }
    fields.finish()?;
    command.ok_or_else(|| format!("the fields of `{name}` do not fit it"))
}

/// Some Commands have a second spelling. This rewrites the fields to the plain one, and gives its `cmd`.
fn expand_shorthand<'a>(cmd: &'a str, fields: &mut Fields) -> Read<&'a str> {
    let has = |key| fields.has(key);
    Ok(match cmd {
        "avatar" if fields.is_null("actor") => {
            fields.remove("actor");
            "no_avatar"
        }
        "shock" if has("source") == has("at") => {
            return Err("a Shock takes either `source` or `at`".to_owned());
        }
        "shock" => {
            if fields.optional::<[f32; 3]>("at")?.is_some() {
                fields.rename("at", "source");
            }
            cmd
        }
        "encourage" if has("behaviour") == has("at") => {
            return Err("`encourage` takes either `behaviour` or `at`".to_owned());
        }
        "encourage" => {
            let (unused, cmd) = if has("at") { ("behaviour", "encourage_at") } else { ("at", cmd) };
            fields.remove(unused);
            cmd
        }
        "stream_out" | "stream_in" => {
            let (unused, cmd): (&[_], _) = match (has("name"), has("min"), has("max"), cmd) {
                (true, false, false, _) => (&["min", "max"], cmd),
                (false, true, true, "stream_out") => (&["name"], "stream_out_within"),
                (false, true, true, _) => (&["name"], "stream_in_within"),
                _ => return Err("this Command takes either `name`, or `min` and `max`".to_owned()),
            };
            unused.iter().for_each(|key| fields.remove(key));
            cmd
        }
        "set" if !has("object") => {
            let path: Name = fields.get("var")?;
            let (owner, var) = path.split_once('.').ok_or("`var` must be `world.X` or `NAME.X`")?;
            fields.insert("var", var);
            if owner == "world" {
                return Ok("set_world");
            }
            fields.insert("object", owner);
            cmd
        }
        _ => cmd,
    })
}

fn argument(parameter: &Parameter, fields: &mut Fields) -> Read<Option<Argument>> {
    let key = parameter.json_name;
    let argument = match parameter.ty {
        ArgumentType::Bool => fields.optional(key)?.map(Argument::Bool),
        ArgumentType::U32 => fields.optional(key)?.map(Argument::U32),
        ArgumentType::F32 => fields.optional(key)?.map(Argument::F32),
        ArgumentType::F64 => fields.optional(key)?.map(Argument::F64),
        ArgumentType::Name => fields.optional(key)?.map(Argument::Name),
        ArgumentType::Point => fields.optional(key)?.map(Argument::Point),
        ArgumentType::Value => fields.optional(key)?.map(Argument::Value),
        ArgumentType::Gait => fields.optional(key)?.map(Argument::Gait),
        ArgumentType::Who => fields.optional(key)?.map(Who::Name).map(Argument::Who),
        ArgumentType::Target => fields.optional::<Target>(key)?.map(Argument::Target),
        ArgumentType::Targets => fields.optional(key)?.map(Argument::Targets),
        ArgumentType::Cast => fields.optional(key)?.map(Argument::Cast),
        ArgumentType::Data => fields.optional(key)?.map(Argument::Data),
        ArgumentType::Which => {
            let number =
                fields.optional::<u64>("performance")?.map(|it| Which::Performance(it.into()));
            number.or(fields.optional(key)?.map(Which::Name)).map(Argument::Which)
        }
    };
    if argument.is_none() && parameter.is_required {
        return Err(fields.missing(key));
    }
    Ok(argument)
}
