//! What falls into one tick, or one step of a skip, happens in the order of its exact times.

use drama_princess::{Command, Outcome};

use crate::support::Story;

/// Each rate, and then a skip.
fn at_any_rate(world: &str, seconds: f64) -> impl Iterator<Item = (f64, Story)> {
    [4.0, 20.0, 30.01, 60.0, 144.0, 0.0].into_iter().map(move |rate| {
        let mut story = Story::new(world);
        if rate == 0.0 {
            story.send(Command::skip_time(seconds)).tick();
        } else {
            story.rate = rate;
            story.run(seconds);
        }
        (rate, story)
    })
}

#[test]
fn a_step_that_ends_just_before_a_time_limit_has_its_effects_and_one_just_after_has_not() {
    let pay = r#"{ emit = "paid" }"#;
    for (limit, stay, wages) in [
        (2.11, format!("{{ wait = 2.1 }}, {pay}"), 1),
        (2.09, format!("{{ wait = 2.1 }}, {pay}"), 0),
        (6.31, format!("{{ wait = 2.1 }}, {pay}"), 3),
        (
            1.07,
            format!("{{ wait = 1.02 }}, {pay}, {{ wait = 0.03 }}, {pay}, {{ wait = 0.03 }}, {pay}"),
            2,
        ),
        (2.11, format!(r#"{{ do = "toil" }}, {pay}"#), 1),
    ] {
        let world = format!(
            r#"kind.worker = {{ actor = true, rest.weight = 0, tasks = [{{ do = "work", cooldown = [1, 3] }}] }}
            behaviour.work = {{ for = {limit}, stay = [{stay}] }}
            behaviour.toil = {{ for = 2.1, stay = [{{ wait = 100 }}] }}
            scene.spawn = [{{ name = "ada", kind = "worker" }}]"#
        );
        for (rate, story) in at_any_rate(&world, 60.0) {
            let done = story.goals.iter().filter(|goal| goal.end.is_some()).count();
            let paid = story.signals("paid").len();
            let expected = done * wages..=(done + 1) * wages - wages.min(1);
            assert!(done > 5 && expected.contains(&paid), "{limit} s at {rate}: {paid} in {done}");
        }
    }
}

#[test]
fn two_who_stay_equally_long_in_a_circle_are_both_done() {
    let world = r#"kind.folk = { actor = true, tasks = [{ do = "chat" }] }
        behaviour.chat.group = { least = 2, most = 2 }
        behaviour.chat.stay = [{ play = "talk", for = 5.1 }, { emit = "paid" }]
        scene.spawn = [{ name = "ada", kind = "folk" }, { name = "zoe", kind = "folk", at = [2, 0, 0] }]"#;
    for (rate, story) in at_any_rate(world, 90.0) {
        let count = |outcome| story.goals.iter().filter(|it| it.outcome == Some(outcome)).count();
        assert!(count(Outcome::Done) > 10 && count(Outcome::Interrupted) == 0, "at {rate}");
    }
}
