//! A value in a file, which knows where it stands. Its readers report what is wrong, and give `None`.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use glam::{Vec2, Vec3};
use toml::Spanned;
use toml::de::DeValue;

use super::report::Report;
use crate::base::{Name, Span, Time, Value, closest, geometry, limits};
use crate::content::problem::Place;
use crate::expr::Mistake;

pub(super) const ANY: RangeInclusive<f64> = f64::MIN..=f64::MAX;
pub(super) const POSITIVE: RangeInclusive<f64> = 0.0..=f64::MAX;
pub(super) const SHARE: RangeInclusive<f64> = 0.0..=1.0;
pub(super) const FEELING: RangeInclusive<f64> = -1.0..=1.0;
pub(super) const METRES: RangeInclusive<f64> = 0.0..=limits::METRES;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    report: &'a Report,
    file: usize,
    /// Items of a list have the list's key.
    pub(super) key: &'a str,
    key_span: (usize, usize),
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub(super) fn root(report: &'a Report, file: usize, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { report, file, key: "world", key_span: (0, 0), value }
    }

    pub(super) fn place(self) -> Place {
        Place { file: self.file, span: self.value.span() }
    }

    fn key_place(self) -> Place {
        Place { file: self.file, span: self.key_span.0..self.key_span.1 }
    }

    pub(super) fn error(self, message: impl Display) {
        self.report.add(self.place(), message.to_string(), None);
    }

    pub(super) fn key_error(self, message: impl Display) {
        self.report.add(self.key_place(), message.to_string(), None);
    }

    pub(super) fn refuse<T>(self, message: impl Display) -> Option<T> {
        self.error(message);
        None
    }

    pub(super) fn has_room_for_errors(self) -> bool {
        !self.report.is_full()
    }

    /// Reports a mistake in this text, pointing into it where the file spells it plainly.
    pub(super) fn mistake(self, mistake: Mistake) {
        let mut place = self.place();
        if let (Some(inner), DeValue::String(text)) = (mistake.span, self.value.get_ref())
            && place.span.len() == text.len() + 2
        {
            place.span = shifted(inner, place.span.start + 1);
        }
        self.report.add(place, format!("`{}`: {}", self.key, mistake.message), mistake.suggestion);
    }

    pub(super) fn key_mistake(self, mistake: Mistake) {
        self.report.add(self.key_place(), mistake.message, mistake.suggestion);
    }

    pub(super) fn expected<T>(self, wanted: &str) -> Option<T> {
        let found = match self.value.get_ref() {
            DeValue::String(_) => "a text",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "a boolean",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "this list",
            DeValue::Table(_) => "a table",
        };
        self.refuse(format!("`{}` must be {wanted}, not {found}", self.key))
    }

    pub(super) fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub(super) fn as_bool(self) -> Option<bool> {
        self.value.get_ref().as_bool()
    }

    pub(super) fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    pub(super) fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self.value.get_ref(), DeValue::Integer(_) | DeValue::Float(_))
    }

    pub(super) fn text(self) -> Option<&'a str> {
        self.as_text().or_else(|| self.expected("a text in quotes"))
    }

    pub(super) fn name(self) -> Option<Name> {
        match self.text()? {
            "" => self.refuse(format!("`{}` cannot be empty", self.key)),
            text => Some(text.into()),
        }
    }

    pub(super) fn boolean(self) -> Option<bool> {
        self.as_bool().or_else(|| self.expected("true or false"))
    }

    pub(super) fn one_of<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text()?;
        let found = choices.iter().find(|(name, _)| *name == word).map(|(_, choice)| *choice);
        if found.is_none() {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            let message = format!("`{}` must be one of `{}`", self.key, names.join("`, `"));
            self.report.add(self.place(), message, closest(word, names).map(str::to_owned));
        }
        found
    }

    pub(super) fn number(self, range: RangeInclusive<f64>) -> Option<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(integer) if integer.radix() != 10 => {
                i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64)
            }
            DeValue::Integer(integer) => integer.as_str().parse().ok(),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => return self.expected("a number"),
        };
        let (key, least, most) = (self.key, *range.start(), *range.end());
        match number.filter(|number: &f64| number.is_finite()) {
            None => self.refuse(format!("`{key}` must be a finite number")),
            Some(number) if range.contains(&number) => Some(number),
            Some(_) if most == f64::MAX => self.refuse(format!("`{key}` must be {least} or more")),
            Some(_) => self.refuse(format!("`{key}` must be from {least} to {most}")),
        }
    }

    pub(super) fn float(self, range: RangeInclusive<f64>) -> Option<f32> {
        self.number(range).map(|number| number as f32)
    }

    pub(super) fn count(self, range: RangeInclusive<usize>) -> Option<usize> {
        match self.number(*range.start() as f64..=*range.end() as f64)? {
            number if number.fract() == 0.0 => Some(number as usize),
            _ => self.refuse(format!("`{}` must be a whole number", self.key)),
        }
    }

    pub(super) fn seconds(self) -> Option<Time> {
        self.number(0.0..=limits::SECONDS).map(Time::from_seconds)
    }

    /// `[least, most]`.
    pub(super) fn interval(self, range: RangeInclusive<f64>) -> Option<(f64, f64)> {
        let [least, most] = self.numbers("a number, or [least, most]", range)?;
        if least > most {
            return self.refuse(format!(
                "in `{}` the least, {least}, is above the most, {most}",
                self.key
            ));
        }
        Some((least, most))
    }

    pub(super) fn span(self) -> Option<Span> {
        if !self.is_list() {
            return self.seconds().map(Span::exactly);
        }
        let (least, most) = self.interval(0.0..=limits::SECONDS)?;
        Some(Span { least: Time::from_seconds(least), most: Time::from_seconds(most) })
    }

    fn numbers<const N: usize>(self, shape: &str, range: RangeInclusive<f64>) -> Option<[f64; N]> {
        if !self.is_list() || self.items().len() != N {
            return self.expected(shape);
        }
        let numbers: Vec<_> =
            self.items().iter().filter_map(|item| item.number(range.clone())).collect();
        numbers.try_into().ok()
    }

    pub(super) fn point(self) -> Option<Vec3> {
        let numbers = self.numbers("a point [x, y, z]", -limits::METRES..=limits::METRES)?;
        Some(Vec3::from(numbers.map(|x| x as f32)))
    }

    pub(super) fn ground_point(self) -> Option<Vec2> {
        let numbers = self.numbers("[x, z]", -limits::METRES..=limits::METRES)?;
        Some(Vec2::from(numbers.map(|x| x as f32)))
    }

    pub(super) fn direction(self) -> Option<Vec3> {
        geometry::heading(self.point()?).or_else(|| {
            self.refuse(format!("`{}` must point somewhere along the ground", self.key))
        })
    }

    /// A value as written: a text is a text, not an expression.
    pub(super) fn literal(self) -> Option<Value> {
        match self.value.get_ref() {
            DeValue::String(text) => Some(Value::from(&**text)),
            DeValue::Boolean(truth) => Some(Value::Bool(*truth)),
            DeValue::Integer(_) | DeValue::Float(_) => self.number(ANY).map(Value::Number),
            DeValue::Array(_) => self.point().map(|point| Value::Point(point.into())),
            _ => self.expected("a number, a text, a boolean or a point"),
        }
    }

    pub(super) fn items(self) -> Vec<Node<'a>> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Node { value, ..self }).collect(),
            _ => self.expected("a list [ … ]").unwrap_or_default(),
        }
    }

    /// In the file's order, whichever map another crate has switched `toml` to.
    pub(super) fn entries(self) -> Vec<Node<'a>> {
        let DeValue::Table(table) = self.value.get_ref() else {
            return self.expected("a table { … }").unwrap_or_default();
        };
        let mut entries: Vec<_> = (table.iter())
            .map(|(key, value)| Node {
                key: key.get_ref(),
                key_span: (key.span().start, key.span().end),
                value,
                ..self
            })
            .collect();
        entries.sort_by_key(|entry| entry.key_span);
        entries
    }

    /// Looks ahead, and leaves complaints to whoever reads this table in full.
    pub(super) fn peek(self, key: &str) -> Option<Node<'a>> {
        self.is_table().then(|| self.entries().into_iter().find(|entry| entry.key == key))?
    }

    pub(super) fn fields(self) -> Fields<'a> {
        Fields { node: self, entries: self.entries(), known: Vec::new() }
    }
}

