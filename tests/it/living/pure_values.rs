//! A game's values on several threads: those that are pure, and world variables that it sets in each tick.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::Duration;

use drama_princess::{Command, Cue, Game, Library, Progress, Replay, Stage};

/// The game is asked by a Task, an offer, a named expression, a factor, a door and a step.
const MARKET: &str = r#"
expression.appeal = "game.appeal(hunger)"

[kind.person]
actor = true
sight = 12
drives.hunger = { start = 0.5, rate = 0.1 }
factors = ["game.taste"]
tasks = [
  { do = "stroll", weight = "1 + world.sun" },
  { do = "leave", when = "game.rain > 0.5", weight = 0.3 },
]

[kind.stall]
offers = [
  { do = "buy", when = "distance < 6 and appeal > 0.4", weight = "4 * appeal", claim = false },
  { do = "browse", when = "appeal > 0.2 and distance < 4", claim = false },
]

[kind.bench]
offers = [{ do = "browse", when = "distance < 3 and hunger < 0.8" }]

[behaviour]
stroll.stay = [{ wander = 3 }]
leave.stay = [{ go = [0, 0, 25] }]
browse.stay = [{ wait = "game.rain" }]
buy = { approach = [{ go = "object" }], stay = [{ game.pay = 1 }, { set = "hunger", to = 0 }] }
open.stay = [{ open = "object" }]

[scene]
vars = { sun = 0 }
bounds = { min = [-20, -20], max = [20, 30] }
doors = [{ name = "gate", min = [-20, 0, 20], max = [20, 2, 20.2], open = false, do = "open", when = "game.rain < 0.8" }]
spawn = [
  { kind = "person", count = 80, within = 18 },
  { kind = "stall", count = 12, within = 18 },
  { kind = "bench", count = 12, within = 18 },
]
"#;

#[derive(Default)]
struct Host {
    rain: f64,
    sales: u32,
}

fn appeal(cue: &Cue, host: &Host) -> Option<f64> {
    let seed = cue.object()?.name().len() + cue.behaviour()?.len() + host.sales as usize;
    Some(cue.arguments()[0].as_number()? * (1 + seed % 3) as f64 / 2.0)
}

fn taste(cue: &Cue) -> f64 {
    cue.actor().map_or(1.0, |actor| 1.0 + f64::from(actor.position()[0].abs()) / 10.0)
}

fn pure() -> Game {
    Game::new()
        .pure_value("rain", |_, host: &Host| Some(host.rain))
        .pure_value("appeal", appeal)
        .pure_factor("taste", |cue, ()| taste(cue))
        .step("pay", |cue| {
            cue.host::<Host>().into_iter().for_each(|host| host.sales += 1);
            Progress::Done
        })
}

fn ordinary() -> Game {
    pure()
        .value("rain", |cue| Some(cue.host::<Host>()?.rain))
        .value("appeal", |cue| {
            let sales = cue.host::<Host>()?.sales;
            appeal(cue, &Host { sales, rain: 0.0 })
        })
        .factor("taste", |cue| taste(cue))
}

fn market(game: Game, threads: usize) -> Stage {
    let mut stage = Stage::with_game(&Library::from_text(MARKET).unwrap(), 3, game).unwrap();
    stage.set_threads(threads).unwrap();
    stage
}

fn live(stage: &mut Stage, host: &mut Host, ticks: std::ops::Range<u32>) -> u64 {
    for tick in ticks {
        host.rain = f64::from(tick % 20) / 20.0;
        stage.send(Command::set_world("sun", f64::from(tick % 7)));
        stage.tick_with(0.25, host).unwrap();
    }
    stage.hash()
}

#[test]
fn pure_values_tell_the_story_of_ordinary_ones_on_any_number_of_threads() {
    let mut host = Host::default();
    let expected = live(&mut market(ordinary(), 1), &mut host, 0..50);
    assert!(host.sales > 20, "{} sales", host.sales);
    let mixed = || pure().factor("taste", |cue| taste(cue));
    for (game, threads) in [(pure(), 1), (pure(), 2), (pure(), 5), (ordinary(), 3), (mixed(), 3)] {
        assert_eq!(live(&mut market(game, threads), &mut Host::default(), 0..50), expected);
    }
}

