//! The filters and their odds, counted over the first choices of a crowd.

use drama_princess::{Command, Outcome, Reason};

use super::{CROWD, ada, assert_share, crowd, deeds, ending};
use crate::support::{Pursuit, SEATS, Story, assert_between, distance};

const BOOKS: &str = "[kind.book]\noffers = [{ do = 'read', claim = false }]\n";

fn with(object: &str) -> impl Fn(&Pursuit) -> bool {
    move |goal| goal.object.as_deref() == Some(object)
}

#[test]
fn a_chance_is_a_weight_over_the_sum() {
    let tasks = "traits.love = 3\ntasks = [{ do = 'hum' }, { do = 'nap', weight = 'love * 2' }]";
    let books = "[kind.book]\noffers = [{ do = 'read', weight = 3, claim = false }]";
    let mut story = crowd(tasks, books, "{ kind = 'book' }");
    story.tick();
    for (behaviour, share) in [("hum", 0.1), ("read", 0.3), ("nap", 0.6)] {
        assert_share(&story, share, |goal| goal.behaviour == behaviour);
    }
}

#[test]
fn what_has_no_weight_or_a_false_condition_is_never_chosen() {
    for never in [
        "weight = 0",
        "weight = '0 - 1'",
        "weight = '1 / world.n'",
        "when = 'world.on'",
        "while = 'world.on'",
    ] {
        let mut story = ada(&format!("tasks = [{{ do = 'hum', {never} }}]"), "", &[]);
        assert_eq!(story.run(2.0).goals, [], "{never}");
    }
}

#[test]
fn weights_near_the_largest_number_still_share_the_lottery() {
    let tasks = "tasks = [{ do = 'hum', weight = '1e308' }, { do = 'nap', weight = '1e308' }]";
    assert_share(crowd(tasks, "", "").tick(), 0.5, |goal| goal.behaviour == "hum");
}

#[test]
fn the_edge_of_sight_halves_a_chance_and_beyond_it_there_is_none() {
    let books =
        "{ name = 'near', kind = 'book' }, { name = 'far', kind = 'book', at = [20, 0, 0] },
        { name = 'beyond', kind = 'book', at = [0, 0, 20.1] },
        { name = 'above', kind = 'book', at = [0, 20.1, 0] }";
    let mut story = crowd("", BOOKS, books);
    assert_share(story.tick(), 2.0 / 3.0, with("near"));
    assert_share(&story, 0.0, |goal| with("beyond")(goal) || with("above")(goal));
}

#[test]
fn what_is_behind_a_wall_or_out_of_the_view_cone_offers_nothing() {
    let books = [("behind", "book", 0.0, 3.0), ("walled", "book", 0.0, -5.0)];
    let wall = "obstacles = [{ min = [-1, -3], max = [1, -2] }]";
    let mut story = Story::new(&(super::world("view = 120", BOOKS, &books) + wall));
    assert_eq!(story.run(1.0).goals, []);
    story.send(Command::teleport("behind", [0.0, 0.0, -1.0])).run(0.5);
    assert!(with("behind")(story.goal("ada", "read")));
}

#[test]
fn a_chair_on_the_floor_above_is_not_walked_to() {
    let mut story = ada("", SEATS, &[]);
    story.send(Command::spawn("seat", "seat", [1.0, 4.0, 0.0])).run(3.0);
    assert_eq!(story.goals, []);
    story.send(Command::perform("ada", "rest").object("seat")).run(5.0);
    assert_eq!(ending(&story.goals[0]), (Outcome::Failed, Some(Reason::Unreachable)));
}

#[test]
fn fifty_books_count_as_four() {
    let mut story = crowd("tasks = [{ do = 'hum' }]", BOOKS, "{ kind = 'book', count = 50 }");
    assert_share(story.tick(), 0.2, |goal| goal.behaviour == "hum");
}

