//! Where each drive can go, and those that go one way only.
//!
//! A step can reach a drive of any object, so all drives of one name are taken together.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{DriveId, Value, VarId};
use crate::content::kind::Drive;
use crate::content::library::Content;
use crate::content::load::report::Report;
use crate::content::problem::Place;
use crate::content::step::{Amount, Effect, Op, Target};
use crate::expr::{Expr, Var, Who};

/// The least and the most.
pub(super) type Range = (f64, f64);

const EMPTY: Range = (f64::MAX, f64::MIN);
const WHOLE: Range = (f64::MIN, f64::MAX);

fn widen(range: &mut Range, (least, most): Range) {
    *range = (range.0.min(least), range.1.max(most));
}

/// All that is done to the drives of one name.
#[derive(Clone, Copy)]
struct Changes {
    set_to: Range,
    added: Range,
    /// What sensors and moods add to the rate.
    pushed: Range,
}

impl Changes {
    const NONE: Self = Self { set_to: EMPTY, added: EMPTY, pushed: EMPTY };

    /// Whether time alone takes it down, and up.
    fn drifts(&self, drive: &Drive) -> (bool, bool) {
        (drive.rate < 0.0 || self.pushed.0 < 0.0, drive.rate > 0.0 || self.pushed.1 > 0.0)
    }

    /// The lowest and the highest value that anything takes it to, from wherever it is.
    fn ends(&self, drive: &Drive) -> Range {
        let (falls, rises) = self.drifts(drive);
        let within = |value: f64| value.max(drive.min).min(drive.max);
        (
            if falls || self.added.0 < 0.0 { drive.min } else { within(self.set_to.0) },
            if rises || self.added.1 > 0.0 { drive.max } else { within(self.set_to.1) },
        )
    }
}

pub(super) struct Drives<'a> {
    content: &'a Content,
    changes: BTreeMap<VarId, Changes>,
    /// From `min` to `max`. A name that is also some object's trait has none.
    pub(super) limits: BTreeMap<VarId, Range>,
    /// The part of that which it can come to.
    pub(super) reaches: BTreeMap<VarId, Range>,
}

impl<'a> Drives<'a> {
    pub(super) fn study(content: &'a Content, set_by_game: &[VarId]) -> Self {
        let placed = content.scene.placements.iter().map(|placement| &placement.nature);
        let natures = content.kinds.iter().map(|kind| &kind.nature).chain(placed);
        let traits: BTreeSet<_> =
            natures.flat_map(|nature| &nature.traits).map(|(var, _)| *var).collect();
        let changes = changes(content, set_by_game);
        let (mut limits, mut reaches) = (BTreeMap::new(), BTreeMap::new());
        for drive in content.drives.iter().filter(|drive| !traits.contains(&drive.var)) {
            widen(limits.entry(drive.var).or_insert(EMPTY), (drive.min, drive.max));
            let reach = reaches.entry(drive.var).or_insert(EMPTY);
            widen(reach, (drive.start, drive.start));
            widen(reach, changes.get(&drive.var).unwrap_or(&Changes::NONE).ends(drive));
        }
        Self { content, changes, limits, reaches }
    }

    pub(super) fn warn(&self, written: &[(Place, DriveId)], report: &Report) {
        let mut settled = ended_by_despawn(self.content);
        for (place, id) in written.iter().take_while(|_| !report.is_full()) {
            let drive = &self.content.drives[*id];
            let changes = self.changes.get(&drive.var).unwrap_or(&Changes::NONE);
            let (lowest, highest) = changes.ends(drive);
            let (moves, end, undo) = match changes.drifts(drive) {
                (false, true) if lowest == drive.max => ("rises", drive.max, "lower"),
                (true, false) if highest == drive.min => ("falls", drive.min, "raise"),
                _ => continue,
            };
            if !drive.is_one_way && drive.min < drive.max && settled.insert(drive.var) {
                let (name, _) = self.content.names.object_var(drive.var);
                let message = format!(
                    "nothing resets `{name}`, so it {moves} to {end} and stays there: {undo} it with a `set` or `add` step, add it to `sets` in `[game]` if the game does, or give it `one_way = true`"
                );
                report.add(place.clone(), message.into());
            }
        }
    }
}

/// The drives of what its own Opportunities despawn, as fruit that ripens until it is eaten.
fn ended_by_despawn(content: &Content) -> BTreeSet<VarId> {
    let despawning = |who: Who| -> BTreeSet<_> {
        let is_end =
            |op: &Op| matches!(op, Op::Effect(Effect::Despawn(Target::Who(gone))) if *gone == who);
        content.behaviours.ids().filter(|id| content.behaviours[*id].ops().any(is_end)).collect()
    };
    let (ends_actor, ends_object) = (despawning(Who::Actor), despawning(Who::Object));
    let ended = content.kinds.iter().filter(|kind| {
        [(&kind.tasks, &ends_actor), (&kind.offers, &ends_object)].iter().any(|(offers, ends)| {
            offers.iter().any(|id| ends.contains(&content.offers[*id].behaviour))
        })
    });
    ended.flat_map(|kind| &kind.nature.drives).map(|id| content.drives[*id].var).collect()
}

fn changes(content: &Content, set_by_game: &[VarId]) -> BTreeMap<VarId, Changes> {
    let mut all = BTreeMap::new();
    let mut note = |var: VarId, way: fn(&mut Changes) -> &mut Range, range: Range| {
        widen(way(all.entry(var).or_insert(Changes::NONE)), range);
    };
    for var in set_by_game {
        note(*var, |changes| &mut changes.set_to, WHOLE);
    }
    for op in content.behaviours.iter().flat_map(|behaviour| behaviour.ops()) {
        match op {
            Op::Effect(Effect::Set(Var::Of(_, var), to)) => {
                note(*var, |changes| &mut changes.set_to, range_of(to));
            }
            Op::Effect(Effect::Add(Var::Of(_, var), by)) => {
                note(*var, |changes| &mut changes.added, range_of(by));
            }
            _ => {}
        }
    }
    for kind in content.kinds.iter() {
        let sensed = kind.motives.sensors.iter().map(|sensor| (sensor.drive, sensor.rate));
        for (var, rate) in kind.mood.iter().flat_map(|mood| &mood.drives).copied().chain(sensed) {
            note(var, |changes| &mut changes.pushed, (rate.into(), rate.into()));
        }
    }
    all
}

fn range_of(amount: &Amount) -> Range {
    match amount {
        Amount::Between(least, most) => (*least, *most),
        Amount::Of(Expr::Constant(Value::Number(number))) => (*number, *number),
        Amount::Of(_) => WHOLE,
    }
}
