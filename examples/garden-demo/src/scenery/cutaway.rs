//! Draws the scene's OBJ level, without the roofs, floors and walls that are in the way.

use bevy::ecs::system::SystemParam;
use bevy::math::bounding::RayCast3d;
use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use serde::Deserialize;

use super::building::{Building, View, sight};
use super::daylight::Panes;
use super::solid::{self, Cut, Solid};
use crate::camera::Orbit;
use crate::clay::{Clay, Kiln};
use crate::dressing::Costume;
use crate::looks::{Looks, Paint};

/// The `[buildings]` of a looks file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    /// The endings of the names of the level's objects that are walls.
    walls: Vec<String>,
    /// The colour of the frames. Without it, walls have no windows.
    windows: Option<Paint>,
}

#[derive(Resource, Default)]
pub struct Roofs {
    are_lifted: bool,
}

pub fn toggle_roofs(mut roofs: ResMut<Roofs>) {
    roofs.are_lifted ^= true;
    info!("roofs {}", if roofs.are_lifted { "off" } else { "on" });
}

pub fn spawn(mut commands: Commands, stage: OpenStage, looks: Res<Looks>) {
    let Some(path) = stage.library().level_file().filter(|path| crate::level::is_obj(path)) else {
        return;
    };
    match solid::read(&path, &looks.buildings.walls) {
        Ok(groups) => {
            for (name, solids) in groups {
                let building = Building::new(name, solids);
                commands.spawn((building, Transform::IDENTITY, Visibility::Inherited));
            }
        }
        Err(error) => warn!("{} cannot be drawn: {error}", path.display()),
    }
}

pub fn cut(
    mut commands: Commands,
    mut kiln: Kiln,
    (looks, roofs, panes): (Res<Looks>, Res<Roofs>, Res<Panes>),
    camera: Single<(&Orbit, &Transform)>,
    mut buildings: Query<(Entity, &mut Building)>,
) {
    let (orbit, eye) = *camera;
    let view = View { eye: eye.translation, focus: orbit.focus, lifts_all_roofs: roofs.are_lifted };
    for (entity, mut building) in &mut buildings {
        if !building.cut_for(view) && !building.is_added() {
            continue;
        }
        let (mut clay, mut glass) = (Clay::new(), Clay::new());
        for solid in &building.solids {
            // Shading tells a stump from its wall, and the ground floor from an upper one.
            let is_ground_floor = building.roofed.is_some() && solid.max.y < building.base + 0.1;
            let shade = if solid.cut == Cut::Lowered || is_ground_floor { 0.18 } else { 0.0 };
            clay.facets(solid.shown(), solid.colour.mix(&Color::BLACK, shade));
            if let Some(frame) = looks.buildings.windows.filter(|_| building.is_outer(solid)) {
                add_windows(solid, frame.0, &mut clay, &mut glass);
            }
        }
        commands.entity(entity).despawn_children();
        kiln.joint(&mut commands, entity, Vec3::ZERO, clay);
        let glass = kiln.joint(&mut commands, entity, Vec3::ZERO, glass);
        commands.entity(glass).insert(MeshMaterial3d(panes.0.clone()));
    }
}

fn add_windows(wall: &Solid, frame: Color, clay: &mut Clay, glass: &mut Clay) {
    let size = wall.max - wall.min;
    if wall.cut != Cut::Whole || size.y < 2.0 {
        return;
    }
    let (along, across) = if size.x > size.z { (Vec3::X, Vec3::Z) } else { (Vec3::Z, Vec3::X) };
    let (length, middle) = (size.dot(along), wall.min.midpoint(wall.max));
    let block = |width: f32, height: f32, proud: f32| {
        along * width + Vec3::Y * height + across * (size.dot(across) + proud)
    };
    let count = (length / 2.8).floor().min(20.0);
    for index in 0..count as u8 {
        let at =
            middle + along * length * ((f32::from(index) + 0.5) / count - 0.5) + Vec3::Y * 0.15;
        glass.block(at, block(0.7, 0.7, 0.06), Color::WHITE);
        clay.block(at, block(0.9, 0.9, 0.03), frame);
        clay.block(at, block(0.06, 0.7, 0.09), frame).block(at, block(0.7, 0.06, 0.09), frame);
    }
}

pub fn hide_what_is_upstairs(
    buildings: Buildings,
    mut objects: Query<(&Transform, &mut Visibility), With<Costume>>,
) {
    for (place, mut visibility) in &mut objects {
        let is_gone = buildings.have_removed(place.translation);
        visibility.set_if_neq(if is_gone { Visibility::Hidden } else { Visibility::Inherited });
    }
}

/// Questions about the level as it is drawn now.
#[derive(SystemParam)]
pub struct Buildings<'w, 's>(Query<'w, 's, &'static Building>);

impl Buildings<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = &Building> {
        self.0.iter()
    }

    /// Whether the floor that this point is on has been taken away.
    pub fn have_removed(&self, point: Vec3) -> bool {
        self.iter().any(|building| building.has_removed(point))
    }

    /// Whether a body that stands at `feet` cannot be seen from `eye`.
    pub fn hide(&self, eye: Vec3, feet: Vec3, height: f32) -> bool {
        let line = sight(eye, feet + Vec3::Y * height * 0.8);
        let blocks = |building: &Building| building.solids.iter().any(|it| it.hit(&line).is_some());
        self.have_removed(feet) || self.iter().any(blocks)
    }

    /// The floor that the pointer means. A click on a closed house means the ground floor below that point.
    pub fn floor_under(&self, ray: Ray3d) -> Option<Vec3> {
        let cast = RayCast3d::from_ray(ray, f32::MAX);
        let solids =
            self.iter().flat_map(|building| building.solids.iter().map(move |it| (building, it)));
        let hits =
            solids.filter_map(|(building, solid)| Some((solid.hit(&cast)?, building, solid)));
        let (distance, building, solid) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let point = ray.get_point(distance);
        Some(if building.roofed.is_some() && building.open_at.is_none() {
            point.with_y(building.base)
        } else if solid.is_wall {
            point.with_y(solid.min.y)
        } else {
            point
        })
    }

    /// Whether a lowered wall touches this area, on the floor at this height.
    pub fn are_lowered_at(&self, area: Rect, height: f32) -> bool {
        let solids = self.iter().flat_map(|building| &building.solids);
        let mut solids = solids.filter(|it| (it.min.y - height).abs() < 1.0);
        solids.any(|it| it.cut == Cut::Lowered && !it.footprint().intersect(area).is_empty())
    }
}
