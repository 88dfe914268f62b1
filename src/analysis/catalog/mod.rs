//! Definitions, looked up as users name them.

mod diff;
mod fields;

use std::collections::BTreeSet;

pub(crate) use diff::{Difference, FieldDifference, Sides, ValueDifference, differences};
pub(crate) use fields::PlacedField;

use super::glob::Glob;
use super::suggestion;
use crate::device::EngineClass;
use crate::hw::RegisterName;
use crate::spec::{Definitions, Enum, Header, Kind, Layout};
use crate::text::{parse_integer, printable};

/// Commands can name no higher register, so a larger number is a command's first dword.
const LAST_REGISTER: u32 = 0x7f_ffff;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Category {
    Command,
    Struct,
    Register,
    Enum,
}

impl Category {
    pub const NAMED: [(&str, Self); 4] = [
        ("command", Self::Command),
        ("struct", Self::Struct),
        ("register", Self::Register),
        ("enum", Self::Enum),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

pub(crate) struct Item<'d> {
    pub name: String,
    pub category: Category,
    pub body: Body<'d>,
}

pub(crate) enum Body<'d> {
    Layout(&'d Layout),
    /// A register that is known only by name.
    Register {
        offset: u32,
        dwords: u32,
    },
    Enum(&'d Enum),
}

impl<'d> Item<'d> {
    pub fn header(&self) -> Option<Header> {
        match self.body {
            Body::Layout(layout) => layout.header,
            _ => None,
        }
    }

    /// Its length, unless it is an enum or only the command in hand can tell.
    pub fn dwords(&self) -> Option<u32> {
        match self.body {
            Body::Layout(layout) => {
                let counted = layout.header.filter(|header| header.length_field.is_some());
                let least = counted.map_or(0, |header| header.bias);
                Some(layout.length).filter(|length| !layout.is_open_ended() && *length >= least)
            }
            Body::Register { dwords, .. } => Some(dwords),
            Body::Enum(_) => None,
        }
    }

    fn fields(&self) -> Vec<PlacedField<'d>> {
        match self.body {
            Body::Layout(layout) => fields::placed_fields(layout),
            _ => Vec::new(),
        }
    }

    pub fn offset(&self) -> Option<u32> {
        match self.body {
            Body::Layout(layout) => layout.mmio_offset,
            Body::Register { offset, .. } => Some(offset),
            Body::Enum(_) => None,
        }
    }
}

/// A definition, and those of its fields that were asked for.
pub(crate) struct FieldMatch<'a> {
    pub item: &'a Item<'a>,
    pub fields: Vec<PlacedField<'a>>,
}

/// Everything that has a name in one generation, by category and name.
pub(crate) struct Catalog<'d> {
    definitions: &'d Definitions,
    items: Vec<Item<'d>>,
}

impl<'d> Catalog<'d> {
    pub fn new(definitions: &'d Definitions) -> Self {
        let layouts = definitions.layouts().map(|layout| {
            let category = match layout.kind {
                Kind::Instruction => Category::Command,
                Kind::Struct => Category::Struct,
                Kind::Register => Category::Register,
            };
            Item {
                name: layout.name.clone(),
                category,
                body: Body::Layout(layout),
            }
        });
        let registers = RegisterName::undefined(definitions).map(|(name, offset, dwords)| Item {
            name: name.to_string(),
            category: Category::Register,
            body: Body::Register { offset, dwords },
        });
        // The surface formats belong to fields, and to no file.
        let of_fields = definitions
            .layouts()
            .flat_map(Layout::declared_fields)
            .filter_map(|field| field.values.as_deref());
        let enums = definitions
            .enums()
            .chain(of_fields)
            .filter(|values| !values.name.is_empty());
        let enums = enums.map(|values| Item {
            name: values.name.clone(),
            category: Category::Enum,
            body: Body::Enum(values),
        });
        let mut items: Vec<Item<'d>> = layouts.chain(registers).chain(enums).collect();
        items.sort_by(|a, b| (a.category, &a.name).cmp(&(b.category, &b.name)));
        items.dedup_by(|a, b| (a.category, &a.name) == (b.category, &b.name));
        Self { definitions, items }
    }

