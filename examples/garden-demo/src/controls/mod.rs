//! The player's input, turned into Commands.

mod avatar;
mod pointer;
mod saves;
mod stagehand;

use bevy::input::common_conditions::input_just_pressed as on;
use bevy::prelude::*;

use crate::camera;
use crate::hud::{curtain, help, overlay, strip};
use crate::scenery::cutaway;
pub use avatar::{Approached, gait};
pub use pointer::Aim;
pub use saves::{has_loaded, load};
pub use stagehand::clear_ground;

pub fn all() -> impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, ()> {
    (
        pointer::click.run_if(on(MouseButton::Left)).run_if(pointer::is_in_the_open),
        pointer::meet_or_encourage.run_if(on(MouseButton::Right)),
        strip::press,
        avatar::next.run_if(on(KeyCode::Tab)),
        avatar::let_go.run_if(on(KeyCode::Escape)),
        avatar::follow_hint.run_if(on(KeyCode::KeyG)),
        avatar::steer,
        stagehand::add_actor.run_if(on(KeyCode::Space)),
        stagehand::drop_prop.run_if(on(KeyCode::KeyB)),
        stagehand::raise_shock.run_if(on(KeyCode::KeyZ)),
        stagehand::play_cutscene.run_if(on(KeyCode::KeyC)),
        stagehand::skip_cutscene.run_if(on(KeyCode::KeyX)),
        (
            stagehand::pause.run_if(on(KeyCode::KeyP)),
            stagehand::fast_forward.run_if(on(KeyCode::KeyF)),
            curtain::wait.run_if(on(KeyCode::KeyT)),
        ),
        (saves::report, saves::save.run_if(on(KeyCode::F5))),
        cutaway::toggle_roofs.run_if(on(KeyCode::KeyR)),
        overlay::toggle.run_if(on(KeyCode::KeyO)),
        help::toggle.run_if(on(KeyCode::KeyH)),
        camera::steer,
    )
        .chain()
}
