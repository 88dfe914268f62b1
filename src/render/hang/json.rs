//! A hung engine as a JSON line. What the dump cannot tell is null.

use serde_json::{Map, Value, json};

use super::sentences;
use crate::analysis::hang::{Busy, Hang, Registers, Spot, Work};
use crate::capture::dump::{Access, Register};
use crate::model::Shader;
use crate::render::draws;
use crate::render::json::{Hex, write_line};

pub(crate) fn write_json(
    registers: Registers<'_>,
    hang: &Hang<'_>,
    work: Option<&Work<'_>>,
    out: &mut Vec<u8>,
) {
    write_line(&json(registers, hang, work), out);
}

pub(crate) fn json(registers: Registers<'_>, hang: &Hang<'_>, work: Option<&Work<'_>>) -> Value {
    let (dump, state, blamed) = (registers.dump, hang.state, hang.blamed.as_ref());
    let process = state.process.as_ref().or(dump.process.as_ref());
    let values = dump.registers.iter().chain(&state.registers);
    let values: Map<String, Value> = values
        .map(|register| (register.name.clone(), json!(Hex(register.value))))
        .collect();
    let fault = dump.page_fault(state);
    let busy_units = registers.busy(state).filter(|_| !hang.has_moved_on());
    json!({
        "engine": state.engine.to_string(),
        "acthd": state.acthd().map(Hex),
        "ipehr": state.ipehr().map(|header| Hex(header.into())),
        "command": blamed.and_then(Spot::name),
        "address": blamed.map(|command| Hex(command.address)),
        "submission": blamed.map(|command| command.submission),
        "certainty": hang.verdict.certainty(),
        "grounds": sentences::grounds(hang),
        "ipehr_command": hang.ipehr_name(),
        "in_ring": hang.in_ring,
        "acthd_address": hang.stop.map(|stop| Hex(stop.address())),
        "engine_inferred": state.hung.map(|evidence| !evidence.is_certain()),
        "process": process.map(|process| &process.name),
        "pid": process.and_then(|process| process.pid),
        "reason": dump.reason,
        "batch": hang.batch.map(Hex),
        "draw": work.map(|work| draws::Json(&work.draw)),
        "shaders": work.map(|work| work.shaders.iter().map(shader).collect::<Value>()),
        "busy": busy_units.map(|found| found.iter().map(busy).collect::<Value>()),
        "ignored_registers": names(&registers.ignored_instdone(state)),
        "fault_address": fault.and_then(|fault| fault.address).map(Hex),
        "fault_access": fault.and_then(|fault| fault.access).map(Access::name),
        "fault_place": sentences::fault_place(hang),
        "video": hang.video.map(|video| video.to_string()),
        "loop": hang.endless_loop.map(|found| Hex(found.jump)),
        "notes": sentences::notes(dump, hang, work),
        "missing": sentences::missing(dump, hang, work),
        "registers": values,
    })
}

fn shader(shader: &Shader) -> Value {
    let kernel = shader.kernel.as_ref();
    json!({
        "stage": shader.stage.name(),
        "simd": shader.width.simd(),
        "address": Hex(shader.address),
        "sha1": kernel.map(|kernel| kernel.sha1()),
        "instructions": kernel.map(|kernel| kernel.statistics().instructions),
    })
}

fn names<'d>(registers: &[&'d Register]) -> Vec<&'d str> {
    registers.iter().map(|register| &*register.name).collect()
}

fn busy(busy: &Busy<'_>) -> Value {
    let meanings = busy.by_meaning().map(|groups| {
        let known = groups.into_iter().filter_map(|(meaning, _)| meaning);
        known.collect::<Vec<_>>()
    });
    json!({ "registers": names(&busy.registers), "units": busy.units, "meanings": meanings })
}
