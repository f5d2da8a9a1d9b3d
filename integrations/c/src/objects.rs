//! An actor or a prop as a record.

use drama_princess::Object;

use crate::value::DramaValue;
use crate::writer::Writer;

pub(crate) fn write(writer: &Writer, object: Object) -> DramaValue {
    let claims = object.claims().map(|(slot, actor)| record!(writer, Slot: slot, Actor: actor));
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
        Claims: writer.list(claims),
    );
    let Some(actor) = object.as_actor() else { return writer.record(&[&common]) };

    let goal = actor.goal().map(|goal| {
        record!(
            writer,
            Behaviour: goal.behaviour,
            Object: goal.object,
            Source: goal.source,
            Phase: goal.phase.as_str(),
            Id: goal.command_id,
            Performance: goal.performance,
        )
    });
    let invitation =
        actor.invitation().map(|it| record!(writer, From: it.from, Behaviour: it.behaviour));
    let affections =
        actor.affections().map(|(toward, value)| record!(writer, Toward: toward, Value: value));
    let own = fields!(
        writer,
        Actor: actor.id(),
        Goal: goal,
        Clip: actor.clip(),
        Gaze: actor.gaze().at,
        Carried: actor.carried(),
        Partner: actor.partner(),
        HandInHand: actor.hand_in_hand(),
        Player: actor.player(),
        Invitation: invitation,
        Path: writer.list(actor.path()),
        Affections: writer.list(affections),
    );
    writer.record(&[&common, &own])
}
