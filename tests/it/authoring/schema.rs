//! The JSON Schema, under a real validator, against the compiler and against the manual.

use boon::{Compiler, Schemas};
use drama_princess::{Cutscene, Library, Step};
use serde_json::{Map, Value as Json, json};

use super::support::{blocks, read};
use crate::files::support::files;

fn schema() -> Json {
    serde_json::from_str(&Library::schema()).unwrap()
}

/// Compiling also checks the schema against that of its draft.
fn validator() -> impl Fn(&Json) -> Result<(), String> {
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    compiler.add_resource("urn:drama", schema()).unwrap();
    let index = compiler.compile("urn:drama", &mut schemas).unwrap();
    move |file| schemas.validate(file, index).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_shipped_file_and_every_block_of_the_manual_is_valid() {
    let mut texts = ["behaviours", "examples/starter.toml", "tests/fixtures", "tests/it"]
        .map(|path| files(path, "toml"))
        .concat();
    let shipped = texts.len();
    for (path, page) in [files("README.md", "md"), files("docs", "md")].concat() {
        let page = page.replace('\r', "");
        // The fragments of these pages are a Cargo manifest and the demo's looks.
        let is_foreign = ["bevy.md", "demo.md"].iter().any(|page| path.ends_with(page));
        let is_world = |label| label == "toml" || (label == "toml fragment" && !is_foreign);
        let worlds = blocks(&page).into_iter().filter(|(_, label, _)| is_world(*label));
        texts.extend(worlds.map(|(_, _, text)| (path.clone(), text.to_owned())));
    }
    assert!(shipped > 100 && texts.len() > shipped + 15);
    let validate = validator();
    let faults: Vec<_> = (texts.iter())
        .filter_map(|(path, text)| Some((path, validate(&toml::from_str(text).unwrap()).err()?)))
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_slip_is_refused_by_the_schema_as_by_the_loader() {
    let validate = validator();
    for slip in [
        "kinds.cat = {}",
        "kind.cat.sped = 2",
        "kind.cat.speed = 'fast'",
        "kind.cat.speed = -1",
        "kind.cat.memory = 1.5",
        "kind.cat.traits.enthusiasm = 2",
        "kind.cat.offers = [{ weight = 1 }]",
        "kind.cat.offers = [{ do = 'b', object = 'self' }]\nbehaviour.b = {}",
        "shock.bang.trigger = 'noise'",
        "scene.grid.directions = 5",
        "behaviour.b.stay = [{ wiat = 1 }]",
        "behaviour.b.stay = [{ chance = 1 }]",
        "behaviour.b.stay = [{ wait = 1, play = 'x' }]",
        "behaviour.b.stay = [{ wait = 1, gait = 'run' }]",
        "behaviour.b.stay = [{ go = [1, 2] }]",
        "behaviour.b.stay = [{ if = true }]",
        "behaviour.b.stay = [{ if = true, then = [{ wander = 1, gait = 'trot' }] }]",
    ] {
        assert!(validate(&toml::from_str(slip).unwrap()).is_err(), "{slip}");
        assert!(Library::from_text(slip).is_err(), "{slip}");
    }
    let own =
        "behaviour.b.stay = [{ game.x = 1 }, { game.x = { a = 1 } }, { 'game.x' = 1, chance = 1 }]";
    assert_eq!(validate(&toml::from_str(own).unwrap()), Ok(()));
    assert!(Library::from_text(own).is_ok());
}

/// Stands where the value under test goes.
const HOLE: &str = "HOLE";

/// A key of the schema, and a file that has it.
struct Spot {
    key: String,
    about: Option<String>,
    file: Json,
}

/// A value that this schema takes.
fn sample(schema: &Json) -> Json {
    let ty = schema["type"].as_str().or(schema["type"][0].as_str());
    match ty {
        None => sample(&schema["anyOf"][0]),
        _ if schema["enum"].is_array() => schema["enum"][0].clone(),
        Some("string") => json!("x"),
        Some("boolean") => json!(true),
        Some("array") => vec![1; schema["minItems"].as_u64().unwrap_or(0) as usize].into(),
        Some("object") => {
            let required = schema["required"].as_array().into_iter().flatten();
            let entry = |key: &str| (key.to_owned(), sample(&schema["properties"][key]));
            required.filter_map(Json::as_str).map(entry).collect::<Map<_, _>>().into()
        }
        Some(_) => json!(1),
    }
}

fn find_spots(schema: &Json, wrap: &dyn Fn(Json) -> Json, spots: &mut Vec<Spot>) {
    if schema["items"].is_object() {
        find_spots(&schema["items"], &|item| wrap(json!([item])), spots);
    }
    let named = schema["properties"].as_object().into_iter().flatten();
    let chosen = Some(("y", &schema["additionalProperties"])).filter(|(_, it)| it.is_object());
    for (key, inner) in named.map(|(key, inner)| (key.as_str(), inner)).chain(chosen) {
        let wrap = |value| {
            let mut table = sample(&json!({
                "type": "object", "required": schema["required"], "properties": schema["properties"],
            }));
            table[key] = value;
            wrap(table)
        };
        let about = inner["description"].as_str().map(str::to_owned);
        spots.push(Spot { key: key.to_owned(), about, file: wrap(json!(HOLE)) });
        find_spots(inner, &wrap, spots);
    }
}

/// Those of the tables, and those of the steps.
fn spots() -> [Vec<Spot>; 2] {
    let (schema, mut tables, mut steps) = (schema(), Vec::new(), Vec::new());
    find_spots(&schema, &|file| file, &mut tables);
    let step = &schema["definitions"]["step"];
    for (verb, form) in step["dependencies"].as_object().unwrap() {
        let mut form = form.clone();
        for key in [verb, "when", "chance"] {
            form["properties"][key] = step["properties"][key].clone();
        }
        let required = form["required"].as_array().cloned().unwrap_or_default();
        form["required"] = [required, vec![json!(verb)]].concat().into();
        find_spots(&form, &|step| json!({ "behaviour": { "y": { "stay": [step] } } }), &mut steps);
    }
    [tables, steps]
}

/// Gives the samples' `x` a meaning wherever a name is wanted.
const NAMES: &str = "kind.x.drives.x = 0\nbehaviour.x = {}\nshock.x = {}\ncutscene.x.tracks.y = []
    scene = { clocks.x.period = 1, expects = ['x'] }";

#[test]
fn the_schema_and_the_loader_agree_on_every_key() {
    let validate = validator();
    let probes = json!([
        true, false, -2, -1, 0, 0.5, 1, 2, 4, 100, 5000, 1e7, 1e10, "", "x", "run", "harm", "doer",
        [], [1, 2], [1, 2, 3], ["x"], [["x", "x"]], [{}], {}, { "y": 1 }, { "y": "x" }, { "y": {} },
        { "min": [0, 0], "max": [1, 1] }, { "kind": "x" }, { "period": 1 }, { "lines": [] }, [{ "text": "x" }], { "play": "x", "for": 1 },
        { "at": [1, 2, 3] }, { "file": "x" }, { "from": [0, 0, 0], "to": [1, 1, 1], "do": "x" }, { "name": "x", "min": [0, 0], "max": [1, 1] },
    ]);
    let spots: Vec<_> = spots().into_iter().flatten().collect();
    assert!(spots.len() > 300);
    let mut faults = Vec::new();
    for Spot { file, .. } in spots {
        let mut is_ever_valid = false;
        for probe in probes.as_array().unwrap() {
            let text = file.to_string().replace(&format!("{HOLE:?}"), &probe.to_string());
            let file: Json = serde_json::from_str(&text).unwrap();
            let files = [("names", NAMES.to_owned()), ("probe", toml::to_string(&file).unwrap())];
            let problems = Library::from_texts(files).err().map(|error| error.problems().to_vec());
            let is_valid = validate(&file).is_ok();
            // `lead` has the options of `go` or of `wander`, by what it is given.
            let is_misshapen = |said: &str| {
                (said.contains("unknown key")
                    && ![r#""around""#, r#""in""#].iter().any(|key| text.contains(key)))
                    || (said.contains("must be") && said.contains(", not "))
                    || said.contains("is missing") && !said.contains("`radius`")
            };
            let agree = match &problems {
                None => is_valid,
                Some(problems) => {
                    !is_valid || !problems.iter().any(|it| is_misshapen(it.message()))
                }
            };
            faults.extend(
                (!agree).then(|| {
                    format!("{text}: {:?}", problems.map(|it| it[0].message().to_owned()))
                }),
            );
            is_ever_valid |= is_valid;
        }
        assert!(is_ever_valid, "no probe fits {file}");
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_key_has_a_description_and_a_row_in_the_manual() {
    for (spots, page) in spots().into_iter().zip(["docs/worlds.md", "docs/steps.md"]) {
        let page = read(page);
        let rows =
            page.lines().filter(|line| line.starts_with('|') || line.contains("`enthusiasm`"));
        let code = rows.flat_map(|row| row.split('`').skip(1).step_by(2));
        let named: Vec<_> =
            code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
        for Spot { key, about, file } in spots.into_iter().filter(|spot| spot.key != "y") {
            assert!(about.is_some_and(|about| about.ends_with('.')), "{file}");
            assert!(named.contains(&key.as_str()), "{file}");
        }
    }
}

/// `Step::with` writes a value or a table of values, and `Step::with_list` a list of values.
#[test]
fn the_builder_can_write_every_key_of_every_step() {
    fn holds_tables(schema: &Json) -> bool {
        let is_table = |it: &Json| it["$ref"].is_string() || it["type"] == "object";
        let inner = [&schema["items"], &schema["additionalProperties"]];
        inner.into_iter().any(is_table)
            || schema["anyOf"].as_array().into_iter().flatten().any(holds_tables)
    }
    let step = &schema()["definitions"]["step"];
    let options = step["dependencies"].as_object().unwrap().values();
    let keys = options.chain([step]).flat_map(|it| it["properties"].as_object().unwrap());
    let nested: Vec<_> = keys.filter(|(_, it)| holds_tables(it)).map(|(key, _)| key).collect();
    // `Step::branch`, `Step::option` and `Step::repeat` write these. Another such key needs a constructor too.
    assert_eq!(nested, ["then", "else", "options", "repeat"]);
}

#[test]
fn each_constructor_of_the_builder_writes_a_step_that_compiles() {
    let steps = [
        Step::go("x"),
        Step::face("x"),
        Step::look("x"),
        Step::play("bow", 1.0),
        Step::wait(1.0),
        Step::say("Hello."),
        Step::meet("here"),
        Step::emit("signal"),
        Step::set("x", 1),
        Step::perform("x", "x"),
        Step::await_answer("question"),
        Step::branch("true", [Step::wait(1.0)], []),
        Step::repeat([Step::wait(1.0)]),
        Step::game("camera"),
    ];
    let cutscene = Cutscene::new("all").track("y", steps);
    let library = Library::from_text(NAMES).unwrap().with_cutscene(&cutscene).unwrap();
    assert!(library.cutscenes().eq(["all", "x"]) && library.clips().eq(["bow"]));
}
