//! Changing what all actors share: variables and running cut-scenes.

use crate::base::{Name, ObjectId, Row, Time, Value, VarId};
use crate::content::Content;
use crate::message::PerformanceId;
use crate::state::{Performance, State};

impl State {
    /// With no `owner` it is a world variable. `setter` is the actor whose step sets it, if any.
    pub(crate) fn set_var(
        &mut self,
        content: &Content,
        owner: Option<ObjectId>,
        var: VarId,
        value: Value,
        setter: Option<Row>,
    ) -> Result<(), String> {
        let Some(owner) = owner else {
            value.check(self.vars[var].ty())?;
            self.set_world_var(var, value);
            return Ok(());
        };
        let result = self.objects[owner].set_var(content, var, value, self.now);
        // Do not wake the owner for a rejected Command, which must change nothing, or if it is the
        // setter, which is already awake.
        let is_rejected = setter.is_none() && result.is_err();
        if let Some(row) = self.row(owner).filter(|row| !is_rejected && Some(*row) != setter) {
            self.actors.wake(row);
        }
        result
    }

    /// The value must be of the variable's type.
    pub(crate) fn set_world_var(&mut self, var: VarId, value: Value) {
        self.scratch.world_var_version.0 += u64::from(self.vars[var] != value);
        self.vars.0[var] = value;
    }

    /// Puts one of the scene's clocks this far ahead of the Stage's.
    pub(crate) fn shift_clock(&mut self, name: Name, shift: Time) {
        self.clock_shifts.0.insert(name, shift);
        self.prompt_everyone();
    }

    pub(crate) fn add_performance(&mut self, id: PerformanceId, performance: Performance) {
        self.playings.0.insert((performance.script, id));
        self.castings.0.extend(performance.objects().map(|object| (object, id)));
        self.played_cutscenes.insert(performance.script);
        self.performances.insert(id, performance);
    }

    pub(crate) fn remove_performance(&mut self, id: PerformanceId) -> Option<Performance> {
        let performance = self.performances.remove(&id)?;
        self.playings.0.remove(&(performance.script, id));
        for object in performance.objects() {
            self.castings.0.remove(&(object, id));
        }
        Some(performance)
    }

    /// Works out what a save leaves out: who carries something, each player's avatar, and how many
    /// behaviours use each object. Returns false if a player has two avatars, or an actor two places in a line.
    pub(crate) fn rebuild_derived(&mut self) -> bool {
        self.playings.0 = self.performances.iter().map(|(id, it)| (it.script, *id)).collect();
        let castings = self.performances.iter();
        self.castings.0 =
            castings.flat_map(|(id, it)| it.objects().map(|object| (object, *id))).collect();
        // Format 1 has them in any order.
        for mind in self.actors.minds.iter_mut() {
            mind.relationships.sort_by_key(|it| it.object);
            mind.layers.0.sort_by_key(|(layer, _)| *layer);
            mind.layers.0.dedup_by_key(|(layer, _)| *layer);
        }
        for id in self.objects.ids().collect::<Vec<_>>() {
            let Some(row) = self.objects[id].row else { continue };
            self.note_carrier(id);
            // Ticks do this only for one who moves.
            self.objects.update_mounted(id);
            self.note_long_walk(row);
            self.actors.sprinters.0.insert(row);
            let mind = &self.actors.minds[row];
            if mind
                .avatar
                .as_ref()
                .is_some_and(|it| self.players.0.insert(it.player, row).is_some())
            {
                return false;
            }
            let frames = mind.frames();
            self.gates_in_use.0.extend(
                frames.clone().filter_map(|frame| Some((frame.crossing.as_ref()?.gate, row))),
            );
            frames
                .filter_map(|frame| frame.object_id())
                .for_each(|used| self.objects[used].users.0 += 1);
        }
        self.index_waiting()
    }
}
