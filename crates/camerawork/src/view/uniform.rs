use glam::DVec2;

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
    /// The last frame's `clip_from_world`, without its jitter: see [`View::uniform_after`].
    pub previous_clip_from_world: [[f32; 4]; 4],
    /// See [`Frustum::shader_planes`](crate::Frustum::shader_planes).
    pub planes: [[f32; 4]; 6],
    /// [`View::jitter`] in this frame, then in the last.
    pub jitter: [f32; 4],
    /// The clip-space y of the top edge; the view-space z of forward; and the factor and the term
    /// that turn a value from the depth buffer into a depth.
    pub convention: [f32; 4],
}

impl ViewUniform {
    /// WGSL to put before a shader: this struct, and functions that take it as their first argument.
    ///
    /// They are `distance_from_depth`, `view_from_depth`, `world_from_depth`, `motion_vector`,
    /// `sees_box` and `sees_sphere`. It declares no binding.
    pub const WGSL: &str = include_str!("uniform.wgsl");

    /// The same as [`ViewUniform::WGSL`] in GLSL, to put after the `#version` line.
    pub const GLSL: &str = include_str!("uniform.glsl");
}

impl View {
    /// Everything that a shader needs from a camera that has not moved, or has just cut.
    pub fn uniform(&self) -> ViewUniform {
        self.uniform_after(self)
    }

    /// Everything that a shader needs, with the last frame's view for motion vectors.
    ///
    /// The two may be [relative to](View::relative_to) different origins: the last frame's matrix
    /// is made to take this frame's coordinates.
    pub fn uniform_after(&self, previous: &Self) -> ViewUniform {
        let steady = previous.jittered(DVec2::ZERO).relative_to(self.origin - previous.origin);
        let (jitter, previous_jitter) = (self.jitter().as_vec2(), previous.jitter().as_vec2());
        let least_depth = self.clip.depth_from_buffer(0.0);
        let ahead = -self.camera.pose.handedness.sign();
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
            previous_clip_from_world: steady.clip_from_world().to_cols_array_2d(),
            planes: self.frustum().shader_planes().map(Into::into),
            jitter: [jitter.x, jitter.y, previous_jitter.x, previous_jitter.y],
            convention: [self.clip.top(), ahead, 1.0 - least_depth, least_depth].map(|x| x as f32),
        }
    }
}
