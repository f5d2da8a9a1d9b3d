//! Compares each Event's record with the core's `Debug` output.

use bumpalo::Bump;
use drama_princess::reflect::EVENTS;
use drama_princess::{Command, Event, EventKind, Library, Stage};

use crate::events;
use crate::ids::id_of;
use crate::keys;
use crate::pointers::{items_at, text_at};
use crate::status::DramaStatus;
use crate::value::{DramaType, DramaValue};
use crate::writer::Writer;

const WORLD: &str = r#"
[kind.person]
actor = true
affection.person = 0.3
offers = [{ do = "hug", intimacy = 0.7 }]

[kind.fidget]
actor = true
tasks = [{ do = "fidget", boredom = 0 }]

[kind.bench]
offers = [{ do = "sit", when = "world.open", icon = "seat" }]

[behaviour]
fidget = { wear = 0.01, stay = [{ wait = 1 }] }
hug = { approach = [{ go = "object" }], stay = [{ wait = 1 }], partner.stay = [] }
sit = { stay = [{ play = "sit", for = 2 }], leave = [{ wait = 1 }] }
hum = { layer = "voice", stay = [{ play = "hum", for = 1 }, { say = "It is {world.open}" }] }
ask = { suspends = true, stay = [{ await = "ale", options = [{ value = 1, text = "{1 + 1} ales", line = "two" }] }] }
rest.stay = [{ wait = 60 }]
drop.stay = [{ despawn = "nearest(stone)" }]

[kind.stone]

[deed.theft]
tell = "{doer} robbed {target}"

[shock.bang]
radius = 5
urgency = 0.5

[cutscene.play]
tracks.ada = [
  { say = "Hello", line = "greeting", to = "bea", for = 0.5 },
  { narrate = "{actor} waves" },
  { emit = "camera", data = { zoom = 2, on = "'bea'", at = [1, 2, 3], fade = true } },
  { await = "go", data = { price = 3 } },
  { go = [0, 0, 9] },
]

[scene]
vars.open = false
doors = [{ name = "gate", min = [20, 0, 20], max = [22, 2, 21], open = false }]
spawn = [
  { name = "ada", kind = "person" },
  { name = "bea", kind = "person", at = [2, 0, 0] },
  { name = "bench", kind = "bench", at = [0, 0, 1] },
  { kind = "fidget", at = [90, 0, 0] },
]
"#;

fn story() -> Vec<Event> {
    let mut stage = Stage::new(&Library::from_text(WORLD).unwrap(), 1).unwrap();
    // These come while Ada is still getting up.
    let commands = [
        Command::avatar("ada"),
        Command::avatar("bea").player(1),
        Command::set_world("open", true),
        Command::menu("ada"),
        Command::explain("ada"),
        Command::perform("ada", "sit").object("bench").with_id(7),
        Command::go_to("ada", [3.0, 0.0, 3.0]),
        Command::perform("ada", "hug").object("bea"),
    ];
    let later = [
        Command::play_cutscene("none"),
        Command::accept("bea"),
        Command::set_affection("ada", "bea", 0.9),
        Command::set_affection("ada", "bea", -0.9),
        Command::play_cutscene("play").at_once(),
        Command::perform("bea", "drop"),
        Command::shock("bang", "bench").to("bea").data("loud", true),
        Command::harm("ada", 0.25).by("bea"),
        Command::skip_cutscene("play"),
        Command::take("ada", "bench"),
        Command::despawn("bench"),
        Command::door("gate", true),
        Command::path("ada", [3.0, 0.0, 3.0]),
        Command::perform("ada", "rest"),
        Command::perform("ada", "hum"),
        Command::perform("ada", "ask"),
        Command::answer("ale", 1.0),
        Command::skip_time(2.0),
        Command::deed("theft", "ada").target("bea"),
    ];
    let mut events = Vec::new();
    let timed =
        commands.map(|command| (command, 3)).into_iter().chain(later.map(|command| (command, 40)));
    for (command, ticks) in timed {
        stage.send(command);
        for _ in 0..ticks {
            stage.tick(0.1).unwrap();
            events.extend_from_slice(stage.events());
        }
    }
    events
}

fn items(value: &DramaValue) -> &[DramaValue] {
    // SAFETY: a Writer made the value, and its arena is alive.
    unsafe { items_at(value.items, value.count, "") }.unwrap()
}

fn key(value: &DramaValue) -> &'static str {
    let mut fields = EVENTS.iter().flat_map(|info| info.fields).map(|field| field.name);
    keys::name(value.key).or_else(|| fields.find(|name| keys::number(name) == value.key)).unwrap()
}

fn spelt(value: &DramaValue) -> String {
    // SAFETY: as in `items`.
    let [name, text] = [value.name, value.text].map(|text| unsafe { text_at(text, "") }.unwrap());
    let own = match DramaType::from_repr(value.r#type).unwrap() {
        DramaType::None => String::new(),
        DramaType::Bool => (value.integer == 1).to_string(),
        DramaType::Integer => value.integer.to_string(),
        DramaType::Number => format!("{:?}", value.number),
        DramaType::Text => text.to_owned(),
        DramaType::Point => format!("{:?}", value.point),
        DramaType::Object => format!("{:?}", id_of(value.object).unwrap()),
        DramaType::List | DramaType::Record => {
            // In an Explanation, TEXT is `Display` output. The core has no such field.
            let is_display = |item: &DramaValue| key(item) == "text" && value.key != 0;
            let items = items(value).iter().filter(|item| !is_display(item));
            items.filter(|item| key(item) != "filter").map(spelt).collect()
        }
    };
    format!(" {} {name} {own} ", key(value))
}

/// Removes punctuation and type names, and rounds numbers to `f32`.
fn words(text: &str) -> Vec<String> {
    let types = "Some None Number Bool Text Point PerformanceId AnswerOption Choice Candidate Factor Objection Explanation";
    let words = text.split(|c: char| !(c.is_alphanumeric() || "_.-".contains(c)));
    let plain = |word: &str| word.to_lowercase().replace('_', "");
    let is_noise = |word: &String| {
        ["", "name", "value"].contains(&word.as_str())
            || types.split(' ').any(|name| plain(name) == *word)
    };
    let rounded = |word: String| word.parse::<f32>().map_or(word, |number| number.to_string());
    words.map(plain).filter(|word| !is_noise(word)).map(rounded).collect()
}

#[test]
fn every_event_crosses_with_the_fields_of_the_core() {
    let mut unseen: Vec<_> = (1..=35).chain(37..=41).collect();
    let arena = Bump::new();
    for event in story() {
        let record = events::write(&Writer { arena: &arena }, &event);
        let ([kind, time, id], own) = items(&record).split_first_chunk().unwrap();
        unseen.retain(|other| *other != kind.integer);
        let kind = EVENTS.iter().find(|info| u64::from(info.number) == kind.integer).unwrap().name;
        assert_eq!(time.number, event.time);
        assert_eq!((id.r#type != DramaType::None as u32).then_some(id.integer), event.command_id);

        let mut expected = format!("{:?}", event.kind);
        if let EventKind::Rejected { reason, .. } = &event.kind {
            let status = DramaStatus::from(reason.kind());
            assert_eq!(format!("{status:?}"), format!("{:?}", reason.kind()));
            expected = format!("Rejected reason {reason} status {}", status as u32);
        }
        let said: String = own.iter().map(spelt).collect();
        assert_eq!(words(&format!("{kind} {said}")), words(&expected));
    }
    assert_eq!(unseen, [0_u64; 0]);
}
