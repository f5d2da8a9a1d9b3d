//! Doors that actors open.

use drama_princess::{Command, EventKind, Game, Library, Reason, Replay};

use super::{PERSON, assert_saves_keep_the_future, finish};
use crate::support::{Story, distance};

const BEYOND: [f32; 3] = [7.0, 0.0, 0.0];

/// A wall along z, with a closed hatch in it.
pub(super) fn world(hatch: &str, more: &str) -> String {
    format!(
        r#"{PERSON}
        [kind.pass]
        [behaviour]
        unbolt.stay = [{{ emit = "try" }}, {{ wait = 1 }}, {{ open = "object" }}]
        knock.stay = [{{ emit = "try" }}, {{ wait = 1 }}]
        tag_along.stay = [{{ follow = "a", for = 30 }}]
        [scene]
        bounds = {{ min = [-10, -10], max = [10, 10] }}
        obstacles = [{{ min = [-0.1, -11], max = [0.1, -0.8] }}, {{ min = [-0.1, 0.8], max = [0.1, 11] }}]
        doors = [{{ name = "hatch", min = [-0.1, 0, -0.8], max = [0.1, 2, 0.8], open = false, {hatch} }}]
        spawn = [{{ name = "a", kind = "person", at = [-7, 0, 0] }}, {{ name = "b", kind = "person", at = [-7, 0, 2] }},
            {{ name = "ticket", kind = "pass", at = [-9, 0, 9] }}]
        {more}"#
    )
}

pub(super) fn changes(story: &Story) -> Vec<f64> {
    story.times(|event| matches!(event, EventKind::Door { .. }))
}

#[test]
fn one_walker_opens_the_door_while_the_other_waits() {
    for more in ["", "grid = { spacing = 1 }"] {
        let mut story = Story::new(&world("do = 'unbolt'", more));
        story.send(Command::go_to("a", BEYOND)).send(Command::go_to("b", [7.0, 0.0, 2.0]));
        while changes(&story).is_empty() {
            assert!(story.at("a")[0].max(story.at("b")[0]) < -0.39 && story.stage.time() < 10.0);
            story.tick();
        }
        assert_eq!((finish(&mut story, "a").0, finish(&mut story, "b").0), (Ok(()), Ok(())));
        assert_eq!((story.signals("try").len(), changes(&story).len()), (1, 1), "{more}");
    }
}

#[test]
fn a_lock_is_a_condition_on_the_door() {
    let locked = world(
        "do = 'unbolt', when = 'not object.locked or carrying(self, pass)', traits = { locked = true }",
        "",
    );
    for remedy in [Command::take("a", "ticket"), Command::set("hatch", "locked", false)] {
        let mut story = Story::new(&locked);
        assert_eq!(
            finish(story.send(Command::go_to("a", BEYOND)), "a").0,
            Err(Reason::Unreachable)
        );
        assert_eq!(story.stage.path("a", BEYOND).unwrap(), None);
        assert_eq!(finish(story.send(remedy).send(Command::go_to("a", BEYOND)), "a").0, Ok(()));
    }
}

#[test]
fn a_door_that_is_locked_after_a_walker_has_set_off_stays_shut() {
    let mut story = Story::new(&world(
        "do = 'unbolt', when = 'not object.locked', traits = { locked = false }",
        "",
    ));
    story.send(Command::go_to("a", BEYOND)).run(1.0).send(Command::set("hatch", "locked", true));
    assert_eq!(
        (finish(&mut story, "a").0, story.signals("try").len()),
        (Err(Reason::Unreachable), 0)
    );
    story.send(Command::teleport("hatch", BEYOND)).send(Command::take("a", "hatch")).tick();
    assert_eq!(story.rejections().iter().filter(|why| why.contains("is a door")).count(), 2);
}

#[test]
fn a_door_that_stays_closed_is_tried_once() {
    let mut story = Story::new(&world("do = 'knock'", ""));
    assert_eq!(finish(story.send(Command::go_to("a", BEYOND)), "a").0, Err(Reason::Unreachable));
    assert_eq!(story.signals("try").len(), 1);
}

