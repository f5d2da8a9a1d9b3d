//! Waiting for the game, and branching on what it says.

use drama_princess::{Command, EventKind};

use super::{Directed, playing, trio};
use crate::support::assert_between;

const QUESTION: &str = r#"
[cutscene.s]
tracks.ada = [
  { await = "tea", limit = 5, default = false },
  { meet = "asked" },
  { if = "answer()", then = [{ emit = "pour" }], else = [{ emit = "sigh" }] },
]
tracks.bea = [{ meet = "asked" }, { emit = "smile", when = "answer()" }]
"#;

#[test]
fn every_track_can_branch_on_the_answer_in_the_tick_that_brings_it() {
    for (yes, wanted) in [(true, [1, 0, 1]), (false, [0, 1, 0])] {
        let mut story = playing(&trio(QUESTION, ""));
        story.run(2.0).send(Command::answer("tea", yes)).tick();
        assert_eq!(["pour", "sigh", "smile"].map(|name| story.signals(name).len()), wanted);
        assert_eq!(
            story
                .times(|kind| matches!(kind, EventKind::Await { name, .. } if *name == "tea"))
                .len(),
            1
        );
    }
}

#[test]
fn a_question_that_is_never_answered_takes_its_default() {
    let mut story = playing(&trio(QUESTION, ""));
    story.tick().send(Command::answer("coffee", true));
    assert_between(story.curtain(6.0).1, 5.0, 5.02);
    assert_eq!((story.signals("sigh").len(), story.rejections().len()), (1, 1));
}

#[test]
fn a_skip_keeps_an_answer_that_was_given_and_otherwise_takes_the_default() {
    for (is_answered, signal) in [(true, "pour"), (false, "sigh")] {
        let mut story = playing(&trio(QUESTION, ""));
        story.run(1.0);
        if is_answered {
            story.send(Command::answer("tea", true));
        }
        assert_eq!(story.send(Command::skip_cutscene("s")).tick().signals(signal).len(), 1);
    }
}

#[test]
fn an_answer_can_be_for_one_performance() {
    let mut story = playing(&trio("[cutscene.s]\ntracks.ada = [{ await = 'box' }]", ""));
    story.send(Command::play_cutscene("s").cast("ada", "bea")).tick();
    story.send(Command::answer("box", 1).to("bea")).tick();
    assert_eq!((story.doing("ada"), story.doing("bea")), (Some("s"), None));
}

#[test]
fn a_clip_can_last_until_the_game_reports_its_end() {
    let mut story =
        playing(&trio("[cutscene.s]\ntracks.ada = [{ play = 'bow', until_marker = 'end' }]", ""));
    story.run(2.0).send(Command::report_marker("ada", "bow", "end"));
    assert_between(story.curtain(0.0).1, 2.0, 2.02);
}

#[test]
fn a_track_keeps_its_own_answer_when_another_track_gets_one() {
    let tables = "[cutscene.s]
        tracks.ada = [{ await = 'tea' }, { wait = 1 }, { emit = 'pour', when = 'answer()' }]
        tracks.bea = [{ await = 'camera' }]";
    let mut story = playing(&trio(tables, ""));
    story.tick().send(Command::answer("tea", true)).send(Command::answer("camera", false));
    assert_eq!(story.run(2.0).signals("pour").len(), 1);
}
