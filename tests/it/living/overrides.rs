//! `go_to`, `follow_input`, `perform` and `release`.

use drama_princess::{Command, EventKind, Gait, Outcome, Reason, Source};

use super::{ada, assert_near, by_a_seat, deeds, ending, reach};
use crate::support::{Story, assert_between, distance};

const THERE: [f32; 3] = [0.0, 0.0, 4.0];

fn velocity(story: &Story) -> [f32; 3] {
    story.stage.actor("ada").unwrap().velocity()
}

#[test]
fn after_a_scripted_walk_the_tasks_resume() {
    let mut story = ada("tasks = [{ do = 'hum' }]", "", &[]);
    story.tick().send(Command::go_to("ada", THERE)).run(5.0);
    assert_eq!(deeds(&story, "ada"), ["hum", "go_to", "hum"]);
    assert_eq!(ending(&story.goals[0]), (Outcome::Interrupted, Some(Reason::Replaced)));
    assert_eq!(
        (story.goals[1].source, story.goals[1].outcome),
        (Source::Override, Some(Outcome::Done))
    );
    assert!(distance(story.at("ada"), THERE) <= 0.25);
}

#[test]
fn a_sitter_overridden_twice_stands_once_and_obeys_the_last_order() {
    let mut story = by_a_seat();
    let seated = reach(&mut story, "stay").at("ada");
    story.send(Command::perform("ada", "hum").with_id(1)).run(0.5);
    story.send(Command::go_to("ada", THERE).with_id(2)).run(0.5);
    assert_eq!(story.at("ada"), seated);
    assert_eq!(deeds(story.run(0.1), "ada"), ["rest", "go_to"]);
    assert_eq!(story.plays("ada", "rise").len(), 1);
    let answers: Vec<_> = story.events.iter().filter(|event| event.command_id.is_some()).collect();
    assert!(matches!(answers[0].kind, EventKind::Cancelled { reason: Reason::Replaced, .. }));
    assert_eq!(
        answers.iter().map(|event| event.command_id).collect::<Vec<_>>(),
        [Some(1), Some(2)]
    );
}

#[test]
fn at_once_skips_the_time_of_enter_and_leave_but_not_their_effects() {
    let bathe = "[behaviour.bathe]\nenter = [{ wait = 5 }, { add = 'world.n', by = 1 }]
        stay = [{ add = 'world.n', by = 10 }]\nleave = [{ wait = 5 }, { add = 'world.n', by = 100 }]";
    let mut story = ada("tasks = [{ do = 'bathe' }]", bathe, &[]);
    story.run(1.0).send(Command::go_to("ada", THERE).at_once()).tick();
    assert_eq!(
        (deeds(&story, "ada"), story.stage.world_var("n")),
        (vec!["bathe", "go_to"], Some(&101.into()))
    );
    assert!(distance(story.at("ada"), [0.0; 3]) < 0.1);
}

#[test]
fn at_once_gets_an_actor_out_of_a_leave_that_never_ends() {
    let linger = "[behaviour.linger]\nleave = [{ repeat = [{ wait = 1 }, { add = 'world.n', by = 1 }], until = 'false' }]";
    let mut story = ada("tasks = [{ do = 'linger' }]", linger, &[]);
    story.run(1.0).send(Command::perform("ada", "hum").at_once()).tick();
    assert_eq!(deeds(&story, "ada"), ["linger", "hum"]);
}

#[test]
fn the_stick_scales_the_speed_steers_one_goal_and_ends_on_release() {
    let mut story = ada("speed = 2", "", &[]);
    for (stick, speed) in [(0.5, 1.0), (30.0, 2.0), (-1.0, -2.0), (0.0, 0.0)] {
        story.send(Command::follow_input("ada", [stick, 0.0, 0.0])).run(1.0);
        assert_near(velocity(&story)[0], speed);
    }
    story.send(Command::follow_input("ada", [1.0, 0.0, 0.0]).gait(Gait::Run)).run(1.0);
    assert_near(velocity(&story)[0], 5.0);
    story.send(Command::release("ada")).tick();
    assert_eq!((deeds(&story, "ada"), velocity(&story)), (vec!["follow_input"], [0.0; 3]));
    assert_eq!(ending(&story.goals[0]), (Outcome::Done, None));
}

