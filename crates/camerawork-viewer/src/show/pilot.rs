//! The viewer's own rigs.

use camerawork::glam::DVec3;
use camerawork::{Camera, Contact, Fly, Frame, Free, Lens, Orbit, Rig, SphereCast};

use crate::stage::{Handling, Scenery, Stage};

/// How long flight takes to gather and lose half its speed, in seconds.
const GLIDE: f64 = 0.06;

enum Vehicle {
    Fly(Fly),
    Orbit(Box<Orbit>),
    Free(Free),
}

/// The camera while the user explores.
pub(super) struct Pilot {
    pub lens: Lens,
    vehicle: Vehicle,
}

impl Pilot {
    /// Carries on from `camera` without a jump, in the stage's way of handling.
    pub fn taking_over(camera: &Camera, stage: &Stage, frame: Frame, orthographic: bool) -> Self {
        let vehicle = match stage.handling {
            Handling::Fly => Vehicle::Fly(Fly::default().inertia(GLIDE)),
            Handling::Orbit => Vehicle::Orbit(Box::default()),
            Handling::Free => Vehicle::Free(Free::default().inertia(GLIDE)),
        };
        let mut pilot = Self { lens: camera.lens, vehicle };
        let lens = if orthographic { camera.lens.flattened(1.0) } else { camera.lens };
        let shown = Camera { lens, ..*camera };
        pilot.rig().take_over(&shown, &frame.with_obstacles(&surfaces(&stage.scenery)));
        pilot
    }

    /// Runs for a frame. It flies at the stage's speed, which the wheel changes.
    pub fn update(&mut self, stage: &mut Stage, frame: Frame, orthographic: bool) -> Camera {
        match &mut self.vehicle {
            Vehicle::Fly(Fly { thrust, .. }) | Vehicle::Free(Free { thrust, .. }) => {
                thrust.speed = stage.speed;
            }
            // So that it grabs what the picture shows under the cursor.
            Vehicle::Orbit(orbit) => orbit.orthographic = orthographic,
        }
        let lens = self.lens;
        let camera = (lens, self.rig()).update(&frame.with_obstacles(&surfaces(&stage.scenery)));
        if let Vehicle::Fly(Fly { thrust, .. }) | Vehicle::Free(Free { thrust, .. }) = &self.vehicle
        {
            stage.speed = thrust.speed;
        }
        // The show flattens the lens itself.
        let unflattened = Camera { lens: lens.with_focus(camera.lens.focus), ..camera };
        if lens.flatness() == 0.0 { unflattened } else { camera }
    }

    /// Has an orbit ease to a new centre.
    pub fn focus_on(&mut self, point: DVec3) {
        if let Vehicle::Orbit(orbit) = &mut self.vehicle {
            orbit.focus_on(point);
        }
    }

    fn rig(&mut self) -> &mut dyn Rig {
        match &mut self.vehicle {
            Vehicle::Fly(fly) => fly,
            Vehicle::Orbit(orbit) => orbit,
            Vehicle::Free(free) => free,
        }
    }
}

/// What is drawn, for an orbit to grab. It casts only rays.
fn surfaces(scenery: &Scenery) -> impl Fn(SphereCast) -> Contact {
    |cast| {
        let distance = scenery.pick(cast.ray).map(|hit| hit.point.distance(cast.ray.origin));
        distance.filter(|&distance| distance <= cast.length).map_or(Contact::Clear, Contact::Hit)
    }
}
