//! Ties sentences to their causes, so that an action, its lines and the reactions to it are told or left out together.

use std::cell::Cell;
use std::rc::Rc;

/// One action, line or reaction. Its clones are the same beat.
#[derive(Clone, Default)]
pub struct Beat(Rc<Shared>);

#[derive(Default)]
struct Shared {
    is_told: Cell<bool>,
    is_vital: Cell<bool>,
    has_line: Cell<bool>,
    cause: Cell<Option<Beat>>,
    scene_start: Cell<f64>,
    paragraph: Cell<Option<usize>>,
}

impl Beat {
    pub fn after(cause: Option<Self>) -> Self {
        Self(Rc::new(Shared { cause: Cell::new(cause), ..Shared::default() }))
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub fn is_told(&self) -> bool {
        self.0.is_told.get()
    }

    /// Notes that a line is spoken in it. Returns whether that is the first.
    pub fn add_line(&self) -> bool {
        !self.0.has_line.replace(true)
    }

    /// Whether it is always told, as an order is.
    pub fn is_vital(&self) -> &Cell<bool> {
        &self.0.is_vital
    }

    /// The time of the sentence for whose sake it is told, which may be its own.
    pub fn scene_start(&self) -> &Cell<f64> {
        &self.0.scene_start
    }

    /// The number of the latest paragraph that tells of it, or of what came of it.
    pub fn paragraph(&self) -> &Cell<Option<usize>> {
        &self.0.paragraph
    }

    /// Has it told, with all that led to it.
    pub fn tell(&self) {
        let mut next = Some(self.clone());
        while let Some(beat) = next {
            beat.0.is_told.set(true);
            next = beat.take_cause();
        }
    }

    /// Cuts the link, so that endless reactions do not build an endless chain.
    pub fn take_cause(&self) -> Option<Self> {
        self.0.cause.take()
    }
}
