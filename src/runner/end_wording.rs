//! Puts the cause of a Goal's end into words.

use super::op_analysis::ops_of;
use crate::base::{BehaviourId, ObjectId, Row};
use crate::content::Content;
use crate::decide::{Refusal, is_on_schedule};
use crate::evaluate::target_text;
use crate::expr::TargetExpr;
use crate::message::{Objection, Reason, Source};
use crate::state::{Plan, ResolvedTarget, State, ThreadId};

/// A phrase, and the other actor that it blames.
pub(super) type Account = (String, Option<ObjectId>);

/// A stuck actor names the nearest other one, if the gap between them is at most this many metres.
const IN_THE_WAY: f32 = 0.5;

fn name(state: &State, id: ObjectId) -> &str {
    state.objects.name(id).map_or("something", |name| name)
}

fn target(state: &State, target: ResolvedTarget) -> String {
    match target {
        ResolvedTarget::Object(id) => name(state, id).to_owned(),
        ResolvedTarget::Point(at) => format!("[{:.1}, {:.1}, {:.1}]", at.x, at.y, at.z),
    }
}

fn title(state: &State, content: &Content, plan: &Plan) -> String {
    let with = plan.object_id().map(|id| format!(" ({})", name(state, id)));
    format!("{}{}", content.behaviours[plan.behaviour].name, with.unwrap_or_default())
}

/// Says which behaviour it happened in, if that is not the Goal's own.
fn in_call(state: &State, content: &Content, thread: ThreadId, (text, by): Account) -> Account {
    match state.goal(thread).and_then(|goal| goal.frames.get(1..)?.last()) {
        Some(frame) => (format!("in {}, {text}", content.behaviours[frame.behaviour].name), by),
        None => (text, by),
    }
}

/// This plan takes the Goal's place.
pub(super) fn displaced(state: &State, content: &Content, row: Row, plan: &Plan) -> Account {
    let (title, behaviour) =
        (title(state, content, plan), &content.behaviours[plan.behaviour].name);
    let other = plan.object_id().filter(|id| state.row(*id).is_some());
    let shock = plan.offer.and_then(|offer| {
        content.shocks.ids().map(|id| &content.shocks[id]).find(|it| it.offers.contains(&offer))
    });
    match (plan.source, other, shock) {
        (Source::Invitation, Some(id), _) => {
            (format!("it accepted an invitation from {} to {behaviour}", name(state, id)), other)
        }
        (Source::Cutscene, ..) => (format!("the cut-scene {behaviour} began"), None),
        (Source::Override, ..) => (format!("the game ordered {title}"), None),
        (Source::Choice, ..) => (format!("a player chose {title}"), None),
        (_, _, Some(shock)) => {
            (format!("it reacted to the Shock {} with {title}", shock.name), other)
        }
        _ if is_on_schedule(state, content, row, plan) => {
            (format!("its schedule called for {title}"), None)
        }
        _ if plan.urgency > 0.0 => {
            (format!("{title} was more urgent, with Urgency {:.2}", plan.urgency), None)
        }
        _ => (format!("{title} took its place"), None),
    }
}

pub(super) fn refused(
    state: &State,
    content: &Content,
    row: Row,
    other: Row,
    refusal: &Refusal,
) -> Account {
    let behaviour = |id: &BehaviourId| &content.behaviours[*id].name;
    let details =
        |it: &Option<Box<Objection>>| it.as_deref().map(Objection::details).unwrap_or_default();
    let plan = state.mind(other).plan();
    let doing = plan.map_or("something else".to_owned(), |plan| title(state, content, plan));
    let why = match refusal {
        Refusal::When(objection) => format!("`partner.when` is false{}", details(objection)),
        Refusal::NotInvitable(id, objection) => {
            format!("busy with {}, whose `invitable` is false{}", behaviour(id), details(objection))
        }
        Refusal::OnSchedule(id) => format!("its schedule keeps it at {}", behaviour(id)),
        Refusal::InCutscene => "it is in a cut-scene".to_owned(),
        Refusal::UnderOrders => format!("it has an order to {doing}"),
        Refusal::Paired => format!("it is taken up with {doing}"),
        Refusal::Paused => "it is paused".to_owned(),
        Refusal::Player => "its player declined, or did not reply".to_owned(),
        Refusal::NoPlayer => "its player cannot be asked while time is skipped".to_owned(),
        Refusal::Misfit { affection, intimacy } => format!(
            "the act does not fit what it feels (intimacy = {intimacy:.2}, affection = {affection:.2})"
        ),
        Refusal::Urgent => format!("it has something urgent to do, and is at {doing}"),
        Refusal::Awaiting(id) => format!("it is waiting for a reply from {}", name(state, *id)),
        Refusal::Chance(chance) => {
            let busy = plan.map(|_| format!("busy with {doing}, ")).unwrap_or_default();
            format!("{busy}it accepts with a chance of {:.0}%", 100.0 * chance)
        }
    };
    let id = state.id(other);
    in_call(state, content, row.into(), (format!("{} refused: {why}", name(state, id)), Some(id)))
}

/// The other actor has done this.
pub(super) fn by_actor(state: &State, other: Row, what: &str) -> Account {
    let id = state.id(other);
    (format!("{} {what}", name(state, id)), Some(id))
}

