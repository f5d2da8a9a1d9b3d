//! The character in behaviours/playfarm_visitor, whom the farm's files never mention.

use drama_princess::{Library, Outcome, Stage};

use super::harness::{at_rate, folder, warnings};
use crate::support::Story;

#[test]
fn the_others_deal_with_a_character_that_is_added_while_the_farm_runs() {
    let farm = Library::from_files(folder("playfarm")).unwrap();
    let mut story = at_rate(Story::of(Stage::new(&farm, 0).unwrap()), 4.0);
    story.run(60.0);
    story.stage.reload(&farm.with_files(folder("playfarm_visitor")).unwrap()).unwrap();
    let percy = story.tick().stage.find("percy");
    assert!(
        percy.is_some() && story.stage.menu("gertie").unwrap().iter().any(|it| it.object == percy)
    );

    story.run(4000.0);
    for (behaviour, object) in [("greet_pig", "percy"), ("knit_for", "percy"), ("tidy_up", "peel")]
    {
        let mut goals = story.goals.iter().filter(|goal| goal.outcome == Some(Outcome::Done));
        let is_it = |name: &String| name.starts_with(object);
        let happened =
            goals.any(|goal| goal.behaviour == behaviour && goal.object.iter().any(is_it));
        assert!(happened, "{behaviour}");
    }
    assert!(!story.plays("percy", "cower").is_empty());
    assert_eq!(warnings(&story), [""; 0]);
}
