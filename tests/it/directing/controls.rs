//! Pausing and aborting.

use drama_princess::{Command, CutsceneOutcome, Reason};

use super::{Directed, assert_near, playing, trio};
use crate::support::assert_between;

const SCENE: &str = r#"
[behaviour.kneel]
stay = [{ wait = 2 }]
leave = [{ play = "rise", for = 0.5 }, { emit = "risen" }]
[cutscene.s]
limit = 4
tracks.ada = [{ go = [0, 0, 1] }, { go = [0, 0, 4], arrive_at = 3 }, { emit = "there" }]
tracks.bea = [{ do = "kneel" }]
"#;

#[test]
fn a_pause_at_any_moment_freezes_the_cast_and_only_delays_the_end() {
    let (_, unpaused) = playing(&trio(SCENE, "")).curtain(4.0);
    for tick in (0..180).step_by(7) {
        let mut story = playing(&trio(SCENE, ""));
        story.send(Command::go_to("cy", [8.0, 0.0, 30.0])).run(f64::from(tick) / 60.0);
        let (ada, cy, signals) = (story.at("ada"), story.at("cy"), story.signals("risen"));
        story.send(Command::pause_cutscene("s")).run(5.0);
        assert_eq!((story.at("ada"), story.signals("risen")), (ada, signals));
        assert!(story.at("cy")[2] > cy[2] + 6.0);
        let (outcome, time) = story.send(Command::resume_cutscene("s")).curtain(4.0);
        assert_eq!(outcome, CutsceneOutcome::Done);
        assert_between(time - unpaused, 4.98, 5.02);
    }
}

#[test]
fn an_abort_leaves_the_cast_where_they_are_and_lets_them_get_up() {
    for is_paused in [false, true] {
        let mut story = playing(&trio(SCENE, ""));
        let before = story.run(1.0).at("ada");
        if is_paused {
            story.send(Command::pause_cutscene("s")).tick();
        }
        assert_eq!(
            story.send(Command::abort_cutscene("s")).curtain(0.0).0,
            CutsceneOutcome::Aborted
        );
        assert_eq!(story.run(4.0).at("ada"), before);
        assert_eq!((story.signals("there").len(), story.signals("risen").len()), (0, 1));
        assert!(story.goals.iter().all(|goal| goal.reason == Some(Reason::CutsceneEnded)));
    }
}

#[test]
fn a_paused_scene_can_be_skipped_and_an_actor_that_the_game_paused_stays_so() {
    let mut story = playing(&trio(SCENE, ""));
    story.run(1.0).send(Command::pause("ada")).send(Command::pause_cutscene("s")).run(1.0);
    assert_eq!(story.send(Command::skip_cutscene("s")).curtain(0.0).0, CutsceneOutcome::Skipped);
    assert_near(story.at("ada"), [0.0, 0.0, 4.0]);
    assert_eq!(
        ["ada", "bea"].map(|name| story.stage.actor(name).unwrap().is_paused()),
        [true, false]
    );
    assert_eq!(story.doing("ada"), None);
}

#[test]
fn a_scene_that_is_not_running_cannot_be_controlled() {
    let mut story = playing(&trio(SCENE, ""));
    story.curtain(4.0);
    story.send(Command::skip_cutscene("s")).send(Command::abort_cutscene("s"));
    story.send(Command::pause_cutscene("s")).send(Command::resume_cutscene("s")).tick();
    assert_eq!(story.rejections(), ["the cut-scene `s` is not running"; 4]);
}
