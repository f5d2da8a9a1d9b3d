//! Describes Events to bindings for other languages.

use crate::base::{Name, ObjectId, Value};
use crate::message::error::{Error, ErrorKind};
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
    /// What it holds, if it has a value.
    pub ty: DataType,
    /// Whether it can be [`Data::None`].
    pub is_optional: bool,
    /// How JSON shows it.
    pub json: InJson,
    /// The fields of the struct that it holds, alone or in a list.
    pub parts: &'static [FieldInfo],
}

/// The type of a field. Each variant goes with the [`Data`] of the same name, and is exhaustive for the same reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataType {
    /// A boolean.
    Bool,
    /// A whole number.
    Integer,
    /// A number.
    F32,
    /// A number.
    F64,
    /// A text or a name.
    Text,
    /// A [`Data::Text`] that is a variant of an enum: the enum's name, and the word for each variant.
    Word(&'static str, &'static [&'static str]),
    /// A point or a direction.
    Point,
    /// An object.
    Object,
    /// The value of a variable or an expression.
    Value,
    /// A list of these.
    List(&'static DataType),
    /// One of these under each name.
    Named(&'static DataType),
    /// The struct of this name, whose fields are [`FieldInfo::parts`].
    Record(&'static str),
    /// An error, with the word for each [`ErrorKind`].
    Error(&'static [&'static str]),
    /// One decision.
    Explanation,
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
    const TYPE: DataType;
    const IS_OPTIONAL: bool = false;
    const PARTS: &[FieldInfo] = &[];

    fn to_data(&self) -> Data<'_>;
}

macro_rules! to_data {
    ($($($type:ty),+ => $data_type:expr, |$value:ident| $data:expr;)*) => {$($(
        impl ToData for $type {
            const TYPE: DataType = $data_type;

            fn to_data(&self) -> Data<'_> {
                let $value = self;
                $data
            }
        }
    )+)*};
}

to_data! {
    bool => DataType::Bool, |truth| Data::Bool(*truth);
    u32, PerformanceId => DataType::Integer, |number| Data::Integer((*number).into());
    u64 => DataType::Integer, |number| Data::Integer(*number);
    usize => DataType::Integer, |number| Data::Integer(*number as u64);
    f32 => DataType::F32, |number| Data::F32(*number);
    f64 => DataType::F64, |number| Data::F64(*number);
    String, Name => DataType::Text, |text| Data::Text(text.as_str());
    [f32; 3] => DataType::Point, |point| Data::Point(*point);
    ObjectId => DataType::Object, |id| Data::Object(*id);
    Value => DataType::Value, |value| Data::Value(value);
    Error => DataType::Error(ErrorKind::WORDS), |error| Data::Error(error);
    Box<Explanation> => DataType::Explanation, |explanation| Data::Explanation(explanation);
}

macro_rules! words_to_data {
    ($($type:ident),*) => {
        to_data! {$(
            $type => DataType::Word(stringify!($type), $type::WORDS), |word| Data::Text(word.as_str());
        )*}
    };
}

words_to_data!(Source, Outcome, Reason, CutsceneOutcome, Feeling);

impl<T: ToData> ToData for Option<T> {
    const TYPE: DataType = T::TYPE;
    const IS_OPTIONAL: bool = true;
    const PARTS: &[FieldInfo] = T::PARTS;

    fn to_data(&self) -> Data<'_> {
        self.as_ref().map_or(Data::None, T::to_data)
    }
}

impl<T: ToData> ToData for Vec<T> {
    const TYPE: DataType = DataType::List(&T::TYPE);
    const PARTS: &[FieldInfo] = T::PARTS;

    fn to_data(&self) -> Data<'_> {
        Data::List(self.iter().map(T::to_data).collect())
    }
}

impl<T: ToData> ToData for Vec<(Name, T)> {
    const TYPE: DataType = DataType::Named(&T::TYPE);
    const PARTS: &[FieldInfo] = T::PARTS;

    fn to_data(&self) -> Data<'_> {
        Data::Named(self.iter().map(|(name, value)| (name.as_str(), value.to_data())).collect())
    }
}