#[test]
fn a_walk_to_the_door_itself_does_not_open_it() {
    let mut story = Story::new(&world("do = 'unbolt'", ""));
    assert_eq!(finish(story.send(Command::go_to("a", "hatch")), "a").0, Ok(()));
    assert!(changes(&story).is_empty() && story.at("a")[0] > -2.0);
}

#[test]
fn a_follower_opens_a_door_that_has_closed_behind_its_leader() {
    let mut story = Story::new(&world("do = 'unbolt'", ""));
    story.send(Command::teleport("a", BEYOND)).send(Command::perform("b", "tag_along")).run(12.0);
    assert!(distance(story.at("b"), BEYOND) < 2.5, "{:?}", story.at("b"));
}

#[test]
fn a_doors_behaviour_counts_as_used() {
    let warnings = Library::from_text(&world("do = 'unbolt'", "")).unwrap().warnings();
    let unused: Vec<_> = warnings.iter().map(|warning| warning.text()).collect();
    assert_eq!(unused, ["knock", "tag_along"]);
}

#[test]
fn a_plain_door_leaves_its_name_to_the_game() {
    let mut story = Story::new(&world("", ""));
    assert!(story.stage.spawn("hatch", "pass", [3.0, 0.0, 3.0]).is_ok());
    let error =
        Library::from_text(&world("do = 'unbolt'", "").replace("ticket", "hatch")).unwrap_err();
    assert!(error.to_string().contains("defined twice"), "{error}");
}

#[test]
fn a_save_at_a_door_has_the_same_future() {
    let [mut story, mut fresh] = [(); 2].map(|()| Story::new(&world("do = 'unbolt'", "")));
    story.send(Command::go_to("a", BEYOND)).send(Command::go_to("b", BEYOND)).tick();
    assert_saves_keep_the_future(&mut story, &mut fresh, 10);
}

#[test]
fn a_condition_that_asks_the_game_is_replayed() {
    let game = Game::new().value("is_trusted", |cue| Some(*cue.host::<bool>()?));
    let mut stage =
        Story::with(&world("do = 'unbolt', when = 'game.is_trusted'", ""), 0, game).stage;
    stage.start_recording();
    stage.send(Command::go_to("a", BEYOND));
    stage.send(Command::go_to("b", [7.0, 0.0, -2.0]));
    (0..160).for_each(|_| stage.tick_with(0.1, &mut true).unwrap());
    assert!(distance(stage.actor("a").unwrap().position(), BEYOND) < 0.3);
    let mut replay = Replay::open(&stage.recording().unwrap()).unwrap();
    while replay.tick().unwrap() {}
    assert_eq!(replay.stage().hash(), stage.hash());
}

#[test]
fn a_walker_holds_its_own_clip_again_after_a_door() {
    let behaviours =
        "[behaviour.shove]\nstay = [{ play = 'shove' }, { wait = 1 }, { open = 'object' }]
        [behaviour.hobble]\nstay = [{ play = 'limp' }, { go = [7, 0, 0] }]";
    let mut story = Story::new(&world("do = 'shove'", behaviours));
    story.send(Command::perform("a", "hobble")).run_until(12.0, |story| story.at("a")[0] > 1.0);
    assert_eq!(
        (story.plays("a", "shove").len(), story.stage.actor("a").unwrap().clip()),
        (1, Some("limp"))
    );
}

#[test]
fn nobody_is_stopped_for_a_chat_in_a_door_that_two_would_block() {
    let talker = "[kind.talker]\nactor = true\ntasks = [{ do = 'natter', object = 'b' }]
        [behaviour.natter]\napproach = [{ go = 'object' }]\nstay = [{ emit = 'natter' }, { wait = 30 }]\npartner.stay = []";
    for (x, chats) in [(0.4, 0), (3.0, 1)] {
        let mut story = Story::new(&world("", talker));
        story.send(Command::door("hatch", true)).send(Command::teleport("b", [x, 0.0, 0.3]));
        story.send(Command::spawn("c", "talker", [7.0, 0.0, 0.0]));
        assert_eq!(story.run(10.0).signals("natter").len(), chats, "{x}");
    }
}
