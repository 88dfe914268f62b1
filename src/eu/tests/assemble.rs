//! A small assembler, so that tests show their kernels as text.
//!
//! A line is `[(+f0)] mnemonic[.suffix…](lanes) operands… [nomask] [eot]`. An operand is `g2:D`, `-g2.1<0>:F`, `g[a0]:UD`,
//! `acc0:D`, `null:D` or `5:D`, and a jump's target is `@` and the number of a line. A `send` has the suffix of its
//! shared function, three registers and two descriptors.

use crate::isa::Isa;
use crate::isa::instruction::*;
use crate::isa::message::{Cache, Descriptor, Message, Payloads, Unit};

pub(super) const INSTRUCTION_BYTES: usize = 16;

pub(super) fn assemble(isa: Isa, text: &str) -> Vec<Instruction> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines
        .enumerate()
        .map(|(index, line)| instruction(isa, index, line))
        .collect()
}

fn instruction(isa: Isa, index: usize, line: &str) -> Instruction {
    let mut words = Vec::from_iter(line.split_whitespace());
    let mut take = |word: &str| {
        let found = words.iter().position(|other| *other == word);
        found.map(|at| words.remove(at)).is_some()
    };
    let (no_mask, end_of_thread, is_plain, inverted) =
        (take("nomask"), take("eot"), take("(+f0)"), take("(-f0)"));
    let writes_accumulator = take("accwr");
    let (name, lanes) = words
        .remove(0)
        .trim_end_matches(')')
        .split_once('(')
        .unwrap();
    let suffixes = Vec::from_iter(name.split('.'));
    let mut instruction = Instruction {
        opcode: isa.opcode_named(suffixes[0]).unwrap(),
        function: suffixes.iter().find_map(|suffix| function(suffix)),
        predicate: (is_plain || inverted).then_some(Predicate {
            inverted,
            mode: PredicateMode::PerChannel,
        }),
        condition: suffixes.iter().find_map(|suffix| condition(suffix)),
        flag: Flag {
            register: 0,
            subregister: 0,
        },
        saturate: suffixes.contains(&"sat"),
        channels: lanes.parse().unwrap(),
        first_channel: 0,
        destination: None,
        sources: [None; 3],
        jump: None,
        message: None,
        extended_descriptor_bits: 0,
        second_payload_length: None,
        options: Options {
            no_mask,
            writes_accumulator,
            ..Options::default()
        },
    };
    let mut distances = words.iter().filter_map(|word| {
        let target: i64 = word.strip_prefix('@')?.parse().unwrap();
        Some((target - index as i64) * INSTRUCTION_BYTES as i64)
    });
    instruction.jump = distances.next().map(|jip| Jump {
        jip,
        uip: distances.next(),
    });
    if instruction.opcode.form.is_send() {
        let descriptors = words.split_off(3);
        instruction.message = Some(message(isa, suffixes[1], &descriptors, end_of_thread));
    }
    let mut operands = words
        .iter()
        .filter(|word| !word.starts_with('@'))
        .map(|word| operand(word));
    if suffixes[0] != "ret" {
        instruction.destination = operands.next();
    }
    instruction.sources.fill_with(|| operands.next());
    instruction
}

fn message(isa: Isa, unit: &str, descriptors: &[&str], end_of_thread: bool) -> Message {
    let unit = match unit {
        "sampler" => Unit::Sampler,
        "gateway" => Unit::Gateway,
        "render" => Unit::RenderCache,
        "data1" => Unit::DataCache1,
        "ugm" => Unit::LoadStore(Cache::Untyped),
        "slm" => Unit::LoadStore(Cache::Shared),
        other => panic!("{other}"),
    };
    let descriptor = |index: usize| Descriptor::Immediate(number(descriptors[index]) as u32);
    Message {
        target: isa.shared_function(unit).unwrap(),
        descriptor: descriptor(0),
        payloads: Payloads::Two {
            extended: descriptor(1),
            bindless_length: None,
        },
        end_of_thread,
    }
}

fn function(suffix: &str) -> Option<Function> {
    Some(match suffix {
        "inv" => Function::Math(MathFunction::Inverse),
        "sqrt" => Function::Math(MathFunction::Sqrt),
        "intdiv" => Function::Math(MathFunction::Quotient),
        "intmod" => Function::Math(MathFunction::Remainder),
        "intdivmod" => Function::Math(MathFunction::QuotientAndRemainder),
        "bar" => Function::Sync(SyncFunction::Barrier),
        "8x2" => Function::Systolic {
            depth: 8,
            repeat: 2,
        },
        _ => Function::Boolean(u8::from_str_radix(suffix.strip_prefix("0x")?, 16).unwrap()),
    })
}

fn condition(suffix: &str) -> Option<Condition> {
    Some(match suffix {
        "z" => Condition::Zero,
        "nz" => Condition::NotZero,
        "g" => Condition::Greater,
        "ge" => Condition::GreaterOrEqual,
        "l" => Condition::Less,
        "le" => Condition::LessOrEqual,
        _ => return None,
    })
}

fn number(text: &str) -> u64 {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).unwrap(),
        None => text.parse::<i64>().unwrap() as u64,
    }
}

fn operand(word: &str) -> Operand {
    use DataType::*;
    let (text, type_name) = word.split_once(':').unwrap_or((word, "UD"));
    let types = [S4, UB, B, UW, W, UD, D, UQ, Q, BF, HF, F, DF, V, VF];
    let data_type = types
        .into_iter()
        .find(|candidate| format!("{candidate:?}") == type_name)
        .unwrap();
    let is_number = text
        .trim_start_matches('-')
        .starts_with(|first: char| first.is_ascii_digit());
    let value = match is_number {
        true => Value::Immediate(number(text)),
        false => Value::Register(register(text, data_type)),
    };
    Operand { data_type, value }
}

fn register(text: &str, data_type: DataType) -> Register {
    let name = text.trim_start_matches(['-', '~', '|']);
    let modifiers = &text[..text.len() - name.len()];
    let (name, stride) = name
        .trim_end_matches('>')
        .split_once('<')
        .unwrap_or((name, "1"));
    let (name, element) = name.split_once('.').unwrap_or((name, "0"));
    let offset = number(element) as u8 * data_type.size();
    let direct = |file, number| Location::Direct {
        file,
        number,
        offset,
    };
    let (location, region) = match name {
        "g[a0]" => (
            Location::Indirect {
                address: 0,
                offset: 0,
            },
            Some(Region::AddressedRows {
                width: 1,
                horizontal: 0,
            }),
        ),
        "null" => (direct(RegisterFile::Architecture, 0x00), None),
        "a0" => (direct(RegisterFile::Architecture, 0x10), None),
        "acc0" => (direct(RegisterFile::Architecture, 0x20), None),
        "cr0" => (direct(RegisterFile::Architecture, 0x80), None),
        _ => (
            direct(RegisterFile::General, number(&name[1..]) as u8),
            None,
        ),
    };
    Register {
        location,
        region: region.unwrap_or(Region::Stride(number(stride) as u8)),
        negate: modifiers.contains('-'),
        invert: modifiers.contains('~'),
        absolute: modifiers.contains('|'),
        macro_accumulator: None,
    }
}
