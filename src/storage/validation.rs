//! Checks that a loaded state keeps every invariant that the library relies on, and rebuilds what is not stored.
//! A checksum proves only that the file was not damaged after it was written.

use crate::base::{Name, ObjectId, Row, Time, limits};
use crate::content::{Content, Op, Phase, Side};
use crate::encoding::{Damage, ensure};
use crate::state::{Circle, CurrentStep, Goal, Intent, Lane, Plan, State, Thread};

pub(super) fn complete(state: &mut State, content: &Content) -> Result<(), Damage> {
    check_free_lists(state)?;
    state.objects.reindex();
    let ids: Vec<ObjectId> = state.objects.ids().collect();
    ensure(state.objects.len() == ids.len(), "two objects have one name")?;
    let is_in_use = check_rows(state, &ids)?;
    state.actors.requeue();
    let is_actor = |row: &Row| is_in_use[row.0 as usize];
    for &id in &ids {
        check_object(state, id)?;
    }
    for row in state.actors.minds.ids().filter(is_actor) {
        check_actor(state, content, row)?;
    }
    check_performances(state, content)?;
    let has_live_members = |circle: &Circle| circle.members().all(|row| is_actor(&row));
    ensure(state.circles.values().all(has_live_members), "a circle has lost a member")?;
    let is_loose = |id: &ObjectId| {
        state.objects.get(*id).is_some_and(|it| it.row.is_none() && it.mount.is_none())
    };
    ensure(state.falling.keys().all(is_loose), "what falls is not a loose prop")?;
    ensure(state.rebuild_derived(), "a player has two avatars, or an actor two places in a line")
}

fn check_free_lists(state: &State) -> Result<(), Damage> {
    let objects = &state.objects;
    let mut is_taken: Vec<bool> =
        objects.occupancy.iter().map(|occupancy| occupancy.alive).collect();
    for &index in [&objects.free, &objects.left, &objects.leaving].into_iter().flatten() {
        let was_taken =
            is_taken.get_mut(index as usize).map(|taken| std::mem::replace(taken, true));
        let is_spare =
            was_taken == Some(false) && objects.occupancy[index as usize].generation < u32::MAX;
        ensure(is_spare, "a free place is in use")?;
    }
    Ok(())
}

/// Returns, for each row, whether it is in use.
fn check_rows(state: &State, ids: &[ObjectId]) -> Result<Vec<bool>, Damage> {
    let actors = &state.actors;
    let lengths = [actors.bodies.len(), actors.heads.len(), actors.movements.len()];
    let mut lengths =
        lengths.into_iter().chain([actors.alarms.times.len(), actors.reflex_alarms.times.len()]);
    ensure(lengths.all(|length| length == actors.minds.len()), "an actor is incomplete")?;
    let mut is_in_use = vec![false; actors.minds.len()];
    for (id, row) in ids.iter().filter_map(|id| Some((*id, state.objects[*id].row?))) {
        ensure(state.id(row) == id, "an actor has another's mind")?;
        is_in_use[row.0 as usize] = true;
    }
    let mut is_known = is_in_use.clone();
    for &row in &actors.vacant {
        let (mind, movement) = (state.mind(row), actors.movements[row]);
        let is_quiet = mind.is_vacant()
            && matches!(*actors.bodies[row].intent, Intent::Stand)
            && movement.velocity == glam::Vec3::ZERO
            && [actors.alarms[row], actors.reflex_alarms[row], movement.due] == [Time::NEVER; 3];
        let was_known = std::mem::replace(&mut is_known[row.0 as usize], true);
        ensure(is_quiet && !was_known, "an actor who is gone still acts")?;
    }
    ensure(!is_known.contains(&false), "a mind has no actor")?;
    Ok(is_in_use)
}

fn check_object(state: &State, id: ObjectId) -> Result<(), Damage> {
    let (objects, object) = (&state.objects, &state.objects[id]);
    ensure(Name::unfit_for_object(&object.name).is_none(), "an object's name is unfit")?;
    let is_away = object.clock.is_away();
    let is_idle = |row| {
        state.mind(row).is_vacant() && matches!(*state.actors.bodies[row].intent, Intent::Stand)
    };
    let is_left_alone = object.claims.is_empty()
        && object.row.is_none_or(is_idle)
        && !state.falling.contains_key(&id);
    ensure(!is_away || is_left_alone, "what is streamed out still acts")?;
    for (index, &(slot, holder)) in object.claims.iter().enumerate() {
        let mut frames = state.mind(holder).frames();
        let is_held = frames.any(|frame| (frame.slot, frame.object_id()) == (Some(slot), Some(id)));
        let is_only = object.claims[..index].iter().all(|(other, _)| *other != slot);
        ensure(is_held && is_only, "a claim has no owner")?;
    }
    let bearer_of = |id: &ObjectId| Some(objects.get(*id)?.mount.as_ref()?.on);
    for (index, other) in object.mounted.iter().enumerate() {
        let is_on_it = bearer_of(other) == Some(id) && !object.mounted[..index].contains(other);
        ensure(is_on_it && index <= limits::PARTS, "a part is not on its whole")?;
    }
    if let Some(mount) = &object.mount {
        let is_supported = objects.get(mount.on).is_some_and(|bearer| {
            bearer.mounted.contains(&id)
                && bearer.clock.is_away() == is_away
                && (mount.part.is_some() || bearer.row.is_some())
        });
        let ends = std::iter::successors(Some(id), bearer_of).nth(2 * limits::NESTING).is_none();
        ensure(is_supported && ends && object.row.is_none(), "a part is not on its whole")?;
    }
    Ok(())
}

