//! What a dump's registers mean: their fields, and the units that they show as busy.

use crate::capture::dump::{EngineState, HangDump, Instdone, Register};
use crate::device::EngineClass;
use crate::hw::hang::{
    busy_units, instdone_register, plain_fields, reports_error, status_register, unit_in_words,
};
use crate::spec::{Definitions, Layout, Value};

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
        status_register(self.definitions, register, class)
    }

    pub fn plain_fields(self, register: &Register) -> Vec<(&'static str, Value<'static>)> {
        plain_fields(register, self.definitions.generation())
    }

    /// The error registers that are not zero, the engine's own first.
    pub fn errors(self, state: &'d EngineState) -> Vec<&'d Register> {
        let all = state.registers.iter().chain(&self.dump.registers);
        all.filter(|register| reports_error(register)).collect()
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
