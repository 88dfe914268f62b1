//! Finds the colour that a fast clear stands for.
//!
//! From Gen11 to Gen12.5 a fast clear only marks blocks. Their colour lies at an address that each later reader's
//! surface state gives, and the clear's own state may point to a dummy.

use crate::capture::Space;
use crate::eu::SurfaceName;
use crate::hw::PixelFields;
use crate::hw::rectangle::{Operation, RectangleFields};
use crate::hw::surface::{ClearColor, Surface};
use crate::machine::decoder::Decoder;
use crate::machine::event::Event;
use crate::machine::journal::Time;
use crate::machine::walker::Walker;
use crate::machine::work::Work;
use crate::reach::Target;

/// The colour with which the first work after `time` binds `cleared`.
pub(crate) fn clear_color_after(
    decoder: &Decoder,
    time: Time,
    nesting: u32,
    cleared: &Surface,
) -> Option<[u32; 4]> {
    let mut walker = Walker::new(decoder, nesting);
    walker.seek_work(time)?;
    // A command that no walker has got past may be waiting for this very clear.
    while decoder
        .journal
        .has_recorded(walker.save().streamer.time.next())
    {
        let Event::Command(command) = walker.next()? else {
            continue;
        };
        let Some(mut work) = walker.work(&command).filter(|_| !command.is_skipped()) else {
            continue;
        };
        // On DG2, draws that the clipper rejects follow a clear while its own state is still bound.
        if work.topology().is_some() && work.fields(PixelFields::bind).drops_primitives(&work.state)
        {
            continue;
        }
        for view in views_of(cleared, &mut work) {
            match (operation(&work), view.clear_color) {
                // By then the colour may be that of the next clear.
                (Operation::FastClear | Operation::ResetAux, _) if overlap(cleared, &view) => {
                    return None;
                }
                (Operation::FastClear | Operation::ResetAux, _) | (_, ClearColor::None) => {}
                (_, ClearColor::Inline(color)) => return Some(color),
                (_, ClearColor::At(address)) => {
                    let color = work.memory.contents(Space::Ppgtt, address, 16);
                    let [red, green, blue, alpha] = [0, 1, 2, 3].map(|at| color.dword(at).known());
                    return Some([red?, green?, blue?, alpha?]);
                }
            }
        }
    }
    None
}

fn operation(work: &Work<'_, '_>) -> Operation {
    match work.topology() {
        Some(_) => work.fields(RectangleFields::bind).operation(&work.state),
        None => Operation::Shade,
    }
}

/// The surfaces through which `work` draws to or reads the memory of `cleared`.
fn views_of(cleared: &Surface, work: &mut Work<'_, '_>) -> Vec<Surface> {
    let mut views = Vec::new();
    for stage in work.stages() {
        views.extend(work.render_targets(&stage).map(|(_, target)| target));
        let entries = stage
            .kernel
            .iter()
            .flat_map(|kernel| kernel.accesses().read_entries.iter());
        let named = entries.map(|entry| SurfaceName::Entry(entry as u8));
        let reached = work
            .reached(&stage)
            .into_iter()
            .filter_map(|found| match found.target {
                Target::Surface(name) => Some(name),
                _ => None,
            });
        for name in named.chain(reached) {
            views.extend(
                work.memory
                    .named_surface(name, stage.table, work.state.pipeline),
            );
        }
    }
    views.retain(|view| (view.address, view.pitch) == (cleared.address, cleared.pitch));
    views
}

/// Whether two render targets share a layer of a level.
fn overlap(a: &Surface, b: &Surface) -> bool {
    let [ours, theirs] = [a, b].map(|target| target.view_layers(target.first_level));
    a.first_level == b.first_level && ours.start < theirs.end && theirs.start < ours.end
}