fn check_actor(state: &State, content: &Content, row: Row) -> Result<(), Damage> {
    let mind = state.mind(row);
    if let Some(pairing) = *mind.pairing {
        let is_mutual = state.mind(pairing.other).pairing.is_some_and(|theirs| theirs.other == row);
        ensure(is_mutual && pairing.other != row, "an act for two has one side")?;
    }
    if let Some((role, performance)) =
        mind.role.and_then(|role| Some((role, state.performances.get(&role.performance)?)))
    {
        let member = performance.members.get(usize::from(role.track));
        ensure(member == Some(&Some(row)), "an actor is not in its cut-scene")?;
    }
    let begun = |id| u64::from(id) <= state.performances_begun;
    ensure(mind.role.is_none_or(|role| begun(role.performance)), "a cut-scene has not begun")?;
    for (lane, thread) in mind.threads() {
        let running = thread.goal.iter().map(|goal| &goal.plan);
        for plan in thread.next.as_deref().into_iter().chain(running) {
            ensure(plan.role.is_none_or(|it| begun(it.performance)), "a cut-scene has not begun")?;
            ensure(plan.role.is_none() || lane == Lane::Main, "a track is not the main Goal")?;
            check_track(state, content, plan)?;
        }
        let is_alone = |goal: &Goal| {
            goal.frames.iter().all(|frame| frame.circle.is_none() && frame.side == Side::Lead)
        };
        ensure(
            lane == Lane::Main || thread.goal.as_deref().is_none_or(is_alone),
            "only the main Goal has company",
        )?;
        thread.goal.iter().try_for_each(|goal| check_goal(state, content, row, goal))?;
    }
    let is_put_aside = |thread: &Thread| thread.goal.is_some() && thread.next.is_none();
    ensure(mind.suspended.iter().all(is_put_aside), "nothing is put aside")
}

fn check_track(state: &State, content: &Content, plan: &Plan) -> Result<(), Damage> {
    let Some(role) = plan.role else { return Ok(()) };
    let Some(performance) = state.performances.get(&role.performance) else { return Ok(()) };
    let track = content.cutscenes[performance.script].tracks.get(usize::from(role.track));
    ensure(track == Some(&plan.behaviour), "a track is of another cut-scene")
}

fn check_goal(state: &State, content: &Content, row: Row, goal: &Goal) -> Result<(), Damage> {
    let (Some(first), Some(last)) = (goal.frames.first(), goal.frames.last()) else {
        return Err(Damage("a Goal has no behaviour"));
    };
    ensure(first.behaviour == goal.plan.behaviour, "a Goal runs another behaviour")?;
    ensure(
        goal.suspension.iter().all(|it| it.depth <= goal.frames.len()),
        "a Goal was put aside in a behaviour that it does not run",
    )?;
    let (frame, doing) = goal
        .suspension
        .as_ref()
        .map_or((last, &goal.doing), |it| (&goal.frames[it.depth.saturating_sub(1)], &it.doing));
    ensure(
        frame.next > 0
            // The walk to a line comes before the first step, and the line may have broken up since.
            || (frame.phase == Phase::Approach && matches!(doing, CurrentStep::Moving { .. }))
            || matches!(doing, CurrentStep::Nothing | CurrentStep::Until(_)),
        "a step has not begun",
    )?;
    if let (CurrentStep::Meeting(meeting), Some(performance)) =
        (&goal.doing, state.performance(row))
    {
        let meetings = &content.cutscenes[performance.script].meetings;
        ensure((*meeting as usize) < meetings.len(), "a track waits for no meeting")?;
    }
    for (depth, frame) in goal.frames.iter().enumerate() {
        let behaviour = &content.behaviours[frame.behaviour];
        let is_lost = frame.behaviour == content.identity.lost_behaviour;
        let steps = behaviour.steps(frame.side, frame.phase).len();
        ensure(is_lost || frame.next as usize <= steps, "a behaviour is past its last step")?;
        let is_track = matches!(behaviour.steps(Side::Lead, Phase::Stay).last(), Some(Op::Meet(_)));
        ensure(depth == 0 || !is_track, "a track is of another cut-scene")?;
        let object = frame.object_id().map(|id| state.objects.get(id));
        ensure(
            object.is_none_or(|object| object.is_some_and(|it| !it.clock.is_away())),
            "a Goal's object is gone",
        )?;
        let can_wait = object.is_some() && (frame.phase, frame.slot) == (Phase::Approach, None);
        ensure(frame.line_place.is_none() || can_wait, "a behaviour waits in no line")?;
        let is_claimed =
            |slot| object.flatten().is_some_and(|object| object.claims.contains(&(slot, row)));
        ensure(frame.slot.is_none_or(is_claimed), "a claim is not on its object")?;
    }
    Ok(())
}

fn check_performances(state: &State, content: &Content) -> Result<(), Damage> {
    for (id, performance) in &state.performances {
        let script = &content.cutscenes[performance.script];
        let is_cast = |(track, member): (usize, &Option<Row>)| {
            let role = member.map(|row| state.mind(row).role);
            role.is_none_or(|role| {
                role.is_some_and(|role| (role.performance, role.track.into()) == (*id, track))
            })
        };
        let is_whole = (performance.members.len(), performance.cast.len())
            == (script.tracks.len(), script.roles.len())
            && performance.members.iter().enumerate().all(is_cast);
        ensure(is_whole, "a cut-scene's cast is incomplete")?;
    }
    Ok(())
}
