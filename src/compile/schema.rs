//! The world format as a JSON Schema. It uses draft 7, the newest that all TOML editors support.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::{Map, Value as Json, json};

use super::steps::verbs::{self, GAME};
use crate::evaluate::{all_finders, all_functions};
use crate::expr::built_in_forms;
use crate::format::units::GUARDS;
use crate::format::world::FILE;
use crate::format::{Key, Keys, Shape};

/// Matches a quoted `"game.NAME" = …`, which is one key. Without quotes, TOML reads nested tables.
const QUOTED_GAME_STEP: &str = r"^game\.";

pub(crate) fn text() -> String {
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A file of a Drama Princess world",
    });
    merge(&mut schema, shape_schema(FILE));
    schema["definitions"] = json!({ "step": step(), "function": functions() });
    format!("{schema:#}")
}

/// The signature of each function and finder. No key refers to these: they are for tools that help
/// to write expressions.
fn functions() -> Json {
    let built_in = built_in_forms().map(|(form, about)| (form.to_owned(), about));
    let functions = all_functions().into_iter().map(|it| (it.signature.form(), it.signature.about));
    let finders = all_finders().into_iter().map(|it| (it.signature.form(), it.signature.about));
    let entry =
        |(form, about): (String, &str)| json!({ "const": form, "description": about.trim() });
    json!({ "anyOf": built_in.chain(functions).chain(finders).map(entry).collect::<Vec<_>>() })
}

fn merge(schema: &mut Json, more: Json) {
    if let (Json::Object(schema), Json::Object(more)) = (schema, more) {
        schema.extend(more);
    }
}

fn shape_schema(shape: &Shape) -> Json {
    match shape {
        Shape::Boolean => json!({ "type": "boolean" }),
        Shape::Exactly(truth) => json!({ "type": "boolean", "enum": [truth] }),
        Shape::Number(range) => number(range),
        Shape::Count(range) => {
            json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
        }
        Shape::OneOf(numbers) => json!({ "type": "integer", "enum": numbers }),
        Shape::Text => json!({ "type": "string" }),
        Shape::Name => json!({ "type": "string", "minLength": 1 }),
        Shape::Word(symbols) => json!({ "type": "string", "enum": symbols }),
        Shape::Numbers(count, range) => {
            json!({ "type": "array", "items": number(range), "minItems": count, "maxItems": count })
        }
        Shape::Pair(item) => {
            json!({ "type": "array", "items": shape_schema(item), "minItems": 2, "maxItems": 2 })
        }
        Shape::List(item) => json!({ "type": "array", "items": shape_schema(item) }),
        Shape::Map(entry) => {
            json!({ "type": "object", "additionalProperties": shape_schema(entry) })
        }
        Shape::Table(keys) => table(*keys, json!(false)),
        Shape::Open(keys, others) => table(*keys, shape_schema(others)),
        Shape::Step(_) => json!({ "$ref": "#/definitions/step" }),
        Shape::Either(shapes) => either(shapes.iter().map(shape_schema).collect()),
    }
}

fn number(range: &RangeInclusive<f64>) -> Json {
    let mut schema = json!({ "type": "number" });
    for (keyword, bound) in [("minimum", range.start()), ("maximum", range.end())] {
        if bound.abs() < f64::MAX {
            schema[keyword] = json!(bound);
        }
    }
    schema
}

/// Alternatives of different types are merged into one schema, because editors give a poor message
/// when an `anyOf` fails.
fn either(schemas: Vec<Json>) -> Json {
    let types: Vec<_> = schemas.iter().map(|schema| schema["type"].clone()).collect();
    let has_equal_types = (1..types.len()).any(|index| types[..index].contains(&types[index]));
    if has_equal_types || schemas.iter().any(|schema| schema.get("enum").is_some()) {
        return json!({ "anyOf": schemas });
    }
    let mut merged = json!({});
    schemas.into_iter().for_each(|schema| merge(&mut merged, schema));
    merged["type"] = types.into();
    merged
}

fn property(key: &Key) -> (String, Json) {
    let mut schema = json!({ "description": key.about.trim() });
    merge(&mut schema, shape_schema(&key.shape));
    // For a key that holds a list, Taplo shows the description of its items.
    if let Shape::List(_) = key.shape {
        schema["items"]["description"] = key.about.trim().into();
    }
    (key.name.to_owned(), schema)
}

fn table(keys: Keys, others: Json) -> Json {
    let properties: Map<_, _> = keys.iter().map(property).collect();
    let mut schema =
        json!({ "type": "object", "properties": properties, "additionalProperties": others });
    let required: Vec<_> = keys.iter().filter(|key| key.is_required).map(|key| key.name).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

/// The schema of a step. Editors use `properties` for completion and help. `dependencies` limits
/// each verb to its own options.
fn step() -> Json {
    let steps = || verbs::all().chain([GAME]);
    let mut properties: Map<_, _> =
        steps().map(Keys::verb).chain(GUARDS.iter()).map(property).collect();
    properties.extend(options());
    let dependencies: Map<_, _> =
        steps().map(|keys| (keys.verb().name.to_owned(), own_options(keys))).collect();
    let verbs: Vec<_> = steps().map(|keys| keys.verb().name).collect();
    let is_verb = json!({ "anyOf": [{ "enum": verbs }, { "pattern": QUOTED_GAME_STEP }] });
    json!({
        "type": "object",
        "properties": properties,
        "patternProperties": { QUOTED_GAME_STEP: shape_schema(GAME.verb().shape.entry("")) },
        "additionalProperties": false,
        "dependencies": dependencies,
        "not": { "title": "a step that does not say what to do", "propertyNames": { "not": is_verb } },
    })
}

fn own_options(keys: Keys) -> Json {
    let mut schema = table(keys, json!(false));
    // The step's own `properties` already check these. Checking them here too would report one
    // mistake twice.
    for key in GUARDS.iter().chain([keys.verb()]) {
        schema["properties"][key.name] = json!({});
    }
    schema
}

/// Each step option, described separately for each step that takes it.
fn options() -> impl Iterator<Item = (String, Json)> {
    let mut meanings: BTreeMap<&str, BTreeMap<&str, Vec<&str>>> = BTreeMap::new();
    for keys in verbs::all() {
        for option in keys.iter().skip(1) {
            let verbs = meanings.entry(option.name).or_default().entry(option.about.trim());
            verbs.or_default().push(keys.verb().name);
        }
    }
    meanings.into_iter().map(|(option, meanings)| {
        let lines =
            meanings.iter().map(|(about, verbs)| format!("`{}`: {about}", verbs.join("`, `")));
        (option.to_owned(), json!({ "description": lines.collect::<Vec<_>>().join("\n\n") }))
    })
}
