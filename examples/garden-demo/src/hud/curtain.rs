//! Fades to black, skips time, and fades in again.

use bevy::prelude::*;
use bevy_drama_princess::prelude::*;

use crate::controls::has_loaded;
use crate::looks::Looks;

const FADE_SECONDS: f32 = 0.8;
/// What the key skips.
const WAIT_SECONDS: f64 = 60.0;

#[derive(Component, Default)]
pub enum Curtain {
    #[default]
    Rising,
    /// With the seconds to skip.
    Falling(f64),
    /// Waits for the tick after this time, which applies the skip.
    Down(f64),
}

pub fn spawn(mut commands: Commands) {
    let screen = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    };
    commands.spawn((Curtain::default(), screen, BackgroundColor(Color::NONE), GlobalZIndex(2)));
}

pub fn wait(mut curtain: Single<&mut Curtain>) {
    let asked = if let Curtain::Falling(seconds) = **curtain { seconds } else { 0.0 };
    **curtain = Curtain::Falling(asked + WAIT_SECONDS);
}

pub fn draw(
    (stage, looks, time): (OpenStage, Res<Looks>, Res<Time>),
    mut events: MessageReader<DramaEvent>,
    mut changes: MessageReader<StageChange>,
    curtain: Single<(&mut Curtain, &mut BackgroundColor)>,
) {
    let (mut curtain, mut colour) = curtain.into_inner();
    for event in events.read() {
        if let EventKind::Signal { name, data, skipped: false, .. } = &event.kind
            && looks.clock.skip_on.as_deref() == Some(name.as_str())
            && let Some((_, seconds)) = data.iter().find(|(key, _)| key.as_str() == "seconds")
        {
            *curtain = seconds.as_number().map_or(Curtain::Rising, Curtain::Falling);
        }
    }
    if has_loaded(&mut changes) {
        *curtain = Curtain::Rising;
    }
    let step = time.delta_secs() / FADE_SECONDS;
    let step = if matches!(*curtain, Curtain::Rising) { -step } else { step };
    let darkness = (colour.0.alpha() + step).clamp(0.0, 1.0);
    colour.set_if_neq(BackgroundColor(Color::BLACK.with_alpha(darkness)));
    match *curtain {
        Curtain::Falling(seconds) if darkness == 1.0 => {
            stage.send(DramaCommand::skip_time(seconds));
            *curtain = Curtain::Down(stage.time());
        }
        Curtain::Down(since) if stage.time() > since => *curtain = Curtain::Rising,
        _ => {}
    }
}
