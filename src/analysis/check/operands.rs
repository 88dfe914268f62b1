//! Memory that a command itself reads or writes, which must be mapped.

use super::finding::Report;
use super::{Rule, Severity};
use crate::capture::Space;
use crate::machine::{Command, Walker};
use crate::spec::{Layout, Slot};

/// Flags in a command's first two dwords, which are the same from Gen8 on.
const GLOBAL: u64 = 1 << 22;
const GLOBAL_DESTINATION: u64 = 1 << 21;
const POLLS_REGISTER: u64 = 1 << 16;
const FLUSH_WRITES: u64 = 3 << 14;
const FLUSH_WRITES_ELSEWHERE: u64 = 1 << 21 | 1 << 34;
const PIPE_WRITES: u64 = 3 << 46;
const PIPE_WRITES_ELSEWHERE: u64 = 1 << 53 | 1 << 55 | 1 << 56;
/// Every command has some bit set.
const ALWAYS: u64 = u64::MAX;

const BLIT_DESTINATION: &str = "Destination Base Address";

/// A command, its address field, the flags of which one puts it to use, and those that take it out of the process's space.
const OPERANDS: &[(&str, &str, u64, u64)] = &[
    ("MI_STORE_DATA_IMM", "Address", ALWAYS, GLOBAL),
    ("MI_STORE_REGISTER_MEM", "Memory Address", ALWAYS, GLOBAL),
    ("MI_LOAD_REGISTER_MEM", "Memory Address", ALWAYS, GLOBAL),
    ("MI_ATOMIC", "Memory Address", ALWAYS, GLOBAL),
    (
        "MI_SEMAPHORE_WAIT",
        "Semaphore Address",
        ALWAYS,
        GLOBAL | POLLS_REGISTER,
    ),
    ("MI_COPY_MEM_MEM", "Source Memory Address", ALWAYS, GLOBAL),
    (
        "MI_COPY_MEM_MEM",
        "Destination Memory Address",
        ALWAYS,
        GLOBAL_DESTINATION,
    ),
    (
        "MI_FLUSH_DW",
        "Address",
        FLUSH_WRITES,
        FLUSH_WRITES_ELSEWHERE,
    ),
    (
        "PIPE_CONTROL",
        "Address",
        PIPE_WRITES,
        PIPE_WRITES_ELSEWHERE,
    ),
    ("3DSTATE_DEPTH_BUFFER", "Surface Base Address", ALWAYS, 0),
    (
        "3DSTATE_HIER_DEPTH_BUFFER",
        "Surface Base Address",
        ALWAYS,
        0,
    ),
    ("3DSTATE_STENCIL_BUFFER", "Surface Base Address", ALWAYS, 0),
    ("_BLT", "Source Base Address", ALWAYS, 0),
    ("_BLT", BLIT_DESTINATION, ALWAYS, 0),
    ("MEM_COPY", "Source Base Address", ALWAYS, 0),
    ("MEM_COPY", BLIT_DESTINATION, ALWAYS, 0),
];

pub(super) struct Operand {
    name: &'static str,
    slot: Slot,
    used_if: u64,
    elsewhere_if: u64,
    /// Address 0 means that there is no such buffer.
    is_optional: bool,
}

impl Operand {
    pub fn all_of(layout: &Layout) -> Vec<Self> {
        let rows = OPERANDS
            .iter()
            .filter(|(command, ..)| layout.name.ends_with(command));
        rows.filter_map(|&(command, name, used_if, elsewhere_if)| {
            Some(Self {
                name,
                slot: layout.slot(&[name])?,
                used_if,
                elsewhere_if,
                is_optional: command.starts_with("3DSTATE_"),
            })
        })
        .collect()
    }

    pub fn blit_destination(&self, command: &Command<'_>) -> Option<u64> {
        (command.draw_kind.is_some() && self.name == BLIT_DESTINATION)
            .then(|| self.slot.read(&command.bytes))
    }

    pub fn check<'d>(
        &self,
        command: &Command<'d>,
        walker: &mut Walker<'d>,
        report: &mut Report<'d>,
    ) {
        let flags = Slot::new(0, 64).read(&command.bytes);
        let address = self.slot.read(&command.bytes);
        if flags & self.used_if == 0
            || flags & self.elsewhere_if != 0
            || address == 0 && self.is_optional
        {
            return;
        }
        // Definitions give many addresses 48 bits, where five-level tables use 57.
        let wide = Slot::new(self.slot.start - self.slot.start % 32, 64).read(&command.bytes);
        if is_unmapped(address, walker) && is_unmapped(wide, walker) {
            // A batch can patch an address into a later command, in ways that the walk does not follow.
            let severity = if address == 0 {
                Severity::Warning
            } else {
                Severity::Error
            };
            let message = format!("its {} is not mapped", self.name);
            report.add(
                Rule::UnmappedPointer,
                severity,
                command,
                message,
                Some(walker.memory().masked(address)),
            );
        }
    }
}

/// Whether the capture has page tables, and they lack `address`.
pub(super) fn is_unmapped(address: u64, walker: &mut Walker<'_>) -> bool {
    let (device, memory) = (walker.decoder().capture().device(), walker.memory());
    // compute-runtime's own writer has four levels of tables for Ponte Vecchio too, and loses what lies above them.
    let is_above_tables =
        || !matches!(address >> 48, 0 | 0xffff) && memory.masked(u64::MAX) >> 48 == 0;
    let is_lost = device.platform() == "pvc" && is_above_tables();
    !is_lost && !memory.holds(Space::Ppgtt, address) && memory.maps(address) == Some(false)
}
