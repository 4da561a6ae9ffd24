//! The viewer's tests, in one program so that they link once.

mod passes;
mod snippets;
