//! The definitions of the registers that a hang dump holds.

use crate::capture::dump::Instdone;
use crate::device::{EngineClass, Generation};
use crate::spec::{Definitions, Layout, Record};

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

/// Each engine has its own before Gen8.
pub(crate) fn fault_register(definitions: &Definitions, class: EngineClass) -> Option<&Layout> {
    if definitions.generation() < Generation::GEN8 {
        engines_own(definitions, class, "FAULT_REG")
    } else {
        named(definitions, "FAULT_REG")
    }
}

/// The register that i915 calls ERROR.
pub(crate) fn arbiter_errors(definitions: &Definitions) -> Option<&Layout> {
    named(definitions, "GFX_ARB_ERROR_RPT")
}

/// The register that shows which units of the memory interface are done.
pub(crate) fn memory_units(definitions: &Definitions) -> Option<&Layout> {
    named(definitions, "GAM_DONE")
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
