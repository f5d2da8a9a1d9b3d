//! The authority's side of replication.

use std::collections::BTreeMap;
use std::fmt;

use super::allowance::Allowance;
use super::differences;
use super::mirror::strip;
use super::updates::{self, Updates};
use crate::base::{ObjectId, Row, Time};
use crate::handlers;
use crate::message::{Command, Error, ErrorKind};
use crate::stage::Stage;
use crate::state::State;
use crate::storage::wire::{
    BodyOrder, Change, PrivateEvent, StartState, TickChanges, UpdateWriter, Welcome, as_received,
    read_request,
};

/// Requests are limited because a rejection may quote the Command.
const MAX_REQUEST_BYTES: usize = 1024;

/// Turns what happens on a Stage into messages for its [`Replica`](crate::Replica)s. One serves them all.
///
/// ```
/// # use drama_princess::{Broadcast, Library, Replica, Stage};
/// # let library = Library::from_text("")?;
/// let mut stage = Stage::new(&library, 0)?;
/// let mut broadcast = Broadcast::new(&stage)?;
/// let mut replica = Replica::join(&library, None, &broadcast.welcome())?;
///
/// stage.tick(0.5)?;
/// broadcast.follow(&stage)?;
///
/// replica.receive(&broadcast.update())?;
/// while replica.tick()? {}
/// assert_eq!(replica.stage().time(), 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Broadcast {
    /// A local replica. It shows what every replica will, once it has played all updates.
    shown: Stage,
    /// The last order sent for each actor's body, by the index of the actor's id.
    orders: Vec<BodyOrder>,
    /// The authority's `ticks` and `state_resets` at the last `follow`.
    seen: (u64, u64),
    dt: Time,
    updates: UpdateWriter,
    /// By player, since the last update.
    private: BTreeMap<u32, Vec<PrivateEvent>>,
    allowances: BTreeMap<u32, Allowance>,
    corrections: u64,
}

impl Broadcast {
    /// Starts from the Stage as it is.
    ///
    /// # Errors
    /// If the Stage cannot be copied, which would be a fault in this library.
    pub fn new(stage: &Stage) -> Result<Self, Error> {
        let mut shown = stage.empty_copy();
        shown.state = stage.resaved(&stage.library.0)?.state;
        strip(&mut shown.state, &stage.library.0);
        Ok(Self {
            shown,
            orders: Vec::new(),
            seen: (stage.ticks, stage.state_resets),
            dt: Time::ZERO,
            corrections: 0,
            private: BTreeMap::new(),
            allowances: BTreeMap::new(),
            updates: UpdateWriter::default(),
        })
    }

    /// Adds the Stage's last tick to the next update. Call it right after each tick. If a tick was
    /// missed, or the Stage has skipped time, loaded a save or other files or restored a snapshot, the
    /// replicas get a new start state in the next update.
    ///
    /// # Errors
    /// As [`Broadcast::new`].
    pub fn follow(&mut self, stage: &Stage) -> Result<(), Error> {
        if self.seen == (stage.ticks, stage.state_resets) {
            return Ok(());
        }
        let unseen = if self.seen.0 == stage.ticks { &[] } else { &stage.events[..] };
        let sent = unseen.iter().filter(|event| differences::is_replicated(&event.kind));
        let events =
            updates::split(sent, &stage.state, self.updates.next_tick(), &mut self.private);
        let is_next = self.seen == (stage.ticks.wrapping_sub(1), stage.state_resets)
            && stage.state.events.is_empty()
            && stage.state.skipped == self.shown.state.skipped;
        let (mut dt, mut changes) = (
            stage.state.now - self.shown.state.now,
            TickChanges { events, ..TickChanges::default() },
        );
        if !is_next || self.catch_up(stage, dt, &mut changes).is_err() {
            (self.shown, self.orders, dt) = (Self::new(stage)?.shown, Vec::new(), Time::ZERO);
            changes = TickChanges {
                before: vec![Change::Restart(self.start_state())],
                after: Vec::new(),
                ..changes
            };
        }
        let changes = TickChanges { dt: (dt != self.dt).then_some(dt), ..changes };
        self.shown.end_replica_tick(dt, updates::merge(&changes.events, Vec::new()));
        (self.seen, self.dt) = ((stage.ticks, stage.state_resets), dt);
        self.updates.push(&changes, &stage.library.0);
        Ok(())
    }

