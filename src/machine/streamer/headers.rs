//! From the header of a command for the pipelines to its length and meaning.

use std::hash::BuildHasher;

use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

use crate::device::EngineClass;
use crate::hw::streamer::is_for_pipelines;
use crate::hw::{Hardware, Meaning};
use crate::spec::Layout;

/// Bytes of a batch that are fetched from memory before they are walked.
const FETCHED_AHEAD: usize = 384;
const CACHED_HEADERS: usize = 256;

/// What a header for the pipelines stands for on one class of engine.
#[derive(Clone, Copy)]
pub(super) struct Header<'d> {
    bits: u32,
    class: EngineClass,
    /// In bytes.
    length: u32,
    pub layout: &'d Layout,
    pub meaning: &'d Meaning,
}

/// The headers that a walk has met lately. Looking each up anew is four cache misses in a row, and a sixth of a walk's time.
pub(in crate::machine) struct Headers<'d>(Box<[Option<Header<'d>>; CACHED_HEADERS]>);

impl<'d> Headers<'d> {
    pub fn new() -> Self {
        Self(Box::new([None; CACHED_HEADERS]))
    }

    /// The plain command at the start of `rest`, and its bytes.
    #[inline(always)]
    pub(super) fn command_at(
        &mut self,
        rest: &'d [u8],
        hardware: &'d Hardware,
        class: EngineClass,
    ) -> Option<(Header<'d>, &'d [u8])> {
        let header = u32::from_le_bytes(*rest.first_chunk()?);
        prefetch_index(rest, FETCHED_AHEAD);
        let slot = &mut self.0[FxBuildHasher.hash_one(header) as usize % CACHED_HEADERS];
        if slot.is_none_or(|known| (known.bits, known.class) != (header, class)) {
            *slot = Some(Header::of(header, hardware, class)?);
        }
        let known = (*slot)?;
        Some((known, rest.get(..known.length as usize)?))
    }
}

impl<'d> Header<'d> {
    #[inline(never)]
    fn of(header: u32, hardware: &'d Hardware, class: EngineClass) -> Option<Self> {
        if !is_for_pipelines(header) {
            return None;
        }
        let layout = hardware.definitions().instruction(header, class)?;
        let (length, meaning) = (
            layout.instruction_length(header).checked_mul(4)?,
            hardware.meaning(layout),
        );
        (!meaning.loads_units).then_some(Self {
            bits: header,
            class,
            length,
            layout,
            meaning,
        })
    }
}
