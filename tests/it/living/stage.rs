//! Ticking, spawning, pausing, and what a Stage refuses.

use drama_princess::{Command, ErrorKind, EventKind};

use super::{ada, assert_near, by_a_seat, deeds, phase, reach};
use crate::support::{SEATS, Story, distance};

#[test]
fn a_numbered_name_is_never_given_twice() {
    let mut stage =
        Story::new("kind.stone = {}\nscene.spawn = [{ kind = 'stone', count = 2 }]").stage;
    let next = |stage: &mut drama_princess::Stage, gone: &str| {
        stage.despawn(gone).unwrap();
        let id = stage.spawn_numbered("stone", [0.0; 3]).unwrap();
        stage.name(id).unwrap().to_owned()
    };
    assert_eq!(next(&mut stage, "stone-1"), "stone-3");
    stage.spawn("stone-4", "stone", [0.0; 3]).unwrap();
    assert_eq!(next(&mut stage, "stone-4"), "stone-5");
}

#[test]
fn a_bad_dt_is_an_error_that_changes_nothing_and_keeps_the_commands() {
    let mut story = by_a_seat();
    let before = story.run(1.0).send(Command::perform("ada", "hum")).stage.hash();
    for dt in [f64::NAN, f64::INFINITY, -0.01, 3600.1, f64::MAX] {
        assert_eq!(story.stage.tick(dt).unwrap_err().kind(), ErrorKind::Invalid);
    }
    for time in [f64::NAN, f64::INFINITY, -1.0, 0.5, 1e9] {
        assert_eq!(story.stage.tick_to(time).unwrap_err().kind(), ErrorKind::Invalid);
    }
    assert_eq!(story.stage.hash(), before);
    assert_eq!(deeds(story.tick(), "ada"), ["rest", "hum"]);
}

#[test]
fn the_story_goes_on_through_the_longest_ticks_and_the_shortest() {
    let mut story = by_a_seat();
    for dt in [3600.0, 1e-300, 1e-9, 0.0].repeat(12) {
        story.stage.tick(dt).unwrap();
        story.record();
    }
    assert!(story.plays("ada", "rise").len() >= 2);
}

#[test]
fn a_tick_of_no_time_applies_commands_and_moves_nobody() {
    let mut story = by_a_seat();
    let before = story.run(0.5).at("ada");
    story.send(Command::go_to("ada", [0.0, 0.0, 9.0])).stage.tick(0.0).unwrap();
    assert_eq!(deeds(story.record(), "ada"), ["rest", "go_to"]);
    assert_eq!(story.at("ada"), before);
}

#[test]
fn a_command_that_cannot_be_carried_out_is_rejected_and_changes_nothing() {
    let nan = [f32::NAN, 0.0, 0.0];
    for (command, why) in [
        (Command::go_to("adda", [0.0; 3]), "did you mean `ada`?"),
        (Command::go_to("ada", nan), "not finite"),
        (Command::go_to("ada", "ada"), "its own object"),
        (Command::go_to("ada", [0.0; 3]).facing([0.0, 1.0, 0.0]), "points nowhere"),
        (Command::go_to("seat", [0.0; 3]), "not an actor"),
        (Command::follow_input("ada", nan), "not finite"),
        (Command::perform("ada", "humm"), "did you mean `hum`?"),
        (Command::perform("ada", "rest"), "needs an `object`"),
        (Command::release("ada").at_once(), "does not apply"),
        (Command::spawn("ada", "person", [0.0; 3]), "in use"),
        (Command::spawn("a.b", "person", [0.0; 3]), "cannot be an object's name"),
        (Command::spawn("bea", "persn", [0.0; 3]), "did you mean `person`?"),
        (Command::teleport("ada", [1e30, 0.0, 0.0]), "m out"),
        (Command::teleport("ada", [1.0; 3]).facing(nan), "not finite"),
        (Command::set_world("n", f64::NAN), "not finite"),
        (Command::set_world("on", 1), "not a number"),
        (Command::set("ada", "nothing", 1), "no drive or trait"),
        (Command::set_affection("ada", "seat", f32::NAN), "from -1 to 1"),
        (Command::shock("bang", [0.0; 3]), "no Shock"),
        (Command::pause("seat"), "not an actor"),
    ] {
        let (mut story, mut undisturbed) = (by_a_seat(), by_a_seat());
        story.tick().send(command.with_id(7)).tick();
        assert!(
            matches!(&story.rejections()[..], [only] if only.contains(why)),
            "{why}: {:?}",
            story.rejections()
        );
        assert_eq!(story.stage.events()[0].command_id, Some(7));
        assert_eq!(story.stage.hash(), undisturbed.tick().tick().stage.hash(), "{why}");
    }
}

