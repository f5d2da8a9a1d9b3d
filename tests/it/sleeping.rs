//! An actor sleeps until something that it could act on comes near or turns true, and then it is prompt.

use drama_princess::{Command, EventKind, Stage};
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::support::{Story, assert_between, distance, scene};

const HERMIT: &str = r#"
[kind.hermit]
actor = true
reflexes = false
drives.warmth = {}
[behaviour]
admire.stay = [{ wait = 100 }]
nod = { layer = "head", stay = [{ wait = 100 }] }
"#;

/// Each kind is one reason to poll.
const SIGHTS: &str = r#"
kind.statue.offers = [{ do = "admire" }]
kind.pit.offers = [{ do = "admire", when = "distance < 9000", urgency = 1 }]
kind.shrine.offers = [{ do = "nod" }]
kind.fire.mood = { radius = 6, drives = { warmth = 0.01 } }
kind.pedlar = { actor = true, speed = 20, sight = 1000, offers = [{ do = "admire", when = "is(self, hermit)" }] }
"#;

fn thoughts_in(story: &mut Story, seconds: u32) -> u32 {
    (0..seconds * 60).map(|_| story.tick().stage.counters().thoughts).sum()
}

/// A copy that has been through a save.
fn reloaded(stage: &Stage) -> Stage {
    let mut copy = Stage::new(stage.library(), 99).unwrap();
    copy.load(&stage.save()).unwrap();
    copy
}

#[test]
fn content_that_is_unused_or_far_away_wakes_nobody() {
    let hermit = ("ada", "hermit", 0.0, 0.0);
    let far = ["statue", "pit", "shrine", "fire"].map(|kind| (kind, kind, 100.0, -100.0));
    for things in [&[hermit][..], &[&[hermit][..], &far].concat()] {
        let mut story = Story::new(&[SIGHTS, HERMIT, &scene(things)].concat());
        assert_eq!(thoughts_in(story.run(1.0), 20), 0);
    }
}

#[test]
fn a_sleeper_notices_an_offer_however_it_comes_into_sight() {
    for seed in 0..60 {
        let dice = &mut Pcg32::new(seed, 3);
        let sight: f32 = [3.0, 31.0, 33.0, 250.0, 400.0][seed as usize % 5];
        let [x, z] = [(); 2]
            .map(|()| 32.0 * dice.random_range(-40..40) as f32 + dice.random_range(-1.0..9.0));
        let (sin, cos) = libm::sincosf(dice.random_range(0.0..6.3));
        let at = |metres: f32| [x + metres * cos, 0.0, z + metres * sin];
        let (near, far) = (at(0.97 * sight), at(sight + 600.0));
        let way = seed / 5 % 6;
        let kind =
            if way == 4 { "pedlar" } else { ["statue", "pit", "shrine"][dice.random_range(0..3)] };
        let hermit = HERMIT.replace("actor = true", &format!("actor = true\nsight = {sight}"));
        let things = scene(&[("ada", "hermit", x, z), ("it", kind, far[0], far[2])]);
        let mut story = Story::new(&[SIGHTS, &hermit, &things].concat());
        story.rate = 20.0;
        story.run(dice.random_range(1.0..2.0));
        match way {
            0 => _ = story.stage.spawn("new", kind, near).unwrap(),
            1 => _ = story.send(Command::teleport("it", near)),
            2 => _ = story.send(Command::teleport("ada", at(600.0 + 0.03 * sight))),
            3 => {
                story.send(Command::teleport("it", near)).send(Command::stream_out("it")).run(2.0);
                story.send(Command::stream_in("it"));
            }
            4 => _ = story.send(Command::go_to("it", at(0.8 * sight))),
            _ => _ = story.send(Command::spawn("new", kind, near)),
        }
        let is_in_sight = |story: &Story| distance(story.at("ada"), story.at("it")) <= sight;
        if way == 4 {
            story.run_until(40.0, is_in_sight);
        }
        let mut copy = reloaded(&story.tick().stage);
        let since = story.stage.time();
        assert!(way == 4 || story.goals.iter().all(|goal| goal.start >= since - 0.06), "{seed}");
        story.run(0.5);
        let has_begun = |event: &EventKind| matches!(event, EventKind::Goal { actor, .. } if story.name(*actor) == "ada");
        assert_eq!(story.times(has_begun).len(), 1, "seed {seed}");
        (0..10).for_each(|_| copy.tick(0.05).unwrap());
        assert_eq!(copy.hash(), story.stage.hash(), "seed {seed}");
    }
}

