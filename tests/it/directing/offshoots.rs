//! A skip takes along the cut-scenes that the skipped one sets off.

use drama_princess::{Command, CutsceneOutcome, EventKind};

use super::{Directed, assert_near, playing, trio};
use crate::support::{SEATS, Story, assert_between};

const VARS: &str = "vars = { bell = false, done = false, n = 0 }";

/// Plays `s` until no cut-scene is left.
fn run(world: &str, skip_at: Option<u32>) -> Story {
    let mut story = Story::new(world);
    story.rate = 20.0;
    story.run(0.5).send(Command::play_cutscene("s"));
    if let Some(ticks) = skip_at {
        story.run(f64::from(ticks) / 20.0).send(Command::skip_cutscene("s"));
    }
    story.tick().run_until(60.0, |story| story.stage.performances().next().is_none()).run(0.5);
    story.run_until(60.0, |story| story.stage.performances().next().is_none());
    story
}

/// What happened, in order, and the count that it left.
fn facts(story: &Story) -> Vec<String> {
    let told = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Cutscene { cutscene, .. } => Some(format!("{cutscene} begins")),
        EventKind::CutsceneEnd { cutscene, .. } => Some(format!("{cutscene} ends")),
        EventKind::Signal { name, .. } | EventKind::Shock { shock: name, .. } => {
            Some(name.to_string())
        }
        EventKind::Claim { actor, .. } => Some(format!("{} claims", story.name(*actor))),
        EventKind::Release { actor, .. } => Some(format!("{} releases", story.name(*actor))),
        EventKind::Rejected { reason, .. } => Some(reason.to_string()),
        EventKind::Warning { message, .. } => Some(message.clone()),
        _ => None,
    });
    told.chain([format!("n = {}", story.stage.world_var("n").unwrap())]).collect()
}

/// Gives the facts, which watching and every skip agree on, as they do on marks.
#[track_caller]
fn skip_at_every_tick(world: &str) -> String {
    let watched = run(world, None);
    let is_curtain = |kind: &EventKind| matches!(kind, EventKind::CutsceneEnd { cutscene, .. } if *cutscene == "s");
    let ticks = ((watched.times(is_curtain)[0] - 0.5) * 20.0).round() as u32;
    for tick in 0..ticks {
        let skipped = run(world, Some(tick));
        assert_eq!(facts(&skipped), facts(&watched), "tick {tick}");
        assert_between(skipped.times(is_curtain)[0] * 20.0 - f64::from(tick), 10.9, 11.1);
        ["ada", "bea", "cy"]
            .iter()
            .for_each(|name| assert_near(skipped.at(name), watched.at(name)));
    }
    facts(&watched).join(", ")
}

#[test]
fn a_condition_that_holds_only_for_a_while_starts_its_scene_as_often_as_if_watched() {
    let tables = "[cutscene.s]
        tracks.ada = [
          { repeat = [{ set = 'world.bell', to = true }, { wait = 0.5 }, { set = 'world.bell', to = false }, { wait = 0.7 }], times = 2 },
          { set = 'world.n', to = 'world.n * 10' },
        ]
        [cutscene.t]
        when = 'world.bell'
        once = false
        tracks.bea = [{ wait = 0.4 }, { add = 'world.n', by = 1 }]";
    assert_eq!(
        skip_at_every_tick(&trio(tables, VARS)),
        "s begins, t begins, t ends, t begins, t ends, s ends, n = 20"
    );
}

#[test]
fn walking_past_someone_starts_her_scene() {
    let tables = "[cutscene.s]
        tracks.ada = [{ go = [8, 0, 1.5], gait = 'run' }, { emit = 'past' }]
        [cutscene.t]
        when = 'distance(ada, bea) < 2'
        tracks.bea = [{ emit = 'hello' }, { wander = 1, around = [4, 0, -5] }, { emit = 'gone' }]";
    assert_eq!(
        skip_at_every_tick(&trio(tables, VARS)),
        "s begins, t begins, hello, past, s ends, gone, t ends, n = 0"
    );
}

#[test]
fn scenes_that_share_an_actor_play_one_after_the_other() {
    let tables = "[cutscene.s]
        tracks.ada = [{ play_cutscene = 't' }, { wait = 2 }, { play_cutscene = 'u' }, { wait = 0.3 }, { play_cutscene = 't' }, { wait = 1 }]
        [cutscene.t]
        tracks.bea = [{ go = [4, 0, 1] }, { add = 'world.n', by = 1 }]
        [cutscene.u]
        tracks.bea = [{ go = [5, 0, 1] }, { set = 'world.n', to = 'world.n * 10' }]";
    assert_eq!(
        skip_at_every_tick(&trio(tables, VARS)),
        "s begins, t begins, t ends, u begins, u ends, t begins, s ends, t ends, n = 11"
    );
}

