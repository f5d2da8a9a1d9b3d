//! One call's arguments, and its reply.

use std::fmt::Display;
use std::str::FromStr;
use std::vec;

use drama_princess::{Error, Problem, Value, WorldError};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

/// JSON, or plain bytes.
pub type Reply = Result<Vec<u8>, Failure>;

pub fn reply(json: Json) -> Reply {
    Ok(json.to_string().into_bytes())
}

pub struct Call {
    arguments: vec::IntoIter<Json>,
    pub attached: Vec<u8>,
}

impl Call {
    pub fn read(mut input: Vec<u8>, json_length: usize) -> Result<Self, Failure> {
        let attached = input.split_off(json_length.min(input.len()));
        let arguments: Vec<Json> = serde_json::from_slice(&input)?;
        Ok(Self { arguments: arguments.into_iter(), attached })
    }

    pub fn next<T: DeserializeOwned>(&mut self) -> Result<T, Failure> {
        Ok(serde_json::from_value(self.arguments.next().unwrap_or_default())?)
    }

    /// A number that was sent as text. As JSON, a time could lose its last bit, and a seed more.
    pub fn exact<T: FromStr>(&mut self, rule: &str) -> Result<T, Failure> {
        let text: String = self.next()?;
        text.parse().map_err(|_| Failure::new("invalid", format!("{rule}, not {text}")))
    }
}

/// What JavaScript throws as a `DramaError`.
pub struct Failure(Box<Json>);

impl Failure {
    pub fn new(kind: &str, message: impl Display) -> Self {
        Self(json!({ "kind": kind, "message": message.to_string(), "problems": [] }).into())
    }

    pub fn no_such_call(name: &str) -> Self {
        Self::new(
            "incompatible",
            format!("this WebAssembly is of another version: it has no `{name}`"),
        )
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.to_string().into_bytes()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error.kind().as_str(), error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::new("invalid", error)
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        let mut failure = Self::new("world", &error);
        failure.0["problems"] = problems(error.problems());
        failure
    }
}

pub fn problems(problems: &[Problem]) -> Json {
    let problem = |it: &Problem| {
        json!({
            "file": it.file(),
            "line": it.line(),
            "column": it.column(),
            "text": it.text(),
            "message": it.message(),
            "suggestion": it.suggestion(),
        })
    };
    problems.iter().map(problem).collect()
}

/// In the form that Commands and Events have.
pub fn value(value: &Value) -> Json {
    match value {
        Value::Number(number) => json!(number),
        Value::Bool(truth) => json!(truth),
        Value::Point(at) => json!(at),
        _ => json!(value.as_text()),
    }
}
