use camerawork::glam::DVec3;
use camerawork::{Angle, Contact, Damper, Ray, SphereCast, Stepped, Target, Wrap};

use crate::demos::games::clock::Clock;
use crate::stage::Stage;

/// In metres and seconds.
const SPEED: f64 = 5.5;
const ACCELERATION: f64 = 30.0;
const JUMP_SPEED: f64 = 7.0;
const GRAVITY: f64 = 22.0;
const FASTEST_FALL: f64 = 25.0;
/// The body is two spheres that float clear of anything that can be stepped onto.
const RADIUS: f64 = 0.36;
const BELLY: f64 = 0.85;
pub const CHEST: f64 = 1.3;

/// A character that runs, jumps and climbs steps.
pub struct Walker {
    /// How many world units make a metre.
    pub metre: f64,
    pub feet: DVec3,
    /// How far it has run, and how fast it is running, as a share of its top speed.
    pub distance_run: f64,
    pub pace: f64,
    velocity: DVec3,
    heading: Damper<Angle>,
    /// The height of the scene's lowest point, which catches whoever runs off its edge.
    bedrock: f64,
    is_grounded: bool,
    chest: Stepped,
}

impl Walker {
    pub fn new(feet: DVec3, yaw: f64, metre: f64, stage: &Stage) -> Self {
        let (world, bounds) = (stage.world(), stage.scenery.scene().bounds.unwrap_or_default());
        let heights = bounds.corners().map(|corner| corner.dot(world.up()));
        let chest = Target::at(feet + world.up() * CHEST * metre);
        Self {
            metre,
            feet,
            distance_run: 0.0,
            pace: 0.0,
            velocity: DVec3::ZERO,
            heading: Damper::new(0.07).starting_at(Angle(yaw)),
            bedrock: heights.into_iter().fold(f64::MAX, f64::min),
            is_grounded: true,
            chest: Stepped::new(chest.with_rotation(world.yaw_rotation(yaw))),
        }
    }

    /// What cameras follow, this far into the next step.
    pub fn chest(&self, overstep: f64) -> Target {
        self.chest.sample(overstep, &Wrap::NONE)
    }

    /// One step of the game, running along `way`, which is at most one unit long.
    pub fn step(&mut self, way: DVec3, jumps: bool, stage: &Stage) {
        let (world, metre, dt) = (stage.world(), self.metre, Clock::STEP);
        let up = world.up();
        let cast = |from: DVec3, radius: f64, length: f64| {
            let sphere = SphereCast { ray: Ray::new(from, -up), radius, length };
            stage.obstacles.as_ref().map_or(Contact::Clear, |walls| walls.cast(sphere))
        };

        let run = world.level(self.velocity).move_towards(way * SPEED, ACCELERATION * dt);
        let mut rise = (self.velocity.dot(up) - GRAVITY * dt).max(-FASTEST_FALL);
        if jumps && self.is_grounded {
            (rise, self.is_grounded) = (JUMP_SPEED, false);
        }
        let before = self.feet;
        self.feet += (run + up * rise) * (dt * metre);
        for height in [BELLY, CHEST, BELLY, CHEST] {
            if let Contact::Inside(push) =
                cast(self.feet + up * height * metre, RADIUS * metre, 0.0)
            {
                self.feet += push;
                rise = if push.normalize_or_zero().dot(up) < -0.7 { rise.min(0.0) } else { rise };
            }
        }

        // The legs reach down for the ground, and a little further so as to stay on stairs.
        let (foot, reach) = (0.2 * metre, if self.is_grounded { 0.4 * metre } else { 0.0 });
        let leg = BELLY * metre - foot;
        let to_bedrock = self.feet.dot(up) - self.bedrock;
        let to_ground = match cast(self.feet + up * BELLY * metre, foot, leg + reach) {
            Contact::Hit(distance) => distance - leg,
            _ => to_bedrock,
        };
        self.is_grounded = rise <= 0.0 && to_ground <= reach;
        if self.is_grounded {
            self.feet -= up * to_ground.clamp(-SPEED * dt * metre, SPEED * dt * metre);
            rise = 0.0;
        }
        self.velocity = run + up * rise;

        let stride = world.level(self.feet - before).length() / metre;
        (self.distance_run, self.pace) = (self.distance_run + stride, stride / (SPEED * dt));
        let facing = world.yaw_of(way).map(Angle).or(self.heading.value()).unwrap_or_default();
        let Angle(yaw) = self.heading.approach(facing, dt);
        let chest = Target::at(self.feet + up * CHEST * metre).with_grounded(self.is_grounded);
        self.chest.push(chest.with_rotation(world.yaw_rotation(yaw)));
    }
}
