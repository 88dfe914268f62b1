//! What each command and struct means. This is the one table that leads from a name to behaviour.

use super::binder::{Binder, Bound, Unbound};
use super::codecs;
use super::depth_operation::{DepthOperation, DepthOperationFields};
use super::descriptor::DescriptorFields;
use super::guards::{self, Guard};
use super::pipeline::{Base, Pipeline};
use super::places::{self, Home, Place};
use super::pointers::{Pointer, PointerReader, buffers, compute, dynamic, tables, units};
use super::stage::Stage;
use super::updates::{self, Update};
use super::work::{DrawKind, WorkFields};
use crate::device::Generation;
use crate::spec::{Layout, Slot, dword};

const GEN6_STAGES: [Stage; 3] = [Stage::Vertex, Stage::Geometry, Stage::Fragment];
const GEN4_STAGES: [Stage; 5] = [
    Stage::Vertex,
    Stage::Geometry,
    Stage::Clip,
    Stage::Setup,
    Stage::Fragment,
];

/// All that the machine and the views need to know of one kind of command or struct.
pub(crate) struct Meaning {
    pub home: Option<Home>,
    pub sets: Sets,
    /// A pointer to this struct leads to one for each viewport or render target.
    pub is_repeated: bool,
    /// It only says what a draw reads, or through which binding table. Drivers send these between any two draws.
    pub sets_only_inputs: bool,
    /// The parts of its state that it changes only if a flag says so.
    pub guards: Vec<Guard>,
    pub work: Option<Box<WorkFields>>,
    /// It points to structs that update the pipeline as it runs, as `3DSTATE_PIPELINED_POINTERS` does.
    pub loads_units: bool,
    /// Set for an interface descriptor, and for the commands that hold one or inline data.
    pub descriptor: Option<Box<DescriptorFields>>,
    depth_operation: Option<Box<DepthOperationFields>>,
    update: Option<Update>,
    pointers: Option<Bound<PointerReader>>,
}

/// Which of a context's settings a command replaces.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sets {
    Nothing,
    Whole(Place),
    /// The field says which element.
    Element(Place, Slot),
    /// Structs of this layout follow the header, and each is a setting of its own.
    Entries(usize),
    /// All the push constants of one stage.
    Constants(Place),
    /// Push constants of several stages; see [`constant_updates`].
    SharedConstants,
}

impl Meaning {
    pub(super) fn bind(binder: Binder<'_>, home: Option<Home>) -> Self {
        let layout = binder.layout;
        let name = places::base_name(&layout.name);
        let (update, pointers) = (update(binder, name), pointers(binder, name));
        let (update, unbound) = match update.transpose() {
            Ok(update) => (update, None),
            Err(unbound) => (None, Some(Err(unbound))),
        };
        // A command known only by name gets its own advice, which covers its missing fields.
        let pointers = unbound.or(pointers);
        Self {
            home,
            is_repeated: dynamic::is_repeated(name),
            sets: sets(binder, home),
            sets_only_inputs: sets_only_inputs(name),
            guards: match home {
                Some(_) => guards::of(layout, binder.generation()),
                None => Vec::new(),
            },
            work: draw_kind(name).map(|kind| Box::new(WorkFields::bind(binder, kind))),
            descriptor: has_descriptor(name).then(|| Box::new(DescriptorFields::bind(binder))),
            loads_units: name == "3DSTATE_PIPELINED_POINTERS",
            depth_operation: (name == "3DSTATE_WM_HZ_OP")
                .then(|| Box::new(DepthOperationFields::bind(binder))),
            update,
            pointers: pointers.filter(|pointers| pointers.is_ok() || !layout.partial),
        }
    }

    #[inline]
    pub fn update(&self, bytes: &[u8], pipeline: &mut Pipeline) {
        if let Some(update) = &self.update {
            update(bytes, pipeline);
        }
    }

