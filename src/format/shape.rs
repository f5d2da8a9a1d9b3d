//! The types of value that a file can contain.

use std::ops::RangeInclusive;

#[cfg_attr(not(feature = "schema"), expect(dead_code, reason = "some fields are for the schema"))]
pub(crate) enum Shape {
    Boolean,
    Exactly(bool),
    Number(RangeInclusive<f64>),
    Count(RangeInclusive<usize>),
    /// One of these whole numbers.
    OneOf(&'static [usize]),
    Text,
    /// A text that is not empty.
    Name,
    /// One of these texts.
    Word(&'static [&'static str]),
    /// A list of exactly this many numbers.
    Numbers(usize, RangeInclusive<f64>),
    /// `[least, most]`.
    Pair(&'static Shape),
    List(&'static Shape),
    /// A table whose keys the author chooses.
    Map(&'static Shape),
    Table(Keys),
    /// A `Map` that also has some predefined keys.
    Open(Keys, &'static Shape),
    /// A step. It has these keys, and those of its verb.
    Step(Keys),
    Either(&'static [Shape]),
}

pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) shape: Shape,
    pub(crate) is_required: bool,
    #[cfg(feature = "schema")]
    pub(crate) about: &'static str,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Keys {
    pub(crate) own: &'static [Key],
    /// The keys of other tables. Those tables' own `shared` keys are not included.
    pub(crate) shared: &'static [Keys],
}

impl Keys {
    pub(crate) fn iter(self) -> impl Iterator<Item = &'static Key> {
        self.own.iter().chain(self.shared.iter().flat_map(|keys| keys.own))
    }

    pub(crate) fn find(self, name: &str) -> Option<&'static Key> {
        self.iter().find(|key| key.name == name)
    }

    /// In a step, the key that says what it does.
    pub(crate) fn verb(self) -> &'static Key {
        &self.own[0]
    }
}

impl Shape {
    /// The shape of a value that the format does not know.
    pub(crate) const NONE: &Self = &Self::Either(&[]);

    pub(super) fn alternatives(&self) -> &[Self] {
        if let Self::Either(shapes) = self { shapes } else { std::slice::from_ref(self) }
    }

    pub(crate) fn range(&self) -> Option<RangeInclusive<f64>> {
        self.alternatives().iter().find_map(|shape| match shape {
            Self::Number(range) => Some(range.clone()),
            Self::Count(range) => Some(*range.start() as f64..=*range.end() as f64),
            _ => None,
        })
    }

    pub(crate) fn takes_pair(&self) -> bool {
        self.alternatives().iter().any(|shape| matches!(shape, Self::Pair(_)))
    }

    pub(crate) fn item(&self) -> &'static Self {
        let item = |shape: &Self| {
            if let Self::List(item) | Self::Pair(item) = shape { Some(*item) } else { None }
        };
        self.alternatives().iter().find_map(item).unwrap_or(Self::NONE)
    }

    /// For a step, these are the keys that every step takes.
    pub(crate) fn keys(&self) -> Keys {
        let keys = self.alternatives().iter().find_map(|shape| match shape {
            Self::Table(keys) | Self::Open(keys, _) | Self::Step(keys) => Some(*keys),
            _ => None,
        });
        keys.unwrap_or_default()
    }

    pub(crate) fn entry(&self, name: &str) -> &'static Self {
        let chosen = self.alternatives().iter().find_map(|shape| match shape {
            Self::Map(entry) | Self::Open(_, entry) => Some(*entry),
            _ => None,
        });
        self.keys().find(name).map(|key| &key.shape).or(chosen).unwrap_or(Self::NONE)
    }
}
