//! Paths, crowds, sight, and bodies that a game moves.

#[cfg(feature = "navmesh")]
mod arrivals;
mod clips;
mod crowds;
mod game_body;
#[cfg(feature = "navmesh")]
mod levels;
#[cfg(feature = "navmesh")]
mod off_ground;
#[cfg(feature = "navmesh")]
mod paths;
mod sight;
mod walks;

use drama_princess::Outcome;

use crate::support::{Story, distance};

/// Runs until the actor's latest Goal has ended, and gives each place that it was at on the way.
#[track_caller]
fn trail(story: &mut Story, actor: &str, limit: f64) -> Vec<[f32; 3]> {
    let (end, mut trail) = (story.stage.time() + limit, vec![story.at(actor)]);
    loop {
        trail.push(story.tick().at(actor));
        if story.goals_of(actor).last().is_some_and(|goal| goal.end.is_some()) {
            return trail;
        }
        assert!(story.stage.time() < end, "not within {limit} s: at {:?}", story.at(actor));
    }
}

fn length(trail: &[[f32; 3]]) -> f32 {
    trail.windows(2).map(|leg| distance(leg[0], leg[1])).sum()
}

#[track_caller]
fn assert_all_done(story: &Story) {
    let others: Vec<_> =
        story.goals.iter().filter(|goal| goal.outcome != Some(Outcome::Done)).collect();
    assert!(!story.goals.is_empty() && others.is_empty(), "{others:#?}");
}
