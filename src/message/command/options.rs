//! The optional parts of a Command.

use super::{Command, Order, Target, Verb, Who};
use crate::base::Name;
use crate::content::Gait;

/// Each names the Commands that it applies to. Any other Command is rejected if given it.
impl Command {
    /// Any Command: the Events that answer it repeat this id, as [`Event::command_id`](crate::Event::command_id).
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::go_to("nobody", "bench").with_id(7));
    /// stage.tick(0.1)?;
    /// let answer = stage.events().iter().find(|event| event.command_id == Some(7)).unwrap();
    /// assert!(matches!(answer.kind, EventKind::Rejected { .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_id(self, id: u64) -> Self {
        Self { id: Some(id), ..self }
    }

    /// What [`Command::with_id`] gave it.
    pub fn id(&self) -> Option<u64> {
        self.id
    }

    /// Overrides, `choose` and `play_cutscene`: skips the time, though not the effects, of the `enter` and
    /// `leave` that would have to finish first.
    pub fn at_once(mut self) -> Self {
        match &mut self.verb {
            Verb::Order { at_once, .. } | Verb::Play { at_once, .. } => *at_once = true,
            verb => *verb = Verb::Misused("at_once".into()),
        }
        self
    }

    /// Overrides and `choose`: the gait of walks that name no pace of their own.
    pub fn gait(mut self, wanted: Gait) -> Self {
        match &mut self.verb {
            Verb::Order { gait, .. } => *gait = wanted,
            verb => *verb = Verb::Misused("gait".into()),
        }
        self
    }

    /// `perform` and `choose`: the behaviour's object.
    pub fn object(mut self, who: impl Into<Who>) -> Self {
        match &mut self.verb {
            Verb::Order {
                order: Order::Perform { object, .. } | Order::Choose { object, .. },
                ..
            } => {
                *object = Some(who.into());
            }
            verb => *verb = Verb::Misused("object".into()),
        }
        self
    }

    /// `go_to`, `spawn` and `teleport`: the direction to end up facing.
    pub fn facing(mut self, direction: impl Into<[f32; 3]>) -> Self {
        match &mut self.verb {
            Verb::Order { order: Order::GoTo { facing, .. }, .. }
            | Verb::Spawn { facing, .. }
            | Verb::Teleport { facing, .. } => *facing = Some(direction.into()),
            verb => *verb = Verb::Misused("facing".into()),
        }
        self
    }

    /// `shock`, `answer`, `encourage` and `encourage_at`: the one actor that it is for.
    pub fn to(mut self, actor: impl Into<Who>) -> Self {
        match &mut self.verb {
            Verb::Shock { to, .. } | Verb::Answer { to, .. } | Verb::Encourage { to, .. } => {
                *to = Some(actor.into())
            }
            verb => *verb = Verb::Misused("to".into()),
        }
        self
    }

    /// `spawn`: its size beside its kind's, from 0.001 to 1000.
    pub fn scale(mut self, times: f32) -> Self {
        match &mut self.verb {
            Verb::Spawn { scale, .. } => *scale = times,
            verb => *verb = Verb::Misused("scale".into()),
        }
        self
    }

    /// `harm`: who did it.
    pub fn by(mut self, doer: impl Into<Who>) -> Self {
        match &mut self.verb {
            Verb::Harm { by, .. } => *by = Some(doer.into()),
            verb => *verb = Verb::Misused("by".into()),
        }
        self
    }

    /// `avatar` and `no_avatar`: whose avatar. The default is player 0.
    pub fn player(mut self, number: u32) -> Self {
        match &mut self.verb {
            Verb::Avatar { player, .. } => *player = number,
            verb => *verb = Verb::Misused("player".into()),
        }
        self
    }

    /// `avatar`: it acts by itself once the player has let go for this many seconds, until the next input.
    pub fn autopilot(mut self, seconds: f64) -> Self {
        match &mut self.verb {
            Verb::Avatar { actor: Some(_), autopilot, .. } => *autopilot = Some(seconds),
            verb => *verb = Verb::Misused("autopilot".into()),
        }
        self
    }

    /// `play_cutscene`: who, what or where a role is. A role left out falls to the cut-scene's own `cast`, and
    /// then to the object of that name.
    pub fn cast(mut self, role: impl Into<Name>, target: impl Into<Target>) -> Self {
        match &mut self.verb {
            Verb::Play { cast, .. } => cast.push((role.into(), target.into())),
            verb => *verb = Verb::Misused("cast".into()),
        }
        self
    }
}
