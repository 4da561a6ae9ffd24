use std::path::Path;

use camerawork::glam::DVec3;
use camerawork::{Camera, Frame, Rig, Target, Teleport, Viewport, World};
use serde::Deserialize;

use crate::error::invalid;
use crate::limits::within_limit;
use crate::text::{decode, read_text};
use crate::{Cause, Error};

/// The way that a target goes: keys joined by straight lines, for trying a rig without a game.
///
/// As a file it is a JSON list of `{"time": seconds, "position": [x, y, z]}`. The target waits at
/// the first key until its time, faces the way that it goes, and teleports between keys of one time.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    keys: Vec<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
struct Key {
    time: f64,
    position: DVec3,
}

const MOST_BYTES: u64 = 256 << 20;
/// 19 days at 60 Hz.
const MOST_FRAMES: u64 = 100_000_000;
/// A frame that misses the last key by less than this share of itself counts as on it.
const ROUNDING: f64 = 1e-9;

impl Track {
    /// Reads the text or the bytes of a file.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, Cause> {
        within_limit("the file's size in bytes", json.as_ref().len() as u64, MOST_BYTES)?;
        let keys: Vec<Key> = serde_json::from_str(&decode(json.as_ref())?).map_err(|error| {
            invalid!("it must be a list of {{\"time\", \"position\"}} keys: {error}")
        })?;
        let mut earliest = 0.0;
        for (number, Key { time, position }) in (1..).zip(&keys) {
            if *time < earliest {
                return Err(invalid!(
                    "key {number}: time ({time}) must be no earlier than {earliest}"
                ));
            }
            if !Target::at(*position).is_usable() {
                return Err(invalid!("key {number}: position must be within 1e18 of the origin"));
            }
            earliest = *time;
        }
        if keys.is_empty() {
            Err(invalid!("it must have at least one key"))
        } else {
            Ok(Self { keys })
        }
    }

    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        read_text(path.as_ref(), MOST_BYTES)
            .and_then(Self::parse)
            .map_err(|cause| cause.in_file(path))
    }

    /// Runs a rig after the target: its camera at the times 0, 1/fps, 2/fps and so on to the last key.
    ///
    /// A frame that has a key inside it is split there, so the rig sees the same path at any rate.
    pub fn film(
        &self,
        mut rig: impl Rig,
        fps: f64,
        viewport: Viewport,
        world: World,
    ) -> Result<impl Iterator<Item = (f64, Camera)>, Cause> {
        if !(fps > 0.0 && fps.is_finite()) {
            return Err(invalid!("the frame rate ({fps}) must be above zero"));
        }
        let keys = &self.keys;
        let last_frame = (keys[keys.len() - 1].time * fps + ROUNDING) as u64;
        within_limit("the number of frames", last_frame.saturating_add(1), MOST_FRAMES)?;

        let heading = move |leg: &[Key]| {
            world.yaw_of(leg[1].position - leg[0].position).filter(|_| leg[1].time > leg[0].time)
        };
        let first_heading = keys.windows(2).find_map(heading).unwrap_or(0.0);
        let mut target =
            Target::at(keys[0].position).with_rotation(world.yaw_rotation(first_heading));
        let (mut now, mut next_key) = (0.0, 0);
        let mut run_to = move |rig: &mut dyn Rig, time: f64, target: Target| {
            let dt = time - std::mem::replace(&mut now, time);
            rig.update(&Frame::new(dt, viewport).with_world(world).with_targets(&[target]))
        };
        run_to(&mut rig, 0.0, target);
        Ok((0..=last_frame).map(move |frame| {
            let time = frame as f64 / fps;
            while let Some(key) = keys.get(next_key).filter(|key| key.time <= time) {
                if next_key > 0 && keys[next_key - 1].time == key.time {
                    rig.teleport(Teleport::Target(0, key.position - target.position));
                }
                target.position = key.position;
                run_to(&mut rig, key.time, target);
                if let Some(yaw) = keys.get(next_key..next_key + 2).and_then(heading) {
                    target.rotation = world.yaw_rotation(yaw);
                    run_to(&mut rig, key.time, target);
                }
                next_key += 1;
            }
            if let Some([from, to]) = keys.get(next_key.wrapping_sub(1)..next_key + 1) {
                target.position =
                    from.position.lerp(to.position, (time - from.time) / (to.time - from.time));
            }
            (time, run_to(&mut rig, time, target))
        }))
    }
}
