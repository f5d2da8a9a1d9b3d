//! The acts and deeds behind one Affection, over time.

use drama_princess::explain::{Influence, Opinion};
use serde::Serialize;

use super::texts::{Text, Texts};

#[derive(Default, Serialize)]
pub struct Influences {
    /// The Affection that the files start with, in thousandths.
    start: i16,
    /// The time, the source, the wording, the change in all in thousandths, and how often. Each entry replaces the
    /// last one of its source, and one with 0 times removes it.
    log: Vec<(u64, Text, Text, i32, u32)>,
    /// The sources that the actor keeps now, each with its change and how often.
    #[serde(skip)]
    kept: Vec<(Text, i32, u32)>,
}

impl Influences {
    pub fn follow(&mut self, opinion: &Opinion, now: u64, texts: &mut Texts) {
        self.start = (opinion.start * 1e3).round() as i16;
        let before = std::mem::take(&mut self.kept);
        for it in &opinion.influences {
            let source =
                texts.number(&format!("{} {:?} {:?}", it.kind.as_str(), it.name, it.told_by));
            let change = (it.change * 1e3).round() as i32;
            self.kept.push((source, change, it.times));
            if !before.contains(&(source, change, it.times)) {
                self.log.push((now, source, texts.number(&wording(it)), change, it.times));
            }
        }
        let dropped = before.iter().filter(|(old, ..)| self.kept.iter().all(|(it, ..)| it != old));
        self.log.extend(dropped.map(|(source, ..)| (now, *source, 0, 0, 0)));
    }
}

/// As `drama explain` has it, without the brackets that say how often and when.
fn wording(influence: &Influence) -> String {
    let whole = influence.to_string();
    whole.rsplit_once(" (").map_or(whole.as_str(), |(phrase, _)| phrase).to_owned()
}
