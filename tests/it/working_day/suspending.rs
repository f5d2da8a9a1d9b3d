//! Putting a Goal aside, and coming back to it.

use drama_princess::{Command, EventKind, Library, Outcome, Reason};

use super::history;
use crate::support::{PEOPLE, SEATS, Story, assert_between, distance, scene};
use crate::trust::chaos::Dice;

const INTERRUPTIONS: &str = r#"
[kind.bench]
slots = [{ at = [0, 0, -0.7] }]
[behaviour.saw]
approach = [{ go = "object" }]
stay = [{ play = "saw", for = 10 }, { emit = "sawn" }]
[behaviour.nod]
suspends = true
stay = [{ play = "nod", for = 2 }]
[behaviour.peek]
suspends = true
stay = [{ go = [6, 0, -6] }]
[behaviour.yawn]
stay = [{ play = "yawn", for = 1 }]
[behaviour.talk]
suspends = true
approach = [{ go = "object" }]
stay = [{ play = "speak", for = 2 }]
partner.stay = [{ play = "listen", for = 2 }]
[shock.cough]
offers = [{ do = "nod" }]
[cutscene.word]
suspends = true
tracks.ada = [{ play = "nod", for = 2 }]
"#;

fn world(more: &str) -> String {
    let things = [
        ("ada", "person", 0.0, -2.0),
        ("bea", "person", 2.0, -2.0),
        ("stool", "seat", 0.0, 0.0),
        ("bench", "bench", -3.0, 0.0),
    ];
    // Nobody sits down unless told to.
    let seats = SEATS.replace(r#"{ do = "rest" }"#, r#"{ do = "rest", weight = 0 }"#);
    format!("{PEOPLE}{more}{seats}{INTERRUPTIONS}{}vars.go = true", scene(&things))
}

fn busy(behaviour: &str, object: &str) -> Story {
    let mut story = Story::new(&world(""));
    story.send(Command::perform("ada", behaviour).object(object)).run(5.0);
    story
}

#[test]
fn a_seated_actor_goes_on_where_she_was_at_any_moment_and_rate() {
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let rate = dice.of(&[7.0, 30.0, 60.0]);
        let moment = 2.0 + dice.below(170) as f64 / 10.0;
        let command = dice.of(&[Command::perform("ada", "nod"), Command::play_cutscene("word")]);
        let ends = [None, Some(command)].map(|command| {
            let mut story = Story::new(&world(""));
            story.rate = rate;
            story.send(Command::perform("ada", "rest").object("stool")).run(moment);
            command.into_iter().for_each(|command| story.stage.send(command));
            story.run(30.0);
            assert_eq!(
                (story.plays("ada", "sink").len(), story.plays("ada", "rise").len()),
                (1, 1)
            );
            assert_eq!(story.times(|event| matches!(event, EventKind::Claim { .. })).len(), 1);
            story.goal("ada", "rest").end.unwrap()
        });
        assert_between(ends[1] - ends[0], 2.0 - 2.0 / rate, 2.0 + 2.0 / rate);
    }
}

#[test]
fn an_act_for_two_leaves_the_partner_in_her_seat() {
    let mut story = Story::new(&world(
        "tasks = [{ do = 'rest', object = 'stool', claim = true, when = \"name(self) == 'ada'\" }]",
    ));
    let seat = story.run(5.0).at("ada");
    story.send(Command::perform("bea", "talk").object("ada")).run(8.0);
    let expected = ["begin rest", "suspend rest", "begin talk", "end talk", "resume rest"];
    assert_eq!(history(&story, "ada"), expected);
    assert_eq!((story.at("ada"), story.plays("ada", "lounge").len()), (seat, 2));
}

#[test]
fn a_reaction_suspends_what_the_actor_chose() {
    let mut story = Story::new(&world(
        "tasks = [{ do = 'saw', object = 'bench', when = \"name(self) == 'ada'\" }]",
    ));
    story.run(5.0).send(Command::shock("cough", "bea").to("ada")).run(3.0);
    assert_eq!(
        history(&story, "ada"),
        ["begin saw", "suspend saw", "begin nod", "end nod", "resume saw"]
    );
}

