//! Turns type names into types, for each layout when its members are first read.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::formats;
use super::layout::{Draft, Enum, Field, Group, Layout, Member, Members, Type, TypeName};
use super::limits::{self, Failure};

pub(super) struct Linked {
    pub enums: Vec<Arc<Enum>>,
    pub layouts: Vec<Arc<Layout>>,
    pub warnings: Vec<String>,
}

/// Definitions that are within the limits. This is what is cached, since parsing is most of a small decode.
#[derive(Serialize, Deserialize)]
pub(super) struct Unlinked {
    enums: Vec<Arc<Enum>>,
    /// Each with the ids of the structs in it, which come before it. Its members lie in `members`.
    layouts: Vec<(Layout<Range<usize>>, Vec<usize>)>,
    #[serde(with = "serde_bytes")]
    members: Vec<u8>,
    warnings: Vec<String>,
}

impl Unlinked {
    /// Each layout's id will be its place in `drafts`.
    pub fn new(
        enums: Vec<Enum>,
        drafts: Vec<Draft>,
        warnings: Vec<String>,
    ) -> Result<Self, Failure> {
        let nestings = limits::check(&enums, &Vec::from_iter(&drafts))?;
        let (mut members, mut drafts) = (Vec::new(), Vec::from_iter(drafts.into_iter().map(Some)));
        let mut pack = |list: Vec<Member<TypeName>>| {
            let start = members.len();
            // Only a sequence of unknown length could fail.
            members.extend(postcard::to_allocvec(&list).unwrap_or_default());
            start..members.len()
        };
        let layouts = nestings.into_iter().filter_map(|(id, structs)| {
            let draft = Layout {
                id,
                ..drafts[id].take()?
            };
            Some((draft.map_members(&mut pack), structs))
        });
        Ok(Self {
            enums: enums.into_iter().map(Arc::new).collect(),
            layouts: layouts.collect(),
            members,
            warnings,
        })
    }

    pub fn link(self) -> Linked {
        let Self {
            enums,
            layouts,
            members,
            warnings,
        } = self;
        let shared = Arc::new(Shared {
            members,
            enums: enums
                .iter()
                .map(|values| (values.name.clone(), values.clone()))
                .collect(),
            formats: Arc::new(formats::surface_formats()),
        });
        let mut linked: Vec<Option<Arc<Layout>>> = vec![None; layouts.len()];
        for (layout, structs) in layouts {
            let structs = structs.iter().filter_map(|id| linked[*id].clone());
            let linker = Linker {
                shared: shared.clone(),
                structs: structs.map(|inner| (inner.name.clone(), inner)).collect(),
            };
            let id = layout.id;
            linked[id] = Some(Arc::new(
                layout.map_members(|packed| linker.clone().later(packed)),
            ));
        }
        Linked {
            enums,
            layouts: linked.into_iter().flatten().collect(),
            warnings,
        }
    }
}

/// What all layouts are linked from.
struct Shared {
    members: Vec<u8>,
    enums: FxHashMap<String, Arc<Enum>>,
    formats: Arc<Enum>,
}

/// It links the members of one layout.
#[derive(Clone)]
struct Linker {
    shared: Arc<Shared>,
    structs: FxHashMap<String, Arc<Layout>>,
}

impl Linker {
    fn later(self, packed: Range<usize>) -> Members {
        Members::new(move || {
            let members = postcard::from_bytes(&self.shared.members[packed.clone()]);
            self.members(members.unwrap_or_default())
        })
    }

    fn members(&self, members: Vec<Member<TypeName>>) -> Vec<Member> {
        let link = |member| match member {
            Member::Field(field) => Member::Field(self.field(field)),
            Member::Group(Group {
                start,
                count,
                size,
                members,
            }) => Member::Group(Group {
                start,
                count,
                size,
                members: self.members(members),
            }),
        };
        members.into_iter().map(link).collect()
    }

    fn field(&self, field: Field<TypeName>) -> Field {
        let Field {
            name,
            start,
            width,
            ty,
            default,
            mut values,
            is_opcode,
        } = field;
        let ty = if let Some(primitive) = Type::primitive(&ty) {
            primitive
        } else if let Some(layout) = self.structs.get(&*ty) {
            Type::Struct(layout.clone())
        } else {
            values = self.shared.enums.get(&*ty).cloned();
            Type::Enum
        };
        if values.is_none() && formats::FIELD_NAMES.contains(&name.as_str()) {
            values = Some(self.shared.formats.clone());
        }
        Field {
            name,
            start,
            width,
            ty,
            default,
            values,
            is_opcode,
        }
    }
}
