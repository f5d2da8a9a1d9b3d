//! The mood of a place.

use drama_princess::Command;

use super::{coarse, count, world};
use crate::support::{Story, assert_between};

const PLACES: &str = r#"
reflexes = false
drives.fear = { start = 0.5 }
tasks = [{ do = "sing", boredom = 0 }, { do = "think", boredom = 0 }]
[kind]
tavern.mood = { radius = 5, tags = { loud = 3 } }
chapel.mood = { radius = 5, tags = { loud = 0 }, drives = { fear = -0.01 } }
crypt.mood = { radius = 5, tags = { quiet = 3 }, drives = { fear = 0.03 } }
[behaviour]
sing = { tags = ["loud"], stay = [{ wait = 1 }] }
think = { tags = ["quiet"], stay = [{ wait = 1 }] }
"#;

fn among(places: &[(&str, f32)], rate: f64) -> Story {
    let mut story = coarse(&world(PLACES, &[("ada", 0.0, 0.0)], ""), 0, rate);
    for (index, (kind, x)) in places.iter().enumerate() {
        story.send(Command::spawn(format!("place-{index}"), *kind, [*x, 0.0, 0.0]));
    }
    story
}

#[test]
fn a_place_raises_or_lowers_what_is_tagged() {
    let cases: [(&[_], f64); 5] = [
        (&[("tavern", 5.5)], 0.5),
        (&[("tavern", 4.5)], 0.75),
        (&[("tavern", 1.0), ("tavern", 2.0)], 0.75),
        (&[("tavern", 1.0), ("crypt", 2.0)], 0.5),
        (&[("tavern", 1.0), ("chapel", 2.0)], 0.0),
    ];
    for (places, share) in cases {
        let sung = count(among(places, 1.0).run(1000.0), "sing") as f64 / 1000.0;
        let slack = if share == 0.0 { 0.0 } else { 0.05 };
        assert_between(sung, share - slack, share + slack);
    }
}

fn fear(story: &Story) -> f64 {
    story.stage.object("ada").unwrap().number("fear").unwrap()
}

#[test]
fn places_move_a_drive_alike_at_any_tick_rate() {
    for rate in [5.0, 60.0] {
        assert_between(fear(among(&[("crypt", 1.0)], rate).run(10.0)), 0.78, 0.8);
        assert_between(fear(among(&[("crypt", 1.0), ("chapel", 1.0)], rate).run(10.0)), 0.68, 0.7);
    }
}

#[test]
fn a_mood_lets_go_of_one_who_leaves_it_loses_it_or_is_paused() {
    let ends = [
        Command::teleport("ada", [20.0, 0.0, 0.0]),
        Command::despawn("place-0"),
        Command::pause("ada"),
    ];
    for end in ends {
        let mut story = among(&[("crypt", 1.0)], 20.0);
        assert_between(fear(story.run(5.0).send(end).run(10.0)), 0.64, 0.665);
    }
}

#[test]
fn a_mood_is_felt_however_many_of_its_kind_lie_just_out_of_range() {
    let mut places = vec![("crypt", 7.0); 200];
    places.push(("crypt", 1.0));
    assert_between(fear(among(&places, 5.0).run(10.0)), 0.78, 0.8);
}
