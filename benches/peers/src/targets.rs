//! The targets. Those for time are ratios within one run, so that they carry over to other machines.

use serde_json::{Value, json};

use crate::options::Workload::{
    self, City, Compiling, Hour, Lives, Needs, Rollback, SmartObjects, Strollers, Town,
};
use crate::options::{Options, name};
use crate::report::{Report, rounded};
use crate::{compiling, crowds, needs};

#[derive(Clone, Copy)]
enum Aim {
    AtMost(f64),
    AtLeast(f64),
}

use Aim::{AtLeast, AtMost};

pub struct Target {
    what: String,
    value: f64,
    aim: Aim,
}

impl Target {
    fn is_met(&self) -> bool {
        match self.aim {
            AtMost(most) => self.value <= most,
            AtLeast(least) => self.value >= least,
        }
    }

    fn aim(&self) -> String {
        match self.aim {
            AtMost(most) => format!("<= {most}"),
            AtLeast(least) => format!(">= {least}"),
        }
    }

    pub fn to_json(&self) -> Value {
        json!({ "what": self.what, "value": self.value, "aim": self.aim(), "met": self.is_met() })
    }
}

/// Those targets for which the run has the figures.
pub fn judge(report: &Report, options: &Options) -> Vec<Target> {
    let mut judge = Judge { report, options, targets: Vec::new() };
    judge.cliffs();
    judge.needs();
    judge.smart_objects();
    judge.town();
    judge.scaling();
    judge.far_actors();
    judge.threads();
    judge.spikes();
    judge.rollback();
    judge.targets
}

struct Judge<'a> {
    report: &'a Report,
    options: &'a Options,
    targets: Vec<Target>,
}

