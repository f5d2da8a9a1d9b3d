//! An object's `queue`.

use drama_princess::{Broadcast, Command, EventKind, Library, Reason, Replica};

use super::{line, senders, shop};
use crate::support::{Story, assert_between, distance, scene};

fn buy(actor: &str) -> Command {
    Command::perform(actor, "buy").object("till")
}

fn world(queue: &str, seconds: f32) -> String {
    let customers = [("a", 1.0), ("b", 2.0), ("c", 3.0), ("d", 4.0), ("e", 5.0)];
    let mut things = customers.map(|(name, z)| (name, "customer", 1.5, z)).to_vec();
    things.push(("till", "counter", 0.0, 0.0));
    shop(queue, seconds) + &scene(&things)
}

/// `a` is at the counter, and `b`, `c` and `d` wait.
fn busy(world: &str) -> Story {
    let mut story = Story::new(world);
    ["a", "b", "c", "d"].into_iter().for_each(|name| _ = story.send(buy(name)).run(2.0));
    assert_eq!(line(story.run(1.0)), ["b", "c", "d"]);
    story
}

#[test]
fn the_line_is_straight_and_faces_its_head_and_moves_up_one_after_another() {
    let mut story = busy(&world("", 12.0));
    for (name, z) in [("b", 2.0), ("c", 2.96), ("d", 3.92)] {
        assert_between(distance(story.at(name), [0.0, 0.0, z]), 0.0, 0.05);
        assert_between(story.stage.actor(name).unwrap().facing()[2], -1.0, -0.99);
    }
    story.run_until(9.0, |story| story.at("c")[2] < 2.9);
    assert_between(story.at("d")[2], 3.9, 3.95);
    for _ in 0..180 {
        assert_between(story.tick().at("d")[0], -0.1, 0.1);
    }
    assert_between(story.at("d")[2], 2.9, 3.0);
    assert_eq!(senders(story.run(40.0), "bought"), ["a", "b", "c", "d"]);
}

#[test]
fn an_order_evicts_nobody_and_fails_past_most() {
    let mut story = Story::new(&world("most = 2", 5.0));
    ["d", "a", "b", "c"].into_iter().for_each(|name| _ = story.send(buy(name)).tick());
    story.run(30.0);
    assert_eq!(story.goal("c", "buy").reason, Some(Reason::Occupied));
    assert_eq!((senders(&story, "bought")[0], senders(&story, "bought").len()), ("d", 3));
}

#[test]
fn patience_counts_from_joining_at_any_rate() {
    for rate in [20.0, 144.0] {
        let mut story = Story::new(&world("patience = 7.5", 99.0));
        story.rate = rate;
        story.send(buy("a")).send(buy("e")).run(15.0);
        let joined = story.times(|it| matches!(it, EventKind::Queue { .. }))[0];
        let goal = story.goal("e", "buy");
        assert_between(goal.end.unwrap() - joined, 7.49, 7.56);
        assert!(joined > 2.0 && goal.reason == Some(Reason::Occupied));
    }
}

#[test]
fn the_line_closes_up_however_a_member_leaves() {
    let away = Command::go_to("b", [-5.0, 0.0, 0.0]);
    for command in [Command::despawn("b"), Command::stream_out("b"), Command::release("b"), away] {
        let mut story = busy(&world("", 99.0));
        assert_eq!(line(story.send(command).run(6.0)), ["c", "d"]);
        assert_between(distance(story.at("c"), [0.0, 0.0, 2.0]), 0.0, 0.3);
    }
}

#[test]
fn a_paused_member_is_passed_and_keeps_its_place() {
    let mut story = busy(&world("", 10.0));
    story.send(Command::pause("b")).run_until(30.0, |story| senders(story, "bought").len() == 1);
    story.run(5.0).send(Command::resume("b")).run(40.0);
    assert_eq!(senders(&story, "bought"), ["a", "c", "b", "d"]);
}

