//! Formats an Explanation as text.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::{Candidate, Explanation, Factor, Objection, Occasion};
use crate::base::Value;
use crate::base::printable;

/// The column of names grows no wider than this.
const MAX_NAME_WIDTH: usize = 36;

/// Significant digits: for reading, for checking arithmetic, and for telling any two numbers apart.
const SHORT_DIGITS: u32 = 3;
const MEDIUM_DIGITS: u32 = 6;
const EXACT_DIGITS: u32 = 17;

/// Rounds to `digits` significant digits, but keeps every digit before the point, below 1e9.
fn rounded(number: f64, digits: u32) -> String {
    let short = format!("{number:.*e}", digits as usize - 1);
    match number.abs() {
        0.0 => "0".to_owned(),
        size @ 1e-3..1e9 if size >= 10_u64.pow(digits - 1) as f64 => format!("{number:.0}"),
        1e-3..1e9 => short.parse().map_or(String::new(), |short: f64| short.to_string()),
        _ => short,
    }
}

pub(super) fn brief(number: f64) -> String {
    rounded(number, SHORT_DIGITS)
}

fn title(behaviours: &str, candidate: &Candidate) -> String {
    let shock = candidate.shock.iter().map(|shock| format!("Shock {shock}"));
    let layer = candidate.layer.iter().map(|layer| format!("layer {layer}"));
    let object = candidate.object_name.iter().map(ToString::to_string);
    let about: Vec<_> = object.chain(shock).chain(layer).collect();
    if about.is_empty() {
        behaviours.into()
    } else {
        format!("{behaviours} ({})", about.join(", "))
    }
}

fn formula(candidate: &Candidate) -> String {
    let factors: Vec<_> = candidate.factors.iter().map(Factor::to_string).collect();
    let urgency =
        (candidate.urgency != 0.0).then(|| format!("urgency {}", brief(candidate.urgency.into())));
    let motives = candidate.motives.iter().map(ToString::to_string);
    [factors.join(" * ")].into_iter().chain(urgency).chain(motives).collect::<Vec<_>>().join("; ")
}

fn line(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    write!(f, "\n{}", printable(text.trim_end()))
}

impl Explanation {
    fn write_odds(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let possible = self.candidates.iter().filter(|it| it.dropped.is_none());
        let mut rows: Vec<_> = possible
            .map(|it| (it.chosen, it.chance, title(&it.behaviour, it), formula(it)))
            .collect();
        let is_chosen = self.occasion != Occasion::Asked && self.chosen().is_none();
        let nothing = if self.occasion == Occasion::Interruption { "carry on" } else { "nothing" };
        let main = self.candidates.iter().filter(|it| it.dropped.is_none() && it.layer.is_none());
        rows.insert(main.count(), (is_chosen, self.nothing, nothing.to_owned(), String::new()));
        let widths = rows.iter().map(|(_, _, title, _)| title.chars().count());
        let width = widths.max().unwrap_or(0).min(MAX_NAME_WIDTH);
        rows.iter().try_for_each(|(is_chosen, chance, title, formula)| {
            let (mark, percent) = (if *is_chosen { '>' } else { ' ' }, 100.0 * chance);
            line(f, &format!("{mark} {percent:5.1}%  {title:width$}  {formula}"))
        })
    }

    /// Candidates with the same object and the same objection share a line.
    fn write_dropped(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut groups = BTreeMap::<_, (&Candidate, Vec<&str>)>::new();
        for candidate in &self.candidates {
            if let Some(why) = &candidate.dropped {
                let filter = why.cause.filter();
                let about = (&candidate.layer, &candidate.object_name, &candidate.shock);
                let group = groups.entry((filter as u8, filter.as_str(), about, why.to_string()));
                group.or_insert((candidate, Vec::new())).1.push(&candidate.behaviour);
            }
        }
        let mut heading = "";
        for ((_, filter, _, why), (first, behaviours)) in groups {
            if std::mem::replace(&mut heading, filter) != filter {
                line(f, &format!("Dropped by the {filter} filter:"))?;
            }
            line(f, &format!("  {}: {why}", title(&behaviours.join(", "), first)))?;
        }
        Ok(())
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let actor = printable(&self.actor_name);
        let heading = match self.occasion {
            Occasion::Asked => "would choose among",
            Occasion::Next => "chose among",
            Occasion::Interruption => "was interrupted, and chose among",
        };
        write!(f, "At {:.2} s, {actor} {heading}:", self.time)?;
        self.write_odds(f)?;
        self.write_dropped(f)
    }
}

impl Display for Factor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, brief(self.value))
    }
}

impl Objection {
    /// The fewest digits at which rounding changes no comparison between two values, or with a number in the
    /// expression.
    fn digits(&self) -> u32 {
        let expression = self.expression.as_deref().unwrap_or_default();
        let words = expression.split(|c: char| !c.is_alphanumeric() && c != '.');
        let bounds = words.filter_map(|word| word.parse::<f64>().ok()).flat_map(|it| [it, -it]);
        let bounds: Vec<_> = bounds.map(|bound| (bound, bound)).collect();
        let keeps_order = |digits: &u32| {
            let numbers = self.values.iter().filter_map(|(_, value)| match value {
                Some(Value::Number(it)) => Some((*it, rounded(*it, *digits).parse().ok()?)),
                _ => None,
            });
            let numbers: Vec<(f64, f64)> = numbers.collect();
            numbers.iter().all(|(real, shown)| {
                let mut others = numbers.iter().chain(&bounds);
                others.all(|other| real.partial_cmp(&other.0) == shown.partial_cmp(&other.1))
            })
        };
        // With arithmetic, the threshold is not a number in the expression, so show more digits.
        let has_arithmetic =
            [" + ", " - ", "*", "/", "%"].iter().any(|sign| expression.contains(sign));
        let fewest = if has_arithmetic { MEDIUM_DIGITS } else { SHORT_DIGITS };
        (fewest..EXACT_DIGITS).find(keeps_order).unwrap_or(EXACT_DIGITS)
    }

    /// The expression and the values, to follow a phrase.
    pub(crate) fn details(&self) -> String {
        let expression = self.expression.as_ref().map(|it| format!(": {it}")).unwrap_or_default();
        let digits = self.digits();
        let values = self.values.iter().map(|(name, value)| match value {
            None => format!("{name} is missing"),
            Some(Value::Number(number)) => format!("{name} = {}", rounded(*number, digits)),
            Some(Value::Text(text)) => format!("{name} = '{text}'"),
            Some(value) => format!("{name} = {value}"),
        });
        let values: Vec<_> = values.collect();
        if values.is_empty() { expression } else { format!("{expression} ({})", values.join(", ")) }
    }
}

impl Display for Objection {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.cause.phrase(), self.details())
    }
}
