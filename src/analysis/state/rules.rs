//! Which commands set state, and what each replaces.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Section;
use super::guards::{self, Guard};
use super::vertices::FetchFields;
use crate::spec::{Definitions, Kind, Layout, Slot};
use crate::walk::Stage;

/// In the order of `3DSTATE_CONSTANT_ALL`'s flags.
pub(super) const CONSTANT_STAGES: [Stage; 5] = [
    Stage::Vertex,
    Stage::TessControl,
    Stage::TessEval,
    Stage::Geometry,
    Stage::Fragment,
];

/// Registers with a write mask that some definitions lack: `INSTPM`, `CS_DEBUG_MODE2`, `CS_CHICKEN1`,
/// `CACHE_MODE_0`, `CACHE_MODE_1` and `GT_MODE`.
const MASKED_REGISTERS: [u32; 6] = [0x20c0, 0x20d8, 0x2580, 0x7000, 0x7004, 0x7008];

/// Commands that act once, though their names say state.
const ACTIONS: [&str; 6] = [
    "STATE_PREFETCH",
    "MEDIA_STATE_FLUSH",
    "3DSTATE_URB_CLEAR",
    "3DSTATE_BINDING_TABLE_EDIT",
    "3DSTATE_GATHER_CONSTANT",
    "3DSTATE_DX9_GENERATE",
];
const STATE_PREFIXES: [&str; 14] = [
    "3DSTATE_",
    "STATE_",
    "PIPELINE_SELECT",
    "URB_FENCE",
    "CS_URB_STATE",
    "CONSTANT_BUFFER",
    "CFE_STATE",
    "MEDIA_VFE_STATE",
    "MEDIA_CURBE_LOAD",
    "MEDIA_INTERFACE_DESCRIPTOR_LOAD",
    "MEDIA_STATE_POINTERS",
    "GPGPU_CSR_BASE_ADDRESS",
    "SWTESS_BASE_ADDRESS",
    "XY_SETUP",
];

/// Beside each stage's own command.
const SHADER_COMMANDS: [&str; 7] = [
    "3DSTATE_PS_EXTRA",
    "3DSTATE_TASK_CONTROL",
    "3DSTATE_MESH_CONTROL",
    "3DSTATE_PIPELINED_POINTERS",
    "MEDIA_INTERFACE_DESCRIPTOR_LOAD",
    "MEDIA_VFE_STATE",
    "CFE_STATE",
];

/// One place in a context's state. A later command for the same place replaces the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u64);

impl Key {
    const REGISTERS: u32 = u32::MAX;

    fn new(rank: u32, index: u32) -> Self {
        Self(u64::from(rank) << 32 | u64::from(index))
    }

    pub fn register(offset: u32) -> Self {
        Self::new(Self::REGISTERS, offset)
    }

    pub fn at(self, index: u32) -> Self {
        Self::new((self.0 >> 32) as u32, index)
    }

    pub fn index(self) -> u32 {
        self.0 as u32
    }
}

pub(super) enum Effect {
    /// It sets no state.
    None,
    Whole,
    /// The field says which of several it sets.
    Indexed(Slot),
    VertexBuffers,
    /// One stage's push constants.
    Constants,
    AllConstants,
}

/// When a command matters to a draw, beyond its stage being on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Always,
    Indices,
    /// A vertex element must name it.
    VertexBuffer,
    /// Its vertex element must exist.
    VertexElement,
    StreamOutput,
}

pub(super) struct Rule {
    pub effect: Effect,
    pub key: Key,
    pub section: Section,
    /// It is of no effect while this stage is off.
    pub stage: Option<Stage>,
    pub need: Need,
    /// Several can be in force, so its name has an index.
    pub is_array: bool,
    pub guards: Vec<Guard>,
    /// It decides which kernels run, or their scratch space.
    pub bears_on_shaders: bool,
    /// A flag without which a stage is off, whatever its own command says.
    pub switch: Option<(Stage, Slot)>,
}

pub(super) struct Rules<'d> {
    /// By layout id, structs included.
    pub layouts: Vec<Rule>,
    /// For each of [`CONSTANT_STAGES`].
    pub constants: [Key; 5],
    pub masked_registers: FxHashSet<u32>,
    pub vertex_buffer: Option<(&'d Layout, Slot)>,
    pub fetch: Option<FetchFields<'d>>,
    pub stream_output: Option<(Key, Slot)>,
    /// `GPGPU_WALKER`'s choice among the loaded descriptors.
    pub descriptor_index: Option<(usize, Slot)>,
    pub load_register: Option<&'d Layout>,
}

