//! Schedules that bind, and who can be invited away from them.

use drama_princess::{Command, Game, Library, Outcome, Reason};

use crate::support::{Story, assert_between};

/// An hour takes 10 s.
fn world(sleep: &str, smith: &str) -> String {
    format!(
        r#"
[kind.person]
actor = true
tasks = [{{ do = "sleep", weight = 0 }}, {{ do = "fish" }}]
schedule = [{{ do = "sleep", clock = "day", from = 22, to = 6, weight = 50, urgency = 0.9 }}]
[kind.smith]
like = "person"
{smith}
[behaviour.sleep]
stay = [{{ play = "sleep", for = 900 }}]
leave = [{{ emit = "awake" }}]
{sleep}
[behaviour.fish]
stay = [{{ play = "fish", for = 900 }}]
[behaviour.chat]
stay = [{{ wait = 1 }}]
partner.stay = [{{ wait = 1 }}]
[behaviour.whisper]
suspends = true
stay = [{{ wait = 1 }}]
partner.stay = [{{ wait = 1 }}]
[scene]
clocks.day = {{ period = 240, start = 20 }}
spawn = [{{ name = "ada", kind = "smith" }}, {{ name = "bea", kind = "person", at = [1, 0, 0] }}]
"#
    )
}

#[test]
fn an_urgent_entry_interrupts_at_its_start_and_ends_its_goal_at_its_end() {
    for seed in 0..6 {
        let mut story = Story::with(&world("", ""), seed, Game::new());
        story.rate = [3.0, 20.0][seed as usize % 2];
        let sleep = story.run(110.0).goal("ada", "sleep");
        assert_between(sleep.start, 20.0, 30.0);
        assert_between(sleep.end.unwrap(), 100.0, 100.7);
        assert_eq!((sleep.outcome, story.signals("awake").len()), (Some(Outcome::Done), 2));
    }
}

#[test]
fn setting_the_clock_wakes_the_sleepers_and_takes_no_time() {
    let mut story = Story::new(&world("", ""));
    story.run(40.0).send(Command::set_clock("day", 9.0)).run(0.5);
    assert_between(story.stage.clock("day").unwrap(), 9.0, 9.06);
    assert_eq!(story.goal("ada", "sleep").outcome, Some(Outcome::Done));
    assert_eq!(story.stage.story_time(), story.stage.time());
    story.send(Command::set_clock("day", 25.0)).send(Command::set_clock("dai", 1.0));
    assert_eq!(story.tick().rejections().len(), 2);
}

#[test]
fn a_sleeper_accepts_only_an_act_that_suspends_and_only_if_invitable() {
    for (keys, act, reason) in [
        ("", "chat", Some(Reason::Refused)),
        ("", "whisper", None),
        ("invitable = false", "whisper", Some(Reason::Refused)),
    ] {
        let mut story = Story::new(&world(keys, ""));
        story.run(40.0).send(Command::perform("bea", act).object("ada")).run(10.0);
        assert_eq!(story.goal("bea", act).reason, reason);
        assert_eq!(story.goal("ada", "sleep").end, None);
    }
}

#[test]
fn like_keeps_the_inherited_entries_and_dropping_them_is_warned_of() {
    let own = "{ do = 'fish', clock = 'day', from = 6, to = 9, weight = 2 }";
    for (entries, keeps) in [(format!("'like', {own}"), true), (own.to_owned(), false)] {
        let text = world("", &format!("schedule = [{entries}]"));
        assert_eq!(
            Library::from_text(&text)
                .unwrap()
                .warnings()
                .iter()
                .any(|it| it.to_string().contains("\"like\"")),
            !keeps
        );
        assert_eq!(Story::new(&text).run(40.0).plays("ada", "sleep").len(), usize::from(keeps));
    }
}

#[test]
fn one_who_loses_the_draw_at_bedtime_gets_another() {
    let crowd = world("", "")
        .replace("spawn = [", "spawn = [{ kind = 'person', count = 60, within = 30 }, ");
    let mut story = Story::new(&crowd.replace("urgency = 0.9", "urgency = 0.7"));
    story.rate = 4.0;
    assert!(story.run(95.0).stage.actors().all(|it| it.goal().unwrap().behaviour == "sleep"));
}

#[test]
fn a_spread_gives_each_actor_its_own_hours_and_the_same_every_day() {
    let world = world("", "").replace("urgency = 0.9", "urgency = 1, spread = 2");
    let mut bedtimes = Vec::new();
    for seed in 0..4 {
        let mut story = Story::with(&world, seed, Game::new());
        story.rate = 5.0;
        story.run(400.0);
        for name in ["ada", "bea"] {
            let mut sleeps = story.goals_of(name).into_iter().filter(|it| it.behaviour == "sleep");
            let [first, second] = [(); 2].map(|()| sleeps.next().unwrap());
            assert_between(first.start, 20.0, 40.7);
            assert_between(first.end.unwrap() - first.start, 79.3, 80.7);
            assert_between(second.start - first.start, 239.3, 240.7);
            bedtimes.push(first.start as u32);
        }
    }
    bedtimes.sort_unstable();
    bedtimes.dedup();
    assert!(bedtimes.len() > 4, "{bedtimes:?}");
}
