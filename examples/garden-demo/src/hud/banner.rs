//! The clock, the avatar's purse and the quest's hint, at the top of the screen.

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;

use super::style::{GOLD, PAPER, SHADE, card, rewrite, show, spoken, words};
use crate::dressing::Costume;
use crate::looks::Looks;

#[derive(Component)]
pub enum Row {
    Clock,
    Hint,
}

pub fn spawn(mut commands: Commands) {
    let column = Node {
        position_type: PositionType::Absolute,
        top: px(10),
        left: percent(28),
        right: percent(28),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(4),
        ..default()
    };
    let row = |row: Row, size: f32, colour: Color| {
        let text = (row, words("", size, colour), TextLayout::justify(Justify::Center));
        (Node { display: Display::None, ..card() }, BackgroundColor(SHADE), children![text])
    };
    let rows = children![row(Row::Clock, 20.0, PAPER), row(Row::Hint, 14.0, GOLD)];
    commands.spawn((column, GlobalZIndex(1), rows));
}

pub fn write(
    stage: OpenStage,
    looks: Res<Looks>,
    mut rows: Query<(&Row, &mut Text, &ChildOf)>,
    mut nodes: Query<&mut Node>,
) -> Result {
    let avatar = stage.avatar(0);
    for (row, mut text, panel) in &mut rows {
        let parts: Vec<_> = match row {
            Row::Clock => {
                let minutes = looks.clock.hour(&stage).map(|hour| (hour * 60.0) as u32);
                let clock = minutes.map(|all| format!("{:02}:{:02}", all / 60, all % 60));
                let purse = looks.traits.purse.iter().filter_map(|name| {
                    Some(format!("{} {:.0}", spoken(name), avatar?.number(name)?))
                });
                clock.into_iter().chain(purse).collect()
            }
            Row::Hint => {
                looks.quest.hint(&stage).map(|hint| hint.text.clone()).into_iter().collect()
            }
        };
        show(&mut nodes.get_mut(panel.parent())?, !parts.is_empty());
        rewrite(&mut text, &parts.join("   "));
    }
    Ok(())
}

/// Draws an arrow over the object that the hint names.
pub fn point_the_way(
    (stage, looks, time): (OpenStage, Res<Looks>, Res<Time>),
    bodies: Query<(&Costume, &Transform)>,
    mut gizmos: Gizmos,
) {
    let hint = looks.quest.hint(&stage);
    let target = hint.and_then(|hint| stage.find(hint.at.as_ref()?));
    let body = bodies.iter().find(|(costume, _)| Some(costume.id) == target);
    if let Some((costume, place)) = body {
        let bob = (time.elapsed_secs() * 3.0).sin() * 0.1;
        let tip = place.translation + Vec3::Y * (costume.height + 0.4 + bob);
        gizmos.arrow(tip + Vec3::Y * 0.8, tip, GOLD).with_tip_length(0.35);
    }
}
