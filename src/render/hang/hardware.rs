//! The rows on busy units, page faults and error registers.

use super::sentences;
use super::sheet::Sheet;
use crate::analysis::hang::{Busy, Hang, Registers};
use crate::capture::dump::Register;
use crate::spec::Value;

pub(super) fn write(sheet: &mut Sheet<'_>, registers: Registers<'_>, hang: &Hang<'_>) {
    sheet.sentences("Busy", &busy_lines(registers, hang));
    let fault = registers.dump.page_fault(hang.state);
    sheet.row(
        "Fault",
        &fault.map_or("none recorded".into(), sentences::fault),
    );
    sheet.sentences("", &sentences::fault_place(hang));
    let describe = |register: &Register| {
        let bits = registers.plain_fields(register).into_iter();
        let set = bits.filter(|(_, value)| matches!(value, Value::Bool(true)));
        set.fold(
            format!("{} {:#010x}", register.name, register.value),
            |text, (name, _)| text + ", " + name,
        )
    };
    sheet.lines(
        "Errors",
        registers.errors(hang.state).into_iter().map(describe),
    );
}

fn busy_lines(registers: Registers<'_>, hang: &Hang<'_>) -> Vec<String> {
    if hang.has_moved_on() {
        return vec!["unknown: the registers are not those of the failed work".into()];
    }
    let mut lines = match registers.busy(hang.state) {
        None => vec!["unknown: the dump has no INSTDONE register that could be read".into()],
        Some(busy) if busy.is_empty() => vec!["no unit".into()],
        Some(busy) => busy.iter().map(busy_line).collect(),
    };
    let ignored = registers.ignored_instdone(hang.state);
    if !ignored.is_empty() {
        lines.push(format!(
            "ignored as all zero: {}, as for units that are powered down",
            first_and_count(&ignored)
        ));
    }
    lines
}

fn first_and_count(registers: &[&Register]) -> String {
    match registers {
        [] => String::new(),
        [only] => only.name.clone(),
        [first, others @ ..] => format!("{} and {} more", first.name, others.len()),
    }
}

fn busy_line(busy: &Busy<'_>) -> String {
    let source = first_and_count(&busy.registers);
    let Some(groups) = busy.by_meaning() else {
        let clear = busy
            .registers
            .first()
            .map_or(0, |first| !first.value as u32);
        return format!("clear bits {clear:#010x} of {source}, which the definitions do not name");
    };
    let described = groups.iter().map(|(meaning, units)| match meaning {
        Some(meaning) => format!("{meaning} ({})", units.join(", ")),
        None => units.join(", "),
    });
    format!("{source}: {}", described.collect::<Vec<_>>().join("; "))
}
