//! A render pipeline for each kind of mesh, made when it is first needed.

use std::collections::HashMap;

use camerawork_files::{Alpha, Material, Mesh, Topology};

use super::gpu::Gpu;
use super::target::{COLOR_FORMAT, DEPTH_FORMAT, SAMPLES};

/// Everything about a mesh and its material that a pipeline depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Style {
    topology: Topology,
    /// Whether it has positions, normals, colours, base UVs and emissive UVs.
    attributes: [bool; 5],
    lit: bool,
    mask: bool,
    blend: bool,
    double_sided: bool,
}

impl Style {
    pub fn new(mesh: &Mesh, material: &Material) -> Self {
        let (triangles, normals) = (mesh.topology == Topology::Triangles, !mesh.normals.is_empty());
        Self {
            topology: mesh.topology,
            attributes: [
                true,
                normals,
                !mesh.colors.is_empty(),
                !mesh.uvs.is_empty() && material.base_color_texture.is_some(),
                !mesh.emissive_uvs.is_empty() && material.emissive_texture.is_some(),
            ],
            lit: !material.unlit && (triangles || normals),
            mask: matches!(material.alpha, Alpha::Mask(_)),
            blend: material.alpha == Alpha::Blend,
            double_sided: material.double_sided || !triangles,
        }
    }

    /// Whether the vertex attribute at a shader location is read.
    pub fn has(&self, location: usize) -> bool {
        self.attributes[location]
    }
}

/// What a pipeline draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Job {
    Sky,
    Lines,
    Divider,
    Mesh { style: Style, mirrored: bool, role: Role },
}

/// The part that a mesh plays in a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Opaque {
        is_shadowed: bool,
    },
    Blended {
        is_shadowed: bool,
    },
    /// Depth alone, into a shadow map.
    Caster,
    /// Blended, and yet it writes its depth.
    Mirror,
}

impl Job {
    /// `None` if such a mesh has no such part: only lit triangles cast shadows.
    pub fn mesh(style: Style, mirrored: bool, role: Role) -> Option<Self> {
        let casts = style.lit && style.topology == Topology::Triangles;
        (casts || role != Role::Caster).then_some(Self::Mesh { style, mirrored, role })
    }
}

