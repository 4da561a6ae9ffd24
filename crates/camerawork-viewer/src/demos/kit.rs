//! Builds a scene out of coloured shapes.

use std::collections::HashMap;
use std::sync::Arc;

use camerawork::glam::{DAffine3, DQuat, DVec3, Vec3, vec2};
use camerawork_files::{
    Alpha, Filter, Image, Instance, Material, Mesh, Sampler, Scene, Texture, TextureWrap,
};

use super::Shape;

/// A surface, with its colour as `0xRRGGBB` in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Paint {
    /// Lit by the sun and the sky.
    Matt(u32),
    /// Shown as it is.
    Glow(u32),
}

/// The linear RGB of `0xRRGGBB` in sRGB.
pub fn linear(rgb: u32) -> Vec3 {
    let [_, channels @ ..] = rgb.to_be_bytes();
    channels.map(egui::ecolor::linear_f32_from_gamma_u8).into()
}

/// A scene in the making. Things of one shape and paint share a mesh, and so a draw call.
#[derive(Debug, Default)]
pub struct Kit {
    scene: Scene,
    meshes: HashMap<(Shape, Paint), (usize, Arc<str>)>,
}

impl Kit {
    /// Adds a mesh of the demo's own making, and returns its index.
    pub fn add_mesh(&mut self, mesh: Mesh, paint: Paint) -> usize {
        let (Paint::Matt(rgb) | Paint::Glow(rgb)) = paint;
        let unlit = matches!(paint, Paint::Glow(_));
        let base_color = linear(rgb).extend(1.0);
        self.scene.meshes.push(Mesh { material: self.scene.materials.len(), ..mesh });
        self.scene.materials.push(Material { base_color, unlit, ..Material::default() });
        self.scene.meshes.len() - 1
    }

    /// Adds pixel art, and returns an instance of it for a demo to place.
    ///
    /// It is a square one unit wide about the origin that faces +Z, and can be mirrored. It is
    /// unlit and unfiltered, and absent where the image's alpha is below a half.
    pub fn sprite(&mut self, image: Image) -> Instance {
        let (magnify, minify) = (Filter::Nearest, Filter::Nearest);
        let sampler = Sampler { magnify, minify, mipmap: None, wrap: [TextureWrap::Clamp; 2] };
        let pane = Shape::Pane.mesh();
        let uvs = pane.positions.iter().map(|at| vec2(0.5 + at.x, 0.5 - at.y)).collect();
        let mesh = self.add_mesh(Mesh { uvs, ..pane }, Paint::Glow(0xffffff));
        let material = &mut self.scene.materials[self.scene.meshes[mesh].material];
        material.base_color_texture = Some(Texture { image: self.scene.images.len(), sampler });
        material.alpha = Alpha::Mask(0.5);
        self.scene.images.push(image);
        Instance { mesh, ..Instance::default() }
    }

    /// A shape at the origin that is not yet in the scene, for a demo to place as it runs.
    pub fn instance(&mut self, shape: Shape, paint: Paint) -> Instance {
        if !self.meshes.contains_key(&(shape, paint)) {
            let mesh = self.add_mesh(shape.mesh(), paint);
            self.meshes.insert((shape, paint), (mesh, format!("{shape:?}").into()));
        }
        let (mesh, name) = self.meshes[&(shape, paint)].clone();
        Instance { mesh, name: Some(name), ..Instance::default() }
    }

    /// Adds an instance, and returns its index.
    pub fn add(&mut self, instance: Instance) -> usize {
        self.scene.instances.push(instance);
        self.scene.instances.len() - 1
    }

    /// Adds a shape at a place and size, and returns its index.
    pub fn put(
        &mut self,
        shape: Shape,
        paint: Paint,
        at: impl Into<DVec3>,
        size: impl Into<DVec3>,
    ) -> usize {
        self.put_turned(shape, paint, at, size, DQuat::IDENTITY)
    }

    /// Adds a shape at a place and size, turned about that place, and returns its index.
    pub fn put_turned(
        &mut self,
        shape: Shape,
        paint: Paint,
        at: impl Into<DVec3>,
        size: impl Into<DVec3>,
        turn: DQuat,
    ) -> usize {
        let world_from_mesh =
            DAffine3::from_scale_rotation_translation(size.into(), turn, at.into());
        let instance = Instance { world_from_mesh, ..self.instance(shape, paint) };
        self.add(instance)
    }

    /// The scene, with its bounds worked out.
    pub fn finish(self) -> Scene {
        Scene { bounds: self.scene.measure_bounds(), ..self.scene }
    }
}
