//! The acts and deeds behind one Affection, over time.

use super::texts::{Text, Texts};
use crate::message::{Influence, Opinion};

/// The time, the actor, for whom, the source, the wording, the change in all in thousandths, and how often. Each entry
/// replaces the last one of its pair and source, and one with 0 times removes it.
pub type Entry = (u64, usize, usize, Text, Text, i32, u32);

/// The sources that the actor keeps now, each with its change and how often.
#[derive(Default)]
pub struct Influences(Vec<(Text, i32, u32)>);

impl Influences {
    pub fn follow(
        &mut self,
        opinion: &Opinion,
        (now, actor, toward): (u64, usize, usize),
        log: &mut Vec<Entry>,
        texts: &mut Texts,
    ) {
        let before = std::mem::take(&mut self.0);
        for it in &opinion.influences {
            let source =
                texts.number(&format!("{} {:?} {:?}", it.kind.as_str(), it.name, it.told_by));
            let change = (it.change * 1e3).round() as i32;
            self.0.push((source, change, it.times));
            if !before.contains(&(source, change, it.times)) {
                log.push((
                    now,
                    actor,
                    toward,
                    source,
                    texts.number(&wording(it)),
                    change,
                    it.times,
                ));
            }
        }
        let dropped = before.iter().filter(|(old, ..)| self.0.iter().all(|(it, ..)| it != old));
        log.extend(dropped.map(|(source, ..)| (now, actor, toward, *source, 0, 0, 0)));
    }
}

/// As `drama explain` has it, without the brackets that say how often and when.
fn wording(influence: &Influence) -> String {
    let whole = influence.to_string();
    whole.rsplit_once(" (").map_or(whole.as_str(), |(phrase, _)| phrase).to_owned()
}