#[test]
fn a_favourite_counts_however_many_are_nearer() {
    let books = "{ kind = 'book', count = 40 }, { name = 'dear', kind = 'book', at = [10, 0, 0] }";
    let mut story = crowd("affection.dear = 1", BOOKS, books);
    assert!(story.tick().goals.iter().filter(|goal| with("dear")(goal)).count() > CROWD / 5);
}

#[test]
fn the_one_ripe_apple_is_found_behind_hundreds_and_is_the_one_used() {
    for (actors, seconds) in [(1, 0.02), (CROWD, 1.0)] {
        let mut story = Story::new(&format!(
            r#"
            kind.person = {{ actor = true, reflexes = false }}
            kind.apple = {{ traits.ripe = false, offers = [{{ do = "eat", when = "object.ripe" }}] }}
            behaviour.eat.stay = [{{ despawn = "object" }}]
            scene.spawn = [
              {{ kind = "person", count = {actors} }},
              {{ kind = "apple", count = 200, within = 3 }},
              {{ name = "ripe", kind = "apple", at = [15, 0, 0], traits.ripe = true }},
            ]"#
        ));
        story.run(seconds);
        assert_eq!((story.goals.len(), story.stage.find("ripe")), (1, None), "{actors} actors");
    }
}

#[test]
fn a_liked_object_is_chosen_clearly_more_often_and_a_disliked_one_less() {
    let books = "{ name = 'liked', kind = 'book' }, { name = 'plain', kind = 'book' },
        { name = 'hated', kind = 'book' }";
    let mut story = crowd("affection = { liked = 0.8, hated = -0.8 }", BOOKS, books);
    story.tick();
    let count = |name| story.goals.iter().filter(|goal| with(name)(goal)).count() as f64;
    assert!(count("liked") > 1.7 * count("plain") && count("plain") > 1.7 * count("hated"));
    assert!(count("hated") > 0.0);
}

const DOLL: &str = "[kind.doll]\noffers = [{ do = 'hum', intimacy = 0.9, claim = false },
    { do = 'nap', intimacy = -0.9, claim = false }]";

#[test]
fn the_act_fits_the_affection() {
    for (affection, never) in [(0.9, "nap"), (-0.9, "hum")] {
        let mut story = crowd(&format!("affection.doll = {affection}"), DOLL, "{ kind = 'doll' }");
        assert!(story.tick().goals.len() > CROWD * 9 / 10);
        assert_share(&story, 0.0, |goal| goal.behaviour == never);
    }
}

#[test]
fn when_no_act_fits_the_actor_does_nothing() {
    assert_eq!(crowd("", DOLL, "{ kind = 'doll' }").run(0.5).goals, []);
}

#[test]
fn doing_nothing_has_a_length_and_a_weight_that_halves_with_each_rest_in_a_row() {
    let mut story = crowd("tasks = [{ do = 'hum' }]\nrest = { weight = 3, for = 2 }", "", "");
    story.rate = 10.0;
    assert_share(story.run(2.0), 0.25, |_| true);
    assert_share(story.tick(), 0.25 + 0.75 * 0.4, |_| true);
}

/// The share of a crowd who do at once again what they have just done, with one other thing to do.
fn repeats(boredom: f32, pause: f32) -> f64 {
    let tasks = format!(
        "traits.done = false\ntasks = [{{ do = 'once', boredom = {boredom} }}, {{ do = 'hum', when = 'done' }}]"
    );
    let once = format!(
        "[behaviour.once]\nstay = [{{ wait = 1000, when = 'done' }}, {{ wait = {pause} }}, {{ set = 'done', to = true }}]"
    );
    let mut story = crowd(&tasks, &once, "");
    story.rate = 1.0 / f64::from(pause);
    story.tick().tick();
    story.goals.iter().filter(|goal| goal.behaviour == "once").count() as f64 / CROWD as f64 - 1.0
}

