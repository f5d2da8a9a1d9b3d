//! The Commands that set a clock, and skip time.

use super::arguments::look_up;
use crate::base::{Name, Time, composed, limits};
use crate::game::Env;
use crate::message::Error;
use crate::state::State;

pub(super) fn set_clock(state: &mut State, env: &Env, name: &Name, hour: f64) -> Result<(), Error> {
    let clock = look_up("clock", name, &env.content.names.clocks)?;
    if !(0.0..=clock.hours).contains(&hour) {
        return Err(Error::invalid(format!("`to` must be from 0 to {}, not {hour}", clock.hours)));
    }
    let mut shift = clock.time_until(hour, state.now);
    // Rounding must not leave it just short of the hour, which may be the start of a schedule's entry.
    if (clock.read(state.now + shift) - hour).rem_euclid(clock.hours) > clock.hours / 2.0 {
        shift += Time::INSTANT;
    }
    state.shift_clock((&*composed(name)).into(), shift);
    Ok(())
}

/// The tick runs the skip, before the next Command.
pub(super) fn skip_time(
    state: &mut State,
    seconds: f64,
    command: Option<u64>,
) -> Result<(), Error> {
    if !(0.0..=limits::SKIP_SECONDS).contains(&seconds) {
        let most = limits::SKIP_SECONDS;
        return Err(Error::invalid(format!("`seconds` must be from 0 to {most}, not {seconds}")));
    }
    if state.now.seconds() + seconds > limits::STORY_SECONDS {
        return Err(Error::invalid(format!("a Stage's clock ends at {} s", limits::STORY_SECONDS)));
    }
    state.scratch.time_to_skip = Some((Time::from_seconds(seconds), command));
    Ok(())
}
