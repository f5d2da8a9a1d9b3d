//! Acts for two: asking, answering, meeting and keeping in step.

use drama_princess::{Command, Outcome, Reason, Source};

use super::*;
use crate::support::{SEATS, assert_between};

const TWO: &[(&str, f32, f32)] = &[("ada", 0.0, 0.0), ("bea", 5.0, 0.0)];

fn hug_of(intimacy: f32, weight: u32) -> String {
    format!(
        "offers = [{{ do = 'hug', intimacy = {intimacy}, weight = {weight}, boredom = 0 }}]\n{HUG}"
    )
}

#[test]
fn two_start_together_face_to_face_and_keep_in_step() {
    for rate in [10.0, 60.0, 144.0] {
        for (lead, partner) in [("ada", "bea"), ("bea", "ada")] {
            let mut story = coarse(&world(HUG, TWO, ""), 0, rate);
            story.send(act(lead, "hug", partner));
            story.run_until(9.0, |story| !story.plays(lead, "open_arms").is_empty());
            assert_between(apart(&story, lead, partner), 1.04, 1.06);
            assert!(faces(&story, lead, story.at(partner)) > 0.999);
            assert!(faces(&story, partner, story.at(lead)) > 0.999);
            story.run_until(3.0, all_idle);
            let clips = [("open_arms", "step_in"), ("hug", "be_hugged"), ("let_go", "step_back")];
            let starts = clips.map(|(leads, partners)| {
                assert_eq!(story.plays(lead, leads), story.plays(partner, partners));
                story.plays(lead, leads)[0]
            });
            assert_between(starts[1] - starts[0], 0.499, 0.51);
            assert_between(starts[2] - starts[1], 0.999, 1.01);
            let (leads, partners) = (story.goal(lead, "hug"), story.goal(partner, "hug"));
            assert_eq!(
                (partners.source, partners.object.as_deref()),
                (Source::Invitation, Some(lead))
            );
            assert_eq!(leads.end, partners.end);
            assert_eq!([ending(&story, lead, "hug"), ending(&story, partner, "hug")], [DONE; 2]);
        }
    }
}

#[test]
fn the_gap_that_is_asked_for_is_kept_from_nearer_and_from_farther() {
    for metres in [0.0, 1.0, 7.0] {
        let fence = "[behaviour.fence]\nenter = [{ emit = 'en_garde' }]\npartner.within = 2";
        let mut story = cast(fence, &[("ada", 0.0, 0.0), ("bea", metres, 0.0)]);
        story.send(act("ada", "fence", "bea"));
        story.run_until(6.0, |story| !story.signals("en_garde").is_empty());
        assert_between(apart(&story, "ada", "bea"), 2.58, 2.62);
        assert!(faces(&story, "ada", story.at("bea")) > 0.999);
    }
}

#[test]
fn taking_part_tires_the_partner_of_the_act_too() {
    let tables = format!(
        "tasks = [{{ do = 'muse', when = 'time > 1' }}]\n\
         offers = [{{ do = 'hug', when = \"time > 1 and name(self) == 'bea'\", boredom = 1 }}]\n\
         {HUG}[behaviour.muse]\nstay = [{{ wait = 9 }}]"
    );
    let asks_back = |seed: &u64| {
        let mut story = coarse(&world(&tables, TWO, ""), *seed, 5.0);
        story
            .send(act("ada", "hug", "bea"))
            .tick()
            .run_until(9.0, |story| story.goal("ada", "hug").end.is_some());
        story.run(0.4).goals_of("bea").iter().any(|goal| goal.source == Source::Object)
    };
    // With its Interest untouched, it would ask back about half the time.
    assert!((0..60).filter(asks_back).count() <= 15);
}

#[test]
fn an_idle_actor_accepts_what_fits_or_is_friendly_but_milder() {
    let cases = [
        (0.8, 0.8, DONE),
        (0.2, 1.0, DONE),
        (0.3, 0.0, DONE),
        (-0.7, -0.7, DONE),
        (0.8, 0.0, REFUSED),
        (0.3, -0.6, REFUSED),
        (-0.7, 0.5, REFUSED),
    ];
    for (intimacy, affection, wanted) in cases {
        let mut story = cast(&hug_of(intimacy, 0), TWO);
        story.send(Command::set_affection("bea", "ada", affection));
        story.send(act("ada", "hug", "bea")).run(8.0);
        assert_eq!(ending(&story, "ada", "hug"), wanted, "{intimacy} at {affection}");
        assert_eq!(story.goals_of("bea").is_empty(), wanted == REFUSED);
    }
}

