//! Who comes to know of a deed, what that does, and how long it is kept.

use drama_princess::explain::InfluenceKind;
use drama_princess::{Command, Library};

use super::{TOWN, feels, known, town};
use crate::support::{Story, assert_between, scene};
use crate::trust::chaos::Dice;

fn theft() -> Command {
    Command::deed("theft", "sly").target("vic")
}

#[test]
fn witnesses_are_those_in_range_who_see_the_doer_and_pass_the_condition() {
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let names: Vec<_> = (0..12).map(|number| format!("p{number}")).collect();
        let mut place = || dice.below(160) as f32 / 10.0 - 7.95;
        let mut people: Vec<_> =
            names.iter().map(|name| (&**name, "person", place(), place())).collect();
        people.retain(|it| (it.2 - 2.0).abs() > 0.6);
        let wall = if cfg!(feature = "navmesh") {
            "obstacles = [{ min = [1.9, -40], max = [2.1, 40] }]"
        } else {
            ""
        };
        let all = [&people[..], &[("sly", "person", 0.0, 0.0)]].concat();
        let mut story = Story::new(&format!("{TOWN}{}{wall}", scene(&all)));
        let sleeper = dice.of(&people).0;
        story
            .send(Command::set(sleeper, "asleep", true))
            .send(Command::deed("theft", "sly"))
            .tick();
        for (name, _, x, z) in people {
            let sees = x * x + z * z <= 36.0 && (x < 2.0 || wall.is_empty()) && name != sleeper;
            assert_eq!(known(&story, name).len(), usize::from(sees), "seed {seed}: {name}");
            assert_eq!(feels(&story, name, "sly"), if sees { -0.4 } else { 0.0 });
        }
    }
}

#[test]
fn a_deed_in_skipped_time_is_witnessed_and_forgotten_in_time() {
    let mut story = Story::new(&town());
    story
        .send(Command::perform("sly", "steal").object("vic"))
        .send(Command::skip_time(590.0))
        .tick();
    assert_eq!(known(&story, "ada"), ["sly robbed vic"]);
    assert!(known(story.send(Command::skip_time(11.0)).tick(), "ada").is_empty());
}

#[test]
fn each_repeat_counts_less_and_the_feeling_is_explained() {
    let mut story = Story::new(&town());
    story
        .send(theft())
        .send(theft())
        .send(Command::perform("ada", "tattle").object("bea"))
        .run(1.0);
    assert_between(feels(&story, "ada", "sly"), -0.701, -0.699);
    let [seen, heard] =
        ["ada", "bea"].map(|name| story.stage.explain_feeling(name, "sly").unwrap());
    assert_eq!((seen.influences[0].kind, seen.influences[0].times), (InfluenceKind::Saw, 2));
    let expected = "bea feels -0.20 for sly\n  +0.00  from the start\n  -0.20  heard from ada: sly robbed vic (1 s ago)";
    assert_eq!(heard.to_string(), expected);
}

#[test]
fn the_strong_displace_the_weak_and_what_the_game_plants_stays() {
    let mut story = Story::new(&town());
    story.send(Command::learn("ada", "sneeze", "cy")).send(theft()).tick();
    (0..50).for_each(|_| _ = story.send(Command::deed("sneeze", "vic")).tick());
    assert_eq!(known(&story, "ada")[..3], ["cy: sneeze", "sly robbed vic", "vic: sneeze"]);
    assert_eq!(known(&story, "ada").len(), 5);
}

#[test]
fn a_deed_that_was_pushed_out_does_not_count_again() {
    let mut story = Story::new(&town().replace("interest = 0.1", "interest = 1"));
    story.send(theft()).tick();
    (0..4).for_each(|_| _ = story.send(Command::deed("sneeze", "vic")).tick());
    assert!(!known(&story, "ada").contains(&"sly robbed vic".to_owned()));
    story
        .send(Command::forget("ada", "sneeze"))
        .send(Command::perform("vic", "tattle").object("ada"));
    story
        .send(Command::forget("vic", "sneeze"))
        .send(Command::forget("vic", "theft").by("bea"))
        .run(1.0);
    assert_eq!(feels(&story, "ada", "sly"), -0.4);
}

