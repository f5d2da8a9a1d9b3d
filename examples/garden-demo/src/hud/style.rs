//! Styles and helpers for the panels and labels.

use bevy::prelude::*;

use crate::clay::rgb;

pub const INK: Color = rgb(0x140f0a);
pub const PAPER: Color = rgb(0xfffaf0);
pub const GOLD: Color = rgb(0xffd95e);
pub const SHADE: Color = Color::srgba(0.07, 0.11, 0.09, 0.78);

pub fn words(text: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (Text::new(text), TextFont::from_font_size(size), TextColor(colour))
}

pub fn card() -> Node {
    Node {
        padding: UiRect::axes(px(9), px(5)),
        border_radius: BorderRadius::all(px(7)),
        ..default()
    }
}

/// Shrinks the panels in a small window, so that they leave room for the scene.
pub fn fit_to_window(window: Single<&Window>, mut scale: ResMut<UiScale>) {
    let fitted = (window.size() / vec2(1100.0, 620.0)).min_element().clamp(0.6, 1.0);
    if scale.0 != fitted {
        scale.0 = fitted;
    }
}

/// Text layout is slow, so this changes the text only if it differs.
pub fn rewrite(text: &mut Mut<Text>, new: &str) {
    if text.0 != new {
        text.0 = new.into();
    }
}

pub fn show(node: &mut Mut<Node>, is_shown: bool) {
    let display = if is_shown { Display::Flex } else { Display::None };
    if node.display != display {
        node.display = display;
    }
}

/// A name from a world's files, as a player would write it.
pub fn spoken(name: &str) -> String {
    name.replace(['_', '/'], " ")
}
