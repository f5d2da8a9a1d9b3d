//! Collects each `was`: the earlier names by which older saves know a definition.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::Name;
use crate::content::{Content, Renames};
use crate::reader::{Node, Tables};

pub(super) fn compile(tables: &Tables, content: &Content) -> Renames {
    // An entry with a `count` is known by its name without the numbers.
    let spawns = tables
        .spawns
        .iter()
        .filter_map(|entry| Some((*entry, entry.peek("name").or(entry.peek("kind"))?.as_text()?)));
    let named: BTreeSet<_> =
        tables.spawns.iter().filter_map(|entry| entry.peek("name")?.as_text()).collect();
    let of = |what, entries: &[Node]| {
        let is_defined =
            |name: &str| entries.binary_search_by_key(&name, |entry| entry.key).is_ok();
        collect(what, entries.iter().map(|entry| (*entry, entry.key)), is_defined)
    };
    let renamed_vars = content.attribute_layers().flat_map(|(_, attributes)| &attributes.renamed);
    let toward: Vec<_> = tables
        .kinds
        .iter()
        .filter_map(|kind| kind.peek("toward"))
        .flat_map(Node::entries)
        .collect();
    let kept: BTreeSet<_> = toward.iter().map(|entry| entry.key).collect();
    Renames {
        toward: collect("`toward` value", toward.iter().map(|entry| (*entry, entry.key)), |name| {
            kept.contains(name)
        }),
        kinds: of("kind", &tables.kinds),
        behaviours: of("behaviour", &tables.behaviours),
        cutscenes: of("cut-scene", &tables.cutscenes),
        deeds: of("deed", &tables.deeds),
        speeches: of("speech", &tables.speeches),
        world_vars: of("world variable", &tables.vars),
        objects: collect("`spawn` entry", spawns, |name| named.contains(name)),
        object_vars: renamed_vars.cloned().collect(),
    }
}

fn collect<'a>(
    what: &str,
    entries: impl Iterator<Item = (Node<'a>, &'a str)>,
    is_defined: impl Fn(&str) -> bool,
) -> BTreeMap<Name, Name> {
    let mut renames = BTreeMap::new();
    for (entry, current) in entries {
        for (node, former) in entry.former_names() {
            if is_defined(&former) {
                node.error(format!(
                    "`was`: there is still a {what} named `{former}`, and a save could mean either"
                ));
            } else if let Some(other) = renames.insert(former.clone(), Name::from(current))
                && other != current
            {
                node.error(format!(
                    "`was`: `{other}` was `{former}` too, and a save could mean either"
                ));
            }
        }
    }
    renames
}
