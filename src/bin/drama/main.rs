//! The `drama` command. It uses only the library's public interface.

mod args;
mod authoring;
mod command_file;
mod explain;
mod failure;
mod output;
mod output_files;
mod printer;
mod replay;
mod report;
mod run;
mod run_options;
mod text;
mod ticks;
mod watch;
mod world;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use args::{Action, Args};
use failure::Failure;

fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(usage) => {
            usage.print().ok();
            return ExitCode::from(u8::from(usage.use_stderr()));
        }
    };
    let result = match args.action {
        Action::Authoring(action) => action.run(),
        Action::Run(options) => run::run(&options),
        Action::Explain(options) => explain::explain(&options),
        Action::Replay(options) => replay::replay(&options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader closed the pipe, as `| head` does.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            writeln!(io::stderr(), "{failure}").ok();
            ExitCode::FAILURE
        }
    }
}
