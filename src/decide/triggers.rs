//! Bringing an actor's next look forward, if something urgent could begin and end before it.

use crate::base::{OfferId, Row, Time};
use crate::content::{Content, TriggerReach};
use crate::evaluate::{Scope, widest_trigger};
use crate::game::Env;
use crate::state::{ResolvedTarget, Sampling, State};

/// Whether one of the actor's Tasks, or an offer nearby, has a trigger.
pub(crate) fn is_among_triggers(state: &State, content: &Content, row: Row) -> bool {
    let mut tasks = state.kind(content, row).urgent_tasks.iter();
    tasks.any(|id| !content.offers[*id].triggers.is_empty())
        || state.vicinity(row).triggers.is_some()
}

pub(crate) fn look_in_time(state: &mut State, env: &Env, row: Row) {
    let content = env.content;
    if !is_among_triggers(state, content, row) || !state.mind(row).is_free() {
        return;
    }
    let (clock, kind) = (state.clock(row), state.kind(content, row));
    let regular = (state.mind(row).poll_at - clock).seconds_f32();
    let seconds_for = |id: OfferId, object, most| {
        let offer = &content.offers[id];
        let scope =
            Scope { behaviour: Some(offer.behaviour), ..Scope::new(state, env, row, object) };
        scope.seconds_to_look(&offer.triggers, most)
    };
    let (own, mut seconds) = (Scope::new(state, env, row, None), regular);
    for &task in kind.urgent_tasks.iter().filter(|id| !content.offers[**id].triggers.is_empty()) {
        let object = content.offers[task].object.as_ref().and_then(|target| own.target(target));
        seconds = seconds_for(task, object, seconds);
    }
    let vicinity = state.vicinity(row);
    if let Some(reach) = vicinity.triggers {
        let travel = own.most_travel(reach.speed, regular);
        let range_for = |reach: TriggerReach| {
            let around_object = reach.around_object.min(widest_trigger(travel));
            around_object.max(reach.elsewhere).min(kind.sight) + travel
        };
        let sample = Sampling::Sampled(state.now.bits());
        let has_triggers = |kind| content.kinds[kind].offers_triggers;
        state.objects.near(
            vicinity.offerers,
            state.pose(row).at,
            range_for(reach),
            sample,
            has_triggers,
            |id, kind, squared| {
                let (kind, metres) = (&content.kinds[kind], squared.sqrt());
                let is_in_range = |id: &&OfferId| {
                    TriggerReach::of(&content.offers[**id], kind)
                        .is_some_and(|it| metres <= range_for(it))
                };
                for &offer in kind.offers.iter().filter(is_in_range) {
                    seconds = seconds_for(offer, Some(ResolvedTarget::Object(id)), seconds);
                }
            },
        );
    }
    if seconds < regular {
        state.mind_mut(row).poll_at =
            clock + (Time::from_seconds(seconds) - state.dt).max(Time::INSTANT);
    }
}
