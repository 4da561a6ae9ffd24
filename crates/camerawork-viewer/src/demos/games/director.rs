//! One director over the ruin: a chase camera, a shot with a trigger, and a cutscene on a rail.

use camerawork::glam::{DVec3, dvec3};
use camerawork::{
    AnyRig, Avoid, Blend, Button, Camera, Comfort, DAabb, Director, Follow, Fov, FovKick, Frame,
    Impulse, Lens, LookAt, Pose, Rail, Rig, Shake, View, World,
};

use super::blast::Blast;
use super::chase::{Figure, Route, START, Walker, ruin};
use super::clock::Clock;
use super::player::{Intent, Player};
use crate::demos::{Control, Demo, Opening, Shot};
use crate::stage::Stage;

const CUTSCENE: &str = "cutscene";
/// Where the powder kegs stand, in the middle of the pool.
const KEGS: DVec3 = dvec3(12.5, 0.3, -11.5);
/// The cutscene starts when the walker comes down the stairs to here.
const FOOT_OF_STAIRS: DAabb = DAabb { min: dvec3(22.0, -1.0, -8.7), max: dvec3(28.0, 4.0, -7.0) };
const CUTSCENE_SECONDS: f64 = 4.0;
const FUSE_SECONDS: f64 = 2.5;

fn rig() -> AnyRig {
    let lens = |degrees: f64| Lens::perspective(Fov::Vertical(degrees.to_radians()), 0.1..);
    let shot = |name, rig: AnyRig, priority| camerawork::Shot::new(rig, priority).named(name);
    let mut director = Director::new(Blend::ease(1.0));

    let chase = (
        lens(60.0),
        Follow::behind(4.2).half_life(0.12),
        LookAt::new().spot([0.5, 0.58]),
        Avoid::new(),
    );
    director.add_shot(shot("gameplay", chase.into(), 0));

    let tripod = (lens(35.0), Pose::default().moved_to([17.0, 8.0, -14.0]), LookAt::new());
    let terrace = DAabb::new([15.5, 0.0, -30.0], [30.0, 7.0, -9.0]);
    director.add_shot(shot("terrace", tripod.into(), 1).with_trigger(terrace));

    let key = |(eye, degrees): ([f64; 3], f64)| {
        let (eye, subject) = (DVec3::from(eye), KEGS + DVec3::Y * 1.2);
        Camera::new(
            Pose::looking_at(eye, subject, World::Y_UP),
            lens(degrees).with_focus(eye.distance(subject)),
        )
    };
    let keys = [
        ([7.0, 6.5, -17.0], 45.0),
        ([6.0, 2.5, -8.0], 55.0),
        ([13.0, 2.2, -3.0], 60.0),
        ([21.0, 4.0, -8.0], 60.0),
    ];
    let rail = Rail::through_cameras(keys.map(key)).lasting(CUTSCENE_SECONDS);
    director.add_shot(shot(CUTSCENE, rail.into(), 2).disabled());

    (director, FovKick::new(), Shake::new().hand_held(0.3), Avoid::new()).into()
}

struct Directed {
    rig: AnyRig,
    camera: Camera,
    comfort: Comfort,
    /// How long the cutscene has run, while it does.
    cutscene: Option<f64>,
    was_at_stairs: bool,
    blast: Blast,

    walker: Walker,
    figure: Figure,
    /// The yaw that the keys run along.
    heading: f64,
    route: Route,
    player: Player,
    clock: Clock,
}

pub fn open() -> Opening {
    let mut stage = ruin();
    stage.obstacles = Some(Box::new(stage.scenery.colliders()));
    let walker = Walker::new(START, 0.0, 1.0, &stage);
    let blast = Blast::new(KEGS, &mut stage.scenery);
    let demo = Directed {
        rig: rig(),
        camera: Camera::default(),
        comfort: Comfort::default(),
        cutscene: None,
        was_at_stairs: false,
        blast,
        walker,
        figure: Figure::new(Figure::RED, &mut stage.scenery),
        heading: 0.0,
        route: Route::default(),
        player: Player::default(),
        clock: Clock::default(),
    };
    (Box::new(demo), stage)
}

