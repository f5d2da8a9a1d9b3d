//! The figures of a run, as tables and as JSON.

use serde_json::{Value, json};

use crate::options::{self, Options, Workload};
use crate::targets::Target;

/// What was measured of one contender at one size.
pub struct Row {
    pub workload: Workload,
    pub contender: String,
    pub size: usize,
    pub figures: Vec<(&'static str, f64)>,
    /// The Stage's, at the end.
    pub hash: Option<u64>,
}

impl Row {
    pub fn figure(&self, name: &str) -> Option<f64> {
        self.figures.iter().find(|figure| figure.0 == name).map(|figure| figure.1)
    }

    fn to_json(&self) -> Value {
        let figures: Value = self.figures.iter().copied().collect();
        json!({
            "workload": options::name(&self.workload),
            "contender": self.contender,
            "size": self.size,
            "figures": figures,
            "hash": self.hash.map(|hash| format!("{hash:016x}")),
        })
    }
}

#[derive(Default)]
pub struct Report {
    pub rows: Vec<Row>,
}

impl Report {
    pub fn of(&self, workload: Workload) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.workload == workload)
    }

    pub fn row(&self, workload: Workload, contender: &str, size: usize) -> Option<&Row> {
        self.of(workload).find(|row| row.contender == contender && row.size == size)
    }

    pub fn to_json(&self, options: &Options, targets: &[Target]) -> Value {
        json!({
            "clock": options::name(&options.clock),
            "rounds": options.rounds,
            "seconds": options.seconds,
            "quick": options.quick,
            "rows": self.rows.iter().map(Row::to_json).collect::<Value>(),
            "targets": targets.iter().map(Target::to_json).collect::<Value>(),
        })
    }
}

/// Prints the rows of one workload.
pub fn print(rows: &[Row]) {
    let Some(fullest) = rows.iter().max_by_key(|row| row.figures.len()) else { return };
    let columns = || fullest.figures.iter().map(|&(name, _)| (name, name.len().max(7)));
    print!("\n{:<14} {:>7}", options::name(&fullest.workload), "size");
    columns().for_each(|(name, width)| print!("  {name:>width$}"));
    println!();
    for row in rows {
        print!("{:<14} {:>7}", row.contender, row.size);
        for (name, width) in columns() {
            print!("  {:>width$}", row.figure(name).map(rounded).unwrap_or_default());
        }
        println!("{}", row.hash.map(|hash| format!("  hash {hash:016x}")).unwrap_or_default());
    }
}

pub fn rounded(value: f64) -> String {
    let decimals = match value {
        _ if value >= 100.0 || value.fract() == 0.0 => 0,
        0.1.. => 2,
        _ => 4,
    };
    format!("{value:.decimals$}")
}
