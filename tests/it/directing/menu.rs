//! The menu, and choosing from it.

use drama_princess::{Command, EventKind, Outcome, Reason, Source};

use super::Directed;
use crate::support::{Story, scene};

const PARLOUR: &str = r#"
[kind.guest]
actor = true
sight = 10
tasks = [{ do = "hum_a_tune", when = "world.merry" }]
[kind.chair]
offers = [{ do = "sit" }]
[kind.throne]
offers = [{ do = "sit", label = "Reign", icon = "crown", when = "not world.guarded" }]
[behaviour.sit]
label = "Sit down"
icon = "seat"
approach = [{ go = "object" }]
stay = [{ wait = 30 }]
[behaviour.hum_a_tune]
stay = [{ wait = 1 }]
"#;

fn parlour() -> Story {
    let things = scene(&[
        ("ada", "guest", 0.0, 0.0),
        ("far", "chair", 7.0, 0.0),
        ("near", "chair", -3.0, 0.0),
        ("throne", "throne", 0.0, 5.0),
        ("distant", "chair", 40.0, 0.0),
        ("hidden", "chair", 0.0, -4.0),
    ]);
    let more =
        "vars = { merry = true, guarded = false }\nobstacles = [{ min = [-1, -3], max = [1, -2] }]";
    let mut story = Story::new(&[PARLOUR, &things, more].concat());
    story.send(Command::avatar("ada")).tick();
    story
}

fn menu(story: &Story) -> Vec<String> {
    let entries = story.stage.menu("ada").unwrap().into_iter().map(|choice| {
        let object = choice.object.map_or("-", |id| story.name(id));
        format!("{} {object} {}", choice.label, choice.icon.as_deref().unwrap_or("-"))
    });
    entries.collect()
}

#[test]
fn the_menu_lists_what_is_in_sight_and_possible_nearest_first() {
    let mut story = parlour();
    assert_eq!(
        menu(&story),
        ["Sit down near seat", "Reign throne crown", "Sit down far seat", "hum a tune - -"]
    );
    story.send(Command::set_world("merry", false)).send(Command::set_world("guarded", true)).tick();
    assert_eq!(menu(&story), ["Sit down near seat", "Sit down far seat"]);
}

#[test]
fn the_menu_event_repeats_the_id_and_the_menu() {
    let mut story = parlour();
    story.send(Command::menu("ada").with_id(3)).tick();
    let event = story.events.iter().find(|event| event.command_id == Some(3)).unwrap();
    assert!(
        matches!(&event.kind, EventKind::Menu { options, .. } if *options == story.stage.menu("ada").unwrap())
    );
}

#[test]
fn reading_the_menu_every_frame_changes_nothing() {
    let (mut read, mut unread) = (parlour(), parlour());
    read.send(Command::no_avatar());
    unread.send(Command::no_avatar()).run(3.0);
    for _ in 0..180 {
        assert!(!menu(read.tick()).is_empty());
    }
    assert_eq!(read.stage.hash(), unread.stage.hash());
}

#[test]
fn the_menu_leaves_out_none_of_many_alike() {
    let mut story = parlour();
    for n in 0..40 {
        story.send(Command::spawn(format!("c{n}"), "chair", [2.0, 0.0, n as f32 * 0.1]));
    }
    assert_eq!(menu(story.tick()).len(), 44);
}

#[test]
fn choose_takes_the_named_entry_or_else_the_nearest() {
    let mut story = parlour();
    story.send(Command::choose("ada", "sit")).tick();
    story.send(Command::choose("ada", "sit").object("far")).tick();
    story.send(Command::choose("ada", "hum_a_tune")).run(2.0);
    let objects: Vec<_> = story.goals.iter().map(|goal| goal.object.as_deref()).collect();
    assert_eq!(objects, [Some("near"), Some("far"), None]);
    assert!(story.goals.iter().all(|goal| goal.source == Source::Choice));
    assert_eq!(story.goals[2].outcome, Some(Outcome::Done));
}

#[test]
fn what_is_not_on_the_menu_is_rejected_and_interrupts_nothing() {
    let mut story = parlour();
    story.send(Command::choose("ada", "sit")).send(Command::set_world("guarded", true)).tick();
    for object in ["throne", "hidden", "distant"] {
        story.send(Command::choose("ada", "sit").object(object)).tick();
    }
    assert_eq!(story.rejections().len(), 3);
    assert_eq!(story.rejections()[0], "`sit` with `throne` is not on the menu of `ada`");
    assert_eq!((story.goals.len(), story.doing("ada")), (1, Some("sit")));
}

#[test]
fn a_choice_fails_if_its_condition_turns_false_on_the_way() {
    let mut story = parlour();
    story.send(Command::choose("ada", "sit").object("throne")).run(0.5);
    story.send(Command::set_world("guarded", true)).run(0.5);
    assert_eq!(
        (story.goals[0].outcome, story.goals[0].reason),
        (Some(Outcome::Failed), Some(Reason::Condition))
    );
}

#[test]
fn a_seat_is_on_the_menu_until_another_has_reached_it() {
    for (seconds, is_listed) in [(0.5, true), (4.0, false)] {
        let mut story = parlour();
        story.send(Command::spawn("bea", "guest", [-3.0, 0.0, 4.0]));
        story.send(Command::perform("bea", "sit").object("near")).run(seconds);
        assert_eq!(menu(&story).contains(&"Sit down near seat".to_owned()), is_listed);
        story.send(Command::choose("ada", "sit").object("near")).tick();
        assert_eq!(story.goal("bea", "sit").reason, is_listed.then_some(Reason::Evicted));
    }
}
