//! One operand as text.

use half::{bf16, f16};

use super::line::Line;
use crate::isa::instruction::{
    ArchitectureRegister, DataType, Location, Operand, Region, Register, RegisterFile, Value,
};
use crate::isa::opcode::Form;

/// Where the value of a float immediate is spelled out.
const COMMENT_COLUMN: usize = 48;

/// What an operand's text depends on, besides the operand.
#[derive(Clone, Copy)]
pub(super) struct Syntax {
    pub(super) form: Form,
    pub(super) has_scalar_register: bool,
}

pub(super) fn write(line: &mut Line<'_>, operand: &Operand, syntax: Syntax) {
    match operand.value {
        Value::Register(ref register) => write_register(line, register, operand.data_type, syntax),
        Value::Immediate(bits) if syntax.form.has_three_sources() => {
            write_short_immediate(line, bits as u16, operand.data_type)
        }
        Value::Immediate(bits) if syntax.form == Form::DoubleImmediate => {
            line.text("0x").hex(bits, 1).text("F").tab(COMMENT_COLUMN);
            line.text("/* ").float(f64::from_bits(bits)).text("F */");
        }
        Value::Immediate(bits) => write_immediate(line, bits, operand.data_type),
    }
}

fn write_register(line: &mut Line<'_>, register: &Register, data_type: DataType, syntax: Syntax) {
    line.text_if(register.negate, "-")
        .text_if(register.invert, "~")
        .text_if(register.absolute, "(abs)");
    match register.location {
        Location::Direct {
            file,
            number,
            offset,
        } => {
            write_name(line, file, number, syntax);
            if is_bare(register.location, offset) {
                return;
            }
            let is_ternary_scalar =
                syntax.form.has_three_sources() && register.region == Region::SCALAR;
            if register.macro_accumulator.is_none() && (offset != 0 || is_ternary_scalar) {
                let element = u16::from(offset) * 8 / u16::from(data_type.bits());
                line.text(".").decimal(element);
            }
        }
        Location::Indirect { address, offset } => write_indirect(line, address, offset),
        Location::Gathered { number, offset } => {
            line.text("r[");
            write_name(line, RegisterFile::Architecture, number, syntax);
            line.text(".").small(offset).text("]");
            return;
        }
    }
    if let Some(accumulator) = register.macro_accumulator {
        match accumulator {
            0..8 => line.text(".mme").small(accumulator),
            _ => line.text(".nomme"),
        };
    }
    write_region(line, register.region, syntax.form);
    line.text(type_name(data_type));
}

/// Mesa's syntax gives `ip` and `tdr0` no region and no type.
fn is_bare(location: Location, offset: u8) -> bool {
    match location.architecture_register() {
        Some((ArchitectureRegister::InstructionPointer, _)) => true,
        Some((ArchitectureRegister::ThreadDependency, _)) => offset == 0,
        _ => false,
    }
}

fn write_name(line: &mut Line<'_>, file: RegisterFile, number: u8, syntax: Syntax) {
    use ArchitectureRegister::*;
    match file {
        RegisterFile::General => line.text("g").small(number),
        RegisterFile::Message => line.text("m").small(number),
        RegisterFile::Architecture => match ArchitectureRegister::from_number(number) {
            Some((Null, _)) => line.text("null"),
            Some((Address, index)) => line.text("a").small(index),
            Some((Accumulator, index)) => line.text("acc").small(index),
            Some((Flag, index)) => line.text("f").small(index),
            Some((ChannelEnable, index)) => line.text("mask").small(index),
            Some((MessageControl, index)) => line.text("msg").small(index),
            Some((ScalarOrStackPointer, index)) if syntax.has_scalar_register => {
                line.text("s").small(index)
            }
            Some((ScalarOrStackPointer, index)) => line.text("sp").small(index),
            Some((State, index)) => line.text("sr").small(index),
            Some((Control, index)) => line.text("cr").small(index),
            Some((Notification, index)) => line.text("n").small(index),
            Some((InstructionPointer, _)) => line.text("ip"),
            Some((ThreadDependency, index)) => line.text("tdr").small(index),
            Some((Timestamp, index)) => line.text("tm").small(index),
            Some((FlowControl, index)) => line.text("fc").small(index),
            Some((Debug, index)) => line.text("dbg").small(index),
            None => line.text("ARF").small(number),
        },
    };
}

fn write_indirect(line: &mut Line<'_>, address: u8, offset: i16) {
    line.text("g[a0");
    if address != 0 {
        line.text(".").small(address);
    }
    if offset != 0 {
        line.text(" ").decimal(offset);
    }
    line.text("]");
}

