//! Collects every name before anything is compiled, so that the order of definitions never matters.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::notes::WarningNotes;
use super::resolver::Resolver;
use super::symbols::{NamedExpr, Symbols};
use crate::base::{
    BehaviourId, CutsceneId, DeedId, KindId, LayerId, Name, ShockId, SpeechId, Time, Type, VarId,
    WorldClock, limits,
};
use crate::content::numbering::stem_and_number;
use crate::content::{Behaviour, Kind, numbered_name};
use crate::expr::RESERVED;
use crate::reader::{Node, Tables};

impl Symbols {
    pub(crate) fn collect(tables: &Tables, notes: Option<WarningNotes>) -> Self {
        let mut symbols = Self { notes: notes.map(RefCell::new), ..Self::default() };
        let built_in = Behaviour::built_in();
        symbols.names.kinds = ids(&tables.kinds, KindId);
        symbols.names.behaviours =
            ids(&tables.behaviours, |n| BehaviourId(n + built_in.len() as u32));
        symbols.names.shocks = ids(&tables.shocks, ShockId);
        symbols.names.deeds = ids(&tables.deeds, DeedId);
        symbols.names.speeches = ids(&tables.speeches, SpeechId);
        symbols.names.cutscenes = ids(&tables.cutscenes, CutsceneId);
        let tags = tables.behaviours.iter().filter_map(|behaviour| behaviour.peek("tags"));
        symbols.tags = tags.flat_map(Node::items).filter_map(Node::name).collect();
        symbols.tags.extend(built_in.map(|behaviour| behaviour.name));
        symbols.roles = tables.cutscenes.iter().map(|entry| roles(*entry)).collect();
        symbols.parts = part_names(&tables.kinds);
        symbols.names.clocks =
            tables.clocks.iter().map(|entry| (entry.key.into(), clock(*entry))).collect();
        symbols.names.clocks.values_mut().zip(0..).for_each(|(clock, index)| clock.index = index);
        symbols.names.clock_names = symbols.names.clocks.keys().cloned().collect();
        symbols.names.layers = layers(&tables.behaviours);
        symbols.collect_objects(tables);
        symbols.collect_variables(tables);
        symbols.collect_expressions(&tables.expressions);
        symbols
    }

    fn collect_variables(&mut self, tables: &Tables) {
        let vars = &mut self.names.object_vars;
        vars.insert("enthusiasm".into(), (Kind::ENTHUSIASM, Type::Number));
        vars.insert("faithfulness".into(), (Kind::FAITHFULNESS, Type::Number));
        for owner in tables
            .kinds
            .iter()
            .chain(self.spawns.iter().map(|(index, _)| &tables.spawns[*index]))
            .chain(&tables.doors)
        {
            let entries = |key| owner.peek(key).map(Node::entries).unwrap_or_default();
            self.drives.extend(entries("drives").iter().map(|entry| entry.key.into()));
            let traits = entries("traits").into_iter().map(|entry| (entry, type_of(entry)));
            for (entry, ty) in
                traits.chain(entries("drives").into_iter().map(|entry| (entry, Type::Number)))
            {
                check_identifier(entry);
                let next = VarId(vars.len() as u32);
                let (_, known) = vars.entry(entry.key.into()).or_insert((next, ty));
                if *known != ty {
                    *known = Type::Any;
                }
            }
        }
        let tables_of_toward = tables.kinds.iter().filter_map(|kind| kind.peek("toward"));
        for entry in tables_of_toward.flat_map(Node::entries) {
            check_identifier(entry);
            let ty = type_of(entry);
            let known = self.names.toward.entry(entry.key.into()).or_insert(ty);
            if *known != ty {
                *known = Type::Any;
            }
        }
        for (index, entry) in tables.vars.iter().enumerate() {
            self.names.world_vars.insert(entry.key.into(), (VarId(index as u32), type_of(*entry)));
        }
    }

    fn collect_objects(&mut self, tables: &Tables) {
        let (mut numbers, mut object_count) = (FxHashMap::<&str, u64>::default(), 0);
        for (index, entry) in tables.spawns.iter().enumerate() {
            let count = entry.peek("count").map(|count| count.count().unwrap_or(0));
            let given = entry.peek("name");
            let stem = given.or(entry.peek("kind")).and_then(|node| Some((node, node.text()?)));
            let stem = stem.filter(|(node, stem)| node.check_length(stem, node.place()));
            let mut names = Vec::new();
            match stem {
                _ if object_count + count.unwrap_or(1) > limits::OBJECTS => {
                    entry.error(format!("a scene may spawn at most {} things", limits::OBJECTS));
                }
                // Keep a dot that the author wrote, so that it is refused below. Numbering would
                // hide it.
                Some((_, name)) if given.is_some() && (count.is_none() || name.contains('.')) => {
                    names.push(Name::from(name))
                }
                Some((_, stem)) => {
                    let last = numbers.entry(stem).or_default();
                    let first = *last + 1;
                    *last += count.unwrap_or(1) as u64;
                    names.extend((first..=*last).map(|number| numbered_name(stem, number)));
                }
                None => {}
            }
            object_count += names.len();
            if let Some((node, _)) = stem {
                names.iter().try_for_each(|name| self.add_object(node, name));
            }
            self.spawns.push((index, names));
        }
        // Scattered objects go last, so that they keep clear of the others.
        self.spawns.sort_by_cached_key(|(index, names)| {
            let first = names.first().map(|name| stem_and_number(name).unwrap_or((name, 0)));
            let first = first.map(|(stem, number)| (stem.to_owned(), number));
            (tables.spawns[*index].peek("within").is_some(), first, names.first().cloned())
        });
        [self.door_names, self.areas] = [&tables.doors, &tables.areas].map(|entries| {
            entries.iter().filter_map(|it| it.peek("name")?.as_text()).map(Name::from).collect()
        });
        for entry in &tables.expected {
            entry.name().and_then(|name| self.add_object(*entry, &name));
        }
    }

