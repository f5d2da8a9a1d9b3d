//! Why Goals end, what they call, and what adds to a weight.

use drama_princess::explain::{Cause, MotiveKind};
use drama_princess::{Command, EventKind, Library, Outcome, Stage};

use super::candidate;

const PAIR: &str = r#"
scene.spawn = [{ name = "ada", kind = "asker" }, { name = "bea", kind = "other", at = [1, 0, 0] }]
behaviour.nap.stay = [{ wait = 99 }]
"#;
const HUG: &str = "behaviour.hug = { stay = [{ wait = 9 }], partner.stay = [{ wait = 9 }] }\n";

fn keeping(world: &str) -> Stage {
    let stage = Stage::new(&Library::from_text(world).unwrap(), 0).unwrap();
    stage.send(Command::keep_decisions(true));
    stage
}

/// Sends one Command each second. Returns each cause, after its behaviour and before the actor that it blames.
fn causes(world: &str, commands: impl IntoIterator<Item = Command>) -> Vec<String> {
    let (mut stage, mut commands, mut causes) = (keeping(world), commands.into_iter(), Vec::new());
    for tick in 1..=100 {
        (tick % 10 == 0)
            .then(|| commands.next())
            .flatten()
            .into_iter()
            .for_each(|it| stage.send(it));
        stage.tick(0.1).unwrap();
        causes.extend(stage.endings().iter().filter_map(|it| {
            let by = it.by.map(|id| format!(" <{}>", stage.name(id).unwrap())).unwrap_or_default();
            Some(format!("{}: {}{by}", it.behaviour, it.cause.as_ref()?))
        }));
    }
    causes
}

fn hug() -> Command {
    Command::perform("ada", "hug").object("bea")
}

#[test]
fn a_condition_is_given_with_the_values_that_it_had_when_it_turned_false() {
    let world = r#"
        [kind.dog]
        actor = true
        traits = { fed = false, awake = true }
        tasks = [{ do = "beg", while = "awake and not fed" }]
        [behaviour.beg]
        stay = [{ wait = 99 }]
        leave = [{ set = "fed", to = false }, { wait = 7 }]
        [scene]
        spawn = [{ name = "rex", kind = "dog" }]"#;
    let feed = || [Command::set("rex", "fed", true)];
    assert_eq!(causes(world, feed()), ["beg: `while` turned false: not fed (fed = true)"]);
    let on_the_way = world.replace("while", "when").replace("stay = ", "approach = ");
    assert_eq!(causes(&on_the_way, feed()), ["beg: `when` turned false: not fed (fed = true)"]);
}

#[test]
fn a_refusal_says_who_refused_and_why() {
    let kinds = "kind.asker.actor = true\nkind.other = { actor = true, traits.mood = 0.25 }\n";
    let with = |partner: &str| {
        format!("{kinds}{PAIR}{}", HUG.replace("partner.stay", &format!("{partner}, partner.stay")))
    };
    assert_eq!(
        causes(&with("partner.when = 'mood > 0.5'"), [hug()]),
        ["hug: bea refused: `partner.when` is false: mood > 0.5 (mood = 0.25) <bea>"]
    );
    assert_eq!(
        causes(&with("partner.chance = 0"), [hug()]),
        ["hug: bea refused: it accepts with a chance of 0% <bea>"]
    );
    assert_eq!(
        causes(&format!("{kinds}{PAIR}{HUG}"), [Command::perform("bea", "nap"), hug()]),
        ["hug: bea refused: it has an order to nap <bea>"]
    );
    let asleep = kinds.replace("traits.mood", "tasks = [{ do = 'nap' }], traits.mood");
    assert_eq!(
        causes(&format!("{asleep}{PAIR}{HUG}behaviour.nap.invitable = 'mood > 1'"), [hug()]),
        [
            "hug: bea refused: busy with nap, whose `invitable` is false: mood > 1 (mood = 0.25) <bea>"
        ]
    );
}

