//! A cut-scene has its effects even if it finds, reads or is told of an object that is streamed out.

use drama_princess::{Command, EventKind, Stage};

use super::{library, number, pass};
use crate::support::Story;

fn world(steps: &str) -> String {
    format!(
        r#"
        kind = {{ person.actor = true, key.traits.worth = 7 }}
        behaviour.pick = {{ approach = [{{ go = "object" }}], stay = [{{ wait = 1 }}, {{ take = "object" }}] }}
        cutscene.thanks.tracks.friend = [{{ add = "world.n", by = 1 }}]
        cutscene.quest = {{ when = "time > 1", tracks.ada = [{{ wait = 1 }}, {steps}] }}
        [scene]
        vars = {{ n = 0, prize = "key", found = "" }}
        spawn = [{{ name = "ada", kind = "person" }}, {{ name = "bo", kind = "person", at = [0, 0, 3] }},
          {{ name = "key", kind = "key", at = [4, 0, 0] }}]"#
    )
}

/// Streams both out before the cut-scene, before its steps, and during them. Each story is saved and loaded on the way.
fn outcomes(steps: &str) -> Vec<Stage> {
    let after = |seconds| {
        let mut story = Story::new(&world(steps));
        story.run(seconds).send(Command::stream_out("key")).send(Command::stream_out("bo"));
        let mut loaded = Stage::new(&library(&world(steps)), 5).unwrap();
        loaded.load(&story.tick().stage.save()).unwrap();
        (0..600).for_each(|_| loaded.tick(1.0 / 60.0).unwrap());
        assert_eq!(story.run(10.0).stage.hash(), loaded.hash());
        let is_trouble =
            |it: &EventKind| matches!(it, EventKind::Warning { .. } | EventKind::Rejected { .. });
        assert_eq!(story.times(is_trouble), [0.0; 0], "{steps} at {seconds}");
        assert_eq!(loaded.find("bo"), None);
        loaded.send(Command::stream_in_within([-9.0; 3], [9.0; 3]));
        pass(&mut loaded, 5);
        loaded
    };
    [0.5, 1.6, 3.0].map(after).into()
}

#[test]
fn a_step_reaches_what_a_finder_or_a_variable_gives() {
    let count = r#"{ add = "world.n", by = 1, when = "carrying(self, key)" }"#;
    for steps in [
        r#"{ go = "nearest(key)" }, { take = "nearest(key)" }"#,
        r#"{ go = "world.prize" }, { take = "world.prize" }"#,
        r#"{ set = "world.found", to = "name(nearest(key))" }, { do = "pick", object = "world.found" }"#,
        r#"{ go = "nearest(key)" }, { take = "world.prize" }, { go = "nearest(person)" }"#,
    ] {
        for stage in outcomes(&format!("{steps}, {count}")) {
            assert_eq!(number(&stage, "n"), 1.0, "{steps}");
        }
    }
    for stage in outcomes(r#"{ play_cutscene = "thanks", cast.friend = "nearest(person)" }"#) {
        assert_eq!(number(&stage, "n"), 1.0);
    }
}

#[test]
fn a_condition_reads_what_is_streamed_out() {
    for test in [
        "key.worth == 7",
        "distance(self, key) < 5",
        "near(key, 5) == 1",
        "sees(bo)",
        "not carrying(bo, key)",
    ] {
        for stage in outcomes(&format!(r#"{{ add = "world.n", by = 1, when = "{test}" }}"#)) {
            assert_eq!(number(&stage, "n"), 1.0, "{test}");
        }
    }
}

#[test]
fn streaming_what_its_when_reads_does_not_start_a_cutscene_again() {
    let steps = r#"{ add = "world.n", by = 1 }"#;
    let mut story =
        Story::new(&world(steps).replace(r#""time > 1""#, r#""key.worth > 0", once = false"#));
    story
        .run(3.0)
        .send(Command::stream_out("key"))
        .run(1.0)
        .send(Command::stream_in("key"))
        .run(3.0);
    assert_eq!(number(&story.stage, "n"), 1.0);
}

#[test]
fn a_cutscene_that_needs_the_avatar_ends_before_that_is_streamed_out() {
    let mut story = Story::new(&world(
        r#"{ go = "key" }, { take = "key" }, { go = "avatar" }, { give = "avatar" }"#,
    ));
    story.send(Command::avatar("bo")).run(1.6).send(Command::stream_out("bo")).run(15.0);
    assert_eq!(story.times(|it| matches!(it, EventKind::Carry { by: Some(_), .. })).len(), 2);
}
