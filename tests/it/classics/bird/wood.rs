//! The shipped wood.

use drama_princess::{Command, Outcome};

use super::told_since;
use crate::classics::hamster_cage::{assert_share, shipped, warnings};
use crate::support::Story;

/// The player is at this place, and the bird at the creek.
fn wood(place: &str) -> Story {
    let mut story = shipped("bird", 0, 1.0);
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
fn hunger_starts_at_its_most_falls_sixty_for_a_meal_even_below_zero_and_rises_one_a_turn() {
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
    assert_eq!((hunger(&story), story.stage.find("crust")), (40.0, None));
    let in_vain = "The bird pecks at the husk, and gets nothing from it.";
    assert_eq!(turn(&mut story), [chirp, check, in_vain]);
    assert_eq!(hunger(&story), 41.0);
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
    assert_eq!(hunger(story.send(Command::choose("hiker", "drop")).tick()), 40.0);
}

#[test]
fn at_twenty_or_less_it_heads_for_the_station_a_link_a_turn_and_comes_back_hungry() {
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
fn at_the_station_it_sings_on_one_turn_in_four() {
    let mut story = wood("station");
    bring(&mut story, &["bird"], "station");
    for _ in 0..40 {
        story.send(Command::set("bird", "hunger", -100.0)).run(100.0);
    }
    let told = told_since(&story, 0, 0.0);
    assert!(told.iter().all(|text| text.ends_with("sings.")));
    assert_share("songs", told.len(), 4000, 0.25);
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
