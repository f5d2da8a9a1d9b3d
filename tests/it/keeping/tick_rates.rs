//! The same at any tick rate, and at any distance from the origin.

use drama_princess::Command;

use super::number;
use crate::support::{PEOPLE, Story, assert_between, distance, scene};

const RATES: [f64; 5] = [20.0, 24.0, 30.01, 60.0, 144.0];

fn story(world: &str, rate: f64) -> Story {
    let mut story = Story::new(
        &[
            PEOPLE,
            world,
            &scene(&[("ada", "person", 0.0, 0.0), ("bo", "person", 5.0, 0.0)]),
            "vars.n = 0",
        ]
        .concat(),
    );
    story.rate = rate;
    story
}

#[test]
fn the_durations_of_every_sort_of_step_add_up() {
    for lap in [
        "{ wait = 0.1 }",
        "{ wait = 0.01 }, { wait = 0.09 }",
        "{ play = 'nod', for = 0.07 }, { say = 'Hm', for = 0.03 }",
        "{ await = 'cue', limit = 0.04 }, { play = 'nod', until_marker = 'end', limit = 0.06 }",
        "{ do = 'brief' }",
        "{ follow = 'bo', for = 0.1 }",
        "{ leap = [0, 0, 0], for = 0.1 }",
        "{ wander = 0.1, for = 0.1 }",
    ] {
        for rate in RATES {
            let world = format!(
                "[behaviour]\nbrief = {{ for = 0.1, stay = [{{ wait = 5 }}] }}
                count.stay = [{{ emit = 'mark' }}, {{ repeat = [{lap}], times = 100 }}, {{ emit = 'mark' }}]"
            );
            let marks = story(&world, rate)
                .send(Command::perform("ada", "count"))
                .run(10.5)
                .signals("mark");
            assert!(
                marks.len() == 2 && (marks[1] - marks[0] - 10.0).abs() < 1.01 / rate,
                "{lap} at {rate}: {marks:?}"
            );
        }
    }
}

#[test]
fn the_turns_of_a_dialogue_add_up() {
    let turns = |turn: &str| turn.repeat(50);
    let world = format!(
        "[cutscene.talk]\ntracks.ada = [{{ emit = 'mark' }}, {} {{ emit = 'mark' }}]\ntracks.bo = [{}]",
        turns("{ say = 'a', for = 0.11 }, { meet = 'x' }, { meet = 'y' }, "),
        turns("{ meet = 'x' }, { say = 'b', for = 0.09 }, { meet = 'y' }, "),
    );
    for rate in RATES {
        let marks =
            story(&world, rate).send(Command::play_cutscene("talk")).run(10.5).signals("mark");
        assert!(
            marks.len() == 2 && (marks[1] - marks[0] - 10.0).abs() < 1.01 / rate,
            "at {rate}: {marks:?}"
        );
    }
}

#[test]
fn a_lap_or_a_goal_that_takes_no_time_comes_round_20_times_a_second() {
    let count = "{ add = 'world.n', by = 1 }, { wait = 1, when = false }";
    for (task, stay) in [
        ("", format!("{{ repeat = [{count}] }}")),
        ("", format!("{count}, {{ next = 'spin' }}")),
        ("tasks = [{ do = 'spin' }]\nrest.weight = 0", count.to_owned()),
    ] {
        for rate in RATES {
            let mut story = story(&format!("{task}\n[behaviour.spin]\nstay = [{stay}]"), rate);
            story.send(Command::despawn("bo")).send(Command::perform("ada", "spin")).run(10.0);
            let laps = number(&story.stage, "n");
            assert!((198.0..=203.0).contains(&laps), "{stay} at {rate}: {laps}");
        }
    }
}

#[test]
fn a_walk_keeps_its_speed_and_direction_far_from_the_origin() {
    for (far, ground) in [
        (6400.0, ""),
        (900_000.0, ""),
        (6400.0, "bounds = { min = [6300, 6300], max = [6500, 6500] }"),
    ] {
        for order in [
            Command::follow_input("ada", [0.96, 0.0, 0.28]),
            Command::go_to("ada", [far + 48.0, 0.0, far + 14.0]),
        ] {
            let mut story = Story::new(
                &[PEOPLE, "speed = 0.5", &scene(&[("ada", "person", far, far)]), ground].concat(),
            );
            story.rate = 144.0;
            story.send(order).run(20.0);
            assert_between(
                distance(story.at("ada"), [far + 9.6, 0.0, far + 2.8]),
                0.0,
                0.01 + f64::from(far) * 2e-7,
            );
        }
    }
}

#[test]
fn walks_add_up_at_any_rate() {
    for (between, seconds) in [("", 0.0), ("{ wait = 0.25 },", 0.25)] {
        for rate in [20.0, 30.01, 144.0] {
            let mut story = crate::support::Story::new(&format!(
                "kind.p.actor = true\nscene.spawn = [{{ name = 'a', kind = 'p' }}]
                behaviour.pace.stay = [{{ repeat = [{{ go = [1, 0, 0] }}, {between} {{ go = [0, 0, 0] }}], times = 30 }}]"
            ));
            story.rate = rate;
            story.send(drama_princess::Command::perform("a", "pace")).run(60.0);
            let error = story.goal("a", "pace").end.unwrap() - 30.0 * (2.0 / 1.4 + seconds);
            assert!(error.abs() < 0.1, "{error} s at {rate}");
        }
    }
}

#[test]
fn turns_add_up_at_any_rate() {
    // A quarter turn takes 0.25 s. A walker begins its last turn 0.3 s before it arrives.
    let walk = |x: u8| {
        format!("{{ go = [{x}, 0, 0], speed = 1, facing = [{}, 0, 0] }}", 1 - 2 * i32::from(x))
    };
    for (lap, seconds) in [
        ("{ face = [9, 0, 0] }, { face = [0, 0, -9] }".to_owned(), 0.5),
        ("{ face = [9, 0, 0] }, { wait = 0.11 }, { face = [0, 0, -9] }".to_owned(), 0.61),
        (
            "{ go = [0, 0, 0], facing = [1, 0, 0] }, { go = [0, 0, 0], facing = [0, 0, -1] }"
                .to_owned(),
            0.5,
        ),
        (format!("{}, {}", walk(1), walk(0)), 2.4),
    ] {
        for rate in RATES {
            let world = format!(
                "turn_speed = 360\n[behaviour.spin]\nstay = [{{ repeat = [{lap}], times = 20 }}]"
            );
            let mut story = story(&world, rate);
            story.send(Command::perform("ada", "spin")).run(24.0 * seconds);
            let error = story.goal("ada", "spin").end.unwrap() - 20.0 * seconds;
            assert!(error.abs() < 1.5 / rate, "{lap} at {rate}: {error} s");
        }
    }
}
