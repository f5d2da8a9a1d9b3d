//! Plays one actor with a stick, then becomes another and picks from her menu.

use drama_princess::{Command, Error, Gait, Library, Stage};

const WORLD: &str = r#"
[kind.person]
actor = true
tasks = [{ do = "stroll" }]

[kind.well]
offers = [{ do = "drink", label = "Have a drink" }]

[behaviour.stroll]
stay = [{ wander = 4 }, { wait = [1, 2] }]

[behaviour.drink]
approach = [{ go = "object" }]
stay = [{ play = "drink", for = 20 }]

[scene]
spawn = [{ name = "ada", kind = "person" }, { name = "bea", kind = "person", at = [5, 0, 0] }]
"#;

fn run(stage: &mut Stage, seconds: u32) -> Result<(), Error> {
    (0..seconds * 60).try_for_each(|_| stage.tick(1.0 / 60.0))?;
    stage.actors().for_each(|actor| println!("{:.0} s: {actor:?}", stage.time()));
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut stage = Stage::new(&Library::from_text(WORLD)?, 0)?;
    stage.send(Command::avatar("ada"));
    stage.send(Command::follow_input("ada", [-1.0, 0.0, 0.0]).gait(Gait::Run));
    run(&mut stage, 2)?;

    // Ada lets go of the stick and takes up her own life. Bea stops, and waits to be told.
    stage.send(Command::avatar("bea"));
    let well = stage.spawn("well", "well", [8.0, 0.0, 0.0])?;
    let choice = stage.menu("bea")?.remove(0);
    println!("The player picks \"{}\"", choice.label);
    stage.send(Command::choose("bea", choice.behaviour).object(well));
    run(&mut stage, 10)?;

    assert_eq!(stage.actor("bea")?.clip(), Some("drink"));
    assert_eq!(stage.actor("ada")?.goal().map(|goal| goal.behaviour), Some("stroll"));
    Ok(())
}

#[test]
fn bea_obeys_while_ada_lives_on() {
    main().unwrap();
}
