use std::cell::Cell;

use crate::Cause;

/// How much a file may ask for. Anything past a limit is refused before memory is set aside for it.
///
/// The defaults are above what real scenes need. Lower them where files come from strangers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of any one file, in bytes. The default is 4 GiB, the most that a `.glb` can hold.
    pub file_bytes: u64,
    /// The size of all that is decoded (geometry, animation and images), in bytes. The default is
    /// 8 GiB, or 2 GiB on a 32-bit target.
    pub decoded_bytes: u64,
    /// How many times larger than its files a scene may be, past its first 512 MiB. It stops a
    /// small file from claiming all of `decoded_bytes`. The default is 256.
    pub expansion: u64,
    /// The number of JSON objects in a glTF file: nodes, meshes and all else. The default is 2^24.
    pub objects: u64,
    /// The number of levels in a glTF file's hierarchy of nodes. The default is 65,536.
    pub depth: u64,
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
            expansion: 256,
            objects: 1 << 24,
            depth: 1 << 16,
            instances: 1 << 24,
            image_side: 1 << 14,
        }
    }
}

/// What any file may decode to, however small it is: flat-coloured textures compress to nothing.
const FREE_BYTES: u64 = 512 << 20;

/// The running total of what one load has decoded. Nothing is given back, so it bounds time too.
pub(crate) struct Budget {
    limits: Limits,
    input: Cell<u64>,
    spent: Cell<u64>,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, input: Cell::new(0), spent: Cell::new(0) }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Counts the size of a file that is read.
    pub fn add_input(&self, bytes: u64) {
        self.input.set(self.input.get().saturating_add(bytes));
    }

    /// The most that the files so far can stand for.
    pub fn expanded_input(&self) -> u64 {
        self.input.get().saturating_mul(self.limits.expansion)
    }

    fn allowance(&self) -> u64 {
        self.expanded_input().saturating_add(FREE_BYTES).min(self.limits.decoded_bytes)
    }

    pub fn left(&self) -> u64 {
        self.allowance().saturating_sub(self.spent.get())
    }

    /// Accounts for `count` values of type `T` that are about to be made.
    pub fn spend<T>(&self, count: u64) -> Result<(), Cause> {
        let total = count.saturating_mul(size_of::<T>() as u64).saturating_add(self.spent.get());
        within_limit("the decoded size in bytes", total, self.allowance())?;
        self.spent.set(total);
        Ok(())
    }

    /// Accounts for an empty list with room for `count` values, and makes it.
    pub fn with_capacity<T>(&self, count: u64) -> Result<Vec<T>, Cause> {
        let mut list = Vec::new();
        self.reserve(&mut list, count).map(|()| list)
    }

    /// Adds to a list, accounting for the room that it grows by.
    #[inline]
    pub fn push<T>(&self, list: &mut Vec<T>, value: T) -> Result<(), Cause> {
        if list.len() == list.capacity() {
            self.reserve(list, list.len() as u64 / 2 + 4)?;
        }
        list.push(value);
        Ok(())
    }

    fn reserve<T>(&self, list: &mut Vec<T>, more: u64) -> Result<(), Cause> {
        self.spend::<T>(more)?;
        Ok(list.try_reserve_exact(more as usize).map_err(std::io::Error::from)?)
    }

    /// Accounts for `count` zeros and makes them.
    pub fn zeroed<T: bytemuck::Zeroable>(&self, count: u64) -> Result<Vec<T>, Cause> {
        self.spend::<T>(count)?;
        zeroed(count)
    }
}

/// A list of zeros, or an error where the machine lacks the memory.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(count: u64) -> Result<Vec<T>, Cause> {
    let list = usize::try_from(count).ok().and_then(|count| bytemuck::try_zeroed_vec(count).ok());
    list.ok_or(Cause::Io(std::io::ErrorKind::OutOfMemory.into()))
}

pub(crate) fn within_limit(what: &'static str, found: u64, limit: u64) -> Result<(), Cause> {
    if found > limit { Err(Cause::TooLarge { what, found, limit }) } else { Ok(()) }
}
