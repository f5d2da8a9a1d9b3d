//! What is unused, rare or far away costs nothing, and is still found once it comes near.

use drama_princess::{Command, Counters, Game};

use crate::support::{Story, assert_between, distance};
use crate::trust::chaos::Dice;
use crate::trust::properties::seeds;

fn count(story: &mut Story, seconds: u32, counter: fn(Counters) -> u32) -> u32 {
    (0..seconds * 60).map(|_| counter(story.tick().stage.counters())).sum()
}

fn number(story: &Story, name: &str, var: &str) -> f64 {
    story.stage.object(name).unwrap().var(var).unwrap().as_number().unwrap()
}

#[test]
fn a_search_for_a_kind_that_is_rare_or_far_away_tests_no_other_objects() {
    for (wolves, x, most) in [(0, 0, 0), (3, 10, 3), (500, 900, 0)] {
        let wolves = (wolves > 0).then(|| {
            format!("{{ kind = 'wolf', count = {wolves}, at = [{x}, 0, 0], within = 30 }}")
        });
        let mut story = Story::new(&format!(
            "kind.wolf = {{}}
            kind.pebble.radius = 0.01
            kind.guard = {{ actor = true, tasks = [{{ do = 'cry', when = 'near(wolf, 40) > 9' }}] }}
            behaviour.cry.stay = [{{ wait = 1 }}]
            scene.spawn = [{{ kind = 'guard' }}, {{ kind = 'pebble', count = 500, within = 30 }}, {}]",
            wolves.unwrap_or_default()
        ));
        let tested = (0..120).map(|_| story.tick().stage.counters().tested).max();
        assert_eq!(tested, Some(most));
    }
}

#[test]
fn near_counts_right_while_a_kind_grows_shrinks_and_moves() {
    let world = "kind.beast = {}
        kind.wolf = { like = 'beast', actor = true }
        kind.carcass.like = 'beast'
        kind.guard = { actor = true, traits.seen = 0 }
        behaviour.count.stay = [{ set = 'seen', to = 'near(beast, 50)' }]
        scene.spawn = [{ name = 'ada', kind = 'guard' }]";
    for seed in seeds().take(6) {
        let (mut story, dice) = (Story::with(world, seed, Game::new()), &mut Dice::new(seed));
        let mut beasts = Vec::new();
        for round in 0..200 {
            let at = [200, 80, 200].map(|most| dice.below(most) as f32 - most as f32 / 2.0 + 0.3);
            if beasts.is_empty() || dice.one_in(if round % 100 < 45 { 2 } else { 9 }) {
                beasts.push(format!("beast{round}"));
                let (name, kind) = (&beasts[beasts.len() - 1], dice.of(&["wolf", "carcass"]));
                story.stage.spawn(name.as_str(), kind, at).unwrap();
            } else if round % 100 < 45 || dice.one_in(2) {
                story.send(Command::teleport(dice.of(&beasts).as_str(), at));
            } else {
                story.send(Command::despawn(beasts.remove(dice.below(beasts.len())).as_str()));
            }
            story.tick().send(Command::perform("ada", "count")).tick();
            let near = beasts.iter().filter(|it| distance(story.at(it), [0.0; 3]) <= 50.0).count();
            assert_eq!(number(&story, "ada", "seen"), near as f64, "seed {seed}, round {round}");
        }
    }
}

fn weather(radius: f32) -> Story {
    Story::new(&format!(
        "kind.hermit = {{ actor = true, reflexes = false, speed = 20, drives.damp = {{}} }}
        kind.storm.mood = {{ radius = {radius}, drives = {{ damp = 0.01 }} }}
        kind.statue.offers = [{{ do = 'admire' }}]
        behaviour.admire.stay = [{{ wait = 100 }}]
        scene.spawn = [{{ name = 'ada', kind = 'hermit' }}, {{ kind = 'statue', at = [0, 0, 100] }}]"
    ))
}

#[test]
fn a_wide_mood_does_not_bring_far_offers_near() {
    for radius in [40.0, 300.0] {
        assert_eq!(count(weather(radius).run(1.0), 10, |it| it.thoughts), 0);
    }
}