#[test]
fn a_mood_that_comes_near_a_sleeper_pushes_its_drive_until_it_is_gone() {
    let things = scene(&[("ada", "hermit", 0.0, 0.0), ("fire", "fire", 500.0, 0.0)]);
    let mut story = Story::new(&[SIGHTS, HERMIT, &things].concat());
    story.run(3.0).send(Command::teleport("fire", [2.0, 0.0, 0.0])).run(20.0);
    story.send(Command::despawn("fire")).run(2.0);
    assert_eq!(thoughts_in(&mut story, 20), 0);
    let warmth = story.stage.object("ada").unwrap().var("warmth").unwrap();
    assert_between(warmth.as_number().unwrap(), 0.19, 0.215);
}

#[test]
fn one_who_stands_in_a_mood_sleeps_until_its_drive_lets_in_a_task() {
    let task = r#"tasks = [{ do = "admire", when = "warmth > 0.5" }]"#;
    let hermit = HERMIT.replace("actor = true", &format!("actor = true\nrest.weight = 0\n{task}"));
    let things = scene(&[("ada", "hermit", 0.0, 0.0), ("fire", "fire", 9.0, 0.0)]);
    let mut story = Story::new(&[SIGHTS, &hermit, &things].concat());
    assert!(thoughts_in(&mut story, 10) <= 2);
    story.send(Command::teleport("fire", [2.0, 0.0, 0.0]));
    assert!(thoughts_in(&mut story, 62) <= 4);
    assert_between(story.goal("ada", "admire").start, 60.0, 61.1);
}

#[test]
fn rates_follow_the_moods_within_a_second_whatever_changes_and_also_after_a_load() {
    let (mut inside, mut outside) = (0, 0);
    for seed in 0..24 {
        let mut dice = Pcg32::new(seed, 2);
        // The others push Ada into a later row, whose turn comes at another moment.
        let others = 64 * dice.random_range(0..4) + 1;
        let mut story = Story::new(&format!(
            r#"{SIGHTS}{HERMIT}
            [scene]
            spawn = [
              {{ kind = "hermit", count = {others}, at = [0, 0, 900], within = 90 }},
              {{ name = "zoe", kind = "hermit", within = 1 }},
              {{ name = "porter", kind = "pedlar", at = [0, 0, 9] }},
              {{ name = "fire", kind = "fire", at = [0, 0, 8] }},
            ]"#
        ));
        story.rate = [4.0, 20.0, 30.01][seed as usize % 3];
        if seed % 2 == 0 {
            story.send(Command::focus([[-900.0, 0.0, 0.0]], 5.0));
        }
        for _ in 0..12 {
            let place = [[3.0, 4.0, 8.0, 300.0][dice.random_range(0..4)], 0.0, 0.0];
            let beside = [place[0], 0.0, 0.8];
            let commands = match dice.random_range(0..8) {
                0 => vec![Command::teleport("zoe", [0.0; 3])],
                1 => vec![Command::teleport("zoe", beside)],
                2 => vec![Command::despawn("fire"), Command::spawn("fire", "fire", place)],
                3 => vec![Command::take("porter", "fire"), Command::teleport("porter", place)],
                4 => vec![Command::stream_out("fire")],
                5 => vec![Command::stream_in("fire"), Command::teleport("fire", place)],
                6 => vec![Command::teleport("fire", place), Command::skip_time(1.7)],
                _ => {
                    story.send(Command::stream_out("zoe")).send(Command::teleport("fire", place));
                    story.run(1.5);
                    vec![Command::stream_in("zoe")]
                }
            };
            commands.into_iter().for_each(|command| _ = story.send(command));
            let mut copy = reloaded(&story.tick().stage);
            let ticks = story.rate.ceil() as u32;
            let warmth =
                |story: &Story| story.stage.object("zoe").unwrap().number("warmth").unwrap();
            (0..ticks).for_each(|_| _ = story.tick());
            let before = warmth(&story);
            let rate = (warmth(story.tick()) - before) * story.rate;
            let fire =
                story.stage.object("fire").map(|it| distance(it.position(), story.at("zoe")));
            let is_inside = fire.is_ok_and(|metres| metres <= 6.0);
            assert!(
                (rate - if is_inside { 0.01 } else { 0.0 }).abs() < 1e-5,
                "seed {seed}: {rate}"
            );
            *if is_inside { &mut inside } else { &mut outside } += 1;
            (0..=ticks).for_each(|_| copy.tick(1.0 / story.rate).unwrap());
            assert_eq!(copy.hash(), story.stage.hash(), "seed {seed}");
        }
    }
    assert!(inside > 50 && outside > 50, "{inside} {outside}");
}

