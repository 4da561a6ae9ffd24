//! The playable demos, played at random with no window.

use camerawork::glam::{DVec2, DVec3};
use camerawork::{Button, DAabb, Input, Ray, Rect, View, Viewport};
use camerawork_viewer::demos::{DEMOS, Walk};
use camerawork_viewer::show::Show;
use camerawork_viewer::stage::Scenery;

const MOVES: [Button; 5] = [Button::KeyW, Button::KeyA, Button::KeyS, Button::KeyD, Button::Space];

fn open(name: &str) -> Show {
    Show::new(DEMOS.iter().find(|demo| demo.0 == name).unwrap().1())
}

/// Frames of 4 to 50 ms, in which keys come and go and the window now and then changes its shape.
struct Monkey {
    random: fastrand::Rng,
    input: Input,
    viewport: Viewport,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { random, input: Input::IDLE, viewport: Viewport::new(1280, 720) }
    }

    fn play(&mut self, show: &mut Show, keys: &[Button]) -> View {
        let Self { random, input, viewport } = self;
        for &key in keys {
            match random.u32(..90) {
                0 => input.press(key),
                1 | 2 => input.release(key),
                _ => {}
            }
        }
        if random.u32(..200) == 0 {
            *viewport = Viewport::new(random.u32(500..2000), random.u32(720..1200));
        }
        show.step(0.004 + 0.046 * random.f64(), *viewport, input);
        input.end_frame();
        show.views().unwrap()[0]
    }
}

/// Whether the near plane cuts any of these instances or lies inside one, by their triangles alone.
fn is_in_a_wall(view: &View, scenery: &Scenery, walls: &[DAabb]) -> bool {
    let [a, b, c, d] = view.corners_at(view.camera().lens.near);
    let reach = DAabb::around([a, b, c, d]).unwrap();
    let crosses = |from: DVec3, to: DVec3, triangle| {
        Ray::new(from, to - from).hit_triangle(triangle).is_some_and(|at| at <= from.distance(to))
    };
    let is_near = |wall: &DAabb| (wall.min.cmple(reach.max) & reach.min.cmple(wall.max)).all();
    let scene = scenery.scene();
    scene.instances.iter().zip(walls).filter(|(_, wall)| is_near(wall)).any(|(instance, _)| {
        let mesh = &scene.meshes[instance.mesh];
        let corner =
            |i: u32| instance.world_from_mesh.transform_point3(mesh.positions[i as usize].into());
        let triangles =
            || mesh.indices.as_chunks::<3>().0.iter().map(|indices| indices.map(corner));
        let is_cut = triangles().any(|triangle @ [p, q, r]| {
            let edge_through_it =
                |&(from, to): &_| crosses(from, to, [a, b, c]) || crosses(from, to, [a, c, d]);
            [(a, b), (b, c), (c, d), (d, a)].iter().any(|&(from, to)| crosses(from, to, triangle))
                || [(p, q), (q, r), (r, p)].iter().any(edge_through_it)
        });
        // From inside a solid, the first face that a ray meets is seen from behind.
        let ray = Ray::new(a, [0.3, 0.9, 0.2]);
        let hits = triangles().filter_map(|triangle| Some((ray.hit_triangle(triangle)?, triangle)));
        let first = hits.min_by(|x, y| x.0.total_cmp(&y.0));
        is_cut || first.is_some_and(|(_, [p, q, r])| (q - p).cross(r - p).dot(ray.direction) > 0.0)
    })
}

fn walls_of(scenery: &Scenery) -> Vec<DAabb> {
    let instances = scenery.scene().instances.iter();
    let count = instances.take_while(|it| it.name.as_deref() != Some("Walker")).count();
    (0..count).map(|index| scenery.bounds_of(index)).collect()
}

/// Where the target is in the picture, in fractions from its top-left corner.
fn spot(show: &Show, view: &View) -> DVec2 {
    view.project(show.stage.targets[0].position).unwrap() / view.picture().size()
}

#[test]
fn in_100_000_frames_of_chase_the_near_plane_is_in_no_wall_and_the_target_keeps_to_its_limit() {
    let hard_limit = Rect::centered([0.5, 0.58], [0.25 + 1e-6; 2]);
    let mut drawn_in = 0;
    for seed in 0..50 {
        let (mut show, mut monkey) = (open("chase"), Monkey::new(seed));
        let walls = walls_of(&show.stage.scenery);
        // Each game is taken over at another point of the lap. In half of them the camera is steered.
        let is_steered = seed % 2 == 1;
        for frame in 0..2000 {
            let has_joined = frame > 16 * seed;
            if is_steered && has_joined && monkey.random.u32(..4) == 0 {
                let mut counts = || f64::from(monkey.random.i32(-60..=60));
                let motion = [2.0 * counts(), counts()];
                monkey.input.move_mouse(motion);
            }
            let view = monkey.play(&mut show, if has_joined { &MOVES } else { &[] });
            assert!(
                !is_in_a_wall(&view, &show.stage.scenery, &walls),
                "seed {seed}, frame {frame}"
            );
            let (eye, target) = (view.camera().pose.position, show.stage.targets[0].position);
            drawn_in += u32::from(eye.distance(target) < 2.0);
            if !is_steered {
                let spot = spot(&show, &view);
                assert!(hard_limit.contains(spot), "seed {seed}, frame {frame}: {spot}");
            }
        }
    }
    assert!(drawn_in > 5000, "walls were in the way in only {drawn_in} frames");
}

