//! Labels above each actor's head: its speech, and its name if it is pointed at or the overlay is on.

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::Actor;

use super::overlay::Overlay;
use super::status::doing;
use super::style::{INK, PAPER, SHADE, card, rewrite, show, spoken, words};
use crate::bearing::Bearing;
use crate::camera::Orbit;
use crate::controls::Aim;
use crate::dressing::Costume;
use crate::looks::Looks;
use crate::scenery::Buildings;

/// Letters in a row of a bubble.
const COLUMNS: usize = 34;
const LINE_FONT: f32 = 15.0;
const NAME_FONT: f32 = 12.0;
/// Only the speakers nearest to the middle of the view get a bubble.
const MOST_BUBBLES: usize = 5;

#[derive(Component)]
#[relationship(relationship_target = Tags)]
pub struct TagOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = TagOf, linked_spawn)]
pub struct Tags(Vec<Entity>);

/// A tag's text entities, and the tail that points from its bubble to the speaker.
#[derive(Component)]
pub struct Parts {
    line: Entity,
    name: Entity,
    tail: Entity,
}

pub fn attach(mut commands: Commands, actors: Query<Entity, Added<Bearing>>) {
    for actor in &actors {
        let column = Node {
            display: Display::None,
            position_type: PositionType::Absolute,
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            ..default()
        };
        let centring = UiTransform::from_translation(Val2::percent(-50, 0));
        let tag = commands.spawn((TagOf(actor), column, centring)).id();
        let mut caption = |node: Node, background: Color, size: f32, colour: Color| {
            let card = commands.spawn((ChildOf(tag), node, BackgroundColor(background))).id();
            let centred = TextLayout::new(Justify::Center, LineBreak::NoWrap);
            commands.spawn((ChildOf(card), words("", size, colour), centred)).id()
        };
        let name = caption(
            Node { padding: UiRect::axes(px(5), px(1)), ..card() },
            SHADE,
            NAME_FONT,
            PAPER,
        );
        let line = caption(card(), PAPER, LINE_FONT, INK);
        let tail = Node { width: px(3), ..default() };
        let tail = commands.spawn((ChildOf(tag), tail, BackgroundColor(PAPER))).id();
        commands.entity(tag).insert(Parts { line, name, tail });
    }
}

/// What a tag is to show in this frame.
pub struct Wanted {
    tag: Entity,
    /// The top of the head, in the window.
    at: Vec2,
    line: Option<String>,
    name: Option<String>,
}

/// Returns the tags of the actors that can be seen, the nearest first.
pub fn choose(
    (stage, looks, overlay): (OpenStage, Res<Looks>, Res<Overlay>),
    (aim, buildings): (Aim, Buildings),
    camera: Single<(&Camera, &Transform, &Orbit)>,
    actors: Query<(&Transform, &Costume, &Bearing, &Tags)>,
) -> Vec<Wanted> {
    // Global transforms are a frame old here.
    let (camera, eye, orbit) = (camera.0, GlobalTransform::from(*camera.1), camera.2);
    let screen = camera.logical_viewport_rect().unwrap_or_default();
    let pointed_at = aim.actor().map(|actor| actor.id());
    let name_of = |actor: Actor| {
        let name = spoken(actor.name());
        let about = looks.traits.about.as_ref().and_then(|about| actor.var(about));
        match (doing(&stage, &actor), about.as_ref().and_then(|about| about.as_text())) {
            (Some(doing), _) if overlay.is_on => format!("{name}: {doing}"),
            (_, Some(about)) if !overlay.is_on => format!("{name} {about}"),
            _ => name,
        }
    };
    let mut actors: Vec<_> = actors.iter().collect();
    let distance = |place: &Transform| place.translation.distance_squared(orbit.focus);
    actors.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));

    let (mut wanted, mut bubbles) = (Vec::new(), 0);
    for (place, costume, bearing, tags) in actors {
        let line = bearing.line().filter(|_| bubbles < MOST_BUBBLES).map(String::from);
        let is_named = overlay.is_on || pointed_at == Some(costume.id);
        let name = stage.actor(costume.id).ok().filter(|_| is_named).map(name_of);
        let head = place.translation + Vec3::Y * costume.height * 1.05;
        if (line.is_some() || name.is_some())
            && let Some(at) =
                camera.world_to_viewport(&eye, head).ok().filter(|at| screen.contains(*at))
            && !buildings.hide(eye.translation(), place.translation, costume.height)
        {
            bubbles += usize::from(line.is_some());
            wanted.extend(tags.iter().next().map(|tag| Wanted { tag, at, line, name }));
        }
    }
    wanted
}

fn wrapped(text: &str) -> String {
    let mut rows = Vec::<String>::new();
    for word in text.split_whitespace() {
        match rows.last_mut() {
            Some(row) if row.len() + word.len() < COLUMNS => *row += &format!(" {word}"),
            _ => rows.push(word.into()),
        }
    }
    rows.join("\n")
}

/// The layout comes too late in the frame, but all letters of the font are equally wide.
fn card_size(words: &str, font: f32) -> Vec2 {
    let columns = words.lines().map(|row| row.chars().count()).max().unwrap_or(0);
    vec2(columns as f32 * 0.6, words.lines().count() as f32 * 1.2) * font + vec2(18.0, 10.0)
}

pub fn place(
    In(wanted): In<Vec<Wanted>>,
    (window, scale): (Single<&Window>, Res<UiScale>),
    tags: Query<(Entity, &Parts)>,
    mut nodes: Query<&mut Node>,
    mut texts: Query<(&mut Text, &ChildOf)>,
) -> Result {
    const TAIL: f32 = 8.0;
    for (tag, _) in &tags {
        show(&mut nodes.get_mut(tag)?, wanted.iter().any(|it| it.tag == tag));
    }
    let mut taken = Vec::<Rect>::new();
    for Wanted { tag, at, line, name } in wanted {
        let (parts, at) = (tags.get(tag)?.1, at / scale.0);
        let mut size = Vec2::ZERO;
        for (part, words, font) in [(parts.line, &line, LINE_FONT), (parts.name, &name, NAME_FONT)]
        {
            let (mut text, card) = texts.get_mut(part)?;
            show(&mut nodes.get_mut(card.parent())?, words.is_some());
            let words = words.as_deref().map(wrapped);
            rewrite(&mut text, words.as_deref().unwrap_or_default());
            let card = words.as_ref().map_or(Vec2::ZERO, |words| card_size(words, font));
            size = vec2(size.x.max(card.x), size.y + card.y);
        }
        // A bubble moves up until it is clear of the others, and its tail grows.
        let area =
            |foot: f32| Rect::new(at.x - size.x / 2.0, foot - size.y, at.x + size.x / 2.0, foot);
        let mut foot = at.y;
        if line.is_some() {
            foot -= TAIL;
            while let Some(other) = taken.iter().find(|it| !it.intersect(area(foot)).is_empty()) {
                foot = other.min.y - 3.0;
            }
            taken.push(area(foot));
        }
        nodes.get_mut(parts.tail)?.height = px(at.y - foot);
        let mut node = nodes.get_mut(tag)?;
        node.left = px(at.x);
        node.bottom = px(window.height() / scale.0 - at.y);
    }
    Ok(())
}
