//! The expression language: parsed and type-checked when the world compiles, evaluated against [`Facts`] in a tick.

mod eval;
mod forms;
mod functions;
mod lexer;
mod mistake;
mod parser;
mod possible;
mod steady;
mod tree;

pub(crate) use eval::Facts;
pub(crate) use mistake::Mistake;
pub(crate) use parser::{Compiled, RESERVED, Vocabulary, compile, finder, variable};
pub(crate) use possible::{Interval, WHOLE};
pub(crate) use steady::Trends;
pub(crate) use tree::{Arithmetic, Comparison, Expr, Fact, Math, Referent, Var};
