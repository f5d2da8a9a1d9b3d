//! Writes the story to the log.

use bevy::prelude::*;
use bevy_drama_princess::prelude::*;

use crate::camera::Orbit;
use crate::dressing::Costume;
use crate::hud::strip::Entry;
use crate::looks::Looks;
use crate::scenery::Buildings;

pub fn record(mut events: MessageReader<DramaEvent>, objects: Query<&StageObject>) {
    let name = |entity: Option<Entity>| {
        entity.and_then(|entity| objects.get(entity).ok()).map_or("-", StageObject::name)
    };
    for event in events.read() {
        let (who, other) = (name(event.entity), name(event.other));
        match &event.kind {
            EventKind::Spawn { kind, .. } => info!("{who} appears ({kind})"),
            EventKind::Avatar { .. } => info!("the avatar is {who}"),
            EventKind::Goal { behaviour, source, .. } => {
                info!("{who} begins {behaviour} with {other} ({source})")
            }
            EventKind::GoalEnd { behaviour, outcome, .. } => {
                info!("{who} ends {behaviour} ({outcome})")
            }
            EventKind::GoalSuspend { behaviour, .. } => info!("{who} puts {behaviour} aside"),
            EventKind::GoalResume { behaviour, .. } => info!("{who} goes back to {behaviour}"),
            EventKind::Invitation { behaviour, .. } => {
                info!("{other} invites {who} to {behaviour}")
            }
            EventKind::Act { feeling, .. } => info!("{who} is {feeling} by {other}"),
            EventKind::Shock { shock, .. } => info!("shock {shock}"),
            EventKind::Say { text, .. } => info!("{who} says: {text}"),
            EventKind::Cutscene { cutscene, .. } => info!("cut-scene {cutscene} begins"),
            EventKind::CutsceneEnd { cutscene, outcome, .. } => {
                info!("cut-scene {cutscene} ends ({outcome})")
            }
            EventKind::Await { name, .. } => info!("{who} asks about {name}"),
            EventKind::Deed { text, .. } => info!("deed: {text}"),
            EventKind::TimeSkipped { seconds, .. } => info!("{seconds:.0} seconds are skipped"),
            EventKind::Door { door, open, .. } => {
                debug!("{door} {}", if *open { "opens" } else { "closes" })
            }
            EventKind::Gaze { .. } => debug!("{who} looks at {other}"),
            EventKind::Play { clip, .. } => debug!("{who} plays {clip}"),
            _ => {}
        }
    }
}

/// Logs where everything is, in the world and on the screen.
pub fn survey(
    (stage, looks, buildings): (OpenStage, Res<Looks>, Buildings),
    camera: Single<(&Camera, &GlobalTransform, &Orbit)>,
    objects: Query<(&StageObject, &Costume, &Transform)>,
    buttons: Query<(&Entry, &UiGlobalTransform)>,
) {
    let (camera, eye, orbit) = *camera;
    for (object, costume, place) in &objects {
        let Vec3 { x, y, z } = place.translation;
        let middle =
            camera.world_to_viewport(eye, place.translation + Vec3::Y * costume.height / 2.0);
        let pixel = middle.map_or("- -".into(), |at| format!("{:.0} {:.0}", at.x, at.y));
        info!("object {} at {x:.2} {y:.2} {z:.2} pixel {pixel}", object.name());
    }
    for (entry, place) in &buttons {
        let Vec2 { x, y } = place.translation;
        info!("button {} ({}) pixel {x:.0} {y:.0}", entry.label, entry.detail);
    }
    for building in buildings.iter() {
        if let Some(floor) = building.open_at {
            info!("building {} is open at {floor:.2}", building.name);
        }
    }
    for (name, value) in stage.world_vars() {
        info!("variable {name} is {value}");
    }
    if let Some(hour) = looks.clock.hour(&stage) {
        info!("hour {hour:.2}");
    }
    info!("centre {:.2} {:.2}", orbit.centre.x, orbit.centre.z);
    info!("camera yaw {:.2} distance {:.2}", orbit.yaw, orbit.distance);
    info!("time {:.2}", stage.time());
}
