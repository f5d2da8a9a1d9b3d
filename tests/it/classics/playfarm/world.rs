//! The world in behaviours/playfarm.

use drama_princess::{Command, EventKind, Outcome, Source};

use super::harness::{count, held, is_at, live_a_day, shipped};
use crate::classics::SEEDS_AND_RATES;
use crate::support::{Pursuit, Story, assert_between, distance};

const ANIMALS: [&str; 4] = ["gertie", "mabel", "rufus", "tibby"];
/// Seconds, by the farm's clock.
const DAY: f64 = 720.0;

/// The farm with only these actors.
fn farm_of(actors: &[&str], rate: f64) -> Story {
    let mut story = shipped("playfarm", 0, rate);
    for name in ANIMALS.into_iter().chain(["the_sky"]).filter(|name| !actors.contains(name)) {
        story.send(Command::despawn(name));
    }
    story
}

fn days(count: f64) -> Story {
    let mut story = shipped("playfarm", 1, 4.0);
    story.run(count * DAY);
    story
}

fn done<'a>(story: &'a Story, behaviour: &'a str) -> impl Iterator<Item = &'a Pursuit> {
    let goals = story.goals.iter().filter(move |goal| goal.behaviour == behaviour);
    goals.filter(|goal| goal.outcome == Some(Outcome::Done))
}

fn hour(time: f64) -> f64 {
    (7.0 + 24.0 * time / DAY) % 24.0
}

fn drive(story: &Story, name: &str) -> f64 {
    story.stage.object("rufus").unwrap().number(name).unwrap()
}

#[test]
fn the_goose_tidies_up_after_each_of_the_others() {
    let story = days(4.0);
    assert!(done(&story, "tidy_up").all(|goal| goal.actor == "gertie"));
    for litter in ["bone", "straw", "sweater"] {
        let goal =
            done(&story, "tidy_up").find(|goal| goal.object.as_ref().unwrap().starts_with(litter));
        assert_eq!(story.stage.find(goal.expect(litter).object.as_ref().unwrap()), None);
    }
}

#[test]
fn a_startled_goose_drops_her_load_and_takes_it_to_the_basket_later() {
    let mut story = farm_of(&["gertie"], 20.0);
    story.send(Command::spawn("bone", "bone", [8.0, 0.0, 0.0]));
    story.run_until(120.0, |story| held(story, "gertie").is_some());
    story.send(Command::shock("lightning", [0.0; 3])).tick();
    assert_eq!(held(&story, "gertie"), None);
    story.run_until(120.0, |story| count(story, "litter") == 0);
    assert!(distance(story.at("gertie"), story.at("basket")) < 1.5);
}

#[test]
fn with_no_goose_the_litter_does_not_pile_up() {
    let mut story = farm_of(&["mabel", "rufus", "tibby"], 1.0);
    assert_between(count(story.run(6.0 * DAY), "litter") as f64, 10.0, 12.0);
}

#[test]
fn the_sheep_complains_after_six_in_ten_rambles() {
    let mut story = farm_of(&["mabel"], 1.0);
    story.run(40.0 * DAY);
    let (rambles, complaints) = (done(&story, "ramble").count(), story.plays("mabel", "complain"));
    assert!(rambles > 400);
    assert_between(complaints.len() as f64 / rambles as f64, 0.54, 0.66);
}

#[test]
fn a_ramble_is_three_wanders_and_only_then_a_complaint() {
    let mut story = farm_of(&["mabel"], 10.0);
    let mut wanders = Vec::new();
    while wanders.len() < 9 {
        story.send(Command::perform("mabel", "ramble").at_once()).tick();
        let (mut pauses, mut stood, mut moved) = (0, 0, false);
        while story
            .stage
            .actor("mabel")
            .unwrap()
            .goal()
            .is_some_and(|goal| goal.source == Source::Override)
        {
            let mabel = story.stage.actor("mabel").unwrap();
            let is_moving = mabel.velocity() != [0.0; 3];
            assert!(!(is_moving && mabel.clip() == Some("complain")));
            // A turn is shorter than the pause that ends a wander.
            stood = if is_moving { 0 } else { stood + 1 };
            moved |= is_moving;
            pauses += usize::from(moved && stood == 8);
            story.tick();
        }
        wanders.push(pauses);
    }
    // A wander may end on the node where it began, and then it cannot be seen.
    wanders.sort_unstable();
    assert_eq!(wanders[3..], [3; 6]);
}

