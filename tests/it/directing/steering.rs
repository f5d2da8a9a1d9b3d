//! Point-and-click and the stick, and the Events that answer each order.

use drama_princess::{Command, EventKind, Gait, Outcome, Reason};

use super::{Directed, HUG, STROLLERS, assert_near, trio};
use crate::support::{PEOPLE, SEATS, Story, assert_between, distance, scene};

/// What the Events with this id said, in order.
fn answers(story: &Story, id: u64) -> Vec<String> {
    let said = |kind: &EventKind| match kind {
        EventKind::Goal { .. } => "began".to_owned(),
        EventKind::GoalEnd { outcome, reason: None, .. } => outcome.to_string(),
        EventKind::GoalEnd { outcome, reason: Some(reason), .. } => format!("{outcome}: {reason}"),
        EventKind::Cancelled { reason, .. } => format!("cancelled: {reason}"),
        EventKind::Rejected { .. } => "rejected".to_owned(),
        other => format!("{other:?}"),
    };
    story
        .events
        .iter()
        .filter(|event| event.command_id == Some(id))
        .map(|event| said(&event.kind))
        .collect()
}

#[test]
fn the_stick_shows_in_the_same_tick_and_steers_one_goal() {
    let mut story = Story::new(&trio("", ""));
    let inputs = [
        ([0.0, 0.0, 1.0], Gait::Walk, 1.4),
        ([0.0, 0.0, -0.5], Gait::Walk, -0.7),
        ([0.0, 5.0, 9.0], Gait::Run, 3.5),
        ([0.0; 3], Gait::Run, 0.0),
    ];
    for (stick, gait, speed) in inputs {
        let before = story.at("ada")[2];
        story.send(Command::follow_input("ada", stick).gait(gait)).tick();
        assert_between((story.at("ada")[2] - before) * 60.0, speed - 0.01, speed + 0.01);
        story.run(0.3);
    }
    story.send(Command::release("ada")).tick();
    assert_eq!((story.goals.len(), story.goals[0].outcome), (1, Some(Outcome::Done)));
}

#[test]
fn the_stick_slides_along_a_wall() {
    let mut story = Story::new(&trio("", "obstacles = [{ min = [-20, 1], max = [20, 2] }]"));
    let [x, _, z] = story.send(Command::follow_input("ada", [-1.0, 0.0, 1.0])).run(3.0).at("ada");
    assert!(x < -2.5 && z <= 0.71, "{x}, {z}");
}

#[test]
fn go_to_starts_in_the_same_tick_and_keeps_its_gait() {
    for (gait, seconds) in [(Gait::Walk, 5.0), (Gait::Run, 2.0)] {
        let mut story = Story::new(&trio("", ""));
        story
            .send(Command::go_to("ada", [0.0, 0.0, 7.0]).gait(gait).facing([1.0, 0.0, 0.0]))
            .tick();
        assert!(story.at("ada")[2] > 0.0);
        assert_between(story.run(6.0).goals[0].end.unwrap(), seconds - 0.05, seconds + 0.1);
        assert_near(story.at("ada"), [0.0, 0.0, 7.0]);
        assert_near(story.facing("ada"), [1.0, 0.0, 0.0]);
    }
}

#[test]
fn go_to_follows_a_moving_target_for_as_long_as_it_takes() {
    let mut story = Story::new(&trio("", ""));
    story.rate = 20.0;
    story.send(Command::go_to("bea", [4.0, 0.0, 150.0]).gait(Gait::Run));
    story.send(Command::go_to("ada", "bea")).run_until(120.0, |story| {
        story.goals[..].iter().any(|goal| goal.actor == "ada" && goal.end.is_some())
    });
    assert_eq!(story.goal("ada", "go_to").outcome, Some(Outcome::Done));
    assert_between(distance(story.at("ada"), [4.0, 0.0, 150.0]), 0.6, 1.5);
}

#[test]
fn events_say_which_order_arrived_failed_or_was_replaced() {
    let mut story = Story::new(&trio("", "bounds = { min = [-10, -10], max = [10, 10] }"));
    let go = |id, z| Command::go_to("ada", [0.0, 0.0, z]).with_id(id);
    story.send(go(1, 5.0)).run(0.5).send(go(2, 1.0)).run(1.0).send(go(3, 50.0)).run(1.0);
    story.send(go(4, f32::NAN)).send(go(5, 5.0)).send(go(6, -5.0)).run(0.5);
    story.send(Command::release("ada")).tick().send(Command::go_to("ada", "cy").with_id(7)).tick();
    story.send(Command::despawn("cy")).tick().send(go(8, 5.0)).tick();
    story.send(Command::despawn("ada")).tick();
    let wanted: [&[&str]; 8] = [
        &["began", "interrupted: replaced"],
        &["began", "done"],
        &["began", "failed: unreachable"],
        &["rejected"],
        &["cancelled: replaced"],
        &["began", "interrupted: released"],
        &["began", "failed: vanished"],
        &["began", "interrupted: despawned"],
    ];
    for (id, wanted) in (1..).zip(wanted) {
        assert_eq!(answers(&story, id), wanted, "order {id}");
    }
}

