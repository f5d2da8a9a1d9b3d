//! What a Condition or a weight says of the actor alone is evaluated once, and not for each object.

use drama_princess::{Command, Game};

use crate::support::Story;

fn market(when: &str, weight: &str) -> String {
    format!(
        r#"expression = {{ is_hungry = "hunger > 0.5", if_hungry = "if(hunger > 0.5, 2, 0)" }}
        [kind.shopper]
        actor = true
        drives.hunger = {{ rate = 0.04 }}
        tasks = [{{ do = "stroll", weight = 0.3 }}]
        [kind.stall]
        traits.price = 2
        offers = [{{ do = "eat", when = "{when}", weight = "{weight}" }}]
        [behaviour]
        stroll.stay = [{{ wander = 3 }}]
        eat = {{ approach = [{{ go = "object" }}], stay = [{{ wait = 1 }}, {{ set = "hunger", to = 0 }}] }}
        [scene]
        spawn = [{{ kind = "shopper", count = 6, within = 6 }}, {{ kind = "stall", count = 9, within = 6 }}]"#
    )
}

fn live(world: &str, seed: u64) -> Story {
    let mut story = Story::with(world, seed, Game::new());
    story.rate = 10.0;
    story.run(40.0).send(Command::encourage("eat")).run(40.0);
    story
}

#[test]
fn the_story_is_the_same_as_if_all_depended_on_the_object() {
    let cases = [
        ("hunger > 0.2 and distance < 5", "if(hunger > 0.5, 9 - distance, 0)"),
        ("distance < 5 and not is_hungry", "if(hunger < 0.2, 0, object.price)"),
        ("true", "if(is_hungry and distance > 2, 3, 0)"),
        ("true", "if(is_hungry or distance < 2, 0, 3)"),
        ("true", "if(hunger > 0.2, if(hunger < 0.7, 3, 0), 0)"),
        ("true", "object.price * if_hungry / 3"),
        ("true", "if_hungry + object.price"),
        ("true", "object.price - if_hungry"),
        ("true", "if(is_hungry, 3, 0.1)"),
        ("true", "if(is_hungry, 0, 0)"),
    ];
    for (seed, (when, weight)) in (0..).zip(cases) {
        let opaque = market(
            &format!("if(distance < 0, false, {when})"),
            &format!("if(distance < 0, 1, {weight})"),
        );
        let [plain, opaque] = [market(when, weight), opaque].map(|world| live(&world, seed));
        assert!(plain.goals.iter().any(|goal| goal.behaviour == "eat"), "{weight}");
        assert_eq!(plain.goals, opaque.goals, "{when}, {weight}");
    }
}

#[test]
fn an_actor_does_not_look_at_objects_whose_weight_its_own_state_makes_zero() {
    let tested = |weight: &str| {
        let mut story = Story::new(&market("near(stall, 3) >= 0 or distance < 0", weight));
        (0..60).map(|_| story.tick().stage.counters().tested).sum::<u32>()
    };
    assert!(tested("if(distance < 0, 1, if_hungry)") > 0);
    assert_eq!(tested("if_hungry * distance"), 0);
}
