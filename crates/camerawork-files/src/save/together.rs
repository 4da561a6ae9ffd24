//! Writing several files that make sense only as a set.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

use crate::{Cause, Error, Existing, write_atomically};

type Contents<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// A file that is yet to be written.
pub(crate) struct NewFile<'a> {
    name: OsString,
    contents: Contents<'a>,
}

impl<'a> NewFile<'a> {
    pub fn new(
        name: impl Into<OsString>,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'a,
    ) -> Self {
        Self { name: name.into(), contents: Box::new(contents) }
    }
}

/// Puts all of the files into a folder, or none, and takes away the `outdated` ones of an earlier
/// set. Nothing else in the folder is touched.
///
/// All are written out before any takes its place. A new folder then appears in one step. In one
/// that is there, the first file is the first to go and the last to come, so that a reader never
/// finds it beside a mix of old and new.
pub(super) fn write_together(
    folder: &Path,
    mut files: Vec<NewFile>,
    outdated: Vec<PathBuf>,
    existing: Existing,
) -> Result<(), Error> {
    let in_folder = |error: io::Error| Cause::Io(error).in_file(folder);
    let names: Vec<OsString> = files.iter().map(|file| file.name.clone()).collect();
    let mut old: Vec<PathBuf> = names.iter().map(|name| folder.join(name)).collect();
    old.splice(1..1, outdated);
    old.retain(|path| path.symlink_metadata().is_ok());
    if let Some(path) = old.iter().find(|path| existing == Existing::Keep || !path.is_file()) {
        let error = if path.is_file() {
            io::Error::new(io::ErrorKind::AlreadyExists, "it already exists")
        } else {
            io::Error::other("it is not a regular file")
        };
        return Err(Cause::Io(error).in_file(path));
    }
    if files.len() == 1
        && let Some(file) = files.pop()
    {
        return write_atomically(folder.join(file.name), existing, file.contents);
    }

    let is_new = folder.symlink_metadata().is_err();
    let near = if is_new { folder.with_file_name("") } else { folder.to_owned() };
    let staged = TempDir::new_in(near.join(".")).map_err(in_folder)?;
    for NewFile { name, contents } in files {
        let (path, place) = (staged.path().join(&name), folder.join(&name));
        write_atomically(&path, Existing::Keep, contents)
            .map_err(|error| error.cause.in_file(&place))?;
        if let Ok(old) = place.metadata() {
            fs::set_permissions(path, old.permissions()).map_err(in_folder)?;
        }
    }
    if is_new {
        return fs::rename(staged.path(), folder).map_err(in_folder);
    }
    exchange(folder, staged.path(), &names, &old).map_err(in_folder)
}

/// Moves the old files aside and the new ones in, and undoes it all if a step fails.
fn exchange(folder: &Path, staged: &Path, names: &[OsString], old: &[PathBuf]) -> io::Result<()> {
    let aside = TempDir::with_prefix_in("replaced-", folder)?;
    let (mut gone, mut come) = (Vec::new(), Vec::new());
    let mut swap = || -> io::Result<()> {
        for path in old {
            let kept = aside.path().join(path.file_name().unwrap_or_default());
            // The list may name one file twice.
            if path.symlink_metadata().is_ok() {
                fs::rename(path, &kept)?;
                gone.push((kept, path));
            }
        }
        for name in names.iter().rev() {
            TempPath::try_from_path(staged.join(name))?.persist_noclobber(folder.join(name))?;
            come.push(folder.join(name));
        }
        Ok(())
    };
    let Err(error) = swap() else { return Ok(()) };
    let undone = come.iter().try_for_each(fs::remove_file);
    if undone
        .and_then(|()| gone.iter().rev().try_for_each(|(kept, path)| fs::rename(kept, path)))
        .is_err()
    {
        let kept = aside.keep();
        return Err(io::Error::other(format!("{error}; the old files are in {}", kept.display())));
    }
    Err(error)
}
