//! Reading a deed that an actor knows of.

use crate::base::ObjectId;
use crate::content::Content;
use crate::memory;
use crate::state::{KnownDeed, Party, State};

/// A deed that an actor did, saw or was told of. The objects in it may have despawned, so each comes with its name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recollection<'a> {
    /// The deed's name.
    pub deed: &'a str,
    /// It is the same for all who know of this doing of it.
    pub number: u64,
    /// Who did it.
    pub doer: (ObjectId, &'a str),
    /// Whom or what it was done to.
    pub target: Option<(ObjectId, &'a str)>,
    /// Who told of it. There is none if the actor did it or saw it.
    pub from: Option<(ObjectId, &'a str)>,
    /// The seconds since it was done.
    pub seconds_ago: f64,
    /// The deed's `tell`, filled in.
    pub text: String,
}

impl<'a> Recollection<'a> {
    pub(super) fn new(
        state: &'a State,
        content: &'a Content,
        KnownDeed { what, from, .. }: &'a KnownDeed,
    ) -> Self {
        let named = |party: &'a Party| (party.id, memory::name_of(state, party).as_str());
        Self {
            deed: &content.deeds[what.deed].name,
            number: what.number,
            doer: named(&what.doer),
            target: what.target.as_ref().map(named),
            from: from.as_ref().map(named),
            seconds_ago: (state.now - what.at).seconds(),
            text: memory::told(state, content, what).text.to_string(),
        }
    }
}
