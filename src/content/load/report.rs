//! Collects the mistakes of one load.

use std::cell::RefCell;

use crate::base::limits;
use crate::content::problem::{LoadError, Place, Problem, Source};

struct Entry {
    place: Place,
    message: String,
    suggestion: Option<String>,
    is_syntax: bool,
}

#[derive(Default)]
pub(super) struct Report(RefCell<Vec<Entry>>);

impl Report {
    /// Past the limit nothing more is listed, and searching for suggestions is wasted.
    pub(super) fn is_full(&self) -> bool {
        self.0.borrow().len() > limits::PROBLEMS
    }

    pub(super) fn add(&self, place: Place, message: String, suggestion: Option<String>) {
        self.push(Entry { place, message, suggestion, is_syntax: false });
    }

    pub(super) fn add_syntax(&self, place: Place, message: &str) {
        let message = match message {
            "duplicate key" => "this name is defined twice (duplicate key)".to_owned(),
            _ if message.contains("recurs") => {
                format!("nesting is deeper than {}", limits::NESTING)
            }
            _ => message.to_owned(),
        };
        self.push(Entry { place, message, suggestion: None, is_syntax: true });
    }

    fn push(&self, entry: Entry) {
        let is_known = |known: &Entry| known.place == entry.place && known.message == entry.message;
        if !self.is_full() && !self.0.borrow().iter().any(is_known) {
            self.0.borrow_mut().push(entry);
        }
    }

    pub(super) fn into_result(self, sources: &[Source]) -> Result<(), LoadError> {
        let is_full = self.is_full();
        let mut entries = self.0.into_inner();
        entries.truncate(limits::PROBLEMS);
        entries.sort_by_key(|entry| (entry.place.file, entry.place.span.start));
        let listed: Vec<_> = entries
            .into_iter()
            .map(|entry| {
                (
                    entry.is_syntax,
                    Problem::at(sources, &entry.place, entry.message, entry.suggestion),
                )
            })
            .collect();
        // On a line that does not parse, whatever else seems wrong follows from that.
        let first_broken = |problem: &Problem| {
            listed.iter().position(|(is_syntax, other)| {
                *is_syntax && other.line() == problem.line() && other.file() == problem.file()
            })
        };
        let mut problems: Vec<_> = (listed.iter().enumerate())
            .filter(|(index, (_, problem))| {
                first_broken(problem).is_none_or(|first| first == *index)
            })
            .map(|(_, (_, problem))| problem.clone())
            .collect();
        if is_full {
            problems
                .push(Problem::in_file("the world", "it has more problems than are listed here"));
        }
        if problems.is_empty() { Ok(()) } else { Err(LoadError::new(problems)) }
    }
}
