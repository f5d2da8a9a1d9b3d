//! Compiles `[behaviour.*]`. Meeting a partner and forming a circle become ordinary ops.

use std::mem::take;

use super::{layers, trees};
use crate::base::{BehaviourId, Name, Time};
use crate::compile::steps::calls;
use crate::compile::steps::{OpWriter, StepContext};
use crate::content::Content;
use crate::content::{Behaviour, Group, Partner, Phase, Phases};
use crate::content::{GoTo, Motion, Number, Op};
use crate::expr::TargetExpr;
use crate::reader::Fields;
use crate::reader::Node;
use crate::reader::Resolver;
use crate::reader::Symbols;

const APPROACH: usize = Phase::Approach as usize;
const FACE_OBJECT: Op = Op::Move(Motion::Face(TargetExpr::Object));

pub(super) fn compile(entries: &[Node], symbols: &Symbols, content: &mut Content) {
    let built_in = Behaviour::built_in();
    content.behaviours = built_in.iter().cloned().collect();
    let (mut calls, mut layered) = (Vec::new(), Vec::new());
    for entry in entries {
        if built_in.iter().any(|taken| taken.name == entry.key) {
            entry.key_error(format!("`{}` is the name of an override: choose another", entry.key));
        }
        let context =
            if entry.peek("partner").is_some() { StepContext::Pair } else { StepContext::Alone };
        let id = BehaviourId(content.behaviours.len() as u32);
        let mut writer = OpWriter::new(Resolver::new(symbols), context, id);
        content.behaviours.push(behaviour(*entry, &mut writer, Resolver::new(symbols)));
        layers::check_own_steps(*entry, &writer, &content.behaviours[id]);
        layered.extend(content.behaviours[id].layer.map(|_| (id, take(&mut writer.nexts))));
        calls.extend(writer.calls.into_iter().map(|call| (id, call)));
    }
    calls::check(&calls, content);
    layers::check_called(&layered, &calls, content);
}

fn tell(node: Node) -> Option<Name> {
    if node.as_bool() == Some(false) {
        return Some("".into());
    }
    let text = node.name()?;
    let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    for word in names.filter(|word| !["actor", "object"].contains(word)) {
        node.error(format!("`tell` fills in `{{actor}}` and `{{object}}`, but not `{{{word}}}`"));
    }
    Some(text)
}

fn behaviour<'a>(entry: Node<'a>, writer: &mut OpWriter<'a>, resolver: Resolver<'a>) -> Behaviour {
    let mut fields = entry.fields();
    let mut behaviour = Behaviour::new(entry.key.into());
    fields.update("label", &mut behaviour.label, Node::name);
    behaviour.icon = fields.read("icon", Node::name);
    behaviour.tell = fields.read("tell", tell);
    behaviour.tags = fields.items("tags").into_iter().filter_map(Node::name).collect();
    behaviour.suspends = fields.read("suspends", Node::boolean).unwrap_or(false);
    behaviour.invitable = fields.read("invitable", |node| resolver.condition(node));
    let layer = |node| Resolver::look_up(node, "layer", &resolver.symbols.names.layers);
    behaviour.layer = fields.read("layer", |node| node.name().and_then(|_| layer(node)));
    behaviour.blocks = fields.limited_items("blocks").into_iter().filter_map(layer).collect();
    for key in trees::KEYS.into_iter().chain(["was"]) {
        fields.get(key);
    }
    behaviour.phases = phases(fields.get("approach"), fields.get("for"), &mut fields, writer);
    behaviour.walks_to_object = (behaviour.phases[APPROACH].iter())
        .take_while(|op| !matches!(op, Op::Guard { .. }))
        .any(|op| matches!(op, Op::Move(Motion::Go(GoTo { to: TargetExpr::Object, .. }))));
    if let Some(node) = fields.get("partner") {
        add_partner(&mut behaviour, node.fields(), writer, resolver);
    }
    if let Some(node) = fields.get("group") {
        if behaviour.partner.is_some() {
            node.key_error("a behaviour has a `partner` or a `group`, not both");
        }
        behaviour.group = Some(group(node));
        behaviour.phases[APPROACH].extend([Op::Move(Motion::JoinCircle), Op::Quorum]);
    }
    behaviour
}

fn phases<'a>(
    approach: Option<Node<'a>>,
    lasts: Option<Node<'a>>,
    fields: &mut Fields<'a>,
    writer: &mut OpWriter<'a>,
) -> Phases {
    let lists = [
        (Phase::Approach, approach, None, None),
        (Phase::Enter, fields.get("enter"), None, None),
        (Phase::Stay, fields.get("stay"), fields.get("until"), lasts),
        (Phase::Leave, fields.get("leave"), None, None),
    ];
    lists.map(|(phase, list, until, lasts)| {
        writer.must_end = !phase.can_be_cut();
        let limit = lasts.and_then(|node| writer.resolver.duration(node));
        writer.ops.extend(limit.map(Op::TimeLimit));
        match until.or(lasts) {
            Some(_) => writer.repeat(list, None, until),
            None => writer.list(list),
        }
        take(&mut writer.ops)
    })
}

fn add_partner<'a>(
    behaviour: &mut Behaviour,
    mut fields: Fields<'a>,
    writer: &mut OpWriter<'a>,
    resolver: Resolver<'a>,
) {
    writer.owner = None;
    let mut partner = Partner {
        when: fields.read("when", |node| resolver.condition(node)),
        chance: fields.read("chance", |node| resolver.number(node)),
        ask_within: fields.read("ask_within", Node::float).unwrap_or(8.0),
        phases: phases(None, None, &mut fields, writer),
    };
    let align = Op::Move(Motion::Align { gap: fields.read("within", Node::float) });
    // The two actors wait for each other three times: until the partner is free, until they are
    // close, and until they face each other.
    behaviour.phases[APPROACH].insert(0, Op::Invite { insist: false });
    let within = Some(Number::Fixed(partner.ask_within.max(1.0)));
    behaviour.phases[APPROACH].extend([
        // Walk up in case `approach` did not. Otherwise the partner would stand waiting far away.
        Op::Move(Motion::Go(GoTo { within, ..GoTo::to(TargetExpr::Object) })),
        Op::Invite { insist: true },
        Op::Together,
        align,
        Op::Together,
        FACE_OBJECT,
    ]);
    partner.phases[APPROACH].extend([FACE_OBJECT, Op::Together, Op::Together, FACE_OBJECT]);
    for phase in behaviour.phases.iter_mut().chain(&mut partner.phases) {
        phase.push(Op::Together);
    }
    behaviour.walks_to_object = true;
    behaviour.partner = Some(partner);
}

fn group(node: Node) -> Group {
    let mut fields = node.fields();
    let least = fields.read("least", Node::count).unwrap_or(2);
    let most = fields.read("most", Node::count).unwrap_or(least.max(5));
    if least > most {
        node.error(format!("in `group` the `least`, {least}, is above the `most`, {most}"));
    }
    Group {
        least,
        most,
        radius: fields.read("radius", Node::float),
        patience: fields.read("patience", Node::seconds).unwrap_or(Time::millis(10_000)),
    }
}
