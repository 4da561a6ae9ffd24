//! Cameras, scenes and rigs to and from files.
