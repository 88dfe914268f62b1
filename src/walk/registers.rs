//! Names for register offsets, whichever engine they belong to.

use std::fmt;

use crate::device::{Engine, EngineClass};
use crate::spec::{Definitions, Layout};

const RENDER_BASE: u32 = 0x2000;

/// Registers that commands load and store and that genxml may lack, at the render engine's offsets.
/// Each row is an offset, the dwords in each register, how many follow each other, and the name.
const KNOWN: &[(u32, u32, u32, &str)] = &[
    (0x20b4, 1, 1, "SEMAPHORE_TOKEN"),
    (0x21c0, 1, 1, "BB_PER_CTX_PTR"),
    (0x2244, 1, 1, "CONTEXT_CONTROL"),
    (0x2270, 2, 4, "PDP"),
    (0x2290, 2, 1, "CS_INVOCATION_COUNT"),
    (0x2300, 2, 1, "HS_INVOCATION_COUNT"),
    (0x2308, 2, 1, "DS_INVOCATION_COUNT"),
    (0x2310, 2, 1, "IA_VERTICES_COUNT"),
    (0x2318, 2, 1, "IA_PRIMITIVES_COUNT"),
    (0x2320, 2, 1, "VS_INVOCATION_COUNT"),
    (0x2328, 2, 1, "GS_INVOCATION_COUNT"),
    (0x2330, 2, 1, "GS_PRIMITIVES_COUNT"),
    (0x2338, 2, 1, "CL_INVOCATION_COUNT"),
    (0x2340, 2, 1, "CL_PRIMITIVES_COUNT"),
    (0x2348, 2, 1, "PS_INVOCATION_COUNT"),
    (0x2350, 2, 1, "PS_DEPTH_COUNT"),
    (0x2358, 2, 1, "TIMESTAMP"),
    (0x23a8, 1, 1, "CTX_TIMESTAMP"),
    (0x23bc, 1, 1, "MI_PREDICATE_RESULT_2"),
    (0x2400, 2, 2, "MI_PREDICATE_SRC"),
    (0x2410, 2, 1, "MI_PREDICATE_DATA"),
    (0x2418, 1, 1, "MI_PREDICATE_RESULT"),
    (0x241c, 1, 1, "MI_PREDICATE_RESULT_1"),
    (0x2420, 1, 1, "3DPRIM_END_OFFSET"),
    (0x2430, 1, 1, "3DPRIM_START_VERTEX"),
    (0x2434, 1, 1, "3DPRIM_VERTEX_COUNT"),
    (0x2438, 1, 1, "3DPRIM_INSTANCE_COUNT"),
    (0x243c, 1, 1, "3DPRIM_START_INSTANCE"),
    (0x2440, 1, 1, "3DPRIM_BASE_VERTEX"),
    (0x2500, 1, 1, "GPGPU_DISPATCHDIMX"),
    (0x2504, 1, 1, "GPGPU_DISPATCHDIMY"),
    (0x2508, 1, 1, "GPGPU_DISPATCHDIMZ"),
    (0x2580, 1, 1, "CS_CHICKEN1"),
    (0x2600, 2, 16, "CS_GPR"),
    (0x2690, 1, 3, "3DPRIM_XP"),
    (0x26d8, 2, 1, "MESH_PRIMITIVE_COUNT"),
    (0x26e0, 2, 1, "MESH_INVOCATION_COUNT"),
    (0x26e8, 2, 1, "TASK_INVOCATION_COUNT"),
    (0x26f0, 1, 1, "3DMESH_TG_COUNT"),
    (0x26f4, 1, 1, "3DMESH_STARTING_TGID"),
    (0x5200, 2, 4, "SO_NUM_PRIMS_WRITTEN"),
    (0x5240, 2, 4, "SO_PRIM_STORAGE_NEEDED"),
    (0x5280, 1, 4, "SO_WRITE_OFFSET"),
    (0x91b8, 2, 1, "PERFCNT1"),
    (0x91c0, 2, 1, "PERFCNT2"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RegisterName<'d> {
    stem: &'d str,
    /// Its place in a row of registers such as `CS_GPR0` to `CS_GPR15`.
    index: Option<u32>,
    /// The offset is that of the register's second dword.
    pub is_upper_half: bool,
}

impl RegisterName<'_> {
    /// Whether the hardware counts in it: pipeline statistics, timestamps and performance counters.
    pub fn is_counter(&self) -> bool {
        let counts = [
            "INVOCATION_COUNT",
            "PRIMITIVES_COUNT",
            "PRIMITIVE_COUNT",
            "VERTICES_COUNT",
            "DEPTH_COUNT",
            "TIMESTAMP",
        ];
        let families = ["SO_NUM_PRIMS_WRITTEN", "SO_PRIM_STORAGE_NEEDED", "PERFCNT"];
        counts.iter().any(|end| self.stem.ends_with(end))
            || families.iter().any(|start| self.stem.starts_with(start))
    }
}

/// The whole register's name, whichever half is meant.
impl fmt::Display for RegisterName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.stem)?;
        self.index.map_or(Ok(()), |index| write!(f, "{index}"))
    }
}

/// A register, as far as it is known.
#[derive(Clone, Copy)]
pub(super) struct Identity<'d> {
    pub name: RegisterName<'d>,
    pub is_64_bit: bool,
    pub layout: Option<&'d Layout>,
}

/// The render engine's counterpart of a register in any engine's block; other offsets stay as they are.
pub(super) fn render_offset(offset: u32, definitions: &Definitions) -> u32 {
    match Engine::from_register(offset, definitions.generation()) {
        Some((engine, relative)) if engine.class() != EngineClass::Render && relative < 0x800 => {
            RENDER_BASE + relative
        }
        _ => offset,
    }
}

pub(super) fn identify(
    offset: u32,
    render_offset: u32,
    definitions: &Definitions,
) -> Option<Identity<'_>> {
    defined(offset, definitions)
        .or_else(|| defined(render_offset, definitions))
        .or_else(|| known(render_offset))
}

fn defined(offset: u32, definitions: &Definitions) -> Option<Identity<'_>> {
    let whole = definitions.register(offset);
    let layout = whole.or_else(|| {
        definitions
            .register(offset.checked_sub(4)?)
            .filter(|layout| layout.length > 1)
    })?;
    let name = RegisterName {
        stem: &layout.name,
        index: None,
        is_upper_half: whole.is_none(),
    };
    Some(Identity {
        name,
        is_64_bit: layout.length > 1,
        layout: whole,
    })
}

fn known(offset: u32) -> Option<Identity<'static>> {
    let &(first, dwords, count, stem) = KNOWN
        .iter()
        .find(|(first, dwords, count, _)| (*first..first + 4 * dwords * count).contains(&offset))?;
    let dword = (offset - first) / 4;
    let name = RegisterName {
        stem,
        index: (count > 1).then_some(dword / dwords),
        is_upper_half: dword % dwords == 1,
    };
    Some(Identity {
        name,
        is_64_bit: dwords > 1,
        layout: None,
    })
}
