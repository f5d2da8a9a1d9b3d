//! Eight hours of the garden: feelings stay alive, characters stay themselves, and the pace is human.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use drama_princess::{Event, EventKind, Feeling, Name, Outcome, Reason, Source};

use super::{CAST, FOLDER, feelings, garden};
use crate::support::{Pursuit, Story, assert_between};

const HOUR: f64 = 3600.0;
const SECONDS: f64 = 8.0 * HOUR;
const SEEDS: [u64; 3] = [0, 1, 2];

static DAYS: LazyLock<Vec<Story>> = LazyLock::new(|| SEEDS.map(day).into());

fn day(seed: u64) -> Story {
    let mut story = garden(seed);
    story.rate = 4.0;
    story.run(SECONDS);
    // `murmur` runs in a layer, beside the Goals that are measured.
    story.goals.retain(|goal| goal.end.is_some() && goal.behaviour != "murmur");
    story
}

fn share<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> f64 {
    let results: Vec<_> = items.into_iter().map(holds).collect();
    results.iter().filter(|holds| **holds).count() as f64 / results.len() as f64
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn length(goal: &Pursuit) -> f64 {
    goal.end.unwrap() - goal.start
}

fn goals<'s>(day: &'s Story, behaviours: &'s [&str]) -> impl Iterator<Item = &'s Pursuit> {
    day.goals.iter().filter(|goal| behaviours.contains(&goal.behaviour.as_str()))
}

fn shocks(day: &Story, name: &str) -> usize {
    day.times(|event| matches!(event, EventKind::Shock { shock, .. } if *shock == name)).len()
}

#[test]
fn there_are_friends_foes_and_one_sided_feelings_and_few_are_extreme() {
    for day in &*DAYS {
        let felt = feelings(&day.stage);
        assert_between(share(felt.values(), |value| value.abs() > 0.8), 0.0, 0.3);
        assert_between(share(felt.values(), |value| *value > 0.4), 0.15, 0.6);
        assert_between(share(felt.values(), |value| *value < -0.4), 0.1, 0.4);
        let is_one_sided = |(&(a, b), value): (_, &f32)| (value - felt[&(b, a)]).abs() > 0.3;
        assert_between(share(&felt, is_one_sided), 0.02, 0.5);
    }
}

/// Whether something that a story can tell happened to the actor in this tick, or the pair has long had no act, or
/// closer friends have crowded this one out.
fn has_a_cause(day: &Story, turn: &Event, actor: &str, toward: &str) -> bool {
    let is_about = |goal: &Pursuit, a, b| goal.actor == a && goal.object.as_deref() == Some(b);
    let is_under_way = |goal: &Pursuit| {
        (goal.start..=goal.end.unwrap()).contains(&turn.time)
            && (is_about(goal, actor, toward) || is_about(goal, toward, actor))
    };
    let mut is_neglected = true;
    for event in day.events.iter().filter(|it| (turn.time - 600.0..=turn.time).contains(&it.time)) {
        let is_cause = match &event.kind {
            EventKind::Act { actor: who, other, .. } => {
                let is_theirs = day.name(*who) == actor && day.name(*other) == toward;
                is_neglected &= !is_theirs;
                is_theirs
            }
            EventKind::Learn { actor: who, .. } => day.name(*who) == actor,
            EventKind::Shock { shock, .. } => ["roughness", "scandal"].contains(&shock.as_str()),
            _ => false,
        };
        if is_cause && event.time == turn.time {
            return true;
        }
    }
    let mut others = BTreeMap::new();
    for event in day.events.iter().take_while(|it| it.time < turn.time) {
        if let EventKind::Affection { actor: who, toward: other, value, .. } = event.kind
            && day.name(who) == actor
            && day.name(other) != toward
        {
            others.insert(other, value);
        }
    }
    let closeness: f32 = others.values().map(|value| (value - 0.4).max(0.0)).sum();
    let is_crowded_out = matches!(turn.kind, EventKind::BreakUp { .. }) && closeness > 0.25;
    is_neglected || is_crowded_out || day.goals.iter().any(is_under_way)
}

#[test]
fn relationships_still_turn_in_the_last_hours_and_each_turn_has_a_cause() {
    for day in &*DAYS {
        let mut kinds = BTreeSet::new();
        // Goals that are still running at the end are not kept.
        for event in day.events.iter().filter(|it| (5.0 * HOUR..SECONDS - 120.0).contains(&it.time))
        {
            let (kind, actor, toward) = match event.kind {
                EventKind::Friendship { actor, toward, .. } => ("friendship", actor, toward),
                EventKind::BreakUp { actor, toward, .. } => ("break-up", actor, toward),
                EventKind::Feud { actor, toward, .. } => ("feud", actor, toward),
                _ => continue,
            };
            kinds.insert(kind);
            assert!(has_a_cause(day, event, day.name(actor), day.name(toward)), "{event:?}");
        }
        assert!(kinds.len() >= 2, "{kinds:?}");
    }
}

#[test]
fn nobody_turns_on_someone_within_five_minutes_of_a_loving_act() {
    const LOVING: [&str; 5] =
        ["kiss", "hug", "walk_hand_in_hand", "dance_together", "share_a_secret"];
    const HOSTILE: [&str; 8] = [
        "tease",
        "grumble_at",
        "snub",
        "quarrel",
        "shove",
        "lose_temper",
        "play_a_trick",
        "spill_a_secret",
    ];
    for day in &*DAYS {
        for hostile in goals(day, &HOSTILE) {
            let is_just_before = |loving: &&Pursuit| {
                (&loving.actor, &loving.object) == (&hostile.actor, &hostile.object)
                    && loving.outcome == Some(Outcome::Done)
                    // An invitation can end a Goal in the tick in which it is chosen.
                    && hostile.end > Some(loving.start)
                    && (0.0..300.0).contains(&(hostile.start - loving.start))
            };
            assert_eq!(goals(day, &LOVING).find(is_just_before), None, "then {hostile:?}");
        }
    }
}

/// The time, in the last four hours, of the Goals in which the actor had a friendly act.
fn company(day: &Story, name: &str) -> f64 {
    let acts = day.times(|event| {
        matches!(event, EventKind::Act { actor, feeling: Feeling::Pleased, .. } if day.name(*actor) == name)
    });
    let is_friendly = |goal: &&Pursuit| {
        goal.start > SECONDS / 2.0
            && acts.iter().any(|time| (goal.start..=goal.end.unwrap()).contains(time))
    };
    day.goals_of(name).into_iter().filter(is_friendly).map(length).sum()
}

#[test]
fn shy_ben_keeps_under_half_the_company_that_ivy_does() {
    for day in &*DAYS {
        assert_between(company(day, "ben") / company(day, "ivy"), 0.05, 0.5);
    }
}

#[test]
fn the_pace_is_human() {
    for day in &*DAYS {
        assert_between(median(day.goals.iter().map(length)), 15.0, 40.0);
        assert_between(
            median(goals(day, &["sit_on_bench", "sit_on_grass"]).map(length)),
            45.0,
            180.0,
        );
        assert_between(share(&day.goals, |goal| goal.outcome == Some(Outcome::Failed)), 0.0, 0.02);
        let nobody_came = (Some(Outcome::Failed), Some(Reason::TooFew));
        let chats = goals(day, &["chat"]);
        assert_between(share(chats, |chat| (chat.outcome, chat.reason) == nobody_came), 0.0, 0.1);
        assert!(day.times(|event| matches!(event, EventKind::Warning { .. })).is_empty());
    }
}

#[test]
fn only_a_confided_secret_is_spilt_and_only_once() {
    for day in &*DAYS {
        let (mut held, mut spilt) = (BTreeSet::new(), 0);
        for goal in goals(day, &["share_a_secret", "spill_a_secret"]) {
            let (actor, other) = (goal.actor.as_str(), goal.object.as_deref().unwrap());
            if goal.behaviour == "spill_a_secret" {
                assert!(held.contains(&(actor, other)), "{goal:?}");
                if goal.outcome == Some(Outcome::Done) {
                    spilt += usize::from(held.remove(&(actor, other)));
                }
            } else if goal.source == Source::Invitation && goal.outcome == Some(Outcome::Done) {
                held.insert((actor, other));
            }
        }
        assert!(spilt > 0);
    }
}

#[test]
fn news_that_is_passed_on_typically_reaches_a_third() {
    for day in &*DAYS {
        let (mut knowers, mut passed_on) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeSet::new());
        for event in &day.events {
            if let EventKind::Learn { actor, number, from, .. } = event.kind {
                knowers.entry(number).or_default().insert(actor);
                passed_on.extend(from.map(|_| number));
            }
        }
        let reach = passed_on.iter().map(|number| knowers[number].len() as f64 / CAST.len() as f64);
        assert_between(median(reach), 1.0 / 3.0, 1.0);
    }
}

