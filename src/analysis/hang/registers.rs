//! What a dump's registers mean: their fields, and the units that they show as busy.

use crate::capture::dump::{EngineState, HangDump, Instdone, Register};
use crate::device::{EngineClass, Generation, ring};
use crate::spec::{Definitions, Layout, Record, Value};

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

impl<'d> Registers<'d> {
    /// The definition of a register in `engine`'s block, or outside any.
    pub fn layout(self, engine: Option<&EngineState>, register: &Register) -> Option<&'d Layout> {
        let class = engine.map_or(EngineClass::Render, |state| state.engine.class());
        let instdone = match engine {
            Some(_) => register.instdone(),
            None => self.dump.global_instdone(register),
        };
        if let Some(kind) = instdone {
            return self.instdone_layout(kind, class);
        }
        let own = |name: &str| self.named(&format!("{}_{name}", prefix(class)));
        let is_set = register.value != 0;
        match register.plain_name().as_str() {
            "FAULT_REG" if is_set && self.definitions.generation() < Generation::GEN8 => {
                own("FAULT_REG")
            }
            "FAULT_REG" if is_set => self.named("FAULT_REG"),
            "ERROR" if is_set => self.named("GFX_ARB_ERROR_RPT"),
            "GAM_DONE" => self.named("GAM_DONE"),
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
            let layout = self.instdone_layout(kind, state.engine.class());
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

    fn instdone_layout(self, kind: Instdone, class: EngineClass) -> Option<&'d Layout> {
        self.named(match kind {
            Instdone::Engine if class == EngineClass::Render => "INSTDONE_1",
            Instdone::Engine => return self.named(&format!("{}_INSTDONE", prefix(class))),
            Instdone::SliceCommon if self.definitions.generation() < Generation::GEN7 => {
                "INSTDONE_2"
            }
            Instdone::SliceCommon => "SC_INSTDONE",
            Instdone::SliceCommonExtra => "SC_INSTDONE_EXTRA",
            Instdone::SliceCommonExtra2 => "SC_INSTDONE_EXTRA2",
            Instdone::Sampler => "SAMPLER_INSTDONE",
            Instdone::Row => "ROW_INSTDONE",
            Instdone::Geometry => "INSTDONE_GEOM",
        })
    }

    fn named(self, name: &str) -> Option<&'d Layout> {
        Some(self.definitions.layout(name)?)
    }
}

/// How genxml starts the names of this class's registers.
fn prefix(class: EngineClass) -> &'static str {
    match class {
        EngineClass::Render => "RCS",
        EngineClass::Compute => "CCS",
        EngineClass::Copy => "BCS",
        EngineClass::Video => "VCS",
        EngineClass::VideoEnhance => "VECS",
        EngineClass::Other => "GSCCS",
    }
}

/// The units whose flag is clear, from names such as `VS Done`, `Blitter IDLE` and `EU00 done SS1`.
fn busy_units(layout: &Layout, value: u32) -> Vec<String> {
    let bytes = value.to_le_bytes();
    let is_state =
        |word: &&str| word.eq_ignore_ascii_case("done") || word.eq_ignore_ascii_case("idle");
    Record::new(layout, &bytes)
        .fields()
        .filter(|field| field.is_zero())
        .filter_map(|field| {
            let (state, unit): (Vec<&str>, Vec<&str>) = field.name().split(' ').partition(is_state);
            (!state.is_empty()).then(|| unit.join(" "))
        })
        .collect()
}
