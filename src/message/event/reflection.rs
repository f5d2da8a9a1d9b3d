//! Describes Events to bindings for other languages.

use crate::base::{Name, ObjectId, Value};
use crate::message::error::Error;
use crate::message::explanation::Explanation;
use crate::message::outcome::{CutsceneOutcome, Feeling, Outcome, Reason, Source};
use crate::message::references::PerformanceId;

/// One variant of [`EventKind`](crate::EventKind).
#[derive(Debug)]
#[non_exhaustive]
pub struct EventInfo {
    /// Its `event` in JSON.
    pub name: &'static str,
    /// Its number in C and C#.
    pub number: u32,
    /// Its documentation, in Markdown.
    pub doc: &'static str,
    /// Its fields, in order.
    pub fields: &'static [FieldInfo],
}

/// A field of an Event, or of a struct in one.
#[derive(Debug)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Its name in Rust, C and C#.
    pub name: &'static str,
    /// Its documentation, in Markdown.
    pub doc: &'static str,
    /// Whether it can be [`Data::None`].
    pub is_optional: bool,
    /// How JSON shows it.
    pub json: InJson,
    /// The fields of the struct that it holds, alone or in a list.
    pub parts: &'static [FieldInfo],
}

/// How JSON shows a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InJson {
    /// Under this key, and as `null` if it has no value.
    Key(&'static str),
    /// Under its own name, and left out if it has no value.
    IfSome,
    /// Its fields are written directly in the Event's JSON object.
    Flattened,
    /// It is left out.
    Hidden,
}

/// The value of a field. It is exhaustive on purpose: a binding that lacks a new type must not compile.
#[derive(Clone, Debug)]
pub enum Data<'a> {
    /// It has no value.
    None,
    /// A boolean.
    Bool(bool),
    /// A whole number.
    Integer(u64),
    /// A number.
    F32(f32),
    /// A number, such as a time in seconds.
    F64(f64),
    /// A text, a name or the word for a variant.
    Text(&'a str),
    /// A point or a direction.
    Point([f32; 3]),
    /// An object.
    Object(ObjectId),
    /// The value of a variable or an expression.
    Value(&'a Value),
    /// A list.
    List(Vec<Data<'a>>),
    /// Values under names that a world's files choose.
    Named(Vec<(&'a str, Data<'a>)>),
    /// A struct: its fields, and the value of each.
    Record(&'static [FieldInfo], Vec<Data<'a>>),
    /// Why a Command was rejected.
    Error(&'a Error),
    /// One decision.
    Explanation(&'a Explanation),
}

/// A type that a field of an Event can have.
pub(super) trait ToData {
    const IS_OPTIONAL: bool = false;
    const PARTS: &[FieldInfo] = &[];

    fn to_data(&self) -> Data<'_>;
}

macro_rules! to_data {
    ($($($type:ty),+ => |$value:ident| $data:expr;)*) => {$($(
        impl ToData for $type {
            fn to_data(&self) -> Data<'_> {
                let $value = self;
                $data
            }
        }
    )+)*};
}

to_data! {
    bool => |truth| Data::Bool(*truth);
    u32, PerformanceId => |number| Data::Integer((*number).into());
    u64 => |number| Data::Integer(*number);
    usize => |number| Data::Integer(*number as u64);
    f32 => |number| Data::F32(*number);
    f64 => |number| Data::F64(*number);
    String, Name, Source, Outcome, Reason, CutsceneOutcome, Feeling => |text| Data::Text(text.as_str());
    [f32; 3] => |point| Data::Point(*point);
    ObjectId => |id| Data::Object(*id);
    Value => |value| Data::Value(value);
    Error => |error| Data::Error(error);
    Box<Explanation> => |explanation| Data::Explanation(explanation);
}

impl<T: ToData> ToData for Option<T> {
    const IS_OPTIONAL: bool = true;
    const PARTS: &[FieldInfo] = T::PARTS;

    fn to_data(&self) -> Data<'_> {
        self.as_ref().map_or(Data::None, T::to_data)
    }
}

impl<T: ToData> ToData for Vec<T> {
    const PARTS: &[FieldInfo] = T::PARTS;

    fn to_data(&self) -> Data<'_> {
        Data::List(self.iter().map(T::to_data).collect())
    }
}

impl<T: ToData> ToData for Vec<(Name, T)> {
    const PARTS: &[FieldInfo] = T::PARTS;

    fn to_data(&self) -> Data<'_> {
        Data::Named(self.iter().map(|(name, value)| (name.as_str(), value.to_data())).collect())
    }
}
