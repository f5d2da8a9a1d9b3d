//! Crowds at ladders and closed doors.

use drama_princess::{Command, EventKind, Outcome};

use crate::support::{PEOPLE, Story, distance};

/// A wall along x = 0, and twelve who want to cross it: the nearest has the highest number.
fn crowd_at(gate: &str, walls: &str, is_two_way: bool) -> Story {
    let world = format!(
        "{PEOPLE}\n[kind.stile]\npassage = {{ from = [-0.8, 0, 0], to = [0.8, 0, 0], do = 'climb' }}
        [behaviour]\nclimb.stay = [{{ emit = 'on' }}, {{ leap = 'exit()', for = 2 }}]
        unlatch.stay = [{{ wait = 1 }}, {{ open = 'object' }}]
        [scene]\nbounds = {{ min = [-20, -8], max = [20, 8] }}\nobstacles = [{walls}]\n{gate}"
    );
    let mut story = Story::new(&world);
    story.rate = 30.0;
    for n in 0..12u8 {
        let (side, k) = (if is_two_way && n % 2 == 0 { 1.0 } else { -1.0 }, f32::from(n));
        story.send(Command::spawn(format!("p{n}"), "person", [side * (18.0 - 1.2 * k), 0.0, 0.0]));
        story.send(Command::go_to(format!("p{n}"), [-side * 10.0, 0.0, 1.2 * k - 6.6]));
    }
    while story.tick().goals.iter().any(|goal| goal.end.is_none()) {
        let places: Vec<_> = story.stage.actors().map(|actor| actor.position()).collect();
        let is_apart =
            |(n, a): (usize, &[f32; 3])| places[..n].iter().all(|b| distance(*a, *b) > 0.57);
        assert!(
            places.iter().enumerate().all(is_apart) && story.stage.time() < 75.0,
            "{places:?} {}",
            story.stage.time()
        );
    }
    assert!(
        story.goals.iter().all(|goal| goal.outcome == Some(Outcome::Done)),
        "{:?}",
        story.goals
    );
    story
}

#[test]
fn a_passage_serves_a_crowd_in_the_order_of_arrival() {
    for is_two_way in [false, true] {
        let wall = "{ min = [-0.1, -8], max = [0.1, 8] }";
        let story = crowd_at("spawn = [{ kind = 'stile' }]", wall, is_two_way);
        let climbers = story.events.iter().filter_map(|event| match &event.kind {
            EventKind::Signal { actor, .. } => story.name(*actor)[1..].parse::<i32>().ok(),
            _ => None,
        });
        let climbers: Vec<_> = climbers.collect();
        // Turns go by who first came within 4 m, and a few overtake on the way there.
        assert!(
            climbers.len() == 12
                && (0..).zip(&climbers).all(|(turn, n)| (11 - turn - n).abs() <= 3),
            "{climbers:?}"
        );
    }
}

#[test]
fn two_crowds_get_through_a_door_that_was_closed() {
    let door = "doors = [{ name = 'door', min = [-0.1, 0, -0.5], max = [0.1, 2, 0.5], open = false, do = 'unlatch' }]";
    let walls = "{ min = [-0.1, -8], max = [0.1, -0.5] }, { min = [-0.1, 0.5], max = [0.1, 8] }";
    assert!(crowd_at(door, walls, true).stage.time() < 45.0);
}

#[test]
fn walkers_take_another_way_when_the_one_at_the_gate_is_paused() {
    let world = format!(
        "{PEOPLE}\n[kind.stile]\npassage = {{ from = [-0.8, 0, 0], to = [0.8, 0, 0], do = 'climb' }}
        [behaviour.climb]\nstay = [{{ emit = 'on' }}, {{ wait = 2 }}]
        [scene]\nobstacles = [{{ min = [-0.1, -8], max = [0.1, 8] }}]\nspawn = [{{ kind = 'stile' }}]"
    );
    let mut story = Story::new(&world);
    for (name, x) in [("a", 2.0), ("b", 4.0), ("c", 5.0)] {
        story
            .send(Command::spawn(name, "person", [-x, 0.0, 0.0]))
            .send(Command::go_to(name, [x, 0.0, 0.0]));
    }
    story
        .run_until(5.0, |story| story.signals("on").len() == 1)
        .send(Command::pause("a"))
        .run(30.0);
    for name in ["b", "c"] {
        assert_eq!(story.goal(name, "go_to").outcome, Some(Outcome::Done), "{name}");
    }
}