#[test]
fn a_mood_pushes_a_far_or_unseen_walker_for_as_long_as_it_is_inside() {
    for (x, is_skipped) in (0..8).map(|n| (100.0 + 10.0 * n as f32, n % 2 == 0)) {
        let things = scene(&[("ada", "hermit", 0.0, 0.0), ("fire", "fire", x, 0.0)]);
        let mut story = Story::new(&[SIGHTS, HERMIT, &things].concat());
        story.rate = 10.0;
        story.send(Command::go_to("ada", [280.0, 0.0, 0.0])).tick();
        if is_skipped {
            story.send(Command::skip_time(200.0)).tick();
        } else {
            story.send(Command::focus([[-900.0, 0.0, 0.0]], 5.0)).run(200.0);
        }
        // It is inside for 8.6 s.
        assert_between(story.stage.object("ada").unwrap().number("warmth").unwrap(), 0.07, 0.1);
    }
}

const NIGHT: &str = r#"
[kind.owl]
actor = true
traits.wakes_at = 21
tasks = [{ do = "hunt", when = "during(day, wakes_at, 5) and not is_avatar(self)", while = "during(day, 20, 4)", urgency = 1 }]
[behaviour]
hunt.stay = [{ wait = 1000 }]
[scene]
clocks.day = { period = 48, start = 12 }
spawn = [{ name = "owl", kind = "owl" }]
"#;

#[test]
fn an_actor_sleeps_until_the_hour_and_through_a_goal_that_nothing_can_outrank() {
    let mut story = Story::new(NIGHT);
    assert!(thoughts_in(&mut story, 70) < 20);
    let hunts = story.goals_of("owl");
    assert_between(hunts[0].start, 18.0, 18.45);
    assert_between(hunts[0].end.unwrap(), 32.0, 32.45);
    assert_between(hunts[1].start, 66.0, 66.45);
}

#[test]
fn one_who_sleeps_until_the_hour_notices_a_new_hour_or_a_new_clock() {
    for command in [Command::set_clock("day", 22.0), Command::set("owl", "wakes_at", 20.0)] {
        let mut story = Story::new(NIGHT);
        story.run(16.5).send(command).run(1.0);
        assert_between(story.goal("owl", "hunt").start, 16.5, 16.95);
    }
}

