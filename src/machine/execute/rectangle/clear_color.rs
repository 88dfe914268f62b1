//! Finds the value that a fast clear's blocks stand for.
//!
//! Before Xe2 a fast clear only marks blocks, and each reader's own state gives their value. So a driver can clear a
//! cleared surface again with no work at all, by changing that value.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::fill::packed;
use crate::capture::Space;
use crate::eu::SurfaceName;
use crate::hw::rectangle::{DepthClearFields, Operation, RectangleFields};
use crate::hw::surface::{AuxMode, ClearColor, Surface};
use crate::hw::{PixelFields, TargetFields};
use crate::machine::decoder::Decoder;
use crate::machine::event::Event;
use crate::machine::journal::Time;
use crate::machine::memory::Depth;
use crate::machine::runs::{ClearTexels, Marks, Texel};
use crate::machine::walker::Walker;
use crate::machine::work::Work;
use crate::reach::Target;

thread_local! {
    /// A command on a search's way may read marked blocks, and must not start another search.
    static IS_SEARCHING: Cell<bool> = const { Cell::new(false) };
}

/// What the latest work up to `now` took the blocks for that were marked at `time`.
///
/// Before any has used them it is the clear's own value, or else that of the first to use them.
pub(in crate::machine) fn clear_texel_at(
    decoder: &Decoder,
    time: Time,
    marks: &Marks,
    now: Time,
) -> Option<Texel> {
    if let Some(answer) = locked(&marks.answers).get(&now) {
        return *answer;
    }
    let mut later = locked(&marks.later).clone();
    let is_enough = |later: &ClearTexels, searched: Time| {
        let has_value = marks.own_texel.is_some() || !later.changes.is_empty();
        later.is_final || (searched >= now && has_value)
    };
    let searched = later
        .searched_to
        .as_ref()
        .map(|cursor| cursor.streamer.time);
    if !is_enough(&later, searched.unwrap_or(time)) && !IS_SEARCHING.replace(true) {
        search(decoder, time, &marks.surface, &mut later, is_enough);
        IS_SEARCHING.set(false);
        *locked(&marks.later) = later.clone();
    }
    let answer = match later.changes.partition_point(|(time, _)| *time <= now) {
        0 => marks.own_texel.or_else(|| later.changes.first()?.1),
        count => later.changes[count - 1].1,
    };
    *locked(&marks.answers).entry(now).or_insert(answer)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn search(
    decoder: &Decoder,
    time: Time,
    cleared: &Surface,
    later: &mut ClearTexels,
    is_enough: impl Fn(&ClearTexels, Time) -> bool,
) {
    let mut walker = Walker::new(decoder);
    match later.searched_to.take() {
        Some(cursor) => walker.resume(cursor),
        None => later.is_final = walker.seek_work(time).is_none(),
    }
    // A command that no walker has got past may be waiting for this very clear.
    while !is_enough(later, walker.time()) && walker.time() < decoder.journal.recorded() {
        let command = match walker.next() {
            Some(Event::Command(command)) if !command.is_skipped() => command,
            Some(_) => continue,
            None => break,
        };
        let time = walker.moment();
        if let Some(mut work) = walker.work(&command) {
            take_note(&mut work, time, cleared, later);
        }
    }
    later.searched_to = Some(walker.save());
}

fn take_note(work: &mut Work<'_, '_>, time: Time, cleared: &Surface, later: &mut ClearTexels) {
    // On DG2, draws that the clipper rejects follow a clear while its own state is still bound.
    if work.topology().is_some() && work.fields(PixelFields::bind).drops_primitives(&work.state) {
        return;
    }
    for view in views_of(cleared, work) {
        let operation = operation(work);
        let is_covered = covers(&view, cleared);
        match operation {
            // By then the value may be that of the next clear.
            Operation::FastClear | Operation::ResetAux => {}
            Operation::Shade | Operation::Resolve => {
                let texel = texel_of(&view, cleared, work);
                if later.changes.last().is_none_or(|(_, last)| *last != texel) {
                    later.changes.push((time, texel));
                }
            }
        }
        later.is_final |= is_covered && operation != Operation::Shade;
    }
}

/// What `view` takes marked blocks for, as `cleared` stores it.
fn texel_of(view: &Surface, cleared: &Surface, work: &mut Work<'_, '_>) -> Option<Texel> {
    let is_alike = view.format.block_bytes() == cleared.format.block_bytes();
    let mut read = |address: u64, length: usize| {
        let contents = (work.memory).contents_to(Depth::Footprints, Space::Ppgtt, address, length);
        contents.known().ok().map(<[u8]>::to_vec)
    };
    match view.clear_color {
        ClearColor::Inline(color) if is_alike => packed(view, color).ok(),
        ClearColor::At(address) if is_alike && cleared.aux.mode != AuxMode::HierarchicalDepth => {
            let bytes = read(address, size_of::<[u32; 4]>())?;
            let channels = bytes.as_chunks().0;
            packed(
                cleared,
                [0, 1, 2, 3].map(|at| u32::from_le_bytes(channels[at])),
            )
            .ok()
        }
        // Drivers give depth only in this form, and Mesa 26 clears any colour through a view with the widest texels.
        ClearColor::At(address) => {
            let length = view.format.block_bytes() as usize;
            let bytes = read(address.wrapping_add(view.packed_clear_offset()), length)?;
            let mut repeated = bytes.into_iter().cycle();
            Some(std::array::from_fn(|_| repeated.next().unwrap_or_default()))
        }
        ClearColor::Inline(_) | ClearColor::None => None,
    }
}

fn operation(work: &Work<'_, '_>) -> Operation {
    match work.meaning.depth_operation(&work.command.bytes) {
        Some(operation) if operation.clears_depth => Operation::FastClear,
        Some(operation) if operation.resolves => Operation::Resolve,
        None if work.topology().is_some() => {
            work.fields(RectangleFields::bind).operation(&work.state)
        }
        _ => Operation::Shade,
    }
}

/// The depth buffer, with the clear value that is in force.
fn depth_view(work: &Work<'_, '_>) -> Option<Surface> {
    let depth = work.fields(TargetFields::bind).depth(&work.state)?;
    let fields = work.fields(DepthClearFields::bind);
    let value = fields.as_ref().as_ref()?.value_in_force(&work.state)?;
    Some(Surface {
        clear_color: ClearColor::Inline([value; 4]),
        ..depth
    })
}

/// The surfaces through which `work` draws to or reads the marked blocks of `cleared`.
fn views_of(cleared: &Surface, work: &mut Work<'_, '_>) -> Vec<Surface> {
    let mut views = Vec::new();
    if work.kind().is_none() || work.topology().is_some() {
        views.extend(depth_view(work));
    }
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
    views.retain(|view| {
        let sees_marks = view.aux.mode != AuxMode::None && view.clear_color != ClearColor::None;
        sees_marks && (is_same_image(view, cleared) || covers(view, cleared))
    });
    views
}

fn is_same_image(a: &Surface, b: &Surface) -> bool {
    (a.address, a.pitch) == (b.address, b.pitch)
}

/// Whether `view` holds some of what was cleared.
fn covers(view: &Surface, cleared: &Surface) -> bool {
    if !is_same_image(view, cleared) {
        let start = cleared.view_range().map(|range| range.start);
        return view
            .view_range()
            .zip(start)
            .is_some_and(|(range, start)| range.contains(&start));
    }
    let [ours, theirs] = [view, cleared].map(|target| target.view_layers(target.first_level));
    view.first_level == cleared.first_level && ours.start < theirs.end && theirs.start < ours.end
}
