//! Clicking on an actor, or on the ground.

use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::prelude::*;
use bevy_drama_princess::prelude::*;

use crate::dressing::Costume;
use crate::hud::status::Notice;
use crate::level::Floors;

pub fn is_in_the_open(buttons: Query<&Interaction>) -> bool {
    buttons.iter().all(|button| *button == Interaction::None)
}

pub fn click(
    mut commands: Commands,
    drama: Res<Drama>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    bodies: Query<(Entity, &Costume, &Transform)>,
    floors: Floors,
    mut notices: MessageWriter<Notice>,
) {
    let (camera, eye) = *camera;
    let Some(Ok(ray)) = window.cursor_position().map(|at| camera.viewport_to_world(eye, at)) else {
        return;
    };
    let cast = RayCast3d::from_ray(ray, f32::MAX);
    let hits = bodies.iter().filter_map(|(entity, costume, place)| {
        let radius = drama.actor(entity)?.radius() * 1.2;
        let half = vec3(radius, costume.height / 2.0, radius);
        let bounds = Aabb3d::new(place.translation + Vec3::Y * half.y, half);
        Some((entity, cast.aabb_intersection_at(&bounds)?))
    });
    if let Some((actor, _)) = hits.min_by(|a, b| a.1.total_cmp(&b.1)) {
        commands.entity(actor).direct(DramaCommand::avatar);
    } else if let Some(avatar) = drama.avatar(0) {
        if let Some(point) = floors.under(ray) {
            commands.entity(avatar).go_to(point);
        }
    } else {
        notices.write(Notice("Become someone first: click them, or press Tab.".into()));
    }
}
