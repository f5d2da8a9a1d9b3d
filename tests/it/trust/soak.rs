//! Long runs, by hand: `cargo test trust::soak -- --ignored --nocapture --test-threads 1`.
//! With `DRAMA_SOAK_PERCENT=1` they are a hundredth as long.

use std::collections::BTreeMap;
use std::fs;

use drama_princess::{Command, EventKind, ObjectId, Stage};

use super::chaos::{Dice, game, library};
use super::garden;

fn share_of(whole: u64) -> u64 {
    whole * std::env::var("DRAMA_SOAK_PERCENT").map_or(100, |share| share.parse().unwrap()) / 100
}

/// Checks what `Story` does, but remembers nothing that is over.
#[derive(Default)]
struct Ledger {
    /// How many Goals each actor has, with its layers and those that are suspended.
    pursuing: BTreeMap<ObjectId, usize>,
    claims: BTreeMap<(ObjectId, usize), ObjectId>,
    goals: u64,
}

impl Ledger {
    fn follow(&mut self, stage: &Stage) {
        for event in stage.events() {
            let is_sound = match event.kind {
                EventKind::Goal { actor, .. } => {
                    self.goals += 1;
                    *self.pursuing.entry(actor).or_default() += 1;
                    true
                }
                EventKind::GoalEnd { actor, .. } => match self.pursuing.remove(&actor) {
                    Some(count @ 2..) => self.pursuing.insert(actor, count - 1).is_none(),
                    count => count.is_some(),
                },
                EventKind::Claim { actor, object, slot, .. } => {
                    self.claims.insert((object, slot), actor).is_none()
                }
                EventKind::Release { actor, object, slot, .. } => {
                    self.claims.remove(&(object, slot)) == Some(actor)
                }
                _ => true,
            };
            assert!(is_sound, "{event:?}");
        }
    }

    fn audit(&self, stage: &Stage) {
        let counts = stage.actors().map(|actor| {
            let goals = actor.goal().into_iter().chain(actor.suspended_goals());
            (actor.id(), goals.count() + actor.layers().count())
        });
        assert_eq!(counts.filter(|it| it.1 > 0).collect::<BTreeMap<_, _>>(), self.pursuing);
        for ((object, _), holder) in &self.claims {
            assert!(stage.object(*object).is_ok() && self.pursuing.contains_key(holder));
        }
        assert!(stage.objects().flat_map(|object| object.position()).all(f32::is_finite));
    }
}

/// The bytes of a save, which holds the whole state; and those of the process, where Linux tells them.
fn sizes(stage: &Stage) -> [u64; 2] {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let resident =
        status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.strip_suffix("kB"));
    [stage.save().len() as u64, resident.map_or(0, |kib| kib.trim().parse::<u64>().unwrap() << 10)]
}

/// Holds the last quarter of the samples to the second, by which time memories have filled.
#[track_caller]
fn assert_flat(samples: &[[u64; 2]]) {
    let quarter = samples.len() / 4;
    for (which, (what, slack)) in [("save", 4 << 10), ("process", 1 << 20)].into_iter().enumerate()
    {
        let most = |samples: &[[u64; 2]]| samples.iter().map(|sizes| sizes[which]).max().unwrap();
        let (early, late) = (most(&samples[quarter..2 * quarter]), most(&samples[3 * quarter..]));
        println!("  the {what} had at most {early} bytes early on, and {late} late");
        assert!(late <= early + early / 4 + slack, "the {what} grows");
    }
}

#[test]
#[ignore = "it takes minutes"]
fn ten_million_commands_leave_every_stage_sound_and_no_larger() {
    const WORLDS: u64 = 10;
    const EACH_TICK: u64 = 10;
    let ticks = share_of(10_000_000) / WORLDS / EACH_TICK;
    for seed in 0..WORLDS {
        let (mut dice, mut ledger, mut samples) = (Dice::new(seed), Ledger::default(), Vec::new());
        let mut stage = Stage::with_game(&library(&dice.world()), seed, game()).unwrap();
        for tick in 1..=ticks {
            (0..EACH_TICK).for_each(|_| stage.send(dice.command(&stage)));
            stage.tick(dice.of(&[0.0, 0.03, 0.1, 0.1, 1.0])).unwrap();
            ledger.follow(&stage);
            ledger.audit(&stage);
            if tick % (ticks / 100) == 0 {
                samples.push(sizes(&stage));
            }
        }
        println!("world {seed}: {} Commands, {} Goals", ticks * EACH_TICK, ledger.goals);
        assert_flat(&samples);
        let hash = stage.hash();
        assert_eq!((stage.load(&stage.save()), stage.hash()), (Ok(Vec::new()), hash));
    }
}

/// Far from the garden, so that nothing disturbs it.
const METRONOME: &str = "
    [kind.metronome]
    actor = true
    speed = 0
    drives.wound = { rate = 0.5, max = 1000000 }
    tasks = [{ do = 'beat' }]
    [behaviour.beat]
    stay = [{ repeat = [{ wait = 2 }, { emit = 'beat' }] }]
    [scene]
    spawn = [{ name = 'metronome', kind = 'metronome', at = [500, 0, 0] }]
";

#[test]
#[ignore = "it takes minutes"]
fn after_a_week_of_visitors_the_garden_is_no_larger_and_its_timers_are_exact() {
    const RATE: u64 = 3;
    const MINUTE: u64 = 60 * RATE;
    let extra = tempfile::NamedTempFile::new().unwrap();
    fs::write(&extra, METRONOME).unwrap();
    let mut stage = Stage::new(&garden().with_files(&extra).unwrap(), 0).unwrap();
    let (mut ledger, mut samples, mut beats) = (Ledger::default(), Vec::new(), 0);
    let (minutes, mut goals) = (share_of(7 * 24 * 60), 0);
    for minute in 0..minutes {
        for kind in ["child", "ball"] {
            stage.send(Command::spawn(format!("{kind} {minute}"), kind, [3.0, 0.0, 8.0]));
            stage.send(Command::despawn(format!("{kind} {}", minute.wrapping_sub(2))));
        }
        for tick in minute * MINUTE..(minute + 1) * MINUTE {
            stage.tick(1.0 / RATE as f32).unwrap();
            ledger.follow(&stage);
            for event in stage.events() {
                if matches!(&event.kind, EventKind::Signal { name, .. } if *name == "beat") {
                    beats += 1;
                    assert_eq!(tick, 6 * beats);
                }
            }
        }
        ledger.audit(&stage);
        assert!(std::mem::replace(&mut goals, ledger.goals) < goals, "all stand still");
        if minute % (minutes / 100) == 0 {
            samples.push(sizes(&stage));
        }
    }
    let seconds = (minutes * 60) as f64;
    println!("{seconds} s: {} spawns, {goals} Goals, {beats} beats", 2 * minutes);
    assert_eq!((stage.time(), beats), (seconds, (minutes * MINUTE - 1) / 6));
    assert_eq!(stage.actor("metronome").unwrap().number("wound"), Some(seconds / 2.0));
    assert_flat(&samples);
}
