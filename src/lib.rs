//! Decodes Intel GPU command streams.

mod capture;
mod device;
mod isa;

pub use device::{Device, Engine, EngineClass, Generation, ParseDeviceError, ParseEngineError};
