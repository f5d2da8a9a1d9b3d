//! A streamed world: parts of the level that come and go.

use drama_princess::{
    Broadcast, Command, ErrorKind, Game, Level, LevelEdit, Library, Reason, Replay, Replica, Stage,
};

use super::{PERSON, finish};
use crate::support::{Story, distance};

const HOME: [f32; 3] = [5.0, 0.0, 5.0];
const FAR: [f32; 3] = [55.0, 0.0, 5.0];

/// The number of a field says how far east it is. They are 20 m wide, so they do not line up with the tiles.
fn field(number: u8) -> Level {
    let [west, east] = [0.0, 20.0].map(|x| x + 20.0 * f32::from(number));
    let corners = [[west, 0.0, 0.0], [west, 0.0, 10.0], [east, 0.0, 10.0], [east, 0.0, 0.0]];
    Level::new(corners, [[0, 1, 2], [0, 2, 3]]).cell_size(0.15)
}

/// Across the fields at x = 30, with a gap at the far side.
fn fence() -> Level {
    let corners = [[30.0, 0.0, 0.0], [30.0, 3.0, 0.0], [30.0, 3.0, 8.0], [30.0, 0.0, 8.0]];
    Level::new(corners, [[0, 1, 2], [0, 2, 3]])
}

fn world() -> String {
    format!("{PERSON}[scene]\nspawn = [{{ name = 'a', kind = 'person', at = [5, 0, 5] }}]")
}

fn library() -> Library {
    Library::from_text(&world()).unwrap().with_level(field(0))
}

fn east() -> LevelEdit {
    LevelEdit::new().add("middle", field(1)).add("far", field(2))
}

fn polygons(stage: &Stage) -> Vec<Vec<[f32; 3]>> {
    stage.ground_polygons(0.3).collect()
}

#[test]
fn a_walker_crosses_parts_and_goes_round_or_gives_up_when_they_change() {
    let mut story = Story::with(&world(), 0, Game::new().level(field(0)));
    assert_eq!(story.stage.path("a", FAR), Ok(None));
    story.stage.edit_level(east()).unwrap();
    assert_eq!(story.stage.path("a", FAR), Ok(Some(vec![HOME, FAR])));

    story.send(Command::go_to("a", FAR));
    story.run(1.0);
    story.stage.edit_level(LevelEdit::new().add("fence", fence())).unwrap();
    let (end, trail) = finish(&mut story, "a");
    assert!(end.is_ok() && distance(story.at("a"), FAR) < 0.01);
    assert!(trail.iter().filter(|at| (at[0] - 30.0).abs() < 0.2).all(|at| at[2] > 8.0));

    story.send(Command::go_to("a", HOME));
    story.run(1.0);
    story.stage.edit_level(LevelEdit::new().remove("middle")).unwrap();
    assert_eq!(finish(&mut story, "a").0, Err(Reason::Unreachable));
    assert!(story.at("a")[0] > 50.0 && story.stage.level_parts().eq(["far", "fence"]));
}

#[test]
fn only_the_walkers_concerned_search_again() {
    let mut stage = Stage::new(&library(), 0).unwrap();
    stage.send(Command::go_to("a", [15.0, 0.0, 5.0]));
    stage.tick(0.1).unwrap();
    for (part, searches) in [(2, false), (0, true)] {
        stage.edit_level(LevelEdit::new().add("new", field(part))).unwrap();
        stage.tick(0.1).unwrap();
        assert_eq!(stage.counters().searched > 0, searches);
    }
}

#[test]
fn the_ground_depends_only_on_which_parts_there_are() {
    let mut direct = Stage::with_game(&library(), 0, Game::new().bake_threads(3)).unwrap();
    let (bare, mut winding) = (polygons(&direct), Stage::new(&library(), 0).unwrap());
    direct.edit_level(east().add("fence", fence())).unwrap();

    // This job is overtaken by other edits.
    let job = std::thread::spawn(winding.bake_ahead(east().bake_for(0.9)));
    winding.edit_level(LevelEdit::new().add("far", field(3)).add("gone", field(4))).unwrap();
    winding.edit_level(LevelEdit::new().add("fence", fence()).remove("gone")).unwrap();
    winding.edit_level(job.join().unwrap().unwrap()).unwrap();
    assert_eq!((polygons(&winding), winding.hash()), (polygons(&direct), direct.hash()));
    assert!(winding.ground_polygons(0.9).eq(direct.ground_polygons(0.9)));
    assert_eq!(winding.path("a", FAR), direct.path("a", FAR));

    direct.edit_level(LevelEdit::new().remove("middle").remove("far").remove("fence")).unwrap();
    assert_eq!(polygons(&direct), bare);
}

