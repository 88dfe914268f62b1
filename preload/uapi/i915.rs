//! The i915 driver.

use super::layouts;

pub const GETPARAM: u8 = 0x46;
pub const GEM_BUSY: u8 = 0x57;
pub const GEM_THROTTLE: u8 = 0x58;
pub const GEM_CREATE: u8 = 0x5b;
pub const GEM_SET_DOMAIN: u8 = 0x5f;
pub const GEM_SET_TILING: u8 = 0x61;
pub const GEM_GET_TILING: u8 = 0x62;
pub const GEM_GET_APERTURE: u8 = 0x63;
pub const GEM_MMAP_OFFSET: u8 = 0x64;
pub const GEM_MADVISE: u8 = 0x66;
pub const GEM_EXECBUFFER2: u8 = 0x69;
pub const GEM_WAIT: u8 = 0x6c;
pub const GEM_CONTEXT_CREATE: u8 = 0x6d;
pub const GEM_CONTEXT_DESTROY: u8 = 0x6e;
pub const GEM_SET_CACHING: u8 = 0x6f;
pub const REG_READ: u8 = 0x71;
pub const GET_RESET_STATS: u8 = 0x72;
pub const GEM_USERPTR: u8 = 0x73;
pub const GEM_CONTEXT_GETPARAM: u8 = 0x74;
pub const GEM_CONTEXT_SETPARAM: u8 = 0x75;
pub const QUERY: u8 = 0x79;
pub const GEM_VM_CREATE: u8 = 0x7a;
pub const GEM_VM_DESTROY: u8 = 0x7b;
pub const GEM_CREATE_EXT: u8 = 0x7c;

pub mod param {
    pub const CHIPSET_ID: u32 = 4;
    pub const HAS_LLC: u32 = 17;
    pub const HAS_ALIASING_PPGTT: u32 = 18;
    pub const REVISION: u32 = 32;
    pub const SUBSLICE_TOTAL: u32 = 33;
    pub const EU_TOTAL: u32 = 34;
    pub const MMAP_GTT_VERSION: u32 = 40;
    pub const HAS_SCHEDULER: u32 = 41;
    pub const HAS_CONTEXT_ISOLATION: u32 = 50;
    pub const CS_TIMESTAMP_FREQUENCY: u32 = 51;

    /// The features that every current kernel has on these GPUs.
    pub const ALWAYS_PRESENT: [u32; 19] = [
        5,  // HAS_GEM
        9,  // HAS_EXECBUF2
        10, // HAS_BSD
        11, // HAS_BLT
        12, // HAS_RELAXED_FENCING
        15, // HAS_RELAXED_DELTA
        19, // HAS_WAIT_TIMEOUT
        22, // HAS_VEBOX
        25, // HAS_EXEC_NO_RELOC
        26, // HAS_EXEC_HANDLE_LUT
        30, // MMAP_VERSION
        37, // HAS_EXEC_SOFTPIN
        43, // HAS_EXEC_ASYNC
        44, // HAS_EXEC_FENCE
        45, // HAS_EXEC_CAPTURE
        48, // HAS_EXEC_BATCH_FIRST
        49, // HAS_EXEC_FENCE_ARRAY
        55, // HAS_EXEC_TIMELINE_FENCES
        56, // HAS_USERPTR_PROBE
    ];
}

pub mod context_param {
    pub const GTT_SIZE: u64 = 0x3;
    pub const VM: u64 = 0x9;
    pub const ENGINES: u64 = 0xa;
    pub const PROTECTED_CONTENT: u64 = 0xd;
}

pub mod query {
    pub const TOPOLOGY: u64 = 1;
    pub const ENGINES: u64 = 2;
    pub const MEMORY_REGIONS: u64 = 4;
    pub const HWCONFIG: u64 = 5;
    pub const GEOMETRY_SUBSLICES: u64 = 6;
    pub const GUC_SUBMISSION_VERSION: u64 = 7;
}

/// Flags of [`Execbuffer`].
pub mod exec {
    pub const RING_MASK: u64 = 0x3f;
    pub const RING_BSD: u64 = 2;
    pub const RING_BLT: u64 = 3;
    pub const RING_VEBOX: u64 = 4;
    pub const BSD_MASK: u64 = 3 << 13;
    pub const BSD_SECOND: u64 = 2 << 13;
    pub const FENCE_OUT: u64 = 1 << 17;
    pub const BATCH_FIRST: u64 = 1 << 18;
    pub const FENCE_ARRAY: u64 = 1 << 19;
    pub const USE_EXTENSIONS: u64 = 1 << 21;
}

