//! Two players in the ruin, on a screen that splits as they part and merges as they meet.

use camerawork::glam::{DVec2, DVec3};
use camerawork::{
    Angles, Button, Camera, Divider, Follow, Fov, Frame, Group, Lens, MergingSplit, Pose, Rig,
    SplitLayout, View, World,
};

use super::chase::{Figure, Route, START, Walker, ruin};
use super::clock::Clock;
use super::player::Player;
use crate::demos::{Control, Demo, Opening, Shot};
use crate::stage::Stage;

const FROM_ABOVE: Angles = Angles::new(0.0, -1.3, 0.0);
const DISTANCE: f64 = 15.0;
/// While nobody plays, the two take turns to lead, at this many radians a second.
const LEAD_RATE: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    Merging,
    Fixed(SplitLayout),
    Group,
}

const SHARINGS: [(Sharing, &str); 4] = [
    (Sharing::Merging, "Merging"),
    (Sharing::Fixed(SplitLayout::SideBySide), "Side by side"),
    (Sharing::Fixed(SplitLayout::Stacked), "Stacked"),
    (Sharing::Group, "Group"),
];

struct Runner {
    walker: Walker,
    figure: Figure,
    route: Route,
    player: Player,
}

struct Split {
    /// An index into `SHARINGS`.
    sharing: usize,
    merging: MergingSplit,
    divider: Option<Divider>,
    follows: [Follow; 2],
    group: Group,
    runners: [Runner; 2],
    clock: Clock,
}

fn overhead() -> Camera {
    let lens = Lens::perspective(Fov::Shorter(45_f64.to_radians()), 0.5..).with_focus(DISTANCE);
    Camera::new(Pose::from_angles(DVec3::ZERO, FROM_ABOVE, World::Y_UP), lens)
}

pub fn open() -> Opening {
    let mut stage = ruin();
    stage.obstacles = Some(Box::new(stage.scenery.colliders()));
    let players = [(-0.7, Figure::RED, Player::default()), (0.7, Figure::BLUE, Player::second())];
    let runners = players.map(|(x, shirt, player)| {
        let walker = Walker::new(START + DVec3::X * x, 0.0, 1.0, &stage);
        let figure = Figure::new(shirt, &mut stage.scenery);
        // A figure takes the next instances when it is first drawn.
        figure.draw(&walker, 0.0, None, &mut stage);
        Runner { walker, figure, route: Route::default(), player }
    });
    let mut group = Group::new();
    group.min_height = 12.0;
    let follows =
        [0, 1].map(|player| Follow::offset(overhead().pose.forward() * -DISTANCE).target(player));
    let merging = MergingSplit::new();
    (
        Box::new(Split {
            sharing: 0,
            merging,
            divider: None,
            follows,
            group,
            runners,
            clock: Clock::default(),
        }),
        stage,
    )
}

impl Demo for Split {
    fn advance(&mut self, frame: &Frame, stage: &mut Stage) {
        let steps = self.clock.steps(frame);
        for (runner, lead) in self.runners.iter_mut().zip([1.0, -1.0]) {
            let played = runner.player.intent(frame.input(), false, steps);
            let pace = 0.6 + 0.4 * lead * (LEAD_RATE * stage.time).sin();
            for _ in 0..steps {
                let (way, jumps) = match played {
                    Some(intent) => (intent.way(FROM_ABOVE.yaw, &stage.world()), intent.action),
                    None => (runner.route.way_from(runner.walker.feet) * pace, false),
                };
                runner.walker.step(way, jumps, stage);
            }
        }
        stage.targets =
            self.runners.iter().map(|it| it.walker.chest(self.clock.overstep)).collect();
    }

    fn film(&mut self, frame: &Frame, _: &Stage) -> Vec<Shot> {
        self.sharing =
            (self.sharing + usize::from(frame.input().was_pressed(Button::KeyM))) % SHARINGS.len();
        // All of them run, so that none has to catch up when it is chosen.
        let (screen, lens) = (frame.viewport(), overhead().lens);
        let both = self.merging.apply(overhead(), frame);
        let own = self.follows.each_mut().map(|follow| (lens, follow).update(frame));
        let group = self.group.apply(overhead(), frame);

        let (sharing, _) = SHARINGS[self.sharing];
        self.divider = match sharing {
            Sharing::Merging => both.divider,
            Sharing::Fixed(layout) => {
                let normal = if layout == SplitLayout::Stacked { DVec2::Y } else { DVec2::X };
                Some(Divider { center: screen.rect().center(), normal, strength: 1.0 })
            }
            Sharing::Group => None,
        };
        match sharing {
            Sharing::Merging if self.divider.is_none() => vec![(both.cameras[0], screen)],
            Sharing::Merging => both.cameras.map(|camera| (camera, screen)).into(),
            Sharing::Fixed(layout) => {
                own.into_iter().zip(layout.viewports(screen, 2).into_iter().flatten()).collect()
            }
            Sharing::Group => vec![(group, screen)],
        }
    }

    fn dress(&mut self, views: &[View], stage: &mut Stage) {
        stage.divider = self.divider.filter(|_| views.len() == 2);
        for runner in &self.runners {
            runner.figure.draw(&runner.walker, self.clock.overstep, None, stage);
        }
    }

    fn controls(&self) -> &'static [Control] {
        &[
            ("W A S D, Space", "red runs, jumps"),
            ("Arrows, Enter", "blue runs, jumps"),
            ("M", "next way to share the screen"),
        ]
    }

    fn panel(&mut self, ui: &mut egui::Ui, _: &mut Stage) {
        ui.horizontal_wrapped(|ui| {
            for (index, (_, name)) in SHARINGS.into_iter().enumerate() {
                ui.selectable_value(&mut self.sharing, index, name);
            }
        });
    }
}
