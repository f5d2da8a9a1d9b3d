//! Last decisions, and asking by Command.

use drama_princess::explain::{Cause, Occasion};
use drama_princess::{Broadcast, Command, ErrorKind, EventKind, Replica};

use super::{candidate, explanation};
use crate::support::{PEOPLE, SEATS, Story, scene};

fn sitter() -> Story {
    let things = scene(&[("ada", "person", 0.0, 0.0), ("seat", "seat", 3.0, 0.0)]);
    Story::new(&format!("{PEOPLE}{SEATS}{things}"))
}

fn is_kept(story: &Story) -> bool {
    story.stage.last_decision("ada").is_ok()
}

#[test]
fn nothing_is_kept_unless_that_was_asked_for() {
    let mut story = sitter();
    story.send(Command::last_decision("ada").with_id(4)).tick();
    let error = story.stage.last_decision("ada").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotNow);
    assert!(error.to_string().contains("`keep_decisions`"), "{error}");
    let answer = story.events.last().unwrap();
    assert!(matches!(&answer.kind, EventKind::Rejected { reason, .. } if *reason == error));
    assert_eq!(answer.command_id, Some(4));
    assert_eq!(story.stage.explain("seat").unwrap_err().kind(), ErrorKind::NotAnActor);
    assert_eq!(story.stage.explain("nobody").unwrap_err().kind(), ErrorKind::Unknown);
}

#[test]
fn a_command_is_answered_as_the_stage_would_after_that_tick() {
    let mut story = sitter();
    story.send(Command::explain("ada").with_id(1)).send(Command::last_decision("ada").with_id(2));
    story.send(Command::keep_decisions(true)).tick();
    let answers: Vec<_> = story
        .events
        .iter()
        .filter_map(|event| Some((event.command_id?, explanation(event)?)))
        .collect();
    let (now, last) =
        (story.stage.explain("ada").unwrap(), story.stage.last_decision("ada").unwrap());
    assert_eq!(answers, [(1, &now), (2, last)]);
    assert_eq!((now.occasion, now.chosen()), (Occasion::Asked, None));
}

#[test]
fn a_decision_outlasts_its_object_but_not_its_actor() {
    let mut story = sitter();
    story.send(Command::keep_decisions(true)).tick();
    story.send(Command::avatar("ada")).send(Command::despawn("seat")).run(1.0);
    assert_eq!(
        story.stage.last_decision("ada").unwrap().to_string(),
        "At 0.02 s, ada chose among:\n> 100.0%  rest (seat)  nearness 0.925 * weight 1\n    0.0%  nothing"
    );
    story.send(Command::despawn("ada")).tick();
    story.send(Command::spawn("ada", "person", [0.0; 3])).send(Command::avatar("ada")).tick();
    assert!(!is_kept(&story));
}

#[test]
fn keeping_goes_on_after_a_load_until_it_is_stopped() {
    let mut story = sitter();
    let start = story.stage.save();
    story.send(Command::keep_decisions(true)).tick();
    story.stage.load(&start).unwrap();
    assert!(!is_kept(&story));
    story.stage.tick(0.1).unwrap();
    assert!(is_kept(&story));
    story.send(Command::keep_decisions(false)).stage.tick(0.1).unwrap();
    assert!(!is_kept(&story));
}

#[test]
fn an_interruption_tells_what_could_not_interrupt() {
    let world = format!(
        r#"{PEOPLE}tasks = [
            {{ do = "work", urgency = 0.5 }}, {{ do = "flee", urgency = 1, when = "time > 1" }},
            {{ do = "nag", urgency = 0.51, weight = 1e-9 }},
        ]
        [behaviour]
        work.stay = [{{ wait = 9 }}]
        flee.stay = [{{ wait = 9 }}]
        nag.stay = [{{ wait = 0.1 }}]
        {}"#,
        scene(&[("ada", "person", 0.0, 0.0)])
    );
    let at_work = |seed| {
        let mut story = Story::with(&world, seed, Default::default());
        story.send(Command::keep_decisions(true)).run(2.0);
        (story.goals[0].behaviour == "work").then_some(story)
    };
    let story = (0..20).find_map(at_work).unwrap();
    let why = story.stage.last_decision("ada").unwrap();
    assert_eq!((why.occasion, why.chosen().unwrap().chance), (Occasion::Interruption, 1.0));
    let cause = |behaviour| candidate(why, behaviour, None).dropped.as_ref().unwrap().cause;
    assert_eq!([cause("work"), cause("nag")], [Cause::Outranked, Cause::Noticed]);
}

#[test]
fn a_replica_follows_a_stage_that_is_asked_and_hears_no_explanation() {
    let mut story = sitter();
    let mut broadcast = Broadcast::new(&story.stage).unwrap();
    let mut replica = Replica::join(story.stage.library(), None, &broadcast.welcome()).unwrap();
    story.send(Command::explain("ada")).tick();
    broadcast.follow(&story.stage).unwrap();
    replica.receive(&broadcast.update()).unwrap();
    assert!(replica.tick().unwrap());
    assert!(replica.stage().actor("ada").unwrap().goal().is_some());
    assert_eq!(story.stage.events().iter().filter_map(explanation).count(), 1);
    assert_eq!(replica.stage().events().iter().filter_map(explanation).count(), 0);
}
