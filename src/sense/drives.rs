//! What changes the rate of a drive: the mood of the place, and the actor's own sensors.

use smallvec::SmallVec;

use super::mood::moods_around;
use crate::base::{Row, VarId};
use crate::content::Content;
use crate::evaluate::Scope;
use crate::game::Env;
use crate::state::State;

/// Seconds by which a mood's effect on a drive may be late. Moods act slowly, so the delay does not matter.
const MAX_MOOD_DELAY: f64 = 1.0;

/// For how many seconds the rates of the actor's drives need no update. A cast member never delays the update, so
/// that skipping a cut-scene gives the same result as watching it.
pub(super) fn unpushed_for(state: &State, content: &Content, row: Row) -> f64 {
    let has_sensors = !state.kind(content, row).modifiers.sensors.is_empty();
    let drives = &state.objects[state.id(row)].drives;
    if drives.is_empty() || (!has_sensors && content.mood_radius.is_none()) {
        f64::INFINITY
    } else if has_sensors || state.mind(row).role.is_some() {
        0.0
    } else if state.vicinity(row).pushes_drives || drives.iter().any(|it| it.push != 0.0) {
        MAX_MOOD_DELAY
    } else {
        f64::INFINITY
    }
}

/// What is added to the rates of drives. A drive may be listed more than once.
pub(crate) type Pushes = SmallVec<[(VarId, f32); 8]>;

/// `None` if nothing can be pushing the actor's drives.
pub(crate) fn pushes(state: &State, env: &Env, row: Row) -> Option<Pushes> {
    unpushed_for(state, env.content, row).is_finite().then_some(())?;
    let (moods, scope) = (moods_around(state, env.content, row), Scope::of_step(state, env, row));
    let sensors = state.kind(env.content, row).modifiers.sensors.iter();
    let sensed = sensors.filter(|sensor| sensor.when.holds(&scope));
    let by_moods = moods.iter().flat_map(|mood| mood.drives.iter().copied());
    Some(by_moods.chain(sensed.map(|sensor| (sensor.drive, sensor.rate))).collect())
}

pub(super) fn push_drives(state: &mut State, content: &Content, row: Row, pushes: &Pushes) {
    let (id, now) = (state.id(row), state.now);
    state.objects[id].push_drives(content, now, |var| {
        pushes.iter().filter(|(pushed, _)| *pushed == var).fold(0.0, |sum, (_, rate)| sum + rate)
    });
}
