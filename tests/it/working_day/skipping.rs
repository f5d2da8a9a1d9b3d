//! `skip_time` gives the life that watching gives.

use drama_princess::{Command, EventKind, Game, Outcome};

use crate::support::{Story, assert_between, distance};
use crate::trust::chaos::Dice;

/// An hour takes 60 s. Work ends at 14, and bed is from 15.
fn village(dice: &mut Dice) -> String {
    let (people, work, gap) = (4 + dice.below(4), 3 + dice.below(9), 2 + dice.below(4));
    let slots: String =
        (0..people).map(|slot| format!("{{ at = [{}, 0, 0] }}, ", 1.4 * slot as f32)).collect();
    let wall = if cfg!(feature = "navmesh") {
        format!("obstacles = [{{ min = [0, -12], max = [0.4, {gap}] }}]")
    } else {
        String::new()
    };
    format!(
        r#"
[kind.person]
actor = true
drives.thirst = {{ rate = 0.01 }}
drives.strain = {{ max = 1000 }}
sensors = [{{ when = "speed(self) > 0.5", drive = "strain", rate = 0.1 }}]
tasks = [
  {{ do = "hum", cooldown = [10, 20] }},
  {{ do = "forge", object = "smithy", claim = true, weight = 0, boredom = 0 }},
  {{ do = "sleep", object = "inn", claim = true, weight = 0, boredom = 0 }},
  {{ do = "drink", object = "well", claim = true, when = "thirst > 0.6", weight = 90 }},
]
schedule = [
  {{ do = "forge", clock = "day", from = 8, to = 14, weight = 9 }},
  {{ do = "sleep", clock = "day", from = 15, to = 6, weight = 50, urgency = 0.9 }},
]
[kind.hall]
slots = [{slots}]
[kind.well]
slots = [{{ at = [0, 0, 1] }}]
queue = {{ at = [0, 0, 2] }}
[behaviour.forge]
approach = [{{ go = "object" }}]
stay = [{{ play = "hammer", for = [{work}, 14] }}, {{ emit = "nail" }}]
[behaviour.drink]
approach = [{{ go = "object" }}]
stay = [{{ say = "Ah.", for = 3 }}, {{ set = "thirst", to = 0 }}]
[behaviour.sleep]
blocks = ["voice"]
approach = [{{ go = "object" }}]
stay = [{{ play = "sleep", for = 2000 }}]
[behaviour.hum]
layer = "voice"
stay = [{{ play = "hum", for = 2 }}]
[scene]
bounds = {{ min = [-12, -12], max = [12, 12] }}
{wall}
clocks.day = {{ period = 1440, start = 8 }}
spawn = [
  {{ kind = "person", count = {people}, at = [-5, 0, 0], within = 3 }},
  {{ name = "smithy", kind = "hall", at = [-10, 0, -6] }},
  {{ name = "inn", kind = "hall", at = [2, 0, 9] }},
  {{ name = "well", kind = "well", at = [5, 0, -6] }},
]
"#
    )
}

fn story(seed: u64) -> Story {
    let mut story = Story::with(&village(&mut Dice::new(seed)), seed, Game::new());
    story.rate = 10.0;
    story
}

#[test]
fn eight_skipped_hours_give_the_work_of_eight_watched_ones() {
    for seed in 0..4 {
        let [mut watched, mut skipped] = [seed; 2].map(story);
        watched.run(480.0);
        skipped.send(Command::skip_time(480.0)).tick();
        let [watched, skipped] = [watched, skipped].map(|story| {
            for actor in story.stage.actors() {
                assert_eq!(
                    actor.goal().map(|it| it.behaviour),
                    Some("sleep"),
                    "{seed}: {actor:?} {:#?}",
                    story.goals_of(actor.name()).last()
                );
            }
            let done = story.goals.iter().filter(|goal| goal.outcome == Some(Outcome::Done));
            let count = |name| done.clone().filter(|goal| goal.behaviour == name).count() as f64;
            let strain = story.stage.actors().map(|it| it.number("strain").unwrap()).sum();
            [count("forge"), count("drink"), count("hum"), strain]
        });
        for (watched, skipped) in watched.into_iter().zip(skipped) {
            assert_between(skipped, 0.85 * watched, 1.15 * watched);
        }
    }
}

