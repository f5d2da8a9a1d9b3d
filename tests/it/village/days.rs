//! Three days with no player.

use std::collections::{BTreeMap, BTreeSet};

use drama_princess::{EventKind, Outcome, Reason, Value};

use super::{HOUR, clock, text, troubles, village};
use crate::support::{Story, distance};

/// Two bodies may come this many metres inside each other's radius.
const TOUCHING: f32 = 0.05;
/// Nobody who wants to walk stays within a metre of one spot for longer, in seconds.
const LONGEST_HOLD_UP: f64 = 30.0;

#[derive(Default)]
struct Observed {
    deepest_overlap: (f32, String),
    longest_hold_up: (f64, String),
    /// Where and when each actor last got anywhere, or did not want to.
    progress: BTreeMap<String, ([f32; 3], f64)>,
    seated_drinkers: BTreeSet<String>,
    upstairs: BTreeSet<String>,
}

impl Observed {
    fn look(&mut self, story: &Story) {
        let (actors, now): (Vec<_>, _) = (story.stage.actors().collect(), story.stage.time());
        let bodies: Vec<_> = actors.iter().map(|it| (it.position(), it.radius())).collect();
        for (index, actor) in actors.iter().enumerate() {
            let ((at, radius), name) = (bodies[index], actor.name());
            for (other, (place, size)) in actors.iter().zip(&bodies).take(index) {
                let overlap = radius + size - distance(at, *place);
                if overlap > self.deepest_overlap.0 {
                    self.deepest_overlap =
                        (overlap, format!("{name} and {} at {at:?}, {now} s", other.name()));
                }
            }
            let (from, since) = self.progress.entry(name.into()).or_insert((at, now));
            if actor.path().next().is_none() || distance(*from, at) > 1.0 {
                (*from, *since) = (at, now);
            } else if now - *since > self.longest_hold_up.0 {
                self.longest_hold_up = (now - *since, format!("{name} at {at:?}, {now} s"));
            }
            if actor.clip() == Some("sit") && actor.layers().any(|it| it.goal.behaviour == "drink")
            {
                self.seated_drinkers.insert(name.into());
            }
            assert!(at[1] < 3.3, "{name} is on a roof, at {at:?}");
            if at[1] > 2.5 {
                self.upstairs.insert(name.into());
            }
        }
    }
}

fn assert_night(story: &Story) {
    for actor in story.stage.actors() {
        let bed = story.stage.object(&*text(actor.var("bed"))).unwrap();
        let is_in_bed =
            actor.clip() == Some("sleep") && distance(actor.position(), bed.position()) < 0.5;
        assert_eq!(is_in_bed, !actor.is("night_watch"), "{actor:?}");
    }
    assert!(story.stage.doors().any(|door| door.name == "gate" && !door.is_open));
    assert_eq!(story.stage.object("gate").unwrap().var("locked"), Some(Value::from(true)));
}

fn live_three_days(seed: u64) {
    let (mut story, mut seen, mut nights) = (village(seed), Observed::default(), 0);
    assert!(story.stage.actors().filter(|actor| actor.is("person")).count() >= 30);
    while story.stage.time() < 72.0 * HOUR {
        let before = clock(&story);
        seen.look(story.run(0.25));
        if before < 3.0 && clock(&story) >= 3.0 {
            assert_night(&story);
            nights += 1;
        }
    }
    let failed: Vec<_> =
        story.goals.iter().filter(|it| it.outcome == Some(Outcome::Failed)).collect();
    // Talk and sips in layers never fail, so they are left out of the total.
    let goals = story.times(|event| matches!(event, EventKind::Goal { layer: None, .. })).len();
    let (overlap, hold_up) = (&seen.deepest_overlap, &seen.longest_hold_up);
    println!(
        "seed {seed}: {} of {goals} Goals failed; overlap {overlap:?}; held up {hold_up:?}",
        failed.len()
    );
    assert!(failed.len() * 50 < goals, "{failed:#?}");
    let is_stuck = |reason| matches!(reason, Some(Reason::Stuck | Reason::Unreachable));
    let stuck: Vec<_> = failed.iter().filter(|goal| is_stuck(goal.reason)).collect();
    assert!(stuck.is_empty(), "{stuck:#?}");
    assert!(overlap.0 < TOUCHING && hold_up.0 < LONGEST_HOLD_UP);
    assert_eq!((nights, troubles(&story)), (3, Vec::new()));

    assert!(seen.seated_drinkers.len() >= 10, "{:?}", seen.seated_drinkers);
    for (name, behaviour) in [("Mara", "keep_bar"), ("Jackdaw", "stash_loot")] {
        assert!(seen.upstairs.contains(name) && story.goal(name, behaviour).end.is_some());
    }
    assert!(story.plays("Jackdaw", "climb").len() >= 6);
    assert_each_day_is_full(&story);
}

fn assert_each_day_is_full(story: &Story) {
    let days = |times: Vec<f64>| {
        times.iter().map(|t| (t / (24.0 * HOUR)) as u32).collect::<BTreeSet<_>>().len()
    };
    let begins = |wanted: &str| {
        story.times(|it| matches!(it, EventKind::Goal { behaviour, .. } if *behaviour == wanted))
    };
    for behaviour in [
        "bake",
        "hoe",
        "work",
        "keep_stall",
        "teach",
        "shop",
        "serve_ale",
        "play_fiddle",
        "patrol",
        "lock_gate",
        "keep_company",
        "trot_after",
    ] {
        assert_eq!(days(begins(behaviour)), 3, "{behaviour}");
    }
    let third_in_line = story.times(|it| matches!(it, EventKind::Queue { place: 2.., .. }));
    assert_eq!(days(third_in_line), 3);
    let told_of_theft = story
        .times(|it| matches!(it, EventKind::Learn { deed, from: Some(_), .. } if *deed == "theft"));
    assert!(told_of_theft.len() >= 15 && !begins("chase").is_empty());
}

#[test]
fn three_days_pass_in_good_order() {
    live_three_days(1);
}

#[test]
#[ignore = "it takes minutes"]
fn three_days_pass_in_good_order_on_five_seeds() {
    (11..16).for_each(live_three_days);
}
