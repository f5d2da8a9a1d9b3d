//! How the time to compile a world grows with its behaviours.

use drama_princess::Library;

use crate::Fallible;
use crate::measure::quantile;
use crate::options::{Options, Workload};
use crate::report::Row;
use crate::scene::File;

pub const SIZES: [usize; 2] = [1_000, 10_000];
const ROUNDS: usize = 5;

pub fn run(options: &Options) -> Fallible<Vec<Row>> {
    let sizes = SIZES.map(|size| options.scaled(size));
    let mut times = sizes.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (size, times) in sizes.into_iter().zip(&mut times) {
            let files = world(size);
            // Kept until the clock has stopped, since dropping it is no part of compiling.
            let mut library = None;
            times.push(options.clock.seconds(|| {
                library = Some(Library::from_texts(files)?);
                Ok(())
            })?);
        }
    }
    let rows = sizes.into_iter().zip(times).map(|(size, times)| {
        let median = quantile(&times, 0.5);
        let figures = vec![("ms", median * 1e3), ("us_per_behaviour", median * 1e6 / size as f64)];
        Row { workload: Workload::Compiling, contender: "ours".into(), size, figures, hash: None }
    });
    Ok(rows.collect())
}

/// A file for each behaviour, with the prop that offers it.
fn world(behaviours: usize) -> Vec<File> {
    let actor = "kind.person = { actor = true, drives.tiredness.rate = 0.01 }";
    let files = (0..behaviours).map(|n| {
        let text = format!(
            r#"
            [kind.seat_{n}]
            offers = [{{ do = "sit_{n}", when = "tiredness > 0.3", weight = "3 * tiredness" }}]

            [behaviour.sit_{n}]
            tell = "{{actor}} sits down on {{object}}"
            tags = ["calm"]
            approach = [{{ go = "object" }}]
            enter = [{{ play = "sit_down", for = 1 }}]
            stay = [{{ play = "sit_{n}", for = [4, 6] }}, {{ add = "tiredness", by = -0.3 }}]
            until = "tiredness < 0.1"
            leave = [{{ play = "stand_up", for = 1 }}]
            "#
        );
        (format!("sit_{n}.toml"), text)
    });
    files.chain([("person.toml".into(), actor.into())]).collect()
}
