//! The definitions of the registers that a hang dump holds.

use crate::capture::dump::{Instdone, Register};
use crate::device::{EngineClass, Generation, ring};
use crate::hw::names::FAULT_REGISTER;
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

pub(crate) fn instdone_register(
    definitions: &Definitions,
    kind: Instdone,
    class: EngineClass,
) -> Option<&Layout> {
    let name = match kind {
        Instdone::Engine if class == EngineClass::Render => "INSTDONE_1",
        Instdone::Engine => return engines_own(definitions, class, "INSTDONE"),
        Instdone::SliceCommon if definitions.generation() < Generation::GEN7 => "INSTDONE_2",
        Instdone::SliceCommon => "SC_INSTDONE",
        Instdone::SliceCommonExtra => "SC_INSTDONE_EXTRA",
        Instdone::SliceCommonExtra2 => "SC_INSTDONE_EXTRA2",
        Instdone::Sampler => "SAMPLER_INSTDONE",
        Instdone::Row => "ROW_INSTDONE",
        Instdone::Geometry => "INSTDONE_GEOM",
    };
    named(definitions, name)
}

/// The definition of a register that reports faults or progress, by the name that the kernel gives it.
pub(crate) fn status_register<'d>(
    definitions: &'d Definitions,
    register: &Register,
    class: EngineClass,
) -> Option<&'d Layout> {
    let is_set = register.value != 0;
    match register.plain_name().as_str() {
        // Each engine has its own before Gen8.
        FAULT_REGISTER if is_set && definitions.generation() < Generation::GEN8 => {
            engines_own(definitions, class, FAULT_REGISTER)
        }
        FAULT_REGISTER if is_set => named(definitions, FAULT_REGISTER),
        "ERROR" if is_set => named(definitions, "GFX_ARB_ERROR_RPT"),
        "GAM_DONE" => named(definitions, "GAM_DONE"),
        _ => None,
    }
}

pub(crate) fn reports_error(register: &Register) -> bool {
    register.value != 0
        && ["EIR", "ESR", "PGTBL_ER", "IPEIR", "ERROR"].contains(&register.plain_name().as_str())
}

/// The fields of the registers that genxml lacks for some or all generations. Error bits are given only if they are set.
pub(crate) fn plain_fields(
    register: &Register,
    generation: Generation,
) -> Vec<(&'static str, Value<'static>)> {
    let value = register.value;
    let is_old = generation < Generation::GEN6;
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
        "EIR" | "ESR" if is_old => set_among(&[(0, "Instruction Error"), (4, "Page Table Error")]),
        "EIR" | "ESR" => set_among(&[(0, "Instruction Error")]),
        "PGTBL_ER" if is_old => set_among(&PAGE_TABLE_ERRORS),
        _ => Vec::new(),
    }
}

fn engines_own<'d>(
    definitions: &'d Definitions,
    class: EngineClass,
    name: &str,
) -> Option<&'d Layout> {
    let prefix = class.abbreviation().to_ascii_uppercase();
    named(definitions, &format!("{prefix}_{name}"))
}

fn named<'d>(definitions: &'d Definitions, name: &str) -> Option<&'d Layout> {
    Some(definitions.layout(name)?)
}

/// The units whose flag is clear, from names such as `VS Done`, `Blitter IDLE` and `EU00 done SS1`.
pub(crate) fn busy_units(layout: &Layout, value: u32) -> Vec<String> {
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
