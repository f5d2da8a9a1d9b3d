//! Works out what each behaviour's object can be, and warns of steps that need something which that
//! object lacks.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::base::{BehaviourId, KindId, Name, VarId};
use crate::content::Content;
use crate::content::Place;
use crate::content::{Change, Kind, Op};
use crate::expr::{Finds, TargetExpr};
use crate::reader::Diagnostics;
use crate::reader::WarningNotes;

/// A check gives up, with no warning, if it would have to look at more kinds than this.
pub(super) const MAX_KINDS: usize = 256;

/// Where an object comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// There is no object.
    Nowhere,
    Point,
    /// Not a real origin. It marks that a `when` or an `if` may be checking for a missing object.
    Guarded,
    Anywhere,
    Kind(KindId),
    /// That kind, or one `like` it.
    Like(KindId),
    PartOf(KindId),
    ObjectOf(BehaviourId),
}

pub(super) struct PossibleObjects<'a> {
    content: &'a Content,
    placed: FxHashMap<&'a Name, KindId>,
    /// A graph: the origins that each `Like`, `PartOf` and `ObjectOf` expands to.
    edges: BTreeMap<Origin, BTreeSet<Origin>>,
}

impl<'a> PossibleObjects<'a> {
    pub(super) fn analyse(content: &'a Content, notes: &WarningNotes) -> Self {
        let placed = (content.scene.spawn_entries.iter())
            .flat_map(|placed| placed.names.iter().map(|name| (name, placed.kind)));
        let mut objects = Self { content, placed: placed.collect(), edges: BTreeMap::new() };
        let reactions = content.shocks.iter().flat_map(|shock| &shock.offers);
        for id in reactions.map(|id| &content.offers[*id].behaviour).chain(&notes.performed) {
            objects.add(Origin::ObjectOf(*id), Origin::Anywhere);
        }
        for id in content.cutscenes.iter().flat_map(|script| &script.tracks) {
            objects.add(Origin::ObjectOf(*id), Origin::Nowhere);
        }
        for id in &notes.guarded {
            objects.add(Origin::ObjectOf(*id), Origin::Guarded);
        }
        content.kinds.ids().for_each(|id| objects.add_kind(id));
        content.behaviours.ids().for_each(|id| objects.add_behaviour(id));
        objects
    }

    fn add(&mut self, from: Origin, to: Origin) {
        self.edges.entry(from).or_default().insert(to);
    }

    fn add_kind(&mut self, id: KindId) {
        let content = self.content;
        let kind = &content.kinds[id];
        for ancestor in &kind.lineage {
            self.add(Origin::Like(*ancestor), Origin::Kind(id));
        }
        for part in &kind.parts {
            self.add(Origin::PartOf(id), Origin::Kind(part.kind));
            self.add(Origin::PartOf(id), Origin::PartOf(part.kind));
        }
        for offer in &kind.offers {
            self.add(Origin::ObjectOf(content.offers[*offer].behaviour), Origin::Kind(id));
        }
        for task in kind.tasks.iter().map(|id| &content.offers[*id]) {
            let origin = task.object.as_ref().map(|target| self.origin(target, Origin::Nowhere));
            self.add(Origin::ObjectOf(task.behaviour), origin.unwrap_or(Origin::Nowhere));
        }
    }

    fn add_behaviour(&mut self, id: BehaviourId) {
        let behaviour = &self.content.behaviours[id];
        if let Some(parent) = behaviour.parent.filter(|_| behaviour.takes_over) {
            self.add(Origin::ObjectOf(id), Origin::ObjectOf(parent));
        }
        // In a partner's steps, the object is the actor who invited it.
        let own = if behaviour.partner.is_some() { Origin::Anywhere } else { Origin::ObjectOf(id) };
        for op in behaviour.ops() {
            if let Op::Call { behaviour: next, object, .. } | Op::Next(next, object) = op {
                let origin = object.as_ref().map_or(own, |target| self.origin(target, own));
                self.add(Origin::ObjectOf(*next), origin);
            }
        }
    }

    /// The origin of `target`. The argument `object` is the origin to use for the target `object`.
    fn origin(&self, target: &TargetExpr, object: Origin) -> Origin {
        match target {
            TargetExpr::Point(_) => Origin::Point,
            TargetExpr::Object => object,
            TargetExpr::Finder(call) => match call.signature.info.finds {
                Finds::Point => Origin::Point,
                Finds::ObjectOfKind => call.kind().map_or(Origin::Anywhere, Origin::Like),
                Finds::Prop => Origin::Anywhere,
            },
            TargetExpr::Named(name) => {
                self.placed.get(name).map_or(Origin::Anywhere, |kind| Origin::Kind(*kind))
            }
            _ => Origin::Anywhere,
        }
    }

    /// These origins and all that they lead to. `None` if that means following more than `max_links`
    /// links.
    fn follow(&self, mut open: Vec<Origin>, mut max_links: usize) -> Option<BTreeSet<Origin>> {
        let mut found = BTreeSet::new();
        while let Some(origin) = open.pop() {
            if found.insert(origin)
                && let Some(edges) = self.edges.get(&origin)
            {
                max_links = max_links.checked_sub(edges.len())?;
                open.extend(edges);
            }
        }
        Some(found)
    }

    /// Whether the behaviour is used, but never has an object or a point.
    pub(super) fn is_always_missing(&self, id: BehaviourId) -> bool {
        self.follow(vec![Origin::ObjectOf(id)], MAX_KINDS).is_some_and(|origins| {
            origins.contains(&Origin::Nowhere)
                && origins.iter().all(|it| matches!(it, Origin::Nowhere | Origin::ObjectOf(_)))
        })
    }

