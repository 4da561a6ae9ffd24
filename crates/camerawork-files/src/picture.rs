//! Decoding PNG, JPEG and WebP.

use std::io::Cursor;

use image::{ImageDecoder, ImageReader};

use crate::error::invalid;
use crate::limits::within_limit;
use crate::{Cause, Image, Limits};

/// How many pixels an image has, from its header alone, unless it is past the limit.
pub(crate) fn checked_size(bytes: &[u8], limits: &Limits) -> Result<u64, Cause> {
    let (width, height) = decoder(bytes)?.dimensions();
    within_limit("its longer side in pixels", width.max(height).into(), limits.image_side.into())?;
    Ok(u64::from(width) * u64::from(height))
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
