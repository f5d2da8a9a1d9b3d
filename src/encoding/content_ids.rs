//! Content is stored by name, because its ids change when a world is edited.

use std::collections::BTreeMap;

use super::reader::Reader;
use crate::base::{
    BehaviourId, CutsceneId, DeedId, GameId, Id, KindId, LayerId, Name, OfferId, ShockId, SpeechId,
};
use crate::content::{Content, GameRole, current};

/// The id, or else a placeholder in a value that is dropped.
fn or_drop<I: Id>(id: Option<I>, reader: &mut Reader) -> I {
    id.unwrap_or_else(|| {
        reader.drop_value();
        I::from_index(0)
    })
}

fn find<I: Id>(ids: &BTreeMap<Name, I>, renames: &BTreeMap<Name, Name>, reader: &mut Reader) -> I {
    or_drop(ids.get(current(renames, &reader.name())).copied(), reader)
}

stored_as!(KindId: KindId, |id, writer| writer.name(&writer.content.kinds[*id].name),
    |reader| find(&reader.content.names.kinds, &reader.content.renames.kinds, reader));
stored_as!(ShockId: ShockId, |id, writer| writer.name(&writer.content.shocks[*id].name),
    |reader| find(&reader.content.names.shocks, &BTreeMap::new(), reader));
stored_as!(DeedId: DeedId, |id, writer| writer.name(&writer.content.deeds[*id].name), |reader| {
    let (name, Content { names, renames, .. }) = (reader.name(), reader.content);
    let id = names.deeds.get(current(&renames.deeds, &name)).copied();
    reader.missing.extend(id.is_none().then_some(("deed", name)));
    or_drop(id, reader)
});
stored_as!(SpeechId: SpeechId, |id, writer| writer.name(&writer.content.speeches[*id].name),
    |reader| find(&reader.content.names.speeches, &reader.content.renames.speeches, reader));
stored_as!(LayerId: LayerId, |id, writer| writer.name(&writer.content.layers[*id].name),
    |reader| find(&reader.content.names.layers, &BTreeMap::new(), reader));
stored_as!(CutsceneId: CutsceneId, |id, writer| writer.name(&writer.content.cutscenes[*id].name),
    |reader| find(&reader.content.names.cutscenes, &reader.content.renames.cutscenes, reader));
stored_as!(BehaviourId: BehaviourId, |id, writer| writer.name(&writer.content.identity.behaviours[*id].0),
    |reader| find(&reader.content.identity.behaviours_by_name, &reader.content.renames.behaviours, reader));
stored_as!(OfferId: OfferId, |id, writer| writer.name(&writer.content.identity.offers[*id]),
    |reader| or_drop(reader.content.find_offer(&reader.name()), reader));
stored_as!(GameId: GameId, |id, writer| writer.name(&writer.content.game_names[*id].name), |reader| {
    let (name, known) = (reader.name(), &reader.content.game_names);
    let id = known.ids().find(|id| known[*id].role == GameRole::Step && known[*id].name == name);
    or_drop(id, reader)
});

/// A behaviour that is running. If it has been edited or removed, it comes back as `lost_behaviour`.
pub(crate) struct RunningBehaviour;
stored_as!(RunningBehaviour: BehaviourId,
|id, writer| <(Name, u64)>::write(&writer.content.identity.behaviours[*id], writer),
|reader| {
    let (stored, Content { identity, renames, .. }) = (<(Name, u64)>::read(reader), reader.content);
    let id = identity.behaviours_by_name.get(current(&renames.behaviours, &stored.0));
    let id = id.filter(|id| identity.behaviours[**id].1 == stored.1);
    // A track's name begins with that of its cut-scene.
    let track = || {
        let (cutscene, role) = stored.0.split_once('\n')?;
        let name = format!("{}\n{role}", current(&renames.cutscenes, cutscene));
        identity.behaviours_by_name.get(&*name).filter(|id| identity.behaviours[**id].1 == stored.1)
    };
    *id.or_else(|| reader.successors.behaviours.get(&stored)).or_else(track).unwrap_or(&identity.lost_behaviour)
});

/// A cut-scene that is running. If it has been edited or removed, it is dropped.
pub(crate) struct RunningCutscene;

impl RunningCutscene {
    /// What `Reader::missing` calls it.
    pub(crate) const WHAT: &str = "running cut-scene";
}

stored_as!(RunningCutscene: CutsceneId,
|id, writer| <(CutsceneId, u64)>::write(&(*id, writer.content.identity.cutscenes[*id]), writer),
|reader| {
    let (stored, content) = (<(Name, u64)>::read(reader), reader.content);
    let id = content.names.cutscenes.get(current(&content.renames.cutscenes, &stored.0)).copied();
    let id = id.filter(|id| content.identity.cutscenes[*id] == stored.1 || reader.successors.cutscenes.contains(&stored));
    reader.missing.extend(id.is_none().then_some((RunningCutscene::WHAT, stored.0)));
    or_drop(id, reader)
});

/// The Opportunity behind a Goal, whose Conditions can end it. If it has been removed, it comes back as `lost_offer`.
pub(crate) struct ChosenOffer;
stored_as!(ChosenOffer: OfferId, |id, writer| OfferId::write(id, writer),
    |reader| reader.unless_dropped(OfferId::read).unwrap_or(reader.content.identity.lost_offer));