#[test]
fn the_sheep_knits_for_a_friend_whom_she_meets_and_not_for_one_far_off_or_for_the_dog() {
    for (other, is_friend) in [("gertie", true), ("tibby", true), ("rufus", false)] {
        let mut story = farm_of(&["mabel", other], 10.0);
        story.send(Command::pause(other)).send(Command::teleport(other, [11.0, 0.0, 0.0])).tick();
        let can_knit = |story: &Story| {
            story.stage.menu("mabel").unwrap().iter().any(|choice| choice.behaviour == "knit_for")
        };
        assert!(!can_knit(&story));
        story.send(Command::teleport(other, [0.0; 3])).tick();
        assert_eq!(can_knit(&story), is_friend, "{other}");
        assert_eq!(held(story.run(DAY / 3.0), other), is_friend.then_some("sweater-1"));
    }
}

#[test]
fn left_alone_the_sheep_gives_sweaters_to_her_friends() {
    for (seed, rate) in SEEDS_AND_RATES {
        let mut story = shipped("playfarm", seed, rate);
        story.run_until(4.0 * DAY, |story| done(story, "knit_for").count() == 3);
        for gift in story.goals.iter().filter(|goal| goal.behaviour == "knit_for") {
            assert_eq!(gift.actor, "mabel");
            assert!(matches!(gift.object.as_deref(), Some("gertie" | "tibby")), "{gift:?}");
        }
    }
}

#[test]
fn each_day_the_dog_eats_at_8_runs_at_9_chases_the_cat_at_10_eats_at_11_and_sleeps_at_night() {
    let plan = [("eat", 8), ("run", 9), ("chase_cat", 10), ("eat", 11)];
    for (seed, rate) in SEEDS_AND_RATES {
        let mut story = shipped("playfarm", seed, rate);
        let goals = story.run(3.0 * DAY).goals_of("rufus");
        let planned = goals.iter().filter(|goal| plan.iter().any(|(it, _)| goal.behaviour == *it));
        let mut starts: Vec<_> =
            planned.map(|goal| (goal.behaviour.as_str(), hour(goal.start + 0.01))).collect();
        // After lightning, he begins again within the hour.
        starts.dedup_by_key(|(behaviour, hour)| (*behaviour, *hour as u8));
        let day: Vec<_> = starts.iter().map(|(it, hour)| (*it, *hour as u8)).collect();
        assert_eq!(day, plan.repeat(3), "seed {seed}");
        assert!(starts.iter().all(|(_, hour)| hour.fract() < 0.25), "seed {seed}: {starts:?}");
        assert_eq!(done(&story, "eat").count(), 6, "seed {seed}");
        assert_eq!(story.goal("rufus", "chase_cat").object.as_deref(), Some("tibby"));
        assert_eq!(story.goal("tibby", "bolt").object.as_deref(), Some("rufus"));

        for night in 0..3 {
            let late = (f64::from(night) + 16.0 / 24.0) * DAY;
            let goals = story.goals_of("rufus").into_iter();
            let mut on = goals
                .filter(|goal| goal.start < late + 60.0 && goal.end.unwrap_or(f64::MAX) > late);
            assert!(on.any(|goal| goal.behaviour == "sleep"), "seed {seed}");
        }
    }
}

#[test]
fn running_tires_the_dog_and_walking_does_not() {
    let tiring = |behaviour| {
        let mut story = farm_of(&["rufus"], 20.0);
        story.send(Command::perform("rufus", behaviour)).run(6.0);
        drive(&story, "tiredness") - 0.1
    };
    assert!(tiring("run") > 0.1 && tiring("roam") < 0.01);
}

