//! A control for frame rate and jitter, with a plot that shows that they do not change the lag.

use std::collections::VecDeque;
use std::f64::consts::LN_2;

use camerawork::Damper;
use egui::{Color32, Slider, Ui, emath};

use crate::show::Show;

/// The plot's followers trail a target at this many units a second.
const SPEED: f64 = 10.0;
/// They close the gap at this rate a second, so the right lag is `SPEED / RATE`.
const RATE: f64 = 5.0;
const PLOT_SECONDS: f64 = 5.0;
const CURVES: [(&str, Color32); 3] = [
    ("camerawork's damper", Color32::LIGHT_GREEN),
    ("lerp(1 - exp(-k dt))", Color32::LIGHT_RED),
    ("this camera to its target", Color32::LIGHT_BLUE),
];

/// Holds the show to a frame rate.
pub(super) struct Pacing {
    is_limited: bool,
    fps: f64,
    /// How much each frame's length strays, as a part of it.
    jitter: f64,
    random: fastrand::Rng,
    waited: f64,
    due: f64,
    time: f64,
    damper: Damper<f64>,
    /// Where the usual formula's follower is.
    usual: f64,
    /// Times, with the value of each of `CURVES` that has one.
    history: VecDeque<(f64, [Option<f64>; 3])>,
}

impl Pacing {
    pub fn new() -> Self {
        Self {
            is_limited: false,
            fps: 20.0,
            jitter: 0.5,
            random: fastrand::Rng::with_seed(1),
            waited: 0.0,
            due: 0.0,
            time: 0.0,
            damper: Damper::new(LN_2 / RATE).starting_at(0.0),
            usual: 0.0,
            history: VecDeque::new(),
        }
    }

    /// Lets `dt` seconds pass, and returns the length of the show's frame if one is due.
    pub fn tick(&mut self, dt: f64) -> Option<f64> {
        self.waited += dt;
        if self.is_limited && self.waited < self.due {
            return None;
        }
        // What this frame came late by is made up in the next, so that the rate holds on average.
        let late = (self.waited - self.due).clamp(0.0, dt);
        self.due = (1.0 + self.jitter * (2.0 * self.random.f64() - 1.0)) / self.fps - late;
        Some(std::mem::take(&mut self.waited))
    }

    /// Takes a sample after a frame of the show.
    pub fn record(&mut self, dt: f64, show: &Show) {
        self.time += dt;
        let target = SPEED * self.time;
        self.usual += (target - self.usual) * (1.0 - (-RATE * dt).exp());
        let (eye, world) = (show.camera().pose.position, show.stage.world());
        let own =
            show.stage.targets.first().map(|target| world.wrap().distance(eye, target.position));
        let lags = [Some(target - self.damper.update(target, dt)), Some(target - self.usual), own];
        self.history.push_back((self.time, lags));
        while self.history.pop_front_if(|(time, _)| *time < self.time - PLOT_SECONDS).is_some() {}
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.is_limited, "Limit the frame rate");
        ui.add_enabled_ui(self.is_limited, |ui| {
            ui.add(Slider::new(&mut self.fps, 3.0..=240.0).logarithmic(true).integer().text("Hz"));
            ui.add(Slider::new(&mut self.jitter, 0.0..=0.9).text("jitter"));
        });
        ui.label(format!("Lag behind a target at {SPEED} units/s:"));
        let (response, painter) =
            ui.allocate_painter(egui::vec2(220.0, 80.0), egui::Sense::hover());
        painter.rect_filled(response.rect, 2.0, ui.visuals().extreme_bg_color);
        let lag = SPEED / RATE;
        for (curve, (name, color)) in CURVES.into_iter().enumerate() {
            let samples = self.history.iter().filter_map(|(time, lags)| Some((time, lags[curve]?)));
            let Some((_, latest)) = samples.clone().next_back() else { continue };
            // The followers share a scale; the camera's distance has its own.
            let top = if curve < 2 {
                lag
            } else {
                samples.clone().fold(1e-9, |top, (_, value)| value.max(top))
            };
            let points = samples.map(|(time, value)| {
                let x = 1.0 - (self.time - time) / PLOT_SECONDS;
                let y = emath::remap_clamp(value / top, 1.1..=0.4, 0.0..=1.0);
                response.rect.lerp_inside([x as f32, y as f32])
            });
            painter.line(points.collect(), (1.5, color));
            ui.colored_label(color, format!("{latest:.3}  {name}"));
        }
        ui.ctx().request_repaint();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_holds_and_only_the_usual_formula_shows_it() {
        let show = Show::of_file(camerawork_files::Scene::default());
        let mut pacing = Pacing { is_limited: true, fps: 30.0, ..Pacing::new() };
        let mut frames = 0;
        for _ in 0..1440 {
            if let Some(dt) = pacing.tick(1.0 / 144.0) {
                pacing.record(dt, &show);
                frames += 1;
            }
        }
        assert!((285..=315).contains(&frames), "{frames} frames in 10 s");
        for (_, [ours, usual, _]) in &pacing.history {
            assert!((ours.unwrap() - 2.0).abs() < 1e-6);
            assert!((1.7..1.9).contains(&usual.unwrap()));
        }
    }
}