/// Who has the slots of an object.
pub(super) fn occupied(state: &State, row: Row, object: ObjectId) -> Account {
    let claims = state.objects.get(object).into_iter().flat_map(|it| it.claims.iter());
    let users: Vec<_> = claims.filter(|it| it.1 != row).map(|it| state.id(it.1)).collect();
    let (names, it) = (users.iter().map(|id| name(state, *id)), name(state, object));
    let text = match users.len() {
        _ if state.objects.get(object).is_some() && state.is_cast(object) => {
            format!("{it} is in a cut-scene")
        }
        0 => format!("there is no room at {it}"),
        1..=4 => format!("{it} is in use by {}", names.collect::<Vec<_>>().join(", ")),
        count => format!("{it} is in use by {count} others"),
    };
    (text, users.first().copied())
}

/// The step that the thread has last begun has failed.
pub(super) fn step_failed(
    state: &State,
    content: &Content,
    thread: ThreadId,
    reason: Reason,
) -> Account {
    let Some(frame) = state.frame(thread) else { return general(state, content, thread, reason) };
    let op = frame.next.checked_sub(1).and_then(|it| ops_of(content, frame).get(it as usize));
    let written =
        op.and_then(|op| op.needs().next()).filter(|it| !matches!(it, TargetExpr::Object));
    let aim = match written {
        Some(written) => Some(target_text(content, written)),
        None => frame.object.map(|object| target(state, object)),
    };
    let here = target(state, ResolvedTarget::Point(state.pose(thread.row).at));
    let to = aim.as_ref().map(|aim| format!(" to {aim}")).unwrap_or_default();
    let object = match written {
        Some(TargetExpr::Named(name)) => state.objects.find(name),
        Some(_) => None,
        None => frame.object_id(),
    };
    let account = match (reason, object) {
        (Reason::Unreachable, _) => (format!("there is no way from {here}{to}"), None),
        (Reason::Stuck, _) => {
            let other = in_the_way(state, content, thread.row);
            let beside = other.map(|id| format!(", next to {}", name(state, id)));
            (format!("it was stuck at {here} on its way{to}{}", beside.unwrap_or_default()), other)
        }
        (Reason::Vanished, _) if written.is_some() => {
            (format!("a step's target is not there: {}", aim.unwrap_or_default()), None)
        }
        (Reason::Vanished, _) if frame.object.is_none() => {
            ("a step needs an object, and there is none".to_owned(), None)
        }
        (Reason::Occupied, Some(object)) => occupied(state, thread.row, object),
        (Reason::Taken, Some(object)) => taken(state, object),
        _ => general(state, content, thread, reason),
    };
    in_call(state, content, thread, account)
}

fn in_the_way(state: &State, content: &Content, row: Row) -> Option<ObjectId> {
    let gap = |id: ObjectId| {
        let distance = state.objects.pose(id).at.distance(state.pose(row).at);
        distance - state.radius(content, row) - state.radius_of(content, id)
    };
    let others = state.actors.minds.ids().filter(|it| *it != row).map(|it| state.id(it));
    others.filter(|id| gap(*id) <= IN_THE_WAY).min_by(|a, b| gap(*a).total_cmp(&gap(*b)))
}

fn taken(state: &State, object: ObjectId) -> Account {
    let carrier = state.objects.get(object).and_then(|_| state.objects.carrier(object));
    let who = carrier.map_or("another actor", |id| name(state, id));
    (format!("{who} has picked up {}", name(state, object)), carrier)
}

/// What can be said from the reason and the Goal alone.
pub(super) fn general(
    state: &State,
    content: &Content,
    thread: ThreadId,
    reason: Reason,
) -> Account {
    let object = state.goal(thread).and_then(|goal| goal.plan.object_id());
    let it = object.and_then(|id| state.objects.name(id)).map_or("its object", |name| name);
    let blocker = thread.lane.layer().and_then(|layer| state.blocker(content, thread.row, layer));
    let text = match (reason, object, blocker) {
        (Reason::Taken, Some(object), _) => return taken(state, object),
        (Reason::Occupied, Some(object), _) => return occupied(state, thread.row, object),
        (Reason::Blocked, _, Some(blocker)) => {
            &format!("{} blocks its layer", content.behaviours[blocker].name)
        }
        (Reason::Blocked, ..) => "its layer was blocked",
        (Reason::Replaced | Reason::Urgency | Reason::Invited, ..) => "another Goal took its place",
        (Reason::Released, ..) => "the game released the order",
        (Reason::Avatar, ..) => "a player took over",
        (Reason::Condition, ..) => "one of its Conditions turned false",
        (Reason::Vanished, ..) => &format!("{it} is gone"),
        (Reason::Taken, ..) => "another actor has picked up its object",
        (Reason::Encouraged, ..) => "the game encouraged something else",
        (Reason::Despawned, ..) => "the actor left the Stage",
        (Reason::Unreachable, ..) => &format!("there is no way to {it}"),
        (Reason::Stuck, ..) => "it was getting no nearer",
        (Reason::Occupied, ..) => "there is no room",
        (Reason::Evicted, Some(id), _) if state.objects.get(id).is_some() && state.is_cast(id) => {
            &format!("{it} was cast in a cut-scene")
        }
        (Reason::Evicted, ..) => &format!("its slot at {it} went to another"),
        (Reason::Refused, ..) => &format!("{it} could not be invited"),
        (Reason::PartnerLeft, ..) => "its partner dropped out",
        (Reason::TooFew, ..) => "too few joined the circle in time",
        (Reason::CutsceneEnded, ..) => "the cut-scene failed or was aborted",
        (Reason::Changed, ..) => "its behaviour, its object or the ground was changed",
        (Reason::Game, ..) => "one of the game's steps failed",
        (Reason::Moved, ..) => &format!("a teleport parted it from {it}"),
    };
    (text.to_owned(), None)
}
