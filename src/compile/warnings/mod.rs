//! Warnings: what is allowed, but is probably a mistake. When in doubt, there is no warning. We
//! assume that the game may spawn any kind, raise any Shock, play any cut-scene, and set any trait
//! or world variable to anything. It orders behaviours and sets drives only as `[game]` says.

mod behaviours;
mod casting;
mod conditions;
mod drives;
mod memory;
mod objects;
mod passages;
mod schedules;
mod targets;
mod texts;

use crate::content::Content;
use crate::reader::{Diagnostics, Tables, WarningNotes};
use drives::DriveRanges;
use objects::PossibleObjects;
pub(super) use passages::warn_at_passage;

pub(super) fn find(
    tables: &Tables,
    content: &Content,
    notes: &WarningNotes,
    diagnostics: &Diagnostics,
) {
    behaviours::warn(&tables.behaviours, content, &notes.performed);
    schedules::warn(&tables.kinds, content);
    memory::warn(tables, content, notes, diagnostics);
    texts::warn(notes, diagnostics);
    let drives = DriveRanges::analyse(content, &notes.set_by_game);
    let objects = PossibleObjects::analyse(content, notes);
    targets::warn(&notes.object_targets, &objects, content, diagnostics);
    passages::warn_of_exits(&notes.exits, content, diagnostics);
    casting::warn(tables, &notes.cutscene_starts, &objects, content, diagnostics);
    objects.warn_of_changes(&notes.object_changes, diagnostics);
    objects::warn_of_readers(notes, content, diagnostics);
    drives.warn(&notes.drives, &objects.despawned(), diagnostics);
    drives.warn_of_assignments(&notes.assignments, diagnostics);
    conditions::warn(&notes.conditions, &drives, content, diagnostics);
}
