//! A walker whom others shut in slips out between them if it fits, and otherwise waits for one to leave.

use drama_princess::{Command, Outcome};

use super::plan::{Member, Plan, RADIUS, Role, Slab};
use super::trial::Trial;
use crate::support::Story;

/// The walker `a0` stands by a wall, behind two who sit with this `gap` between them.
fn pocket(gap: f32, scale: f32, to: (f32, f32)) -> Plan {
    let walker = Member { scale, ..Member::walker((0.0, 0.49 - RADIUS * scale), to) };
    let sitters =
        [-1.0, 1.0].map(|side| Member::new(Role::Sitter, side * (RADIUS + gap / 2.0), 0.0));
    let cast = [walker].into_iter().chain(sitters).collect();
    Plan { floor: vec![Slab::flat(-8.0, -8.0, 8.0, 0.5)], cast }
}

#[test]
fn a_walker_who_is_shut_in_leaves_by_a_gap_that_it_just_fits_through() {
    for (gap, scale) in [(0.6, 0.9), (0.6, 0.93), (0.5, 0.7)] {
        for (x, rate) in [(6.0, 20.0), (-6.0, 60.0)] {
            Trial::new(&pocket(gap, scale, (x, 0.1)), rate).clears_within(12.0);
        }
    }
}

#[test]
fn a_walker_who_does_not_fit_through_waits_until_one_leaves() {
    let plan = pocket(0.56, 1.0, (6.0, 0.1));
    for ticks in (90..380).step_by(17) {
        let mut trial = Trial::new(&plan, 20.0);
        (0..ticks).for_each(|_| trial.tick());
        assert!(trial.at(0).length() < 0.5, "{}", trial.at(0));
        trial.stage.send(Command::teleport("a2", [0.0, 0.0, -6.0]));
        trial.clears_within(30.0);
    }
}

#[test]
fn a_walker_who_is_shut_in_for_good_is_stuck() {
    let plan = pocket(0.56, 1.0, (6.0, 0.1));
    let mut trial = Trial::new(&plan, 20.0);
    trial.run(30.0);
    assert!(trial.faults[0].contains("Stuck") && trial.stage.time() > 20.0, "{:?}", trial.faults);
}

#[test]
fn a_walker_does_not_stall_just_short_of_a_waypoint_between_a_wall_and_two_others() {
    let world = "kind.person = { actor = true, reflexes = false }
        behaviour.sit.stay = [{ play = 'sit', for = 1e5 }]
        behaviour.out.stay = [{ go = [6, 0, 0.1], via = [[0, 0, 0.245], [0, 0, -0.765]] }]
        [scene]
        bounds = { min = [-9, -9], max = [9, 1.5] }
        obstacles = [{ min = [-9, 0.5], max = [9, 1.5] }]
        spawn = [
          { name = 'walker', kind = 'person', at = [0, 0, 0.235], scale = 0.85 },
          { name = 'a', kind = 'person', at = [-0.6, 0, 0] },
          { name = 'b', kind = 'person', at = [0.6, 0, 0] },
        ]";
    for (rate, delay) in
        [20.0, 30.0, 60.0].into_iter().flat_map(|it| [0.3, 0.8, 1.0].map(|t| (it, t)))
    {
        let mut story = Story::new(world);
        story.rate = rate;
        story.send(Command::perform("a", "sit")).send(Command::perform("b", "sit"));
        story.send(Command::go_to("walker", [6.0, 0.0, 0.1])).run(delay);
        story.send(Command::perform("walker", "out").at_once()).run(15.0);
        assert_eq!(story.goal("walker", "out").outcome, Some(Outcome::Done), "{rate}, {delay}");
    }
}

#[test]
fn a_walker_waits_for_two_who_chat_in_a_doorway_but_not_for_ever() {
    for (seconds, outcome) in [(9, Outcome::Done), (17, Outcome::Done), (100, Outcome::Failed)] {
        let mut story = Story::new(&format!(
            "kind.person = {{ actor = true, reflexes = false }}
            behaviour.chat = {{ stay = [{{ wait = {seconds} }}], partner.stay = [] }}
            [scene]
            bounds = {{ min = [-9, -9], max = [9, 9] }}
            obstacles = [{{ min = [-9, -0.2], max = [-0.5, 0.2] }}, {{ min = [0.5, -0.2], max = [9, 0.2] }}]
            spawn = [
              {{ name = 'walker', kind = 'person', at = [0, 0, -2] }},
              {{ name = 'a', kind = 'person' }},
              {{ name = 'b', kind = 'person', at = [0, 0, 0.9] }},
            ]"
        ));
        story.rate = 20.0;
        story.send(Command::perform("a", "chat").object("b")).run(0.5);
        story.send(Command::go_to("walker", [0.0, 0.0, 5.0])).run(30.0);
        let walk = story.goal("walker", "go_to");
        assert_eq!(walk.outcome, Some(outcome), "{seconds} s");
        assert!(walk.end > Some(9.0), "{walk:?}");
    }
}
