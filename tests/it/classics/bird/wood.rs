//! The shipped wood.

use drama_princess::{Command, Outcome};

use super::told_since;
use crate::classics::SEEDS_AND_RATES;
use crate::classics::hamster_cage::{shipped, warnings};
use crate::support::{Story, assert_between};

/// The player is at this place, and the bird at the creek. No wild food grows.
fn wood(place: &str) -> Story {
    let mut story = shipped("bird", 0, 1.0);
    story.send(Command::despawn("brambles")).send(Command::despawn("grass"));
    let there = story.at(place);
    story.send(Command::avatar("hiker")).send(Command::teleport("hiker", there));
    story
}

/// Takes a turn, and gives what the player is told of it.
fn turn(story: &mut Story) -> Vec<&str> {
    let before = story.stage.time();
    told_since(story.tick(), 0, before)
}

/// Where the bird is after each of so many turns.
fn flight(story: &mut Story, turns: usize) -> Vec<String> {
    let place = |story: &Story| {
        let mut places = story.stage.objects().filter(|it| it.is("place"));
        places.find(|it| it.position() == story.at("bird")).unwrap().name().to_owned()
    };
    (0..turns).map(|_| place(story.tick())).collect()
}

fn hunger(story: &Story) -> f64 {
    story.stage.object("bird").unwrap().number("hunger").unwrap()
}

fn bring(story: &mut Story, things: &[&str], place: &str) {
    for thing in things {
        story.stage.send(Command::teleport(*thing, story.at(place)));
    }
}

#[test]
fn hunger_starts_at_its_most_falls_sixty_for_seed_even_below_zero_and_rises_one_a_turn() {
    let mut story = wood("trailhead");
    assert_eq!((hunger(&story), hunger(story.run(5.0))), (100.0, 100.0));
    bring(&mut story, &["bird"], "clearing");
    story.send(Command::set("feeder", "meals", 3.0));
    assert_eq!([(); 4].map(|()| hunger(story.tick())), [40.0, -19.0, -18.0, -17.0]);
    assert_eq!(story.stage.object("feeder").unwrap().number("meals"), Some(1.0));
}

#[test]
fn a_hungry_bird_chirps_checks_the_feeder_and_pecks_all_in_one_turn() {
    let mut story = wood("clearing");
    bring(&mut story, &["bird", "husk", "crust"], "clearing");
    let (chirp, check) =
        ("The bird chirps at you.", "The bird checks the feeder, and finds it empty.");
    assert_eq!(turn(&mut story), [chirp, check, "The bird pecks at the crust until it is gone."]);
    assert_eq!((hunger(&story), story.stage.find("crust")), (80.0, None));
    let in_vain = "The bird pecks at the husk, and gets nothing from it.";
    assert_eq!(turn(&mut story), [chirp, check, in_vain]);
    assert_eq!(hunger(&story), 81.0);
    assert_eq!(flight(&mut story, 1), ["creek"]);
}

#[test]
fn with_nothing_to_eat_it_moves_along_its_loop_every_second_turn_unheard() {
    let mut story = wood("trailhead");
    let lap = ["creek", "ridge", "ridge", "meadow", "meadow", "clearing", "clearing", "creek"];
    assert_eq!(flight(&mut story, 24), lap.repeat(3));
    assert!(told_since(&story, 0, 0.0).is_empty() && story.plays("bird", "chirp").is_empty());
}

#[test]
fn the_player_is_told_of_an_arrival_and_a_departure_and_of_nothing_elsewhere() {
    let mut story = wood("ridge");
    let told = [
        "A small brown bird flies in from the creek.",
        "The bird chirps at you.",
        "The bird chirps at you.",
        "The bird flits off toward the meadow.",
    ];
    assert_eq!(told_since(story.run(9.0), 0, 0.0), told);
}

#[test]
fn it_leaves_alone_what_the_player_holds() {
    let mut story = wood("creek");
    story.send(Command::take("hiker", "crust")).tick();
    assert_eq!(hunger(&story), 100.0);
    assert_eq!(hunger(story.send(Command::choose("hiker", "drop")).tick()), 80.0);
}

