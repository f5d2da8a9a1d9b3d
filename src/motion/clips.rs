//! Clips that play automatically: walk clips, and transitions between two clips.

use glam::Vec3;

use crate::base::geometry::heading;
use crate::base::{Name, Row};
use crate::content::{Content, Gait, Kind, Transition};
use crate::message::EventKind;
use crate::state::{Intent, State, ThreadId};

/// A walk changes clip only if another matches its direction better by this much, as a cosine.
const CLIP_HYSTERESIS: f32 = 0.05;

/// Builds the `Play` Event for a clip.
pub(crate) fn played(state: &State, content: &Content, thread: ThreadId, clip: &Name) -> EventKind {
    let layer = thread.lane.layer().map(|layer| content.layers[layer].name.clone());
    let sound = content.clips.get(clip).and_then(|clip| clip.sound.clone());
    EventKind::Play { actor: state.id(thread.row), clip: clip.clone(), sound, layer }
}

/// Records `clip` as the actor's next clip. Returns the transition to play before it, if any.
pub(crate) fn lead_in<'c>(
    state: &mut State,
    content: &'c Content,
    row: Row,
    clip: &Name,
) -> Option<&'c Transition> {
    if !content.has_transitions {
        return None;
    }
    let last = state.replace_last_clip(row, clip.clone())?;
    content.clips.get(&last)?.transitions.iter().find(|onward| onward.to == *clip && last != *clip)
}

/// Whether a walker is standing still while a transition clip plays.
pub(super) fn is_in_transition(state: &State, row: Row) -> bool {
    let body = &state.actors.bodies[row];
    body.clips.as_ref().is_some_and(|clips| state.clock(row) < clips.standing_until)
}

/// Plays the walk clip that matches the body's velocity. Call after steering the body.
pub(super) fn update_walk_clip(
    state: &mut State,
    content: &Content,
    row: Row,
    has_given_way: bool,
) {
    let kind = state.kind(content, row);
    if kind.walks.is_empty() || is_in_transition(state, row) {
        return;
    }
    let body = &state.actors.bodies[row];
    let shown = body.clips.as_ref().and_then(|clips| clips.walking.clone());
    let held = state.thread(state.body_thread(row)).clip.as_ref().map(|clip| clip.name.clone());
    let is_walking =
        (held.is_none() || body.giving_way.is_some()) && !matches!(*body.intent, Intent::Leap(_));
    let wanted =
        best(kind, state.actors.movements[row].velocity, shown.as_ref()).filter(|_| is_walking);
    if wanted == shown.as_ref()
        || (wanted.is_some() && !body.is_travelling() && body.giving_way.is_none())
    {
        return;
    }
    // One who has given way in the middle of a clip takes it up again.
    let resumed = held.filter(|_| wanted.is_none() && has_given_way);
    let transition = wanted.and_then(|clip| lead_in(state, content, row, clip));
    let clip = transition.map(|transition| &transition.play).or(wanted);
    state.set_walk_clip(row, clip.cloned(), transition.map(|transition| transition.lasts));
    if let Some(clip) = clip.or(resumed.as_ref()) {
        state.emit(played(state, content, row.into(), clip));
    }
}

fn best<'c>(kind: &'c Kind, velocity: Vec3, shown: Option<&Name>) -> Option<&'c Name> {
    let way = heading(velocity)?;
    let is_running = velocity.length() > (kind.speed + kind.run_speed()) / 2.0;
    let gait = if is_running { Gait::Run } else { Gait::Walk };
    let scored = kind.walks.iter().map(|walk| {
        let hysteresis = if Some(&walk.clip) == shown { CLIP_HYSTERESIS } else { 0.0 };
        (walk.gait == gait, walk.toward.dot(way) + hysteresis, &walk.clip)
    });
    scored.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., clip)| clip)
}
