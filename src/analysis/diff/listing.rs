//! The instructions in which two kernels differ, whichever registers each was given.
//!
//! Instructions are paired by their shape, which leaves out register numbers. A pair still differs if its operands come from
//! instructions that are not paired in turn, or if it jumps to such.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::alignment::{self, Digest, Step};
use crate::isa::Descriptors;
use crate::isa::Isa;
use crate::isa::instruction::{
    Condition, Function, Instruction, Location, Operand, Predicate, RegisterFile, Value,
};
use crate::isa::message::{Descriptor, Payloads, Unit};
use crate::isa::scoreboard::Scoreboard;

/// One instruction of a merged listing.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// The index of the only kernel that has it. A line that both have is shown as the second has it.
    pub side: Option<usize>,
    pub offset: usize,
    pub label: Option<usize>,
    pub text: String,
}

/// Every instruction of both kernels, in order.
pub(crate) fn compare_listings(kernels: [(Isa, &[u8]); 2]) -> Vec<Line> {
    let listings = kernels.map(|(isa, code)| Listing::read(isa, code));
    // Any added instruction changes its neighbours' waits, so those count only where nothing else differs.
    let lines = merge(&listings, Waits::Ignored);
    if lines.iter().all(|line| line.side.is_none()) {
        return merge(&listings, Waits::Compared);
    }
    lines
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Waits {
    Ignored,
    Compared,
}

struct Listed<'a> {
    offset: usize,
    bytes: &'a [u8],
    label: Option<usize>,
    text: String,
    instruction: Option<Instruction>,
    links: SmallVec<[Link; 3]>,
}

/// What an instruction depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    /// A register as the thread found it.
    Payload(usize),
    /// The instruction with this index, and which of the registers that it wrote.
    Instruction(usize, usize),
}

struct Listing<'a>(Vec<Listed<'a>>);

impl<'a> Listing<'a> {
    fn read(isa: Isa, code: &'a [u8]) -> Self {
        let entries = isa.texts(code).map(|(entry, label, text)| Listed {
            offset: entry.offset,
            bytes: entry.bytes,
            label,
            text,
            instruction: entry.instruction,
            links: SmallVec::new(),
        });
        let mut listing = Self(entries.collect());
        listing.link(isa);
        listing
    }

    /// A register's writer is taken to be the latest one in the listing, whatever the control flow.
    fn link(&mut self, isa: Isa) {
        let offsets: Vec<i64> = self.0.iter().map(|entry| entry.offset as i64).collect();
        let mut writers: FxHashMap<usize, Link> = FxHashMap::default();
        for (index, entry) in self.0.iter_mut().enumerate() {
            let Some(instruction) = &entry.instruction else {
                continue;
            };
            let read = instruction.sources.iter().flatten();
            let writer = |number| *writers.get(&number).unwrap_or(&Link::Payload(number));
            entry.links.extend(
                read.filter_map(general_register)
                    .map(|(number, _)| writer(number)),
            );
            let targets = instruction
                .jump
                .iter()
                .flat_map(|jump| jump.targets(entry.offset));
            let targets = targets.map(|target| offsets.partition_point(|offset| *offset < target));
            entry
                .links
                .extend(targets.map(|target| Link::Instruction(target, 0)));
            for (turn, number) in written_registers(isa, instruction).enumerate() {
                writers.insert(number, Link::Instruction(index, turn));
            }
        }
    }
}

/// Its number, and the offset within it.
fn general_register(operand: &Operand) -> Option<(usize, usize)> {
    match operand.value {
        Value::Register(register) => match register.location {
            Location::Direct {
                file: RegisterFile::General,
                number,
                offset,
            } => Some((number.into(), offset.into())),
            _ => None,
        },
        Value::Immediate(_) => None,
    }
}

fn written_registers(isa: Isa, instruction: &Instruction) -> std::ops::Range<usize> {
    let Some(
        destination @ Operand {
            data_type,
            value: Value::Register(register),
        },
    ) = instruction.destination
    else {
        return 0..0;
    };
    let Some((first, offset)) = general_register(&destination) else {
        return 0..0;
    };
    let count = match &instruction.message {
        Some(message) => message.known_descriptor().map_or(1, |descriptor| {
            let extended = message.known_extended();
            let descriptors = Descriptors {
                isa,
                instruction,
                message,
                descriptor,
                extended,
            };
            descriptors.lengths().response.into()
        }),
        None => {
            let elements = register
                .region
                .element(usize::from(instruction.channels.max(1)) - 1)
                + 1;
            (offset + elements * usize::from(data_type.size())).div_ceil(isa.register_bytes())
        }
    };
    first..first + count.max(1)
}

