//! The stages that run kernels, and what the commands tell them.

/// A stage that runs a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stage {
    Vertex,
    TessControl,
    TessEval,
    Geometry,
    /// Gen4 and Gen5 clip and set up in kernels.
    Clip,
    Setup,
    Task,
    Mesh,
    Fragment,
    Compute,
}

impl Stage {
    pub const COUNT: usize = Self::Compute as usize + 1;

    /// The stages with push constants, binding tables and samplers of their own, in the order of the hardware's masks.
    pub const CLASSIC: [Self; 5] = [
        Self::Vertex,
        Self::TessControl,
        Self::TessEval,
        Self::Geometry,
        Self::Fragment,
    ];
    /// The stages that a draw through the vertex pipeline may run, in order.
    pub const OF_VERTEX_DRAW: [Self; 7] = [
        Self::Vertex,
        Self::TessControl,
        Self::TessEval,
        Self::Geometry,
        Self::Clip,
        Self::Setup,
        Self::Fragment,
    ];
    pub const OF_MESH_DRAW: [Self; 3] = [Self::Task, Self::Mesh, Self::Fragment];

    /// The words before "shader" in a listing's title.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::TessControl => "tessellation control",
            Self::TessEval => "tessellation evaluation",
            Self::Geometry => "geometry",
            Self::Clip => "clip",
            Self::Setup => "strips and fans",
            Self::Task => "task",
            Self::Mesh => "mesh",
            Self::Fragment => "fragment",
            Self::Compute => "compute",
        }
    }

    /// The hardware unit, as command and field names spell it.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Vertex => "VS",
            Self::TessControl => "HS",
            Self::TessEval => "DS",
            Self::Geometry => "GS",
            Self::Clip => "CLIP",
            Self::Setup => "SF",
            Self::Task => "TASK",
            Self::Mesh => "MESH",
            Self::Fragment => "PS",
            Self::Compute => "CS",
        }
    }
}

/// How many invocations one thread of a kernel runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Width {
    Simd(u8),
    /// Two vertices or objects of four channels each.
    Vec4,
    Unknown,
}

impl Width {
    /// The number of channels, unless it is vec4 or unknown.
    pub fn simd(self) -> Option<u8> {
        match self {
            Self::Simd(channels) => Some(channels),
            Self::Vec4 | Self::Unknown => None,
        }
    }
}

/// One of a stage's kernels. Only the fragment stage can have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KernelStart {
    pub width: Width,
    /// From the instruction base.
    pub offset: u64,
}

/// What a stage's own command, or an interface descriptor, says about the stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StageState {
    /// The offset of its narrowest kernel; `None` while the stage is off.
    pub kernel: Option<u64>,
    /// Samplers in fours. Both counts are prefetch hints, which drivers may leave at 0.
    pub sampler_groups: u8,
    pub table_entries: u16,
    /// Bytes of push constants, for task and mesh shaders.
    pub indirect_data: u32,
}
