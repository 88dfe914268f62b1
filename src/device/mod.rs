//! Which GPU a capture is for, and that GPU's engines.

mod engine;
mod generation;
mod model;
mod platform;
mod retired;
pub(crate) mod ring;

pub use engine::{Engine, EngineClass, ParseEngineError};
pub use generation::Generation;
pub use model::{Device, ParseDeviceError};
pub(crate) use retired::retired_version;
