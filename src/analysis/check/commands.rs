//! Rules on one command: its length, and the memory that it reads or writes by itself.

use smallvec::SmallVec;

use super::fields::FieldRules;
use super::finding::{Rule, Severity};
use super::mapping::is_unmapped;
use super::report::Report;
use crate::capture::Space;
use crate::hw::streamer::Operation;
use crate::hw::validity::{self, Length};
use crate::machine::{Command, Walker};
use crate::spec::{Definitions, Layout, Slot, Value};

pub(super) struct CommandRules {
    /// Both are by layout id.
    lengths: Vec<Length>,
    depth_addresses: Vec<Option<Slot>>,
}

impl CommandRules {
    pub fn new(definitions: &Definitions, fields: &FieldRules) -> Self {
        let length = |layout| {
            let opinions =
                Vec::from_iter([layout].into_iter().chain(fields.second_opinion(layout)));
            Length::of(&opinions, definitions.generation())
        };
        Self {
            lengths: definitions.layouts().map(length).collect(),
            depth_addresses: definitions
                .layouts()
                .map(validity::depth_buffer_address)
                .collect(),
        }
    }

    /// Returns whether the length is right.
    #[inline]
    pub fn check_length<'d>(
        &self,
        command: &Command<'d>,
        layout: &Layout,
        report: &mut Report<'d>,
    ) -> bool {
        let (length, dwords) = (
            &self.lengths[layout.id],
            layout.instruction_length(command.header()),
        );
        let is_right = length.allows(dwords);
        if !is_right {
            let message = format!(
                "its header says {dwords} dwords, but it must have {}",
                in_words(length)
            );
            report.add(
                &report.blame(command),
                Rule::WrongLength,
                Severity::Error,
                message,
                None,
            );
        }
        is_right
    }

    #[inline]
    pub fn check_operands<'d>(
        &self,
        command: &Command<'d>,
        walker: &mut Walker<'d>,
        report: &mut Report<'d>,
    ) {
        for address in self.operands(command, walker) {
            if !is_unmapped(address, walker) {
                continue;
            }
            // A shader may patch an address into a later command, in a way that cannot be followed.
            let severity = Severity::error_if(address != 0);
            let message = format!("its {} is not mapped", field_holding(address, command));
            let target = Some(walker.memory().masked(address));
            report.add(
                &report.blame(command),
                Rule::UnmappedPointer,
                severity,
                message,
                target,
            );
        }
    }

    /// The addresses in the process's space that `command` reads or writes.
    #[inline]
    fn operands<'d>(&self, command: &Command<'d>, walker: &mut Walker<'d>) -> SmallVec<[u64; 2]> {
        let generation = walker.decoder().generation();
        if let Some(operation) = Operation::decode(&command.bytes, generation, command.engine) {
            let own = operation
                .operands()
                .filter(|operand| operand.space == Space::Ppgtt);
            return own.map(|operand| operand.address).collect();
        }
        if let Some(mut blit) = walker.work(command).and_then(|work| work.blit()) {
            return blit.surfaces().map(|surface| surface.address).collect();
        }
        let slot = command
            .layout
            .and_then(|layout| self.depth_addresses[layout.id]);
        let address = slot.map(|slot| slot.read(&command.bytes));
        address
            .filter(|address| *address != 0)
            .into_iter()
            .collect()
    }
}

fn in_words(length: &Length) -> String {
    match length {
        Length::Any => "any number".into(),
        Length::OneOf(lengths) => Vec::from_iter(lengths.iter().map(u32::to_string)).join(" or "),
        Length::Between(least, u32::MAX) => format!("at least {least}"),
        Length::Between(least, most) => format!("{least} to {most}"),
        Length::Elements { fixed, each } => format!("{fixed} plus a multiple of {each}"),
    }
}

/// The name of the field of `command` that holds `address`.
#[cold]
fn field_holding(address: u64, command: &Command<'_>) -> String {
    // The definitions give many addresses fewer bits than the hardware reads.
    let holds_it = |value| matches!(value, Value::Address(held) if held as u32 == address as u32);
    let field = command.fields().find(|field| holds_it(field.value()));
    field.map_or("address".into(), |field| field.label())
}
