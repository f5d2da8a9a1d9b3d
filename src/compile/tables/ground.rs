//! Compiles what shapes the ground: the scene's level, areas and doors, and a kind's box, passage and costs.

use std::path::Path;

use glam::Vec3;

use super::attributes::{self, put};
use crate::base::{Name, geometry};
use crate::compile::fingerprints;
use crate::content::{Attributes, Content, Door, GateRule, Kind, LevelFile, SpawnEntry};
use crate::navigation::{DoorBox, Passage, Rect, Settings};
use crate::reader::{Fields, Node, Resolver, Symbols, Tables, unknown};

/// The kind of the doors that are objects.
const DOOR_KIND: &str = "scene.door";
const MAX_AREAS: usize = 4096;

pub(super) fn rect(fields: &mut Fields, node: Node) -> Option<Rect> {
    let [min, max] = ["min", "max"].map(|key| fields.read(key, Node::ground_point));
    let (min, max) = (min?, max?);
    if min.cmpgt(max).any() {
        return node.refuse(format!("in `{}`, `min` is above `max`", node.key));
    }
    Some(Rect { min, max })
}

pub(super) fn level(node: Node) -> Option<LevelFile> {
    let (mut fields, mut settings) = (node.fields(), Settings::DEFAULT);
    fields.update("actor_height", &mut settings.actor_height, Node::float);
    fields.update("step_height", &mut settings.step_height, Node::float);
    fields.update("slope_degrees", &mut settings.slope_degrees, Node::float);
    fields.update("cell_size", &mut settings.cell_size, Node::float);
    let file = fields.get("file")?;
    // The same on every platform, whichever the author used.
    let path = Path::new(&file.name()?.replace('\\', "/")).to_owned();
    Some(LevelFile { path, settings, place: file.place() })
}

/// Call after the kinds are compiled.
pub(super) fn areas(entries: &[Node], content: &mut Content) {
    entries
        .get(MAX_AREAS)
        .inspect(|entry| entry.error(format!("a scene may have at most {MAX_AREAS} areas")));
    let (scene, mut names) = (&mut content.scene, Vec::new());
    for &entry in entries.iter().take(MAX_AREAS) {
        let mut fields = entry.fields();
        let (name, cost) = (fields.read("name", Node::name), fields.read("cost", Node::float));
        let Some((rect, name)) = rect(&mut fields, entry).zip(name) else { continue };
        scene.areas.entry(name.clone()).or_default().push(rect);
        scene.layout.areas.push(rect);
        scene.area_costs.push(cost.unwrap_or(1.0));
        names.push(name);
    }
    for kind in content.kinds.iter_mut().filter(|kind| !kind.costs.is_empty()) {
        let own =
            |name: &Name| kind.costs.iter().find(|(area, _)| area == name).map(|(_, cost)| *cost);
        kind.area_costs = names
            .iter()
            .zip(&scene.area_costs)
            .map(|(name, cost)| own(name).unwrap_or(*cost))
            .collect();
    }
}

/// Call last: a door is an object only if the files treat it as one, so that a plain door takes no name from the game.
pub(super) fn doors(tables: &Tables, symbols: &mut Symbols, content: &mut Content) {
    let mut read = Vec::new();
    for &entry in &tables.doors {
        let Some((door, filled, attributes)) = door(entry, symbols, content) else { continue };
        if content.scene.doors.last().is_some_and(|last| last.name == door.name) {
            entry.error(format!("the door `{}` is defined twice", door.name));
        }
        content.scene.doors.push(door);
        content.scene.layout.doors.push(filled);
        read.push((entry, attributes));
    }
    for (index, (entry, attributes)) in read.into_iter().enumerate() {
        let (name, filled) =
            (content.scene.doors[index].name.clone(), content.scene.layout.doors[index]);
        let has_own_keys =
            ["do", "traits", "drives", "affection"].iter().any(|key| entry.peek(key).is_some());
        if !has_own_keys && !symbols.named_doors.get_mut().contains(&name) {
            continue;
        }
        if let Some(why) = Name::unfit_for_object(&name) {
            entry.error(format!("`{name}` cannot be an object's name: {why}"));
        } else if symbols.objects.contains(&name) {
            entry.error(format!("the object `{name}` is defined twice: this door is one too"));
        }
        let kind = *symbols.names.kinds.entry(DOOR_KIND.into()).or_insert_with(|| {
            let id = content.kinds.push(Kind::new(DOOR_KIND.into()));
            content.kinds[id].lineage.push(id);
            id
        });
        content.scene.spawn_entries.push(SpawnEntry {
            names: vec![name],
            is_numbered: false,
            fingerprint: fingerprints::of_text(entry),
            kind,
            at: filled.min.midpoint(filled.max).with_y(filled.min.y),
            facing: geometry::FORWARD,
            within: 0.0,
            scale: (1.0, 1.0),
            attributes,
            door: Some(index),
        });
    }
    let passages = content.kinds.iter().filter_map(|kind| Some(&kind.passage.as_ref()?.1));
    let mut rules =
        content.scene.doors.iter().filter_map(|door| door.rule.as_ref()).chain(passages).peekable();
    content.has_gates = rules.peek().is_some();
    content.gates_ask_game =
        rules.filter_map(|rule| rule.when.as_ref()).any(|when| when.asks_game());
    if content.scene.layout.network.is_some() {
        for passage in tables.kinds.iter().filter_map(|kind| kind.peek("passage")) {
            passage.key_error("a scene with a `grid` or `links` cannot have a `passage`");
        }
    }
}

