//! What a hang dump holds besides commands: its registers, field by field, and a list of its buffers.

use crate::analysis::hang::Registers;
use crate::capture::dump::{EngineState, Register};
use crate::device::Engine;
use crate::render::{Palette, Text, write_label, write_value};
use crate::spec::{Record, Value};

pub(crate) struct DumpWriter<'a> {
    pub registers: Registers<'a>,
    pub palette: &'a Palette,
    /// Leaves out what belongs to other engines.
    pub engine: Option<Engine>,
    pub with_fields: bool,
}

impl DumpWriter<'_> {
    pub fn write_classic(&self, text: &mut Vec<u8>) {
        let dump = self.registers.dump;
        if !dump.registers.is_empty() {
            self.block("Global registers:", None, &dump.registers, text);
        }
        for state in self.engines() {
            let title = format!("{} command stream:", state.engine);
            self.block(&title, Some(state), &state.registers, text);
        }
        let start = text.len();
        for buffer in dump
            .buffers
            .iter()
            .filter(|buffer| buffer.engine.is_none_or(|engine| self.shows(engine)))
        {
            text.str("--- ").str(&buffer.name);
            if let Some(engine) = buffer.engine {
                text.display(format_args!(" ({engine})"));
            }
            if let Some(address) = buffer.address {
                text.str(" at ").hex(address);
            }
            match &buffer.contents {
                Ok(range) => text.str(", ").decimal(range.len()).str(" bytes\n"),
                Err(why) => text.display(format_args!(", not captured: {why}\n")),
            };
        }
        if let Some(why) = dump.no_memory {
            text.display(format_args!("No process memory: {why}\n"));
        }
        if text.len() > start {
            text.str("\n");
        }
    }

    /// A comment line for the global registers and for each engine's, without those that are zero.
    pub fn write_compact(&self, text: &mut Vec<u8>) {
        let global = ("global".to_owned(), &self.registers.dump.registers);
        let engines = self.engines().map(|state| {
            let hung = if state.hung.is_some() { " (hung)" } else { "" };
            (format!("{}{hung}", state.engine), &state.registers)
        });
        for (owner, registers) in [global].into_iter().chain(engines) {
            let set = registers.iter().filter(|register| register.value != 0);
            let set: Vec<String> = set
                .map(|register| format!("{}: {:#010x}", register.name, register.value))
                .collect();
            if !set.is_empty() {
                text.display(format_args!("# {owner}  {}\n", set.join(", ")));
            }
        }
    }

    fn shows(&self, engine: Engine) -> bool {
        self.engine.is_none_or(|wanted| wanted == engine)
    }

    fn engines(&self) -> impl Iterator<Item = &EngineState> {
        let all = self.registers.dump.engines.iter();
        all.filter(|state| {
            self.shows(state.engine) && (state.hung.is_some() || !state.registers.is_empty())
        })
    }

    fn block(
        &self,
        title: &str,
        state: Option<&EngineState>,
        registers: &[Register],
        text: &mut Vec<u8>,
    ) {
        self.palette.emphasis.write(title, text);
        text.str("\n");
        if let Some(evidence) = state.and_then(|state| state.hung) {
            self.palette
                .error
                .write(&format!("  Hung: {evidence}"), text);
            text.str("\n");
        }
        if let Some(process) = state.and_then(|state| state.process.as_ref()) {
            text.display(format_args!("  Process: {process}\n"));
        }
        for register in registers {
            text.str("  ")
                .str(&register.name)
                .str(": ")
                .hex(register.value)
                .str("\n");
            if self.with_fields {
                self.fields(state, register, text);
            }
        }
        text.str("\n");
    }

    fn fields(&self, state: Option<&EngineState>, register: &Register, text: &mut Vec<u8>) {
        let bytes = (register.value as u32).to_le_bytes();
        let record = self
            .registers
            .layout(state, register)
            .map(|layout| Record::new(layout, &bytes));
        for field in record.iter().flat_map(Record::fields) {
            write_label(&field, &[], text.str("    "));
            write_value(&field, self.palette, text.str(": "));
            text.str("\n");
        }
        for (name, value) in self.registers.plain_fields(register) {
            text.str("    ").str(name).str(": ");
            match value {
                Value::Address(address) => text.hex(address),
                Value::Unsigned(number) => text.decimal(number),
                other => text.display(matches!(other, Value::Bool(true))),
            }
            .str("\n");
        }
    }
}
