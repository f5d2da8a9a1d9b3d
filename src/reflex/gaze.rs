//! What to look at: what a step said, else the Goal's object or a glance, and never a stranger for long.

use super::{glance, neck, next};
use crate::base::{ObjectId, Row, Span, Time};
use crate::feel;
use crate::game::Env;
use crate::message::EventKind;
use crate::observe::sees;
use crate::state::{Head, Looking, Spot, State};

/// Friends and foes hold each other's gaze. Anyone felt less about is a stranger.
const FAMILIAR: f32 = 0.3;
/// How often an actor with something to watch looks at something else.
const DISTRACTION: f32 = 0.3;
const LOOKS_AWAY: Span = Span::millis(1000, 2000);
const AVOIDS_EYE: Span = Span::millis(3000, 6000);
/// How often it checks whether its Goal's object has come into view.
const LOOK_OUT: Time = Time::millis(400);

/// Says when to look again.
pub(super) fn update(state: &mut State, env: &Env, row: Row) -> Time {
    let (clock, reflexes) = (state.clock(row), &state.kind(env.content, row).reflexes);
    let frames = || state.goal(row).into_iter().flat_map(|goal| goal.frames.iter().rev());
    let told = frames().find_map(|frame| frame.look).filter(|spot| state.locate(*spot).is_some());
    let watched = frames().find_map(|frame| frame.object).filter(|_| reflexes.watch);
    let in_view = watched.filter(|spot| can_look_at(state, env, row, *spot)).map(Looking::Watch);

    let head = &mut state.actors.heads[row];
    let (before, is_time) = (head.looking, head.glance_at <= clock);
    if is_time {
        head.glance_at = next(head, reflexes.glance, clock);
    }
    let is_distracted = is_time
        && reflexes.glance.is_some()
        && (std::mem::take(&mut head.is_curious)
            || in_view.is_none()
            || head.random.chance(DISTRACTION));
    let is_new_goal = std::mem::replace(&mut head.watched, watched) != watched && in_view.is_some();
    let mut looking = match (told, before) {
        (Some(spot), _) => Looking::Told(spot),
        _ if is_distracted && !is_new_goal => {
            glance::pick(state, env, row).map_or(Looking::Ahead, Looking::Glance)
        }
        (_, Looking::Away(_)) if !is_time => before,
        (_, Looking::Glance(id))
            if !is_time && !is_new_goal && can_look_at(state, env, row, Spot::Object(id)) =>
        {
            before
        }
        _ => in_view.unwrap_or(Looking::Ahead),
    };
    looking = mind_strangers(state, env, row, looking);

    state.actors.heads[row].looking = looking;
    if looking.object() != before.object() {
        state.emit(EventKind::Gaze { actor: state.id(row), at: looking.object() });
    }
    let head = &state.actors.heads[row];
    let look_out = match (looking.spot(), watched) {
        (Some(_), _) => clock + Head::NECK_PERIOD,
        (None, Some(_)) => clock + LOOK_OUT,
        (None, None) => Time::NEVER,
    };
    head.glance_at.min(head.shy_at.unwrap_or(Time::NEVER)).min(look_out)
}

pub(super) fn can_look_at(state: &State, env: &Env, row: Row, spot: Spot) -> bool {
    let is_avoided = |id| {
        state.actors.heads[row]
            .avoided
            .is_some_and(|(avoided, until)| avoided == id && state.clock(row) < until)
    };
    state.locate(spot).is_some_and(|at| neck::can_turn_to(state, env, row, at))
        && spot
            .object()
            .is_none_or(|id| id != state.id(row) && !is_avoided(id) && sees(state, env, row, id))
}

fn is_stared_at_by_stranger(state: &State, env: &Env, row: Row, id: ObjectId) -> bool {
    let Some(other) = state
        .row(id)
        .filter(|other| state.actors.heads[*other].looking.object() == Some(state.id(row)))
    else {
        return false;
    };
    let mind = state.mind(row);
    let are_together = mind.pairing.is_some_and(|pairing| pairing.other == other)
        || mind.circle().is_some_and(|circle| state.mind(other).circle() == Some(circle));
    !are_together && feel::affection(state, env.content, row, id).abs() < FAMILIAR
}

fn mind_strangers(state: &mut State, env: &Env, row: Row, looking: Looking) -> Looking {
    let (clock, reflexes) = (state.clock(row), &state.kind(env.content, row).reflexes);
    let is_free = !matches!(looking, Looking::Told(_));
    let stranger =
        looking.object().filter(|id| is_free && is_stared_at_by_stranger(state, env, row, *id));
    let head = &mut state.actors.heads[row];
    let (Some(stranger), Some(bearable)) = (stranger, reflexes.shy) else {
        head.shy_at = None;
        return looking;
    };
    if clock < *head.shy_at.get_or_insert_with(|| clock + bearable.draw(&mut head.random)) {
        return looking;
    }
    head.shy_at = None;
    head.avoided = Some((stranger, clock + AVOIDS_EYE.draw(&mut head.random)));
    head.glance_at = clock + LOOKS_AWAY.draw(&mut head.random);
    let yaw = head.neck[1].x;
    Looking::Away(yaw - head.random.between(0.5, 0.9).copysign(yaw))
}
