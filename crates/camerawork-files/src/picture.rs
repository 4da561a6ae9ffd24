//! Decoding PNG, JPEG and WebP.

use std::io::Cursor;

use image::{ImageDecoder, ImageReader};

use crate::error::invalid;
use crate::limits::within_limit;
use crate::{Cause, Image, Limits};

/// How many bytes an image decodes to, from its header alone, unless it is past the limits.
pub(crate) fn checked_size(bytes: &[u8], limits: &Limits) -> Result<u64, Cause> {
    let decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    within_limit("its longer side in pixels", width.max(height).into(), limits.image_side.into())?;
    // One with 16 bits a channel is larger before it is narrowed than after.
    let size = (u64::from(width) * u64::from(height)).saturating_mul(4).max(decoder.total_bytes());
    within_limit("the decoded size in bytes", size, limits.decoded_bytes).map(|()| size)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Image, Cause> {
    let image = image::DynamicImage::from_decoder(decoder(bytes)?).map_err(undecodable)?;
    Ok(Image { width: image.width(), height: image.height(), rgba: image.into_rgba8().into_raw() })
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, Cause> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder().map_err(undecodable)
}

fn undecodable(error: image::ImageError) -> Cause {
    invalid!("it cannot be decoded as PNG, JPEG or WebP: {error}")
}
