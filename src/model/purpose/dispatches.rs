//! The driver's dispatches. The hardware is told the same as for the application's, so their kernels must tell.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Purpose, of_bindings};
use crate::capture::Space;
use crate::device::Generation;
use crate::hw::{DrawKind, Stage, is_draw_header};
use crate::isa::instruction::Value;
use crate::machine::work::{Counts, StageWork};
use crate::machine::{Decoder, Kernel, Work};
use crate::model::bindings::bindings;
use crate::reach::Target;

/// The last mask with which a kernel spreads the bits of a coordinate into a Morton code.
const MORTON_MASK: u64 = 0x4924_9249;
/// A dispatch counts as a part of a build if at most this many draws lie between it and the build's Morton codes.
const BLOCK_DRAWS: u64 = 2048;
const MOST_SCRATCH_BYTES: u64 = 1 << 30;
/// The shapes of the groups with which Mesa copies and clears.
const COPY_GROUPS: [[u32; 2]; 3] = [[4, 4], [8, 2], [16, 1]];
/// The edges of a copy's rectangle are among this many first bytes of its constants.
const COPY_CONSTANT_BYTES: usize = 64;

/// The immediates that give away what a kernel is for.
pub(super) struct Marks {
    pub has_draw_header: bool,
    has_morton_mask: bool,
}

impl Marks {
    pub fn of(kernel: &Kernel) -> Self {
        let mut marks = Self {
            has_draw_header: false,
            has_morton_mask: false,
        };
        for instruction in kernel
            .isa
            .instructions(kernel.code())
            .filter_map(|item| item.instruction)
        {
            for source in instruction.sources.iter().flatten() {
                if let Value::Immediate(bits) = source.value {
                    marks.has_draw_header |= is_draw_header(bits as u32);
                    marks.has_morton_mask |= bits == MORTON_MASK;
                }
            }
        }
        marks
    }
}

/// Tells Mesa's copies and clears: they write table entry 0, read at most entry 1, and their groups just cover a
/// rectangle that is among their constants.
pub(super) fn of_copy_or_clear(work: &mut Work<'_, '_>) -> Option<Purpose> {
    let stage = work.stage(Stage::Compute)?;
    let accesses = *stage.kernel.as_ref()?.accesses();
    let is_shaped = accesses.written_entries.iter().eq([0])
        && accesses.read_entries == accesses.sampled_entries
        && accesses.read_entries.iter().all(|entry| entry == 1);
    if !is_shaped || !covers_pushed_rectangle(&stage, work) {
        return None;
    }
    let bindings = bindings(work);
    let writes_image = bindings
        .list
        .iter()
        .any(|binding| binding.access.writes && binding.object.image().is_some());
    writes_image.then(|| of_bindings(&bindings))
}

fn covers_pushed_rectangle(stage: &StageWork, work: &mut Work<'_, '_>) -> bool {
    let Some(Counts::Groups([columns, rows, _])) = work.counts() else {
        return false;
    };
    let covers = |&[left, right, top, bottom]: &[u32; 4]| {
        let groups = |[width, height]: [u32; 2]| {
            (Some(right.div_ceil(width)), Some(bottom.div_ceil(height)))
        };
        left < right
            && top < bottom
            && COPY_GROUPS
                .map(groups)
                .contains(&(columns.known(), rows.known()))
    };
    let has_rectangle = |bytes: &[u8]| {
        let dwords = Vec::from_iter(
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|bytes| u32::from_le_bytes(*bytes)),
        );
        dwords
            .windows(4)
            .filter_map(|edges| edges.first_chunk())
            .any(covers)
    };
    let pushed = work.constants(stage).first().map(|buffer| {
        work.memory
            .read(Space::Ppgtt, buffer.start, COPY_CONSTANT_BYTES)
    });
    has_rectangle(work.inline_data(Stage::Compute))
        || pushed.is_some_and(|bytes| has_rectangle(&bytes))
}

/// A submission, and the scratch memory of a build of an acceleration structure in it.
type Scratch = (u64, RangeInclusive<u64>);

/// The builds of each block of draws.
#[derive(Default)]
struct Builds(Mutex<FxHashMap<u64, Vec<Scratch>>>);

/// Each build has one kernel that gives shapes their Morton codes, and that kernel points only to the build's scratch
/// memory. Any dispatch of the same submission that points there too is a part of the build.
pub(super) fn of_build(work: &mut Work<'_, '_>) -> Option<Purpose> {
    let (_, pointers) = bare_pointers(work)?;
    let (builds, block) = (
        work.fields(|_| Builds::default()),
        work.command.draws_before / BLOCK_DRAWS,
    );
    let mut blocks = builds.0.lock().unwrap_or_else(PoisonError::into_inner);
    let found = blocks
        .entry(block)
        .or_insert_with(|| scratch_around(block, work.memory.decoder()));
    let mut own = found
        .iter()
        .filter(|(submission, _)| *submission == work.command.submission);
    own.any(|(_, scratch)| pointers.iter().any(|pointer| scratch.contains(pointer)))
        .then_some(Purpose::StructureBuild)
}

/// Searches a block of draws and the blocks on either side.
fn scratch_around(block: u64, decoder: &Decoder) -> Vec<(u64, RangeInclusive<u64>)> {
    let (mut walker, mut found) = (decoder.events(), Vec::new());
    for number in block.saturating_sub(1) * BLOCK_DRAWS..(block + 2) * BLOCK_DRAWS {
        let Some(command) = walker.seek_draw(number) else {
            break;
        };
        if let Some((true, pointers)) = walker
            .work(&command)
            .and_then(|mut work| bare_pointers(&mut work))
        {
            // The kernel may also point to its constants, which lie in another heap.
            let highest = pointers.iter().copied().max().unwrap_or(0);
            let lowest = pointers
                .into_iter()
                .filter(|pointer| highest - pointer < MOST_SCRATCH_BYTES)
                .min();
            found.extend(lowest.map(|lowest| (command.submission, lowest..=highest)));
        }
    }
    found
}

/// For a dispatch that stores through pointers alone: whether it makes Morton codes, and its pointers.
fn bare_pointers(work: &mut Work<'_, '_>) -> Option<(bool, Vec<u64>)> {
    if work.kind() != Some(DrawKind::Dispatch) || work.generation() < Generation::GEN12_5 {
        return None;
    }
    let stage = work.stage(Stage::Compute)?;
    let kernel = stage.kernel.clone()?;
    let accesses = kernel.accesses();
    if !accesses.writes_by_pointer
        || accesses.writes_bindless
        || !accesses.written_entries.is_empty()
    {
        return None;
    }
    let pointers = work
        .reached(&stage)
        .into_iter()
        .filter_map(|found| match found.target {
            Target::Buffer { address, .. } => Some(address),
            _ => None,
        });
    Some((
        kernel.derived(Marks::of).has_morton_mask,
        pointers.collect(),
    ))
}
