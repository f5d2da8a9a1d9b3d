//! A group of a level's solids, and the rule for which of them get out of the camera's way.

use bevy::math::bounding::RayCast3d;
use bevy::prelude::*;

use super::solid::{Cut, Solid};

/// A solid that starts this far above a building's base is a roof or an upper floor.
const OVERHEAD: f32 = 1.5;
/// In an open building, what starts this far above the floor in view is taken away.
const CLEARANCE: f32 = 0.5;
/// An open building counts as this much larger, so that it does not flicker at its edge.
const STICKINESS: f32 = 0.5;

/// What the camera wants to see.
#[derive(Clone, Copy)]
pub struct View {
    pub eye: Vec3,
    /// The feet of whoever it follows.
    pub focus: Vec3,
    pub lifts_all_roofs: bool,
}

#[derive(Component)]
pub struct Building {
    pub name: String,
    pub solids: Vec<Solid>,
    pub base: f32,
    /// The ground under its roofs. A town wall or a road has none.
    pub roofed: Option<Rect>,
    /// The height of the floor in view, while it is open.
    pub open_at: Option<f32>,
}

/// The line from one point to another.
pub fn sight(from: Vec3, to: Vec3) -> RayCast3d {
    RayCast3d::new(from, Dir3::new(to - from).unwrap_or(Dir3::Y), from.distance(to))
}

impl Building {
    pub fn new(name: String, solids: Vec<Solid>) -> Self {
        let base = solids.iter().map(|solid| solid.min.y).fold(f32::MAX, f32::min);
        let roofs = solids.iter().filter(|solid| !solid.is_wall && solid.min.y > base + OVERHEAD);
        let roofed = roofs.map(Solid::footprint).reduce(|all, roof| all.union(roof));
        Self { name, solids, base, roofed, open_at: None }
    }

    pub fn covers(&self, point: Vec3) -> bool {
        self.roofed.is_some_and(|area| area.contains(point.xz()))
    }

    /// Whether it is a wall that runs along the edge of the roofs.
    pub fn is_outer(&self, solid: &Solid) -> bool {
        let middle = solid.footprint().center();
        solid.is_wall && self.roofed.is_some_and(|area| !area.inflate(-0.8).contains(middle))
    }

    /// Whether the floor that this point is on has been taken away.
    pub fn has_removed(&self, point: Vec3) -> bool {
        self.open_at.is_some_and(|floor| point.y > floor + 2.0) && self.covers(point)
    }

    /// Returns whether it has to be drawn again.
    pub fn cut_for(&mut self, view: View) -> bool {
        let line = sight(view.focus + Vec3::Y * 0.5, view.eye);
        let blocks = |solid: &Solid| {
            let margin = if solid.cut == Cut::Whole { 0.0 } else { STICKINESS };
            solid.max.y > view.focus.y + 1.0 && solid.is_crossed_by(&line, margin)
        };
        let is_inside = self.covers(view.focus);
        let is_in_the_way = self.roofed.is_some() && !is_inside && self.solids.iter().any(blocks);
        let is_open = is_inside || is_in_the_way || (self.roofed.is_some() && view.lifts_all_roofs);
        self.open_at = is_open.then_some(if is_inside { view.focus.y } else { self.base });

        let middle = self.roofed.unwrap_or_default().center();
        let mut has_changed = false;
        for solid in &mut self.solids {
            let cut = match self.open_at {
                Some(floor) if solid.min.y > floor + CLEARANCE => Cut::Gone,
                _ if !solid.is_wall => Cut::Whole,
                Some(floor) if solid.max.y < floor + CLEARANCE => Cut::Whole,
                // The far walls stay, so that it still looks like a room.
                Some(_) if is_in_the_way || is_between(solid, view.eye.xz(), middle) => {
                    Cut::Lowered
                }
                _ if blocks(solid) => Cut::Lowered,
                _ => Cut::Whole,
            };
            has_changed |= std::mem::replace(&mut solid.cut, cut) != cut;
        }
        has_changed
    }
}

/// Whether two points are on opposite sides of a wall.
fn is_between(wall: &Solid, one: Vec2, other: Vec2) -> bool {
    let area = wall.footprint();
    let across = if area.width() < area.height() { Vec2::X } else { Vec2::Y };
    (one - area.center()).dot(across) * (other - area.center()).dot(across) < 0.0
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::super::solid;
    use super::*;

    /// Seen from the south.
    fn cut(name: &str, focus: Vec3) -> Building {
        let level = Path::new("../../behaviours/village/level/village.obj");
        let mut groups = solid::read(level, &["wall".into()]).unwrap().into_iter();
        let (name, solids) = groups.find(|group| group.0 == name).unwrap();
        let mut building = Building::new(name, solids);
        building.cut_for(View {
            eye: focus + vec3(0.0, 11.0, 13.0),
            focus,
            lifts_all_roofs: false,
        });
        building
    }

    #[test]
    fn nothing_hides_the_focus_on_any_floor_or_behind_a_house() {
        let places = [
            ("inn", vec3(2.0, 0.0, -12.0)),
            ("inn", vec3(2.0, 3.0, -12.0)),
            ("inn", vec3(0.0, 0.0, -22.0)),
            ("barn", vec3(18.0, 2.6, -20.0)),
            ("barn", vec3(18.0, 0.0, -20.0)),
            ("village", vec3(0.0, 0.0, 20.2)),
        ];
        for (name, focus) in places {
            let line = sight(focus + Vec3::Y * 0.6, focus + vec3(0.0, 11.0, 13.0));
            let solids = cut(name, focus).solids;
            assert!(solids.iter().all(|solid| solid.hit(&line).is_none()), "{name} {focus}");
            assert!(solids.iter().any(|solid| solid.cut != Cut::Whole), "{name} {focus}");
        }
    }

    #[test]
    fn a_house_behind_the_focus_stays_whole() {
        assert!(cut("inn", Vec3::ZERO).solids.iter().all(|solid| solid.cut == Cut::Whole));
    }

    #[test]
    fn an_upper_floor_is_there_only_for_one_who_is_on_it() {
        let (below, above) = (vec3(2.0, 0.0, -15.0), vec3(2.0, 3.0, -15.0));
        let down = sight(above + Vec3::Y, above - Vec3::Y);
        for (focus, is_there) in [(below, false), (above, true)] {
            let inn = cut("inn", focus);
            assert_eq!(inn.solids.iter().any(|solid| solid.hit(&down).is_some()), is_there);
            assert_eq!(inn.has_removed(above), !is_there);
        }
    }
}
