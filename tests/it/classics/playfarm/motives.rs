//! `clocks`, `schedule`, `strengtheners`, `sensors` and `at_once`.

use drama_princess::Command;

use super::harness::{assert_refused, at_rate};
use crate::support::{Story, assert_between};

/// Ada idles with weight 1, and has no wish of her own to `work`. `motives` are keys of her kind.
fn world(motives: &str) -> String {
    format!(
        r#"
[kind.person]
actor = true
drives.heat = {{ max = 100 }}
tasks = [{{ do = "idle", boredom = 0 }}, {{ do = "work", weight = 0, boredom = 0 }}]
{motives}
[behaviour]
idle.stay = [{{ wait = 1 }}]
work.stay = [{{ wait = 1 }}, {{ emit = "late", when = "clock(shift) > 8" }}]
[scene]
clocks.shift = {{ period = 100, hours = 10, start = 5 }}
vars = {{ sunny = false }}
spawn = [{{ name = "ada", kind = "person" }}]
"#
    )
}

fn lived(motives: &str, seconds: f64) -> Story {
    let mut story = at_rate(Story::new(&world(motives)), 1.0);
    story.run(seconds);
    story
}

/// The share of work among the Goals that began between these hours of the shift.
fn share_of_work(story: &Story, from: f64, to: f64) -> f64 {
    let goals = story
        .goals
        .iter()
        .filter(|goal| (from..to).contains(&((goal.start + 50.0) % 100.0 / 10.0)));
    goals.clone().filter(|goal| goal.behaviour == "work").count() as f64 / goals.count() as f64
}

#[test]
fn a_clock_goes_round_its_hours_in_its_period() {
    let mut story = lived("", 0.0);
    let shown = [0.0, 25.0, 30.0, 1000.0].map(|wait| story.run(wait).stage.clock("shift").unwrap());
    assert!(shown.iter().zip([5.0, 7.5, 0.5, 0.5]).all(|(a, b)| (a - b).abs() < 1e-6), "{shown:?}");
    assert_eq!(story.stage.clock("sundial"), None);
}

#[test]
fn a_schedule_adds_its_weight_only_in_its_hours_even_past_midnight() {
    let story = lived(
        "schedule = [{ do = 'work', clock = 'shift', from = 8, to = 2, weight = 3 }]",
        5000.0,
    );
    assert_between(share_of_work(&story, 8.0, 10.0), 0.7, 0.8);
    assert_between(share_of_work(&story, 0.0, 2.0), 0.7, 0.8);
    assert_eq!(share_of_work(&story, 2.05, 7.95), 0.0);
    let late = story.signals("late");
    assert!(!late.is_empty() && late.iter().all(|time| (30.0..=50.0).contains(&(time % 100.0))));
}

#[test]
fn a_strengthener_grows_with_neglect_and_starts_over_when_the_thing_is_done() {
    let story = lived("strengtheners.work = 0.01", 20_000.0);
    let (mut waited, mut tries) = (0, [[0.0; 2]; 2]);
    for goal in &story.goals {
        let is_work = goal.behaviour == "work";
        if let Some(band) = [0..5, 15..25].iter().position(|band| band.contains(&waited)) {
            tries[band][usize::from(is_work)] += 1.0;
        }
        waited = if is_work { 0 } else { waited + 1 };
    }
    let [fresh, neglected] = tries.map(|[idle, work]| work / idle);
    assert_between(fresh, 0.012, 0.028);
    assert_between(neglected, 0.15, 0.22);
}

#[test]
fn a_schedule_strengthens_only_from_the_start_of_its_hours() {
    let entry = "{ do = 'work', clock = 'shift', from = 2, to = 4, weight = 0, strengthen = 0.02 }";
    let story = lived(&format!("schedule = [{entry}]"), 20_000.0);
    assert!(share_of_work(&story, 2.0, 2.25) < 0.05);
    assert_between(share_of_work(&story, 3.0, 4.0), 0.08, 0.2);
    assert_eq!(share_of_work(&story, 4.05, 10.0), 0.0);
}

#[test]
fn a_newcomer_has_neglected_nothing_yet() {
    let mut story = lived("strengtheners.work = 0.001", 5000.0);
    for number in 0..20 {
        story.send(Command::spawn(format!("new{number}"), "person", [number as f32, 0.0, 5.0]));
    }
    story.run(2.0);
    assert!((0..20).all(|number| story.goals_of(&format!("new{number}"))[0].behaviour == "idle"));
}

#[test]
fn sensors_add_to_a_drives_rate_while_they_hold_at_any_tick_rate() {
    let sensor = |rate| format!("{{ when = 'world.sunny', drive = 'heat', rate = {rate} }}");
    for rate in [2.0, 60.0] {
        let sensors = format!("sensors = [{}, {}]", sensor(3), sensor(-1));
        let mut story = at_rate(Story::new(&world(&sensors)), rate);
        story.run(5.0).send(Command::set_world("sunny", true)).run(5.0);
        story.send(Command::pause("ada")).run(20.0).send(Command::resume("ada")).run(5.0);
        story.send(Command::set_world("sunny", false)).run(20.0);
        assert_between(story.stage.object("ada").unwrap().number("heat").unwrap(), 19.0, 21.0);
    }
}

#[test]
fn at_once_skips_the_time_of_leave_but_not_its_effects() {
    for (at_once, delay) in [(true, 0.0), (false, 3.0)] {
        let mut story = Story::new(&format!(
            "{}[behaviour.nap]\nstay = [{{ wait = 99 }}]\nleave = [{{ wait = 3 }}, {{ emit = 'up' }}]\n\
             [behaviour.duck]\nenter = [{{ wait = 2 }}]\n\
             [kind.napper]\nactor = true\ntasks = [{{ do = 'nap' }}]\n\
             [shock.bang]\noffers = [{{ do = 'duck', at_once = {at_once} }}]",
            world("")
        ));
        story.send(Command::spawn("bo", "napper", [1.0, 0.0, 0.0])).run(1.0);
        story.send(Command::shock("bang", [0.0; 3])).run(9.0);
        let duck = story.goal("bo", "duck");
        assert_between(duck.start - 1.0 - delay, 0.0, 0.04);
        assert_between(duck.end.unwrap() - duck.start, 1.99, 2.04);
        assert_eq!(story.signals("up"), [duck.start]);
    }
}

#[test]
fn a_mistake_in_a_motive_or_a_clock_is_refused() {
    for (motives, cause) in [
        ("schedule = [{ do = 'work', clock = 'shaft', from = 1, to = 2 }]", "shaft"),
        ("schedule = [{ do = 'work', clock = 'shift', from = 1, to = 11 }]", "10"),
        ("schedule = [{ do = 'work', clock = 'shift', from = 1 }]", "`to`"),
        ("strengtheners.wrok = 1", "wrok"),
        ("strengtheners.work = -1", "-1"),
        ("sensors = [{ when = 'true', drive = 'heet', rate = 1 }]", "heet"),
        ("sensors = [{ when = 'heat', drive = 'heat', rate = 1 }]", "number"),
    ] {
        assert_refused(&world(motives), cause);
    }
    assert_refused("[scene]\nclocks.day = { period = 0 }", "period");
    assert_refused("[scene]\nclocks.day = { period = 1, hours = 0 }", "hours");
}
