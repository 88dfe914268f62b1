//! Registers: their names, and the ones that the command streamer computes with.

use std::fmt;
use std::ops::RangeInclusive;

use crate::device::{Engine, EngineClass, Generation};
use crate::spec::{Definitions, Layout};

const RENDER_BASE: u32 = 0x2000;
/// Each engine has its own copy of the registers in this many bytes from its base.
const ENGINE_BLOCK_BYTES: u32 = 0x800;

pub(super) const MI_MODE: u32 = 0x209c;
pub(super) const INSTPM: u32 = 0x20c0;
pub(super) const CS_DEBUG_MODE2: u32 = 0x20d8;
pub(super) const GT_MODE: u32 = 0x7008;
const HASWELL_PREDICATE_RESULT_2: u32 = 0x2214;
const PREDICATE_RESULT_2: u32 = 0x23bc;
pub(crate) const SET_PREDICATE_RESULT: u32 = 0x23b8;
pub(crate) const PREDICATE_SOURCES: [u32; 2] = [0x2400, 0x2408];
pub(crate) const PREDICATE_DATA: u32 = 0x2410;
pub(crate) const PREDICATE_RESULT: u32 = 0x2418;
/// Before Gen12.5 it decides predicated jumps.
pub(crate) const PREDICATE_RESULT_1: u32 = 0x241c;
/// The count, the first vertex, the instances, the first instance and the base vertex of an indirect draw.
pub(super) const DRAW_PARAMETERS: [u32; 5] = [0x2434, 0x2430, 0x2438, 0x243c, 0x2440];
pub(super) const DISPATCH_PARAMETERS: [u32; 3] = [0x2500, 0x2504, 0x2508];
/// `3DMESH_TG_COUNT`, then extended parameters 1 and 2.
pub(super) const MESH_PARAMETERS: [u32; 3] = [0x26f0, 0x2694, 0x2698];
/// `BCS_SWCTRL`, whose bits 0 and 1 make the source and destination of the older blits Y-tiled.
pub(crate) const BLITTER_TILING: u32 = 0x2200;

/// The offset of the low dword of a general purpose register.
pub(crate) fn general_register(number: u8) -> u32 {
    0x2600 + 8 * u32::from(number)
}

/// One dword of a register, as a command names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Register {
    /// As the hardware resolves it.
    pub offset: u32,
    /// Where a context keeps it: the engine's own registers stand at the render engine's offsets.
    pub key: u32,
}

impl Register {
    pub(super) fn in_command(
        dword: u32,
        is_relative: bool,
        engine: Engine,
        generation: Generation,
    ) -> Self {
        let base = engine.mmio_base(generation);
        let offset = (dword & 0x7f_fffc) + if is_relative { base } else { 0 };
        let key = match offset.checked_sub(base) {
            Some(relative) if relative < ENGINE_BLOCK_BYTES => RENDER_BASE + relative,
            _ => offset,
        };
        Self { offset, key }
    }

    pub(super) fn second_predicate_result(generation: Generation) -> u32 {
        match generation {
            Generation::GEN7_5 => HASWELL_PREDICATE_RESULT_2,
            _ => PREDICATE_RESULT_2,
        }
    }
}

/// The offset by which a command on `engine` names the register with this key.
pub(super) fn offset_on(engine: Engine, key: u32, generation: Generation) -> u32 {
    match key.checked_sub(RENDER_BASE) {
        Some(relative) if relative < ENGINE_BLOCK_BYTES => engine.mmio_base(generation) + relative,
        _ => key,
    }
}

/// Whether the hardware changes the register by itself: statistics, timestamps, and stream output's counts and offsets.
pub(crate) fn is_counter(key: u32, generation: Generation) -> bool {
    match key {
        0x2280..0x2290 => generation == Generation::GEN6,
        0x2290..0x2298 | 0x2300..0x2360 | 0x23a8..0x23b0 | 0x26d8..0x26f0 => true,
        0x5200..0x5290 | 0x91b8..0x91c8 | 0xa01c => true,
        _ => false,
    }
}

/// Whether the upper half of a value for the register says which bits of its lower half to write.
pub(super) fn is_known_to_be_masked(key: u32) -> bool {
    const CS_CHICKEN1: u32 = 0x2580;
    const CACHE_MODE_0: u32 = 0x7000;
    const CACHE_MODE_1: u32 = 0x7004;
    [
        MI_MODE,
        INSTPM,
        CS_DEBUG_MODE2,
        CS_CHICKEN1,
        CACHE_MODE_0,
        CACHE_MODE_1,
        GT_MODE,
        BLITTER_TILING,
    ]
    .contains(&key)
}

const LATEST: u16 = u16::MAX;