pub const MMAP_WRITE_COMBINED: u64 = 1;
pub const MMAP_WRITE_BACK: u64 = 2;
/// The only kind of mapping on a discrete card, and refused on all others.
pub const MMAP_FIXED: u64 = 4;
pub const OBJECT_PINNED: u64 = 1 << 4;
pub const FENCE_SIGNAL: u32 = 1 << 1;
pub const CONTEXT_USE_EXTENSIONS: u32 = 1;
pub const CONTEXT_EXTENSION_SETPARAM: u32 = 0;
pub const ENGINES_EXTENSION_LOAD_BALANCE: u32 = 0;
pub const ENGINES_EXTENSION_PARALLEL: u32 = 2;
pub const EXEC_EXTENSION_TIMELINE_FENCES: u32 = 0;
pub const VIDEO_CAPABILITY_HEVC: u64 = 1;

layouts! {
    GetParam[16] { param: u32 = 0, value_address: u64 = 8 }
    /// Also the start of the extended form.
    GemCreate[16] { size: u64 = 0, handle: u32 = 8 }
    GemUserptr[24] { address: u64 = 0, size: u64 = 8, handle: u32 = 20 }
    GemMmapOffset[32] { handle: u32 = 0, offset: u64 = 8, flags: u64 = 16 }
    GemBusy[8] { busy: u32 = 4 }
    GemMadvise[12] { retained: u32 = 8 }
    GemSetTiling[16] { handle: u32 = 0, tiling: u32 = 4, swizzle: u32 = 12 }
    GemGetTiling[16] { handle: u32 = 0, tiling: u32 = 4, swizzle: u32 = 8, physical_swizzle: u32 = 12 }
    GemAperture[16] { size: u64 = 0, available: u64 = 8 }
    RegRead[16] { value: u64 = 8 }
    ResetStats[24] { resets: u32 = 8, active: u32 = 12, pending: u32 = 16 }
    VmControl[16] { vm: u32 = 12 }

    ContextCreate[16] { context: u32 = 0, flags: u32 = 4, extensions: u64 = 8 }
    ContextParam[24] { context: u32 = 0, size: u32 = 4, param: u64 = 8, value: u64 = 16 }
    SetParamExtension[56] { param: ContextParam = 32 }
    /// This and the next two are followed by their engines.
    EngineMap[8] { extensions: u64 = 0 }
    LoadBalance[48] { index: u16 = 32, siblings: u16 = 34 }
    Parallel[72] { index: u16 = 32, width: u16 = 34, siblings: u16 = 36 }
    Engine[4] { class: u16 = 0, instance: u16 = 2 }

    Execbuffer[64] {
        objects: u64 = 0,
        object_count: u32 = 8,
        batch_offset: u32 = 12,
        fence_count: u32 = 28,
        fences_or_extensions: u64 = 32,
        flags: u64 = 40,
        context: u32 = 48,
        out_fence: i32 = 60,
    }
    ExecObject[56] { handle: u32 = 0, relocation_count: u32 = 4, address: u64 = 24, flags: u64 = 32 }
    ExecFence[8] { handle: u32 = 0, flags: u32 = 4 }
    TimelineFences[56] { count: u64 = 32, fences: u64 = 40, points: u64 = 48 }

    Query[16] { count: u32 = 0, items: u64 = 8 }
    QueryItem[24] { id: u64 = 0, length: i32 = 8, flags: u32 = 12, data: u64 = 16 }
    /// The start of the lists of engines and of memory regions.
    ListHeader[16] { count: u32 = 0 }
    EngineInfo[56] { engine: Engine = 0, capabilities: u64 = 16 }
    MemoryRegion[88] { class: u16 = 0, size: u64 = 8, free: u64 = 16, visible_size: u64 = 24, visible_free: u64 = 32 }
    /// Followed by the masks, to which the offsets refer.
    Topology[16] {
        slices: u16 = 2,
        subslices: u16 = 4,
        eus_per_subslice: u16 = 6,
        subslice_offset: u16 = 8,
        subslice_stride: u16 = 10,
        eu_offset: u16 = 12,
        eu_stride: u16 = 14,
    }
    GucVersion[16] { major: u32 = 4, minor: u32 = 8 }
}
