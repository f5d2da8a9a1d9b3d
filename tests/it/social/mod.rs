//! Feelings, acts for two, company, circles, surprise and mood.

mod circles;
mod company;
mod conditions;
mod dropping_out;
mod feelings;
mod hands;
mod invitations;
mod invited_avatar;
mod memory;
mod mood;
mod surprise;
mod temperament;
mod upkeep;

use drama_princess::{Command, Game, Outcome, Reason};

use crate::support::{PEOPLE, Story, distance, scene};

/// An act for two that only an order starts. The partner's `enter` and `leave` are the shorter ones.
const HUG: &str = r#"
[behaviour.hug]
approach = [{ go = "object" }]
enter = [{ play = "open_arms", for = 0.5 }]
stay = [{ play = "hug", for = 0.5 }]
leave = [{ play = "let_go", for = 0.5 }]
partner.enter = [{ play = "step_in", for = 0.2 }]
partner.stay = [{ play = "be_hugged", for = 1 }]
partner.leave = [{ play = "step_back", for = 0.2 }]
"#;

/// These people stand at `(name, x, z)`, with `tables` after `[kind.person]` and `more` after `[scene]`.
fn world(tables: &str, people: &[(&str, f32, f32)], more: &str) -> String {
    let people: Vec<_> = people.iter().map(|&(name, x, z)| (name, "person", x, z)).collect();
    format!("{PEOPLE}{tables}{}{more}", scene(&people))
}

#[track_caller]
fn cast(tables: &str, people: &[(&str, f32, f32)]) -> Story {
    Story::new(&world(tables, people, ""))
}

/// For long stories, in which nothing hangs on a fraction of a second.
#[track_caller]
fn coarse(world: &str, seed: u64, rate: f64) -> Story {
    let mut story = Story::with(world, seed, Game::new());
    story.rate = rate;
    story
}

fn act(actor: &str, behaviour: &str, object: &str) -> Command {
    Command::perform(actor, behaviour).object(object)
}

#[track_caller]
fn feels(story: &Story, actor: &str, toward: &str) -> f32 {
    story.stage.actor(actor).unwrap().affection(story.stage.find(toward).unwrap()).unwrap()
}

fn apart(story: &Story, a: &str, b: &str) -> f32 {
    distance(story.at(a), story.at(b))
}

/// The cosine of the angle between the actor's facing and the way to a point.
fn faces(story: &Story, actor: &str, point: [f32; 3]) -> f32 {
    let (at, facing) = (story.at(actor), story.stage.object(actor).unwrap().facing());
    (0..3).map(|axis| facing[axis] * (point[axis] - at[axis])).sum::<f32>() / distance(at, point)
}

#[track_caller]
fn ending(story: &Story, actor: &str, behaviour: &str) -> (Option<Outcome>, Option<Reason>) {
    let goal = story.goal(actor, behaviour);
    (goal.outcome, goal.reason)
}

const DONE: (Option<Outcome>, Option<Reason>) = (Some(Outcome::Done), None);
const REFUSED: (Option<Outcome>, Option<Reason>) = (Some(Outcome::Failed), Some(Reason::Refused));

fn interrupted(reason: Reason) -> (Option<Outcome>, Option<Reason>) {
    (Some(Outcome::Interrupted), Some(reason))
}

fn all_idle(story: &Story) -> bool {
    story.stage.actors().all(|actor| actor.goal().is_none() && actor.partner().is_none())
}

fn count(story: &Story, behaviour: &str) -> usize {
    story.goals.iter().filter(|goal| goal.behaviour == behaviour).count()
}
