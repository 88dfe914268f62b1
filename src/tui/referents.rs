//! A section of a page for each thing that a command points to, and the links that lead there.

use std::borrow::Cow;

use super::fields::Fields;
use super::memory::{Region, write_preview};
use super::page::{Link, Page};
use super::theme::Look;
use crate::hw::{Base, Width};
use crate::machine::Walker;
use crate::model::{Referent, Shader, StateBlock};
use crate::render::Text;
use crate::render::classic::{Classic, Options};
use crate::spec::Record;

const BASES: [Base; 5] = [
    Base::General,
    Base::Surface,
    Base::Dynamic,
    Base::IndirectObject,
    Base::Instruction,
];

/// Writes `referents` below the record that points to them, and links every pointer that `fields` has met.
pub(super) fn write<'d>(
    referents: &[Referent<'d>],
    walker: &mut Walker<'d>,
    fields: &mut Fields<'_>,
) {
    let (own_pointers, first_line) = (fields.pointers.len(), fields.page.len());
    let mut targets = Vec::new();
    for referent in referents {
        targets.extend(write_one(referent, walker, fields));
    }
    let offsets = fields.pointers[..own_pointers]
        .iter()
        .filter(|pointer| pointer.is_offset)
        .count();
    for (position, pointer) in fields.pointers.iter().enumerate() {
        let bases = BASES.map(|base| walker.pipeline().base(base));
        let address = walker.memory().masked(pointer.value);
        let leads_to = |(target, _): &&(u64, Link)| {
            *target == address
                || bases
                    .iter()
                    .any(|base| base.wrapping_add(address) == *target)
        };
        let link = match targets.iter().find(leads_to) {
            Some((_, link)) => Some(*link),
            None if !pointer.is_offset => Some(Link::Memory(Region::at(address))),
            // A binding table has no section of its own, only its entries.
            None if position < own_pointers && offsets == 1 => {
                let mut sections = fields.page.sections();
                sections.find(|line| *line >= first_line).map(Link::Line)
            }
            None => None,
        };
        link.inspect(|link| fields.page.set_link(pointer.line, *link));
    }
}

/// Returns its address, and where a pointer to that should lead.
fn write_one<'d>(
    referent: &Referent<'d>,
    walker: &mut Walker<'d>,
    fields: &mut Fields<'_>,
) -> Option<(u64, Link)> {
    let page = &mut *fields.page;
    match referent {
        Referent::Shader(shader) => {
            let link = Link::Kernel(shader.address);
            write_shader_title(shader, link, page);
            return Some((shader.address, link));
        }
        Referent::Buffer(buffer) => {
            return Some((buffer.address, write_preview(buffer, walker.memory(), page)));
        }
        Referent::Unbound(missing) => {
            let remark = format!(
                "The definitions have no \"{missing}\", so what this points to is not shown."
            );
            page.sentence(Look::Problem, remark);
            return None;
        }
        _ => {}
    }
    // The decode's words serve as the heading, and as the body of what is no struct.
    let mut text = Vec::new();
    let without_fields = match referent {
        Referent::State(block) => &Referent::State(StateBlock {
            bytes: Cow::Borrowed(&[]),
            ..*block
        }),
        _ => referent,
    };
    Classic::new(Options::default()).write_referent(without_fields, walker, &mut text);
    let text = String::from_utf8_lossy(&text);
    let mut lines = text.lines();
    page.text().str(lines.next()?.trim().trim_end_matches(':'));
    let block = match referent {
        Referent::State(block) => Some(block),
        Referent::TableEntry(entry) => entry.surface.as_ref(),
        _ => None,
    };
    let (address, look) = match referent {
        Referent::Unavailable { address, .. } => (Some(*address), Look::Problem),
        Referent::Arguments(arguments) => (Some(arguments.address), Look::Heading),
        _ => (block.map(|block| block.address), Look::Heading),
    };
    let column = page.column();
    if let Some(address) = address.filter(|_| !matches!(referent, Referent::Arguments(_))) {
        page.text().str("  at ").hex(address);
    }
    let link = address.map(|address| Link::Memory(Region::at(address)));
    page.end_heading(look)
        .with_tail(column, Look::Faint)
        .with_link(link);
    let heading = Link::Line(page.len() - 1);

    match (block, referent) {
        (Some(block), _) => fields.record(block.record(), block.address),
        (None, Referent::Register(access)) => {
            let (layout, bytes) = (access.layout?, access.value.as_ref().ok()?.0.to_le_bytes());
            let length = if access.has_both_halves { 8 } else { 4 };
            fields.record(Record::new(layout, &bytes[..length]), access.offset.into());
        }
        _ => lines.for_each(|line| _ = page.line(Look::Plain, format_args!("  {}", line.trim()))),
    }
    Some((address?, heading))
}

/// What it is, and its figures on the next line.
pub(super) fn write_shader_title(shader: &Shader, link: Link, page: &mut Page) {
    page.text().str(shader.stage.name()).str(" shader");
    match shader.width {
        Width::Simd(lanes) => _ = page.text().str(" SIMD").decimal(lanes),
        Width::Vec4 => _ = page.text().str(" vec4"),
        Width::Unknown => {}
    }
    let column = page.column();
    page.text().str("  at ").hex(shader.address);
    page.end_heading(Look::Heading)
        .with_tail(column, Look::Faint)
        .with_link(Some(link));
    let Some(kernel) = &shader.kernel else {
        page.sentence(
            Look::Problem,
            "  The capture lacks its code, or this generation's cannot be listed.",
        );
        return;
    };
    let (statistics, bytes) = (kernel.statistics(), kernel.code().len());
    page.line(
        Look::Plain,
        format_args!(
            "  instructions {}, sends {}, loops {}, bytes {bytes}",
            statistics.instructions, statistics.sends, statistics.loops
        ),
    );
    page.line(Look::Faint, format_args!("  SHA-1 {}", kernel.sha1()));
    kernel
        .flaw()
        .inspect(|flaw| _ = page.sentence(Look::Problem, format_args!("  {flaw}")));
}
