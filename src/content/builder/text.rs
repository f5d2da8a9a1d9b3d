//! Just enough TOML to write a step on one line, with its keys in the order given.

use std::fmt::{self, Display, Formatter, Write};

use crate::base::Value;

#[derive(Clone, Debug)]
pub(super) enum Item {
    Value(Value),
    List(Vec<Item>),
    Table(Table),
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
pub(super) struct Table(pub(super) Vec<(String, Item)>);

impl Table {
    pub(super) fn put(&mut self, key: &str, item: Item) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => *old = item,
            None => self.0.push((key.to_owned(), item)),
        }
    }

    pub(super) fn put_in(&mut self, table: &str, key: &str, item: Item) {
        match self.0.iter_mut().find(|(known, _)| known == table) {
            Some((_, Item::Table(inner))) => inner.put(key, item),
            _ => self.put(table, Item::Table(Self(vec![(key.to_owned(), item)]))),
        }
    }
}

pub(super) struct Quoted<'a>(pub(super) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                _ if character.is_control() => write!(f, "\\u{:04X}", u32::from(character))?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(Value::Number(number)) if number.is_nan() => f.write_str("nan"),
            Self::Value(Value::Number(number)) => write!(f, "{number:?}"),
            Self::Value(Value::Bool(truth)) => truth.fmt(f),
            Self::Value(Value::Text(text)) => Quoted(text).fmt(f),
            Self::Value(Value::Point(point)) => Self::list(*point).fmt(f),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Table(table) => table.fmt(f),
        }
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let entry = |(key, item): &(String, Item)| format!("{} = {item}", Quoted(key));
        write!(f, "{{ {} }}", self.0.iter().map(entry).collect::<Vec<_>>().join(", "))
    }
}
