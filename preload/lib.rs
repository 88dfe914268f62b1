//! The side of `aubscope record` that lives in the traced program, which loads it through `LD_PRELOAD`.
//!
//! `build.rs` compiles this with nothing but the standard library, and the command carries the result inside it. The
//! manifest also lists it as an example, so that `cargo fmt`, `cargo clippy` and `cargo test` see it.
//!
//! A request to the kernel's graphics driver passes through these layers:
//!
//! | Module | Its job |
//! |---|---|
//! | `hooks` | takes the place of the C library's functions |
//! | `process` | holds the state, and routes each request |
//! | `recorder` | watches requests, and sends submissions and memory to the command |
//! | `stand_in` | answers in place of the kernel, if there is to be no GPU |
//!
//! Only `hooks` and `sys` may use `unsafe`.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
#![deny(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod bindings;
mod files;
#[allow(unsafe_code)]
mod hooks;
mod kernel;
mod process;
pub mod protocol;
mod recorder;
mod stand_in;
#[allow(unsafe_code)]
mod sys;
mod uapi;
