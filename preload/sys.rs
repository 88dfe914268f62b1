//! The calls into the C library that the standard library lacks. The numbers are those of Linux on x86-64.

use std::ffi::{CStr, c_char, c_int, c_long, c_void};
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use crate::uapi::Request;

/// An error number of the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub c_int);

pub type Result<T> = std::result::Result<T, Errno>;

impl Errno {
    pub const NO_ENTRY: Self = Self(2);
    pub const INTERRUPTED: Self = Self(4);
    pub const AGAIN: Self = Self(11);
    pub const NO_MEMORY: Self = Self(12);
    pub const BAD_ADDRESS: Self = Self(14);
    pub const NO_DEVICE: Self = Self(19);
    pub const INVALID: Self = Self(22);
    pub const NO_FUNCTION: Self = Self(38);
    pub const TIMED_OUT: Self = Self(62);
    pub const NOT_SUPPORTED: Self = Self(95);

    pub fn last() -> Self {
        io::Error::last_os_error().into()
    }

    /// Makes this the calling thread's `errno`.
    pub fn set(self) {
        // SAFETY: The C library gives each thread a valid place for its `errno`.
        unsafe { *__errno_location() = self.0 };
    }
}

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        error.raw_os_error().map_or(Self::INVALID, Self)
    }
}

impl std::fmt::Display for Errno {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        io::Error::from_raw_os_error(self.0).fmt(f)
    }
}

// SAFETY: These are the C library's prototypes. Those marked safe take no pointer.
unsafe extern "C" {
    safe fn __errno_location() -> *mut c_int;
    fn syscall(number: c_long, ...) -> c_long;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    safe fn pthread_atfork(
        before: extern "C" fn(),
        parent: extern "C" fn(),
        child: extern "C" fn(),
    ) -> c_int;
}

const FSTAT: c_long = 5;
const LSEEK: c_long = 8;
const MMAP: c_long = 9;
const MUNMAP: c_long = 11;
const IOCTL: c_long = 16;
const PREAD: c_long = 17;
const PWRITE: c_long = 18;
const SENDTO: c_long = 44;
const FCNTL: c_long = 72;
const CLOCK_GETTIME: c_long = 228;
const FALLOCATE: c_long = 285;
const PROCESS_VM_READV: c_long = 310;
const PROCESS_VM_WRITEV: c_long = 311;
const MEMFD_CREATE: c_long = 319;

/// Makes a system call.
///
/// # Safety
///
/// The call must not change memory or close a file that Rust code owns, unless the caller has the right to.
unsafe fn call<const N: usize>(number: c_long, arguments: [u64; N]) -> Result<u64> {
    let mut all = [0; 6];
    all[..N].copy_from_slice(&arguments);
    // SAFETY: The caller vouches for the call, and the kernel checks each address.
    let result = unsafe { syscall(number, all[0], all[1], all[2], all[3], all[4], all[5]) };
    u64::try_from(result).map_err(|_| Errno::last())
}

/// Where `items` lie, for the kernel to read.
pub fn address_of<T>(items: &[T]) -> u64 {
    items.as_ptr().expose_provenance() as u64
}

/// Where `items` lie, for the kernel to write.
pub fn address_of_mut<T>(items: &mut [T]) -> u64 {
    items.as_mut_ptr().expose_provenance() as u64
}

/// The definition of a function that this library hides, or null.
pub fn next_definition(name: &CStr) -> *mut c_void {
    const RTLD_NEXT: *mut c_void = std::ptr::without_provenance_mut(usize::MAX);
    // SAFETY: The name ends in a NUL.
    unsafe { dlsym(RTLD_NEXT, name.as_ptr()) }
}

pub fn at_fork(before: extern "C" fn(), in_parent: extern "C" fn(), in_child: extern "C" fn()) {
    pthread_atfork(before, in_parent, in_child);
}

/// Hands a request to the real kernel.
pub fn ioctl(fd: RawFd, request: Request, argument: u64) -> Result<()> {
    // SAFETY: The argument is either the program's own, or a buffer of the size that the request states.
    unsafe { call(IOCTL, [fd as u64, request.0.into(), argument]) }.map(drop)
}

/// Reads the program's memory through the kernel, so that a bad address is an error and no crash.
pub fn read_memory(address: u64, bytes: &mut [u8]) -> Result<()> {
    copy_memory(
        PROCESS_VM_READV,
        address_of_mut(bytes),
        address,
        bytes.len(),
    )
}

/// Writes where a request has asked for its answer, as the kernel would.
pub fn write_memory(address: u64, bytes: &[u8]) -> Result<()> {
    copy_memory(PROCESS_VM_WRITEV, address_of(bytes), address, bytes.len())
}

fn copy_memory(direction: c_long, ours: u64, theirs: u64, length: usize) -> Result<()> {
    let (process, length) = (std::process::id().into(), length as u64);
    let (ours, theirs) = ([ours, length], [theirs, length]);
    // SAFETY: A read fills a borrowed buffer. A write goes where the maker of a request allowed the kernel to write.
    let copied = unsafe {
        call(
            direction,
            [process, address_of(&ours), 1, address_of(&theirs), 1, 0],
        )
    }?;
    (copied == length).then_some(()).ok_or(Errno::BAD_ADDRESS)
}