impl<'d> Rules<'d> {
    pub fn new(definitions: &'d Definitions) -> Self {
        // A stage's own command, the shortest name, comes first.
        let mut places: Vec<String> = definitions
            .layouts()
            .map(|layout| place(&layout.name))
            .collect();
        places.extend(CONSTANT_STAGES.map(constants_place));
        places.sort_by_cached_key(|place| (!is_stage_command(place), place.clone()));
        let keys: FxHashMap<&str, Key> = (0..)
            .zip(&places)
            .map(|(rank, place)| (&**place, Key::new(rank, 0)))
            .collect();
        let key = |name: &str| keys.get(&*place(name)).copied();
        let layout = |name: &str| definitions.layout(name).map(|layout| &**layout);
        let field = |name: &str, field: &str| {
            layout(name).and_then(|layout| Some((layout, layout.slot(&[field])?)))
        };
        let masked = definitions
            .layouts()
            .filter(|layout| layout.length == 1 && guards::has_write_mask(layout, 0));
        Self {
            layouts: definitions
                .layouts()
                .map(|layout| Rule::new(layout, keys[&*place(&layout.name)], definitions))
                .collect(),
            constants: CONSTANT_STAGES.map(|stage| keys[&*constants_place(stage)]),
            masked_registers: masked
                .filter_map(|layout| layout.mmio_offset)
                .chain(MASKED_REGISTERS)
                .collect(),
            vertex_buffer: field("VERTEX_BUFFER_STATE", "Vertex Buffer Index")
                .filter(|(layout, _)| layout.length > 0),
            fetch: FetchFields::bind(definitions, key),
            stream_output: key("3DSTATE_STREAMOUT")
                .zip(field("3DSTATE_STREAMOUT", "SO Function Enable").map(|(_, slot)| slot)),
            descriptor_index: field("GPGPU_WALKER", "Interface Descriptor Offset")
                .map(|(layout, slot)| (layout.id, slot)),
            load_register: layout("MI_LOAD_REGISTER_IMM"),
        }
    }
}

/// Commands that set the same hardware state have the same place.
fn place(name: &str) -> String {
    let name = name.strip_suffix("_FAST").unwrap_or(name);
    let name = name
        .strip_suffix("_2")
        .filter(|stem| stem.contains("POINTER"))
        .unwrap_or(name);
    name.replace("URB_ALLOC_", "URB_")
}

fn constants_place(stage: Stage) -> String {
    format!("3DSTATE_CONSTANT_{}", stage.unit())
}

fn is_stage_command(name: &str) -> bool {
    name.len() == "3DSTATE_VS".len() || name.ends_with("_SHADER")
}

fn stage_of(name: &str) -> Option<Stage> {
    let words = |stage: Stage| {
        let rest = name.strip_prefix("3DSTATE_")?;
        let is_own = rest.starts_with(stage.unit()) && matches!(stage, Stage::Task | Stage::Mesh);
        (is_own || rest.rsplit('_').next() == Some(stage.unit())).then_some(stage)
    };
    match name {
        "3DSTATE_TE" => Some(Stage::TessEval),
        _ => CONSTANT_STAGES
            .into_iter()
            .chain([Stage::Task, Stage::Mesh])
            .find_map(words),
    }
}

impl Rule {
    fn new(layout: &Layout, key: Key, definitions: &Definitions) -> Self {
        let name = layout.name.as_str();
        let stage = stage_of(name);
        let switch = |stage: Stage, flag: &str| Some((stage, layout.slot(&[flag])?));
        let effect = Effect::of(layout, stage);
        let arrays = [
            "VIEWPORT",
            "SCISSOR_RECT",
            "_ENTRY",
            "CPS_STATE",
            "VERTEX_BUFFER_STATE",
        ];
        Self {
            is_array: matches!(effect, Effect::Indexed(_))
                || arrays.iter().any(|ending| name.ends_with(ending)),
            effect,
            key,
            section: stage.map_or_else(|| Section::of_name(name), Section::of_stage),
            stage,
            need: match name {
                "3DSTATE_INDEX_BUFFER" => Need::Indices,
                "VERTEX_BUFFER_STATE" => Need::VertexBuffer,
                "3DSTATE_VF_INSTANCING" => Need::VertexElement,
                _ if name.starts_with("3DSTATE_SO_") => Need::StreamOutput,
                _ => Need::Always,
            },
            guards: guards::of(layout, definitions.generation()),
            bears_on_shaders: is_stage_command(name) || SHADER_COMMANDS.contains(&name),
            switch: match name {
                "3DSTATE_PS_EXTRA" => switch(Stage::Fragment, "Pixel Shader Valid"),
                "3DSTATE_WM" | "WM_STATE" => switch(Stage::Fragment, "Thread Dispatch Enable"),
                "3DSTATE_TASK_CONTROL" => switch(Stage::Task, "TaskShader Enable"),
                "3DSTATE_MESH_CONTROL" => switch(Stage::Mesh, "MeshShader Enable"),
                _ => None,
            },
        }
    }
}

impl Effect {
    fn of(layout: &Layout, stage: Option<Stage>) -> Self {
        let name = layout.name.as_str();
        let starts_with_any =
            |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        if layout.kind != Kind::Instruction
            || !starts_with_any(&STATE_PREFIXES)
            || starts_with_any(&ACTIONS)
        {
            return Self::None;
        }
        let by = |field: &str| layout.slot(&[field]).map_or(Self::Whole, Self::Indexed);
        match name {
            "3DSTATE_VERTEX_BUFFERS" => Self::VertexBuffers,
            "3DSTATE_CONSTANT_ALL" => Self::AllConstants,
            "3DSTATE_VF_INSTANCING" => by("Vertex Element Index"),
            "3DSTATE_SO_BUFFER" => by("SO Buffer Index"),
            "3DSTATE_CHROMA_KEY" => by("ChromaKey Table Index"),
            "3DSTATE_GS_SVB_INDEX" => by("Index Number"),
            _ if stage.is_some_and(|stage| name == constants_place(stage)) => Self::Constants,
            _ => Self::Whole,
        }
    }
}
