//! What the tests of the squirrels and of the farm share.

use std::path::{Path, PathBuf};

use drama_princess::{EventKind, Library, Outcome, Reason, Stage};

use crate::support::Story;

pub fn folder(world: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("behaviours").join(world)
}

pub fn shipped(world: &str, seed: u64, rate: f64) -> Story {
    let stage = Stage::new(&Library::from_files(folder(world)).unwrap(), seed).unwrap();
    at_rate(Story::of(stage), rate)
}

pub fn at_rate(mut story: Story, rate: f64) -> Story {
    story.rate = rate;
    story
}

#[track_caller]
pub fn assert_refused(world: &str, cause: &str) {
    let error = Library::from_text(world).and_then(|library| Stage::new(&library, 0)).err();
    let error = error.unwrap_or_else(|| panic!("it loads: {world}")).to_string();
    assert!(error.contains(cause), "expected `{cause}` in {error}");
}

pub fn warnings(story: &Story) -> Vec<&str> {
    let messages = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Warning { message, .. } => Some(message.as_str()),
        _ => None,
    });
    messages.collect()
}

pub fn held<'a>(story: &'a Story, actor: &str) -> Option<&'a str> {
    story.stage.actor(actor).unwrap().carried().map(|id| story.name(id))
}

pub fn is_at(story: &Story, actor: &str, behaviour: &str) -> bool {
    story.stage.actor(actor).unwrap().goal().is_some_and(|goal| goal.behaviour == behaviour)
}

pub fn count(story: &Story, kind: &str) -> usize {
    story.stage.objects().filter(|object| object.is(kind)).count()
}

#[track_caller]
pub fn ending(story: &Story, actor: &str, behaviour: &str) -> (Option<Outcome>, Option<Reason>) {
    let goal = story.goal(actor, behaviour);
    (goal.outcome, goal.reason)
}

/// Runs 24 hours, in which the Story checks every claim. No actor may go `patience` seconds without
/// a new Goal, and there are never more than `most` objects.
pub fn live_a_day(story: &mut Story, patience: f64, most: usize) {
    for _ in 0..24 * 60 {
        story.run(60.0);
        assert!(story.stage.objects().count() <= most, "at {}", story.stage.time());
    }
    assert!(story.stage.time() >= 86_400.0);
    for actor in story.stage.actors() {
        let starts = story.goals_of(actor.name()).into_iter().map(|goal| goal.start);
        let times: Vec<f64> = [0.0].into_iter().chain(starts).chain([story.stage.time()]).collect();
        let longest = times.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
        assert!(longest < patience, "{actor:?} went {longest} s with no new Goal");
    }
    assert_eq!(story.goals.iter().find(|goal| goal.reason == Some(Reason::Stuck)), None);
    assert_eq!(warnings(story), [""; 0]);
}
