//! Closing, killing and losing the window or the device, with work that is not saved.

use std::fs;
use std::path::{Path, PathBuf};

use camerawork_files::RigFile;

use crate::desktop::{Desktop, eventually};
use crate::program::{folder_with_square, program};

/// A window with unsaved bookmarks of the square's two cameras, looking through the second.
fn with_bookmarks(folder: &Path) -> Desktop {
    let desktop = Desktop::open(folder, "square.gltf");
    desktop.wait_for(|camera| camera.eye.z == 5.0);
    for key in ["b", "bracketright", "b"] {
        desktop.act(&format!("key {key}"));
    }
    desktop
}

fn files_in(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// How far from the square each bookmark in a file is.
fn bookmarks_in(path: PathBuf) -> Vec<f64> {
    let Ok(camerawork::AnyRig::Rail(rail)) = RigFile::load(path).map(|file| file.rig) else {
        return Vec::new();
    };
    rail.course.cameras().iter().map(|camera| camera.pose.position.z).collect()
}

fn drafted(folder: &Path) -> Vec<f64> {
    files_in(folder.join("camerawork/unsaved")).flat_map(files_in).flat_map(bookmarks_in).collect()
}

#[test]
fn a_window_with_unsaved_work_stays_open_even_if_minimised_and_closes_once_that_is_saved() {
    let folder = folder_with_square();
    let desktop = with_bookmarks(folder.path());
    desktop.ask_to_close(true);
    // A minimised window shows nothing to wait for. It looks at its events ten times a second.
    std::thread::sleep(std::time::Duration::from_secs(1));
    desktop.ask_to_close(false);
    assert_eq!(desktop.settled().eye.z, 7.0);
    desktop.xdotool("key F6");
    assert_eq!(desktop.wait_for_exit().0, Some(0));
    assert_eq!(bookmarks_in(folder.path().join("tour.toml")), [5.0, 7.0]);
    assert_eq!(files_in(folder.path().join("camerawork/unsaved")).count(), 0);
}

#[test]
fn unsaved_work_comes_back_after_a_kill_but_not_to_a_second_window() {
    let folder = folder_with_square();
    let (folder, tour) = (folder.path(), folder.path().join("tour.toml"));
    let first = with_bookmarks(folder);
    eventually(|| (drafted(folder) == [5.0, 7.0]).then_some(()));
    Desktop::open(folder, "square.gltf").act("key F6");
    assert!(!tour.exists());

    first.kill();
    let next = Desktop::open(folder, "square.gltf");
    next.act("key F6");
    assert_eq!(bookmarks_in(tour), [5.0, 7.0]);
    eventually(|| drafted(folder).is_empty().then_some(()));
}

#[test]
fn a_window_that_is_destroyed_ends_the_program_and_keeps_the_work() {
    let folder = folder_with_square();
    let desktop = with_bookmarks(folder.path());
    desktop.xdotool(&format!("windowclose {}", desktop.window));
    let (status, errors) = desktop.wait_for_exit();
    assert!(matches!(status, Some(0 | 1)) && errors.contains("unsaved work is in"), "{errors}");
    assert_eq!(drafted(folder.path()), [5.0, 7.0]);
}

#[cfg(debug_assertions)]
#[test]
fn a_lost_device_takes_a_new_window_until_it_is_lost_too_often() {
    let folder = folder_with_square();
    let mut desktop = with_bookmarks(folder.path());
    for _ in 0..2 {
        desktop.xdotool("key F12");
        desktop.wait_for_error("device was lost");
        desktop.find_window();
        assert_eq!(desktop.settled().eye.z, 7.0);
    }
    desktop.xdotool("key F12");
    let (status, errors) = desktop.wait_for_exit();
    assert!(
        status == Some(1) && errors.contains("3 times") && !errors.contains("panic"),
        "{errors}"
    );
    assert_eq!(drafted(folder.path()), [5.0, 7.0]);
}

#[test]
fn a_render_that_is_killed_as_it_writes_leaves_the_old_file() {
    for (name, options) in [("a.png", "--size 9000x9000"), ("a.gif", "--size 90x90 --duration 999")]
    {
        let (folder, out) = (folder_with_square(), tempfile::tempdir().unwrap());
        let old = out.path().join(name);
        fs::write(&old, "old").unwrap();
        let mut render = program(folder.path());
        render.args(["render", "square.gltf", "-o"]).arg(&old).args(options.split(' '));
        let mut render = render.spawn().unwrap();
        let has_begun = |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() > 3);
        eventually(|| files_in(out.path()).find(has_begun));
        render.kill().unwrap();
        assert!(!render.wait().unwrap().success());
        assert_eq!(fs::read(old).unwrap(), b"old");
    }
}
