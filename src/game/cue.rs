//! The context that a game's callback receives.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use crate::base::{BehaviourId, Name, ObjectId, Value, composed};
use crate::content::Content;
use crate::message::Command;
use crate::state::State;
use crate::view::{Actor, Object};

/// What a callback is being asked about.
#[derive(Clone, Copy, Default)]
pub(crate) struct Question<'a> {
    pub(crate) actor: Option<ObjectId>,
    pub(crate) object: Option<ObjectId>,
    pub(crate) behaviour: Option<BehaviourId>,
    pub(crate) arguments: &'a [Value],
}

/// The situation in which a game's value, factor or step is called.
pub struct Cue<'a> {
    pub(super) state: &'a State,
    pub(super) content: &'a Content,
    pub(super) host: &'a mut dyn Any,
    pub(super) question: Question<'a>,
}

impl<'a> Cue<'a> {
    /// Who is deciding or acting. There is none in a cut-scene's own `when`, or once it has despawned.
    pub fn actor(&self) -> Option<Actor<'a>> {
        self.look_up(self.question.actor?)?.as_actor()
    }

    /// The object of the Opportunity or the Goal.
    pub fn object(&self) -> Option<Object<'a>> {
        self.look_up(self.question.object?)
    }

    /// The behaviour that is being weighed or run.
    pub fn behaviour(&self) -> Option<&'a str> {
        Some(&self.content.behaviours[self.question.behaviour?].name)
    }

    /// The arguments in `game.NAME(…)`.
    pub fn arguments(&self) -> &'a [Value] {
        self.question.arguments
    }

    /// Any object on the Stage.
    pub fn look_up(&self, id: ObjectId) -> Option<Object<'a>> {
        Object::new(self.state, self.content, id)
    }

    /// The id of the object with this name.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.state.objects.find(name)
    }

    /// One of the scene's `vars`.
    pub fn world_var(&self, name: &str) -> Option<&'a Value> {
        Some(&self.state.vars[self.content.names.world_vars.get(&*composed(name))?.0])
    }

    /// The Stage's time, in seconds.
    pub fn time(&self) -> f64 {
        self.state.ticked().seconds()
    }

    /// The host that the game passed to [`Stage::tick_with`](crate::Stage::tick_with) or another `_with` call, if it
    /// is a `T`.
    pub fn host<T: Any>(&mut self) -> Option<&mut T> {
        self.host.downcast_mut()
    }
}

word_enum! {
    /// Why a game's step is being called. A step that has started ends exactly once: by its own return value, or by
    /// being interrupted or skipped. Only loading a save drops it without a call.
    Moment {
        /// It begins.
        Start = "start",
        /// Another tick has passed.
        Tick = "tick",
        /// It is interrupted, and should clean up. Its return value is ignored.
        Interrupted = "interrupted",
        /// It is skipped, and should apply its full effect now. Its return value is ignored.
        Skipped = "skipped",
    }
}

/// The status that a game's step returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Call it again in the next tick.
    Running,
    /// Go on to the next step.
    Done,
    /// Fail the Goal. In `enter` or `leave`, which play to their end, it is a Warning instead.
    Failed,
}

/// A [`Cue`] for a step, which has data and a memory, and can send Commands.
pub struct StepCue<'a> {
    pub(super) cue: Cue<'a>,
    pub(super) actor: ObjectId,
    pub(super) moment: Moment,
    pub(super) data: &'a [(Name, Value)],
    pub(super) memory: &'a mut Vec<u8>,
    pub(super) elapsed: f64,
    pub(super) dt: f64,
    pub(super) commands: Vec<Command>,
}

impl StepCue<'_> {
    /// Why it is being called.
    pub fn moment(&self) -> Moment {
        self.moment
    }

    /// Whose step it is, even if that actor has just despawned.
    pub fn actor_id(&self) -> ObjectId {
        self.actor
    }

    /// A value from the step's table, as it was at the start. In `{ game.NAME = 3 }` the key is `value`.
    pub fn data(&self, key: &str) -> Option<&Value> {
        self.data.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
    }

    /// Each key of the step's table, with its [`data`](Self::data).
    pub fn all_data(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.data.iter().map(|(key, value)| (key.as_str(), value))
    }

    /// Bytes that are kept from one call to the next. They start empty.
    pub fn memory(&mut self) -> &mut Vec<u8> {
        self.memory
    }

    /// Seconds since it started, not counting pauses.
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// Seconds since it was last called, not counting pauses; 0 at its start.
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// Sends a Command, for the next tick.
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }
}

impl<'a> Deref for StepCue<'a> {
    type Target = Cue<'a>;

    fn deref(&self) -> &Cue<'a> {
        &self.cue
    }
}

impl DerefMut for StepCue<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cue
    }
}
