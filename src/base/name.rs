//! Names, stored once and shared.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use arcstr::ArcStr;
use serde::{Deserialize, Deserializer, Serialize};

use super::text::composed;

/// A name or a text from a world. It reads as a `&str`, and cloning it copies no characters.
///
/// It is always in Unicode normal form C, so two names that look the same are equal.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Name(ArcStr);

impl Name {
    /// The characters, for use in a `match`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether there is another clone of it.
    pub(super) fn is_shared(&self) -> bool {
        ArcStr::strong_count(&self.0) != Some(1)
    }

    /// Why an object or a role cannot have this name, if it cannot.
    pub(crate) fn unfit_for_object(name: &str) -> Option<&'static str> {
        match name {
            "" => Some("it is empty"),
            "self" | "object" | "avatar" | "world" | "game" => Some("it is a reserved word"),
            _ if name.contains('.') => Some("it has a dot"),
            _ => None,
        }
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(ArcStr::from(&*composed(text)))
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

impl From<&String> for Name {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&Name> for Name {
    fn from(name: &Name) -> Self {
        name.clone()
    }
}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}
