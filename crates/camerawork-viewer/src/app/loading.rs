//! Opens files in the background.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use anyhow::{Result, anyhow};
use camerawork_files::{LoadOptions, Progress};
use egui::DroppedFileHandle;

use crate::stage::Scenery;

/// A file on its way. Dropping this cancels it.
pub(super) struct Loading {
    pub path: PathBuf,
    pub progress: Progress,
    result: Receiver<Result<Scenery>>,
}

impl Loading {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn start(path: PathBuf) -> Self {
        let (options, (sender, result)) = (LoadOptions::default(), channel());
        let loading = Self { path: path.clone(), progress: options.progress.clone(), result };
        std::thread::spawn(move || {
            let scenery = camerawork_files::load(path, &options).map(Scenery::from);
            _ = sender.send(scenery.map_err(Into::into));
        });
        loading
    }

    /// A dropped model finds what it refers to beside it on the disk.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn of_dropped(model: &DroppedFileHandle, _: &[DroppedFileHandle]) -> Self {
        Self::start(model.path().to_owned())
    }

    /// A browser has no paths and no threads, so a model sees only the files dropped with it.
    #[cfg(target_arch = "wasm32")]
    pub fn of_dropped(model: &DroppedFileHandle, beside: &[DroppedFileHandle]) -> Self {
        let (options, (sender, result)) = (LoadOptions::default(), channel());
        let loading =
            Self { path: model.path().to_owned(), progress: options.progress.clone(), result };
        let files = [std::slice::from_ref(model), beside].concat();
        let load = async move {
            let mut contents = Vec::new();
            for file in &files {
                let name = file.path().to_string_lossy();
                contents.push((
                    name.clone(),
                    file.bytes_async().await.map_err(|cause| anyhow!("{name}: {cause}"))?,
                ));
            }
            let contents: Vec<_> =
                contents.iter().map(|(name, bytes)| (&**name, &bytes[..])).collect();
            let (name, bytes) = contents[0];
            Ok(camerawork_files::load_bytes(name, bytes, &contents[1..], &options)?.into())
        };
        wasm_bindgen_futures::spawn_local(async move { _ = sender.send(load.await) });
        loading
    }

    /// The scene or the error, once there is one.
    pub fn poll(&self) -> Option<Result<Scenery>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(anyhow!("{}: loading stopped unexpectedly", self.path.display())))
            }
        }
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
