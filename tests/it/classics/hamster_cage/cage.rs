//! The shipped cage.

use std::collections::BTreeSet;

use drama_princess::{Command, EventKind, Outcome, Reason};

use super::{assert_share, claims, deeds, releases, shipped, warnings, wins};
use crate::classics::SEEDS_AND_RATES;
use crate::support::{Pursuit, Story, assert_between, distance};

const CAST: [&str; 4] = ["goldie", "dash", "mop", "pip"];
const WHEEL: [f32; 3] = [0.42, 0.0, -0.17];

fn cage(seed: u64, rate: f64) -> Story {
    shipped("hamster_cage", seed, rate)
}

fn two_hours() -> Story {
    let mut story = cage(1, 2.0);
    story.run(7200.0);
    story
}

/// With the cage to itself, nothing is ever taken.
fn alone(name: &str, rate: f64) -> Story {
    let mut story = cage(2, rate);
    for other in CAST.into_iter().filter(|other| *other != name) {
        story.send(Command::despawn(other));
    }
    story
}

fn parent(behaviour: &str) -> Option<&'static str> {
    match behaviour {
        "idle" => None,
        "tumble" => Some("run_wheel"),
        "pop_out" => Some("hide"),
        _ => Some("idle"),
    }
}

fn count(story: &Story, actor: &str, behaviour: &str) -> usize {
    deeds(story, actor).into_iter().filter(|deed| *deed == behaviour).count()
}

fn is_in_wheel(story: &Story, name: &str) -> bool {
    let at = story.at(name);
    (at[0] - WHEEL[0]).abs() < 0.02 && distance(at, WHEEL) < 0.14
}

fn runners(story: &Story) -> usize {
    let runs = |name: &&str| story.stage.actor(*name).unwrap().clip() == Some("run");
    CAST.into_iter().filter(runs).filter(|name| is_in_wheel(story, name)).count()
}

#[test]
fn each_hamster_does_everything_and_for_varying_times() {
    let story = two_hours();
    let all = "idle smile look_about wash crawl eat sleep play_ball hide seek pop_out run_wheel thrown_off";
    for behaviour in all.split(' ') {
        let done =
            |goal: &&Pursuit| goal.behaviour == behaviour && goal.outcome == Some(Outcome::Done);
        let goals: Vec<_> = story.goals.iter().filter(done).collect();
        let doers: BTreeSet<_> = goals.iter().map(|goal| &goal.actor).collect();
        let lengths: BTreeSet<_> =
            goals.iter().map(|goal| (2.0 * (goal.end.unwrap() - goal.start)) as u32).collect();
        assert!(doers.len() == 4 && lengths.len() > 1, "{behaviour}: {doers:?}, {lengths:?}");
    }
}

#[test]
fn each_hamster_has_its_own_tendency_and_goldie_eats_most() {
    let story = two_hours();
    for (keenest, behaviour) in CAST.into_iter().zip(["eat", "run_wheel", "sleep", "play_ball"]) {
        for other in CAST.into_iter().filter(|other| *other != keenest) {
            let (most, less) = (count(&story, keenest, behaviour), count(&story, other, behaviour));
            assert!(most > 2 * less, "{behaviour}: {keenest} {most}, {other} {less}");
        }
    }
}

#[test]
fn only_itself_its_parent_or_a_child_follows_a_behaviour_unless_a_step_names_another() {
    let story = two_hours();
    let mut pairs = BTreeSet::new();
    for name in CAST {
        pairs.extend(deeds(&story, name).windows(2).map(|pair| (pair[0], pair[1])));
    }
    assert!(pairs.contains(&("sleep", "idle")) && !pairs.contains(&("sleep", "run_wheel")));
    pairs.retain(|&(a, b)| a != b && parent(a) != Some(b) && parent(b) != Some(a));
    assert_eq!(Vec::from_iter(pairs), [("pop_out", "idle"), ("tumble", "thrown_off")]);
}

