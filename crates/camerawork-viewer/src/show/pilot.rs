//! The viewer's own rigs.

use camerawork::{Camera, Fly, Frame, Free, Lens, Rig};

use crate::stage::Handling;

/// How long flight takes to gather and lose half its speed, in seconds.
const GLIDE: f64 = 0.06;

enum Vehicle {
    Fly(Fly),
    Free(Free),
}

/// The camera while the user explores.
pub(super) struct Pilot {
    pub lens: Lens,
    vehicle: Vehicle,
}

impl Pilot {
    /// Carries on from `camera` without a jump.
    pub fn taking_over(camera: &Camera, handling: Handling, speed: f64, frame: &Frame) -> Self {
        let vehicle = match handling {
            Handling::Fly => Vehicle::Fly(Fly::default().speed(speed).glide(GLIDE)),
            Handling::Free => Vehicle::Free(Free::default().speed(speed).glide(GLIDE)),
        };
        let mut pilot = Self { lens: camera.lens, vehicle };
        pilot.rig().take_over(camera, frame);
        pilot
    }

    /// Flies for a frame at `speed`, which the wheel changes.
    pub fn update(&mut self, frame: &Frame, speed: &mut f64) -> Camera {
        *self.speed() = *speed;
        let camera = (self.lens, self.rig()).update(frame);
        *speed = *self.speed();
        self.lens = camera.lens;
        camera
    }

    fn rig(&mut self) -> &mut dyn Rig {
        match &mut self.vehicle {
            Vehicle::Fly(fly) => fly,
            Vehicle::Free(free) => free,
        }
    }

    fn speed(&mut self) -> &mut f64 {
        match &mut self.vehicle {
            Vehicle::Fly(fly) => &mut fly.thrust.speed,
            Vehicle::Free(free) => &mut free.thrust.speed,
        }
    }
}
