//! The village, or any other world, in 3D: `cargo run -p garden-demo`. See docs/demo.md.

mod bearing;
mod camera;
mod clay;
mod controls;
mod creature;
mod dice;
mod dressing;
mod emote;
mod figure;
mod hud;
mod journal;
mod level;
mod looks;
mod model;
mod opening;
mod options;
mod reactions;
mod rotor;
mod scenery;
mod toss;

use std::time::Duration;

use bevy::asset::UnapprovedPathMode;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use bevy_drama_princess::prelude::*;
use clap::Parser;

use hud::{banner, curtain, dialogue, help, overlay, status, strip, style, tags, why};
use options::Options;
use scenery::{cutaway, daylight, doors};

fn main() -> AppExit {
    match app(Options::parse()) {
        Ok(mut app) => app.run(),
        Err(error) => {
            eprintln!("{error}");
            AppExit::error()
        }
    }
}

fn app(options: Options) -> Result<App, String> {
    // Every file is checked before a window opens.
    let library = Library::from_files(options.world()).map_err(|error| error.to_string())?;
    let looks = options.looks(&library)?;
    let model = options.model.as_deref().zip(options.clips.as_deref());
    let model = model.map(|(file, clips)| model::Source::read(file, clips)).transpose()?;

    let window = Window { title: "Drama Princess".into(), ..default() };
    let assets = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(assets),
    )
    .add_plugins(DramaPlugin::default());
    if let Some(source) = model {
        let model = source.load(app.world().resource());
        app.insert_resource(model);
    }
    if let Some(rate) = library.rate() {
        app.insert_resource(Time::<Fixed>::from_hz(rate));
    }
    app.insert_resource(opening::Pending(library))
        .insert_resource(looks)
        .insert_resource(options)
        .init_resource::<clay::Glaze>()
        .init_resource::<overlay::Overlay>()
        .init_resource::<daylight::Panes>()
        .init_resource::<cutaway::Roofs>()
        .init_resource::<dialogue::Dialogue>()
        .init_resource::<controls::Approached>()
        .add_message::<status::Notice>()
        .add_observer(level::mark_ready)
        .add_observer(model::hide_extras)
        .add_systems(
            Startup,
            (
                daylight::spawn,
                level::spawn,
                strip::spawn,
                banner::spawn,
                curtain::spawn,
                overlay::spawn,
                why::keep_decisions,
            ),
        )
        .add_systems(Update, (opening::open_when_loaded, opening::quit_on_failure))
        .add_systems(
            Update,
            (
                // Bevy evaluates this condition even while the outer one is false.
                (
                    opening::check_looks,
                    scenery::lay_out,
                    cutaway::spawn,
                    doors::hang,
                    camera::spawn,
                    help::spawn,
                )
                    .chain()
                    .run_if(stage_is_open.and_then(run_once)),
                // A load comes first, so that the rest of the frame sees only the new ids.
                controls::load.run_if(input_just_pressed(KeyCode::F9)),
                (dressing::follow_ids, dressing::dress, tags::attach, emote::attach).chain(),
                (
                    reactions::forget_the_past,
                    bearing::keep_up,
                    reactions::react,
                    reactions::name_witnesses,
                    reactions::obey_signals,
                    dialogue::listen,
                    journal::record,
                )
                    .chain(),
                controls::all(),
                (figure::animate, creature::animate, model::take_seat, emote::float),
                (toss::fly, rotor::spin, camera::follow),
                (cutaway::cut, cutaway::hide_what_is_upstairs, doors::swing).chain(),
                (daylight::follow_clock, daylight::fit_to_view, style::fit_to_window).chain(),
                (tags::choose.pipe::<_, _, (), _>(tags::place), status::update, strip::refresh),
                (dialogue::write, banner::write, banner::point_the_way, curtain::draw),
                (overlay::draw, overlay::describe),
                // The odds would be unreadable if they changed every frame.
                why::describe.run_if(on_real_timer(Duration::from_millis(250))),
            )
                .chain()
                .run_if(stage_is_open),
        )
        // In `Last`, every transform has its final value for this frame.
        .add_systems(Last, journal::survey.run_if(input_just_pressed(KeyCode::KeyL)));
    Ok(app)
}
