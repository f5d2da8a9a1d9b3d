//! Expressions in place of numbers, `random()`, references, `toward` and `heard`.

use drama_princess::{Command, EventKind, Library, Value};

use super::assert_refused;
use crate::support::{Story, assert_between};

pub(super) fn world(steps: &str) -> String {
    format!(
        r#"
[kind.person]
actor = true
traits = {{ patience = 3, bed = "cot", noise = 0 }}
toward = {{ debt = 0 }}
memory = 2
[kind.cot]
traits = {{ made = false, size = 2 }}
[behaviour.act]
stay = [{steps}]
[behaviour.listen]
stay = [{{ set = "noise", to = "heard(loud)" }}]
[behaviour.shout]
stay = [{{ shock = "shout", data.loud = "patience * 2" }}]
[shock.shout]
when = "heard(loud) > 1"
offers = [{{ do = "listen" }}]
[scene]
spawn = [
  {{ name = "ada", kind = "person" }},
  {{ name = "bea", kind = "person", at = [2, 0, 0] }},
  {{ name = "cot", kind = "cot", at = [0, 0, 0.5] }},
]
"#
    )
}

pub(super) fn acting(steps: &str) -> Story {
    let mut story = Story::new(&world(steps));
    story.send(Command::perform("ada", "act").object("bea")).tick();
    story
}

#[test]
fn a_number_is_read_as_its_step_begins() {
    let mut story =
        acting("{ wait = 'patience * 2' }, { repeat = [{ emit = 'lap' }], times = 'patience' }");
    let laps = story.send(Command::set("ada", "patience", 4)).run(7.0).signals("lap");
    assert_eq!(laps.len(), 4);
    assert_between(laps[0], 5.95, 6.05);
}

#[test]
fn a_step_whose_number_is_missing_is_passed_over_with_a_warning() {
    let story = acting("{ wait = 'object.size' }, { emit = 'on' }");
    assert_eq!(story.signals("on").len(), 1);
    assert_eq!(story.times(|event| matches!(event, EventKind::Warning { .. })).len(), 1);
}

#[test]
fn random_is_even_and_only_for_steps() {
    let story = acting("{ repeat = [{ emit = 'low', when = 'random() < 0.25' }], times = 2000 }");
    assert_between(story.signals("low").len() as f64, 440.0, 560.0);
    let task = "[expression]\nluck = 'random()'\n[kind.gambler]\nactor = true\ntasks = [{ do = 'act', when = 'luck < 0.5' }]";
    assert_refused(&(world("{ wait = 1 }") + task), "only in a step: `when` is read");
    let task = "[kind.gambler]\nactor = true\ntasks = [{ do = 'act', cooldown = '9 * random()' }]";
    assert_refused(&(world("{ wait = 1 }") + task), "`cooldown` takes a range");
}

#[test]
fn variables_are_reached_through_a_name_or_a_finder() {
    let story = acting(
        "{ set = 'self.bed.made', to = true }, { take = 'cot' }, { add = 'carried(self).size', by = 'self.bed.size' }",
    );
    let cot = story.stage.object("cot").unwrap();
    assert_eq!((cot.var("made"), cot.number("size")), (Some(Value::Bool(true)), Some(4.0)));
}

#[test]
fn values_toward_others_are_kept_for_each_and_never_dropped() {
    let mut story = acting("{ add = 'toward(object).debt', by = 5 }");
    for number in 0..40 {
        let name = format!("cot {number}");
        story.send(Command::spawn(&*name, "cot", [3.0, 0.0, number as f32]));
        story.send(Command::set_toward("ada", &*name, "debt", number));
    }
    let save = story.run(5.0).stage.save();
    story.stage.load(&save).unwrap();
    let debt =
        |who, whom| story.stage.actor(who).unwrap().toward(story.stage.find(whom).unwrap(), "debt");
    let debts = [debt("ada", "bea"), debt("bea", "ada"), debt("ada", "cot 1")];
    assert_eq!(debts, [5.0, 0.0, 1.0].map(|it| Some(Value::Number(it))));
}

#[test]
fn reactions_read_the_data_of_their_shock() {
    for (command, noise) in [
        (Command::perform("ada", "shout"), 6.0),
        (Command::shock("shout", "ada").data("loud", 9), 9.0),
        (Command::shock("shout", "ada").data("loud", 1), 0.0),
        (Command::shock("shout", "ada"), 0.0),
    ] {
        let mut story = Story::new(&world("{ wait = 1 }"));
        story.send(command).run(1.0);
        assert_eq!(story.stage.actor("bea").unwrap().number("noise"), Some(noise));
    }
}

#[test]
fn mistakes_come_with_a_suggestion() {
    for (step, expected) in [
        ("{ wait = 'patiense * 2' }", "patience"),
        ("{ add = 'toward(object).dept', by = 1 }", "debt"),
        ("{ set = 'self.bed.mad', to = true }", "made"),
        ("{ wait = 'carried(self).sise' }", "size"),
    ] {
        assert_refused(&world(step), &format!("`{expected}`"));
    }
}

#[test]
fn a_renamed_value_toward_others_is_kept_with_was_and_reported_without() {
    for (entry, kept, losses) in
        [("owed = { value = 0, was = 'debt' }", 3.0, 0), ("owed = 0", 0.0, 1)]
    {
        let mut story = acting("{ wait = 1 }");
        story.send(Command::set_toward("ada", "bea", "debt", 3)).tick();
        let patched =
            Library::from_text(&world("{ wait = 1 }").replace("debt = 0", entry)).unwrap();
        assert_eq!(patched.losses_from(story.stage.library()).len(), losses);
        assert_eq!(story.stage.reload(&patched).unwrap().len(), losses);
        let owed =
            story.stage.actor("ada").unwrap().toward(story.stage.find("bea").unwrap(), "owed");
        assert_eq!(owed, Some(Value::Number(kept)));
    }
}
