//! A replica's tick. Nothing in a message is trusted.

use super::mirror::Mirror;
use crate::base::{Name, ObjectId, Row, Time, limits};
use crate::content::{Content, Phase};
use crate::encoding::{Damage, ensure};
use crate::game::Env;
use crate::message::{Error, ErrorKind, Event, EventKind};
use crate::runner::SpawnRequest;
use crate::stage::Stage;
use crate::stage::remote::rejections;
use crate::state::{Clips, Mount, ResolvedTarget, State};
use crate::storage::wire::{Arrival, BodyClips, Change, ShownGoal, StartState};
use crate::{feelings, motion, reflex, runner};

impl Stage {
    pub(super) fn begin_replica_tick(&mut self, dt: Time, events: &[EventKind]) {
        self.state.now += dt;
        if dt > Time::ZERO {
            self.state.dt = dt;
        }
        for event in events {
            // It may be about an actor who has yet to appear.
            predict_from(&mut self.state, &self.library.0, event).ok();
        }
    }

    pub(super) fn show(&mut self, change: Change) -> Result<(), Error> {
        match change {
            Change::Restart(start_state) => self.start_from(&start_state),
            Change::LevelParts(changes) => self.change_level(&changes, &[], None),
            change => apply(&mut self.state, &self.library.0, change)
                .map_err(|damage| Error::damaged("update", damage)),
        }
    }

    pub(super) fn start_from(&mut self, start_state: &StartState) -> Result<(), Error> {
        if start_state.world != self.files ^ self.level {
            return Err(Error::new(
                ErrorKind::Incompatible,
                "the authority runs a world with other files, or another level",
            ));
        }
        let (restored, ground) = self.open_save(&self.library.0, &start_state.save)?;
        (self.state, self.ground) = (restored.state, ground);
        Ok(())
    }

    pub(super) fn move_bodies(&mut self, dt: Time) {
        self.follow_objects();
        if dt > Time::ZERO {
            let mut host = ();
            let env = Env::new(&self.library.0, &self.ground, &self.bindings, &mut host);
            motion::move_replica(&mut self.state, &env);
        }
        self.state.move_carried_props();
    }

    /// Ends the tick. Its Events are the authority's, followed by those of the replica's own
    /// reflexes.
    pub(super) fn end_replica_tick(&mut self, dt: Time, events: Vec<(Option<u64>, EventKind)>) {
        self.follow_objects();
        let (state, mut host) = (&mut self.state, ());
        let env = Env::new(&self.library.0, &self.ground, &self.bindings, &mut host);
        for (_, event) in &events {
            if let EventKind::Affection { actor, toward, value } = *event
                && let (Some(row), Some(_)) = (state.row(actor), state.objects.get(toward))
                && value.is_finite()
            {
                feelings::set_affection(state, env.content, row, toward, value, None);
            }
        }
        state.move_carried_props();
        let time = state.ticked().seconds();
        state.events.clear();
        state.events.extend(events.into_iter().map(|(id, kind)| Event::new(time, id, None, kind)));
        if dt > Time::ZERO {
            reflex::run_all(state, &env);
        }
        let why = "a replica takes no Commands: send the authority a `request`";
        state.events.extend(rejections(self.mailbox.commands().collect(), time, why));
        std::mem::swap(&mut self.events, &mut state.events);
        state.events.clear();
        self.mailbox.publish(&self.events);
    }
}

fn alive(state: &State, id: ObjectId) -> Result<ObjectId, Damage> {
    ensure(state.objects.get(id).is_some(), "it is about an object that is not there").map(|()| id)
}

fn actor(state: &State, id: ObjectId) -> Result<Row, Damage> {
    state.row(id).ok_or(Damage("it is about an actor who is not there"))
}

fn edit_mirror(
    state: &mut State,
    content: &Content,
    id: ObjectId,
    edit: impl FnOnce(&mut Mirror),
) -> Result<(), Damage> {
    let row = actor(state, id)?;
    let mut mirror = Mirror::of(state, content, row);
    edit(&mut mirror);
    mirror.show(state, content, row);
    Ok(())
}

/// Predicts how an Event changes an actor's `Mirror`, so that the change need not be sent. The
/// Broadcast makes the same prediction, and sends a correction if it is wrong.
fn predict_from(state: &mut State, content: &Content, event: &EventKind) -> Result<(), Damage> {
    match event {
        EventKind::Goal { actor, behaviour, object, source, layer: None } => {
            let known = content.identity.behaviours_by_name.get(behaviour);
            let behaviour = known.copied().unwrap_or(content.identity.lost_behaviour);
            let object = object.map(|id| alive(state, id)).transpose()?.map(ResolvedTarget::Object);
            edit_mirror(state, content, *actor, |mirror| {
                mirror.goal = Some(ShownGoal { behaviour, source: *source, object });
                mirror.phase = if object.is_some() { Phase::Approach } else { Phase::Stay };
            })
        }
        EventKind::GoalEnd { actor, layer: None, aside: None, .. } => {
            edit_mirror(state, content, *actor, |mirror| (mirror.goal, mirror.clip) = (None, None))
        }
        EventKind::Play { actor: id, clip, layer: None, .. } => {
            let walks = &state.kind(content, actor(state, *id)?).walks;
            if walks.iter().any(|walk| walk.clip == *clip) {
                return Ok(());
            }
            edit_mirror(state, content, *id, |mirror| mirror.clip = Some(clip.clone()))
        }
        _ => Ok(()),
    }
}

