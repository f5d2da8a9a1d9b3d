//! Becoming an actor, and leaving it.

use drama_princess::{Command, EventKind, Outcome, Reason, Source};

use super::{Directed, HUG, STROLLERS, assert_near, trio};
use crate::support::{PEOPLE, SEATS, Story, assert_between, distance, scene};

/// Bea walks to the seat, and is through with it in about 4 s.
fn sitter() -> Story {
    let things = [("bea", "person", 0.0, -2.5), ("seat", "seat", 0.0, 0.0)];
    let mut story =
        Story::new(&[PEOPLE, &SEATS.replace("for = 20", "for = 1"), &scene(&things)].concat());
    story.rate = 20.0;
    story.tick();
    story
}

fn phase(story: &Story) -> &'static str {
    story.stage.actor("bea").unwrap().goal().unwrap().phase.as_str()
}

#[test]
fn an_actor_can_be_taken_and_left_at_every_tick_of_a_goal() {
    let mut phases = Vec::new();
    for tick in 0..80 {
        let mut story = sitter();
        story.run(f64::from(tick) / 20.0);
        let (phase, before) = (phase(&story), story.at("bea"));
        story.send(Command::avatar("bea")).run(4.0);
        assert_eq!(story.at("bea"), before, "{phase}");
        let wanted = if phase == "approach" { Some(Reason::Avatar) } else { None };
        assert_eq!((story.goals.len(), story.goals[0].reason), (1, wanted), "{phase}");
        assert_eq!(story.plays("bea", "rise").len(), usize::from(phase != "approach"));
        assert_eq!(story.doing("bea"), None);

        story.send(Command::no_avatar()).run(0.5);
        assert_eq!(story.doing("bea"), Some("rest"));
        phases.push(phase);
    }
    phases.dedup();
    assert_eq!(phases, ["approach", "enter", "stay", "leave"]);
}

#[test]
fn an_avatar_obeys_the_stick_at_every_tick_of_a_goal_once_it_has_got_up() {
    for tick in 0..80 {
        let mut story = sitter();
        story.run(f64::from(tick) / 20.0);
        let (phase, before, now) = (phase(&story), story.at("bea"), story.stage.time());
        story.send(Command::avatar("bea")).send(Command::follow_input("bea", [1.0, 0.0, 0.0]));
        story.run_until(2.1, |story| story.at("bea")[0] > before[0]);
        let ready = story.plays("bea", "rise").first().map_or(now + 0.05, |rise| rise + 1.0);
        assert_between(story.stage.time() - ready, -0.001, 0.051);
        assert_eq!(story.plays("bea", "rise").len(), usize::from(phase != "approach"));
        assert_eq!(story.stage.object("seat").unwrap().claims().count(), 0);
    }
}

#[test]
fn either_side_of_an_act_for_two_can_be_taken_at_every_tick() {
    let tables = format!("offers = [{{ do = 'hug', when = 'keen' }}]\ntraits.keen = false\n{HUG}");
    for (tick, taken) in (0..70).flat_map(|tick| [(tick, "ada"), (tick, "bea")]) {
        let pair = scene(&[("ada", "person", 0.0, 0.0), ("bea", "person", 3.0, 0.0)]);
        let mut story = Story::new(&[PEOPLE, &tables, &pair].concat());
        story.rate = 20.0;
        story.send(Command::set("ada", "keen", true)).tick().run(f64::from(tick) / 20.0);
        story.send(Command::avatar(taken)).send(Command::set("ada", "keen", false)).run(4.0);
        assert!(!story.goals.is_empty());
        for actor in story.stage.actors() {
            assert_eq!((actor.goal(), actor.partner()), (None, None), "{taken} at {tick}");
        }
    }
}

