//! Writes small dumps around given commands.

use super::{ascii85, hex_rows, zlib};

pub(crate) fn bytes_of(dwords: &[u32]) -> Vec<u8> {
    dwords
        .iter()
        .flat_map(|dword| dword.to_le_bytes())
        .collect()
}

/// An i915 error state whose render engine hung.
pub(crate) struct I915(pub String);

impl I915 {
    pub fn new(pci_id: u16, registers: &[(&str, u64)]) -> Self {
        let registers = register_lines(registers);
        Self(format!(
            "Time: 1 s 0 us\nPCI ID: {pci_id:#06x}\nrcs0 command stream:\n{registers}  hung: 1\n"
        ))
    }

    /// Adds a buffer, padded to whole pages and packed as kernels since 4.10 do.
    pub fn with(self, name: &str, address: u64, dwords: &[u32]) -> Self {
        let mut bytes = bytes_of(dwords);
        bytes.resize(bytes.len().next_multiple_of(4096), 0);
        self.with_body(name, address, &format!(":{}\n", ascii85(&zlib(&bytes))))
    }

    /// Adds a buffer in the rows of older kernels.
    pub fn with_rows(self, name: &str, address: u64, bytes: &[u8]) -> Self {
        self.with_body(name, address, &hex_rows(bytes))
    }

    fn with_body(self, name: &str, address: u64, body: &str) -> Self {
        let (high, low) = (address >> 32, address as u32);
        Self(format!(
            "{}rcs0 --- {name} = {high:#010x} {low:08x}\n{body}",
            self.0
        ))
    }
}

/// An Xe devcoredump of a job on the render engine.
pub(crate) fn xe_job(
    pci_id: u16,
    batch: u64,
    registers: &[(&str, u64)],
    memory: &[(u64, Vec<u8>)],
) -> String {
    let mapping = |(address, bytes): &(u64, Vec<u8>)| {
        format!(
            "[{address:x}].length: {:#x}\n[{address:x}].data: {}\n",
            bytes.len(),
            ascii85(bytes)
        )
    };
    format!(
        "**** Xe Device Coredump ****\nProcess: test [1]\nPCI ID: {pci_id:#06x}\nGuC ID: 3\n\tName: rcs3\n\
         **** Job ****\nbatch_addr[0]: {batch:#018x}\n\
         **** HW Engines ****\nrcs0 (physical), logical instance=0\n\tCapture_source: GuC\n{}**** VM state ****\n{}",
        register_lines(registers),
        memory.iter().map(mapping).collect::<String>()
    )
}

fn register_lines(registers: &[(&str, u64)]) -> String {
    let line = |(name, value): &(&str, u64)| match u32::try_from(*value) {
        Ok(_) => format!("  {name}: {value:#010x}\n"),
        Err(_) => format!("  {name}: {value:#018x}\n"),
    };
    registers.iter().map(line).collect()
}
