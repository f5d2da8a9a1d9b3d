//! Converts DramaValues from C into the core's values.

use std::fmt;

use drama_princess::{Gait, Name, ObjectId, PerformanceId, Target, Value, Who};

use crate::ids::DramaId;
use crate::keys;
use crate::pointers::{items_at, text_at};
use crate::status::{DramaStatus, Failure, Result, variant};
use crate::value::{DramaType, DramaValue};

type Resolve<'a> = &'a dyn Fn(DramaId) -> Result<ObjectId>;

/// The name of a value in an error message.
#[derive(Clone, Copy)]
pub(crate) enum Label<'a> {
    Plain(&'a str),
    Key(&'static str),
    Command(&'static str),
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(name) => f.write_str(name),
            Self::Key(name) => write!(f, "DRAMA_KEY_{}", name.to_uppercase()),
            Self::Command(name) => write!(f, "DRAMA_COMMAND_{}", name.to_uppercase()),
        }
    }
}

/// A value from C, whose pointers the caller has promised are valid.
pub(crate) struct Given<'a> {
    value: &'a DramaValue,
    r#type: DramaType,
    name: Label<'a>,
    resolve: Resolve<'a>,
}

impl<'a> Given<'a> {
    /// # Safety
    /// The pointers that its type uses are null or valid for `'a`, and so are its items' and their names.
    pub(crate) unsafe fn new(
        value: &'a DramaValue,
        name: Label<'a>,
        resolve: Resolve<'a>,
    ) -> Result<Self> {
        let r#type = variant(value.r#type, DramaType::from_repr, "DramaType")?;
        Ok(Self { value, r#type, name, resolve })
    }

    fn is_not(&self, wanted: &str) -> Failure {
        let found = format!("{:?}", self.r#type).to_uppercase();
        let name = self.name;
        DramaStatus::Invalid.because(format!("`{name}` must be {wanted}, not DRAMA_TYPE_{found}"))
    }

    fn of_type(&self, r#type: DramaType, wanted: &str) -> Result<&'a DramaValue> {
        if self.r#type == r#type { Ok(self.value) } else { Err(self.is_not(wanted)) }
    }

    pub(crate) fn is_list(&self) -> bool {
        self.r#type == DramaType::List
    }

    pub(crate) fn items(&self) -> Result<Vec<Self>> {
        let list = self.of_type(DramaType::List, "a list")?;
        // SAFETY: `Given::new` requires a list and its items to be valid.
        unsafe {
            let items = items_at(list.items, list.count, self.name)?.iter();
            items.map(|item| Given::new(item, self.name, self.resolve)).collect()
        }
    }

    /// The items of a list of named values, in which no name comes twice. Errors then call each by its own name.
    pub(crate) fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        let mut entries: Vec<(_, Self)> = Vec::new();
        for item in self.items()? {
            let name = item.own_name()?;
            if entries.iter().any(|(earlier, _)| *earlier == name) {
                return Err(DramaStatus::Invalid.because(format!("`{name}` is given twice")));
            }
            entries.push((name, Self { name: Label::Plain(name), ..item }));
        }
        Ok(entries)
    }

    fn own_name(&self) -> Result<&'a str> {
        // SAFETY: `Given::new` requires an item's pointers to be valid.
        let name = unsafe { text_at(self.value.name, "name") }?;
        if name.is_empty() {
            let cause = format!("each item of `{}` needs a name", self.name);
            return Err(DramaStatus::Invalid.because(cause));
        }
        Ok(name)
    }

    pub(crate) fn read<T: Readable>(&self) -> Result<T> {
        T::read(self)
    }
}

pub(crate) trait Readable: Sized {
    fn read(given: &Given) -> Result<Self>;
}

macro_rules! readable {
    ($($type:ty => |$given:ident| $body:expr;)*) => {$(
        impl Readable for $type {
            fn read($given: &Given) -> Result<Self> {
                $body
            }
        }
    )*};
}

readable! {
    bool => |given| Ok(given.of_type(DramaType::Bool, "a boolean")?.integer != 0);
    u64 => |given| Ok(given.of_type(DramaType::Integer, "an integer")?.integer);
    u32 => |given| given.read::<u64>()?.try_into().map_err(|_| {
        DramaStatus::Invalid.because(format!("`{}` must be at most {}", given.name, u32::MAX))
    });
    PerformanceId => |given| given.read::<u64>().map(Self::from);
    f64 => |given| match given.r#type == DramaType::Integer {
        true => Ok(given.value.integer.cast_signed() as f64),
        false => Ok(given.of_type(DramaType::Number, "a number")?.number),
    };
    f32 => |given| Ok(given.read::<f64>()? as f32);
    [f32; 3] => |given| Ok(given.of_type(DramaType::Point, "a point")?.point);
    Name => |given| {
        let text = given.of_type(DramaType::Text, "a text")?.text;
        // SAFETY: `Given::new` requires a text's pointer to be valid.
        unsafe { text_at(text, given.name) }.map(Self::from)
    };
    Gait => |given| match given.read::<Name>()?.as_str() {
        "walk" => Ok(Self::Walk),
        "run" => Ok(Self::Run),
        other => Err(DramaStatus::Invalid.because(format!("a gait is `walk` or `run`, not `{other}`"))),
    };
    Who => |given| match given.r#type == DramaType::Text {
        true => given.read().map(Self::Name),
        false => (given.resolve)(given.of_type(DramaType::Object, "an object or its name")?.object).map(Self::Id),
    };
    Target => |given| match given.r#type {
        DramaType::Point => given.read().map(Self::Point),
        DramaType::Object | DramaType::Text => given.read().map(Self::Object),
        DramaType::None | DramaType::Bool | DramaType::Integer | DramaType::Number | DramaType::List
        | DramaType::Record => Err(given.is_not("a point, an object or its name")),
    };
    Value => |given| match given.r#type {
        DramaType::Bool => given.read().map(Self::Bool),
        DramaType::Integer | DramaType::Number => given.read().map(Self::Number),
        DramaType::Text => given.read().map(Self::Text),
        DramaType::Point => given.read().map(Self::Point),
        DramaType::None | DramaType::Object | DramaType::List | DramaType::Record => {
            Err(given.is_not("a number, a boolean, a text or a point"))
        }
    };
}

