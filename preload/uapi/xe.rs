//! The Xe driver.

use std::sync::Arc;

use super::{Layout, layouts, plain_address};
use crate::bindings::{Binding, Bindings};
use crate::sys::Result;

pub const DEVICE_QUERY: u8 = 0x40;
pub const GEM_CREATE: u8 = 0x41;
pub const GEM_MMAP_OFFSET: u8 = 0x42;
pub const VM_CREATE: u8 = 0x43;
pub const VM_DESTROY: u8 = 0x44;
pub const VM_BIND: u8 = 0x45;
pub const EXEC_QUEUE_CREATE: u8 = 0x46;
pub const EXEC_QUEUE_DESTROY: u8 = 0x47;
pub const EXEC_QUEUE_GET_PROPERTY: u8 = 0x48;
pub const EXEC: u8 = 0x49;

pub mod query {
    pub const ENGINES: u32 = 0;
    pub const MEMORY_REGIONS: u32 = 1;
    pub const CONFIG: u32 = 2;
    pub const GT_LIST: u32 = 3;
    pub const HWCONFIG: u32 = 4;
    pub const TOPOLOGY: u32 = 5;
    pub const ENGINE_CYCLES: u32 = 6;
    pub const FIRMWARE_VERSION: u32 = 7;
}

pub mod topology {
    pub const GEOMETRY_CORES: u16 = 1;
    pub const COMPUTE_CORES: u16 = 2;
    pub const L3_BANKS: u16 = 3;
    pub const EUS_PER_CORE: u16 = 4;
    pub const SIMD16_EUS_PER_CORE: u16 = 5;
}

const BIND_MAP: u32 = 0;
const BIND_UNMAP: u32 = 1;
const BIND_MAP_USERPTR: u32 = 2;
const BIND_UNMAP_ALL: u32 = 3;
pub const SYNC_TIMELINE: u32 = 1;
pub const SYNC_USER_FENCE: u32 = 2;
pub const SYNC_SIGNAL: u32 = 1;

layouts! {
    DeviceQuery[40] { query: u32 = 8, size: u32 = 12, data: u64 = 16 }
    /// The start of each query's list.
    ListHeader[8] { count: u32 = 0 }
    /// Follows a [`ListHeader`].
    Config[40] {
        device: u16 = 0,
        revision: u16 = 2,
        has_local_memory: u64 = 8,
        alignment: u64 = 16,
        address_bits: u64 = 24,
        highest_priority: u64 = 32,
    }
    Engine[8] { class: u16 = 0, instance: u16 = 2, gt: u16 = 4 }
    EngineInfo[32] { engine: Engine = 0 }
    MemoryRegion[88] { class: u16 = 0, instance: u16 = 2, page_size: u32 = 4, size: u64 = 8, visible_size: u64 = 24 }
    Gt[96] {
        is_media: u16 = 0,
        tile: u16 = 2,
        id: u16 = 4,
        clock: u32 = 12,
        near_regions: u64 = 16,
        far_regions: u64 = 24,
        ip_major: u16 = 32,
        ip_minor: u16 = 34,
        ip_revision: u16 = 36,
    }
    /// Followed by its mask.
    TopologyMask[8] { kind: u16 = 2, bytes: u32 = 4 }
    EngineCycles[40] { engine: Engine = 0, clock: u32 = 8, width: u32 = 12, cycles: u64 = 16, cpu_time: u64 = 24 }
    FirmwareVersion[32] { major: u32 = 8, minor: u32 = 12 }

    GemCreate[56] { size: u64 = 8, handle: u32 = 28 }
    GemMmapOffset[40] { handle: u32 = 8, offset: u64 = 16 }
    VmCreate[32] { vm: u32 = 12 }
    VmBind[136] {
        vm: u32 = 8,
        count: u32 = 20,
        only_operation: BindOperation = 24,
        operations: u64 = 24,
        sync_count: u32 = 108,
        syncs: u64 = 112,
    }
    BindOperation[80] { handle: u32 = 8, offset: u64 = 16, length: u64 = 24, address: u64 = 32, kind: u32 = 40 }
    QueueCreate[48] { width: u16 = 8, placements: u16 = 10, vm: u32 = 12, queue: u32 = 20, engines: u64 = 24 }
    QueueProperty[40] { value: u64 = 16 }
    Exec[56] { queue: u32 = 8, sync_count: u32 = 12, syncs: u64 = 16, address: u64 = 24, batch_count: u16 = 32 }
    Sync[48] { kind: u32 = 8, flags: u32 = 12, handle: u32 = 16, point: u64 = 24 }
}

impl VmBind {
    /// Carries out the operations on `bindings`. `user_memory` makes a buffer of an address and a length in the program.
    pub fn apply<B>(
        &self,
        bindings: &mut Bindings<B>,
        mut buffer_of: impl FnMut(u32) -> Option<Arc<B>>,
        user_memory: impl Fn(u64, u64) -> Option<Arc<B>>,
    ) -> Result<()> {
        let operations = match self.count {
            1 => vec![self.only_operation],
            count => BindOperation::read_array(self.operations, count)?,
        };
        for BindOperation {
            handle,
            offset,
            length,
            address,
            kind,
        } in operations
        {
            let address = plain_address(address);
            let mut place = |buffer: Option<Arc<B>>, offset| match buffer {
                Some(buffer) => bindings.bind(Binding {
                    address,
                    length,
                    buffer,
                    offset,
                }),
                None => bindings.unbind(address, length),
            };
            match kind {
                // The holes of a sparse resource are mapped with no buffer.
                BIND_MAP => place(buffer_of(handle), offset),
                BIND_MAP_USERPTR => place(user_memory(offset, length), 0),
                BIND_UNMAP => place(None, 0),
                BIND_UNMAP_ALL => buffer_of(handle)
                    .iter()
                    .for_each(|buffer| bindings.unbind_buffer(buffer)),
                _ => {}
            }
        }
        Ok(())
    }
}
