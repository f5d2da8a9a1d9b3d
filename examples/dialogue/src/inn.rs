//! The story and the Stage, side by side. Whatever else there is to know is read from the Stage, so a save needs only
//! these two.

use bladeink::story::Story;
use drama_princess::{Command, EventKind, Library, ObjectId, Phase, Stage};

use crate::{HERO, KEEPER, Result, directions, variables};

const WORLD: &str = include_str!("../story/inn.toml");
const STORY: &str = include_str!("../story/inn.ink.json");

/// The whole game.
pub struct Inn {
    stage: Stage,
    story: Story,
}

impl Inn {
    /// The innkeeper is on her way to her stool, and the hero is at the door.
    pub fn new() -> Result<Self> {
        let mut stage = Stage::new(&Library::from_text(WORLD)?, 1)?;
        stage.send(Command::avatar(HERO));
        stage.tick(0.0)?;
        Ok(Self { stage, story: Story::new_with_seed(STORY, 1)? })
    }

    /// To draw the actors, or to send them Commands of your own.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Sends the hero to the innkeeper in the next tick, unless they are talking. The story starts when he is there.
    pub fn talk(&self) {
        if !self.is_talking() {
            self.stage.send(Command::perform(HERO, "talk").object(KEEPER));
        }
    }

    /// Whether the hero is in the conversation, or on his way to it.
    pub fn is_talking(&self) -> bool {
        self.phase().is_some()
    }

    fn phase(&self) -> Option<Phase> {
        let goal = self.stage.actor(HERO).ok()?.goal()?;
        (goal.behaviour == "talk").then_some(goal.phase)
    }

    fn waits_for_story(&self) -> bool {
        self.phase() == Some(Phase::Stay) && !directions::are_under_way(&self.stage)
    }

    /// What the player can say now. It is empty while the actors are still playing a line.
    pub fn choices(&self) -> Vec<String> {
        if !self.waits_for_story() || self.story.can_continue() {
            return Vec::new();
        }
        self.story.get_current_choices().iter().map(|choice| choice.text.clone()).collect()
    }

    /// Takes one of [`Inn::choices`].
    pub fn choose(&mut self, index: usize) -> Result<()> {
        if index >= self.choices().len() {
            return Err("there is no such choice".into());
        }
        Ok(self.story.choose_choice_index(index)?)
    }

    /// Lets time pass, and returns what there is to print. A Command that the Stage rejects is an error.
    pub fn tick(&mut self, dt: f64) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        // The story's Commands are carried out in this same call, so that no save falls in between.
        if self.waits_for_story() {
            lines.extend(self.advance_story()?);
        }
        let had_begun = self.phase() == Some(Phase::Stay);
        self.stage.tick(dt)?;
        if !had_begun && self.phase() == Some(Phase::Stay) {
            self.story.choose_path_string("greeting", true, None)?;
        }
        for event in self.stage.events() {
            lines.extend(self.describe(&event.kind)?);
        }
        Ok(lines)
    }

    /// Returns the line, if it is narration.
    fn advance_story(&mut self) -> Result<Option<String>> {
        if !self.story.can_continue() {
            if self.story.get_current_choices().is_empty() {
                directions::end_talk(&self.stage);
            }
            return Ok(None);
        }
        let line = variables::next_line(&mut self.story, &self.stage)?.trim().to_owned();
        for tag in self.story.get_current_tags()? {
            directions::obey(&self.stage, &tag)?;
        }
        Ok((!line.is_empty() && !directions::speak(&self.stage, &line)).then_some(line))
    }

    fn describe(&self, event: &EventKind) -> Result<Option<String>> {
        let name = |actor: &ObjectId| {
            let name = self.stage.name(*actor).unwrap_or("someone");
            name[..1].to_uppercase() + &name[1..]
        };
        Ok(match event {
            EventKind::Say { actor, text, .. } => Some(format!("{}: {text}", name(actor))),
            EventKind::Goal { actor, behaviour, .. } => (self.stage.library().tell(behaviour))
                .map(|tell| format!("({}.)", tell.replace("{actor}", &name(actor)))),
            EventKind::GoalResume { actor, .. } => {
                Some(format!("({} goes back to her ledger.)", name(actor)))
            }
            EventKind::Rejected { reason, .. } => return Err(reason.to_string().into()),
            _ => None,
        })
    }

    /// The length of the Stage's save, that save, and then Ink's state.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (stage, story) = (self.stage.save(), self.story.save_state()?);
        Ok([&u32::try_from(stage.len())?.to_le_bytes()[..], &stage, story.as_bytes()].concat())
    }

    /// Goes on from what [`Inn::save`] returned.
    pub fn load(save: &[u8]) -> Result<Self> {
        let parts = save
            .split_first_chunk()
            .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize));
        let (stage, story) = parts.ok_or("this is not a save of the inn")?;
        let mut inn = Self::new()?;
        inn.stage.load(stage)?;
        inn.story.load_state(str::from_utf8(story)?)?;
        Ok(inn)
    }
}
