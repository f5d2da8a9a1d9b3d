//! A sentence, and what decides whether and where it is told.

use super::beat::Beat;
use super::names::display_name;
use super::words::has_end_punctuation;
use crate::base::{Name, ObjectId};
use crate::stage::Stage;

/// How a sentence relates to those before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// An action that the subject chose itself.
    Action,
    /// A reaction, which belongs with its cause.
    Response,
    /// A spoken line, which belongs with its cause and after the lines before it.
    Speech,
    /// It starts a paragraph, so that its time is exact.
    Opening,
    /// A paragraph by itself. Later sentences about its actors come after it.
    Standalone,
    /// Like `Standalone`, but anyone may react to it, so it closes all earlier paragraphs.
    Break,
}

/// When a sentence is worth telling. Sentences with the same topic are repeats of each other.
pub enum Worth {
    Always,
    /// When its topic has not come up for a while.
    Lead(String),
    /// Like `Lead`, but it tires sooner: what an actor does by itself.
    Habit(String),
    /// The first time, and after that whenever its cause is told: a reaction.
    Detail(String),
    /// Like `Detail`, for an act's first line. Lines are many, so a new one does not always have its act told.
    FirstLine(String),
    /// A line that is part of no act. It is told when it is new, now and then.
    Aside(String),
    /// Whenever its cause is told, and only then: a reply, or going back to what was put aside.
    Sequel,
    /// Only along with its cause, and not often then: a line that answers nothing.
    Remark(String),
}

/// A spoken line, whose wording depends on the sentence before it.
pub struct Line {
    pub words: String,
    /// It is the first of its Goal, and so can stand as the words of that action.
    pub is_first: bool,
    /// It passes on a deed. Its sentence says so already.
    pub is_news: bool,
    /// The one addressed, and its display name.
    pub to: Option<(ObjectId, String)>,
}

pub struct Sentence {
    pub text: String,
    /// The actor that it is about, and its display name.
    pub subject: Option<(ObjectId, String)>,
    /// Whom or what else it is about.
    pub others: Vec<ObjectId>,
    /// The prop that it names, and its display name.
    pub prop: Option<(ObjectId, String)>,
    pub link: Link,
    /// The behaviour, if it tells of a Goal.
    pub act: Option<Name>,
    pub line: Option<Line>,
    pub worth: Worth,
    /// How many others do the same soon after, and are left out.
    pub followers: usize,
    pub beat: Beat,
    pub cause: Option<Beat>,
    /// The time of a deed that it speaks of. It must not be printed above that.
    pub refers_to: Option<f64>,
}

impl Sentence {
    pub fn standalone(text: String) -> Self {
        Self {
            text,
            subject: None,
            others: Vec::new(),
            prop: None,
            link: Link::Standalone,
            act: None,
            line: None,
            worth: Worth::Always,
            beat: Beat::default(),
            cause: None,
            followers: 0,
            refers_to: None,
        }
    }

    pub fn about(
        stage: &Stage,
        actor: ObjectId,
        others: &[ObjectId],
        link: Link,
        text: String,
    ) -> Self {
        let subject = Some((actor, display_name(stage, actor)));
        Self { subject, others: others.to_vec(), link, ..Self::standalone(text) }
    }

    pub fn worth(self, worth: Worth) -> Self {
        Self { worth, ..self }
    }

    pub fn after(self, cause: Option<Beat>) -> Self {
        Self { beat: Beat::after(cause.clone()), cause, ..self }
    }

    pub fn actor(&self) -> Option<ObjectId> {
        self.subject.as_ref().map(|(id, _)| *id)
    }

    /// Its subject, and then the others.
    pub fn cast(&self) -> Vec<ObjectId> {
        self.actor().into_iter().chain(self.others.iter().copied()).collect()
    }

    /// The text after the subject, if the text starts with the subject and can be joined to another clause.
    pub fn predicate(&self) -> Option<&str> {
        let rest = self.text.strip_prefix(&self.subject.as_ref()?.1)?.strip_prefix(' ');
        rest.filter(|rest| !has_end_punctuation(rest) && !rest.contains(','))
    }
}
