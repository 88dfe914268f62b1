//! What a dump's registers mean: their fields, and the units that they show as busy.

use crate::capture::dump::{EngineState, HangDump, Instdone, Register};
use crate::device::{EngineClass, Generation, ring};
use crate::hw::hang::{
    arbiter_errors, busy_units, fault_register, instdone_register, memory_units, unit_in_words,
};
use crate::spec::{Definitions, Layout, Value};

/// The bits of PGTBL_ER, before Gen6: which unit met a bad page table entry.
const PAGE_TABLE_ERRORS: [(u32, &str); 12] = [
    (0, "Host Access"),
    (1, "Illegal Memory"),
    (4, "Display A"),
    (8, "Display B"),
    (17, "Overlay"),
    (18, "Cursor"),
    (19, "Command Streamer"),
    (20, "Command Fetch"),
    (21, "Vertex Fetch"),
    (23, "Instruction or State Cache"),
    (24, "Render Cache"),
    (26, "Sampler Cache"),
];

/// A dump's registers together with the definitions to read them by.
#[derive(Clone, Copy)]
pub(crate) struct Registers<'d> {
    pub dump: &'d HangDump,
    pub definitions: &'d Definitions,
}

/// What the INSTDONE registers of one kind show, over all slices.
pub(crate) struct Busy<'d> {
    kind: Instdone,
    /// Those that show anything busy, in file order.
    pub registers: Vec<&'d Register>,
    /// `None` where the definitions do not name the bits.
    pub units: Option<Vec<String>>,
}

impl Busy<'_> {
    /// The units, gathered under what they are in words where that is known.
    pub fn by_meaning(&self) -> Option<Vec<(Option<&'static str>, Vec<&str>)>> {
        let mut groups: Vec<(Option<&str>, Vec<&str>)> = Vec::new();
        for unit in self.units.as_ref()? {
            let meaning = unit_in_words(unit);
            match groups.iter_mut().find(|(known, _)| *known == meaning) {
                Some((_, units)) => units.push(unit),
                None => groups.push((meaning, vec![unit])),
            }
        }
        Some(groups)
    }
}

impl<'d> Registers<'d> {
    /// The definition of a register in `engine`'s block, or outside any.
    pub fn layout(self, engine: Option<&EngineState>, register: &Register) -> Option<&'d Layout> {
        let class = engine.map_or(EngineClass::Render, |state| state.engine.class());
        let instdone = match engine {
            Some(_) => register.instdone(),
            None => self.dump.global_instdone(register),
        };
        if let Some(kind) = instdone {
            return instdone_register(self.definitions, kind, class);
        }
        let is_set = register.value != 0;
        match register.plain_name().as_str() {
            "FAULT_REG" if is_set => fault_register(self.definitions, class),
            "ERROR" if is_set => arbiter_errors(self.definitions),
            "GAM_DONE" => memory_units(self.definitions),
            _ => None,
        }
    }

    /// The fields of the registers that genxml lacks for some or all generations. Error bits are given only if they are set.
    pub fn plain_fields(self, register: &Register) -> Vec<(&'static str, Value<'static>)> {
        let value = register.value;
        let is_old = self.definitions.generation() < Generation::GEN6;
        let set_among = |bits: &[(u32, &'static str)]| {
            let set = bits.iter().filter(|(bit, _)| value >> bit & 1 != 0);
            set.map(|(_, name)| (*name, Value::Bool(true))).collect()
        };
        match register.plain_name().as_str() {
            "HEAD" => vec![
                ("Offset", Value::Address(ring::head(value as u32).into())),
                ("Wrap Count", Value::Unsigned(value >> 21)),
            ],
            "CTL" => vec![
                ("Ring Enable", Value::Bool(value & 1 != 0)),
                ("Semaphore Wait", Value::Bool(value >> 10 & 1 != 0)),
                ("Event Wait", Value::Bool(value >> 11 & 1 != 0)),
                (
                    "Ring Size",
                    Value::Unsigned(ring::size(value as u32).into()),
                ),
            ],
            "BBADDR" | "BBADDR_LOW32" => vec![("Batch Running", Value::Bool(value & 1 != 0))],
            "FAULT_TLB_DATA" if value != 0 => vec![
                ("Page", Value::Address((value & 0xf_ffff_ffff) << 12)),
                ("Global", Value::Bool(value >> 36 & 1 != 0)),
            ],
            "EIR" | "ESR" if is_old => {
                set_among(&[(0, "Instruction Error"), (4, "Page Table Error")])
            }
            "EIR" | "ESR" => set_among(&[(0, "Instruction Error")]),
            "PGTBL_ER" if is_old => set_among(&PAGE_TABLE_ERRORS),
            _ => Vec::new(),
        }
    }

    /// The error registers that are not zero, the engine's own first.
    pub fn errors(self, state: &'d EngineState) -> Vec<&'d Register> {
        let is_error = |register: &&Register| {
            register.value != 0
                && ["EIR", "ESR", "PGTBL_ER", "IPEIR", "ERROR"]
                    .contains(&register.plain_name().as_str())
        };
        let all = state.registers.iter().chain(&self.dump.registers);
        all.filter(is_error).collect()
    }

    /// `None` if the dump has no INSTDONE register to tell by.
    pub fn busy(self, state: &'d EngineState) -> Option<Vec<Busy<'d>>> {
        let mut readable = self.dump.instdone(state);
        // A slice that is powered down or fused off reads as zero, not as all busy.
        readable.retain(|(_, register)| register.value != 0);
        let mut found: Vec<Busy<'d>> = Vec::new();
        for &(kind, register) in &readable {
            let layout = instdone_register(self.definitions, kind, state.engine.class());
            let units = layout.map(|layout| busy_units(layout, register.value as u32));
            // Bit 0 of the engine's own register is its ring's enable.
            let has_clear_bit =
                register.value as u32 | u32::from(kind == Instdone::Engine) != u32::MAX;
            if !units
                .as_ref()
                .map_or(has_clear_bit, |units| !units.is_empty())
            {
                continue;
            }
            let Some(known) = found.iter_mut().find(|busy| busy.kind == kind) else {
                found.push(Busy {
                    kind,
                    registers: vec![register],
                    units,
                });
                continue;
            };
            known.registers.push(register);
            if let (Some(known), Some(mut units)) = (&mut known.units, units) {
                units.retain(|unit| !known.contains(unit));
                known.extend(units);
            }
        }
        (!readable.is_empty()).then_some(found)
    }

    /// The INSTDONE registers that [`Self::busy`] leaves out because they read zero.
    pub fn ignored_instdone(self, state: &'d EngineState) -> Vec<&'d Register> {
        let all = self.dump.instdone(state).into_iter();
        all.map(|(_, register)| register)
            .filter(|register| register.value == 0)
            .collect()
    }
}
