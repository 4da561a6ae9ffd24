//! Connects camerawork to egui.
