//! Tells the work that a driver does for itself from the application's, by what the hardware is told.
//!
//! No API can draw a list of rectangles, or draw without a vertex shader, so all such draws are the driver's. Its
//! dispatches are told by their kernels and constants; see [`dispatches`].

mod dispatches;

use super::bindings::{Binding, Bindings, Object, Usage, bindings};
use crate::device::Generation;
use crate::hw::rectangle::{Operation, RectangleFields};
use crate::hw::surface::{Surface, Tiling};
use crate::hw::{BlitSource, DepthOperation, DrawKind, PixelFields, Stage, TargetFields};
use crate::machine::Work;
use dispatches::Marks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Clear,
    /// It only marks blocks as standing for the clear colour.
    FastClear,
    DepthClear,
    /// From many samples to one.
    Resolve,
    /// It writes out what cleared and compressed blocks stand for.
    AuxResolve,
    /// It marks blocks as not compressed.
    AuxReset,
    Copy,
    /// From linear memory to a tiled image.
    Upload,
    /// From a tiled image to linear memory.
    Readback,
    /// A shader writes the commands of indirect draws.
    Generation,
    StructureBuild,
    /// A draw that draws nothing, to get around a fault of the hardware.
    Workaround,
    Other,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::FastClear => "fast clear",
            Self::DepthClear => "depth clear",
            Self::Resolve => "resolve",
            Self::AuxResolve => "aux resolve",
            Self::AuxReset => "aux reset",
            Self::Copy => "copy",
            Self::Upload => "upload",
            Self::Readback => "readback",
            Self::Generation => "command generation",
            Self::StructureBuild => "acceleration structure build",
            Self::Workaround => "workaround",
            Self::Other => "driver's work",
        }
    }

    /// The coarser name that JSON has under `purpose`.
    pub fn class(self) -> &'static str {
        match self {
            Self::Clear | Self::FastClear | Self::DepthClear => "clear",
            Self::Resolve | Self::AuxResolve => "resolve",
            Self::Copy | Self::Upload | Self::Readback => "copy",
            Self::Generation => "generate",
            Self::AuxReset | Self::StructureBuild | Self::Workaround | Self::Other => "other",
        }
    }

    pub fn is_clear(self) -> bool {
        matches!(self, Self::Clear | Self::FastClear | Self::DepthClear)
    }

    /// `None` for the application's work.
    pub fn of(work: &mut Work<'_, '_>) -> Option<Self> {
        match work.kind() {
            None => work
                .meaning
                .depth_operation(&work.command.bytes)
                .map(of_depth_operation),
            Some(DrawKind::Blit) => Some(of_blit(work)),
            Some(DrawKind::Draw) => of_draw(work),
            Some(DrawKind::Dispatch) => {
                dispatches::of_copy_or_clear(work).or_else(|| dispatches::of_build(work))
            }
            Some(_) => None,
        }
    }
}

fn of_depth_operation(operation: DepthOperation) -> Purpose {
    match operation.clears_depth || operation.clears_stencil {
        true => Purpose::DepthClear,
        false => Purpose::AuxResolve,
    }
}

fn of_blit(work: &mut Work<'_, '_>) -> Purpose {
    let Some(blit) = work.blit() else {
        return Purpose::Other;
    };
    match blit.source {
        BlitSource::Fill(_) => Purpose::Clear,
        BlitSource::Copy(source) => of_transfer(&source.surface, &blit.destination.surface),
        BlitSource::Other => Purpose::Other,
    }
}

fn of_draw(work: &mut Work<'_, '_>) -> Option<Purpose> {
    if work.can_run() {
        return Some(of_rectangle(work));
    } else if !work.state.pipeline.is_off(Stage::Vertex) {
        return None;
    }
    // anv copies small buffers by streaming vertices out as they are.
    let streams_out = work.fields(TargetFields::bind).streams_out(&work.state);
    Some(if streams_out {
        Purpose::Copy
    } else {
        Purpose::Workaround
    })
}

fn of_rectangle(work: &mut Work<'_, '_>) -> Purpose {
    if let Some(operation) = work.fields(PixelFields::bind).depth_operation(&work.state) {
        return of_depth_operation(operation);
    }
    match work.fields(RectangleFields::bind).operation(&work.state) {
        Operation::FastClear => return Purpose::FastClear,
        Operation::Resolve => return Purpose::AuxResolve,
        Operation::ResetAux => return Purpose::AuxReset,
        Operation::Shade => {}
    }
    let Some(fragment) = work.stage(Stage::Fragment) else {
        return match work.state.pipeline.is_off(Stage::Fragment) {
            true => Purpose::DepthClear,
            false => Purpose::Other,
        };
    };
    match &fragment.kernel {
        Some(kernel)
            if kernel.accesses().writes_by_pointer && kernel.derived(Marks::of).has_draw_header =>
        {
            Purpose::Generation
        }
        // anv copies the results of queries in this way.
        Some(kernel) if kernel.accesses().writes_by_pointer => Purpose::Copy,
        Some(_) => of_bindings(&bindings(work)),
        // The code cannot be read before Gen6, but only a copy needs a sampler.
        None if work
            .state
            .pipeline
            .stage(Stage::Fragment)
            .is_some_and(|state| state.sampler_groups > 0) =>
        {
            Purpose::Copy
        }
        None if work.generation() < Generation::GEN6 => Purpose::Clear,
        None => Purpose::Other,
    }
}

/// For work that is known to be the driver's.
fn of_bindings(bindings: &Bindings) -> Purpose {
    let image = |is_wanted: fn(&Binding) -> bool| {
        let found = bindings.list.iter().find(|binding| is_wanted(binding))?;
        Some((found.usage, found.object))
    };
    let source = image(|binding| matches!(binding.usage, Usage::Texture(_)));
    match (source, image(|binding| binding.access.writes)) {
        (Some((_, Object::Image(source))), Some((_, Object::Image(destination)))) => {
            of_transfer(&source, &destination)
        }
        (Some(_), _) => Purpose::Copy,
        (None, _) if bindings.untold.is_any() => Purpose::Other,
        (None, Some((Usage::Depth | Usage::Stencil, _))) => Purpose::DepthClear,
        (None, Some(_)) => Purpose::Clear,
        (None, None) => Purpose::Other,
    }
}

fn of_transfer(source: &Surface, destination: &Surface) -> Purpose {
    match (
        source.tiling == Tiling::Linear,
        destination.tiling == Tiling::Linear,
    ) {
        _ if source.samples > 1 && destination.samples == 1 => Purpose::Resolve,
        // The shader reads which samples are cleared, and writes the clear colour to them.
        _ if source.samples > 1 && source.address == destination.address => Purpose::AuxResolve,
        (true, false) => Purpose::Upload,
        (false, true) => Purpose::Readback,
        _ => Purpose::Copy,
    }
}
