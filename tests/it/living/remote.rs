//! Commands and Events across threads.

use std::thread;

use drama_princess::*;

use super::{ada, by_a_seat};

#[test]
fn a_stage_and_what_talks_to_it_can_be_shared_between_threads() {
    // A game may rely on these, and one private field could take them away.
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(Stage, Library, Game, Level, Cutscene, Remote, Subscription)>();
    shareable::<(Replay, Broadcast, Replica, Command, Event, Error, WorldError, Loss)>();
    let stage = by_a_seat().stage;
    let ticked = thread::spawn(move || {
        let mut stage: Stage = stage;
        stage.tick(0.5).map(|()| stage.time())
    });
    assert_eq!(ticked.join().unwrap(), Ok(0.5));
}

#[test]
fn no_command_is_lost_and_each_threads_stay_in_order() {
    let mut story = ada("", "", &[]);
    let send_many = |thread: u64| {
        let remote = story.stage.remote();
        thread::spawn(move || {
            (0..200).try_for_each(|n| remote.send(Command::menu("ada").with_id(thread * 1000 + n)))
        })
    };
    let senders = [0, 1, 2, 3].map(send_many);
    for sender in senders {
        story.tick();
        sender.join().unwrap().unwrap();
    }
    let mut ids: Vec<u64> =
        story.tick().events.iter().filter_map(|event| event.command_id).collect();
    ids.sort_by_key(|id| id / 1000);
    assert!(ids.len() == 800 && ids.is_sorted());
}

#[test]
fn every_subscriber_gets_every_event_and_ends_with_the_stage() {
    let mut story = by_a_seat();
    let listeners = [(); 2].map(|()| {
        let events = story.stage.remote().subscribe();
        thread::spawn(move || events.collect::<Vec<Event>>())
    });
    drop(story.stage.remote().subscribe());
    let events = std::mem::take(&mut story.run(10.0).events);
    drop(story);
    for listener in listeners {
        assert_eq!(listener.join().unwrap(), events);
    }
}

#[test]
fn a_remote_that_outlives_its_stage_says_so() {
    let story = by_a_seat();
    let (remote, never_ticked) = (story.stage.remote(), story.stage.remote().subscribe());
    drop(story);
    assert_eq!(remote.send(Command::release("ada")).unwrap_err().kind(), ErrorKind::Disconnected);
    assert_eq!((never_ticked.count(), remote.subscribe().count()), (0, 0));
}

#[test]
fn a_subscriber_that_does_not_read_holds_a_bounded_backlog_and_is_told_what_it_missed() {
    let babble = "[behaviour.babble]\nstay = [{ repeat = [{ emit = 'x' }], times = 150000 }]";
    let mut stage = ada("", babble, &[]).stage;
    let (events, mut told) = (stage.remote().subscribe(), 0);
    stage.send(Command::perform("ada", "babble"));
    for _ in 0..40 {
        stage.tick(0.1).unwrap();
        told += stage.events().len() as u64;
    }
    assert!(events.missed() > 40_000);
    assert_eq!(events.drain().count() as u64 + events.missed(), told);
}