#[test]
fn an_interruption_says_what_interrupted_and_so_does_the_partners() {
    let kinds = "kind.asker.actor = true\nkind.other = { actor = true, tasks = [{ do = 'nap', when = 'time < 1' }] }\n";
    let world =
        format!("{kinds}{PAIR}{}", HUG.replace("partner.stay", "partner.chance = 1, partner.stay"));
    let mut causes = causes(&world, [hug(), Command::perform("ada", "nap")]);
    causes.sort();
    assert_eq!(
        causes,
        [
            "hug: ada dropped out: the game ordered nap <ada>",
            "hug: the game ordered nap",
            "nap: it accepted an invitation from ada to hug <ada>",
        ]
    );
}

#[test]
fn a_failed_step_names_its_behaviour_and_who_has_the_slot() {
    let world = r#"
        kind.person.actor = true
        kind.stool = { slots = [{ at = [0, 0, 0] }], offers = [{ do = "sit", weight = 0 }] }
        behaviour.sit.stay = [{ wait = 99 }]
        behaviour.rest.stay = [{ do = "sit", object = "stool" }]
        scene.spawn = [{ name = "stool", kind = "stool" }, { name = "ada", kind = "person" },
            { name = "bea", kind = "person", at = [3, 0, 0] }]"#;
    let orders = [Command::perform("ada", "sit").object("stool"), Command::perform("bea", "rest")];
    assert_eq!(causes(world, orders), ["rest: in sit, stool is in use by ada <ada>"]);
}

#[test]
fn a_schedule_explains_a_weight_the_lack_of_one_and_an_end() {
    let world = r#"
        kind.dog.actor = true
        kind.dog.tasks = [{ do = "nap", weight = 0 }]
        kind.dog.schedule = [{ do = "nap", clock = "day", from = 2, to = 5, weight = 30, urgency = 1 }]
        behaviour.nap.stay = [{ wait = 99 }]
        scene = { clocks.day.period = 24, spawn = [{ name = "rex", kind = "dog" }] }"#;
    assert_eq!(causes(world, []), ["nap: its time in the schedule is over"]);
    let mut stage = keeping(world);
    let early = stage.explain("rex").unwrap().to_string();
    assert!(early.ends_with("nap: no weight: 0 (scheduled only for = 'day 2 to 5')"), "{early}");
    (0..30).for_each(|_| stage.tick(0.1).unwrap());
    let why = stage.last_decision("rex").unwrap();
    assert_eq!(candidate(why, "nap", None).motives[0].kind, MotiveKind::Schedule);
    assert!(
        why.to_string().contains("weight 30; urgency 1; schedule (day 2 to 5) adds 30 and Urgency"),
        "{why}"
    );
}

#[test]
fn a_schedule_an_urgent_task_and_a_cutscene_are_each_named_when_they_interrupt() {
    let world = r#"
        [kind.dog]
        actor = true
        tasks = [{ do = "sniff" }, { do = "nap", weight = 0 }, { do = "bark", when = "time > 4", urgency = 1 }]
        schedule = [{ do = "nap", clock = "day", from = 1, to = 2, urgency = 1 }]
        [behaviour]
        sniff.stay = [{ wait = 99 }]
        nap.stay = [{ wait = 99 }]
        bark.stay = [{ wait = 99 }]
        [cutscene.bath]
        when = "time > 7"
        tracks.rex = [{ wait = 99 }]
        [scene]
        clocks.day.period = 24
        spawn = [{ name = "rex", kind = "dog" }]"#;
    assert_eq!(
        causes(world, []),
        [
            "sniff: its schedule called for nap",
            "nap: its time in the schedule is over",
            "sniff: bark was more urgent, with Urgency 1.00",
            "bark: the cut-scene bath began",
        ]
    );
}

#[test]
#[cfg(feature = "navmesh")]
fn a_walk_that_has_no_way_says_from_where_to_where() {
    let world = r#"
        kind.dog.actor = true
        kind.bone = {}
        behaviour.fetch.approach = [{ go = "bone" }]
        scene.bounds = { min = [-9, -9], max = [9, 9] }
        scene.obstacles = [{ min = [2, -9], max = [3, 9] }]
        scene.spawn = [{ name = "rex", kind = "dog" }, { name = "bone", kind = "bone", at = [7, 0, 0] }]"#;
    let causes = causes(world, [Command::perform("rex", "fetch")]);
    assert_eq!(causes, ["fetch: there is no way from [0.0, 0.0, 0.0] to bone"]);
}

