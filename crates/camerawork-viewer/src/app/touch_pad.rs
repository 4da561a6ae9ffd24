//! A stick and a button on the screen, for playing the games with no keys.

use camerawork::glam::DVec2;
use camerawork::{Button, Input};
use egui::{
    Align2, Area, Color32, Context, Event, Id, Pos2, Rect, Sense, TouchId, TouchPhase, Vec2, vec2,
};

/// In points.
const RADIUS: f32 = 56.0;

/// It stands in for a gamepad's left stick and its south button, from the first touch on.
#[derive(Default)]
pub(super) struct TouchPad {
    /// The finger on the stick and the one on the button, each with where it is.
    fingers: [Option<(TouchId, Pos2)>; 2],
}

impl TouchPad {
    pub fn read(&mut self, context: &Context, is_game: bool, input: &mut Input) {
        if !context.input(|input| input.has_touch_screen()) {
            return;
        }
        let mut was_held = self.fingers.map(|finger| finger.is_some());
        // Each is an area of its own, so the picture takes no drag from it.
        let place = |corner: Align2, finger: Option<(TouchId, Pos2)>| {
            let margin = corner.to_sign() * vec2(-24.0, -64.0);
            let area = Area::new(Id::unique(("touch pad", corner))).anchor(corner, margin);
            let show = |ui: &mut egui::Ui| {
                let rect = ui.allocate_exact_size(Vec2::splat(2.0 * RADIUS), Sense::drag()).0;
                let knob = rect.center() + push(rect, finger) * RADIUS / 2.0;
                ui.painter().circle_filled(rect.center(), RADIUS, Color32::from_black_alpha(70));
                ui.painter().circle_filled(knob, RADIUS / 2.0, Color32::from_white_alpha(70));
                rect
            };
            if is_game { area.show(context, show).inner } else { Rect::NOTHING }
        };
        let places =
            [place(Align2::LEFT_BOTTOM, self.fingers[0]), place(Align2::RIGHT_BOTTOM, None)];

        for event in context.input(|input| input.events.clone()) {
            let Event::Touch { id, phase, pos, .. } = event else { continue };
            for (finger, place) in self.fingers.iter_mut().zip(places) {
                let is_ours = finger.is_some_and(|(own, _)| own == id);
                match phase {
                    TouchPhase::Start if place.contains(pos) => *finger = Some((id, pos)),
                    TouchPhase::Move if is_ours => *finger = Some((id, pos)),
                    TouchPhase::End | TouchPhase::Cancel if is_ours => *finger = None,
                    _ => {}
                }
            }
            // Within the loop, so that a tap that is shorter than a frame still counts.
            if self.fingers[1].is_some() {
                input.press(Button::PadSouth);
                was_held[1] = true;
            }
        }
        if was_held[0] || self.fingers[0].is_some() {
            let push = push(places[0], self.fingers[0]);
            input.gamepad.left_stick = DVec2::new(push.x.into(), (-push.y).into());
        }
        if self.fingers[1].is_none() && was_held[1] {
            input.release(Button::PadSouth);
        }
    }
}

/// How far a finger is from the middle of a place, up to 1 at its rim, right and down.
fn push(place: Rect, finger: Option<(TouchId, Pos2)>) -> Vec2 {
    let offset = finger
        .filter(|_| place.is_positive())
        .map_or(Vec2::ZERO, |(_, at)| (at - place.center()) / RADIUS);
    offset / offset.length().max(1.0)
}
