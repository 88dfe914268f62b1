//! One operand as text.

use half::f16;

use super::line::Line;
use crate::isa::instruction::{DataType, Location, Operand, Region, Register, RegisterFile, Value};
use crate::isa::opcode::Form;

/// Where the value of a float immediate is spelled out.
const COMMENT_COLUMN: usize = 48;

pub(super) fn write(line: &mut Line<'_>, operand: &Operand, form: Form) {
    match operand.value {
        Value::Register(ref register) => write_register(line, register, operand.data_type, form),
        Value::Immediate(bits) if form.has_three_sources() => {
            write_short_immediate(line, bits as u16, operand.data_type)
        }
        Value::Immediate(bits) if form == Form::DoubleImmediate => {
            line.text("0x").hex(bits, 1).text("F").tab(COMMENT_COLUMN);
            line.text("/* ").float(f64::from_bits(bits)).text("F */");
        }
        Value::Immediate(bits) => write_immediate(line, bits, operand.data_type),
    }
}

fn write_register(line: &mut Line<'_>, register: &Register, data_type: DataType, form: Form) {
    line.text_if(register.negate, "-")
        .text_if(register.invert, "~")
        .text_if(register.absolute, "(abs)");
    match register.location {
        Location::Direct {
            file,
            number,
            offset,
        } => {
            match (file, number >> 4) {
                (RegisterFile::General, _) => line.text("g").small(number),
                (RegisterFile::Message, _) => line.text("m").small(number),
                // Mesa's syntax gives these two no region and no type.
                (RegisterFile::Architecture, 0xa) => {
                    line.text("ip");
                    return;
                }
                (RegisterFile::Architecture, 0xb) if offset == 0 => {
                    line.text("tdr0");
                    return;
                }
                (RegisterFile::Architecture, _) => write_architecture_register(line, number),
            };
            if offset != 0 || (form.has_three_sources() && register.region == Region::SCALAR) {
                line.text(".").small(offset / data_type.size());
            }
        }
        Location::Indirect { address, offset } => {
            line.text("g[a0");
            if address != 0 {
                line.text(".").small(address);
            }
            if offset != 0 {
                line.text(" ").decimal(offset);
            }
            line.text("]");
        }
        Location::Gathered { number, offset } => {
            write_architecture_register(line.text("r["), number)
                .text(".")
                .small(offset)
                .text("]");
            return;
        }
    }
    if let Some(accumulator) = register.macro_accumulator {
        match accumulator {
            0..8 => line.text(".mme").small(accumulator),
            _ => line.text(".nomme"),
        };
    }
    write_region(line, register.region, form);
    line.text(type_name(data_type));
}

fn write_architecture_register<'l, 'o>(line: &'l mut Line<'o>, number: u8) -> &'l mut Line<'o> {
    let kind = match number >> 4 {
        0x0 => return line.text("null"),
        0x1 => "a",
        0x2 => "acc",
        0x3 => "f",
        0x4 => "mask",
        0x5 => "msg",
        0x6 => "s",
        0x7 => "sr",
        0x8 => "cr",
        0x9 => "n",
        0xb => "tdr",
        0xc => "tm",
        0xd => "fc",
        0xf => "dbg",
        _ => return line.text("ARF").small(number),
    };
    line.text(kind).small(number & 0xf)
}

fn write_region(line: &mut Line<'_>, region: Region, form: Form) {
    match region {
        Region::Payload => line,
        Region::Stride(stride) => line.text("<").small(stride).text(">"),
        Region::WriteMask(0xf) => line.text("<1>"),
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
            match [0, 2, 4, 6].map(|shift| swizzle >> shift & 3) {
                [0, 1, 2, 3] => line,
                [x, y, z, w] if [y, z, w] == [x; 3] => line.text(".").component(x),
                [x, y, z, w] => line
                    .text(".")
                    .component(x)
                    .component(y)
                    .component(z)
                    .component(w),
            }
        }
    };
}

/// Mesa's syntax shows a three-source instruction's W immediate without its sign.
fn write_short_immediate(line: &mut Line<'_>, bits: u16, data_type: DataType) {
    match data_type {
        DataType::W => line.decimal(bits),
        _ => line.text("0x").hex(bits, 4),
    }
    .text(type_name(data_type));
}

fn write_immediate(line: &mut Line<'_>, bits: u64, data_type: DataType) {
    use DataType::*;
    match data_type {
        W => line.decimal(bits as i16),
        D => line.decimal(bits as i32),
        UW | HF => line.text("0x").hex(bits as u16, 4),
        F | VF => line.text("0x").hex(bits, 1),
        UQ | Q | DF => line.text("0x").hex(bits, 16),
        _ => line.text("0x").hex(bits, 8),
    }
    .text(type_name(data_type));
    match data_type {
        HF => line
            .tab(COMMENT_COLUMN)
            .text("/* ")
            .float(f16::from_bits(bits as u16).into()),
        F => line
            .tab(COMMENT_COLUMN)
            .text(" /* ")
            .float(f32::from_bits(bits as u32).into()),
        DF => line
            .tab(COMMENT_COLUMN)
            .text("/* ")
            .float(f64::from_bits(bits)),
        VF => {
            line.tab(COMMENT_COLUMN);
            for (before, byte) in ["/* [", "F, ", "F, ", "F, "]
                .into_iter()
                .zip(bits.to_le_bytes())
            {
                line.text(before).float(restricted_float(byte));
            }
            line.text("F]")
        }
        _ => return,
    }
    .text(type_name(data_type))
    .text(" */");
}

/// An element of a VF immediate: a sign, three bits of exponent biased by 3, four of fraction.
fn restricted_float(byte: u8) -> f64 {
    let magnitude = match byte & 0x7f {
        0 => 0.0,
        bits => f64::from(u16::from(16 + (bits & 0xf)) << (bits >> 4)) / 128.0,
    };
    if byte & 0x80 == 0 {
        magnitude
    } else {
        -magnitude
    }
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
