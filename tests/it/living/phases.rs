//! The four phases, and every way of ending them.

use drama_princess::{Command, EventKind, Library, Outcome, Reason, Value};

use super::{ada, assert_near, by_a_seat, deeds, ending, phase, reach, warnings};
use crate::support::Story;

const PHASES: [&str; 4] = ["approach", "enter", "stay", "leave"];

/// Each phase lasts a second, and signals its own name at its end.
const SHRINE: &str = r#"
[kind.shrine]
offers = [{ do = "pray", when = "world.n == 0", while = "not world.on" }]
[behaviour.pray]
approach = [{ wait = 1 }, { emit = "approach" }]
enter = [{ wait = 1 }, { emit = "enter" }]
stay = [{ wait = 1 }, { emit = "stay" }]
leave = [{ wait = 1 }, { emit = "leave", data = { how = "outcome()" } }]
"#;

fn praying(phase: &str) -> Story {
    let mut story = ada("", SHRINE, &[("shrine", "shrine", 1.0, 0.0)]);
    reach(&mut story, phase);
    story
}

/// The phases that ran to their end, and the outcome that `leave` saw.
fn finished(story: &Story) -> String {
    let words = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Signal { name, data, .. } => {
            Some(data.iter().fold(name.to_string(), |name, (_, how)| format!("{name}:{how}")))
        }
        _ => None,
    });
    words.collect::<Vec<_>>().join(" ")
}

fn to_the_end(story: &mut Story) -> &mut Story {
    story.run_until(5.0, |story| story.goals[0].end.is_some())
}

#[test]
fn phases_run_in_order_and_the_next_goal_starts_as_the_last_one_ends() {
    let mut story = praying("approach");
    assert_eq!(finished(to_the_end(&mut story)), "approach enter stay leave:done");
    assert_eq!(ending(&story.goals[0]), (Outcome::Done, None));
    assert_near(story.goals[1].start - story.goals[0].start, 4.0);
    assert_eq!(story.goals[0].end, Some(story.goals[1].start));
}

#[test]
fn an_interruption_cuts_approach_and_stay_but_enter_and_leave_play_out() {
    let cut = "approach enter leave:interrupted";
    let cases = [
        ("", 1.0 / 60.0),
        (cut, 2.0),
        (cut, 1.0 + 1.0 / 60.0),
        ("approach enter stay leave:done", 1.0),
    ];
    for (phase, (expected, takes)) in PHASES.into_iter().zip(cases) {
        let mut story = praying(phase);
        let asked = story.stage.time();
        to_the_end(story.send(Command::perform("ada", "hum")));
        assert_eq!(finished(&story), expected, "in {phase}");
        assert_near(story.goal("ada", "hum").start - asked, takes);
    }
}

#[test]
fn an_object_that_vanishes_fails_the_approach_and_interrupts_what_follows() {
    let outcomes = [Outcome::Failed, Outcome::Interrupted, Outcome::Interrupted, Outcome::Done];
    for (phase, outcome) in PHASES.into_iter().zip(outcomes) {
        let mut story = praying(phase);
        to_the_end(story.send(Command::despawn("shrine")));
        let reason = (outcome != Outcome::Done).then_some(Reason::Vanished);
        assert_eq!(ending(&story.goals[0]), (outcome, reason), "in {phase}");
        assert_eq!(story.signals("leave").len(), usize::from(phase != "approach"));
    }
}

#[test]
fn when_matters_only_on_the_way_and_while_throughout() {
    for (phase, command, outcome) in [
        ("approach", Command::set_world("n", 1), Outcome::Failed),
        ("enter", Command::set_world("n", 1), Outcome::Done),
        ("enter", Command::set_world("on", true), Outcome::Interrupted),
        ("stay", Command::set_world("on", true), Outcome::Interrupted),
        ("leave", Command::set_world("on", true), Outcome::Done),
    ] {
        let mut story = praying(phase);
        assert_eq!(ending(&to_the_end(story.send(command)).goals[0]).0, outcome, "in {phase}");
    }
}

#[test]
fn a_condition_that_turns_false_in_the_last_tick_of_the_way_still_fails_the_goal() {
    let mut story = praying("approach");
    story.run(59.0 / 60.0).send(Command::set_world("n", 1)).tick();
    assert_eq!(ending(&story.goals[0]), (Outcome::Failed, Some(Reason::Condition)));
}

#[test]
fn leave_is_told_of_a_failure() {
    let climb = "[behaviour.climb]\nstay = [{ go = [0, 9, 0] }, { emit = 'top' }]
        leave = [{ emit = 'leave', data = { how = 'outcome()' } }]";
    let mut story = ada("", climb, &[]);
    assert_eq!(finished(story.send(Command::perform("ada", "climb")).run(2.0)), "leave:failed");
}

#[test]
fn a_step_that_fails_in_leave_is_a_warning_and_the_rest_still_runs() {
    let climb = "[behaviour.climb]\nleave = [{ go = [0, 9, 0] }, { emit = 'end' }]";
    let mut story = ada("", climb, &[]);
    assert_eq!(finished(story.send(Command::perform("ada", "climb")).run(2.0)), "end");
    assert_eq!(warnings(&story), ["in `climb`, a step was passed over: unreachable"]);
}

#[test]
fn interrupted_at_any_tick_an_actor_leaves_what_it_entered_and_obeys() {
    for ticks in 0..45 {
        for order in
            [Command::go_to("ada", [0.0, 0.0, 2.0]), Command::perform("ada", "hum").at_once()]
        {
            let mut story = ada("", SHRINE, &[("shrine", "shrine", 1.0, 0.0)]);
            story.rate = 10.0;
            story.run(f64::from(ticks) / 10.0).send(order).run(2.2);
            assert!(deeds(&story, "ada").iter().any(|deed| *deed != "pray"), "tick {ticks}");
            assert_eq!(story.signals("enter").len(), story.signals("leave").len(), "tick {ticks}");
        }
    }
}

