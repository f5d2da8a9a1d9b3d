//! Keeps the deeds and acts that have moved each Affection most, so that a feeling can be explained.
//!
//! In a world with deeds they are part of the actor's memory. Any other world pays for them only while the game asks
//! for explanations, and does not save them.

use super::relationships::{affection, change_affection, starting_affection};
use crate::base::{Name, ObjectId, Row, Time, make_room};
use crate::content::Content;
use crate::message::{Influence, InfluenceKind, Opinion, Source};
use crate::state::{Goal, InfluenceSource, KeptInfluence, ResolvedTarget, State, ThreadId};

const KEPT_FOR_EACH: usize = 6;
/// When room is needed, an influence that is this many seconds old counts half.
const HALF_AGE: f32 = 1800.0;

/// Something that is about to move an actor's Affection for an object.
pub(crate) struct Influencing {
    row: Row,
    toward: ObjectId,
    before: f32,
    /// It has no relationship yet, so what is kept is of one that it has forgotten.
    is_new: bool,
    /// When the Goal began, if this is part of one. All that one Goal does counts as one time.
    since: Option<Time>,
}

impl Influencing {
    pub(crate) fn begin(state: &State, content: &Content, row: Row, toward: ObjectId) -> Self {
        Self {
            row,
            toward,
            before: affection(state, content, row, toward),
            is_new: state.mind(row).bond(toward).is_none(),
            since: None,
        }
    }

    /// Puts the change since `begin` down to this behaviour or Shock, or with no name to a Command.
    pub(crate) fn end(
        self,
        state: &mut State,
        content: &Content,
        kind: InfluenceKind,
        name: Option<&Name>,
    ) {
        self.keep(
            state,
            content,
            InfluenceSource { kind, name: name.cloned(), told_by: None },
            None,
        );
    }

    /// Puts it down to a step of this thread. What is added in a Goal between the two is part of that act, even in a
    /// helper that many acts `do`.
    pub(crate) fn end_step(
        mut self,
        state: &mut State,
        content: &Content,
        thread: ThreadId,
        is_sum: bool,
    ) {
        let is_own = self.row == thread.row;
        let other = if is_own { self.toward } else { state.id(self.row) };
        let act = state.goal(thread).filter(|goal| {
            is_sum
                && goal.plan.source != Source::Cutscene
                && goal.plan.object.and_then(ResolvedTarget::object) == Some(other)
                && (is_own || self.toward == state.id(thread.row))
        });
        let (kind, behaviour) = match act {
            Some(Goal { plan, began, .. }) => {
                self.since = Some(state.now - (state.clock(thread.row) - *began));
                let is_doer = is_own != (plan.source == Source::Invitation);
                (
                    if is_doer { InfluenceKind::Did } else { InfluenceKind::Received },
                    Some(plan.behaviour),
                )
            }
            None => (InfluenceKind::Set, state.frame(thread).map(|frame| frame.behaviour)),
        };
        self.end(state, content, kind, behaviour.map(|id| &content.behaviours[id].name));
    }

    fn keep(
        self,
        state: &mut State,
        content: &Content,
        source: InfluenceSource,
        text: Option<Name>,
    ) {
        let Self { row, toward, before, is_new, since } = self;
        let (change, at) = (affection(state, content, row, toward) - before, state.now);
        if change == 0.0 {
            return;
        }
        let Some(mut kept) = kept_mut(state, content, row).map(std::mem::take) else { return };
        kept.retain(|it| !is_new || it.toward != toward);
        if let Some(same) = kept.iter_mut().find(|it| it.toward == toward && it.source == source) {
            let more = u32::from(since.is_none_or(|since| same.at < since));
            (same.change, same.times, same.at, same.text) =
                (same.change + change, same.times.saturating_add(more), at, text);
        } else {
            kept.retain(|it| state.mind(row).bond(it.toward).is_some());
            let rivals = || kept.iter().enumerate().filter(|(_, it)| it.toward == toward);
            let weakest = rivals().min_by(|a, b| strength(a.1, at).total_cmp(&strength(b.1, at)));
            if let Some((index, _)) = weakest.filter(|_| rivals().count() >= KEPT_FOR_EACH) {
                kept.remove(index);
            }
            make_room(&mut kept);
            kept.push(KeptInfluence { toward, source, text, change, times: 1, at });
        }
        if let Some(place) = kept_mut(state, content, row) {
            *place = kept;
        }
    }
}

fn kept<'s>(state: &'s State, content: &Content, row: Row) -> &'s [KeptInfluence] {
    if content.deeds.is_empty() {
        let own = state.scratch.journal.as_ref().and_then(|it| it.influences.get(&row));
        let own = own.filter(|(owner, _)| *owner == state.id(row));
        own.map_or(&[], |(_, kept)| kept)
    } else {
        state.mind(row).memory.as_ref().map_or(&[], |memory| &memory.influences)
    }
}

fn kept_mut<'s>(
    state: &'s mut State,
    content: &Content,
    row: Row,
) -> Option<&'s mut Vec<KeptInfluence>> {
    if !content.deeds.is_empty() {
        return Some(&mut state.mind_mut(row).memory_mut().influences);
    }
    let actor = state.id(row);
    let (owner, kept) =
        state.scratch.journal.as_mut()?.influences.entry(row).or_insert((actor, Vec::new()));
    // The row may have belonged to another actor.
    if std::mem::replace(owner, actor) != actor {
        kept.clear();
    }
    Some(kept)
}

fn strength(influence: &KeptInfluence, now: Time) -> f32 {
    influence.change.abs() / (1.0 + (now - influence.at).seconds_f32() / HALF_AGE)
}

/// Adds to the actor's Affection for the doer of a deed, which `text` tells.
pub(crate) fn judge(
    state: &mut State,
    content: &Content,
    (row, doer): (Row, ObjectId),
    change: f32,
    source: InfluenceSource,
    text: Name,
) {
    let influencing = Influencing::begin(state, content, row, doer);
    change_affection(state, content, row, doer, influencing.before + change, None);
    influencing.keep(state, content, source, Some(text));
}

pub(crate) fn explain(state: &State, content: &Content, row: Row, toward: ObjectId) -> Opinion {
    let mind = state.mind(row);
    let kept = kept(state, content, row).iter();
    let mut influences: Vec<_> = (kept
        .filter(|it| it.toward == toward && mind.bond(toward).is_some()))
    .map(|it| Influence {
        kind: it.source.kind,
        name: it.source.name.clone(),
        text: it.text.clone(),
        told_by: it.source.told_by.clone(),
        change: it.change,
        times: it.times,
        seconds_ago: (state.now - it.at).seconds(),
    })
    .collect();
    influences.sort_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
    Opinion {
        actor_name: state.objects[state.id(row)].name.clone(),
        toward_name: state.objects[toward].name.clone(),
        affection: affection(state, content, row, toward),
        start: starting_affection(state, content, row, toward),
        influences,
    }
}
