//! Steps that aim at the object, where there never is one.

use super::objects::PossibleObjects;
use crate::base::BehaviourId;
use crate::content::compile::complaints::Complaints;
use crate::content::compile::node::Node;
use crate::content::library::Content;
use crate::content::problem::Place;
use crate::content::step::{Effect, Locator, Making, Motion, Op, Wait};
use crate::expr::{Referent, Var};

/// The value that makes this step need the object. `flee`, `facing` and the `to` of `say` do without.
pub(super) fn needing_object<'a>(step: Node<'a>, verb: Node<'a>, op: &Op) -> Option<Node<'a>> {
    let key = match op {
        Op::Move(Motion::Go(trip)) if trip.via.iter().any(is_of_object) => "via",
        Op::Move(Motion::Go(trip)) if is_of_object(&trip.to) => verb.key,
        Op::Move(Motion::Wander { around, .. }) if is_of_object(around) => "around",
        Op::Move(
            Motion::Face(to) | Motion::Leap { to, .. } | Motion::Accompany { whom: to, .. },
        )
        | Op::Wait(Wait::Look(Some(to), _))
        | Op::Effect(
            Effect::Harm { victim: to, .. }
            | Effect::Despawn(to)
            | Effect::Release(to)
            | Effect::Take(to)
            | Effect::Give(to),
        ) if is_of_object(to) => verb.key,
        Op::Effect(
            Effect::Set(Var::Affection(who, toward), _)
            | Effect::Add(Var::Affection(who, toward), _),
        ) if starts_at_object(who) || starts_at_object(toward) => verb.key,
        Op::Effect(Effect::Shock { to: Some(to), .. }) if is_of_object(to) => "to",
        Op::Effect(Effect::Spawn(Making { at: Some(at), .. })) if is_of_object(at) => "at",
        Op::Effect(Effect::Cutscene { cast, .. })
            if cast.iter().any(|(_, it)| is_of_object(it)) =>
        {
            "cast"
        }
        Op::Call { object: Some(object), .. } | Op::Next(_, Some(object))
            if is_of_object(object) =>
        {
            "object"
        }
        _ => return None,
    };
    step.peek(key)
}

fn is_of_object(target: &Locator) -> bool {
    match target {
        Locator::Referent(who) | Locator::GazeOf(who) | Locator::Var(Var::Of(who, _)) => {
            starts_at_object(who)
        }
        _ => false,
    }
}

fn starts_at_object(who: &Referent) -> bool {
    match who {
        Referent::CarriedBy(whole) | Referent::PartOf(whole, _) => starts_at_object(whole),
        _ => *who == Referent::Object,
    }
}

/// The first target stands for all of its behaviour's, since one `object` mends them all.
pub(super) fn warn(
    targets: &[(Place, BehaviourId)],
    objects: &PossibleObjects,
    content: &Content,
    complaints: &Complaints,
) {
    let firsts = targets.chunk_by(|(_, a), (_, b)| a == b).map(|same| &same[0]);
    let missing = firsts.filter(|(_, id)| objects.is_always_missing(*id));
    for (place, id) in missing.take_while(|_| !complaints.is_full()) {
        let name = &content.behaviours[*id].name;
        let message = if content.names.behaviours.get(name) == Some(id) {
            format!(
                "`{name}` never has an object, so this step cannot be carried out: give an `object` to the Task or step that leads to it, or move it to a kind's `offers`"
            )
        } else {
            "a track has no object, so this step cannot be carried out: name a role".to_owned()
        };
        complaints.add(place.clone(), message.into());
    }
}