#[test]
fn a_recording_made_on_threads_replays_without_the_game_even_with_traces() {
    let mut stage = market(pure(), 4);
    stage.start_recording();
    let hash = live(&mut stage, &mut Host::default(), 0..50);
    for is_traced in [false, true] {
        let mut replay = Replay::open(&stage.recording().unwrap()).unwrap();
        replay.stage().send(Command::keep_decisions(is_traced));
        while replay.tick().unwrap() {}
        assert_eq!((replay.first_difference(), replay.stage().hash()), (None, hash));
    }
}

#[test]
fn a_save_made_on_threads_goes_on_alike_on_one() {
    let (mut stage, mut host) = (market(pure(), 3), Host::default());
    live(&mut stage, &mut host, 0..25);
    let (mut loaded, mut copy) = (market(pure(), 1), Host { ..host });
    loaded.load_with(&stage.save(), &mut copy).unwrap();
    assert_eq!(live(&mut loaded, &mut copy, 25..50), live(&mut stage, &mut host, 25..50));
}

/// Notes whether it is read on another thread than the one that made it.
struct Watch {
    home: ThreadId,
    calls: AtomicU32,
    has_left: AtomicBool,
}

impl Watch {
    fn read(&self) -> f64 {
        self.calls.fetch_add(1, Relaxed);
        self.has_left.fetch_or(thread::current().id() != self.home, Relaxed);
        if !self.has_left.load(Relaxed) {
            // Leaves jobs for the other thread, however busy the machine is.
            thread::sleep(Duration::from_micros(100));
        }
        1.0
    }
}

/// Whether the factor is asked on another thread, within so many ticks.
fn leaves_the_ticking_thread(game: Game, ticks: u32) -> bool {
    let game = game.pure_factor("taste", |_, watch: &Watch| watch.read());
    let mut stage = market(game, 2);
    let mut watch = Watch { home: thread::current().id(), calls: 0.into(), has_left: false.into() };
    let has_left = (0..ticks).any(|tick| {
        stage.send(Command::set_world("sun", f64::from(tick)));
        stage.tick_with(1.0, &mut watch).unwrap();
        watch.has_left.load(Relaxed)
    });
    assert!(watch.calls.into_inner() > 0);
    has_left
}

#[test]
fn weighing_is_shared_unless_a_value_in_use_is_not_pure() {
    assert!(leaves_the_ticking_thread(pure(), 200));
    assert!(leaves_the_ticking_thread(pure().value("unused", |_| Some(1)), 200));
    assert!(!leaves_the_ticking_thread(pure().value("rain", |_| Some(0)), 5));
}

#[test]
fn a_pure_value_is_missing_if_the_host_has_another_type() {
    let world = "kind.cat = { actor = true, tasks = [{ do = 'nap', when = 'not has(game.rain) and game.one == 1' }] }
        behaviour.nap.stay = [{ wait = 9 }]
        scene.spawn = [{ kind = 'cat', count = 20, within = 9 }]";
    let game = pure().pure_value("one", |_, ()| Some(1));
    let napping = |host: &mut dyn FnMut(&mut Stage), threads| {
        let mut stage =
            Stage::with_game(&Library::from_text(world).unwrap(), 0, game.clone()).unwrap();
        stage.set_threads(threads).unwrap();
        host(&mut stage);
        stage.actors().filter(|actor| actor.goal().is_some()).count()
    };
    for threads in [1, 2] {
        assert_eq!(
            napping(&mut |stage| stage.tick_with(1.0, &mut Host::default()).unwrap(), threads),
            0
        );
        // This host could not be shared.
        assert_eq!(
            napping(
                &mut |stage| stage.tick_with(1.0, &mut std::cell::Cell::new(0)).unwrap(),
                threads
            ),
            20
        );
    }
}