#[test]
fn the_partners_condition_and_steps_read_from_its_own_side() {
    let tables = r#"traits = { age = 30, thanks = 0 }
        [behaviour.dance]
        partner.when = "age > object.age"
        partner.stay = [{ add = "thanks", by = 1 }]"#;
    let mut story = cast(tables, TWO);
    story.send(Command::set("bea", "age", 20.0)).send(act("ada", "dance", "bea")).run(5.0);
    story.send(act("bea", "dance", "ada")).run(5.0);
    let outcomes: Vec<_> = story.goals.iter().map(|goal| goal.outcome.unwrap()).collect();
    assert_eq!(outcomes, [Outcome::Failed, Outcome::Done, Outcome::Done]);
    let thanks = ["ada", "bea"].map(|name| story.stage.object(name).unwrap().number("thanks"));
    assert_eq!(thanks, [Some(1.0), Some(0.0)]);
}

#[test]
fn a_sitter_who_accepts_stands_up_first() {
    let tables = format!("affection.person = 1\n{SEATS}{HUG}");
    let mut story = cast(&tables, &[("bea", 5.0, 0.0)]);
    story.send(Command::spawn("seat", "seat", [5.0, 0.0, 1.0])).run(4.0);
    story.send(Command::spawn("ada", "person", [4.0, 0.0, 0.0]));
    story.send(act("ada", "hug", "bea")).run(5.0);
    assert_eq!(ending(&story, "bea", "rest"), interrupted(Reason::Invited));
    assert!(story.plays("ada", "open_arms")[0] >= story.plays("bea", "rise")[0] + 1.0);
}

#[test]
fn one_who_is_under_orders_urgently_busy_or_paused_refuses() {
    let tables = format!(
        "{HUG}[behaviour.hide]\nstay = [{{ wait = 9 }}]\n[shock.bang]\noffers = [{{ do = 'hide' }}]"
    );
    let bang = Command::shock("bang", [0.0; 3]).to("bea");
    for busy in [Command::perform("bea", "hide"), bang, Command::pause("bea")] {
        let mut story = cast(&tables, TWO);
        story.send(busy).tick().send(act("ada", "hug", "bea")).tick();
        assert_eq!(ending(&story, "ada", "hug"), REFUSED);
    }
}

#[test]
fn nobody_is_asked_from_afar_or_through_a_wall() {
    let mut story = cast(HUG, &[("ada", 0.0, 0.0), ("bea", 18.0, 0.0)]);
    story.send(act("ada", "hug", "bea")).run_until(9.0, |story| count(story, "hug") == 2);
    assert_between(apart(&story, "ada", "bea"), 7.0, 8.0);

    if cfg!(feature = "navmesh") {
        let mut story =
            Story::new(&world(HUG, TWO, "obstacles = [{ min = [2, -6], max = [3, 6] }]"));
        story.send(act("ada", "hug", "bea")).run_until(12.0, |story| count(story, "hug") == 2);
        assert!(story.at("ada")[0] > 2.0, "{:?}", story.at("ada"));
    }
}

#[track_caller]
fn assert_no_pestering(story: &Story, least: usize) {
    let asked: Vec<_> =
        story.goals.iter().filter(|goal| goal.reason == Some(Reason::Refused)).collect();
    assert!(asked.len() >= least, "{asked:#?}");
    for (index, goal) in asked.iter().enumerate() {
        let mut later = asked[index + 1..].iter().filter(|later| later.object == goal.object);
        assert!(later.all(|later| later.start >= goal.end.unwrap() + 10.0), "{goal:?}");
    }
}

fn suitor_among(foes: usize, suitor: &str, more: &str) -> Story {
    let world = format!(
        "[kind.suitor]\nactor = true\naffection.foe = 0.8\n{suitor}\n\
         [kind.foe]\nactor = true\nsight = 0\naffection.suitor = -1\n{more}\n\
         [scene]\nspawn = [{{ kind = 'suitor' }}, {{ kind = 'foe', count = {foes}, within = 5 }}]"
    );
    let mut story = coarse(&world, 0, 10.0);
    story.run(120.0);
    story
}

#[test]
fn who_is_refused_does_not_pester_however_many_refuse() {
    assert_no_pestering(&suitor_among(1, "", &hug_of(0.8, 1)), 3);
    assert_no_pestering(&suitor_among(40, "", &hug_of(0.8, 1)), 40);
}

#[test]
fn who_is_refused_in_a_do_step_does_not_pester_either() {
    let court = "[behaviour.court]\nstay = [{ do = 'hug', object = 'foe-1' }]";
    let tables = format!("{}{court}", hug_of(0.8, 0));
    assert_no_pestering(&suitor_among(1, "tasks = [{ do = 'court' }]", &tables), 3);
}

