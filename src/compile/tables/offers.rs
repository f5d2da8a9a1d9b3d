//! Lists of Opportunities.

use crate::base::OfferId;
use crate::content::Content;
use crate::content::{Behaviour, Number, Offer, OwnParts};
use crate::expr::Expr;
use crate::reader::Node;
use crate::reader::Resolver;

const DEFAULT_BOREDOM: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) enum List<'u> {
    Tasks,
    Offers,
    Reactions { urgency: &'u Number },
}

/// Adds `items` to an inherited list. An item replaces any inherited item with the same `do`.
pub(super) fn extend<'a>(
    list: &mut Vec<OfferId>,
    items: Vec<Node<'a>>,
    of: List,
    resolver: Resolver<'a>,
    content: &mut Content,
) {
    let read = |item| offer(item, of, resolver, content).map(|offer| content.offers.push(offer));
    let added: Vec<_> = items.into_iter().filter_map(read).collect();
    let behaviour = |id: &OfferId| content.offers[*id].behaviour;
    list.retain(|inherited| added.iter().all(|id| behaviour(id) != behaviour(inherited)));
    list.extend(added);
}

fn offer<'a>(item: Node<'a>, of: List, resolver: Resolver<'a>, content: &Content) -> Option<Offer> {
    let mut fields = item.fields();
    let behaviour = fields.read("do", |node| resolver.behaviour(node));
    let object = if matches!(of, List::Tasks) { fields.get("object") } else { None };
    if let Some(task) = behaviour.filter(|_| matches!(of, List::Tasks) && object.is_none()) {
        let Behaviour { name, walks_to_object, takes_over, .. } = &content.behaviours[task];
        // One that only switches an inherited Task off never runs.
        let is_off = item.peek("when").and_then(Node::as_bool) == Some(false);
        if *walks_to_object && !takes_over && !is_off {
            item.error(format!(
                "`{name}` walks to its object, and this Task has none: give it an `object`, or move it to a kind's `offers`"
            ));
        }
    }
    let object = object.and_then(|node| resolver.target(node));
    let urgency = if let List::Reactions { urgency } = of { urgency } else { &Number::Fixed(0.0) };
    let id = Some(OfferId(content.offers.len() as u32));
    let when = fields.read("when", |node| resolver.condition_of(id, node));
    let while_ = fields.read("while", |node| resolver.condition_of(id, node));
    let weight = fields.read("weight", |node| match node.as_text() {
        Some(_) => resolver.weight_of(id, node),
        None => node.number().map(Expr::constant),
    });
    let factors = resolver.factors(fields.items("factors"));
    let intimacy = fields.read("intimacy", Node::float);
    let urgency = fields.read("urgency", |node| resolver.number(node)).unwrap_or(urgency.clone());
    let cooldown = fields.read("cooldown", |node| resolver.duration(node));
    let boredom = fields.read("boredom", Node::float).unwrap_or(DEFAULT_BOREDOM);
    let unique = fields.read("unique", Node::boolean).unwrap_or(false);
    let claim = fields.read("claim", Node::boolean).unwrap_or(matches!(of, List::Offers));
    let at_once = fields.read("at_once", Node::boolean).unwrap_or(false);
    let (label, icon) = (fields.read("label", Node::name), fields.read("icon", Node::name));
    let behaviour = behaviour?;
    // A trace tests objects that these terms rule out, and a replay must ask the game the same with one as without.
    // So only the terms before the first question count.
    let is_quiet = |test: &&Expr| !urgency.asks_game() && !test.asks_game();
    let tests = when.iter().chain(&while_);
    let terms: Vec<_> = tests.clone().flat_map(Expr::terms).take_while(is_quiet).collect();
    let weight = weight.unwrap_or(Expr::constant(1));
    let are_all_quiet = tests.clone().all(|test| is_quiet(&test));
    let is_guarded = are_all_quiet && is_quiet(&&weight);
    let outer_terms = when.as_ref().map_or(&[][..], Expr::outer_terms);
    let is_open = |index: &usize| !(are_all_quiet && outer_terms[*index].ignores_object());
    let own = OwnParts {
        terms: if are_all_quiet {
            tests.flat_map(Expr::own_terms).cloned().collect()
        } else {
            terms.iter().filter(|term| term.ignores_object()).map(|&term| term.clone()).collect()
        },
        guards: if is_guarded { weight.own_guards() } else { Vec::new() },
        other_terms: (0..outer_terms.len()).filter(is_open).collect(),
        branch: weight.guarded_branch().filter(|_| is_guarded),
    };
    let limit = terms.iter().filter_map(|term| term.distance_limit()).fold(f64::INFINITY, f64::min);
    Some(Offer {
        behaviour,
        object,
        own,
        // An expression rounds the distance.
        range: limit.max(0.0) as f32 * 1.001 + 0.001,
        triggers: when
            .as_ref()
            .filter(|_| urgency.highest_share() > 0.0)
            .map(Expr::triggers)
            .unwrap_or_default(),
        when,
        while_,
        weight,
        factors,
        intimacy,
        urgency,
        cooldown,
        boredom,
        unique,
        at_once,
        // A circle assigns its own positions, and a layer has no body to put in a slot.
        claim: claim
            && content.behaviours[behaviour].group.is_none()
            && content.behaviours[behaviour].layer.is_none(),
        label,
        icon,
    })
}
