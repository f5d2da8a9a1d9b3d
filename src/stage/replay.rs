//! Playing a recording again.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, vec};

use super::Stage;
use super::remote::rejections;
use crate::base::Value;
use crate::compile::Library;
use crate::content::{Content, GameRole, WorldError};
use crate::game::{Answer, Cue, Game, Progress, StepCue};
use crate::message::{Error, ErrorKind};
use crate::navigation::Level;
use crate::storage::envelope::{self, RECORDING};
use crate::storage::recording::{Entry, Input, Recording};

/// The recorded results of the game's callbacks, in order. They replace the game in a replay.
type Answers = vec::IntoIter<Answer>;

/// A recording, being played. It needs neither the world's files nor the game.
///
/// ```
/// # use drama_princess::{Library, Replay, Stage};
/// # let mut stage = Stage::new(&Library::from_text("")?, 0)?;
/// stage.start_recording();
/// stage.tick(0.5)?;
///
/// let mut replay = Replay::open(&stage.recording().unwrap())?;
/// while replay.tick()? {}
/// assert_eq!((replay.first_difference(), replay.stage().hash()), (None, stage.hash()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replay {
    stage: Stage,
    version: String,
    entries: vec::IntoIter<Entry>,
    ticks: u64,
    first_difference: Option<u64>,
}

impl Replay {
    /// Sets the Stage as it was when the recording began.
    ///
    /// # Errors
    /// If the recording is damaged, or from a later version.
    pub fn open(recording: &[u8]) -> Result<Self, Error> {
        let recorder = RECORDING.open(recording, &Content::default(), Recording::read)?;
        let library = Library::compile(recorder.sources).map_err(incompatible_world)?;
        let mut stage =
            Stage::with_game(&library, 0, stub_game(&library, recorder.level.map(Arc::new)))
                .map_err(incompatible_world)?;
        stage.load(&recorder.save)?;
        Ok(Self {
            stage,
            version: recorder.version,
            entries: recorder.entries.into_iter(),
            ticks: 0,
            first_difference: None,
        })
    }

    /// As [`Replay::open`], from a file.
    ///
    /// # Errors
    /// As [`Replay::open`], or if the file cannot be read. The error names it.
    pub fn open_from(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::open(&envelope::read(path)?).map_err(|error| envelope::naming(path, error))
    }

    /// The version of this library that made the recording. Another version may replay it
    /// differently.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The Stage, with the Events of the tick that was played last. It rejects any Command but
    /// [`keep_decisions`](crate::Command::keep_decisions).
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The first tick so far, counted from 1, that did not end as it was recorded.
    pub fn first_difference(&self) -> Option<u64> {
        self.first_difference
    }

    /// Plays the next tick, and says whether there was one.
    ///
    /// # Errors
    /// If the recording holds a tick, files or a save that cannot be used.
    pub fn tick(&mut self) -> Result<bool, Error> {
        for Entry { input, answers } in self.entries.by_ref() {
            let (stage, mut answers) = (&mut self.stage, answers.into_iter());
            match input {
                Input::Tick { end, commands, digest, hash } => {
                    let dt = (end - stage.state.ticked()).seconds();
                    super::checked_dt(dt, stage.story_time())?;
                    // Only `keep_decisions` is allowed: it calls no callbacks, so it cannot use up
                    // recorded answers.
                    let (harmless, rejected): (Vec<_>, _) = stage
                        .mailbox
                        .commands()
                        .partition(|it| it.is_outside_story() && !it.is_query());
                    harmless.into_iter().chain(commands).for_each(|command| stage.send(command));
                    stage.run_tick(end.max(stage.state.ticked()), &mut answers);
                    self.ticks += 1;
                    // The hash depends on the state's layout, so compare it only within one
                    // version.
                    let hash = hash.filter(|_| self.version == env!("CARGO_PKG_VERSION"));
                    let is_same =
                        || stage.digest() == digest && hash.is_none_or(|hash| hash == stage.hash());
                    if self.first_difference.is_none() && !is_same() {
                        self.first_difference = Some(self.ticks);
                    }
                    let why = "a replay takes no Commands but `keep_decisions`";
                    stage.events.extend(rejections(rejected, stage.time(), why));
                    return Ok(true);
                }
                // Errors are ignored here: they show up as a difference in the next tick.
                Input::Spawn { name, kind, at } => drop(stage.spawn_as(name, &kind, at)),
                Input::Despawn(object) => drop(stage.despawn_with(object, &mut answers)),
                Input::Cutscene(source) => {
                    let library =
                        stage.library.with_sources(vec![source]).map_err(incompatible_world)?;
                    stage.game = stub_game(&library, stage.game.level.take());
                    stage.extend(library).map_err(incompatible_world)?;
                }
                Input::Reload(sources) => {
                    let library = Library::compile(sources).map_err(incompatible_world)?;
                    stage.game = stub_game(&library, stage.game.level.take());
                    stage.reload_with(&library, &mut answers).map_err(incompatible_world)?;
                }
                Input::Level(level) => stage.game.level = level.map(Arc::new),
                Input::LevelParts(changes) => drop(stage.change_level(&changes, &[], None)),
                Input::Load(save) => {
                    if let Some(earlier) = stage.earlier_library(&save)? {
                        stage.game = stub_game(&earlier, stage.game.level.take());
                    }
                    stage.load_with(&save, &mut answers)?;
                }
            }
        }
        Ok(false)
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("stage", &self.stage)
            .field("ticks", &self.ticks)
            .finish_non_exhaustive()
    }
}

fn incompatible_world(error: WorldError) -> Error {
    Error::new(ErrorKind::Incompatible, format!("the world in this recording is refused: {error}"))
}

/// A game that gives the recorded answers.
pub(super) fn stub_game(library: &Library, level: Option<Arc<Level>>) -> Game {
    let mut game = Game::new();
    game.level = level;
    library.0.game_names.iter().fold(game, |game, wanted| match wanted.role {
        GameRole::Value => game.value(&wanted.name, value),
        GameRole::Factor => game.factor(&wanted.name, |cue| {
            value(cue).and_then(|it| it.as_number()).unwrap_or(f64::NAN)
        }),
        GameRole::Step => game.step(&wanted.name, step),
    })
}

fn value(cue: &mut Cue) -> Option<Value> {
    if let Answer::Value(value) = cue.host::<Answers>()?.next()? { value } else { None }
}

fn step(cue: &mut StepCue) -> Progress {
    let Some(Answer::Step { progress, memory, commands }) =
        cue.host::<Answers>().and_then(Iterator::next)
    else {
        return Progress::Failed;
    };
    *cue.memory() = memory;
    commands.into_iter().for_each(|command| cue.send(command));
    progress
}