#[test]
fn two_who_are_ordered_to_each_other_do_it_once() {
    for metres in [2.0, 15.0] {
        let mut story = cast(HUG, &[("ada", 0.0, 0.0), ("bea", metres, 0.0)]);
        story.send(act("ada", "hug", "bea")).send(act("bea", "hug", "ada")).run(15.0);
        assert_eq!(story.plays("ada", "hug").len() + story.plays("bea", "hug").len(), 1);
        assert!(story.goals.iter().all(|goal| goal.outcome != Some(Outcome::Failed)));
        assert!(all_idle(&story));
    }
}

#[test]
fn rings_of_invitations_never_deadlock() {
    for (size, metres) in [(2, 2.0), (2, 15.0), (3, 2.0), (3, 12.0), (5, 3.0)] {
        let spawn: String = (0..size)
            .map(|n| {
                let (x, z, next) = (metres * (n % 2) as f32, metres * (n / 2) as f32, (n + 1) % size);
                format!("{{ name = 'p{n}', kind = 'person', at = [{x}, 0, {z}], traits.dear = 'p{next}' }},")
            })
            .collect();
        let world = format!(
            "{PEOPLE}traits.dear = ''\nrest.weight = 0.3\n\
             offers = [{{ do = 'hug', when = 'dear == name(object)', boredom = 0 }}]\n\
             {HUG}[scene]\nspawn = [{spawn}]"
        );
        let mut story = coarse(&world, 0, 20.0);
        story.run(120.0);
        assert!(story.goals.iter().all(|goal| goal.end.unwrap_or(120.0) - goal.start < 20.0));
        let done = story.goals.iter().filter(|goal| goal.outcome == Some(Outcome::Done));
        assert!(done.count() >= 20, "{size} at {metres} m: {:#?}", story.goals);
    }
}

#[test]
fn a_ring_of_three_orders_ends() {
    let mut story = cast(HUG, &[("ada", 0.0, 0.0), ("bea", 3.0, 0.0), ("cy", 0.0, 3.0)]);
    story
        .send(act("ada", "hug", "bea"))
        .send(act("bea", "hug", "cy"))
        .send(act("cy", "hug", "ada"));
    story.tick().run_until(9.0, all_idle);
    assert_eq!(ending(&story, "cy", "hug"), DONE);
}

#[test]
fn of_six_who_ask_one_actor_in_one_tick_one_is_accepted() {
    let world = format!(
        "{PEOPLE}[kind.star]\nactor = true\noffers = [{{ do = 'hug', claim = false }}]\n{HUG}\
         [scene]\nspawn = [{{ kind = 'star' }}, {{ kind = 'person', count = 6, within = 5 }}]"
    );
    let mut story = Story::new(&world);
    story.run(0.5);
    assert_eq!(story.stage.actors().filter(|actor| actor.partner().is_some()).count(), 2);
    assert_eq!(count(&story, "hug"), 2);
}

#[test]
fn pausing_one_of_two_holds_the_other_until_it_is_resumed() {
    let mut story = cast(HUG, TWO);
    story.send(act("ada", "hug", "bea"));
    story.run_until(9.0, |story| !story.plays("ada", "hug").is_empty());
    story.send(Command::pause("bea")).run(30.0);
    assert_eq!(ending(&story, "ada", "hug"), (None, None));
    story.send(Command::resume("bea")).run(3.0);
    assert_eq!(["ada", "bea"].map(|name| ending(&story, name, "hug")), [DONE; 2]);
}

#[test]
fn a_partners_own_chance_decides_how_often_it_accepts() {
    let accepted = |chance: &str, is_busy: bool| {
        let tasks = if is_busy { "tasks = [{ do = 'muse' }]" } else { "" };
        let tables = format!(
            "traits.warmth = 0.25\n{tasks}\n[behaviour.muse]\nstay = [{{ wait = 99 }}]\n\
             {HUG}partner.chance = {chance}"
        );
        let accepts = |seed: &u64| {
            let mut story = coarse(&world(&tables, TWO, ""), *seed, 2.0);
            count(story.tick().send(act("ada", "hug", "bea")).run(2.0), "hug") == 2
        };
        (0..60).filter(accepts).count() as f64
    };
    for is_busy in [false, true] {
        assert_between(accepted("'warmth'", is_busy), 6.0, 25.0);
        assert_eq!(accepted("1", is_busy), 60.0);
        assert_eq!(accepted("'1 / (warmth - 0.25)'", is_busy), 0.0);
    }
}