#[test]
fn an_actor_who_despawns_in_any_phase_leaves_no_claim_and_no_warning() {
    for phase in PHASES {
        let mut story = by_a_seat();
        reach(&mut story, phase).send(Command::despawn("ada")).tick();
        assert_eq!(ending(&story.goals[0]), (Outcome::Interrupted, Some(Reason::Despawned)));
        assert_eq!(story.stage.object("seat").unwrap().claims().count(), 0);
        story.send(Command::spawn("bea", "person", [0.0; 3])).run(0.5);
        assert_eq!((deeds(&story, "bea"), warnings(&story)), (vec!["rest"], vec![]));
    }
}

#[test]
fn an_actor_who_eats_its_object_finishes_and_is_rewarded_once() {
    let apple = "[kind.apple]\ntraits.ripe = true\noffers = [{ do = 'eat', while = 'object.ripe' }]
        [behaviour.eat]\napproach = [{ go = 'object' }]
        stay = [{ despawn = 'object' }, { wait = 1 }, { face = 'object' }, { add = 'world.n', by = 1 }]";
    let mut story = ada("", apple, &[("apple", "apple", 3.0, 0.0)]);
    assert_eq!(ending(&story.run(6.0).goals[0]), (Outcome::Done, None));
    assert_eq!((story.stage.world_var("n"), warnings(&story)), (Some(&Value::Number(1.0)), vec![]));
}

#[test]
fn stay_repeats_until_its_condition_holds() {
    let count = "[behaviour.count]\nenter = [{ emit = 'enter' }]\nuntil = 'world.n == 3'
        stay = [{ wait = 1 }, { add = 'world.n', by = 1 }]";
    let mut story = ada("", count, &[]);
    story.send(Command::perform("ada", "count")).run(5.0);
    assert_near(story.goals[0].end.unwrap() - story.goals[0].start, 3.0);
    assert_eq!(finished(&story), "enter");
}

#[test]
fn an_interruption_leaves_a_called_behaviour_and_then_its_caller() {
    let nested = "[behaviour.outer]\nstay = [{ do = 'inner' }, { emit = 'never' }]
        leave = [{ emit = 'outer', data = { how = 'outcome()' } }]
        [behaviour.inner]\nstay = [{ wait = 100 }]\nleave = [{ wait = 1 }, { emit = 'inner' }]";
    let mut story = ada("", nested, &[]);
    story.send(Command::perform("ada", "outer")).run(1.0).send(Command::release("ada")).run(1.1);
    assert_eq!((finished(&story).as_str(), phase(&story)), ("inner outer:interrupted", None));
}

#[test]
fn durations_agree_at_every_tick_rate() {
    for rate in [4.0, 7.0, 30.0, 144.0, 1000.0] {
        let mut story = ada("", SHRINE, &[("shrine", "shrine", 1.0, 0.0)]);
        story.rate = rate;
        to_the_end(story.tick());
        assert_near(story.goals[0].end.unwrap() - story.goals[0].start, 4.0);
    }
}

#[test]
fn a_behaviour_that_could_never_begin_end_or_be_told_is_refused_with_the_world() {
    let world = |tasks: &str, keys: &str| {
        Library::from_text(&format!(
            "[kind.person]\nactor = true\ntasks = [{tasks}]\n[behaviour.b]\n{keys}
            [behaviour]
            hum.stay = [{{ repeat = [{{ wait = 1 }}] }}]
            drone.stay = [{{ do = 'hum' }}]
            hum_a_while = {{ for = 3, stay = [{{ do = 'hum' }}] }}"
        ))
    };
    let walks = "approach = [{ go = 'object' }]";
    let mistakes = [
        ("{ do = 'b' }", walks, "walks to its object"),
        ("", "enter = [{ repeat = [{ wait = 1 }] }]", "would never end"),
        ("", "partner.leave = [{ repeat = [{ wait = 1 }] }]", "would never end"),
        ("", "leave = [{ do = 'drone' }]", "loops until it is interrupted"),
        ("", "tell = '{actor} greets {friend}'", "not `{friend}`"),
    ];
    for (tasks, keys, cause) in mistakes {
        let error = world(tasks, keys).expect_err(keys);
        assert!(matches!(error.problems(), [only] if only.message().contains(cause)), "{error}");
    }
    world("{ do = 'b', object = 'avatar' }", walks).unwrap();
    world("{ do = 'b' }", &format!("parent = 'hum'\ntakes_over = true\n{walks}")).unwrap();
    world("", "leave = [{ do = 'hum_a_while' }, { repeat = [{ wait = 1 }], times = 2 }]").unwrap();
}

#[test]
fn a_task_that_switches_an_inherited_one_off_needs_no_object() {
    let mut story = Story::new(
        "kind.cat = { actor = true, tasks = [{ do = 'visit', object = 'bowl' }] }
        kind.kitten = { like = 'cat', tasks = [{ do = 'visit', when = false }] }
        kind.bowl = {}
        behaviour.visit.approach = [{ go = 'object' }]
        scene.spawn = [{ name = 'tom', kind = 'cat' }, { name = 'kit', kind = 'kitten', at = [0, 0, 2] },
            { name = 'bowl', kind = 'bowl', at = [9, 0, 0] }]",
    );
    story.run(2.0);
    assert_eq!((story.goals_of("tom").len(), story.goals_of("kit").len()), (1, 0));
}
