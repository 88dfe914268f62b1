//! An element with `amends="true"`, which changes a few fields of an imported layout and keeps the rest.

use super::layout::{Draft, Kind, Member, TypeName};

pub(super) struct Amendment {
    pub name: String,
    pub kind: Kind,
    pub length: Option<u32>,
    pub other_lengths: Vec<u32>,
    pub members: Vec<Member<TypeName>>,
    pub unlisted: Vec<Member<TypeName>>,
    /// The names of the fields to drop. One that ends in `*` stands for all that start so.
    pub excludes: Vec<String>,
    /// Where it is in its file.
    pub offset: usize,
}

impl Amendment {
    /// A new field replaces those that it overlaps. A new length replaces all the imported ones.
    pub fn apply_to(self, layout: &mut Draft) {
        let is_replaced = |old: &Member<TypeName>| {
            self.members.iter().any(|new| match (old, new) {
                (Member::Field(old), Member::Field(new)) => old.overlaps(new),
                _ => false,
            })
        };
        layout
            .members
            .retain(|old| !is_replaced(old) && !self.drops(old));
        layout.members.extend(self.members);
        layout.members.sort_by_key(Member::start);
        layout.unlisted.extend(self.unlisted);
        layout.unlisted.sort_by_key(Member::start);
        if let Some(length) = self.length {
            layout.length = length;
            layout.other_lengths.clear();
        }
        layout.other_lengths.extend(self.other_lengths);
    }

    /// A group goes with the last of its fields.
    fn drops(&self, member: &Member<TypeName>) -> bool {
        match member {
            Member::Field(field) => self.excludes.iter().any(|name| {
                let stem = name.strip_suffix('*');
                stem.map_or(field.name == *name, |stem| field.name.starts_with(stem))
            }),
            Member::Group(group) => group.members.iter().all(|inner| self.drops(inner)),
        }
    }
}
