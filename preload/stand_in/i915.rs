//! The stand-in's answers as the i915 driver.

use std::os::fd::IntoRawFd;
use std::sync::atomic::Ordering;

use super::hardware::{self, GEN12, XE_HP, XE_LPG};
use super::{GpuFile, add_handle, fences};
use crate::bindings::Bindings;
use crate::kernel::Call;
use crate::protocol::Gpu;
use crate::sys::{self, Errno, Result};
use crate::uapi::i915::*;
use crate::uapi::{self, Layout, drm, engine_class};

const APERTURE_BYTES: u64 = 4 << 30;

pub fn ioctl(file: &mut GpuFile, call: Call) -> Result<()> {
    match call.request.number() {
        GETPARAM => {
            let GetParam {
                param,
                value_address,
            } = call.argument()?;
            sys::write_memory(value_address, &parameter(file.gpu, param)?.to_bytes())
        }
        QUERY => answer_queries(file.gpu, call.argument()?),
        GEM_GET_APERTURE => set(
            call,
            GemAperture {
                size: APERTURE_BYTES,
                available: APERTURE_BYTES,
            },
        ),
        REG_READ => set(
            call,
            RegRead {
                value: hardware::timestamp()?,
            },
        ),
        GET_RESET_STATS => set(call, ResetStats::default()),
        GEM_THROTTLE => Ok(()),
        GEM_VM_CREATE => set(
            call,
            VmControl {
                vm: add_handle(&mut file.vms, Bindings::default()),
            },
        ),
        GEM_VM_DESTROY => file
            .vms
            .remove(&call.argument::<VmControl>()?.vm)
            .map(drop)
            .ok_or(Errno::NO_ENTRY),
        GEM_CONTEXT_CREATE => call.answer(|create| create_context(file, create)),
        GEM_CONTEXT_DESTROY => file
            .queues
            .remove(&call.argument::<drm::Handle>()?.handle)
            .ok_or(Errno::NO_ENTRY),
        GEM_CONTEXT_GETPARAM => call.answer(|request| get_context_param(file, request)),
        GEM_CONTEXT_SETPARAM => check_context_param(call.argument()?),
        GEM_EXECBUFFER2 => execute(file, call),
        _ => buffer_ioctl(file, call),
    }
}

fn buffer_ioctl(file: &mut GpuFile, call: Call) -> Result<()> {
    // Later GPUs have no fence registers to untile with.
    let has_tiling = file.gpu.ip_version < XE_HP && !hardware::is_discrete(file.gpu);
    match call.request.number() {
        GEM_CREATE | GEM_CREATE_EXT => call.answer(|create: &mut GemCreate| {
            (create.handle, create.size) = file.create_buffer(create.size)?;
            Ok(())
        }),
        // The range of the file that this takes is never touched, and so costs nothing.
        GEM_USERPTR => call.answer(|create: &mut GemUserptr| {
            (create.handle, _) = file.create_buffer(create.size)?;
            Ok(())
        }),
        GEM_MMAP_OFFSET => call.answer(|request: &mut GemMmapOffset| {
            request.offset = file.buffer(request.handle)?.offset;
            let is_allowed = (request.flags == MMAP_FIXED) == hardware::is_discrete(file.gpu);
            is_allowed.then_some(()).ok_or(Errno::NO_DEVICE)
        }),
        GEM_SET_TILING | GEM_GET_TILING if !has_tiling => Err(Errno::NOT_SUPPORTED),
        GEM_SET_TILING => call.answer(|request: &mut GemSetTiling| {
            file.buffer(request.handle)?
                .tiling
                .store(request.tiling, Ordering::Relaxed);
            request.swizzle = 0;
            Ok(())
        }),
        GEM_GET_TILING => {
            let handle = call.argument::<GemGetTiling>()?.handle;
            let tiling = file.buffer(handle)?.tiling.load(Ordering::Relaxed);
            set(
                call,
                GemGetTiling {
                    handle,
                    tiling,
                    ..Default::default()
                },
            )
        }
        GEM_BUSY => set(call, GemBusy { busy: 0 }),
        GEM_MADVISE => set(call, GemMadvise { retained: 1 }),
        GEM_WAIT | GEM_SET_DOMAIN | GEM_SET_CACHING => file
            .buffer(call.argument::<drm::Handle>()?.handle)
            .map(drop),
        _ => Err(Errno::INVALID),
    }
}

