//! Cut-scenes that a behaviour or a Condition starts.

use drama_princess::{Command, EventKind};

use super::{Directed, playing, trio};
use crate::support::{Story, assert_between};

fn starts(story: &Story) -> Vec<f64> {
    story.times(|kind| matches!(kind, EventKind::Cutscene { .. }))
}

#[test]
fn a_behaviour_starts_a_scene_and_casts_it() {
    let tables = r#"
        [behaviour.accost]
        stay = [{ cutscene = "talk", cast = { host = "self", guest = "avatar" } }]
        [cutscene.talk]
        tracks = { host = [{ wait = 1 }], guest = [] }"#;
    let mut story = Story::new(&trio(tables, ""));
    story.send(Command::avatar("cy")).send(Command::perform("ada", "accost")).tick().tick();
    assert_eq!(
        ["ada", "bea", "cy"].map(|name| story.doing(name)),
        [Some("talk"), None, Some("talk")]
    );
}

#[test]
fn a_condition_starts_a_scene_once_or_each_time_that_it_turns_true() {
    for (once, wanted) in [(true, 1), (false, 2)] {
        let tables = format!(
            "[cutscene.s]\nwhen = 'world.bell'\nonce = {once}\ntracks.ada = [{{ wait = 0.5 }}]"
        );
        let mut story = Story::new(&trio(&tables, "vars.bell = false"));
        for bell in [false, true, false, true] {
            story.send(Command::set_world("bell", bell)).run(2.0);
        }
        assert_eq!(starts(&story).len(), wanted);
        assert_between(starts(&story)[0], 2.0, 2.3);
    }
}

#[test]
fn a_condition_waits_for_its_cast_to_exist_and_to_be_free() {
    let tables = r#"
        [cutscene.s]
        tracks.ada = [{ wait = 2 }]
        [cutscene.visit]
        when = "distance(ada, dee) < 5"
        tracks = { ada = [], dee = [] }"#;
    let mut story = playing(&trio(tables, ""));
    story.run(1.0).send(Command::spawn("dee", "person", [0.0, 0.0, 3.0])).run(2.0);
    assert_between(starts(&story)[1], 2.0, 2.3);
    assert_eq!(story.rejections(), [""; 0]);
}

#[test]
fn a_scene_leads_on_to_the_next_whether_watched_or_skipped() {
    let tables = "[cutscene.s]\ntracks.ada = [{ wait = 1 }, { cutscene = 't' }]\n[cutscene.t]\ntracks.ada = [{ wait = 1 }]";
    for is_skipped in [false, true] {
        let mut story = playing(&trio(tables, ""));
        if is_skipped {
            story.send(Command::skip_cutscene("s"));
        }
        story.curtain(2.0);
        assert_eq!(story.tick().doing("ada"), Some("t"));
    }
}
