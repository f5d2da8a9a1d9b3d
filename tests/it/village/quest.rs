//! The Commands of quest.jsonl, and the other answers that the player could give.

use std::fs;

use drama_princess::{Command, CutsceneOutcome, EventKind, Value, json};

use super::{FOLDER, lines_to, number, text, troubles, village};
use crate::support::Story;

/// Sends the file's Commands on time, with other answers, and runs until the last has had its effect.
fn play(seed: u64, help: &str, bargain: &str, mut each_tick: impl FnMut(&mut Story)) -> Story {
    let lines = fs::read_to_string(format!("{FOLDER}/quest.jsonl")).unwrap();
    let lines = lines
        .replace("\"yes\"", &format!("{help:?}"))
        .replace("\"spare\"", &format!("{bargain:?}"));
    let (mut story, mut file) = (village(seed), json::CommandFile::default());
    let mut run_to = |story: &mut Story, time| {
        while story.stage.time() < time {
            each_tick(story.tick());
        }
    };
    for line in lines.lines() {
        let (time, command) = file.read_line(line).unwrap();
        run_to(&mut story, time);
        story.send(command);
    }
    let end = story.stage.time() + 60.0;
    run_to(&mut story, end);
    story
}

fn stage_of_quest(story: &Story) -> String {
    text(story.stage.world_var("quest").cloned()).to_string()
}

fn cutscenes_ended(story: &Story, as_: CutsceneOutcome) -> usize {
    story.times(|it| matches!(it, EventKind::CutsceneEnd { outcome, .. } if *outcome == as_)).len()
}

#[test]
fn the_quest_plays_through_with_each_answer() {
    for (seed, help, bargain, earned) in
        [(0, "yes", "spare", 0.0), (2, "pay", "bribe", 9.0), (3, "pay", "expose", 5.0)]
    {
        let mut story = play(seed, help, bargain, |_| {});
        assert_eq!(
            (stage_of_quest(&story), troubles(&story)),
            ("done".into(), Vec::new()),
            "seed {seed}"
        );
        assert_eq!(cutscenes_ended(&story, CutsceneOutcome::Done), 2);
        let robbed = story.times(|it| matches!(it, EventKind::Deed { deed, target: Some(who), .. } if *deed == "theft" && story.name(*who) == "Robin"));
        assert_eq!(
            number(&story, "Robin", "coins") + robbed.len() as f64,
            number(&village(seed), "Robin", "coins") + earned
        );
        let reformed = story.stage.object("Jackdaw").unwrap().var("reformed");
        assert_eq!(reformed, Some(Value::from(bargain == "spare")));
        let known = |story: &Story, name| {
            story.stage.actor(name).unwrap().recollections().any(|it| it.deed == "cup_returned")
        };
        assert!(known(&story, "Anselm") && known(&story, "Aldith"));
        let from = story.stage.time();
        match bargain {
            "expose" => story.run_until(900.0, |story| {
                story.plays("Jackdaw", "stand_in_stocks").last() > Some(&from)
            }),
            _ => (story.send(Command::go_to("Robin", "well"))).run_until(300.0, |story| {
                lines_to(story, "Robin").iter().any(|it| it.1.starts_with("greet.hero"))
            }),
        };
    }
}

#[test]
fn a_refusal_leaves_the_quest_open() {
    let mut story = village(4);
    story
        .send(Command::avatar("Robin"))
        .send(Command::go_to("Robin", [-20.0, 0.0, -17.0]))
        .run(70.0);
    for (answer, stage) in [("no", "unknown"), ("yes", "asking")] {
        story.send(Command::choose("Robin", "offer_help")).run(15.0);
        story.send(Command::answer("help", answer)).run(10.0);
        assert_eq!((stage_of_quest(&story), troubles(&story)), (stage.into(), Vec::new()));
    }
}

#[test]
fn the_quest_ends_though_both_cutscenes_are_skipped() {
    let story = play(5, "yes", "spare", |story| {
        let playing = story.stage.performances().next().map(|it| it.id);
        playing.into_iter().for_each(|id| story.stage.send(Command::skip_cutscene(id)));
    });
    assert_eq!(
        (stage_of_quest(&story), cutscenes_ended(&story, CutsceneOutcome::Skipped)),
        ("done".into(), 2)
    );
}

#[test]
fn a_save_at_each_question_has_the_same_future() {
    let (mut copy, mut questions) = (village(0).stage, 0);
    let story = play(6, "yes", "spare", |story| {
        if story.stage.events().iter().any(|it| matches!(it.kind, EventKind::Await { .. })) {
            assert_eq!(copy.load(&story.stage.save()), Ok(Vec::new()));
            for _ in 0..20 {
                copy.tick(1.0 / story.rate).unwrap();
                story.tick();
            }
            assert_eq!(copy.hash(), story.stage.hash());
            questions += 1;
        }
    });
    assert_eq!((stage_of_quest(&story), questions), ("done".into(), 3));
}
