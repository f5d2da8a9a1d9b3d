//! Ladders, jumps and lifts.

use drama_princess::{Command, Game, Level, Library, Outcome, Reason};

use super::{PERSON, assert_saves_keep_the_future, finish};
use crate::support::{Story, distance};

const UP: [f32; 3] = [6.0, 4.0, 0.0];
const TOP: [f32; 3] = [1.0, 4.0, 0.0];

/// A yard, and beside it a terrace 4 m up.
pub(super) fn terrace(options: &str, steps: &str) -> Story {
    let square = |x: f32, y| [[x, y, -5.0], [x, y, 5.0], [x + 10.0, y, 5.0], [x + 10.0, y, -5.0]];
    let level = Level::new(
        [square(-10.0, 0.0), square(0.0, 4.0)].concat(),
        [[0, 1, 2], [0, 2, 3], [4, 5, 6], [4, 6, 7]],
    );
    let world = format!(
        r#"{PERSON}
        [kind.rope]
        passage = {{ from = [-1, 0, 0], to = [1, 4, 0], do = "haul", {options} }}
        [behaviour]
        haul.stay = [{{ emit = "on" }}, {steps}, {{ emit = "off" }}]
        [scene]
        spawn = [{{ name = "rope", kind = "rope" }}, {{ name = "a", kind = "person", at = [-4, 0, 0] }},
            {{ name = "b", kind = "person", at = [-4, 0, 1.5] }}, {{ name = "c", kind = "person", at = [4, 4, 2] }}]"#
    );
    Story::with(&world, 0, Game::new().level(level))
}

fn all_cross(story: &mut Story) {
    for (actor, to) in [("a", UP), ("b", [6.0, 4.0, -3.0]), ("c", [-7.0, 0.0, 3.0])] {
        story.send(Command::go_to(actor, to));
    }
}

#[test]
fn a_passage_takes_one_at_a_time_either_way() {
    for steps in ["{ wait = 2 }", "{ leap = 'exit()', for = 2 }"] {
        let mut story = terrace("", steps);
        all_cross(&mut story);
        assert!(
            story.run(25.0).goals.iter().all(|goal| goal.outcome == Some(Outcome::Done)),
            "{:?}",
            story.goals
        );
        let (on, off) = (story.signals("on"), story.signals("off"));
        assert!(
            on.len() == 3 && off.iter().zip(&on[1..]).all(|(off, on)| off <= on),
            "{on:?} {off:?}"
        );
    }
}

#[test]
fn a_passage_can_be_one_way_or_for_some_and_goes_with_its_prop() {
    let can_cross = |story: &Story| {
        [("a", UP), ("b", UP), ("c", [-7.0, 0.0, 0.0])]
            .map(|(who, to)| story.stage.path(who, to).unwrap().is_some())
    };
    assert_eq!(can_cross(&terrace("one_way = true", "{ wait = 1 }")), [true, true, false]);
    let mut story = terrace("when = \"name(self) != 'b'\"", "{ wait = 1 }");
    assert_eq!(can_cross(&story), [true, false, true]);
    story.send(Command::go_to("a", UP)).run(0.5).send(Command::despawn("rope"));
    assert_eq!(
        (finish(&mut story, "a").0, can_cross(&story)),
        (Err(Reason::Unreachable), [false; 3])
    );
}

#[test]
fn whatever_interrupts_a_crossing_leaves_the_actor_at_the_far_end() {
    let cuts = [
        Command::release("a"),
        Command::go_to("a", TOP).at_once(),
        Command::despawn("rope"),
        Command::stream_out("a"),
    ];
    for (cut, index) in cuts.into_iter().zip(0..) {
        let mut story = terrace("", "{ wait = 2 }");
        story
            .send(Command::go_to("a", TOP))
            .run_until(9.0, |story| !story.signals("on").is_empty());
        story.run(0.5).send(cut).run(3.0);
        if index == 3 {
            story.send(Command::stream_in("a")).tick();
        }
        assert!(distance(story.at("a"), TOP) < 0.3, "{index}: {:?}", story.at("a"));
        assert_eq!(story.signals("off").len(), 1, "{index}");
    }
}

