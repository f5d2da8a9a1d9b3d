//! Blinks, shifts, glances and the neck.

use drama_princess::{Command, EventKind, Gaze};

use super::{ada, world};
use crate::support::{PEOPLE, Story, assert_between};

const POST: &str = "[kind.post]\n[kind.statue]\nactor = true\nreflexes = false\n";

fn gaze(story: &Story, actor: &str) -> Gaze {
    story.stage.actor(actor).unwrap().gaze()
}

fn looks_at(story: &Story, actor: &str, object: &str) -> bool {
    gaze(story, actor).at.is_some_and(|id| story.name(id) == object)
}

/// How many of these seconds `ada` spends looking at each.
fn seconds_on<const N: usize>(story: &mut Story, seconds: u32, objects: [&str; N]) -> [f64; N] {
    story.rate = 10.0;
    (0..seconds * 10).fold([0.0; N], |sums, _| {
        story.tick();
        std::array::from_fn(|i| {
            sums[i] + if looks_at(story, "ada", objects[i]) { 0.1 } else { 0.0 }
        })
    })
}

fn blinks(story: &Story) -> Vec<f64> {
    story.times(|event| matches!(event, EventKind::Blink { .. }))
}

#[test]
fn blinks_come_every_few_seconds_unevenly_at_any_tick_rate() {
    for rate in [5.0, 60.0] {
        let mut story = ada("", "", &[]);
        story.rate = rate;
        let gaps: Vec<f64> =
            blinks(story.run(300.0)).windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert_between(300.0 / gaps.len() as f64, 4.0, 5.3);
        assert!(gaps.iter().any(|gap| *gap < 3.0) && gaps.iter().any(|gap| *gap > 6.0));
    }
}

#[test]
fn twenty_spawned_in_one_tick_do_not_blink_together() {
    let mut story = Story::new(&format!(
        "{PEOPLE}[scene]\nspawn = [{{ kind = 'person', count = 20, within = 9 }}]"
    ));
    let times = blinks(story.run(7.0));
    assert!(times.len() >= 20 && times.chunk_by(|a, b| a == b).all(|together| together.len() <= 3));
}

#[test]
fn a_blink_can_be_read_while_it_lasts() {
    let mut story = ada("", "", &[]);
    story.run_until(8.0, |story| !blinks(story).is_empty());
    assert!(story.run(0.1).stage.actor("ada").unwrap().is_blinking());
    assert!(!story.run(0.1).stage.actor("ada").unwrap().is_blinking());
}

