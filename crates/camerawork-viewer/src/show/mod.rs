//! A demo running on its stage, and the choice of camera. It needs no window and no GPU.

mod inspect;
mod outside;
mod pilot;

use anyhow::{Result, ensure};
use camerawork::glam::DVec3;
use camerawork::{AnyRig, Camera, Clip, Frame, Input, Lens, Rig, View, ViewError, Viewport};

use crate::demos::{self, Demo, Opening, Shot};
use crate::stage::{Handling, Hit, Scenery, Stage};
pub(crate) use inspect::moves_camera;
use outside::Outside;
use pilot::Pilot;

/// The clip convention that the viewer draws with.
const CLIP: Clip = Clip::WGPU.reversed();
/// A fitted near plane is at most this part of a second's flight, or of the way to the subject.
const NEAR_PER_SCALE: f64 = 0.01;

/// A demo or a file, as it is being watched.
///
/// The camera is the first of these that there is: the viewer's own rig while the user explores,
/// [`Show::rig`], the scene's camera that the stage names, and the demo's shots.
pub struct Show {
    /// What there is to see.
    pub stage: Stage,
    /// What happens on it.
    pub demo: Box<dyn Demo>,
    /// A rig that films the stage's targets in place of the demo's own.
    pub rig: Option<AnyRig>,
    /// Shows every camera without perspective.
    pub orthographic: bool,
    /// Keeps vertical lines parallel in every camera, with a strength from 0 to 1.
    pub keep_verticals: f64,
    /// The view that culls while the user looks on from outside.
    pub frozen: Option<View>,
    /// What was last clicked.
    pub picked: Option<Hit>,
    pilot: Option<Pilot>,
    /// The camera to go back to when the view thaws.
    before_freezing: Camera,
    outside: Option<Outside>,
    viewport: Viewport,
    /// Before the lens is made orthographic or keeps verticals.
    shots: Vec<Shot>,
}

impl Show {
    /// A demo at its start.
    pub fn new((demo, stage): Opening) -> Self {
        let viewport = Viewport::new(1280, 720);
        let mut show = Self {
            stage,
            demo,
            rig: None,
            orthographic: false,
            keep_verticals: 0.0,
            frozen: None,
            picked: None,
            pilot: None,
            before_freezing: Camera::default(),
            outside: None,
            viewport,
            shots: Vec::new(),
        };
        show.step(0.0, viewport, &Input::IDLE);
        show
    }

    /// A scene from a file, at rest.
    pub fn of_file(scenery: impl Into<Scenery>) -> Self {
        Self::new(demos::open(scenery.into()))
    }

    /// Runs one frame of `dt` seconds.
    pub fn step(&mut self, dt: f64, viewport: Viewport, input: &Input) {
        self.viewport = viewport;
        if self.pilot.is_none() && !self.is_played() && moves_camera(input) {
            self.explore(self.stage.handling);
        }

        let real = Frame::new(dt, viewport).with_world(self.stage.world()).with_input(input);
        let steered = if self.pilot.is_some() { real.with_input(&Input::IDLE) } else { real };
        let played = if self.stage.playing { steered } else { steered.paused() };
        self.stage.time += played.dt();
        self.demo.advance(&played, &mut self.stage);

        self.shots = self.demo.film(&on_stage(played, &self.stage), &self.stage);
        let filmed = self.rig.as_mut().map(|rig| rig.update(&on_stage(steered, &self.stage)));
        self.sketch_shots(filmed.unwrap_or(self.camera()));
        let camera = if let Some(pilot) = &mut self.pilot {
            Some(pilot.update(&mut self.stage, real, self.orthographic))
        } else {
            filmed.or_else(|| self.scene_camera())
        };
        if let Some(camera) = camera {
            self.shots = vec![(camera, viewport)];
        }
        if let Ok(views) = self.views() {
            self.demo.dress(&views, &mut self.stage);
        }
    }

    /// Plays with no input until the stage's time is `time`.
    pub fn play_to(&mut self, time: f64, viewport: Viewport) -> Result<()> {
        const STEP: f64 = 1.0 / 60.0;
        const LONGEST: f64 = 3600.0;
        self.stage.playing = true;
        if self.demo.can_seek() && self.rig.is_none() {
            self.stage.time = time;
        }
        let seconds = time - self.stage.time;
        ensure!(seconds <= LONGEST, "the time ({time}) is past the {LONGEST} s that a demo plays");
        let steps = (seconds / STEP - 1e-6).ceil().max(1.0);
        for _ in 0..steps as u32 {
            self.step(seconds.max(0.0) / steps, viewport, &Input::IDLE);
        }
        Ok(())
    }