#[test]
fn a_rumour_planted_in_two_at_once_is_one_deed() {
    let mut story = Story::new(&town());
    for name in ["bea", "cy"] {
        story.send(Command::learn(name, "theft", "ada").target("vic").told_by("sly"));
    }
    story.send(Command::perform("bea", "tattle").object("cy")).run(1.0);
    assert_eq!((known(&story, "cy").len(), feels(&story, "cy", "ada")), (1, -0.2));
    story.send(Command::learn("cy", "theff", "ada")).send(Command::deed("theft", "nobody"));
    assert_eq!(story.tick().rejections().len(), 2);
}

#[test]
fn knowledge_outlives_streaming_saving_and_the_doer() {
    let mut story = Story::new(&town());
    story
        .send(theft())
        .tick()
        .send(Command::stream_out("ada"))
        .send(Command::despawn("sly"))
        .run(1.0);
    let save = story.stage.save();
    story.stage.load(&save).unwrap();
    story.send(Command::stream_in("ada")).send(Command::perform("ada", "count")).run(1.0);
    assert_eq!(story.stage.actor("ada").unwrap().number("thefts"), Some(1.0));
    story.send(Command::perform("ada", "tattle").object("bea")).run(1.0);
    assert_eq!(known(&story, "bea"), ["sly robbed vic"]);
}

#[test]
fn a_renamed_deed_is_kept_with_was_and_reported_without() {
    let renamed = town()
        .replace("deed.theft", "deed.robbery")
        .replace("\"theft\"", "'robbery'")
        .replace("(theft", "(robbery");
    for (text, is_kept) in
        [(renamed.replace("radius = 6", "was = 'theft'"), true), (renamed, false)]
    {
        let (mut story, patched) = (Story::new(&town()), Library::from_text(&text).unwrap());
        let foreseen = patched.losses_from(story.send(theft()).tick().stage.library());
        for losses in [foreseen, story.stage.reload(&patched).unwrap()] {
            assert_eq!(losses.iter().any(|it| it.to_string().contains("deed `theft`")), !is_kept);
        }
        assert_eq!(known(&story, "ada").len(), usize::from(is_kept));
    }
}

#[test]
fn mistakes_come_with_a_suggestion() {
    for (right, wrong, suggestion) in [
        ("{doer}", "{dooer}", "`doer`"),
        ("deed = \"theft\"", "deed = 'thef'", "`theft`"),
        ("recalls(theft", "recalls(theftt", "`theft`"),
        ("memory = 4", "watches.persn = {}", "`person`"),
    ] {
        let message = Library::from_text(&town().replace(right, wrong)).unwrap_err().to_string();
        assert!(message.contains(suggestion), "{message}");
    }
}

#[test]
fn repeats_count_less_even_if_there_is_no_room_to_remember_them() {
    let mut story = Story::new(&town().replace("interest = 0.1", "interest = 1"));
    (0..4).for_each(|_| _ = story.send(Command::deed("sneeze", "vic")));
    story.send(theft()).send(theft()).tick();
    assert_eq!(known(&story, "ada"), ["vic: sneeze"; 4]);
    assert_between(feels(&story, "ada", "sly"), -0.701, -0.699);
}

#[test]
fn a_deed_can_name_what_its_doer_has_just_despawned_and_be_forgotten_after_the_doer_is_gone() {
    let mut story = Story::new(&town().replace("[{ deed =", "[{ despawn = 'object' }, { deed ="));
    story
        .send(Command::perform("sly", "steal").object("vic"))
        .tick()
        .send(Command::despawn("sly"))
        .run(1.0);
    assert_eq!(known(&story, "ada"), ["sly robbed vic"]);
    assert!(known(story.send(Command::forget("ada", "theft").by("sly")).tick(), "ada").is_empty());
}

#[test]
fn with_no_radius_only_the_target_knows() {
    let mut story = Story::new(&town().replace("radius = 6", "radius = 0"));
    story.send(Command::teleport("ada", [0.0; 3])).send(theft()).tick();
    assert_eq!(["vic", "ada"].map(|name| known(&story, name).len()), [1, 0]);
}

#[test]
fn likely_mistakes_are_warned_of() {
    for (text, expected) in [
        (town().replace(", to = \"object\"", ""), "has no `to`"),
        (town() + "[speech.idle]\nlines = []", "speech `idle`"),
        (town() + "[kind.lamp]\nwatches.person = {}", "is a prop"),
    ] {
        let warns = |text: &str| {
            Library::from_text(text)
                .unwrap()
                .warnings()
                .iter()
                .any(|it| it.to_string().contains(expected))
        };
        assert!(warns(&text) && !warns(&town()), "{expected}");
    }
}
