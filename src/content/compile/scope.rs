//! Reads whatever refers to a name: expressions, targets, variables and content.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::node::Node;
use super::words::{Named, Words};
use crate::base::{BehaviourId, Dial, GameId, KindId, Name, OfferId, Type, VarId};
use crate::content::library::GameRole;
use crate::content::step::{Data, Locator};
use crate::expr::{self, Compiled, Expr, Mistake, Referent, Var, Vocabulary};

/// A scene can have a million names, and each mistake would compare them all.
const SUGGESTIONS_AMONG: usize = 10_000;

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) words: &'a Words,
    /// A cut-scene's, which hide objects of the same name.
    pub(super) roles: &'a [Name],
}

impl<'a> Scope<'a> {
    pub(super) fn new(words: &'a Words) -> Self {
        Self { words, roles: &[] }
    }

    fn reading(self, node: Node<'a>) -> Reading<'a> {
        Reading { scope: self, node, may_be_text: false, needed: RefCell::default() }
    }

    pub(super) fn look_up<I: Copy>(node: Node, what: &str, names: &BTreeMap<Name, I>) -> Option<I> {
        find(node, what, node.text()?, names).map_err(|mistake| node.mistake(mistake)).ok()
    }

    pub(super) fn behaviour(self, node: Node) -> Option<BehaviourId> {
        Self::look_up(node, "behaviour", &self.words.names.behaviours)
    }

    pub(super) fn kind(self, node: Node) -> Option<KindId> {
        Self::look_up(node, "kind", &self.words.names.kinds)
    }

    pub(super) fn drive(self, node: Node, name: &str) -> Result<VarId, Mistake> {
        let Words { names, drives, .. } = self.words;
        let var = names.object_vars.get(name).filter(|_| drives.contains(name));
        var.map(|(var, _)| *var).ok_or_else(|| unknown(node, "drive", name, drives.iter()))
    }

    /// The drive that this text names.
    pub(super) fn named_drive(self, node: Node) -> Option<VarId> {
        self.drive(node, node.text()?).map_err(|mistake| node.mistake(mistake)).ok()
    }

    /// A text with expressions in braces, as the pieces to join. `{actor}` and `{object}` are names.
    pub(super) fn sentence(self, node: Node<'a>) -> Option<Vec<Expr>> {
        let (mut rest, mut pieces) = (node.text()?, Vec::new());
        while let Some((plain, opened)) = rest.split_once('{') {
            let (inner, after) = opened
                .split_once('}')
                .or_else(|| node.refuse("a `{` in this text is not closed"))?;
            let inner = match inner {
                "actor" => "name(self)",
                "object" => "name(object)",
                inner => inner,
            };
            let compiled = expr::compile(inner, &self.reading(node));
            let compiled =
                compiled.map_err(|mistake| node.mistake(Mistake { span: None, ..mistake }));
            pieces.extend([Expr::constant(plain), compiled.ok()?.expr]);
            rest = after;
        }
        pieces.push(Expr::constant(rest));
        Some(pieces)
    }

    pub(super) fn condition(self, node: Node<'a>) -> Option<Expr> {
        self.condition_of(None, node)
    }

    pub(super) fn condition_of(self, opportunity: Option<OfferId>, node: Node<'a>) -> Option<Expr> {
        let condition = self.typed(node, Type::Bool)?;
        self.words.note(|notes| notes.add_condition(node, &condition, opportunity));
        Some(condition.expr)
    }

    /// A text is an expression; anything else stands for itself.
    pub(super) fn expression(self, node: Node<'a>, wanted: Type) -> Option<Expr> {
        self.typed(node, wanted).map(|compiled| compiled.expr)
    }

    fn typed(self, node: Node<'a>, wanted: Type) -> Option<Compiled> {
        let reading = Reading { may_be_text: wanted.may_be(Type::Text), ..self.reading(node) };
        let compiled @ Compiled { ty, .. } =
            reading.compile().map_err(|mistake| node.mistake(mistake)).ok()??;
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

    /// An entry of `[expression]`; or those that must be compiled before it.
    pub(super) fn named_expression(self, node: Node<'a>) -> Result<Compiled, Vec<usize>> {
        let reading = self.reading(node);
        let compiled = reading.compile();
        let needed = reading.needed.into_inner();
        if !needed.is_empty() {
            return Err(needed);
        }
        let compiled = compiled
            .map_err(|mistake| node.mistake(mistake))
            .ok()
            .flatten()
            .unwrap_or_else(stand_in);
        Ok(Compiled { expr: Expr::Named(Arc::new(compiled.expr)), ..compiled })
    }

    pub(super) fn data(self, entries: Vec<Node<'a>>) -> Data {
        let read = |entry: Node<'a>| Some((entry.key.into(), self.expression(entry, Type::Any)?));
        entries.into_iter().filter_map(read).collect()
    }

    pub(super) fn variable(self, node: Node<'a>) -> Option<(Var, Type)> {
        expr::variable(node.text()?, &self.reading(node))
            .map_err(|mistake| node.mistake(mistake))
            .ok()
    }

    pub(super) fn target(self, node: Node<'a>) -> Option<Locator> {
        if node.is_list() {
            return node.point().map(Locator::Point);
        }
        let text = node.as_text().or_else(|| node.expected("a point [x, y, z] or a name"))?;
        if text.contains('.') && !text.ends_with(')') {
            return match self.variable(node)? {
                (var, Type::Text | Type::Point | Type::Any) => Some(Locator::Var(var)),
                (_, ty) => {
                    node.refuse(format!("`{text}` holds {}, not a name or a point", ty.described()))
                }
            };
        }
        let target = match text.strip_prefix("gaze(").and_then(|rest| rest.strip_suffix(')')) {
            Some(looker) => self.reading(node).who(looker.trim()).map(Locator::GazeOf),
            None if text.ends_with(')') && !self.words.objects.contains(text) => {
                expr::finder(text, &self.reading(node)).map(Locator::Referent)
            }
            None => self.reading(node).who(text).map(Locator::Referent),
        };
        target.map_err(|mistake| node.mistake(mistake)).ok()
    }

    /// A target that cannot be a mere place.
    pub(super) fn object(self, node: Node<'a>) -> Option<Locator> {
        node.text().and_then(|_| self.target(node))
    }

    pub(super) fn factors(self, items: Vec<Node>) -> Vec<GameId> {
        let read = |item: Node| match item.text()?.strip_prefix("game.") {
            Some(name) => Some(self.words.game(GameRole::Factor, name, item.place())),
            None => {
                item.refuse("a factor is registered by the game, so its name starts with `game.`")
            }
        };
        items.into_iter().filter_map(read).collect()
    }
}

pub(super) fn unknown<'k>(
    node: Node,
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'k Name>,
) -> Mistake {
    let searched = if node.has_room_for_errors() { SUGGESTIONS_AMONG } else { 0 };
    Mistake::unknown(what, name, known.take(searched).map(Name::as_str))
}

fn find<I: Copy>(
    node: Node,
    what: &str,
    name: &str,
    names: &BTreeMap<Name, I>,
) -> Result<I, Mistake> {
    names.get(name).copied().ok_or_else(|| unknown(node, what, name, names.keys()))
}

/// Takes the place of what is broken or not yet compiled, and fits anywhere.
fn stand_in() -> Compiled {
    Compiled { expr: Expr::constant(false), ty: Type::Any, terms: 1, depth: 0 }
}

struct Reading<'a> {
    scope: Scope<'a>,
    node: Node<'a>,
    may_be_text: bool,
    needed: RefCell<Vec<usize>>,
}

