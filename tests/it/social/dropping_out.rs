//! Either of two drops out, in every way and at every tick.

use drama_princess::{Command, Outcome, Reason};

use super::*;
use crate::support::SEATS;

const RATE: f64 = 10.0;

/// Bea is sitting when Ada asks, so there are ticks in which only one of them has begun.
fn begun() -> Story {
    let tables = format!(
        "affection.person = 1\nreflexes = false\n{}{HUG}\
         [behaviour.hide]\nstay = [{{ wait = 1 }}]\n[shock.bang]\noffers = [{{ do = 'hide' }}]\n\
         [cutscene.bow]\ntracks.star = [{{ wait = 1 }}]",
        SEATS.replace("{ do = \"rest\" }", "{ do = 'rest', when = 'time < 2' }")
    );
    let mut story = coarse(&world(&tables, &[("bea", 3.0, 0.0)], ""), 0, RATE);
    story.send(Command::spawn("seat", "seat", [3.0, 0.0, 0.7])).run(3.0);
    story.send(Command::spawn("ada", "person", [0.0; 3])).send(act("ada", "hug", "bea")).tick();
    story
}

fn ticks_of_a_hug() -> usize {
    let mut story = begun();
    let start = story.stage.time();
    ((story.run_until(9.0, all_idle).stage.time() - start) * RATE).round() as usize
}

fn phase<'a>(story: &'a Story, name: &str) -> Option<&'a str> {
    let goal = story.stage.actor(name).unwrap().goal()?;
    (goal.behaviour == "hug").then_some(goal.phase.as_str())
}

#[test]
fn whoever_drops_out_whenever_and_however_the_other_recovers() {
    let ways: [fn(&str) -> Command; 4] = [
        |name| Command::despawn(name),
        |name| Command::perform(name, "hide"),
        |name| Command::perform(name, "hide").at_once(),
        |name| Command::play_cutscene("bow").cast("star", name),
    ];
    let mut phases = Vec::new();
    for tick in 0..ticks_of_a_hug() {
        for (leaver, other) in [("ada", "bea"), ("bea", "ada")] {
            for way in ways {
                let mut story = begun();
                let before = phase(story.run(tick as f64 / RATE), other).map(str::to_owned);
                story.send(way(leaver)).tick();
                let case = format!("{:?} at tick {tick}: {:#?}", way(leaver), story.goals);
                match before.as_deref() {
                    None | Some("approach") => assert_eq!(phase(&story, other), None, "{case}"),
                    Some("stay") => assert_eq!(phase(&story, other), Some("leave"), "{case}"),
                    _ => {}
                }
                story.run_until(2.5, all_idle);
                if before.as_deref().is_some_and(|phase| phase != "leave") {
                    assert_ne!(story.goal(other, "hug").outcome, Some(Outcome::Done), "{case}");
                }
                let (enter, leave) =
                    if other == "ada" { ("open_arms", "let_go") } else { ("step_in", "step_back") };
                assert_eq!(story.plays(other, enter).len(), story.plays(other, leave).len());
                phases.push(before);
            }
        }
    }
    phases.sort();
    phases.dedup();
    assert_eq!(phases.len(), 5, "{phases:?}");
}

#[test]
fn a_pause_at_any_tick_does_not_spoil_it_and_a_teleport_ends_it_once_they_have_met() {
    let mut survived = 0;
    for tick in 0..ticks_of_a_hug() {
        for name in ["ada", "bea"] {
            let mut paused = begun();
            paused.run(tick as f64 / RATE).send(Command::pause(name)).run(3.0);
            paused.send(Command::resume(name));
            let mut moved = begun();
            moved.run(tick as f64 / RATE).send(Command::teleport(name, [3.0, 0.0, -4.0]));
            let [paused, moved] = [&mut paused, &mut moved].map(|story| {
                story.run_until(12.0, all_idle);
                assert_eq!(story.plays("ada", "open_arms"), story.plays("bea", "step_in"));
                [ending(story, "ada", "hug"), ending(story, "bea", "hug")]
            });
            assert_eq!(paused, [DONE; 2]);
            assert!(
                moved == [DONE; 2] || moved.iter().any(|it| it.1 == Some(Reason::Moved)),
                "{moved:?}"
            );
            survived += usize::from(moved == [DONE; 2]);
        }
    }
    assert!(survived > 2 && survived < 2 * ticks_of_a_hug(), "{survived}");
}

#[test]
fn a_shock_to_the_partner_frees_the_lead_who_can_ask_again() {
    let mut story = begun();
    story.run_until(9.0, |story| phase(story, "bea") == Some("stay"));
    story.send(Command::shock("bang", [0.0; 3]).to("bea")).tick().run_until(3.0, all_idle);
    assert_eq!(ending(&story, "bea", "hug"), interrupted(Reason::Urgency));
    assert_eq!(ending(&story, "ada", "hug"), interrupted(Reason::PartnerLeft));
    story.send(act("ada", "hug", "bea")).tick().run_until(5.0, all_idle);
    assert_eq!(story.goals_of("ada")[1].outcome, Some(Outcome::Done));
}

#[test]
fn a_partner_is_freed_when_the_lead_finds_no_way() {
    let mut story = cast(HUG, &[("ada", 0.0, 0.0), ("bea", 6.0, 0.0)]);
    story.send(act("ada", "hug", "bea")).run(0.5);
    story.send(Command::teleport("bea", [6.0, 4.0, 0.0])).run(1.0);
    assert_eq!(ending(&story, "ada", "hug"), (Some(Outcome::Failed), Some(Reason::Unreachable)));
    assert_eq!(ending(&story, "bea", "hug"), interrupted(Reason::PartnerLeft));
}

#[test]
fn company_in_a_phase_that_plays_to_its_end_does_not_outlast_the_partner() {
    let tables =
        "[behaviour.escort]\nenter = [{ wait = 3 }]\npartner.enter = [{ follow = 'object' }]";
    let mut story = cast(tables, &[("ada", 0.0, 0.0), ("bea", 1.0, 0.0)]);
    story.send(act("ada", "escort", "bea")).run(2.0);
    story.send(Command::go_to("ada", [3.0, 0.0, 3.0]).at_once()).run(1.0);
    assert_eq!(ending(&story, "bea", "escort"), interrupted(Reason::PartnerLeft));
}
