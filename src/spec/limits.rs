//! Refuses definitions that name unknown types, or that could not be decoded in reasonable time.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Draft, Enum, Field, Group, Kind, Member, Type, TypeName};

/// Mesa's deepest nesting is three.
const MAX_STRUCT_DEPTH: usize = 16;
/// Fields in one layout, with groups and structs expanded. Mesa's largest has about 2,000.
const MAX_FIELDS: u64 = 1 << 16;
/// Bounds the fields that a `count="0"` group yields for each bit of a command.
const MAX_FIELDS_PER_BIT: u64 = 4;

/// A layout's place in the list, and those of the structs that are its fields' types.
pub(super) type Nesting = (usize, Vec<usize>);

/// Returns an entry for each layout, after those of the structs in it.
pub(super) fn check(enums: &[Enum], layouts: &[&Draft]) -> Result<Vec<Nesting>, Failure> {
    let structs = layouts
        .iter()
        .enumerate()
        .filter(|(_, layout)| layout.kind == Kind::Struct);
    let mut checker = Checker {
        enums: enums.iter().map(|values| values.name.as_str()).collect(),
        structs: structs
            .map(|(id, layout)| (layout.name.as_str(), id))
            .collect(),
        unchecked: layouts.iter().copied().map(Some).collect(),
        bulks: vec![None; layouts.len()],
        nestings: Vec::new(),
    };
    for id in 0..layouts.len() {
        checker.layout(id, 0)?;
    }
    Ok(checker.nestings)
}

/// How far a layout expands.
#[derive(Clone, Copy, Default)]
struct Bulk {
    fields: u64,
    depth: usize,
}

pub(super) struct Failure {
    /// The place of the innermost layout that was being checked.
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

struct Checker<'a> {
    enums: FxHashSet<&'a str>,
    structs: FxHashMap<&'a str, usize>,
    unchecked: Vec<Option<&'a Draft>>,
    bulks: Vec<Option<Bulk>>,
    nestings: Vec<Nesting>,
}

/// The layout that is being checked.
struct Holder {
    /// How many structs it lies within.
    depth: usize,
    structs: Vec<usize>,
}

impl Checker<'_> {
    /// `None` if the layout is being checked further up, and so contains itself.
    fn layout(&mut self, id: usize, depth: usize) -> Result<Option<Bulk>, Failure> {
        if let Some(layout) = self.unchecked[id].take() {
            let mut holder = Holder {
                depth,
                structs: Vec::new(),
            };
            let bulk =
                self.members(&layout.members, &mut holder)
                    .map_err(|failure| match failure.layout {
                        None => Failure {
                            layout: Some(id),
                            cause: format!("{}: {}", layout.name, failure.cause),
                        },
                        Some(_) => failure,
                    })?;
            self.members(&layout.unlisted, &mut holder)?;
            holder.structs.sort_unstable();
            holder.structs.dedup();
            self.bulks[id] = Some(bulk);
            self.nestings.push((id, holder.structs));
        }
        Ok(self.bulks[id])
    }

    fn members(
        &mut self,
        members: &[Member<TypeName>],
        holder: &mut Holder,
    ) -> Result<Bulk, Failure> {
        let mut total = Bulk::default();
        for member in members {
            let bulk = match member {
                Member::Field(field) => self.field(field, holder)?,
                Member::Group(group) => self.group(group, holder)?,
            };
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
        Ok(total)
    }

    fn group(&mut self, group: &Group<TypeName>, holder: &mut Holder) -> Result<Bulk, Failure> {
        let mut bulk = self.members(&group.members, holder)?;
        if group.count.is_none() && bulk.fields > u64::from(group.size) * MAX_FIELDS_PER_BIT {
            return Err(Failure::from(format!(
                "a count=\"0\" group has more than {MAX_FIELDS_PER_BIT} fields for each bit"
            )));
        }
        bulk.fields = bulk.fields.max(1) * u64::from(group.count.unwrap_or(1));
        Ok(bulk)
    }

    fn field(&mut self, field: &Field<TypeName>, holder: &mut Holder) -> Result<Bulk, Failure> {
        const SINGLE: Bulk = Bulk {
            fields: 1,
            depth: 0,
        };
        let Field { name, ty, .. } = field;
        let id = match self.structs.get(&**ty) {
            _ if Type::primitive(ty).is_some() => return Ok(SINGLE),
            Some(&id) => id,
            None if self.enums.contains(&**ty) => return Ok(SINGLE),
            None => return Err(format!("field \"{name}\" has the unknown type \"{ty}\"").into()),
        };
        let too_deep = || format!("structs nest deeper than the limit of {MAX_STRUCT_DEPTH}");
        if holder.depth >= MAX_STRUCT_DEPTH {
            return Err(too_deep().into());
        }
        let contains_itself = || format!("field \"{name}\" makes {ty} contain itself");
        let inner = self
            .layout(id, holder.depth + 1)?
            .ok_or_else(contains_itself)?;
        if inner.depth >= MAX_STRUCT_DEPTH {
            return Err(too_deep().into());
        }
        holder.structs.push(id);
        Ok(Bulk {
            fields: 1 + inner.fields,
            depth: 1 + inner.depth,
        })
    }
}