fn shifted(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

/// A table with fixed keys. When it is dropped, every key that nobody asked for is reported.
pub(super) struct Fields<'a> {
    pub(super) node: Node<'a>,
    entries: Vec<Node<'a>>,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub(super) fn get(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.known.push(key);
        self.entries.iter().find(|entry| entry.key == key).copied()
    }

    pub(super) fn read<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Node<'a>) -> Option<T>,
    ) -> Option<T> {
        self.get(key).and_then(read)
    }

    pub(super) fn require(&mut self, key: &'static str) -> Option<Node<'a>> {
        let found = self.get(key);
        // A misspelt key is one mistake, and is reported with its suggestion.
        let is_misspelt = || {
            closest(key, self.entries.iter().map(|entry| entry.key))
                .is_some_and(|near| !self.known.contains(&near))
        };
        if found.is_none() && self.node.is_table() && !is_misspelt() {
            self.node.error(format!("`{key}` is missing here"));
        }
        found
    }

    /// Overwrites `setting` if the key is there.
    pub(super) fn update<T>(
        &mut self,
        key: &'static str,
        setting: &mut T,
        read: impl FnOnce(Node<'a>) -> Option<T>,
    ) {
        if let Some(value) = self.read(key, read) {
            *setting = value;
        }
    }

    pub(super) fn items(&mut self, key: &'static str) -> Vec<Node<'a>> {
        self.get(key).map(Node::items).unwrap_or_default()
    }

    pub(super) fn entries(&mut self, key: &'static str) -> Vec<Node<'a>> {
        self.get(key).map(Node::entries).unwrap_or_default()
    }

    /// Hands over an entry whose key is not fixed.
    pub(super) fn take(&mut self, wanted: impl Fn(&str) -> bool) -> Option<Node<'a>> {
        let index = self.entries.iter().position(|entry| wanted(entry.key))?;
        Some(self.entries.remove(index))
    }

    pub(super) fn abandon(&mut self) -> Vec<Node<'a>> {
        std::mem::take(&mut self.entries)
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        for entry in self.entries.iter().filter(|entry| !self.known.contains(&entry.key)) {
            let suggestion = closest(entry.key, self.known.iter().copied()).map(str::to_owned);
            let mut message = format!("unknown key `{}`", entry.key);
            if suggestion.is_none() {
                message += &format!("; the keys here are `{}`", self.known.join("`, `"));
            }
            entry.key_mistake(Mistake { message, suggestion, span: None });
        }
    }
}