    pub fn items(&self) -> &[Item<'d>] {
        &self.items
    }

    /// The items that `typed` stands for: a name or glob in any letter case, a register's offset, or a command's first dword.
    pub fn find(&self, typed: &str) -> Result<Vec<&Item<'d>>, String> {
        let (typed, generation) = (typed.trim(), self.definitions.generation());
        if let Some(number) = parse_integer(typed).and_then(|number| u32::try_from(number).ok()) {
            return self.numbered(number);
        }
        let glob = Glob::new(typed);
        let found: Vec<_> = self
            .items
            .iter()
            .filter(|item| glob.is_match(&item.name))
            .collect();
        if found.is_empty() {
            let hint = suggestion(
                &typed.replace('*', ""),
                self.items.iter().map(|item| item.name.as_str()),
            );
            return Err(format!(
                "{generation} has no command, struct, register or enum {}{hint}",
                printable(typed.as_bytes())
            ));
        }
        Ok(found)
    }

    fn numbered(&self, number: u32) -> Result<Vec<&Item<'d>>, String> {
        let (category, names, what) = if number <= LAST_REGISTER && number > 0 {
            let name = RegisterName::at(number, self.definitions).map(|name| name.to_string());
            (Category::Register, Vec::from_iter(name), "register at")
        } else {
            // Some opcodes mean one command to the render engine and another to the video engine.
            let layouts = [
                EngineClass::Render,
                EngineClass::Copy,
                EngineClass::Video,
                EngineClass::VideoEnhance,
            ]
            .map(|class| self.definitions.instruction(number, class));
            (
                Category::Command,
                layouts
                    .iter()
                    .flatten()
                    .map(|layout| layout.name.clone())
                    .collect(),
                "command that starts with",
            )
        };
        let found: Vec<_> = self
            .items
            .iter()
            .filter(|item| item.category == category && names.contains(&item.name))
            .collect();
        if found.is_empty() {
            return Err(format!(
                "{} has no known {what} {number:#x}",
                self.definitions.generation()
            ));
        }
        Ok(found)
    }
}

/// Those of `items` that have a field which one of `typed` stands for: a name or glob in any letter case.
///
/// Spaces and punctuation do not count, so the names in Mesa's C headers work too.
pub(crate) fn with_fields<'a>(
    items: &[&'a Item<'a>],
    typed: &[String],
) -> Result<Vec<FieldMatch<'a>>, String> {
    let squeezed = |name: &str| {
        name.replace(
            |letter: char| !letter.is_alphanumeric() && !"*?".contains(letter),
            "",
        )
    };
    let mut found: Vec<_> = items
        .iter()
        .map(|item| FieldMatch {
            item,
            fields: item.fields(),
        })
        .collect();
    let names = || {
        found
            .iter()
            .flat_map(|found| &found.fields)
            .map(|placed| placed.field.name.as_str())
    };
    let mut globs = Vec::new();
    for typed in typed {
        let glob = Glob::new(&squeezed(typed));
        if !names().any(|name| glob.is_match(&squeezed(name))) {
            let hint = suggestion(&typed.replace('*', ""), BTreeSet::from_iter(names()));
            return Err(format!(
                "no field is called {}{hint}",
                printable(typed.as_bytes())
            ));
        }
        globs.push(glob);
    }
    for FieldMatch { fields, .. } in &mut found {
        fields.retain(|placed| {
            globs
                .iter()
                .any(|glob| glob.is_match(&squeezed(&placed.field.name)))
        });
    }
    found.retain(|found| !found.fields.is_empty());
    Ok(found)
}
