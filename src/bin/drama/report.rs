//! `--report`: follows a run, and writes it into one page.

mod page;

use std::path::{Path, PathBuf};

use drama_princess::Stage;
use drama_princess::report::Recorder;
use serde::Serialize;

use crate::args::RunOptions;
use crate::failure::{Failure, unwritable};

pub struct Report {
    path: PathBuf,
    pub recorder: Recorder,
}

#[derive(Serialize)]
struct Data<T> {
    world: String,
    /// The options that `drama explain` needs to reproduce this run.
    options: Vec<String>,
    #[serde(flatten)]
    run: T,
}

impl Report {
    pub fn begin(path: &Path, stage: &Stage, seconds: f64) -> Self {
        Self { path: path.to_owned(), recorder: Recorder::begin(stage, seconds) }
    }

    pub fn write(self, run_options: &RunOptions, stage: &Stage) -> Result<(), Failure> {
        let data = Data {
            world: run_options.world.path.display().to_string(),
            options: options(run_options),
            run: self.recorder.finish(stage),
        };
        let mut bytes = Vec::new();
        page::write(&data, &mut bytes)
            .and_then(|()| drama_princess::files::write(&self.path, &bytes))
            .map_err(|error| unwritable(&self.path, &error))
    }
}

fn options(run_options: &RunOptions) -> Vec<String> {
    let shown = |path: &PathBuf| path.display().to_string();
    let stand_ins = run_options.world.stand_ins.iter().map(|(name, value)| match value {
        Some(value) => format!("--game={name}={value}"),
        None => format!("--game={name}"),
    });
    let given = [
        run_options.load.is_none().then(|| format!("--seed={}", run_options.seed)),
        run_options.rate.map(|rate| format!("--rate={rate}")),
        run_options.commands.as_ref().map(|path| format!("--commands={}", shown(path))),
        run_options.load.as_ref().map(|path| format!("--load={}", shown(path))),
    ];
    given.into_iter().flatten().chain(stand_ins).collect()
}
