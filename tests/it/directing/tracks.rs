//! What a track can do.

use drama_princess::{Command, CutsceneOutcome, EventKind, Reason, Value};

use super::{Directed, HUG, assert_near, playing, trio};
use crate::support::{PEOPLE, SEATS, Story, assert_between, distance, scene};

fn with_tracks(tracks: &str) -> Story {
    playing(&trio(&format!("{HUG}[cutscene.s]\n{tracks}"), ""))
}

#[test]
fn all_who_have_a_label_go_on_in_one_tick_and_the_rest_do_not_wait() {
    let mut story = with_tracks(
        r#"tracks.ada = [{ meet = "x" }, { emit = "met" }, { wait = 1 }, { meet = "x" }, { emit = "again" }]
        tracks.bea = [{ wait = 2 }, { meet = "x" }, { emit = "met" }, { meet = "x" }, { emit = "again" }]
        tracks.cy = [{ wait = 0.5 }, { emit = "alone" }]"#,
    );
    story.curtain(4.0);
    let tick = |name| {
        story.signals(name).iter().map(|time| (time * 60.0).round() as u32).collect::<Vec<_>>()
    };
    assert_eq!((tick("alone"), tick("met"), tick("again")), (vec![31], vec![121; 2], vec![181; 2]));
}

#[test]
fn a_track_that_branches_around_a_meet_is_not_waited_for() {
    let mut story = with_tracks(
        r#"tracks.ada = [{ meet = "x" }, { emit = "met" }]
        tracks.bea = [{ wait = 1 }, { if = "time < 0", then = [{ meet = "x" }] }, { wait = 2 }]"#,
    );
    story.curtain(4.0);
    assert_between(story.signals("met")[0], 1.0, 1.02);
}

#[test]
fn a_walk_passes_its_waypoints_at_its_gait() {
    let mut story = with_tracks(
        "tracks.ada = [{ go = [-7, 0, 0], via = [[0, 0, 7], [-7, 0, 7]], gait = 'run' }]",
    );
    for waypoint in [[0.0, 0.0, 7.0], [-7.0, 0.0, 7.0]] {
        story.run_until(2.1, |story| distance(story.at("ada"), waypoint) < 0.1);
    }
    assert_between(story.curtain(3.0).1, 5.95, 6.1);
    assert_near(story.at("ada"), [-7.0, 0.0, 0.0]);
}

#[test]
fn two_arrive_at_the_given_time_facing_the_given_way() {
    let mut story = with_tracks(
        r#"tracks.ada = [{ wait = 1 }, { go = [0, 0, 6], arrive_at = 4, facing = [1, 0, 0] }, { emit = "there" }]
        tracks.bea = [{ go = [4, 0, 1], arrive_at = 4, facing = [-1, 0, 0] }, { emit = "there" }]"#,
    );
    story.curtain(5.0);
    story.signals("there").into_iter().for_each(|time| assert_between(time, 4.0, 4.06));
    assert_near(story.at("ada"), [0.0, 0.0, 6.0]);
    assert_near(story.facing("ada"), [1.0, 0.0, 0.0]);
    assert_near(story.facing("bea"), [-1.0, 0.0, 0.0]);
}

#[test]
fn a_line_has_its_id_and_a_signal_its_data() {
    let mut story = with_tracks(
        r#"tracks.ada = [
          { emit = "camera", data = { zoom = 2, on = "name(bea)" } },
          { say = "Hello", line = "greeting", to = "bea", for = 2 },
        ]"#,
    );
    assert_between(story.curtain(3.0).1, 2.0, 2.02);
    let wanted = [("zoom".into(), Value::from(2)), ("on".into(), Value::from("bea"))];
    assert_eq!(story.times(|kind| matches!(kind, EventKind::Signal { data, skipped: false, .. } if *data == wanted)).len(), 1);
    let lines = story.times(|kind| {
        matches!(kind, EventKind::Say { text, line: Some(line), to, seconds: 2.0, .. }
            if *text == "Hello" && *line == "greeting" && *to == story.stage.find("bea"))
    });
    assert_eq!(lines.len(), 1);
}

#[test]
fn a_look_lasts_through_the_next_steps() {
    let mut story = with_tracks("tracks.ada = [{ face = 'bea' }, { look = 'cy' }, { wait = 9 }]");
    story.run(1.0);
    for _ in 0..16 {
        assert_eq!(story.run(0.5).stage.actor("ada").unwrap().gaze().at, story.stage.find("cy"));
    }
}

#[test]
fn a_track_sits_on_a_seat_even_if_an_outsider_has_it() {
    let things = scene(&[
        ("ada", "person", 0.0, -30.0),
        ("bea", "person", 0.0, -1.0),
        ("seat", "seat", 0.0, 0.0),
    ]);
    let cutscene = "[cutscene.s]\ntracks.ada = [{ do = 'rest', object = 'seat' }]";
    let mut story = Story::new(&[PEOPLE, SEATS, cutscene, &things].concat());
    story.rate = 20.0;
    story.run(3.0).send(Command::play_cutscene("s"));
    story.run_until(30.0, |story| !story.plays("ada", "lounge").is_empty());
    assert_eq!(story.goal("bea", "rest").reason, Some(Reason::Evicted));
    assert_near(story.at("ada"), [0.0, 0.0, -0.7]);
    assert_eq!(story.curtain(22.0).0, CutsceneOutcome::Done);
    assert_eq!(story.plays("ada", "rise").len(), 1);
}

#[test]
fn an_act_for_two_begins_once_the_partners_track_is_waiting() {
    let mut story = with_tracks(
        r#"tracks.ada = [{ do = "hug", object = "bea" }, { meet = "x" }]
        tracks.bea = [{ play = "knit", for = 3 }, { meet = "x" }, { emit = "after" }]"#,
    );
    assert_eq!(story.curtain(9.0).0, CutsceneOutcome::Done);
    let hugs = story.plays("ada", "hug");
    assert_eq!(hugs, story.plays("bea", "be_hugged"));
    assert!(hugs[0] > 3.0 && story.signals("after")[0] > hugs[0] + 0.99);
}

#[test]
fn two_who_ask_each_other_and_two_who_ask_the_same_one_take_turns() {
    let hug =
        |who: &str, whom: &str| format!("tracks.{who} = [{{ do = 'hug', object = '{whom}' }}]\n");
    for (second, rest) in [("bea", hug("bea", "ada")), ("cy", hug("cy", "bea") + "tracks.bea = []")]
    {
        let mut story = with_tracks(&(hug("ada", "bea") + &rest));
        assert_eq!(story.curtain(15.0).0, CutsceneOutcome::Done);
        assert_eq!(story.warnings(), [""; 0]);
        assert_eq!((story.plays("ada", "hug").len(), story.plays(second, "hug").len()), (1, 1));
    }
}

#[test]
fn followers_in_a_line_keep_on_until_the_one_ahead_waits() {
    let mut story = with_tracks(
        r#"tracks.ada = [{ follow = "bea" }]
        tracks.bea = [{ follow = "cy" }, { go = [8, 0, 9] }]
        tracks.cy = [{ go = [12, 0, 0] }]"#,
    );
    story.curtain(15.0);
    assert_between(distance(story.at("ada"), [8.0, 0.0, 9.0]), 1.5, 2.3);
}
