//! Who is in a cut-scene, how they join it, and what they do afterwards.

use drama_princess::{Command, CutsceneOutcome, EventKind, Outcome, PerformanceId, Reason, Source};

use super::{Directed, HUG, STROLLERS, assert_near, playing, trio};
use crate::support::{PEOPLE, SEATS, Story, assert_between, scene};

const ERRAND: &str =
    "[cutscene.errand]\nroles = ['shop']\ntracks.runner = [{ go = 'shop' }, { wait = 1 }]";

fn errand(runner: &str, x: f32) -> Command {
    Command::play_cutscene("errand").cast("runner", runner).cast("shop", [x, 0.0, 3.0])
}

#[test]
fn one_scene_plays_for_two_casts_at_once_each_with_its_id() {
    let mut story = Story::new(&trio(ERRAND, ""));
    story.send(errand("ada", 0.0).with_id(10)).send(errand("bea", 4.0).with_id(11)).tick();
    let ids: Vec<PerformanceId> = story.stage.performances().map(|it| it.id).collect();
    assert_eq!(story.stage.actor("bea").unwrap().goal().unwrap().performance, Some(ids[1]));
    story.send(Command::skip_cutscene(ids[1])).tick();
    assert_near(story.at("bea"), [4.0, 0.0, 3.0]);
    assert!(story.at("ada")[2] < 0.1);
    story.curtain(4.0);
    let ends = story.events.iter().filter_map(|event| match event.kind {
        EventKind::CutsceneEnd { performance, outcome, .. } => {
            Some((event.command_id, performance, outcome))
        }
        _ => None,
    });
    let wanted =
        [(Some(11), ids[1], CutsceneOutcome::Skipped), (Some(10), ids[0], CutsceneOutcome::Done)];
    assert_eq!(ends.collect::<Vec<_>>(), wanted);
}

#[test]
fn a_role_hides_the_object_of_its_name() {
    let mut story =
        Story::new(&trio("[cutscene.s]\nroles = ['bea']\ntracks.ada = [{ go = 'bea' }]", ""));
    story.send(Command::play_cutscene("s").cast("bea", [0.0, 0.0, 2.0])).curtain(3.0);
    assert_near(story.at("ada"), [0.0, 0.0, 2.0]);
}

#[test]
fn a_bad_cast_is_rejected_with_its_cause_and_changes_nothing() {
    let play = || Command::play_cutscene("s");
    let cases = [
        (play(), "the role `guest` is not cast"),
        (play().cast("gust", "bea"), "did you mean `guest`"),
        (play().cast("guest", "nobody"), "`nobody`"),
        (play().cast("guest", [0.0; 3]), "an actor must play it"),
        (play().cast("guest", "ada"), "`ada` is cast in two roles"),
        (Command::play_cutscene("t"), "no cut-scene is named `t`"),
    ];
    for (command, cause) in cases {
        let mut story = Story::new(&trio("[cutscene.s]\ntracks = { ada = [], guest = [] }", ""));
        story.send(Command::go_to("ada", [0.0, 0.0, 9.0])).tick().send(command).tick();
        assert!(story.rejections()[0].contains(cause), "{:?}", story.rejections());
        assert_eq!((story.doing("ada"), story.stage.performances().count()), (Some("go_to"), 0));
    }
}

#[test]
fn of_two_scenes_that_want_one_actor_the_first_keeps_her() {
    let tables =
        "[cutscene.s]\ntracks.ada = [{ wait = 1 }]\n[cutscene.t]\ntracks = { bea = [], ada = [] }";
    let mut story = playing(&trio(tables, ""));
    story.send(Command::play_cutscene("t")).send(Command::play_cutscene("s"));
    assert_eq!(story.curtain(2.0).0, CutsceneOutcome::Done);
    assert_eq!(story.rejections(), ["`ada` is in the cut-scene `s`"; 2]);
    assert!(story.goals_of("bea").is_empty());
    assert_eq!(story.send(Command::play_cutscene("t")).curtain(0.1).0, CutsceneOutcome::Done);
}

