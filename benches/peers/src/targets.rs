//! The targets. Those for time are ratios within one run, so that they carry over to other machines.

use serde_json::{Value, json};

use crate::report::{Report, rounded};

const SMALL: usize = 10_000;
const LARGE: usize = 100_000;
const COST: &str = "ns_per_actor_tick";

pub struct Target {
    what: String,
    value: f64,
    at_most: f64,
}

impl Target {
    fn holds(&self) -> bool {
        self.value <= self.at_most
    }

    pub fn to_json(&self) -> Value {
        json!({ "what": self.what, "value": self.value, "at_most": self.at_most, "holds": self.holds() })
    }
}

/// Those targets for which the run has the figures.
pub fn judge(report: &Report) -> Vec<Target> {
    let mut targets = Vec::new();
    let mut add = |what: &str, value: Option<f64>, at_most| {
        targets.extend(value.map(|value| Target { what: what.to_owned(), value, at_most }));
    };
    let needs = |contender, size| report.figure("needs", contender, size, COST);
    let town = |variant, size| report.figure("town", variant, size, COST);

    for (size, share) in [(SMALL, 0.5), (LARGE, 0.25)] {
        let peers = ["bonsai-bt", "bevy-behave", "big-brain"].into_iter();
        let fastest = peers.filter_map(|peer| needs(peer, size)).reduce(f64::min);
        let cost = needs("ours", size);
        add(&format!("needs {size}: time / fastest peer's"), ratio(cost, fastest), share);
        add(&format!("needs {size}: time / bevy-ecs's"), ratio(cost, needs("bevy-ecs", size)), 2.0);
        let ours = |figure| report.figure("needs", "ours", size, figure);
        add(&format!("needs {size}: bytes per actor"), ours("bytes_per_actor"), 600.0);
        add(&format!("needs {size}: allocations in a tick"), ours("allocs_per_tick"), 0.0);
    }

    let (small, large) = (town("ours", SMALL), town("ours", LARGE));
    add("town 10000: time / big-brain's on needs", ratio(small, needs("big-brain", SMALL)), 1.5);
    add("town: time per actor at 100000 / at 10000", ratio(large, small), 1.5);
    add(
        "town 10000: time on 2 threads / on one",
        ratio(town("2 threads", SMALL), small),
        1.0 / 1.5,
    );
    let hash =
        |variant| report.of("town").find(|row| row.contender == variant && row.size == SMALL)?.hash;
    let differ =
        hash("ours").zip(hash("2 threads")).map(|(one, two)| f64::from(u8::from(one != two)));
    add("town 10000: hashes that differ on 2 threads", differ, 0.0);
    for row in report.of("town").filter(|row| row.contender == "ours") {
        let spike = |figure| ratio(row.figure(figure), row.figure("median_ms"));
        add(&format!("town {}: 99th-percentile tick / median", row.size), spike("p99_ms"), 2.0);
        add(&format!("town {}: worst tick / median", row.size), spike("worst_ms"), 10.0);
    }
    for row in report.of("hour") {
        add("town after an hour: bytes per actor", row.figure("bytes_per_actor"), 4096.0);
    }

    // Linear would be 1. The rest is room for caches that the larger world outgrows.
    let compiling = |size| report.figure("compiling", "ours", size, "us_per_behaviour");
    add("compiling: time each at 10000 / at 1000", ratio(compiling(10_000), compiling(1_000)), 1.5);
    targets
}

fn ratio(above: Option<f64>, below: Option<f64>) -> Option<f64> {
    Some(above? / below?)
}

pub fn print(targets: &[Target]) {
    if !targets.is_empty() {
        println!("\n{:<45} {:>9} {:>8}", "target", "measured", "at most");
    }
    for target @ Target { what, value, at_most } in targets {
        let verdict = if target.holds() { "holds" } else { "MISSED" };
        println!("{what:<45} {:>9} {:>8}  {verdict}", rounded(*value), rounded(*at_most));
    }
}
