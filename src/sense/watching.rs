//! Awareness of the kinds that an actor `watches`. Each poll sets how it changes until the next.

use std::collections::BTreeSet;

use crate::base::{ObjectId, Row};
use crate::content::{Content, Watch};
use crate::evaluate::{Scope, sees};
use crate::game::Env;
use crate::state::{ResolvedTarget, Sighting, State};

/// At the edge of sight, awareness takes this many times as long to rise as at arm's length.
const SLOWEST: f32 = 3.0;

pub(super) fn watch(state: &mut State, env: &Env, row: Row) {
    let (kind, clock) = (state.kind(env.content, row), state.clock(row));
    if kind.watches.is_empty() && state.mind(row).sightings().is_empty() {
        return;
    }
    let mut sightings = state.mind(row).sightings().to_vec();
    let scope = Scope::new(state, env, row, None);
    let heeds = |object| {
        let scope = Scope { object: Some(ResolvedTarget::Object(object)), ..scope };
        let watch = watch_for(state, env.content, row, object);
        watch.is_some_and(|it| it.when.as_ref().is_none_or(|when| when.holds(&scope)))
    };
    let in_sight = kind
        .watches
        .iter()
        .flat_map(|watch| scope.nearest_seen(row, watch.kind, kind.memory, heeds));
    let nearest: BTreeSet<_> = in_sight.map(|(_, object)| object).collect();
    let known: BTreeSet<_> = sightings.iter().map(|it| it.object).collect();
    sightings.extend(nearest.difference(&known).map(|&object| {
        let last_place = state.objects.pose(object).at;
        Sighting { object, level: 0.0, rate: 0.0, since: clock, last_place, last_seen: clock }
    }));
    sightings.retain_mut(|sighting| {
        let Some(watch) = watch_for(state, env.content, row, sighting.object) else { return false };
        (sighting.level, sighting.since, sighting.rate) =
            (sighting.awareness(clock), clock, -1.0 / watch.fall);
        if state.objects.get(sighting.object).is_some()
            && heeds(sighting.object)
            && sees(state, env, row, sighting.object)
        {
            let at = state.objects.pose(sighting.object).at;
            let arm = kind.reach().min(kind.sight / 2.0);
            let remoteness = (at.distance(state.pose(row).at) - arm) / (kind.sight - arm).max(1e-3);
            sighting.rate =
                1.0 / (watch.rise * (1.0 + (SLOWEST - 1.0) * remoteness.clamp(0.0, 1.0)));
            (sighting.last_place, sighting.last_seen) = (at, clock);
        }
        true
    });
    // The nearest in sight always have room, or a crowd could hide a newcomer. Of the others, the weakest go.
    sightings.sort_by(|a, b| b.level.total_cmp(&a.level).then(b.last_seen.cmp(&a.last_seen)));
    let mut others = 0..kind.memory;
    sightings.retain(|it| nearest.contains(&it.object) || others.next().is_some());
    if !sightings.is_empty() || state.mind(row).memory.is_some() {
        state.mind_mut(row).memory_mut().sightings = sightings;
    }
}

/// The entry for the object's own kind, or else for the nearest that it is `like`.
fn watch_for<'c>(
    state: &State,
    content: &'c Content,
    row: Row,
    object: ObjectId,
) -> Option<&'c Watch> {
    state.objects.exists(object).then_some(())?;
    let watches = &state.kind(content, row).watches;
    let mut lineage = content.kinds[state.objects[object].kind].lineage.iter();
    lineage.find_map(|kind| watches.iter().find(|it| it.kind == *kind))
}
