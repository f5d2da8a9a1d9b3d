//! Merges the files of a world by table name. Definitions are sorted by name, so that the story does not depend on
//! which file has which.

use rustc_hash::FxHashMap;

use super::node::Node;
use crate::format::world::FORMAT;

#[derive(Default)]
pub(crate) struct Tables<'a> {
    pub(crate) kinds: Vec<Node<'a>>,
    pub(crate) behaviours: Vec<Node<'a>>,
    pub(crate) shocks: Vec<Node<'a>>,
    pub(crate) deeds: Vec<Node<'a>>,
    pub(crate) speeches: Vec<Node<'a>>,
    pub(crate) cutscenes: Vec<Node<'a>>,
    pub(crate) expressions: Vec<Node<'a>>,
    pub(crate) clips: Vec<Node<'a>>,
    pub(crate) clocks: Vec<Node<'a>>,
    pub(crate) rate: Vec<Node<'a>>,
    pub(crate) grid: Vec<Node<'a>>,
    pub(crate) links: Vec<Node<'a>>,
    pub(crate) bounds: Vec<Node<'a>>,
    pub(crate) obstacles: Vec<Node<'a>>,
    pub(crate) level: Vec<Node<'a>>,
    pub(crate) areas: Vec<Node<'a>>,
    pub(crate) doors: Vec<Node<'a>>,
    pub(crate) vars: Vec<Node<'a>>,
    pub(crate) spawns: Vec<Node<'a>>,
    pub(crate) expected: Vec<Node<'a>>,
    pub(crate) performed: Vec<Node<'a>>,
    pub(crate) set_by_game: Vec<Node<'a>>,
}

impl<'a> Tables<'a> {
    pub(crate) fn merge(roots: impl Iterator<Item = Node<'a>>) -> Self {
        let mut tables = Self::default();
        for root in roots {
            tables.add(root);
        }
        for (what, entries) in [
            ("kind", &mut tables.kinds),
            ("behaviour", &mut tables.behaviours),
            ("Shock", &mut tables.shocks),
            ("deed", &mut tables.deeds),
            ("speech", &mut tables.speeches),
            ("cut-scene", &mut tables.cutscenes),
            ("expression", &mut tables.expressions),
            ("world variable", &mut tables.vars),
            ("clip", &mut tables.clips),
            ("clock", &mut tables.clocks),
            ("scene's", &mut tables.rate),
            ("scene's", &mut tables.grid),
            ("scene's", &mut tables.level),
            ("scene's", &mut tables.bounds),
        ] {
            let mut seen = FxHashMap::default();
            entries.retain(|entry| {
                let first = *seen.entry(entry.key).or_insert(*entry);
                let is_new = first.place() == entry.place();
                if !is_new && entry.has_room_for_errors() {
                    let (name, first) = (entry.key, first.address());
                    entry.key_error(format!(
                        "the {what} `{name}` is defined twice, first at {first}"
                    ));
                } else if entry.key.is_empty() {
                    entry.key_error("a name cannot be empty");
                }
                is_new
            });
            entries.sort_by_key(|entry| entry.key);
        }
        tables.doors.sort_by_key(|door| door.peek("name").and_then(Node::as_text));
        tables.links.sort_by_cached_key(|chain| {
            let stops = if chain.is_list() { chain.items() } else { Vec::new() };
            stops.into_iter().map(Node::as_text).collect::<Vec<_>>()
        });
        tables
    }

    fn add(&mut self, root: Node<'a>) {
        let mut file = root.fields();
        if let Some(format) = file.get("format")
            && let Some(version) = format.number()
            && version != FORMAT as f64
        {
            format
                .error(format!("this is format {version}, and this version reads format {FORMAT}"));
        }
        self.kinds.extend(file.entries("kind"));
        self.behaviours.extend(file.entries("behaviour"));
        self.shocks.extend(file.entries("shock"));
        self.deeds.extend(file.entries("deed"));
        self.speeches.extend(file.entries("speech"));
        self.cutscenes.extend(file.entries("cutscene"));
        self.expressions.extend(file.entries("expression"));
        self.clips.extend(file.entries("clip"));
        if let Some(mut game) = file.get("game").map(Node::fields) {
            self.performed.extend(game.items("performs"));
            self.set_by_game.extend(game.items("sets"));
        }
        if let Some(mut scene) = file.get("scene").map(Node::fields) {
            self.bounds.extend(scene.get("bounds"));
            self.obstacles.extend(scene.items("obstacles"));
            self.level.extend(scene.get("level"));
            self.areas.extend(scene.items("areas"));
            self.doors.extend(scene.items("doors"));
            self.grid.extend(scene.get("grid"));
            self.links.extend(scene.items("links"));
            self.rate.extend(scene.get("rate"));
            self.clocks.extend(scene.entries("clocks"));
            self.vars.extend(scene.entries("vars"));
            self.spawns.extend(scene.items("spawn"));
            self.expected.extend(scene.items("expects"));
        }
    }
}
