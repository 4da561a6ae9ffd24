//! Sharing a screen between players.

use camerawork::glam::{DVec2, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{point, seeded, world};
use crate::frames::SCREEN;
use crate::near::near;

#[test]
fn every_pixel_of_an_odd_screen_belongs_to_exactly_one_player() {
    let screen = Viewport::new(21, 13).at(5, 3);
    for layout in [SplitLayout::Auto, SplitLayout::SideBySide, SplitLayout::Stacked] {
        assert!(layout.viewports(screen, 0).is_none() && layout.viewports(screen, 5).is_none());
        for players in 1..=4 {
            let parts: Vec<Viewport> = layout.viewports(screen, players).unwrap().collect();
            assert_eq!(parts.len(), players);
            for pixel in (0..30 * 20)
                .map(|index| DVec2::new(f64::from(index % 30), f64::from(index / 30)) + 0.5)
            {
                let owners = parts.iter().filter(|part| part.rect().contains(pixel)).count();
                assert_eq!(owners, usize::from(screen.rect().contains(pixel)));
            }
        }
    }
    let second = |screen| SplitLayout::Auto.viewports(screen, 2).unwrap().last();
    assert_eq!(second(Viewport::new(800, 600)), Some(Viewport::new(400, 600).at(400, 0)));
    assert_eq!(second(Viewport::new(600, 800)), Some(Viewport::new(600, 400).at(0, 400)));
}

#[test]
fn players_who_meet_across_a_seam_merge_without_a_jump() {
    let world = World::Y_UP.wrapping(Wrap::new(200.0, 0.0, 0.0));
    let camera = Camera::new_2d(DVec3::ZERO, Fov::Horizontal(40.0), world);
    let mut split = MergingSplit::new();
    let screens: Vec<SplitScreen> = (0..600)
        .map(|step| {
            let targets =
                [140.0 + f64::from(step) * 0.11, 210.0].map(|x| Target::at([x % 200.0, 0.0, 0.0]));
            split.apply(
                camera,
                &Frame::new(1.0 / 60.0, SCREEN).with_world(world).with_targets(&targets),
            )
        })
        .collect();
    let (first, last) = (screens[0], screens[599]);
    assert_eq!(
        first.divider,
        Some(Divider { center: DVec2::new(800.0, 450.0), normal: DVec2::X, strength: 1.0 })
    );
    assert_eq!((last.divider, last.cameras[0]), (None, last.cameras[1]));
    for (pair, player) in screens.windows(2).flat_map(|pair| [(pair, 0), (pair, 1)]) {
        let [from, to] = [pair[0], pair[1]].map(|screen| screen.cameras[player].pose.position);
        assert!(world.wrap().distance(from, to) < 0.12);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_player_is_within_reach_on_their_own_side(world in world(), players in [point(30.0), point(30.0)], is_flat: bool) {
        let pose = Pose::from_angles(DVec3::ZERO, Angles::new(0.4, -0.9, 0.0), world);
        let lens = Lens::default().with_focus(25.0).flattened(f64::from(is_flat));
        let targets = players.map(Target::at);
        let frame = Frame::new(0.1, SCREEN).with_world(world).with_targets(&targets);
        let screen = MergingSplit::new().apply(Camera::new(pose, lens), &frame);
        for (player, position) in players.into_iter().enumerate() {
            let view = screen.cameras[player].view(SCREEN, Clip::WGPU).unwrap();
            let pixel = view.project(position).unwrap();
            prop_assert!(view.device_position(pixel).length() <= 0.5 + 1e-3);
            prop_assert!(screen.divider.is_none() || screen.player_at(pixel) == player);
        }
        if let Some(divider) = screen.divider {
            let corners: Vec<DVec2> = divider.second_side(SCREEN.rect()).collect();
            let twice_area: f64 = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum();
            near(twice_area, 1600.0 * 900.0, 1e-3);
            prop_assert_eq!(screen.player_at(corners.iter().sum::<DVec2>() / corners.len() as f64), 1);
        }
    }
}
