//! Clicking on an object, or on the ground.

use bevy::ecs::system::SystemParam;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::prelude::*;
use bevy_drama_princess::drama_princess::{Actor, Object};
use bevy_drama_princess::prelude::*;

use super::avatar::{Approached, approach, gait};
use crate::dressing::Costume;
use crate::hud::status::Notice;
use crate::hud::style::spoken;
use crate::level::Floors;

pub fn is_in_the_open(buttons: Query<&Interaction>) -> bool {
    buttons.iter().all(|button| *button == Interaction::None)
}

/// What is under the pointer.
#[derive(SystemParam)]
pub struct Aim<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform)>,
    bodies: Query<'w, 's, (Entity, &'static Costume, &'static Transform)>,
    floors: Floors<'w, 's>,
    drama: Res<'w, Drama>,
}

impl Aim<'_, '_> {
    fn ray(&self) -> Option<Ray3d> {
        let (camera, eye) = *self.camera;
        camera.viewport_to_world(eye, self.window.cursor_position()?).ok()
    }

    fn object(&self, is_wanted: impl Fn(&Object) -> bool) -> Option<Object<'_>> {
        let ray = self.ray()?;
        let cast = RayCast3d::from_ray(ray, f32::MAX);
        let hits = self.bodies.iter().filter_map(|(entity, costume, place)| {
            let object = self.drama.object(entity).filter(&is_wanted)?;
            let radius = object.radius() * 1.2;
            let half = vec3(radius, costume.height / 2.0, radius);
            let bounds = Aabb3d::new(place.translation + Vec3::Y * half.y, half);
            let distance = cast.aabb_intersection_at(&bounds)?;
            let is_hidden =
                self.floors.buildings.hide(ray.origin, place.translation, costume.height);
            (!is_hidden).then_some((object, distance))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(object, _)| object)
    }

    pub fn actor(&self) -> Option<Actor<'_>> {
        self.object(|object| object.as_actor().is_some())?.as_actor()
    }

    fn ground(&self) -> Option<Vec3> {
        self.floors.under(self.ray()?)
    }
}

pub fn click(
    stage: OpenStage,
    aim: Aim,
    keys: Res<ButtonInput<KeyCode>>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(actor) = aim.actor() {
        stage.send(DramaCommand::avatar(actor.id()));
    } else if let Some(avatar) = stage.avatar(0) {
        if let Some(point) = aim.ground() {
            // A click on a wall or a table means the floor beside it.
            let point = stage.ground_near(point, 1.5, avatar.radius()).unwrap_or(point.into());
            stage.send(DramaCommand::go_to(avatar.id(), point).gait(gait(&keys)));
        }
    } else {
        notices.write(Notice("Become someone first: click them, or press Tab.".into()));
    }
}

pub fn meet_or_encourage(
    (stage, aim, keys): (OpenStage, Aim, Res<ButtonInput<KeyCode>>),
    mut approached: ResMut<Approached>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(other) = aim.actor().filter(|it| stage.avatar(0).is_some() && it.player().is_none())
    {
        return approach(&stage, &other, gait(&keys), &mut approached);
    }
    let prop = aim.object(|object| object.as_actor().is_none());
    if let Some(point) = prop.map(|prop| Vec3::from(prop.position())).or_else(|| aim.ground()) {
        stage.send(DramaCommand::encourage_at(point));
        let what = prop.map_or("that spot".into(), |prop| spoken(prop.name()));
        notices.write(Notice(format!("You point everyone to {what}.")));
    }
}