#[test]
fn there_are_a_hundred_lines_and_a_quarter_of_the_talk_is_news() {
    for day in &*DAYS {
        let (mut news, mut said) = (BTreeSet::<&str>::new(), Vec::<&str>::new());
        for event in &day.events {
            match &event.kind {
                EventKind::Deed { text, .. } => drop(news.insert(text)),
                EventKind::Say { text, .. } => said.push(text),
                _ => {}
            }
        }
        // A line does not count again for each name that is put into it.
        let without_names = |text: &&str| {
            CAST.iter().fold(text.to_lowercase(), |text, name| text.replace(name, ""))
        };
        let different: BTreeSet<_> = said.iter().map(without_names).collect();
        assert!(different.len() >= 100, "{different:#?}");
        assert_between(share(said, |text| news.contains(text)), 0.25, 0.6);
    }
}

#[test]
fn odd_acts_startle_onlookers_about_every_hour_or_more() {
    for day in &*DAYS {
        assert_between(shocks(day, "scandal") as f64, 8.0, 80.0);
    }
}

#[test]
fn only_those_who_are_attracted_flirt_or_kiss() {
    let couples = ["ada ben", "ada jun", "ben ada", "ben ivy", "gus hana"];
    let open_to_anyone = |actor, other| {
        ["ivy", "jun"].contains(&actor) && ["ada", "ben", "ivy", "jun"].contains(&other)
    };
    let advances = DAYS.iter().flat_map(|day| goals(day, &["flirt", "kiss"]));
    let mut count = 0;
    for goal in advances.filter(|goal| goal.source != Source::Invitation) {
        let (actor, other) = (goal.actor.as_str(), goal.object.as_deref().unwrap());
        let pair = format!("{actor} {other}");
        assert!(couples.contains(&pair.as_str()) || open_to_anyone(actor, other), "{goal:?}");
        count += 1;
    }
    assert!(count > 10);
}

