//! From files to [`Content`]: read, parse, learn the names, then compile each table.
//!
//! A mistake is reported and the work goes on with a stand-in, so that one load lists them all.

mod behaviours;
mod cutscenes;
mod effects;
mod files;
mod graph;
mod kinds;
mod motions;
mod natures;
mod node;
mod offers;
mod report;
mod scene;
mod scope;
mod shocks;
mod steps;
mod tables;
mod waits;
mod words;

use toml::de::DeTable;

pub(super) use files::read;

use super::library::Content;
use super::problem::{LoadError, Place, Source};
use node::Node;
use report::Report;
use tables::Tables;
use words::Words;

pub(super) fn compile(mut sources: Vec<Source>) -> Result<Content, LoadError> {
    files::prepare(&mut sources)?;
    let report = Report::default();
    let mut documents = Vec::new();
    for (file, source) in sources.iter().enumerate() {
        let (table, errors) = DeTable::parse_recoverable(&source.text);
        for error in errors {
            let place = Place { file, span: error.span().unwrap_or(0..0) };
            report.add_syntax(place, error.message());
        }
        documents.push(toml::Spanned::new(0..0, toml::de::DeValue::Table(table.into_inner())));
    }
    let roots = documents.iter().enumerate().map(|(file, root)| Node::root(&report, file, root));
    let content = compile_tables(&Tables::merge(roots));
    report.into_result(&sources)?;
    drop(documents);
    Ok(Content { sources, ..content })
}

fn compile_tables(tables: &Tables) -> Content {
    let mut content = Content::default();
    let words = Words::learn(tables);
    behaviours::compile(&tables.behaviours, &words, &mut content);
    kinds::compile(&tables.kinds, &words, &mut content);
    shocks::compile(&tables.shocks, &words, &mut content);
    scene::compile(tables, &words, &mut content);
    cutscenes::compile(&tables.cutscenes, &words, &mut content);
    words.store_in(&mut content);
    content
}
