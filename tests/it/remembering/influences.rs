//! What a change of Affection is put down to.

use drama_princess::Command;
use drama_princess::explain::InfluenceKind;

use crate::support::{Story, scene};

#[test]
fn what_a_helper_adds_is_put_down_to_the_goal_and_counted_once_for_it() {
    let world = r#"
        kind.person.actor = true
        game.performs = ["insult", "swoon"]
        [behaviour]
        sour.stay = [{ add = "affection", by = -0.1 }, { add = "object.affection", by = -0.2 }, { wait = 1 }]
        insult.stay = [{ do = "sour" }, { do = "sour" }]
        swoon.stay = [{ set = "affection", to = 0.1 }]
    "#;
    let people = [("ada", "person", 0.0, 0.0), ("bo", "person", 1.0, 0.0)];
    let mut story = Story::new(&(world.to_owned() + &scene(&people)));
    story.send(Command::keep_decisions(true));
    for behaviour in ["insult", "insult", "swoon"] {
        story.send(Command::perform("ada", behaviour).object("bo")).run(3.0);
    }
    let why = |actor, toward| {
        let influences = story.stage.explain_feeling(actor, toward).unwrap().influences;
        influences.into_iter().map(|it| (it.kind, it.name.unwrap(), it.times)).collect::<Vec<_>>()
    };
    assert_eq!(why("bo", "ada"), [(InfluenceKind::Received, "insult".into(), 2)]);
    assert_eq!(
        why("ada", "bo"),
        [(InfluenceKind::Set, "swoon".into(), 1), (InfluenceKind::Did, "insult".into(), 2)]
    );
}
