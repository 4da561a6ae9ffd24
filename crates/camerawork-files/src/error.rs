use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a file could not be read or written. It prints as `FILE: CAUSE`.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct Error {
    /// The file at fault.
    pub path: PathBuf,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not read or write it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It breaks the rules of its format.
    #[error("{0}")]
    Invalid(String),
    /// It needs something that this crate lacks.
    #[error("{0}")]
    Unsupported(String),
    /// It is past a limit: one of the [`Limits`](crate::Limits), or one of its format's.
    #[error("{what} ({found}) is past the limit of {limit}")]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// How much there is, at least.
        found: u64,
        /// How much is allowed.
        limit: u64,
    },
    /// The format cannot hold these things, each of which changes a picture.
    #[error("the format cannot hold {}", .0.join("; nor "))]
    Lossy(Vec<String>),
    /// The format needs an image size, and a camera has none.
    #[error("the format needs an image size, and camera {camera} has none")]
    NoImageSize {
        /// The camera's index.
        camera: usize,
    },
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    #[error("loading was cancelled")]
    Cancelled,
}

impl Cause {
    /// The error of this fault in that file.
    pub fn in_file(self, path: impl AsRef<Path>) -> Error {
        Error { path: path.as_ref().to_owned(), cause: self }
    }

    /// Says which part of the file is at fault.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        match self {
            Self::Io(error) => Self::Io(io::Error::new(error.kind(), format!("{place}: {error}"))),
            Self::Invalid(text) => Self::Invalid(format!("{place}: {text}")),
            Self::Unsupported(text) => Self::Unsupported(format!("{place}: {text}")),
            other => other,
        }
    }
}

/// A [`Cause::Invalid`] from the arguments of `format!`.
macro_rules! invalid {
    ($($text:tt)*) => { $crate::Cause::Invalid(format!($($text)*)) };
}
pub(crate) use invalid;