#[test]
fn saves_snapshots_reloads_recordings_and_replicas_have_the_parts() {
    let [mut stage, mut other] = [(); 2].map(|()| Stage::new(&library(), 0).unwrap());
    stage.tick(0.1).unwrap();
    let (bare, bare_save) = (polygons(&stage), stage.save());
    let mut broadcast = Broadcast::new(&stage).unwrap();
    let mut replica = Replica::join(&library(), None, &broadcast.welcome()).unwrap();
    stage.start_recording();
    stage.send(Command::go_to("a", FAR));
    for edit in [east().add("fence", fence()), LevelEdit::new().remove("fence")] {
        stage.edit_level(edit).unwrap();
        stage.tick(0.1).unwrap();
        broadcast.follow(&stage).unwrap();
        replica.receive(&broadcast.update()).unwrap();
        assert!(replica.tick().unwrap());
        assert_eq!(polygons(replica.stage()), polygons(&stage));
    }
    let late = Replica::join(&library(), None, &broadcast.welcome()).unwrap();
    let mut replay = Replay::open(&stage.recording().unwrap()).unwrap();
    while replay.tick().unwrap() {}
    assert!(other.load(&stage.save()).unwrap().is_empty());
    assert_eq!([replay.stage().hash(), other.hash()], [stage.hash(); 2]);
    for copy in [late.stage(), replay.stage(), &other] {
        assert_eq!(polygons(copy), polygons(&stage));
    }

    other.load(&bare_save).unwrap();
    assert_eq!(polygons(&other), bare);
    other.restore(&stage.snapshot()).unwrap();
    assert_eq!(polygons(&other), polygons(&stage));
    let edited = Library::from_text(&format!("kind.stone = {{}}\n{}", world())).unwrap();
    other.reload(&edited.with_level(field(0).cell_size(0.2))).unwrap();
    assert!(other.path("a", FAR).unwrap().is_some());
}

#[test]
fn a_level_may_be_nothing_but_parts() {
    let nothing = Level::new([[0.0; 3]; 0], []).cell_size(0.2);
    let mut story = Story::with(&world(), 0, Game::new().level(nothing));
    story.send(Command::go_to("a", [15.0, 0.0, 5.0]));
    assert_eq!(finish(&mut story, "a").0, Err(Reason::Unreachable));
    story.stage.edit_level(LevelEdit::new().add("home", field(0))).unwrap();
    story.send(Command::go_to("a", [15.0, 0.0, 5.0]));
    assert_eq!(finish(&mut story, "a").0, Ok(()));
    story.stage.edit_level(LevelEdit::new().remove("home")).unwrap();
    assert!(polygons(&story.tick().stage).is_empty());
}

#[test]
fn a_bad_edit_is_refused_with_its_cause_and_changes_nothing() {
    let mut stage = Stage::new(&library(), 0).unwrap();
    let before = (polygons(&stage), stage.hash());
    let huge = Level::new([[0.0; 3], [0.0, 0.0, 9e4], [9e4, 0.0, 0.0]], [[0, 1, 2]]);
    for (edit, kind, cause) in [
        (east().remove("midle"), ErrorKind::Unknown, "did you mean `middle`"),
        (
            east().add("torn", Level::new([[0.0; 3]], [[0, 1, 2]])),
            ErrorKind::Invalid,
            "`torn`: triangle 0",
        ),
        (east().add("huge", huge), ErrorKind::Invalid, "`huge`: the ground is too large"),
    ] {
        let error = stage.edit_level(edit.clone()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}");
        assert_eq!(stage.bake_ahead(edit)().unwrap_err(), error);
        assert_eq!((polygons(&stage), stage.hash()), before);
    }
    let mut flat = Stage::new(&Library::from_text(PERSON).unwrap(), 0).unwrap();
    assert_eq!(flat.edit_level(east()).unwrap_err().kind(), ErrorKind::NotNow);
}
