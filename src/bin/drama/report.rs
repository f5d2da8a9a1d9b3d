//! `--report`: follows a run, and writes it into one page. `page/data.js` describes the data that the page reads.

mod cast;
mod clocks;
mod decisions;
mod feelings;
mod goals;
mod influences;
mod insides;
mod news;
mod page;
mod scenery;
mod story;
mod texts;
mod time;
mod usage;

use std::path::{Path, PathBuf};

use drama_princess::{Command, Stage};
use serde::Serialize;

use crate::args::RunOptions;
use crate::failure::{Failure, unwritable};
use cast::Cast;
use clocks::Clocks;
use feelings::Feelings;
use goals::Goals;
use insides::Insides;
use news::News;
use scenery::Scenery;
use story::Script;
use texts::Texts;
use time::millis;
use usage::Usage;

pub struct Report {
    path: PathBuf,
    run: Run,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    world: String,
    /// The options that `drama explain` needs to reproduce this run.
    options: Vec<String>,
    start: u64,
    end: u64,
    behaviours: Vec<String>,
    usage: Vec<Usage>,
    #[serde(flatten)]
    cast: Cast,
    #[serde(flatten)]
    clocks: Clocks,
    #[serde(flatten)]
    goals: Goals,
    #[serde(flatten)]
    insides: Insides,
    #[serde(flatten)]
    script: Script,
    #[serde(flatten)]
    feelings: Feelings,
    #[serde(flatten)]
    news: News,
    #[serde(flatten)]
    scenery: Scenery,
    texts: Texts,
}

impl Report {
    pub fn begin(path: &Path, run_options: &RunOptions, stage: &Stage, seconds: f64) -> Self {
        stage.send(Command::keep_decisions(true));
        let (cast, mut texts) = (Cast::new(stage, seconds), Texts::default());
        let run = Run {
            world: run_options.world.path.display().to_string(),
            options: options(run_options),
            start: millis(stage.time()),
            end: 0,
            behaviours: Vec::new(),
            usage: Vec::new(),
            clocks: Clocks::new(stage),
            insides: Insides::new(stage, &cast, &mut texts),
            script: Script::new(),
            goals: Goals::new(stage, &cast, &mut texts),
            feelings: Feelings::new(stage, &cast, &mut texts, seconds),
            news: News::new(stage, &cast, &mut texts),
            scenery: Scenery::new(stage),
            cast,
            texts,
        };
        Self { path: path.to_owned(), run }
    }

    /// Notes a Command that is sent for the next tick.
    pub fn expect(&mut self, command: &Command) {
        self.run.script.expect(command);
    }

    /// Records the last tick.
    pub fn follow(&mut self, stage: &Stage) {
        let Run { cast, clocks, goals, insides, script, feelings, news, scenery, texts, .. } =
            &mut self.run;
        cast.follow(stage);
        clocks.follow(stage);
        goals.follow(stage, cast, texts);
        insides.follow(stage, cast, goals, texts);
        script.follow(stage, cast, texts);
        feelings.follow(stage, cast, texts);
        news.follow(stage, cast, texts);
        scenery.follow(stage);
    }

    pub fn write(mut self, stage: &Stage) -> Result<(), Failure> {
        self.run.cast.sample(stage);
        self.run.feelings.sample(stage, &self.run.cast, &mut self.run.texts);
        self.run.script.close(&self.run.cast, &mut self.run.texts);
        self.run.usage = usage::of(stage, &self.run.goals.unseen, &self.run.insides.unseen);
        self.run.end = millis(stage.time());
        self.run.behaviours = stage.library().behaviours().map(str::to_owned).collect();
        let mut bytes = Vec::new();
        page::write(&self.run, &mut bytes)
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
