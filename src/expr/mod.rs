//! The expression language. An expression is parsed and type-checked when the world compiles, and
//! evaluated against [`Facts`] in a tick.
//!
//! The functions and finders that read the Stage are declared in `evaluate/functions`. This folder
//! knows only their signatures.

mod calls;
mod eval;
mod lexer;
mod math;
mod mistake;
mod operators;
mod parser;
mod ranges;
mod signature;
mod stability;
mod terms;
mod tree;
mod triggers;
mod variables;
mod vocabulary;

#[cfg(feature = "schema")]
pub(crate) use calls::built_in_forms;
pub(crate) use eval::Facts;
pub(crate) use math::{Interval, Math, WHOLE};
pub(crate) use mistake::Mistake;
pub(crate) use parser::{RESERVED, compile, finder, variable};
pub(crate) use signature::{
    Bounds, Changes, Declared, FinderInfo, Finds, FunctionInfo, Param, Reads, Signature,
};
pub(crate) use stability::Rates;
pub(crate) use tree::{Arg, Arithmetic, Call, Comparison, Expr, Fact, TargetExpr, Var};
pub(crate) use triggers::Trigger;
pub(crate) use variables::as_target;
pub(crate) use vocabulary::{Compiled, Vocabulary};
