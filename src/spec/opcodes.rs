//! From a command's first dword to its definition, in one look-up.

use std::sync::Arc;

use super::layout::{Engines, Header, Layout};
use crate::device::{EngineClass, Generation};

/// Engines that read some opcodes differently from one another. Compute engines run the render engine's commands.
const FAMILIES: [Engines; 4] = [
    Engines(Engines::RENDER.0 | Engines::COMPUTE.0),
    Engines::BLITTER,
    Engines::VIDEO,
    Engines::VIDEO_ENHANCE,
];

#[derive(Clone)]
pub(super) struct OpcodeTable {
    /// For each value of bits 31:16 and each family, one more than an index into `entries`, or 0.
    slots: Vec<[u16; FAMILIES.len()]>,
    entries: Vec<Entry>,
}

#[derive(Clone)]
struct Entry {
    layout: Arc<Layout>,
    header: Header,
    /// A command with the same top half that lower bits tell apart.
    variant: Option<(Arc<Layout>, Header)>,
}

impl OpcodeTable {
    /// `layouts` are in order of precedence.
    pub fn new(layouts: &[Arc<Layout>]) -> Self {
        let instructions = layouts
            .iter()
            .filter_map(|layout| Some((layout.clone(), layout.header?)));
        let (variants, plain): (Vec<_>, Vec<_>) = instructions
            .filter(|(_, header)| header.opcode_mask != 0)
            .partition(|(_, header)| header.opcode_mask & 0xffff != 0);
        let entries = plain
            .into_iter()
            .take(u16::MAX.into())
            .map(|(layout, header)| {
                let variant = variants
                    .iter()
                    .find(|(_, variant)| variant.opcode >> 16 == header.opcode >> 16)
                    .cloned();
                Entry {
                    layout,
                    header,
                    variant,
                }
            });
        let mut table = Self {
            slots: vec![[0; FAMILIES.len()]; 1 << 16],
            entries: entries.collect(),
        };
        (0..table.entries.len()).for_each(|index| table.claim(index));
        table
    }

    /// Takes each slot that the entry matches, unless its holder suits the engine better or is at least as specific.
    fn claim(&mut self, index: usize) {
        let header = self.entries[index].header;
        let free_bits = !header.opcode_mask >> 16;
        let subsets = std::iter::successors(Some(free_bits), |bits| {
            Some(bits.checked_sub(1)? & free_bits)
        });
        for bits in subsets {
            for (slot, family) in self.slots[(header.opcode >> 16 | bits) as usize]
                .iter_mut()
                .zip(FAMILIES)
            {
                let rank = |header: Header| {
                    (
                        header.engines.overlaps(family),
                        header.opcode_mask.count_ones(),
                    )
                };
                let holder = usize::from(*slot)
                    .checked_sub(1)
                    .map(|holder| self.entries[holder].header);
                if holder.map(rank) < Some(rank(header)) {
                    *slot = index as u16 + 1;
                }
            }
        }
    }

    #[inline]
    pub fn find(&self, first: u32, class: EngineClass) -> Option<&Layout> {
        let family = match class {
            EngineClass::Copy => 1,
            EngineClass::Video => 2,
            EngineClass::VideoEnhance => 3,
            _ => 0,
        };
        let entry = self
            .entries
            .get(usize::from(self.slots[first as usize >> 16][family]).checked_sub(1)?)?;
        Some(match &entry.variant {
            Some((variant, header)) if first & header.opcode_mask == header.opcode => variant,
            _ => &entry.layout,
        })
    }

    /// The class of video engine that `first` must be meant for, if no other engine could run it.
    pub fn video_class(&self, first: u32) -> Option<EngineClass> {
        const PIPE_MODE_SELECT: u32 = 0x7000;
        const RESERVED_BITS: u32 = 0xf000;
        let engines = |layout: &Layout| layout.header.unwrap_or_default().engines;
        let for_video = self.find(first, EngineClass::Video)?;
        let for_render = self.find(first, EngineClass::Render)?;
        // The command that opens every MFX frame shares its opcode with MEDIA_VFE_STATE, which is longer.
        let opens_a_frame = first >> 16 == PIPE_MODE_SELECT
            && for_video.instruction_length(first) == for_video.length;
        let is_video = engines(for_video).are_video()
            && first >> 29 == 3
            && first & RESERVED_BITS == 0
            && (engines(for_render).are_video() || opens_a_frame);
        is_video.then(|| match engines(for_video) {
            Engines::VIDEO_ENHANCE => EngineClass::VideoEnhance,
            _ => EngineClass::Video,
        })
    }
}

/// Whether `added` would take over commands that `present` already decodes.
pub(super) fn collides(added: &Header, present: &Header) -> bool {
    added.engines.overlaps(present.engines)
        && present.opcode_mask != 0
        && added.opcode & present.opcode_mask == present.opcode
        && added.opcode_mask & !present.opcode_mask & 0xffff == 0
}

/// The length in dwords that the header's type bits imply, or `None` if no command starts this way.
pub(crate) fn implied_length(
    first: u32,
    class: EngineClass,
    generation: Generation,
) -> Option<u32> {
    let is_video = matches!(class, EngineClass::Video | EngineClass::VideoEnhance);
    let length_mask = match (first >> 29, first >> 16) {
        (0, ..0x0800) | (3, 0x6800..0x7000) => return Some(1),
        (3, 0x6104 | 0x780b) if generation == Generation::GEN4 => return Some(1),
        (3, 0x7000..0x7800) if is_video => 0xfff,
        // No other engine has commands here.
        (3, 0x7280..0x7800) => 0xfff,
        (3, 0x7000..=0x7103) => 0xffff,
        (3, 0x7917) => 0x1ff,
        (0 | 2..=5, _) => 0xff,
        _ => return None,
    };
    Some((first & length_mask) + 2)
}
