//! Keeps unsaved work on the disk, so that it outlasts any end of the program but a deliberate one.
//!
//! Each running viewer that has such work holds the lock of a folder with a rig file for each
//! piece. A folder whose lock is free was left behind, and the next viewer to start takes it over.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use camerawork_files::RigFile;

use super::App;
use super::panels::Work;

/// While a setting is dragged, the drafts are written no more often than this.
const INTERVAL: Duration = Duration::from_secs(1);
const LOCK: &str = "lock";

#[derive(Default)]
pub(super) struct Drafts {
    folder: Option<Folder>,
    /// The work that they were last brought up to, and when.
    written: Vec<Work>,
    written_at: Option<Instant>,
}

struct Folder {
    path: PathBuf,
    _lock: File,
}

fn home() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("camerawork").join("unsaved"))
}

impl Folder {
    fn create() -> Result<Self> {
        let home = home().context("there is no home folder")?;
        let create = || {
            fs::create_dir_all(&home)?;
            Self::lock(tempfile::Builder::new().prefix("run-").tempdir_in(&home)?.keep())
        };
        create().with_context(|| home.display().to_string())
    }

    fn lock(path: PathBuf) -> std::io::Result<Self> {
        let lock = File::create(path.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    /// The drafts in it, in order. Each is named for its kind, as `bookmarks.0.toml` is.
    fn drafts(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(&self.path).into_iter().flatten().flatten().map(|it| it.path());
        let mut drafts: Vec<_> =
            files.filter(|it| it.extension() == Some("toml".as_ref())).collect();
        drafts.sort();
        drafts
    }
}

impl Drafts {
    fn write(&mut self, work: Vec<Work>) -> Result<()> {
        (self.written, self.written_at) = (work, Some(Instant::now()));
        if self.written.is_empty() {
            // The lock goes last, so that no other viewer finds the drafts.
            let removed = self.folder.take().map(|folder| fs::remove_dir_all(&folder.path));
            return Ok(removed.transpose().map(drop)?);
        }
        let folder = self.folder.take().map_or_else(Folder::create, Ok)?;
        let folder = self.folder.insert(folder);
        let mut stale = folder.drafts();
        for (index, Work { kind, file }) in self.written.iter().enumerate() {
            let path = folder.path.join(format!("{kind}.{index}.toml"));
            file.save(&path)?;
            stale.retain(|old| *old != path);
        }
        Ok(stale.iter().try_for_each(fs::remove_file)?)
    }
}

impl App {
    /// Hands the panels what an earlier run has left behind. What cannot be read stays there.
    pub(super) fn restore_drafts(&mut self) {
        let entries = home().and_then(|home| fs::read_dir(home).ok()).into_iter().flatten();
        for folder in entries.filter_map(|entry| Folder::lock(entry.ok()?.path()).ok()) {
            let drafts = folder.drafts();
            let files: Result<Vec<_>, _> = drafts.iter().map(RigFile::load).collect();
            let restore = |(path, file): (&PathBuf, &RigFile)| {
                let kind = path.file_prefix().unwrap_or_default().to_string_lossy();
                let is_taken = self.panels.iter_mut().any(|panel| panel.restore(&kind, file));
                is_taken.then_some(()).with_context(|| format!("{}: not a draft", path.display()))
            };
            let restored = files.map_err(Into::into);
            match restored.and_then(|files| drafts.iter().zip(&files).try_for_each(restore)) {
                Ok(()) if drafts.is_empty() => _ = fs::remove_dir_all(&folder.path),
                Ok(()) => return self.drafts.folder = Some(folder),
                Err(error) => self.report(&error.context("cannot restore unsaved work")),
            }
        }
    }

    /// Brings the drafts up to date, now or soon.
    pub(super) fn keep_unsaved_work(&mut self, context: &egui::Context) {
        let wait = self.drafts.written_at.and_then(|at| INTERVAL.checked_sub(at.elapsed()));
        match wait {
            Some(wait) => context.request_repaint_after(wait),
            None => _ = self.leave_drafts(),
        }
    }

    /// Brings the drafts up to date now, and returns their folder if there are any.
    pub fn leave_drafts(&mut self) -> Option<&Path> {
        let work = self.unsaved();
        if work != self.drafts.written
            && let Err(error) = self.drafts.write(work)
        {
            self.report(&error.context("cannot keep a copy of unsaved work"));
        }
        self.drafts.folder.as_ref().map(|folder| &*folder.path)
    }
}