    pub fn depth_operation(&self, bytes: &[u8]) -> Option<DepthOperation> {
        self.depth_operation.as_ref()?.read(bytes)
    }

    /// Whether it is a draw of any kind, or an operation on the depth buffer. `pipeline` has taken it in.
    #[inline]
    pub fn is_work(&self, bytes: &[u8], pipeline: &Pipeline) -> bool {
        match &self.work {
            Some(work) => work.kind(bytes) != DrawKind::Video || pipeline.video.is_at_first_piece(),
            None => self.depth_operation.is_some() && self.depth_operation(bytes).is_some(),
        }
    }

    /// Hands over each pointer in `bytes` that is in use.
    #[inline]
    pub fn pointers(&self, bytes: &[u8], found: &mut dyn FnMut(Pointer)) {
        if let Some(Ok(read)) = &self.pointers {
            read(bytes, found);
        }
    }

    #[inline]
    pub fn has_pointers(&self) -> bool {
        self.pointers.is_some()
    }

    /// The field or struct that the definitions lack, and without which its pointers cannot be followed.
    pub fn unbound(&self) -> Option<&str> {
        match &self.pointers {
            Some(Err(Unbound(name))) => Some(name),
            _ => None,
        }
    }
}

fn draw_kind(name: &str) -> Option<DrawKind> {
    const BLITS: &[&str] = &[
        "COLOR_BLT",
        "SRC_COPY_BLT",
        "MEM_COPY",
        "MEM_SET",
        "XY_BLOCK_COPY_BLT",
        "XY_COLOR_BLT",
        "XY_CTRL_SURF_COPY_BLT",
        "XY_FAST_COLOR_BLT",
        "XY_FAST_COPY_BLT",
        "XY_FULL_BLT",
        "XY_FULL_IMMEDIATE_PATTERN_BLT",
        "XY_FULL_MONO_PATTERN_BLT",
        "XY_FULL_MONO_PATTERN_MONO_SRC_BLT",
        "XY_FULL_MONO_SRC_BLT",
        "XY_FULL_MONO_SRC_IMMEDIATE_PATTERN_BLT",
        "XY_MONO_PAT_BLT",
        "XY_MONO_PAT_FIXED_BLT",
        "XY_MONO_SRC_COPY_BLT",
        "XY_MONO_SRC_COPY_IMMEDIATE_BLT",
        "XY_PAT_BLT",
        "XY_PAT_BLT_IMMEDIATE",
        "XY_PAT_CHROMA_BLT",
        "XY_PAT_CHROMA_BLT_IMMEDIATE",
        "XY_PIXEL_BLT",
        "XY_SCANLINES_BLT",
        "XY_SRC_COPY_BLT",
        "XY_SRC_COPY_CHROMA_BLT",
        "XY_TEXT_BLT",
        "XY_TEXT_IMMEDIATE_BLT",
    ];
    Some(match name {
        "3DPRIMITIVE" | "3DPRIMITIVE_EXTENDED" | "EXECUTE_INDIRECT_DRAW" => DrawKind::Draw,
        "3DMESH_1D" | "3DMESH_3D" => DrawKind::Mesh,
        "GPGPU_WALKER"
        | "GPGPU_OBJECT"
        | "COMPUTE_WALKER"
        | "COMPUTE_WALKER_2"
        | "EXECUTE_INDIRECT_DISPATCH"
        | "MEDIA_OBJECT"
        | "MEDIA_OBJECT_GRPID"
        | "MEDIA_OBJECT_PRT"
        | "MEDIA_OBJECT_WALKER" => DrawKind::Dispatch,
        _ if BLITS.contains(&name) => DrawKind::Blit,
        _ if codecs::is_piece(name) => DrawKind::Video,
        _ => return None,
    })
}