#[test]
fn every_behaviour_happens() {
    let library = drama_princess::Library::from_files(FOLDER).unwrap();
    let seen: BTreeSet<&Name> =
        DAYS.iter().flat_map(|day| &day.goals).map(|goal| &goal.behaviour).collect();
    let is_unseen =
        |name: &&str| library.tell(name).is_some() && !seen.iter().any(|it| **it == *name);
    let unseen: BTreeSet<_> = library.behaviours().filter(is_unseen).collect();
    // These are parts of others, or in a layer.
    assert_eq!(unseen, ["eat_picnic", "murmur", "sit_with"].into());
}

/// Each line, with its speaker and the one addressed.
fn lines(day: &Story) -> impl Iterator<Item = (&str, Option<&str>, &str)> {
    day.events.iter().filter_map(|event| match &event.kind {
        EventKind::Say { actor, to, text, .. } => {
            Some((day.name(*actor), to.map(|id| day.name(id)), text.as_str()))
        }
        _ => None,
    })
}

#[test]
fn names_in_lines_have_capitals() {
    for (_, _, text) in DAYS.iter().flat_map(lines) {
        assert!(!text.split(|c: char| !c.is_alphabetic()).any(|it| CAST.contains(&it)), "{text}");
    }
}

#[test]
fn children_and_adults_have_lines_of_their_own() {
    const GROWN_UP: [&str; 6] =
        ["you keeping", "apples are early", "too kind", "this dance", "own business", "big heart"];
    const CHILDISH: [&str; 3] = ["wobbly tooth", "telling on you", "Slowcoach"];
    for (sayings, by_child) in [(&GROWN_UP[..], false), (&CHILDISH, true)] {
        for saying in sayings {
            let said = DAYS.iter().flat_map(lines).filter(|(.., text)| text.contains(saying));
            let by: BTreeSet<_> = said.map(|(who, ..)| ["cleo", "eli"].contains(&who)).collect();
            assert_eq!(by, [by_child].into(), "{saying}");
        }
    }
}

#[test]
fn a_question_in_small_talk_is_answered() {
    for day in &*DAYS {
        let said: Vec<_> = lines(day).collect();
        let asked = said.iter().enumerate().filter(|(_, it)| it.2.contains("it will rain?"));
        let is_answered = |(index, (who, to, _)): (usize, &(&str, Option<&str>, &str))| {
            let answer = said[index..].iter().find(|it| Some(it.0) == *to && it.1 == Some(who));
            answer
                .is_some_and(|it| ["dark", "hope so", "hip"].iter().any(|word| it.2.contains(word)))
        };
        assert_between(share(asked, is_answered), 0.7, 1.0);
    }
}

#[test]
fn nobody_is_asked_whether_it_would_like_a_quarrel() {
    for day in &*DAYS {
        assert!(goals(day, &["shout_back"]).count() > 5);
        assert!(goals(day, &["quarrel"]).all(|goal| goal.reason != Some(Reason::Refused)));
    }
}

#[test]
fn nobody_tells_of_a_present_to_the_one_who_got_it() {
    let is_news = |(_, to, text): &(&str, Option<&str>, &str)| {
        to.is_some_and(|to| text.to_lowercase() == format!("i gave {to} a present."))
    };
    assert!(DAYS.iter().flat_map(lines).any(|(.., text)| text.starts_with("I gave ")));
    assert_eq!(DAYS.iter().flat_map(lines).find(is_news), None);
}
