//! Commands that leave part of their state as it was, unless a flag says to change it.

use std::ops::Range;

use crate::device::Generation;
use crate::spec::{Field, Layout, Slot};

/// Bits that a command writes only if `flag` reads as `writes_if`. They include the flag itself.
pub(crate) struct Guard {
    flag: Slot,
    writes_if: bool,
    pub bits: Vec<Range<u32>>,
}

impl Guard {
    fn new(flag: u32, writes_if: bool, bits: &[(u32, u32)]) -> Self {
        let bits = bits.iter().map(|&(start, end)| start..end);
        Self {
            flag: Slot::new(flag, 1),
            writes_if,
            bits: bits.chain(std::iter::once(flag..flag + 1)).collect(),
        }
    }

    pub fn writes(&self, bytes: &[u8]) -> bool {
        self.flag.is_set(bytes) == self.writes_if
    }

    /// Copies the guarded bits that both hold.
    pub fn keep(&self, old: &[u8], new: &mut [u8]) {
        for bit in self.bits.iter().cloned().flatten() {
            let (index, mask) = (bit as usize / 8, 1 << (bit % 8));
            if let (Some(old), Some(new)) = (old.get(index), new.get_mut(index)) {
                *new = *new & !mask | old & mask;
            }
        }
    }
}

pub(super) fn of(layout: &Layout, generation: Generation) -> Vec<Guard> {
    let flags = |endings: &[&str]| -> Vec<&Field> {
        let mut fields = layout.declared_fields();
        fields.retain(|field| {
            field.width == 1 && endings.iter().any(|ending| field.name.ends_with(ending))
        });
        fields
    };
    match layout.name.as_str() {
        "STATE_BASE_ADDRESS" => bases(&flags(&["Modify Enable"]), layout, generation),
        "VERTEX_BUFFER_STATE" => {
            let end = if generation >= Generation::GEN8 {
                128
            } else {
                96
            };
            let flags = flags(&["Address Modify Enable"]);
            flags
                .iter()
                .map(|flag| Guard::new(flag.start, true, &[(32, end)]))
                .collect()
        }
        name if generation == Generation::GEN6 && name.ends_with("_POINTERS") => (1..)
            .zip(flags(&["Change", "Pointer Valid"]))
            .map(|(dword, flag)| Guard::new(flag.start, true, &[(32 * dword, 32 * dword + 32)]))
            .collect(),
        "PIPELINE_SELECT" if generation >= Generation::GEN9 => masked(0, 8).collect(),
        "STATE_COMPUTE_MODE" | "3DSTATE_3D_MODE" => {
            let dwords = (1..layout.length.min(8)).filter(|dword| has_write_mask(layout, *dword));
            dwords.flat_map(|dword| masked(32 * dword, 16)).collect()
        }
        "3DSTATE_WM_DEPTH_STENCIL" if generation >= Generation::GEN12 => vec![
            // Stencil references, test masks, write masks, the other stencil state, and depth.
            Guard::new(8, false, &[(96, 112)]),
            Guard::new(9, false, &[(72, 80), (88, 96)]),
            Guard::new(10, false, &[(64, 72), (80, 88)]),
            Guard::new(11, false, &[(34, 37), (40, 64)]),
            Guard::new(12, false, &[(32, 34), (37, 40)]),
        ],
        "3DSTATE_DEPTH_BOUNDS" => vec![
            Guard::new(14, false, &[(64, 128)]),
            Guard::new(15, false, &[(32, 33)]),
        ],
        _ => Vec::new(),
    }
}

/// Whether the upper half of a dword says which bits of its lower half to write.
pub(super) fn has_write_mask(layout: &Layout, dword: u32) -> bool {
    let is_mask = |name: &str| {
        name.trim_end_matches(|c: char| c.is_ascii_digit())
            .ends_with("Mask")
    };
    let in_upper_half = |field: &Field| field.start / 16 == 2 * dword + 1;
    layout
        .declared_fields()
        .iter()
        .any(|field| in_upper_half(field) && is_mask(&field.name))
}

fn masked(start: u32, width: u32) -> impl Iterator<Item = Guard> {
    (start..start + width).map(move |bit| Guard::new(bit + width, true, &[(bit, bit + 1)]))
}

/// Each flag guards all up to the next one, but for the dword of stateless access, which is always written.
fn bases(flags: &[&Field], layout: &Layout, generation: Generation) -> Vec<Guard> {
    const GENERAL_FLAG: u32 = 32;
    const STATELESS_DWORD: u32 = 96;
    let ends = flags
        .iter()
        .skip(1)
        .map(|next| next.start)
        .chain([layout.length.saturating_mul(32)]);
    let guard = |(flag, end): (&&Field, u32)| {
        let is_general = flag.start == GENERAL_FLAG && generation >= Generation::GEN8;
        Guard::new(
            flag.start,
            true,
            &[(flag.start, if is_general { STATELESS_DWORD } else { end })],
        )
    };
    flags.iter().zip(ends).map(guard).collect()
}
