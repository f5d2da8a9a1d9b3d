//! Following, and walking side by side.

use drama_princess::{Command, Outcome, Reason};

use super::*;
use crate::support::assert_between;

const STEPS: &str = r#"
[behaviour]
tail.stay = [{ follow = "object" }]
heel.stay = [{ follow = "avatar" }]
flank.stay = [{ walk_beside = "object" }]
tag_along.stay = [{ follow = "object", within = 2, for = 3 }]
"#;
const TWO: &[(&str, f32, f32)] = &[("ada", 0.0, 0.0), ("dog", -1.5, 0.8)];

fn speed(story: &Story, name: &str) -> f32 {
    distance(story.stage.actor(name).unwrap().velocity(), [0.0; 3])
}

fn has_arrived(story: &Story) -> bool {
    story.stage.actor("ada").unwrap().goal().is_none()
}

#[test]
fn a_follower_keeps_behind_and_comes_to_rest_at_any_tick_rate() {
    for rate in [10.0, 30.0, 144.0] {
        let mut story = coarse(&world(STEPS, TWO, ""), 0, rate);
        story
            .send(act("dog", "tail", "ada"))
            .send(Command::go_to("ada", [14.0, 0.0, 0.0]))
            .run(3.0);
        while !has_arrived(story.tick()) {
            assert_between(story.at("ada")[0] - story.at("dog")[0], 1.5, 2.2);
            assert_between(speed(&story, "dog"), 1.3, 1.5);
        }
        assert_between(apart(story.run(2.0), "ada", "dog"), 1.55, 1.7);
        assert_eq!(speed(&story, "dog"), 0.0);
        assert!(faces(&story, "dog", story.at("ada")) > 0.99);
    }
}

#[test]
fn one_who_is_left_behind_runs_to_catch_up() {
    let mut story = coarse(&world(STEPS, TWO, ""), 0, 20.0);
    story.send(act("dog", "tail", "ada")).send(Command::teleport("ada", [20.0, 0.0, 0.0])).run(2.0);
    assert_between(speed(&story, "dog"), 3.4, 3.6);
    story.send(Command::teleport("ada", [120.0, 0.0, 0.0]));
    story.send(Command::follow_input("ada", [1.0, 0.0, 0.0]));
    story.tick().run_until(60.0, |story| apart(story, "ada", "dog") < 2.3).run(2.0);
    assert_between(speed(&story, "dog"), 1.3, 1.5);
    assert_eq!(story.goal("dog", "tail").outcome, None);
}

#[test]
fn who_follows_the_avatar_follows_the_current_one() {
    let mut story = cast(STEPS, &[("ada", 0.0, 0.0), ("bea", 12.0, 0.0), ("dog", -4.0, 0.0)]);
    story.send(Command::avatar("ada")).send(Command::perform("dog", "heel")).run(4.0);
    assert!(apart(&story, "ada", "dog") < 1.7);
    assert!(apart(story.send(Command::avatar("bea")).run(8.0), "bea", "dog") < 1.7);
    assert_eq!(story.stage.actor("dog").unwrap().accompanies(), story.stage.find("bea"));
    assert_eq!(story.goals_of("dog").len(), 1);
    story.send(Command::no_avatar()).run(0.5);
    assert_eq!(ending(&story, "dog", "heel"), (Some(Outcome::Failed), Some(Reason::Vanished)));
}

#[test]
fn company_lasts_as_long_as_it_says_or_until_the_other_is_gone() {
    let mut story = cast(STEPS, TWO);
    story.send(act("dog", "tag_along", "ada")).run(4.0);
    assert_between(story.goal("dog", "tag_along").end.unwrap(), 3.0, 3.05);
    story.send(act("dog", "tail", "ada")).run(1.0).send(Command::despawn("ada")).tick();
    assert_eq!(ending(&story, "dog", "tail"), interrupted(Reason::Vanished));
    assert_eq!(speed(&story, "dog"), 0.0);
}

