//! Functions about what the actor knows: deeds, and those whom it watches.

use super::declare::{Finder, Function};
use crate::base::{DeedId, KindId, ObjectId};
use crate::evaluate::Scope;
use crate::evaluate::scope::widen;
use crate::expr::Changes::*;
use crate::expr::{Bounds, Finds, Reads, TargetExpr};
use crate::memory;
use crate::state::{Occurrence, Party, ResolvedTarget, Sighting};

pub(super) const FUNCTIONS: &[Function] = functions! {
    /// How many such deeds the actor knows of: by anyone, by that doer, or by that doer to that target.
    recalls(deed: Deed; doer: Who, target: Who) -> f64 {
        reads: Reads::Scene, range: Bounds::AtLeast(0.0), changes: Anytime, repeatable: true,
    }
    /// The seconds since the latest such deed that the actor knows of was done. It is missing if there is none.
    since(deed: Deed; doer: Who, target: Who) -> f64 {
        reads: Reads::Scene, range: Bounds::AtLeast(0.0), changes: Anytime, repeatable: true,
    }
    /// The interest of the deed that `gossip` would tell that actor, or 0.
    news(who: Who; about: Deed) -> f64 {
        reads: Reads::Scene, range: Bounds::Between(0.0, 1.0), changes: Anytime, repeatable: true,
    }
    /// How aware the actor is of an object that it `watches`, from 0 to 1.
    awareness(who: Who) -> f64 {
        reads: Reads::ObjectState, range: Bounds::Between(0.0, 1.0), changes: Anytime, repeatable: true,
    }
    /// The seconds since the actor last saw an object that it `watches`. It is missing if it never has.
    unseen_for(who: Who) -> f64 {
        reads: Reads::ObjectState, range: Bounds::AtLeast(0.0), changes: Anytime, repeatable: true,
    }
};

pub(super) const FINDERS: &[Finder] = finders! {
    /// The place where the actor last saw an object that it `watches`.
    last_seen(who: Who) { finds: Finds::Point, needs_actor: true }
    /// The object of that kind that the actor is most aware of, seen or not.
    suspect(kind: Kind) { finds: Finds::ObjectOfKind, needs_actor: true }
};

/// One who is remembered need not be on the Stage.
fn remembered(scope: &Scope, who: &TargetExpr) -> Option<ObjectId> {
    scope.target_anywhere(who)?.object()
}

/// Tells whether a party to a deed is `who`. One who has despawned is still known by its name.
fn matcher<'a>(
    scope: &'a Scope,
    who: Option<&TargetExpr>,
) -> Option<impl Fn(Option<&Party>) -> bool + use<'a>> {
    let wanted = match who.map(|who| (who, remembered(scope, who))) {
        None => None,
        Some((_, Some(id))) => Some(Ok(id)),
        Some((TargetExpr::Var(var), None)) => Some(Err(scope.var(var)?.as_text()?.into())),
        Some((who, None)) => Some(Err(who.name()?.clone())),
    };
    Some(move |party: Option<&Party>| match &wanted {
        None => true,
        Some(Ok(id)) => party.is_some_and(|party| party.id == *id),
        Some(Err(name)) => party.is_some_and(|party| party.name == *name),
    })
}

fn matching<'a>(
    scope: &'a Scope,
    deed: DeedId,
    doer: Option<&TargetExpr>,
    target: Option<&TargetExpr>,
) -> Option<impl Iterator<Item = &'a Occurrence> + use<'a>> {
    let (is_doer, is_target) = (matcher(scope, doer)?, matcher(scope, target)?);
    let known = memory::known(scope.state, scope.env.content, scope.actor?).map(|it| &it.what);
    Some(known.filter(move |it| {
        it.deed == deed && is_doer(Some(&it.doer)) && is_target(it.target.as_ref())
    }))
}

fn recalls(
    scope: &Scope,
    deed: &DeedId,
    doer: Option<&TargetExpr>,
    target: Option<&TargetExpr>,
) -> Option<f64> {
    Some(matching(scope, *deed, doer, target)?.count() as f64)
}

fn since(
    scope: &Scope,
    deed: &DeedId,
    doer: Option<&TargetExpr>,
    target: Option<&TargetExpr>,
) -> Option<f64> {
    Some((scope.state.now - matching(scope, *deed, doer, target)?.map(|it| it.at).max()?).seconds())
}

fn news(scope: &Scope, who: &TargetExpr, about: Option<&DeedId>) -> Option<f64> {
    let (row, addressed) = (scope.actor?, Some(scope.id(who)?));
    let listeners = memory::listeners(scope.state, row, addressed);
    let best = memory::best_news(
        scope.state,
        scope.env.content,
        row,
        (addressed, &listeners),
        about.copied(),
    );
    Some(best.map_or(0.0, |(_, interest)| widen(interest)))
}

fn sighting<'a>(scope: &Scope<'a, '_>, object: ObjectId) -> Option<&'a Sighting> {
    scope.state.mind(scope.actor?).sightings().iter().find(|it| it.object == object)
}

fn awareness(scope: &Scope, who: &TargetExpr) -> Option<f64> {
    let clock = scope.state.clock(scope.actor?);
    Some(sighting(scope, remembered(scope, who)?).map_or(0.0, |it| widen(it.awareness(clock))))
}

fn unseen_for(scope: &Scope, who: &TargetExpr) -> Option<f64> {
    let (sighting, clock) =
        (sighting(scope, remembered(scope, who)?)?, scope.state.clock(scope.actor?));
    Some(if sighting.is_seen() { 0.0 } else { (clock - sighting.last_seen).seconds() })
}

fn last_seen(scope: &Scope, who: &TargetExpr) -> Option<ResolvedTarget> {
    Some(ResolvedTarget::Point(sighting(scope, remembered(scope, who)?)?.last_place))
}

fn suspect(scope: &Scope, kind: &KindId) -> Option<ResolvedTarget> {
    let (row, objects) = (scope.actor?, &scope.state.objects);
    let sightings = scope.state.mind(row).sightings().iter();
    let of_kind = sightings
        .filter(|it| objects.exists(it.object) && scope.is_like(objects[it.object].kind, *kind));
    let levels =
        of_kind.map(|it| (it.object, it.awareness(scope.state.clock(row)))).filter(|it| it.1 > 0.0);
    levels
        .rev()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(object, _)| ResolvedTarget::Object(object))
}
