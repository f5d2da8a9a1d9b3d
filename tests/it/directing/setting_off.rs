//! Cut-scenes that a behaviour or a Condition starts.

use drama_princess::{Command, Cutscene, EventKind, Library, Step};

use super::{Directed, playing, trio};
use crate::support::{Story, assert_between};

fn starts(story: &Story) -> Vec<f64> {
    story.times(|kind| matches!(kind, EventKind::Cutscene { .. }))
}

#[test]
fn a_behaviour_starts_a_scene_and_casts_it() {
    let tables = r#"
        [behaviour.accost]
        stay = [{ play_cutscene = "talk", cast = { host = "self", guest = "avatar" } }]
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
    let tables = "[cutscene.s]\ntracks.ada = [{ wait = 1 }, { play_cutscene = 't' }]\n[cutscene.t]\ntracks.ada = [{ wait = 1 }]";
    for is_skipped in [false, true] {
        let mut story = playing(&trio(tables, ""));
        if is_skipped {
            story.send(Command::skip_cutscene("s"));
        }
        story.curtain(2.0);
        assert_eq!(story.tick().doing("ada"), Some("t"));
    }
}

const SEQUEL: &str = "[cutscene.s]
tracks = { ada = [{ play_cutscene = 't' }], bea = [{ wait = 2 }] }
[cutscene.t]
tracks.ada = [{ emit = 'sequel' }]";

#[test]
fn a_scene_that_a_track_sets_off_waits_for_its_cast_whether_watched_or_skipped() {
    let endings = [
        (None, 1),
        (Some(Command::skip_cutscene("s")), 1),
        (Some(Command::abort_cutscene("s")), 0),
    ];
    for (command, wanted) in endings {
        let mut story = playing(&trio(SEQUEL, ""));
        story.run(1.0);
        command.into_iter().for_each(|command| story.stage.send(command));
        assert_eq!(story.run(2.0).signals("sequel").len(), wanted);
        assert_eq!(story.rejections(), [""; 0]);
    }
}

#[test]
fn scenes_that_wait_for_one_actor_play_in_the_order_in_which_they_were_set_off() {
    // Those for `bea` start in one tick, and those for `ada` when the first scene ends.
    for actor in ["ada", "bea"] {
        for is_skipped in [false, true] {
            let sequel = |name| {
                format!(
                    "[cutscene.{name}]\ntracks.{actor} = [{{ emit = '{name}' }}, {{ wait = 1 }}]\n"
                )
            };
            let first = "[cutscene.s]
                tracks.ada = [{ wait = 0.5 }, { play_cutscene = 'v' }, { play_cutscene = 'u' }, { play_cutscene = 't' }, { wait = 1 }]\n";
            let mut story =
                playing(&trio(&(first.to_owned() + &["t", "u", "v"].map(sequel).concat()), ""));
            if is_skipped {
                story.send(Command::skip_cutscene("s"));
            }
            story.run(6.0);
            let played: Vec<_> = (story.events.iter())
                .filter_map(|event| match &event.kind {
                    EventKind::Signal { name, .. } => Some(name.as_str()),
                    _ => None,
                })
                .collect();
            assert_eq!((played, story.rejections().len()), (vec!["v", "u", "t"], 0));
        }
    }
}

#[test]
fn only_so_many_scenes_wait() {
    let steps: String = (0..11).map(|n| format!("{{ play_cutscene = 't{n}' }},")).collect();
    let sequels: String = (0..11).map(|n| format!("t{n}.tracks.ada = []\n")).collect();
    let tables = format!("[cutscene]\ns.tracks.ada = [{steps} {{ wait = 2 }}]\n{sequels}");
    assert_eq!(playing(&trio(&tables, "")).run(1.0).rejections().len(), 3);
}

#[test]
fn a_scene_that_two_tracks_set_off_plays_once() {
    for actor in ["ada", "cy"] {
        let tables = format!(
            "[cutscene]
            s.tracks.ada = [{{ meet = 'm' }}, {{ play_cutscene = 't' }}]
            s.tracks.bea = [{{ meet = 'm' }}, {{ play_cutscene = 't' }}]
            t.tracks.{actor} = [{{ emit = 'sequel' }}, {{ wait = 1 }}]"
        );
        let mut story = playing(&trio(&tables, ""));
        assert_eq!((story.run(4.0).signals("sequel").len(), story.rejections().len()), (1, 0));
    }
}

#[test]
fn nobody_begins_a_goal_of_their_own_between_two_scenes() {
    let world = "kind.person = { actor = true, rest.weight = 0, tasks = [{ do = 'doze' }] }
        behaviour.doze = { enter = [{ wait = 3 }], stay = [{ wait = 9 }], leave = [{ wait = 3 }] }
        scene.spawn = [{ name = 'ada', kind = 'person' }]
        [cutscene]
        s.tracks.ada = [{ wait = 1 }, { play_cutscene = 't' }, { play_cutscene = 'u' }]
        t.tracks.ada = [{ wait = 1 }]
        u.tracks.ada = [{ wait = 1 }]";
    for is_skipped in [false, true] {
        let mut story = Story::new(world);
        story.send(Command::play_cutscene("s")).run(0.5);
        if is_skipped {
            story.send(Command::skip_cutscene("s"));
        }
        let goals = story.run(4.0).events.iter().filter_map(|event| match &event.kind {
            EventKind::Goal { behaviour, .. } => Some(behaviour.as_str()),
            _ => None,
        });
        assert_eq!(goals.collect::<Vec<_>>(), ["s", "t", "u", "doze"]);
    }
}

#[test]
fn an_abort_ends_a_scene_that_keeps_setting_itself_off() {
    let again = "{ play_cutscene = 's' }";
    let tables = format!("[cutscene.s]\ntracks.ada = [{again}, {{ wait = 0.5 }}, {again}]");
    let mut story = playing(&trio(&tables, ""));
    story.run(2.3).send(Command::abort_cutscene("s")).run(0.2);
    assert_eq!((story.stage.performances().count(), story.rejections().len()), (0, 0));
}

#[test]
fn a_scene_that_starts_by_itself_can_cast_whoever_is_the_avatar() {
    let written = "[cutscene.s]\nwhen = 'distance(hero, cy) < 5'\ncast = { hero = 'avatar' }\ntracks.hero = [{ wait = 1 }]";
    let built = Cutscene::new("s")
        .with("when", "distance(hero, cy) < 5")
        .cast("hero", "avatar")
        .track("hero", [Step::wait(1.0)]);
    let mut stories = [Story::new(&trio(written, "")), Story::new(&trio("", ""))];
    stories[1].stage.add_cutscene(&built).unwrap();
    for mut story in stories {
        story.run(1.0).send(Command::avatar("ada")).run(1.0);
        assert!(starts(&story).is_empty());
        assert_eq!(story.send(Command::avatar("bea")).run(0.5).doing("bea"), Some("s"));
        story.run(1.0).send(Command::play_cutscene("s").cast("hero", "ada"));
        assert_eq!(story.tick().doing("ada"), Some("s"));
    }
}

#[test]
fn a_cast_that_could_never_be_found_is_refused_with_the_world() {
    let casts = [
        ("heron = 'avatar'", "heron"),
        ("hero = 'self'", "no `self`"),
        ("hero = [0, 0, 0]", "an actor must play it"),
    ];
    for (cast, cause) in casts {
        let world = trio(&format!("[cutscene.s]\ncast = {{ {cast} }}\ntracks.hero = []"), "");
        let error = Library::from_text(&world).unwrap_err();
        assert!(error.problems()[0].message().contains(cause), "{error}");
    }
}
