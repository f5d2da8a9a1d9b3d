//! A cut-scene always ends.

use drama_princess::{Command, CutsceneOutcome, Library, Outcome, Reason};

use super::{Directed, HUG, assert_near, playing, trio};
use crate::support::{PEOPLE, Story, assert_between, scene};

const WALK: &str = "[cutscene.s]\ntracks.ada = [{ go = [0, 0, 6], facing = [1, 0, 0] }]";
const GATE: &str = "bounds = { min = [-10, -10], max = [10, 10] }
doors = [{ name = 'gate', min = [-11, 0, 3], max = [11, 2, 4], open = false }]";

#[test]
fn a_mark_that_cannot_be_reached_is_warped_to() {
    let mut story = playing(&trio(WALK, GATE));
    assert_eq!(story.curtain(5.0).0, CutsceneOutcome::Done);
    assert_eq!(story.warps(), [("ada", Some(Reason::Unreachable))]);
    assert_near(story.at("ada"), [0.0, 0.0, 6.0]);
    assert_near(story.facing("ada"), [1.0, 0.0, 0.0]);
}

#[test]
fn a_door_that_opens_in_time_saves_the_warp() {
    let mut story = playing(&trio(WALK, GATE));
    story.run(1.0).send(Command::door("gate", true)).curtain(8.0);
    assert_eq!(story.warps(), []);
    assert_near(story.at("ada"), [0.0, 0.0, 6.0]);
}

#[test]
fn neither_a_squatter_on_the_mark_nor_a_body_that_will_not_move_holds_up_the_scene() {
    let hindrances = [
        vec![Command::teleport("bea", [0.0, 0.0, 6.0]), Command::avatar("bea")],
        vec![Command::game_body("ada", true)],
    ];
    for commands in hindrances {
        let mut story = playing(&trio(WALK, ""));
        commands.into_iter().for_each(|command| story.stage.send(command));
        assert_eq!(story.curtain(30.0).0, CutsceneOutcome::Done);
        assert_near(story.at("ada"), [0.0, 0.0, 6.0]);
    }
}

#[test]
fn one_who_outruns_the_cast_is_warped_to() {
    let mut story = playing(&trio("[cutscene.s]\ntracks.ada = [{ go = 'bea', speed = 1 }]", ""));
    story.send(Command::follow_input("bea", [0.0, 0.0, 1.0])).curtain(30.0);
    assert_eq!(story.warps(), [("ada", Some(Reason::Unreachable))]);
}

#[test]
fn losing_a_member_at_any_tick_fails_the_scene_and_frees_the_rest() {
    let cutscene = "[cutscene.s]\ntracks = { ada = [{ do = 'hug', object = 'bea' }, { emit = 'end' }], bea = [], cy = [] }";
    for (tick, lost) in (1..28).flat_map(|tick| ["ada", "bea", "cy"].map(|lost| (tick, lost))) {
        let mut story = playing(&trio(&[HUG, cutscene].concat(), ""));
        story.rate = 10.0;
        story.run(f64::from(tick) / 10.0).send(Command::despawn(lost));
        assert_eq!(story.curtain(0.0).0, CutsceneOutcome::Failed);
        assert!(story.goals.iter().all(|goal| goal.outcome == Some(Outcome::Interrupted)));
        assert!(story.stage.actors().all(|actor| actor.partner().is_none()));
        assert_eq!(story.signals("end"), [0.0; 0]);
    }
}

#[test]
fn a_scene_may_remove_its_own_cast() {
    let exit = "[{ wait = 1 }, { despawn = 'self' }, { meet = 'x' }]";
    for other in [exit, "[{ meet = 'x' }]"] {
        let world = trio(&format!("[cutscene.s]\ntracks = {{ ada = {exit}, bea = {other} }}"), "");
        assert_eq!(playing(&world).curtain(1.1).0, CutsceneOutcome::Done);
        let mut story = playing(&world);
        assert_eq!(
            story.send(Command::skip_cutscene("s")).curtain(0.0).0,
            CutsceneOutcome::Skipped
        );
        assert_eq!(story.stage.find("ada"), None);
    }
}

