use super::View;

/// A view, ready to copy into a uniform buffer. With the `bytemuck` feature it is `Pod`.
///
/// It holds only `mat4` and `vec4`, so its layout is the same in WGSL, std140, std430, HLSL and
/// Metal. Matrices are column-major.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct ViewUniform {
    /// See [`View::clip_from_world`].
    pub clip_from_world: [[f32; 4]; 4],
    /// See [`View::world_from_clip`].
    pub world_from_clip: [[f32; 4]; 4],
    /// See [`View::view_from_world`].
    pub view_from_world: [[f32; 4]; 4],
    /// See [`View::world_from_view`].
    pub world_from_view: [[f32; 4]; 4],
    /// See [`View::clip_from_view`].
    pub clip_from_view: [[f32; 4]; 4],
    /// See [`View::view_from_clip`].
    pub view_from_clip: [[f32; 4]; 4],
    /// The eye in the world, and 1.
    pub position: [f32; 4],
    /// The picture's left, top, width and height, in pixels.
    pub picture: [f32; 4],
}

impl View {
    /// Everything that a shader needs from the camera.
    pub fn uniform(&self) -> ViewUniform {
        let (corner, size) = (self.picture.min.as_vec2(), self.picture.size().as_vec2());
        ViewUniform {
            clip_from_world: self.clip_from_world().to_cols_array_2d(),
            world_from_clip: self.world_from_clip().to_cols_array_2d(),
            view_from_world: self.view_from_world().to_cols_array_2d(),
            world_from_view: self.world_from_view().to_cols_array_2d(),
            clip_from_view: self.clip_from_view().to_cols_array_2d(),
            view_from_clip: self.view_from_clip().to_cols_array_2d(),
            position: self.camera.pose.position.as_vec3().extend(1.0).into(),
            picture: [corner.x, corner.y, size.x, size.y],
        }
    }
}
