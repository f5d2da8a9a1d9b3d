//! The world format: every key, its type and its description.
//!
//! The compiler takes its keys and their ranges from these tables, and cannot read a key that is not
//! in them. The JSON Schema is made from them too. The keys of a step are declared with that step.

/// A [`Keys`] table: each row is `name: SHAPE,` or `name (required): SHAPE,`. The comment above a row
/// is what an editor shows. A last row `..OTHER` adds the keys of another table.
macro_rules! keys {
    ($($(#[doc = $about:literal])+ $name:ident $(($required:ident))?: $shape:expr,)* $(..$shared:ident),*) => {
        $crate::format::Keys {
            own: &[$($crate::format::Key {
                name: stringify!($name),
                shape: $shape,
                is_required: !stringify!($($required)?).is_empty(),
                #[cfg(feature = "schema")]
                about: concat!($($about),+),
            }),*],
            shared: &[$($shared),*],
        }
    };
}

pub(crate) use keys;

mod behaviours;
mod kinds;
mod memory;
mod shape;
pub(crate) mod units;
pub(crate) mod world;

pub(crate) use shape::{Key, Keys, Shape};
