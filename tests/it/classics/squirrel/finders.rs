//! The finders, `if()`, `speed()`, `carrying()`, and a behaviour's `for`.

use drama_princess::{Command, EventKind, Outcome, Value};

use super::harness::{assert_refused, at_rate, ending};
use crate::support::{PEOPLE, Story, assert_between, scene};

const THINGS: &str =
    "[kind.nut]\n[kind.acorn]\nlike = 'nut'\n[kind.tree]\nparts.top.kind = 'leaf'\n[kind.leaf]\n";

/// What ada makes of an expression, after these Commands and half a second.
fn value(expression: &str, commands: impl IntoIterator<Item = Command>) -> Option<Value> {
    let things = scene(&[
        ("ada", "person", 0.0, 0.0),
        ("bo", "person", 0.0, 9.0),
        ("hidden", "nut", -2.0, 0.0),
        ("near", "acorn", 3.0, 0.0),
        ("far", "nut", 5.0, 0.0),
        ("oak", "tree", 9.0, 0.0),
    ]);
    let mut story = Story::new(&format!(
        "{PEOPLE}{THINGS}[behaviour.ask]\nstay = [{{ emit = 'it', data.it = \"{expression}\" }}]\
         {things}obstacles = [{{ min = [-1.2, -1], max = [-1, 1] }}]"
    ));
    commands.into_iter().for_each(|command| story.stage.send(command));
    story.run(0.5).send(Command::perform("ada", "ask")).tick();
    let data = story.events.iter().find_map(|event| match &event.kind {
        EventKind::Signal { data, .. } => Some(data),
        _ => None,
    });
    data.unwrap().first().map(|(_, value)| value.clone())
}

#[test]
fn nearest_passes_over_what_is_hidden_or_carried_and_the_actor_itself() {
    let nut = "name(nearest(nut))";
    assert_eq!(value(nut, []), Some("near".into()));
    assert_eq!(value(nut, [Command::take("ada", "near")]), Some("far".into()));
    assert_eq!(value(nut, ["near", "far"].map(Command::despawn)), None);
    assert_eq!(value("name(nearest(person))", []), Some("bo".into()));
}

#[test]
fn held_and_holding_tell_what_is_carried() {
    let carry = || [Command::take("bo", "near")];
    assert_eq!(value("name(carried(bo))", carry()), Some("near".into()));
    assert_eq!(value("name(carried(self))", carry()), None);
    let test = "carrying(bo, nut) and not carrying(bo, leaf) and not carrying(self, nut)";
    assert_eq!(value(test, carry()), Some(true.into()));
}

#[test]
fn part_finds_a_part_while_it_is_there() {
    let top = "name(part(oak, top))";
    assert_eq!(value(top, []), Some("oak/top".into()));
    assert_eq!(value(top, [Command::despawn("oak/top")]), None);
}

#[test]
fn if_reads_only_the_branch_that_it_takes() {
    assert_eq!(value("if(1 < 2, 3, 1 / 0)", []), Some(3.0.into()));
    assert_eq!(value("if(1 > 2, 'a', 'b')", []), Some("b".into()));
    assert_eq!(value("if(1 / 0 > 2, 1, 2)", []), Some(2.0.into()));
}

#[test]
fn speed_is_an_actors_own_and_a_prop_has_none() {
    let walk = || Command::go_to("bo", [20.0, 0.0, 9.0]);
    let speed = |commands: Vec<Command>| value("speed(bo)", commands).unwrap().as_number().unwrap();
    assert_between(speed(vec![walk()]), 1.39, 1.41);
    assert_eq!([speed(vec![]), speed(vec![walk(), Command::pause("bo")])], [0.0; 2]);
    assert_eq!(value("speed(oak)", []), None);
}

#[test]
fn a_mistake_in_a_finder_or_an_if_is_refused() {
    for (test, cause) in [
        ("sees(nearest(nutt))", "nutt"),
        ("sees(part(self, topp))", "topp"),
        ("carrying(self, nutt)", "nutt"),
        ("if(true, 1, 'a') == 1", "text"),
        ("if(1, 1, 2) == 1", "number"),
    ] {
        let world = format!("{THINGS}[behaviour.b]\nstay = [{{ wait = 1, when = \"{test}\" }}]");
        assert_refused(&world, cause);
    }
}

fn timed(rate: f64) -> Story {
    let behaviours = r#"
[behaviour.pace]
for = 5
enter = [{ wait = 1 }]
stay = [{ emit = "lap" }, { do = "stride" }]
leave = [{ emit = "left", when = "outcome() == 'done'" }]
[behaviour.stride]
stay = [{ wait = 2 }]
leave = [{ emit = "strode" }]
[cutscene.show]
tracks.ada = [{ do = "pace" }]
"#;
    let ada = scene(&[("ada", "person", 0.0, 0.0)]);
    at_rate(Story::new(&format!("{PEOPLE}{behaviours}{ada}")), rate)
}

fn laps(story: &Story) -> [usize; 3] {
    ["lap", "strode", "left"].map(|signal| story.signals(signal).len())
}

#[test]
fn for_repeats_stay_and_ends_it_as_done_in_mid_step() {
    for rate in [2.0, 60.0] {
        let mut story = timed(rate);
        story.send(Command::perform("ada", "pace")).run(10.0);
        let goal = story.goal("ada", "pace");
        assert_between(goal.end.unwrap() - goal.start, 5.99, 6.01 + 2.0 / rate);
        assert_eq!((goal.outcome, laps(&story)), (Some(Outcome::Done), [3, 3, 1]));
    }
}

#[test]
fn for_does_not_shield_a_behaviour_from_an_interruption() {
    let mut story = timed(60.0);
    story.send(Command::perform("ada", "pace")).run(2.0).send(Command::release("ada")).run(9.0);
    assert_eq!(
        (ending(&story, "ada", "pace").0, laps(&story)),
        (Some(Outcome::Interrupted), [1, 1, 0])
    );
}

#[test]
fn a_skip_runs_as_many_laps_as_for_allows() {
    let mut story = timed(60.0);
    story.send(Command::play_cutscene("show")).tick().send(Command::skip_cutscene("show")).tick();
    assert_eq!(laps(&story), [3, 3, 1]);
}