impl Reading<'_> {
    fn compile(&self) -> Result<Option<Compiled>, Mistake> {
        match self.node.as_text() {
            Some(text) => expr::compile(text, self).map(Some),
            None => Ok(self.node.literal().map(|value| Compiled {
                ty: value.ty(),
                expr: Expr::Constant(value),
                ..stand_in()
            })),
        }
    }
}

impl Vocabulary for Reading<'_> {
    fn named_expression(&self, name: &str) -> Option<Result<Compiled, Mistake>> {
        Some(match self.scope.words.expressions.borrow().get(name)? {
            Named::Ready(compiled) => Ok(compiled.clone()),
            Named::Compiling => {
                Err(format!("the expression `{name}` is defined through itself").into())
            }
            Named::Waiting(index) => {
                self.needed.borrow_mut().push(*index);
                Ok(stand_in())
            }
        })
    }

    fn object_var(&self, name: &str) -> Result<(VarId, Type), Mistake> {
        let (names, expressions) = (&self.scope.words.names, self.scope.words.expressions.borrow());
        names.object_vars.get(name).copied().ok_or_else(|| {
            let built_in = ["time", "distance", "affection", "true", "false"].map(Name::from);
            let known = names.object_vars.keys().chain(expressions.keys()).chain(&built_in);
            let mut mistake =
                unknown(self.node, "drive or trait", name, known.filter(|known| **known != name));
            if names.world_vars.contains_key(name) {
                mistake.suggestion = Some(format!("world.{name}"));
            } else if self.may_be_text && self.node.as_text() == Some(name) {
                mistake.message += &format!(" (a text is written \"'{name}'\")");
            }
            mistake
        })
    }

    fn world_var(&self, name: &str) -> Result<(VarId, Type), Mistake> {
        find(self.node, "world variable", name, &self.scope.words.names.world_vars)
    }

    fn who(&self, name: &str) -> Result<Referent, Mistake> {
        let Scope { words, roles } = self.scope;
        match name {
            "self" => Ok(Referent::Actor),
            "object" => Ok(Referent::Object),
            "avatar" => Ok(Referent::Avatar),
            _ => (roles
                .iter()
                .position(|role| *role == name)
                .map(|role| Referent::Role(role as u16)))
            .or_else(|| words.objects.get(name).cloned().map(Referent::Named))
            .ok_or_else(|| {
                let built_in = ["self", "object", "avatar", "world", "game"].map(Name::from);
                unknown(
                    self.node,
                    "object",
                    name,
                    (built_in.iter().chain(roles).chain(&words.objects))
                        .filter(|known| **known != name),
                )
            }),
        }
    }

    fn kind(&self, name: &str) -> Result<KindId, Mistake> {
        find(self.node, "kind", name, &self.scope.words.names.kinds)
    }

    fn clock(&self, name: &str) -> Result<Dial, Mistake> {
        find(self.node, "clock", name, &self.scope.words.names.clocks)
    }

    fn part(&self, name: &str) -> Result<Name, Mistake> {
        let parts = &self.scope.words.parts;
        parts.get(name).cloned().ok_or_else(|| unknown(self.node, "part", name, parts.iter()))
    }

    fn activity(&self, name: &str) -> Result<Name, Mistake> {
        let Words { names, tags, .. } = self.scope.words;
        if names.behaviours.contains_key(name)
            || names.cutscenes.contains_key(name)
            || tags.contains(name)
        {
            return Ok(name.into());
        }
        let known = names.behaviours.keys().chain(names.cutscenes.keys()).chain(tags);
        Err(unknown(self.node, "behaviour, cut-scene or tag", name, known))
    }

    fn game_value(&self, name: &str) -> GameId {
        self.scope.words.game(GameRole::Value, name, self.node.place())
    }
}
