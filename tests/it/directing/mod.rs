//! Avatars and cut-scenes.

mod answers;
mod autopilot;
mod avatars;
mod builder;
mod casting;
mod controls;
mod endings;
mod menu;
mod offshoots;
mod setting_off;
mod skipping;
mod steering;
mod tracks;

use drama_princess::{Command, CutsceneOutcome, EventKind, Reason};

use crate::support::{PEOPLE, Story, distance, scene};

/// Walks about for ever.
const STROLLERS: &str = r#"
[kind.stroller]
actor = true
tasks = [{ do = "stroll", boredom = 0 }]
[behaviour.stroll]
stay = [{ wander = 5 }, { wait = 0.2 }]
"#;

const HUG: &str = r#"
[behaviour.hug]
approach = [{ go = "object" }]
stay = [{ play = "hug", for = 1 }]
partner.stay = [{ play = "be_hugged", for = 1 }]
"#;

/// Ada, Bea and Cy, who do nothing unasked, stand 4 m apart along x. `more` is further keys of `[scene]`.
fn trio(tables: &str, more: &str) -> String {
    let people =
        [("ada", "person", 0.0, 0.0), ("bea", "person", 4.0, 0.0), ("cy", "person", 8.0, 0.0)];
    [PEOPLE, tables, &scene(&people), more].concat()
}

/// The world, with the cut-scene `s` about to begin.
#[track_caller]
fn playing(world: &str) -> Story {
    let mut story = Story::new(world);
    story.send(Command::play_cutscene("s"));
    story
}

#[track_caller]
fn assert_near(found: [f32; 3], wanted: [f32; 3]) {
    assert!(distance(found, wanted) < 0.03, "{found:?} is not {wanted:?}");
}

/// What only these tests ask of a Story.
trait Directed {
    fn endings(&self) -> Vec<(CutsceneOutcome, f64)>;
    fn warps(&self) -> Vec<(&str, Option<Reason>)>;
    fn warnings(&self) -> Vec<&str>;
    fn doing(&self, actor: &str) -> Option<&str>;
    fn facing(&self, actor: &str) -> [f32; 3];
    /// Runs until one more cut-scene has ended, and says how and when.
    fn curtain(&mut self, limit: f64) -> (CutsceneOutcome, f64);
}

impl Directed for Story {
    fn endings(&self) -> Vec<(CutsceneOutcome, f64)> {
        let endings = self.events.iter().filter_map(|event| match event.kind {
            EventKind::CutsceneEnd { outcome, .. } => Some((outcome, event.time)),
            _ => None,
        });
        endings.collect()
    }

    fn warps(&self) -> Vec<(&str, Option<Reason>)> {
        let warps = self.events.iter().filter_map(|event| match event.kind {
            EventKind::Warp { actor, reason, .. } => Some((self.name(actor), reason)),
            _ => None,
        });
        warps.collect()
    }

    fn warnings(&self) -> Vec<&str> {
        let warnings = self.events.iter().filter_map(|event| match &event.kind {
            EventKind::Warning { message, .. } => Some(message.as_str()),
            _ => None,
        });
        warnings.collect()
    }

    fn doing(&self, actor: &str) -> Option<&str> {
        Some(self.stage.actor(actor).unwrap().goal()?.behaviour)
    }

    fn facing(&self, actor: &str) -> [f32; 3] {
        self.stage.object(actor).unwrap().facing()
    }

    #[track_caller]
    fn curtain(&mut self, limit: f64) -> (CutsceneOutcome, f64) {
        let is_end = |kind: &EventKind| matches!(kind, EventKind::CutsceneEnd { .. });
        self.tick()
            .run_until(limit, |story| story.stage.events().iter().any(|event| is_end(&event.kind)));
        *self.endings().last().unwrap()
    }
}