    fn add_object(&mut self, node: Node, name: &Name) -> Option<()> {
        if let Some(why) = Name::unfit_for_object(name) {
            return node.refuse(format!("`{name}` cannot be an object's name: {why}"));
        }
        if !self.objects.insert(name.clone()) {
            return node.refuse(format!("the object `{name}` is defined twice"));
        }
        Some(())
    }

    /// Compiles each named expression after those that it uses. It uses an explicit stack, because
    /// recursion would overflow on a long chain.
    fn collect_expressions(&mut self, entries: &[Node]) {
        for (index, entry) in entries.iter().enumerate() {
            check_identifier(*entry);
            if self.names.object_vars.contains_key(entry.key) {
                entry.key_error(format!(
                    "`{}` is defined twice: it is also a drive or a trait",
                    entry.key
                ));
            }
            self.expressions.get_mut().insert(entry.key.into(), NamedExpr::Waiting(index));
        }
        let mut stack: Vec<usize> = (0..entries.len()).rev().collect();
        while let Some(index) = stack.pop() {
            let entry = entries[index];
            if matches!(self.expressions.get_mut().get(entry.key), Some(NamedExpr::Ready(_))) {
                continue;
            }
            self.expressions.get_mut().insert(entry.key.into(), NamedExpr::Compiling);
            match Resolver::new(self).named_expression(entry) {
                Ok(compiled) => drop(
                    self.expressions.get_mut().insert(entry.key.into(), NamedExpr::Ready(compiled)),
                ),
                Err(needed) => stack.extend([index].into_iter().chain(needed)),
            }
        }
    }
}

fn ids<I>(entries: &[Node], id: impl Fn(u32) -> I) -> BTreeMap<Name, I> {
    entries.iter().zip(0..).map(|(entry, number)| (entry.key.into(), id(number))).collect()
}

fn roles(cutscene: Node) -> Vec<Name> {
    let tracks = cutscene.peek("tracks").map(Node::entries).unwrap_or_default();
    let others = cutscene.peek("roles").map(Node::items).unwrap_or_default();
    let named = (tracks.into_iter().map(|track| (track, track.key)))
        .chain(others.into_iter().filter_map(|item| Some((item, item.text()?))));
    let mut roles: Vec<Name> = Vec::new();
    for (node, role) in named {
        if roles.len() == limits::ROLES {
            node.key_error(format!("a cut-scene may have at most {} roles", limits::ROLES));
            break;
        }
        if let Some(why) = Name::unfit_for_object(role) {
            node.key_error(format!("`{role}` cannot be a role's name: {why}"));
        } else if roles.iter().any(|known| *known == role) {
            node.error(format!("the role `{role}` is defined twice"));
        }
        roles.push(role.into());
    }
    roles
}

fn type_of(entry: Node) -> Type {
    entry.variable_value().map_or(Type::Any, |value| value.ty())
}

fn check_identifier(entry: Node) {
    if RESERVED.contains(&entry.key) {
        entry.key_error(format!(
            "`{}` is a word of the expression language: choose another name",
            entry.key
        ));
    } else if entry.key.is_empty() || entry.key.contains('.') {
        entry.key_error("this name cannot be empty, or have a dot");
    }
}

fn layers(behaviours: &[Node]) -> BTreeMap<Name, LayerId> {
    let mut names = BTreeSet::new();
    for node in behaviours.iter().filter_map(|behaviour| behaviour.peek("layer")) {
        if node.as_text().is_some_and(|name| names.insert(name)) && names.len() > limits::LAYERS {
            node.error(format!("a world may have at most {} layers", limits::LAYERS));
        }
    }
    names.into_iter().zip(0..).map(|(name, number)| (name.into(), LayerId(number))).collect()
}

fn part_names(kinds: &[Node]) -> BTreeSet<Name> {
    let tables = kinds.iter().filter_map(|kind| kind.peek("parts"));
    tables.flat_map(Node::entries).map(|part| part.key.into()).collect()
}

fn clock(entry: Node) -> WorldClock {
    let mut fields = entry.fields();
    let period = fields.read("period", Node::number);
    let hours = fields.read("hours", Node::number).unwrap_or(24.0);
    let start = fields.read("start", |node| node.number_in(0.0..=hours)).unwrap_or(0.0);
    WorldClock { index: 0, period: Time::from_seconds(period.unwrap_or(1.0)), hours, start }
}
