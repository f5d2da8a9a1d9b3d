//! Records all input to a Stage.

use std::path::Path;

use super::Stage;
use crate::game::Answer;
use crate::message::{Command, Error};
use crate::storage::envelope::{self, RECORDING};
use crate::storage::recording::{self, Entry, Input, Recorder};

/// Ticks between hashes of the whole state.
const HASH_EVERY: u64 = 60;

impl Stage {
    /// Starts a recording from here, for [`Replay`](crate::Replay), in place of any that is running. It
    /// holds the world's files and level, and grows by about 25 bytes a tick besides the input.
    pub fn start_recording(&mut self) {
        self.recorder = Some(Box::new(Recorder::new(
            &self.library.0,
            &self.ground.level().map(|baked| (*baked.level).clone()),
            self.save_without_files(),
        )));
    }

    /// Drops the recording.
    pub fn stop_recording(&mut self) {
        self.recorder = None;
    }

    /// All that has been recorded so far, if a recording is running.
    pub fn recording(&self) -> Option<Vec<u8>> {
        self.recorder.as_ref().map(|recorder| RECORDING.seal(&recorder.contents(&self.library.0)))
    }

    /// As [`Stage::recording`], to a file that is written as [`Stage::save_to`] does.
    ///
    /// # Errors
    /// If no recording is running, or the file cannot be written.
    pub fn recording_to(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let bytes = self.recording().ok_or_else(|| Error::not_now("no recording is running"))?;
        envelope::write(path.as_ref(), &bytes)
    }

    pub(super) fn record(&mut self, answers: Vec<Answer>, input: impl FnOnce() -> Input) {
        if let Some(recorder) = &mut self.recorder {
            recorder.push(&self.library.0, &Entry { input: input(), answers });
        }
    }

    pub(super) fn record_tick(&mut self, commands: Vec<Command>, answers: Vec<Answer>) {
        if self.recorder.is_none() {
            return;
        }
        let hash = self.ticks.is_multiple_of(HASH_EVERY).then(|| self.hash());
        let input = Input::Tick { end: self.state.ticked(), commands, digest: self.digest(), hash };
        self.record(answers, || input);
    }

    /// A checksum of every pose and of the last tick's Events. It is cheap enough for every tick.
    pub(super) fn digest(&self) -> u32 {
        recording::digest(&self.library.0, &self.state.objects.poses, &self.events)
    }
}
