//! One batch of ticks, as each client is to get it.

use std::collections::BTreeMap;
use std::fmt;

use crate::compile::Library;
use crate::message::{Event, EventKind};
use crate::state::State;
use crate::storage::wire::{Batch, PrivateEvent};

/// The ticks since the last update, from [`Broadcast::updates`](crate::Broadcast::updates).
pub struct Updates {
    pub(super) library: Library,
    pub(super) batch: Batch,
    pub(super) private: BTreeMap<u32, Vec<PrivateEvent>>,
}

impl Updates {
    /// The message for this player's replica. Only it has the player's menus, narration, rejections and Command ids,
    /// and what its avatar learns.
    pub fn for_player(&self, player: u32) -> Vec<u8> {
        self.batch.write(self.private.get(&player).map_or(&[], Vec::as_slice), &self.library.0)
    }

    /// The message for a client that only watches.
    pub fn for_spectator(&self) -> Vec<u8> {
        self.batch.write(&[], &self.library.0)
    }
}

impl fmt::Debug for Updates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Updates").finish_non_exhaustive()
    }
}

/// Splits the Events of tick number `tick`. Returns those for everyone, and adds the rest to their players' lists.
pub(super) fn split<'e>(
    events: impl Iterator<Item = &'e Event>,
    state: &State,
    tick: u64,
    private: &mut BTreeMap<u32, Vec<PrivateEvent>>,
) -> Vec<EventKind> {
    let mut public = Vec::new();
    let owner = |actor| Some(state.mind(state.row(actor)?).avatar.as_ref()?.player);
    for Event { kind, request, .. } in events {
        let requester = request.map(|request| request.player);
        let (is_private, player) = match kind {
            EventKind::Rejected { .. } => (true, requester),
            EventKind::Narration { player, .. } => (true, Some(*player)),
            EventKind::Menu { actor, .. } => (true, requester.or_else(|| owner(*actor))),
            EventKind::Learn { actor, .. } => (true, owner(*actor)),
            _ => (false, requester),
        };
        let id =
            request.filter(|request| Some(request.player) == player).and_then(|request| request.id);
        if let Some(player) = player.filter(|_| is_private || id.is_some()) {
            let event = PrivateEvent {
                tick,
                index: public.len(),
                id,
                kind: is_private.then(|| kind.clone()),
            };
            private.entry(player).or_default().push(event);
        }
        public.extend((!is_private).then(|| kind.clone()));
    }
    public
}

/// Puts a tick's private Events and ids back among the public Events.
pub(super) fn merge(
    public: &[EventKind],
    private: Vec<PrivateEvent>,
) -> Vec<(Option<u64>, EventKind)> {
    let (mut private, mut merged) = (private.into_iter().peekable(), Vec::new());
    for index in 0..=public.len() {
        let mut public_id = None;
        while let Some(PrivateEvent { id, kind, .. }) = private.next_if(|it| it.index <= index) {
            match kind {
                Some(kind) => merged.push((id, kind)),
                None => public_id = id,
            }
        }
        merged.extend(public.get(index).map(|kind| (public_id, kind.clone())));
    }
    merged
}
