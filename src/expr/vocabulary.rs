//! What the parser asks of the world, and what it gives back.

use super::mistake::Mistake;
use super::signature::{Declared, FinderInfo, FunctionInfo, Param};
use super::tree::{Arg, Expr, TargetExpr};
use crate::base::{GameId, Type, VarId};

/// The names that an expression can use.
pub(crate) trait Vocabulary {
    fn named_expression(&self, name: &str) -> Option<Result<Compiled, Mistake>>;
    fn object_var(&self, name: &str) -> Result<(VarId, Type), Mistake>;
    fn world_var(&self, name: &str) -> Result<(VarId, Type), Mistake>;
    fn toward_var(&self, name: &str) -> Result<Type, Mistake>;
    fn who(&self, name: &str) -> Result<TargetExpr, Mistake>;
    /// Looks up a name that is the argument of a function.
    fn argument(&self, param: Param, name: &str) -> Result<Arg, Mistake>;
    fn functions(&self) -> Vec<Declared<FunctionInfo>>;
    fn finders(&self) -> Vec<Declared<FinderInfo>>;
    fn game_value(&self, name: &str) -> GameId;
}

#[derive(Clone)]
pub(crate) struct Compiled {
    pub(crate) expr: Expr,
    pub(crate) ty: Type,
    /// How many terms it has, counting those of the named expressions that it uses.
    pub(crate) terms: usize,
    pub(crate) depth: usize,
    pub(crate) reads_object: bool,
    /// It calls `random()`.
    pub(crate) is_random: bool,
}
