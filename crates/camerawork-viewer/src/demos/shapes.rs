//! Simple solids for the demos to build with.

use std::f32::consts::{FRAC_PI_2, SQRT_2, TAU};

use camerawork::glam::{Vec3, Vec4, vec3};
use camerawork_files::{Mesh, Topology};

/// A solid. Unless it says otherwise it is one unit wide, deep and high, and stands on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A cube about the origin.
    Cube,
    /// A cube.
    Block,
    /// A cube with no bottom, darker towards its foot, where less of the sky is seen.
    Walls,
    /// A square that faces +Z, about the origin.
    Pane,
    /// A square that faces +Y.
    Floor,
    /// A roof with its ridge along X.
    Roof,
    /// A pyramid with a square foot.
    Pyramid,
    /// A cone with this many sides.
    Cone(u8),
    /// An upright prism with this many sides.
    Column(u8),
    /// Half a ball.
    Dome,
    /// A tree's crown.
    Crown,
    /// A wall with a round-headed opening through it along Z.
    Arch,
    /// This many steps, which rise towards -Z.
    Stairs(u8),
    /// A pane between two shutters, which alone take the colour.
    Window,
    /// An icosahedron about the origin with its corners one unit out, each in its own colour.
    Icosahedron,
}

impl Shape {
    /// Its triangles, in material 0.
    pub fn mesh(self) -> Mesh {
        let mut faces = Faces::default();
        let square = 0.5 * SQRT_2;
        let prism = |radius, from, to| [(0.0, from), (radius, from), (radius, to), (0.0, to)];
        match self {
            Self::Cube => faces.lathe(4, &prism(square, -0.5, 0.5)),
            Self::Block => faces.lathe(4, &prism(square, 0.0, 1.0)),
            Self::Walls => faces.lathe(4, &prism(square, 0.0, 1.0)[1..]),
            Self::Pane => faces.pane(0.5, 0.0, Vec3::ONE),
            Self::Floor => faces.lathe(4, &[(square, 0.0), (0.0, 0.0)]),
            Self::Roof => faces.roof(),
            Self::Pyramid => faces.lathe(4, &[(0.0, 0.0), (square, 0.0), (0.0, 1.0)]),
            Self::Cone(sides) => faces.lathe(sides, &[(0.5, 0.0), (0.0, 1.0)]),
            Self::Column(sides) => faces.lathe(sides, &prism(0.5, 0.0, 1.0)),
            Self::Dome => {
                let rings = [0.0, 0.25, 0.5, 0.75].map(|part| (part * FRAC_PI_2).sin_cos());
                let rings = rings.map(|(height, radius)| (0.5 * radius, height));
                faces.lathe(12, &[&rings[..], &[(0.0, 1.0)]].concat());
            }
            Self::Crown => faces.lathe(5, &[(0.1, 0.0), (0.5, 0.22), (0.38, 0.6), (0.0, 1.0)]),
            Self::Arch => faces.arch(),
            Self::Stairs(steps) => faces.stairs(steps),
            Self::Window => {
                faces.pane(0.5, 0.0, Vec3::ONE);
                faces.pane(0.26, 0.03, vec3(0.05, 0.06, 0.09));
            }
            Self::Icosahedron => faces.icosahedron(),
        }
        if matches!(self, Self::Walls | Self::Crown) {
            const FOOT: Vec4 = Vec4::new(0.5, 0.44, 0.46, 1.0);
            for (color, position) in faces.colors.iter_mut().zip(&faces.positions) {
                *color = FOOT.lerp(Vec4::ONE, position.y);
            }
        }
        let Faces { positions, normals, colors, indices } = faces;
        Mesh { normals, colors, ..Mesh::new(Topology::Triangles, positions, indices) }
    }
}

/// Flat faces, each with vertices of its own.
#[derive(Default)]
struct Faces {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colors: Vec<Vec4>,
    indices: Vec<u32>,
}

impl Faces {
    /// Adds a polygon that can be seen whole from its first corner, counter-clockwise.
    fn add(&mut self, corners: &[Vec3], color: Vec3) {
        let first = self.positions.len() as u32;
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
        self.positions.extend(corners);
        self.normals.extend(corners.iter().map(|_| normal));
        self.colors.extend(corners.iter().map(|_| color.extend(1.0)));
        let fan = (first + 2..first + corners.len() as u32).flat_map(|i| [first, i - 1, i]);
        self.indices.extend(fan);
    }

    /// Adds a polygon, and the same half a turn about Y.
    fn add_twice(&mut self, corners: &[Vec3], color: Vec3) {
        self.add(corners, color);
        let turned: Vec<_> = corners.iter().map(|&corner| corner * vec3(-1.0, 1.0, -1.0)).collect();
        self.add(&turned, color);
    }

    fn pane(&mut self, half_width: f32, z: f32, color: Vec3) {
        let corners = [(-1.0, -0.5), (1.0, -0.5), (1.0, 0.5), (-1.0, 0.5)];
        self.add(&corners.map(|(x, y)| vec3(x * half_width, y, z)), color);
    }

