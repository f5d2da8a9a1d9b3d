//! Reading the fields of one JSON Command.

use std::fmt;

use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::{Map, Value as Json};

use crate::base::{Name, Value, closest};
use crate::content::Gait;
use crate::message::Target;

pub(super) type Read<T> = Result<T, String>;

pub(super) struct Fields {
    entries: Map<String, Json>,
    known: Vec<&'static str>,
}

/// A type that a field can have.
pub(super) trait Field: Sized {
    const SHAPE: &str;
    fn of(json: &Json) -> Option<Self>;
}

impl Fields {
    pub(super) fn parse(line: &str) -> Read<Self> {
        if !line.trim_start().starts_with('{') {
            return Err("a Command is one JSON object, { … }, on one line".to_owned());
        }
        let mut parser = serde_json::Deserializer::from_str(line);
        let entries = parser.deserialize_map(EachOnce).and_then(|map| parser.end().map(|()| map));
        let entries = entries.map_err(|error| {
            let is_cut_off = error.is_eof() && error.line() == 1;
            let hint = if is_cut_off { ": a Command ends on the line where it starts" } else { "" };
            error.to_string().replace("line 1 ", "") + hint
        })?;
        Ok(Self { entries, known: Vec::new() })
    }

    /// `null` counts as left out.
    pub(super) fn optional<T: Field>(&mut self, key: &'static str) -> Read<Option<T>> {
        self.known.push(key);
        let json = self.entries.get(key).filter(|json| !json.is_null());
        json.map(|json| {
            T::of(json).ok_or_else(|| format!("`{key}` must be {}, not {json}", T::SHAPE))
        })
        .transpose()
    }

    pub(super) fn get<T: Field>(&mut self, key: &'static str) -> Read<T> {
        self.optional(key)?.ok_or_else(|| self.missing(key))
    }

    /// Whether it is there, and not `null`.
    pub(super) fn has(&self, key: &str) -> bool {
        self.entries.get(key).is_some_and(|json| !json.is_null())
    }

    pub(super) fn is_null(&self, key: &str) -> bool {
        self.entries.get(key).is_some_and(Json::is_null)
    }

    pub(super) fn insert(&mut self, key: &str, value: impl Into<Json>) {
        self.entries.insert(key.to_owned(), value.into());
    }

    /// Moves a field to another key.
    pub(super) fn rename(&mut self, from: &str, to: &str) {
        if let Some(value) = self.entries.remove(from) {
            self.insert(to, value);
        }
    }

    pub(super) fn remove(&mut self, key: &str) {
        self.entries.shift_remove(key);
    }

    /// What to say of a field that is required and not there.
    pub(super) fn missing(&self, key: &str) -> String {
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

    pub(super) fn finish(self) -> Read<()> {
        match self.entries.keys().find(|key| !self.known.contains(&key.as_str())) {
            Some(key) => Err(unknown("field", key, &self.known)),
            None => Ok(()),
        }
    }
}

pub(super) fn unknown(what: &str, word: &str, known: &[&str]) -> String {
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
    Name, "a name in quotes", |json| json.as_str().map(Name::from);
    bool, "true or false", |json| json.as_bool();
    f64, "a number", |json| json.as_f64();
    f32, "a number", |json| json.as_f64().map(|number| number as f32);
    u64, "a whole number", |json| json.as_u64().or_else(|| json.as_f64().filter(|number| number.fract() == 0.0 && (0.0..1e19).contains(number)).map(|number| number as u64));
    u32, "a whole number", |json| u64::of(json)?.try_into().ok();
    [f32; 3], "[x, y, z]", |json| json.as_array()?.iter().map(f32::of).collect::<Option<Vec<_>>>()?.try_into().ok();
    Target, "a name or [x, y, z]", |json| Name::of(json).map(Target::from).or_else(|| <[f32; 3]>::of(json).map(Target::from));
    Vec<Target>, "a list of names or points", |json| json.as_array()?.iter().map(Target::of).collect();
    Gait, "\"walk\" or \"run\"", |json| [Gait::Walk, Gait::Run].into_iter().find(|gait| json == gait.as_str());
    Vec<(Name, Target)>, "a table of names or points", |json| json.as_object()?.iter().map(|(role, player)| Some((role.into(), Target::of(player)?))).collect();
    Vec<(Name, Value)>, "a table of numbers, texts, booleans or points", |json| json.as_object()?.iter().map(|(key, value)| Some((key.into(), Value::of(value)?))).collect();
    Value, "a number, a text, a boolean or [x, y, z]", |json| match json {
        Json::Bool(truth) => Some((*truth).into()),
        Json::String(text) => Some(text.as_str().into()),
        Json::Array(_) => <[f32; 3]>::of(json).map(Value::from),
        _ => json.as_f64().map(Value::from),
    };
}