#[derive(Debug)]
pub(super) struct Pipelines {
    device: wgpu::Device,
    shader: wgpu::ShaderModule,
    pub view_layout: wgpu::BindGroupLayout,
    pub material_layout: wgpu::BindGroupLayout,
    made: HashMap<(Job, bool), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(Gpu { device, .. }: &Gpu) -> Self {
        let source = concat!(
            include_str!("light.wgsl"),
            include_str!("shadows.wgsl"),
            include_str!("scene.wgsl")
        );
        let shader = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("scene"),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let layout = |types: &[wgpu::BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = |sample_type| wgpu::BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let image = texture(wgpu::TextureSampleType::Float { filterable: true });
        let placements = texture(wgpu::TextureSampleType::Sint);
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let maps = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let comparer = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        Self {
            view_layout: layout(&[uniform, uniform, placements, uniform, maps, comparer]),
            material_layout: layout(&[uniform, image, sampler, image, sampler]),
            device: device.clone(),
            shader,
            made: HashMap::new(),
        }
    }

    /// The pipeline for a job, with normal or reversed depth.
    pub fn get(&mut self, job: Job, reversed: bool) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&(job, reversed)) {
            self.made.insert((job, reversed), self.make(job, reversed));
        }
        &self.made[&(job, reversed)]
    }

    fn make(&self, job: Job, reversed: bool) -> wgpu::RenderPipeline {
        let layouts = [Some(&self.view_layout), Some(&self.material_layout)];
        let lines = Style { topology: Topology::Lines, ..Style::default() };
        let (style, mirrored, entries, layouts) = match job {
            Job::Sky => (Style::default(), false, ["place_sky", "paint_sky"], &layouts[..1]),
            Job::Lines => (lines, false, ["place_line", "paint_line"], &layouts[..1]),
            Job::Divider => {
                let blended = Style { blend: true, ..Style::default() };
                (blended, false, ["place_divider", "paint_divider"], &layouts[..1])
            }
            Job::Mesh { style, mirrored, role: Role::Caster } => {
                (style, mirrored, ["place", "cut_out"], &layouts[..])
            }
            Job::Mesh { style, mirrored, .. } => {
                (style, mirrored, ["place", "paint"], &layouts[..])
            }
        };
        let role = if let Job::Mesh { role, .. } = job {
            role
        } else {
            Role::Opaque { is_shadowed: false }
        };
        let is_caster = role == Role::Caster;
        let is_shadowed = matches!(
            role,
            Role::Opaque { is_shadowed: true } | Role::Blended { is_shadowed: true }
        );
        let color = [Some(wgpu::ColorTargetState {
            format: COLOR_FORMAT,
            blend: style.blend.then_some(wgpu::BlendState::ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        })];
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: layouts,
            ..Default::default()
        });
        let constants = [
            ("NORMALS", style.has(1)),
            ("COLORS", style.has(2)),
            ("BASE_TEXTURE", style.has(3)),
            ("EMISSIVE_TEXTURE", style.has(4)),
            ("LIT", style.lit),
            ("MASK", style.mask),
            ("BLEND", style.blend),
            ("SHADOWS", is_shadowed),
            ("POINTS", style.topology == Topology::Points),
        ]
        .map(|(name, on)| (name, f64::from(on)));
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let buffers = vertex_layouts(job);
        let nearer = if reversed { GreaterEqual } else { LessEqual };
        use wgpu::{CompareFunction::*, FrontFace::*, PrimitiveTopology::*};
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some(entries[0]),
                compilation_options: compilation_options.clone(),
                buffers: &buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: if style.topology == Topology::Lines { LineList } else { TriangleList },
                front_face: if mirrored { Cw } else { Ccw },
                cull_mode: (matches!(job, Job::Mesh { .. }) && !style.double_sided)
                    .then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!matches!(role, Role::Blended { .. })),
                depth_compare: Some(if job == Job::Lines { Always } else { nearer }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if is_caster { 1 } else { SAMPLES },
                ..Default::default()
            },
            fragment: (!is_caster || style.mask).then_some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some(entries[1]),
                compilation_options,
                targets: if is_caster { &[] } else { &color },
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// For a mesh, a buffer for each vertex attribute, then one of the instances' numbers.
///
/// In place of an attribute that a mesh lacks, the shader is given its positions, and ignores them.
fn vertex_layouts(job: Job) -> Vec<Option<wgpu::VertexBufferLayout<'static>>> {
    use wgpu::{VertexAttribute, VertexStepMode, vertex_attr_array};
    const ATTRIBUTES: [[VertexAttribute; 1]; 5] = [
        vertex_attr_array![0 => Float32x3],
        vertex_attr_array![1 => Float32x3],
        vertex_attr_array![2 => Float32x4],
        vertex_attr_array![3 => Float32x2],
        vertex_attr_array![4 => Float32x2],
    ];
    const NO_COLOR: [VertexAttribute; 1] = vertex_attr_array![2 => Float32x3];
    const INSTANCE: [VertexAttribute; 1] = vertex_attr_array![5 => Uint32];
    const LINE: [VertexAttribute; 2] = vertex_attr_array![0 => Float32x3, 1 => Float32x3];

    let layout = |step_mode, attributes: &'static [VertexAttribute]| {
        let array_stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
        Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
    };
    let style = match job {
        Job::Sky => return Vec::new(),
        Job::Lines | Job::Divider => return vec![layout(VertexStepMode::Vertex, &LINE)],
        Job::Mesh { style, .. } => style,
    };
    let per_vertex = |location| match location {
        2 if !style.has(2) => layout(VertexStepMode::Vertex, &NO_COLOR),
        _ => layout(VertexStepMode::Vertex, &ATTRIBUTES[location]),
    };
    (0..5).map(per_vertex).chain([layout(VertexStepMode::Instance, &INSTANCE)]).collect()
}