#[test]
fn measured_frequencies_are_weight_over_the_sum() {
    let mut story = alone("goldie", 0.5);
    story.run(100_000.0);
    let wins = wins(&story, "goldie");
    let goldies = [
        ("idle", 2.0),
        ("smile", 1.0),
        ("look_about", 1.5),
        ("wash", 1.0),
        ("crawl", 2.0),
        ("eat", 6.0),
        ("sleep", 0.7),
        ("play_ball", 1.0),
        ("hide", 0.5),
        ("run_wheel", 1.5),
    ];
    let on_wheel = [("idle", 2.0), ("run_wheel", 1.5), ("tumble", 0.75)];
    for (from, weights) in [("idle", &goldies[..]), ("run_wheel", &on_wheel[..])] {
        let fresh = wins.windows(2).filter(|pair| pair[0] == (from, false));
        let next: Vec<_> = fresh.map(|pair| pair[1].0).collect();
        assert!(next.len() > 300, "{}", next.len());
        let sum: f64 = weights.iter().map(|(_, weight)| weight).sum();
        for (behaviour, weight) in weights {
            let count = next.iter().filter(|next| *next == behaviour).count();
            assert_share(behaviour, count, next.len(), weight / sum);
        }
    }
}

#[test]
fn a_sleeper_who_sleeps_on_yawns_and_wakes_only_once() {
    let mut story = alone("mop", 2.0);
    story.run(3000.0).run_until(200.0, |story| deeds(story, "mop").last() == Some(&"idle"));
    let naps = count(&story, "mop", "sleep");
    assert!(wins(&story, "mop").contains(&("sleep", true)));
    assert_eq!([story.plays("mop", "yawn").len(), story.plays("mop", "stretch").len()], [naps; 2]);
    let blinks = story.times(|event| matches!(event, EventKind::Blink { .. }));
    assert!(story.plays("mop", "stretch").iter().all(|waking| blinks.contains(waking)));
}

#[test]
fn a_runner_tumbles_in_the_wheel_frees_it_and_is_thrown_off_in_an_arc() {
    let mut story = alone("dash", 30.0);
    let holder = |story: &Story| story.stage.object("wheel").unwrap().claims().count();
    story.run_until(900.0, |story| count(story, "dash", "tumble") == 1);
    assert!(holder(&story) == 1 && is_in_wheel(&story, "dash"));
    story.run_until(3.0, |story| count(story, "dash", "thrown_off") == 1);
    assert_eq!(holder(&story), 0);
    assert_eq!(story.stage.object("wheel").unwrap().var("turning"), Some(false.into()));
    assert_between(story.run(0.33).at("dash")[1], 0.19, 0.2);
    assert_eq!(story.run(0.5).at("dash")[1], 0.0);
    assert_between(distance(story.at("dash"), [0.0, 0.0, 0.12]), 0.0, 0.15);
}

#[test]
fn a_crawl_ends_somewhere_in_its_area() {
    let (mut story, mut ends) = (alone("pip", 10.0), Vec::new());
    for _ in 0..30 {
        story.send(Command::perform("pip", "crawl").at_once()).tick();
        story.run_until(20.0, |story| story.stage.actor("pip").unwrap().clip() == Some("sniff"));
        ends.push(distance(story.at("pip"), [0.05, 0.0, 0.12]));
    }
    assert_between(ends.into_iter().fold(0.0, f32::max), 0.15, 0.251);
}

#[test]
fn hamsters_and_ball_stay_in_the_cage_and_each_user_of_ball_or_wheel_has_a_slot() {
    let mut story = cage(3, 10.0);
    for _ in 0..18_000 {
        let stage = &story.tick().stage;
        for thing in stage.objects().filter(|thing| thing.carrier().is_none()) {
            let [x, y, z] = thing.position();
            assert!(x.abs() <= 0.601 && z.abs() <= 0.351 && (0.0..0.21).contains(&y), "{thing:?}");
        }
        for (thing, behaviours) in [("ball", ["play_ball"; 2]), ("wheel", ["run_wheel", "tumble"])]
        {
            let users = stage.actors().filter(|actor| {
                actor.goal().is_some_and(|goal| behaviours.contains(&goal.behaviour))
            });
            let holders = stage.object(thing).unwrap().claims().map(|(_, holder)| holder);
            let users: BTreeSet<_> = users.map(|actor| actor.id()).collect();
            assert_eq!(users, holders.collect(), "{thing} at {}", stage.time());
        }
    }
}

