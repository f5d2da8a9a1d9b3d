//! From files to [`Content`]: read, parse, learn the names, then compile each table.
//!
//! A mistake is reported and the work goes on with a stand-in, so that one load lists them all.

mod behaviours;
mod clips;
mod cutscenes;
mod effects;
mod fields;
mod files;
mod graph;
mod identity;
mod kinds;
mod motions;
mod motives;
mod natures;
mod network;
mod node;
mod offers;
mod parts;
mod report;
mod scene;
mod scope;
mod shocks;
mod steps;
mod syntax;
mod tables;
mod trees;
mod values;
mod waits;
mod words;

use std::cell::OnceCell;

pub(super) use files::read;

use super::library::Content;
use super::problem::{LoadError, Source};
use node::Node;
use report::Report;
use tables::Tables;
use words::Words;

pub(super) fn compile(mut sources: Vec<Source>) -> Result<Content, LoadError> {
    files::prepare(&mut sources)?;
    let report = Report::new(&sources);
    let salvaged = vec![OnceCell::new(); sources.len()];
    let documents: Vec<_> = (sources.iter().zip(&salvaged).enumerate())
        .map(|(file, (source, salvaged))| syntax::parse(&report, file, &source.text, salvaged))
        .collect();
    let roots = documents.iter().enumerate().map(|(file, root)| Node::root(&report, file, root));
    let tables = Tables::merge(roots);
    let mut content = compile_tables(&tables);
    report.result()?;
    content.identity = identity::work_out(&tables, &sources, &mut content);
    drop(documents);
    Ok(Content { sources, ..content })
}

fn compile_tables(tables: &Tables) -> Content {
    let mut content = Content::default();
    let words = Words::learn(tables);
    behaviours::compile(&tables.behaviours, &words, &mut content);
    trees::compile(&tables.behaviours, &words, &mut content);
    kinds::compile(&tables.kinds, &words, &mut content);
    parts::count(&tables.kinds, &mut content);
    shocks::compile(&tables.shocks, &words, &mut content);
    scene::compile(tables, &words, &mut content);
    cutscenes::compile(&tables.cutscenes, &words, &mut content);
    clips::compile(&tables.clips, &words, &mut content);
    words.store_in(&mut content);
    content
}