#[test]
fn a_stale_id_stays_an_error_when_its_name_and_its_place_are_reused() {
    let mut story = by_a_seat();
    let old = story.tick().stage.find("ada").unwrap();
    story.stage.despawn(old).unwrap();
    assert_eq!(story.tick().stage.name(old), Some("ada"));
    let new = story.run(0.1).stage.spawn("ada", "person", [0.0; 3]).unwrap();
    assert_ne!(old, new);
    assert_eq!(story.stage.actor(old).unwrap_err().kind(), ErrorKind::Stale);
    assert_eq!(story.stage.despawn(old).unwrap_err().kind(), ErrorKind::Stale);
    assert_eq!(story.stage.actor(new).unwrap().affection(old), None);
    story.send(Command::go_to(old, [0.0; 3])).send(Command::go_to(new, old)).tick();
    assert_eq!(story.rejections().len(), 2);
}

#[test]
fn drives_follow_their_rates_within_their_ranges() {
    let mut story =
        ada("drives = { up.rate = 0.1, down = { start = 1, rate = -1, min = -2 } }", "", &[]);
    let actor = story.run(4.0).stage.actor("ada").unwrap();
    assert_near(actor.number("up").unwrap(), 0.4);
    assert_near(actor.number("down").unwrap(), -2.0);
    story.send(Command::set("ada", "up", 7)).tick();
    assert_near(story.stage.actor("ada").unwrap().number("up").unwrap(), 1.0);
}

fn restless() -> Story {
    let person = "drives.age = { rate = 1, max = 1000 }\ntasks = [{ do = 'roam' }]";
    let tables =
        format!("{SEATS}[behaviour.roam]\nstay = [{{ wander = 3 }}, {{ wait = [0.5, 2] }}]");
    ada(person, &tables, &[("seat", "seat", 2.0, 0.0)])
}

fn doings(story: &Story) -> Vec<&EventKind> {
    story.events.iter().map(|event| &event.kind).collect()
}

#[test]
fn a_paused_actor_stands_still_in_time_and_resumes_unchanged() {
    let mut unpaused = restless();
    unpaused.run(40.0);
    for pause_at in [0.5, 1.7, 4.0, 9.0, 26.0] {
        let mut story = restless();
        story.run(pause_at).send(Command::pause("ada")).tick();
        let read = |story: &Story| {
            let ada = story.stage.actor("ada").unwrap();
            (ada.position(), ada.gaze(), ada.number("age"), story.events.len())
        };
        let frozen = read(&story);
        assert_eq!(read(story.run(10.0)), frozen);
        story.send(Command::resume("ada")).run(40.0 - pause_at);
        assert_eq!(doings(&story), doings(&unpaused), "paused at {pause_at}");
        assert_near(distance(story.at("ada"), unpaused.at("ada")), 0.0);
    }
}

#[test]
fn a_world_paused_by_ticks_of_no_time_resumes_unchanged() {
    let mut story = restless();
    for _ in 0..40 {
        story.run(0.5).stage.tick(0.0).unwrap();
        assert_eq!(story.stage.events(), []);
    }
    assert_eq!(story.stage.hash(), restless().run(20.0).stage.hash());
}

#[test]
fn an_order_waits_for_a_paused_actor_and_a_shock_passes_it_by() {
    let tables = format!("{SEATS}[shock.bang]\nfade = 0\noffers = [{{ do = 'nap' }}]");
    let mut story = ada("", &tables, &[("seat", "seat", 2.0, 0.0)]);
    reach(&mut story, "stay").send(Command::pause("ada")).send(Command::shock("bang", "seat"));
    assert_eq!(phase(story.send(Command::go_to("ada", [0.0; 3])).run(3.0)), Some("stay"));
    assert_eq!(
        deeds(story.send(Command::resume("ada")).run(5.0), "ada"),
        ["rest", "go_to", "rest"]
    );
}
