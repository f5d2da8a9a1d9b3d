//! On generated floor plans, everyone arrives, and nobody overlaps or enters a wall.

use super::plan::Plan;
use super::trial::Trial;

fn rate(seed: u64) -> f64 {
    [30.0, 60.0, 20.0][seed as usize % 3]
}

fn assert_all_clear(seeds: std::ops::Range<u64>) {
    let (mut faults, mut reversals, mut actors) = (Vec::new(), 0, 0);
    for seed in seeds {
        let plan = Plan::generated(seed);
        let mut trial = Trial::new(&plan, rate(seed));
        trial.run(trial.bound());
        faults.extend(trial.faults.iter().map(|fault| format!("plan {seed}: {fault}")));
        (reversals, actors) = (reversals + trial.reversals, actors + plan.cast.len() as u32);
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(reversals < 2 * actors, "{actors} actors turned back {reversals} times");
}

#[test]
fn everyone_crosses_a_generated_plan() {
    assert_all_clear(0..16);
}

#[test]
#[ignore = "takes some minutes"]
fn everyone_crosses_a_thousand_generated_plans() {
    assert_all_clear(0..1000);
}

#[test]
fn a_crowd_goes_the_same_way_on_two_threads_and_across_saves() {
    for seed in [1, 3, 6] {
        let plan = Plan::generated(seed);
        let (mut plain, mut other) = (Trial::new(&plan, 20.0), Trial::new(&plan, 20.0));
        for tick in 0..300 {
            if tick % 37 == 1 {
                let save = other.stage.save();
                other.stage = plan.stage();
                other.stage.load(&save).unwrap();
                #[cfg(feature = "threads")]
                other.stage.set_threads(2).unwrap();
            }
            plain.tick();
            other.tick();
            assert_eq!(plain.stage.hash(), other.stage.hash(), "plan {seed}, tick {tick}");
        }
    }
}
