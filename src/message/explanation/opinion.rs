//! Why an actor feels as it does about an object.

use std::fmt::{self, Display, Formatter};

use crate::base::{Name, printable};

/// An Affection, and the deeds and acts behind it. It displays as a list.
///
/// ```
/// # use drama_princess::*;
/// let library = Library::from_text(r#"
///     kind.villager.actor = true
///     deed.theft = { opinion = -0.4, tell = "{doer} stole a pie" }
///     scene.spawn = [{ name = "ada", kind = "villager" }, { name = "sly", kind = "villager", at = [2, 0, 0] }]
/// "#)?;
/// let mut stage = Stage::new(&library, 0)?;
/// stage.send(Command::deed("theft", "sly"));
/// stage.tick(0.1)?;
/// let why = stage.explain_feeling("ada", "sly")?;
/// assert_eq!((why.affection, why.influences[0].text.as_deref()), (-0.4, Some("sly stole a pie")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opinion {
    /// The name of the actor who feels it.
    pub actor_name: Name,
    /// The name of the object.
    pub toward_name: Name,
    /// The Affection now.
    pub affection: f32,
    /// The Affection that the files start it with.
    pub start: f32,
    /// What has moved it most, the strongest first. Time and lesser things make up the rest.
    pub influences: Vec<Influence>,
}

/// All that one kind of act or deed has done to an [`Opinion`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Influence {
    /// What sort of thing it was.
    pub kind: InfluenceKind,
    /// The name of the behaviour, deed or Shock. A Command and neglect have none.
    pub name: Option<Name>,
    /// The latest such deed, as it is told.
    pub text: Option<Name>,
    /// Who told of the deed.
    pub told_by: Option<Name>,
    /// How far it has moved the Affection, in all.
    pub change: f32,
    /// How often it has.
    pub times: u32,
    /// The seconds since the last time.
    pub seconds_ago: f64,
}

word_enum! {
    /// What sort of thing an [`Influence`] is.
    InfluenceKind {
        /// An act that the actor did.
        Did = "did",
        /// An act that was done to the actor.
        Received = "received",
        /// A deed that the actor saw.
        Saw = "saw",
        /// A deed that the actor was told of.
        Heard = "heard",
        /// A Shock with an `opinion`.
        Shock = "shock",
        /// A Command or a step that set the Affection, or a step outside a Goal between the two that added to it.
        Set = "set",
        /// A long time without an act.
        Neglect = "neglect",
        /// Closer friends, or worse foes, have left no room for this one.
        CrowdedOut = "crowded_out",
    }
}

impl Display for Opinion {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (actor, toward) = (printable(&self.actor_name), printable(&self.toward_name));
        writeln!(f, "{actor} feels {:+.2} for {toward}", self.affection)?;
        write!(f, "  {:+.2}  from the start", self.start)?;
        for influence in &self.influences {
            write!(f, "\n  {:+.2}  {influence}", influence.change)?;
        }
        let rest =
            self.affection - self.start - self.influences.iter().map(|it| it.change).sum::<f32>();
        if rest.abs() >= 0.005 {
            write!(f, "\n  {rest:+.2}  time, and lesser things")?;
        }
        Ok(())
    }
}

/// A phrase, without the change.
impl Display for Influence {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let what = printable(self.text.as_deref().or(self.name.as_deref()).unwrap_or("a Command"));
        match (self.kind, &self.told_by) {
            (_, Some(teller)) => write!(f, "heard from {}: {what}", printable(teller)),
            (InfluenceKind::Saw | InfluenceKind::Heard, _) => {
                write!(f, "{}: {what}", self.kind.as_str())
            }
            (InfluenceKind::Did | InfluenceKind::Received, _) => {
                write!(f, "{} {what}", self.kind.as_str())
            }
            (InfluenceKind::Shock, _) => write!(f, "the Shock {what}"),
            (InfluenceKind::Neglect, _) => f.write_str("neglect"),
            (InfluenceKind::CrowdedOut, _) => f.write_str("crowded out by others"),
            (InfluenceKind::Set, _) => write!(f, "set by {what}"),
        }?;
        match self.times {
            1 => write!(f, " ({:.0} s ago)", self.seconds_ago),
            times => write!(f, " ({times} times, last {:.0} s ago)", self.seconds_ago),
        }
    }
}
