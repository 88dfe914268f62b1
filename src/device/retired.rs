//! GPUs that i915 drives but that are older than any definitions.

/// The major version of a GPU from before Gen4, by its PCI id.
pub(crate) fn retired_version(pci_id: u16) -> Option<u32> {
    match pci_id {
        // i830, i845, i85x and i865.
        0x3577 | 0x2562 | 0x3582 | 0x358e | 0x2572 => Some(2),
        // i915 and i945.
        0x2582 | 0x258a | 0x2592 | 0x2772 | 0x27a2 | 0x27ae => Some(3),
        // G33 and Pineview.
        0x29b2 | 0x29c2 | 0x29d2 | 0xa001 | 0xa011 => Some(3),
        _ => None,
    }
}
