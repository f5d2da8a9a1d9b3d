//! Queries that explain an actor's decisions, and what came of them.

use std::any::Any;

use super::Stage;
use crate::base::composed;
use crate::game::Env;
use crate::message::{
    Call, Command, Error, EventKind, Explanation, GoalEnding, Opinion, Tally, Who,
};
use crate::{decide, feelings, handlers, runner};

impl Stage {
    /// The Opportunities that the actor would consider, and their odds, if it chose its next Goal
    /// now.
    ///
    /// # Errors
    /// As [`Stage::actor`].
    pub fn explain(&self, actor: impl Into<Who>) -> Result<Explanation, Error> {
        self.explain_with(actor, &mut ())
    }

    /// As [`Stage::explain`], for Conditions and factors that need the game's own state.
    ///
    /// # Errors
    /// As [`Stage::actor`].
    pub fn explain_with(
        &self,
        actor: impl Into<Who>,
        host: &mut dyn Any,
    ) -> Result<Explanation, Error> {
        let row = self.state.objects.resolve_actor(&actor.into())?;
        let env = Env::new(&self.library.0, &self.ground, &self.bindings, host);
        Ok(decide::explain(&self.state, &env, row))
    }

    /// An [`EventKind::Await`] for each question that waits for an answer. A load sends no Events, so read them here
    /// after one. Your game's values are missing in their texts and data.
    pub fn questions(&self) -> Vec<EventKind> {
        let (state, host) = (&self.state, &mut ());
        let env = Env::new(&self.library.0, &self.ground, &self.bindings, host);
        let rows = state.objects.ids().filter_map(|id| state.objects[id].row);
        let threads = rows.flat_map(|row| state.threads_of(row));
        threads.filter_map(|thread| runner::pending_question(state, &env, thread)).collect()
    }

    /// The deeds and acts behind the actor's Affection for an object, and who told it of them.
    ///
    /// # Errors
    /// As [`Stage::actor`] and [`Stage::object`].
    pub fn explain_feeling(
        &self,
        actor: impl Into<Who>,
        toward: impl Into<Who>,
    ) -> Result<Opinion, Error> {
        let objects = &self.state.objects;
        let (row, toward) =
            (objects.resolve_actor(&actor.into())?, objects.resolve(&toward.into())?);
        Ok(feelings::explain(&self.state, &self.library.0, row, toward))
    }

    /// The last decision that the actor made, after [`Command::keep_decisions`]. A draw that failed to
    /// interrupt it does not count.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::keep_decisions(true));
    /// stage.tick(0.1)?;
    /// let decision = stage.last_decision("ada")?;
    /// assert_eq!((decision.time, decision.occasion), (0.1, explain::Occasion::Next));
    /// println!("{decision}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Stage::actor`], or if none is kept.
    pub fn last_decision(&self, actor: impl Into<Who>) -> Result<&Explanation, Error> {
        decide::last_decision(&self.state, self.state.objects.resolve_actor(&actor.into())?, None)
    }

    /// As [`Stage::last_decision`], for one of the actor's layers.
    ///
    /// # Errors
    /// As [`Stage::last_decision`], or if there is no such layer.
    pub fn last_decision_in(
        &self,
        actor: impl Into<Who>,
        layer: &str,
    ) -> Result<&Explanation, Error> {
        let id = self.library.0.names.layers.get(&*composed(layer));
        let id = *id.ok_or_else(|| Error::invalid(format!("there is no layer `{layer}`")))?;
        decide::last_decision(
            &self.state,
            self.state.objects.resolve_actor(&actor.into())?,
            Some(id),
        )
    }

    /// The cause behind each `GoalEnd` Event of the last tick, in order. It is empty without
    /// [`Command::keep_decisions`].
    pub fn endings(&self) -> &[GoalEnding] {
        self.state.scratch.journal.as_ref().map_or(&[], |it| &it.last_tick.endings)
    }

    /// The behaviours that began or ended inside Goals in the last tick, in order. It is empty without
    /// [`Command::keep_decisions`].
    pub fn calls(&self) -> &[Call] {
        self.state.scratch.journal.as_ref().map_or(&[], |it| &it.last_tick.calls)
    }

    /// How this behaviour has fared since [`Command::keep_decisions`]. `None` if it was never a candidate.
    pub fn tally(&self, behaviour: &str) -> Option<&Tally> {
        self.state.scratch.journal.as_ref()?.tallies.get(&*composed(behaviour))
    }

    /// Answers query Commands. Call it after the tick has run and been recorded, so that neither
    /// the story nor the recording sees the queries or the game's callback results for them.
    pub(super) fn answer(&mut self, questions: Vec<Command>, host: &mut dyn Any) {
        let env = Env::new(&self.library.0, &self.ground, &self.bindings, host);
        for question in questions {
            self.state.scratch.counters.commands += 1;
            handlers::apply(&mut self.state, &env, question);
        }
        self.events.append(&mut self.state.events);
    }
}