#[test]
fn one_who_is_paused_on_its_way_to_the_slot_is_passed_and_served_next() {
    let mut story = Story::new(&world("", 5.0));
    story.send(buy("e")).run(0.5).send(Command::pause("e"));
    ["a", "b", "c"].into_iter().for_each(|name| _ = story.send(buy(name)).run(1.0));
    story.run_until(20.0, |story| senders(story, "bought").len() == 1).run(1.0);
    assert!(story.at("e")[2] > 4.0);
    let save = story.stage.save();
    story.stage.load(&save).unwrap();
    story.send(Command::resume("e")).run_until(30.0, |story| senders(story, "bought").len() == 3);
    assert_between(distance(story.at("e"), [0.0, 0.0, 1.0]), 0.0, 0.05);
    assert_eq!(senders(story.run(20.0), "bought"), ["a", "b", "e", "c"]);
}

#[test]
#[cfg(feature = "navmesh")]
fn a_line_keeps_out_of_a_doorway() {
    let walls =
        "obstacles = [{ min = [-9, 3.7], max = [-0.5, 4] }, { min = [0.5, 3.7], max = [9, 4] }]";
    let mut story = Story::new(&(world("", 99.0).replace("0, 4]", "0, 6]") + walls));
    ["a", "b", "c", "d", "e"].into_iter().for_each(|name| _ = story.send(buy(name)).run(4.0));
    assert_eq!(line(story.run(10.0)), ["b", "c", "d", "e"]);
    for at in ["b", "c", "d", "e"].map(|name| story.at(name)) {
        assert!(distance(at, [0.0, 0.0, 3.85]) > 0.85, "{at:?}");
    }
}

#[test]
fn the_line_ends_with_its_object_and_follows_it_when_it_is_moved() {
    for command in [Command::despawn("till"), Command::stream_out("till")] {
        let mut story = busy(&world("", 99.0));
        let before = story.times(|it| matches!(it, EventKind::Queue { .. }));
        story.send(command).tick();
        assert!(
            ["b", "c", "d"].iter().all(|it| story.goal(it, "buy").reason == Some(Reason::Vanished))
        );
        assert_eq!(story.times(|it| matches!(it, EventKind::Queue { .. })), before);
    }
    let mut story = busy(&world("", 99.0));
    story.send(Command::teleport("till", [-9.0, 0.0, 0.0])).run(20.0);
    assert_between(distance(story.at(line(&story)[0]), [-9.0, 0.0, 2.0]), 0.0, 0.3);
    assert_eq!(line(&story).last(), Some(&"d"));
}

#[test]
fn a_cutscene_and_a_leave_that_takes_no_time_do_not_wait() {
    let more = r#"settle = { stay = [{ wait = 99 }], leave = [{ do = "buy", object = "till" }, { emit = "left" }] }
        [cutscene.rush]
        tracks.e = [{ do = "buy", object = "till" }]
        [scene]"#;
    let world = world("", 12.0).replace("[scene]", more);
    let mut story = busy(&world);
    story.send(Command::play_cutscene("rush")).run(70.0);
    assert_eq!(senders(&story, "bought")[..4], ["e", "b", "c", "d"]);

    let mut story = busy(&world);
    story.send(Command::perform("e", "settle")).tick().send(Command::despawn("e")).tick();
    assert_eq!((senders(&story, "left"), line(&story).len()), (vec!["e"], 3));
}

#[test]
fn a_patch_can_move_a_queue_add_a_slot_or_remove_the_queue() {
    let world = world("", 99.0);
    let patched = |from: &str, to: &str| {
        let mut story = busy(&world);
        assert_eq!(
            story
                .stage
                .reload(&Library::from_text(&world.replace(from, to)).unwrap())
                .unwrap()
                .len(),
            0
        );
        story.run(10.0);
        story
    };
    let story = patched("at = [0, 0, 2]", "at = [-2, 0, 0]");
    assert_between(distance(story.at("d"), [-3.92, 0.0, 0.0]), 0.0, 0.3);
    assert_eq!(
        line(&patched("[{ at = [0, 0, 1] }]", "[{ at = [0, 0, 1] }, { at = [-1, 0, 1] }]")),
        ["c", "d"]
    );
    assert_eq!(patched("queue =", "# ").goal("d", "buy").reason, Some(Reason::Occupied));
}

