//! Turns an instruction's bits into an [`Instruction`], by a generation's tables.
//!
//! Throughout, `None` means that a field holds a reserved value.

use super::bits::{Fields, bits, gather, gather_signed};
use super::compaction;
use super::encoding::{
    ALIGN16_PREDICATES, BOOLEAN_CONDITION, COMPACTED, CONDITIONS, Encoding, MATH_FUNCTIONS,
    Operands, SYNC_FUNCTIONS, Storage, TRUTH_TABLE,
};
use super::instruction::{
    DataType, Flag, Function, Instruction, Jump, Location, MathFunction, Operand, Options,
    Predicate, Region, Register, RegisterFile, Value,
};
use super::message::{Descriptor, Message, Payloads};
use super::opcode::{Form, Opcode};
use super::scoreboard::{Scoreboard, Unit};

pub(super) fn decode(
    encoding: &'static Encoding,
    opcode: &'static Opcode,
    stored: u128,
) -> Option<Instruction> {
    let compacted = COMPACTED.is_set(stored);
    let word = if compacted {
        compaction::expand(encoding, opcode.form, stored)?
    } else {
        stored
    };
    let decoder = Decoder {
        encoding,
        form: opcode.form,
        word,
    };
    let mut instruction = decoder.control(opcode, compacted)?;
    decoder.operation(&mut instruction)?;
    let control = &encoding.control;
    if control.scoreboard.is_set(word) {
        instruction.options.scoreboard = Scoreboard::decode(
            control.scoreboard_patterns,
            control.scoreboard.read(word),
            decoder.unit(&instruction),
        );
    }
    Some(instruction)
}

struct Decoder {
    encoding: &'static Encoding,
    form: Form,
    /// The instruction in its native form.
    word: u128,
}

impl Decoder {
    /// Reads what all forms share.
    fn control(&self, opcode: &'static Opcode, compacted: bool) -> Option<Instruction> {
        let Self { form, word, .. } = *self;
        let control = &self.encoding.control;
        let align16 = control.align16.is_set(word);
        let predicates = if align16 {
            ALIGN16_PREDICATES
        } else {
            control.align1_predicates
        };
        let flag = if form.has_three_sources() {
            control.ternary_flag
        } else {
            control.flag
        };
        let flag = gather(flag, word) as u8;
        let branch_control = form.is_control_flow() && control.branch_control.is_set(word);
        Some(Instruction {
            opcode,
            function: None,
            predicate: optional(predicates, control.predicate.read(word))?.map(|mode| Predicate {
                inverted: control.predicate_inverted.is_set(word),
                mode,
            }),
            condition: None,
            flag: Flag {
                register: flag >> 1,
                subregister: flag & 1,
            },
            saturate: !form.is_send() && control.saturate.is_set(word),
            channels: control.channels.read(word)?,
            first_channel: gather(control.first_channel, word) as u8,
            destination: None,
            sources: [None; 3],
            jump: None,
            message: None,
            options: Options {
                align16,
                no_mask: control.no_mask.is_set(word),
                no_dependency_clear: control.no_dependency_clear.is_set(word),
                no_dependency_check: control.no_dependency_check.is_set(word),
                scoreboard: Scoreboard::default(),
                compacted,
                thread_control: control.thread_control.read(word)?,
                branch_control,
                // The two share a bit.
                writes_accumulator: !branch_control && control.writes_accumulator.is_set(word),
                breakpoint: control.breakpoint.is_set(word),
            },
        })
    }

    /// Reads what depends on the form.
    fn operation(&self, instruction: &mut Instruction) -> Option<()> {
        match self.form {
            Form::Nop => Some(()),
            Form::Wait => self.operands(instruction, 0),
            Form::Unary => self.arithmetic(instruction, 1),
            Form::Binary | Form::BinarySelect => self.arithmetic(instruction, 2),
            Form::Ternary | Form::TernarySelect | Form::TernaryMacro => {
                self.arithmetic(instruction, 3)
            }
            Form::DoubleImmediate => self.double_immediate(instruction),
            Form::UnaryLogic => self.logic(instruction, 1),
            Form::BinaryLogic => self.logic(instruction, 2),
            Form::BooleanFunction => self.boolean_function(instruction),
            Form::Systolic => self.systolic(instruction),
            Form::Math => {
                instruction.function = Some(Function::Math(self.function(MATH_FUNCTIONS)?));
                self.operands(instruction, 2)
            }
            Form::Sync => {
                instruction.function = Some(Function::Sync(self.function(SYNC_FUNCTIONS)?));
                instruction.sources[0] = Some(self.layout()?.sources[0].decode(self.word)?);
                Some(())
            }
            Form::Send => self.send(instruction),
            Form::SplitSend => self.split_send(instruction),
            Form::Jump | Form::Loop | Form::Branch | Form::Diverge | Form::Converge => {
                self.branch(instruction)
            }
            Form::JumpIndexed | Form::Call | Form::CallAbsolute => self.transfer(instruction),
            Form::Return => self.target_register(instruction, 0),
        }
    }

