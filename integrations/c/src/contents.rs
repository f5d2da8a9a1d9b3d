//! What a Library defines, and its warnings.

use std::mem::MaybeUninit;

use bumpalo::Bump;
use drama_princess::{Library, Problem};

use crate::library::DramaLibrary;
use crate::pointers::required;
use crate::status::{DramaStatus, give};
use crate::value::DramaValue;
use crate::writer::{Writable, Writer};

/// A value, with the memory that it points to. Nothing changes either after `new`, so threads may share it.
pub(crate) struct Kept {
    value: DramaValue,
    _arena: Bump,
}

impl Kept {
    fn new(write: impl FnOnce(&Writer) -> DramaValue) -> Self {
        let arena = Bump::new();
        Self { value: write(&Writer { arena: &arena }), _arena: arena }
    }
}

writable! {
    Problem => |problem, writer| record!(
        writer,
        File: problem.file(),
        LineNumber: problem.line(),
        Message: problem.message(),
        Text: problem.to_string(),
    );
}

fn names(library: &Library, writer: &Writer) -> DramaValue {
    record!(
        writer,
        Kinds: writer.list(library.kinds()),
        Behaviours: writer.list(library.behaviours()),
        Cutscenes: writer.list(library.cutscenes()),
        Shocks: writer.list(library.shocks()),
        Deeds: writer.list(library.deeds()),
        Speeches: writer.list(library.speeches()),
        Clocks: writer.list(library.clocks()),
        Clips: writer.list(library.clips()),
    )
}

/// The names in a Library, as a record of lists: KINDS, BEHAVIOURS, CUTSCENES, SHOCKS, DEEDS, SPEECHES, CLOCKS and
/// CLIPS.
///
/// The Library owns what `*out` points to, until it is freed.
#[unsafe(no_mangle)]
pub extern "C" fn drama_library_names(
    library: Option<&DramaLibrary>,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    give(out, || {
        let own = required(library, "library")?;
        Ok(own.names.get_or_init(|| Kept::new(|writer| names(&own.library, writer))).value)
    })
}

/// The likely mistakes in a Library's files: a list of records with FILE, LINE_NUMBER?, MESSAGE and TEXT. TEXT has all of
/// that and the line itself, for people to read.
///
/// The Library owns what `*out` points to, until it is freed.
#[unsafe(no_mangle)]
pub extern "C" fn drama_library_warnings(
    library: Option<&DramaLibrary>,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    give(out, || {
        let own = required(library, "library")?;
        let write = || Kept::new(|writer| writer.list(own.library.warnings()));
        Ok(own.warnings.get_or_init(write).value)
    })
}
