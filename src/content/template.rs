//! A text with `{expressions}` to fill in.

use crate::base::{Name, Time, Value};
use crate::expr::{Expr, Facts};

#[derive(Clone, Debug)]
pub(crate) struct Template<T = Expr> {
    /// The text before the first expression.
    pub(crate) start: Name,
    pub(crate) gaps: Vec<Gap<T>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Gap<T = Expr> {
    /// What is written between the braces.
    pub(crate) source: Name,
    pub(crate) value: T,
    /// The text up to the next expression.
    pub(crate) after: Name,
}

pub(crate) struct Filled {
    pub(crate) text: Name,
    /// Each value, under what is written between its braces.
    pub(crate) values: Vec<(Name, Value)>,
    /// The first expression that had no value. It stays in the text as it is written.
    pub(crate) missing: Option<Name>,
}

impl Filled {
    /// The time to read it as a subtitle: one second, plus about 17 characters per second.
    pub(crate) fn reading_time(&self) -> Time {
        Time::millis(1000 + 60 * self.text.chars().count() as u64)
    }
}

impl Template {
    pub(crate) fn fill(&self, facts: &impl Facts) -> Filled {
        self.fill_with(|expr| expr.value(facts))
    }
}

impl<T> Template<T> {
    pub(crate) fn fill_with(&self, value_of: impl Fn(&T) -> Option<Value>) -> Filled {
        let mut filled = Filled { text: self.start.clone(), values: Vec::new(), missing: None };
        if self.gaps.is_empty() {
            return filled;
        }
        let mut text = self.start.to_string();
        for Gap { source, value, after } in &self.gaps {
            let known = filled.values.iter().find(|(known, _)| known == source);
            match known.map(|(_, value)| value.clone()).or_else(|| value_of(value)) {
                Some(value) => {
                    text += &shown(&value);
                    filled.values.extend(known.is_none().then(|| (source.clone(), value)));
                }
                None => {
                    text += &format!("{{{source}}}");
                    filled.missing.get_or_insert_with(|| source.clone());
                }
            }
            text += after;
        }
        Filled { text: text.into(), ..filled }
    }
}

/// A player is shown two decimals at most.
fn shown(value: &Value) -> String {
    match value {
        // Adding 0 turns -0 into 0.
        Value::Number(number) if number.abs() < 1e12 => {
            ((number * 100.0).round() / 100.0 + 0.0).to_string()
        }
        _ => value.to_string(),
    }
}
