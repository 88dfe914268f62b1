//! How many registers a kernel uses, and how often it goes to scratch space for more.

use std::sync::Arc;

use crate::isa::Isa;
use crate::isa::instruction::{Instruction, Location, Operand, Region, RegisterFile, Value};
use crate::isa::message::{Action, Binding, MemoryRequest, Request};
use crate::isa::{Descriptors, Lengths};
use crate::machine::Kernel;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pressure {
    /// Of the general registers that instructions name, those that hold the thread's last message aside.
    pub highest_register: Option<usize>,
    /// Messages that store to scratch space, and that load from it. An array that a shader keeps there counts too.
    pub spills: usize,
    pub fills: usize,
}

/// The hardware wants the payload of a thread's last message in these, however few others are in use.
const LAST_MESSAGE_REGISTERS: std::ops::Range<usize> = 112..128;

impl Pressure {
    pub fn of(kernel: &Kernel) -> Arc<Self> {
        kernel.derived(|kernel| Self::of_code(kernel.isa, kernel.code()))
    }

    pub(super) fn of_code(isa: Isa, code: &[u8]) -> Self {
        let (mut pressure, mut used) = (Self::default(), [false; 256]);
        let (mut last_payloads, mut heap_loads) = (Vec::new(), 0);
        for instruction in isa.instructions(code).filter_map(|item| item.instruction) {
            let descriptors = descriptors(isa, &instruction);
            for registers in registers(isa, &instruction, descriptors.map(Descriptors::lengths)) {
                used.iter_mut()
                    .take(registers.end)
                    .skip(registers.start)
                    .for_each(|is_used| *is_used = true);
                if instruction.ends_thread() && registers.start >= LAST_MESSAGE_REGISTERS.start {
                    last_payloads.push(registers);
                }
            }
            if let Some(Request::Memory(MemoryRequest {
                binding, action, ..
            })) = descriptors.map(Descriptors::request)
            {
                match (binding, action) {
                    (Binding::Scratch, Action::Load) => pressure.fills += 1,
                    (Binding::StatelessOrScratch | Binding::InHeap(_), Action::Load) => {
                        heap_loads += 1
                    }
                    (Binding::Scratch | Binding::StatelessOrScratch | Binding::InHeap(_), _) => {
                        pressure.spills += 1
                    }
                    _ => {}
                }
            }
        }
        // Kernels also load their arguments in these ways, but one that stores nothing has nothing to fill.
        pressure.fills += if pressure.spills > 0 { heap_loads } else { 0 };
        let is_last_payload = |number| {
            last_payloads
                .iter()
                .any(|payload| payload.contains(&number))
        };
        pressure.highest_register =
            (0..used.len()).rfind(|&number| used[number] && !is_last_payload(number));
        pressure
    }
}

fn descriptors(isa: Isa, instruction: &Instruction) -> Option<Descriptors<'_>> {
    let message = instruction.message.as_ref()?;
    Some(Descriptors {
        isa,
        instruction,
        message,
        descriptor: message.known_descriptor()?,
        extended: message.known_extended(),
    })
}

/// The general registers that each operand covers.
fn registers(
    isa: Isa,
    instruction: &Instruction,
    lengths: Option<Lengths>,
) -> impl Iterator<Item = std::ops::Range<usize>> {
    let [first, second, third] = instruction.sources;
    let payloads = lengths.map_or([1; 4], |lengths| {
        [lengths.response, lengths.first, lengths.second, 1]
    });
    let operands = [instruction.destination, first, second, third]
        .into_iter()
        .zip(payloads);
    operands.filter_map(move |(operand, payload)| {
        let Operand {
            data_type,
            value: Value::Register(register),
        } = operand?
        else {
            return None;
        };
        let Location::Direct {
            file: RegisterFile::General,
            number,
            offset,
        } = register.location
        else {
            return None;
        };
        let count = match register.region {
            _ if instruction.message.is_some() => payload.into(),
            region @ (Region::Stride(_)
            | Region::Rows { .. }
            | Region::Payload
            | Region::WriteMask(_)) => {
                let elements = region.element(usize::from(instruction.channels.max(1)) - 1) + 1;
                (usize::from(offset) + elements * usize::from(data_type.size()))
                    .div_ceil(isa.register_bytes())
            }
            _ => 1,
        };
        Some(usize::from(number)..usize::from(number) + count)
    })
}
