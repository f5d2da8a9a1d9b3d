//! How the names in an older save lead to today's definitions.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{BehaviourId, Name, VarId};

/// Every `was`, as a map from the earlier name to the current one.
#[derive(Debug, Default)]
pub(crate) struct Renames {
    pub(crate) kinds: BTreeMap<Name, Name>,
    pub(crate) behaviours: BTreeMap<Name, Name>,
    pub(crate) cutscenes: BTreeMap<Name, Name>,
    pub(crate) deeds: BTreeMap<Name, Name>,
    pub(crate) speeches: BTreeMap<Name, Name>,
    pub(crate) toward: BTreeMap<Name, Name>,
    pub(crate) world_vars: BTreeMap<Name, Name>,
    /// Entries of the scene's `spawn`.
    pub(crate) objects: BTreeMap<Name, Name>,
    /// Drives and traits, of whichever kind.
    pub(crate) object_vars: BTreeMap<Name, VarId>,
}

/// What this name has become.
pub(crate) fn current<'a>(renames: &'a BTreeMap<Name, Name>, name: &'a str) -> &'a str {
    renames.get(name).map_or(name, Name::as_str)
}

impl Renames {
    /// For a name from `Identity::offers`.
    pub(crate) fn offer(&self, name: &str) -> String {
        let mut parts: Vec<_> = name.split('\n').collect();
        if let [list, owner, behaviour, _] = &mut parts[..] {
            *behaviour = current(&self.behaviours, behaviour);
            if *list != "reactions" {
                *owner = current(&self.kinds, owner);
            }
        }
        parts.join("\n")
    }
}

/// The behaviours and cut-scenes of an earlier world that can go on running in this one, each by its earlier name and
/// fingerprint. They may differ in names and in the wording of lines, but not in what they do.
#[derive(Clone, Default)]
pub(crate) struct Successors {
    pub(crate) behaviours: BTreeMap<(Name, u64), BehaviourId>,
    pub(crate) cutscenes: BTreeSet<(Name, u64)>,
}
