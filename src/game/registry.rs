//! What a game registers, and matching it to the `game.` names of a world.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::cue::{Cue, Progress, StepCue};
use super::thread_pool::MAX_THREADS;
use crate::base::{GameId, Name, Table, Value, closest};
use crate::content::{Content, GameName, GameRole, WorldError};
use crate::navigation::Level;

type ValueCallback = dyn Fn(&mut Cue) -> Option<Value> + Send + Sync;
type PureCallback = dyn Fn(&Cue, &dyn Any) -> Option<Value> + Send + Sync;

/// The game's host, in a form that several threads can read.
pub(super) type SharedHost = dyn Any + Sync;

#[derive(Clone)]
pub(super) enum Callback {
    Value(Arc<ValueCallback>),
    /// A value or a factor that any thread may ask for. `share` gives the host, if it has the type that `read` takes.
    Pure {
        read: Arc<PureCallback>,
        share: fn(&dyn Any) -> Option<&SharedHost>,
    },
    Step(Arc<dyn Fn(&mut StepCue) -> Progress + Send + Sync>),
}

impl Callback {
    fn pure<H: Any + Sync>(
        read: impl Fn(&Cue, &H) -> Option<Value> + Send + Sync + 'static,
    ) -> Self {
        let takes_none = TypeId::of::<H>() == TypeId::of::<()>();
        Self::Pure {
            read: Arc::new(move |cue, host| {
                let host: &dyn Any = if takes_none { &() } else { host };
                read(cue, host.downcast_ref()?)
            }),
            share: |host| host.downcast_ref::<H>().map(|host| host as &SharedHost),
        }
    }
}

/// What a game adds to a world, for [`Stage::with_game`](crate::Stage::with_game).
///
/// Files write a registered name as `game.NAME`. The callbacks run one at a time on the ticking thread, and reach the
/// game's own state through [`Cue::host`]. Only [pure ones](Self::pure_value) also run on other threads. The story is
/// deterministic only if the callbacks are.
///
/// ```
/// use drama_princess::{Game, Library, Stage};
///
/// struct Weather { rain: f64 }
///
/// let library = Library::from_text(r#"
///     kind.dog = { actor = true, tasks = [{ do = "shake", when = "game.rain > 0.5" }] }
///     behaviour.shake.stay = [{ wait = 2 }]
///     scene.spawn = [{ name = "rex", kind = "dog" }]
/// "#)?;
/// let game = Game::new().value("rain", |cue| Some(cue.host::<Weather>()?.rain));
/// let stage = Stage::with_game(&library, 0, game)?;
/// assert_eq!(stage.menu_with("rex", &mut Weather { rain: 0.9 })?[0].behaviour, "shake");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Game {
    callbacks: BTreeMap<(GameRole, Name), Callback>,
    pub(crate) level: Option<Arc<Level>>,
    pub(crate) bake_threads: usize,
}

