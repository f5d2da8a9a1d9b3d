//! Writes an Event as JSON, by its description in `reflect`.

use serde_json::{Map, Value as Json, json};

use crate::base::Value;
use crate::message::reflect::{self, Data, FieldInfo, InJson};
use crate::message::{Candidate, Event, Explanation, Influence, Opinion};
use crate::stage::Stage;
use crate::view::Actor;

/// One Event, on one line. Call it before the Stage's next tick, while it still knows the names of the objects that
/// have just despawned.
pub fn event(stage: &Stage, event: &Event) -> String {
    with_id(stage, event, event.command_id.map(Json::from))
}

pub(super) fn with_id(stage: &Stage, event: &Event, id: Option<Json>) -> String {
    let (info, values) = reflect::event(&event.kind);
    let mut fields = record(stage, info.fields, values);
    fields.extend(id.map(|id| ("id".to_owned(), id)));
    line(event.time, info.name, fields.into())
}

/// What [`Stage::explain`] gives, in the form of the Event `explanation`.
pub fn explanation(stage: &Stage, explanation: &Explanation) -> String {
    line(stage.time(), "explanation", explanation_fields(explanation))
}

/// The line `opinion`: what [`Stage::explain_feeling`] gives.
pub fn opinion(stage: &Stage, opinion: &Opinion) -> String {
    let influence = |it: &Influence| {
        json!({
            "kind": it.kind.as_str(),
            "name": it.name,
            "text": it.text,
            "told_by": it.told_by,
            "change": rounded(it.change.into()),
            "times": it.times,
            "seconds_ago": rounded(it.seconds_ago),
        })
    };
    let fields = json!({
        "actor": opinion.actor_name,
        "toward": opinion.toward_name,
        "affection": rounded(opinion.affection.into()),
        "start": rounded(opinion.start.into()),
        "influences": opinion.influences.iter().map(influence).collect::<Json>(),
    });
    line(stage.time(), "opinion", fields)
}

/// Each of [`Stage::questions`], in the form of the Event `await`.
pub fn questions(stage: &Stage) -> Vec<String> {
    let questions = stage.questions().into_iter();
    questions.map(|kind| event(stage, &Event::new(stage.time(), None, None, kind))).collect()
}

/// The line `pose`: where an actor is now, and which way it faces.
pub fn pose(stage: &Stage, actor: &Actor) -> String {
    let (at, facing) = (point(actor.position()), point(actor.facing()));
    line(stage.time(), "pose", json!({ "actor": actor.name(), "at": at, "facing": facing }))
}

/// The line `end`, which has [`Stage::hash`].
pub fn end(stage: &Stage) -> String {
    line(stage.time(), "end", json!({ "hash": format!("{:016x}", stage.hash()) }))
}

fn line(time: f64, event: &str, fields: Json) -> String {
    let mut line =
        Map::from_iter([("t".into(), rounded(time).into()), ("event".into(), event.into())]);
    flatten_into(&mut line, fields);
    Json::from(line).to_string()
}

fn flatten_into(map: &mut Map<String, Json>, fields: Json) {
    if let Json::Object(fields) = fields {
        map.extend(fields);
    }
}

fn record(stage: &Stage, fields: &[FieldInfo], values: Vec<Data>) -> Map<String, Json> {
    let mut map = Map::new();
    for (field, value) in fields.iter().zip(values) {
        match (field.json, data(stage, value)) {
            (InJson::Hidden, _) | (InJson::IfSome, Json::Null) => {}
            (InJson::IfSome, json) => _ = map.insert(field.name.to_owned(), json),
            (InJson::Key(key), json) => _ = map.insert(key.to_owned(), json),
            (InJson::Flattened, json) => flatten_into(&mut map, json),
        }
    }
    map
}

fn data(stage: &Stage, field: Data) -> Json {
    match field {
        Data::None => Json::Null,
        Data::Bool(truth) => truth.into(),
        Data::Integer(integer) => integer.into(),
        Data::F32(single) => number(single).into(),
        Data::F64(double) => rounded(double).into(),
        Data::Text(text) => text.into(),
        Data::Point(at) => point(at).into(),
        Data::Object(id) => stage.name(id).into(),
        Data::Value(it) => value(it),
        Data::List(items) => items.into_iter().map(|item| data(stage, item)).collect(),
        Data::Named(items) => {
            items.into_iter().map(|(name, item)| (name, data(stage, item))).collect()
        }
        Data::Record(fields, values) => record(stage, fields, values).into(),
        Data::Error(error) => {
            json!({ "error": error.kind().as_str(), "reason": error.to_string() })
        }
        Data::Explanation(explanation) => explanation_fields(explanation),
    }
}

/// To six decimals, and never `-0.0`.
fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

/// Goes through the shortest text, because widening an `f32` would turn 0.1 into 0.10000000149.
fn number(value: f32) -> f64 {
    rounded(value.to_string().parse().unwrap_or(f64::from(value)))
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
        Value::Text(text) => text.as_str().into(),
    }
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
    let motives = candidate.motives.iter().map(|it| {
        json!({ "kind": it.kind.as_str(), "weight": it.weight, "hours": it.hours, "urgent": it.is_urgent })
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
        "layer": candidate.layer,
        "motives": motives.collect::<Json>(),
    })
}

fn explanation_fields(explanation: &Explanation) -> Json {
    json!({
        "actor": explanation.actor_name,
        "time": rounded(explanation.time),
        "occasion": explanation.occasion.as_str(),
        "candidates": explanation.candidates.iter().map(candidate).collect::<Json>(),
        "nothing": explanation.nothing,
    })
}
