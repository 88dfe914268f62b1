//! Which commands set state, and what each replaces.

use rustc_hash::FxHashMap;

use super::section::Section;
use super::stage::Stage;
use crate::spec::{Definitions, Kind, Layout};

/// The state that one command replaces. A context has a row of settings, and this is a part of that row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub first: usize,
    /// More than 1 where a field says which of several the command sets.
    pub count: usize,
}

impl Place {
    pub fn contains(self, position: usize) -> bool {
        (self.first..self.first + self.count).contains(&position)
    }

    /// The position of element `index` in a context's row.
    pub fn at(self, index: u64) -> usize {
        self.first + (index % self.count as u64) as usize
    }
}

/// When state matters to a draw on its pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Always,
    /// While this stage is on.
    Stage(Stage),
    Indices,
    /// A vertex element must name it.
    VertexBuffer,
    /// Its vertex element must exist.
    VertexElement,
    StreamOutput,
}

/// Where a command or struct belongs in the pipeline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Home {
    pub section: Section,
    pub need: Need,
    /// `None` for a command that sets no state, and for a struct that only a pointer leads to.
    pub place: Option<Place>,
    /// Its name, or the older name of a command that sets the same state.
    pub identity: &'static str,
}

/// Commands and structs by section, between spaces. Those of one stage are in [`STAGE_FAMILIES`].
#[rustfmt::skip]
const SECTIONS: &[(Section, &str)] = &[
    (Section::Context,
        "PIPELINE_SELECT STATE_BASE_ADDRESS STATE_BYTE_STRIDE STATE_COMPUTE_MODE STATE_CONTEXT_DATA_BASE_ADDRESS STATE_SIP \
         STATE_SYSTEM_MEM_FENCE_ADDRESS 3DSTATE_BINDING_TABLE_POOL_ALLOC 3DSTATE_BTD"),
    (Section::VertexFetch,
        "3DSTATE_INDEX_BUFFER 3DSTATE_VERTEX_BUFFERS VERTEX_BUFFER_STATE 3DSTATE_VERTEX_ELEMENTS 3DSTATE_VF 3DSTATE_VFG \
         3DSTATE_VF_COMPONENT_PACKING 3DSTATE_VF_INSTANCING 3DSTATE_VF_SGVS 3DSTATE_VF_SGVS_2 3DSTATE_VF_STATISTICS \
         3DSTATE_VF_TOPOLOGY"),
    (Section::StreamOutput,
        "3DSTATE_STREAMOUT 3DSTATE_SO_DECL_LIST 3DSTATE_SO_BUFFER 3DSTATE_SO_BUFFER_INDEX_0 3DSTATE_SO_BUFFER_INDEX_1 \
         3DSTATE_SO_BUFFER_INDEX_2 3DSTATE_SO_BUFFER_INDEX_3 3DSTATE_GS_SVB_INDEX"),
    (Section::Clip, "3DSTATE_CLIP 3DSTATE_PRIMITIVE_REPLICATION"),
    (Section::Raster,
        "3DSTATE_SF 3DSTATE_RASTER 3DSTATE_RAST_MULTISAMPLE 3DSTATE_MULTISAMPLE 3DSTATE_SAMPLE_MASK 3DSTATE_SAMPLE_PATTERN \
         3DSTATE_AA_LINE_PARAMETERS 3DSTATE_LINE_STIPPLE 3DSTATE_POLY_STIPPLE_OFFSET 3DSTATE_POLY_STIPPLE_PATTERN \
         3DSTATE_GLOBAL_DEPTH_OFFSET_CLAMP 3DSTATE_DRAWING_RECTANGLE 3DSTATE_SCISSOR_STATE_POINTERS \
         3DSTATE_VIEWPORT_STATE_POINTERS_SF_CLIP 3DSTATE_SBE 3DSTATE_SBE_SWIZ 3DSTATE_CPS 3DSTATE_CPS_POINTERS \
         3DSTATE_CPSIZE_CONTROL_BUFFER 3DSTATE_COARSE_PIXEL"),
    (Section::Fragment, "3DSTATE_PS_EXTRA 3DSTATE_WM 3DSTATE_WM_CHROMAKEY"),
    (Section::DepthStencil,
        "3DSTATE_DEPTH_BUFFER 3DSTATE_HIER_DEPTH_BUFFER 3DSTATE_STENCIL_BUFFER 3DSTATE_CLEAR_PARAMS 3DSTATE_DEPTH_BOUNDS \
         3DSTATE_WM_DEPTH_STENCIL 3DSTATE_WM_HZ_OP 3DSTATE_DEPTH_STENCIL_STATE_POINTERS 3DSTATE_VIEWPORT_STATE_POINTERS_CC"),
    (Section::Blend, "3DSTATE_BLEND_STATE_POINTERS 3DSTATE_PS_BLEND 3DSTATE_CC_STATE_POINTERS 3DSTATE_CONSTANT_COLOR"),
    (Section::Other3d,
        "3DSTATE_3D_MODE 3DSTATE_BINDING_TABLE_POINTERS 3DSTATE_SAMPLER_STATE_POINTERS 3DSTATE_VIEWPORT_STATE_POINTERS \
         3DSTATE_PIPELINED_POINTERS 3DSTATE_SLICE_TABLE_STATE_POINTERS 3DSTATE_CHROMA_KEY 3DSTATE_CONSTANT_ALL 3DSTATE_URB URB_FENCE CS_URB_STATE CONSTANT_BUFFER \
         SWTESS_BASE_ADDRESS"),
    (Section::Compute,
        "CFE_STATE MEDIA_VFE_STATE MEDIA_CURBE_LOAD MEDIA_INTERFACE_DESCRIPTOR_LOAD MEDIA_STATE_POINTERS GPGPU_CSR_BASE_ADDRESS"),
    (Section::Blitter, "XY_SETUP_BLT XY_SETUP_CLIP_BLT XY_SETUP_MONO_PATTERN_SL_BLT"),
];

