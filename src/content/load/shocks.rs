//! `[shock.*]`.

use super::node::Node;
use super::offers;
use super::scope::Scope;
use super::values::{METRES, SHARE};
use super::words::Words;
use crate::content::library::Content;
use crate::content::shock::{Shock, Trigger};

const TRIGGERS: [(&str, Trigger); 3] =
    [("new_object", Trigger::NewObject), ("odd_act", Trigger::OddAct), ("harm", Trigger::Harm)];

pub(super) fn compile(entries: &[Node], words: &Words, content: &mut Content) {
    for entry in entries {
        let shock = shock(*entry, Scope::new(words), content);
        content.shocks.push(shock);
    }
}

fn shock<'a>(entry: Node<'a>, scope: Scope<'a>, content: &mut Content) -> Shock {
    let mut fields = entry.fields();
    let share = |node: Node| node.float(SHARE);
    let trigger = fields.read("trigger", |node| node.one_of(&TRIGGERS));
    // A surprise wears off and varies by default. A Shock that is asked for does just what it says.
    let (habituation, variety) = if trigger.is_some() { (0.3, 0.7) } else { (0.0, 0.0) };
    let has_doer = matches!(trigger, Some(Trigger::OddAct | Trigger::Harm));
    let is_harm = trigger == Some(Trigger::Harm);
    let mut about_acts = |key| {
        fields.get(key).and_then(|node| {
            if has_doer {
                Some(node)
            } else {
                node.refuse(format!("`{key}` needs the `trigger` `odd_act` or `harm`"))
            }
        })
    };
    let threshold = about_acts("threshold").and_then(|node| node.float(0.0..=2.0));
    let opinion = about_acts("opinion").and_then(share);
    let about_doer =
        about_acts("about").and_then(|node| node.one_of(&[("doer", true), ("other", false)]));
    let urgency = fields.read("urgency", share).unwrap_or(1.0);
    let mut offers = Vec::new();
    offers::extend(
        &mut offers,
        fields.items("offers"),
        offers::List::Reactions { urgency },
        scope,
        content,
    );
    Shock {
        name: entry.key.into(),
        radius: fields.read("radius", |node| node.float(METRES)).unwrap_or(10.0),
        fade: fields.read("fade", |node| node.float(0.0..=1e6)).unwrap_or(0.1),
        offers,
        when: fields.read("when", |node| scope.condition(node)),
        habituation: fields.read("habituation", share).unwrap_or(habituation),
        variety: fields.read("variety", share).unwrap_or(variety),
        trigger,
        threshold: threshold.unwrap_or(if is_harm { 0.4 } else { 0.7 }),
        opinion: opinion.unwrap_or(0.0),
        about_doer: about_doer.unwrap_or(!is_harm),
    }
}
