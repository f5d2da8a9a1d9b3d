//! Compiles `[deed.*]`, `[speech.*]` and a kind's `watches`.

use xxhash_rust::xxh3::xxh3_64;

use crate::base::Time;
use crate::content::{Content, Deed, DeedPart, Gap, Speech, SpeechLine, Template, Watch};
use crate::reader::{Node, Resolver, Symbols, Tables, unknown};

pub(super) fn compile(tables: &Tables, symbols: &Symbols, content: &mut Content) {
    let resolver = Resolver::new(symbols);
    content.deeds = tables.deeds.iter().map(|entry| deed(*entry, resolver)).collect();
    content.speeches = tables.speeches.iter().map(|entry| speech(*entry, resolver)).collect();
}

fn deed<'a>(entry: Node<'a>, resolver: Resolver<'a>) -> Deed {
    let mut fields = entry.fields();
    fields.get("was");
    let by_its_name = || {
        let after = format!(": {}", entry.key.replace('_', " ")).into();
        Template {
            start: "".into(),
            gaps: vec![Gap { source: "doer".into(), value: DeedPart::Doer, after }],
        }
    };
    Deed {
        name: entry.key.into(),
        radius: fields.read("radius", Node::float).unwrap_or(10.0),
        opinion: fields.read("opinion", Node::float).unwrap_or(0.0),
        interest: fields.read("interest", Node::float).unwrap_or(0.5),
        lasts: Time::from_seconds(fields.read("lasts", Node::number).unwrap_or(3600.0)),
        when: fields.read("when", |node| resolver.condition(node)),
        tell: fields.read("tell", Resolver::deed_text).unwrap_or_else(by_its_name),
        doer_tells: fields.read("doer_tells", Resolver::deed_text),
        target_tells: fields.read("target_tells", Resolver::deed_text),
        line: fields.read("line", Node::name),
    }
}

fn speech<'a>(entry: Node<'a>, resolver: Resolver<'a>) -> Speech {
    let mut fields = entry.fields();
    fields.get("was");
    let items = fields.limited_items("lines");
    let mut lines: Vec<_> = items.into_iter().filter_map(|item| line(item, resolver)).collect();
    lines.sort_by(|a, b| b.priority.total_cmp(&a.priority));
    Speech { name: entry.key.into(), lines }
}

fn line<'a>(item: Node<'a>, resolver: Resolver<'a>) -> Option<SpeechLine> {
    let mut fields = item.fields();
    let text = fields.read("text", |node| Some((resolver.line(node)?, node.as_text()?)));
    let id = fields.read("line", Node::name);
    let when = fields.read("when", |node| resolver.condition(node));
    let priority = fields
        .read("priority", Node::number)
        .unwrap_or(when.as_ref().map_or(0, |it| it.terms().len()) as f64);
    let [once, is_shared] =
        ["once", "shared"].map(|key| fields.read(key, Node::boolean).unwrap_or(false));
    let [cooldown, lasts] =
        ["cooldown", "for"].map(|key| fields.read(key, |node| resolver.duration(node)));
    if is_shared && !once && item.peek("cooldown").is_none() {
        item.error("a `shared` line needs `once` or a `cooldown`");
    }
    let reply = fields.read("reply", |node| resolver.speech(node));
    let (text, written) = text?;
    let key = xxh3_64(id.as_deref().unwrap_or(written).as_bytes());
    // Adding 0 makes -0 sort as 0.
    Some(SpeechLine {
        key,
        text,
        id,
        when,
        priority: priority + 0.0,
        once,
        cooldown,
        is_shared,
        lasts,
        reply,
    })
}

/// Merges a kind's own entries into those that it inherits.
pub(super) fn update_watches<'a>(
    watches: &mut Vec<Watch>,
    entries: Vec<Node<'a>>,
    resolver: Resolver<'a>,
) {
    for entry in entries {
        let (mut fields, kinds) = (entry.fields(), &resolver.symbols.names.kinds);
        let when = fields.read("when", |node| resolver.condition(node));
        let [rise, fall] = ["rise", "fall"].map(|key| fields.read(key, Node::float));
        let Some(&kind) = kinds.get(entry.key) else {
            entry.key_mistake(unknown(entry, "kind", entry.key, kinds.keys()));
            continue;
        };
        let inherited = watches.extract_if(.., |it| it.kind == kind).last();
        let inherited = inherited.unwrap_or(Watch { kind, when: None, rise: 2.0, fall: 10.0 });
        watches.push(Watch {
            kind,
            when: when.map(Into::into).or(inherited.when),
            rise: rise.unwrap_or(inherited.rise),
            fall: fall.unwrap_or(inherited.fall),
        });
    }
}