#[test]
fn she_walks_back_to_her_slot_and_the_work_waits_for_her() {
    let mut story = busy("saw", "bench");
    let (slot, worked) = (story.at("ada"), 5.0 - story.plays("ada", "saw")[0]);
    story.send(Command::perform("ada", "peek"));
    story.run_until(30.0, |story| story.plays("ada", "saw").len() == 2);
    assert!(distance(story.at("ada"), slot) < 0.05);
    let back = story.stage.time();
    assert_between(story.run(12.0).signals("sawn")[0] - back + worked, 9.9, 10.1);
}

#[test]
fn a_seat_is_left_before_the_first_stride() {
    let mut story = busy("rest", "stool");
    let seat = story.at("ada");
    story.send(Command::perform("ada", "peek"));
    story.run_until(5.0, |story| story.at("ada") != seat);
    assert_eq!(story.goal("ada", "rest").outcome, Some(Outcome::Interrupted));
    assert_between(story.stage.time() - story.plays("ada", "rise")[0], 1.0, 2.0);
}

#[test]
fn what_does_not_suspend_ends_all_that_is_aside_with_its_leave() {
    let mut story = busy("rest", "stool");
    story.send(Command::perform("ada", "nod")).run(1.0);
    story.send(Command::perform("ada", "yawn")).run(4.0);
    assert_eq!(story.goal("ada", "rest").reason, Some(Reason::Replaced));
    assert!(story.plays("ada", "rise")[0] + 0.99 < story.plays("ada", "yawn")[0]);
}

#[test]
fn a_fifth_ends_the_lowest() {
    let mut story = busy("saw", "bench");
    for aside in [1, 2, 3, 4, 4] {
        assert_eq!(story.goal("ada", "saw").end, None);
        story.send(Command::perform("ada", "nod")).run(0.2);
        assert_eq!(story.stage.actor("ada").unwrap().suspended_goals().count(), aside);
    }
    assert_eq!(story.goal("ada", "saw").outcome, Some(Outcome::Interrupted));
}

#[test]
fn a_goal_whose_object_or_condition_has_gone_does_not_go_on() {
    let task = "tasks = [{ do = 'rest', object = 'stool', claim = true, while = 'world.go', when = \"name(self) == 'ada'\" }]";
    for (change, reason) in [
        (Command::despawn("stool"), Reason::Vanished),
        (Command::set_world("go", false), Reason::Condition),
    ] {
        let mut story = Story::new(&world(task));
        story.run(5.0).send(Command::perform("ada", "nod")).run(0.5).send(change).run(4.0);
        assert_eq!(story.goal("ada", "rest").reason, Some(reason));
        assert_eq!(story.plays("ada", "rise").len(), 1);
    }
}

#[test]
fn a_suspended_goal_runs_its_leave_when_it_is_streamed_out_or_edited() {
    let text = world("").replace(r#"{ play = "rise", for = 1 }"#, "{ emit = 'up' }");
    let edited =
        Library::from_text(&text.replace("lounge\", for = 20 }", "a\" }, { wait = 9 }")).unwrap();
    for is_edited in [false, true] {
        let mut story = Story::new(&text);
        story.send(Command::perform("ada", "rest").object("stool")).run(5.0);
        story.send(Command::perform("ada", "nod")).run(0.5);
        if is_edited {
            story.stage.reload(&edited).unwrap();
        } else {
            story.send(Command::stream_out("ada"));
        }
        assert_eq!(story.run(3.0).signals("up").len(), 1);
    }
}

#[test]
fn a_stick_or_a_released_order_does_not_come_back_after_a_cut_scene() {
    for (order, releases) in [
        (Command::follow_input("ada", [1.0, 0.0, 0.0]), false),
        (Command::go_to("ada", [40.0, 0.0, 0.0]), true),
    ] {
        let mut story = Story::new(&world(""));
        story.send(order).run(1.0).send(Command::play_cutscene("word")).run(0.5);
        if releases {
            story.send(Command::release("ada"));
        }
        assert_eq!(story.run(3.0).goal("ada", "word").outcome, Some(Outcome::Done));
        assert!(
            story.stage.actor("ada").unwrap().goal().is_none() && story.rejections().is_empty()
        );
    }
}
