//! The stand-in's answers as the Xe driver.

use super::hardware::{self, XE_HP, XE_LPG, XE2};
use super::{GpuFile, add_handle};
use crate::bindings::Bindings;
use crate::kernel::Call;
use crate::protocol::Gpu;
use crate::sys::{self, Errno, Result};
use crate::uapi::xe::*;
use crate::uapi::{Layout, PAGE_BYTES, drm, engine_class};

pub fn ioctl(file: &mut GpuFile, call: Call) -> Result<()> {
    match call.request.number() {
        DEVICE_QUERY => call.answer(|query| answer_query(file.gpu, query)),
        GEM_CREATE => call.answer(|create: &mut GemCreate| {
            (create.handle, _) = file.create_buffer(create.size)?;
            Ok(())
        }),
        GEM_MMAP_OFFSET => call.answer(|request: &mut GemMmapOffset| {
            request.offset = file.buffer(request.handle)?.offset;
            Ok(())
        }),
        VM_CREATE => call.answer(|create: &mut VmCreate| {
            create.vm = add_handle(&mut file.vms, Bindings::default());
            Ok(())
        }),
        VM_DESTROY => file
            .vms
            .remove(&call.argument::<drm::Handle>()?.handle)
            .map(drop)
            .ok_or(Errno::NO_ENTRY),
        VM_BIND => {
            let request: VmBind = call.argument()?;
            let bindings = file.vms.get_mut(&request.vm).ok_or(Errno::INVALID)?;
            request.apply(
                bindings,
                |handle| file.buffers.get(&handle).cloned(),
                |_, _| None,
            )?;
            signal(file, request.syncs, request.sync_count)
        }
        EXEC_QUEUE_CREATE => call.answer(|create: &mut QueueCreate| {
            file.vms.get(&create.vm).ok_or(Errno::NO_ENTRY)?;
            create.queue = add_handle(&mut file.queues, ());
            Ok(())
        }),
        EXEC_QUEUE_DESTROY => file
            .queues
            .remove(&call.argument::<drm::Handle>()?.handle)
            .ok_or(Errno::NO_ENTRY),
        // The one property says whether the queue is banned for hanging the GPU.
        EXEC_QUEUE_GET_PROPERTY => call.answer(|property: &mut QueueProperty| {
            property.value = 0;
            Ok(())
        }),
        EXEC => {
            let request: Exec = call.argument()?;
            file.queues.get(&request.queue).ok_or(Errno::NO_ENTRY)?;
            signal(file, request.syncs, request.sync_count)
        }
        _ => Err(Errno::INVALID),
    }
}

fn signal(file: &GpuFile, syncs: u64, count: u32) -> Result<()> {
    for sync in Sync::read_array(syncs, count)? {
        match sync.kind {
            SYNC_USER_FENCE => return Err(Errno::NOT_SUPPORTED),
            _ if sync.flags & SYNC_SIGNAL == 0 => {}
            SYNC_TIMELINE => file.sync_objects.get(sync.handle)?.signal(sync.point),
            _ => file.sync_objects.get(sync.handle)?.signal(0),
        }
    }
    Ok(())
}

/// A query with no size asks for the size.
fn answer_query(gpu: &Gpu, request: &mut DeviceQuery) -> Result<()> {
    let is_sized = request.size != 0;
    let answer = match request.query {
        query::ENGINES => list(hardware::engines(gpu).into_iter().map(|class| EngineInfo {
            engine: Engine {
                class,
                instance: 0,
                gt: gt_of(gpu, class),
            },
        })),
        query::MEMORY_REGIONS => memory_regions(gpu),
        query::CONFIG => config(gpu),
        query::GT_LIST => gt_list(gpu),
        query::HWCONFIG => hardware::hwconfig(gpu).unwrap_or_default(),
        query::TOPOLOGY => topology(gpu),
        query::ENGINE_CYCLES if is_sized => engine_cycles(EngineCycles::read(request.data)?)?,
        query::ENGINE_CYCLES => EngineCycles::default().to_bytes(),
        query::FIRMWARE_VERSION => {
            let (major, minor) = hardware::GUC_VERSION;
            FirmwareVersion { major, minor }.to_bytes()
        }
        _ => return Err(Errno::INVALID),
    };
    if !is_sized {
        request.size = answer.len() as u32;
        Ok(())
    } else if request.size as usize == answer.len() {
        sys::write_memory(request.data, &answer)
    } else {
        Err(Errno::INVALID)
    }
}

