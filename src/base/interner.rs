//! Keeps one copy of a text that many hold.

use rustc_hash::FxHashSet;

use super::Name;

#[derive(Default)]
pub(crate) struct Interner {
    texts: FxHashSet<Name>,
    /// How many were in use when that was last checked.
    in_use: usize,
}

impl Interner {
    pub(crate) fn intern(&mut self, text: Name) -> Name {
        if let Some(known) = self.texts.get(&text) {
            return known.clone();
        }
        if self.texts.len() > 64 + 2 * self.in_use {
            self.texts.retain(Name::is_shared);
            self.in_use = self.texts.len();
        }
        self.texts.insert(text.clone());
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_kept_once_and_only_while_it_is_held() {
        let mut interner = Interner::default();
        let held = interner.intern("held".into());
        (0..1000).for_each(|number| _ = interner.intern(number.to_string().into()));
        assert!(interner.texts.len() < 100);
        assert_eq!(interner.intern("held".into()).as_ptr(), held.as_ptr());
    }
}
