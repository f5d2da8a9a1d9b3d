//! Checks the pointers that C passes in. Each error names the parameter.

use std::ffi::{CStr, c_char};
use std::fmt::Display;

use crate::status::{DramaStatus, Result};

pub(crate) fn required<T>(pointer: Option<T>, name: impl Display) -> Result<T> {
    pointer.ok_or_else(|| DramaStatus::Null.because(format!("`{name}` is null")))
}

/// # Safety
/// It is null, or a text that ends in a zero and outlives `'a`.
pub(crate) unsafe fn text_at<'a>(pointer: *const c_char, name: impl Display) -> Result<&'a str> {
    required((!pointer.is_null()).then_some(()), &name)?;
    // SAFETY: it is not null, and the caller guarantees the rest.
    let text = unsafe { CStr::from_ptr(pointer) };
    text.to_str()
        .map_err(|error| DramaStatus::NotUtf8.because(format!("`{name}` is not UTF-8: {error}")))
}

/// # Safety
/// It is null, or the first of `count` items that outlive `'a`.
pub(crate) unsafe fn items_at<'a, T>(
    first: *const T,
    count: usize,
    name: impl Display,
) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    required((!first.is_null()).then_some(()), &name)?;
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(DramaStatus::Invalid.because(format!("`{name}` cannot have {count} items")));
    }
    // SAFETY: it is not null, the size fits, and the caller guarantees the rest.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// # Safety
/// It is null, or the first of three floats.
pub(crate) unsafe fn point_at(first: *const f32, name: impl Display) -> Result<[f32; 3]> {
    // SAFETY: the caller guarantees that it is null or valid.
    required(unsafe { first.cast::<[f32; 3]>().as_ref() }.copied(), name)
}

/// Makes a handle, which C owns until it is passed to `free`.
pub(crate) fn handle<T>(owned: T) -> *mut T {
    Box::into_raw(Box::new(owned))
}

/// # Safety
/// It is null, or came from `handle` and is never used again.
pub(crate) unsafe fn free<T>(handle: *mut T) -> Result<()> {
    if !handle.is_null() {
        // SAFETY: the caller gives up a pointer that `Box::into_raw` made.
        drop(unsafe { Box::from_raw(handle) });
    }
    Ok(())
}

/// # Safety
/// As `items_at`, for three floats for each vertex and three indices for each triangle.
pub(crate) unsafe fn level_at(
    vertices: *const f32,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
) -> Result<drama_princess::Level> {
    // SAFETY: the caller promises it.
    let (vertices, triangles) = unsafe {
        (
            items_at(vertices.cast::<[f32; 3]>(), vertex_count, "vertices")?,
            items_at(indices.cast::<[u32; 3]>(), triangle_count, "indices")?,
        )
    };
    Ok(drama_princess::Level::new(vertices.iter().copied(), triangles.iter().copied()))
}
