//! `during`, `time_until`, `is_avatar` and `same`, and a `spawn` into the hand.

use drama_princess::{Command, EventKind, Library, Value};

use crate::support::Story;

fn world(steps: &str) -> String {
    format!(
        "kind.person = {{ actor = true, traits = {{ friend = 'bo', nobody = '', late = 22 }} }}
        kind.cup = {{}}
        behaviour.ask.stay = [{steps}]
        scene.clocks.day = {{ period = 2400, start = 23 }}
        scene.spawn = [{{ name = 'ada', kind = 'person' }}, {{ name = 'bo', kind = 'person', at = [3, 0, 0] }},
            {{ name = 'old', kind = 'cup', at = [0.4, 0, 0] }}]"
    )
}

/// What the expression gives for Ada, while Bo is an avatar.
fn value(expression: &str) -> Option<Value> {
    let mut story =
        Story::new(&world(&format!("{{ emit = 'it', data = {{ it = '{expression}' }} }}")));
    story.send(Command::avatar("bo")).send(Command::perform("ada", "ask"));
    story.stage.tick(0.0).unwrap();
    let mut signals = story.stage.events().iter().filter_map(|event| match &event.kind {
        EventKind::Signal { data, .. } => Some(data.first().map(|(_, value)| value.clone())),
        _ => None,
    });
    signals.next().unwrap()
}

#[test]
fn a_period_includes_its_start_and_may_cross_midnight() {
    for (period, holds) in [
        ("late, 6", true),
        ("23, 24", true),
        ("6, 23", false),
        ("6, late", false),
        ("-2, 30", true),
    ] {
        assert_eq!(value(&format!("during(day, {period})")), Some(holds.into()), "{period}");
    }
    assert_eq!(value("has(time_until(day, 1 / (late - 22)))"), Some(false.into()));
}

#[test]
fn the_time_until_an_hour_is_in_seconds() {
    for (hour, seconds) in [("6.5", 750), ("23", 0), ("late", 2300)] {
        assert_eq!(value(&format!("time_until(day, {hour})")), Some(seconds.into()), "{hour}");
    }
}

#[test]
fn objects_are_compared_and_avatars_known_without_their_names() {
    let truths = "same(self, ada) and same(self.friend, bo) and is_avatar(bo)";
    let falsehoods =
        "same(self, bo) or same(self.nobody, self.nobody) or is_avatar(self) or is_avatar(old)";
    assert_eq!((value(truths), value(falsehoods)), (Some(true.into()), Some(false.into())));
    let misspelt =
        Library::from_text(&world("{ wait = 1, when = 'same(self, adda)' }")).unwrap_err();
    assert!(misspelt.to_string().contains("adda"), "{misspelt}");
}

#[test]
fn a_prop_spawned_in_hand_replaces_what_was_carried() {
    let mut story = Story::new(&world("{ spawn = 'cup', in_hand = true }"));
    story.send(Command::take("ada", "old")).send(Command::perform("ada", "ask")).tick();
    assert_eq!(
        story.stage.actor("ada").unwrap().carried(),
        Some(story.stage.find("cup-1").unwrap())
    );
    assert_eq!(story.stage.object("old").unwrap().carrier(), None);
}

#[test]
fn an_actor_is_not_spawned_in_hand() {
    let mut story = Story::new(&world("{ spawn = 'person', in_hand = true }"));
    story.send(Command::perform("ada", "ask")).tick();
    assert_eq!(story.stage.actor("ada").unwrap().carried(), None);
    let warned = story.times(
        |it| matches!(it, EventKind::Warning { message, .. } if message.contains("an actor")),
    );
    assert_eq!(warned.len(), 1);
}
