//! The structures that lead from a ray tracing dispatch to its launch size and its shaders.

use super::binder::{Binder, Bound, Optional};
use super::hardware::Hardware;
use super::stage::{KernelStart, Width};
use crate::spec::{Slot, dword};

/// A table's entry starts with one or two records of this size, each of which names a shader.
pub(crate) const RECORD_BYTES: usize = 8;

/// Why a ray tracing shader runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum RayStage {
    Generation,
    ClosestHit,
    /// Both have the same place in a table. Only the shape that a ray meets decides which it is.
    AnyHitOrIntersection,
    Miss,
    Callable,
    /// The rest of a shader, from where it traced a ray or called another.
    Resume,
    /// It runs in the place of a shader that a table lacks.
    Return,
}

impl RayStage {
    pub fn shader_name(self) -> &'static str {
        match self {
            Self::Generation => "ray generation shader",
            Self::ClosestHit => "closest hit shader",
            Self::AnyHitOrIntersection => "any hit or intersection shader",
            Self::Miss => "miss shader",
            Self::Callable => "callable shader",
            Self::Resume => "resume shader",
            Self::Return => "return shader",
        }
    }

    pub fn name(self) -> &'static str {
        self.shader_name().trim_end_matches(" shader")
    }

    pub fn abbreviation(self) -> &'static str {
        match self {
            Self::Generation => "RGEN",
            Self::ClosestHit => "RCHIT",
            Self::AnyHitOrIntersection => "RAHIT",
            Self::Miss => "RMISS",
            Self::Callable => "RCALL",
            Self::Resume => "RESUME",
            Self::Return => "RETURN",
        }
    }
}

/// What Mesa hands to the kernel that starts the ray generation shaders.
pub(crate) struct RayArguments {
    pub globals: u64,
    pub generation_record: u64,
    /// `generation_record` is only where the record's address lies.
    pub is_indirect: bool,
}

impl RayArguments {
    pub fn of(inline_data: &[u8]) -> Self {
        let at = |index: usize| u64::from(dword(inline_data, index));
        Self {
            globals: at(0) | at(1) << 32,
            generation_record: at(2) | at(3) << 32,
            is_indirect: at(4) & 0xff != 0,
        }
    }
}

/// The hardware is not told how many entries a table has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShaderTable {
    /// What the records at the start of each entry are for.
    pub stages: &'static [RayStage],
    pub address: u64,
    pub stride: u64,
}

impl ShaderTable {
    pub fn of_generation(address: u64) -> Self {
        Self {
            stages: &[RayStage::Generation],
            address,
            stride: 0,
        }
    }

    /// The words before "table".
    pub fn name(self) -> &'static str {
        match self.stages {
            [only] => only.name(),
            _ => "hit",
        }
    }
}

pub(crate) struct RayFields {
    /// The id of the layout of the globals, which all shaders of a dispatch read.
    pub globals: usize,
    /// Byte offsets in the globals.
    pub launch_size: [usize; 3],
    pub return_record: usize,
    tables: [TableFields; 3],
    kernel: Slot,
    is_simd8: Slot,
}

struct TableFields {
    stages: &'static [RayStage],
    address: Slot,
    stride: Slot,
}

impl RayFields {
    pub fn bind(hardware: &Hardware) -> Option<Self> {
        Self::bind_globals(hardware.binder("RT_DISPATCH_GLOBALS")?).ok()
    }

    fn bind_globals(globals: Binder<'_>) -> Bound<Self> {
        let record = globals.other("BINDLESS_SHADER_RECORD")?;
        let offset = |name: &str| Ok(globals.field(name)?.start as usize / 8);
        let table = |name: &str, stages| {
            let whole = globals.field(&format!("{name} Group Table"))?;
            // Before Xe3 the address and the stride make up a struct.
            let within = |name: &str| {
                let field = globals.other("RT_SHADER_TABLE")?.field(name)?;
                let start = whole.start + field.start;
                Ok(Slot { start, ..field })
            };
            let (address, stride) = match globals.optional(&format!("{name} Group Stride")) {
                Optional(Some(stride)) => (whole, stride),
                Optional(None) => (within("Base Address")?, within("Stride")?),
            };
            Ok(TableFields {
                stages,
                address,
                stride,
            })
        };
        Ok(Self {
            globals: globals.layout.id,
            launch_size: [
                offset("Launch Width")?,
                offset("Launch Height")?,
                offset("Launch Depth")?,
            ],
            return_record: offset("Call Stack Handler")?,
            tables: [
                table(
                    "Hit",
                    &[RayStage::ClosestHit, RayStage::AnyHitOrIntersection],
                )?,
                table("Miss", &[RayStage::Miss])?,
                table("Callable", &[RayStage::Callable])?,
            ],
            kernel: record.field("Kernel Start Pointer")?,
            is_simd8: record.field("Bindless Shader Dispatch Mode")?,
        })
    }

    /// Those that the dispatch has.
    pub fn tables(&self, globals: &[u8]) -> impl Iterator<Item = ShaderTable> {
        let tables = self.tables.iter().map(move |table| ShaderTable {
            stages: table.stages,
            address: table.address.read(globals),
            stride: table.stride.read(globals),
        });
        tables.filter(|table| table.address != 0)
    }

    /// The kernel that `record` names. `None` if it sets bits that no record does.
    pub fn kernel(&self, record: &[u8]) -> Option<KernelStart> {
        const RESERVED: [u32; 2] = [1 << 5 | 1 << 3, 0x07ff_ffff];
        let is_record = dword(record, 0) & RESERVED[0] == 0 && dword(record, 1) & RESERVED[1] == 0;
        is_record.then(|| KernelStart {
            width: Width::Simd(if self.is_simd8.is_set(record) { 8 } else { 16 }),
            offset: self.kernel.read(record),
        })
    }
}