/// Porters go back and forth between two rooms, through one door that is a body wide, or over a ladder.
#[cfg(feature = "navmesh")]
#[test]
fn a_busy_door_or_ladder_slows_a_crowd_as_much_unseen() {
    for seed in 0..9 {
        let dice = &mut Dice::new(seed);
        let (people, door, wait) =
            (3 + dice.below(10), dice.below(5) as f32 - 2.0, 1 + dice.below(4));
        let (width, more) = if seed % 3 == 2 { (0.0, "{ kind = 'ladder' }") } else { (1.0, "") };
        let world = format!(
            r#"
kind.porter = {{ actor = true, tasks = [{{ do = "carry", boredom = 0 }}], rest.weight = 0 }}
kind.ladder.passage = {{ from = [-1, 0, 0], to = [1.4, 0, 0], do = "climb" }}
behaviour.climb.stay = [{{ play = "climb", for = 2 }}]
behaviour.carry.stay = [
  {{ wander = 2, around = [-6, 0, 0] }}, {{ wait = [1, {wait}] }}, {{ wander = 2, around = [6, 0, 1] }}, {{ wait = [1, {wait}] }},
]
[scene]
bounds = {{ min = [-9, -6], max = [9, 6] }}
obstacles = [{{ min = [0, -6], max = [0.4, {door}] }}, {{ min = [0, {}], max = [0.4, 6] }}]
spawn = [{{ kind = "porter", count = {people}, at = [-5, 0, 0], within = 3 }}, {more}]
"#,
            door + width
        );
        let [watched, skipped] = [false, true].map(|is_skipped| {
            let mut story = Story::with(&world, seed, Game::new());
            story.rate = 20.0;
            match is_skipped {
                true => story.send(Command::skip_time(600.0)).tick(),
                false => story.run(600.0),
            };
            story.goals.iter().filter(|goal| goal.outcome == Some(Outcome::Done)).count() as f64
        });
        println!("{people} {more}: {watched} watched, {skipped} skipped");
        assert_between(skipped / watched, 0.85, 1.15);
    }
}

#[test]
fn a_skip_shows_nothing_and_then_tells_how_things_stand() {
    let mut story = story(5);
    story.run(3.0).send(Command::skip_time(100.0)).tick();
    let events = story.stage.events();
    let end =
        events.iter().position(|it| matches!(it.kind, EventKind::TimeSkipped { .. })).unwrap();
    for event in &events[..end] {
        assert!(!matches!(
            event.kind,
            EventKind::Play { .. }
                | EventKind::Say { .. }
                | EventKind::Signal { skipped: false, .. }
        ));
    }
    for actor in story.stage.actors() {
        let warps = events
            .iter()
            .filter(|it| matches!(it.kind, EventKind::Warp { actor: id, .. } if id == actor.id()));
        assert_eq!(warps.count(), 1);
        let is_told =
            |clip: &str| story.plays(actor.name(), clip).last().is_some_and(|time| *time >= 3.0);
        assert!(actor.layers().filter_map(|it| it.clip).all(is_told));
        let mut others = story.stage.actors().filter(|it| it.id() != actor.id());
        assert!(others.all(|it| distance(it.position(), actor.position()) > 0.4));
    }
    assert_between(story.stage.time(), 3.09, 3.11);
    assert_between(story.stage.story_time(), 103.09, 103.11);
}

#[test]
fn avatars_and_the_paused_stay_where_they_are() {
    let mut story = story(6);
    story.send(Command::avatar("person-1")).send(Command::pause("person-2")).tick();
    let places = |story: &Story| ["person-1", "person-2"].map(|name| story.at(name));
    let before = places(&story);
    assert_eq!(places(story.send(Command::skip_time(480.0)).tick()), before);
    assert!(story.stage.actor("person-2").unwrap().is_paused());
}

#[test]
fn a_skip_that_is_negative_or_too_long_is_rejected() {
    let mut story = story(0);
    for seconds in [-1.0, f64::NAN, 604_801.0] {
        story.send(Command::skip_time(seconds));
    }
    assert_eq!(story.tick().rejections().len(), 3);
    assert_eq!(story.stage.story_time(), story.stage.time());
}

