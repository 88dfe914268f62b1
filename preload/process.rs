//! The state of this process, and the way of each request through the layers.

use std::cell::Cell;
use std::os::fd::{IntoRawFd, RawFd};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use crate::files::{self, FileId};
use crate::kernel::{Call, Kernel, RealKernel};
use crate::recorder::Recorder;
use crate::stand_in::{self, StandIn};
use crate::sys::{self, Errno, Result};
use crate::uapi::Request;

/// How often a wait on the stand-in looks whether another thread has ended it.
const WAIT_STEP: Duration = Duration::from_micros(200);

struct Process {
    recorder: Recorder,
    stand_in: StandIn,
}

static PROCESS: Mutex<Process> = Mutex::new(Process {
    recorder: Recorder::new(),
    stand_in: StandIn::new(),
});

thread_local! {
    /// The lock is held across a fork, so that the child gets the state whole and unlocked.
    static HELD_FOR_FORK: Cell<Option<MutexGuard<'static, Process>>> = const { Cell::new(None) };
}

fn lock() -> MutexGuard<'static, Process> {
    static FORK_HANDLERS: Once = Once::new();
    FORK_HANDLERS
        .call_once(|| sys::at_fork(before_fork, after_fork_in_parent, after_fork_in_child));
    PROCESS.lock().unwrap_or_else(PoisonError::into_inner)
}

extern "C" fn before_fork() {
    let _ = HELD_FOR_FORK.try_with(|held| held.set(PROCESS.lock().ok()));
}

extern "C" fn after_fork_in_parent() {
    let _ = HELD_FOR_FORK.try_with(Cell::take);
}

extern "C" fn after_fork_in_child() {
    if let Ok(Some(mut process)) = HELD_FOR_FORK.try_with(Cell::take) {
        process.recorder.disconnect();
    }
}

/// Handles a request, or gives `None` for one that should go to the kernel untouched.
pub fn ioctl(fd: RawFd, request: Request, address: u64) -> Option<Result<()>> {
    if !request.is_for_gpu() {
        return stand_in::token_ioctl(fd, request, address);
    }
    // Other requests may block for long, and must not do so under the lock.
    let is_ours = stand_in::is_active() || Recorder::may_watch(request);
    if !is_ours || files::gpu_node(fd).is_none() {
        return None;
    }
    loop {
        let result = lock().ioctl(fd, request, address);
        if result != Err(Errno::AGAIN) || !stand_in::is_active() {
            return Some(result);
        }
        thread::sleep(WAIT_STEP);
    }
}

pub fn open_stand_in(gpu: usize) -> Result<RawFd> {
    lock().stand_in.open(gpu).map(IntoRawFd::into_raw_fd)
}

impl Process {
    fn ioctl(&mut self, fd: RawFd, request: Request, address: u64) -> Result<()> {
        let file = match files::identify(fd).map_or_else(|| self.welcome(fd), Ok) {
            Ok(file) => file,
            Err(error) => {
                self.recorder.report_untracked_file(error);
                return sys::ioctl(fd, request, address);
            }
        };
        let kernel: &mut dyn Kernel = if stand_in::is_active() {
            &mut self.stand_in
        } else {
            &mut RealKernel
        };
        self.recorder.ioctl(
            Call {
                fd,
                file,
                request,
                address,
            },
            kernel,
        )
    }

    /// Marks a new file, and drops what was kept for those that the program has closed.
    fn welcome(&mut self, fd: RawFd) -> Result<FileId> {
        let open = files::open_files()?;
        self.recorder.keep_only(&open);
        self.stand_in.keep_only(&open);
        files::mark(fd, &open)
    }
}
