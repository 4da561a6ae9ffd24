//! Telling whether a library goes with a header.

/// Goes up with each release that changes a struct, a constant or a function that this one has.
pub const CW_ABI_VERSION: u32 = 1;

/// The `CW_ABI_VERSION` that the library was built with. A program's own must be the same.
#[unsafe(no_mangle)]
pub extern "C" fn cw_abi_version() -> u32 {
    CW_ABI_VERSION
}
