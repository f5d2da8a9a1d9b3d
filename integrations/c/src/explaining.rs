//! Explanations of an actor's decisions.

use std::mem::MaybeUninit;

use drama_princess::Explanation;
use drama_princess::explain::{Candidate, Factor, Motive, Objection};

use crate::ids::DramaId;
use crate::reading::read;
use crate::stage::{RawStage, Shelf};
use crate::status::DramaStatus;
use crate::value::DramaValue;
use crate::writer::{Writable, Writer};

writable! {
    Explanation => |explanation, writer| record!(
        writer,
        Actor: explanation.actor,
        ActorName: explanation.actor_name,
        Time: explanation.time,
        Occasion: explanation.occasion.as_str(),
        Candidates: explanation.candidates,
        Nothing: explanation.nothing,
        Text: explanation.to_string(),
    );
    Candidate => |candidate, writer| record!(
        writer,
        Behaviour: candidate.behaviour,
        Object: candidate.object,
        ObjectName: candidate.object_name,
        Source: candidate.source,
        Shock: candidate.shock,
        Urgency: candidate.urgency,
        Factors: candidate.factors,
        Chance: candidate.chance,
        Chosen: candidate.chosen,
        Dropped: candidate.dropped,
        Layer: candidate.layer,
        Motives: candidate.motives,
    );
    Motive => |motive, writer| record!(
        writer,
        Kind: motive.kind.as_str(),
        Weight: motive.weight,
        Hours: motive.hours,
        IsUrgent: motive.is_urgent,
    );
    Factor => |factor, writer| writer.write(&(factor.name.as_str(), factor.value));
    Objection => |objection, writer| record!(
        writer,
        Filter: objection.cause.filter().as_str(),
        Cause: objection.cause.as_str(),
        Expression: objection.expression,
        Values: objection.values,
        Text: objection.to_string(),
    );
}

/// Explains what an actor would choose now. The record has ACTOR, ACTOR_NAME, TIME, OCCASION, CANDIDATES,
/// NOTHING and TEXT. TEXT is a table for people to read. It may call the game's values and factors.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_explain(
    stage: RawStage,
    actor: DramaId,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Explain, out, |inside, writer| {
        let actor = inside.actor(actor)?.id();
        Ok(writer.write(&inside.stage.explain(actor)?))
    })
}

/// Explains an actor's last decision since the Command `KEEP_DECISIONS`. Returns `NOT_NOW` if there is none.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_last_decision(
    stage: RawStage,
    actor: DramaId,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::LastDecision, out, |inside, writer| {
        Ok(writer.write(inside.stage.last_decision(inside.actor(actor)?.id())?))
    })
}