#[test]
fn a_standing_actor_shifts_to_other_poses_and_a_walking_one_does_not() {
    let mut story = ada("reflexes = { shift = 1, idle_poses = 4 }", "", &[]);
    let poses = |story: &Story| -> Vec<u32> {
        let pose = |kind: &EventKind| {
            if let EventKind::Shift { idle_pose, .. } = kind { Some(*idle_pose) } else { None }
        };
        story.events.iter().filter_map(|event| pose(&event.kind)).collect()
    };
    let standing = poses(story.run(30.0));
    assert_eq!((standing.len(), standing.iter().max()), (30, Some(&3)));
    assert!(standing.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(story.stage.actor("ada").unwrap().idle_pose(), standing[29]);
    assert_eq!(
        poses(story.send(Command::follow_input("ada", [0.0, 0.0, -1.0])).run(10.0)),
        standing
    );
}

#[test]
fn glances_favour_the_near_and_never_go_behind_or_through_a_wall() {
    let posts = [
        ("near", "post", -1.0, -2.0),
        ("far", "post", -4.0, -8.0),
        ("behind", "post", 0.0, 2.0),
        ("walled", "post", 4.0, -4.0),
    ];
    let wall = "obstacles = [{ min = [1, -3], max = [3, -1] }]";
    let mut story = Story::new(&(world("", POST, &posts) + wall));
    let [near, far, behind, walled] =
        seconds_on(&mut story, 600, ["near", "far", "behind", "walled"]);
    assert!(near > 1.5 * far && far > 0.0, "{near} s and {far} s");
    assert_eq!((behind, walled), (0.0, 0.0));
}

#[test]
fn glances_favour_what_moves() {
    let pacer = format!(
        "{POST}[kind.pacer]\nlike = 'statue'\ntasks = [{{ do = 'pace' }}]
         [behaviour.pace]\nstay = [{{ go = [3, 0, -4] }}, {{ go = [1, 0, -4] }}]"
    );
    let things = [
        ("pacer", "pacer", 1.0, -4.0),
        ("still", "statue", -2.0, -4.0),
        ("other", "statue", 0.0, -4.5),
    ];
    let [moving, still] = seconds_on(&mut ada("", &pacer, &things), 900, ["pacer", "still"]);
    assert!(moving > 1.15 * still, "{moving} s and {still} s");
}

#[test]
fn something_new_turns_the_head_within_the_kinds_glance_range() {
    for (range, turns) in [(10, false), (18, true)] {
        let mut story =
            ada(&format!("reflexes = {{ glance = 1e6, glance_range = {range} }}"), POST, &[]);
        story.run(1.0).send(Command::spawn("new", "post", [3.0, 0.0, -15.0])).run(0.6);
        assert_eq!(looks_at(&story, "ada", "new"), turns);
    }
}

#[test]
fn an_actor_mostly_watches_its_goals_object_unless_its_kind_does_not() {
    let things = [("post", "post", 2.0, -6.0), ("other", "post", -1.0, -2.0)];
    for (watch, least, most) in [(true, 130.0, 195.0), (false, 0.0, 100.0)] {
        let mut story = ada(&format!("reflexes.watch = {watch}"), POST, &things);
        story.send(Command::perform("ada", "read").object("post"));
        assert_between(seconds_on(&mut story, 200, ["post"])[0], least, most);
    }
}

/// The longest mutual gaze of two who face each other for two minutes.
fn longest_stare(affection: f32) -> f64 {
    let mut story = ada(&format!("affection.person = {affection}"), "", &[]);
    story.send(Command::spawn("bea", "person", [0.0, 0.0, -3.0]).facing([0.0, 0.0, 1.0])).rate =
        20.0;
    let (mut stare, mut longest) = (0.0, 0.0_f64);
    for _ in 0..120 * 20 {
        story.tick();
        let is_mutual = looks_at(&story, "ada", "bea") && looks_at(&story, "bea", "ada");
        stare = if is_mutual { stare + 0.05 } else { 0.0 };
        longest = longest.max(stare);
    }
    longest
}

#[test]
fn strangers_break_a_mutual_gaze_and_friends_hold_it() {
    assert_between(longest_stare(0.0), 0.3, 1.5);
    assert!(longest_stare(0.8) > 1.5);
}

#[test]
fn circled_by_another_the_neck_keeps_to_its_limits_and_its_speed() {
    for (rate, look) in [
        (60.0, "{ wait = 100 }"),
        (60.0, "{ look = 'object', for = 100 }"),
        (10.0, "{ look = 'object', for = 100 }"),
    ] {
        let person =
            "reflexes = { neck_yaw = 60, neck_pitch = 10, neck_speed = 90, glance = false }";
        let tables = format!("{POST}[behaviour.stare]\nstay = [{look}]");
        let mut story = ada(person, &tables, &[("post", "post", 0.0, -2.0)]);
        story.send(Command::perform("ada", "stare").object("post")).rate = rate;
        let (mut last, mut widest) = (0.0, 0.0_f32);
        while story.stage.time() < 14.0 {
            let (sin, cos) = libm::sincosf(story.stage.time() as f32);
            story.send(Command::teleport("post", [2.0 * sin, 0.0, -2.0 * cos])).tick();
            let Gaze { yaw, pitch, .. } = gaze(&story, "ada");
            assert_between(pitch.to_degrees(), -10.01, 0.01);
            assert_between((yaw - last).abs().to_degrees(), 0.0, 90.1 / rate);
            (last, widest) = (yaw, widest.max(yaw.abs()));
        }
        assert_between(widest.to_degrees(), 50.0, 60.01);
    }
}

#[test]
fn a_head_that_follows_something_never_changes_its_speed_with_a_jerk() {
    let tables = format!("{POST}[behaviour.stare]\nstay = [{{ look = 'object', for = 100 }}]");
    let mut story = ada("reflexes.glance = false", &tables, &[("post", "post", -3.0, -2.0)]);
    story.send(Command::perform("ada", "stare").object("post"));
    let yaws: Vec<_> = (0..240)
        .map(|tick| {
            story.send(Command::teleport("post", [tick as f32 / 40.0 - 3.0, 0.0, -2.0])).tick();
            gaze(&story, "ada").yaw.to_degrees()
        })
        .collect();
    let speeds: Vec<_> = yaws.windows(2).map(|pair| (pair[1] - pair[0]) * 60.0).collect();
    speeds.windows(2).for_each(|pair| assert_between(pair[1] - pair[0], -30.0, 30.0));
    speeds[90..].iter().for_each(|speed| assert_between(*speed, -70.0, -5.0));
}

#[test]
fn the_head_comes_to_point_at_what_it_watches_and_back_when_that_is_gone() {
    let mut story = ada("reflexes.glance = false", POST, &[("twin", "statue", -3.0, -3.0)]);
    story.send(Command::perform("ada", "read").object("twin")).run(2.0);
    assert_between(gaze(&story, "ada").yaw.to_degrees(), 44.9, 45.1);
    assert_between(gaze(&story, "ada").direction[0], -0.71, -0.70);
    assert_eq!(gaze(story.send(Command::despawn("twin")).tick(), "ada").at, None);
    assert_eq!(gaze(story.run(2.0), "ada").yaw, 0.0);
}

#[test]
fn reflexes_run_under_every_override() {
    for order in [
        Command::go_to("ada", [0.0, 0.0, -90.0]),
        Command::follow_input("ada", [0.0, 0.0, -1.0]),
        Command::perform("ada", "hum"),
        Command::avatar("ada"),
    ] {
        let mut story = ada("speed = 0.1", POST, &[("post", "post", 1.0, -8.0)]);
        assert!(seconds_on(story.send(order), 60, ["post"])[0] > 0.0);
        assert!(blinks(&story).len() >= 8);
    }
}

#[test]
fn a_kind_can_turn_off_one_reflex_or_all() {
    for (reflexes, expected) in [
        ("true", [true; 3]),
        ("false", [false; 3]),
        ("{ blink = false }", [false, true, true]),
        ("{ shift = false }", [true, false, true]),
        ("{ glance = false }", [true, true, false]),
    ] {
        let mut story =
            ada(&format!("reflexes = {reflexes}"), POST, &[("post", "post", 0.0, -2.0)]);
        story.run(30.0);
        let shifts = story.times(|event| matches!(event, EventKind::Shift { .. }));
        let gazes = story.times(|event| matches!(event, EventKind::Gaze { .. }));
        assert_eq!([blinks(&story), shifts, gazes].map(|times| !times.is_empty()), expected);
    }
}