    /// Turns an outline of (radius, height) about Y. A flat end becomes one polygon.
    fn lathe(&mut self, sides: u8, outline: &[(f32, f32)]) {
        let point = |side: u8, (radius, height): (f32, f32)| {
            let (sin, cos) = ((f32::from(side) + 0.5) / f32::from(sides) * TAU).sin_cos();
            // Rounded, so that a cube's corners are exactly half a unit out.
            (vec3(radius * sin, height, radius * cos) * 65536.0).round() / 65536.0
        };
        for &[low, high] in outline.array_windows() {
            if low.1 == high.1 {
                let rim = if low.0 > high.0 { low } else { high };
                let mut cap: Vec<_> = (0..sides).map(|side| point(side, rim)).collect();
                if rim == high {
                    cap.reverse();
                }
                self.add(&cap, Vec3::ONE);
                continue;
            }
            for side in 0..sides {
                let corners = [(side, low), (side + 1, low), (side + 1, high), (side, high)];
                let mut corners = corners.map(|(side, ring)| point(side, ring)).to_vec();
                corners.dedup();
                self.add(&corners, Vec3::ONE);
            }
        }
    }

    fn roof(&mut self) {
        let [left, right] = [-0.5, 0.5].map(|x| vec3(x, 0.0, 0.5));
        let [left_top, right_top] = [-0.3, 0.3].map(|x| vec3(x, 1.0, 0.0));
        self.add_twice(&[left, right, right_top, left_top], Vec3::ONE);
        self.add_twice(&[right, right.with_z(-0.5), right_top], Vec3::ONE);
        self.add(&[left, left.with_z(-0.5), right.with_z(-0.5), right], Vec3::splat(0.6));
    }

    fn arch(&mut self) {
        const SEGMENTS: u8 = 8;
        let (half_opening, spring, rise) = (0.36, 0.56, 0.3);
        let curve = (0..=SEGMENTS).map(|step| {
            let (sin, cos) = (f32::from(step) / f32::from(SEGMENTS) * TAU / 2.0).sin_cos();
            vec3(half_opening * cos, spring + rise * sin, 0.5)
        });
        // From the right foot, over the top, to the left foot.
        let [right, left] = [half_opening, -half_opening].map(|x| vec3(x, 0.0, 0.5));
        let opening: Vec<_> = [right].into_iter().chain(curve).chain([left]).collect();
        for &[from, to] in opening.array_windows() {
            self.add(&[to.with_z(-0.5), from.with_z(-0.5), from, to], Vec3::splat(0.7));
        }
        let crown = opening.len() / 2;
        let (corner, foot, middle) =
            (vec3(0.5, 1.0, 0.5), vec3(0.5, 0.0, 0.5), vec3(0.0, 1.0, 0.5));
        let mut half = vec![corner, middle];
        half.extend(opening[..=crown].iter().rev().chain([&foot]));
        self.add_twice(&half, Vec3::ONE);
        half[1..].reverse();
        half.iter_mut().for_each(|point| point.x = -point.x);
        self.add_twice(&half, Vec3::ONE);
        self.add_twice(&[foot, foot.with_z(-0.5), corner.with_z(-0.5), corner], Vec3::ONE);
        self.lathe(4, &[(0.5 * SQRT_2, 1.0), (0.0, 1.0)]);
    }

    fn stairs(&mut self, steps: u8) {
        let across = |from: Vec3, to: Vec3| [from, from.with_x(0.5), to.with_x(0.5), to];
        let part = |step: u8| f32::from(step) / f32::from(steps);
        for step in 0..steps {
            let foot = vec3(-0.5, part(step), 0.5 - part(step));
            let nose = foot.with_y(part(step + 1));
            self.add(&across(foot, nose), Vec3::splat(0.62));
            self.add(&across(nose, nose.with_z(0.5 - part(step + 1))), Vec3::ONE);
        }
        let side = [vec3(0.5, 0.0, 0.5), vec3(0.5, 0.0, -0.5), vec3(0.5, 1.0, -0.5)];
        self.add(&side, Vec3::ONE);
        self.add(&[side[2], side[1], side[0]].map(|point| point.with_x(-0.5)), Vec3::ONE);
    }

    fn icosahedron(&mut self) {
        let golden = 0.5 * (1.0 + 5_f32.sqrt());
        let corners: Vec<_> = [(1.0, golden), (1.0, -golden), (-1.0, golden), (-1.0, -golden)]
            .into_iter()
            .flat_map(|(a, b)| [vec3(0.0, a, b), vec3(a, b, 0.0), vec3(b, 0.0, a)])
            .map(Vec3::normalize)
            .collect();
        // A face is any three corners that are each other's neighbours.
        let touch = |a: Vec3, b: Vec3| a.dot(b) > 0.4;
        for (i, &a) in corners.iter().enumerate() {
            for &b in corners[i + 1..].iter().filter(|&&b| touch(a, b)) {
                for &c in corners[i + 1..].iter().filter(|&&c| touch(a, c) && touch(b, c)) {
                    if a.cross(b).dot(c) > 0.1 {
                        self.add(&[a, b, c], Vec3::ONE);
                    }
                }
            }
        }
        let hue = |corner: &Vec3| (corner * 0.5 + 0.5).powf(2.2).extend(1.0);
        self.colors = self.positions.iter().map(hue).collect();
    }
}
