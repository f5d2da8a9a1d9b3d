//! Runs the `drama` command in a folder of its own.

use std::process::Command;

use serde_json::Value as Json;
use tempfile::{TempDir, tempdir};

use super::support::write;

/// A folder that holds `world.toml`.
pub struct Desk(pub TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new(world: &str) -> Self {
        let folder = tempdir().unwrap();
        write(folder.path(), "world.toml", world);
        Self(folder)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_drama"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn drama(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap_or(-1), out, err }
    }

    pub fn with_commands(&self, commands: impl AsRef<[u8]>, options: &str) -> Run {
        write(self.0.path(), "commands.jsonl", commands);
        self.drama(&format!("run world.toml --commands commands.jsonl {options}"))
    }
}

impl Run {
    #[track_caller]
    pub fn events(&self) -> Vec<Json> {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn all(&self, event: &str) -> Vec<Json> {
        self.events().into_iter().filter(|line| line["event"] == event).collect()
    }

    #[track_caller]
    pub fn times(&self, event: &str) -> Vec<f64> {
        self.all(event).iter().map(|line| line["t"].as_f64().unwrap()).collect()
    }

    /// It exits with 1, prints nothing, and says all these on standard error.
    #[track_caller]
    pub fn assert_refused(&self, parts: &[&str]) {
        assert_eq!((self.code, &*self.out), (1, ""), "{}", self.err);
        assert!(parts.iter().all(|part| self.err.contains(part)), "{parts:?} in {}", self.err);
    }
}
