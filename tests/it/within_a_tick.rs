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
fn a_reply_does_not_overrun_a_time_limit() {
    let world = r#"kind.folk = { actor = true, rest.weight = 0, tasks = [{ do = "talk" }] }
        kind.post.actor = true
        behaviour.talk = { for = 2.1, stay = [{ speak = "ask", to = "bo" }] }
        speech.ask.lines = [{ text = "Well?", for = 2.02, reply = "tell" }]
        speech.tell.lines = [{ text = "Yes.", for = 0.5 }]
        scene.spawn = [{ kind = "folk" }, { name = "bo", kind = "post", at = [1, 0, 0] }]"#;
    for (rate, story) in at_any_rate(world, 85.0) {
        assert_eq!(count(&story, Outcome::Done), 40, "at {rate}");
    }
}

fn count(story: &Story, outcome: Outcome) -> usize {
    story.goals.iter().filter(|goal| goal.outcome == Some(outcome)).count()
}

/// Ada's trait `stays` is 2.1, and that of the others as given.
fn circle(stay: &str, others: usize, stays: f64) -> String {
    format!(
        r#"kind.folk = {{ actor = true, rest.weight = 0, traits.stays = 2.1, tasks = [{{ do = "chat" }}] }}
        behaviour.chat = {{ group = {{ least = 2, most = 3 }}, stay = [{stay}, {{ emit = "paid" }}] }}
        behaviour.nod = {{ for = "stays", stay = [{{ wait = 1 }}] }}
        scene.spawn = [
          {{ name = "ada", kind = "folk", at = [2, 0, 0] }},
          {{ kind = "folk", count = {others}, within = 1, traits.stays = {stays} }},
        ]"#
    )
}

#[test]
fn two_who_stay_equally_long_in_a_circle_are_both_done() {
    for stay in [
        r#"{ play = "talk", for = "stays" }"#,
        r#"{ play = "talk" }, { wait = "stays" }, { play = false }"#,
        r#"{ wait = 2.02 }, { wait = 0.03 }"#,
        r#"{ do = "nod" }"#,
    ] {
        for (rate, story) in at_any_rate(&circle(stay, 1, 2.1), 40.0) {
            let ends = [Outcome::Done, Outcome::Interrupted].map(|it| count(&story, it));
            assert!(ends[0] > 10 && ends[1] == 0, "{stay} at {rate}: {ends:?}");
        }
    }
}

#[test]
fn one_who_would_stay_longer_is_interrupted_even_between_two_steps() {
    let stay = r#"{ wait = 2.1 }, { wait = 9, when = "stays > 3" }"#;
    for (rate, story) in at_any_rate(&circle(stay, 1, 5.0), 40.0) {
        let ends = [Outcome::Done, Outcome::Interrupted].map(|it| count(&story, it));
        assert!(ends[0] > 5 && ends[0] == ends[1], "at {rate}: {ends:?}");
    }
}

#[test]
fn stays_in_a_circle_that_goes_on_add_up_exactly() {
    for (rate, story) in at_any_rate(&circle(r#"{ wait = "stays" }"#, 2, 1000.0), 100.0) {
        assert!((45..=47).contains(&story.signals("paid").len()), "at {rate}");
    }
}

#[test]
fn a_goal_that_is_put_aside_again_and_again_loses_no_more_time_than_that_takes() {
    let world = r#"kind.clerk = { actor = true, rest.weight = 0, tasks = [
          { do = "write", cooldown = 1000 },
          { do = "cough", when = "doing(self, write)", urgency = 1, cooldown = 0.5 },
        ] }
        behaviour.write.stay = [{ wait = 20 }, { emit = "written" }]
        behaviour.cough = { suspends = true, stay = [{ wait = 0.11 }] }
        scene.spawn = [{ kind = "clerk" }]"#;
    for (rate, story) in at_any_rate(world, 40.0).filter(|(rate, _)| *rate > 10.0) {
        let coughs = story.goals.iter().filter(|goal| goal.behaviour == "cough").count();
        let took = story.signals("written")[0] - story.goals[0].start;
        let lost = took - 20.0 - 0.11 * coughs as f64;
        assert!(coughs > 20 && lost.abs() < 1.5 / rate, "at {rate}: {lost} s in {coughs} coughs");
    }
}
