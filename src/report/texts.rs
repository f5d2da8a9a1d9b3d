//! A string table: the page stores each text once, and refers to it by index.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::log::Log;

pub type Text = u32;

#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Texts {
    in_order: Log<String>,
    #[serde(skip)]
    numbers: FxHashMap<String, Text>,
}

impl Texts {
    pub fn mark_sent(&mut self) {
        self.in_order.mark_sent();
    }

    pub fn get(&self, number: Text) -> &str {
        &self.in_order[number as usize]
    }

    pub fn number(&mut self, text: &str) -> Text {
        self.numbers.get(text).copied().unwrap_or_else(|| {
            let number = self.in_order.len() as Text;
            self.in_order.push(text.to_owned());
            self.numbers.insert(text.to_owned(), number);
            number
        })
    }
}
