//! Reading the fields of one JSON Command.

use std::fmt;

use drama_princess::{Gait, Target, Value};
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::{Map, Value as Json};

use crate::common::suggest::closest;

pub type Read<T> = Result<T, String>;

pub struct Fields {
    entries: Map<String, Json>,
    known: Vec<&'static str>,
}

/// A type that a field can have.
pub trait Field: Sized {
    const SHAPE: &str;
    fn of(json: &Json) -> Option<Self>;
}

impl Fields {
    pub fn parse(line: &str) -> Read<Self> {
        if !line.starts_with('{') {
            return Err("a Command is one JSON object, { … }, on one line".to_owned());
        }
        let mut parser = serde_json::Deserializer::from_str(line);
        let entries = parser.deserialize_map(EachOnce).and_then(|map| parser.end().map(|()| map));
        let entries = entries.map_err(|error| {
            let hint =
                if error.is_eof() { ": a Command ends on the line where it starts" } else { "" };
            error.to_string().replace("line 1 ", "") + hint
        })?;
        Ok(Self { entries, known: Vec::new() })
    }

    /// `null` counts as left out.
    pub fn optional<T: Field>(&mut self, key: &'static str) -> Read<Option<T>> {
        self.known.push(key);
        let json = self.entries.get(key).filter(|json| !json.is_null());
        json.map(|json| {
            T::of(json).ok_or_else(|| format!("`{key}` must be {}, not {json}", T::SHAPE))
        })
        .transpose()
    }

    pub fn get<T: Field>(&mut self, key: &'static str) -> Read<T> {
        self.optional(key)?.ok_or_else(|| self.missing(key))
    }

    /// It must be there, though it may be `null`.
    pub fn nullable<T: Field>(&mut self, key: &'static str) -> Read<Option<T>> {
        if self.entries.contains_key(key) { self.optional(key) } else { Err(self.missing(key)) }
    }

    fn missing(&self, key: &str) -> String {
        let unread = self
            .entries
            .keys()
            .map(String::as_str)
            .filter(|given| *given != key && !self.known.contains(given));
        match closest(key, unread) {
            Some(slip) => format!("unknown field `{slip}`; did you mean `{key}`?"),
            None => format!("`{key}` is missing"),
        }
    }

    pub fn finish(self) -> Read<()> {
        match self.entries.keys().find(|key| !self.known.contains(&key.as_str())) {
            Some(key) => Err(unknown("field", key, &self.known)),
            None => Ok(()),
        }
    }
}

pub fn unknown(what: &str, word: &str, known: &[&str]) -> String {
    match closest(word, known.iter().copied()) {
        Some(name) => format!("unknown {what} `{word}`; did you mean `{name}`?"),
        None => format!("unknown {what} `{word}`; it must be one of `{}`", known.join("`, `")),
    }
}

/// Reads an object, and refuses a repeated field, of which `serde_json` would keep the last.
struct EachOnce;

impl<'de> Visitor<'de> for EachOnce {
    type Value = Map<String, Json>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a Command")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut entries = Map::new();
        while let Some((key, value)) = object.next_entry::<String, Json>()? {
            if entries.contains_key(&key) {
                return Err(A::Error::custom(format!("`{key}` is given twice")));
            }
            entries.insert(key, value);
        }
        Ok(entries)
    }
}

macro_rules! fields {
    ($($type:ty, $shape:literal, |$json:ident| $read:expr;)*) => {$(
        impl Field for $type {
            const SHAPE: &str = $shape;

            fn of($json: &Json) -> Option<Self> {
                $read
            }
        }
    )*};
}

fields! {
    Json, "anything", |json| Some(json.clone());
    String, "a name in quotes", |json| json.as_str().map(str::to_owned);
    bool, "true or false", |json| json.as_bool();
    f64, "a number", |json| json.as_f64();
    f32, "a number", |json| json.as_f64().map(|number| number as f32);
    u64, "a whole number", |json| json.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as u64);
    u32, "a whole number", |json| u64::of(json)?.try_into().ok();
    [f32; 3], "[x, y, z]", |json| json.as_array()?.iter().map(f32::of).collect::<Option<Vec<_>>>()?.try_into().ok();
    Target, "a name or [x, y, z]", |json| String::of(json).map(Target::from).or_else(|| <[f32; 3]>::of(json).map(Target::from));
    Vec<Target>, "a list of names or points", |json| json.as_array()?.iter().map(Target::of).collect();
    Gait, "\"walk\" or \"run\"", |json| [Gait::Walk, Gait::Run].into_iter().find(|gait| json == gait.as_str());
    Vec<(String, Target)>, "a table of names or points", |json| json.as_object()?.iter().map(|(role, player)| Some((role.clone(), Target::of(player)?))).collect();
    Value, "a number, a text, a boolean or [x, y, z]", |json| match json {
        Json::Bool(truth) => Some((*truth).into()),
        Json::String(text) => Some(text.as_str().into()),
        Json::Array(_) => <[f32; 3]>::of(json).map(Value::from),
        _ => json.as_f64().map(Value::from),
    };
}
