//! What became of Goals and behaviours, for debugging.

use std::fmt::{self, Display, Formatter};

use super::Objection;
use crate::base::{Name, ObjectId, printable};
use crate::message::{Outcome, Reason};

/// How a Goal ended, and why. It displays as a sentence.
///
/// ```
/// # use drama_princess::*;
/// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
/// stage.send(Command::keep_decisions(true));
/// stage.send(Command::go_to("ada", "tree"));
/// stage.tick(0.1)?;
/// stage.send(Command::perform("ada", "stroll"));
/// stage.tick(0.1)?;
/// let ending = stage.endings().iter().find(|it| it.behaviour == "go_to").unwrap();
/// assert_eq!(ending.cause.as_deref(), Some("the game ordered stroll"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GoalEnding {
    /// Whose Goal it was.
    pub actor: ObjectId,
    /// As in its `GoalEnd` Event.
    pub behaviour: Name,
    /// The name of the Goal's object, unless that is gone.
    pub object_name: Option<Name>,
    /// Its layer. The main Goal has none.
    pub layer: Option<Name>,
    /// The story's time, in seconds.
    pub time: f64,
    /// How it ended.
    pub outcome: Outcome,
    /// Why, unless it is done.
    pub reason: Option<Reason>,
    /// What happened, as a phrase for people to read. There is none if the Goal simply ran to its end.
    pub cause: Option<String>,
    /// The other actor who brought the end about, such as the one who refused.
    pub by: Option<ObjectId>,
}

impl Display for GoalEnding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let with = self.object_name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let ended = match self.outcome {
            Outcome::Done => "was done",
            Outcome::Interrupted => "was interrupted",
            Outcome::Failed => "failed",
        };
        let cause = self.cause.as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
        let text = format!("At {:.2} s, {}{with} {ended}{cause}", self.time, self.behaviour);
        f.write_str(&printable(&text))
    }
}

/// A behaviour has begun or ended inside a Goal: by a `do` step, at a door or a passage, or as the partner's side
/// of an act in a cut-scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Call {
    /// Whose Goal it is.
    pub actor: ObjectId,
    /// The Goal's own behaviour.
    pub goal: Name,
    /// The Goal's layer.
    pub layer: Option<Name>,
    /// The behaviour that is called.
    pub behaviour: Name,
    /// Its object.
    pub object: Option<ObjectId>,
    /// 1 if the Goal's own behaviour has called it, 2 if one of those has, and so on.
    pub depth: usize,
    /// How it has ended. There is none if it has just begun.
    pub outcome: Option<Outcome>,
}

/// How a behaviour has fared as a [`Candidate`](super::Candidate), in all decisions of all actors.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// How often it could have won.
    pub possible: u64,
    /// How often it won.
    pub chosen: u64,
    /// The highest chance that it had.
    pub best_chance: f64,
    /// For each cause and expression that has dropped it: the first such objection, and how many there were.
    pub dropped: Vec<(Objection, u64)>,
}
