//! Checking what C points to.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{CwStatus, Outcome, bad_value, fail};

#[inline]
pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| fail(CwStatus::CwErrorNull, format_args!("`{name}` must not be null")))
}

/// Writes a result, or says that there is none.
#[inline]
pub(crate) fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    name: &str,
    value: impl Into<Option<T>>,
) -> Outcome {
    required(out, name)?.write(value.into().ok_or(CwStatus::CwNothing)?);
    Ok(())
}

/// Objects are numbered with 32 bits. A larger count is most likely a negative one.
#[inline]
pub(crate) fn check_array<T>(items: *const T, count: usize, name: &str) -> Outcome {
    if u32::try_from(count).is_err() || count.saturating_mul(size_of::<T>()) > isize::MAX as usize {
        return Err(bad_value(format_args!("the count of `{name}` ({count}) must be below 2^32")));
    }
    required((!items.is_null()).then_some(()), name)?;
    if !items.is_aligned() {
        let alignment = align_of::<T>();
        return Err(bad_value(format_args!("`{name}` must be aligned to {alignment} bytes")));
    }
    Ok(())
}

/// # Safety
///
/// Unless it is null or `count` is zero, `items` points to that many, which stay as they are.
#[inline]
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(items, count, name)?;
    // SAFETY: it is aligned, not null and not too long, and the caller promises the rest.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// # Safety
///
/// Unless it is null, `text` ends with a zero byte, and stays as it is.
pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Outcome<&'a str> {
    required((!text.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller promises the rest.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|error| bad_value(format_args!("`{name}` must be UTF-8: {error}")))
}
