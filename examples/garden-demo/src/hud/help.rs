//! The list of controls.

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::Library;

use super::style::{GOLD, PAPER, SHADE, card, show, spoken, words};
use super::why;
use crate::level::is_obj;
use crate::looks::Looks;

/// Each input and its effect. Inputs that do nothing in this world are left out.
fn controls(looks: &Looks, library: &Library) -> Vec<(&'static str, String)> {
    let keys = &looks.keys;
    let only_if = |is_there: bool, effect: &str| is_there.then(|| effect.to_owned());
    let always = |effect: &str| Some(effect.to_owned());
    let rows = [
        ("Click, Tab", always("become someone")),
        ("Click", always("go there")),
        ("W A S D", always("steer")),
        ("Shift", always("run")),
        ("1 to 9", always("do, or answer")),
        ("G", only_if(looks.quest.is_there(), "go to the arrow")),
        ("Esc", always("let go")),
        ("Right click", always("meet, encourage")),
        ("Space", always("add someone")),
        ("B", keys.drop.as_deref().map(|kind| format!("drop a {}", spoken(kind)))),
        ("Z", keys.shock.as_deref().map(spoken)),
        ("C", only_if(keys.cutscene(library).is_some(), "cut-scene")),
        ("X", only_if(library.cutscenes().next().is_some(), "skip a cut-scene")),
        ("R", only_if(library.level_file().is_some_and(|it| is_obj(&it)), "lift the roofs")),
        ("O", always("overlay")),
        ("P, F, T", always("pause, fast, skip")),
        ("F5, F9", always("save, load")),
        ("Arrows, wheel", always("camera")),
        ("L", always("log positions")),
        ("H", always("hide this")),
    ];
    rows.into_iter().filter_map(|(input, effect)| Some((input, effect?))).collect()
}

#[derive(Component)]
pub struct Help;

pub fn spawn(mut commands: Commands, stage: OpenStage, looks: Res<Looks>) {
    let (keys, effects): (Vec<_>, Vec<_>) = controls(&looks, stage.library()).into_iter().unzip();
    let help = (
        Help,
        Node { column_gap: px(10), ..card() },
        BackgroundColor(SHADE),
        children![words(keys.join("\n"), 12.0, GOLD), words(effects.join("\n"), 12.0, PAPER)],
    );
    let column = Node {
        position_type: PositionType::Absolute,
        left: px(10),
        top: px(10),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Start,
        row_gap: px(6),
        ..default()
    };
    commands.spawn((column, GlobalZIndex(1), children![help, why::panel()]));
}

pub fn toggle(mut help: Single<&mut Node, With<Help>>) {
    let is_hidden = help.display == Display::None;
    show(&mut help, is_hidden);
    info!("help {}", if is_hidden { "on" } else { "off" });
}