#[test]
fn at_twenty_or_less_it_heads_for_the_ranger_a_link_a_turn_and_comes_back_hungry() {
    let mut story = wood("trailhead");
    bring(&mut story, &["bird"], "meadow");
    story.send(Command::set("bird", "hunger", 16.0));
    let places = ["ridge", "station", "station", "station", "station", "station", "ridge"];
    assert_eq!(flight(&mut story, 7), places);
    let forages: Vec<_> =
        story.goals_of("bird").iter().map(|goal| goal.behaviour == "forage").collect();
    assert_eq!(forages, [false, false, false, false, false, true, true], "the sixth turn is at 21");
}

#[test]
fn each_food_fills_it_by_as_much_as_it_nourishes() {
    for (food, nourishment) in [("crust", 20.0), ("brambles", 40.0), ("grass", 50.0), ("husk", 0.0)]
    {
        let mut story = shipped("bird", 0, 1.0);
        bring(&mut story, &["bird", food], "ridge");
        assert_eq!(hunger(story.tick()), 100.0 - nourishment, "{food}");
        assert!(hunger(story.tick()) >= 100.0 - nourishment, "it ate the {food} twice");
    }
}

#[test]
fn with_no_player_it_feeds_visits_the_ranger_and_sings_to_him_until_it_is_hungry_again() {
    for (seed, rate) in SEEDS_AND_RATES.into_iter().chain([(6, 1.0), (7, 1.0)]) {
        let (mut story, mut visits) = (shipped("bird", seed, rate), 0);
        let last = |story: &Story| story.goals.last().map(|goal| goal.behaviour.to_string());
        let sings = |story: &Story| last(story).as_deref() == Some("sing");
        while story.stage.time() < 300.0 {
            let before = story.goals.len();
            story.run_until(30.0, sings);
            let mut way: Vec<_> = story.goals[before..].iter().map(|it| &*it.behaviour).collect();
            way.dedup();
            assert!(way.ends_with(&["feed", "visit_ranger", "sing"]), "seed {seed}: {way:?}");
            assert_eq!(story.goals.last().unwrap().object.as_deref(), Some("ranger"));
            assert_eq!(story.at("bird"), story.at("ranger"));

            story.run_until(60.0, |story| !sings(story));
            assert_eq!(last(&story).as_deref(), Some("forage"));
            assert_between(hunger(&story), 20.0, 21.0);
            visits += 1;
        }
        assert!(visits >= 6, "seed {seed}: {visits}");
    }
}

#[test]
fn a_player_at_the_station_hears_a_song_in_each_turn() {
    let mut story = wood("station");
    bring(&mut story, &["bird"], "station");
    let mut told =
        told_since(story.send(Command::set("bird", "hunger", -100.0)).run(100.0), 0, 0.0);
    assert!(told.len() == 100 && told.iter().all(|text| text.contains("sings")), "{told:?}");
    told.sort_unstable();
    told.dedup();
    assert_eq!(told.len(), 3);
}

#[test]
fn it_flees_along_its_loop_in_the_turn_that_it_is_touched_taken_hurt_or_talked_to() {
    for verb in ["touch", "catch", "hurt", "talk"] {
        for (place, hunger, onward) in [("meadow", 100.0, "clearing"), ("station", 0.0, "ridge")] {
            let mut story = wood(place);
            bring(&mut story, &["bird"], place);
            story.send(Command::set("bird", "hunger", hunger)).tick();
            let told = turn(story.send(Command::choose("hiker", verb).object("bird")));
            assert_eq!(told[1..], [format!("The bird shrieks, and flees toward the {onward}.")]);
            assert_eq!(story.at("bird"), story.at(onward));
            assert_ne!(story.tick().goals.last().unwrap().behaviour, "flee");
        }
    }
}

#[test]
fn a_day_passes_with_one_deed_in_each_turn_and_no_claim_leaked() {
    let mut story = wood("clearing");
    for _ in 0..24 {
        story.send(Command::set("feeder", "meals", 30.0)).run(3600.0);
    }
    assert_eq!(story.goals.len(), 86_400);
    assert!(story.goals.iter().all(|goal| goal.outcome == Some(Outcome::Done)));
    assert!(story.goals[83_000..].iter().any(|goal| goal.behaviour == "sing"));
    assert!(story.stage.objects().all(|thing| thing.claims().count() == 0));
    assert_eq!(warnings(&story), [""; 0]);
}

#[test]
fn a_hiker_whom_nobody_plays_keeps_still() {
    let mut story = shipped("bird", 0, 1.0);
    assert!(story.run(100.0).goals.iter().all(|goal| goal.actor == "bird"));
}