    /// Whether a target in the steps of `owner` can only resolve to a prop or a point.
    pub(super) fn is_never_actor(&self, target: &TargetExpr, owner: Option<BehaviourId>) -> bool {
        if matches!(target, TargetExpr::Finder(call) if call.signature.info.finds == Finds::Prop) {
            return true;
        }
        let origin = self.origin(target, owner.map_or(Origin::Anywhere, Origin::ObjectOf));
        self.follow(vec![origin], MAX_KINDS).is_some_and(|origins| {
            (origins.contains(&Origin::Point) || kinds_among(&origins).next().is_some())
                && !origins.contains(&Origin::Anywhere)
                && !origins.contains(&Origin::Guarded)
                && kinds_among(&origins).all(|kind| !self.content.kinds[kind].actor)
        })
    }

    pub(super) fn is_placed(&self, name: &Name) -> bool {
        self.placed.contains_key(name)
    }

    /// The kinds that a step may despawn. A target that could be anything is taken to be any prop.
    pub(super) fn despawned(&self) -> BTreeSet<KindId> {
        let Content { behaviours, kinds, offers, .. } = self.content;
        let (mut targets, mut despawns_self) = (Vec::new(), BTreeSet::new());
        for id in behaviours.ids() {
            for change in behaviours[id].ops().flat_map(Op::changes) {
                let Change::Despawns(target) = change else { continue };
                if let TargetExpr::Actor = target {
                    despawns_self.insert(id);
                } else {
                    targets.push(self.origin(target, Origin::ObjectOf(id)));
                }
            }
        }
        let hit = self.follow(targets, usize::MAX).unwrap_or_default();
        let wholes = kinds.ids().filter(|id| {
            hit.contains(&Origin::Kind(*id))
                || (hit.contains(&Origin::Anywhere) && !kinds[*id].actor)
                || kinds[*id]
                    .tasks
                    .iter()
                    .any(|task| despawns_self.contains(&offers[*task].behaviour))
        });
        let with_parts = wholes.flat_map(|id| [Origin::Kind(id), Origin::PartOf(id)]).collect();
        kinds_among(&self.follow(with_parts, usize::MAX).unwrap_or_default()).collect()
    }

    pub(super) fn warn_of_changes(
        &self,
        changes: &[(Place, BehaviourId, VarId)],
        diagnostics: &Diagnostics,
    ) {
        let content = self.content;
        let mut owned = BTreeSet::new();
        for (kind, attributes) in content.attribute_layers() {
            owned.extend(attributes.traits.iter().map(|(var, _)| (kind, *var)));
            owned.extend(attributes.drives.iter().map(|id| (kind, content.drives[*id].var)));
        }
        for (place, id, var) in changes.iter().take_while(|_| !diagnostics.is_full()) {
            let Some(origins) = self.follow(vec![Origin::ObjectOf(*id)], MAX_KINDS) else {
                continue;
            };
            let has_it = |kind| Kind::is_temperament(*var) || owned.contains(&(kind, *var));
            let has_object = kinds_among(&origins).next().is_some();
            // Skip an unused behaviour, which has its own warning. Also skip one with no object if
            // a `when` or an `if` may be checking for that.
            let may_lack_object =
                origins.contains(&Origin::Nowhere) || origins.contains(&Origin::Point);
            let is_used = has_object || (may_lack_object && !origins.contains(&Origin::Guarded));
            if !is_used || origins.contains(&Origin::Anywhere) || kinds_among(&origins).any(has_it)
            {
                continue;
            }
            let (behaviour, (name, _)) =
                (&content.behaviours[*id].name, content.names.object_var(*var));
            let message = if has_object {
                format!(
                    "no object of `{behaviour}` has `{name}`: write `{name}` for the actor's own, or add it to the `traits` or `drives` of the object's kind"
                )
            } else {
                format!(
                    "`{behaviour}` never has an object: write `{name}` for the actor's own, or give an `object` to the Task or step that leads to it"
                )
            };
            diagnostics.add(place.clone(), message.into());
        }
    }
}

fn kinds_among(origins: &BTreeSet<Origin>) -> impl Iterator<Item = KindId> {
    origins.iter().filter_map(|it| if let Origin::Kind(kind) = it { Some(*kind) } else { None })
}

/// Warns of expressions that read the object in a Task, a sensor or a cut-scene that has none.
pub(super) fn warn_of_readers(notes: &WarningNotes, content: &Content, diagnostics: &Diagnostics) {
    for (place, owner) in &notes.stray_object_readers {
        let message = format!(
            "{owner} has no object of its own, so `distance`, `affection` and all about `object` can be missing: name the object, or use `near(…)`"
        );
        diagnostics.add(place.clone(), message.into());
    }
    let tasks: BTreeSet<_> = content.kinds.iter().flat_map(|kind| &kind.tasks).collect();
    for (place, id) in notes.object_readers.iter().filter(|(_, id)| tasks.contains(id)) {
        let task = &content.offers[*id];
        if task.object.is_none() && !content.behaviours[task.behaviour].takes_over {
            let message = "this Task has no object, so `distance`, `affection` and all about `object` are missing: give it an `object`, or move it to a kind's `offers`";
            diagnostics.add(place.clone(), message.to_owned().into());
        }
    }
}
