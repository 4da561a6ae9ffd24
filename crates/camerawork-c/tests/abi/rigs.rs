//! Rigs through C, beside the same in Rust.

use std::ffi::{CString, c_void};
use std::mem::MaybeUninit;
use std::path::Path;

use camerawork::{Button, Contact, Frame, Input, Plane, Rig, SphereCast, Target, Viewport};
use camerawork_c::*;
use camerawork_files::RigFile;

/// A wall across z = 2.
fn wall(cast: SphereCast) -> Contact {
    let face = Plane::through([0.0, 0.0, 2.0 - cast.radius], [0.0, 0.0, -1.0]);
    cast.ray.hit_plane(face).filter(|&hit| hit <= cast.length).map_or(Contact::Clear, Contact::Hit)
}

extern "C" fn wall_for_c(_: *mut c_void, cast: CwSphereCast) -> CwContact {
    let ray =
        camerawork::Ray { origin: cast.ray.origin.into(), direction: cast.ray.direction.into() };
    match wall(SphereCast { ray, radius: cast.radius, length: cast.length }) {
        Contact::Hit(distance) => {
            CwContact { kind: CW_CONTACT_HIT, distance, ..Default::default() }
        }
        _ => CwContact::default(),
    }
}

#[test]
fn every_shipped_rig_gives_the_same_cameras_as_in_rust_bit_for_bit() {
    let files = std::fs::read_dir(Path::new(crate::CRATE).join("../../rigs")).unwrap();
    let texts: Vec<_> =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(texts.len() >= 5);
    for text in texts {
        let (mut rig, mut input) = (RigFile::parse(&text).unwrap().rig, Input::IDLE);
        let toml = CString::new(text.as_str()).unwrap();
        let mut c_rig = unsafe { cw_rig_from_toml(toml.as_ptr()) }.unwrap();
        let mut c_input = cw_input_new();
        input.press(Button::KeyW);
        cw_input_scancode(Some(&mut c_input), 26, true);

        for step in 0..200 {
            let (time, dt) = (f64::from(step) / 60.0, [0.008, 0.025][step as usize % 2]);
            let [x, y, z] = [5.0 * time.sin(), 1.0, -time];
            input.move_mouse([3.0, 1.0]);
            cw_input_move_mouse(Some(&mut c_input), 3.0, 1.0);

            let targets = [Target::at([x, y, z])];
            let frame = Frame::new(dt, Viewport::new(800, 600)).with_input(&input);
            let expected = rig.update(&frame.with_targets(&targets).with_obstacles(&wall));

            let (target, mut camera) = (cw_target_at(x, y, z), MaybeUninit::uninit());
            let frame = CwFrame {
                dt,
                viewport: CwViewport { width: 800, height: 600, ..Default::default() },
                input: &*c_input,
                targets: &target,
                target_count: 1,
                obstacles: Some(wall_for_c),
                ..Default::default()
            };
            let status =
                unsafe { cw_rig_update(Some(&mut c_rig), Some(&frame), Some(&mut camera)) };
            assert_eq!(status, CwStatus::CwOk);
            assert_eq!(unsafe { camera.assume_init() }, expected.into(), "frame {step} of\n{text}");
            input.end_frame();
            cw_input_end_frame(Some(&mut c_input));
        }
    }
}
