//! A sentence, and what decides whether and where it is told.

use drama_princess::{Name, ObjectId, Stage};

use super::beat::Beat;
use super::words::{display_name, has_end_punctuation};

/// How a sentence relates to those before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// An action that the subject chose itself.
    Action,
    /// A reaction or a spoken line, which belongs with its cause.
    Response,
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
    /// The first time, and after that only along with its cause.
    Detail(String),
    /// Like `Detail`, but it tires sooner: a line that answers nothing.
    Remark(String),
}

/// A spoken line, whose wording depends on the sentence before it.
pub struct Line {
    pub words: String,
    /// It is the first of its Goal, and so can stand as the words of that action.
    pub is_first: bool,
    /// The one addressed, and its display name.
    pub to: Option<(ObjectId, String)>,
}

pub struct Sentence {
    pub text: String,
    /// The actor that it is about, and its display name.
    pub subject: Option<(ObjectId, String)>,
    /// Whom or what else it is about.
    pub others: Vec<ObjectId>,
    pub link: Link,
    /// The behaviour, if it tells of a Goal.
    pub act: Option<Name>,
    pub line: Option<Line>,
    pub worth: Worth,
    pub beat: Beat,
}

impl Sentence {
    pub fn standalone(text: String) -> Self {
        Self {
            text,
            subject: None,
            others: Vec::new(),
            link: Link::Standalone,
            act: None,
            line: None,
            worth: Worth::Always,
            beat: Beat::default(),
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
        Self { beat: Beat::after(cause), ..self }
    }

    pub fn actor(&self) -> Option<ObjectId> {
        self.subject.as_ref().map(|(id, _)| *id)
    }

    /// The text after the subject, if the text starts with the subject and can be joined to another clause.
    pub fn predicate(&self) -> Option<&str> {
        let rest = self.text.strip_prefix(&self.subject.as_ref()?.1)?.strip_prefix(' ');
        rest.filter(|rest| !has_end_punctuation(rest) && !rest.contains(','))
    }
}
