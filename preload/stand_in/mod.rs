//! Answers in place of the kernel's i915 or Xe driver, for a GPU that is not there.
//!
//! It runs nothing: a submission is done at once, and leaves memory as it was. It knows nothing of the recorder.

mod fences;
mod hardware;
mod i915;
mod memory;
pub mod paths;
mod xe;

use std::collections::BTreeMap;
use std::fs::File;
use std::mem;
use std::os::fd::{AsRawFd, IntoRawFd, RawFd};
use std::sync::Arc;

use crate::bindings::Bindings;
use crate::files::{FileId, PerFile};
use crate::kernel::{Call, Kernel};
use crate::protocol::{Driver, Gpu};
use crate::sys::{self, Errno, Result, Status};
use crate::uapi::{Request, drm};
pub use fences::token_ioctl;
use fences::{SyncObject, SyncObjects};
use memory::{Buffer, Memory};

pub fn is_active() -> bool {
    !hardware::gpus().is_empty()
}

pub struct StandIn {
    /// By the GPU's number.
    memories: BTreeMap<usize, Arc<Memory>>,
    files: PerFile<GpuFile>,
    /// What each exported descriptor stands for, by its identity. It may be imported at any time, so it is kept.
    exported: BTreeMap<(u64, u64), Exported>,
}

enum Exported {
    Buffer(Arc<Buffer>),
    SyncObject(Arc<SyncObject>),
}

/// One open file of a GPU.
struct GpuFile {
    gpu: &'static Gpu,
    memory: Arc<Memory>,
    buffers: BTreeMap<u32, Arc<Buffer>>,
    sync_objects: SyncObjects,
    /// Under Xe, a binding keeps its buffer alive. Under i915 these stay empty.
    vms: BTreeMap<u32, Bindings<Buffer>>,
    /// The contexts of i915, or the queues of Xe.
    queues: BTreeMap<u32, ()>,
}

/// Files `value` under a free handle. As in the kernel, handles start from 1 and are used again.
fn add_handle<T>(table: &mut BTreeMap<u32, T>, value: T) -> u32 {
    let handle = table.last_key_value().map_or(1, |(last, _)| last + 1);
    table.insert(handle, value);
    handle
}

impl StandIn {
    pub const fn new() -> Self {
        Self {
            memories: BTreeMap::new(),
            files: PerFile::new(),
            exported: BTreeMap::new(),
        }
    }

    pub fn open(&mut self, gpu: usize) -> Result<File> {
        if !self
            .memories
            .get(&gpu)
            .is_some_and(|memory| memory.is_open())
        {
            // The old descriptor is no longer ours to close.
            mem::forget(self.memories.insert(gpu, Memory::new(gpu)?));
        }
        self.memories[&gpu].open()
    }

    pub fn keep_only(&mut self, open: &[FileId]) {
        self.files.retain(|file, _| open.contains(file));
    }

    fn new_file(&self, fd: RawFd) -> Option<GpuFile> {
        let gpu = paths::gpu_of(&Status::of(fd).ok()?)?;
        Some(GpuFile {
            gpu: hardware::gpus().get(gpu)?,
            memory: Arc::clone(self.memories.get(&gpu)?),
            buffers: BTreeMap::new(),
            sync_objects: SyncObjects::default(),
            vms: BTreeMap::new(),
            queues: BTreeMap::new(),
        })
    }
}

impl Kernel for StandIn {
    fn ioctl(&mut self, call: Call) -> Result<()> {
        if !self.files.contains_key(&call.file) {
            self.files
                .insert(call.file, self.new_file(call.fd).ok_or(Errno::NO_DEVICE)?);
        }
        let file = self.files.get_mut(&call.file).ok_or(Errno::NO_DEVICE)?;
        match call.request.number() {
            drm::VERSION => call.answer(|version| describe(file.gpu.driver, version)),
            drm::GET_CAP => call.answer(capability),
            drm::GEM_CLOSE => file
                .buffers
                .remove(&call.argument::<drm::Handle>()?.handle)
                .map(drop)
                .ok_or(Errno::INVALID),
            drm::PRIME_HANDLE_TO_FD | drm::SYNCOBJ_HANDLE_TO_FD => {
                call.answer(|request: &mut drm::HandleAndFd| {
                    let token = fences::new_token()?;
                    if let Some(exported) = file.export(call.request, *request, &token)? {
                        self.exported
                            .insert(Status::of(token.as_raw_fd())?.identity(), exported);
                    }
                    request.fd = token.into_raw_fd();
                    Ok(())
                })
            }
            drm::PRIME_FD_TO_HANDLE | drm::SYNCOBJ_FD_TO_HANDLE => {
                call.answer(|request: &mut drm::HandleAndFd| {
                    let exported = self.exported.get(&Status::of(request.fd)?.identity());
                    request.handle = file.import(call.request, *request, exported)?;
                    Ok(())
                })
            }
            _ => file
                .sync_objects
                .ioctl(call)
                .unwrap_or_else(|| match file.gpu.driver {
                    Driver::I915 => i915::ioctl(file, call),
                    Driver::Xe => xe::ioctl(file, call),
                }),
        }
    }
}

