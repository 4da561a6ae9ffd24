//! Fetches and decodes images, on every core.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::json::Int;
use super::{MESHES_DONE, Reader};
use crate::error::invalid;
use crate::picture::{checked_size, decode};
use crate::{Cause, Image};

impl Reader<'_> {
    /// An image's file, once its header shows that it is within the limits.
    pub fn encoded_image(&self, index: Int) -> Result<Cow<'_, [u8]>, Cause> {
        self.options.progress.reach(MESHES_DONE)?;
        let image = index.of("image", &self.document.images)?.get()?;
        let blob = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => self.buffers.uri(uri)?,
            (None, Some(view)) => self.buffers.view(view.into())?,
            (None, None) => return Err(invalid!("it has no data")),
        };
        self.budget.spend::<u8>(blob.len())?;
        let bytes = blob.into_bytes()?;
        self.budget.spend::<u8>(checked_size(&bytes, &self.options.limits)?)?;
        Ok(bytes)
    }

    /// Each image or its fault. It fails as a whole only when the load is cancelled.
    pub fn decode_all(
        &self,
        encoded: Vec<Result<Cow<[u8]>, Cause>>,
    ) -> Result<Vec<Result<Image, Cause>>, Cause> {
        // A file with no images starts no threads.
        if encoded.is_empty() {
            return Ok(Vec::new());
        }
        let progress = &self.options.progress;
        let (step, done) = ((1.0 - MESHES_DONE) / encoded.len() as f32, AtomicUsize::new(0));
        let decode_and_report = |bytes: Result<Cow<[u8]>, Cause>| {
            let image = bytes.and_then(|bytes| decode(&bytes));
            progress.reach(MESHES_DONE + step * done.fetch_add(1, Relaxed) as f32)?;
            Ok(image)
        };
        encoded.into_par_iter().map(decode_and_report).collect()
    }
}