/// The name by which users also know the command called `name`. Whether a draw is extended is of no concern to most.
pub(crate) fn common_name(name: &str) -> &str {
    match name {
        "3DPRIMITIVE_EXTENDED" => "3DPRIMITIVE",
        _ => name,
    }
}

/// The name of an enum's value, without the prefix that the decode gives to surface formats.
pub(crate) fn short_value_name(name: &str) -> &str {
    name.strip_prefix("ISL_FORMAT_").unwrap_or(name)
}

/// Whether `layout` is one of the command streamer's own commands that can write a register.
pub(crate) fn loads_registers(layout: &Layout) -> bool {
    layout.name.starts_with("MI_LOAD_REGISTER_")
        || matches!(
            layout.name.as_str(),
            "MI_MATH" | "MI_PREDICATE" | "MI_SET_PREDICATE" | "MI_ATOMIC"
        )
}

fn sets_only_inputs(name: &str) -> bool {
    let families = [
        "3DSTATE_CONSTANT_",
        "3DSTATE_BINDING_TABLE_POINTERS_",
        "3DSTATE_SAMPLER_STATE_POINTERS_",
    ];
    matches!(
        name,
        "3DSTATE_CONSTANT_ALL" | "3DSTATE_VERTEX_BUFFERS" | "3DSTATE_INDEX_BUFFER"
    ) || families
        .iter()
        .any(|family| stage_in_family(name, family).is_some())
}

fn has_descriptor(name: &str) -> bool {
    draw_kind(name) == Some(DrawKind::Dispatch)
        || matches!(
            name,
            "INTERFACE_DESCRIPTOR_DATA" | "3DSTATE_TASK_SHADER_DATA" | "3DSTATE_MESH_SHADER_DATA"
        )
}

/// The command that gives a 3D stage its kernels.
pub(super) fn stage_command(stage: Stage, generation: Generation) -> Option<&'static str> {
    Some(match stage {
        _ if generation < Generation::GEN6 => "3DSTATE_PIPELINED_POINTERS",
        Stage::Vertex => "3DSTATE_VS",
        Stage::TessControl => "3DSTATE_HS",
        Stage::TessEval => "3DSTATE_DS",
        Stage::Geometry => "3DSTATE_GS",
        Stage::Fragment if generation == Generation::GEN6 => "3DSTATE_WM",
        Stage::Fragment => "3DSTATE_PS",
        Stage::Task => "3DSTATE_TASK_SHADER",
        Stage::Mesh => "3DSTATE_MESH_SHADER",
        Stage::Clip | Stage::Setup | Stage::Compute => return None,
    })
}

/// The stage whose kernels lie in the command or struct called `name`.
fn stage_set_by(name: &str, generation: Generation) -> Option<Stage> {
    if generation < Generation::GEN6 {
        return unit_called(name, generation)?.stage;
    }
    let mut stages = Stage::OF_VERTEX_DRAW.into_iter().chain(Stage::OF_MESH_DRAW);
    stages.find(|stage| stage_command(*stage, generation) == Some(name))
}

fn unit_called(name: &str, generation: Generation) -> Option<&'static units::Unit> {
    let unit = units::UNITS.iter().find(|unit| unit.state == name);
    unit.filter(|_| generation < Generation::GEN6)
}

/// The stage for which `name` is the command of the family `prefix`.
fn stage_in_family(name: &str, prefix: &str) -> Option<Stage> {
    let unit = name.strip_prefix(prefix)?;
    Stage::CLASSIC
        .into_iter()
        .find(|stage| stage.unit() == unit)
}

/// The stages whose binding tables the command called `name` sets.
fn table_stages(name: &str, generation: Generation) -> Option<Vec<Stage>> {
    Some(match name {
        "3DSTATE_BINDING_TABLE_POINTERS" if generation < Generation::GEN6 => GEN4_STAGES.into(),
        "3DSTATE_BINDING_TABLE_POINTERS" => GEN6_STAGES.into(),
        _ => vec![stage_in_family(name, "3DSTATE_BINDING_TABLE_POINTERS_")?],
    })
}

