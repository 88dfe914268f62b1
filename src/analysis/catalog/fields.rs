//! A layout's fields as one flat list, each at its true bits.

use crate::spec::{Field, Layout, Member, Type};

#[derive(Clone, Copy)]
pub(crate) struct PlacedField<'d> {
    pub field: &'d Field,
    /// First bit within the layout. A field in a group stands where the first element has it.
    pub start: u32,
    /// How the innermost group around it repeats.
    pub repeat: Option<Repeat>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Repeat {
    /// `None` if it runs to the end of the command.
    pub count: Option<u32>,
    /// Bits from one element to the next.
    pub size: u32,
}

/// The fields of `layout` and of the structs within it, but for those that make up its opcode.
pub(super) fn placed_fields(layout: &Layout) -> Vec<PlacedField<'_>> {
    let mut fields = Vec::new();
    collect(&layout.members, 0, None, &mut fields);
    fields
}

fn collect<'d>(
    members: &'d [Member],
    base: u32,
    repeat: Option<Repeat>,
    fields: &mut Vec<PlacedField<'d>>,
) {
    for member in members {
        let start = base.saturating_add(member.start());
        match member {
            Member::Group(group) => {
                let repeat = Repeat {
                    count: group.count,
                    size: group.size,
                };
                collect(&group.members, start, Some(repeat), fields);
            }
            Member::Field(field) => match &field.ty {
                Type::Struct(inner) => collect(&inner.members, start, repeat, fields),
                _ if field.is_opcode => {}
                _ => fields.push(PlacedField {
                    field,
                    start,
                    repeat,
                }),
            },
        }
    }
}