#[test]
fn a_sitter_joins_after_getting_up_or_at_once_with_the_same_effects() {
    let seats = SEATS.replace("\"rise\", for = 1 }", "'rise', for = 1 }, { emit = 'up' }");
    let things = scene(&[("bea", "person", 0.0, -1.0), ("seat", "seat", 0.0, 0.0)]);
    let world = [PEOPLE, &seats, "[cutscene.s]\ntracks.bea = [{ wait = 1 }]", &things].concat();
    let play = || Command::play_cutscene("s");
    for (command, delay) in [(play(), 1.0), (play().at_once(), 0.0)] {
        let mut story = Story::new(&world);
        story.run(3.0).send(command).curtain(3.0);
        assert_between(story.goal("bea", "s").start, 3.0 + delay, 3.02 + delay);
        assert_eq!(story.signals("up"), [story.goal("bea", "s").start]);
    }
}

#[test]
fn a_member_is_held_to_the_end_and_then_takes_up_her_tasks() {
    let tables = "[cutscene.s]\ntracks = { ada = [], bea = [{ wait = 3 }] }\n[shock.bang]\nfade = 1\noffers = [{ do = 'stroll' }]";
    let things = [
        ("ada", "stroller", 0.0, 0.0),
        ("bea", "stroller", 4.0, 0.0),
        ("cy", "stroller", 40.0, 0.0),
    ];
    let mut story = playing(&[STROLLERS, tables, &scene(&things)].concat());
    let (_, end) = story.tick().send(Command::shock("bang", [0.0; 3])).curtain(4.0);
    let goals = story.goals_of("ada");
    assert_eq!((goals[0].outcome, goals[0].end), (Some(Outcome::Done), Some(end)));
    assert_eq!((goals[1].source, goals[1].start), (Source::Task, end));
    assert_ne!(story.at("cy"), [40.0, 0.0, 0.0], "everyone else lives on");
}

#[test]
fn the_avatar_takes_no_orders_in_a_scene_and_is_the_players_again_after() {
    let world = [
        STROLLERS,
        "[cutscene.s]\ntracks.ada = [{ wait = 1 }]",
        &scene(&[("ada", "stroller", 0.0, 0.0)]),
    ]
    .concat();
    let (mut story, stick) = (Story::new(&world), Command::follow_input("ada", [1.0, 0.0, 0.0]));
    story.send(Command::avatar("ada")).send(stick.clone()).tick().send(Command::play_cutscene("s"));
    let mark = story.tick().at("ada");
    story.send(stick.clone()).send(Command::release("ada")).send(Command::choose("ada", "stroll"));
    story.curtain(2.0);
    assert_eq!((story.rejections().len(), story.run(1.0).at("ada")), (3, mark));
    assert!(story.send(stick).tick().at("ada")[0] > mark[0]);
}

#[test]
fn the_avatar_can_change_in_the_middle_of_a_scene() {
    let things = scene(&[("ada", "stroller", 0.0, 0.0), ("bea", "stroller", 4.0, 0.0)]);
    let cutscene = "[cutscene.s]\ntracks = { ada = [{ wait = 1 }], bea = [{ go = [4, 0, 2] }] }";
    let mut story = playing(&[STROLLERS, cutscene, &things].concat());
    story.send(Command::avatar("ada")).run(0.5).send(Command::avatar("bea"));
    assert_eq!(story.curtain(2.0).0, CutsceneOutcome::Done);
    assert_near(story.run(1.0).at("bea"), [4.0, 0.0, 2.0]);
    assert!(story.goals_of("ada").len() > 1);
}

