//! Where bytes come from: a file on disk or in memory, and the files beside it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use crate::error::invalid;
use crate::limits::{Budget, within_limit};
use crate::{Cause, Limits};

/// A run of bytes. One on disk is read piece by piece, so a large file is never held twice.
pub(crate) enum Blob<'a> {
    Memory(Cow<'a, [u8]>),
    Disk { file: Rc<Opened>, range: Range<u64> },
}

/// A file that fails to read once it is written to, so that no scene is half old and half new.
pub(crate) struct Opened {
    file: File,
    stamp: Stamp,
}

/// A file's size, and when it was last written to.
type Stamp = (u64, Option<SystemTime>);

fn stamp(file: &File) -> io::Result<Stamp> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

impl Read for &Opened {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = (&self.file).read(out)?;
        if stamp(&self.file)? != self.stamp {
            return Err(io::Error::other("the file changed while it was being read"));
        }
        Ok(count)
    }
}

impl<'a> Blob<'a> {
    /// Opens a regular file. A pipe or a device could block or never end.
    pub fn open(path: &Path, limits: &Limits) -> Result<Self, Cause> {
        if !path.metadata()?.is_file() {
            return Err(invalid!("it is not a regular file"));
        }
        // The size is asked of the open file, as another may take its name at any moment.
        let file = File::open(path)?;
        let stamp @ (size, _) = stamp(&file)?;
        within_limit("the file's size in bytes", size, limits.file_bytes)?;
        Ok(Self::Disk { file: Rc::new(Opened { file, stamp }), range: 0..size })
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { range, .. } => range.end - range.start,
        }
    }

    /// A part of it, with nothing read or copied.
    pub fn part(&self, part: Range<u64>) -> Result<Blob<'_>, Cause> {
        if part.end > self.len() {
            let length = self.len();
            return Err(invalid!("it needs bytes {part:?}, but there are only {length}"));
        }
        Ok(match self {
            Self::Memory(bytes) => Blob::from(&bytes[part.start as usize..part.end as usize]),
            Self::Disk { file, range } => Blob::Disk {
                file: file.clone(),
                range: range.start + part.start..range.start + part.end,
            },
        })
    }

    /// Fills `out`, which is as long as this is.
    pub fn read_into(&self, out: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Memory(bytes) => (&**bytes).read_exact(out),
            Self::Disk { file, range } => {
                (&file.file).seek(SeekFrom::Start(range.start))?;
                (&**file).read_exact(out)
            }
        }
    }

    /// Reads it from its start. Nothing else may read the same file meanwhile.
    pub fn reader(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Memory(bytes) => Box::new(&**bytes),
            Self::Disk { file, range } => {
                (&file.file).seek(SeekFrom::Start(range.start))?;
                Box::new((&**file).take(self.len()))
            }
        })
    }

    /// All of it, borrowed if it is in memory.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Cause> {
        self.part(0..self.len())?.into_bytes()
    }

    /// All of it.
    pub fn into_bytes(self) -> Result<Cow<'a, [u8]>, Cause> {
        if let Self::Memory(bytes) = self {
            return Ok(bytes);
        }
        let mut bytes = crate::limits::zeroed(self.len())?;
        self.read_into(&mut bytes)?;
        Ok(bytes.into())
    }
}

impl<'a> From<&'a [u8]> for Blob<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::Memory(bytes.into())
    }
}

/// The files that a model may refer to.
pub(crate) enum Beside<'a> {
    Disk { model: &'a Path, opened: RefCell<HashSet<PathBuf>> },
    Memory(&'a [(&'a str, &'a [u8])]),
}

/// What a model may read outside its own folder. Shared textures are common; a model that names
/// any other kind of file there is after something that is not its own.
const SHARED_KINDS: [&str; 7] = ["bin", "glbin", "glbuf", "png", "jpg", "jpeg", "webp"];

impl<'a> Beside<'a> {
    /// Opens a file by its path from the model's folder, with either kind of slash.
    pub fn open(&self, relative: &str, budget: &Budget) -> Result<Blob<'a>, Cause> {
        let relative = relative.replace('\\', "/");
        let has_scheme = relative.split('/').next().is_some_and(|first| first.contains(':'));
        if has_scheme || Path::new(&relative).components().next() == Some(Component::RootDir) {
            return Err(invalid!("a model may refer only to data URIs and relative paths"));
        }
        match self {
            Self::Memory(files) => {
                let named = |wanted: &str| files.iter().find(|(name, _)| *name == wanted);
                let found = named(&relative).or_else(|| named(relative.rsplit('/').next()?));
                let (_, bytes) = found.ok_or(invalid!("it was not given with the model"))?;
                Ok(Blob::from(*bytes))
            }
            Self::Disk { model, opened } => {
                let folder = std::path::absolute(model)?.with_file_name("");
                let path = folder.join(relative).canonicalize()?;
                let is_own = path.starts_with(folder.canonicalize()?);
                let kind = path.extension().unwrap_or_default();
                if !is_own && !SHARED_KINDS.iter().any(|shared| kind.eq_ignore_ascii_case(shared)) {
                    let kinds = SHARED_KINDS.join(", .");
                    return Err(invalid!("outside its folder, a model may read only .{kinds}"));
                }
                let blob = Blob::open(&path, budget.limits())?;
                if opened.borrow_mut().insert(path) {
                    budget.add_input(blob.len());
                }
                Ok(blob)
            }
        }
    }
}
