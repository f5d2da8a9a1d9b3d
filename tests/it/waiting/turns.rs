//! Without a `queue`, whoever has wanted an object longest gets it.

use drama_princess::explain::Cause;
use drama_princess::{Command, Game, Stage};

use super::senders;
use crate::support::Story;

fn pump(people: usize, slots: usize, keys: &str, seed: u64) -> Story {
    let slots: Vec<_> = (0..slots).map(|n| format!("{{ at = [{n}, 0, 0] }}")).collect();
    let world = format!(
        r#"
        kind.pump = {{ slots = [{}], offers = [{{ do = "drink", boredom = 0 }}] }}
        behaviour.drink.stay = [{{ wait = 2 }}, {{ emit = "drank" }}]
        behaviour.fidget.stay = [{{ wait = 1 }}]
        scene.spawn = [{{ name = "pump", kind = "pump" }}, {{ kind = "person", count = {people}, within = 9 }}]
        [kind.person]
        actor = true
        reflexes = false
        {keys}"#,
        slots.join(", ")
    );
    Story::with(&world, seed, Game::new())
}

#[test]
fn idle_actors_take_strict_turns_at_any_rate() {
    for (seed, (people, slots, rate)) in
        [(2, 1, 60.0), (6, 1, 20.0), (7, 2, 30.01), (11, 3, 144.0), (80, 4, 10.0)]
            .into_iter()
            .enumerate()
    {
        let mut story = pump(people, slots, "", seed as u64);
        story.rate = rate;
        let drinkers = senders(story.run(8.0 * people as f64 / slots as f64), "drank");
        let count = |n| drinkers.iter().filter(|it| **it == format!("person-{n}")).count();
        let counts: Vec<_> = (1..=people).map(count).collect();
        assert!(counts.iter().all(|count| (2..=4).contains(count)), "{counts:?}");
    }
}

#[test]
fn those_who_pass_the_time_get_their_turns_and_the_object_stays_in_use() {
    let mut story = pump(6, 1, "tasks = [{ do = 'fidget', weight = 0.3, boredom = 0 }]", 1);
    story.rate = 20.0;
    let drinkers = senders(story.run(600.0), "drank");
    let counts = [1, 2, 3, 4, 5, 6]
        .map(|n| drinkers.iter().filter(|it| **it == format!("person-{n}")).count());
    assert!(drinkers.len() > 180 && counts.iter().all(|count| *count > 15), "{counts:?}");
}

#[test]
fn nobody_waits_for_one_who_cannot_come() {
    let gone = [
        Command::despawn("person-2"),
        Command::stream_out("person-2"),
        Command::pause("person-2"),
        Command::avatar("person-2"),
    ];
    for command in gone.into_iter().chain([Command::teleport("person-2", [99.0, 0.0, 0.0])]) {
        let mut story = pump(3, 1, "", 0);
        story.run(1.0).send(command).run(4.0);
        assert_eq!(senders(&story, "drank"), ["person-1", "person-3"]);
    }
}

#[test]
fn turns_survive_a_save_and_are_explained() {
    let mut story = pump(5, 1, "", 0);
    story.run_until(9.0, |story| {
        let explanation = story.stage.explain("person-1").unwrap();
        let is_turn =
            explanation.candidates[0].dropped.as_ref().is_some_and(|it| it.cause == Cause::Turn);
        is_turn && story.stage.actor("person-1").unwrap().goal().is_none()
    });
    let mut loaded = Stage::new(story.stage.library(), 9).unwrap();
    loaded.load(&story.stage.save()).unwrap();
    (0..900).for_each(|_| loaded.tick(1.0 / 60.0).unwrap());
    assert_eq!(loaded.hash(), story.run(15.0).stage.hash());
}
