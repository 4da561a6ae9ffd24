//! A ship over a planet whose surface wraps around.

mod art;
mod game;

use camerawork::glam::DVec2;
use camerawork::{AnyRig, Axis, Button, Damper, Follow2d, Fov, Frame, PadAxis, Rig, View, World};

use super::clock::Clock;
use super::guides::Guides;
use super::player::Player;
use crate::demos::{Control, Demo, Opening, Shot, linear};
use crate::stage::{Atmosphere, Stage};
use art::Art;
use game::{Game, PLANET};

/// At a zoom of 1, in world units.
const WIDTH: f64 = 100.0;
const SHIP_ABOVE_CENTER: f64 = 10.0;
/// In doublings. The widest shows the planet two and a half times over.
const ZOOMS: (f64, f64) = (-4.65, 1.5);
const ZOOM: Axis = Axis::new(&[Button::Minus], &[Button::Equal], Some(PadAxis::Triggers));

struct Lander {
    rig: AnyRig,
    doublings: f64,
    zoom: Damper<f64>,
    guides: Guides,

    game: Game,
    art: Art,
    player: Player,
    clock: Clock,
}

pub fn open() -> Opening {
    let (art, mut scene) = Art::new();
    scene.world = World::Y_UP.wrapping(PLANET);
    let lander = Lander {
        rig: Follow2d::new(Fov::Horizontal(WIDTH)).half_life(0.0).into(),
        doublings: 0.0,
        zoom: Damper::new(0.08),
        guides: Guides::default(),
        game: Game::new(),
        art,
        player: Player::default(),
        clock: Clock::default(),
    };
    let atmosphere = Atmosphere::plain(linear(art::SPACE));
    (Box::new(lander), Stage { atmosphere, speed: 60.0, ..Stage::new(scene) })
}

impl Demo for Lander {
    fn advance(&mut self, frame: &Frame, stage: &mut Stage) {
        let steps = self.clock.steps(frame);
        let played = self.player.intent(frame.input(), true, steps);
        for _ in 0..steps {
            self.game.step(played.unwrap_or_else(|| self.game.autopilot()));
        }
        stage.targets = vec![self.game.ship.sample(self.clock.overstep, &PLANET)];
    }

    fn film(&mut self, frame: &Frame, _: &Stage) -> Vec<Shot> {
        self.guides.update(frame);
        let asked = frame.input().wheel / 3.0 + ZOOM.value(frame.input()) * 2.0 * frame.dt();
        self.doublings = (self.doublings + asked).clamp(ZOOMS.0, ZOOMS.1);
        if let AnyRig::Follow2d(follow) = &mut self.rig {
            follow.magnification = self.zoom.approach(self.doublings, frame.dt()).exp2();
            follow.offset = DVec2::NEG_Y * SHIP_ABOVE_CENTER / follow.magnification;
        }
        vec![(self.rig.update(frame), frame.viewport())]
    }

    fn rig(&mut self) -> Option<&mut AnyRig> {
        Some(&mut self.rig)
    }

    fn dress(&mut self, views: &[View], stage: &mut Stage) {
        if let Some(view) = views.first() {
            self.art.draw(&self.game, self.clock.overstep, view, stage);
        }
    }

    fn controls(&self) -> &'static [Control] {
        &[
            ("W A S D, arrows", "thrust"),
            ("Space", "fire"),
            ("Wheel, -  =", "zoom, out to past the whole planet"),
            Guides::CONTROL,
        ]
    }

    fn overlay(&self, painter: &egui::Painter, views: &[View], stage: &Stage) {
        self.guides.paint(painter, views, &self.rig, stage);
    }

    fn panel(&mut self, ui: &mut egui::Ui, stage: &mut Stage) {
        let x = stage.targets.first().map_or(0.0, |ship| ship.position.x);
        ui.label(format!("x = {x:.0} of {}; {} mines hit", PLANET.size.x, self.game.score));
        self.guides.ui(ui);
    }
}