#[test]
fn a_follower_gets_out_of_the_way_of_one_who_turns_back() {
    let mut story = cast(STEPS, &[("ada", 0.0, 0.0), ("dog", -1.6, 0.0)]);
    story.send(act("dog", "tail", "ada")).send(Command::follow_input("ada", [-1.0, 0.0, 0.0]));
    assert_between(story.run(4.0).at("ada")[0], -5.7, -5.4);
    assert_between(story.at("ada")[2], -0.05, 0.05);
    assert!(story.at("dog")[0] > story.at("ada")[0]);
}

#[test]
fn a_pack_of_followers_comes_to_rest_without_overlapping() {
    let names: Vec<_> = (0..12).map(|n| format!("dog{n}")).collect();
    let place = |n: usize| (-2.0 - (n / 3) as f32, (n % 3) as f32 - 1.0);
    let dogs = names.iter().enumerate().map(|(n, name)| (name.as_str(), place(n).0, place(n).1));
    let shared = "offers = [{ do = 'tail', when = 'false', claim = false }]";
    let people: Vec<_> = dogs.chain([("ada", 0.0, 0.0)]).collect();
    let mut story = coarse(&world(&[shared, STEPS].concat(), &people, ""), 0, 30.0);
    names.iter().for_each(|name| story.stage.send(act(name, "tail", "ada")));
    story.send(Command::go_to("ada", [12.0, 0.0, 0.0])).run(20.0);
    for (index, name) in names.iter().enumerate() {
        assert_eq!(speed(&story, name), 0.0, "{name}");
        assert_between(apart(&story, name, "ada"), 0.6, 4.7);
        assert!(names[..index].iter().all(|other| apart(&story, name, other) > 0.55));
    }
}

#[test]
fn two_walk_side_by_side_round_a_turn() {
    let mut story = cast(STEPS, TWO);
    story.send(act("dog", "flank", "ada"));
    for (to, along, across) in [([10.0, 0.0, 0.0], 0, 2), ([10.0, 0.0, 10.0], 2, 0)] {
        story.send(Command::go_to("ada", to)).run(4.0);
        while !has_arrived(story.tick()) {
            let (ada, dog) = (story.at("ada"), story.at("dog"));
            assert_between(ada[along] - dog[along], -0.1, 0.1);
            assert_between((ada[across] - dog[across]).abs(), 0.8, 0.9);
        }
    }
}

#[cfg(feature = "navmesh")]
#[test]
fn companions_keep_up_through_a_doorway_a_corridor_and_round_a_corner() {
    let walls = [
        "{ min = [4, 0.5], max = [4.3, 9] }, { min = [4, -9], max = [4.3, -0.5] }",
        "{ min = [3, 0.5], max = [9, 9] }, { min = [3, -9], max = [9, -0.5] }",
        "{ min = [4, -9], max = [4.3, 3] }",
    ];
    for (walls, behaviour) in walls.iter().flat_map(|walls| [(walls, "tail"), (walls, "flank")]) {
        let mut story = coarse(&world(STEPS, TWO, &format!("obstacles = [{walls}]")), 0, 30.0);
        story.send(act("dog", behaviour, "ada")).send(Command::go_to("ada", [13.0, 0.0, 0.0]));
        story.tick().run_until(14.0, |story| {
            assert!(
                apart(story, "ada", "dog") < 3.2,
                "{behaviour} by {walls} at {:?}",
                story.at("dog")
            );
            has_arrived(story)
        });
        assert!(apart(story.run(2.0), "ada", "dog") < 1.7, "{behaviour} by {walls}");
        assert_eq!((speed(&story, "dog"), story.goal("dog", behaviour).outcome), (0.0, None));
    }
}

#[test]
fn a_follower_gives_up_on_one_it_cannot_reach() {
    let mut story = cast(STEPS, TWO);
    story.send(act("dog", "tail", "ada")).send(Command::teleport("ada", [5.0, 6.0, 0.0])).run(1.0);
    assert_eq!(ending(&story, "dog", "tail"), (Some(Outcome::Failed), Some(Reason::Unreachable)));
}
