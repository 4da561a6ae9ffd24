//! COLMAP, NeRF and calibration files: reading, writing and converting.

mod calibration;
mod colmap;
mod damage;
mod interruption;
mod nerf;
mod round_trips;
mod samples;
mod saving;
