//! A text with `{expressions}` to fill in.

use crate::base::{Name, Value};
use crate::expr::{Expr, Facts};

#[derive(Clone, Debug)]
pub(crate) struct Template {
    /// The text before the first expression.
    pub(crate) start: Name,
    pub(crate) gaps: Vec<Gap>,
}

#[derive(Clone, Debug)]
pub(crate) struct Gap {
    /// What is written between the braces.
    pub(crate) source: Name,
    pub(crate) value: Expr,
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

impl Template {
    pub(crate) fn fill(&self, facts: &impl Facts) -> Filled {
        let mut filled = Filled { text: self.start.clone(), values: Vec::new(), missing: None };
        if self.gaps.is_empty() {
            return filled;
        }
        let mut text = self.start.to_string();
        for Gap { source, value, after } in &self.gaps {
            let known = filled.values.iter().find(|(known, _)| known == source);
            match known.map(|(_, value)| value.clone()).or_else(|| value.value(facts)) {
                Some(value) => {
                    text += &value.to_string();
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
