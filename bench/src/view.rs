//! Working out all that a renderer needs from a camera.

use std::hint::black_box;

use bevy_math::primitives::ViewFrustum;
use camerawork::glam::camera::rh::proj::directx;
use camerawork::glam::{DVec3, Mat4, Quat, Vec3};
use camerawork::{Camera, Clip, Fov, Lens, Pose, Viewport};

use crate::harness::Bench;

const CAMERAS: usize = 64;

/// A camera as an engine holds it.
struct PlainCamera {
    position: Vec3,
    rotation: Quat,
    fov: f32,
    near: f32,
    far: f32,
}

pub fn run(bench: &mut Bench) {
    let mut random = fastrand::Rng::with_seed(1);
    let cameras = [(); CAMERAS].map(|()| {
        let [eye, target] = [(); 2].map(|()| [(); 3].map(|()| random.f64() * 200.0 - 100.0));
        let lens = Lens::perspective(Fov::Vertical(0.5 + random.f64()), 0.1..1000.0);
        Camera::new(Pose::looking_at(eye, target, DVec3::Y), lens)
    });
    let viewport = Viewport::new(1920, 1080);
    let plain = cameras.map(|Camera { pose, lens }| PlainCamera {
        position: pose.position.as_vec3(),
        rotation: pose.rotation.as_quat(),
        fov: lens.angles(viewport).y as f32,
        near: 0.1,
        far: 1000.0,
    });
    bench
        .case("view/build", 1)
        .items(CAMERAS)
        .goal(2.0)
        .ours(|| black_box(&cameras).iter().for_each(|camera| ours(camera, black_box(viewport))))
        .peer("glam, Bevy frustum", || {
            black_box(&plain).iter().for_each(|camera| theirs(camera, black_box(viewport)));
        })
        .run();
}

fn ours(camera: &Camera, viewport: Viewport) {
    let view = camera.view(viewport, Clip::WGPU.reversed()).expect("the camera can be drawn");
    black_box(&[view.view_from_world(), view.clip_from_view(), view.clip_from_world()]);
    black_box(&[view.world_from_view(), view.view_from_clip(), view.world_from_clip()]);
    black_box(&view.frustum());
}

fn theirs(camera: &PlainCamera, viewport: Viewport) {
    let aspect = viewport.width as f32 / viewport.height as f32;
    let world_from_view = Mat4::from_rotation_translation(camera.rotation, camera.position);
    let view_from_world = world_from_view.inverse();
    let clip_from_view = directx::perspective(camera.fov, aspect, camera.far, camera.near);
    let clip_from_world = clip_from_view * view_from_world;
    black_box(&[view_from_world, clip_from_view, clip_from_world]);
    black_box(&[world_from_view, clip_from_view.inverse(), clip_from_world.inverse()]);
    let clip_from_world = bevy_math::Mat4::from_cols_array(&clip_from_world.to_cols_array());
    black_box(&ViewFrustum::from_clip_from_world(&clip_from_world));
}
