//! Errors as codes with a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. Errors are negative, and `cw_error_message` then says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum CwStatus {
    /// It worked.
    CwOk = 0,
    /// There is no answer, as for the pixel of a point behind the camera. Nothing was written.
    CwNothing = 1,
    /// A pointer that is needed was null.
    CwErrorNull = -1,
    /// A number, a name or a constant cannot be used.
    CwErrorValue = -2,
    /// A fault in the library. Free the objects that the call was given.
    CwErrorInternal = -3,
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Why the last call that failed on this thread did so. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn cw_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The status of a call that did not succeed. Its message has been stored.
pub(crate) type Outcome<T = ()> = Result<T, CwStatus>;

#[cold]
pub(crate) fn fail(status: CwStatus, message: impl Display) -> CwStatus {
    let message = CString::new(message.to_string().replace('\0', "\\0")).unwrap_or_default();
    // While its thread is ending there is nowhere to keep it.
    let _ = MESSAGE.try_with(|stored| stored.replace(message));
    status
}

#[cold]
pub(crate) fn bad_value(message: impl Display) -> CwStatus {
    fail(CwStatus::CwErrorValue, message)
}

/// Runs the body of a call, so that a panic becomes an error.
#[inline(always)]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> CwStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(outcome) => outcome.err().unwrap_or(CwStatus::CwOk),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            fail(CwStatus::CwErrorInternal, format_args!("a fault in camerawork: {text}"))
        }
    }
}

/// Runs the body of a call that makes an object, which is null if that fails.
pub(crate) fn make<T>(body: impl FnOnce() -> Outcome<T>) -> Option<Box<T>> {
    let mut made = None;
    guard(|| body().map(|object| made = Some(Box::new(object))));
    made
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_an_error_with_its_message() {
        assert_eq!(guard(|| panic!("block {} is missing", 7)), CwStatus::CwErrorInternal);
        // SAFETY: no call fails in between.
        let message = unsafe { CStr::from_ptr(cw_error_message()) };
        assert_eq!(message, c"a fault in camerawork: block 7 is missing");
    }
}
