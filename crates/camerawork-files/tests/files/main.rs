//! The tests of camerawork-files, in one binary.
