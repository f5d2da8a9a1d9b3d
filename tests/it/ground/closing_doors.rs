//! A closing door leaves nobody inside it.

use drama_princess::{Command, Game};

use crate::support::{Story, distance};
use crate::trust::chaos::Dice;
use crate::trust::properties::seeds;

#[test]
fn whoever_is_in_a_closing_door_steps_out_on_its_own_side() {
    for seed in seeds() {
        let dice = &mut Dice::new(seed);
        let (half, scale) = (0.05 + dice.below(6) as f32 / 10.0, 0.6 + dice.below(9) as f32 / 10.0);
        let side = [-1.0, 1.0][dice.below(2)];
        let x = side * (0.02 + half * dice.below(10) as f32 / 10.0);
        // A bystander may stand right where it would come out.
        let bystander = side * (half + 0.3 * scale + [0.45, 5.0][dice.below(2)]);
        let world = format!(
            "kind.person.actor = true
            behaviour.lean.stay = [{{ play = 'lean', for = 99 }}]
            behaviour.shut.stay = [{{ close = 'door' }}]
            [scene]
            bounds = {{ min = [-9, -4], max = [9, 4] }}
            obstacles = [{{ min = [-{half}, -4], max = [{half}, -1.2] }}, {{ min = [-{half}, 1.2], max = [{half}, 4] }}]
            doors = [{{ name = 'door', min = [-{half}, 0, -1.2], max = [{half}, 2, 1.2] }}]
            spawn = [{{ name = 'a', kind = 'person', at = [{x}, 0, 0], scale = {scale} }},
              {{ name = 'b', kind = 'person', at = [{bystander}, 0, 0.1] }}]"
        );
        let mut story = Story::with(&world, seed, Game::new());
        story.rate = [20.0, 30.01, 144.0][dice.below(3)];
        let (doing, goes_on) = [
            (Command::perform("a", "lean"), true),
            (Command::follow_input("a", [0.0; 3]), true),
            (Command::go_to("a", [-8.0 * side, 0.0, 0.0]), false),
            (Command::release("a"), false),
        ][dice.below(4)]
        .clone();
        let close =
            [Command::door("door", false), Command::perform("b", "shut")][dice.below(2)].clone();
        story.run(0.5).send(doing).send(close);
        for _ in 0..2 * story.rate as usize {
            let before = story.at("a");
            assert!(
                distance(before, story.tick().at("a")) <= 1.41 / story.rate as f32,
                "seed {seed}"
            );
        }
        assert!(side * story.at("a")[0] >= half + 0.26 * scale, "seed {seed}: {:?}", story.at("a"));
        assert!(distance(story.at("a"), story.at("b")) > 0.28 * (1.0 + scale), "seed {seed}");
        let actor = story.stage.actor("a").unwrap();
        assert_eq!((actor.goal().is_some(), actor.velocity()), (goes_on, [0.0; 3]), "seed {seed}");
    }
}