#[test]
fn scenes_set_off_in_turn_share_seats_and_wait_for_each_other() {
    let tables = "[shock.bang]
        [cutscene.s]
        tracks.ada = [
          { play_cutscene = 't', cast = { ringer = 'bea' } },
          { repeat = [{ wait = 0.5 }, { add = 'world.n', by = 1 }], until = 'world.done' },
          { shock = 'bang' }, { wait = 0.3 }, { set = 'world.bell', to = false }, { wait = 1 },
        ]
        [cutscene.t]
        tracks.ringer = [{ wait = 0.2 }, { set = 'world.bell', to = true }]
        [cutscene.u]
        when = 'world.bell'
        tracks.cy = [
          { do = 'rest', object = 'seat' }, { set = 'world.done', to = true },
          { repeat = [{ wait = 0.2 }], until = 'not world.bell' }, { emit = 'quiet' },
        ]";
    let seats = SEATS.replace("for = 20", "for = 0.2").replace("offers", "#");
    let seat = "spawn = [{ name = 'seat', kind = 'seat', at = [8, 0, 2] }, ";
    let facts = skip_at_every_tick(&trio(&(seats + tables), VARS).replace("spawn = [", seat));
    let order = "t ends, u begins, cy claims, cy releases, bang, quiet, u ends, s ends";
    assert!(facts.contains(order), "{facts}");
}

#[test]
fn a_scene_that_is_taken_along_still_ends_at_its_limit() {
    let tables = "[cutscene.s]
        tracks.ada = [{ play_cutscene = 't' }, { wait = 2 }]
        [cutscene.t]
        limit = 1
        tracks.bea = [{ repeat = [{ wait = 0.4 }] }, { go = [4, 0, 9] }, { emit = 'there' }]";
    assert_eq!(
        skip_at_every_tick(&trio(tables, VARS)),
        "s begins, t begins, there, t ends, s ends, n = 0"
    );
}

#[test]
fn a_scene_that_outlasts_the_skip_goes_on_in_sight_and_its_question_is_asked_once() {
    let tables = "[cutscene.s]
        tracks.ada = [{ play_cutscene = 't' }, { wait = 3 }]
        [cutscene.t]
        tracks.bea = [{ wait = 1 }, { play = 'ponder' }, { await = 'box', default = 1 }, { set = 'world.n', to = 'answer()' }]
        tracks.cy = [{ wait = 1 }, { say = 'Well?', for = 5 }]";
    for (skip_at, line) in [(0.5, 3.0), (2.0, 5.0)] {
        let mut story = playing(&trio(tables, VARS));
        story.run(skip_at).send(Command::skip_cutscene("s")).tick();
        assert_eq!(story.times(|kind| matches!(kind, EventKind::Await { .. })).len(), 1);
        assert_eq!(story.plays("bea", "ponder").len(), 1);
        let lines = story.events.iter().filter_map(|event| match event.kind {
            EventKind::Say { seconds, .. } => Some(seconds.round()),
            _ => None,
        });
        assert_eq!(lines.collect::<Vec<_>>(), [line]);
        let (outcome, time) = story.send(Command::answer("box", 7)).curtain(5.0);
        assert_eq!((outcome, story.stage.world_var("n")), (CutsceneOutcome::Done, Some(&7.into())));
        assert_between(time - skip_at, 3.0, 3.1);
    }
}

#[test]
fn a_scene_that_the_skipped_one_cannot_have_set_off_is_left_alone() {
    let tables = "[cutscene.s]
        tracks.ada = [{ wait = 9 }, { set = 'world.done', to = true }]
        [cutscene.t]
        when = 'world.bell and distance(bea, cy) < 5'
        tracks.bea = [{ wait = 3 }]
        [cutscene.u]
        tracks.cy = [{ wait = 3 }]";
    let mut story = playing(&trio(tables, VARS));
    story.run(0.5).send(Command::set_world("bell", true)).send(Command::play_cutscene("u"));
    story.run(0.5).send(Command::skip_cutscene("s")).run(2.0);
    assert_eq!(["ada", "bea", "cy"].map(|name| story.doing(name)), [None, Some("t"), Some("u")]);
}

#[test]
fn scenes_that_cue_each_other_for_ever_do_not_keep_a_skip_from_ending() {
    let tables = "[cutscene.s]
        tracks.ada = [{ play_cutscene = 't' }, { wait = 1e8 }, { emit = 'end' }]
        [cutscene.t]
        tracks.bea = [{ wait = 100 }, { play_cutscene = 't' }]";
    let mut story = playing(&trio(tables, VARS));
    story.send(Command::skip_cutscene("s")).tick();
    assert_eq!((story.signals("end").len(), story.doing("ada")), (1, None));
}