impl GpuFile {
    fn buffer(&self, handle: u32) -> Result<&Arc<Buffer>> {
        self.buffers.get(&handle).ok_or(Errno::NO_ENTRY)
    }

    /// Gives the new buffer's handle and size.
    fn create_buffer(&mut self, size: u64) -> Result<(u32, u64)> {
        let buffer = self.memory.allocate(size)?;
        let size = buffer.size;
        Ok((add_handle(&mut self.buffers, buffer), size))
    }

    /// What `token` is to stand for. A sync file needs no record, since its fence is signalled.
    fn export(
        &self,
        request: Request,
        argument: drm::HandleAndFd,
        token: &File,
    ) -> Result<Option<Exported>> {
        if request.number() == drm::PRIME_HANDLE_TO_FD {
            let buffer = self.buffer(argument.handle)?;
            token.set_len(buffer.size)?;
            return Ok(Some(Exported::Buffer(Arc::clone(buffer))));
        }
        let object = self.sync_objects.get(argument.handle)?;
        Ok((argument.flags & drm::SYNCOBJ_SYNC_FILE == 0)
            .then(|| Exported::SyncObject(Arc::clone(object))))
    }

    fn import(
        &mut self,
        request: Request,
        argument: drm::HandleAndFd,
        exported: Option<&Exported>,
    ) -> Result<u32> {
        match (request.number(), exported) {
            (drm::PRIME_FD_TO_HANDLE, Some(Exported::Buffer(buffer)))
                if Arc::ptr_eq(&buffer.memory, &self.memory) =>
            {
                let known = self
                    .buffers
                    .iter()
                    .find(|(_, known)| Arc::ptr_eq(known, buffer));
                let handle = known.map(|(handle, _)| *handle);
                Ok(handle.unwrap_or_else(|| add_handle(&mut self.buffers, Arc::clone(buffer))))
            }
            (drm::SYNCOBJ_FD_TO_HANDLE, _) if argument.flags & drm::SYNCOBJ_SYNC_FILE != 0 => {
                self.sync_objects.get(argument.handle)?.signal(0);
                Ok(argument.handle)
            }
            (drm::SYNCOBJ_FD_TO_HANDLE, Some(Exported::SyncObject(object))) => {
                Ok(self.sync_objects.add(Arc::clone(object)))
            }
            _ => Err(Errno::INVALID),
        }
    }
}

fn describe(driver: Driver, version: &mut drm::Version) -> Result<()> {
    let copy = |text: &str, address, room: &mut u64| {
        let room = mem::replace(room, text.len() as u64);
        sys::write_memory(address, &text.as_bytes()[..text.len().min(room as usize)])
    };
    (version.major, version.minor) = if driver == Driver::I915 {
        (1, 6)
    } else {
        (1, 1)
    };
    copy(driver.name(), version.name, &mut version.name_length)?;
    copy("0", version.date, &mut version.date_length)?;
    copy(
        "aubscope stand-in",
        version.description,
        &mut version.description_length,
    )
}

fn capability(request: &mut drm::GetCap) -> Result<()> {
    request.value = match request.capability {
        drm::CAP_PRIME => drm::PRIME_IMPORT_AND_EXPORT,
        drm::CAP_TIMESTAMP_MONOTONIC | drm::CAP_SYNCOBJ | drm::CAP_SYNCOBJ_TIMELINE => 1,
        _ => return Err(Errno::NOT_SUPPORTED),
    };
    Ok(())
}