#[test]
fn interest_drops_by_the_boredom_and_comes_back_slowly() {
    assert_between(repeats(0.0, 0.1), 0.45, 0.55);
    assert_between(repeats(0.5, 0.1), 0.28, 0.38);
    assert_between(repeats(1.0, 0.1), 0.005, 0.1);
    assert_between(repeats(1.0, 15.0), 0.005, 0.25);
    assert_between(repeats(1.0, 1000.0), 0.45, 0.55);
}

#[test]
fn an_actor_bored_of_its_only_task_still_does_it() {
    let tick = "[behaviour.tap]\nstay = [{ wait = 0.5 }]";
    let mut story = ada("tasks = [{ do = 'tap', boredom = 1 }]", tick, &[]);
    assert_eq!(story.run(10.0).goals.len(), 20);
}

#[test]
fn attention_holds_an_actor_to_an_object_for_a_while_and_then_lets_go() {
    let toys = "[kind.toy]\noffers = [{ do = 'play', claim = false, boredom = 0 }]
        [behaviour.play]\nstay = [{ wait = 1 }]";
    let mut story = crowd("", toys, "{ kind = 'toy', count = 2 }");
    story.rate = 1.0;
    story.run(4.0);
    let turns: Vec<_> = story.goals.chunks(CROWD).collect();
    let loyal_until = |last: usize| {
        let is_loyal =
            |i: &usize| turns[..=last].iter().all(|turn| turn[*i].object == turns[0][*i].object);
        (0..CROWD).filter(is_loyal).count() as f64
    };
    assert!(loyal_until(1) > 0.6 * CROWD as f64);
    assert!(loyal_until(3) < 0.4 * loyal_until(2));
}

#[test]
fn between_two_seats_that_score_alike_the_actor_commits_to_one() {
    let mut story = ada("", SEATS, &[("left", "seat", -6.0, 0.0), ("right", "seat", 6.0, 0.0)]);
    assert_eq!(deeds(story.run(15.0), "ada"), ["rest"]);
    let seat = story.goals[0].object.clone().unwrap();
    assert!(distance(story.at("ada"), story.at(&seat)) < 1.0);
}

#[test]
fn an_actor_is_not_offered_to_itself() {
    let mut story = ada("offers = [{ do = 'hum' }]", "", &[]);
    assert_eq!(story.run(1.0).goals, []);
    story.send(Command::spawn("bea", "person", [2.0, 0.0, 0.0])).run(0.5);
    assert!(with("bea")(story.goal("ada", "hum")));
}

#[test]
fn a_cast_member_offers_nothing_until_its_cut_scene_ends() {
    let solo = "[cutscene.solo]\ntracks.bea = [{ wait = 2 }]";
    let mut story = ada("offers = [{ do = 'hum' }]", solo, &[("bea", "person", 2.0, 0.0)]);
    story.send(Command::play_cutscene("solo")).run(3.0);
    assert_between(story.goal("ada", "hum").start, 2.0, 2.5);
}

#[test]
fn a_unique_task_is_done_by_one_in_sight_at_a_time() {
    let others = [("bea", "person", 3.0, 0.0), ("far", "person", 50.0, 0.0)];
    let mut story = ada("tasks = [{ do = 'hum', unique = true }]", "", &others);
    story.run(2.0);
    assert_eq!(["ada", "bea", "far"].map(|name| deeds(&story, name).len()), [1, 0, 1]);
    assert_eq!(deeds(story.send(Command::despawn("ada")).run(0.5), "bea"), ["hum"]);
}

#[test]
fn what_failed_is_left_alone_for_a_while_and_then_tried_again() {
    let hatch = "[kind.hatch]\noffers = [{ do = 'climb' }]\n[behaviour.climb]\napproach = [{ go = [0, 9, 0] }]";
    let mut story = ada("", hatch, &[("hatch", "hatch", 1.0, 0.0)]);
    assert_eq!(story.run(19.0).goals.len(), 1);
    assert_eq!(ending(&story.goals[0]), (Outcome::Failed, Some(Reason::Unreachable)));
    assert_eq!(story.run(13.0).goals.len(), 2);
}
