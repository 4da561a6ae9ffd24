//! Notices when a file changes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use egui::Context;

const INTERVAL: Duration = Duration::from_millis(150);

/// Looks at a file by its name, so that it outlasts editors that save by replacing the file.
pub struct Watch {
    path: PathBuf,
    /// The window that a change wakes, and whether there has been one.
    running: Option<(Context, Arc<AtomicBool>)>,
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        Self { path, running: None }
    }

    /// The path, if the file has changed since this was last asked. The first look counts as a
    /// change.
    pub fn changed(&mut self, window: &Context) -> Option<PathBuf> {
        self.running.take_if(|(woken, _)| woken != window);
        let start = || (window.clone(), start(self.path.clone(), window.clone()));
        let (_, has_changed) = self.running.get_or_insert_with(start);
        has_changed.swap(false, Ordering::Relaxed).then(|| self.path.clone())
    }
}

/// Its thread ends when the flag is dropped.
fn start(path: PathBuf, window: Context) -> Arc<AtomicBool> {
    let has_changed = Arc::new(AtomicBool::new(false));
    let signal = Arc::downgrade(&has_changed);
    std::thread::spawn(move || {
        let mut last = None;
        while let Some(has_changed) = signal.upgrade() {
            let stamp = Some(path.metadata().map(|file| (file.modified().ok(), file.len())).ok());
            if std::mem::replace(&mut last, stamp) != stamp {
                has_changed.store(true, Ordering::Relaxed);
                window.request_repaint();
            }
            std::thread::sleep(INTERVAL);
        }
    });
    has_changed
}