#[test]
fn a_save_in_a_passage_has_the_same_future() {
    let [mut story, mut fresh] = [(); 2].map(|()| terrace("", "{ wait = 2 }"));
    all_cross(&mut story);
    assert_saves_keep_the_future(story.tick(), &mut fresh, 12);
}

#[test]
fn a_teleport_out_of_a_passage_holds() {
    let mut story = terrace("", "{ wait = 2 }");
    story.send(Command::go_to("a", TOP)).run_until(9.0, |story| !story.signals("on").is_empty());
    story.send(Command::teleport("a", [-8.0, 0.0, -4.0])).send(Command::release("a")).run(4.0);
    assert_eq!(story.at("a"), [-8.0, 0.0, -4.0]);
}

#[test]
fn a_passage_is_not_reached_through_a_wall_or_hand_in_hand() {
    let world = format!(
        r#"{PERSON}
        [kind.plank]
        passage = {{ from = [0, 0, 1], to = [0, 0, -2], do = "cross" }}
        [behaviour]
        cross.stay = [{{ next = "cross" }}]
        elope = {{ partner = {{}}, stay = [{{ lead = [0, 0, -5] }}] }}
        [scene]
        bounds = {{ min = [-9, -9], max = [9, 9] }}
        obstacles = [{{ min = [-10, -1], max = [10, 0] }}, {{ min = [-10, 1.5], max = [3, 1.6] }}]
        spawn = [{{ name = "plank", kind = "plank" }}, {{ name = "a", kind = "person", at = [0, 0, 5] }},
            {{ name = "b", kind = "person", at = [1, 0, 5] }}, {{ name = "giant", kind = "person", at = [-5, 0, 5], scale = 3 }}]"#
    );
    let mut story = Story::new(&world);
    assert_eq!(story.stage.path("giant", [0.0, 0.0, -5.0]).unwrap(), None);
    assert_eq!(
        finish(story.send(Command::perform("a", "elope").object("b")), "a").0,
        Err(Reason::Unreachable)
    );
    assert_eq!(finish(story.send(Command::go_to("a", [0.0, 0.0, -5.0])), "a").0, Ok(()));
    assert_eq!(story.at("a"), [0.0, 0.0, -5.0]);
}

#[test]
fn a_passage_that_ends_in_the_air_is_warned_of() {
    let mut story = terrace("", "{ wait = 2 }");
    assert!(story.stage.ground_warnings().is_empty());
    story.stage.spawn("short", "rope", [-5.0, 0.0, 0.0]).unwrap();
    let warnings = story.stage.ground_warnings();
    assert_eq!((warnings.len(), warnings[0].text()), (1, "passage"));
    let message = warnings[0].message();
    assert!(
        message.contains("`short`") && message.contains("`to`, which is at [-4.00, 4.00, 0.00]"),
        "{message}"
    );
}

#[test]
fn an_exit_outside_a_passage_is_warned_of() {
    for step in ["face", "leap", "go", "look"] {
        let world = format!(
            "kind.rope.passage = {{ from = [0, 0, 0], to = [0, 4, 0], do = 'haul' }}
            kind.cat = {{ actor = true, tasks = [{{ do = 'jump' }}] }}
            behaviour.haul.stay = [{{ {step} = 'exit()' }}, {{ do = 'finish' }}]
            behaviour.finish.stay = [{{ {step} = 'exit()' }}]
            behaviour.jump.stay = [{{ {step} = 'exit()' }}, {{ wait = 1 }}]"
        );
        let warnings = Library::from_text(&world).unwrap().warnings();
        assert_eq!(Vec::from_iter(warnings.iter().map(|it| it.line())), [Some(5)], "{step}");
        assert!(warnings[0].message().starts_with("`exit()` is the far end"));
    }
}

#[test]
fn a_passages_clip_ends_with_it() {
    for steps in ["{ play = 'climb' }, { wait = 1 }", "{ play = 'climb', for = 1 }"] {
        let mut story = terrace("", steps);
        story
            .send(Command::go_to("a", UP))
            .run_until(9.0, |story| !story.signals("off").is_empty());
        assert_eq!(
            (story.plays("a", "climb").len(), story.stage.actor("a").unwrap().clip()),
            (1, None)
        );
    }
}
