//! Drama Princess side by side with its peers, and against its own targets for speed and memory.

mod compiling;
mod measure;
mod needs;
mod options;
mod report;
mod scene;
mod targets;
mod town;

use std::fs;
use std::process::ExitCode;

use clap::Parser;

use options::{Options, Workload};
use report::Report;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Fallible<()> {
    let mut report = Report::default();
    for workload in &options.workloads {
        let rows = match workload {
            Workload::Needs => needs::run(options)?,
            Workload::Town => town::run(options)?,
            Workload::Hour => vec![town::hour(options)?],
            Workload::Compiling => compiling::run(options)?,
        };
        report::print(&rows);
        report.rows.extend(rows);
    }
    let targets = targets::judge(&report);
    targets::print(&targets);
    if let Some(path) = &options.json {
        let json = format!("{:#}\n", report.to_json(options, &targets));
        fs::write(path, json).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    needs::check_same_work(&report)
}
