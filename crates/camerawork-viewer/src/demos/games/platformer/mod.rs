//! A platformer in pixel art.

mod art;
mod game;

use camerawork::{
    AnyRig, Bounds, Camera, Follow2d, Fov, Frame, Parallax, PixelExact, Rig, View, Wrap,
};

use super::clock::Clock;
use super::guides::Guides;
use super::player::Player;
use crate::demos::{Control, Demo, Opening, Shot, linear};
use crate::stage::{Atmosphere, Stage};
use art::{Art, PIXELS_PER_TILE};
use game::Game;

const PIXELS: PixelExact = PixelExact::new(PIXELS_PER_TILE);
/// At least this many pixels of the art are in view from top to bottom.
const HEIGHT: f64 = 90.0;
/// Low over the meadow, and high over the hill.
const OUTLINE: [[f64; 2]; 8] = [
    [1.0, 0.0],
    [62.0, 0.0],
    [62.0, 3.0],
    [83.0, 3.0],
    [83.0, 22.0],
    [40.0, 22.0],
    [40.0, 15.0],
    [1.0, 15.0],
];
/// How fast the clouds, the mountains and the woods scroll across; half that vertically.
const LAYER_SPEEDS: [f64; 3] = [0.1, 0.25, 0.5];

struct Platformer {
    rig: AnyRig,
    guides: Guides,

    game: Game,
    art: Art,
    player: Player,
    clock: Clock,
}

pub fn open() -> Opening {
    let (art, scene) = Art::new();
    let follow = Follow2d::new(Fov::Vertical(HEIGHT / PIXELS_PER_TILE))
        .spot([0.5, 0.64])
        .dead_zone([0.08, 0.0])
        .half_life([0.12, 0.2])
        .look_ahead([0.6, 0.0])
        .rise_on_landing();
    let platformer = Platformer {
        rig: (follow, PIXELS, Bounds::polygon(OUTLINE), PIXELS).into(),
        guides: Guides::default(),
        game: Game::new(),
        art,
        player: Player::default(),
        clock: Clock::default(),
    };
    let atmosphere = Atmosphere::plain(linear(art::SKY));
    (Box::new(platformer), Stage { atmosphere, ..Stage::new(scene) })
}

impl Demo for Platformer {
    fn advance(&mut self, frame: &Frame, stage: &mut Stage) {
        let steps = self.clock.steps(frame);
        let played = self.player.intent(frame.input(), true, steps);
        // A landing can be over within a frame, and the camera must still hear of it.
        let mut has_stood = self.game.is_grounded;
        for _ in 0..steps {
            self.game.step(played.unwrap_or_else(|| self.game.autopilot()));
            has_stood |= self.game.is_grounded;
        }
        stage.targets =
            vec![self.game.hero.sample(self.clock.overstep, &Wrap::NONE).with_grounded(has_stood)];
    }

    fn film(&mut self, frame: &Frame, _: &Stage) -> Vec<Shot> {
        self.guides.update(frame);
        vec![(self.rig.update(frame), frame.viewport())]
    }

    fn rig(&mut self) -> Option<&mut AnyRig> {
        Some(&mut self.rig)
    }

    fn dress(&mut self, views: &[View], stage: &mut Stage) {
        let Some(view) = views.first() else { return };
        // Each layer lies on whole pixels of the screen too.
        let (camera, frame) = (*view.camera(), Frame::new(0.0, view.viewport()));
        let offsets = LAYER_SPEEDS.map(|speed| {
            let Camera { pose, .. } =
                (Parallax::new([speed, speed / 2.0]), PIXELS).apply(camera, &frame);
            (camera.pose.position - pose.position).truncate()
        });
        self.art.draw(&self.game, offsets, view, stage);
    }

    fn controls(&self) -> &'static [Control] {
        &[("A D, arrows", "run"), ("Space, W, up", "jump; hold to go higher"), Guides::CONTROL]
    }

    fn overlay(&self, painter: &egui::Painter, views: &[View], stage: &Stage) {
        self.guides.paint(painter, views, &self.rig, stage);
    }

    fn panel(&mut self, ui: &mut egui::Ui, _: &mut Stage) {
        self.guides.ui(ui);
    }
}