#[test]
fn a_step_whose_target_is_gone_is_passed_over_with_a_warning() {
    let mut story =
        playing(&trio("[cutscene.s]\ntracks.ada = [{ go = 'cy' }, { emit = 'next' }]", ""));
    assert_eq!(story.run(1.0).send(Command::despawn("cy")).curtain(0.5).0, CutsceneOutcome::Done);
    assert_eq!((story.signals("next").len(), story.warnings().len()), (1, 1));
}

#[test]
fn a_scene_that_would_never_end_is_skipped_at_its_limit() {
    let tables =
        "[cutscene.s]\nlimit = 3\ntracks.ada = [{ repeat = [{ wait = 1 }] }, { emit = 'end' }]";
    let mut story = playing(&trio(tables, ""));
    let (outcome, time) = story.curtain(4.0);
    assert_eq!((outcome, story.signals("end")), (CutsceneOutcome::Skipped, vec![time]));
    assert_between(time, 3.0, 3.3);
}

#[test]
fn following_ends_when_nothing_else_is_left_to_happen() {
    for tracks in [
        "{ ada = [{ follow = 'bea' }], bea = [{ follow = 'ada' }] }",
        "{ ada = [{ follow = 'cy' }], bea = [{ wait = 1 }] }",
    ] {
        let mut story = playing(&trio(&format!("[cutscene.s]\ntracks = {tracks}"), ""));
        assert_eq!(story.curtain(2.0).0, CutsceneOutcome::Done);
    }
}

#[test]
fn meetings_that_would_deadlock_are_refused_with_the_world() {
    let world = |orders: &[&str]| {
        let track = |(index, order): (usize, &&str)| {
            let meets: Vec<_> =
                order.chars().map(|label| format!("{{ meet = '{label}' }}")).collect();
            format!("tracks.r{index} = [{}]\n", meets.join(", "))
        };
        Library::from_text(&format!(
            "[cutscene.s]\n{}",
            orders.iter().enumerate().map(track).collect::<String>()
        ))
    };
    for orders in [&["ab", "ba"][..], &["ab", "bc", "ca"], &["aab", "aba"]] {
        assert!(world(orders).unwrap_err().to_string().contains("deadlock"), "{orders:?}");
    }
    world(&["abc", "ac", "bc", "cc"]).unwrap();
}

#[test]
fn a_member_who_never_finishes_leaving_is_hurried_at_the_limit() {
    let tables = "[behaviour.dawdle]\nleave = [{ wait = 999 }]\n[cutscene.s]\nlimit = 2\ntracks.ada = [{ go = [1, 0, 1] }]";
    let mut story = Story::new(&[PEOPLE, tables, &scene(&[("ada", "person", 0.0, 0.0)])].concat());
    story.send(Command::perform("ada", "dawdle")).tick().send(Command::play_cutscene("s"));
    assert_eq!(story.curtain(2.5).0, CutsceneOutcome::Skipped);
    assert_near(story.at("ada"), [1.0, 0.0, 1.0]);
}

#[test]
fn two_who_follow_each_other_do_not_keep_a_third_waiting_for_a_hug() {
    let tracks = "[cutscene.s]
        tracks.ada = [{ do = 'hug', object = 'bea' }]
        tracks.bea = [{ follow = 'cy' }]
        tracks.cy = [{ follow = 'bea' }]";
    let mut story = playing(&trio(&format!("{HUG}{tracks}"), ""));
    assert_eq!(story.curtain(30.0).0, CutsceneOutcome::Done);
    assert_eq!(story.plays("bea", "be_hugged").len(), 1);
}

#[test]
fn ending_a_scene_in_the_middle_of_a_hug_warns_of_nothing() {
    for (lead, other) in [("ada", "bea"), ("bea", "ada")] {
        for command in [Command::abort_cutscene("s"), Command::despawn("cy")] {
            let tracks = "[cutscene.s]\ntracks = { ada = [], bea = [], cy = [] }".replace(
                &format!("{lead} = []"),
                &format!("{lead} = [{{ do = 'hug', object = '{other}' }}]"),
            );
            let mut story = playing(&trio(&format!("{HUG}{tracks}"), ""));
            story.run_until(9.0, |story| !story.plays(lead, "hug").is_empty());
            assert_eq!(story.send(command).run(2.0).warnings(), [""; 0]);
        }
    }
}
