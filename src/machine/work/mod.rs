//! One piece of work as the GPU meets it: its counts, its kernels with their tables and constants, and what it writes.

mod counts;
mod footprint;
mod pointers;
mod reached;
mod special;
mod stages;
mod targets;
mod view;

pub(crate) use counts::Counts;
pub(super) use footprint::Footprints;
pub(crate) use stages::{SURFACE_ALIGNMENT, StageWork, constants_address};
pub(crate) use view::Work;
