//! Lists all functions and finders for the parser, and dispatches calls to them.

use super::declare::{Definition, Finder, Function};
use super::{activity, finders, ground, knowledge, objects};
use crate::base::Value;
use crate::evaluate::Scope;
use crate::expr::{Call, Declared, FinderInfo, FunctionInfo};
use crate::state::ResolvedTarget;

static FUNCTIONS: &[&[Function]] =
    &[activity::FUNCTIONS, objects::FUNCTIONS, ground::FUNCTIONS, knowledge::FUNCTIONS];
static FINDERS: &[&[Finder]] = &[finders::FINDERS, ground::FINDERS, knowledge::FINDERS];

pub(crate) fn all_functions() -> Vec<Declared<FunctionInfo>> {
    list(FUNCTIONS)
}

pub(crate) fn all_finders() -> Vec<Declared<FinderInfo>> {
    list(FINDERS)
}

fn list<I, R>(tables: &[&'static [Definition<I, R>]]) -> Vec<Declared<I>> {
    let mut all = Vec::new();
    for (table, rows) in tables.iter().enumerate() {
        for (row, Definition { signature, .. }) in rows.iter().enumerate() {
            all.push(Declared { signature, index: (table, row) });
        }
    }
    all
}

pub(crate) fn call_function(scope: &Scope, call: &Call<FunctionInfo>) -> Option<Value> {
    (FUNCTIONS[call.index.0][call.index.1].evaluate)(scope, &call.args)
}

pub(crate) fn call_finder(scope: &Scope, call: &Call<FinderInfo>) -> Option<ResolvedTarget> {
    (FINDERS[call.index.0][call.index.1].evaluate)(scope, &call.args)
}
