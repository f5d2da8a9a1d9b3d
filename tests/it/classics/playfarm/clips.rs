//! `[clip.*]` and `walks`.

use drama_princess::{Command, EventKind, Gait, Outcome};

use super::harness::{assert_refused, at_rate, is_at};
use crate::support::{Story, assert_between};

const WORLD: &str = r#"
[kind.person]
actor = true
walks = [
  { clip = "left", toward = [-1, 0, 0] },
  { clip = "right", toward = [1, 0, 0] },
  { clip = "dash", gait = "run" },
]
[clip]
left.to.right = { play = "turn", for = 1 }
sit.to.stand = { play = "rise", for = 2 }
sit.to.right = { play = "rise", for = 2 }
rise.sound = "creak"
[behaviour]
fidget.stay = [{ play = "sit", for = 1 }, { play = "stand", for = 1 }, { play = "sit", for = 1 }]
limp.stay = [{ play = "limp" }, { go = [3, 0, 0] }]
[cutscene.pace]
tracks.ada = [{ go = [-2, 0, 0] }, { go = [2, 0, 0] }, { do = "fidget" }, { emit = "over" }]
[scene]
spawn = [{ name = "ada", kind = "person" }]
"#;

fn clips(story: &Story) -> Vec<String> {
    let plays = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Play { clip, sound: Some(sound), .. } => Some(format!("{clip}+{sound}")),
        EventKind::Play { clip, .. } => Some(clip.to_string()),
        _ => None,
    });
    plays.collect()
}

fn shown(story: &Story) -> Option<&str> {
    story.stage.actor("ada").unwrap().clip()
}

fn walk_to(story: &mut Story, x: f32) {
    story.send(Command::go_to("ada", [x, 0.0, 0.0])).tick();
    story.run_until(30.0, |story| !is_at(story, "ada", "go_to"));
    assert_eq!(story.goals.last().unwrap().outcome, Some(Outcome::Done));
}

#[test]
fn a_transition_plays_with_its_sound_and_takes_nothing_from_the_next_clip() {
    let mut story = Story::new(WORLD);
    story.send(Command::perform("ada", "fidget")).run(6.0);
    assert_eq!(clips(&story), ["sit", "rise+creak", "stand", "sit"]);
    assert_between(story.plays("ada", "stand")[0], 3.0, 3.06);
    assert_between(story.plays("ada", "sit")[1], 4.0, 4.08);
}

#[test]
fn a_walker_turns_only_where_its_clips_declare_it_at_any_tick_rate() {
    for rate in [2.0, 60.0] {
        let mut story = at_rate(Story::new(WORLD), rate);
        [3.0, -3.0, 3.0].into_iter().for_each(|x| walk_to(&mut story, x));
        assert_eq!(clips(&story), ["right", "left", "turn", "right"]);
        assert_eq!(shown(story.run(1.0)), None);
    }
}

#[test]
fn a_walker_stands_for_a_transition() {
    let mut story = Story::new(WORLD);
    story.send(Command::perform("ada", "fidget")).run(6.0);
    story.send(Command::go_to("ada", [9.0, 0.0, 0.0])).run(1.9);
    assert!(shown(&story) == Some("rise") && story.at("ada")[0] < 0.05);
    story.run(1.1);
    assert!(shown(&story) == Some("right") && story.at("ada")[0] > 1.0);
}

#[test]
fn a_run_has_its_own_clip_and_a_held_clip_hides_the_walks() {
    let mut story = Story::new(WORLD);
    story.send(Command::perform("ada", "limp")).run(4.0);
    story.send(Command::go_to("ada", [-9.0, 0.0, 0.0]).gait(Gait::Run)).run(2.0);
    assert_eq!(clips(&story), ["limp", "dash"]);
}

#[test]
fn a_stick_plays_the_walks_too() {
    let mut story = Story::new(WORLD);
    story.send(Command::follow_input("ada", [-1.0, 0.0, 0.0])).run(1.0);
    story.send(Command::follow_input("ada", [1.0, 0.0, 0.0])).run(2.0);
    assert_eq!(clips(&story), ["left", "turn", "right"]);
}

#[test]
fn a_transition_can_be_interrupted() {
    let mut story = Story::new(WORLD);
    walk_to(&mut story, -2.0);
    story.send(Command::go_to("ada", [9.0, 0.0, 0.0])).run(0.3).send(Command::release("ada"));
    assert_eq!(shown(story.run(1.0)), None);
    story.send(Command::perform("ada", "fidget")).run(1.5).send(Command::release("ada")).tick();
    assert_eq!((shown(&story), story.plays("ada", "stand")), (None, vec![]));
}

#[test]
fn a_skip_plays_no_clip_and_ends_where_watching_does() {
    let mut watched = Story::new(WORLD);
    watched.send(Command::play_cutscene("pace")).run(15.0);
    // The second is skipped in the middle of its turn.
    for seconds in [0.5, 2.0] {
        let mut story = Story::new(WORLD);
        let before = clips(story.send(Command::play_cutscene("pace")).run(seconds));
        story.send(Command::skip_cutscene("pace")).run(0.1);
        assert_eq!((clips(&story), story.signals("over").len()), (before, 1));
        assert_eq!((story.at("ada"), shown(&story)), (watched.at("ada"), None));
    }
}

#[test]
fn a_mistake_in_a_clip_is_refused() {
    for (table, cause) in [
        ("[clip.stnad]\nsound = 'x'", "stnad"),
        ("[clip.stand]\nto.sitt = { play = 'sink', for = 1 }", "sitt"),
        ("[clip.stand]\nto.sit = { play = 'sink' }", "`for`"),
        ("[kind.crab]\nactor = true\nwalks = [{ toward = [1, 0, 0] }]", "`clip`"),
        ("[kind.crab]\nactor = true\nwalks = [{ clip = 'x', gait = 'hop' }]", "hop"),
    ] {
        assert_refused(&format!("{WORLD}{table}"), cause);
    }
}
