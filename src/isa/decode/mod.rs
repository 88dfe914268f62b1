//! Turns an instruction's bits into an [`Instruction`], by a generation's tables.
//!
//! Throughout, `None` means that a field holds a reserved value.

mod jump;
mod send;

use super::bits::gather;
use super::encoding::{
    ALIGN16_PREDICATES, BOOLEAN_CONDITION, COMPACTED, CONDITIONS, Encoding, MATH_FUNCTIONS, OPCODE,
    OperandFields, Operands, SYNC_FUNCTIONS, Storage, TRUTH_TABLE,
};
use super::instruction::{
    DataType, Flag, Function, Instruction, Operand, Options, Predicate, Register, Value,
};
use super::opcode::{Form, Opcode};
use super::scoreboard::{Scoreboard, Unit};

pub(super) fn decode(
    encoding: &'static Encoding,
    opcode: &'static Opcode,
    stored: u128,
) -> Option<Instruction> {
    let compacted = COMPACTED.is_set(stored);
    let word = if compacted {
        expand(encoding, opcode.form, stored)?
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
    let is_missing = |operand: &Operand| encoding.missing_types.contains(&operand.data_type);
    if instruction.operands().any(is_missing) {
        return None;
    }
    let control = &encoding.control;
    if control.scoreboard.is_set(word) {
        instruction.options.scoreboard = Scoreboard::decode(
            control.scoreboard_patterns,
            control.scoreboard.read(word),
            decoder.unit(&instruction),
        )?;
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
        let send = &self.encoding.send;
        let no_source_dependency = form.is_send() && send.no_source_dependency.is_set(word);
        let serialize = form.is_send() && send.serialize.is_set(word);
        // These all use the bit that otherwise enables writes to the accumulator.
        let accumulator_bit_is_taken = branch_control || no_source_dependency || serialize;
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
            extended_descriptor_bits: 0,
            second_payload_length: None,
            options: Options {
                align16,
                no_mask: control.no_mask.is_set(word),
                no_dependency_clear: control.no_dependency_clear.is_set(word),
                no_dependency_check: control.no_dependency_check.is_set(word),
                scoreboard: Scoreboard::default(),
                compacted,
                thread_control: control.thread_control.read(word)?,
                branch_control,
                no_source_dependency,
                serialize,
                writes_accumulator: !accumulator_bit_is_taken
                    && control.writes_accumulator.is_set(word),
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
            Form::Math => self.math(instruction),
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
        let read = match self.form {
            Form::TernaryMacro => OperandFields::decode_macro,
            _ => OperandFields::decode,
        };
        instruction.destination = Some(read(&layout.destination, self.word)?);
        for index in 0..sources {
            instruction.sources[index] = Some(read(&layout.sources[index], self.word)?);
        }
        Some(())
    }

    fn math(&self, instruction: &mut Instruction) -> Option<()> {
        let (layout, word) = (self.layout()?, self.word);
        let function = self.function(MATH_FUNCTIONS)?;
        let read = if function.is_macro() {
            OperandFields::decode_macro
        } else {
            OperandFields::decode
        };
        instruction.function = Some(Function::Math(function));
        instruction.destination = Some(read(&layout.destination, word)?);
        instruction.sources[0] = Some(read(&layout.sources[0], word)?);
        instruction.sources[1] = if function.has_two_sources() {
            Some(read(&layout.sources[1], word)?)
        } else if layout.sources[0].is_immediate(word) {
            // The immediate lies over the second source's fields.
            None
        } else {
            // The hardware ignores this source, but Mesa's syntax shows it.
            layout.sources[1].decode(word)
        };
        Some(())
    }

    fn arithmetic(&self, instruction: &mut Instruction, sources: usize) -> Option<()> {
        self.operands(instruction, sources)?;
        // An immediate lies over the second source's fields, so it cannot come before a register.
        if sources == 2
            && let [first, second] = self.layout()?.sources
            && first.is_immediate(self.word)
            && !second.is_immediate(self.word)
        {
            return None;
        }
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
                source.invert = source.negate;
                source.negate = false;
            }
        }
        Some(())
    }

    fn boolean_function(&self, instruction: &mut Instruction) -> Option<()> {
        instruction.function = Some(Function::Boolean(gather(TRUTH_TABLE, self.word) as u8));
        instruction.condition = BOOLEAN_CONDITION.read(self.word)?;
        self.operands(instruction, 3)?;
        // The truth table and the condition lie over the sources' modifiers.
        for source in source_registers(instruction) {
            source.negate = false;
            source.absolute = false;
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

    fn unit(&self, instruction: &Instruction) -> Unit {
        let is_double = |operand: &Operand| operand.data_type == DataType::DF;
        match self.form {
            Form::Send | Form::SplitSend => Unit::Send,
            Form::Systolic => Unit::Systolic,
            Form::Math => Unit::Math,
            _ if self.encoding.doubles_in_math_unit && instruction.operands().any(is_double) => {
                Unit::Math
            }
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

/// The native form of a compacted instruction.
fn expand(encoding: &Encoding, form: Form, compacted: u128) -> Option<u128> {
    let compaction = encoding.compaction;
    let mut native = u128::from(OPCODE.read(compacted));
    if form.has_three_sources() {
        compaction.expand_ternary(form, compacted, &mut native)?;
        return Some(native);
    }
    compaction.expand_basic(compacted, &mut native)?;
    let mut sources = encoding.align1.sources.iter();
    match sources.find(|source| source.storage.read(native) == Some(Storage::Immediate)) {
        Some(source) => {
            let data_type = source.immediate.as_ref()?.data_type.read(native)?;
            compaction.expand_immediate(data_type, compacted, &mut native)?;
        }
        None => compaction.expand_second_source(compacted, &mut native)?,
    }
    Some(native)
}
