//! The village's files, rewritten so that many villages can share their kinds and behaviours.
//!
//! Those name individuals and points, such as the baker and the spot from which he sells. Each of these
//! becomes a trait, which tells an actor the one in its own village.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::{Captures, Regex};
use toml::{Table, Value};

use crate::Fallible;
use crate::scene::{self, File};

/// The lists of the scene that each village has for itself.
const LISTS: [&str; 3] = ["spawn", "doors", "areas"];
/// The keys that can hold a target, and those that can hold an expression about an individual.
const TARGETS: [&str; 7] = ["go", "object", "around", "facing", "to", "open", "close"];
const EXPRESSIONS: [&str; 6] = ["when", "while", "if", "until", "weight", "set"];

/// Where a copy stands.
pub struct Plot {
    pub number: usize,
    pub x: f64,
    pub z: f64,
}

pub struct Village {
    pub level: Table,
    files: Vec<(String, Table)>,
    lists: BTreeMap<&'static str, Vec<Table>>,
    kinds: Table,
    /// Of its objects and doors.
    names: BTreeSet<String>,
    /// The new traits, with the first village's values.
    locals: Table,
}

impl Village {
    pub fn read() -> Fallible<Self> {
        let mut files = scene::read_world("village")?;
        let (mut level, mut kinds) = (Table::new(), Table::new());
        let mut lists = BTreeMap::from(LISTS.map(|list| (list, Vec::<Table>::new())));
        for (_, file) in &mut files {
            kinds.extend(file.get("kind").and_then(Value::as_table).cloned().unwrap_or_default());
            let Some(Value::Table(scene)) = file.get_mut("scene") else { continue };
            if let Some(Value::Table(settings)) = scene.remove("level") {
                level = settings;
            }
            for (list, entries) in &mut lists {
                let found = scene.remove(*list).map(Value::try_into::<Vec<Table>>).transpose()?;
                entries.extend(found.unwrap_or_default());
            }
        }
        let named = lists["spawn"].iter().chain(&lists["doors"]);
        let names = named.filter_map(|entry| text(entry, "name")).map(str::to_owned).collect();
        let mut rewriter = Rewriter {
            names: &names,
            kinds: &kinds,
            locals: Table::new(),
            word: Regex::new(r"same\(self, (\w+)\)|'[^']*'|[\w.]+")?,
        };
        files.iter_mut().for_each(|(_, file)| rewriter.file(file));
        let locals = rewriter.locals;
        Ok(Self { level, files, lists, kinds, names, locals })
    }

    pub fn actors(&self) -> usize {
        self.lists["spawn"].iter().filter(|entry| self.is_actor(entry)).count()
    }

    /// All but what the scene holds.
    pub fn shared_files(&self) -> Vec<File> {
        let mut files = self.files.clone();
        let kinds = files.iter_mut().filter_map(|(_, file)| file.get_mut("kind")?.as_table_mut());
        for (_, kind) in kinds.flatten() {
            if let Some(kind) = kind.as_table_mut().filter(|kind| kind.contains_key("actor")) {
                let mut traits = self.locals.clone();
                traits.extend(table(kind, "traits").cloned().unwrap_or_default());
                kind.insert("traits".into(), traits.into());
            }
        }
        files.into_iter().map(|(name, file)| (name, file.to_string())).collect()
    }

    pub fn scene_at(&self, plot: &Plot) -> File {
        let lists = self.lists.iter().map(|(&list, entries)| {
            let copies = entries.iter().map(|entry| self.copy(entry, list, plot));
            (list.to_owned(), copies.collect::<Vec<_>>().into())
        });
        let file = Table::from_iter([("scene".to_owned(), Table::from_iter(lists).into())]);
        (format!("village_{:05}.toml", plot.number), file.to_string())
    }

