//! The reader on a real window.

#[cfg(target_os = "linux")]
mod manual;
#[cfg(target_os = "linux")]
mod x11;

fn main() {
    #[cfg(target_os = "linux")]
    x11::run();
}