    fn catch_up(
        &mut self,
        stage: &Stage,
        dt: Time,
        changes: &mut TickChanges,
    ) -> Result<(), Error> {
        let real = &stage.state;
        self.shown.begin_replica_tick(dt, &changes.events);
        for change in
            stage.events.iter().filter_map(|event| differences::spawn_or_despawn(real, event))
        {
            if !is_already_shown(&self.shown.state, &change) {
                self.send(change, &mut changes.before)?;
            }
        }
        let parts = differences::of_level(real, &self.shown.state);
        if !parts.is_empty() {
            self.shown.change_level(&parts, &[], stage.ground.level().map(|it| &**it))?;
            changes.before.push(Change::LevelParts(parts));
        }
        for change in differences::of_scene(real, &self.shown.state, &stage.library.0) {
            self.send(change, &mut changes.before)?;
        }
        self.orders.resize(real.objects.entries.len(), BodyOrder::Stand);
        for id in real.objects.ids() {
            let Some(rows) = real.row(id).zip(self.shown.state.row(id)) else { continue };
            for change in differences::of_mind(real, &self.shown.state, &stage.library.0, id, rows)
            {
                self.send(change, &mut changes.before)?;
            }
            // This body has already moved under its order, so send the order before the move.
            if real.actors.movements[rows.0].due != Time::ZERO
                && real.actors.bodies[rows.0].is_travelling()
            {
                self.send_body_order(real, id, rows, false, &mut changes.before)?;
            }
        }
        self.shown.move_bodies(dt);
        for id in real.objects.ids() {
            let mut is_corrected = false;
            let mount = differences::of_mount(real, &self.shown.state, id);
            mount.into_iter().try_for_each(|change| self.send(change, &mut changes.after))?;
            for change in differences::of_pose(real, &self.shown.state, id) {
                self.send(change, &mut changes.after)?;
                is_corrected = true;
            }
            self.corrections += u64::from(is_corrected && real.row(id).is_some());
            if let Some(rows) = real.row(id).zip(self.shown.state.row(id)) {
                self.send_body_order(real, id, rows, is_corrected, &mut changes.after)?;
                let legs = differences::of_body_clips(real, &self.shown.state, id, rows);
                legs.into_iter().try_for_each(|change| self.send(change, &mut changes.after))?;
            }
        }
        Ok(())
    }

    /// Sends the body's order if it has changed. A replica's body that arrives a little early does
    /// not get the same order again, unless its pose has been corrected.
    fn send_body_order(
        &mut self,
        real: &State,
        id: ObjectId,
        (row, shown_row): (Row, Row),
        is_corrected: bool,
        sent: &mut Vec<Change>,
    ) -> Result<(), Error> {
        let speed = real.kind(&self.shown.library.0, row).speed;
        let (order, last) =
            (BodyOrder::of(&real.actors.bodies[row], speed), &mut self.orders[id.index as usize]);
        if order.continues(last) && !is_corrected {
            return Ok(());
        }
        *last = order.clone();
        let shown = BodyOrder::of(&self.shown.state.actors.bodies[shown_row], speed);
        if order == shown || as_received(&order, &self.shown.library.0)? == shown {
            return Ok(());
        }
        self.send(Change::Order(id, order), sent)
    }

    fn send(&mut self, change: Change, sent: &mut Vec<Change>) -> Result<(), Error> {
        let received = as_received(&change, &self.shown.library.0)?;
        sent.push(change);
        self.shown.show(received)
    }

    /// How often an actor's pose has had to be sent, because a replica's body was off.
    pub fn corrections(&self) -> u64 {
        self.corrections
    }

    fn start_state(&self) -> StartState {
        StartState {
            world: self.shown.files ^ self.shown.level,
            save: self.shown.save_without_files(),
        }
    }

    /// Takes all ticks since the last update, to make a message for each client. Ten or twenty a second are usual.
    pub fn updates(&mut self) -> Updates {
        let library = self.shown.library.clone();
        Updates {
            batch: self.updates.take(&library.0),
            private: std::mem::take(&mut self.private),
            library,
        }
    }

    /// Short for `updates().for_spectator()`, for a game in which all clients only watch.
    pub fn update(&mut self) -> Vec<u8> {
        self.updates().for_spectator()
    }

    /// The start state for [`Replica::join`](crate::Replica::join). All later updates continue from it.
    pub fn welcome(&self) -> Vec<u8> {
        let welcome = Welcome {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            start: self.start_state(),
            next_tick: self.updates.next_tick(),
            dt: self.dt,
            names: self.updates.names().iter().map(ToString::to_string).collect(),
        };
        welcome.write(&self.shown.library.0)
    }

    /// Reads a [`Replica::request`](crate::Replica::request) from this player, for the game to send to its Stage.
    /// The Stage checks it again when it applies it.
    ///
    /// # Errors
    /// If it is malformed or over 1 KiB, is about anyone but that player's avatar, or is not one of `go_to`,
    /// `follow_input`, `choose`, `release`, `menu`, `accept` and `decline`, without `at_once`. Also if the
    /// player sends far more than a person could.
    pub fn admit(&mut self, stage: &Stage, player: u32, request: &[u8]) -> Result<Command, Error> {
        if request.len() > MAX_REQUEST_BYTES {
            let message = format!("a request can have {MAX_REQUEST_BYTES} bytes at most");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let command = read_request(request, &stage.library.0)?;
        handlers::avatar_for(&stage.state, player, &command.kind)?;
        let (now, ticks) = (stage.state.ticked(), stage.ticks);
        let allowance = self.allowances.entry(player).or_insert_with(|| Allowance::new(now, ticks));
        if !allowance.spend(&command.kind, now, ticks) {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("player {player} sends too many requests"),
            ));
        }
        Ok(Command { requester: Some(player), ..command })
    }
}

/// Whether a start state that was taken between two ticks already shows this.
fn is_already_shown(shown: &State, change: &Change) -> bool {
    match change {
        Change::Appear(arrival) => shown.objects.get(arrival.id).is_some(),
        Change::Vanish(id) => shown.objects.get(*id).is_none(),
        _ => false,
    }
}

impl fmt::Debug for Broadcast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Broadcast")
            .field("next_tick", &self.updates.next_tick())
            .finish_non_exhaustive()
    }
}
