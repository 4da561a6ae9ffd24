/// How much a file may ask for. Anything past a limit is refused before memory is set aside for it.
///
/// The defaults are above what real scenes need. Lower them where files come from strangers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The size of any one file, in bytes. The default is 4 GiB, the most that a `.glb` can hold.
    pub file_bytes: u64,
    /// The size of all that is decoded (geometry, animation and images), in bytes. The default is
    /// 8 GiB, or 2 GiB on a 32-bit target.
    pub decoded_bytes: u64,
    /// The number of things to draw. The default is 2^24.
    pub instances: u64,
    /// The width or height of an image, in pixels. The default is 16,384.
    pub image_side: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 4 << 30,
            decoded_bytes: if usize::BITS < 64 { 2 << 30 } else { 8 << 30 },
            instances: 1 << 24,
            image_side: 1 << 14,
        }
    }
}
