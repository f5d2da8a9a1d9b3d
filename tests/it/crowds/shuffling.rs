//! Nobody steps back and forth.

use glam::Vec3;

use super::plan::{Member, Plan, Role};
use super::trial::Trial;
use crate::support::Story;

#[test]
fn a_walker_settles_beside_one_who_stands_on_its_destination() {
    for rate in [20.0, 30.0, 60.0] {
        for end in [(-0.4, 0.1), (-0.3, 0.3), (-0.1, 0.2), (-0.2, -0.45), (0.1, 0.4)] {
            let cast = vec![Member::walker((-3.0, 0.0), end), Member::new(Role::Sitter, 0.0, 0.0)];
            let plan = Plan { floor: Vec::new(), cast };
            let mut trial = Trial::new(&plan, rate);
            trial.clears_within(5.0);
            assert_eq!(trial.reversals, 0, "{rate} {end:?}");
        }
    }
}

#[test]
fn wanderers_in_a_full_room_seldom_turn_back() {
    let mut story = Story::new(
        "kind.guest = { actor = true, reflexes = false, tasks = [{ do = 'roam' }] }
        behaviour.roam.stay = [{ wander = 5 }, { wait = [0.5, 3] }]
        [scene]
        bounds = { min = [-4, -3], max = [3, 3] }
        spawn = [{ kind = 'guest', count = 18, within = 3 }]",
    );
    story.rate = 30.0;
    let (mut last, mut reversals) = ([(Vec3::ZERO, 0.0); 18], 0);
    while story.tick().stage.time() < 120.0 {
        let time = story.stage.time();
        for (actor, last) in story.stage.actors().zip(&mut last) {
            let velocity = Vec3::from(actor.velocity());
            if velocity.length() > 0.28 {
                let (way, when) = std::mem::replace(last, (velocity.normalize(), time));
                reversals += u32::from(time - when < 0.5 && way.dot(last.0) < -0.5);
            }
        }
    }
    // Fewer than 3.5 a minute each. Most are steps aside for another.
    assert!(reversals < 7 * 18, "{reversals}");
}