/// Structs that only a pointer leads to.
#[rustfmt::skip]
const POINTED_STRUCTS: &[(Section, &str)] = &[
    (Section::Vertex, "VS_STATE"),
    (Section::Geometry, "GS_STATE"),
    (Section::Clip, "CLIP_STATE CLIP_VIEWPORT"),
    (Section::Raster, "SF_STATE SF_VIEWPORT SF_CLIP_VIEWPORT SCISSOR_RECT CPS_STATE"),
    (Section::Fragment, "WM_STATE"),
    (Section::DepthStencil, "DEPTH_STENCIL_STATE CC_VIEWPORT"),
    (Section::Blend, "BLEND_STATE BLEND_STATE_ENTRY COLOR_CALC_STATE"),
    (Section::Other3d, "SLICE_HASH_TABLE"),
    (Section::Compute, "INTERFACE_DESCRIPTOR_DATA"),
];

/// The commands of each stage. The first is the stage's own, which views list before the others.
#[rustfmt::skip]
const STAGE_FAMILIES: &[(Stage, &str)] = &[
    (Stage::Vertex,
        "3DSTATE_VS 3DSTATE_CONSTANT_VS 3DSTATE_BINDING_TABLE_POINTERS_VS 3DSTATE_SAMPLER_STATE_POINTERS_VS \
         3DSTATE_PUSH_CONSTANT_ALLOC_VS 3DSTATE_URB_VS"),
    (Stage::TessControl,
        "3DSTATE_HS 3DSTATE_CONSTANT_HS 3DSTATE_BINDING_TABLE_POINTERS_HS 3DSTATE_SAMPLER_STATE_POINTERS_HS \
         3DSTATE_PUSH_CONSTANT_ALLOC_HS 3DSTATE_URB_HS"),
    (Stage::TessEval,
        "3DSTATE_DS 3DSTATE_CONSTANT_DS 3DSTATE_BINDING_TABLE_POINTERS_DS 3DSTATE_SAMPLER_STATE_POINTERS_DS \
         3DSTATE_PUSH_CONSTANT_ALLOC_DS 3DSTATE_URB_DS"),
    (Stage::TessEval, "3DSTATE_TE"),
    (Stage::Geometry,
        "3DSTATE_GS 3DSTATE_CONSTANT_GS 3DSTATE_BINDING_TABLE_POINTERS_GS 3DSTATE_SAMPLER_STATE_POINTERS_GS \
         3DSTATE_PUSH_CONSTANT_ALLOC_GS 3DSTATE_URB_GS"),
    (Stage::Fragment,
        "3DSTATE_PS 3DSTATE_CONSTANT_PS 3DSTATE_BINDING_TABLE_POINTERS_PS 3DSTATE_SAMPLER_STATE_POINTERS_PS \
         3DSTATE_PUSH_CONSTANT_ALLOC_PS"),
    (Stage::Task,
        "3DSTATE_TASK_SHADER 3DSTATE_TASK_SHADER_DATA 3DSTATE_TASK_CONTROL 3DSTATE_TASK_REDISTRIB 3DSTATE_URB_ALLOC_TASK"),
    (Stage::Mesh,
        "3DSTATE_MESH_SHADER 3DSTATE_MESH_SHADER_DATA 3DSTATE_MESH_CONTROL 3DSTATE_MESH_DISTRIB 3DSTATE_URB_ALLOC_MESH \
         3DSTATE_CLIP_MESH 3DSTATE_SBE_MESH"),
];

