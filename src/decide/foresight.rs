//! Foreseeing when a Task becomes possible, so that skipped time can poll rarely and still notice it on time.

use super::ignoring::cooldown_left;
use super::schedule::MARGIN;
use crate::base::{Row, Time, Value};
use crate::evaluate::Scope;
use crate::expr::{Arg, Fact, Facts, Rates};
use crate::game::Env;
use crate::state::State;

/// A scope in which clocks only go forward. One that comes round to 0 is left to the ordinary polls.
struct Ahead<'a, 'e>(Scope<'a, 'e>);

impl Facts for Ahead<'_, '_> {
    fn fact(&self, fact: &Fact) -> Option<Value> {
        self.0.fact(fact)
    }
}

impl Rates for Ahead<'_, '_> {
    fn drift(&self, fact: &Fact) -> Option<(f64, f64)> {
        match fact {
            Fact::Call(call) => match &*call.args {
                [Arg::Clock(clock)] => Some((0.0, clock.hours / clock.period.seconds())),
                _ => self.0.drift(fact),
            },
            _ => self.0.drift(fact),
        }
    }

    fn seconds_to_jump(&self, fact: &Fact) -> Option<f64> {
        self.0.seconds_to_jump(fact)
    }
}

/// How long it is until a drive, a clock or a cooldown lets in a Task that need not wait for the main Goal to end.
pub(crate) fn time_to_next_task(state: &State, env: &Env, row: Row) -> Time {
    let (content, ahead) = (env.content, Ahead(Scope::new(state, env, row, None)));
    let tasks = state.kind(content, row).tasks.iter().copied();
    let prompt = tasks.filter(|id| {
        content.layer_of(*id).is_some() || content.offers[*id].urgency.highest_share() > 0.0
    });
    let waits = prompt.map(|id| {
        let by_condition =
            match content.offers[id].when.as_ref().map(|it| it.stable_outcome(&ahead)) {
                Some((false, seconds)) if seconds > 0.0 => Time::from_seconds(seconds) + MARGIN,
                _ => Time::ZERO,
            };
        by_condition.max(cooldown_left(state, row, id))
    });
    waits.filter(|wait| *wait > Time::ZERO).min().unwrap_or(Time::NEVER)
}
