//! The details of one decision, for debugging.

mod cause;
mod display;
mod history;
mod motive;
mod opinion;

pub use cause::{Cause, Filter};
pub use history::{Call, GoalEnding, Tally};
pub use motive::{Motive, MotiveKind};
pub use opinion::{Influence, InfluenceKind, Opinion};

use super::Source;
use crate::base::{Name, ObjectId, Value};

/// The candidates in one decision of an actor, and their odds. It displays as a table.
///
/// ```
/// # use drama_princess::{Library, Stage};
/// let library = Library::from_text(r#"
///     kind.dog = { actor = true, rest.weight = 1, tasks = [{ do = "sniff", weight = 3 }] }
///     behaviour.sniff.stay = [{ wait = 2 }]
///     scene.spawn = [{ name = "rex", kind = "dog" }]
/// "#)?;
/// let why = Stage::new(&library, 0)?.explain("rex")?;
/// assert_eq!((why.candidates[0].chance, why.nothing), (0.75, 0.25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The actor who decides.
    pub actor: ObjectId,
    /// Its name.
    pub actor_name: Name,
    /// The Stage's time, in seconds.
    pub time: f64,
    /// What was being decided.
    pub occasion: Occasion,
    /// The likeliest first, and then those that were dropped. Those of each layer follow in the same way.
    pub candidates: Vec<Candidate>,
    /// The chance that no candidate wins, so that the actor rests or is not interrupted. With the chances of the
    /// candidates that are in no layer, it adds up to 1.
    pub nothing: f64,
}

impl Explanation {
    /// The candidate that won. There is none if nothing did, or if there was no draw.
    pub fn chosen(&self) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.chosen)
    }
}

word_enum! {
    /// Which type of decision an [`Explanation`] describes.
    Occasion {
        /// The odds if the actor were to choose its next Goal now. Nothing was drawn.
        Asked = "asked",
        /// It chose its next Goal, or nothing.
        Next = "next",
        /// Something urgent cut its Goal or its rest short. Only what is urgent was weighed.
        Interruption = "interruption",
    }
}

/// One Opportunity in an [`Explanation`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// What the actor would do.
    pub behaviour: Name,
    /// The object that it would use.
    pub object: Option<ObjectId>,
    /// That object's name, which is still valid after it despawns.
    pub object_name: Option<Name>,
    /// An object, a Task or a Shock.
    pub source: Source,
    /// The Shock that it would react to.
    pub shock: Option<Name>,
    /// Its level of Urgency, from 0 to 1.
    pub urgency: f32,
    /// Their product is its weight in the random draw. Factors of 1 are left out, except `weight`. Empty if the
    /// candidate was dropped.
    pub factors: Vec<Factor>,
    /// The probability that it wins, Urgency included.
    pub chance: f64,
    /// Whether it won.
    pub chosen: bool,
    /// Why it cannot win, if it cannot.
    pub dropped: Option<Objection>,
    /// Its behaviour's layer. Each layer holds a lottery of its own, and `chance` is in that one.
    pub layer: Option<Name>,
    /// What schedules, strengtheners and encouragement add to its factor `weight`.
    pub motives: Vec<Motive>,
}

/// A number that multiplies a [`Candidate`]'s weight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Factor {
    /// `nearness`, `weight`, `wear`, `game.NAME`, `affection`, `attention`, `fit`, `interest`, `mood` or
    /// `variety`. More may come.
    pub name: Name,
    /// Above 0.
    pub value: f64,
}

/// Why a [`Candidate`] was dropped: the first check that it failed. It displays as a phrase.
///
/// ```
/// # use drama_princess::*;
/// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
/// let why = stage.explain("ada")?;
/// let eat = why.candidates.iter().find(|it| it.behaviour == "eat").unwrap();
/// let objection = eat.dropped.as_ref().unwrap();
/// assert_eq!(objection.cause, explain::Cause::When);
/// assert_eq!(objection.expression.as_deref(), Some("hunger > 0.6"));
/// assert_eq!(objection.values, [("hunger".into(), Some(0.4.into()))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Objection {
    /// What was wrong. [`Cause::filter`] gives its [`Filter`].
    pub cause: Cause,
    /// The part of a Condition that was false, or the weight that was too low, with named expressions
    /// written out.
    pub expression: Option<String>,
    /// Each value that affected the result, with its source text. `None` is a missing value.
    pub values: Vec<(Name, Option<Value>)>,
}

impl Objection {
    pub(crate) fn new(cause: Cause) -> Self {
        Self { cause, expression: None, values: Vec::new() }
    }

    pub(crate) fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.values.push((name.into(), Some(value.into())));
        self
    }
}

stored_struct!(Explanation {
    actor: ObjectId,
    actor_name: Name,
    time: f64,
    occasion: Occasion,
    candidates: Vec<Candidate>,
    nothing: f64,
});
stored_struct!(Candidate {
    behaviour: Name,
    object: Option<ObjectId>,
    object_name: Option<Name>,
    source: Source,
    shock: Option<Name>,
    urgency: f32,
    factors: Vec<Factor>,
    chance: f64,
    chosen: bool,
    dropped: Option<Objection>,
    layer: Option<Name> = None,
    motives: Vec<Motive> = Vec::new(),
});
stored_struct!(Factor { name: Name, value: f64 });
stored_struct!(Objection { cause: Cause, expression: Option<String>, values: Vec<(Name, Option<Value>)> });
stored_word_enums!(Occasion, Cause);
