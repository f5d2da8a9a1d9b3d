//! The village's ground.

use drama_princess::{Command, Stage};

use super::{LIBRARY, village, village_at};
use crate::support::{Story, distance};

#[test]
fn the_files_and_the_ground_give_no_warning() {
    assert_eq!((LIBRARY.warnings(), village(0).stage.ground_warnings()), (Vec::new(), Vec::new()));
}

#[test]
fn the_only_ground_above_the_street_is_the_inns_and_the_lofts() {
    let story = village(0);
    for radius in [0.25, 0.3] {
        let corners = story.stage.ground_polygons(radius).flatten();
        for [x, y, z] in corners.filter(|corner| corner[1] > 0.5) {
            let is_in_inn = (-8.0..8.0).contains(&x) && (-21.0..-11.0).contains(&z) && y < 3.2;
            let is_in_loft = (15.0..25.0).contains(&x) && (-22.0..-18.0).contains(&z) && y < 2.8;
            assert!(is_in_inn || is_in_loft, "{x} {y} {z}");
        }
    }
}

#[test]
fn at_night_the_gate_lets_only_the_watch_out() {
    let can_leave =
        |hour, actor| village_at(0, hour).stage.path(actor, "turnips").unwrap().is_some();
    assert_eq!(
        [can_leave(9.0, "Robin"), can_leave(23.0, "Robin"), can_leave(23.0, "Maud")],
        [true, false, true]
    );
}

#[test]
fn one_who_is_shut_out_is_let_in_and_the_gate_is_locked_again() {
    let mut story = village_at(0, 23.0);
    story
        .send(Command::teleport("Robin", [36.0, 0.0, 0.0]))
        .send(Command::go_to("Robin", "square"));
    story.run_until(40.0, |story| story.at("Robin")[0] < 25.0);
    story.run_until(90.0, |story| story.stage.path("Robin", "turnips").unwrap().is_none());
}

#[test]
fn a_stick_takes_the_player_into_the_inn_and_up_the_ladder() {
    let mut story = village_at(0, 3.0);
    let north = Command::follow_input("Robin", [0.0, 0.0, -1.0]);
    story.send(Command::release("Robin")).send(Command::teleport("Robin", [0.0, 0.0, -8.0]));
    story.send(north).run_until(12.0, |story| story.at("Robin")[2] < -13.0);
    story.send(Command::teleport("Robin", [22.0, 0.0, -15.0]));
    story.run_until(10.0, |story| story.at("Robin")[1] > 2.5 && story.at("Robin")[2] < -20.0);
}

#[test]
fn one_gets_into_a_bed_beside_a_sleeper_at_any_rate() {
    for rate in [4.0, 7.0, 10.0, 15.0, 60.0] {
        let mut story = Story::new(
            r#"
kind.person.actor = true
kind.bed = { solid = true, box = [0.9, 0.45, 1.9], slots = [{ at = [0, 0, 0] }], offers = [{ do = "sleep", weight = 0 }] }
behaviour.sleep = { approach = [{ go = "object" }], stay = [{ play = "sleep", for = 99 }] }
[scene]
bounds = { min = [-1, -1.2], max = [6, 6] }
spawn = [
  { name = "left", kind = "bed" }, { name = "right", kind = "bed", at = [1.6, 0, 0] },
  { name = "ada", kind = "person", at = [1.6, 0, 2] }, { name = "bo", kind = "person", at = [1.7, 0, 4] },
]
"#,
        );
        story.rate = rate;
        for (name, bed) in [("ada", "right"), ("bo", "left")] {
            story.send(Command::perform(name, "sleep").object(bed)).run(6.0);
            assert_eq!(story.stage.actor(name).unwrap().clip(), Some("sleep"), "{name} at {rate}");
        }
    }
}

#[test]
fn one_who_is_busy_makes_way_for_one_who_cannot_get_round_to_bed() {
    let sweeper = "kind.sweeper = { actor = true, tasks = [{ do = 'sweep_on' }] }
        behaviour.sweep_on.stay = [{ play = 'sweep', for = 900 }]";
    let library = LIBRARY.with_texts([("sweeper.toml", sweeper)]).unwrap();
    for at in [[-6.41, 0.0, 14.96], [-6.5, 0.0, 15.0]] {
        let mut story = Story::of(Stage::new(&library, 0).unwrap());
        story.send(Command::despawn("Hilda")).send(Command::spawn("Sam", "sweeper", at));
        story.send(Command::teleport("Bram", [-5.0, 0.0, 12.8])).run(0.5);
        story.send(Command::perform("Bram", "sleep").object("bakery/bed_1"));
        story.run_until(9.0, |story| distance(story.at("Bram"), [-7.4, 0.0, 16.8]) < 0.1);
    }
}