/// Newer commands, each with the older one whose state it sets.
const SUCCESSORS: [(&str, &str); 5] = [
    (
        "3DSTATE_DRAWING_RECTANGLE_FAST",
        "3DSTATE_DRAWING_RECTANGLE",
    ),
    ("3DSTATE_URB_ALLOC_VS", "3DSTATE_URB_VS"),
    ("3DSTATE_URB_ALLOC_HS", "3DSTATE_URB_HS"),
    ("3DSTATE_URB_ALLOC_DS", "3DSTATE_URB_DS"),
    ("3DSTATE_URB_ALLOC_GS", "3DSTATE_URB_GS"),
];

/// Commands that act once, though their opcodes are those of state.
const ACTIONS: &[&str] = &[
    "3DSTATE_URB_CLEAR",
    "3DSTATE_BINDING_TABLE_EDIT_VS",
    "3DSTATE_BINDING_TABLE_EDIT_HS",
    "3DSTATE_BINDING_TABLE_EDIT_DS",
    "3DSTATE_BINDING_TABLE_EDIT_GS",
    "3DSTATE_BINDING_TABLE_EDIT_PS",
    "3DSTATE_GATHER_CONSTANT_VS",
    "3DSTATE_GATHER_CONSTANT_HS",
    "3DSTATE_GATHER_CONSTANT_DS",
    "3DSTATE_GATHER_CONSTANT_GS",
    "3DSTATE_GATHER_CONSTANT_PS",
    "3DSTATE_DX9_GENERATE_ACTIVE_VS",
    "3DSTATE_DX9_GENERATE_ACTIVE_PS",
];

/// A stage's constants take one setting for all buffers, and one for a later update of each.
pub(crate) const CONSTANT_SETTINGS: usize = 5;

/// The field that says which of several a command sets, and how many there can be.
pub(super) fn index_field(name: &str) -> Option<(&'static str, usize)> {
    Some(match name {
        "VERTEX_BUFFER_STATE" => ("Vertex Buffer Index", 64),
        "3DSTATE_VF_INSTANCING" => ("Vertex Element Index", 64),
        "3DSTATE_SO_BUFFER" => ("SO Buffer Index", 4),
        "3DSTATE_CHROMA_KEY" => ("ChromaKey Table Index", 4),
        "3DSTATE_GS_SVB_INDEX" => ("Index Number", 4),
        _ => return super::codecs::index_field(name),
    })
}

pub(super) fn constants_command(stage: Stage) -> String {
    format!("3DSTATE_CONSTANT_{}", stage.unit())
}

/// The home of every layout, by id, and how many settings a context has.
pub(super) fn homes(definitions: &Definitions) -> (Vec<Option<Home>>, usize) {
    let known = known_homes();
    let mut homes: Vec<Option<Home>> = Vec::new();
    let mut state: Vec<(bool, &str, usize)> = Vec::new();
    for layout in definitions.layouts() {
        let name = older_name(&layout.name, &known);
        let row = known.get(name).copied().or_else(|| unlisted_home(layout));
        if let Some(row) = row.filter(|row| row.is_state) {
            state.push((!row.leads_stage, name, layout.id));
        }
        homes.push(row.map(|row| row.home));
    }
    // The row is in the order that views list a section in.
    state.sort_unstable();
    let constants = Stage::CLASSIC.map(constants_command);
    let mut settings = 0;
    for alike in state.chunk_by(|a, b| a.1 == b.1) {
        let name = alike[0].1;
        let count = match index_field(name) {
            Some((_, count)) => count,
            None if constants.iter().any(|command| command == name) => CONSTANT_SETTINGS,
            None => 1,
        };
        for (_, _, id) in alike {
            if let Some(home) = &mut homes[*id] {
                home.place = Some(Place {
                    first: settings,
                    count,
                });
            }
        }
        settings += count;
    }
    (homes, settings)
}