fn list<T: Layout>(items: impl Iterator<Item = T>) -> Vec<u8> {
    let items: Vec<Vec<u8>> = items.map(|item| item.to_bytes()).collect();
    [
        ListHeader {
            count: items.len() as u32,
        }
        .to_bytes(),
        items.concat(),
    ]
    .concat()
}

/// From Meteor Lake on, the video engines form a GT of their own on the same tile.
fn gt_of(gpu: &Gpu, class: u16) -> u16 {
    (gpu.ip_version >= XE_LPG && matches!(class, engine_class::VIDEO | engine_class::VIDEO_ENHANCE))
        .into()
}

fn memory_regions(gpu: &Gpu) -> Vec<u8> {
    let system = MemoryRegion {
        page_size: PAGE_BYTES as u32,
        size: hardware::SYSTEM_MEMORY_BYTES,
        ..Default::default()
    };
    let size = hardware::local_memory_bytes(gpu);
    let local = MemoryRegion {
        class: 1,
        instance: 1,
        page_size: hardware::page_bytes(gpu) as u32,
        size,
        visible_size: size,
    };
    list([system, local].into_iter().filter(|region| region.size > 0))
}

fn config(gpu: &Gpu) -> Vec<u8> {
    const NORMAL_PRIORITY: u64 = 1;
    let config = Config {
        device: gpu.pci_id as u16,
        revision: gpu.revision as u16,
        has_local_memory: hardware::is_discrete(gpu).into(),
        alignment: hardware::page_bytes(gpu),
        address_bits: hardware::ADDRESS_BITS,
        highest_priority: NORMAL_PRIORITY,
    };
    [
        ListHeader {
            count: (Config::BYTES / u64::BYTES) as u32,
        }
        .to_bytes(),
        config.to_bytes(),
    ]
    .concat()
}

fn gt_list(gpu: &Gpu) -> Vec<u8> {
    const SYSTEM: u64 = 1 << 0;
    const LOCAL: u64 = 1 << 1;
    let (near_regions, far_regions) = if hardware::is_discrete(gpu) {
        (LOCAL, SYSTEM)
    } else {
        (SYSTEM, 0)
    };
    let common = Gt {
        clock: hardware::TIMESTAMP_HERTZ,
        near_regions,
        far_regions,
        ..Default::default()
    };
    let main = Gt {
        ip_major: (gpu.ip_version / 100) as u16,
        ip_minor: (gpu.ip_version % 100) as u16,
        ip_revision: gpu.revision as u16,
        ..common
    };
    let media = Gt {
        is_media: 1,
        id: gt_of(gpu, engine_class::VIDEO),
        ..common
    };
    list(
        [main]
            .into_iter()
            .chain((media.id != main.id).then_some(media)),
    )
}

fn topology(gpu: &Gpu) -> Vec<u8> {
    let eu_kind = if gpu.ip_version >= XE2 {
        topology::SIMD16_EUS_PER_CORE
    } else {
        topology::EUS_PER_CORE
    };
    let masks = [
        (topology::GEOMETRY_CORES, gpu.cores, 16),
        (
            topology::COMPUTE_CORES,
            if gpu.ip_version >= XE_HP {
                gpu.cores
            } else {
                0
            },
            16,
        ),
        (topology::L3_BANKS, gpu.cores, 8),
        (eu_kind, gpu.eus_per_core, 8),
    ];
    let entry = |(kind, count, bytes)| {
        [
            TopologyMask { kind, bytes }.to_bytes(),
            hardware::mask(count, bytes),
        ]
        .concat()
    };
    masks.map(entry).concat()
}

fn engine_cycles(request: EngineCycles) -> Result<Vec<u8>> {
    let cpu_time = sys::read_clock(request.clock)?.as_nanos() as u64;
    Ok(EngineCycles {
        width: 64,
        cycles: hardware::timestamp()?,
        cpu_time,
        ..request
    }
    .to_bytes())
}
