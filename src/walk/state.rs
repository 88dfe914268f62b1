//! What a context remembers that decides how later pointers are followed.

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
    const COUNT: usize = Self::Compute as usize + 1;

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

/// The heaps that pointers are relative to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    General,
    Surface,
    Dynamic,
    IndirectObject,
    Instruction,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StageState {
    /// The offset of its first kernel; `None` while the stage is off.
    pub kernel: Option<u64>,
    /// Samplers in fours. Both counts are prefetch hints, which drivers may leave at 0.
    pub sampler_groups: u8,
    pub table_entries: u16,
    /// Bytes of push constants, for task and mesh shaders.
    pub indirect_data: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub(super) bases: [u64; 5],
    pub(super) binding_table_pool: Option<u64>,
    pub(super) render_surface_base: Option<RenderSurfaceBase>,
    /// `GT_MODE` makes binding table pointers count eights of bytes.
    pub(super) wide_binding_tables: bool,
    /// `INSTPM` or `CS_DEBUG_MODE2` stops constant buffer 0 being relative to dynamic state. `None` until the capture sets it.
    pub(super) absolute_constants: Option<bool>,
    /// `None` until the capture programs the stage.
    stages: [Option<StageState>; Stage::COUNT],
    pub(super) viewports: Option<u8>,
    /// Of the latest `GPGPU_WALKER`, whose descriptor does not say.
    pub(super) dispatch_simd: Option<u8>,
    /// Bytes from one set of indirect arguments to the next, unless they are packed.
    pub(super) argument_stride: Option<u32>,
}

/// The surface base from before `PIPELINE_SELECT` left the 3D pipeline.
///
/// `intel_dump_gpu` records iris's render and compute contexts as one, so setting up the compute context seems to move
/// the render context's base. A 3D command in a later submission, with no way back to 3D before it, shows that it did not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RenderSurfaceBase {
    pub address: u64,
    pub is_from_earlier_submission: bool,
}

impl State {
    pub fn base(&self, base: Base) -> u64 {
        self.bases[base as usize]
    }

    pub fn stage(&self, stage: Stage) -> Option<StageState> {
        self.stages[stage as usize]
    }

    pub(super) fn begin_submission(&mut self) {
        if let Some(base) = &mut self.render_surface_base {
            base.is_from_earlier_submission = true;
        }
    }

    /// Forgets and returns the render context's surface base, if another context's submission may have displaced it.
    pub(super) fn take_displaced_surface_base(&mut self) -> Option<u64> {
        Some(
            self.render_surface_base
                .take_if(|base| base.is_from_earlier_submission)?
                .address,
        )
    }

    pub(super) fn set_stage(&mut self, stage: Stage, state: StageState) {
        self.stages[stage as usize] = Some(state);
    }
}
