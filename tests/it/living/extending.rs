//! A game's own values, steps and factors.

use drama_princess::{Command, Game, Library, Moment, Outcome, Progress, Reason, Stage, Value};

use super::{CROWD, PASTIMES, assert_near, assert_share, deeds, ending, warnings, world};
use crate::support::{PEOPLE, Story};

#[test]
fn a_value_is_told_its_arguments_its_actor_and_its_object_and_reaches_the_host() {
    let game = Game::new().value("price", |cue| {
        let asked = format!(
            "{} {} {} {}",
            cue.actor()?.name(),
            cue.behaviour()?,
            cue.object()?.name(),
            cue.arguments()[0]
        );
        assert_eq!(asked, "ada read book 3");
        cue.host::<f64>().copied()
    });
    let book = "[kind.book]\noffers = [{ do = 'read', when = 'game.price(1 + 2) < 5' }]";
    let mut story = Story::with(&world("", book, &[("book", "book", 1.0, 0.0)]), 0, game);
    assert_eq!(story.run(1.0).goals, [], "with no host the value is missing");
    for (mut price, goals) in [(9.0_f64, 0), (f64::NEG_INFINITY, 0), (2.0, 1)] {
        story.stage.tick_with(0.5, &mut price).unwrap();
        assert_eq!(story.record().goals.len(), goals, "at {price}");
    }
}

#[test]
fn a_value_of_the_wrong_type_is_missing() {
    let tasks =
        "tasks = [{ do = 'hum', when = 'game.odd' }, { do = 'nap', weight = 'game.odd + 1' }]";
    let game = Game::new().value("odd", |_| Some("text"));
    assert_eq!(Story::with(&world(tasks, "", &[]), 0, game).run(1.0).goals, []);
}

#[test]
fn the_factors_of_a_kind_and_of_an_opportunity_multiply_its_chance() {
    let game = Game::new().factor("twice", |_| 2.0).factor("taste", |cue| match cue.behaviour() {
        Some("nap") => 2.0,
        Some("read") => f64::NAN,
        _ => 1.0,
    });
    let world = format!(
        "{PASTIMES}{PEOPLE}factors = ['game.taste']
         tasks = [{{ do = 'hum' }}, {{ do = 'read' }}, {{ do = 'nap', factors = ['game.twice'] }}]
         [scene]\nspawn = [{{ kind = 'person', count = {CROWD} }}]"
    );
    let mut story = Story::with(&world, 0, game);
    assert_share(story.tick(), 0.8, |goal| goal.behaviour == "nap");
    assert_share(&story, 0.0, |goal| goal.behaviour == "read");
}

#[test]
fn every_name_that_is_not_registered_is_an_error_with_its_line() {
    let text = "[behaviour.dig]\nstay = [\n{ game.digg = 1 },\n{ wait = 1, when = 'game.dig' },\n]";
    let game = Game::new().step("dig", |_| Progress::Done);
    let error =
        Stage::with_game(&Library::from_text(text).unwrap(), 0, game).unwrap_err().to_string();
    for part in
        ["no step `game.digg`", "did you mean `game.dig`", ":3", "no value `game.dig`", ":4"]
    {
        assert!(error.contains(part), "{part} is not in {error}");
    }
}

/// Each call of the step `dig`, with its `elapsed` and `dt`.
type Calls = Vec<(Moment, f64, f64)>;

/// `dig` lasts for as many calls as its value says, which it counts in its memory, and fails on 0.
fn digging(phases: &str) -> Story {
    let game = Game::new().step("dig", |cue| {
        let call = (cue.moment(), cue.elapsed(), cue.dt());
        cue.host::<Calls>().unwrap().push(call);
        cue.memory().push(0);
        match cue.data("value").and_then(Value::as_number).unwrap() as usize {
            0 => Progress::Failed,
            calls if cue.memory().len() < calls => Progress::Running,
            _ => Progress::Done,
        }
    });
    let mut story = Story::with(&world("", &format!("[behaviour.dig]\n{phases}"), &[]), 0, game);
    story.send(Command::perform("ada", "dig"));
    story
}

fn calls(story: &mut Story, ticks: usize) -> Calls {
    let mut calls = Calls::new();
    for _ in 0..ticks {
        story.stage.tick_with(0.5, &mut calls).unwrap();
        story.record();
    }
    calls
}

fn moments(story: &mut Story, ticks: usize) -> Vec<Moment> {
    calls(story, ticks).into_iter().map(|(moment, ..)| moment).collect()
}

