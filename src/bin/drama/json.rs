//! `--json`: the JSON form of Events, in which objects go by name.

use std::io::{self, Write};

use drama_princess::explain::Candidate;
use drama_princess::{Event, EventKind, Explanation, Name, ObjectId, Stage, Value};
use serde_json::{Map, Value as Json, json};

fn write(
    out: &mut impl Write,
    time: f64,
    event: &str,
    fields: Json,
    id: Option<&Json>,
) -> io::Result<()> {
    let mut line = Map::from_iter([
        ("t".to_owned(), json!(seconds(time))),
        ("event".to_owned(), json!(event)),
    ]);
    if let Json::Object(fields) = fields {
        line.extend(fields);
    }
    line.extend(id.map(|id| ("id".to_owned(), id.clone())));
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}

fn seconds(time: f64) -> f64 {
    (time * 1e6).round() / 1e6
}

/// Without the digits that widening an `f32` makes up.
fn number(value: f32) -> f64 {
    let shortest = value.to_string().parse().unwrap_or(f64::from(value));
    (shortest * 1e6).round() / 1e6 + 0.0
}

fn point(point: [f32; 3]) -> [f64; 3] {
    point.map(number)
}

fn value(value: &Value) -> Json {
    match value {
        Value::Number(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => json!(*whole as i64),
        Value::Number(number) => json!(number),
        Value::Bool(truth) => json!(truth),
        Value::Point(at) => json!(point(*at)),
        text => json!(text.to_string()),
    }
}

fn data(entries: &[(Name, Value)]) -> Json {
    entries.iter().map(|(key, entry)| (key.to_string(), value(entry))).collect()
}

fn candidate(candidate: &Candidate) -> Json {
    let factors = candidate.factors.iter().map(|it| json!({ "name": it.name, "value": it.value }));
    let dropped = candidate.dropped.as_ref().map(|why| {
        let values = why.values.iter().map(|(key, it)| (key.to_string(), it.as_ref().map(value)));
        json!({
            "filter": why.cause.filter().as_str(),
            "cause": why.cause.as_str(),
            "expression": why.expression,
            "values": values.collect::<Json>(),
        })
    });
    json!({
        "behaviour": candidate.behaviour,
        "object": candidate.object_name,
        "source": candidate.source.as_str(),
        "shock": candidate.shock,
        "urgency": number(candidate.urgency),
        "factors": factors.collect::<Json>(),
        "chance": candidate.chance,
        "chosen": candidate.chosen,
        "dropped": dropped,
    })
}

fn explanation_fields(explanation: &Explanation) -> Json {
    json!({
        "actor": explanation.actor_name,
        "time": seconds(explanation.time),
        "occasion": explanation.occasion.as_str(),
        "candidates": explanation.candidates.iter().map(candidate).collect::<Json>(),
        "nothing": explanation.nothing,
    })
}

pub fn event(
    stage: &Stage,
    event: &Event,
    id: Option<&Json>,
    out: &mut impl Write,
) -> io::Result<()> {
    use EventKind as E;
    let name = |id: &ObjectId| stage.name(*id);
    let maybe = |id: &Option<ObjectId>| id.and_then(|id| stage.name(id));
    let (word, mut fields) = match &event.kind {
        E::Spawn { name, kind, at, .. } => {
            ("spawn", json!({ "name": name, "kind": kind, "at": point(*at) }))
        }
        E::Despawn { name, .. } => ("despawn", json!({ "name": name })),
        E::Goal { actor, behaviour, object, source, .. } => (
            "goal",
            json!({ "actor": name(actor), "behaviour": behaviour, "object": maybe(object), "source": source.as_str() }),
        ),
        E::GoalEnd { actor, behaviour, outcome, .. } => (
            "goal_end",
            json!({ "actor": name(actor), "behaviour": behaviour, "outcome": outcome.as_str() }),
        ),
        E::Cancelled { actor, behaviour, reason, .. } => (
            "cancelled",
            json!({ "actor": name(actor), "behaviour": behaviour, "reason": reason.as_str() }),
        ),
        E::Claim { actor, object, slot, .. } => {
            ("claim", json!({ "actor": name(actor), "object": name(object), "slot": slot }))
        }
        E::Release { actor, object, slot, .. } => {
            ("release", json!({ "actor": name(actor), "object": name(object), "slot": slot }))
        }
        E::Play { actor, clip, sound, .. } => {
            ("play", json!({ "actor": name(actor), "clip": clip, "sound": sound }))
        }
        E::Repeat { actor, behaviour, .. } => {
            ("repeat", json!({ "actor": name(actor), "behaviour": behaviour }))
        }
        E::Carry { object, by, .. } => {
            ("carry", json!({ "object": name(object), "by": maybe(by) }))
        }
        E::Narration { actor, player, text, .. } => {
            ("narration", json!({ "actor": name(actor), "player": player, "text": text }))
        }
        E::Say { actor, text, line, to, seconds, .. } => (
            "say",
            json!({ "actor": name(actor), "text": text, "line": line, "to": maybe(to), "for": number(*seconds as f32) }),
        ),
        E::Signal { actor, name: signal, data: entries, skipped, .. } => (
            "signal",
            json!({ "actor": name(actor), "name": signal, "data": data(entries), "skipped": skipped }),
        ),
        E::Await { actor, name: question, data: entries, .. } => {
            ("await", json!({ "actor": name(actor), "name": question, "data": data(entries) }))
        }
        E::Warp { actor, to, .. } => ("warp", json!({ "actor": name(actor), "to": point(*to) })),
        E::Gaze { actor, at, .. } => ("gaze", json!({ "actor": name(actor), "at": maybe(at) })),
        E::Blink { actor, .. } => ("blink", json!({ "actor": name(actor) })),
        E::Shift { actor, idle_pose, .. } => {
            ("shift", json!({ "actor": name(actor), "idle_pose": idle_pose }))
        }
        E::Shock { shock, source, at, to, .. } => (
            "shock",
            json!({ "shock": shock, "source": maybe(source), "at": point(*at), "to": maybe(to) }),
        ),
        E::Harm { victim, by, amount, .. } => {
            ("harm", json!({ "victim": name(victim), "by": maybe(by), "amount": number(*amount) }))
        }
        E::Act { actor, behaviour, other, initiated, feeling, .. } => (
            "act",
            json!({ "actor": name(actor), "behaviour": behaviour, "other": name(other), "initiated": initiated, "feeling": feeling.as_str() }),
        ),
        E::Affection { actor, toward, value, .. } => (
            "affection",
            json!({ "actor": name(actor), "toward": name(toward), "value": number(*value) }),
        ),
        E::Friendship { actor, toward, .. } => {
            ("friendship", json!({ "actor": name(actor), "toward": name(toward) }))
        }
        E::BreakUp { actor, toward, .. } => {
            ("break_up", json!({ "actor": name(actor), "toward": name(toward) }))
        }
        E::Feud { actor, toward, .. } => {
            ("feud", json!({ "actor": name(actor), "toward": name(toward) }))
        }
        E::Invitation { actor, from, behaviour, seconds, .. } => (
            "invitation",
            json!({ "actor": name(actor), "from": name(from), "behaviour": behaviour, "for": seconds }),
        ),
        E::Avatar { player, actor, .. } => {
            ("avatar", json!({ "actor": maybe(actor), "player": player }))
        }
        E::Menu { actor, options, .. } => {
            let options = options.iter().map(|option| {
                json!({ "behaviour": option.behaviour, "object": maybe(&option.object), "label": option.label, "icon": option.icon })
            });
            ("menu", json!({ "actor": name(actor), "options": options.collect::<Json>() }))
        }
        E::Explanation { explanation, .. } => ("explanation", explanation_fields(explanation)),
        E::Cutscene { cutscene, performance, cast, .. } => {
            let cast: Json =
                cast.iter().map(|(role, player)| (role.to_string(), name(player))).collect();
            ("cutscene", json!({ "cutscene": cutscene, "performance": performance, "cast": cast }))
        }
        E::CutsceneEnd { cutscene, performance, outcome, .. } => (
            "cutscene_end",
            json!({ "cutscene": cutscene, "performance": performance, "outcome": outcome.as_str() }),
        ),
        E::Rejected { reason, .. } => {
            ("rejected", json!({ "error": reason.kind().as_str(), "reason": reason.to_string() }))
        }
        E::Warning { actor, message, .. } => {
            ("warning", json!({ "actor": maybe(actor), "message": message }))
        }
        unknown => ("unknown", json!({ "debug": format!("{unknown:?}") })),
    };
    if let E::GoalEnd { reason: Some(reason), .. } | E::Warp { reason: Some(reason), .. } =
        &event.kind
    {
        fields["reason"] = json!(reason.as_str());
    }
    write(out, event.time, word, fields, id)
}

pub fn explanation(
    stage: &Stage,
    explanation: &Explanation,
    out: &mut impl Write,
) -> io::Result<()> {
    write(out, stage.time(), "explanation", explanation_fields(explanation), None)
}

pub fn poses(stage: &Stage, out: &mut impl Write) -> io::Result<()> {
    stage.actors().try_for_each(|actor| {
        let fields = json!({ "actor": actor.name(), "at": point(actor.position()), "facing": point(actor.facing()) });
        write(out, stage.time(), "pose", fields, None)
    })
}

pub fn end(stage: &Stage, out: &mut impl Write) -> io::Result<()> {
    write(out, stage.time(), "end", json!({ "hash": format!("{:016x}", stage.hash()) }), None)
}
