//! Describes Commands to bindings for other languages.

use std::vec;

use crate::base::{Name, Value};
use crate::content::Gait;
use crate::message::references::{Target, Which, Who};

/// One constructor of [`Command`](crate::Command).
#[derive(Debug)]
#[non_exhaustive]
pub struct CommandInfo {
    /// The constructor's name, which is also its `cmd` in JSON.
    pub name: &'static str,
    /// Its number in C and C#.
    pub number: u32,
    /// Its documentation, in Markdown.
    pub doc: &'static str,
    /// What the constructor takes, in order.
    pub parameters: &'static [Parameter],
    /// The names of the options that it takes.
    pub options: &'static [&'static str],
}

/// A parameter of a constructor, or an option.
#[derive(Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name in Rust, C and C#.
    pub name: &'static str,
    /// Its key in JSON.
    pub json_name: &'static str,
    /// An option's documentation, in Markdown.
    pub doc: &'static str,
    /// What it takes.
    pub ty: ArgumentType,
    /// Whether it has no default.
    pub is_required: bool,
}

/// A type that a field of a Command can have.
pub(super) trait FromArgument: Sized {
    const TYPE: ArgumentType;

    fn from_argument(argument: Argument) -> Option<Self>;
}

macro_rules! arguments {
    ($($(#[$doc:meta])* $variant:ident($type:ty),)*) => {
        /// What a [`Parameter`] takes. It is exhaustive on purpose: a binding that lacks a new type must not compile.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ArgumentType { $($(#[$doc])* $variant,)* }

        /// A value for a [`Parameter`] of the [`ArgumentType`] with the same name.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Argument { $($(#[$doc])* $variant($type),)* }

        $(impl FromArgument for $type {
            const TYPE: ArgumentType = ArgumentType::$variant;

            fn from_argument(argument: Argument) -> Option<Self> {
                if let Argument::$variant(value) = argument { Some(value) } else { None }
            }
        })*
    };
}

arguments! {
    /// A boolean.
    Bool(bool),
    /// A whole number.
    U32(u32),
    /// A number.
    F32(f32),
    /// A number.
    F64(f64),
    /// A text.
    Name(Name),
    /// A point or a direction.
    Point([f32; 3]),
    /// A number, a boolean, a text or a point.
    Value(Value),
    /// `walk` or `run`.
    Gait(Gait),
    /// An object.
    Who(Who),
    /// An object or a point.
    Target(Target),
    /// A list of objects or points.
    Targets(Vec<Target>),
    /// An object or a point for each role.
    Cast(Vec<(Name, Target)>),
    /// A value for each key.
    Data(Vec<(Name, Value)>),
    /// A cut-scene's name. Bindings take a performance's number instead under the key `performance`.
    Which(Which),
}

impl<T: FromArgument> FromArgument for Option<T> {
    const TYPE: ArgumentType = T::TYPE;

    fn from_argument(argument: Argument) -> Option<Self> {
        T::from_argument(argument).map(Some)
    }
}

pub(super) fn next_argument<T: FromArgument>(
    arguments: &mut vec::IntoIter<Option<Argument>>,
    default: Option<T>,
) -> Option<T> {
    arguments.next()?.map_or(default, T::from_argument)
}
