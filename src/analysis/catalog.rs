//! Definitions, looked up as users name them.

use globset::GlobBuilder;

use super::suggestion;
use crate::device::EngineClass;
use crate::spec::{Definitions, Enum, Kind, Layout};
use crate::text::{parse_integer, printable};
use crate::walk::RegisterName;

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

impl Item<'_> {
    pub fn offset(&self) -> Option<u32> {
        match self.body {
            Body::Layout(layout) => layout.mmio_offset,
            Body::Register { offset, .. } => Some(offset),
            Body::Enum(_) => None,
        }
    }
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
        let glob = GlobBuilder::new(typed)
            .case_insensitive(true)
            .build()
            .map_err(|error| printable(error.to_string().as_bytes()))?
            .compile_matcher();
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
            let layouts = [EngineClass::Render, EngineClass::Copy, EngineClass::Video]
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