/// An offset, the dwords in each register, how many follow each other, the name, and the generations times ten.
type Row = (u32, u32, u32, &'static str, RangeInclusive<u16>);

/// Registers that commands load and store and that genxml may lack. Those of every engine are at the render engine's offsets.
const KNOWN: &[Row] = &[
    (0x2030, 1, 1, "RING_BUFFER_TAIL", 40..=LATEST),
    (0x2034, 1, 1, "RING_BUFFER_HEAD", 40..=LATEST),
    (0x2038, 1, 1, "RING_BUFFER_START", 40..=LATEST),
    (0x203c, 1, 1, "RING_BUFFER_CTL", 40..=LATEST),
    (0x2084, 1, 1, "CMD_BUF_CCTL", 120..=LATEST),
    (0x2090, 1, 1, "3D_CHICKEN3", 60..=LATEST),
    (0x2094, 1, 1, "NOPID", 40..=LATEST),
    (0x209c, 1, 1, "MI_MODE", 40..=LATEST),
    (0x20c0, 1, 1, "INSTPM", 40..=LATEST),
    (0x20c4, 1, 1, "CMD_CCTL", 120..=LATEST),
    (0x20c8, 1, 1, "R_PWR_CLK_STATE", 80..=LATEST),
    (0x2110, 1, 1, "BB_STATE", 40..=LATEST),
    (0x2114, 1, 1, "SBB_ADDR", 75..=LATEST),
    (0x2118, 1, 1, "SBB_STATE", 75..=LATEST),
    (0x211c, 1, 1, "SBB_ADDR_UDW", 80..=LATEST),
    (0x2140, 1, 1, "BB_ADDR", 40..=LATEST),
    (0x2158, 1, 1, "BB_OFFSET", 80..=LATEST),
    (0x2168, 1, 1, "BB_ADDR_UDW", 80..=LATEST),
    (0x21c0, 1, 1, "BB_PER_CTX_PTR", 80..=LATEST),
    (0x21c4, 1, 1, "INDIRECT_CTX", 80..=LATEST),
    (0x21c8, 1, 1, "INDIRECT_CTX_OFFSET", 80..=LATEST),
    (0x21fc, 1, 1, "PREDICATION_MASK", 125..=LATEST),
    (0x2214, 1, 1, "MI_PREDICATE_RESULT_2", 75..=75),
    (0x221c, 1, 1, "WPARID", 125..=LATEST),
    (0x2220, 1, 1, "PP_DIR_DCLV", 60..=75),
    (0x2228, 1, 1, "PP_DIR_BASE", 60..=75),
    (0x2244, 1, 1, "CONTEXT_CONTROL", 80..=LATEST),
    (0x2248, 1, 1, "PREEMPTION_CONTROL", 80..=80),
    (0x224c, 1, 1, "SEMA_WAIT_POLL", 80..=LATEST),
    (0x2270, 2, 4, "PDP", 80..=LATEST),
    (0x2280, 2, 1, "SO_PRIM_STORAGE_NEEDED", 60..=60),
    (0x2288, 2, 1, "SO_NUM_PRIMS_WRITTEN", 60..=60),
    (0x2290, 2, 1, "CS_INVOCATION_COUNT", 70..=LATEST),
    (0x22b4, 1, 1, "SEMAPHORE_TOKEN", 120..=LATEST),
    (0x2300, 2, 1, "HS_INVOCATION_COUNT", 70..=LATEST),
    (0x2308, 2, 1, "DS_INVOCATION_COUNT", 70..=LATEST),
    (0x2310, 2, 1, "IA_VERTICES_COUNT", 40..=LATEST),
    (0x2318, 2, 1, "IA_PRIMITIVES_COUNT", 40..=LATEST),
    (0x2320, 2, 1, "VS_INVOCATION_COUNT", 40..=LATEST),
    (0x2328, 2, 1, "GS_INVOCATION_COUNT", 40..=LATEST),
    (0x2330, 2, 1, "GS_PRIMITIVES_COUNT", 40..=LATEST),
    (0x2338, 2, 1, "CL_INVOCATION_COUNT", 40..=LATEST),
    (0x2340, 2, 1, "CL_PRIMITIVES_COUNT", 40..=LATEST),
    (0x2348, 2, 1, "PS_INVOCATION_COUNT", 40..=LATEST),
    (0x2350, 2, 1, "PS_DEPTH_COUNT", 40..=LATEST),
    (0x2358, 2, 1, "TIMESTAMP", 40..=LATEST),
    (0x23a8, 1, 1, "CTX_TIMESTAMP", 80..=125),
    (0x23a8, 2, 1, "CTX_TIMESTAMP", 200..=LATEST),
    (0x23b4, 1, 1, "PARTITION_ADDRESS_OFFSET", 125..=LATEST),
    (0x23b8, 1, 1, "MI_SET_PREDICATE_RESULT", 120..=LATEST),
    (0x23bc, 1, 1, "MI_PREDICATE_RESULT_2", 80..=LATEST),
    (0x2400, 2, 2, "MI_PREDICATE_SRC", 70..=LATEST),
    (0x2410, 2, 1, "MI_PREDICATE_DATA", 70..=LATEST),
    (0x2418, 1, 1, "MI_PREDICATE_RESULT", 70..=LATEST),
    (0x241c, 1, 1, "MI_PREDICATE_RESULT_1", 75..=LATEST),
    (0x2420, 1, 1, "3DPRIM_END_OFFSET", 70..=LATEST),
    (0x2430, 1, 1, "3DPRIM_START_VERTEX", 70..=LATEST),
    (0x2434, 1, 1, "3DPRIM_VERTEX_COUNT", 70..=LATEST),
    (0x2438, 1, 1, "3DPRIM_INSTANCE_COUNT", 70..=LATEST),
    (0x243c, 1, 1, "3DPRIM_START_INSTANCE", 70..=LATEST),
    (0x2440, 1, 1, "3DPRIM_BASE_VERTEX", 70..=LATEST),
    (0x24d0, 1, 12, "FORCE_TO_NONPRIV", 90..=LATEST),
    (0x2500, 1, 1, "GPGPU_DISPATCHDIMX", 70..=LATEST),
    (0x2504, 1, 1, "GPGPU_DISPATCHDIMY", 70..=LATEST),
    (0x2508, 1, 1, "GPGPU_DISPATCHDIMZ", 70..=LATEST),
    (0x2580, 1, 1, "CS_CHICKEN1", 90..=LATEST),
    (0x2600, 2, 16, "CS_GPR", 75..=LATEST),
    (0x2690, 1, 3, "3DPRIM_XP", 110..=LATEST),
    (0x26d8, 2, 1, "MESH_PRIMITIVE_COUNT", 125..=LATEST),
    (0x26e0, 2, 1, "MESH_INVOCATION_COUNT", 125..=LATEST),
    (0x26e8, 2, 1, "TASK_INVOCATION_COUNT", 125..=LATEST),
    (0x26f0, 1, 1, "3DMESH_TG_COUNT", 125..=LATEST),
    (0x26f4, 1, 1, "3DMESH_STARTING_TGID", 125..=LATEST),
    (0x5200, 2, 4, "SO_NUM_PRIMS_WRITTEN", 70..=LATEST),
    (0x5240, 2, 4, "SO_PRIM_STORAGE_NEEDED", 70..=LATEST),
    (0x5280, 1, 4, "SO_WRITE_OFFSET", 70..=LATEST),
    (0x6208, 1, 1, "CHICKEN_RASTER_2", 125..=LATEST),
    (0x7000, 1, 1, "CACHE_MODE_0", 70..=LATEST),
    (0x7004, 1, 1, "CACHE_MODE_1", 70..=LATEST),
    (0x7034, 1, 1, "L3CNTLREG", 80..=110),
    (0x91b8, 2, 1, "PERFCNT1", 75..=LATEST),
    (0x91c0, 2, 1, "PERFCNT2", 75..=LATEST),
    (0xa01c, 1, 1, "RPSTAT", 70..=LATEST),
    (0xb010, 1, 1, "L3SQCREG1", 70..=75),
    (0xb020, 1, 1, "L3CNTLREG2", 70..=75),
    (0xb024, 1, 1, "L3CNTLREG3", 70..=75),
    (0xb038, 1, 1, "SCRATCH1", 75..=75),
    (0xb0a4, 1, 1, "TCCNTLREG", 110..=110),
    (0xb158, 1, 1, "L3SQCREG5", 125..=LATEST),
    (0xe18c, 1, 1, "SAMPLER_MODE", 110..=LATEST),
    (0xe194, 1, 1, "HALF_SLICE_CHICKEN7", 90..=LATEST),
    (0xe404, 1, 1, "TD_CTL2", 80..=120),
    (0xe48c, 1, 1, "ROW_CHICKEN4", 90..=LATEST),
    (0xe49c, 1, 1, "CHICKEN3", 75..=75),
    (0xe5f4, 1, 1, "HDC_MODE", 110..=110),
    (0x22200, 1, 1, "BCS_SWCTRL", 60..=LATEST),
    (0x22204, 1, 1, "BLIT_CCTL", 120..=LATEST),
];

fn known_in(generation: Generation) -> impl Iterator<Item = &'static Row> {
    KNOWN
        .iter()
        .filter(move |(.., generations)| generations.contains(&generation.verx10()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RegisterName<'d> {
    stem: &'d str,
    /// Its place in a row of registers such as `CS_GPR0` to `CS_GPR15`.
    index: Option<u32>,
    /// The offset is that of the register's second dword.
    pub is_upper_half: bool,
}

impl<'d> RegisterName<'d> {
    /// The register that has a dword at `offset`, in any engine's block.
    pub fn at(offset: u32, definitions: &'d Definitions) -> Option<Self> {
        Some(identify(offset, definitions)?.name)
    }

    /// The registers that are known here and that `definitions` lack, each with its offset and dwords.
    pub fn undefined(definitions: &'d Definitions) -> impl Iterator<Item = (Self, u32, u32)> {
        let generation = definitions.generation();
        let offsets = known_in(generation).flat_map(|&(first, dwords, count, ..)| {
            (0..count).map(move |index| (first + 4 * dwords * index, dwords))
        });
        offsets
            .filter(|(offset, _)| defined(*offset, definitions).is_none())
            .filter_map(move |(offset, dwords)| {
                Some((known(offset, generation)?.name, offset, dwords))
            })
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
pub(crate) struct RegisterIdentity<'d> {
    pub name: RegisterName<'d>,
    pub is_64_bit: bool,
    /// Its fields, unless the offset is that of its upper half.
    pub layout: Option<&'d Layout>,
}

/// The render engine's counterpart of a register in any engine's block; other offsets stay as they are.
pub(crate) fn render_offset(offset: u32, definitions: &Definitions) -> u32 {
    match Engine::from_register(offset, definitions.generation()) {
        Some((engine, relative))
            if engine.class() != EngineClass::Render && relative < ENGINE_BLOCK_BYTES =>
        {
            RENDER_BASE + relative
        }
        _ => offset,
    }
}

/// The register that has a dword at `offset`, in any engine's block.
pub(crate) fn identify(offset: u32, definitions: &Definitions) -> Option<RegisterIdentity<'_>> {
    let render_offset = render_offset(offset, definitions);
    defined(offset, definitions)
        .or_else(|| defined(render_offset, definitions))
        .or_else(|| known(offset, definitions.generation()))
        .or_else(|| known(render_offset, definitions.generation()))
}

fn defined(offset: u32, definitions: &Definitions) -> Option<RegisterIdentity<'_>> {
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
    Some(RegisterIdentity {
        name,
        is_64_bit: layout.length > 1,
        layout: whole,
    })
}

fn known(offset: u32, generation: Generation) -> Option<RegisterIdentity<'static>> {
    let &(first, dwords, count, stem, _) =
        known_in(generation).find(|(first, dwords, count, ..)| {
            (*first..first + 4 * dwords * count).contains(&offset)
        })?;
    let dword = (offset - first) / 4;
    let name = RegisterName {
        stem,
        index: (count > 1).then_some(dword / dwords),
        is_upper_half: dword % dwords == 1,
    };
    Some(RegisterIdentity {
        name,
        is_64_bit: dwords > 1,
        layout: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Source;

    #[test]
    fn an_offset_is_named_for_its_generation_on_any_engine() {
        for (generation, offset, name, is_upper_half, counts) in [
            (
                Generation::GEN12,
                0x2338,
                "CL_INVOCATION_COUNT",
                false,
                true,
            ),
            (Generation::GEN12, 0x2_235c, "TIMESTAMP", true, true),
            (Generation::GEN12, 0x1_a614, "CS_GPR2", true, false),
            (Generation::GEN12, 0x2_2200, "BCS_SWCTRL", false, false),
            (
                Generation::GEN12,
                0x2434,
                "3DPRIM_VERTEX_COUNT",
                false,
                false,
            ),
            (
                Generation::GEN6,
                0x2288,
                "SO_NUM_PRIMS_WRITTEN",
                false,
                true,
            ),
            (Generation::GEN8, 0x2288, "PDP3", false, false),
            (Generation::XE2, 0x23ac, "CTX_TIMESTAMP", true, true),
        ] {
            let definitions = Definitions::load(generation, &[Source::BuiltIn]).unwrap();
            let found = RegisterName::at(offset, &definitions).unwrap();
            assert_eq!(
                (
                    found.to_string().as_str(),
                    found.is_upper_half,
                    is_counter(render_offset(offset, &definitions), generation)
                ),
                (name, is_upper_half, counts)
            );
        }
    }

    #[test]
    fn no_two_known_registers_overlap() {
        for generation in Generation::ALL {
            let rows: Vec<_> = known_in(generation).collect();
            for (row, next) in rows.iter().zip(&rows[1..]) {
                assert!(
                    row.0 + 4 * row.1 * row.2 <= next.0,
                    "{generation}: {}",
                    row.3
                );
            }
        }
    }
}