fn update(binder: Binder<'_>, name: &str) -> Option<Bound<Update>> {
    if let Some(stage) = stage_set_by(name, binder.generation()) {
        return Some(updates::stage(binder, stage));
    }
    if let Some(stages) = table_stages(name, binder.generation()) {
        return Some(updates::binding_tables(binder, &stages));
    }
    let switch = |stage: Stage, flag: &str| updates::switch(binder, stage, flag).map(Ok);
    Some(match name {
        "STATE_BASE_ADDRESS" => updates::bases(binder),
        "STATE_BYTE_STRIDE" => updates::argument_stride(binder),
        "3DSTATE_BINDING_TABLE_POOL_ALLOC" => updates::binding_table_pool(binder),
        "3DSTATE_CLIP" => updates::viewports(binder),
        "3DSTATE_VF_TOPOLOGY" => Ok(updates::topology()),
        "3DSTATE_PIPELINED_POINTERS" => Ok(updates::optional_units(binder)),
        "3DSTATE_PS_EXTRA" => switch(Stage::Fragment, "Pixel Shader Valid")?,
        "3DSTATE_WM" => switch(Stage::Fragment, "Thread Dispatch Enable")?,
        "3DSTATE_TASK_CONTROL" => switch(Stage::Task, "TaskShader Enable")?,
        "3DSTATE_MESH_CONTROL" => switch(Stage::Mesh, "MeshShader Enable")?,
        "GPGPU_WALKER" => updates::dispatch_width(binder),
        _ => Ok(updates::video(binder, name)?),
    })
}

fn pointers(binder: Binder<'_>, name: &str) -> Option<Bound<PointerReader>> {
    let generation = binder.generation();
    if let Some(unit) = unit_called(name, generation) {
        return Some(units::unit(binder, unit));
    } else if let Some(stage) = stage_set_by(name, generation) {
        return Some(tables::kernels(binder, stage));
    } else if let Some(stages) = table_stages(name, generation) {
        return Some(tables::binding_tables(binder, &stages));
    } else if let Some(stage) = stage_in_family(name, "3DSTATE_SAMPLER_STATE_POINTERS_") {
        return Some(tables::samplers(binder, &[stage]));
    } else if let Some(stage) = stage_in_family(name, "3DSTATE_CONSTANT_") {
        return Some(buffers::constants(binder, stage));
    }
    let structs = |targets: &[dynamic::Target]| dynamic::structs(binder, targets);
    Some(match name {
        "STATE_BASE_ADDRESS" => Ok(buffers::bindless_surfaces(binder).ok()?),
        "3DSTATE_SAMPLER_STATE_POINTERS" => tables::samplers(binder, &GEN6_STAGES),
        "3DSTATE_PIPELINED_POINTERS" => units::all_units(binder),

        "3DSTATE_CONSTANT_ALL" => buffers::all_constants(binder),
        "CONSTANT_BUFFER" => buffers::shared_constants(binder),
        "3DSTATE_TASK_SHADER_DATA" => buffers::mesh_constants(binder, Stage::Task),
        "3DSTATE_MESH_SHADER_DATA" => buffers::mesh_constants(binder, Stage::Mesh),
        "3DSTATE_VERTEX_BUFFERS" => buffers::vertex_buffers(binder),
        "VERTEX_BUFFER_STATE" => buffers::vertex_buffer(binder),
        "3DSTATE_INDEX_BUFFER" => buffers::indices(binder),
        "3DSTATE_SO_BUFFER"
        | "3DSTATE_SO_BUFFER_INDEX_0"
        | "3DSTATE_SO_BUFFER_INDEX_1"
        | "3DSTATE_SO_BUFFER_INDEX_2"
        | "3DSTATE_SO_BUFFER_INDEX_3" => buffers::stream_output(binder),

        "3DSTATE_CC_STATE_POINTERS" if generation == Generation::GEN6 => {
            structs(&[dynamic::BLEND, dynamic::DEPTH_STENCIL, dynamic::COLOR_CALC])
        }
        "3DSTATE_CC_STATE_POINTERS" => structs(&[dynamic::COLOR_CALC]),
        "3DSTATE_BLEND_STATE_POINTERS" => structs(&[dynamic::BLEND]),
        "3DSTATE_DEPTH_STENCIL_STATE_POINTERS" => structs(&[dynamic::DEPTH_STENCIL]),
        "3DSTATE_VIEWPORT_STATE_POINTERS" => structs(&[
            dynamic::CLIP_VIEWPORT,
            dynamic::SF_VIEWPORT,
            dynamic::CC_VIEWPORT,
        ]),
        "3DSTATE_VIEWPORT_STATE_POINTERS_CC" => structs(&[dynamic::CC_VIEWPORT]),
        "3DSTATE_VIEWPORT_STATE_POINTERS_SF_CLIP" => structs(&[dynamic::SF_CLIP_VIEWPORT]),
        "3DSTATE_SCISSOR_STATE_POINTERS" => structs(&[dynamic::SCISSOR]),
        "3DSTATE_SLICE_TABLE_STATE_POINTERS" => structs(&[dynamic::SLICE_HASH]),
        "3DSTATE_CPS_POINTERS" => structs(&[dynamic::COARSE_PIXELS]),

        "MEDIA_CURBE_LOAD" => compute::curbe(binder),
        "MEDIA_INTERFACE_DESCRIPTOR_LOAD" => compute::descriptors(binder),
        "INTERFACE_DESCRIPTOR_DATA" => compute::descriptor(binder),
        "GPGPU_WALKER" => Ok(compute::indirect_data(binder, Base::IndirectObject).ok()?),
        "COMPUTE_WALKER" | "COMPUTE_WALKER_2" | "EXECUTE_INDIRECT_DISPATCH" => {
            compute::walker(binder)
        }
        _ => return None,
    })
}

