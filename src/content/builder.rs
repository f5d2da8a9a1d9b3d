//! Cut-scenes built in Rust. They are written out as TOML and take the same way through the loader,
//! so the two forms have the same power and the same checks.

use toml::{Table, Value as Toml};

use super::problem::Source;
use crate::base::Value;

/// A cut-scene built in Rust, for [`Stage::add_cutscene`](crate::Stage::add_cutscene) or
/// [`Library::with_cutscene`](crate::Library::with_cutscene).
///
/// ```
/// use drama_princess::{Cutscene, Step};
///
/// let greeting = Cutscene::new("greeting")
///     .track("host", [Step::go("guest"), Step::meet("near"), Step::play("bow", 1.5)])
///     .track("guest", [Step::meet("near"), Step::say("Good evening.").with("id", "guest.hello")]);
/// ```
#[derive(Clone, Debug)]
pub struct Cutscene {
    name: String,
    settings: Table,
    tracks: Vec<(String, Vec<Step>)>,
}

impl Cutscene {
    /// A cut-scene with no tracks yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), settings: Table::new(), tracks: Vec::new() }
    }

    /// Adds a role that an actor plays, with its steps.
    #[must_use]
    pub fn track(mut self, role: impl Into<String>, steps: impl IntoIterator<Item = Step>) -> Self {
        self.tracks.push((role.into(), steps.into_iter().collect()));
        self
    }

    /// Adds a role with no track, to be cast with a prop, a bystander or a point.
    #[must_use]
    pub fn role(mut self, role: impl Into<String>) -> Self {
        if let Toml::Array(roles) = self.settings.entry("roles").or_insert(Toml::Array(Vec::new()))
        {
            roles.push(Toml::String(role.into()));
        }
        self
    }

    /// Sets any other key that a cut-scene has in a file: `when`, `once` or `limit`.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.settings.insert(key.to_owned(), toml_of(value));
        self
    }

    /// One step to a line, so that a problem shows the step that it is about.
    pub(crate) fn source(&self) -> Source {
        let quoted = |name: &str| Toml::String(name.to_owned()).to_string();
        let mut text = format!("[cutscene.{}]\n", quoted(&self.name));
        text.extend(
            self.settings.iter().map(|(key, value)| format!("{} = {value}\n", quoted(key))),
        );
        for (role, steps) in &self.tracks {
            text += &format!("tracks.{} = [\n", quoted(role));
            text.extend(steps.iter().map(|step| format!("  {},\n", Toml::Table(step.0.clone()))));
            text += "]\n";
        }
        Source { name: format!("Cutscene::new({:?})", self.name), text }
    }
}

/// One step of a [`Cutscene`], with the keys that it has in a file.
///
/// The common steps have a constructor; [`Step::new`] and [`Step::with`] spell any other. As in a file, a
/// target is a point or a name, and a text where a value is expected is an expression.
#[derive(Clone, Debug)]
#[must_use]
pub struct Step(Table);

impl Step {
    /// Any step: `Step::new("wander", 6)` is `{ wander = 6 }`.
    pub fn new(key: &str, value: impl Into<Value>) -> Self {
        Self(Table::new()).with(key, value)
    }

    /// Walks to a target.
    pub fn go(target: impl Into<Value>) -> Self {
        Self::new("go", target)
    }

    /// Turns to a target.
    pub fn face(target: impl Into<Value>) -> Self {
        Self::new("face", target)
    }

    /// Turns the head to a target.
    pub fn look(target: impl Into<Value>) -> Self {
        Self::new("look", target)
    }

    /// Plays a clip for some seconds.
    pub fn play(clip: &str, seconds: f64) -> Self {
        Self::new("play", clip).with("for", seconds)
    }

    /// Waits for some seconds.
    pub fn wait(seconds: f64) -> Self {
        Self::new("wait", seconds)
    }

    /// Says a line.
    pub fn say(text: &str) -> Self {
        Self::new("say", text)
    }

    /// Waits for every track that has this label.
    pub fn meet(label: &str) -> Self {
        Self::new("meet", label)
    }

    /// Sends the game a signal.
    pub fn emit(name: &str) -> Self {
        Self::new("emit", name)
    }

    /// Sets a variable.
    pub fn set(var: &str, to: impl Into<Value>) -> Self {
        Self::new("set", var).with("to", to)
    }

    /// Performs a whole behaviour on an object.
    pub fn perform(behaviour: &str, object: impl Into<Value>) -> Self {
        Self::new("do", behaviour).with("object", object)
    }

    /// Waits for the game's [`Command::answer`](crate::Command::answer).
    pub fn await_answer(name: &str) -> Self {
        Self::new("await", name)
    }

    /// Takes one list of steps or the other.
    pub fn branch(
        condition: &str,
        then: impl IntoIterator<Item = Step>,
        otherwise: impl IntoIterator<Item = Step>,
    ) -> Self {
        Self::new("if", condition).with_steps("then", then).with_steps("else", otherwise)
    }

    /// Repeats steps; give it `times` or `until`.
    pub fn repeat(steps: impl IntoIterator<Item = Step>) -> Self {
        Self(Table::new()).with_steps("repeat", steps)
    }

    /// Calls the step that the game registered under `name`.
    pub fn game(name: &str) -> Self {
        Self(Table::new()).put(&format!("game.{name}"), Toml::Table(Table::new()))
    }

    /// Sets a key. A dotted one, such as `data.zoom`, goes into a table.
    pub fn with(self, key: &str, value: impl Into<Value>) -> Self {
        self.put(key, toml_of(value))
    }

    /// Sets a key to a list: the waypoints of `via`, or a least and a most.
    pub fn with_list(self, key: &str, values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.put(key, Toml::Array(values.into_iter().map(toml_of).collect()))
    }

    fn with_steps(self, key: &str, steps: impl IntoIterator<Item = Step>) -> Self {
        self.put(key, Toml::Array(steps.into_iter().map(|step| Toml::Table(step.0)).collect()))
    }

    fn put(mut self, key: &str, value: Toml) -> Self {
        insert(&mut self.0, &mut key.splitn(3, '.'), value);
        self
    }
}

fn insert<'a>(table: &mut Table, path: &mut (impl Iterator<Item = &'a str> + Clone), value: Toml) {
    let Some(key) = path.next() else { return };
    let entry = table.entry(key).or_insert(Toml::Table(Table::new()));
    match entry {
        Toml::Table(inner) if path.clone().next().is_some() => insert(inner, path, value),
        _ => *entry = value,
    }
}

fn toml_of(value: impl Into<Value>) -> Toml {
    match value.into() {
        Value::Number(number) => Toml::Float(number),
        Value::Bool(truth) => Toml::Boolean(truth),
        Value::Text(text) => Toml::String(text.to_string()),
        Value::Point(point) => Toml::Array(point.map(|x| Toml::Float(x.into())).to_vec()),
    }
}
