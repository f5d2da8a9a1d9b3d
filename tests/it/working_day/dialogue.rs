//! Lines that are filled in, and questions with options.

use drama_princess::{Command, EventKind, Library, Value};

use super::numbers::{acting, world};
use crate::support::Story;

#[test]
fn a_line_is_filled_in_and_keeps_its_values() {
    let story = acting(
        "{ say = '{object}, {{wait}} {patience + 1} days {no such} {0.1 * 3} {round(2.6)}' }",
    );
    let said = story.events.iter().find_map(|event| match &event.kind {
        EventKind::Say { text, values, .. } => Some((text, values)),
        _ => None,
    });
    let (text, values) = said.unwrap();
    assert_eq!(*text, "bea, {wait} 4 days {no such} 0.3 3");
    assert_eq!(values[1], ("patience + 1".into(), Value::Number(4.0)));
    let library = Library::from_text(&world("{ say = '{patiense}' }")).unwrap();
    assert!(library.warnings().iter().any(|it| it.to_string().contains("`patience`")));
}

#[test]
fn only_the_options_that_hold_are_offered_and_accepted() {
    let mut story = acting(
        "{ await = 'deal', options = [{ value = 1, text = 'Pay {patience}' }, { value = 2, when = 'patience > 9' }] }, \
         { set = 'noise', to = 'answer()' }",
    );
    let offered = story.events.iter().find_map(|event| match &event.kind {
        EventKind::Await { options, .. } => {
            Some(options.iter().map(|it| it.text.clone()).collect())
        }
        _ => None,
    });
    assert_eq!(offered, Some(vec![Some("Pay 3".into())]));
    assert_eq!(story.send(Command::answer("deal", 2)).tick().rejections().len(), 1);
    story.send(Command::answer("deal", 1)).tick();
    assert_eq!(story.stage.actor("ada").unwrap().number("noise"), Some(1.0));
}

#[test]
fn with_no_option_the_default_is_the_answer_at_once() {
    let story = acting(
        "{ await = 'deal', default = 7, options = [{ value = 2, when = 'patience > 9' }] }, { set = 'noise', to = 'answer()' }",
    );
    assert_eq!(story.stage.actor("ada").unwrap().number("noise"), Some(7.0));
}

#[test]
fn a_question_can_be_read_again_after_a_load() {
    let mut story = Story::new(
        r#"
kind.host = { actor = true, tasks = [{ do = "ask" }] }
behaviour.ask.stay = [{ await = "order", options = [{ value = "'ale'", text = "Ale, {actor}." }] }, { wait = 9 }]
scene.spawn = [{ name = "mara", kind = "host" }]
"#,
    );
    let before = story.stage.save();
    let asked = story.run(1.0).events.iter().find(|it| matches!(it.kind, EventKind::Await { .. }));
    let (asked, during) = (asked.unwrap().kind.clone(), story.stage.save());
    story.stage.load(&before).unwrap();
    assert_eq!(story.stage.questions(), []);
    story.stage.load(&during).unwrap();
    assert_eq!(story.stage.questions(), [asked]);
}