    fn layout(&self) -> Option<&'static Operands> {
        let encoding = self.encoding;
        if self.form == Form::Systolic {
            return Some(&encoding.systolic.as_ref()?.operands);
        }
        match (
            self.form.has_three_sources(),
            encoding.control.align16.is_set(self.word),
        ) {
            (false, false) => Some(&encoding.align1),
            (false, true) => encoding.align16.as_ref(),
            (true, false) => encoding.ternary_align1.as_ref(),
            (true, true) => encoding.ternary_align16.as_ref(),
        }
    }

    fn operands(&self, instruction: &mut Instruction, sources: usize) -> Option<()> {
        let layout = self.layout()?;
        let is_macro = self.form == Form::TernaryMacro
            || matches!(
                instruction.function,
                Some(Function::Math(
                    MathFunction::InverseMacro | MathFunction::InverseSqrtMacro
                ))
            );
        let operands = [&mut instruction.destination]
            .into_iter()
            .chain(&mut instruction.sources);
        let fields = [&layout.destination].into_iter().chain(layout.sources);
        for (operand, fields) in operands.zip(fields).take(1 + sources) {
            *operand = Some(if is_macro {
                fields.decode_macro(self.word)?
            } else {
                fields.decode(self.word)?
            });
        }
        Some(())
    }

    fn arithmetic(&self, instruction: &mut Instruction, sources: usize) -> Option<()> {
        self.operands(instruction, sources)?;
        let wide_immediate = matches!(
            instruction.sources[0],
            Some(Operand { data_type, value: Value::Immediate(_) }) if data_type.size() == 8
        );
        if wide_immediate && self.encoding.control.condition.is_in_high_half() {
            return Some(());
        }
        self.condition(instruction)
    }

    fn condition(&self, instruction: &mut Instruction) -> Option<()> {
        instruction.condition =
            optional(CONDITIONS, self.encoding.control.condition.read(self.word))?;
        Some(())
    }

    fn function<T: Copy>(&self, functions: &[(u32, T)]) -> Option<T> {
        let wanted = self.encoding.control.condition.read(self.word);
        functions
            .iter()
            .find_map(|&(code, function)| (code == wanted).then_some(function))
    }

    fn double_immediate(&self, instruction: &mut Instruction) -> Option<()> {
        self.arithmetic(instruction, 1)?;
        if let Some(Operand {
            value: Value::Immediate(bits),
            ..
        }) = &mut instruction.sources[0]
        {
            *bits = (self.word >> 64) as u64;
        }
        Some(())
    }

    fn logic(&self, instruction: &mut Instruction, sources: usize) -> Option<()> {
        self.arithmetic(instruction, sources)?;
        if self.encoding.logic_inverts {
            for source in source_registers(instruction) {
                source.invert = std::mem::take(&mut source.negate);
            }
        }
        Some(())
    }

    fn boolean_function(&self, instruction: &mut Instruction) -> Option<()> {
        instruction.function = Some(Function::Boolean(gather(TRUTH_TABLE, self.word) as u8));
        instruction.condition = BOOLEAN_CONDITION.read(self.word)?;
        self.operands(instruction, 3)?;
        for source in source_registers(instruction) {
            (source.negate, source.absolute) = (false, false);
        }
        Some(())
    }

    fn systolic(&self, instruction: &mut Instruction) -> Option<()> {
        let systolic = self.encoding.systolic.as_ref()?;
        instruction.function = Some(Function::Systolic {
            depth: systolic.depth.read(self.word)?,
            repeat: systolic.repeat_less_one.byte(self.word) + 1,
        });
        self.operands(instruction, 3)
    }

    fn send(&self, instruction: &mut Instruction) -> Option<()> {
        let (layout, word) = (self.layout()?, self.word);
        // From Gen9, the extended descriptor may lie over the sources' regions and types.
        let source = |index: usize| {
            let fields = &layout.sources[index];
            fields
                .decode(word)
                .or_else(|| fields.decode_as(word, DataType::UD, Region::Payload))
        };
        let in_register = !layout.sources[1].is_immediate(word);
        instruction.destination = Some(layout.destination.decode(word)?);
        instruction.sources[0] = Some(source(0)?);
        if in_register {
            instruction.sources[1] = Some(source(1)?);
        }
        let last_dword = bits(127, 96).read(word);
        instruction.message = Some(self.message(in_register, Payloads::One { last_dword })?);
        Some(())
    }

    fn split_send(&self, instruction: &mut Instruction) -> Option<()> {
        const SECOND_LENGTH: u32 = 0x1f << 6;
        let (send, word) = (self.encoding.split_send.as_ref()?, self.word);
        instruction.destination = Some(send.operands.destination.decode(word)?);
        for (source, fields) in instruction.sources.iter_mut().zip(send.operands.sources) {
            *source = Some(fields.decode(word)?);
        }
        let mut extended = gather(send.extended_descriptor, word) as u32;
        if let Some(gather_offset) = send.gather_offset
            && let Some(payload) = source_registers(instruction).next()
            && let Location::Direct {
                file: RegisterFile::Architecture,
                number: number @ 1..,
                ..
            } = payload.location
        {
            payload.location = Location::Gathered {
                number,
                offset: gather(gather_offset, word) as u8,
            };
            extended &= !SECOND_LENGTH;
        }
        let payloads = if send.extended_in_register.is_set(word) {
            Payloads::Two {
                extended: Descriptor::Register(send.extended_subregister.byte(word)),
                bindless_length: send
                    .bindless_offset
                    .is_set(word)
                    .then(|| send.second_length.byte(word)),
            }
        } else {
            Payloads::Two {
                extended: Descriptor::Immediate(extended),
                bindless_length: None,
            }
        };
        instruction.message =
            Some(self.message(send.descriptor_in_register.is_set(word), payloads)?);
        Some(())
    }

    fn message(&self, descriptor_in_register: bool, payloads: Payloads) -> Option<Message> {
        let Self { encoding, word, .. } = *self;
        Some(Message {
            target: encoding
                .shared_functions
                .get(encoding.control.condition.read(word) as usize)?,
            descriptor: if descriptor_in_register {
                Descriptor::Register(0)
            } else {
                Descriptor::Immediate(gather(encoding.send.descriptor, word) as u32)
            },
            payloads,
            end_of_thread: encoding.send.end_of_thread.is_set(word),
        })
    }

    /// Control flow that can take some channels and leave others.
    fn branch(&self, instruction: &mut Instruction) -> Option<()> {
        let jumps = &self.encoding.jumps;
        let first_source = self.encoding.align1.sources[0].storage.read(self.word);
        if matches!(self.form, Form::Diverge | Form::Converge)
            && first_source == Some(Storage::File(RegisterFile::General))
        {
            return self.target_register(instruction, 0);
        }
        instruction.jump = Some(match self.form {
            Form::Branch | Form::Converge => Jump {
                jip: self.distance(jumps.jip),
                uip: Some(self.distance(jumps.uip)),
            },
            _ => Jump {
                jip: self.distance(jumps.lone_jip),
                uip: None,
            },
        });
        if jumps.has_condition {
            self.condition(instruction)?;
        }
        Some(())
    }

    /// `jmpi` and calls.
    fn transfer(&self, instruction: &mut Instruction) -> Option<()> {
        let Encoding { jumps, align1, .. } = self.encoding;
        if self.form != Form::JumpIndexed {
            instruction.destination = Some(align1.destination.decode_as(
                self.word,
                DataType::D,
                Region::Stride(1),
            )?);
        }
        if !align1.sources[jumps.distance_source].is_immediate(self.word) {
            return self.target_register(instruction, jumps.distance_source);
        }
        let mut jip = self.distance(jumps.distance);
        if self.form == Form::CallAbsolute {
            instruction.sources[0] = Some(Operand {
                data_type: DataType::UD,
                value: Value::Immediate(u64::from(jip as u32)),
            });
            return Some(());
        }
        if self.form == Form::JumpIndexed && jumps.indexed_from_next {
            jip += if instruction.options.compacted { 8 } else { 16 };
        }
        instruction.jump = Some(Jump { jip, uip: None });
        Some(())
    }

    fn target_register(&self, instruction: &mut Instruction, source: usize) -> Option<()> {
        let fields = &self.encoding.align1.sources[source];
        instruction.sources[0] = Some(fields.decode_as(self.word, DataType::D, Region::SCALAR)?);
        Some(())
    }

    fn distance(&self, fields: Fields) -> i64 {
        gather_signed(fields, self.word).into()
    }

    fn unit(&self, instruction: &Instruction) -> Unit {
        let has_double = || {
            let mut operands = instruction
                .destination
                .iter()
                .chain(instruction.sources.iter().flatten());
            operands.any(|operand| operand.data_type == DataType::DF)
        };
        match self.form {
            Form::Send | Form::SplitSend => Unit::Send,
            Form::Systolic => Unit::Systolic,
            Form::Math => Unit::Math,
            _ if self.encoding.doubles_in_math_unit && has_double() => Unit::Math,
            _ => Unit::Other,
        }
    }
}

/// Reads a field in which 0 means "none" and `meanings` start at 1.
fn optional<T: Copy>(meanings: &[T], value: u32) -> Option<Option<T>> {
    match value.checked_sub(1) {
        None => Some(None),
        Some(index) => meanings.get(index as usize).copied().map(Some),
    }
}

fn source_registers(instruction: &mut Instruction) -> impl Iterator<Item = &mut Register> {
    instruction
        .sources
        .iter_mut()
        .flatten()
        .filter_map(|source| match &mut source.value {
            Value::Register(register) => Some(register),
            Value::Immediate(_) => None,
        })
}
