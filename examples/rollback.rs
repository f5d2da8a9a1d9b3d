//! Rollback, as in a game for two players over a network. The other player's input arrives eight ticks late.
//! So each frame goes back eight ticks, and runs them again with the input that is now known.

use std::collections::VecDeque;

use drama_princess::{Command, Error, Library, Snapshot, Stage};

const WORLD: &str = r#"
[kind.person]
actor = true
tasks = [{ do = "stroll" }]
offers = [{ do = "wave", when = "is_avatar(object) and distance < 3", urgency = 1, cooldown = 5, claim = false }]

[behaviour]
stroll.stay = [{ wander = 4 }, { wait = [1, 2] }]
wave.stay = [{ face = "object" }, { play = "wave", for = 1 }]

[scene]
spawn = [
  { name = "ada", kind = "person", at = [-2, 0, 0] },
  { name = "bea", kind = "person", at = [2, 0, 0] },
  { kind = "person", count = 30, within = 8 },
]
"#;

const DT: f64 = 1.0 / 60.0;
const DELAY: usize = 8;
const FRAMES: usize = 600;
/// The local player's avatar, and the other player's.
const PLAYERS: [&str; 2] = ["ada", "bea"];

type Stick = [f32; 3];

/// Stands in for a gamepad: each player walks round a square.
fn stick(player: usize, tick: usize) -> Stick {
    let sides = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, 0.0, -1.0]];
    sides[(tick / (70 - 25 * player) + 2 * player) % sides.len()]
}

fn start(library: &Library) -> Result<Stage, Box<dyn std::error::Error>> {
    let mut stage = Stage::new(library, 7)?;
    for (player, name) in (0..).zip(PLAYERS) {
        stage.send(Command::avatar(name).player(player));
    }
    // Queued Commands are not part of a snapshot, so apply these before the first one.
    stage.tick(DT)?;
    Ok(stage)
}

fn tick(stage: &mut Stage, sticks: [Stick; 2]) -> Result<(), Error> {
    for (name, stick) in PLAYERS.into_iter().zip(sticks) {
        stage.send(Command::follow_input(name, stick));
    }
    stage.tick(DT)
}

struct Session {
    stage: Stage,
    /// The state after the last tick for which both players' input is known.
    confirmed: Snapshot,
    /// The local input for each tick since then.
    unconfirmed: VecDeque<Stick>,
    /// The guess for the other player: that the stick has not moved.
    last_remote: Stick,
}

impl Session {
    fn new(stage: Stage) -> Self {
        Self {
            confirmed: stage.snapshot(),
            stage,
            unconfirmed: VecDeque::new(),
            last_remote: [0.0; 3],
        }
    }

    /// Takes the other player's input for the oldest unconfirmed tick, and returns that tick's hash. Both
    /// machines get the same one, so they can compare it.
    fn confirm(&mut self, remote: Stick) -> Result<Option<u64>, Error> {
        let Some(local) = self.unconfirmed.pop_front() else { return Ok(None) };
        self.stage.restore(&self.confirmed)?;
        tick(&mut self.stage, [local, remote])?;
        // This tick's Events are final. Those of the ticks below may yet be undone.
        let hash = self.stage.hash();
        (self.confirmed, self.last_remote) = (self.stage.snapshot(), remote);
        for &local in &self.unconfirmed {
            tick(&mut self.stage, [local, remote])?;
        }
        Ok(Some(hash))
    }

    /// Runs a new tick, with a guess for the other player.
    fn predict(&mut self, local: Stick) -> Result<(), Error> {
        self.unconfirmed.push_back(local);
        tick(&mut self.stage, [local, self.last_remote])
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let library = Library::from_text(WORLD)?;

    // The straight run has all input on time.
    let (mut straight, mut hashes) = (start(&library)?, Vec::new());
    for frame in 0..FRAMES {
        tick(&mut straight, [stick(0, frame), stick(1, frame)])?;
        hashes.push(straight.hash());
    }

    let (mut session, mut wrong_guesses) = (Session::new(start(&library)?), 0);
    for frame in 0..FRAMES + DELAY {
        if let Some(late) = frame.checked_sub(DELAY) {
            assert_eq!(session.confirm(stick(1, late))?, Some(hashes[late]));
        }
        if frame < FRAMES {
            session.predict(stick(0, frame))?;
            // A game draws `session.stage` here.
            wrong_guesses += usize::from(session.stage.hash() != hashes[frame]);
        }
    }

    println!(
        "{wrong_guesses} of {FRAMES} frames showed a wrong guess, which a rollback corrected."
    );
    println!(
        "With rollback: {:016x}\nStraight:      {:016x}",
        session.stage.hash(),
        straight.hash()
    );
    assert!(wrong_guesses > 0);
    assert_eq!(session.stage.hash(), straight.hash());
    Ok(())
}

#[test]
fn rolling_back_in_every_frame_reaches_the_hash_of_the_straight_run() {
    main().unwrap();
}