#[test]
fn calls_and_the_lotteries_of_layers_are_kept_only_on_request() {
    let world = r#"
        kind.dog = { actor = true, tasks = [{ do = "play" }, { do = "wag" }, { do = "fly", when = "time < 0" }] }
        behaviour.play.stay = [{ do = "roll" }, { wait = 99 }]
        behaviour.roll.stay = [{ wait = 0.5 }]
        behaviour.wag = { layer = "tail", stay = [{ wait = 99 }] }
        behaviour.fly.stay = []
        scene.spawn = [{ name = "rex", kind = "dog" }]"#;
    for is_kept in [false, true] {
        let (mut stage, mut calls) = (keeping(world), Vec::new());
        stage.send(Command::keep_decisions(is_kept));
        for _ in 0..20 {
            stage.tick(0.1).unwrap();
            calls.extend(
                stage
                    .calls()
                    .iter()
                    .map(|it| (format!("{} {}", it.goal, it.behaviour), it.outcome)),
            );
        }
        if !is_kept {
            assert!(calls.is_empty() && stage.tally("play").is_none());
            continue;
        }
        assert_eq!(calls, [("play roll".into(), None), ("play roll".into(), Some(Outcome::Done))]);
        assert_eq!(stage.last_decision("rex").unwrap().chosen().unwrap().behaviour, "play");
        assert_eq!(
            stage.last_decision_in("rex", "tail").unwrap().chosen().unwrap().behaviour,
            "wag"
        );
        assert!(stage.last_decision_in("rex", "nose").is_err() && stage.tally("roll").is_none());
        let fly = stage.tally("fly").unwrap();
        assert_eq!((fly.possible, fly.dropped[0].0.cause), (0, Cause::When));
    }
}

#[test]
fn a_tally_keeps_each_part_of_a_condition_that_was_false() {
    let mut stage = keeping(
        r#"
        kind.dog = { actor = true, traits.big = false, tasks = [{ do = "guard", when = "big and time < 0" }] }
        kind.mastiff = { like = "dog", traits.big = true }
        behaviour.guard.stay = []
        scene.spawn = [{ kind = "dog" }, { kind = "mastiff", at = [3, 0, 0] }]"#,
    );
    (0..20).for_each(|_| stage.tick(0.1).unwrap());
    let dropped = stage.tally("guard").unwrap().dropped.iter();
    let mut parts: Vec<_> = dropped.filter_map(|(why, _)| why.expression.as_deref()).collect();
    parts.sort();
    assert_eq!(parts, ["big", "time < 0"]);
}

#[test]
fn every_end_in_the_shipped_worlds_has_an_ending_and_every_early_one_a_cause() {
    let mut early = 0;
    for world in ["garden", "playfarm"] {
        let path = format!("{}/behaviours/{world}", env!("CARGO_MANIFEST_DIR"));
        let mut stage = Stage::new(&Library::from_files(path).unwrap(), 2).unwrap();
        stage.send(Command::keep_decisions(true));
        for tick in 0..3000 {
            (tick == 2000)
                .then(|| Command::skip_time(120.0))
                .into_iter()
                .for_each(|it| stage.send(it));
            stage.tick(0.1).unwrap();
            let ends = stage.events().iter().filter_map(|event| match &event.kind {
                EventKind::GoalEnd { actor, behaviour, reason, .. } => {
                    Some((*actor, behaviour, *reason))
                }
                _ => None,
            });
            assert!(ends.eq(stage.endings().iter().map(|it| (it.actor, &it.behaviour, it.reason))));
            for it in stage.endings().iter().filter(|it| it.reason.is_some()) {
                assert!(it.cause.is_some(), "{it}");
                early += 1;
            }
        }
    }
    assert!(early > 20, "{early}");
}
