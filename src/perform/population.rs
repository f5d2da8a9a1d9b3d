//! Objects coming and going, and what that does to the Goals that concern them.

use super::{claims, frames, goals, pairs, performances};
use crate::base::geometry::Pose;
use crate::base::{KindId, Name, ObjectId, Random, Row, Stream, Time, limits};
use crate::content::{Content, Phase};
use crate::game::Env;
use crate::message::{Error, ErrorKind, EventKind, Reason};
use crate::sense;
use crate::state::{Clock, Doing, Ending, Head, Mind, Object, Spot, State};

/// Adds an object while the story runs, for all to notice.
pub(crate) fn spawn(
    state: &mut State,
    content: &Content,
    name: Name,
    kind: KindId,
    pose: Pose,
    command: Option<u64>,
) -> Result<ObjectId, Error> {
    if let Some(why) = Name::unfit_for_object(&name) {
        return Err(Error::invalid(format!("`{name}` cannot be an object's name: {why}")));
    }
    if state.objects.find(&name).is_some() {
        return Err(Error::new(ErrorKind::NameInUse, format!("the name `{name}` is in use")));
    }
    if state.objects.len() >= limits::OBJECTS {
        return Err(Error::new(
            ErrorKind::Limit,
            format!("a Stage holds at most {} objects", limits::OBJECTS),
        ));
    }
    let id = place(state, content, name, kind, pose, None, command);
    state.objects[id].appeared = Some(state.now);
    state.newcomers.push(id);
    sense::appeared(state, content, id);
    Ok(id)
}

/// Adds an object whose name is known to be free.
pub(crate) fn place(
    state: &mut State,
    content: &Content,
    name: Name,
    kind: KindId,
    pose: Pose,
    placement: Option<u32>,
    command: Option<u64>,
) -> ObjectId {
    let (serial, now) = (state.objects.spawned, state.now);
    let mut object = Object {
        name: name.clone(),
        kind,
        row: None,
        serial,
        placement,
        appeared: None,
        footprint: None,
        clock: Clock::default(),
        traits: Vec::new(),
        drives: Vec::new(),
        claims: Vec::new(),
        users: 0,
    };
    object.start_drives(content, now);
    let (id, kind) = (state.objects.insert(object, pose), &content.kinds[kind]);
    if kind.actor {
        let mut mind = Mind::new(Random::new(state.seed, Stream::Decisions, serial), Time::ZERO);
        mind.bonds_tended = now + Time::millis(30_000).scaled(mind.random.unit());
        let head =
            Head::new(Random::new(state.seed, Stream::Reflexes, serial), &kind.reflexes, now);
        state.objects[id].row = Some(state.actors.insert(id, mind, head, now + Time::INSTANT));
    }
    state.answer(
        command,
        EventKind::Spawn { object: id, name, kind: kind.name.clone(), at: pose.at.into() },
    );
    id
}

/// `KIND-N`, with an N that this kind has not had before.
pub(super) fn next_name(state: &mut State, content: &Content, kind: KindId) -> Name {
    let (stem, number) =
        (content.kinds[kind].name.replace('.', "_"), state.last_numbers.entry(kind).or_default());
    loop {
        *number += 1;
        let name = format!("{stem}-{number}");
        if state.objects.find(&name).is_none() {
            return name.into();
        }
    }
}

/// `by` is the actor whose step this is.
pub(crate) fn despawn(
    state: &mut State,
    env: &Env,
    id: ObjectId,
    by: Option<Row>,
    command: Option<u64>,
) {
    let row = state.objects[id].row;
    if let Some(row) = row {
        retire(state, env, row, by);
    }
    let likeliest: Vec<Row> =
        by.into_iter().chain(state.objects[id].claims.iter().map(|(_, holder)| *holder)).collect();
    for user in likeliest.into_iter().chain(state.actors.minds.ids()) {
        if state.objects[id].users == 0 {
            break;
        }
        take_from(state, user, id, Some(user) == by);
    }
    state.answer(command, EventKind::Despawn { object: id, name: state.objects[id].name.clone() });
    state.uproot(id);
    state.objects.remove(id);
    if let Some(row) = row {
        state.actors.remove(row);
    }
}

/// Ends all that the actor is in, with no `leave`.
fn retire(state: &mut State, env: &Env, row: Row, by: Option<Row>) {
    let actor = state.id(row);
    performances::lose(state, env.content, row, by);
    goals::drop_next(state, env.content, row, Reason::Despawned);
    pairs::drop_out(state, row);
    if let Some(goal) = state.goal_mut(row) {
        let ending =
            if by == Some(row) { Ending::DONE } else { Ending::interrupted(Reason::Despawned) };
        goal.frames.iter_mut().for_each(|frame| frame.ending = Some(ending));
        if let Doing::Game(call) = std::mem::take(&mut goal.doing) {
            state.orphans.push((actor, *call));
        }
    }
    while state.goal(row).is_some() {
        frames::pop(state, env, row);
    }
    if let Some(avatar) = state.mind_mut(row).avatar.take() {
        state.players.remove(&avatar.player);
        state.emit(EventKind::Avatar { player: avatar.player, actor: None });
    }
}

/// The user's behaviours go on, or wind up, with the place where the object was.
fn take_from(state: &mut State, user: Row, id: ObjectId, is_own_doing: bool) {
    let place = Spot::Point(state.objects.pose(id).at);
    while let Some(depth) = state
        .goal(user)
        .and_then(|goal| goal.frames.iter().position(|frame| frame.object_id() == Some(id)))
    {
        claims::release(state, user, depth);
        state.objects[id].users -= 1;
        let Some(frame) = state.goal_mut(user).map(|goal| &mut goal.frames[depth]) else { return };
        frame.object = Some(place);
        let ending =
            if frame.phase == Phase::Approach { Ending::failed } else { Ending::interrupted };
        if !is_own_doing {
            goals::halt(state, user, depth, ending(Reason::Vanished));
        }
    }
}
