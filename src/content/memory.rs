//! What actors can remember, watch for and speak of.

use std::sync::Arc;

use super::quantity::Duration;
use super::template::Template;
use crate::base::{KindId, Name, SpeechId, Time};
use crate::expr::Expr;

/// A kind of thing that can be done, witnessed and told.
#[derive(Debug)]
pub(crate) struct Deed {
    pub(crate) name: Name,
    pub(crate) radius: f32,
    pub(crate) opinion: f32,
    pub(crate) interest: f32,
    pub(crate) lasts: Time,
    /// Who can witness it. Its `object` is the doer.
    pub(crate) when: Option<Expr>,
    pub(crate) tell: Template<DeedPart>,
    /// What the doer, and the target, say in its place.
    pub(crate) doer_tells: Option<Template<DeedPart>>,
    pub(crate) target_tells: Option<Template<DeedPart>>,
    pub(crate) line: Option<Name>,
}

/// Whose name is filled into a deed's `tell`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum DeedPart {
    Doer,
    Target,
}

/// A kind that an actor becomes aware of while it sees one.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    pub(crate) kind: KindId,
    /// Which of that kind it heeds. Shared with the kinds that inherit it.
    pub(crate) when: Option<Arc<Expr>>,
    /// The seconds from 0 to 1 at arm's length, and from 1 to 0 unseen.
    pub(crate) rise: f32,
    pub(crate) fall: f32,
}

/// The lines that an actor chooses among, to speak on one topic.
#[derive(Debug)]
pub(crate) struct Speech {
    pub(crate) name: Name,
    pub(crate) lines: Vec<SpeechLine>,
}

#[derive(Debug)]
pub(crate) struct SpeechLine {
    /// What saves know it by: a hash of its `line`, or else of its text.
    pub(crate) key: u64,
    pub(crate) text: Template,
    pub(crate) id: Option<Name>,
    pub(crate) when: Option<Expr>,
    pub(crate) priority: f64,
    pub(crate) once: bool,
    pub(crate) cooldown: Option<Duration>,
    /// Saying it spends it for those around too.
    pub(crate) is_shared: bool,
    pub(crate) lasts: Option<Duration>,
    pub(crate) reply: Option<SpeechId>,
}