#[test]
fn the_check_finds_a_near_plane_that_is_in_a_wall() {
    let show = open("chase");
    let walls = walls_of(&show.stage.scenery);
    for (eye, expected) in
        [([25.0, 1.5, -20.0], true), ([-1.47, 2.0, -22.0], true), ([0.0, 2.0, -22.0], false)]
    {
        let camera =
            camerawork::Camera { pose: camerawork::Pose::default().moved_to(eye), ..show.camera() };
        let view = camera.view(show.viewport(), camerawork::Clip::WGPU).unwrap();
        assert_eq!(is_in_a_wall(&view, &show.stage.scenery, &walls), expected, "{eye:?}");
    }
}

#[test]
fn each_game_plays_itself_all_the_way_round_and_on() {
    let laps: [(&str, [DVec2; 2]); 3] = [
        ("chase", [[25.0, 4.3].into(), [0.0, 1.3].into()]),
        ("platformer", [[80.0, 8.5].into(), [4.0, 3.5].into()]),
        ("lander", [[500.0, 18.0].into(), [900.0, 18.0].into()]),
    ];
    for (name, places) in laps {
        let mut show = open(name);
        for place in places.repeat(2) {
            let arrives = (0..1200).any(|_| {
                show.step(0.05, show.viewport(), &Input::IDLE);
                let off = (show.stage.targets[0].position.truncate() - place).abs();
                off.x < 1.5 && (off.y < 1.0 || name == "lander")
            });
            assert!(arrives, "{name} is at {}, not {place}", show.stage.targets[0].position);
        }
    }
}

#[test]
fn the_lander_is_held_on_its_pixel_at_any_speed_and_zoom() {
    let (mut show, mut monkey) = (open("lander"), Monkey::new(1));
    for frame in 0..1500 {
        monkey.viewport = Viewport::new(1000, 500);
        let keys = [&MOVES[..], &[Button::Minus, Button::Equal]].concat();
        let view = monkey.play(&mut show, if frame < 300 { &[] } else { &keys });
        if view.viewport() == Viewport::new(1000, 500) {
            assert!(spot(&show, &view).distance([0.5, 0.3].into()) < 1e-9);
            assert!(frame >= 300 || (view.pixel_size(1.0) - 0.1).abs() < 1e-12);
        }
    }
}

#[test]
fn the_platformer_never_shows_what_is_outside_its_bounds_or_loses_its_hero() {
    let level = Rect::new([1.0, 0.0], [83.0, 22.0]);
    let notches = [Rect::new([0.0, 15.0], [40.0, 99.0]), Rect::new([62.0, -9.0], [99.0, 3.0])];
    for seed in 0..10 {
        let (mut show, mut monkey) = (open("platformer"), Monkey::new(seed));
        for frame in 0..1500 {
            let view = monkey.play(&mut show, if frame > 60 * seed { &MOVES } else { &[] });
            let [low, _, high, _] = view.corners_at(1.0).map(DVec3::truncate);
            let (low, high) = (low + 1e-6, high - 1e-6);
            assert!(level.contains(low) && level.contains(high), "{low} {high}");
            let overlaps = |notch: &Rect| (low.cmplt(notch.max) & notch.min.cmplt(high)).all();
            assert!(!notches.iter().any(overlaps), "{low} {high}");
            let spot = spot(&show, &view);
            assert!(
                Rect::new([0.0; 2], [1.0; 2]).contains(spot),
                "seed {seed}, frame {frame}: {spot}"
            );
        }
    }
}

#[test]
fn the_town_can_be_walked() {
    let (mut show, mut monkey) = (open("level"), Monkey::new(3));
    show.demo = Box::new(Walk::starting_from(&show.camera(), Walk::HEIGHT, &mut show.stage));
    show.stage.playing = true;
    let (mut grounded, mut places) = (0, Vec::new());
    for _ in 0..1000 {
        let view = monkey.play(&mut show, &MOVES);
        let (eye, target) = (view.camera().pose.position, show.stage.targets[0]);
        assert!(eye.distance(target.position) < 7.0);
        grounded += u32::from(target.grounded);
        places.push(target.position);
    }
    let covered = DAabb::around(places).unwrap();
    assert!(
        grounded > 300 && covered.half_size().length() > 2.0 && covered.min.y > 0.0,
        "{covered:?}"
    );
}