#[test]
fn a_step_is_called_once_a_tick_until_it_is_done_and_the_next_starts_afresh() {
    let mut story = digging("stay = [{ game.dig = '1 + 2' }, { game.dig = 1 }]");
    let start = (Moment::Start, 0.0, 0.0);
    assert_eq!(
        calls(&mut story, 5),
        [start, (Moment::Tick, 0.5, 0.5), (Moment::Tick, 1.0, 0.5), start]
    );
    assert_near(story.goals[0].end.unwrap(), 1.5);
}

#[test]
fn a_step_that_is_cut_short_is_told_exactly_once() {
    for (phase, command, moment) in [
        ("stay", Command::release("ada"), Moment::Interrupted),
        ("enter", Command::despawn("ada"), Moment::Interrupted),
        ("leave", Command::perform("ada", "hum").at_once(), Moment::Skipped),
    ] {
        let mut story = digging(&format!("{phase} = [{{ game.dig = 100 }}]"));
        calls(&mut story, 2);
        assert_eq!(moments(story.send(command), 3), [moment]);
    }
}

#[test]
fn a_step_whose_actor_despawns_between_ticks_is_told_in_the_next() {
    let mut story = digging("stay = [{ game.dig = 100 }]");
    calls(&mut story, 1);
    story.stage.despawn("ada").unwrap();
    assert_eq!(moments(&mut story, 2), [Moment::Interrupted]);
}

#[test]
fn a_paused_step_is_not_called_and_counts_no_time() {
    let mut story = digging("stay = [{ game.dig = 100 }]");
    calls(&mut story, 1);
    assert_eq!(calls(story.send(Command::pause("ada")), 4), []);
    assert_eq!(calls(story.send(Command::resume("ada")), 1), [(Moment::Tick, 0.5, 0.5)]);
}

#[test]
fn a_step_that_fails_fails_the_goal_and_leave_still_runs() {
    let mut story =
        digging("stay = [{ game.dig = 0 }]\nleave = [{ game.dig = 0 }, { emit = 'left' }]");
    calls(&mut story, 1);
    assert_eq!(ending(&story.goals[0]), (Outcome::Failed, Some(Reason::Game)));
    assert_eq!((story.signals("left").len(), warnings(&story).len()), (1, 1));
}

#[test]
fn a_steps_commands_are_applied_in_the_next_tick() {
    let game = Game::new().step("again", |cue| {
        let again = Command::perform(cue.actor_id(), "again");
        cue.send(again);
        Progress::Done
    });
    let mut story =
        Story::with(&world("", "[behaviour.again]\nstay = [{ game.again = {} }]", &[]), 0, game);
    assert_eq!(deeds(story.send(Command::perform("ada", "again")).run(1.0), "ada").len(), 60);
}

#[test]
fn a_tick_to_a_time_an_explanation_and_a_load_from_a_file_lend_the_host() {
    let world = |radius: f32| {
        let text = format!(
            "kind.dog = {{ actor = true, tasks = [{{ do = 'dig', when = 'game.may' }}] }}
             behaviour.dig.stay = [{{ game.dig = {{ depth = 2, radius = {radius} }} }}]
             scene.spawn = [{{ name = 'rex', kind = 'dog' }}]"
        );
        let game = Game::new().value("may", |cue| cue.host::<Vec<String>>().map(|_| true));
        let game = game.step("dig", |cue| {
            let data: Vec<_> = cue.all_data().map(|(key, it)| format!("{key} {it}")).collect();
            let line = format!("{}: {}", cue.moment(), data.join(", "));
            assert_eq!(cue.find("rex"), Some(cue.actor_id()));
            cue.host::<Vec<String>>().unwrap().push(line);
            Progress::Running
        });
        Story::with(&text, 0, game).stage
    };
    let (mut stage, mut log) = (world(1.0), Vec::<String>::new());
    assert!(stage.explain("rex").unwrap().candidates[0].dropped.is_some());
    assert!(stage.explain_with("rex", &mut log).unwrap().candidates[0].dropped.is_none());
    stage.tick_to_with(0.5, &mut log).unwrap();

    let save = tempfile::tempdir().unwrap();
    stage.save_to(save.path().join("save")).unwrap();
    world(3.0).load_from_with(save.path().join("save"), &mut log).unwrap();
    assert_eq!(log, ["start: depth 2, radius 1", "interrupted: depth 2, radius 1"]);
}
