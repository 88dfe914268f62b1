//! What blend state does to a rectangle's colours: at most, it masks channels.

use super::Unmodelled;
use crate::hw::hardware::Hardware;
use crate::hw::state_fields::{InForce, StateField};
use crate::spec::Slot;

/// `BLEND_STATE` has one dword of its own before its entries.
const HEADER_BYTES: u64 = 4;

pub(crate) struct BlendFields {
    pointer: StateField,
    pub entry_bytes: usize,
    combines: [Slot; 2],
    write_disables: [Slot; 4],
}

impl BlendFields {
    pub(super) fn bind(hardware: &Hardware) -> Option<Self> {
        let entry = hardware.binder("BLEND_STATE_ENTRY")?;
        let field = |name: &str| entry.field(name).ok();
        let [red, green, blue, alpha] =
            ["Red", "Green", "Blue", "Alpha"].map(|color| field(&format!("Write Disable {color}")));
        Some(Self {
            pointer: hardware.state_field("3DSTATE_BLEND_STATE_POINTERS", &["Blend State Pointer"]),
            entry_bytes: entry.layout.byte_length(),
            combines: [
                field("Color Buffer Blend Enable")?,
                field("Logic Op Enable")?,
            ],
            write_disables: [red?, green?, blue?, alpha?],
        })
    }

    /// Where a render target's entry lies, from the dynamic state base.
    pub fn entry_offset(&self, target: u8, state: &impl InForce) -> Option<u64> {
        let within = HEADER_BYTES + u64::from(target) * self.entry_bytes as u64;
        self.pointer.read(state)?.checked_add(within)
    }

    /// A bit for each of red, green, blue and alpha that is not written.
    pub fn disabled_channels(&self, entry: &[u8]) -> Result<u8, Unmodelled> {
        if self.combines.iter().any(|flag| flag.is_set(entry)) {
            return Err("blending");
        }
        let bits = (0..).zip(self.write_disables);
        Ok(bits.fold(0, |mask, (bit, flag)| {
            mask | u8::from(flag.is_set(entry)) << bit
        }))
    }
}
