//! The player's own conversation: its last lines as subtitles, and the questions that wait for an answer.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_drama_princess::drama_princess::{Name, ObjectId, Value};
use bevy_drama_princess::prelude::*;

use super::style::{PAPER, SHADE, card, rewrite, show, spoken, words};
use crate::controls::has_loaded;

const MOST_LINES: usize = 2;
/// How long a subtitle stays after its line has been said.
const LINGER_SECONDS: f64 = 2.0;

pub struct Question {
    pub asker: ObjectId,
    pub name: Name,
    /// Each answer's text and value.
    pub options: Vec<(String, Value)>,
}

#[derive(Resource, Default)]
pub struct Dialogue {
    questions: VecDeque<Question>,
    /// Each with the time at which it goes.
    lines: VecDeque<(String, f64)>,
}

impl Dialogue {
    pub fn question(&self) -> Option<&Question> {
        self.questions.front()
    }

    pub fn answer(&mut self, value: &Value) -> Option<DramaCommand> {
        let Question { asker, name, .. } = self.questions.pop_front()?;
        Some(DramaCommand::answer(name, value.clone()).to(asker))
    }

    fn forget_question_of(&mut self, actor: ObjectId) {
        self.questions.retain(|question| question.asker != actor);
    }
}

#[derive(Component)]
pub struct Subtitles;

pub fn subtitles() -> impl Bundle {
    (
        Node { display: Display::None, max_width: px(760), ..card() },
        BackgroundColor(SHADE),
        children![(Subtitles, words("", 17.0, PAPER))],
    )
}

pub fn listen(
    stage: OpenStage,
    mut dialogue: ResMut<Dialogue>,
    mut events: MessageReader<DramaEvent>,
    mut changes: MessageReader<StageChange>,
) {
    let mut saved_questions = Vec::new();
    if has_loaded(&mut changes) {
        // A load sends no Events.
        (*dialogue, saved_questions) = (default(), stage.questions());
    }
    let avatar = stage.avatar(0).map(|avatar| avatar.id());
    for kind in saved_questions.iter().chain(events.read().map(|event| &event.kind)) {
        match kind {
            EventKind::Say { actor, text, to, seconds, .. } => {
                let Ok(speaker) = stage.actor(*actor) else { continue };
                let is_acting = speaker.goal().is_some_and(|goal| goal.performance.is_some());
                let listeners = [Some(*actor), to.or(speaker.partner())];
                if is_acting || (avatar.is_some() && listeners.contains(&avatar)) {
                    let line = format!("{}: {text}", spoken(speaker.name()));
                    dialogue.lines.push_back((line, stage.time() + seconds + LINGER_SECONDS));
                }
            }
            EventKind::Await { actor, name, options, .. } => {
                let label = |text: &Option<Name>, value: &Value| {
                    text.as_ref().map_or_else(|| value.to_string(), ToString::to_string)
                };
                let mut options: Vec<_> = options
                    .iter()
                    .map(|it| (label(&it.text, &it.value), it.value.clone()))
                    .collect();
                if options.is_empty() {
                    let topic = spoken(name);
                    options.push((format!("{topic}: yes"), Value::Bool(true)));
                    options.push((format!("{topic}: no"), Value::Bool(false)));
                }
                dialogue.forget_question_of(*actor);
                dialogue.questions.push_back(Question {
                    asker: *actor,
                    name: name.clone(),
                    options,
                });
            }
            EventKind::GoalEnd { actor, layer: None, aside: None, .. }
            | EventKind::GoalSuspend { actor, .. }
            | EventKind::Despawn { object: actor, .. } => dialogue.forget_question_of(*actor),
            // The questions that are still open are sent again after this.
            EventKind::TimeSkipped { .. } => *dialogue = default(),
            EventKind::CutsceneEnd { .. } => dialogue.lines.clear(),
            _ => {}
        }
    }
    // What was asked stays in view until it is answered.
    if dialogue.questions.is_empty() {
        dialogue.lines.retain(|(_, until)| *until > stage.time());
    }
    let extra = dialogue.lines.len().saturating_sub(MOST_LINES);
    dialogue.lines.drain(..extra);
}

pub fn write(
    dialogue: Res<Dialogue>,
    subtitles: Single<(&mut Text, &ChildOf), With<Subtitles>>,
    mut nodes: Query<&mut Node>,
) -> Result {
    let (mut text, panel) = subtitles.into_inner();
    let lines: Vec<_> = dialogue.lines.iter().map(|(line, _)| line.as_str()).collect();
    show(&mut nodes.get_mut(panel.parent())?, !lines.is_empty());
    rewrite(&mut text, &lines.join("\n"));
    Ok(())
}
