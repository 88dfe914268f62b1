//! Turns type names into types, and refuses definitions that could not be decoded in reasonable time.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::formats;
use super::layout::{Enum, Field, Group, Kind, Layout, Member, Type, TypeName};

/// Mesa's deepest nesting is three.
const MAX_STRUCT_DEPTH: usize = 16;
/// Fields in one layout, with groups and structs expanded. Mesa's largest has about 2,000.
const MAX_FIELDS: u64 = 1 << 16;
/// Bounds the fields that a `count="0"` group yields for each bit of a command.
const MAX_FIELDS_PER_BIT: u64 = 4;

/// Links `layouts`, keeping their order. An error gives the place of the layout at fault, and the cause.
pub(super) fn link(
    enums: &[Arc<Enum>],
    layouts: Vec<Layout<TypeName>>,
) -> Result<Vec<Arc<Layout>>, Failure> {
    let structs = layouts
        .iter()
        .enumerate()
        .filter(|(_, layout)| layout.kind == Kind::Struct);
    let mut linker = Linker {
        enums: enums
            .iter()
            .map(|values| (values.name.as_str(), values))
            .collect(),
        structs: structs
            .map(|(id, layout)| (layout.name.clone(), id))
            .collect(),
        formats: Arc::new(formats::surface_formats()),
        linked: vec![None; layouts.len()],
        unlinked: layouts.into_iter().map(Some).collect(),
    };
    (0..linker.linked.len())
        .filter_map(|id| linker.layout(id, 0).transpose())
        .map(|linked| Ok(linked?.0))
        .collect()
}

/// How far a layout expands.
#[derive(Clone, Copy, Default)]
struct Bulk {
    fields: u64,
    depth: usize,
}

pub(super) struct Failure {
    /// The innermost layout that was being linked.
    pub layout: Option<usize>,
    pub cause: String,
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self {
            layout: None,
            cause,
        }
    }
}

struct Linker<'a> {
    enums: FxHashMap<&'a str, &'a Arc<Enum>>,
    structs: FxHashMap<String, usize>,
    formats: Arc<Enum>,
    unlinked: Vec<Option<Layout<TypeName>>>,
    linked: Vec<Option<(Arc<Layout>, Bulk)>>,
}

impl Linker<'_> {
    /// `None` if the layout is being linked further up, and so contains itself.
    fn layout(&mut self, id: usize, depth: usize) -> Result<Option<(Arc<Layout>, Bulk)>, Failure> {
        if let Some(layout) = self.unlinked[id].take() {
            let Layout {
                name,
                kind,
                length,
                other_lengths,
                members,
                unlisted,
                origin,
                partial,
                header,
                mmio_offset,
                ..
            } = layout;
            let (members, bulk) = self
                .members(members, depth)
                .map_err(|failure| match failure.layout {
                    None => Failure {
                        layout: Some(id),
                        cause: format!("{name}: {}", failure.cause),
                    },
                    Some(_) => failure,
                })?;
            let (unlisted, _) = self.members(unlisted, depth)?;
            self.linked[id] = Some((
                Arc::new(Layout {
                    id,
                    name,
                    kind,
                    length,
                    other_lengths,
                    members,
                    unlisted,
                    origin,
                    partial,
                    header,
                    mmio_offset,
                }),
                bulk,
            ));
        }
        Ok(self.linked[id].clone())
    }

    fn members(
        &mut self,
        members: Vec<Member<TypeName>>,
        depth: usize,
    ) -> Result<(Vec<Member>, Bulk), Failure> {
        let mut linked = Vec::with_capacity(members.len());
        let mut total = Bulk::default();
        for member in members {
            let (member, bulk) = match member {
                Member::Field(field) => self.field(field, depth)?,
                Member::Group(group) => self.group(group, depth)?,
            };
            linked.push(member);
            total = Bulk {
                fields: total.fields + bulk.fields,
                depth: total.depth.max(bulk.depth),
            };
            if total.fields > MAX_FIELDS {
                return Err(Failure::from(format!(
                    "expands to more fields than the limit of {MAX_FIELDS}"
                )));
            }
        }
        Ok((linked, total))
    }

    fn group(&mut self, group: Group<TypeName>, depth: usize) -> Result<(Member, Bulk), Failure> {
        let Group {
            start,
            count,
            size,
            members,
        } = group;
        let (members, mut bulk) = self.members(members, depth)?;
        if count.is_none() && bulk.fields > u64::from(size) * MAX_FIELDS_PER_BIT {
            return Err(Failure::from(format!(
                "a count=\"0\" group has more than {MAX_FIELDS_PER_BIT} fields for each bit"
            )));
        }
        bulk.fields = bulk.fields.max(1) * u64::from(count.unwrap_or(1));
        Ok((
            Member::Group(Group {
                start,
                count,
                size,
                members,
            }),
            bulk,
        ))
    }

    fn field(&mut self, field: Field<TypeName>, depth: usize) -> Result<(Member, Bulk), Failure> {
        let Field {
            name,
            start,
            width,
            ty,
            default,
            mut values,
            is_opcode,
        } = field;
        let mut bulk = Bulk {
            fields: 1,
            depth: 0,
        };
        let ty = if let Some(primitive) = primitive(&ty) {
            primitive
        } else if let Some(&id) = self.structs.get(&*ty) {
            let too_deep = || {
                Failure::from(format!(
                    "structs nest deeper than the limit of {MAX_STRUCT_DEPTH}"
                ))
            };
            if depth >= MAX_STRUCT_DEPTH {
                return Err(too_deep());
            }
            let contains_itself =
                || Failure::from(format!("field \"{name}\" makes {ty} contain itself"));
            let (layout, inner) = self.layout(id, depth + 1)?.ok_or_else(contains_itself)?;
            bulk = Bulk {
                fields: 1 + inner.fields,
                depth: 1 + inner.depth,
            };
            if bulk.depth > MAX_STRUCT_DEPTH {
                return Err(too_deep());
            }
            Type::Struct(layout)
        } else if let Some(&named) = self.enums.get(&*ty) {
            values = Some(named.clone());
            Type::Enum
        } else {
            return Err(Failure::from(format!(
                "field \"{name}\" has the unknown type \"{ty}\""
            )));
        };
        if values.is_none() && formats::FIELD_NAMES.contains(&name.as_str()) {
            values = Some(self.formats.clone());
        }
        Ok((
            Member::Field(Field {
                name,
                start,
                width,
                ty,
                default,
                values,
                is_opcode,
            }),
            bulk,
        ))
    }
}

fn primitive(name: &str) -> Option<Type> {
    Some(match name {
        "uint" => Type::Uint,
        "int" => Type::Int,
        "bool" => Type::Bool,
        "float" => Type::Float,
        "address" => Type::Address,
        "offset" => Type::Offset,
        "mbo" => Type::MustBeOne,
        "mbz" => Type::MustBeZero,
        _ => {
            let (integer, fraction) = name.get(1..)?.split_once('.')?;
            let (integer, fraction) = (
                integer.parse::<u8>().ok()?.into(),
                fraction.parse::<u8>().ok()?.into(),
            );
            match name.as_bytes()[0] {
                b'u' => Type::UnsignedFixed { fraction },
                b's' => Type::SignedFixed { integer, fraction },
                _ => return None,
            }
        }
    })
}
