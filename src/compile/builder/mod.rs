//! Cut-scenes built in Rust. They are converted to TOML and compiled like any file, so this module
//! needs no code of its own to support or check each step.

mod text;

use toml_writer::{ToTomlKey, ToTomlValue};

use crate::base::Value;
use crate::content::SourceFile;
use text::{Entries, Item};

/// A cut-scene built in Rust, for [`Stage::add_cutscene`](crate::Stage::add_cutscene) or
/// [`Library::with_cutscene`](crate::Library::with_cutscene).
///
/// ```
/// use drama_princess::{Cutscene, Step};
///
/// let greeting = Cutscene::new("greeting")
///     .track("host", [Step::go("guest"), Step::meet("near"), Step::play("bow", 1.5)])
///     .track("guest", [Step::meet("near"), Step::say("Good evening.").with("line", "guest.hello")]);
/// ```
#[derive(Clone, Debug)]
pub struct Cutscene {
    name: String,
    settings: Entries,
    roles: Vec<String>,
    tracks: Vec<(String, Vec<Step>)>,
}

impl Cutscene {
    /// A cut-scene with no tracks yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            settings: Entries::default(),
            roles: Vec::new(),
            tracks: Vec::new(),
        }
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
        self.roles.push(role.into());
        self
    }

    /// Sets who plays a role by default: `"avatar"`, a name or a point. Whoever starts the
    /// cut-scene can override it.
    ///
    /// ```
    /// use drama_princess::{Cutscene, Library, Step};
    ///
    /// let arrival = Cutscene::new("arrival")
    ///     .track("hero", [Step::go("gate")])
    ///     .role("gate")
    ///     .cast("hero", "avatar")
    ///     .cast("gate", [0.0, 0.0, -8.0])
    ///     .with("when", "time > 60");
    /// Library::from_text("")?.with_cutscene(&arrival)?;
    /// # Ok::<(), drama_princess::WorldError>(())
    /// ```
    #[must_use]
    pub fn cast(mut self, role: &str, target: impl Into<Value>) -> Self {
        self.settings.put_in("cast", role, Item::of(target));
        self
    }

    /// Sets any other key that a cut-scene has in a file: `when`, `once` or `limit`.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.settings.put(key, Item::of(value));
        self
    }

    /// Converts it to TOML. Each step is on its own line, so that an error quotes only that step.
    pub(crate) fn source(&self) -> SourceFile {
        let mut text = format!("[cutscene.{}]\n", self.name.to_toml_key());
        text.extend(self.settings.pairs().map(|pair| pair + "\n"));
        let roles = Item::list(self.roles.iter().map(String::as_str));
        text += &format!("roles = {}\n", roles.to_toml_value());
        for (role, steps) in &self.tracks {
            text += &format!("tracks.{} = [\n", role.to_toml_key());
            text.extend(steps.iter().map(|step| format!("  {},\n", step.0.to_toml_value())));
            text += "]\n";
        }
        SourceFile { name: format!("Cutscene::new({:?})", self.name), text }
    }
}

/// One step of a [`Cutscene`], with the keys that it has in a file.
///
/// The common steps have a constructor. Build any other with [`Step::new`] and [`Step::with`]. As
/// in a file, a target is a point or a name, and a text in place of a value is an expression.
///
/// ```
/// use drama_princess::{Cutscene, Library, Step};
///
/// let library = Library::from_text("scene.vars = { coins = 3, weather = 'fair' }")?;
/// let steps = [
///     Step::new("wander", 6).with("gait", "run").with("chance", 0.5),
///     Step::set("world.coins", "world.coins - 1"),
///     Step::set("world.weather", "'stormy'"),
/// ];
/// library.with_cutscene(&Cutscene::new("storm").track("sailor", steps))?;
///
/// // Without its inner quotes, the text is read as the name of a trait.
/// let slip = Cutscene::new("storm").track("sailor", [Step::set("world.weather", "stormy")]);
/// assert_eq!(library.with_cutscene(&slip).unwrap_err().problems()[0].text(), "stormy");
/// # Ok::<(), drama_princess::WorldError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Step(Entries);

