//! The bounds on what a file or a game may ask for. `docs/limits.md` lists them for users.

/// Bytes in one file of a world.
pub(crate) const FILE_BYTES: usize = 16 << 20;
/// Bytes in all files of a world.
pub(crate) const WORLD_BYTES: usize = 128 << 20;
/// Depth of brackets, nested steps, `do` calls and `like` chains.
pub(crate) const NESTING: usize = 64;
/// Terms in one expression, with the named expressions it uses written out.
pub(crate) const EXPRESSION_TERMS: usize = 10_000;
/// Objects on a Stage.
pub(crate) const OBJECTS: usize = 1_000_000;
/// Metres from the origin on any axis; also the longest distance and the highest speed.
pub(crate) const METRES: f64 = 1e6;
/// Seconds in any duration.
pub(crate) const SECONDS: f64 = 1e9;
/// Seconds in one tick.
pub(crate) const TICK_SECONDS: f64 = 3600.0;
/// Seconds on a Stage's clock. It leaves room to add any duration without overflow.
pub(crate) const STORY_SECONDS: f64 = 2e10;
/// Seconds in one `skip_time`: a week.
pub(crate) const SKIP_SECONDS: f64 = 604_800.0;
/// Layers in one world.
pub(crate) const LAYERS: usize = 32;
/// Entries in one list or table of a kind.
pub(crate) const ENTRIES: usize = 4096;
/// Entries of kinds that `like` and `spawn` copy in one world.
pub(crate) const COPIES: usize = 10_000_000;
/// Bytes in a key, or in a name that is copied for each object.
pub(crate) const NAME_BYTES: usize = 255;
/// Parts of one object, with the parts of its parts.
pub(crate) const PARTS: usize = 4096;
/// How much larger or smaller than its kind an object can be.
pub(crate) const SCALE: f64 = 1000.0;
/// A `repeat`'s `times`.
pub(crate) const LAPS: usize = 1_000_000;
/// Roles in one cut-scene.
pub(crate) const ROLES: usize = 256;
/// Points in one `focus` Command.
pub(crate) const FOCUS_POINTS: usize = 256;
/// Problems listed by one `WorldError`.
pub(crate) const PROBLEMS: usize = 200;
