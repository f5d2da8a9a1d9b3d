//! Compiles `[kind.*]`. A kind starts as a copy of the kind that its `like` names.

use super::attributes::{self, put};
use super::copy_budget::CopyBudget;
use super::offers::List;
use super::{clips, ground, modifiers, offers, parts};
use crate::base::{KindId, Time, TimeRange, geometry, limits};
use crate::compile::graph;
use crate::content::Content;
use crate::content::{Kind, Mood, Queue, Reflexes, Slot};
use crate::reader::Fields;
use crate::reader::Node;
use crate::reader::Resolver;
use crate::reader::Symbols;
use crate::reader::unknown;

pub(super) fn compile(
    entries: &[Node],
    symbols: &Symbols,
    budget: &mut CopyBudget,
    content: &mut Content,
) {
    let resolver = Resolver::new(symbols);
    let likes: Vec<_> = entries.iter().map(|entry| entry.peek("like")).collect();
    let parents: Vec<_> = likes.iter().map(|like| resolver.kind((*like)?)).collect();
    let edges: Vec<_> = parents
        .iter()
        .enumerate()
        .filter_map(|(child, parent)| Some(((*parent)?.0 as usize, child)))
        .collect();
    let depths = graph::depths(entries.len(), &edges);

    content.kinds = entries.iter().map(|entry| Kind::new(entry.key.into())).collect();
    for index in graph::in_order(&depths) {
        let (id, entry) = (KindId(index as u32), entries[index]);
        let parent = likes[index].and_then(|like| match depths[index] {
            None => like.refuse(format!("`like` goes round in a cycle from `{}`", entry.key)),
            Some(depth) if depth > limits::NESTING => {
                like.refuse(format!("`like` is nested deeper than {}", limits::NESTING))
            }
            Some(_) => parents[index].filter(|id| budget.allow_like(like, &content.kinds[*id])),
        });
        let mut kind =
            Kind { name: entry.key.into(), ..content.kinds[parent.unwrap_or(id)].clone() };
        kind.lineage.insert(0, id);
        update(&mut kind, entry, resolver, content);
        content.kinds[id] = kind;
    }
    check_tasks(entries, content);
    content.has_moods = content.kinds.iter().any(|kind| kind.mood.is_some());
}

/// Refuses Tasks on a prop, where they would never run, unless an actor kind inherits them.
fn check_tasks(entries: &[Node], content: &Content) {
    let mut is_used_by_actor = vec![false; entries.len()];
    for ancestor in content.kinds.iter().filter(|kind| kind.actor).flat_map(|kind| &kind.lineage) {
        is_used_by_actor[ancestor.0 as usize] = true;
    }
    for ((entry, kind), is_used) in entries.iter().zip(content.kinds.iter()).zip(is_used_by_actor) {
        // If a `like` is broken, we cannot know whether the kind is an actor.
        let root = kind.lineage.last().map(|id| entries[id.0 as usize]);
        if is_used || root.is_some_and(|root| root.peek("like").is_some()) {
            continue;
        }
        if let Some(tasks) = entry.peek("tasks").filter(|tasks| !tasks.items().is_empty()) {
            tasks.key_error("only an actor has `tasks`: add `actor = true`");
        }
    }
}