impl Game {
    /// An empty `Game`, with no callbacks and no level.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, role: GameRole, name: &str, callback: Callback) -> Self {
        self.callbacks.insert((role, name.strip_prefix("game.").unwrap_or(name).into()), callback);
        self
    }

    /// A value for expressions, as `game.NAME` or `game.NAME(arguments)`. `None` is a missing value.
    pub fn value<V: Into<Value>>(
        self,
        name: &str,
        read: impl Fn(&mut Cue) -> Option<V> + Send + Sync + 'static,
    ) -> Self {
        self.with(
            GameRole::Value,
            name,
            Callback::Value(Arc::new(move |cue| read(cue).map(Into::into))),
        )
    }

    /// A [`value`](Self::value) that only reads, so that any of the [Stage's threads](crate::Stage::set_threads) may ask
    /// for it. If all of a world's values and factors are pure, the threads share the weighing of Opportunities.
    ///
    /// `read` gets the host that was passed to [`Stage::tick_with`](crate::Stage::tick_with). If that is no `H`, the
    /// value is missing. A callback that needs no host takes `&()`, which fits any. Its answer must not depend on the
    /// order of the calls.
    ///
    /// ```
    /// # use drama_princess::*;
    /// struct Weather { rain: f64 }
    ///
    /// let library = Library::from_text(r#"
    ///     kind.dog = { actor = true, tasks = [{ do = "shake", when = "game.rain > 0.5 and game.height < 2" }] }
    ///     behaviour.shake.stay = [{ wait = 2 }]
    ///     scene.spawn = [{ name = "rex", kind = "dog" }]
    /// "#)?;
    /// let game = Game::new()
    ///     .pure_value("rain", |_, weather: &Weather| Some(weather.rain))
    ///     .pure_value("height", |cue, ()| Some(cue.actor()?.position()[1]));
    /// let stage = Stage::with_game(&library, 0, game)?;
    /// assert_eq!(stage.menu_with("rex", &mut Weather { rain: 0.9 })?[0].behaviour, "shake");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pure_value<H: Any + Sync, V: Into<Value>>(
        self,
        name: &str,
        read: impl Fn(&Cue, &H) -> Option<V> + Send + Sync + 'static,
    ) -> Self {
        self.with(
            GameRole::Value,
            name,
            Callback::pure(move |cue, host| read(cue, host).map(Into::into)),
        )
    }

    /// A step, as `{ game.NAME = { … } }`. It is called in every tick until it ends; see [`Moment`](crate::Moment).
    ///
    /// ```
    /// # use drama_princess::*;
    /// let library = Library::from_text(r#"
    ///     kind.dog = { actor = true, tasks = [{ do = "dig", urgency = 1 }] }
    ///     behaviour.dig.stay = [{ game.dig = { seconds = 1 } }, { wait = 60 }]
    ///     scene.spawn = [{ name = "rex", kind = "dog" }]
    /// "#)?;
    /// let game = Game::new().step("dig", |cue| {
    ///     let seconds = cue.data("seconds").and_then(Value::as_number).unwrap_or(0.0);
    ///     match cue.moment() {
    ///         Moment::Interrupted => return Progress::Failed,
    ///         Moment::Start | Moment::Tick if cue.elapsed() < seconds => return Progress::Running,
    ///         _ => {}
    ///     }
    ///     cue.host::<u32>().into_iter().for_each(|holes| *holes += 1);
    ///     Progress::Done
    /// });
    /// let (mut stage, mut holes) = (Stage::with_game(&library, 0, game)?, 0_u32);
    /// for _ in 0..20 {
    ///     stage.tick_with(0.1, &mut holes)?;
    /// }
    /// assert_eq!(holes, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(
        self,
        name: &str,
        run: impl Fn(&mut StepCue) -> Progress + Send + Sync + 'static,
    ) -> Self {
        self.with(GameRole::Step, name, Callback::Step(Arc::new(run)))
    }

    /// A score factor, for the `factors` of a kind or an Opportunity. It multiplies the chance. If it is 0 or less,
    /// or not finite, the Opportunity is dropped.
    ///
    /// ```
    /// # use drama_princess::*;
    /// let library = Library::from_text(r#"
    ///     kind.dog = { actor = true, rest.weight = 1, tasks = [{ do = "sniff", factors = ["game.scent"] }] }
    ///     behaviour.sniff.stay = [{ wait = 2 }]
    ///     scene.spawn = [{ name = "rex", kind = "dog" }]
    /// "#)?;
    /// let stage = Stage::with_game(&library, 0, Game::new().factor("scent", |_| 3.0))?;
    /// assert_eq!(stage.explain("rex")?.candidates[0].chance, 0.75);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn factor(
        self,
        name: &str,
        score: impl Fn(&mut Cue) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.with(
            GameRole::Factor,
            name,
            Callback::Value(Arc::new(move |cue| Some(score(cue).into()))),
        )
    }

    /// A [`factor`](Self::factor) that only reads, like a [`pure_value`](Self::pure_value). If the host is no `H`, the
    /// Opportunity is dropped.
    ///
    /// ```
    /// # use drama_princess::*;
    /// let library = Library::from_text(r#"
    ///     kind.dog = { actor = true, rest.weight = 1, tasks = [{ do = "sniff", factors = ["game.scent"] }] }
    ///     behaviour.sniff.stay = [{ wait = 2 }]
    ///     scene.spawn = [{ name = "rex", kind = "dog" }]
    /// "#)?;
    /// let stage = Stage::with_game(&library, 0, Game::new().pure_factor("scent", |_, scent: &f64| *scent))?;
    /// assert_eq!(stage.explain_with("rex", &mut 3.0_f64)?.candidates[0].chance, 0.75);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pure_factor<H: Any + Sync>(
        self,
        name: &str,
        score: impl Fn(&Cue, &H) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.with(
            GameRole::Factor,
            name,
            Callback::pure(move |cue, host| Some(score(cue, host).into())),
        )
    }

    /// The triangles that actors walk on, and cannot see through.
    ///
    /// ```
    /// use drama_princess::{Game, Level, Library, Stage};
    ///
    /// let corners = [[-5.0, 2.0, -5.0], [-5.0, 2.0, 5.0], [5.0, 2.0, 5.0], [5.0, 2.0, -5.0]];
    /// let terrace = Level::new(corners, [[0, 1, 2], [0, 2, 3]]);
    /// # if cfg!(not(feature = "navmesh")) { return Ok(()); }
    /// let stage = Stage::with_game(&Library::from_text("")?, 0, Game::new().level(terrace))?;
    /// assert!(stage.ground_near([0.0, 2.0, 0.0], 0.5, 0.3).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(Arc::new(level)), ..self }
    }

    /// How many threads bake the level whenever the Stage has to, including the one that waits for it. The default
    /// is 1, and at most 256 are used. The story is the same with any number.
    pub fn bake_threads(self, threads: usize) -> Self {
        Self { bake_threads: threads.min(MAX_THREADS), ..self }
    }

    /// For an earlier version of the world, which may use names that the game no longer has. Such a step does
    /// nothing, and such a value is missing.
    pub(crate) fn bind_earlier(&self, content: &Content) -> Bindings {
        let bind = |wanted: &GameName| {
            self.callbacks.get(&(wanted.role, wanted.name.clone())).cloned().unwrap_or_else(|| {
                match wanted.role {
                    GameRole::Step => Callback::Step(Arc::new(|_| Progress::Done)),
                    GameRole::Value | GameRole::Factor => Callback::Value(Arc::new(|_| None)),
                }
            })
        };
        Bindings(content.game_names.iter().map(bind).collect())
    }

    pub(crate) fn bind(&self, content: &Content) -> Result<Bindings, WorldError> {
        let (mut callbacks, mut problems) = (Table::default(), Vec::new());
        for wanted in content.game_names.iter() {
            if let Some(callback) = self.callbacks.get(&(wanted.role, wanted.name.clone())) {
                callbacks.push(callback.clone());
                continue;
            }
            let what = match wanted.role {
                GameRole::Value => "value",
                GameRole::Step => "step",
                GameRole::Factor => "factor",
            };
            let known = self
                .callbacks
                .keys()
                .filter(|(role, _)| *role == wanted.role)
                .map(|(_, name)| name.as_str());
            let suggestion = closest(&wanted.name, known).map(|name| format!("game.{name}"));
            let message = format!("the game has registered no {what} `game.{}`", wanted.name);
            problems.push(content.problem(Some(&wanted.place), message, suggestion));
        }
        if problems.is_empty() { Ok(Bindings(callbacks)) } else { Err(WorldError::new(problems)) }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.callbacks.keys()).finish()
    }
}

#[derive(Clone)]
pub(crate) struct Bindings(pub(super) Table<GameId, Callback>);

impl Bindings {
    /// The host for other threads. None if a value or a factor must be asked on the ticking thread.
    pub(super) fn share<'h>(&self, host: &'h dyn Any) -> Option<&'h SharedHost> {
        let mut shared = None;
        for callback in self.0.iter() {
            match callback {
                Callback::Value(_) => return None,
                Callback::Pure { share, .. } => shared = shared.or_else(|| share(host)),
                Callback::Step(_) => {}
            }
        }
        // No callback takes this host, so any other does as well.
        shared.or(Some(&()))
    }
}
