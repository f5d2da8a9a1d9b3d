//! The world in behaviours/squirrel.

use drama_princess::{Command, EventKind, Outcome, Reason};

use super::harness::{count, ending, held, is_at, live_a_day, shipped};
use crate::classics::SEEDS_AND_RATES;
use crate::support::{Pursuit, Story, assert_between, distance};

const PICKS: [&str; 4] = ["sit", "walk", "look_about", "find_food"];

/// Hazel at the origin, with nobody else, and no nuts but these.
fn hazel_with(nuts: &[(&str, [f32; 3])]) -> Story {
    let mut story = shipped("squirrel", 0, 60.0);
    for name in ["old_oak", "young_oak", "far_oak", "rusty"] {
        story.send(Command::despawn(name));
    }
    for (name, at) in nuts {
        story.send(Command::spawn(*name, "nut", *at));
    }
    story
}

fn an_hour() -> Story {
    let mut story = shipped("squirrel", 1, 5.0);
    story.run(3600.0);
    story
}

fn lengths<'a>(goals: impl Iterator<Item = &'a Pursuit>) -> Vec<f64> {
    let mut lengths: Vec<f64> = goals.filter_map(|goal| Some(goal.end? - goal.start)).collect();
    lengths.sort_by(f64::total_cmp);
    lengths
}

#[test]
fn a_tree_makes_nuts_at_random_times_and_places_in_its_crown() {
    let story = an_hour();
    let nuts: Vec<(f64, [f32; 3])> = (story.events.iter())
        .filter_map(|event| match &event.kind {
            EventKind::Spawn { kind, at, .. } if *kind == "nut" => Some((event.time, *at)),
            _ => None,
        })
        .collect();
    let mut in_crowns = 0;
    for tree in ["old_oak", "young_oak", "far_oak"] {
        let crown = story.stage.object(format!("{tree}/crown").as_str()).unwrap();
        let own: Vec<_> = nuts
            .iter()
            .filter(|(_, at)| distance(*at, crown.position()) <= crown.radius())
            .collect();
        let gaps: Vec<f64> = own.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        assert!(gaps.iter().any(|gap| *gap < 20.0) && gaps.iter().any(|gap| *gap > 60.0));
        assert!(own.iter().any(|(_, at)| distance(*at, own[0].1) > crown.radius()));
        in_crowns += own.len();
    }
    assert_eq!(in_crowns, nuts.len());
}

#[test]
fn a_squirrel_picks_evenly_and_keeps_at_each_for_a_random_time() {
    let story = an_hour();
    let of = |pick: &'static str| story.goals.iter().filter(move |goal| goal.behaviour == pick);
    let total: usize = PICKS.map(|pick| of(pick).count()).iter().sum();
    for pick in PICKS {
        assert_between(of(pick).count() as f64 / total as f64, 0.22, 0.28);
        let lengths = lengths(of(pick));
        assert!(lengths[lengths.len() * 9 / 10] - lengths[lengths.len() / 10] > 1.5, "{pick}");
    }
}

#[test]
fn to_look_about_a_squirrel_turns_its_head_both_ways_and_not_its_body() {
    for (seed, rate) in SEEDS_AND_RATES {
        let mut story = shipped("squirrel", seed, rate);
        let is_looking = |story: &Story| is_at(story, "hazel", "look_about");
        for _ in 0..8 {
            story.run_until(600.0, is_looking);
            let facing = story.stage.actor("hazel").unwrap().facing();
            let (mut left, mut right) = (0.0_f32, 0.0_f32);
            while is_looking(&story) {
                let hazel = story.stage.actor("hazel").unwrap();
                assert_eq!(hazel.facing(), facing, "seed {seed}");
                (left, right) = (left.max(hazel.gaze().yaw), right.max(-hazel.gaze().yaw));
                story.tick();
            }
            assert!(left.min(right).to_degrees() > 35.0, "seed {seed}: {left}, {right}");
        }
    }
}

#[test]
fn a_squirrel_may_change_its_mind_on_the_way_to_a_nut() {
    let gives_up = |pause: &u32| {
        let mut story = hazel_with(&[("nut", [7.0, 0.0, 7.0])]);
        story.run(f64::from(*pause) / 10.0).send(Command::teleport("hazel", [-1.0, 0.0, -1.0]));
        story.send(Command::despawn("nut")).send(Command::spawn("far", "nut", [7.0, 0.0, 7.0]));
        story.send(Command::perform("hazel", "find_food").at_once()).tick();
        story.run_until(10.0, |story| !is_at(story, "hazel", "find_food"));
        assert!(story.at("hazel")[0] > 1.0, "it never set out");
        distance(story.at("hazel"), [7.0, 0.0, 7.0]) > 1.0
    };
    assert_between((0..200).step_by(10).filter(gives_up).count() as f64, 1.0, 19.0);
}

#[test]
fn to_find_food_it_eats_what_it_holds_before_all_else() {
    let mut story = hazel_with(&[("held", [5.0, 0.0, 0.0]), ("near", [0.3, 0.0, 0.0])]);
    story.send(Command::take("hazel", "held")).send(Command::perform("hazel", "find_food"));
    story.run_until(5.0, |story| story.stage.find("near").is_some() && count(story, "nut") == 1);
    assert_eq!(story.goal("hazel", "eat_nut").object.as_deref(), Some("held"));
}

