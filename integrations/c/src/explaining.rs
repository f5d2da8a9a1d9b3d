//! Explanations of an actor's decisions, and what came of them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use drama_princess::explain::{Call, Candidate, Factor, GoalEnding, Motive, Objection, Tally};
use drama_princess::{Counters, Explanation};

use crate::ids::DramaId;
use crate::pointers::text_at;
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
    GoalEnding => |ending, writer| record!(
        writer,
        Actor: ending.actor,
        Behaviour: ending.behaviour,
        ObjectName: ending.object_name,
        Layer: ending.layer,
        Time: ending.time,
        Outcome: ending.outcome.as_str(),
        Reason: ending.reason.map(|it| it.as_str()),
        Cause: ending.cause,
        By: ending.by,
        Text: ending.to_string(),
    );
    Call => |call, writer| record!(
        writer,
        Actor: call.actor,
        GoalName: call.goal,
        Layer: call.layer,
        Behaviour: call.behaviour,
        Object: call.object,
        Depth: call.depth,
        Outcome: call.outcome.map(|it| it.as_str()),
    );
    Tally => |tally, writer| record!(
        writer,
        TimesPossible: tally.possible,
        TimesChosen: tally.chosen,
        Chance: tally.best_chance,
        Objections: writer.list(tally.dropped.iter().map(|(first, times)| record!(writer, Dropped: first, Times: times))),
    );
    Counters => |counters, writer| writer.list([
        ("commands", counters.commands),
        ("thoughts", counters.thoughts),
        ("decisions", counters.decisions),
        ("put_off", counters.put_off),
        ("steered", counters.steered),
        ("reflexes", counters.reflexes),
        ("tested", counters.tested),
        ("searched", counters.searched),
    ]);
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

/// As `drama_stage_last_decision`, for one of the actor's layers.
///
/// The Stage owns what `*out` points to, until the next call of this function. `layer` is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_last_decision_in(
    stage: RawStage,
    actor: DramaId,
    layer: *const c_char,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::LayerDecision, out, |inside, writer| {
        // SAFETY: the header asks for valid pointers.
        let layer = unsafe { text_at(layer, "layer") }?;
        Ok(writer.write(inside.stage.last_decision_in(inside.actor(actor)?.id(), layer)?))
    })
}

/// The cause behind each `GOAL_END` of the last tick: a list of records with ACTOR, BEHAVIOUR, OBJECT_NAME?, LAYER?,
/// TIME (the story's), OUTCOME, REASON?, CAUSE?, BY? and TEXT. It is empty without the Command `KEEP_DECISIONS`.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_endings(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Endings, out, |inside, writer| Ok(writer.list(inside.stage.endings())))
}

/// The behaviours that began or ended inside Goals in the last tick: a list of records with ACTOR, GOAL_NAME, LAYER?,
/// BEHAVIOUR, OBJECT?, DEPTH, and OUTCOME if it has ended. It is empty without the Command `KEEP_DECISIONS`.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_calls(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Calls, out, |inside, writer| Ok(writer.list(inside.stage.calls())))
}

/// How a behaviour has fared since the Command `KEEP_DECISIONS`, as a record: TIMES_POSSIBLE, TIMES_CHOSEN, CHANCE (the
/// highest that it had) and OBJECTIONS. Its type is `NONE` if the behaviour was never a candidate.
///
/// The Stage owns what `*out` points to, until the next call of this function. `behaviour` is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_tally(
    stage: RawStage,
    behaviour: *const c_char,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Tally, out, |inside, writer| {
        // SAFETY: the header asks for valid pointers.
        Ok(writer.write(&inside.stage.tally(unsafe { text_at(behaviour, "behaviour") }?)))
    })
}

/// How much work the last tick was, as a list of named integers, such as "decisions" and "steered".
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_counters(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Counters, out, |inside, writer| Ok(writer.write(&inside.stage.counters())))
}
