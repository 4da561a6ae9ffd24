use camerawork::Frame;

/// Steps a game at a fixed rate, whatever the frame rate.
#[derive(Default)]
pub struct Clock {
    /// The time that has yet to be played, in steps.
    pub overstep: f64,
}

impl Clock {
    /// The length of a step, in seconds.
    pub const STEP: f64 = 1.0 / 120.0;

    /// How many steps are due in a frame. After a long stall, the game does not try to catch up.
    pub fn steps(&mut self, frame: &Frame) -> u32 {
        let due = self.overstep + frame.dt().min(1.0) / Self::STEP;
        self.overstep = due.fract();
        due as u32
    }
}
