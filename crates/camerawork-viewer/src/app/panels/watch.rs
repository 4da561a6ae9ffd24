//! Notices when a file changes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(150);

/// Looks at a file by its name, so that it outlasts editors that save by replacing the file.
pub struct Watch(Arc<AtomicBool>);

impl Watch {
    /// The window is woken only when there is a change, and the first look counts as one.
    pub fn start(path: PathBuf, context: egui::Context) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let signal = Arc::downgrade(&has_changed);
        std::thread::spawn(move || {
            let mut last = None;
            while let Some(has_changed) = signal.upgrade() {
                let stamp =
                    Some(path.metadata().map(|file| (file.modified().ok(), file.len())).ok());
                if std::mem::replace(&mut last, stamp) != stamp {
                    has_changed.store(true, Ordering::Relaxed);
                    context.request_repaint();
                }
                std::thread::sleep(INTERVAL);
            }
        });
        Self(has_changed)
    }

    /// Whether the file has changed since this was last asked.
    pub fn has_changed(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}
