//! Measures how relationships develop, beside actors who pick a partner and an act at random.
//!
//! `cargo run --example measure_feelings` prints the table in `docs/feelings.md`.

use std::collections::BTreeMap;
use std::error::Error;

use drama_princess::{EventKind, Library, Stage};

const ACTORS: usize = 8;
const CHOICES: usize = 300;
const SEEDS: u64 = 8;
const ACT_SECONDS: f64 = 6.0;
const ACTS: [(&str, f32); 7] = [
    ("kick", -0.9),
    ("shove", -0.6),
    ("scoff", -0.3),
    ("nod", 0.0),
    ("chat", 0.3),
    ("pat", 0.6),
    ("kiss", 0.9),
];

#[derive(Clone, Copy, PartialEq)]
enum Chooser {
    /// One Task of equal weight for each partner and act. The acts move feelings, which then decide nothing.
    Chance,
    Feelings,
}

fn world(chooser: Chooser) -> String {
    let weight = u8::from(chooser == Chooser::Feelings);
    let (mut offers, mut tasks, mut behaviours) = (String::new(), String::new(), String::new());
    for (act, intimacy) in ACTS {
        offers += &format!(
            "{{ do = '{act}', intimacy = {intimacy}, weight = {weight}, claim = false }},"
        );
        behaviours += &format!("{act}.stay = [{{ wait = {ACT_SECONDS} }}]\n");
        for n in (1..=ACTORS).filter(|_| chooser == Chooser::Chance) {
            tasks +=
                &format!("{{ do = '{act}_{n}', when = \"name(self) != 'k-{n}'\", boredom = 0 }},");
            behaviours += &format!("{act}_{n}.stay = [{{ do = '{act}', object = 'k-{n}' }}]\n");
        }
    }
    // A kind for each, because an actor considers only the nearest four of one kind.
    let kinds: String = (1..=ACTORS).map(|n| format!("[kind.k{n}]\nlike = 'k'\n")).collect();
    let spawn: String =
        (1..=ACTORS).map(|n| format!("{{ name = 'k-{n}', kind = 'k{n}', within = 6 }},")).collect();
    format!(
        "{kinds}[kind.k]\nactor = true\nreflexes = false\noffers = [{offers}]\ntasks = [{tasks}]\n\
         [behaviour]\n{behaviours}\
         [scene]\nspawn = [{spawn}]"
    )
}

/// Summed over the seeds.
#[derive(Default)]
struct Tally {
    /// Acts on a partner whom the actor has acted on before.
    sequels: u32,
    contradictions: u32,
    largest_step: f32,
    friendships: u32,
    break_ups: u32,
    /// Each actor's Affection for each other one, at the end.
    finals: Vec<f32>,
}

impl Tally {
    fn of(chooser: Chooser) -> Result<Self, Box<dyn Error>> {
        let (library, mut tally) = (Library::from_text(&world(chooser))?, Self::default());
        for seed in 0..SEEDS {
            tally.watch(Stage::new(&library, seed)?)?;
        }
        Ok(tally)
    }

    fn watch(&mut self, mut stage: Stage) -> Result<(), Box<dyn Error>> {
        let (mut last_act, mut felt) = (BTreeMap::new(), BTreeMap::new());
        for _ in 0..CHOICES {
            stage.tick(ACT_SECONDS)?;
            for event in stage.events() {
                match &event.kind {
                    EventKind::Act { actor, other, behaviour, initiated: true, .. } => {
                        let act = ACTS.iter().find(|(act, _)| *behaviour == *act);
                        let (_, intimacy) = *act.ok_or("an act that is not in the world")?;
                        if let Some(last) = last_act.insert((*actor, *other), intimacy) {
                            self.sequels += 1;
                            self.contradictions += u32::from((intimacy - last).abs() > 1.0);
                        }
                    }
                    EventKind::Affection { actor, toward, value, .. } => {
                        let before = felt.insert((*actor, *toward), *value).unwrap_or(0.0);
                        self.largest_step = self.largest_step.max((value - before).abs());
                    }
                    EventKind::Friendship { .. } => self.friendships += 1,
                    EventKind::BreakUp { .. } => self.break_ups += 1,
                    _ => {}
                }
            }
        }
        for actor in stage.actors() {
            let others = stage.actors().filter(|other| other.id() != actor.id());
            self.finals.extend(others.filter_map(|other| actor.affection(other.id())));
        }
        Ok(())
    }

    fn contradicting(&self) -> f32 {
        self.contradictions as f32 / self.sequels as f32
    }

    fn mean(&self, of: impl Fn(f32) -> f32) -> f32 {
        self.finals.iter().copied().map(of).sum::<f32>() / self.finals.len() as f32
    }

    fn spread(&self) -> f32 {
        let mean = self.mean(|value| value);
        self.mean(|value| (value - mean) * (value - mean)).sqrt()
    }

    fn friends_and_foes(&self) -> [f32; 2] {
        [1.0, -1.0].map(|sign| self.mean(|value| f32::from(sign * value > 0.4)))
    }

    fn column(&self) -> [String; 5] {
        let [friends, foes] = self.friends_and_foes();
        [
            format!("{:.1}%", 100.0 * self.contradicting()),
            format!("{:.2}", self.largest_step),
            format!("{:.2}", self.spread()),
            format!("{:.0}% / {:.0}%", 100.0 * friends, 100.0 * foes),
            format!("{} / {}", self.friendships, self.break_ups),
        ]
    }
}

fn table(chance: &Tally, feelings: &Tally) -> String {
    let rows = [
        "successive acts on one partner more than 1.0 apart in Intimacy",
        "largest step of Affection (the clamp is 0.10)",
        "spread of Affection at the end (standard deviation)",
        "one-way feelings above 0.4 / below -0.4 at the end",
        "`Friendship` / `BreakUp` Events",
    ];
    let mut table = "| | Random choice | The Decision System |\n| --- | --- | --- |\n".to_owned();
    for ((row, chance), feelings) in rows.iter().zip(chance.column()).zip(feelings.column()) {
        table += &format!("| {row} | {chance} | {feelings} |\n");
    }
    table
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", table(&Tally::of(Chooser::Chance)?, &Tally::of(Chooser::Feelings)?));
    Ok(())
}

#[test]
fn relationships_are_consistent_gradual_and_grow_as_random_ones_do_not() {
    let [chance, feelings] = [Chooser::Chance, Chooser::Feelings].map(|by| Tally::of(by).unwrap());
    let table = table(&chance, &feelings);
    assert!(chance.contradicting() > 0.2 && feelings.contradicting() < 0.01, "{table}");
    assert!(feelings.largest_step < 0.101, "{table}");
    assert!(feelings.spread() > 2.0 * chance.spread(), "{table}");
    assert!(feelings.friends_and_foes().iter().all(|share| *share > 0.15), "{table}");
    assert!(feelings.break_ups * 5 < feelings.friendships, "{table}");
}