#[test]
fn a_shift_ends_on_time_whenever_the_worker_has_last_been_woken() {
    for tick in 0..30 {
        let mut story = Story::new(
            r#"[kind.clerk]
            actor = true
            traits.note = 0
            tasks = [{ do = "work", weight = 0 }]
            schedule = [{ do = "work", clock = "day", from = 0, to = 2.1, urgency = 1 }]
            [behaviour.work]
            stay = [{ wait = 100 }]
            [scene]
            clocks.day = { period = 24 }
            spawn = [{ name = "clerk", kind = "clerk" }]"#,
        );
        story.run(1.8 + f64::from(tick) / 60.0);
        (0..12).for_each(|note| _ = story.send(Command::set("clerk", "note", note)).tick());
        assert_between(story.run(1.0).goal("clerk", "work").end.unwrap(), 2.1, 2.15);
    }
}

/// A world variable is polled for.
const LOOKOUT: &str = r#"
[kind.lookout]
actor = true
tasks = [{ do = "watch" }, { do = "shout", when = "world.is_seen", urgency = 1 }]
[behaviour]
watch.stay = [{ wait = 1000 }]
shout.stay = [{ wait = 1000 }]
[scene]
vars.is_seen = false
spawn = [{ name = "ada", kind = "lookout" }]
"#;

#[test]
fn a_far_actor_polls_less_and_less_often_and_is_prompt_again_once_it_is_near() {
    let far = || {
        let mut story = Story::new(LOOKOUT);
        story.send(Command::focus([[900.0, 0.0, 0.0]], 5.0));
        assert_between(thoughts_in(&mut story, 100), 10.0, 25.0);
        story.send(Command::set_world("is_seen", true)).tick();
        story
    };
    let mut story = far();
    let mut copy = reloaded(&story.stage);
    assert_between(story.run(16.0).goal("ada", "shout").start, 100.0, 115.1);
    (0..16 * 60).for_each(|_| copy.tick(1.0 / 60.0).unwrap());
    assert_eq!(copy.hash(), story.stage.hash());
    let start = far().send(Command::no_focus()).run(1.0).goal("ada", "shout").start;
    assert_between(start, 100.0, 100.1);
}

#[test]
fn a_far_runner_still_sets_off_a_trigger() {
    let mut story = Story::new(&format!(
        r#"kind.hare = {{ actor = true, tasks = [{{ do = "run" }}] }}
        kind.snare.offers = [{{ do = "kick", when = "distance < 1", urgency = 1 }}]
        behaviour.run.stay = [{{ go = [90, 0, 0], gait = "run" }}]
        behaviour.kick.stay = [{{ wait = 100 }}]
        {}"#,
        scene(&[("hare", "hare", 0.0, 0.0), ("snare", "snare", 80.0, 0.5)])
    ));
    story.send(Command::focus([[900.0, 0.0, 0.0]], 5.0)).run(30.0);
    assert_between(story.goal("hare", "kick").start, 22.0, 23.5);
}

#[cfg(feature = "navmesh")]
#[test]
fn a_door_that_closes_far_ahead_turns_a_walker_back_also_after_a_load() {
    for (metres, is_loaded) in [(40.0, false), (300.0, false), (300.0, true)] {
        let world = format!(
            r#"kind.walker.actor = true
            [scene]
            spawn = [{{ name = "ada", kind = "walker", at = [-{metres}, 0, 0] }}]
            bounds = {{ min = [-400, -50], max = [20, 50] }}
            obstacles = [{{ min = [0, -50], max = [1, -1] }}, {{ min = [0, 1], max = [1, 45] }}]
            doors = [{{ name = "gate", min = [0, 0, -1], max = [1, 2, 1], open = true }}]"#
        );
        let mut stage = Story::new(&world).stage;
        stage.send(Command::go_to("ada", [10.0, 0.0, 0.0]));
        (0..20).for_each(|_| stage.tick(0.05).unwrap());
        stage = if is_loaded { reloaded(&stage) } else { stage };
        stage.send(Command::door("gate", false));
        (0..100).for_each(|_| stage.tick(0.05).unwrap());
        let aside = stage.actor("ada").unwrap().position()[2];
        assert!(aside > 0.8, "{metres} m, loaded {is_loaded}: {aside}");
    }
}
