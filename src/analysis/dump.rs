//! GPU memory at one moment.
