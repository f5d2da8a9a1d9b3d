//! Writes a step as one line of TOML, with its keys in insertion order.

use std::fmt;

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder, TomlWrite, WriteTomlValue};

use crate::base::Value;

#[derive(Clone, Debug)]
pub(super) enum Item {
    Value(Value),
    List(Vec<Item>),
    Table(Entries),
}

impl Item {
    pub(super) fn of(value: impl Into<Value>) -> Self {
        Self::Value(value.into())
    }

    pub(super) fn list(values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self::List(values.into_iter().map(Self::of).collect())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entries(Vec<(String, Item)>);

impl Entries {
    pub(super) fn first_key(&self) -> Option<&str> {
        self.0.first().map(|(key, _)| key.as_str())
    }

    /// Each entry as `key = value`.
    pub(super) fn pairs(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(key, item)| format!("{} = {}", key.to_toml_key(), item.to_toml_value()))
    }

    pub(super) fn put(&mut self, key: &str, item: Item) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => *old = item,
            None => self.0.push((key.to_owned(), item)),
        }
    }

    pub(super) fn push_to(&mut self, list: &str, item: Item) {
        match self.0.iter_mut().find(|(known, _)| known == list) {
            Some((_, Item::List(items))) => items.push(item),
            _ => self.put(list, Item::List(vec![item])),
        }
    }

    pub(super) fn put_in(&mut self, table: &str, key: &str, item: Item) {
        match self.0.iter_mut().find(|(known, _)| known == table) {
            Some((_, Item::Table(inner))) => inner.put(key, item),
            _ => self.put(table, Item::Table(Self(vec![(key.to_owned(), item)]))),
        }
    }
}

impl WriteTomlValue for Item {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, writer: &mut W) -> fmt::Result {
        match self {
            Self::Value(Value::Number(number)) => writer.value(number),
            Self::Value(Value::Bool(truth)) => writer.value(truth),
            // Force a basic string, because the default style may use several lines.
            Self::Value(Value::Text(text)) => writer.value(TomlStringBuilder::new(text).as_basic()),
            Self::Value(Value::Point(point)) => writer.value(Self::list(*point)),
            Self::List(items) => writer.value(items),
            Self::Table(table) => writer.value(table),
        }
    }
}

impl WriteTomlValue for Entries {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, writer: &mut W) -> fmt::Result {
        write!(writer, "{{ {} }}", self.pairs().collect::<Vec<_>>().join(", "))
    }
}
