//! Compiles `[shock.*]`.

use super::offers;
use crate::content::Content;
use crate::content::{Number, Shock, Trigger};
use crate::format::world::{ABOUT, TRIGGERS};
use crate::reader::Node;
use crate::reader::Resolver;
use crate::reader::Symbols;

pub(super) fn compile(entries: &[Node], symbols: &Symbols, content: &mut Content) {
    for entry in entries {
        let shock = shock(*entry, Resolver::new(symbols), content);
        content.shocks.push(shock);
    }
}

fn shock<'a>(entry: Node<'a>, resolver: Resolver<'a>, content: &mut Content) -> Shock {
    let mut fields = entry.fields();
    let trigger = fields.read("trigger", |node| node.one_of(&TRIGGERS));
    // A Shock with a `trigger` has some `habituation` and `variety` by default. One that a step or
    // a Command raises has neither.
    let (habituation, variety) = if trigger.is_some() { (0.3, 0.7) } else { (0.0, 0.0) };
    let has_doer = matches!(trigger, Some(Trigger::OddAct | Trigger::Harm));
    let is_harm = trigger == Some(Trigger::Harm);
    let mut act_setting = |key| {
        fields.get(key).and_then(|node| {
            if has_doer {
                Some(node)
            } else {
                node.refuse(format!("`{key}` needs the `trigger` `odd_act` or `harm`"))
            }
        })
    };
    let threshold = act_setting("threshold").and_then(Node::float);
    let opinion = act_setting("opinion").and_then(Node::float);
    let about_doer = act_setting("about").and_then(|node| node.one_of(&ABOUT));
    let urgency =
        &fields.read("urgency", |node| resolver.number(node)).unwrap_or(Number::Fixed(1.0));
    let mut offers = Vec::new();
    offers::extend(
        &mut offers,
        fields.items("offers"),
        offers::List::Reactions { urgency },
        resolver,
        content,
    );
    Shock {
        name: entry.key.into(),
        radius: fields.read("radius", Node::float).unwrap_or(10.0),
        fade: fields.read("fade", Node::float).unwrap_or(0.1),
        offers,
        when: fields.read("when", |node| resolver.condition(node)),
        habituation: fields.read("habituation", Node::float).unwrap_or(habituation),
        variety: fields.read("variety", Node::float).unwrap_or(variety),
        trigger,
        threshold: threshold.unwrap_or(if is_harm { 0.4 } else { 0.7 }),
        opinion: opinion.unwrap_or(0.0),
        about_doer: about_doer.unwrap_or(!is_harm),
    }
}