fn apply(state: &mut State, content: &Content, change: Change) -> Result<(), Damage> {
    match change {
        Change::Appear(arrival) => appear(state, content, *arrival)?,
        Change::Vanish(id) => state.replicate_removal(alive(state, id)?),
        Change::Order(id, order) => {
            let row = actor(state, id)?;
            state.replicate_intent(row, order.into_intent(state.clock(row)));
        }
        Change::Place(id, pose) => state.replicate_pose(alive(state, id)?, pose),
        Change::Pursue(id, goal) => edit_mirror(state, content, id, |mirror| mirror.goal = goal)?,
        Change::Phase(id, phase) => edit_mirror(state, content, id, |mirror| mirror.phase = phase)?,
        Change::Attend(id, inner, look) => {
            edit_mirror(state, content, id, |mirror| mirror.attention = (inner, look))?
        }
        Change::Clip(id, clip) => edit_mirror(state, content, id, |mirror| mirror.clip = clip)?,
        Change::BodyClips(id, BodyClips { last, walking, standing_for }) => {
            let row = actor(state, id)?;
            let standing_until = state.clock(row) + standing_for;
            state.replicate_clips(row, Clips { last, walking, standing_until });
        }
        Change::SideGoals(id, goals) => {
            edit_mirror(state, content, id, |mirror| mirror.side_goals = goals)?
        }
        Change::ClockShift(clock, shift) => {
            ensure(content.names.clocks.contains_key(&clock), "a clock is missing")?;
            state.replicate_clock_shift(clock, shift);
        }
        Change::Partner(id, partner) => {
            edit_mirror(state, content, id, |mirror| mirror.partner = partner)?
        }
        Change::Player(id, player) => {
            edit_mirror(state, content, id, |mirror| mirror.player = player)?
        }
        Change::Clock(id, clock) => state.replicate_clock(actor(state, id)?, clock),
        Change::Mount(id, mount) => remount(state, alive(state, id)?, mount)?,
        Change::Fall(id, Some(fall)) => drop(state.falling.insert(alive(state, id)?, fall)),
        Change::Fall(id, None) => {
            state.falling.remove(&id);
            state.note_moved(alive(state, id)?);
        }
        Change::Blocked(door, is_closed) => {
            ensure((door as usize) < state.closed_doors.len(), "a door is missing")?;
            state.set_door(content, door as usize, !is_closed, None);
        }
        Change::Var(name, value) => {
            let (var, ty) =
                content.names.world_vars.get(&name).ok_or(Damage("a variable is missing"))?;
            ensure(value.check(*ty).is_ok(), "a variable has a value that is unfit")?;
            state.set_world_var(*var, value);
        }
        Change::LevelParts(_) | Change::Restart(_) => {
            return Err(Damage("it starts over in the middle of a tick"));
        }
    }
    Ok(())
}

fn appear(state: &mut State, content: &Content, arrival: Arrival) -> Result<(), Damage> {
    let Arrival { id, name, kind, serial, pose, scale } = arrival;
    let is_valid = Name::unfit_for_object(&name).is_none() && state.objects.find(&name).is_none();
    ensure(is_valid && scale > 0.0 && f64::from(scale) <= limits::SCALE, "a new object is unfit")?;
    ensure(
        serial < u64::MAX / 2 && state.objects.reserve(id, serial),
        "a new object has no place",
    )?;
    runner::place_alone(
        state,
        content,
        SpawnRequest { name: Some(name), kind, pose, scale },
        None,
        None,
    );
    state.objects.set_appeared(id, state.now);
    state.newcomers.push(id);
    Ok(())
}

fn remount(state: &mut State, id: ObjectId, mount: Option<Mount>) -> Result<(), Damage> {
    state.unmount(id);
    let Some(mount) = mount else { return Ok(()) };
    let carriers =
        || std::iter::successors(Some(mount.on), |id| Some(state.objects[*id].mount.as_ref()?.on));
    let is_valid = state.objects.get(mount.on).is_some()
        && state.row(id).is_none()
        && carriers().all(|parent| parent != id)
        && carriers().count() + height(state, id) <= 2 * limits::NESTING;
    ensure(is_valid, "a part is not on its whole")?;
    state.replicate_mount(id, mount);
    Ok(())
}

fn height(state: &State, id: ObjectId) -> usize {
    1 + state.objects[id].mounted.iter().map(|other| height(state, *other)).max().unwrap_or(0)
}
