//! Prints the table in docs/replicas.md.

use drama_princess::Stage;
use network::traffic::{Traffic, measure, ten_gardens};
use network::{Fallible, world};

const SECONDS: u32 = 600;

fn main() -> Fallible<()> {
    println!("| World | Updates | All poses | Changed poses | Corrections | Welcome |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, stage) in [
        ("The squirrels, 5 actors", Stage::new(&world("squirrel")?, 0)?),
        ("The garden, 10 actors", Stage::new(&world("garden")?, 0)?),
        ("Ten gardens, 100 actors", ten_gardens(0)?),
    ] {
        let Traffic { updates, all_poses, changed_poses, corrections, welcome } =
            measure(stage, SECONDS)?;
        let beside = |poses: f64| format!("{poses:.0} ({:.0}%)", 100.0 * updates / poses);
        println!(
            "| {name} | {updates:.1} | {} | {} | {corrections:.1} | {:.1} kB |",
            beside(all_poses),
            beside(changed_poses),
            welcome as f64 / 1000.0
        );
    }
    Ok(())
}