#[test]
fn repeated_taps_get_all_four_running_on_the_wheel_and_later_they_are_back_to_normal() {
    for (seed, rate) in SEEDS_AND_RATES {
        let mut story = cage(seed, rate);
        story.run(30.0);
        let all_run =
            (0..40).any(|_| runners(story.send(Command::encourage_at(WHEEL)).run(2.0)) == 4);
        assert!(all_run, "seed {seed}");

        let faded = story.run(75.0).goals.len();
        let later = &story.run(900.0).goals[faded..];
        let runs = later.iter().filter(|goal| goal.behaviour == "run_wheel").count();
        assert_between(runs as f64 / later.len() as f64, 0.03, 0.15);
    }
}

#[test]
fn the_wheel_turns_until_its_last_runner_has_left() {
    let mut story = cage(0, 10.0);
    for _ in 0..9000 {
        story.tick();
        let wheel = story.stage.object("wheel").unwrap();
        let is_turning = wheel.var("turning") == Some(true.into());
        assert!(is_turning || runners(&story) == 0, "at {}", story.stage.time());
        assert!(!is_turning || wheel.claims().count() > 0, "at {}", story.stage.time());
    }
}

#[test]
fn an_idle_hamster_crawls_about() {
    for (seed, rate) in SEEDS_AND_RATES {
        let (mut story, mut speeds) = (cage(seed, rate), Vec::new());
        while story.stage.time() < 120.0 {
            let idlers = story.tick().stage.actors().filter(|it| {
                it.goal().is_some_and(|goal| goal.behaviour == "idle") && it.clip() == Some("crawl")
            });
            speeds.extend(idlers.map(|idler| distance(idler.velocity(), [0.0; 3])));
        }
        assert!(speeds.len() as f64 > 30.0 * rate, "seed {seed}");
        assert_between(speeds.iter().sum::<f32>() / speeds.len() as f32, 0.035, 0.1);
    }
}

#[test]
fn a_tap_on_the_floor_draws_them_to_that_point() {
    let (mut story, point) = (alone("pip", 10.0), [-0.1, 0.0, 0.3]);
    for _ in 0..6 {
        story.send(Command::encourage_at(point));
    }
    story.run_until(60.0, |story| {
        let goal = story.stage.actor("pip").unwrap().goal();
        goal.is_some_and(|goal| (goal.behaviour, goal.phase.as_str()) == ("come_to_tap", "stay"))
    });
    assert_between(distance(story.at("pip"), point), 0.0, 0.125);
}

#[test]
fn a_day_passes_with_nobody_stuck_and_no_claim_leaked() {
    let mut story = cage(4, 0.5);
    story.run(86_400.0);
    for name in CAST {
        let goals = story.goals_of(name);
        let starts = goals.iter().map(|goal| goal.start).chain([86_400.0]);
        let longest = starts.clone().zip(starts.skip(1)).map(|(a, b)| b - a).fold(0.0, f64::max);
        assert_between(longest, 20.0, 200.0);
        let blocked = goals.iter().filter(|goal| goal.reason == Some(Reason::Stuck)).count();
        assert!(100 * blocked < goals.len(), "{name}: {blocked} of {}", goals.len());
    }
    assert_eq!(warnings(&story), [""; 0]);
    for name in CAST {
        story.send(Command::perform(name, "wash").at_once());
    }
    story.run(4.0);
    assert!(claims(&story).len() > 1000);
    assert_eq!(claims(&story).len(), releases(&story).len());
}