impl Judge<'_> {
    fn add(&mut self, what: String, value: Option<f64>, aim: Aim) {
        self.targets.extend(value.map(|value| Target { what, value, aim }));
    }

    fn sizes(&self, sizes: [usize; 2]) -> [usize; 2] {
        sizes.map(|size| self.options.scaled(size))
    }

    fn cost(&self, workload: Workload, contender: &str, size: usize) -> Option<f64> {
        self.report.row(workload, contender, size)?.figure("ns_per_actor_tick")
    }

    /// One contender's time over another's.
    fn compare(&mut self, workload: Workload, size: usize, pair: [&str; 2], aim: Aim) {
        let [above, below] = pair.map(|contender| self.cost(workload, contender, size));
        let what = format!("{} {size}: time of {} / {}", name(&workload), pair[0], pair[1]);
        self.add(what, ratio(above, below), aim);
    }

    fn same_hash(&mut self, workload: Workload, size: usize, pair: [&str; 2]) {
        let [one, two] = pair.map(|contender| self.report.row(workload, contender, size)?.hash);
        let what =
            format!("{} {size}: hash of {} differs from {}", name(&workload), pair[1], pair[0]);
        self.add(what, one.zip(two).map(|(one, two)| f64::from(one != two)), AtMost(0.0));
    }

    fn cliffs(&mut self) {
        for size in self.sizes(needs::SIZES) {
            self.compare(Needs, size, ["unused", "ours"], AtMost(1.05));
            self.compare(Needs, size, ["out-of-range", "ours"], AtMost(1.05));
        }
        let size = self.options.scaled(10_000);
        let speed_up = |one, two| ratio(self.cost(Town, one, size), self.cost(Town, two, size));
        let kept = ratio(speed_up("values", "values-threads"), speed_up("ours", "threads"));
        // A tenth is room for the noise of four timings.
        self.add(
            format!("town {size}: threads' speed-up with values / without"),
            kept,
            AtLeast(0.9),
        );
        self.same_hash(Town, size, ["values", "values-threads"]);
    }

    fn needs(&mut self) {
        for size in self.sizes(needs::SIZES) {
            self.compare(Needs, size, ["ours", "bevy-ecs"], AtMost(1.5));
            let ours = |figure| self.report.row(Needs, "ours", size)?.figure(figure);
            let [bytes, allocations] = ["bytes_per_actor", "allocs_per_tick"].map(ours);
            self.add(format!("needs {size}: bytes per actor"), bytes, AtMost(600.0));
            self.add(format!("needs {size}: allocations in a tick"), allocations, AtMost(0.0));
        }
    }

    fn smart_objects(&mut self) {
        for (size, share) in self.sizes(needs::SIZES).into_iter().zip([0.5, 0.25]) {
            let peers = ["bonsai-bt", "bevy-behave", "big-brain"].into_iter();
            let costs = peers.filter_map(|peer| Some((peer, self.cost(SmartObjects, peer, size)?)));
            if let Some((fastest, _)) = costs.min_by(|a, b| a.1.total_cmp(&b.1)) {
                self.compare(SmartObjects, size, ["ours", fastest], AtMost(share));
            }
            self.compare(SmartObjects, size, ["ours", "vec"], AtMost(2.0));
        }
    }

    fn town(&mut self) {
        let size = self.options.scaled(10_000);
        let town = self.cost(Town, "ours", size);
        let to_brain = ratio(town, self.cost(Needs, "big-brain", size));
        self.add(format!("town {size}: time / big-brain's on needs"), to_brain, AtMost(1.25));
        for row in self.report.of(Hour) {
            let what = format!("town {}: bytes per actor after an hour", row.size);
            self.add(what, row.figure("bytes_per_actor"), AtMost(3072.0));
        }
        let to_town = ratio(self.cost(City, "ours", size), town);
        self.add(format!("city {size}: time per actor / town's"), to_town, AtMost(2.0));
    }

    fn scaling(&mut self) {
        for workload in [Town, City, Strollers] {
            let [few, many] = self.sizes(crowds::sizes(workload));
            let growth = ratio(self.cost(workload, "ours", many), self.cost(workload, "ours", few));
            let what = format!("{}: time per actor at {many} / at {few}", name(&workload));
            self.add(what, growth, AtMost(1.3));
        }
        // Linear would be 1. The rest is room for caches that the larger world outgrows.
        let [few, many] = self.sizes(compiling::SIZES);
        let each = |size| self.report.row(Compiling, "ours", size)?.figure("us_per_behaviour");
        let growth = ratio(each(many), each(few));
        self.add(format!("compiling: time each at {many} / at {few}"), growth, AtMost(1.5));
    }

    fn far_actors(&mut self) {
        self.compare(Town, self.options.scaled(100_000), ["far", "ours"], AtMost(0.1));
        for world in [Town, City].map(|world| name(&world)) {
            let far = format!("{world} far");
            for row in self.report.of(Lives).filter(|row| row.contender == far) {
                let done = ratio(row.figure("done_each"), row.figure("done_each_if_near"));
                let what = format!("{far}: Goals done, gap to near actors'");
                self.add(what, done.map(|done| (done - 1.0).abs()), AtMost(0.1));
                let chance = self.report.row(Lives, &format!("{world} reseeded"), row.size);
                let differ = row.figure("goals_that_differ");
                let beyond = differ.zip(chance.and_then(|it| it.figure("goals_that_differ")));
                let what = format!("{far}: Goals that differ, beyond chance");
                self.add(what, beyond.map(|(far, chance)| (far - chance).max(0.0)), AtMost(0.05));
            }
        }
    }

    fn threads(&mut self) {
        let size = self.options.scaled(10_000);
        for workload in [Town, City] {
            self.compare(workload, size, ["ours", "threads"], AtLeast(1.7));
            // If the machine misses this, the threads cannot meet it.
            self.compare(workload, size, ["ours", "twins"], AtLeast(1.7));
            self.same_hash(workload, size, ["ours", "threads"]);
        }
    }

    fn spikes(&mut self) {
        for row in self.report.of(Town).chain(self.report.of(City)) {
            for when in ["steady", "first", "shock", "door", "bedtime"] {
                let spike = ratio(row.figure(&format!("{when}_ms")), row.figure("median_ms"));
                let what =
                    format!("{} {}: worst tick / median, {when}", name(&row.workload), row.size);
                self.add(what, spike, AtMost(3.0));
            }
        }
    }

    fn rollback(&mut self) {
        for row in self.report.of(Rollback) {
            for call in ["snapshot", "restore"] {
                let ticks = ratio(row.figure(&format!("{call}_ms")), row.figure("tick_ms"));
                self.add(format!("town {}: {call}, in ticks", row.size), ticks, AtMost(2.0));
            }
        }
    }
}

fn ratio(above: Option<f64>, below: Option<f64>) -> Option<f64> {
    Some(above? / below?)
}

pub fn print(targets: &[Target]) {
    if !targets.is_empty() {
        println!("\n{:<58} {:>9} {:>8}", "target", "measured", "aim");
    }
    for target @ Target { what, value, .. } in targets {
        let verdict = if target.is_met() { "met" } else { "MISSED" };
        println!("{what:<58} {:>9} {:>8}  {verdict}", rounded(*value), target.aim());
    }
}