fn sets(binder: Binder<'_>, home: Option<Home>) -> Sets {
    let Some(place) = home.and_then(|home| home.place) else {
        return Sets::Nothing;
    };
    let name = binder.layout.name.as_str();
    let index_of = |name: &str| {
        let (field, _) = places::index_field(name)?;
        binder.other(name).ok()?.field(field).ok()
    };
    if let Some(index) = index_of(name) {
        return Sets::Element(place, index);
    }
    match name {
        "3DSTATE_CONSTANT_ALL" => Sets::SharedConstants,
        "3DSTATE_VERTEX_BUFFERS" => match binder.other("VERTEX_BUFFER_STATE") {
            Ok(entry) if entry.layout.length > 0 && index_of("VERTEX_BUFFER_STATE").is_some() => {
                Sets::Entries(entry.layout.id)
            }
            _ => Sets::Whole(place),
        },
        _ if stage_in_family(name, "3DSTATE_CONSTANT_").is_some() => Sets::Constants(place),
        _ => Sets::Whole(place),
    }
}

/// The stages that a `3DSTATE_CONSTANT_ALL` sets, and the mask of the buffers that it updates if it keeps the others.
pub(crate) fn constant_updates(bytes: &[u8]) -> (impl Iterator<Item = Stage>, Option<u32>) {
    const KEEPS_OTHER_BUFFERS: u32 = 1 << 31;
    let (stage_mask, flags) = (dword(bytes, 0) >> 8, dword(bytes, 1));
    let stages = (0..).zip(Stage::CLASSIC);
    let stages =
        stages.filter_map(move |(bit, stage)| (stage_mask & 1 << bit != 0).then_some(stage));
    (
        stages,
        (flags & KEEPS_OTHER_BUFFERS != 0).then_some(flags >> 16 & 0xf),
    )
}
