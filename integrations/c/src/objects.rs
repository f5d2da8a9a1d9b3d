//! An actor or a prop as a record.

use drama_princess::{Goal, Object};

use crate::value::DramaValue;
use crate::writer::{Writable, Writer};

writable! {
    Goal<'_> => |goal, writer| record!(
        writer,
        Behaviour: goal.behaviour,
        Object: goal.object,
        Source: goal.source,
        Phase: goal.phase.as_str(),
        Id: goal.command_id,
        Performance: goal.performance,
    );
}

pub(crate) fn write(writer: &Writer, object: Object) -> DramaValue {
    let claims = object.claims().map(|(slot, actor)| record!(writer, Slot: slot, Actor: actor));
    let slots = object.slots().map(|slot| record!(writer, At: slot.at, Facing: slot.facing));
    let common = fields!(
        writer,
        Object: object.id(),
        Name: object.name(),
        Kind: object.kind(),
        At: object.position(),
        Facing: object.facing(),
        Radius: object.radius(),
        Scale: object.scale(),
        Carrier: object.carrier(),
        PartOf: object.part_of(),
        Drives: writer.list(object.drives()),
        Traits: writer.list(object.traits()),
        Slots: writer.list(slots),
        Claims: writer.list(claims),
    );
    let Some(actor) = object.as_actor() else { return writer.record(&[&common]) };

    let layers =
        actor.layers().map(|it| record!(writer, Layer: it.name, Goal: it.goal, Clip: it.clip));
    let invitation =
        actor.invitation().map(|it| record!(writer, From: it.from, Behaviour: it.behaviour));
    let affections =
        actor.affections().map(|(toward, value)| record!(writer, Toward: toward, Value: value));
    let own = fields!(
        writer,
        Actor: actor.id(),
        Goal: actor.goal(),
        Clip: actor.clip(),
        Gaze: actor.gaze().at,
        Carried: actor.carried(),
        Partner: actor.partner(),
        HandInHand: actor.hand_in_hand(),
        Accompanies: actor.accompanies(),
        Player: actor.player(),
        Invitation: invitation,
        Path: writer.list(actor.path()),
        Affections: writer.list(affections),
        Layers: writer.list(layers),
        SuspendedGoals: writer.list(actor.suspended_goals()),
    );
    writer.record(&[&common, &own])
}
