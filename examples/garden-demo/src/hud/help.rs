//! The list of controls.

use bevy::prelude::*;

use super::style::{GOLD, PAPER, SHADE, card, show, words};

const CONTROLS: [(&str, &str); 13] = [
    ("Click, Tab", "become someone"),
    ("Click", "go there"),
    ("W A S D", "steer"),
    ("Esc", "let go"),
    ("Space", "add someone"),
    ("B", "drop something"),
    ("C", "play the cut-scene"),
    ("X", "skip it"),
    ("O", "overlay"),
    ("P", "pause"),
    ("Arrows, wheel", "camera"),
    ("L", "log positions"),
    ("H", "hide this"),
];

#[derive(Component)]
pub struct Help;

pub fn spawn(mut commands: Commands) {
    let (keys, effects): (Vec<_>, Vec<_>) = CONTROLS.into_iter().unzip();
    commands.spawn((
        Help,
        Node {
            position_type: PositionType::Absolute,
            left: px(10),
            top: px(10),
            column_gap: px(10),
            ..card()
        },
        BackgroundColor(SHADE),
        GlobalZIndex(1),
        children![words(keys.join("\n"), 12.0, GOLD), words(effects.join("\n"), 12.0, PAPER)],
    ));
}

pub fn toggle(mut help: Single<&mut Node, With<Help>>) {
    let is_hidden = help.display == Display::None;
    show(&mut help, is_hidden);
    info!("help {}", if is_hidden { "on" } else { "off" });
}
