//! A whole world, compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use super::behaviour::{Behaviour, Offer};
use super::clip::Clip;
use super::cutscene::CompiledCutscene;
use super::identity::Identity;
use super::kind::{Attributes, Drive, Kind};
use super::memory::{Deed, Speech};
use super::problem::{Place, Problem, SourceFile};
use super::renames::{Renames, current};
use super::scene::Scene;
use super::shock::Shock;
use super::step::Op;
use crate::base::{
    BehaviourId, CutsceneId, DeedId, DriveId, GameId, KindId, LayerId, Name, OfferId, ShockId,
    SpeechId, Table, Type, VarId, WorldClock,
};
use crate::expr::TargetExpr;
use crate::navigation::Level;

#[derive(Debug, Default)]
pub(crate) struct Content {
    pub(crate) sources: Vec<SourceFile>,
    /// The texts of `sources`, compressed for saves.
    pub(crate) packed_sources: OnceLock<Vec<u8>>,
    pub(crate) names: Names,
    pub(crate) renames: Renames,
    pub(crate) identity: Identity,
    pub(crate) kinds: Table<KindId, Kind>,
    pub(crate) drives: Table<DriveId, Drive>,
    pub(crate) offers: Table<OfferId, Offer>,
    pub(crate) behaviours: Table<BehaviourId, Behaviour>,
    pub(crate) layers: Table<LayerId, Layer>,
    pub(crate) shocks: Table<ShockId, Shock>,
    pub(crate) deeds: Table<DeedId, Deed>,
    pub(crate) speeches: Table<SpeechId, Speech>,
    pub(crate) cutscenes: Table<CutsceneId, CompiledCutscene>,
    pub(crate) scene: Scene,
    /// The triangles, once they have been read or handed over.
    pub(crate) level: Option<Arc<Level>>,
    pub(crate) clips: BTreeMap<Name, Clip>,
    pub(crate) game_names: Table<GameId, GameName>,
    pub(crate) has_moods: bool,
    /// Whether it has a passage, or a door that actors open; and whether the `when` of one of those asks the game.
    pub(crate) has_gates: bool,
    pub(crate) gates_ask_game: bool,
    pub(crate) has_transitions: bool,
}

impl Content {
    /// The attributes of each kind, then those of each entry of the scene's `spawn`.
    pub(crate) fn attribute_layers(&self) -> impl Iterator<Item = (KindId, &Attributes)> {
        let spawned = self.scene.spawn_entries.iter().map(|entry| (entry.kind, &entry.attributes));
        self.kinds.ids().map(|kind| (kind, &self.kinds[kind].attributes)).chain(spawned)
    }

    /// The layer of an Opportunity's behaviour.
    pub(crate) fn layer_of(&self, offer: OfferId) -> Option<LayerId> {
        self.behaviours[self.offers[offer].behaviour].layer
    }

    /// The offer that has, or had, this name in `Identity::offers`.
    pub(crate) fn find_offer(&self, name: &str) -> Option<OfferId> {
        let offers = &self.identity.offers_by_name;
        offers.get(name).or_else(|| offers.get(&*self.renames.offer(name))).copied()
    }

    /// The kind that has, or had, this name.
    pub(crate) fn find_kind(&self, name: &str) -> Option<KindId> {
        self.names.kinds.get(current(&self.renames.kinds, name)).copied()
    }

    /// The drive or trait that has, or had, this name for an object with these attributes.
    pub(crate) fn find_object_var<'a>(
        &self,
        name: &str,
        layers: impl Iterator<Item = &'a Attributes>,
    ) -> Option<VarId> {
        let renamed =
            layers.flat_map(|attributes| &attributes.renamed).find(|(former, _)| *former == name);
        let named = || self.names.object_vars.get(name).map(|(var, _)| *var);
        renamed
            .map(|(_, var)| *var)
            .or_else(named)
            .or_else(|| self.renames.object_vars.get(name).copied())
    }

    pub(crate) fn problem(
        &self,
        place: Option<&Place>,
        message: String,
        suggestion: Option<String>,
    ) -> Problem {
        match place {
            Some(place) => Problem::at(&self.sources, place, message, suggestion),
            None => Problem::in_file("the scene", message),
        }
    }
}

/// A layer of behaviours, which run beside an actor's main Goal.
#[derive(Debug)]
pub(crate) struct Layer {
    pub(crate) name: Name,
}

#[derive(Debug, Default)]
pub(crate) struct Names {
    pub(crate) kinds: BTreeMap<Name, KindId>,
    pub(crate) behaviours: BTreeMap<Name, BehaviourId>,
    pub(crate) layers: BTreeMap<Name, LayerId>,
    pub(crate) shocks: BTreeMap<Name, ShockId>,
    pub(crate) deeds: BTreeMap<Name, DeedId>,
    pub(crate) speeches: BTreeMap<Name, SpeechId>,
    pub(crate) cutscenes: BTreeMap<Name, CutsceneId>,
    pub(crate) clocks: BTreeMap<Name, WorldClock>,
    /// By `WorldClock::index`.
    pub(crate) clock_names: Vec<Name>,
    /// Drives and traits.
    pub(crate) object_vars: BTreeMap<Name, (VarId, Type)>,
    pub(crate) world_vars: BTreeMap<Name, (VarId, Type)>,
    /// The values that actors keep for each other object.
    pub(crate) toward: BTreeMap<Name, Type>,
}

impl Names {
    /// A variable's name and type. This is a linear search, so use it only for messages and
    /// listings.
    pub(crate) fn object_var(&self, var: VarId) -> (&str, Type) {
        let found = self.object_vars.iter().find(|(_, (id, _))| *id == var);
        found.map_or(("", Type::Any), |(name, (_, ty))| (name, *ty))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GameRole {
    Value,
    Step,
    Factor,
}

/// A `game.` name that the world uses. The game must register it.
#[derive(Debug)]
pub(crate) struct GameName {
    pub(crate) role: GameRole,
    pub(crate) name: Name,
    pub(crate) place: Place,
}

impl Content {
    /// The targets that these behaviours, and those that they call, go to or act on.
    pub(crate) fn needs_of(
        &self,
        behaviours: impl Iterator<Item = BehaviourId>,
    ) -> impl Iterator<Item = &TargetExpr> {
        let mut open: Vec<_> = behaviours.collect();
        let mut all: BTreeSet<_> = open.iter().copied().collect();
        while let Some(id) = open.pop() {
            open.extend(self.behaviours[id].ops().filter_map(|op| match op {
                Op::Call { behaviour, .. } => all.insert(*behaviour).then_some(*behaviour),
                _ => None,
            }));
        }
        all.into_iter().flat_map(|id| self.behaviours[id].ops()).flat_map(Op::needs)
    }
}

impl Names {
    /// The trait `called`, if any object has it as a text. In a text it stands for the object's name.
    pub(crate) fn called(&self) -> Option<VarId> {
        self.object_vars.get("called").filter(|(_, ty)| *ty == Type::Text).map(|(var, _)| *var)
    }
}