/// Reads any mapped memory by way of the file `scratch`.
///
/// [`read_memory`] cannot reach a device's memory, and a plain read raises `SIGBUS` where the CPU has no access to it.
pub fn read_mapped(scratch: &File, address: u64, bytes: &mut [u8]) -> Result<()> {
    let (fd, length) = (scratch.as_raw_fd() as u64, bytes.len() as u64);
    // SAFETY: The first call only reads memory, and the second fills a borrowed buffer.
    let is_whole = unsafe {
        call(PWRITE, [fd, address, length, 0])? == length
            && call(PREAD, [fd, address_of_mut(bytes), length, 0])? == length
    };
    is_whole.then_some(()).ok_or(Errno::BAD_ADDRESS)
}

/// A part of a file, mapped for reading. No Rust reference ever points into it.
pub struct Mapping {
    address: u64,
    length: u64,
}

impl Mapping {
    pub fn new(fd: RawFd, offset: u64, length: u64) -> Result<Self> {
        const READ: u64 = 1;
        const SHARED: u64 = 1;
        // SAFETY: The kernel picks an address that is free.
        let address = unsafe { call(MMAP, [0, length, READ, SHARED, fd as u64, offset]) }?;
        Ok(Self { address, length })
    }

    pub fn address(&self) -> u64 {
        self.address
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: This range was mapped by `new`, and nothing refers to it.
        let _ = unsafe { call(MUNMAP, [self.address, self.length]) };
    }
}

/// A file that lives in memory and has no path.
pub fn memory_file(name: &CStr) -> Result<File> {
    const CLOSE_ON_EXEC: u64 = 1;
    // SAFETY: The name ends in a NUL, and nothing else owns the new descriptor.
    unsafe {
        let fd = call(MEMFD_CREATE, [address_of(name.to_bytes()), CLOSE_ON_EXEC])?;
        Ok(File::from_raw_fd(fd as RawFd))
    }
}

/// Frees a range of a memory file, which then reads as zeros.
pub fn punch_hole(file: &File, offset: u64, length: u64) -> Result<()> {
    const PUNCH_AND_KEEP_SIZE: u64 = 3;
    // SAFETY: No Rust reference points into the file.
    unsafe {
        call(
            FALLOCATE,
            [file.as_raw_fd() as u64, PUNCH_AND_KEEP_SIZE, offset, length],
        )
    }
    .map(drop)
}

/// The size of a shared buffer, which it tells only to a seek.
pub fn size_by_seeking(fd: RawFd) -> Result<u64> {
    const FROM_START: u64 = 0;
    const FROM_END: u64 = 2;
    // SAFETY: A seek touches no memory.
    unsafe {
        let size = call(LSEEK, [fd as u64, 0, FROM_END])?;
        call(LSEEK, [fd as u64, 0, FROM_START]).and(Ok(size))
    }
}

/// The signal that an open file would send for asynchronous input, from 0 to 64.
pub fn io_signal(fd: RawFd) -> Result<u8> {
    const GET_SIGNAL: u64 = 11;
    // SAFETY: This command touches no memory.
    unsafe { call(FCNTL, [fd as u64, GET_SIGNAL]) }.map(|signal| signal as u8)
}

pub fn set_io_signal(fd: RawFd, signal: u8) -> Result<()> {
    const SET_SIGNAL: u64 = 10;
    // SAFETY: This command touches no memory.
    unsafe { call(FCNTL, [fd as u64, SET_SIGNAL, signal.into()]) }.map(drop)
}

/// Sends all of `bytes`. A peer that has gone is an error, and raises no `SIGPIPE` in the program.
pub fn send(socket: &UnixStream, mut bytes: &[u8]) -> Result<()> {
    const NO_SIGNAL: u64 = 0x4000;
    while !bytes.is_empty() {
        let arguments = [
            socket.as_raw_fd() as u64,
            address_of(bytes),
            bytes.len() as u64,
            NO_SIGNAL,
        ];
        // SAFETY: The call only reads memory.
        match unsafe { call(SENDTO, arguments) } {
            Ok(sent) => bytes = &bytes[sent as usize..],
            Err(Errno::INTERRUPTED) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

pub const MONOTONIC_CLOCK: u32 = 1;

pub fn read_clock(clock: u32) -> Result<Duration> {
    let mut time = [0_u64; 2];
    // SAFETY: The call fills a borrowed pair of seconds and nanoseconds.
    unsafe { call(CLOCK_GETTIME, [clock.into(), address_of_mut(&mut time)]) }?;
    Ok(Duration::new(time[0], time[1] as u32))
}

/// `struct stat`.
#[derive(Default)]
#[repr(C)]
pub struct Status {
    pub file_system: u64,
    pub inode: u64,
    pub links: u64,
    pub mode: u32,
    owners_and_padding: [u32; 3],
    pub device: u64,
    pub size: u64,
    blocks_and_times: [u64; 11],
}

impl Status {
    pub const CHARACTER_DEVICE: u32 = 0o020_000;

    /// The status of an open file, as the real kernel tells it.
    pub fn of(fd: RawFd) -> Result<Self> {
        let mut status = [Self::default()];
        // SAFETY: The call fills a borrowed `struct stat`.
        unsafe { call(FSTAT, [fd as u64, address_of_mut(&mut status)]) }?;
        let [status] = status;
        Ok(status)
    }

    /// What tells this file from every other.
    pub fn identity(&self) -> (u64, u64) {
        (self.file_system, self.inode)
    }

    /// The major number, if this is a character device.
    pub fn major(&self) -> Option<u32> {
        const KIND: u32 = 0o170_000;
        (self.mode & KIND == Self::CHARACTER_DEVICE).then_some((self.device >> 8 & 0xfff) as u32)
    }
}
