//! Compiles `[cutscene.*]`. Each track becomes a behaviour, which waits for all the other tracks at
//! its end.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{BehaviourId, Name, Time, limits};
use crate::compile::graph;
use crate::compile::steps::calls::Call;
use crate::compile::steps::{Meet, OpWriter, StepContext};
use crate::content::CompiledCutscene;
use crate::content::Content;
use crate::content::Op;
use crate::content::{Behaviour, Phase};
use crate::expr::{Expr, TargetExpr};
use crate::reader::Node;
use crate::reader::Resolver;
use crate::reader::Symbols;

const DEFAULT_LIMIT: Time = Time::millis(1_800_000);

pub(super) fn compile(entries: &[Node], symbols: &Symbols, content: &mut Content) {
    for (entry, roles) in entries.iter().zip(symbols.roles.iter()) {
        let script = script(*entry, Resolver { roles, ..Resolver::new(symbols) }, content);
        content.cutscenes.push(script);
    }
}

fn script<'a>(entry: Node<'a>, resolver: Resolver<'a>, content: &mut Content) -> CompiledCutscene {
    let mut fields = entry.fields();
    fields.get("roles");
    fields.get("was");
    let mut tracks = fields.entries("tracks");
    // Tracks over the limit were already reported when the names were collected.
    tracks.truncate(limits::ROLES);
    if tracks.is_empty() && entry.is_table() {
        entry.key_error(format!("the cut-scene `{}` has no `tracks`", entry.key));
    }
    let mut writers: Vec<_> = (tracks.iter().zip(content.behaviours.len() as u32..))
        .map(|(track, id)| {
            let mut writer = OpWriter::new(resolver, StepContext::Track, BehaviourId(id));
            writer.list(Some(*track));
            check_partners(&writer, track.key, &tracks, content);
            writer
        })
        .collect();
    let cast = cast(entry, fields.entries("cast"), &tracks, resolver.symbols);
    let mut meetings = meetings(&mut writers);
    let final_meet = Op::Meet(meetings.len() as u32);
    meetings.push(writers.iter().map(|writer| writer.ops.len() as u32).enumerate().collect());
    let suspends = fields.read("suspends", Node::boolean).unwrap_or(false);
    let tracks = writers.into_iter().map(|mut writer| {
        writer.ops.push(final_meet.clone());
        let mut track = Behaviour { suspends, ..Behaviour::new(entry.key.into()) };
        track.phases[Phase::Stay as usize] = writer.ops;
        content.behaviours.push(track)
    });
    let tracks: Vec<_> = tracks.collect();
    let needs: Vec<_> = content.needs_of(tracks.iter().copied()).collect();
    let named: BTreeSet<_> = needs.iter().filter_map(|target| target.name().cloned()).collect();
    let is_found = |target: &&TargetExpr| {
        matches!(target, TargetExpr::Finder(_) | TargetExpr::Var(_) | TargetExpr::GazeOf(_))
    };
    let when =
        fields.read("when", |node| resolver.condition_without_object(node, "a cut-scene's `when`"));
    CompiledCutscene {
        name: entry.key.into(),
        roles: resolver.roles.to_vec(),
        cast,
        named: named.into_iter().collect(),
        needs_avatar: needs.contains(&&TargetExpr::Avatar),
        finds_objects: needs.iter().any(is_found),
        tracks,
        meetings,
        triggers: when.iter().flat_map(Expr::triggers).collect(),
        when,
        once: fields.read("once", Node::boolean).unwrap_or(true),
        limit: fields.read("limit", Node::seconds).unwrap_or(DEFAULT_LIMIT),
    }
}

fn cast<'a>(
    scene: Node<'a>,
    roles: Vec<Node<'a>>,
    tracks: &[Node],
    symbols: &'a Symbols,
) -> Vec<(Name, TargetExpr)> {
    let read = |role: Node<'a>| {
        symbols.check_role(*symbols.names.cutscenes.get(scene.key)?, role);
        match Resolver::new(symbols).target(role)? {
            TargetExpr::Point(_) if tracks.iter().any(|track| track.key == role.key) => {
                role.refuse(format!("the role `{}` has a track, so an actor must play it", role.key))
            }
            target if needs_actor(&target) => role.refuse(
                "a cut-scene's own `cast` has no `self` to start from: write `avatar`, a name, a point or a variable",
            ),
            target => Some((role.key.into(), target)),
        }
    };
    roles.into_iter().filter_map(read).collect()
}

fn needs_actor(target: &TargetExpr) -> bool {
    match target {
        TargetExpr::Actor | TargetExpr::Object => true,
        TargetExpr::Finder(call) => call.signature.info.needs_actor,
        _ => false,
    }
}

/// In a cut-scene the partner of an act for two must be in the cast, because anyone else could
/// refuse.
fn check_partners(writer: &OpWriter, own_role: &str, tracks: &[Node], content: &Content) {
    for Call { node, callee, object, .. } in &writer.calls {
        let role = object.and_then(Node::as_text);
        let is_cast = tracks.iter().any(|track| Some(track.key) == role && track.key != own_role);
        if content.behaviours[*callee].partner.is_some() && !is_cast {
            node.error("this is an act for two, so its `object` must be another role with a track");
        }
    }
}

/// Numbers the meetings, and reports an order of `meet` steps that would deadlock. If a track uses
/// a label twice, those are two meetings.
fn meetings(writers: &mut [OpWriter]) -> Vec<Vec<(usize, u32)>> {
    let mut numbers = BTreeMap::new();
    let mut meetings: Vec<Vec<_>> = Vec::new();
    let (mut edges, mut nodes) = (Vec::new(), Vec::new());
    for (track, writer) in writers.iter_mut().enumerate() {
        let mut uses: BTreeMap<&str, (usize, bool)> = BTreeMap::new();
        let mut previous = None;
        for &Meet { node, label, position, in_branch } in &writer.meets {
            let (count, branches) = uses.entry(label).or_default();
            (*count, *branches) = (*count + 1, *branches || in_branch);
            if *count > 1 && *branches {
                node.error(format!(
                    "`{label}` stands in a branch, so this track can use it only once"
                ));
            }
            let number = *numbers.entry((label, *count)).or_insert_with(|| {
                meetings.push(Vec::new());
                nodes.push(node);
                meetings.len() - 1
            });
            meetings[number].push((track, position as u32));
            writer.ops[position] = Op::Meet(number as u32);
            edges.extend(previous.replace(number).map(|before| (before, number)));
        }
    }
    let depths = graph::depths(meetings.len(), &edges);
    let stuck: Vec<Node> = nodes
        .into_iter()
        .zip(depths)
        .filter(|(_, depth)| depth.is_none())
        .map(|(node, _)| node)
        .collect();
    if let Some(first) = stuck.first() {
        let labels: Vec<_> = stuck.iter().take(8).filter_map(|node| node.as_text()).collect();
        first.error(format!(
            "deadlock: the tracks `meet` in different orders, so `{}` would never be passed",
            labels.join("`, `")
        ));
    }
    meetings
}
