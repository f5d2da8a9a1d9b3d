//! Sends an actor round a wall to a well, shoves it on the way, and prints where physics has it.

use avian_body::{person, yard};
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_drama_princess::drama_princess::WorldError;
use bevy_drama_princess::prelude::*;

fn main() -> Result<(), WorldError> {
    let mut app = yard()?;
    app.add_systems(Update, (set_off.run_if(run_once), shove, narrate).chain());
    (0..15 * 64).for_each(|_| app.update());
    Ok(())
}

fn set_off(mut commands: Commands) {
    commands
        .spawn(person(Vec3::new(-5.0, 0.0, 0.5)))
        .direct(|me| DramaCommand::perform(me, "draw_water").object("well"));
}

fn shove(stage: OpenStage, mut velocity: Single<&mut LinearVelocity, With<GameBody>>) {
    if stage.time() == 2.0 {
        println!("       a shove!");
        velocity.z -= 9.0;
    }
}

fn narrate(
    stage: OpenStage,
    body: Single<&Transform, With<GameBody>>,
    mut events: MessageReader<DramaEvent>,
) {
    let (time, at) = (stage.time(), body.translation);
    if time.fract() == 0.0 && stage.actors().any(|actor| actor.goal().is_some()) {
        println!("{time:4.1} s at x {:5.2}, z {:5.2}", at.x, at.z);
    }
    for event in events.read() {
        match &event.kind {
            EventKind::Say { text, .. } => println!("{time:4.1} s \"{text}\""),
            EventKind::GoalEnd { behaviour, outcome, .. } => {
                println!("{time:4.1} s {behaviour}: {outcome}")
            }
            _ => {}
        }
    }
}