#[test]
fn taking_over_an_actor_in_a_chase_stops_it_in_that_tick() {
    let tables = "[kind.hound]\nactor = true\ntasks = [{ do = 'chase' }]\n[behaviour.chase]\nstay = [{ follow = 'hare' }]";
    let things = scene(&[("hound", "hound", 0.0, 0.0), ("hare", "person", 9.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, tables, &things].concat());
    let before = story.send(Command::go_to("hare", [40.0, 0.0, 0.0])).run(1.0).at("hound");
    assert!(before[0] > 1.0);
    story.send(Command::avatar("hound")).tick();
    assert_eq!(story.stage.actor("hound").unwrap().velocity(), [0.0; 3]);
    assert_eq!(story.run(1.0).at("hound"), before);
}

#[test]
fn an_avatar_ignores_shocks_and_keeps_its_reflexes() {
    let tables =
        "[shock.bang]\noffers = [{ do = 'duck' }]\n[behaviour.duck]\nstay = [{ wait = 1 }]";
    let mut story = Story::new(&trio(tables, ""));
    story.send(Command::avatar("ada")).send(Command::shock("bang", [1.0, 0.0, 0.0])).run(15.0);
    assert_eq!((story.goals_of("ada").len(), story.goals_of("bea").len()), (0, 1));
    let blinks = story.times(
        |kind| matches!(kind, EventKind::Blink { actor, .. } if story.name(*actor) == "ada"),
    );
    assert!(blinks.len() >= 2);
}

#[test]
fn the_former_avatar_drops_the_stick_and_lives_on_with_its_feelings() {
    let things = scene(&[("ada", "stroller", 0.0, 0.0), ("bea", "stroller", 9.0, 0.0)]);
    let mut story = Story::new(&[STROLLERS, &things].concat());
    story.send(Command::set_affection("ada", "bea", 0.8)).send(Command::avatar("ada"));
    story.send(Command::follow_input("ada", [0.0, 0.0, 1.0])).run(1.0);
    story.send(Command::avatar("bea")).tick();
    assert_eq!(story.goal("ada", "follow_input").outcome, Some(Outcome::Done));
    assert_eq!((story.doing("ada"), story.doing("bea")), (Some("stroll"), None));
    let (ada, bea) = (story.stage.actor("ada").unwrap(), story.stage.actor("bea").unwrap());
    assert_eq!((ada.player(), bea.player()), (None, Some(0)));
    assert_between(ada.affection(bea.id()).unwrap(), 0.79, 0.81);
}

#[test]
fn the_former_avatar_finishes_the_walk_that_it_was_sent_on() {
    let mut story = Story::new(&[STROLLERS, &scene(&[("ada", "stroller", 0.0, 0.0)])].concat());
    story.send(Command::avatar("ada")).send(Command::go_to("ada", [3.0, 0.0, 0.0])).run(0.5);
    story.send(Command::no_avatar()).run_until(3.0, |story| story.doing("ada") == Some("stroll"));
    assert_near(story.at("ada"), [3.0, 0.0, 0.0]);
}

#[test]
fn each_player_has_an_avatar_of_their_own() {
    let things = [
        ("ada", "stroller", 0.0, 0.0),
        ("bea", "stroller", 9.0, 0.0),
        ("cy", "stroller", 18.0, 0.0),
    ];
    let mut story = Story::new(&[STROLLERS, &scene(&things)].concat());
    let avatars =
        |story: &Story| [0, 7].map(|player| Some(story.stage.avatar(player)?.name().to_owned()));
    story.send(Command::avatar("ada")).send(Command::avatar("bea").player(7));
    story.send(Command::avatar("bea")).run(1.0);
    assert_eq!(story.rejections(), ["`bea` is the avatar of player 7"]);
    assert_eq!(avatars(&story), [Some("ada".into()), Some("bea".into())]);
    assert!(story.goals.iter().all(|goal| goal.actor == "cy"));

    story.send(Command::avatar("cy").player(7)).run(1.0);
    assert_eq!(avatars(&story), [Some("ada".into()), Some("cy".into())]);
    assert_eq!(
        [story.doing("ada"), story.doing("bea"), story.doing("cy")],
        [None, Some("stroll"), None]
    );

    story.send(Command::despawn("cy")).tick();
    assert_eq!(avatars(&story), [Some("ada".into()), None]);
    assert_eq!(
        story.times(|kind| matches!(kind, EventKind::Avatar { player: 7, actor: None, .. })).len(),
        1
    );
}

#[test]
fn a_bad_switch_leaves_the_avatar_as_it_was() {
    let mut story = sitter();
    story
        .send(Command::avatar("bea"))
        .send(Command::avatar("seat"))
        .send(Command::avatar("nobody"));
    story.send(Command::avatar("bea").autopilot(f64::NAN)).tick();
    assert_eq!(story.rejections().len(), 3);
    assert_eq!(story.stage.avatar(0).unwrap().name(), "bea");
}

#[test]
fn a_follower_of_the_avatar_follows_the_new_one() {
    let mut story = Story::new(&trio("[behaviour.heel]\nstay = [{ follow = 'avatar' }]", ""));
    story.send(Command::avatar("ada")).send(Command::perform("bea", "heel")).run(4.0);
    assert!(distance(story.at("bea"), story.at("ada")) < 2.0);
    story.send(Command::avatar("cy")).run(5.0);
    assert!(distance(story.at("bea"), story.at("cy")) < 2.0);
    assert_eq!(story.goals_of("bea")[0].source, Source::Override);
}