fn door(
    node: Node,
    symbols: &Symbols,
    content: &mut Content,
) -> Option<(Door, DoorBox, Attributes)> {
    let (mut fields, mut attributes) = (node.fields(), Attributes::default());
    let name = fields.read("name", Node::name);
    let open = fields.read("open", Node::boolean).unwrap_or(true);
    let closes_after = fields.read("closes_after", Node::seconds);
    let rule = gate_rule(&mut fields, Resolver::new(symbols));
    if let Some(when) = node.peek("when").filter(|_| node.peek("do").is_none()) {
        when.key_error("a door's `when` says who may open it, so it needs a `do`");
    }
    attributes::update(&mut attributes, &mut fields, symbols, &mut content.drives);
    let [min, max] = ["min", "max"].map(|key| fields.read(key, Node::point));
    let (min, max) = (min?, max?);
    if min.cmpgt(max).any() {
        return node.refuse("in a door, `min` is above `max`");
    }
    Some((
        Door { name: name?, starts_closed: !open, closes_after, rule },
        DoorBox { min, max },
        attributes,
    ))
}

fn gate_rule<'a>(fields: &mut Fields<'a>, resolver: Resolver<'a>) -> Option<GateRule> {
    let when = fields.read("when", |node| resolver.condition(node));
    let behaviour = fields.read("do", |node| resolver.behaviour(node))?;
    resolver.symbols.add_note(|notes| notes.performed.push(behaviour));
    Some(GateRule { behaviour, when })
}

pub(super) fn update_kind<'a>(
    kind: &mut Kind,
    entry: Node<'a>,
    fields: &mut Fields<'a>,
    resolver: Resolver<'a>,
) {
    if let Some(size) = fields.read("box", box_size) {
        kind.box_size = Some(size);
        if entry.peek("radius").is_none() {
            kind.radius = size.x.min(size.z) / 2.0;
        }
    }
    fields.update("opaque", &mut kind.opaque, Node::boolean);
    if let Some(opaque) = entry.peek("opaque").filter(|_| kind.opaque && kind.box_size.is_none()) {
        opaque.key_error("an `opaque` prop needs a `box`");
    }
    fields.update("passage", &mut kind.passage, |node| {
        let mut fields = node.fields();
        let [from, to] = ["from", "to"].map(|key| fields.read(key, Node::point));
        let cost = fields.read("cost", Node::float).unwrap_or(1.0);
        let is_one_way = fields.read("one_way", Node::boolean).unwrap_or(false);
        let rule = gate_rule(&mut fields, resolver)?;
        Some(Some((Passage { ends: [from?, to?], cost, is_one_way }, rule)))
    });
    for key in ["box", "passage"]
        .into_iter()
        .filter_map(|key| entry.peek(key))
        .filter(|_| kind.is_mobile())
    {
        key.key_error(format!("an actor who can walk cannot have a `{}`", key.key));
    }
    for cost in fields.limited_entries("costs") {
        if !resolver.symbols.areas.contains(cost.key) {
            cost.key_mistake(unknown(cost, "area", cost.key, resolver.symbols.areas.iter()));
        }
        let each_metre = match cost.as_bool() {
            Some(false) => Some(f32::INFINITY),
            Some(true) => cost.refuse("a cost is a number, or `false` to keep out"),
            None => cost.float(),
        };
        put(&mut kind.costs, cost.key.into(), each_metre.unwrap_or(1.0));
    }
}

fn box_size(node: Node) -> Option<Vec3> {
    let size = node.point()?;
    if size.min_element() < 0.0 {
        return node.refuse("a `box` is a width, a height and a depth, and none can be negative");
    }
    Some(size)
}
