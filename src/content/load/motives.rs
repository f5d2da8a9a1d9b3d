//! A kind's `schedule`, `strengtheners`, `sensors` and `encouragement`.

use super::fields::Fields;
use super::node::Node;
use super::scope::{Scope, unknown};
use super::values::SHARE;
use crate::content::motives::{Motives, Pull, Sensor};

const WEIGHT: std::ops::RangeInclusive<f64> = 0.0..=1e9;

pub(super) fn update<'a>(motives: &mut Motives, fields: &mut Fields<'a>, scope: Scope<'a>) {
    if let Some(schedule) = fields.get("schedule") {
        motives.pulls.retain(|pull| pull.during.is_none());
        let entries = schedule.few(Node::items).into_iter();
        motives.pulls.extend(entries.filter_map(|entry| appointment(entry, scope)));
    }
    for entry in fields.few_entries("strengtheners") {
        let behaviours = &scope.words.names.behaviours;
        let strengthen = entry.number(WEIGHT).unwrap_or(0.0);
        let Some(&behaviour) = behaviours.get(entry.key) else {
            entry.key_mistake(unknown(entry, "behaviour", entry.key, behaviours.keys()));
            continue;
        };
        motives.pulls.retain(|pull| pull.during.is_some() || pull.behaviour != behaviour);
        motives.pulls.push(Pull { behaviour, during: None, weight: 0.0, strengthen });
    }
    let sensors = fields.few_items("sensors").into_iter();
    motives.sensors.extend(sensors.filter_map(|item| sensor(item, scope)));
    if let Some(mut fields) = fields.get("encouragement").map(Node::fields) {
        let settings = &mut motives.encouragement;
        fields.update("weight", &mut settings.weight, |node| node.float(WEIGHT));
        fields.update("most", &mut settings.most, |node| node.float(WEIGHT));
        fields.update("fade", &mut settings.fade, |node| node.float(WEIGHT));
        fields.update("cut", &mut settings.cut, |node| node.float(SHARE));
    }
}

fn appointment(entry: Node, scope: Scope) -> Option<Pull> {
    let mut fields = entry.fields();
    let behaviour = fields.require("do").and_then(|node| scope.behaviour(node));
    let clocks = &scope.words.names.clocks;
    let dial = fields.require("clock").and_then(|node| Scope::look_up(node, "clock", clocks));
    let hours = 0.0..=dial.map_or(f64::MAX, |dial| dial.hours);
    let [from, to] =
        ["from", "to"].map(|key| fields.require(key).and_then(|node| node.number(hours.clone())));
    let weight = fields.read("weight", |node| node.number(WEIGHT)).unwrap_or(1.0);
    let strengthen = fields.read("strengthen", |node| node.number(WEIGHT)).unwrap_or(0.0);
    Some(Pull { behaviour: behaviour?, during: Some((dial?, from?, to?)), weight, strengthen })
}

fn sensor<'a>(item: Node<'a>, scope: Scope<'a>) -> Option<Sensor> {
    let mut fields = item.fields();
    let when = fields.require("when").and_then(|node| scope.condition(node));
    let rate = fields.require("rate").and_then(|node| node.float(-1e6..=1e6));
    let node = fields.require("drive")?;
    let drive = scope.drive(node, node.text()?).map_err(|mistake| node.mistake(mistake)).ok();
    Some(Sensor { when: when?, drive: drive?, rate: rate? })
}
