//! The viewer's entry point on Android: `cargo apk run --release -p camerawork-viewer --example android`.

#[cfg(target_os = "android")]
#[allow(unsafe_code, reason = "Android finds it by this name")]
#[unsafe(no_mangle)]
fn android_main(activity: winit::platform::android::activity::AndroidApp) {
    if let Err(error) = camerawork_viewer::run_activity(activity) {
        // The activity passes standard error on to logcat.
        eprintln!("error: {error:#}");
    }
}
