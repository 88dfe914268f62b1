//! Sync objects and sync files. Work is done the moment that it is submitted, so every fence is signalled.

use std::collections::BTreeMap;
use std::ffi::CStr;
use std::fs::{self, File};
use std::os::fd::{IntoRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::add_handle;
use crate::kernel::Call;
use crate::sys::{self, Errno, Result};
use crate::uapi::drm::*;
use crate::uapi::{Layout, Request};

const TOKEN_NAME: &CStr = c"aubscope token";
const NO_FILE: RawFd = -1;

/// A file that stands for a fence, a sync object or a shared buffer. Like a signalled fence, it always polls as ready.
pub fn new_token() -> Result<File> {
    sys::memory_file(TOKEN_NAME)
}

fn is_token(fd: RawFd) -> bool {
    let path = fs::read_link(format!("/proc/self/fd/{fd}")).unwrap_or_default();
    let name = path.as_os_str().as_bytes().strip_prefix(b"/memfd:");
    name.is_some_and(|name| name.starts_with(TOKEN_NAME.to_bytes()))
}

/// Answers a request about the fences of a token, or gives `None` for any other.
pub fn token_ioctl(fd: RawFd, request: Request, address: u64) -> Option<Result<()>> {
    let result_offset = match (request.family(), request.number()) {
        SYNC_FILE_MERGE => Some(MERGED_FD_OFFSET),
        DMA_BUF_EXPORT_SYNC_FILE => Some(EXPORTED_FD_OFFSET),
        DMA_BUF_SYNC | DMA_BUF_IMPORT_SYNC_FILE => None,
        _ => return None,
    };
    if !super::is_active() {
        return None;
    }
    // Mesa 25.0 presents in software with no shared buffer, and under Xe it crashes if these then fail.
    let is_ours = is_token(fd) || fd == NO_FILE;
    is_ours.then(|| match result_offset {
        Some(offset) => sys::write_memory(
            address.wrapping_add(offset),
            &new_token()?.into_raw_fd().to_bytes(),
        ),
        None => Ok(()),
    })
}

/// Holds 0 while it has no fence, and otherwise one more than its latest point. A binary object's point is 0.
#[derive(Default)]
pub struct SyncObject(AtomicU64);

impl SyncObject {
    pub fn signal(&self, point: u64) {
        self.0.fetch_max(point.saturating_add(1), Ordering::Relaxed);
    }

    fn reset(&self) {
        self.0.store(0, Ordering::Relaxed);
    }

    fn has_reached(&self, point: u64) -> bool {
        self.0.load(Ordering::Relaxed) > point
    }

    fn point(&self) -> u64 {
        self.0.load(Ordering::Relaxed).saturating_sub(1)
    }
}

/// A file's sync objects, by handle.
#[derive(Default)]
pub struct SyncObjects(BTreeMap<u32, Arc<SyncObject>>);

impl SyncObjects {
    pub fn get(&self, handle: u32) -> Result<&Arc<SyncObject>> {
        self.0.get(&handle).ok_or(Errno::NO_ENTRY)
    }

    pub fn add(&mut self, object: Arc<SyncObject>) -> u32 {
        add_handle(&mut self.0, object)
    }

    /// Answers a request, or gives `None` for one that is not about these. A wait that must go on fails with `AGAIN`.
    pub fn ioctl(&mut self, call: Call) -> Option<Result<()>> {
        Some(match call.request.number() {
            SYNCOBJ_CREATE => call.answer(|create: &mut SyncobjCreate| {
                let object = SyncObject::default();
                if create.flags & SYNCOBJ_CREATE_SIGNALED != 0 {
                    object.signal(0);
                }
                create.handle = self.add(Arc::new(object));
                Ok(())
            }),
            SYNCOBJ_DESTROY => call.argument().and_then(|Handle { handle }| {
                self.0.remove(&handle).map(drop).ok_or(Errno::INVALID)
            }),
            SYNCOBJ_RESET => self.for_each_binary(call, SyncObject::reset),
            SYNCOBJ_SIGNAL => self.for_each_binary(call, |object| object.signal(0)),
            SYNCOBJ_TIMELINE_SIGNAL => self.signal_points(call),
            SYNCOBJ_QUERY => self.query_points(call),
            SYNCOBJ_TRANSFER => call.argument().and_then(|transfer: SyncobjTransfer| {
                self.get(transfer.destination)?
                    .signal(transfer.destination_point);
                Ok(())
            }),
            SYNCOBJ_WAIT => call.answer(|wait: &mut SyncobjWait| {
                let awaited = self.with_points(wait.handles, 0, wait.count)?;
                wait.first_signaled = first_signaled(&awaited, wait.flags, wait.deadline)?;
                Ok(())
            }),
            SYNCOBJ_TIMELINE_WAIT => call.answer(|wait: &mut SyncobjTimelineWait| {
                let awaited = self.with_points(wait.handles, wait.points, wait.count)?;
                wait.first_signaled = first_signaled(&awaited, wait.flags, wait.deadline)?;
                Ok(())
            }),
            _ => return None,
        })
    }

    /// Reads an array of handles and one of points. With no array of points, each is 0.
    fn with_points(
        &self,
        handles: u64,
        points: u64,
        count: u32,
    ) -> Result<Vec<(&SyncObject, u64)>> {
        let handles = u32::read_array(handles, count)?;
        let points = if points == 0 {
            vec![0; handles.len()]
        } else {
            u64::read_array(points, count)?
        };
        handles
            .into_iter()
            .zip(points)
            .map(|(handle, point)| Ok((&**self.get(handle)?, point)))
            .collect()
    }

    fn for_each_binary(&self, call: Call, action: impl Fn(&SyncObject)) -> Result<()> {
        let SyncobjArray { handles, count } = call.argument()?;
        self.with_points(handles, 0, count)?
            .into_iter()
            .for_each(|(object, _)| action(object));
        Ok(())
    }

    fn signal_points(&self, call: Call) -> Result<()> {
        let SyncobjTimelineArray {
            handles,
            points,
            count,
        } = call.argument()?;
        self.with_points(handles, points, count)?
            .into_iter()
            .for_each(|(object, point)| object.signal(point));
        Ok(())
    }

    fn query_points(&self, call: Call) -> Result<()> {
        let SyncobjTimelineArray {
            handles,
            points,
            count,
        } = call.argument()?;
        let objects = self.with_points(handles, 0, count)?;
        let bytes: Vec<u8> = objects
            .iter()
            .flat_map(|(object, _)| object.point().to_ne_bytes())
            .collect();
        sys::write_memory(points, &bytes)
    }
}

/// The index of the first object that has reached its point, once the wait is over.
fn first_signaled(awaited: &[(&SyncObject, u64)], flags: u32, deadline: i64) -> Result<u32> {
    let is_reached = |(object, point): &(&SyncObject, u64)| object.has_reached(*point);
    let are_all_reached = awaited.iter().all(is_reached);
    if !are_all_reached && flags & (SYNCOBJ_WAIT_FOR_SUBMIT | SYNCOBJ_WAIT_AVAILABLE) == 0 {
        return Err(Errno::INVALID);
    }
    match awaited.iter().position(is_reached) {
        Some(first) if are_all_reached || flags & SYNCOBJ_WAIT_ALL == 0 => Ok(first as u32),
        None if are_all_reached => Ok(0),
        _ if sys::read_clock(sys::MONOTONIC_CLOCK)?.as_nanos() as i64 >= deadline => {
            Err(Errno::TIMED_OUT)
        }
        _ => Err(Errno::AGAIN),
    }
}
