//! The C library's functions that this library takes the place of.
//!
//! The recorder needs only `ioctl`. The others show drivers the stand-in's GPUs, and pass on all else unchanged.
//! `ioctl` and `open` are variadic in C, but on x86-64 such arguments travel as fixed ones do.

use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};
use std::sync::atomic::{AtomicPtr, Ordering};

use crate::process;
use crate::stand_in::paths;
use crate::sys::{self, Errno, Status};
use crate::uapi::Request;

/// Calls the definition that this library hides. If there is none, the result is `$failure`.
macro_rules! call_next {
    ($name:ident($($argument:ident: $type:ty),*) -> $result:ty, $failure:expr) => {{
        // A lock here could be held by a thread that a fork leaves behind.
        static NEXT: AtomicPtr<c_void> = AtomicPtr::new(std::ptr::null_mut());
        let next = find_once(&NEXT, concat!(stringify!($name), "\0"));
        if next.is_null() {
            Errno::NO_FUNCTION.set();
            $failure
        } else {
            type Function = unsafe extern "C" fn($($type),*) -> $result;
            // SAFETY: The symbol is the C function of this name and type, and it gets the caller's arguments.
            unsafe { std::mem::transmute::<*mut c_void, Function>(next)($($argument),*) }
        }
    }};
}

fn find_once(cache: &AtomicPtr<c_void>, name: &str) -> *mut c_void {
    if cache.load(Ordering::Relaxed).is_null()
        && let Ok(name) = CStr::from_bytes_with_nul(name.as_bytes())
    {
        cache.store(sys::next_definition(name), Ordering::Relaxed);
    }
    cache.load(Ordering::Relaxed)
}

/// # Safety
///
/// `path` must be null, or a C string that outlives the result.
unsafe fn c_string<'a>(path: *const c_char) -> &'a CStr {
    if path.is_null() {
        return c"";
    }
    // SAFETY: The caller vouches for it.
    unsafe { CStr::from_ptr(path) }
}

fn to_c(result: sys::Result<c_int>) -> c_int {
    result.unwrap_or_else(|error| {
        error.set();
        -1
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ioctl(fd: c_int, request: c_ulong, argument: u64) -> c_int {
    // The kernel too reads only the low half, which callers may have extended with its sign.
    match process::ioctl(fd, Request(request as u32), argument) {
        Some(result) => to_c(result.map(|()| 0)),
        None => call_next!(ioctl(fd: c_int, request: c_ulong, argument: u64) -> c_int, -1),
    }
}

/// Defines functions that open a path, with the parameters that stand before it and behind its flags.
macro_rules! open_hooks {
    ($($name:ident($($folder:ident)?; $($mode:ident)?);)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($folder: c_int,)? path: *const c_char, flags: c_int $(, $mode: u32)?) -> c_int {
            // SAFETY: The C function demands a string.
            let text = unsafe { c_string(path) };
            if let Some(gpu) = paths::gpu_at(text) {
                return to_c(process::open_stand_in(gpu));
            }
            let moved = paths::redirect(text);
            let path = moved.as_deref().map_or(path, CStr::as_ptr);
            call_next!($name($($folder: c_int,)? path: *const c_char, flags: c_int $(, $mode: u32)?) -> c_int, -1)
        }
    )*};
}

open_hooks! {
    open(; mode);
    open64(; mode);
    __open_2(;);
    __open64_2(;);
    openat(folder; mode);
    openat64(folder; mode);
}

/// Defines functions whose first parameter is a path, each with the result that means failure.
macro_rules! path_hooks {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty, $failure:expr;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(path: *const c_char $(, $argument: $type)*) -> $result {
            // SAFETY: The C function demands a string.
            let moved = paths::redirect(unsafe { c_string(path) });
            let path = moved.as_deref().map_or(path, CStr::as_ptr);
            call_next!($name(path: *const c_char $(, $argument: $type)*) -> $result, $failure)
        }
    )*};
}

path_hooks! {
    access(mode: c_int) -> c_int, -1;
    fopen(mode: *const c_char) -> *mut c_void, std::ptr::null_mut();
    fopen64(mode: *const c_char) -> *mut c_void, std::ptr::null_mut();
    opendir() -> *mut c_void, std::ptr::null_mut();
    readlink(target: *mut c_char, size: usize) -> isize, -1;
    __readlink_chk(target: *mut c_char, size: usize, room: usize) -> isize, -1;
    realpath(resolved: *mut c_char) -> *mut c_char, std::ptr::null_mut();
    __realpath_chk(resolved: *mut c_char, room: usize) -> *mut c_char, std::ptr::null_mut();
}

/// Defines a function that tells the status of a path, and one that tells that of an open file.
macro_rules! status_hooks {
    ($($of_path:ident, $of_file:ident;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $of_path(path: *const c_char, status: *mut Status) -> c_int {
            // SAFETY: The C function demands a string.
            let text = unsafe { c_string(path) };
            let moved = paths::redirect(text);
            let path = moved.as_deref().map_or(path, CStr::as_ptr);
            let result = call_next!($of_path(path: *const c_char, status: *mut Status) -> c_int, -1);
            if let (0, Some(gpu)) = (result, paths::gpu_at(text)) {
                // SAFETY: The call has just filled this in.
                paths::show_as_node(unsafe { &mut *status }, gpu);
            }
            result
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $of_file(fd: c_int, status: *mut Status) -> c_int {
            let result = call_next!($of_file(fd: c_int, status: *mut Status) -> c_int, -1);
            if result == 0 {
                // SAFETY: The call has just filled this in.
                paths::disguise(unsafe { &mut *status });
            }
            result
        }
    )*};
}

status_hooks! {
    stat, fstat;
    stat64, fstat64;
}
