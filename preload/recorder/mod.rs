//! Watches a program's requests, and sends each submission to the command with the memory that it can reach.
//!
//! Every request goes to the kernel unchanged and gets the kernel's own result. Trouble here only makes a warning.

mod buffer;
mod i915;
mod link;
mod xe;

use std::sync::atomic::{AtomicU64, Ordering};

use crate::files::{FileId, PerFile};
use crate::kernel::{Call, Kernel};
use crate::protocol::Driver;
use crate::sys::{self, Errno, Result};
use crate::uapi::{Request, drm};
use buffer::{Buffer, Buffers};
use link::Link;

/// A number for a buffer, space or context that no other in this process has. The kernel uses its own again.
fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

pub struct Recorder {
    /// `None` is the file of another maker's GPU.
    files: PerFile<Option<GpuFile>>,
    has_reported_untracked_file: bool,
}

/// What is known of one open file of an Intel GPU.
struct GpuFile {
    link: Link,
    buffers: Buffers,
    driver: DriverState,
}

enum DriverState {
    I915(i915::State),
    Xe(xe::State),
}

impl Recorder {
    pub const fn new() -> Self {
        Self {
            files: PerFile::new(),
            has_reported_untracked_file: false,
        }
    }

    /// Whether a request with this number matters under either driver.
    pub fn may_watch(request: Request) -> bool {
        const SHARED: [u8; 5] = [
            drm::GEM_CLOSE,
            drm::GEM_OPEN,
            drm::PRIME_FD_TO_HANDLE,
            drm::MODE_CREATE_DUMB,
            drm::MODE_DESTROY_DUMB,
        ];
        [&SHARED[..], &i915::WATCHED, &xe::WATCHED]
            .iter()
            .any(|numbers| numbers.contains(&request.number()))
    }

    pub fn ioctl(&mut self, call: Call, kernel: &mut dyn Kernel) -> Result<()> {
        if !Self::may_watch(call.request) {
            return kernel.ioctl(call);
        }
        match self
            .files
            .entry(call.file)
            .or_insert_with(|| GpuFile::new(call, kernel))
        {
            Some(file) if !file.link.has_ended() => file.ioctl(call, kernel),
            _ => kernel.ioctl(call),
        }
    }

    pub fn keep_only(&mut self, open: &[FileId]) {
        self.files.retain(|file, _| open.contains(file));
    }

    /// Leaves the connections to the parent of a fork. This process makes its own if it submits.
    pub fn disconnect(&mut self) {
        self.files
            .values_mut()
            .flatten()
            .for_each(|file| file.link.disconnect());
    }

    pub fn report_untracked_file(&mut self, cause: Errno) {
        if !std::mem::replace(&mut self.has_reported_untracked_file, true) {
            Link::new(0).warn(&format!(
                "cannot keep track of an open GPU, so its work is left out: {cause}"
            ));
        }
    }
}

impl GpuFile {
    fn new(call: Call, kernel: &mut dyn Kernel) -> Option<Self> {
        let identified = match driver_of(call, kernel)? {
            Driver::I915 => {
                i915::State::new(call, kernel).map(|(id, state)| (id, DriverState::I915(state)))
            }
            Driver::Xe => {
                xe::State::new(call, kernel).map(|(id, state)| (id, DriverState::Xe(state)))
            }
        };
        match identified {
            Ok((pci_id, driver)) => Some(Self {
                link: Link::new(pci_id),
                buffers: Buffers::new(),
                driver,
            }),
            Err(cause) => {
                Link::new(0).warn(&format!(
                    "cannot identify an Intel GPU, so its work is left out: {cause}"
                ));
                None
            }
        }
    }

    fn ioctl(&mut self, call: Call, kernel: &mut dyn Kernel) -> Result<()> {
        // Memory is read before the GPU can change it, but only a submission that the kernel takes is recorded.
        let prepared = match &mut self.driver {
            DriverState::I915(state) => state.before(call, kernel, &self.buffers, &mut self.link),
            DriverState::Xe(state) => state.before(call, &mut self.link),
        };
        kernel.ioctl(call)?;
        if let Err(cause) = prepared.and_then(|()| self.after(call, kernel)) {
            let number = call.request.number();
            self.link.warn(&format!(
                "cannot follow request {number:#x} to the kernel, so work may be missing: {cause}"
            ));
        }
        Ok(())
    }

    /// Takes note of a request that has succeeded.
    fn after(&mut self, call: Call, kernel: &mut dyn Kernel) -> Result<()> {
        match call.request.number() {
            drm::GEM_CLOSE | drm::MODE_DESTROY_DUMB => {
                let closed = self.buffers.remove(&call.argument::<drm::Handle>()?.handle);
                // Under Xe a buffer stays bound, and alive, when its handle goes.
                if let (Some(buffer), DriverState::I915(state)) = (closed, &mut self.driver) {
                    state.unbind(&buffer);
                }
            }
            drm::GEM_OPEN => {
                let opened: drm::GemOpen = call.argument()?;
                self.buffers
                    .insert(opened.handle, Buffer::new(opened.handle, opened.size));
            }
            drm::MODE_CREATE_DUMB => {
                let created: drm::CreateDumb = call.argument()?;
                self.buffers
                    .insert(created.handle, Buffer::new(created.handle, created.size));
            }
            drm::PRIME_FD_TO_HANDLE => {
                let drm::HandleAndFd { handle, fd, .. } = call.argument()?;
                let size = sys::size_by_seeking(fd)?;
                // A buffer that the file already has keeps its handle.
                self.buffers
                    .entry(handle)
                    .or_insert_with(|| Buffer::new(handle, size));
            }
            _ => match &mut self.driver {
                DriverState::I915(state) => {
                    state.after(call, kernel, &mut self.buffers, &mut self.link)?
                }
                DriverState::Xe(state) => {
                    state.after(call, kernel, &mut self.buffers, &mut self.link)?
                }
            },
        }
        Ok(())
    }
}

fn driver_of(call: Call, kernel: &mut dyn Kernel) -> Option<Driver> {
    let mut name = [0; 16];
    let question = drm::Version {
        name_length: name.len() as u64,
        name: sys::address_of_mut(&mut name),
        ..Default::default()
    };
    let version = call.ask(kernel, drm::VERSION, question).ok()?;
    let name: &[u8] = name.get(..version.name_length as usize)?;
    [Driver::I915, Driver::Xe]
        .into_iter()
        .find(|driver| driver.name().as_bytes() == name)
}
