use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::{Cause, Error};

/// How the name starts of what is still being written, which a kill leaves behind.
pub(crate) const UNFINISHED: &str = ".camerawork-unfinished-";

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Existing {
    /// Leave it, and fail with [`io::ErrorKind::AlreadyExists`].
    #[default]
    Keep,
    /// Replace it, keeping its permissions. A symbolic link is followed.
    Replace,
}

/// Writes a file whole or not at all: if anything fails, what was there before is still there.
///
/// `write` fills a temporary file in the same folder, which then takes the name.
pub fn write_atomically(
    path: impl AsRef<Path>,
    existing: Existing,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let path = path.as_ref();
    write_and_rename(path, existing, write).map_err(|error| Cause::Io(error).in_file(path))
}

fn write_and_rename(
    path: &Path,
    existing: Existing,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = path.metadata().ok();
    // Renaming over a device or a pipe would destroy it.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    // Opened as any new file is, so that it gets the usual permissions and not a secret's.
    let mut temporary = tempfile::Builder::new()
        .prefix(UNFINISHED)
        .make_in(path.parent().unwrap_or(&path), |name| std::fs::File::create_new(name))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    let mut buffered = BufWriter::new(temporary.as_file_mut());
    write(&mut buffered)?;
    buffered.into_inner()?.sync_all()?;
    match existing {
        Existing::Keep => temporary.persist_noclobber(&path)?,
        Existing::Replace => temporary.persist(&path)?,
    };
    Ok(())
}