#[test]
fn nobody_draws_the_cast_into_an_act_for_two() {
    let tables = format!(
        "offers = [{{ do = 'hug' }}]\n{HUG}[cutscene.s]\ntracks = {{ ada = [], bea = [{{ wait = 8 }}] }}"
    );
    let mut story = playing(&trio(&tables, ""));
    story.run(4.0).send(Command::perform("cy", "hug").object("ada")).run(3.5);
    assert_eq!((story.goals.len(), story.goal("cy", "hug").reason), (3, Some(Reason::Refused)));
}

#[test]
fn one_who_is_on_her_way_to_a_cast_member_leaves_off() {
    let tables = r#"
        [kind.star]
        actor = true
        offers = [{ do = "pester" }]
        [behaviour.pester]
        approach = [{ go = "object" }]
        [cutscene.s]
        tracks.ada = [{ wait = 8 }]"#;
    let things = scene(&[("ada", "star", 0.0, 0.0), ("fan", "person", 9.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, tables, &things].concat());
    story.run(1.0).send(Command::play_cutscene("s")).tick();
    assert_eq!(story.goal("fan", "pester").reason, Some(Reason::Evicted));
}

#[test]
fn a_scene_takes_one_out_of_an_act_for_two_and_frees_the_other() {
    let mut story =
        Story::new(&trio(&format!("{HUG}[cutscene.s]\ntracks.bea = [{{ wait = 1 }}]"), ""));
    story.send(Command::perform("ada", "hug").object("bea"));
    story.run_until(5.0, |story| !story.plays("bea", "be_hugged").is_empty());
    story.send(Command::play_cutscene("s")).tick();
    assert_eq!(
        (story.goal("ada", "hug").reason, story.doing("bea")),
        (Some(Reason::PartnerLeft), Some("s"))
    );
}

/// The outsider Dee, of a kind with these keys, stands 6 m from Bea, whom the cut-scene `s` holds.
fn with_outsider(keys: &str) -> Story {
    let tables = r#"
        [behaviour]
        slap = { approach = [{ go = "object" }], stay = [{ emit = "touched" }] }
        pester.stay = [{ do = "slap", object = "bea" }]
        stalk.stay = [{ go = "bea" }, { emit = "touched" }]
        sidle.stay = [{ go = "object" }, { emit = "touched" }]
        gasp.stay = [{ emit = "gasp" }]
        [cutscene.s]
        tracks.bea = [{ wait = 1 }, { harm = "self", amount = 1 }, { wait = 9 }]"#;
    let things = scene(&[("bea", "person", 0.0, 0.0), ("dee", "outsider", 0.0, 6.0)]);
    Story::new(&format!("{PEOPLE}[kind.outsider]\nactor = true\n{keys}{tables}{things}"))
}

#[test]
fn no_task_takes_an_outsider_into_the_scene() {
    for (task, head_start) in [("pester", 0.0), ("pester", 1.0), ("stalk", 0.0)] {
        let mut story = with_outsider(&format!("tasks = [{{ do = '{task}', boredom = 0 }}]"));
        story.run(head_start).send(Command::play_cutscene("s")).curtain(11.0);
        assert!(story.signals("touched").is_empty() && story.at("dee")[2] > 4.0, "{task}");
        assert!(!story.run(15.0).signals("touched").is_empty(), "{task}");
    }
}

#[test]
fn a_witness_reacts_to_a_scene_from_where_it_stands() {
    for (reaction, gasps) in [("slap", 0), ("sidle", 0), ("gasp", 1)] {
        let shock = format!("[shock.ouch]\ntrigger = 'harm'\noffers = [{{ do = '{reaction}' }}]");
        let mut story = with_outsider(&shock);
        story.send(Command::play_cutscene("s")).run(9.0);
        assert_near(story.at("dee"), [0.0, 0.0, 6.0]);
        assert_eq!(story.signals("gasp").len(), gasps);
    }
}

#[test]
fn the_game_can_still_send_an_outsider_to_the_cast() {
    let mut story = with_outsider("");
    story.send(Command::play_cutscene("s")).send(Command::perform("dee", "pester")).run(9.0);
    assert_eq!(story.signals("touched").len(), 1);
}
