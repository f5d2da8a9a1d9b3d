//! Events as records. Each key is named after the core's field.

use drama_princess::{Event, EventKind};

use crate::status::DramaStatus;
use crate::value::DramaValue;
use crate::writer::Writer;

/// What has happened, each with the keys of its fields. Every Event also has EVENT, TIME and ID?.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(test, derive(strum::FromRepr))]
#[repr(u32)]
pub enum DramaEvent {
    /// OBJECT, NAME, KIND, AT. An actor or a prop has appeared.
    Spawn = 1,
    /// OBJECT, NAME. It is gone.
    Despawn = 2,
    /// ACTOR, BEHAVIOUR, OBJECT?, SOURCE. An actor has begun a Goal.
    Goal = 3,
    /// ACTOR, BEHAVIOUR, OUTCOME, REASON?. There is exactly one for each `GOAL`.
    GoalEnd = 4,
    /// ACTOR, BEHAVIOUR. A Goal has won again, and its `stay` starts over.
    Repeat = 5,
    /// ACTOR, BEHAVIOUR, REASON. An order that was waiting will never start.
    Cancelled = 6,
    /// ACTOR, OBJECT, SLOT. An actor has reserved a slot.
    Claim = 7,
    /// ACTOR, OBJECT, SLOT. A slot is free again.
    Release = 8,
    /// OBJECT, BY?. A prop has been picked up, handed over or put down.
    Carry = 9,
    /// ACTOR, CLIP, SOUND?. An animation should start.
    Play = 10,
    /// ACTOR, TEXT, LINE?, TO?, SECONDS. A line is spoken.
    Say = 11,
    /// ACTOR, PLAYER, TEXT. A `narrate` step tells a player what its avatar sees.
    Narration = 12,
    /// ACTOR, NAME, DATA, SKIPPED. An `emit` step speaks to the game.
    Signal = 13,
    /// ACTOR, NAME, DATA. A step waits for the Command `ANSWER`.
    Await = 14,
    /// ACTOR, TO, REASON?. An actor was put on its mark without walking there.
    Warp = 15,
    /// ACTOR, AT?. An actor looks at something else.
    Gaze = 16,
    /// ACTOR. An actor blinks.
    Blink = 17,
    /// ACTOR, IDLE_POSE. A standing actor shifts to another idle pose.
    Shift = 18,
    /// SHOCK, SOURCE?, AT, TO?. A Shock is heard.
    Shock = 19,
    /// VICTIM, BY?, AMOUNT. Harm has come to someone.
    Harm = 20,
    /// ACTOR, BEHAVIOUR, OTHER, INITIATED, FEELING. An act with an Intimacy has begun.
    Act = 21,
    /// ACTOR, TOWARD, VALUE. An Affection has changed.
    Affection = 22,
    /// ACTOR, TOWARD. An actor has come to count another as a friend.
    Friendship = 23,
    /// ACTOR, TOWARD. It no longer does.
    BreakUp = 24,
    /// ACTOR, TOWARD. An actor has come to count another as a foe.
    Feud = 25,
    /// ACTOR, FROM, BEHAVIOUR, SECONDS. An avatar is invited, and should accept or decline.
    Invitation = 26,
    /// PLAYER, ACTOR?. A player's avatar has changed.
    Avatar = 27,
    /// ACTOR, OPTIONS. The answer to the Command `MENU`.
    Menu = 28,
    /// CUTSCENE, PERFORMANCE, CAST. A cut-scene has begun.
    Cutscene = 29,
    /// CUTSCENE, PERFORMANCE, OUTCOME. It is over, and its cast is free.
    CutsceneEnd = 30,
    /// REASON, STATUS. A Command could not be carried out, and has changed nothing.
    Rejected = 31,
    /// ACTOR?, MESSAGE. A step could not do its work, which points to a mistake in the files.
    Warning = 32,
    /// ACTOR, EXPLANATION. The answer to the Command `EXPLAIN` or `LAST_DECISION`.
    Explanation = 33,
}

pub(crate) fn write(writer: &Writer, event: &Event) -> Option<DramaValue> {
    let record = |kind: DramaEvent, own: &[DramaValue]| {
        let common = fields!(writer, Event: kind as u32, Time: event.time, Id: event.command_id);
        Some(writer.record(&[&common, own]))
    };
    macro_rules! kinds {
        ($($kind:ident { $($key:ident: $field:ident),* })*) => {
            match &event.kind {
                $(EventKind::$kind { $($field,)* .. } => record(DramaEvent::$kind, &fields!(writer, $($key: $field),*)),)*
                EventKind::Rejected { reason, .. } => {
                    let status = DramaStatus::from(reason.kind()) as u32;
                    record(DramaEvent::Rejected, &fields!(writer, Reason: reason.to_string(), Status: status))
                }
                _ => None,
            }
        };
    }
    kinds! {
        Spawn { Object: object, Name: name, Kind: kind, At: at }
        Despawn { Object: object, Name: name }
        Goal { Actor: actor, Behaviour: behaviour, Object: object, Source: source }
        GoalEnd { Actor: actor, Behaviour: behaviour, Outcome: outcome, Reason: reason }
        Repeat { Actor: actor, Behaviour: behaviour }
        Cancelled { Actor: actor, Behaviour: behaviour, Reason: reason }
        Claim { Actor: actor, Object: object, Slot: slot }
        Release { Actor: actor, Object: object, Slot: slot }
        Carry { Object: object, By: by }
        Play { Actor: actor, Clip: clip, Sound: sound }
        Say { Actor: actor, Text: text, Line: line, To: to, Seconds: seconds }
        Narration { Actor: actor, Player: player, Text: text }
        Signal { Actor: actor, Name: name, Data: data, Skipped: skipped }
        Await { Actor: actor, Name: name, Data: data }
        Warp { Actor: actor, To: to, Reason: reason }
        Gaze { Actor: actor, At: at }
        Blink { Actor: actor }
        Shift { Actor: actor, IdlePose: idle_pose }
        Shock { Shock: shock, Source: source, At: at, To: to }
        Harm { Victim: victim, By: by, Amount: amount }
        Act { Actor: actor, Behaviour: behaviour, Other: other, Initiated: initiated, Feeling: feeling }
        Affection { Actor: actor, Toward: toward, Value: value }
        Friendship { Actor: actor, Toward: toward }
        BreakUp { Actor: actor, Toward: toward }
        Feud { Actor: actor, Toward: toward }
        Invitation { Actor: actor, From: from, Behaviour: behaviour, Seconds: seconds }
        Avatar { Player: player, Actor: actor }
        Menu { Actor: actor, Options: options }
        Cutscene { Cutscene: cutscene, Performance: performance, Cast: cast }
        CutsceneEnd { Cutscene: cutscene, Performance: performance, Outcome: outcome }
        Warning { Actor: actor, Message: message }
        Explanation { Actor: actor, Explanation: explanation }
    }
}
