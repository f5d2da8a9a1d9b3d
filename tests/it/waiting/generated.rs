//! Lines in generated rooms, with mixed sizes, at several tick rates.

use drama_princess::{Command, EventKind, Game, Outcome, Stage};

use super::{line, senders, shop};
use crate::support::{Story, distance};
use crate::trust::chaos::Dice;
use crate::trust::properties::seeds;

/// The back wall is too near for a straight line, and there may be a corner, a pillar or a side wall in its way.
fn room(dice: &mut Dice, count: usize) -> String {
    let (back, left) = (4.0 + dice.below(20) as f32 / 10.0, 1.5 + dice.below(60) as f32 / 10.0);
    let toward = [dice.below(9) as f32 / 10.0 - 0.4, 0.0, 1.0];
    let obstacle =
        ["", "{ min = [-9, 3.6], max = [0.6, 9] }", "{ min = [-0.3, 3.1], max = [0.3, 3.4] }"]
            [dice.below(3)];
    let people: Vec<_> = (0..count)
        .map(|n| {
            let (scale, z) =
                (0.7 + dice.below(7) as f32 / 10.0, -3.0 - dice.below(30) as f32 / 10.0);
            format!(
                "{{ name = 'p{n}', kind = 'customer', at = [{}, 0, {z}], scale = {scale} }}",
                3 + n
            )
        })
        .collect();
    format!(
        "{}[scene]\nbounds = {{ min = [{}, -7], max = [14, {back}] }}\nobstacles = [{obstacle}]\nspawn = [{{ name = 'till', kind = 'counter' }}, {}]",
        shop(&format!("toward = {toward:?}, patience = 999"), 6.0),
        -left,
        people.join(", ")
    )
}

#[test]
fn a_line_bends_to_fit_its_room_and_is_served_in_order() {
    for seed in seeds().step_by(3) {
        let dice = &mut Dice::new(seed);
        let count = 4 + dice.below(5);
        let mut story = Story::with(&room(dice, count), seed, Game::new());
        story.rate = [20.0, 30.01, 60.0][dice.below(3)];
        // The first customer is held at the counter until the line is complete.
        story
            .send(Command::perform("p0", "buy").object("till"))
            .run(8.0)
            .send(Command::pause("p0"));
        (1..count)
            .for_each(|n| _ = story.send(Command::perform(format!("p{n}"), "buy").object("till")));
        let order: Vec<String> = line(story.run(40.0)).into_iter().map(str::to_owned).collect();
        assert_eq!(
            order.len(),
            count - 1,
            "seed {seed}: {order:?} {:?}",
            story.stage.actors().map(|it| it.position()).collect::<Vec<_>>()
        );
        let radius = |name: &str| 0.3 * story.stage.object(name).unwrap().scale();
        for (index, one) in order.iter().enumerate() {
            for (behind, other) in order[index + 1..].iter().enumerate() {
                let gap = distance(story.at(one), story.at(other)) / (radius(one) + radius(other));
                assert!(
                    gap > 0.99 && (behind > 0 || gap < 2.5),
                    "seed {seed}: {one} to {other} is {gap}"
                );
            }
        }

        let mut loaded = Stage::new(story.stage.library(), 0).unwrap();
        story.send(Command::resume("p0")).run(dice.below(200) as f64 / 10.0 + 0.1);
        loaded.load(&story.stage.save()).unwrap();
        for _ in 0..(12.0 * count as f64 * story.rate) as usize {
            loaded.tick(1.0 / story.tick().rate).unwrap();
        }
        assert_eq!(senders(&story, "bought")[1..], order, "seed {seed}");
        assert_eq!(loaded.hash(), story.stage.hash(), "seed {seed}");
        let is_failure =
            |it: &EventKind| matches!(it, EventKind::GoalEnd { outcome: Outcome::Failed, .. });
        assert_eq!(story.times(is_failure), [0.0; 0], "seed {seed}");
    }
}
