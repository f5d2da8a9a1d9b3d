//! A kind's `schedule`, `strengtheners`, `sensors` and `encouragement`.

use crate::content::{Modifiers, Sensor, WeightBonus};
use crate::reader::Fields;
use crate::reader::Node;
use crate::reader::Resolver;
use crate::reader::unknown;

pub(super) fn update<'a>(
    modifiers: &mut Modifiers,
    fields: &mut Fields<'a>,
    resolver: Resolver<'a>,
) {
    if let Some(schedule) = fields.get("schedule") {
        let mut inherited: Vec<_> =
            modifiers.bonuses.extract_if(.., |bonus| bonus.during.is_some()).collect();
        for entry in schedule.limited(Node::items) {
            if entry.as_text().is_none() {
                modifiers.bonuses.extend(schedule_entry(entry, resolver));
            } else if entry.one_of(&[("like", ())]).is_some() {
                if fields.node.peek("like").is_none() {
                    entry.error(
                        "\"like\" stands for the inherited entries, and this kind has no `like`",
                    );
                }
                modifiers.bonuses.append(&mut inherited);
            }
        }
    }
    for entry in fields.limited_entries("strengtheners") {
        let behaviours = &resolver.symbols.names.behaviours;
        let strengthen = entry.number().unwrap_or(0.0);
        let Some(&behaviour) = behaviours.get(entry.key) else {
            entry.key_mistake(unknown(entry, "behaviour", entry.key, behaviours.keys()));
            continue;
        };
        modifiers.bonuses.retain(|bonus| bonus.during.is_some() || bonus.behaviour != behaviour);
        modifiers.bonuses.push(WeightBonus {
            behaviour,
            during: None,
            spread: 0.0,
            weight: 0.0,
            strengthen,
            urgency: None,
        });
    }
    let sensors = fields.limited_items("sensors").into_iter();
    modifiers.sensors.extend(sensors.filter_map(|item| sensor(item, resolver)));
    if let Some(mut fields) = fields.get("encouragement").map(Node::fields) {
        let settings = &mut modifiers.encouragement;
        fields.update("weight", &mut settings.weight, Node::float);
        fields.update("most", &mut settings.most, Node::float);
        fields.update("fade", &mut settings.fade, Node::float);
        fields.update("cut", &mut settings.cut, Node::float);
    }
}

fn schedule_entry<'a>(entry: Node<'a>, resolver: Resolver<'a>) -> Option<WeightBonus> {
    let mut fields = entry.fields();
    let behaviour = fields.read("do", |node| resolver.behaviour(node));
    let clocks = &resolver.symbols.names.clocks;
    let clock = fields.read("clock", |node| Resolver::look_up(node, "clock", clocks));
    let hours = 0.0..=clock.map_or(f64::MAX, |clock| clock.hours);
    let [from, to] =
        ["from", "to"].map(|key| fields.read(key, |node| node.number_in(hours.clone())));
    let spread = fields.read("spread", |node| node.number_in(hours)).unwrap_or(0.0);
    let weight = fields.read("weight", Node::number).unwrap_or(1.0);
    let strengthen = fields.read("strengthen", Node::number).unwrap_or(0.0);
    let urgency = fields.read("urgency", |node| resolver.number(node));
    Some(WeightBonus {
        urgency: urgency.filter(|urgency| urgency.highest_share() > 0.0),
        behaviour: behaviour?,
        during: Some((clock?, from?, to?)),
        spread,
        weight,
        strengthen,
    })
}

fn sensor<'a>(item: Node<'a>, resolver: Resolver<'a>) -> Option<Sensor> {
    let mut fields = item.fields();
    let when = fields.read("when", |node| resolver.condition_without_object(node, "a sensor"));
    let rate = fields.read("rate", Node::float);
    let drive = fields.read("drive", |node| resolver.named_drive(node));
    Some(Sensor { when: when?.into(), drive: drive?, rate: rate? })
}