/// What an instruction does, apart from its registers' numbers, its jump distances and how it is encoded.
#[derive(PartialEq, Eq)]
enum Shape<'a> {
    Instruction {
        mnemonic: &'static str,
        function: Option<Function>,
        control: (Option<Predicate>, Option<Condition>, [bool; 4]),
        channels: (u8, u8),
        operands: [Option<Operand>; 4],
        message: Option<(Unit, Descriptor, Payloads, bool, u32, Option<u8>)>,
        waits: Option<Scoreboard>,
    },
    Invalid(&'a [u8]),
}

impl<'a> Shape<'a> {
    fn of(entry: &Listed<'a>, waits: Waits) -> Self {
        let Some(instruction) = &entry.instruction else {
            return Self::Invalid(entry.bytes);
        };
        let (options, [first, second, third]) = (instruction.options, instruction.sources);
        let switches = [
            instruction.saturate,
            options.no_mask,
            options.writes_accumulator,
            options.align16,
        ];
        Self::Instruction {
            mnemonic: instruction.opcode.mnemonic,
            function: instruction.function,
            control: (instruction.predicate, instruction.condition, switches),
            channels: (instruction.first_channel, instruction.channels),
            operands: [instruction.destination, first, second, third]
                .map(|operand| operand.map(unnumbered)),
            message: instruction.message.map(|message| {
                let extended = instruction.extended_descriptor_bits;
                let length = instruction.second_payload_length;
                (
                    message.target.unit,
                    message.descriptor,
                    message.payloads,
                    message.end_of_thread,
                    extended,
                    length,
                )
            }),
            waits: (waits == Waits::Compared).then_some(options.scoreboard),
        }
    }
}

/// Only the parts that tell most shapes apart.
impl Hash for Shape<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Invalid(bytes) => bytes.hash(hasher),
            Self::Instruction {
                mnemonic,
                channels,
                operands,
                ..
            } => {
                (mnemonic, channels).hash(hasher);
                for operand in operands.iter().flatten() {
                    let number = match operand.value {
                        Value::Immediate(bits) => bits,
                        Value::Register(_) => {
                            general_register(operand).unwrap_or_default().1 as u64
                        }
                    };
                    (operand.data_type as u8, number).hash(hasher);
                }
            }
        }
    }
}

fn unnumbered(mut operand: Operand) -> Operand {
    if let Value::Register(register) = &mut operand.value
        && let Location::Direct {
            file: RegisterFile::General | RegisterFile::Message,
            number,
            ..
        } = &mut register.location
    {
        *number = 0;
    }
    operand
}