#[test]
fn a_crowd_makes_the_dog_want_to_be_alone_and_one_companion_does_not() {
    for (company, is_crowd) in [(&["gertie"][..], false), (&["gertie", "mabel"], true)] {
        let mut story = farm_of(&[company, &["rufus"]].concat(), 10.0);
        company.iter().for_each(|name| story.stage.send(Command::pause(*name)));
        for _ in 0..600 {
            let [x, _, z] = story.at("rufus");
            for name in company {
                story.send(Command::teleport(*name, [x + 2.0, 0.0, z]));
            }
            if is_at(story.tick(), "rufus", "be_alone") {
                break;
            }
        }
        assert_eq!(is_at(&story, "rufus", "be_alone"), is_crowd);
        if is_crowd {
            assert!(distance(story.run(10.0).at("rufus"), story.at("gertie")) > 5.0);
        }
    }
}

#[test]
fn lightning_cuts_in_at_once_whatever_they_are_doing() {
    let story = days(6.0);
    let flashes = story
        .times(|event| matches!(event, EventKind::Shock { shock, .. } if *shock == "lightning"));
    assert!(flashes.len() > 8);
    for (flash, animal) in flashes.iter().flat_map(|flash| ANIMALS.map(|animal| (flash, animal))) {
        let goals = story.goals_of(animal);
        // One who has just chosen a Goal in that tick reacts in the next.
        let has_just_chosen =
            goals.iter().any(|goal| goal.behaviour != "cower" && goal.start == *flash);
        let due = flash + if has_just_chosen { 1.0 / story.rate } else { 0.0 };
        let cowers = goals.iter().any(|goal| goal.behaviour == "cower" && goal.start == due);
        assert!(cowers, "{animal} at {flash}");
    }
    assert!(
        story
            .goals
            .iter()
            .any(|goal| goal.behaviour == "sleep" && flashes.contains(&goal.end.unwrap_or(0.0)))
    );
}

#[test]
fn a_turn_plays_between_walking_left_and_right_and_a_bark_has_its_sound() {
    let story = days(1.0);
    let plays = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Play { actor, clip, sound, .. } if story.name(*actor) == "rufus" => {
            Some((clip.as_str(), sound.as_deref()))
        }
        _ => None,
    });
    let (clips, sounds): (Vec<_>, Vec<_>) = plays.unzip();
    assert!(clips.windows(3).any(|three| three == ["walk_left", "turn", "walk_right"]));
    assert!(
        !clips
            .windows(2)
            .any(|two| two == ["walk_left", "walk_right"] || two == ["walk_right", "walk_left"])
    );
    assert_eq!(sounds[clips.iter().position(|clip| *clip == "bark").unwrap()], Some("woof"));
}

#[test]
fn the_animals_walk_in_six_directions() {
    let (mut story, mut ways) = (shipped("playfarm", 0, 20.0), std::collections::BTreeSet::new());
    let mut last = [0.0; 3];
    for _ in 0..6000 {
        let velocity = story.tick().stage.actor("tibby").unwrap().velocity();
        // A tick that rounds a corner is part one way and part the other.
        if velocity != [0.0; 3] && distance(velocity, last) < 1e-3 {
            let speed = distance(velocity, [0.0; 3]);
            ways.insert(
                [velocity[0], velocity[2]].map(|part| (10.0 * part / speed).round() as i32),
            );
        }
        last = velocity;
    }
    assert_eq!(Vec::from_iter(ways), [[-10, 0], [-5, -9], [-5, 9], [5, -9], [5, 9], [10, 0]]);
}

#[test]
fn a_day_passes_with_nobody_stuck_and_nothing_leaked() {
    let mut story = shipped("playfarm", 2, 0.25);
    live_a_day(&mut story, DAY, 24);
    for behaviour in ["tidy_up", "ramble", "eat", "sleep", "chase_cat"] {
        assert!(done(&story, behaviour).any(|goal| goal.start > 79_200.0), "{behaviour}");
    }
}
