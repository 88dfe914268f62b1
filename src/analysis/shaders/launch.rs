//! What a dispatch gives each work-group of its kernel.

use rustc_hash::FxHashMap;

use crate::analysis::draws::LocalSize;
use crate::capture::Space;
use crate::device::Generation;
use crate::spec::{Layout, Record, Slot};
use crate::walk::{Base, Walker};

const KIB: u64 = 1024;
/// Read lengths count registers of this size.
const REGISTER_BYTES: u64 = 32;
/// From Gen9, by the value of `Shared Local Memory Size`. Xe-HPC added those after 64.
const SHARED_MEMORY_KIB: [u64; 15] = [0, 1, 2, 4, 8, 16, 32, 64, 24, 48, 96, 128, 192, 256, 384];
const SCRATCH_SURFACE_TYPE: u64 = 6;

/// Each figure is `None` where the capture or the definitions do not give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub(crate) struct Launch {
    /// Only a walker that makes the local ids itself is told the shape.
    pub local_size: Option<[u32; 3]>,
    pub local_invocations: Option<u32>,
    pub threads: Option<u64>,
    pub shared_memory_bytes: Option<u64>,
    /// For each thread.
    pub scratch_bytes: Option<u64>,
    pub barrier: Option<bool>,
    /// What all threads share and what each gets for itself, together.
    pub push_constant_bytes: Option<u64>,
}

#[derive(Clone, Copy)]
enum Field {
    Threads,
    SharedMemory,
    BarrierFlag,
    Barriers,
    ThreadConstants,
    GroupConstants,
    IndirectData,
    ScratchSize,
    ScratchAddress,
    ScratchSurface,
    SurfaceType,
    SurfacePitch,
}

/// By [`Field`].
const NAMES: [&[&str]; Field::SurfacePitch as usize + 1] = [
    &["Number of Threads in GPGPU Thread Group"],
    &["Shared Local Memory Size"],
    &["Barrier Enable"],
    &["Number Of Barriers"],
    &["Constant URB Entry Read Length"],
    &["Cross-Thread Constant Data Read Length"],
    &["Indirect Data Length"],
    &["Per Thread Scratch Space"],
    &["Scratch Space Base Pointer"],
    &["Scratch Space Buffer"],
    &["Surface Type"],
    &["Surface Pitch"],
];

/// The records that describe one dispatch.
#[derive(Clone, Copy)]
pub(super) struct Dispatch<'a> {
    pub walker: Record<'a>,
    /// Before Gen12.5; later walkers embed theirs.
    pub descriptor: Option<Record<'a>>,
    /// `MEDIA_VFE_STATE` or `CFE_STATE`.
    pub front_end: Option<Record<'a>>,
    pub local: LocalSize,
}

/// Reads dispatches. It finds the fields of each layout once.
#[derive(Default)]
pub(super) struct Launches {
    /// By layout id.
    slots: FxHashMap<usize, [Option<Slot>; NAMES.len()]>,
}

impl Launches {
    fn read(&mut self, record: Record<'_>, field: Field) -> Option<u64> {
        let layout: &Layout = record.layout;
        let slots = self.slots.entry(layout.id);
        let slots = slots.or_insert_with(|| NAMES.map(|names| layout.slot(names)));
        Some(slots[field as usize]?.read(record.bytes))
    }

    /// `walker` has just yielded the dispatch.
    pub fn of(&mut self, dispatch: Dispatch<'_>, walker: &mut Walker<'_>) -> Launch {
        let generation = walker.decoder().generation();
        let (command, descriptor) = (
            dispatch.walker,
            dispatch.descriptor.unwrap_or(dispatch.walker),
        );
        let threads = self.read(descriptor, Field::Threads);
        let barriers =
            [Field::BarrierFlag, Field::Barriers].map(|field| self.read(descriptor, field));
        let shared_memory = self.read(descriptor, Field::SharedMemory);
        Launch {
            local_size: dispatch.local.dimensions,
            local_invocations: dispatch.local.invocations,
            threads,
            shared_memory_bytes: shared_memory.and_then(|code| shared_bytes(code, generation)),
            scratch_bytes: dispatch
                .front_end
                .and_then(|record| self.scratch(record, walker)),
            barrier: barriers.into_iter().flatten().max().map(|count| count > 0),
            push_constant_bytes: match dispatch.descriptor {
                Some(descriptor) => self.constants(descriptor, threads),
                None => self.read(command, Field::IndirectData),
            },
        }
    }

    fn constants(&mut self, descriptor: Record<'_>, threads: Option<u64>) -> Option<u64> {
        let own = self
            .read(descriptor, Field::ThreadConstants)?
            .checked_mul(threads?)?;
        // Ivy Bridge has no constants that threads share.
        let shared = self.read(descriptor, Field::GroupConstants).unwrap_or(0);
        own.checked_add(shared)?.checked_mul(REGISTER_BYTES)
    }

    fn scratch(&mut self, front_end: Record<'_>, walker: &mut Walker<'_>) -> Option<u64> {
        if let Some(surface) = self.read(front_end, Field::ScratchSurface) {
            return self.scratch_in_surface(surface, walker);
        }
        let code = u8::try_from(self.read(front_end, Field::ScratchSize)?).ok()?;
        if self.read(front_end, Field::ScratchAddress)? == 0 && code == 0 {
            return Some(0);
        }
        match walker.decoder().generation() {
            Generation::GEN7 => Some((u64::from(code) + 1) * KIB),
            Generation::GEN7_5 => (2 * KIB).checked_shl(code.into()),
            _ => KIB.checked_shl(code.into()),
        }
    }

    /// The hardware only hands `surface` to the kernel, so its unit is the driver's choice: 64
    /// bytes, or in Mesa before Xe2 16. The one that leads to a scratch surface is meant.
    fn scratch_in_surface(&mut self, surface: u64, walker: &mut Walker<'_>) -> Option<u64> {
        if surface == 0 {
            return Some(0);
        }
        let decoder = walker.decoder();
        let layout = decoder.definitions().layout("RENDER_SURFACE_STATE")?;
        let units: &[u64] = if decoder.generation() >= Generation::XE2 {
            &[64]
        } else {
            &[64, 16]
        };
        let base = walker.state().base(Base::Surface);
        let mut sizes = units.iter().filter_map(|unit| {
            let memory = walker.memory();
            let address = memory.masked(base.wrapping_add(surface.wrapping_mul(*unit)));
            let bytes = memory.read_exact(Space::Ppgtt, address, layout.byte_length())?;
            let record = Record::new(layout, &bytes);
            self.read(record, Field::SurfaceType)
                .filter(|kind| *kind == SCRATCH_SURFACE_TYPE)?;
            self.read(record, Field::SurfacePitch)?.checked_add(1)
        });
        sizes
            .next()
            .filter(|size| sizes.all(|other| other == *size))
    }
}

fn shared_bytes(code: u64, generation: Generation) -> Option<u64> {
    if generation < Generation::GEN9 {
        return code.checked_mul(4 * KIB);
    }
    Some(SHARED_MEMORY_KIB.get(usize::try_from(code).ok()?)? * KIB)
}
