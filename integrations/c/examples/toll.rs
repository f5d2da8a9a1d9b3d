//! Prints the hash that `toll.c` and `Toll.cs` must reach: toll WORLD SEED

use drama_princess::{Command, Error, EventKind, Gait, Game, Library, Stage};

fn run(stage: &mut Stage, seconds: u32, mut heat: f64) -> Result<(), Error> {
    for _ in 0..seconds * 60 {
        stage.tick_with(1.0 / 60.0, &mut heat)?;
        if stage.events().iter().any(|event| matches!(event.kind, EventKind::Await { .. })) {
            stage.send(Command::answer("pay", true));
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, world, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: toll WORLD SEED".into());
    };
    let game = Game::new().value("heat", |cue| cue.host::<f64>().copied());
    let mut stage = Stage::with_game(&Library::from_files(world)?, seed.parse()?, game)?;

    stage.send(Command::play_cutscene("toll").cast("guard", "bea").cast("traveller", "ada"));
    run(&mut stage, 10, 20.0)?;
    stage.send(Command::avatar("ada"));
    stage.send(Command::follow_input("ada", [-1.0, 0.0, 0.0]).gait(Gait::Run));
    run(&mut stage, 2, 20.0)?;
    stage.send(Command::avatar("bea"));
    stage.send(Command::choose("bea", "drink").object("well"));
    run(&mut stage, 10, 30.0)?;
    println!("{:016x}", stage.hash());
    Ok(())
}
