//! Builds Commands from C fields, using their descriptions in the core's `reflect`.

use drama_princess::reflect::{self, Argument, ArgumentType, COMMANDS, OPTIONS, Parameter};
use drama_princess::{Command, ObjectId, Which};

use crate::fields::{Fields, Label};
use crate::ids::DramaId;
use crate::status::{DramaStatus, Result, variant};
use crate::value::DramaValue;

pub type RawCommand = u32;

/// # Safety
/// As `Fields::new`.
pub(crate) unsafe fn read(
    kind: RawCommand,
    fields: *const DramaValue,
    count: usize,
    resolve: &dyn Fn(DramaId) -> Result<ObjectId>,
) -> Result<Command> {
    let info = variant(kind, |kind| COMMANDS.iter().find(|it| it.number == kind), "DramaCommand")?;
    // SAFETY: the caller meets this function's safety requirements.
    let mut fields = unsafe { Fields::new(fields, count, Label::Command(info.name), resolve) }?;
    let arguments = info.parameters.iter().map(|parameter| argument(parameter, &mut fields));
    let mut command = reflect::command(info, arguments.collect::<Result<_>>()?);
    // Every option is passed on. The Stage rejects one that is for another Command, as it does in Rust.
    for option in OPTIONS {
        if let Some(value) = argument(option, &mut fields)? {
            command = command.and_then(|command| reflect::with_option(command, option.name, value));
        }
    }
    let command =
        command.ok_or_else(|| DramaStatus::Internal.because("a field does not fit its Command"))?;
    let command = fields.apply(command, "id", Command::with_id)?;
    fields.finish().map(|()| command)
}

fn argument(parameter: &Parameter, fields: &mut Fields) -> Result<Option<Argument>> {
    let key = parameter.name;
    let argument = match parameter.ty {
        ArgumentType::Bool => fields.optional(key)?.map(Argument::Bool),
        ArgumentType::U32 => fields.optional(key)?.map(Argument::U32),
        ArgumentType::F32 => fields.optional(key)?.map(Argument::F32),
        ArgumentType::F64 => fields.optional(key)?.map(Argument::F64),
        ArgumentType::Name => fields.optional(key)?.map(Argument::Name),
        ArgumentType::Point => fields.optional(key)?.map(Argument::Point),
        ArgumentType::Value => fields.optional(key)?.map(Argument::Value),
        ArgumentType::Gait => fields.optional(key)?.map(Argument::Gait),
        ArgumentType::Who => fields.optional(key)?.map(Argument::Who),
        ArgumentType::Target => fields.optional(key)?.map(Argument::Target),
        ArgumentType::Targets => fields.optional(key)?.map(Argument::Targets),
        ArgumentType::Cast => fields.optional(key)?.map(Argument::Cast),
        ArgumentType::Data => fields.optional(key)?.map(Argument::Data),
        ArgumentType::Which => match fields.optional("performance")? {
            Some(performance) => Some(Argument::Which(Which::Performance(performance))),
            None => fields.optional(key)?.map(Which::Name).map(Argument::Which),
        },
    };
    if argument.is_none() && parameter.is_required {
        return Err(fields.complaint("needs", key));
    }
    Ok(argument)
}
