//! The viewer's tests, in one program so that they link once.

mod command_line;
#[cfg(target_os = "linux")]
mod desktop;
mod directing;
mod drawing;
mod exploring;
mod exporting;
mod founding_scenes;
mod games;
#[cfg(target_os = "linux")]
mod mishaps;
mod passes;
mod program;
mod real_cameras;
mod rig_files;
mod snippets;
#[cfg(target_os = "linux")]
mod window;