impl<T: Readable> Readable for Vec<T> {
    fn read(given: &Given) -> Result<Self> {
        given.items()?.iter().map(Given::read).collect()
    }
}

impl<T: Readable> Readable for (Name, T) {
    fn read(given: &Given) -> Result<Self> {
        Ok((given.own_name()?.into(), given.read()?))
    }
}

/// The fields of a record that have not been read yet.
pub(crate) struct Fields<'a> {
    left: Vec<(&'static str, Given<'a>)>,
    owner: Label<'a>,
}

impl<'a> Fields<'a> {
    /// # Safety
    /// As `items_at`, and for each field as `Given::new`.
    pub(crate) unsafe fn new(
        first: *const DramaValue,
        count: usize,
        owner: Label<'a>,
        resolve: Resolve<'a>,
    ) -> Result<Self> {
        let mut left = Vec::new();
        // SAFETY: the caller meets this function's safety requirements.
        for field in unsafe { items_at(first, count, "fields") }? {
            if field.r#type == DramaType::None as u32 {
                continue;
            }
            let key = variant(field.key, keys::name, "DramaKey")?;
            if left.iter().any(|(earlier, _)| *earlier == key) {
                return Err(
                    DramaStatus::Invalid.because(format!("`{}` is given twice", Label::Key(key)))
                );
            }
            // SAFETY: the caller meets this function's safety requirements.
            left.push((key, unsafe { Given::new(field, Label::Key(key), resolve) }?));
        }
        Ok(Self { left, owner })
    }

    pub(crate) fn optional<T: Readable>(&mut self, key: &'static str) -> Result<Option<T>> {
        let place = self.left.iter().position(|(own, _)| *own == key);
        place.map(|place| self.left.remove(place).1.read()).transpose()
    }

    /// Applies a builder's method if its field is there.
    pub(crate) fn apply<B, T: Readable>(
        &mut self,
        built: B,
        key: &'static str,
        option: impl FnMut(B, T) -> B,
    ) -> Result<B> {
        Ok(self.optional(key)?.into_iter().fold(built, option))
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.left.first().map_or(Ok(()), |(key, _)| Err(self.complaint("takes no", key)))
    }

    pub(crate) fn complaint(&self, verb: &str, key: &'static str) -> Failure {
        DramaStatus::Invalid.because(format!("{} {verb} `{}`", self.owner, Label::Key(key)))
    }
}