fn update<'a>(kind: &mut Kind, entry: Node<'a>, resolver: Resolver<'a>, content: &mut Content) {
    let mut fields = entry.fields();
    fields.get("like");
    fields.get("was");
    fields.update("actor", &mut kind.actor, Node::boolean);
    fields.update("solid", &mut kind.solid, Node::boolean);
    fields.update("avoids", &mut kind.avoids, Node::boolean);
    fields.update("speed", &mut kind.speed, Node::float);
    fields.update("run_speed", &mut kind.run_speed, |node| node.float().map(Some));
    fields.update("turn_speed", &mut kind.turn_speed, radians);
    fields.update("sight", &mut kind.sight, Node::float);
    fields
        .update("view", &mut kind.view, |node| Some(libm::cosf(node.float()?.to_radians() / 2.0)));
    fields.update("radius", &mut kind.radius, Node::float);
    ground::update_kind(kind, entry, &mut fields, resolver);
    fields.update("reach", &mut kind.reach, |node| node.float().map(Some));
    fields.update("eye_height", &mut kind.eye_height, |node| node.float().map(Some));
    fields.update("memory", &mut kind.memory, Node::count);
    fields.update("slots", &mut kind.slots, |node| {
        Some(node.limited(Node::items).into_iter().filter_map(slot).collect())
    });
    fields.update("queue", &mut kind.queue, |node| queue(node).map(Some));
    fields.update("hand", &mut kind.hand, |node| node.point().map(Some));
    fields.update("bounce", &mut kind.bounce, |node| node.float().map(Some));
    if let Some(bounce) = entry.peek("bounce").filter(|_| kind.actor) {
        bounce.key_error("only a prop can fall and `bounce`");
    }
    fields.update("walks", &mut kind.walks, |node| {
        let items = node.limited(Node::items).into_iter();
        Some(items.filter_map(|item| clips::walk(item, resolver.symbols)).collect())
    });
    parts::update(&mut kind.parts, fields.limited_entries("parts"), resolver);
    for entry in fields.limited_entries("toward") {
        entry
            .variable_value()
            .into_iter()
            .for_each(|value| put(&mut kind.toward, entry.key.into(), value));
    }
    super::memory::update_watches(&mut kind.watches, fields.limited_entries("watches"), resolver);
    modifiers::update(&mut kind.modifiers, &mut fields, resolver);
    attributes::update(&mut kind.attributes, &mut fields, resolver.symbols, &mut content.drives);
    offers::extend(&mut kind.tasks, fields.limited_items("tasks"), List::Tasks, resolver, content);
    offers::extend(
        &mut kind.offers,
        fields.limited_items("offers"),
        List::Offers,
        resolver,
        content,
    );
    for factor in resolver.factors(fields.limited_items("factors")) {
        if !kind.factors.contains(&factor) {
            kind.factors.push(factor);
        }
    }
    if let Some(node) = fields.get("reflexes") {
        update_reflexes(&mut kind.reflexes, node);
    }
    if let Some(mut rest) = fields.get("rest").map(Node::fields) {
        rest.update("weight", &mut kind.rest.weight, Node::number);
        rest.update("for", &mut kind.rest.lasts, Node::duration);
    }
    if let Some(mood) = fields.get("mood") {
        update_mood(&mut kind.mood, mood.fields(), resolver.symbols);
    }
}

fn radians(node: Node) -> Option<f32> {
    node.float().map(f32::to_radians)
}

fn slot(item: Node) -> Option<Slot> {
    let mut fields = item.fields();
    let facing = fields.read("facing", Node::direction);
    Some(Slot { at: fields.get("at")?.point()?, facing })
}

fn queue(node: Node) -> Option<Queue> {
    let mut fields = node.fields();
    let (at, toward) = (fields.read("at", Node::point), fields.read("toward", Node::direction));
    let most = fields.read("most", Node::count).unwrap_or(8);
    let patience = fields.read("patience", Node::seconds).unwrap_or(Time::millis(60_000));
    let toward = toward.or(geometry::heading(at?)).unwrap_or(geometry::FORWARD);
    Some(Queue { at: at?, toward, most, patience })
}

fn update_reflexes(reflexes: &mut Reflexes, node: Node) {
    if let Some(on) = node.as_bool() {
        *reflexes = if on { Reflexes::DEFAULT } else { Reflexes::OFF };
        return;
    }
    let timing = |default: Option<TimeRange>| {
        move |node: Node| match node.as_bool() {
            Some(on) => Some(default.filter(|_| on)),
            None => node.duration().map(Some),
        }
    };
    let mut fields = node.fields();
    fields.update("blink", &mut reflexes.blink, timing(Reflexes::DEFAULT.blink));
    fields.update("shift", &mut reflexes.shift, timing(Reflexes::DEFAULT.shift));
    fields.update("glance", &mut reflexes.glance, timing(Reflexes::DEFAULT.glance));
    fields.update("shy", &mut reflexes.shy, timing(Reflexes::DEFAULT.shy));
    fields.update("watch", &mut reflexes.watch, Node::boolean);
    fields.update("idle_poses", &mut reflexes.idle_poses, |node| Some(node.count()? as u32));
    fields.update("glance_range", &mut reflexes.glance_range, Node::float);
    fields.update("neck_yaw", &mut reflexes.neck_yaw, radians);
    reflexes.neck_reach = libm::cosf(reflexes.neck_yaw);
    fields.update("neck_pitch", &mut reflexes.neck_pitch, radians);
    fields.update("neck_speed", &mut reflexes.neck_speed, radians);
}

fn update_mood(mood: &mut Option<Mood>, mut fields: Fields, symbols: &Symbols) {
    let radius = fields.get("radius");
    if radius.is_none() && mood.is_none() {
        fields.report_missing("radius");
    }
    let mood = mood.get_or_insert_default();
    mood.radius = radius.and_then(Node::float).unwrap_or(mood.radius);
    for entry in fields.limited_entries("tags") {
        if !symbols.tags.contains(entry.key) {
            entry.key_mistake(unknown(entry, "tag", entry.key, symbols.tags.iter()));
        }
        put(&mut mood.tags, entry.key.into(), entry.number().unwrap_or(1.0));
    }
    for entry in fields.limited_entries("drives") {
        match Resolver::new(symbols).drive(entry, entry.key) {
            Ok(var) => put(&mut mood.drives, var, entry.float().unwrap_or(0.0)),
            Err(mistake) => entry.key_mistake(mistake),
        }
    }
}