    /// An entry's kind, and then those that it is `like`.
    fn lineage<'a>(&'a self, entry: &Table) -> impl Iterator<Item = &'a Table> + use<'a> {
        let kind = |name: Option<&str>| table(&self.kinds, name?);
        std::iter::successors(kind(text(entry, "kind")), move |it| kind(text(it, "like")))
    }

    fn is_actor(&self, entry: &Table) -> bool {
        self.lineage(entry).any(|kind| kind.contains_key("actor"))
    }

    fn copy(&self, original: &Table, list: &str, plot: &Plot) -> Table {
        let mut entry = original.clone();
        for (key, value) in &mut entry {
            // Areas keep their names, since rectangles with the same name are one area.
            if ["at", "min", "max"].contains(&key.as_str()) || (key == "name" && list != "areas") {
                *value = self.at(plot, value);
            }
        }
        if let Some(affection) = table(original, "affection") {
            let renamed = affection.iter().map(|(who, it)| (self.name_at(plot, who), it.clone()));
            entry.insert("affection".into(), Table::from_iter(renamed).into());
        }

        let mut traits = table(original, "traits").cloned().unwrap_or_default();
        for (key, value) in self.lineage(original).filter_map(|it| table(it, "traits")).flatten() {
            if value.as_str().is_some_and(|name| self.names.contains(name)) {
                traits.entry(key).or_insert(value.clone());
            }
        }
        let is_actor = self.is_actor(original);
        if is_actor {
            traits.extend(self.locals.clone());
        }
        traits.iter_mut().for_each(|(_, value)| *value = self.at(plot, value));
        if is_actor {
            traits.insert("called".into(), original["name"].clone());
        }
        if !traits.is_empty() {
            entry.insert("traits".into(), traits.into());
        }
        entry
    }

    /// A name or a point, as it is in that copy. Any other value stays.
    fn at(&self, plot: &Plot, value: &Value) -> Value {
        if let Some(name) = value.as_str() {
            return self.name_at(plot, name).into();
        }
        match value.clone().try_into::<Vec<f64>>().as_deref() {
            Ok([x, z]) => vec![x + plot.x, z + plot.z].into(),
            Ok([x, y, z]) => vec![x + plot.x, *y, z + plot.z].into(),
            _ => value.clone(),
        }
    }

    /// The first village keeps its names, for the quest's cut-scenes. Only a player starts those.
    fn name_at(&self, plot: &Plot, name: &str) -> String {
        let whole = name.split('/').next().unwrap_or(name);
        if plot.number == 0 || !self.names.contains(whole) {
            return name.to_owned();
        }
        // With the number first, the actors of a village are next to each other in the order of names.
        format!("v{:05}_{name}", plot.number)
    }
}

struct Rewriter<'a> {
    names: &'a BTreeSet<String>,
    kinds: &'a Table,
    locals: Table,
    word: Regex,
}

impl Rewriter<'_> {
    fn file(&mut self, file: &mut Table) {
        for (section, value) in file {
            match (section.as_str(), value) {
                ("cutscene" | "scene", _) => {}
                ("expression", Value::Table(named)) => {
                    named.iter_mut().for_each(|(_, it)| self.value("when", it));
                }
                (key, value) => self.value(key, value),
            }
        }
    }

    fn value(&mut self, key: &str, value: &mut Value) {
        match value {
            Value::Array(_) if key == "go" => {
                *value =
                    self.local(format!("own_spot_{}", self.locals.len()), value.clone()).into();
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.value(key, item)),
            Value::Table(table) => table.iter_mut().for_each(|(key, value)| self.value(key, value)),
            Value::String(name) if TARGETS.contains(&key) && self.names.contains(name) => {
                *name = self.individual(name);
            }
            Value::String(text) if EXPRESSIONS.contains(&key) => *text = self.expression(text),
            _ => {}
        }
    }

    fn expression(&mut self, text: &str) -> String {
        let rewritten = self.word.clone().replace_all(text, |found: &Captures| {
            if let Some(name) = found.get(1).filter(|name| self.names.contains(name.as_str())) {
                return format!("(called == '{}')", name.as_str());
            }
            let (name, rest) = found[0].split_at(found[0].find('.').unwrap_or(found[0].len()));
            // The village's expressions mean the kind, where a prop has its kind's name.
            if self.names.contains(name) && !self.kinds.contains_key(name) {
                return self.individual(name) + rest;
            }
            found[0].to_owned()
        });
        rewritten.into_owned()
    }

    fn individual(&mut self, name: &str) -> String {
        self.local(format!("own_{name}"), name.into())
    }

    fn local(&mut self, key: String, value: Value) -> String {
        let reference = format!("self.{key}");
        self.locals.insert(key, value);
        reference
    }
}

fn text<'a>(of: &'a Table, key: &str) -> Option<&'a str> {
    of.get(key)?.as_str()
}

fn table<'a>(of: &'a Table, key: &str) -> Option<&'a Table> {
    of.get(key)?.as_table()
}
