//! The expression language: parsed and type-checked at load, evaluated against [`Facts`] in a tick.

mod eval;
mod functions;
mod lexer;
mod parser;
mod tree;

pub(crate) use eval::Facts;
pub(crate) use parser::{Compiled, Mistake, RESERVED, Vocabulary, compile, variable};
pub(crate) use tree::{Expr, Fact, Var, Who};
