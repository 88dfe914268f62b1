//! A section of a page for each thing that a command points to, and the links that lead there.

use super::fields::Fields;
use super::memory::write_preview;
use super::shaders;
use crate::hw::Base;
use crate::machine::Walker;
use crate::model::Referent;
use crate::render::classic::{with_register_fields, write_argument_values, write_title};
use crate::render::{Look, Text};
use crate::tui::link::{Link, Region};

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
    let (block, address) = match referent {
        Referent::Shader(shader) => {
            let link = Link::Kernel(shader.address);
            shaders::write_title(shader, link, page);
            return Some((shader.address, link));
        }
        Referent::Buffer(buffer) => {
            return Some((buffer.address, write_preview(buffer, walker.memory(), page)));
        }
        Referent::Unbound(missing) => {
            let remark = format!(
                "The definitions have no \"{missing}\", so what this points to is not shown."
            );
            page.line(Look::Problem, remark);
            return None;
        }
        Referent::State(block) => (Some(block), None),
        Referent::TableEntry(entry) => (entry.surface.as_ref(), None),
        Referent::Unavailable { address, .. } => (None, Some(*address)),
        Referent::Arguments(arguments) => (None, Some(arguments.address)),
        Referent::Table { .. } | Referent::Register(_) => (None, None),
    };
    let address = address.or(block.map(|block| block.address));
    if !write_title(referent, walker.decoder().generation(), page.text()) {
        return None;
    }
    // The title of a set of arguments has its address already.
    if let Some(address) = address.filter(|_| !matches!(referent, Referent::Arguments(_))) {
        page.text_as(Look::Faint).str("  at ").hex(address);
    }
    page.end_heading(match referent {
        Referent::Unavailable { .. } => Look::Problem,
        _ => Look::Heading,
    });
    page.with_link(address.map(|address| Link::Memory(Region::at(address))));
    let heading = Link::Line(page.latest());
    match (block, referent) {
        (Some(block), _) => fields.record(block.record(), block.address),
        (_, Referent::Register(access)) => {
            with_register_fields(access, |record| fields.record(record, access.offset.into()))
        }
        (_, Referent::Arguments(arguments)) => {
            page.lines(|_, text| write_argument_values(arguments, text))
        }
        _ => {}
    }
    Some((address?, heading))
}
