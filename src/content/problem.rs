//! What is wrong with a world, and where.

use std::fmt;
use std::ops::Range;

/// One file of a world.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// Some bytes of one [`Source`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) file: usize,
    pub(crate) span: Range<usize>,
}

/// Characters shown on each side of a mistake in a long line.
const CONTEXT: usize = 60;

/// One mistake in a world. It displays as `FILE:LINE:COLUMN`, the cause, and the offending text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    file: String,
    position: Option<(usize, usize)>,
    message: String,
    suggestion: Option<String>,
    /// The line, as what is before the mistake, the mistake, and what is after.
    excerpt: [String; 3],
}

impl Problem {
    pub(crate) fn in_file(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            position: None,
            message: message.to_string(),
            suggestion: None,
            excerpt: Default::default(),
        }
    }

    pub(crate) fn at(
        sources: &[Source],
        place: &Place,
        message: String,
        suggestion: Option<String>,
    ) -> Self {
        let Source { name, text } = &sources[place.file];
        let (before, rest) = text.split_at(text.floor_char_boundary(place.span.start));
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.lines().next().unwrap_or_default();
        let (mistake, after) = rest.split_at(rest.floor_char_boundary(place.span.len()));
        let column = before.chars().count();
        let shown = |text: &str, skipped: usize| {
            let printable = |c: char| if c.is_control() { ' ' } else { c };
            text.chars().skip(skipped).take(CONTEXT).map(printable).collect::<String>()
        };
        Self {
            position: Some((line, column + 1)),
            suggestion,
            excerpt: [
                shown(before, column.saturating_sub(CONTEXT)),
                shown(mistake, 0),
                shown(after, 0),
            ],
            ..Self::in_file(name, message)
        }
    }

    /// The file's path, or the name given to a text in memory.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1. A problem with a whole file has none.
    pub fn line(&self) -> Option<usize> {
        self.position.map(|(line, _)| line)
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What was probably meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((line, column)) = self.position else {
            return write!(f, "{}: {}", self.file, self.message);
        };
        let [before, mistake, after] = &self.excerpt;
        let indent = " ".repeat(before.chars().count());
        let marks = "^".repeat(mistake.chars().count().max(1));
        writeln!(f, "{}:{line}:{column}: {}", self.file, self.message)?;
        write!(f, "    {before}{mistake}{after}\n    {indent}{marks}")?;
        self.suggestion.iter().try_for_each(|word| write!(f, " did you mean `{word}`?"))
    }
}

/// Why a world was refused: all its [`Problem`]s, in the order of its files.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    problems: Vec<Problem>,
}

impl LoadError {
    pub(crate) fn new(problems: Vec<Problem>) -> Self {
        Self { problems }
    }

    /// At least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl From<Problem> for LoadError {
    fn from(problem: Problem) -> Self {
        Self::new(vec![problem])
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problems.iter().enumerate().try_for_each(|(index, problem)| {
            write!(f, "{}{problem}", if index == 0 { "" } else { "\n\n" })
        })
    }
}

/// As `Display`, because `?` in `main` and `unwrap` show this form.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}
