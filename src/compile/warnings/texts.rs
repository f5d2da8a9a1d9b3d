//! Warns of braces that are not filled in, and of misspelt keys of a Shock's `data`.

use crate::base::{Name, closest};
use crate::expr::Mistake;
use crate::reader::{Diagnostics, WarningNotes};

pub(super) fn warn(notes: &WarningNotes, diagnostics: &Diagnostics) {
    for (place, mistake) in &notes.unfilled_braces {
        let mut mistake = mistake.clone();
        mistake.message += ", so the braces stay as they are; `{{` is a plain brace";
        diagnostics.add(place.clone(), mistake);
    }
    // The game's own Shocks can have any key, so only a near miss is a mistake.
    for (place, key) in notes.heard_keys.iter().filter(|(_, key)| !notes.shock_keys.contains(key)) {
        let known = notes.shock_keys.iter().map(Name::as_str);
        if let Some(near) = diagnostics.may_search().then(|| closest(key, known)).flatten() {
            let mistake = Mistake::from(format!("no `shock` step has `{key}` in its `data`"));
            diagnostics.add(place.clone(), mistake.suggesting(Some(near)));
        }
    }
}
