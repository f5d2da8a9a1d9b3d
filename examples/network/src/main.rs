//! Runs the squirrels and then the garden for two clients, in real time. Player 0 steers an avatar
//! round a square, and player 1 tells what it sees.

use drama_princess::{Command, EventKind, Stage};
use network::{FRAME, Fallible, Loopback, RATE, world};

const SECONDS: u32 = 12;
const WAYS: [[f32; 3]; 4] = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, 0.0, -1.0]];

fn main() -> Fallible<()> {
    run("squirrel", "hazel")?;
    run("garden", "ada")
}

fn run(name: &str, avatar: &str) -> Fallible<()> {
    println!("== {name}");
    let stage = Stage::new(&world(name)?, 0)?;
    stage.send(Command::avatar(avatar).player(0));
    let mut network = Loopback::new(stage, 2)?;
    for second in 0..SECONDS {
        let way = WAYS[second as usize / 2 % WAYS.len()];
        network.clients[0].ask(&Command::follow_input(avatar, way));
        for _ in 0..RATE {
            network.serve()?;
            network.play(|player, stage| {
                if player == 1 {
                    tell(stage);
                }
            })?;
            std::thread::sleep(FRAME);
        }
        if let Some(stage) = network.clients[1].stage() {
            let [x, _, z] = stage.actor(avatar)?.position();
            println!("{:5.1} s  {avatar} is at ({x:.1}, {z:.1})", stage.time());
        }
    }
    Ok(())
}

fn tell(stage: &Stage) {
    for event in stage.events() {
        if let EventKind::Goal { actor, behaviour, .. } = &event.kind {
            println!("{:5.1} s  {}: {behaviour}", event.time, stage.name(*actor).unwrap_or("?"));
        }
    }
}
