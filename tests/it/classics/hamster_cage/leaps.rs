//! The step `leap`.

use drama_princess::{Command, Outcome, Reason};

use super::pet;
use crate::support::{Story, assert_between, distance, scene};

const LANDING: [f32; 3] = [3.0, 0.0, 0.0];

/// Half-way through a leap of 2 s to the toy.
fn in_the_air(start: Command) -> Story {
    let mut story = pet(
        "",
        "[behaviour.pounce]\nstay = [{ leap = 'toy', height = 2, for = 2 }, { emit = 'landed' }]
        [cutscene.show]\ntracks.pet = [{ do = 'pounce' }]",
    );
    story.send(start).run(1.0);
    assert_between(story.at("pet")[1], 1.9, 2.0);
    story
}

fn pounce() -> Command {
    Command::perform("pet", "pounce")
}

#[test]
fn a_leap_is_a_parabola_of_its_height_and_length() {
    let mut story = in_the_air(pounce());
    while story.signals("landed").is_empty() {
        let [x, y, _] = story.tick().at("pet");
        assert_between(y - 8.0 * (x / 3.0) * (1.0 - x / 3.0), -1e-4, 1e-4);
    }
    assert_eq!(story.at("pet"), LANDING);
    assert_between(story.signals("landed")[0], 1.99, 2.11);
}

#[test]
fn a_leap_clears_a_wall_in_the_time_that_gravity_takes_and_lands_within_the_bounds() {
    let mut story = Story::new(&format!(
        "kind.pet.actor = true\nbehaviour.pounce.stay = [{{ leap = [6, 0, 0], height = 1.225 }}]{}
        bounds = {{ min = [-5, -5], max = [5, 5] }}\nobstacles = [{{ min = [2, -5], max = [3, 5] }}]",
        scene(&[("pet", "pet", 0.0, 0.0)])
    ));
    story.send(pounce()).run(2.0);
    assert_between(story.goal("pet", "pounce").end.unwrap(), 0.98, 1.05);
    assert_between(story.at("pet")[0], 4.5, 5.0);
}

#[test]
fn an_interruption_waits_for_the_landing() {
    let mut story = in_the_air(pounce());
    story.send(Command::go_to("pet", [3.0, 0.0, 9.0])).run(0.5);
    assert!(story.goals.len() == 1 && story.at("pet")[1] > 1.0);
    story.run(1.0);
    assert_eq!(story.goal("pet", "pounce").reason, Some(Reason::Replaced));
    assert_eq!(story.at("pet")[..2], LANDING[..2]);
}

#[test]
fn haste_puts_a_leaper_on_the_ground() {
    let mut ordered = in_the_air(pounce());
    ordered.send(Command::go_to("pet", LANDING).at_once()).tick();
    assert_eq!(ordered.at("pet"), LANDING);
    let mut skipped = in_the_air(Command::play_cutscene("show"));
    skipped.send(Command::skip_cutscene("show")).tick();
    assert_eq!((skipped.at("pet"), skipped.signals("landed").len()), (LANDING, 1));
}

#[test]
fn nothing_leaves_a_leaper_hanging() {
    for command in [
        Command::despawn("toy"),
        Command::release("pet"),
        Command::avatar("pet"),
        Command::teleport("pet", [0.0, 0.0, 5.0]),
    ] {
        let mut story = in_the_air(pounce());
        assert_eq!(story.send(command).run(3.0).at("pet"), LANDING);
    }
    let mut story = in_the_air(Command::play_cutscene("show"));
    assert_eq!(story.send(Command::abort_cutscene("show")).run(3.0).at("pet"), LANDING);
}

#[test]
fn a_paused_leaper_goes_on_from_where_it_was() {
    let mut story = in_the_air(pounce());
    let top = story.at("pet");
    assert_eq!(story.send(Command::pause("pet")).run(5.0).at("pet"), top);
    assert_between(distance(story.send(Command::resume("pet")).tick().at("pet"), top), 0.0, 0.2);
    assert_eq!(story.run(1.5).at("pet"), LANDING);
}

#[test]
fn within_scatters_the_landing_and_a_time_limit_waits_for_it() {
    let mut story =
        pet("", "[behaviour.pounce]\nfor = 0.2\nstay = [{ leap = 'toy', within = 1, for = 0.5 }]");
    let mut farthest = 0.0_f32;
    for _ in 0..40 {
        story.send(pounce()).run(0.8);
        assert_eq!(
            (story.at("pet")[1], story.goals.last().unwrap().outcome),
            (0.0, Some(Outcome::Done))
        );
        farthest = farthest.max(distance(story.at("pet"), LANDING));
    }
    assert_between(farthest, 0.8, 1.0);
}
