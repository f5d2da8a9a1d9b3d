//! A teleport that pulls an act apart ends it.

use drama_princess::{Command, Outcome, Reason};

use crate::support::{PEOPLE, SEATS, Story, scene};

const ACTS: &str = r#"
[kind.fire]
[behaviour]
hug = { stay = [{ wait = 20 }], leave = [{ emit = "left" }], partner = { stay = [{ wait = 20 }], leave = [{ emit = "left" }] } }
warm = { approach = [{ go = "object" }], stay = [{ wait = 20 }] }
chat = { group = { least = 2, most = 2 }, stay = [{ wait = 20 }] }
ponder.stay = [{ look = "object", for = 20 }]
"#;

fn begun(orders: &[(&str, &str, &str)], seconds: f64) -> Story {
    let things = [
        ("a", "person", 0.0, -3.0),
        ("b", "person", 2.0, -3.0),
        ("seat", "seat", 0.0, 0.0),
        ("fire", "fire", 3.0, 0.0),
    ];
    let mut story = Story::new(&[PEOPLE, "sight = 0\n", ACTS, SEATS, &scene(&things)].concat());
    orders.iter().for_each(|(actor, what, object)| {
        _ = story.send(Command::perform(*actor, *what).object(*object))
    });
    story.run(seconds);
    story
}

fn shift(story: &mut Story, name: &str, metres: f32) {
    let [x, y, z] = story.at(name);
    story.send(Command::teleport(name, [x + metres, y, z]));
}

#[test]
fn an_act_ends_with_its_leave_whichever_half_is_teleported() {
    for (act, object) in [("rest", "seat"), ("hug", "b"), ("warm", "fire"), ("chat", "fire")] {
        for (name, seconds) in [("a", 6.0), (object, 6.0), (object, 12.0)] {
            let orders = [("a", act, object), ("b", act, object)];
            let mut story = begun(&orders[..if act == "chat" { 2 } else { 1 }], seconds);
            shift(&mut story, name, 30.0);
            let goal = story.run(2.5).goal("a", act);
            assert_eq!(
                (goal.outcome, goal.reason),
                (Some(Outcome::Interrupted), Some(Reason::Moved)),
                "{act} {name}"
            );
            assert!(story.goals.iter().all(|goal| goal.end.is_some()), "{act} {name}");
            assert_eq!(story.plays("a", "rise").len(), usize::from(act == "rest"));
            assert_eq!(story.signals("left").len(), 2 * usize::from(act == "hug"));
        }
    }
}

#[test]
fn a_sitter_is_never_left_in_the_air_whenever_its_seat_is_teleported() {
    for tick in (0..240).step_by(7) {
        let mut story = begun(&[("a", "rest", "seat")], f64::from(tick) / 60.0);
        shift(&mut story, "seat", 5.0);
        let has_ended = story.run(8.0).goal("a", "rest").reason == Some(Reason::Moved);
        assert_eq!(has_ended, story.at("a")[0] < 4.9, "at tick {tick}");
    }
}

#[test]
fn a_seat_that_is_dragged_away_or_a_body_that_the_game_puts_elsewhere_ends_the_act_too() {
    let mut story = begun(&[("a", "rest", "seat")], 6.0);
    for _ in 0..40 {
        shift(story.tick(), "seat", 0.02);
    }
    assert_eq!(story.run(2.0).goal("a", "rest").reason, Some(Reason::Moved));

    let mut story = begun(&[("a", "rest", "seat")], 6.0);
    story.send(Command::game_body("a", true)).send(Command::report_pose(
        "a",
        [9.0, 0.0, 0.0],
        [1.0, 0.0, 0.0],
    ));
    assert_eq!(story.run(2.0).goal("a", "rest").reason, Some(Reason::Moved));
}

#[test]
fn an_act_goes_on_if_it_is_nudged_moved_as_a_whole_or_done_from_afar() {
    for (act, object, moves) in [
        ("rest", "seat", &[("seat", 0.05)][..]),
        ("rest", "seat", &[("seat", 30.0), ("a", 30.0)]),
        ("hug", "b", &[("a", 30.0), ("b", 30.0)]),
        ("ponder", "fire", &[("fire", 30.0)]),
    ] {
        let mut story = begun(&[("a", act, object)], 6.0);
        moves.iter().for_each(|(name, metres)| shift(&mut story, name, *metres));
        assert_eq!(story.run(25.0).goal("a", act).outcome, Some(Outcome::Done), "{act}");
    }
}