#[test]
fn to_find_food_it_picks_up_a_near_nut_where_it_stands() {
    let mut story = hazel_with(&[("far", [2.0, 0.0, 0.0]), ("near", [0.3, 0.0, 0.0])]);
    story.send(Command::perform("hazel", "find_food")).run(0.2);
    assert_eq!((held(&story, "hazel"), story.at("hazel")), (Some("near"), [0.0; 3]));
}

#[test]
fn to_find_food_it_otherwise_goes_to_the_nearest_nut() {
    let mut story = hazel_with(&[("far", [4.0, 0.0, 0.0]), ("nearer", [-3.0, 0.0, 0.0])]);
    story.send(Command::perform("hazel", "find_food"));
    story.run_until(3.0, |story| held(story, "hazel").is_some());
    assert_eq!(held(&story, "hazel"), Some("nearer"));
}

#[test]
fn a_squirrel_catches_a_nut_in_mid_bounce() {
    let mut story = hazel_with(&[("nut", [0.2, 3.0, 0.0])]);
    story.send(Command::pause("hazel")).tick();
    story.run_until(2.0, |story| story.at("nut")[1] < 0.1);
    story.run_until(1.0, |story| story.at("nut")[1] > 0.2);
    story.send(Command::resume("hazel")).send(Command::perform("hazel", "find_food").at_once());
    story.run(0.05);
    assert_eq!(held(&story, "hazel"), Some("nut"));
}

#[test]
fn the_loser_of_a_race_for_a_nut_gives_up() {
    let mut story = hazel_with(&[("nut", [2.0, 0.0, 0.0])]);
    story.send(Command::spawn("late", "squirrel", [7.0, 0.0, 0.0]));
    story.send(Command::perform("hazel", "find_food")).send(Command::perform("late", "find_food"));
    story.run(2.0);
    assert_eq!(ending(&story, "late", "find_food"), (Some(Outcome::Failed), Some(Reason::Taken)));
}

#[test]
fn squirrels_carry_drop_and_hand_over_nuts_unasked() {
    let story = an_hour();
    let (mut carriers, mut dropped, mut handed) = (std::collections::BTreeMap::new(), 0, 0);
    for event in &story.events {
        if let EventKind::Carry { object, by, .. } = event.kind {
            let before = carriers.insert(object, by).flatten();
            dropped += usize::from(by.is_none());
            handed += usize::from(before.is_some() && by.is_some());
        }
    }
    assert!(carriers.len() > 100 && dropped > 5 && handed > 2, "{dropped} {handed}");
}

#[test]
fn a_squirrel_blinks_whatever_it_is_doing() {
    let story = an_hour();
    let hazel = story.stage.find("hazel");
    let blinks = story
        .times(|event| matches!(event, EventKind::Blink { actor, .. } if Some(*actor) == hazel));
    assert!(blinks.len() > 900 && blinks.windows(2).all(|pair| pair[1] - pair[0] < 4.5));
}

#[test]
fn a_squirrel_walks_around_a_tree_old_or_newly_planted() {
    for (tree, [x, z]) in [("far_oak", [0.0, 4.0]), ("sapling", [5.0, 4.0])] {
        let mut story = shipped("squirrel", 0, 60.0);
        story.send(Command::spawn("sapling", "tree", [5.0, 0.0, 4.0]));
        story.send(Command::teleport("hazel", [x, 0.0, z - 2.0]));
        story.send(Command::go_to("hazel", [x, 0.0, z + 2.0])).tick();
        story.run_until(10.0, |story| {
            assert!(distance(story.at("hazel"), story.at(tree)) > 0.36, "inside {tree}");
            !is_at(story, "hazel", "go_to")
        });
        assert_eq!(story.goal("hazel", "go_to").outcome, Some(Outcome::Done));
        assert_eq!(story.at(tree), [x, 0.0, z]);
    }
}

#[test]
fn a_tree_and_a_squirrel_added_at_run_time_join_in() {
    let mut story = hazel_with(&[]);
    story.rate = 10.0;
    story.run(30.0).send(Command::despawn("hazel"));
    story.send(Command::spawn("sapling", "tree", [3.0, 0.0, 3.0]).scale(0.5));
    story.send(Command::spawn("pip", "squirrel", [-3.0, 0.0, 0.0])).run(300.0);
    assert_eq!(story.at("sapling/crown"), [3.0, 1.75, 3.0]);
    assert_eq!(story.goal("pip", "eat_nut").outcome, Some(Outcome::Done));
}

#[test]
fn with_no_squirrel_the_nuts_do_not_pile_up() {
    let mut story = shipped("squirrel", 0, 1.0);
    story.send(Command::despawn("hazel")).send(Command::despawn("rusty")).run(3600.0);
    assert_between(count(&story, "nut") as f64, 5.0, 15.0);
}

#[test]
fn a_day_passes_with_nobody_stuck_and_nothing_leaked() {
    let mut story = shipped("squirrel", 2, 0.25);
    live_a_day(&mut story, 1800.0, 25);
    for squirrel in ["hazel", "rusty"] {
        let goals = story.goals_of(squirrel);
        assert!(goals.iter().any(|goal| goal.behaviour == "eat_nut" && goal.start > 82_800.0));
        assert!(lengths(goals.into_iter()).last().is_some_and(|longest| *longest < 120.0));
    }
}
