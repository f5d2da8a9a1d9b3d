//! The clip that an actor's steps have it play. A clip with no duration is held, and timed clips play over it.

use super::step_support::Tempo;
use crate::base::Name;
use crate::content::{Phase, Transition};
use crate::game::Env;
use crate::motion;
use crate::state::{Clip, State, ThreadId};

/// If its step `is_instant`, there is no Event: nobody would see the clip.
pub(super) fn play(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    name: &Name,
    held: bool,
    is_instant: bool,
) {
    if let Some(goal) = state.goal_mut(thread) {
        let depth = goal.frames.len() as u32;
        if held {
            goal.held_clip = Some((name.clone(), depth));
        } else if goal.frames.last().is_some_and(|frame| frame.phase == Phase::Leave) {
            // `leave` undoes its behaviour: a sitter who has stood up does not go back to sitting.
            goal.held_clip.take_if(|(_, holder)| *holder >= depth);
        }
    }
    show(state, env, thread, Clip { name: name.clone(), held }, is_instant);
}

pub(super) fn stop(state: &mut State, thread: ThreadId) {
    state.thread_mut(thread).clip = None;
    state.goal_mut(thread).into_iter().for_each(|goal| goal.held_clip = None);
}

/// Ends a timed clip, and goes back to the held one. Call it only when the next step that takes time begins, so that
/// nothing flashes between two timed clips.
pub(super) fn end_timed(state: &mut State, env: &Env, thread: ThreadId) {
    if state.thread_mut(thread).clip.take_if(|clip| !clip.held).is_some()
        && let Some((name, _)) = state.goal(thread).and_then(|goal| goal.held_clip.clone())
    {
        show_again(state, env, thread, name, true);
    }
}

/// Ends whatever a door's or a passage's behaviour has played, and holds the walker's own clip again.
pub(super) fn go_back_to(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    held: Option<(Name, u32)>,
) {
    let Some(goal) = state.goal_mut(thread) else { return };
    goal.held_clip.clone_from(&held);
    let playing = &mut state.thread_mut(thread).clip;
    match held {
        None => *playing = None,
        Some((name, _)) if playing.as_ref().is_some_and(|it| it.held && it.name == name) => {}
        Some((name, _)) => show_again(state, env, thread, name, true),
    }
}

/// Goes back to a clip, with no transition.
pub(super) fn show_again(state: &mut State, env: &Env, thread: ThreadId, name: Name, held: bool) {
    // The next transition is from this clip.
    lead_in(state, env, thread, &name);
    show(state, env, thread, Clip { name, held }, Tempo::of(state, thread).is_instant());
}

/// Records the body's next clip, and returns the transition to play before it. A layer has none.
pub(super) fn lead_in<'e>(
    state: &mut State,
    env: &Env<'e>,
    thread: ThreadId,
    clip: &Name,
) -> Option<&'e Transition> {
    thread.lane.layer().is_none().then(|| motion::lead_in(state, env.content, thread.row, clip))?
}

fn show(state: &mut State, env: &Env, thread: ThreadId, clip: Clip, is_instant: bool) {
    if !is_instant {
        state.emit(motion::played(state, env.content, thread, &clip.name));
    }
    state.thread_mut(thread).clip = Some(clip);
}