#[test]
fn a_sitter_overridden_twice_stands_up_once_and_obeys_the_last_order() {
    let things = scene(&[("bea", "person", 0.0, -1.0), ("seat", "seat", 0.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, SEATS, &things].concat());
    story.run(3.0).send(Command::avatar("bea"));
    story.send(Command::go_to("bea", [2.0, 0.0, -1.0]).with_id(1)).run(0.5);
    story.send(Command::go_to("bea", [-2.0, 0.0, -1.0]).with_id(2)).run(3.0);
    assert_eq!(story.plays("bea", "rise").len(), 1);
    assert_eq!(
        (answers(&story, 1), answers(&story, 2)),
        (vec!["cancelled: replaced".into()], vec!["began".into(), "done".into()])
    );
    assert_near(story.at("bea"), [-2.0, 0.0, -1.0]);
}

#[test]
fn tasks_resume_after_a_scripted_walk() {
    let mut story = Story::new(&[STROLLERS, &scene(&[("ada", "stroller", 0.0, 0.0)])].concat());
    story.run(0.2).send(Command::go_to("ada", [2.0, 0.0, 0.0])).run(3.0);
    assert_eq!(story.goals[0].reason, Some(Reason::Replaced));
    assert_eq!(
        (story.goals[2].behaviour.as_str(), Some(story.goals[2].start)),
        ("stroll", story.goals[1].end)
    );
}

fn hug(actor: &str, object: &str) -> Command {
    Command::perform(actor, "hug").object(object)
}

/// Bea, the avatar, has been asked for a hug while she was at something that takes 2 s to leave.
fn asked_while_busy() -> Story {
    let kneel = "[behaviour.kneel]\nstay = [{ wait = 60 }]\nleave = [{ wait = 2 }]";
    let mut story = Story::new(&trio(&format!("{HUG}{kneel}"), ""));
    story.send(Command::avatar("bea")).send(Command::perform("bea", "kneel"));
    story.send(hug("ada", "bea")).run(4.0);
    story
}

#[test]
fn a_centred_stick_in_every_frame_cancels_nothing_that_an_avatar_does() {
    for order in [Command::go_to("bea", [4.0, 0.0, 2.0]), hug("bea", "cy"), Command::accept("bea")]
    {
        let mut story = asked_while_busy();
        story.send(order.with_id(1));
        for _ in 0..600 {
            story.send(Command::follow_input("bea", [0.0; 3])).tick();
        }
        assert_eq!(answers(&story, 1)[..2], ["began", "done"]);
        assert_eq!(story.doing("bea"), Some("follow_input"));
    }
}

#[test]
fn two_orders_to_hug_each_other_are_each_one_goal() {
    // Near, the first to think asks before the other has begun. Far, both have set out.
    for x in [4.0, 25.0] {
        let mut story = Story::new(&trio(HUG, ""));
        story.send(Command::teleport("bea", [x, 0.0, 3.0]));
        story.send(hug("ada", "bea").with_id(1)).send(hug("bea", "ada").with_id(2)).run(25.0);
        for id in [1, 2] {
            assert_eq!(answers(&story, id), ["began", "done"], "{x} m");
        }
        let clips = [story.plays("ada", "hug"), story.plays("bea", "hug")].concat();
        assert_eq!(clips.len(), 1);
        assert_eq!(
            clips,
            [story.plays("ada", "be_hugged"), story.plays("bea", "be_hugged")].concat()
        );
    }
}

#[test]
fn an_acceptance_that_comes_to_nothing_is_answered_in_that_tick() {
    let away = |actor| Command::go_to(actor, [0.0, 0.0, 9.0]);
    let cases = [
        (away("ada"), Reason::PartnerLeft),
        (Command::despawn("ada"), Reason::PartnerLeft),
        (away("bea"), Reason::Replaced),
        (Command::release("bea"), Reason::Released),
    ];
    for (command, wanted) in cases {
        let mut story = asked_while_busy();
        story.send(Command::accept("bea").with_id(1)).run(0.5).send(command).tick();
        let answer = story.stage.events().iter().find(|event| event.command_id == Some(1));
        assert!(
            matches!(answer.map(|event| &event.kind), Some(EventKind::Cancelled { reason, .. }) if *reason == wanted),
            "{answer:?}"
        );
        assert_eq!(answers(story.run(5.0), 1).len(), 1);
    }
}
