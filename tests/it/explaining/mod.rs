//! Explanations and the report.

mod causes;
#[cfg(feature = "cli")]
mod command_line;
mod endings;
mod harmless;
mod keeping;
mod odds;

use drama_princess::explain::Candidate;
use drama_princess::{Event, EventKind, Explanation};

#[track_caller]
fn candidate<'a>(why: &'a Explanation, behaviour: &str, object: Option<&str>) -> &'a Candidate {
    let is_it = |it: &&Candidate| it.behaviour == behaviour && it.object_name.as_deref() == object;
    why.candidates.iter().find(is_it).unwrap_or_else(|| panic!("no {behaviour} in {why}"))
}

fn explanation(event: &Event) -> Option<&Explanation> {
    if let EventKind::Explanation { explanation, .. } = &event.kind {
        Some(explanation)
    } else {
        None
    }
}

/// What holds of every Explanation.
#[track_caller]
fn assert_sound(why: &Explanation) {
    // Each layer has a lottery of its own, which comes after the main one.
    let main = why.candidates.iter().filter(|it| it.layer.is_none());
    let total = main.map(|it| it.chance).sum::<f64>() + why.nothing;
    assert!((total - 1.0).abs() < 1e-9, "{total} in {why}");
    assert!(
        why.candidates.is_sorted_by(|a, b| a.layer != b.layer || a.chance >= b.chance),
        "{why}"
    );
    for it in &why.candidates {
        assert_eq!(it.dropped.is_none(), it.chance > 0.0, "{it:?}");
        assert_eq!(it.dropped.is_some(), it.factors.is_empty(), "{it:?}");
        assert!(!it.chosen || it.chance > 0.0, "{it:?}");
    }
}
