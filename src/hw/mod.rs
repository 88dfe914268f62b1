//! What the hardware's commands, fields and registers mean.

pub(crate) mod surface;
