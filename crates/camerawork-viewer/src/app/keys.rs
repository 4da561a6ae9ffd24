//! The viewer's own keys, and the overlay that lists every control.

use camerawork::Button;

use super::App;
use crate::console;
use crate::demos::Control;
use crate::stage::Handling;

const FLY: &[Control] = &[
    ("W A S D", "move; Shift is faster"),
    ("E  Q", "rise, sink"),
    ("Drag, arrows", "look"),
    ("Wheel", "speed"),
];
const ORBIT: &[Control] =
    &[("Drag, arrows", "turn"), ("Right drag", "pan; or W A S D"), ("Wheel", "zoom")];
const FREE: &[Control] = &[
    ("W A S D", "move; Shift is faster"),
    ("Space  C", "rise, sink"),
    ("Q  E", "roll"),
    ("Drag, arrows", "look"),
    ("Wheel", "speed"),
];
const CLICK: Control = ("Click", "pick; twice to orbit it");
const BRACKETS: Control = ("[  ]", "previous, next camera");
const VIEWER: &[Control] = &[
    ("Home", "back to its own camera"),
    ("V", "fly, orbit or free"),
    ("G", "grab the mouse; Esc lets go"),
    ("F", "freeze, and see what is culled"),
    ("O", "see its shots from outside"),
    ("P", "play, pause"),
    ("F2", "print this view"),
    ("H", "hide the panels"),
];

impl App {
    /// Acts on the keys that went down in this frame.
    pub(super) fn shortcuts(&mut self) {
        let show = &mut self.show;
        let cameras = show.stage.scenery.scene().cameras.len();
        for button in self.reader.input.pressed.iter() {
            match button {
                Button::KeyG => self.reader.router.wants_grab ^= true,
                Button::KeyH => self.shows_panels ^= true,
                Button::KeyP | Button::PadStart => show.stage.playing ^= true,
                Button::KeyF => show.toggle_frozen(),
                Button::KeyO => show.toggle_outside(),
                Button::KeyV | Button::PadSelect => {
                    let now = show.stage.handling;
                    show.explore(if show.is_played() { now } else { now.next() });
                }
                Button::Home => show.look_through(show.stage.camera),
                Button::BracketLeft | Button::BracketRight if cameras > 0 => {
                    let step = if button == Button::BracketRight { 1 } else { cameras - 1 };
                    show.look_through(Some(
                        show.stage.camera.map_or(0, |now| (now + step) % cameras),
                    ));
                }
                Button::F2 => {
                    let camera = show.camera();
                    let [eye, target] = [camera.pose.position, camera.subject(show.viewport())]
                        .map(|at| format!("{},{},{}", at.x, at.y, at.z));
                    console::print(format!("--eye {eye} --target {target}"));
                }
                // For the test of a lost device, which nothing outside the program can bring about.
                #[cfg(all(debug_assertions, not(target_arch = "wasm32")))]
                Button::F12 => self.canvas.iter().for_each(|canvas| canvas.gpu.destroy()),
                _ => {}
            }
        }
    }

    /// Lists only what does something now.
    pub(super) fn list_controls(&self, ui: &mut egui::Ui) {
        let own = match (self.show.demo.controls(), self.show.stage.handling) {
            (controls @ [_, ..], _) if !self.show.is_exploring() => controls,
            (_, Handling::Fly) => FLY,
            (_, Handling::Orbit) => ORBIT,
            (_, Handling::Free) => FREE,
        };
        let has_cameras = !self.show.stage.scenery.scene().cameras.is_empty();
        let at_times = [(!self.show.is_played()).then_some(CLICK), has_cameras.then_some(BRACKETS)];
        let tools = self.panels.iter().filter(|panel| panel.title(&self.show).is_some());
        let tools = tools.flat_map(|panel| panel.controls());
        egui::Grid::new("controls").min_row_height(0.0).show(ui, |ui| {
            for (keys, effect) in
                own.iter().chain(at_times.iter().flatten()).chain(VIEWER).chain(tools)
            {
                ui.strong(*keys);
                ui.label(*effect);
                ui.end_row();
            }
        });
    }
}
