//! A runner who crosses a small place between two regular looks sets it off.

use drama_princess::{Command, Gait, Game};

use crate::support::Story;
use crate::trust::chaos::Dice;
use crate::trust::properties::seeds;

/// Each sort of trigger, of this radius, at the origin. Each sends the signal `snap`.
fn traps(radius: f32) -> [String; 6] {
    let task = |keys: String| {
        format!("tasks = [{{ do = 'pace' }}, {{ do = 'snap', urgency = 1, {keys} }}]")
    };
    let cutscene = |when: String| {
        format!("[cutscene.snap]\nwhen = '{when}'\ntracks.trap = [{{ do = 'snap' }}]")
    };
    [
        task(format!("when = 'near(person, {radius}) > 0'")),
        task(format!("object = 'nearest(person)', when = '{radius} >= distance and time > 0'")),
        task("when = 'inside(ada, plate)'".to_owned()),
        format!("offers = [{{ do = 'snap', urgency = 1, when = 'distance < {radius}' }}]"),
        cutscene(format!("distance(ada, trap) < {radius}")),
        cutscene("inside(ada, plate)".to_owned()),
    ]
}

fn story(trap: &str, radius: f32, speed: usize, [x, z]: [f32; 2]) -> Story {
    let world = format!(
        "kind.person = {{ actor = true, run_speed = {speed}, tasks = [{{ do = 'dash', when = 'world.go' }}] }}
        behaviour.dash.stay = [{{ go = [30, 0, {z}], gait = 'run' }}, {{ wait = 99 }}]
        behaviour.pace.stay = [{{ wait = 99 }}]
        behaviour.snap.stay = [{{ emit = 'snap' }}, {{ wait = 99 }}]
        [scene]
        vars.go = false
        areas = [{{ name = 'plate', min = [-{radius}, -{radius}], max = [{radius}, {radius}] }}]
        spawn = [{{ name = 'ada', kind = 'person', at = [{x}, 0, {z}] }}, {{ name = 'trap', kind = 'trap' }}]
        [kind.trap]
        actor = true
        speed = 0
        avoids = false
        {trap}"
    );
    Story::with(&world, 0, Game::new())
}

#[test]
fn no_runner_slips_through_whenever_and_wherever_it_starts() {
    for seed in seeds() {
        let dice = &mut Dice::new(seed);
        let (radius, speed) = (0.4 + dice.below(6) as f32 / 10.0, 5 + dice.below(5));
        let start =
            [-radius - 0.1 - [0.0, 0.5, 7.0][dice.below(3)], radius * dice.below(9) as f32 / 10.0];
        let (rate, wait) =
            ([40.01, 60.0, 144.0][dice.below(3)], 0.3 + dice.below(50) as f64 / 50.0);
        for trap in traps(radius) {
            let mut story = story(&trap, radius, speed, start);
            story.rate = rate;
            story.run(wait).send(Command::set_world("go", true)).run(3.0);
            assert_eq!(story.signals("snap").len(), 1, "seed {seed}: {trap}");
        }
    }
}

#[test]
fn one_who_is_faster_than_its_kind_can_run_is_noticed_too() {
    let moves = [
        "go = [60, 0, 0], for = 6",
        "leap = [60, 0, 0], for = 6",
        "go = [60, 0, 0], speed = 'pace'",
    ];
    for (step, start) in moves.into_iter().flat_map(|step| (0..8).map(move |start| (step, start))) {
        let mut story = Story::new(&format!(
            "kind.boulder = {{ actor = true, avoids = false, traits.pace = 20, offers = [
              {{ do = 'jump', urgency = 1, when = 'distance < 1.5' }},
            ] }}
            kind.guard = {{ actor = true, avoids = false, tasks = [{{ do = 'idle' }}] }}
            kind.dog = {{ like = 'guard', tasks = [{{ do = 'jump', urgency = 1, when = 'near(boulder, 1.5) > 0' }}] }}
            behaviour.idle.stay = [{{ wait = 99 }}]
            behaviour.jump.stay = [{{ emit = 'snap' }}, {{ wait = 99 }}]
            behaviour.roll.stay = [{{ {step} }}]
            scene.spawn = [
              {{ name = 'rock', kind = 'boulder', at = [-60, 0, 0] }},
              {{ kind = 'guard' }},
              {{ kind = 'dog', at = [40, 0, 0] }},
            ]"
        ));
        story.run(1.0 + 0.05 * f64::from(start)).send(Command::perform("rock", "roll")).run(7.0);
        let guards = story.goals.iter().filter(|it| it.behaviour == "jump" && it.actor != "rock");
        assert!(
            guards.map(|it| &it.actor[..3]).eq(["gua", "dog"]),
            "{step} at {start}: {:#?}",
            story.goals
        );
    }
}

#[test]
fn an_offer_has_its_trigger_watched_however_far_off_its_object_is_in_sight() {
    for (when, start) in
        ["inside(self, plate)", "near(trap, 0.4) > 0", "distance(self, trap) < 0.4"]
            .into_iter()
            .flat_map(|when| (0..8).map(move |start| (when, start)))
    {
        let bell = format!(
            "[kind.bell]\noffers = [{{ do = 'snap', urgency = 1, when = '{when} and is(self, person)' }}]"
        );
        let mut story = story(&bell, 0.4, 5, [-7.0, 0.0]);
        story.stage.spawn("bell", "bell", [0.0, 0.0, 12.0]).unwrap();
        story.run(0.5 + 0.05 * f64::from(start)).send(Command::set_world("go", true)).run(3.0);
        assert_eq!(story.signals("snap").len(), 1, "{when} at {start}");
    }
}

#[test]
fn a_runner_who_cuts_the_corner_of_a_large_area_sets_it_off() {
    for start in 0..12 {
        // It is inside for 0.6 m, which takes five ticks.
        let (radius, x) = (9.0, -12.0 - 0.25 * start as f32);
        for trap in [2, 5].map(|index| traps(radius)[index].clone()) {
            let mut story = story(&trap, radius, 7, [x, -17.576 - x]);
            story
                .run(1.0)
                .send(Command::go_to("ada", [0.0, 0.0, -17.576]).gait(Gait::Run))
                .run(3.0);
            assert_eq!(story.signals("snap").len(), 1, "{x}: {trap}");
        }
    }
}

#[test]
fn a_trigger_is_looked_at_no_more_often_while_nobody_is_near() {
    let thoughts = |trap: &str, x: f32| {
        let mut story = story(trap, 0.5, 7, [x, 0.0]);
        (0..600).map(|_| story.tick().stage.counters().thoughts).sum::<u32>()
    };
    for trap in &traps(0.5)[..4] {
        // Two actors, each 2.5 times a second.
        assert!(thoughts(trap, -8.0) <= 56 && thoughts(trap, -1.5) > 70, "{trap}");
    }
}

#[test]
fn a_runner_in_a_skipped_cutscene_sets_off_a_trigger_as_in_a_watched_one() {
    for start in 0..8 {
        let trap = format!(
            "{}\n[cutscene.race]\ntracks.ada = [{{ go = [9, 0, 0], gait = 'run' }}]",
            traps(0.4)[4]
        );
        let mut story = story(&trap, 0.4, 9, [-5.0 - 0.3 * start as f32, 0.0]);
        story
            .run(1.0)
            .send(Command::play_cutscene("race"))
            .send(Command::skip_cutscene("race"))
            .run(1.0);
        assert_eq!(story.signals("snap").len(), 1, "{start}");
    }
}
