//! Records a run for the report's panels. It is for this project's own tools, and may change.
//! `src/bin/drama/report/page/data.js` describes the data.

mod cast;
mod clocks;
mod decisions;
mod feelings;
mod goals;
mod influences;
mod insides;
mod log;
mod news;
mod scenery;
mod story;
mod texts;
mod time;
mod usage;

use serde::Serialize;

use crate::message::Command;
use crate::stage::Stage;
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

/// Follows one Stage, tick by tick. Take the whole run from it at the end, or a part now and then.
pub struct Recorder(Run);

#[derive(Serialize)]
struct Run {
    start: u64,
    end: u64,
    behaviours: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<Vec<Usage>>,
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

impl Recorder {
    /// Sends the Stage [`Command::keep_decisions`]. The longer the run is to be, in `seconds`, the less often poses
    /// and feelings are sampled.
    pub fn begin(stage: &Stage, seconds: f64) -> Self {
        stage.send(Command::keep_decisions(true));
        let (cast, mut texts) = (Cast::new(stage, seconds), Texts::default());
        Self(Run {
            start: millis(stage.time()),
            end: 0,
            behaviours: stage.library().behaviours().map(str::to_owned).collect(),
            usage: None,
            clocks: Clocks::new(stage),
            insides: Insides::new(stage, &cast, &mut texts),
            script: Script::new(),
            goals: Goals::new(stage, &cast, &mut texts),
            feelings: Feelings::new(stage, &cast, &mut texts, seconds),
            news: News::new(stage, &cast, &mut texts),
            scenery: Scenery::new(stage),
            cast,
            texts,
        })
    }

    /// Notes a Command that is sent for the next tick.
    pub fn expect(&mut self, command: &Command) {
        self.0.script.expect(command);
    }

    /// Records the last tick.
    pub fn follow(&mut self, stage: &Stage) {
        let Run { cast, clocks, goals, insides, script, feelings, news, scenery, texts, .. } =
            &mut self.0;
        cast.follow(stage);
        clocks.follow(stage);
        goals.follow(stage, cast, texts);
        insides.follow(stage, cast, goals, texts);
        script.follow(stage, cast, texts);
        feelings.follow(stage, cast, texts);
        news.follow(stage, cast, texts);
        scenery.follow(stage);
    }

    /// What has happened since the last part, as JSON. The first part also has the setting.
    ///
    /// # Errors
    /// If the JSON cannot be written.
    pub fn part(&mut self, stage: &Stage) -> serde_json::Result<String> {
        let run = &mut self.0;
        run.catch_up(stage);
        let part = serde_json::to_string(run)?;
        run.behaviours.clear();
        run.cast.mark_sent();
        run.clocks.mark_sent();
        run.goals.mark_sent();
        run.insides.mark_sent();
        run.script.mark_sent();
        run.feelings.mark_sent();
        run.news.mark_sent();
        run.scenery.mark_sent();
        run.texts.mark_sent();
        Ok(part)
    }

    /// The last part, which also says how each behaviour has fared.
    pub fn finish(self, stage: &Stage) -> impl Serialize + use<> {
        let mut run = self.0;
        run.cast.sample(stage);
        run.feelings.sample(stage, &run.cast, &mut run.texts);
        run.catch_up(stage);
        run.usage = Some(usage::of(stage, &run.goals.unseen, &run.insides.unseen));
        run.behaviours = stage.library().behaviours().map(str::to_owned).collect();
        run
    }
}

impl Run {
    fn catch_up(&mut self, stage: &Stage) {
        self.script.close(&self.cast, &mut self.texts);
        self.end = millis(stage.time());
    }
}