#[test]
fn a_stick_moved_while_a_sitter_gets_up_counts_as_it_was_last() {
    let mut story = by_a_seat();
    reach(&mut story, "stay").send(Command::follow_input("ada", [1.0, 0.0, 0.0])).run(0.5);
    story.send(Command::follow_input("ada", [0.0, 0.0, -1.0])).run(1.5);
    assert_near(velocity(&story)[2], -1.4);
}

#[test]
fn taking_over_a_chase_stops_the_old_movement_in_that_tick() {
    for order in [
        Command::follow_input("ada", [0.0; 3]),
        Command::perform("ada", "hum"),
        Command::release("ada"),
    ] {
        let mut story = ada("", "", &[("bea", "person", 9.0, 0.0)]);
        story
            .send(Command::go_to("ada", "bea"))
            .send(Command::follow_input("bea", [1.0, 0.0, 0.0]));
        let before = story.run(1.0).at("ada");
        assert_eq!(story.send(order).tick().at("ada"), before);
    }
}

#[test]
fn nothing_that_the_actor_notices_interrupts_an_override() {
    let tasks = "tasks = [{ do = 'nap', urgency = 1, when = 'world.on' }]";
    let mut story = ada(tasks, "[shock.bang]\noffers = [{ do = 'read' }]", &[]);
    story.send(Command::perform("ada", "hum")).tick();
    story.send(Command::set_world("on", true)).send(Command::shock("bang", THERE)).run(2.0);
    assert_eq!(deeds(&story, "ada"), ["hum"]);
}

#[test]
fn perform_ignores_the_conditions_of_the_offer() {
    let book = "[kind.book]\noffers = [{ do = 'read', when = 'world.on', while = 'world.on' }]";
    let mut story = ada("", book, &[("book", "book", 90.0, 0.0)]);
    story.send(Command::perform("ada", "read").object("book")).run(2.0);
    assert_eq!(story.goal("ada", "read").end, None);
}

#[test]
fn release_ends_an_override_and_leaves_an_actors_own_goal_alone() {
    let mut story = ada("tasks = [{ do = 'nap' }]", "", &[]);
    story.send(Command::perform("ada", "hum")).tick();
    for _ in 0..2 {
        story.send(Command::release("ada")).tick();
    }
    assert_eq!((deeds(&story, "ada"), story.rejections()), (vec!["hum", "nap"], vec![]));
    assert_eq!(ending(&story.goals[0]), (Outcome::Interrupted, Some(Reason::Released)));
}

#[test]
fn an_order_whose_object_vanishes_while_it_waits_is_dropped() {
    let mut story = by_a_seat();
    reach(&mut story, "stay").send(Command::spawn("bea", "person", THERE));
    story.send(Command::go_to("ada", "bea")).run(0.5).send(Command::despawn("bea")).run(1.0);
    let dropped =
        story.times(|event| matches!(event, EventKind::Cancelled { reason: Reason::Vanished, .. }));
    assert_eq!((dropped.len(), deeds(&story, "ada")), (1, vec!["rest", "rest"]));
}

#[test]
fn a_teleported_walker_keeps_its_goal_and_arrives() {
    let mut story = ada("", "", &[]);
    story.send(Command::go_to("ada", THERE)).run(1.0);
    story.send(Command::teleport("ada", [7.0, 0.0, 4.0])).run(7.0);
    assert_eq!(ending(&story.goals[0]), (Outcome::Done, None));
    assert_between(story.goals[0].end.unwrap(), 5.5, 6.7);
    assert!(distance(story.at("ada"), THERE) <= 0.25);
}

#[test]
fn letting_go_of_the_stick_is_the_input_that_autopilot_counts_from() {
    for let_go in [Command::follow_input("ada", [0.0; 3]), Command::release("ada")] {
        let mut story = ada("tasks = [{ do = 'hum' }]", "", &[]);
        story.send(Command::avatar("ada").autopilot(2.0));
        story.send(Command::follow_input("ada", [1.0, 0.0, 0.0])).run(1.1).send(let_go).run(4.0);
        assert_between(story.goal("ada", "hum").start, 3.1, 3.6);
    }
}
