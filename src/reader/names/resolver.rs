//! Reads whatever refers to a name: expressions, targets, variables and content.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::lookup::{Lookup, placeholder};
use super::suggest::{find, unknown};
use super::symbols::Symbols;
use crate::base::{
    BehaviourId, DeedId, GameId, KindId, Name, OfferId, SpeechId, Time, Type, VarId,
};
use crate::content::GameRole;
use crate::content::{Data, Duration, Formula, FromBounds, Number, Quantity};
use crate::expr::{self, Compiled, Expr, Mistake, TargetExpr, Var, Vocabulary};
use crate::reader::Node;

#[derive(Clone, Copy)]
pub(crate) struct Resolver<'a> {
    pub(crate) symbols: &'a Symbols,
    /// The roles of the cut-scene that is being compiled. A role hides an object of the same name.
    pub(crate) roles: &'a [Name],
    /// It reads a step, so `random()` is allowed.
    pub(crate) is_in_step: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(symbols: &'a Symbols) -> Self {
        Self { symbols, roles: &[], is_in_step: false }
    }

    pub(super) fn lookup(self, node: Node<'a>) -> Lookup<'a> {
        Lookup::new(self.symbols, self.roles, node)
    }

    pub(crate) fn look_up<I: Copy>(node: Node, what: &str, names: &BTreeMap<Name, I>) -> Option<I> {
        find(node, what, node.text()?, names).map_err(|mistake| node.mistake(mistake)).ok()
    }

    pub(crate) fn behaviour(self, node: Node) -> Option<BehaviourId> {
        Self::look_up(node, "behaviour", &self.symbols.names.behaviours)
    }

    pub(crate) fn kind(self, node: Node) -> Option<KindId> {
        Self::look_up(node, "kind", &self.symbols.names.kinds)
    }

    pub(crate) fn deed(self, node: Node) -> Option<DeedId> {
        Self::look_up(node, "deed", &self.symbols.names.deeds)
    }

    pub(crate) fn speech(self, node: Node) -> Option<SpeechId> {
        Self::look_up(node, "speech", &self.symbols.names.speeches)
    }

    pub(crate) fn area(self, node: Node) -> Option<Name> {
        let (name, areas) = (node.text()?, &self.symbols.areas);
        if !areas.contains(name) {
            node.mistake(unknown(node, "area", name, areas.iter()));
        }
        areas.get(name).cloned()
    }

    /// Reads a clip's name, and notes that the world plays it.
    pub(crate) fn clip(self, node: Node) -> Option<Name> {
        let clip = node.name()?;
        self.symbols.clips.borrow_mut().insert(clip.clone());
        Some(clip)
    }

    pub(crate) fn drive(self, node: Node, name: &str) -> Result<VarId, Mistake> {
        let Symbols { names, drives, .. } = self.symbols;
        let var = names.object_vars.get(name).filter(|_| drives.contains(name));
        var.map(|(var, _)| *var).ok_or_else(|| unknown(node, "drive", name, drives.iter()))
    }

    /// The drive that this text names.
    pub(crate) fn named_drive(self, node: Node) -> Option<VarId> {
        self.drive(node, node.text()?).map_err(|mistake| node.mistake(mistake)).ok()
    }

    /// Reads a number, `[least, most]` if its key takes that, or expressions for them. `fixed` reads plain numbers.
    pub(crate) fn quantity<T: FromBounds>(
        self,
        node: Node<'a>,
        fixed: impl FnOnce(Node<'a>) -> Option<T>,
    ) -> Option<Quantity<T>> {
        let is_pair = node.is_list() && node.items().len() == 2 && node.shape.takes_pair();
        let parts = if is_pair { node.items() } else { vec![node] };
        if parts.iter().all(|part| part.as_text().is_none()) {
            return fixed(node).map(Quantity::Fixed);
        }
        let mut range = node.shape.range()?;
        if node.key == "times" {
            range = 0.0..=*range.end();
        }
        let read = |part: &Node<'a>| match part.as_text() {
            Some(_) => self.expression(*part, Type::Number),
            None => part.number_in(range.clone()).map(Expr::constant),
        };
        let mut bounds = parts.iter().map(read).collect::<Vec<_>>().into_iter();
        let (least, most) = (bounds.next()??, bounds.next().flatten());
        Some(Quantity::Computed(Arc::new(Formula { key: node.key.into(), least, most, range })))
    }

    pub(crate) fn number(self, node: Node<'a>) -> Option<Number> {
        self.quantity(node, Node::float)
    }

    pub(crate) fn count(self, node: Node<'a>) -> Option<Number> {
        self.quantity(node, |node| Some(node.count()? as f32))
    }

    pub(crate) fn seconds(self, node: Node<'a>) -> Option<Quantity<Time>> {
        self.quantity(node, Node::seconds)
    }

    pub(crate) fn duration(self, node: Node<'a>) -> Option<Duration> {
        self.quantity(node, Node::duration)
    }

    pub(crate) fn condition(self, node: Node<'a>) -> Option<Expr> {
        self.condition_of(None, node)
    }

    /// A Condition of something that has no object of its own. `owner` names that, for the warning.
    pub(crate) fn condition_without_object(
        self,
        node: Node<'a>,
        owner: &'static str,
    ) -> Option<Expr> {
        let condition = self.test(None, node)?;
        if condition.reads_object {
            self.symbols.add_note(|notes| notes.stray_object_readers.push((node.place(), owner)));
        }
        Some(condition.expr)
    }

    pub(crate) fn condition_of(self, opportunity: Option<OfferId>, node: Node<'a>) -> Option<Expr> {
        self.test(opportunity, node).map(|condition| condition.expr)
    }

    pub(crate) fn test(self, opportunity: Option<OfferId>, node: Node<'a>) -> Option<Compiled> {
        let condition = self.typed(node, Type::Bool)?;
        self.symbols.add_note(|notes| notes.add_condition(node, &condition, opportunity));
        Some(condition)
    }

    pub(crate) fn weight_of(self, opportunity: Option<OfferId>, node: Node<'a>) -> Option<Expr> {
        let weight = self.typed(node, Type::Number)?;
        self.symbols.add_note(|notes| notes.add_reader(node, &weight, opportunity));
        Some(weight.expr)
    }

    /// Reads a text as an expression, and any other value as a constant.
    pub(crate) fn expression(self, node: Node<'a>, wanted: Type) -> Option<Expr> {
        self.typed(node, wanted).map(|compiled| compiled.expr)
    }

    fn typed(self, node: Node<'a>, wanted: Type) -> Option<Compiled> {
        let mut lookup = self.lookup(node);
        lookup.may_be_text = wanted.may_be(Type::Text);
        let compiled @ Compiled { ty, .. } =
            lookup.compile().map_err(|mistake| node.mistake(mistake)).ok()??;
        if compiled.is_random && !self.is_in_step {
            let why = match node.key {
                "for" | "cooldown" => "takes a range for a random duration, such as `[2, 5]`",
                _ => "is read again and again, so any chance would soon come up",
            };
            return node
                .refuse(format!("`random()` can be used only in a step: `{}` {why}", node.key));
        }
        if !ty.may_be(wanted) {
            return node.refuse(format!(
                "`{}` must give {}, not {}",
                node.key,
                wanted.described(),
                ty.described()
            ));
        }
        Some(compiled)
    }

    /// Compiles an entry of `[expression]`. `Err` lists the entries that must be compiled before
    /// it.
    pub(crate) fn named_expression(self, node: Node<'a>) -> Result<Compiled, Vec<usize>> {
        let lookup = self.lookup(node);
        let compiled = lookup.compile();
        let needed = lookup.needed.into_inner();
        if !needed.is_empty() {
            return Err(needed);
        }
        let compiled = compiled
            .map_err(|mistake| node.mistake(mistake))
            .ok()
            .flatten()
            .unwrap_or_else(placeholder);
        Ok(Compiled { expr: Expr::Named(Arc::new(compiled.expr)), ..compiled })
    }

    pub(crate) fn data(self, entries: Vec<Node<'a>>) -> Data {
        let read = |entry: Node<'a>| Some((entry.key.into(), self.expression(entry, Type::Any)?));
        entries.into_iter().filter_map(read).collect()
    }

    pub(crate) fn variable(self, node: Node<'a>) -> Option<(Var, Type)> {
        expr::variable(node.text()?, &self.lookup(node))
            .map_err(|mistake| node.mistake(mistake))
            .ok()
    }

    pub(crate) fn target(self, node: Node<'a>) -> Option<TargetExpr> {
        if node.is_list() {
            return node.point().map(TargetExpr::Point);
        }
        let text = node.as_text().or_else(|| node.expected("a point [x, y, z] or a name"))?;
        if text.contains('.') && !text.ends_with(')') {
            let target = expr::as_target(self.variable(node)?, text);
            return target.map_err(|mistake| node.mistake(mistake)).ok();
        }
        let target = match text.strip_prefix("gaze(").and_then(|rest| rest.strip_suffix(')')) {
            Some(looker) => (self.lookup(node).who(looker.trim()))
                .map(|looker| TargetExpr::GazeOf(Box::new(looker))),
            None if text.ends_with(')') && !self.symbols.objects.contains(text) => {
                expr::finder(text, &self.lookup(node))
            }
            None => self.lookup(node).who(text),
        };
        target.map_err(|mistake| node.mistake(mistake)).ok()
    }

    /// Reads a target that cannot be written as a point.
    pub(crate) fn object(self, node: Node<'a>) -> Option<TargetExpr> {
        node.text().and_then(|_| self.target(node))
    }

    pub(crate) fn factors(self, items: Vec<Node>) -> Vec<GameId> {
        let read = |item: Node| match item.text()?.strip_prefix("game.") {
            Some(name) => Some(self.symbols.game(GameRole::Factor, name, item.place())),
            None => {
                item.refuse("a factor is registered by the game, so its name starts with `game.`")
            }
        };
        items.into_iter().filter_map(read).collect()
    }
}
