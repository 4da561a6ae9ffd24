//! Writing several files that make sense only as a set.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

use crate::atomic::UNFINISHED;
use crate::{Cause, Error, Existing, write_atomically};

/// How the name starts of the folder that holds the old files while they are being replaced.
const REPLACED: &str = "camerawork-replaced-";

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
/// finds it beside a mix of old and new. `outdated` goes in its order, before the rest.
pub(super) fn write_together(
    folder: &Path,
    mut files: Vec<NewFile>,
    outdated: Vec<PathBuf>,
    existing: Existing,
) -> Result<(), Error> {
    let in_folder = |error: io::Error| Cause::Io(error).in_file(folder);
    let names: Vec<OsString> = files.iter().map(|file| file.name.clone()).collect();
    let mut old = outdated;
    for path in names.iter().map(|name| folder.join(name)) {
        if path.symlink_metadata().is_ok() && !old.contains(&path) {
            old.push(path);
        }
    }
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
    let staged = TempDir::with_prefix_in(UNFINISHED, near.join(".")).map_err(in_folder)?;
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

/// Takes the old files away and moves the new ones in, and undoes it all if a step fails.
///
/// No system renames several files in one step. So from before the first step until after the
/// last, all of the old files are also in a folder of their own, which comes and goes in one.
fn exchange(folder: &Path, staged: &Path, names: &[OsString], old: &[PathBuf]) -> io::Result<()> {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_owned();
    let hidden = TempDir::with_prefix_in(REPLACED, staged)?.keep();
    for path in old {
        let copy = hidden.join(name_of(path));
        // Some file systems have no links.
        fs::hard_link(path, &copy).or_else(|_| fs::copy(path, &copy).map(drop))?;
    }
    let aside = folder.join(name_of(&hidden));
    fs::rename(&hidden, &aside)?;

    let (mut gone, mut come) = (Vec::new(), Vec::new());
    let mut swap = || -> io::Result<()> {
        for path in old {
            fs::remove_file(path)?;
            gone.push(path);
        }
        for name in names.iter().rev() {
            TempPath::try_from_path(staged.join(name))?.persist_noclobber(folder.join(name))?;
            come.push(folder.join(name));
        }
        Ok(())
    };
    let swapped = swap();
    if let Err(error) = &swapped {
        let restore = |path: &&PathBuf| fs::rename(aside.join(name_of(path)), path);
        let undone = come.iter().try_for_each(fs::remove_file);
        if undone.and_then(|()| gone.iter().rev().try_for_each(restore)).is_err() {
            let aside = aside.display();
            return Err(io::Error::other(format!("{error}; the old files are in {aside}")));
        }
    }
    swapped.and(fs::rename(aside, hidden))
}

/// Where a save into this folder left the old files, if one was stopped half way.
pub(crate) fn left_aside(folder: &Path) -> Option<PathBuf> {
    let mut names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
    Some(folder.join(names.find(|name| name.to_string_lossy().starts_with(REPLACED))?))
}
