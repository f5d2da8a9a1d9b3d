//! The ground's polygons, paths and feelings, drawn into the scene, and a panel with the avatar's state.

use std::f32::consts::{FRAC_PI_2, PI};
use std::fmt::Write;
use std::iter::once;

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::{Actor, Stage};

use super::style::{GOLD, INK, PAPER, SHADE, card, rewrite, show, spoken, words};
use crate::clay::rgb;
use crate::dressing::Costume;
use crate::scenery::Buildings;

/// Weaker feelings are not drawn.
const FAINTEST: f32 = 0.2;
const LIKES: Color = rgb(0xff4f9a);
const DISLIKES: Color = rgb(0x2b3fd6);
const OFF_GROUND: Vec3 = vec3(0.0, 0.045, 0.0);

#[derive(Resource, Default)]
pub struct Overlay {
    pub is_on: bool,
}

#[derive(Component)]
pub struct Mind;

pub fn spawn(mut commands: Commands, mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<DefaultGizmoConfigGroup>().0.line.width = 3.0;
    commands.spawn((
        Node { position_type: PositionType::Absolute, right: px(10), top: px(10), ..card() },
        BackgroundColor(SHADE),
        GlobalZIndex(1),
        children![(Mind, words("", 13.0, PAPER))],
    ));
}

pub fn toggle(mut overlay: ResMut<Overlay>) {
    overlay.is_on ^= true;
    info!("overlay {}", if overlay.is_on { "on" } else { "off" });
}

pub fn draw(
    stage: OpenStage,
    overlay: Res<Overlay>,
    bodies: Query<(&Costume, &Transform)>,
    buildings: Buildings,
    mut gizmos: Gizmos,
) {
    let flat = |at: Vec3| Isometry3d::new(at + OFF_GROUND, Quat::from_rotation_x(FRAC_PI_2));
    if overlay.is_on {
        for ends in stage.links() {
            // Draw these below the paths, which often follow the same lines.
            gizmos
                .linestrip(ends.map(|end| Vec3::from(end) + OFF_GROUND / 3.0), INK.with_alpha(0.3));
        }
        let smallest = stage.actors().map(|actor| actor.radius()).reduce(f32::min);
        for corners in smallest.into_iter().flat_map(|radius| stage.ground_polygons(radius)) {
            if corners.first().is_some_and(|at| buildings.have_removed(Vec3::from(*at))) {
                continue;
            }
            let outline = corners.iter().chain(corners.first());
            gizmos.linestrip(
                outline.map(|at| Vec3::from(*at) + OFF_GROUND * 0.75),
                INK.with_alpha(0.5),
            );
        }
    }
    for (costume, place) in bodies.iter().filter(|(_, it)| !buildings.have_removed(it.translation))
    {
        let Ok(actor) = stage.actor(costume.id) else { continue };
        let (at, is_avatar) = (place.translation, actor.player().is_some());
        let colour = if is_avatar { GOLD } else { PAPER };
        if is_avatar {
            gizmos.circle(flat(at), actor.radius() * 1.6, GOLD);
        }
        if let Some(end) = actor.path().last().filter(|_| is_avatar || overlay.is_on) {
            gizmos.circle(flat(end.into()), actor.radius() * 0.6, colour);
        }
        if overlay.is_on {
            let path = once(at).chain(actor.path().map(Vec3::from));
            gizmos.linestrip(path.map(|corner| corner + OFF_GROUND), colour);
            draw_feelings(&stage, &actor, at + Vec3::Y * costume.height * 0.6, &mut gizmos);
        }
    }
}

/// Includes the starting values from the files, which `Actor::feelings` leaves out until they change.
fn feelings<'a>(stage: &'a Stage, actor: &Actor) -> impl Iterator<Item = (Actor<'a>, f32)> {
    let others = stage.actors().filter(move |other| other.id() != actor.id());
    others.filter_map(move |other| actor.affection(other.id()).map(|affection| (other, affection)))
}

/// Each actor draws its own half of an arch, so you can see when a feeling is one-sided.
fn draw_feelings(stage: &Stage, actor: &Actor, from: Vec3, gizmos: &mut Gizmos) {
    for (other, affection) in feelings(stage, actor).filter(|(_, it)| it.abs() >= FAINTEST) {
        let to = Vec3::from(other.position()).with_y(from.y);
        let rise = Vec3::Y * from.distance(to) * 0.15;
        let half = (0..=10).map(|step| step as f32 / 20.0);
        let colour = if affection > 0.0 { LIKES } else { DISLIKES };
        gizmos.linestrip(
            half.map(|share| from.lerp(to, share) + rise * (share * PI).sin()),
            colour.with_alpha(0.25 + affection.abs() * 0.75),
        );
    }
}

pub fn describe(
    stage: OpenStage,
    overlay: Res<Overlay>,
    mind: Single<(&mut Text, &ChildOf), With<Mind>>,
    mut nodes: Query<&mut Node>,
) -> Result {
    let (mut text, panel) = mind.into_inner();
    show(&mut nodes.get_mut(panel.parent())?, overlay.is_on);
    if !overlay.is_on {
        return Ok(());
    }
    let mut lines = String::from("white  path\npink   likes\nblue   dislikes");
    if let Some(avatar) = stage.avatar(0) {
        write!(lines, "\n\n{}'s drives", spoken(avatar.name()))?;
        for (drive, value) in avatar.drives() {
            write!(lines, "\n {:<14}{value:>5.2}", spoken(drive))?;
        }
        let mut feelings: Vec<_> = feelings(&stage, &avatar).filter(|(_, it)| *it != 0.0).collect();
        feelings.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        lines += if feelings.is_empty() { "\nand no feelings yet" } else { "\nand feelings" };
        for (other, affection) in feelings.into_iter().take(8) {
            write!(lines, "\n {:<14}{affection:>+5.2}", spoken(other.name()))?;
        }
    }
    rewrite(&mut text, &lines);
    Ok(())
}