/// Answers with the fields that `value` names.
fn set<T: Layout>(call: Call, value: T) -> Result<()> {
    call.answer(|argument| {
        *argument = value;
        Ok(())
    })
}

fn parameter(gpu: &Gpu, param: u32) -> Result<u32> {
    const FULL_PPGTT: u32 = 2;
    const WITH_MMAP_OFFSET: u32 = 4;
    const WITH_PRIORITIES_AND_PREEMPTION: u32 = 0b111;
    Ok(match param {
        param::CHIPSET_ID => gpu.pci_id,
        param::REVISION => gpu.revision,
        param::HAS_LLC => (gpu.ip_version < XE_LPG && !hardware::is_discrete(gpu)).into(),
        param::HAS_ALIASING_PPGTT => FULL_PPGTT,
        param::SUBSLICE_TOTAL => gpu.cores,
        param::EU_TOTAL => gpu.cores * gpu.eus_per_core,
        param::MMAP_GTT_VERSION => WITH_MMAP_OFFSET,
        param::HAS_SCHEDULER => WITH_PRIORITIES_AND_PREEMPTION,
        param::HAS_CONTEXT_ISOLATION => hardware::engines(gpu).iter().map(|class| 1 << class).sum(),
        param::CS_TIMESTAMP_FREQUENCY => hardware::TIMESTAMP_HERTZ,
        _ if param::ALWAYS_PRESENT.contains(&param) => 1,
        _ => return Err(Errno::INVALID),
    })
}

/// Each item gets its answer's length, or a negative error. One that has made room also gets the answer.
fn answer_queries(gpu: &Gpu, Query { count, items }: Query) -> Result<()> {
    for (mut item, index) in QueryItem::read_array(items, count)?.into_iter().zip(0..) {
        item.length = match query_answer(gpu, item.id) {
            Some(answer) if item.length == 0 => answer.len() as i32,
            Some(answer) if item.length >= answer.len() as i32 => {
                sys::write_memory(item.data, &answer)?;
                answer.len() as i32
            }
            _ => -Errno::INVALID.0,
        };
        sys::write_memory(items + index * QueryItem::BYTES as u64, &item.to_bytes())?;
    }
    Ok(())
}

