//! Compiling worlds.

use std::ffi::{c_char, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::path::Path;
use std::sync::OnceLock;

use drama_princess::Library;

use crate::contents::Kept;
use crate::pointers::{free, handle, items_at, required, text_at};
use crate::saves::DramaBytes;
use crate::status::{DramaStatus, Result, give, guard};

/// A world's files, checked and compiled. It never changes, so any threads may share it.
pub struct DramaLibrary {
    pub(crate) library: Library,
    pub(crate) names: OnceLock<Kept>,
    pub(crate) warnings: OnceLock<Kept>,
}

impl DramaLibrary {
    pub(crate) fn new(library: Library) -> Self {
        Self { library, names: OnceLock::new(), warnings: OnceLock::new() }
    }

    pub(crate) fn handle(library: Library) -> *mut Self {
        handle(Self::new(library))
    }
}

/// Reads a TOML file, or a folder of them. It also reads the scene's `level`, and the stored bake beside that.
///
/// You own `*out`, until `drama_library_free`. `path` is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_library_from_files(
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut DramaLibrary>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let path = unsafe { text_at(path, "path") }?;
        Ok(DramaLibrary::handle(Library::from_files(path)?))
    })
}

/// Compiles `count` files that the game has read for itself. Their names are for error messages.
///
/// You own `*out`, until `drama_library_free`. `names` and `texts` are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_library_from_texts(
    names: *const *const c_char,
    texts: *const *const c_char,
    count: usize,
    out: Option<&mut MaybeUninit<*mut DramaLibrary>>,
) -> DramaStatus {
    // SAFETY: the header asks for valid pointers.
    let read = |first, name| unsafe {
        let pointers = items_at(first, count, name)?.iter().enumerate();
        pointers.map(|(i, text)| text_at(*text, format!("{name}[{i}]"))).collect::<Result<Vec<_>>>()
    };
    give(out, || {
        let files = read(names, "names")?.into_iter().zip(read(texts, "texts")?);
        Ok(DramaLibrary::handle(Library::from_texts(files)?))
    })
}

/// Makes a copy of a Library with the scene's `level`, from `count` files that the game has read for itself: the
/// level's file, and the buffers of a `.gltf`. A name is the end of the file's path, such as "village.glb".
///
/// You own `*out`, until `drama_library_free`. `library` is still yours. `names` and `files` are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_library_with_level_files(
    library: Option<&DramaLibrary>,
    names: *const *const c_char,
    files: *const DramaBytes,
    count: usize,
    out: Option<&mut MaybeUninit<*mut DramaLibrary>>,
) -> DramaStatus {
    give(out, || {
        let library = &required(library, "library")?.library;
        let mut given = Vec::new();
        // SAFETY: the header asks for valid pointers.
        unsafe {
            let pairs =
                items_at(names, count, "names")?.iter().zip(items_at(files, count, "files")?);
            for (i, (name, file)) in pairs.enumerate() {
                let bytes = items_at(file.bytes, file.count, format!("files[{i}].bytes"))?;
                given.push((text_at(*name, format!("names[{i}]"))?, bytes));
            }
        }
        let read = |path: &Path| {
            let fitting = given.iter().filter(|(name, _)| !name.is_empty() && path.ends_with(name));
            let best = fitting.max_by_key(|(name, _)| name.len());
            best.map(|(_, bytes)| bytes.to_vec())
                .ok_or_else(|| io::Error::other("it is not among the files that were given"))
        };
        Ok(DramaLibrary::handle(library.with_level_files(read)?))
    })
}

/// Makes a copy of a Library with a stored bake: the `.nav` file that `drama bake` writes. Give the Library its
/// level first. A Stage uses the bake in place of baking, if it fits.
///
/// You own `*out`, until `drama_library_free`. `library` is still yours. The bytes are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_library_with_bake(
    library: Option<&DramaLibrary>,
    bytes: *const c_void,
    count: usize,
    out: Option<&mut MaybeUninit<*mut DramaLibrary>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let bake = unsafe { items_at(bytes.cast::<u8>(), count, "bytes") }?;
        Ok(DramaLibrary::handle(required(library, "library")?.library.with_bake(bake)))
    })
}

/// Whether a Library has a stored bake that is damaged or does not fit, so that a Stage has to bake.
#[unsafe(no_mangle)]
pub extern "C" fn drama_library_has_stale_bake(
    library: Option<&DramaLibrary>,
    out: Option<&mut MaybeUninit<bool>>,
) -> DramaStatus {
    give(out, || Ok(required(library, "library")?.library.has_stale_bake()))
}

/// Frees a Library, which may be null. Stages that were made from it stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_library_free(library: *mut DramaLibrary) {
    // SAFETY: the caller never uses the handle again.
    guard(|| unsafe { free(library) });
}
