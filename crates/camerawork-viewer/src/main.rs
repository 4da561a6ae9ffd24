//! The `camerawork` program.

fn main() -> std::process::ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    return camerawork_viewer::run_command_line();
    #[cfg(target_arch = "wasm32")]
    {
        camerawork_viewer::run_in_page();
        std::process::ExitCode::SUCCESS
    }
}
