//! Drama Princess side by side with its peers, and against its own targets for speed and memory.

mod compiling;
mod crowds;
mod measure;
mod needs;
mod options;
mod report;
mod rounds;
mod scene;
mod targets;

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
    for &workload in options.workloads() {
        let rows = match workload {
            Workload::Needs | Workload::SmartObjects => needs::run(workload, options)?,
            Workload::Town | Workload::City | Workload::Strollers => {
                crowds::run(workload, options)?
            }
            Workload::Hour => crowds::hour(options)?,
            Workload::Lives => crowds::lives(options)?,
            Workload::Rollback => crowds::rollback(options)?,
            Workload::Compiling => compiling::run(options)?,
        };
        report::print(&rows);
        report.rows.extend(rows);
    }
    let targets = targets::judge(&report, options);
    targets::print(&targets);
    if let Some(path) = &options.json {
        let json = format!("{:#}\n", report.to_json(options, &targets));
        fs::write(path, json).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    needs::check_same_work(&report)
}
