//! Choosing a line, and replying to it.

use drama_princess::{Command, Game, Library};

use super::said;
use crate::support::{PEOPLE, Story, assert_between, scene};

fn world(lines: &str) -> String {
    let people = scene(&[("ada", "person", 0.0, 0.0), ("bo", "person", 2.0, 0.0)]);
    format!(
        "{PEOPLE}[speech.hello]\nlines = [{lines}]\n[behaviour.greet]\nstay = [{{ speak = 'hello' }}]
        [behaviour.dig]\nstay = [{{ wait = 100 }}]{people}vars = {{ rain = true, cold = true }}"
    )
}

fn greet(story: &mut Story, times: usize) -> Vec<String> {
    (0..times)
        .for_each(|_| _ = story.send(Command::perform("ada", "greet").object("bo")).run(10.0));
    said(story).iter().map(|line| line.replace("ada: ", "")).collect()
}

#[test]
fn the_most_specific_line_that_is_not_spent_wins() {
    let mut story = Story::new(&world(
        "{ text = 'Hi, {object}' }, { text = 'Wet', when = 'world.rain', cooldown = 25 }, \
         { text = 'Foul', when = 'world.rain and world.cold', once = true }, { text = 'Dry', when = 'not world.rain', priority = 9 }",
    ));
    assert_eq!(greet(&mut story, 5), ["Foul", "Wet", "Hi, bo", "Hi, bo", "Wet"]);
}

#[test]
fn equals_take_turns_and_none_comes_twice_running() {
    for seed in 0..10 {
        let mut story = Story::with(
            &world("{ text = 'A' }, { text = 'B' }, { text = 'C' }"),
            seed,
            Game::new(),
        );
        story.rate = 2.0;
        let mut lines = greet(&mut story, 12);
        assert!(lines.windows(2).all(|pair| pair[0] != pair[1]), "{lines:?}");
        for round in lines.chunks_mut(3) {
            round.sort();
            assert_eq!(round, ["A", "B", "C"]);
        }
    }
}

#[test]
fn replies_go_eight_deep_and_leave_the_others_goal_alone() {
    let mut story = Story::new(&world("{ text = 'You, {object}', for = 1, reply = 'hello' }"));
    story.send(Command::perform("bo", "dig"));
    let lines = greet(&mut story, 1);
    assert_eq!((lines.len(), &*lines[1]), (9, "bo: You, ada"));
    assert_between(story.goal("ada", "greet").end.unwrap(), 9.0, 9.05);
    assert_eq!(story.goal("bo", "dig").end, None);
}

#[test]
fn a_once_line_with_an_id_stays_spent_when_it_is_reworded() {
    let text = world("{ text = 'Helo', line = 'first', once = true }");
    let mut story = Story::new(&text);
    greet(&mut story, 1);
    let patched = Library::from_text(&text.replace("Helo", "Hello")).unwrap();
    assert_eq!(patched.losses_from(story.stage.library()), []);
    story.stage.reload(&patched).unwrap();
    assert_eq!(greet(&mut story, 1), ["Helo"]);
    assert_eq!(
        Library::from_text(&text.replace("first", "other")).unwrap().losses_from(&patched).len(),
        1
    );
}

#[test]
fn nobody_replies_from_a_cut_scene_from_afar_or_over_its_own_line() {
    let text = world("{ text = 'Hi', for = 1, reply = 'back' }")
        + "\n[speech.back]\nlines = [{ text = 'Ho', for = 4 }]\n[cutscene.pose]\ntracks.bo = [{ wait = 20 }]
        [behaviour.muse]\nstay = [{ speak = 'back' }]";
    for (command, lines, end) in [
        (Command::play_cutscene("pose"), 1, 1.0),
        (Command::teleport("bo", [500.0, 0.0, 0.0]), 1, 1.0),
        (Command::perform("bo", "muse"), 3, 8.0),
    ] {
        let mut story = Story::new(&text);
        assert_eq!(greet(story.send(command), 1).len(), lines);
        assert_between(story.goal("ada", "greet").end.unwrap(), end, end + 0.1);
    }
}

#[test]
fn a_shared_cooldown_holds_for_those_around_too() {
    for (shared, second) in [(true, "bo: Hi"), (false, "bo: Wet")] {
        let mut story = Story::new(&world(&format!(
            "{{ text = 'Hi' }}, {{ text = 'Wet', priority = 1, cooldown = 15, shared = {shared} }}"
        )));
        for (speaker, other) in [("ada", "bo"), ("bo", "ada"), ("ada", "bo")] {
            story.send(Command::perform(speaker, "greet").object(other)).run(10.0);
        }
        assert_eq!(said(&story), ["ada: Wet", second, "ada: Wet"]);
    }
}

#[test]
fn a_shared_line_is_spent_only_near_where_it_was_said_also_after_a_load() {
    let ways = [[1.0, 0.0], [-1.0, 0.0], [0.0, -1.0], [-0.6, -0.8]];
    for (spent, [east, south]) in ["cooldown = 100", "once = true"].into_iter().cycle().zip(ways) {
        let mut story = Story::new(&world(&format!(
            "{{ text = 'Hi' }}, {{ text = 'Wet', priority = 1, {spent}, shared = true }}"
        )));
        greet(&mut story, 1);
        let save = story.stage.save();
        story.stage.load(&save).unwrap();
        for metres in [49.0, 51.0] {
            story.send(Command::teleport("bo", [metres * east, 0.0, metres * south]));
            story.send(Command::perform("bo", "greet")).run(10.0);
        }
        assert_eq!(said(&story), ["ada: Wet", "bo: Hi", "bo: Wet"]);
    }
}

#[test]
fn there_is_no_reply_through_a_wall() {
    let wall = "\nobstacles = [{ min = [0.9, -9], max = [1.1, 9] }]";
    for (more, lines) in [("", 2), (wall, 1)] {
        let lines_of = "{ text = 'Hi', reply = 'answer' }";
        let answer = "\n[speech.answer]\nlines = [{ text = 'Ho' }]";
        let mut story = Story::new(&format!("{}{more}{answer}", world(lines_of)));
        assert_eq!(greet(&mut story, 1).len(), lines);
    }
}