    /// The rig that films, whether or not the user is exploring: [`Show::rig`], or else the demo's.
    pub fn running_rig(&mut self) -> Option<&mut AnyRig> {
        self.rig.as_mut().or(self.demo.rig())
    }

    /// The first camera, before it is made orthographic or keeps verticals.
    pub fn camera(&self) -> Camera {
        self.shots.first().map(|shot| shot.0).unwrap_or_default()
    }

    /// The whole picture's pixels, as of the last frame.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// What is to be drawn. A shot with no pixels is left out.
    pub fn views(&self) -> Result<Vec<View>, ViewError> {
        let (stage, (centre, radius)) = (&self.stage, self.stage.scenery.sphere());
        let view = |&(mut camera, viewport): &Shot| {
            if self.orthographic {
                camera.lens = self.demo.orthographic(camera.lens);
            }
            if self.keep_verticals > 0.0 {
                camera = camera.keeping_verticals(self.keep_verticals, stage.world(), viewport);
            }
            if self.is_exploring() && stage.fits_clip_planes {
                camera = camera.clipped_to_sphere(centre, radius + self.frozen_reach());
                // Reversed depth has precision to spare for whoever slows down or zooms in.
                let closest = stage.speed.min(camera.lens.focus) * NEAR_PER_SCALE;
                camera.lens.near = camera.lens.near.min(closest);
            }
            camera.view(viewport, CLIP)
        };
        self.shots.iter().filter(|shot| !shot.1.is_empty()).map(view).collect()
    }

    /// Whether the viewer's own rig has the camera.
    pub fn is_exploring(&self) -> bool {
        self.pilot.is_some()
    }

    /// Whether the input goes to a game or to [`Show::rig`], and not to the viewer's own rig.
    pub fn is_played(&self) -> bool {
        !self.is_exploring() && (self.rig.is_some() || !self.demo.controls().is_empty())
    }

    /// Eases a point to the middle of the picture, and orbits it.
    pub fn focus_on(&mut self, point: DVec3) {
        self.explore(Handling::Orbit);
        self.pilot.iter_mut().for_each(|pilot| pilot.focus_on(point));
    }

    /// Hands the camera to one of the viewer's own rigs, without a jump.
    pub fn explore(&mut self, handling: Handling) {
        self.stage.handling = handling;
        self.explore_from(self.camera());
    }

    /// Cuts to a camera, and hands it to the viewer's own rig.
    pub fn explore_from(&mut self, camera: Camera) {
        let frame = Frame::new(0.0, self.viewport).with_world(self.stage.world());
        self.pilot = Some(Pilot::taking_over(&camera, &self.stage, frame, self.orthographic));
        self.shots = vec![(camera, self.viewport)];
    }

    /// Explores through another lens.
    pub fn set_lens(&mut self, lens: Lens) {
        match &mut self.pilot {
            Some(pilot) => pilot.lens = lens,
            None => self.explore_from(Camera { lens, ..self.camera() }),
        }
    }

    /// Stops exploring, and looks through one of the scene's cameras or, with `None`, the demo's.
    pub fn look_through(&mut self, camera: Option<usize>) {
        (self.pilot, self.frozen, self.stage.camera) = (None, None, camera);
        self.outside = None;
    }

    fn scene_camera(&self) -> Option<Camera> {
        let scenery = &self.stage.scenery;
        let (found, (centre, radius)) =
            (scenery.scene().cameras.get(self.stage.camera?)?, scenery.sphere());
        // A file does not say what its camera is looking at.
        let focus = found.camera.pose.position.distance(centre).max(radius / 4.0);
        let camera = Camera { lens: found.camera.lens.with_focus(focus), ..found.camera };
        Some(if found.has_clip_planes { camera } else { camera.clipped_to_sphere(centre, radius) })
    }
}

fn on_stage<'a>(frame: Frame<'a>, stage: &'a Stage) -> Frame<'a> {
    let frame = frame.with_targets(&stage.targets);
    stage.obstacles.as_deref().map_or(frame, |obstacles| frame.with_obstacles(obstacles))
}
