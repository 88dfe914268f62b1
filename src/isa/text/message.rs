//! A message's descriptors as text: in hex, then spelled out on a second line.

use super::line::Line;
use crate::isa::bits::gather;
use crate::isa::message::{Descriptor, Message, Part, Payloads, Template};

const SECOND_LINE_INDENT: usize = 28;
const SECOND_LINE_OPTIONS_COLUMN: usize = 76;

/// Leaves the line where the instruction's options go.
pub(super) fn write(line: &mut Line<'_>, message: &Message) {
    let has_descriptor = message.known_descriptor().is_some();
    match message.payloads {
        Payloads::One { last_dword } => {
            line.tab(if has_descriptor { 48 } else { 64 })
                .text("0x")
                .hex(last_dword, 8);
        }
        Payloads::Two { extended, .. } => {
            write_descriptor(line.tab(64), message.descriptor);
            // Mesa's columns do not count the ten characters of a descriptor in hex.
            let column = if has_descriptor { 90 } else { 80 };
            write_descriptor(line.tab(column), extended);
        }
    }
    line.end();
    line.tab(SECOND_LINE_INDENT)
        .text(message.target.name)
        .text(" MsgDesc:");
    if has_descriptor {
        write_template(line, message.target.descriptor, message);
        line.text(" ");
    } else {
        line.text(" indirect");
    }
    if let Payloads::Two {
        bindless_length: Some(length),
        ..
    } = message.payloads
    {
        line.text(" src1_len = ").small(length).text(" ex_bso");
    }
    write_template(line, message.target.summary, message);
    line.tab(SECOND_LINE_OPTIONS_COLUMN);
}

fn write_descriptor(line: &mut Line<'_>, descriptor: Descriptor) {
    match descriptor {
        Descriptor::Immediate(value) => line.text("0x").hex(value, 8),
        Descriptor::Register(0) => line.text("a0<0>UD"),
        Descriptor::Register(subregister) => line.text("a0.").small(subregister).text("<0>UD"),
    };
}

fn write_template(line: &mut Line<'_>, template: Template, message: &Message) {
    let bits = message.descriptor_bits();
    for part in template {
        match *part {
            Part::Text(text) => _ = line.text(text),
            Part::Decimal(before, field) => _ = line.text(before).decimal(field.read(bits)),
            Part::Hex(before, field, digits) => _ = line.text(before).hex(field.read(bits), digits),
            Part::Components(before, field) => _ = line.text(before).components(field.byte(bits)),
            Part::Flag(text, field) => _ = line.text_if(field.is_set(bits), text),
            Part::Name(before, fields, lists) => {
                let value = gather(fields, bits) as u8;
                match lists
                    .iter()
                    .copied()
                    .flatten()
                    .find(|(code, _)| *code == value)
                {
                    Some((_, name)) => line.text(before).text(name),
                    None => line.text(before).text("unknown(").small(value).text(")"),
                };
            }
            Part::Group(parts) => write_template(line, parts, message),
            Part::Switch {
                on,
                cases,
                otherwise,
            } => {
                let case = cases
                    .iter()
                    .find(|(values, _)| values.contains(&on.read(bits)));
                write_template(line, case.map_or(otherwise, |(_, parts)| parts), message);
            }
            Part::IfDescriptor(parts) if message.known_descriptor().is_some() => {
                write_template(line, parts, message)
            }
            Part::IfExtended(parts) if message.known_extended().is_some() => {
                write_template(line, parts, message)
            }
            Part::IfDescriptor(_) | Part::IfExtended(_) => {}
        }
    }
}
