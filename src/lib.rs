//! Decodes Intel GPU command streams.

#![deny(missing_docs)]

mod analysis;
mod capture;
#[doc(hidden)]
pub mod cli;
mod device;
mod fault;
mod isa;
mod memory;
mod render;
mod spec;
#[cfg(test)]
mod testing;
mod text;
mod tui;
mod walk;

pub use capture::{Capture, CaptureError, OpenOptions, Submission};
pub use device::{Device, Engine, EngineClass, Generation, ParseDeviceError, ParseEngineError};
pub use fault::{Fault, FaultKind};
pub use spec::{Definitions, DefinitionsError, FieldValue, Record, Source, Value};
pub use walk::{Command, Decoder, DrawKind, Event, Walker};
