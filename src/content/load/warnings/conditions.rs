//! Conditions that are never true.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::drives::{Drives, Range};
use crate::base::VarId;
use crate::content::library::Names;
use crate::content::load::report::Report;
use crate::content::problem::Place;
use crate::expr::Expr;

/// The drives that one message names.
const NAMED: usize = 4;

pub(super) fn warn(conditions: &[(Place, Expr)], drives: &Drives, names: &Names, report: &Report) {
    for (place, condition) in conditions.iter().take_while(|_| !report.is_full()) {
        let holds_within =
            |ranges: &BTreeMap<VarId, Range>| condition.may_hold(&|var| ranges.get(&var).copied());
        if holds_within(&drives.reaches) {
            continue;
        }
        let cause = if holds_within(&drives.limits) {
            let ranges = described(condition, &drives.reaches, names);
            format!(
                "{ranges}; change it with a `rate` or a step, or add it to `sets` in `[game]` if the game does"
            )
        } else if holds_within(&BTreeMap::new()) {
            let ranges = described(condition, &drives.limits, names);
            format!("{ranges}; change the test, or the drive's `min` or `max`")
        } else {
            "no values pass all its tests; look at each bound, and at each `and` that may be an `or`"
                .to_owned()
        };
        report.add(place.clone(), format!("this Condition is never true: {cause}").into());
    }
}

/// The range of each drive that the Condition was refused on.
fn described(condition: &Expr, ranges: &BTreeMap<VarId, Range>, names: &Names) -> String {
    let read = RefCell::new(Vec::new());
    condition.may_hold(&|var| ranges.get(&var).copied().inspect(|_| read.borrow_mut().push(var)));
    // It gave up at the last one that it read.
    let mut seen = BTreeSet::new();
    let read = read.into_inner().into_iter().rev().filter(|var| seen.insert(*var));
    let described = read.take(NAMED).map(|var| match (names.object_var(var).0, ranges[&var]) {
        (name, (least, most)) if least == most => format!("`{name}` stays at {least}"),
        (name, (least, most)) => format!("`{name}` stays from {least} to {most}"),
    });
    described.collect::<Vec<_>>().join(", and ")
}
