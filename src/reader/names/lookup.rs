//! Looks up the names in one expression.

use std::cell::RefCell;

use super::suggest::{find, unknown};
use super::symbols::{NamedExpr, Symbols};
use crate::base::{GameId, Name, Type, VarId};
use crate::content::GameRole;
use crate::evaluate;
use crate::expr::{
    self, Arg, Compiled, Declared, Expr, FinderInfo, FunctionInfo, Mistake, Param, TargetExpr,
    Vocabulary,
};
use crate::reader::Node;

/// Stands in for an expression that is broken or not yet compiled. It has any type, so it causes no
/// further errors.
pub(super) fn placeholder() -> Compiled {
    Compiled {
        expr: Expr::constant(false),
        ty: Type::Any,
        terms: 1,
        depth: 0,
        reads_object: false,
        is_random: false,
    }
}

pub(super) struct Lookup<'a> {
    symbols: &'a Symbols,
    roles: &'a [Name],
    node: Node<'a>,
    /// Whether an undefined word may be a text whose quotes were forgotten. The error then says so.
    pub(super) may_be_text: bool,
    /// The named expressions that this one uses and that are not compiled yet.
    pub(super) needed: RefCell<Vec<usize>>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(symbols: &'a Symbols, roles: &'a [Name], node: Node<'a>) -> Self {
        Self { symbols, roles, node, may_be_text: false, needed: RefCell::default() }
    }

    pub(super) fn compile(&self) -> Result<Option<Compiled>, Mistake> {
        match self.node.as_text() {
            Some(text) => expr::compile(text, self).map(Some),
            None => Ok(self.node.literal().map(|value| Compiled {
                ty: value.ty(),
                expr: Expr::Constant(value),
                ..placeholder()
            })),
        }
    }
}

impl Vocabulary for Lookup<'_> {
    fn named_expression(&self, name: &str) -> Option<Result<Compiled, Mistake>> {
        Some(match self.symbols.expressions.borrow().get(name)? {
            NamedExpr::Ready(compiled) => Ok(compiled.clone()),
            NamedExpr::Compiling => {
                Err(format!("the expression `{name}` is defined through itself").into())
            }
            NamedExpr::Waiting(index) => {
                self.needed.borrow_mut().push(*index);
                Ok(placeholder())
            }
        })
    }

    fn object_var(&self, name: &str) -> Result<(VarId, Type), Mistake> {
        let (names, expressions) = (&self.symbols.names, self.symbols.expressions.borrow());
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
        find(self.node, "world variable", name, &self.symbols.names.world_vars)
    }

    fn toward_var(&self, name: &str) -> Result<Type, Mistake> {
        find(self.node, "value of a kind's `toward`", name, &self.symbols.names.toward)
    }

    fn who(&self, name: &str) -> Result<TargetExpr, Mistake> {
        let Self { symbols, roles, .. } = *self;
        match name {
            "self" => Ok(TargetExpr::Actor),
            "object" => Ok(TargetExpr::Object),
            "avatar" => Ok(TargetExpr::Avatar),
            _ => (roles
                .iter()
                .position(|role| *role == name)
                .map(|role| TargetExpr::Role(role as u16)))
            .or_else(|| symbols.objects.get(name).cloned().map(TargetExpr::Named))
            .or_else(|| {
                let door = symbols.door_names.get(name)?;
                symbols.named_doors.borrow_mut().insert(door.clone());
                Some(TargetExpr::Named(door.clone()))
            })
            .ok_or_else(|| {
                let built_in = ["self", "object", "avatar", "world", "game"].map(Name::from);
                let known =
                    built_in.iter().chain(roles).chain(&symbols.door_names).chain(&symbols.objects);
                let mut mistake =
                    unknown(self.node, "object", name, known.filter(|known| **known != name));
                if symbols.names.object_vars.get(name).is_some_and(|it| it.1 == Type::Text) {
                    mistake.suggestion = Some(format!("self.{name}"));
                }
                mistake
            }),
        }
    }

    fn argument(&self, param: Param, name: &str) -> Result<Arg, Mistake> {
        let Symbols { names, tags, parts, areas, .. } = self.symbols;
        match param {
            Param::Who => self.who(name).map(Arg::Who),
            Param::Kind => find(self.node, "kind", name, &names.kinds).map(Arg::Kind),
            Param::Deed => find(self.node, "deed", name, &names.deeds).map(Arg::Deed),
            Param::Clock => find(self.node, "clock", name, &names.clocks).map(Arg::Clock),
            Param::Clip => Ok(Arg::Clip(name.into())),
            Param::Key => {
                self.symbols
                    .add_note(|notes| notes.heard_keys.push((self.node.place(), name.into())));
                Ok(Arg::Key(name.into()))
            }
            Param::Part => (parts.get(name).cloned().map(Arg::Part))
                .ok_or_else(|| unknown(self.node, "part", name, parts.iter())),
            Param::Area => (areas.get(name).cloned().map(Arg::Area))
                .ok_or_else(|| unknown(self.node, "area", name, areas.iter())),
            Param::Activity => {
                if names.behaviours.contains_key(name)
                    || names.cutscenes.contains_key(name)
                    || tags.contains(name)
                {
                    return Ok(Arg::Activity(name.into()));
                }
                let known = names.behaviours.keys().chain(names.cutscenes.keys()).chain(tags);
                Err(unknown(self.node, "behaviour, cut-scene or tag", name, known))
            }
            Param::Number => Err(format!("expected a number, found `{name}`").into()),
        }
    }

    fn functions(&self) -> Vec<Declared<FunctionInfo>> {
        evaluate::all_functions()
    }

    fn finders(&self) -> Vec<Declared<FinderInfo>> {
        evaluate::all_finders()
    }

    fn game_value(&self, name: &str) -> GameId {
        self.symbols.game(GameRole::Value, name, self.node.place())
    }
}