#[derive(Clone, Copy)]
struct Row {
    home: Home,
    is_state: bool,
    leads_stage: bool,
}

impl Row {
    fn new(section: Section, need: Need, identity: &'static str) -> Self {
        Self {
            home: Home {
                section,
                need,
                place: None,
                identity,
            },
            is_state: true,
            leads_stage: false,
        }
    }
}

fn known_homes() -> FxHashMap<&'static str, Row> {
    let mut rows = FxHashMap::default();
    for (table, is_state) in [(SECTIONS, true), (POINTED_STRUCTS, false)] {
        for &(section, names) in table {
            for name in names.split_whitespace() {
                let row = Row::new(section, need(name, section), name);
                rows.insert(name, Row { is_state, ..row });
            }
        }
    }
    for &(stage, names) in STAGE_FAMILIES {
        for (position, name) in names.split_whitespace().enumerate() {
            // Vertex fetch writes to the vertex stage's URB entries even when no vertex shader runs.
            let need = match name {
                "3DSTATE_URB_VS" => Need::Always,
                _ => Need::Stage(stage),
            };
            let row = Row::new(Section::of_stage(stage), need, name);
            let leads_stage = position == 0;
            rows.insert(name, Row { leads_stage, ..row });
        }
    }
    rows
}

fn need(name: &str, section: Section) -> Need {
    match name {
        "3DSTATE_INDEX_BUFFER" => Need::Indices,
        "VERTEX_BUFFER_STATE" => Need::VertexBuffer,
        "3DSTATE_VF_INSTANCING" => Need::VertexElement,
        "3DSTATE_STREAMOUT" | "3DSTATE_GS_SVB_INDEX" => Need::Always,
        _ if section == Section::StreamOutput => Need::StreamOutput,
        _ => Need::Always,
    }
}

/// The name of the command whose state `name` sets. Xe3P's wider pointer commands add a `_2` to the older names.
pub(super) fn base_name(name: &str) -> &str {
    const WIDER: &str = "3DSTATE_BLEND_STATE_POINTERS 3DSTATE_CC_STATE_POINTERS 3DSTATE_SCISSOR_STATE_POINTERS \
        3DSTATE_VIEWPORT_STATE_POINTERS_CC 3DSTATE_VIEWPORT_STATE_POINTERS_SF_CLIP";
    if name == "3DSTATE_SLICE_TABLE_STATE_POINTER_2" {
        return "3DSTATE_SLICE_TABLE_STATE_POINTERS";
    }
    let stem = name.strip_suffix("_2");
    stem.filter(|stem| WIDER.split_whitespace().any(|older| older == *stem))
        .unwrap_or(name)
}

fn older_name<'a>(name: &'a str, known: &FxHashMap<&str, Row>) -> &'a str {
    if known.contains_key(name) {
        return name;
    }
    let successor = SUCCESSORS.iter().find(|(newer, _)| *newer == name);
    successor.map_or_else(|| base_name(name), |(_, older)| older)
}

/// A command that no table lists, from newer definitions say, is state if its opcode is in the range for state.
fn unlisted_home(layout: &Layout) -> Option<Row> {
    let header = layout.header.filter(|_| layout.kind == Kind::Instruction)?;
    let section = match header.opcode >> 24 {
        0x78 | 0x79 => Section::Other3d,
        0x61 => Section::Context,
        _ if super::codecs::is_state(&layout.name) => Section::Video,
        _ => return None,
    };
    let acts_once = ACTIONS.contains(&&*layout.name);
    (!acts_once).then(|| Row::new(section, Need::Always, ""))
}
