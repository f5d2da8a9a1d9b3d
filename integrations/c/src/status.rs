//! Status codes and error messages. Panics are caught here, and never reach C.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use drama_princess::{Error, ErrorKind, WorldError};

use crate::pointers::required;

/// The result of a call. A failure changes nothing, unless it is `INTERNAL` or comes from the tick of a replay
/// or a replica. `drama_error` gives the cause.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum DramaStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is null.
    Null = 1,
    /// A text is not UTF-8.
    NotUtf8 = 2,
    /// The Stage is inside another call: this one comes from its callback, or from a second thread.
    Busy = 3,
    /// A bug in the library was caught. If it happened in a Stage, you can only free that Stage.
    Internal = 4,
    /// The world has mistakes. The message lists each mistake with its file and line.
    BadWorld = 5,
    /// Nothing has that name.
    Unknown = 6,
    /// No object on the Stage has that id.
    Stale = 7,
    /// That object is a prop.
    NotAnActor = 8,
    /// Another object has that name.
    NameInUse = 9,
    /// A value is out of range or of the wrong type, or a field is missing or out of place.
    Invalid = 10,
    /// The actor is in a cut-scene.
    InCutscene = 11,
    /// The request is valid, but not in the current state.
    NotNow = 12,
    /// The Stage is full, or another limit is reached.
    Limit = 13,
    /// The data is truncated, corrupt, or of another sort.
    Damaged = 14,
    /// The data was made by a later version, or does not fit this world.
    Incompatible = 15,
    /// Any other cause.
    Other = 16,
    /// A replay or a replica cannot be changed, or a player may not ask for that.
    Forbidden = 17,
}

impl From<ErrorKind> for DramaStatus {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Unknown => Self::Unknown,
            ErrorKind::Stale => Self::Stale,
            ErrorKind::NotAnActor => Self::NotAnActor,
            ErrorKind::NameInUse => Self::NameInUse,
            ErrorKind::Invalid => Self::Invalid,
            ErrorKind::InCutscene => Self::InCutscene,
            ErrorKind::NotNow => Self::NotNow,
            ErrorKind::Limit => Self::Limit,
            ErrorKind::Damaged => Self::Damaged,
            ErrorKind::Incompatible => Self::Incompatible,
            ErrorKind::Forbidden => Self::Forbidden,
            // Only files and channels cause these, and the C interface has neither.
            ErrorKind::Io | ErrorKind::Disconnected => Self::Other,
            _ => Self::Other,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: DramaStatus,
    pub(crate) message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl DramaStatus {
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        Failure { status: self, message: cause.to_string() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        DramaStatus::from(error.kind()).because(error)
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        DramaStatus::BadWorld.because(error)
    }
}

/// Checks an integer from C, and converts it to an enum.
pub(crate) fn variant<T>(number: u32, from_repr: fn(u32) -> Option<T>, name: &str) -> Result<T> {
    from_repr(number).ok_or_else(|| {
        DramaStatus::Invalid.because(format!("{number} is not a {name} in this version"))
    })
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The body of every function that can fail.
pub(crate) fn guard(work: impl FnOnce() -> Result<()>) -> DramaStatus {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(bug(&*panic)));
    let Err(Failure { status, message }) = outcome else { return DramaStatus::Ok };
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // Thread-local storage may be gone while a thread exits, or in an `atexit` handler.
    MESSAGE.try_with(|kept| kept.replace(message)).ok();
    status
}

/// As `guard`, for a function with a result. If `out` is null, it does no work.
pub(crate) fn give<T>(
    out: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Result<T>,
) -> DramaStatus {
    guard(|| {
        required(out, "out")?.write(work()?);
        Ok(())
    })
}

fn bug(panic: &(dyn Any + Send)) -> Failure {
    let cause = panic.downcast_ref::<String>().map(String::as_str);
    let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause is known");
    DramaStatus::Internal.because(format!("a bug in Drama Princess: {cause}"))
}

/// The cause of the last failure on this thread, in words; empty before any.
///
/// The library owns the text, which lasts until the next failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn drama_error() -> *const c_char {
    MESSAGE.try_with(|kept| kept.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The version of the library that is running, such as "0.1.0".
///
/// The library owns the text, which is always valid.
#[unsafe(no_mangle)]
pub extern "C" fn drama_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
