//! Carries out Commands. Each is checked in full before it changes anything.

mod arguments;
mod avatars;
mod cutscene_control;
mod cutscenes;
mod departures;
mod dispatch;
mod encouragement;
mod knowledge;
mod objects;
mod orders;
mod queries;
mod reports;
mod requests;
mod streaming;
mod time;

pub(crate) use cutscene_control::SkipRun;
pub(crate) use dispatch::{
    apply, begin_skip, continue_skip, despawn, finish_cutscenes, play_unseen, poll_cutscenes,
};
pub(crate) use objects::spawn_request;
pub(crate) use queries::find_path;
pub(crate) use requests::avatar_for;
