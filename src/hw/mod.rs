//! What the hardware's commands, fields and registers mean.

#[cfg(feature = "cli")]
pub(crate) mod hang;
pub(crate) mod surface;