#[test]
fn a_wide_mood_pushes_whoever_it_comes_to_and_whoever_comes_to_it() {
    for (radius, is_walking) in [(40.0, false), (200.0, false), (300.0, false), (40.0, true)] {
        let mut story = weather(radius);
        story.run(2.0).stage.spawn("storm", "storm", [800.0, 0.0, 0.0]).unwrap();
        assert_eq!(number(story.run(3.0), "ada", "damp"), 0.0);
        if is_walking {
            story.send(Command::go_to("ada", [800.0, 0.0, 0.0])).run(38.0);
        } else {
            story.send(Command::teleport("storm", [radius - 1.0, 0.0, 0.0]));
        }
        assert_between(number(story.run(20.0), "ada", "damp"), 0.185, 0.201);
    }
}

#[test]
fn walkers_keep_clear_of_giants_of_any_size_however_many_there_are() {
    for (scale, giants) in [(3, 1), (10, 1), (10, 20), (30, 1), (30, 20)] {
        let others = (1..giants)
            .map(|n| format!("{{ kind = 'statue', scale = {scale}, at = [{}, 0, 90] }},", 30 * n));
        let mut story = Story::new(&format!(
            "kind.person.actor = true
            kind.statue = {{ actor = true, speed = 0 }}
            scene.spawn = [
              {{ name = 'ada', kind = 'person', at = [-15, 0, 0.5] }},
              {{ name = 'giant', kind = 'statue', scale = {scale} }}, {}
            ]",
            String::from_iter(others)
        ));
        story.send(Command::go_to("ada", [15.0, 0.0, 0.0]));
        story.run_until(60.0, |story| {
            let gap = distance(story.at("ada"), story.at("giant")) - 0.3 * (1 + scale) as f32;
            assert!(gap > -0.03, "scale {scale}: {gap}");
            story.at("ada")[0] > 14.0
        });
    }
}

#[test]
#[cfg(feature = "navmesh")]
fn moving_many_props_far_away_has_nobody_search_again() {
    let mut story = Story::new(
        "kind.person = { actor = true, avoids = false }
        kind.crate.solid = true
        scene.obstacles = [{ min = [10, -5], max = [11, 5] }]
        scene.spawn = [
          { name = 'ada', kind = 'person' },
          { kind = 'crate', count = 100, at = [900, 0, 0], within = 100 },
        ]",
    );
    story.send(Command::go_to("ada", [30.0, 0.0, 0.0])).run(1.0);
    for n in 1..=100 {
        story.send(Command::teleport(format!("crate-{n}").as_str(), [900.0, 0.0, 3.0 * n as f32]));
    }
    assert_eq!(count(&mut story, 1, |it| it.searched), 0);
}

#[test]
#[cfg(feature = "navmesh")]
fn who_searches_again_after_many_changes_is_the_same_after_a_load() {
    for crates in [20, 40, 80] {
        let mut story = Story::new(&format!(
            "kind.person.actor = true
            kind.crate.solid = true
            scene.spawn = [
              {{ name = 'ada', kind = 'person' }},
              {{ kind = 'crate', count = {crates}, at = [500, 0, 500], within = 20 }},
            ]"
        ));
        story.send(Command::game_body("ada", true)).send(Command::go_to("ada", [63.9, 0.0, 0.0]));
        story.run(1.0).send(Command::pause("ada")).tick();
        // Her walk becomes a long one, though she is not steered.
        story.send(Command::report_pose("ada", [-0.3, 0.0, 0.0], [1.0, 0.0, 0.0])).tick();
        let mut loaded = drama_princess::Stage::new(story.stage.library(), 0).unwrap();
        loaded.load(&story.stage.save()).unwrap();
        let hashes = [&mut story.stage, &mut loaded].map(|stage| {
            for n in 1..=crates {
                let to = [600.0 + 3.0 * n as f32, 0.0, 600.0];
                stage.send(Command::teleport(format!("crate-{n}").as_str(), to));
            }
            stage.tick(0.1).unwrap();
            stage.hash()
        });
        assert_eq!(hashes[0], hashes[1], "{crates} crates");
    }
}
