//! What an actor knows, and why it feels as it does.

use std::mem::MaybeUninit;

use drama_princess::Recollection;
use drama_princess::explain::{Influence, Opinion};

use crate::ids::DramaId;
use crate::reading::read;
use crate::stage::{RawStage, Shelf, enter};
use crate::status::{DramaStatus, give};
use crate::value::{DramaValue, drama_point};
use crate::writer::{Writable, Writer};

writable! {
    Recollection<'_> => |known, writer| record!(
        writer,
        Deed: known.deed,
        Number: known.number,
        Doer: known.doer.0,
        DoerName: known.doer.1,
        Target: known.target.map(|it| it.0),
        TargetName: known.target.map(|it| it.1),
        From: known.from.map(|it| it.0),
        FromName: known.from.map(|it| it.1),
        SecondsAgo: known.seconds_ago,
        Text: known.text,
    );
    Opinion => |opinion, writer| record!(
        writer,
        Value: opinion.affection,
        Start: opinion.start,
        Influences: opinion.influences,
        Text: opinion.to_string(),
    );
    Influence => |influence, writer| record!(
        writer,
        Kind: influence.kind.as_str(),
        Name: influence.name,
        Text: influence.text,
        FromName: influence.told_by,
        Change: influence.change,
        Times: influence.times,
        SecondsAgo: influence.seconds_ago,
    );
}

/// The deeds that an actor knows of, in the order in which it learnt them. It is a list of records: DEED, NUMBER,
/// DOER, DOER_NAME, TARGET?, TARGET_NAME?, FROM?, FROM_NAME?, SECONDS_AGO and TEXT. FROM is who told of it. The
/// objects may have despawned.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_recollections(
    stage: RawStage,
    actor: DramaId,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Recollections, out, |inside, writer| {
        Ok(writer.list(inside.actor(actor)?.recollections()))
    })
}

/// How aware an actor is of an object that it `watches`, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_awareness(
    stage: RawStage,
    actor: DramaId,
    object: DramaId,
    out: Option<&mut MaybeUninit<f32>>,
) -> DramaStatus {
    give(out, || {
        let inside = enter(stage)?;
        Ok(inside.actor(actor)?.awareness(inside.object(object)?.id()))
    })
}

/// The point where an actor last saw an object that it `watches`; its type is `NONE` if it knows of none.
///
/// You do not need to free it.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_last_seen(
    stage: RawStage,
    actor: DramaId,
    object: DramaId,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    give(out, || {
        let inside = enter(stage)?;
        let place = inside.actor(actor)?.last_seen(inside.object(object)?.id());
        Ok(place.map_or(DramaValue::NONE, |[x, y, z]| drama_point(0, x, y, z)))
    })
}

/// The deeds and acts behind an actor's Affection for an object. The record has VALUE (the Affection), START,
/// INFLUENCES and TEXT. TEXT is a list for people to read.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_explain_feeling(
    stage: RawStage,
    actor: DramaId,
    toward: DramaId,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Feeling, out, |inside, writer| {
        let (actor, toward) = (inside.actor(actor)?.id(), inside.object(toward)?.id());
        Ok(writer.write(&inside.stage.explain_feeling(actor, toward)?))
    })
}