impl Step {
    /// Any step: `Step::new("wander", 6)` is `{ wander = 6 }`.
    pub fn new(key: &str, value: impl Into<Value>) -> Self {
        Self(Entries::default()).with(key, value)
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

    /// Runs `then` if the Condition is true, and `otherwise` if it is false.
    ///
    /// ```
    /// # use drama_princess::{Cutscene, Library, Step};
    /// let steps = [
    ///     Step::await_answer("toll").with("limit", 20).with("default", false),
    ///     Step::branch("answer()", [Step::say("Pass, friend.")], [Step::say("Turn back.")]),
    /// ];
    /// # Library::from_text("")?.with_cutscene(&Cutscene::new("s").track("guard", steps))?;
    /// # Ok::<(), drama_princess::WorldError>(())
    /// ```
    pub fn branch(
        condition: &str,
        then: impl IntoIterator<Item = Step>,
        otherwise: impl IntoIterator<Item = Step>,
    ) -> Self {
        Self::new("if", condition).with_steps("then", then).with_steps("else", otherwise)
    }

    /// Repeats steps; give it `times` or `until`.
    ///
    /// ```
    /// # use drama_princess::{Cutscene, Library, Step};
    /// let step = Step::repeat([Step::play("knock", 0.5)]).with("times", 3);
    /// # let cutscene = Cutscene::new("s").track("host", [step]).track("guest", []);
    /// # Library::from_text("")?.with_cutscene(&cutscene)?;
    /// # Ok::<(), drama_princess::WorldError>(())
    /// ```
    pub fn repeat(steps: impl IntoIterator<Item = Step>) -> Self {
        Self(Entries::default()).with_steps("repeat", steps)
    }

    /// Calls the step that the game registered under `name`.
    pub fn game(name: &str) -> Self {
        Self(Entries::default()).put(&format!("game.{name}"), Item::Table(Entries::default()))
    }

    /// Sets a key. A dotted one, such as `cast.hero`, goes into a table.
    pub fn with(self, key: &str, value: impl Into<Value>) -> Self {
        self.put(key, Item::of(value))
    }

    /// Sets a key to a list, such as the waypoints of `via` or a `[min, max]` range.
    ///
    /// ```
    /// # use drama_princess::{Cutscene, Library, Step};
    /// let step = Step::go("guest").with_list("via", [[2.0, 0.0, 0.0]]).with_list("for", [4, 6]);
    /// # let cutscene = Cutscene::new("s").track("host", [step]).track("guest", []);
    /// # Library::from_text("")?.with_cutscene(&cutscene)?;
    /// # Ok::<(), drama_princess::WorldError>(())
    /// ```
    pub fn with_list(self, key: &str, values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.put(key, Item::list(values))
    }

    /// Adds to the data of an `emit`, a `shock`, an `await` or a game's step. The order is kept.
    ///
    /// ```
    /// # use drama_princess::{Cutscene, Library, Step};
    /// // { game.camera = { zoom = 2, on = "name(guest)" } }
    /// let step = Step::game("camera").data("zoom", 2).data("on", "name(guest)");
    /// # let cutscene = Cutscene::new("s").track("host", [step]).track("guest", []);
    /// # Library::from_text("")?.with_cutscene(&cutscene)?;
    /// # Ok::<(), drama_princess::WorldError>(())
    /// ```
    pub fn data(mut self, key: &str, value: impl Into<Value>) -> Self {
        let game = self.0.first_key().filter(|verb| verb.starts_with("game."));
        let table = game.unwrap_or("data").to_owned();
        self.0.put_in(&table, key, Item::of(value));
        self
    }

    /// Adds one of the `options` of an `await`. Write it as a step whose first key is `value`.
    ///
    /// ```
    /// # use drama_princess::{Cutscene, Library, Step};
    /// let pay = Step::new("value", 1).with("text", "Pay.").with("when", "distance(host, guest) < 2");
    /// let step = Step::await_answer("deal").option(pay).option(Step::new("value", 2));
    /// # let cutscene = Cutscene::new("s").track("host", [step]).track("guest", []);
    /// # Library::from_text("")?.with_cutscene(&cutscene)?;
    /// # Ok::<(), drama_princess::WorldError>(())
    /// ```
    pub fn option(mut self, option: Step) -> Self {
        self.0.push_to("options", Item::Table(option.0));
        self
    }

    fn with_steps(self, key: &str, steps: impl IntoIterator<Item = Step>) -> Self {
        self.put(key, Item::List(steps.into_iter().map(|step| Item::Table(step.0)).collect()))
    }

    fn put(mut self, key: &str, item: Item) -> Self {
        match key.split_once('.').filter(|(table, _)| *table != "game") {
            Some((table, key)) => self.0.put_in(table, key, item),
            None => self.0.put(key, item),
        }
        self
    }
}
