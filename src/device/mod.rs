//! Which GPU a capture is for.

mod generation;

pub use generation::Generation;