impl Directed {
    fn explode(&mut self, stage: &Stage) {
        self.blast.set_off(stage.time);
        self.rig.visit_mut(&mut |part| match part {
            AnyRig::Shake(shake) => {
                shake.add_trauma(0.75);
                shake.add_impulse(Impulse::at(KEGS, 0.6));
            }
            AnyRig::FovKick(kick) => kick.kick(0.15),
            _ => {}
        });
    }

    /// Starts, times and ends the cutscene. The game tells the director only whether it is on.
    fn run_cutscene(&mut self, frame: &Frame, stage: &Stage) {
        let is_at_stairs = FOOT_OF_STAIRS.contains(self.walker.feet);
        let is_cued =
            (is_at_stairs && !self.was_at_stairs) || frame.input().was_pressed(Button::KeyC);
        self.was_at_stairs = is_at_stairs;
        let before = self.cutscene.or(is_cued.then_some(0.0));
        let now = before.map(|time| time + frame.dt());
        if (before < Some(FUSE_SECONDS) && now >= Some(FUSE_SECONDS))
            || frame.input().was_pressed(Button::KeyX)
        {
            self.explode(stage);
        }
        let was_on = self.cutscene.is_some();
        self.cutscene = now.filter(|&time| time < CUTSCENE_SECONDS);
        if self.cutscene.is_some() != was_on
            && let [AnyRig::Director(director), ..] = self.rig.parts_mut()
            && let Some(cutscene) = director.find(CUTSCENE)
        {
            director[cutscene].enabled = !was_on;
        }
    }

    fn on_air(&self) -> Option<&str> {
        let [AnyRig::Director(director), ..] = self.rig.parts() else { return None };
        Some(&director.get(director.on_air()?)?.name)
    }
}

impl Demo for Directed {
    fn advance(&mut self, frame: &Frame, stage: &mut Stage) {
        let (steps, world) = (self.clock.steps(frame), stage.world());
        let played = self.player.intent(frame.input(), true, steps);
        // Keys that are held keep their meaning when another shot takes over.
        if self.on_air() == Some("gameplay") || played.is_none_or(|it| it == Intent::default()) {
            self.heading = self.camera.pose.angles(world).yaw;
        }
        for _ in 0..steps {
            let (way, jumps) = match played {
                Some(intent) => (intent.way(self.heading, &world), intent.action),
                None if self.cutscene.is_some() => (DVec3::ZERO, false),
                None => (self.route.way_from(self.walker.feet), false),
            };
            self.walker.step(way, jumps, stage);
        }
        stage.targets = vec![self.walker.chest(self.clock.overstep)];
        self.run_cutscene(frame, stage);
    }

    fn film(&mut self, frame: &Frame, _: &Stage) -> Vec<Shot> {
        self.camera = self.rig.update(&frame.with_comfort(self.comfort));
        vec![(self.camera, frame.viewport())]
    }

    fn rig(&mut self) -> Option<&mut AnyRig> {
        Some(&mut self.rig)
    }

    fn dress(&mut self, views: &[View], stage: &mut Stage) {
        self.blast.draw(stage.time, &mut stage.scenery);
        let eye = views.first().map(|view| view.camera().pose.position);
        self.figure.draw(&self.walker, self.clock.overstep, eye, stage);
    }

    fn controls(&self) -> &'static [Control] {
        &[
            ("W A S D", "run; the terrace has a trigger"),
            ("Space", "jump"),
            ("C", "play the cutscene"),
            ("X", "set off the kegs"),
        ]
    }

    fn panel(&mut self, ui: &mut egui::Ui, _: &mut Stage) {
        ui.label(format!("On air: {}", self.on_air().unwrap_or("nothing")));
        ui.collapsing("Comfort", |ui| {
            let Comfort { shake, roll, fov_kick, cut_blends } = &mut self.comfort;
            for (scale, name) in [(shake, "Shake"), (roll, "Roll"), (fov_kick, "Kicks")] {
                ui.add(egui::Slider::new(scale, 0.0..=1.0).text(name));
            }
            ui.checkbox(cut_blends, "Cut instead of blending");
        });
    }
}