fn write_region(line: &mut Line<'_>, region: Region, form: Form) {
    match region {
        Region::Payload => return,
        Region::Stride(stride) => line.text("<").small(stride).text(">"),
        Region::WriteMask(Region::ALL_COMPONENTS) => line.text("<1>"),
        Region::WriteMask(mask) => line.text("<1>.").components(mask),
        Region::Rows {
            vertical,
            width,
            horizontal,
        } => line
            .text("<")
            .small(vertical)
            .text(",")
            .small(width)
            .text(",")
            .small(horizontal)
            .text(">"),
        Region::AddressedRows { width, horizontal } => line
            .text("<VxH,")
            .small(width)
            .text(",")
            .small(horizontal)
            .text(">"),
        Region::Swizzled { vertical, swizzle } => {
            line.text("<")
                .small(vertical)
                .text_if(form.has_three_sources(), ",4,1")
                .text(">");
            write_swizzle(line, swizzle);
            line
        }
    };
}

/// Leaves out `xyzw`, and shortens `xxxx` to `x`.
fn write_swizzle(line: &mut Line<'_>, swizzle: u8) {
    if swizzle == Region::UNSWIZZLED {
        return;
    }
    let components = [0, 2, 4, 6].map(|shift| (swizzle >> shift) & 3);
    let all_the_same = components.iter().all(|&index| index == components[0]);
    let shown = if all_the_same { 1 } else { 4 };
    line.text(".");
    for &index in &components[..shown] {
        line.component(index);
    }
}

/// Mesa's syntax shows a three-source instruction's W immediate without its sign.
fn write_short_immediate(line: &mut Line<'_>, bits: u16, data_type: DataType) {
    match data_type {
        DataType::W => line.decimal(bits),
        _ => line.text("0x").hex(bits, 4),
    };
    line.text(type_name(data_type));
}

fn write_immediate(line: &mut Line<'_>, bits: u64, data_type: DataType) {
    use DataType::*;
    match data_type {
        W => line.decimal(bits as i16),
        D => line.decimal(bits as i32),
        UW | HF | BF => line.text("0x").hex(bits as u16, 4),
        F | VF => line.text("0x").hex(bits, 1),
        UQ | Q | DF => line.text("0x").hex(bits, 16),
        _ => line.text("0x").hex(bits, 8),
    };
    line.text(type_name(data_type));
    match data_type {
        HF => write_float_comment(line, f16::from_bits(bits as u16).into(), HF),
        BF => write_float_comment(line, bf16::from_bits(bits as u16).into(), BF),
        F => write_float_comment(line, f32::from_bits(bits as u32).into(), F),
        DF => write_float_comment(line, f64::from_bits(bits), DF),
        VF => write_vector_comment(line, bits as u32),
        _ => {}
    }
}

fn write_float_comment(line: &mut Line<'_>, value: f64, data_type: DataType) {
    // Mesa indents the comment of this one type by a further space.
    line.tab(COMMENT_COLUMN)
        .text_if(data_type == DataType::F, " ");
    line.text("/* ")
        .float(value)
        .text(type_name(data_type))
        .text(" */");
}

fn write_vector_comment(line: &mut Line<'_>, bits: u32) {
    line.tab(COMMENT_COLUMN).text("/* [");
    for (index, byte) in bits.to_le_bytes().into_iter().enumerate() {
        line.text_if(index > 0, ", ")
            .float(restricted_float(byte))
            .text("F");
    }
    line.text("]VF */");
}

/// An element of a VF immediate: a sign, three bits of exponent biased by 3, four of fraction.
fn restricted_float(byte: u8) -> f64 {
    let sign = if byte & 0x80 == 0 { 1.0 } else { -1.0 };
    let exponent = i32::from((byte >> 4) & 7);
    let fraction = byte & 0xf;
    if exponent == 0 && fraction == 0 {
        return sign * 0.0;
    }
    sign * (1.0 + f64::from(fraction) / 16.0) * 2_f64.powi(exponent - 3)
}

fn type_name(data_type: DataType) -> &'static str {
    match data_type {
        DataType::U2 => "U2",
        DataType::S2 => "S2",
        DataType::U4 => "U4",
        DataType::S4 => "S4",
        DataType::UB => "UB",
        DataType::B => "B",
        DataType::UW => "UW",
        DataType::W => "W",
        DataType::UD => "UD",
        DataType::D => "D",
        DataType::UQ => "UQ",
        DataType::Q => "Q",
        DataType::BF8 => "BF8",
        DataType::HF8 => "HF8",
        DataType::BF => "BF",
        DataType::HF => "HF",
        DataType::TF32 => "TF32",
        DataType::F => "F",
        DataType::DF => "DF",
        DataType::NF => "NF",
        DataType::UV => "UV",
        DataType::V => "V",
        DataType::VF => "VF",
    }
}
