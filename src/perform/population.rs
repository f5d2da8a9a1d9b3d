//! Objects coming and going, and what that does to the Goals that concern them.

use super::{carrying, claims, frames, goals, pairs, performances};
use crate::base::geometry::Pose;
use crate::base::{KindId, Name, ObjectId, Random, Row, Stream, Time, limits};
use crate::content::{Behaviour, Content, Phase};
use crate::game::Env;
use crate::message::{Error, ErrorKind, EventKind, Reason};
use crate::sense;
use crate::state::{Clock, Doing, Ending, Fall, Head, Mind, Mount, Object, Spot, State};

pub(crate) struct Newcomer {
    pub(crate) name: Name,
    pub(crate) kind: KindId,
    pub(crate) pose: Pose,
    pub(crate) scale: f32,
}

/// Adds an object while the story runs, for all to notice.
pub(crate) fn spawn(
    state: &mut State,
    content: &Content,
    newcomer: Newcomer,
    command: Option<u64>,
) -> Result<ObjectId, Error> {
    spawn_by(state, content, newcomer, None, command)
}

/// It is no news to its `maker`.
pub(super) fn spawn_by(
    state: &mut State,
    content: &Content,
    newcomer: Newcomer,
    maker: Option<ObjectId>,
    command: Option<u64>,
) -> Result<ObjectId, Error> {
    let name = &newcomer.name;
    if let Some(why) = Name::unfit_for_object(name) {
        return Err(Error::invalid(format!("`{name}` cannot be an object's name: {why}")));
    }
    if state.objects.find(name).is_some() {
        return Err(Error::new(ErrorKind::NameInUse, format!("the name `{name}` is in use")));
    }
    if state.objects.len() + content.kinds[newcomer.kind].pieces > limits::OBJECTS {
        return Err(Error::new(
            ErrorKind::Limit,
            format!("a Stage holds at most {} objects", limits::OBJECTS),
        ));
    }
    let id = place(state, content, newcomer, None, command);
    state.objects[id].appeared = Some(state.now);
    state.newcomers.push(id);
    sense::appeared(state, content, id, maker);
    Ok(id)
}

/// Adds an object whose name is known to be free.
pub(crate) fn place(
    state: &mut State,
    content: &Content,
    newcomer: Newcomer,
    placement: Option<u32>,
    command: Option<u64>,
) -> ObjectId {
    let Newcomer { name, kind, pose, scale } = newcomer;
    let (serial, now) = (state.objects.spawned, state.now);
    let mut object = Object {
        name: name.clone(),
        kind,
        row: None,
        serial,
        placement,
        appeared: None,
        footprint: None,
        scale,
        mount: None,
        mounted: Vec::new(),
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
    if kind.bounce.is_some() {
        state.falling.insert(id, Fall::default());
    }
    add_parts(state, content, id, command);
    id
}

/// Each is named `WHOLE/PART`, unless that name is in use.
fn add_parts(state: &mut State, content: &Content, whole: ObjectId, command: Option<u64>) {
    for part in &state.kind_of(content, whole).parts {
        let mut name = Name::from(format!("{}/{}", state.objects[whole].name, part.name));
        if state.objects.find(&name).is_some() {
            name = next_name(state, content, part.kind);
        }
        let local = Pose { at: part.at, facing: part.facing };
        let most = limits::SCALE as f32;
        let scale = (state.objects[whole].scale * part.scale).clamp(1.0 / most, most);
        let pose = state.objects.pose_on(whole, local);
        let id =
            place(state, content, Newcomer { name, kind: part.kind, pose, scale }, None, command);
        state.mount(id, Mount { on: whole, pose: local, part: Some(part.name.clone()) });
    }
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
        carrying::put_down(state, env.content, row, None);
    }
    state.uproot(id);
    for part in state.objects[id].mounted.clone() {
        despawn(state, env, part, by, command);
    }
    state.unmount(id);
    state.falling.remove(&id);
    let likeliest: Vec<Row> =
        by.into_iter().chain(state.objects[id].claims.iter().map(|(_, holder)| *holder)).collect();
    for user in likeliest.into_iter().chain(state.actors.minds.ids()) {
        if state.objects[id].users == 0 {
            break;
        }
        take_from(state, user, id, Some(user) == by);
    }
    state.answer(command, EventKind::Despawn { object: id, name: state.objects[id].name.clone() });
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

/// Winds up the behaviours that have this as their object, of the actors that `is_sent` picks.
pub(super) fn send_users_away(
    state: &mut State,
    id: ObjectId,
    reason: Reason,
    is_sent: impl Fn(Row) -> bool,
) {
    let mut left = state.objects[id].users as usize;
    for user in state.actors.minds.ids() {
        if left == 0 {
            break;
        }
        let frames = state.goal(user).into_iter().flat_map(|goal| goal.frames.iter().enumerate());
        let mut using = frames.filter(|(_, frame)| frame.object_id() == Some(id));
        let Some((depth, phase)) = using.next().map(|(depth, frame)| (depth, frame.phase)) else {
            continue;
        };
        left -= 1 + using.count();
        // Who has been sent to it follows it.
        let is_sent_there =
            state.goal(user).is_some_and(|goal| goal.plan.behaviour == Behaviour::GO_TO);
        if is_sent(user) && !is_sent_there {
            goals::halt(state, user, depth, lost(phase, reason));
        }
    }
}

fn lost(phase: Phase, reason: Reason) -> Ending {
    if phase == Phase::Approach { Ending::failed(reason) } else { Ending::interrupted(reason) }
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
        let ending = lost(frame.phase, Reason::Vanished);
        if !is_own_doing {
            goals::halt(state, user, depth, ending);
        }
    }
}
