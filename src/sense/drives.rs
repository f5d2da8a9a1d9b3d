//! What changes the rate of a drive: the mood of the place, and the actor's own sensors.

use smallvec::SmallVec;

use super::mood::moods_around;
use crate::base::{Row, VarId};
use crate::content::Content;
use crate::evaluate::Scope;
use crate::game::Env;
use crate::state::State;

/// Whether only the actor's own polls may change the rates of its drives. That holds for a cast member so that
/// skipping a cut-scene gives the same result as watching it.
pub(super) fn polls_for_drives(state: &State, content: &Content, row: Row) -> bool {
    (has_sensors(state, content, row) || (content.has_moods && state.mind(row).role.is_some()))
        && !state.objects[state.id(row)].drives.is_empty()
}

/// Whether a mood pushes one of the actor's drives, or is near enough to do so. One with sensors does not count, since
/// it polls for both.
pub(crate) fn is_near_mood(state: &State, content: &Content, row: Row) -> bool {
    let drives = &state.objects[state.id(row)].drives;
    content.has_moods
        && !drives.is_empty()
        && !has_sensors(state, content, row)
        && (state.objects.is_near_mood(state.id(row)) || drives.iter().any(|it| it.push != 0.0))
}

fn has_sensors(state: &State, content: &Content, row: Row) -> bool {
    !state.kind(content, row).modifiers.sensors.is_empty()
}

/// What the moods around add to the actor's rates, if that has changed and it is not left to the actor's polls.
pub(crate) fn changed_pushes(state: &State, content: &Content, row: Row) -> Option<Pushes> {
    let pushes: Pushes = by_moods(state, content, row).collect();
    let drives = &state.objects[state.id(row)].drives;
    // Its mind is read last, since that is seldom in the processor's cache.
    let is_news = drives.iter().any(|it| it.push != sum(&pushes, it.var))
        && !state.is_paused(row)
        && !polls_for_drives(state, content, row);
    is_news.then_some(pushes)
}

/// What is added to the rates of drives. A drive may be listed more than once.
pub(crate) type Pushes = SmallVec<[(VarId, f32); 8]>;

/// `None` if nothing can be pushing the actor's drives.
pub(crate) fn pushes(state: &State, env: &Env, row: Row) -> Option<Pushes> {
    let content = env.content;
    (polls_for_drives(state, content, row) || is_near_mood(state, content, row)).then_some(())?;
    let scope = Scope::of_step(state, env, row);
    let sensors = state.kind(content, row).modifiers.sensors.iter();
    let sensed = sensors.filter(|sensor| sensor.when.holds(&scope));
    Some(by_moods(state, content, row).chain(sensed.map(|it| (it.drive, it.rate))).collect())
}

fn by_moods(state: &State, content: &Content, row: Row) -> impl Iterator<Item = (VarId, f32)> {
    moods_around(state, content, row).into_iter().flat_map(|mood| mood.drives.iter().copied())
}

fn sum(pushes: &Pushes, drive: VarId) -> f32 {
    pushes.iter().filter(|(pushed, _)| *pushed == drive).fold(0.0, |sum, (_, rate)| sum + rate)
}

pub(crate) fn push_drives(state: &mut State, content: &Content, row: Row, pushes: &Pushes) {
    let (id, now) = (state.id(row), state.now);
    state.objects[id].push_drives(content, now, |drive| sum(pushes, drive));
}