fn merge(listings: &[Listing<'_>; 2], waits: Waits) -> Vec<Line> {
    let mut numbers = FxHashMap::default();
    let [a, b] = listings
        .each_ref()
        .map(|listing| digests(listing, waits, &mut numbers));
    let steps = alignment::align(&a, &b);
    let mut partners = [vec![None; a.len()], vec![None; b.len()]];
    for (in_a, in_b) in steps.iter().filter_map(|step| step.0.zip(step.1)) {
        (partners[0][in_a], partners[1][in_b]) = (Some(in_b), Some(in_a));
    }
    let is_shared = |step: &Step| {
        step.0.zip(step.1).is_some_and(|(in_a, in_b)| {
            let mut links = listings[0].0[in_a]
                .links
                .iter()
                .zip(&listings[1].0[in_b].links);
            links.all(|(a, b)| agree([*a, *b], &partners))
        })
    };
    let line = |side: usize, index: usize, is_shared: bool| {
        let entry = &listings[side].0[index];
        Line {
            side: (!is_shared).then_some(side),
            offset: entry.offset,
            label: entry.label,
            text: entry.text.clone(),
        }
    };
    let mut lines = Vec::new();
    for run in steps.chunk_by(|one, next| is_shared(one) == is_shared(next)) {
        let is_shared = is_shared(&run[0]);
        if !is_shared {
            lines.extend(run.iter().filter_map(|step| Some(line(0, step.0?, false))));
        }
        lines.extend(
            run.iter()
                .filter_map(|step| Some(line(1, step.1?, is_shared))),
        );
    }
    lines
}

/// A link to an instruction that differs is no news, since that one is shown.
fn agree(links: [Link; 2], partners: &[Vec<Option<usize>>; 2]) -> bool {
    let partner = |side: usize, index: usize| partners[side].get(index).copied().flatten();
    match links {
        [Link::Instruction(a, _), _] if partner(0, a).is_none() => true,
        [_, Link::Instruction(b, _)] if partner(1, b).is_none() => true,
        [Link::Instruction(a, turn), b] => {
            partner(0, a).map(|a| Link::Instruction(a, turn)) == Some(b)
        }
        [a, b] => a == b,
    }
}

/// `numbers` gives each distinct shape of either kernel a number.
fn digests<'a>(
    listing: &Listing<'a>,
    waits: Waits,
    numbers: &mut FxHashMap<Shape<'a>, u64>,
) -> Vec<Digest> {
    let mut shapes: Vec<u64> = Vec::new();
    for entry in &listing.0 {
        let next = numbers.len() as u64;
        shapes.push(*numbers.entry(Shape::of(entry, waits)).or_insert(next));
    }
    let digest = |(index, entry): (usize, &Listed<'_>)| {
        let origins = entry.links.iter().map(|link| match *link {
            Link::Payload(number) => (None, number),
            Link::Instruction(index, turn) => (shapes.get(index), turn),
        });
        let origins: SmallVec<[_; 3]> = origins.collect();
        Digest {
            // Only instructions of one shape are paired.
            kind: shapes[index],
            outline: 0,
            core: alignment::hash(&origins),
            news: alignment::hash(&shapes[index.saturating_sub(2)..=index]),
            whole: alignment::hash((shapes[index], &origins)),
        }
    };
    listing.0.iter().enumerate().map(digest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::Generation;

    /// Gen9's `add(8)` of two float registers.
    fn add(destination: u32, first: u32, second: u32) -> [u32; 4] {
        let source = |register: u32| 0x008d_0000 | register << 5;
        [
            0x0060_0040,
            0x2000_3ae8 | destination << 21,
            0x3a00_0000 | source(first),
            source(second),
        ]
    }

    fn mul(destination: u32, first: u32, second: u32) -> [u32; 4] {
        let mut instruction = add(destination, first, second);
        instruction[0] += 1;
        instruction
    }

    /// The side and index of each instruction that only one kernel has.
    fn changes(a: &[[u32; 4]], b: &[[u32; 4]]) -> Vec<(usize, usize)> {
        let isa = Isa::new(Generation::GEN9).unwrap();
        let [a, b] = [a, b].map(|code| {
            Vec::from_iter(
                code.as_flattened()
                    .iter()
                    .flat_map(|dword| dword.to_le_bytes()),
            )
        });
        let lines = compare_listings([(isa, &a), (isa, &b)]);
        assert!(
            lines.iter().all(|line| line.text.contains("(8) g")),
            "{lines:?}"
        );
        lines
            .iter()
            .filter_map(|line| Some((line.side?, line.offset / 16)))
            .collect()
    }

    #[test]
    fn renamed_registers_are_no_change_but_another_operand_is() {
        let old = [add(10, 2, 3), mul(11, 10, 4), add(12, 11, 10)];
        assert_eq!(
            changes(&old, &[add(20, 2, 3), mul(10, 20, 4), add(20, 10, 20)]),
            []
        );
        assert_eq!(
            changes(&old, &[old[0], old[1], add(12, 11, 11)]),
            [(0, 2), (1, 2)]
        );
        assert_eq!(
            changes(&old, &[add(10, 2, 5), old[1], old[2]]),
            [(0, 0), (1, 0)]
        );
    }

    #[test]
    fn an_added_instruction_stands_alone() {
        let new = [add(10, 2, 3), mul(11, 10, 10), add(12, 11, 4)];
        assert_eq!(changes(&[add(10, 2, 3), add(11, 10, 4)], &new), [(1, 1)]);
    }
}