#[test]
fn a_replica_is_told_of_the_line() {
    let mut story = busy(&world("", 10.0));
    let mut broadcast = Broadcast::new(&story.stage).unwrap();
    let mut replica = Replica::join(story.stage.library(), None, &broadcast.welcome()).unwrap();
    let mut told = 0;
    for _ in 0..300 {
        broadcast.follow(&story.tick().stage).unwrap();
        replica.receive(&broadcast.update()).unwrap();
        replica.tick().unwrap();
        told += replica
            .stage()
            .events()
            .iter()
            .filter(|it| matches!(it.kind, EventKind::Queue { .. }))
            .count();
    }
    assert_eq!(told, 2);
    assert_between(
        distance(replica.stage().object("d").unwrap().position(), story.at("d")),
        0.0,
        0.25,
    );
}

#[test]
fn a_wrong_queue_is_refused() {
    for (queue, cause) in [
        ("toward = [0, 0, 1]", "`at`"),
        ("at = [0, 0, 1], most = 0", "`most`"),
        ("at = [0, 0, 1], toward = [0, 0, 0]", "`toward`"),
    ] {
        let error = Library::from_text(&format!("kind.till.queue = {{ {queue} }}"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[cfg(feature = "navmesh")]
#[test]
fn an_actor_opens_a_door_on_its_way_to_the_line() {
    let wall = "obstacles = [{ min = [3, -9], max = [3.2, 0] }, { min = [3, 2], max = [3.2, 9] }]
        bounds = { min = [-9, -9], max = [9, 9] }
        doors = [{ name = 'door', min = [3, 0, 0], max = [3.2, 2, 2], open = false, do = 'open' }]";
    let opening = "open.stay = [{ wait = 1 }, { open = 'object' }]\n[scene]";
    let mut story = Story::new(&(world("", 20.0).replace("[scene]", opening) + wall));
    story.send(Command::teleport("b", [7.0, 0.0, 5.0])).send(buy("a")).send(buy("b")).run(15.0);
    assert_eq!(line(&story), ["b"]);
    assert_eq!(senders(story.run(30.0), "bought"), ["a", "b"]);
}

#[test]
fn a_behaviour_that_takes_over_without_a_slot_waits_too() {
    let more = "browse.stay = [{ wait = 1 }, { next = 'haggle' }]
        haggle = { parent = 'browse', takes_over = true, stay = [{ emit = 'haggled' }] }
        [scene]";
    let world = world("", 9.0)
        .replace("[scene]", more)
        .replace("offers = [", "offers = [{ do = 'browse', claim = false }, ");
    let mut story = Story::new(&world);
    story.send(buy("a")).send(Command::perform("b", "browse").object("till")).run(6.0);
    assert_eq!(story.stage.load(&story.stage.save()), Ok(Vec::new()));
    assert_eq!((line(&story), senders(&story, "haggled").len()), (vec!["b"], 0));
    assert_eq!(senders(story.run(9.0), "haggled"), ["b"]);
}

#[test]
#[cfg(feature = "navmesh")]
fn a_long_line_goes_on_outside_a_small_shop_and_is_served_in_order() {
    let names: Vec<_> = (0..9).map(|n| format!("p{n}")).collect();
    let mut things: Vec<_> = names
        .iter()
        .zip(0..)
        .map(|(name, n)| (name.as_str(), "customer", 2.0 + n as f32, 7.0))
        .collect();
    things.push(("till", "counter", 0.0, 0.0));
    let walls = "obstacles = [
        { min = [-2.5, 4], max = [-0.5, 4.3] }, { min = [0.5, 4], max = [2.8, 4.3] },
        { min = [-2.5, -2], max = [-1.5, 4] }, { min = [2.5, -2], max = [2.8, 4] }]";
    let mut story = Story::new(&(shop("patience = 999", 25.0) + &scene(&things) + walls));
    story.rate = 30.0;
    names.iter().for_each(|name| _ = story.send(buy(name)));
    let order: Vec<String> = line(story.run(28.0)).into_iter().map(str::to_owned).collect();
    let places: Vec<_> = order.iter().map(|name| story.at(name)).collect();
    assert!(places.len() == 8 && places[7][2] > 9.0, "{places:?}");
    assert!(places.iter().all(|at| at[0].abs() < 0.1 && (at[2] - 4.15).abs() > 0.85), "{places:?}");
    assert_eq!(senders(story.run(260.0), "bought")[1..], order);
}
