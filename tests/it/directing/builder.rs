//! Cut-scenes built in Rust.

use drama_princess::{Command, Cutscene, CutsceneOutcome, EventKind, Game, Progress, Step, Value};

use super::{Directed, HUG, playing, trio};
use crate::support::Story;

const WRITTEN: &str = r#"
[cutscene.s]
limit = 60
roles = ["cy"]
tracks.bea = [{ look = "cy" }, { await = "box", limit = 1, default = 2 }, { meet = "x" }, { meet = "y" }]
tracks.ada = [
  { emit = "camera", data = { zoom = 0.1, at = [1, 2, 3], "a.b" = true } },
  { go = [2, 0, 2], via = [[0, 0, 2]], gait = "run" },
  { meet = "x" },
  { if = "answer() == 2", then = [{ say = "She said \"it's\"\n\\ 猫", line = "one" }], else = [{ wait = 9 }] },
  { repeat = [{ play = "hop", for = [0.1, 0.5], chance = 0.8 }], times = 3 },
  { do = "hug", object = "bea" },
  { meet = "y" },
  { face = "cy" },
  { wander = 2 },
  { set = "world.mood", to = "'glad'" },
  { play_cutscene = "encore", cast = { star = "cy" } },
]
"#;

fn built() -> Cutscene {
    let ask = Step::await_answer("box").with("limit", 1).with("default", 2);
    let line = Step::say("She said \"it's\"\n\\ 猫").with("line", "one");
    let hop = Step::new("play", "hop").with_list("for", [0.1, 0.5]).with("chance", 0.8);
    let ada = [
        Step::emit("camera").data("zoom", 0.1).data("at", [1.0, 2.0, 3.0]).data("a.b", true),
        Step::go([2.0, 0.0, 2.0]).with_list("via", [[0.0, 0.0, 2.0]]).with("gait", "run"),
        Step::meet("x"),
        Step::branch("answer() == 2", [line], [Step::wait(9.0)]),
        Step::repeat([hop]).with("times", 3),
        Step::perform("hug", "bea"),
        Step::meet("y"),
        Step::face("cy"),
        Step::new("wander", 2),
        Step::set("world.mood", "'glad'"),
        Step::new("play_cutscene", "encore").with("cast.star", "cy"),
    ];
    let bea = [Step::look("cy"), ask, Step::meet("x"), Step::meet("y")];
    Cutscene::new("s").with("limit", 60).role("cy").track("bea", bea).track("ada", ada)
}

#[test]
fn a_built_scene_gives_the_same_events_as_a_written_one() {
    let world = |more| {
        trio(&[HUG, "[cutscene.encore]\ntracks.star = []\n", more].concat(), "vars.mood = ''")
    };
    let (mut written, mut made) = (playing(&world(WRITTEN)), playing(&world("")));
    made.stage.add_cutscene(&built()).unwrap();
    assert_eq!(written.run(15.0).events, made.run(15.0).events);
    assert_eq!(
        (made.endings().len(), made.stage.world_var("mood")),
        (2, Some(&Value::from("glad")))
    );
}

#[test]
fn a_scene_can_be_added_while_another_is_in_a_step_of_the_games() {
    let game = Game::new()
        .step("slow", |cue| if cue.elapsed() < 1.0 { Progress::Running } else { Progress::Done })
        .step("aim", |cue| {
            let zoom = cue.data("zoom").unwrap().clone();
            cue.send(Command::set_world("zoom", zoom));
            Progress::Done
        });
    let world = trio("[cutscene.s]\ntracks.ada = [{ game.slow = {} }]", "vars.zoom = 0");
    let mut story = Story::with(&world, 0, game);
    story.send(Command::play_cutscene("s")).run(0.5);
    story
        .stage
        .add_cutscene(&Cutscene::new("a").track("bea", [Step::game("aim").data("zoom", 3)]))
        .unwrap();
    story.send(Command::play_cutscene("a")).run(0.4);
    assert_eq!(
        (story.doing("ada"), story.stage.world_var("zoom")),
        (Some("s"), Some(&Value::from(3)))
    );
    assert_eq!(story.curtain(0.2).0, CutsceneOutcome::Done);
}

#[test]
fn a_built_scene_is_checked_as_a_written_one_is() {
    let one = |step| Cutscene::new("t").track("ada", [step]);
    let meet = |labels: [&str; 2]| labels.map(Step::meet);
    let cases = [
        (one(Step::go("nowhere")), "nowhere"),
        (one(Step::wait(f64::NAN)), "finite"),
        (one(Step::wait(1.0).with("gait", "run")), "gait"),
        (one(Step::game("unknown")), "unknown"),
        (Cutscene::new("t"), "no `tracks`"),
        (Cutscene::new("t").track("a", meet(["x", "y"])).track("b", meet(["y", "x"])), "deadlock"),
        (Cutscene::new("s").track("ada", []), "`s`"),
    ];
    let mut story = Story::new(&trio("[cutscene.s]\ntracks.ada = []", ""));
    for (cutscene, cause) in cases {
        let error = story.stage.add_cutscene(&cutscene).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    story.send(Command::play_cutscene("t")).tick();
    assert_eq!(story.times(|kind| matches!(kind, EventKind::Rejected { .. })).len(), 1);
}