#[test]
fn needs_and_clocks_are_noticed_on_time_by_a_busy_actor() {
    for (task, keys) in [
        ("when = 'thirst > 0.9'", "layer = 'hands'"),
        ("when = 'thirst > 0.9', urgency = 1", "suspends = true"),
        (
            "when = 'clock(day) > 12 and clock(day) < 13', urgency = 1, cooldown = 9",
            "suspends = true",
        ),
    ] {
        let text = format!(
            "[kind.person]\nactor = true\ndrives.thirst.rate = 0.1\ntasks = [{{ do = 'sit' }}, {{ do = 'sip', {task} }}]
            [behaviour.sit]\nstay = [{{ wait = 600 }}]
            [behaviour.sip]\n{keys}\nstay = [{{ wait = 1 }}, {{ set = 'thirst', to = 0 }}, {{ emit = 'sip' }}]
            [scene]\nclocks.day.period = 48\nspawn = [{{ kind = 'person' }}]"
        );
        let watched = Story::new(&text).run(480.0).signals("sip").len() as f64;
        let skipped = Story::new(&text).send(Command::skip_time(480.0)).tick().signals("sip").len();
        assert!(watched >= 10.0);
        assert_between(skipped as f64, 0.9 * watched, 1.1 * watched);
    }
}

#[test]
fn nobody_waits_out_the_skip_for_an_avatar_who_was_on_the_way() {
    let text = "
        [kind.hero]\nactor = true\nsight = 0
        [kind.clerk]\nactor = true\ntasks = [{ do = 'buy', object = 'counter', claim = true }]
        [kind.counter]\nslots = [{ at = [0, 0, 1] }]\nqueue.at = [0, 0, 2]
        [behaviour.buy]\napproach = [{ go = 'object' }]\nstay = [{ wait = 8 }, { emit = 'sold' }]
        [behaviour.talk]\nsuspends = true\napproach = [{ go = 'object' }]\npartner.stay = [{ wait = 1 }]
        [scene]\nspawn = [
          { name = 'hero', kind = 'hero', at = [0, 0, 6] },
          { name = 'ida', kind = 'clerk', at = [0, 0, 1] },
          { name = 'counter', kind = 'counter' },
        ]";
    for (order, object, after) in
        [("buy", "counter", 1.0), ("buy", "counter", 5.0), ("talk", "ida", 1.0)]
    {
        let mut story =
            Story::new(&text.replace("sight = 0", if order == "talk" { "" } else { "sight = 0" }));
        story
            .send(Command::avatar("hero"))
            .run(0.5)
            .send(Command::perform("hero", order).object(object));
        let at = story.run(after).at("hero");
        story.send(Command::skip_time(400.0));
        story.stage.tick(0.0).unwrap();
        assert!(story.record().signals("sold").len() > 45, "{order} after {after} s");
        assert_eq!(story.at("hero"), at);
    }
}

#[test]
fn a_skipped_cut_scene_gives_a_clip_the_time_that_it_took_or_else_none() {
    let world = r#"
kind.p.actor = true
cutscene.c.tracks.a = [{ play = "pull", until_marker = "end" }, { emit = "pulled" }]
cutscene.c.tracks.b = [{ wait = 1 }, { emit = "early" }, { wait = 2 }, { emit = "late" }]
scene.spawn = [{ name = "a", kind = "p" }, { name = "b", kind = "p", at = [3, 0, 0] }]
"#;
    for (was_watched, order) in [(true, "early pulled late"), (false, "pulled early late")] {
        let mut story = Story::new(world);
        if was_watched {
            story.send(Command::play_cutscene("c")).run(2.0);
            story.send(Command::report_marker("a", "pull", "end")).run(2.0).events.clear();
        }
        story.send(Command::play_cutscene("c")).run(0.5).send(Command::skip_cutscene("c")).tick();
        let signals = story.events.iter().filter_map(|event| match &event.kind {
            EventKind::Signal { name, .. } => Some(name.as_str()),
            _ => None,
        });
        assert_eq!(signals.collect::<Vec<_>>().join(" "), order);
    }
}
