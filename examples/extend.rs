//! A game adds a value, a score factor and a step of its own: `cargo run --example extend`.

use drama_princess::{EventKind, Game, Library, Moment, Progress, Stage, Value};

const WORLD: &str = r#"
[kind.miner]
actor = true

[kind.seam]
traits = { richness = 1 }
offers = [{ do = "mine", when = "game.gold < 10", factors = ["game.greed"] }]

[behaviour.mine]
approach = [{ go = "object" }]
stay = [{ game.dig = { seconds = 2, yield = "object.richness" } }]

[scene]
spawn = [
  { name = "mo", kind = "miner" },
  { name = "poor seam", kind = "seam", at = [-3, 0, 0] },
  { name = "rich seam", kind = "seam", at = [3, 0, 0], traits = { richness = 4 } },
]
"#;

/// The game's own state, which it lends to each tick.
#[derive(Default)]
struct Purse {
    gold: f64,
}

fn game() -> Game {
    Game::new()
        .value("gold", |cue| Some(cue.host::<Purse>()?.gold))
        .factor("greed", |cue| cue.object().and_then(|seam| seam.number("richness")).unwrap_or(1.0))
        .step("dig", |cue| {
            let number = |key| cue.data(key).and_then(Value::as_number).unwrap_or(0.0);
            let (seconds, found) = (number("seconds"), number("yield"));
            match cue.moment() {
                Moment::Interrupted => return Progress::Done,
                Moment::Start | Moment::Tick if cue.elapsed() < seconds => {
                    return Progress::Running;
                }
                _ => {}
            }
            let Some(purse) = cue.host::<Purse>() else { return Progress::Failed };
            purse.gold += found;
            Progress::Done
        })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut stage = Stage::with_game(&Library::from_text(WORLD)?, 0, game())?;
    let mut purse = Purse::default();
    while stage.time() < 90.0 {
        stage.tick_with(1.0 / 60.0, &mut purse)?;
        for event in stage.events() {
            if let EventKind::Goal { object: Some(seam), .. } = event.kind {
                let seam = stage.object(seam)?.name();
                println!("{:5.1} s  with {} gold, mo picks the {seam}", event.time, purse.gold);
            }
        }
    }
    println!("mo has {} gold, and rests", purse.gold);
    assert!((10.0..14.0).contains(&purse.gold) && stage.actor("mo")?.goal().is_none());
    Ok(())
}

#[test]
fn the_miner_digs_until_the_purse_is_full() {
    main().unwrap();
}
