//! Third person: through a ruin's corridors, stairs and pillars, or through any level.

mod figure;
mod ruin;
mod walker;

use camerawork::glam::DVec3;
use camerawork::{
    AnyRig, Avoid, Button, Camera, Follow, FollowAxes, Fov, Frame, Lens, LookAt, LookControls, Ray,
    Rig, ThirdPerson, View,
};

use super::clock::Clock;
use super::guides::Guides;
use super::player::Player;
use crate::demos::{Control, Demo, Opening, Shot};
use crate::stage::Stage;
pub(super) use figure::Figure;
pub(super) use ruin::{Route, START, build as ruin};
pub(super) use walker::Walker;

/// A figure that walks on a stage, and the two cameras that can follow it.
pub struct Walk {
    rig: AnyRig,
    /// The one that is not filming: of these two, one trails by itself and one is steered.
    other_rig: AnyRig,
    is_steered: bool,
    camera: Camera,
    guides: Guides,

    walker: Walker,
    figure: Figure,
    /// Where it goes while nobody plays.
    route: ruin::Route,
    player: Player,
    clock: Clock,
}

pub fn open() -> Opening {
    let mut stage = ruin::build();
    stage.obstacles = Some(Box::new(stage.scenery.colliders()));
    let walker = Walker::new(ruin::START, 0.0, 1.0, &stage);
    (Box::new(Walk::new(walker, Player::default(), &mut stage)), stage)
}

impl Walk {
    /// The height of the figure, in a world that is in metres.
    pub const HEIGHT: f64 = 1.7;

    fn new(walker: Walker, player: Player, stage: &mut Stage) -> Self {
        let metre = walker.metre;
        let mut avoid = Avoid::new();
        for length in [&mut avoid.margin, &mut avoid.thin, &mut avoid.leash] {
            *length *= metre;
        }
        let mut follow = Follow::behind(4.2 * metre).axes(FollowAxes::Lazy).half_life(0.12);
        follow.offset.y = 1.5 * metre;
        let lens = Lens::perspective(Fov::Vertical(60_f64.to_radians()), 0.1 * metre..);
        let look_at = LookAt::new().spot([0.5, 0.58]).dead_zone(0.08).hard_limit(0.5);
        let steered = ThirdPerson::new(4.2 * metre).shoulder([0.35 * metre, 0.35 * metre]);
        Self {
            rig: (lens, follow, look_at, avoid).into(),
            other_rig: (lens, steered, avoid).into(),
            is_steered: false,
            camera: Camera::default(),
            guides: Guides::default(),
            walker,
            figure: Figure::new(Figure::RED, &mut stage.scenery),
            route: ruin::Route::default(),
            player,
            clock: Clock::default(),
        }
    }

    /// Makes a stage solid, and puts a figure of this height on it, where a camera is looking.
    pub fn starting_from(camera: &Camera, height: f64, stage: &mut Stage) -> Self {
        let (world, metre) = (stage.world(), height / Self::HEIGHT);
        // Picking passes through faces that are not drawn, such as a ceiling that is seen from above.
        let seen = |ray: Ray| stage.scenery.pick(ray).map(|hit| hit.point.distance(ray.origin));
        let below = |point: DVec3| seen(Ray::new(point, -world.up()));
        // A camera among things gets the figure just before it; one far above, on what it sees.
        let ahead = Ray::new(camera.pose.position, camera.pose.forward());
        let is_low = below(ahead.origin).is_some_and(|drop| drop < 8.0 * metre);
        let reach = [seen(ahead).map(|far| far - 0.6 * metre), is_low.then_some(4.0 * metre)];
        let reach = reach.into_iter().flatten().reduce(f64::min);
        let start = reach.map_or(stage.scenery.sphere().0, |reach| ahead.at(reach.max(0.0)));
        let feet = start - world.up() * below(start).unwrap_or(0.0);
        stage.obstacles = Some(Box::new(stage.scenery.colliders()));
        let walker = Walker::new(feet, camera.pose.angles(world).yaw, metre, stage);
        let mut walk = Self::new(walker, Player::joined(), stage);
        walk.change_rig();
        walk
    }

    fn change_rig(&mut self) {
        std::mem::swap(&mut self.rig, &mut self.other_rig);
        self.is_steered ^= true;
    }
}

impl Demo for Walk {
    fn advance(&mut self, frame: &Frame, stage: &mut Stage) {
        let steps = self.clock.steps(frame);
        let played = self.player.intent(frame.input(), false, steps);
        let heading = self.camera.pose.angles(stage.world()).yaw;
        for _ in 0..steps {
            let (way, jumps) = match played {
                Some(intent) => (intent.way(heading, &stage.world()), intent.action),
                None => (self.route.way_from(self.walker.feet), false),
            };
            self.walker.step(way, jumps, stage);
        }
        stage.targets = vec![self.walker.chest(self.clock.overstep)];
    }

    fn film(&mut self, frame: &Frame, _: &Stage) -> Vec<Shot> {
        self.guides.update(frame);
        let takes_hold = !self.is_steered && LookControls::default().turn(frame).length() > 0.0;
        if takes_hold || frame.input().was_pressed(Button::KeyC) {
            self.change_rig();
            self.rig.take_over(&self.camera, frame);
        }
        self.camera = self.rig.update(frame);
        vec![(self.camera, frame.viewport())]
    }

    fn rig(&mut self) -> Option<&mut AnyRig> {
        Some(&mut self.rig)
    }

    fn dress(&mut self, views: &[View], stage: &mut Stage) {
        let eye = views.first().map(|view| view.camera().pose.position);
        self.figure.draw(&self.walker, self.clock.overstep, eye, stage);
    }

    fn controls(&self) -> &'static [Control] {
        &[
            ("W A S D", "run"),
            ("Space", "jump"),
            ("Drag, arrows", "steer the camera"),
            ("C", "trailing or steered camera"),
            Guides::CONTROL,
        ]
    }

    fn overlay(&self, painter: &egui::Painter, views: &[View], stage: &Stage) {
        self.guides.paint(painter, views, &self.rig, stage);
    }

    fn panel(&mut self, ui: &mut egui::Ui, _: &mut Stage) {
        self.guides.ui(ui);
    }
}
