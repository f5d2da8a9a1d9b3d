//! Level files, props in the way, doors, passages and areas.

mod areas;
mod closing_doors;
mod doors;
#[cfg(feature = "level-files")]
mod level_files;
mod level_parts;
mod nearness;
mod passages;
mod props;
mod rugs;
mod searches;
mod self_closing_doors;
mod sticks;

use drama_princess::{Outcome, Reason};

use crate::support::Story;

const PERSON: &str = "[kind.person]\nactor = true\n";

/// Runs until the actor's latest Goal has ended. Gives how it ended, and each place on the way.
#[track_caller]
fn finish(story: &mut Story, actor: &str) -> (Result<(), Reason>, Vec<[f32; 3]>) {
    let mut trail = vec![story.at(actor)];
    for _ in 0..(90.0 * story.rate) as usize {
        trail.push(story.tick().at(actor));
        if let Some(goal) = story.goals_of(actor).last().filter(|goal| goal.end.is_some()) {
            return (
                goal.reason.filter(|_| goal.outcome != Some(Outcome::Done)).map_or(Ok(()), Err),
                trail,
            );
        }
    }
    panic!("{actor} is still at {:?}", story.at(actor));
}

/// Asserts that a save at each half second, loaded into `fresh`, has the story's own future.
#[track_caller]
fn assert_saves_keep_the_future(story: &mut Story, fresh: &mut Story, seconds: u32) {
    for half in 0..2 * seconds {
        assert!(fresh.stage.load(&story.stage.save()).unwrap().is_empty());
        for _ in 0..15 {
            story.stage.tick(1.0 / 30.0).unwrap();
            fresh.stage.tick(1.0 / 30.0).unwrap();
        }
        assert_eq!(story.stage.hash(), fresh.stage.hash(), "saved after {half} half seconds");
    }
}
