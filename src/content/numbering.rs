//! The names of objects that nobody has named one by one: `cat-1`, `cat-2`.

use crate::base::Name;

/// A kind's name may have a dot, and an object's may not.
pub(crate) fn numbered_name(stem: &str, number: u64) -> Name {
    format!("{}-{number}", stem.replace('.', "_")).into()
}

/// The N of a name that `numbered_name` could have made from this stem.
pub(crate) fn number_in(name: &str, stem: &str) -> Option<u64> {
    let number = name.rsplit_once('-')?.1.parse::<u32>().ok()?.into();
    (numbered_name(stem, number) == name).then_some(number)
}

/// The name without its number, if it has one.
pub(super) fn stem(name: &str) -> &str {
    let numbered = name.rsplit_once('-').filter(|(_, number)| number.parse::<u64>().is_ok());
    numbered.map_or(name, |(stem, _)| stem)
}