fn query_answer(gpu: &Gpu, id: u64) -> Option<Vec<u8>> {
    match id {
        query::TOPOLOGY => Some(topology(gpu)),
        query::GEOMETRY_SUBSLICES if gpu.ip_version >= XE_HP => Some(topology(gpu)),
        query::ENGINES => Some(list(hardware::engines(gpu).into_iter().map(|class| {
            EngineInfo {
                engine: Engine { class, instance: 0 },
                capabilities: if class == engine_class::VIDEO {
                    VIDEO_CAPABILITY_HEVC
                } else {
                    0
                },
            }
        }))),
        query::MEMORY_REGIONS => {
            let sizes = [
                hardware::SYSTEM_MEMORY_BYTES,
                hardware::local_memory_bytes(gpu),
            ];
            let region = |(size, class)| MemoryRegion {
                class,
                size,
                free: size,
                visible_size: size,
                visible_free: size,
            };
            Some(list(
                sizes
                    .into_iter()
                    .zip(0..)
                    .filter(|(size, _)| *size > 0)
                    .map(region),
            ))
        }
        query::HWCONFIG => hardware::hwconfig(gpu),
        query::GUC_SUBMISSION_VERSION if gpu.ip_version >= GEN12 => {
            let (major, minor) = hardware::GUC_VERSION;
            Some(GucVersion { major, minor }.to_bytes())
        }
        _ => None,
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

/// One slice, with a mask of its cores and a mask of each core's EUs.
fn topology(gpu: &Gpu) -> Vec<u8> {
    let slices = hardware::mask(1, 1);
    let cores = hardware::mask(gpu.cores, gpu.cores.div_ceil(8));
    let eus = hardware::mask(gpu.eus_per_core, gpu.eus_per_core.div_ceil(8));
    let header = Topology {
        slices: 1,
        subslices: gpu.cores as u16,
        eus_per_subslice: gpu.eus_per_core as u16,
        subslice_offset: slices.len() as u16,
        subslice_stride: cores.len() as u16,
        eu_offset: (slices.len() + cores.len()) as u16,
        eu_stride: eus.len() as u16,
    };
    [
        header.to_bytes(),
        slices,
        cores,
        eus.repeat(gpu.cores as usize),
    ]
    .concat()
}

fn create_context(file: &mut GpuFile, create: &mut ContextCreate) -> Result<()> {
    if create.flags & CONTEXT_USE_EXTENSIONS != 0 {
        for (_, address) in uapi::extensions(create.extensions)? {
            check_context_param(SetParamExtension::read(address)?.param)?;
        }
    }
    create.context = add_handle(&mut file.queues, ());
    Ok(())
}

fn check_context_param(request: ContextParam) -> Result<()> {
    let asks_for_protection =
        request.param == context_param::PROTECTED_CONTENT && request.value != 0;
    if asks_for_protection {
        Err(Errno::NO_DEVICE)
    } else {
        Ok(())
    }
}

fn get_context_param(file: &mut GpuFile, request: &mut ContextParam) -> Result<()> {
    request.value = match request.param {
        context_param::GTT_SIZE => 1 << hardware::ADDRESS_BITS,
        context_param::VM => add_handle(&mut file.vms, Bindings::default()).into(),
        _ => return Err(Errno::INVALID),
    };
    Ok(())
}

fn execute(file: &GpuFile, call: Call) -> Result<()> {
    let request: Execbuffer = call.argument()?;
    if request.context != 0 && !file.queues.contains_key(&request.context) {
        return Err(Errno::NO_ENTRY);
    }
    for object in ExecObject::read_array(request.objects, request.object_count)? {
        file.buffer(object.handle)?;
        // The stand-in picks no addresses. Drivers for these GPUs pick their own.
        if object.flags & OBJECT_PINNED == 0 || object.relocation_count > 0 {
            return Err(Errno::INVALID);
        }
    }
    for (fence, point) in fences_of(&request)? {
        if fence.flags & FENCE_SIGNAL != 0 {
            file.sync_objects.get(fence.handle)?.signal(point);
        }
    }
    if request.flags & exec::FENCE_OUT != 0 {
        set(
            call,
            Execbuffer {
                out_fence: fences::new_token()?.into_raw_fd(),
                ..request
            },
        )?;
    }
    Ok(())
}

/// The sync objects of a submission, each with its point.
fn fences_of(request: &Execbuffer) -> Result<Vec<(ExecFence, u64)>> {
    let mut all = Vec::new();
    if request.flags & exec::FENCE_ARRAY != 0 {
        let fences = ExecFence::read_array(request.fences_or_extensions, request.fence_count)?;
        all.extend(fences.into_iter().map(|fence| (fence, 0)));
    }
    if request.flags & exec::USE_EXTENSIONS != 0 {
        for (name, address) in uapi::extensions(request.fences_or_extensions)? {
            if name == EXEC_EXTENSION_TIMELINE_FENCES {
                let TimelineFences {
                    count,
                    fences,
                    points,
                } = TimelineFences::read(address)?;
                all.extend(
                    ExecFence::read_array(fences, count)?
                        .into_iter()
                        .zip(u64::read_array(points, count)?),
                );
            }
        }
    }
    Ok(all)
}
