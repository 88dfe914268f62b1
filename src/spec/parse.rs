//! One genxml file, in any of the three dialects, to elements whose types are still names.

use std::sync::Arc;

use super::amend::Amendment;
use super::layout::{
    Draft, Engines, Enum, Field, Group, Header, Kind, Layout, Member, Origin, Slot, TypeName,
};
use super::library::File;
use super::xml::{Attributes, Element, Parsed, Parser};
use super::{DefinitionsError, errata};

/// Mesa's deepest nesting is three.
const MAX_GROUP_DEPTH: usize = 16;
/// In dwords: the most that a 16-bit length field and its bias can say.
const MAX_LENGTH: u32 = 0x1_0002;

/// The children of a layout, an amendment or a group.
#[derive(Default)]
struct Body {
    members: Vec<Member<TypeName>>,
    /// The fields that only older Mesa releases have.
    retired: Vec<Member<TypeName>>,
    excludes: Vec<String>,
}

/// Enums and each kind of layout have names of their own.
pub(super) type Namespace = Option<Kind>;

#[derive(Default)]
pub(super) struct Document {
    pub imports: Vec<Import>,
    pub enums: Vec<Enum>,
    /// Each with its byte offset in the file.
    pub layouts: Vec<(Draft, usize)>,
    pub amendments: Vec<Amendment>,
}

pub(super) struct Import {
    pub file: String,
    pub excludes: Vec<String>,
    pub offset: usize,
}

/// The root's `gen` attribute times ten, or `None` if the file is other XML. Reads no further than the root.
pub(super) fn generation(file: &File) -> Result<Option<u16>, DefinitionsError> {
    let mut parser = Parser::new(file);
    let Some(root) = parser.child()?.filter(|root| root.name() == "genxml") else {
        return Ok(None);
    };
    let attributes = parser.attributes(&root)?;
    let text = parser.required(&attributes, "gen")?;
    let version: f32 = text
        .trim()
        .parse()
        .map_err(|_| parser.error(format!("gen=\"{text}\" is not a version such as 12.5")))?;
    Ok(Some((version * 10.0).round() as u16))
}

/// The names of the files that `file` imports.
pub(super) fn imported_names(file: &File) -> Result<Vec<String>, DefinitionsError> {
    let imports = document(file, &|_, _| false)?.imports;
    Ok(imports.into_iter().map(|import| import.file).collect())
}

/// Parses `file`, passing over the elements that are not `wanted`: most of an imported file is overridden.
pub(super) fn document(
    file: &File,
    wanted: &dyn Fn(Namespace, &str) -> bool,
) -> Result<Document, DefinitionsError> {
    let mut parser = Parser::new(file);
    let mut document = Document::default();
    let root = parser
        .child()?
        .filter(|root| root.name() == "genxml")
        .ok_or_else(|| parser.error("no <genxml> element"))?;
    while let Some(element) = parser.child_of(&root)? {
        let attributes = parser.attributes(&element)?;
        let offset = parser.offset();
        let namespace = match element.name() {
            "instruction" => Some(Kind::Instruction),
            "struct" => Some(Kind::Struct),
            "register" => Some(Kind::Register),
            "enum" => None,
            "import" => {
                let file = parser.name(&attributes)?;
                document.imports.push(Import {
                    file,
                    excludes: parser.excludes(&element)?,
                    offset,
                });
                continue;
            }
            _ => return Err(parser.misplaced(&element)),
        };
        let name = parser.name(&attributes)?;
        match namespace {
            _ if !wanted(namespace, &name) => parser.skip(&element)?,
            None => document.enums.push(Enum {
                name,
                values: parser.values(&element)?,
            }),
            Some(kind) if attributes.get("amends") == Some("true") => document
                .amendments
                .push(parser.amendment(name, kind, &element, &attributes)?),
            Some(kind) => document
                .layouts
                .push((parser.layout(name, kind, &element, &attributes)?, offset)),
        }
    }
    Ok(document)
}

impl Parser<'_> {
    fn layout(
        &mut self,
        name: String,
        kind: Kind,
        element: &Element<'_>,
        attributes: &Attributes<'_>,
    ) -> Parsed<Draft> {
        let length = self.length(&name, attributes)?;
        let other_lengths = self.other_lengths(attributes)?;
        let mmio_offset = match kind {
            Kind::Register => Some(self.required_number(attributes, "num")?),
            _ => None,
        };
        let mut header = match kind {
            Kind::Instruction => Some(self.header(attributes)?),
            _ => None,
        };
        let Body {
            mut members,
            retired,
            ..
        } = self.body(element, 0, false)?;
        if let Some(header) = &mut header {
            complete_header(header, &mut members);
        }
        let last_bit = members.iter().map(|member| match member {
            Member::Field(field) => field.start.saturating_add(field.width),
            Member::Group(group) => group
                .start
                .saturating_add(group.size.saturating_mul(group.count.unwrap_or(0))),
        });
        let length =
            length.unwrap_or_else(|| last_bit.max().unwrap_or(0).div_ceil(32).min(MAX_LENGTH));
        let partial = attributes.get("partial") == Some("true");
        Ok(Layout {
            id: 0,
            name,
            kind,
            length,
            other_lengths,
            members,
            unlisted: retired,
            origin: Origin::Source,
            partial,
            header,
            mmio_offset,
        })
    }

    fn amendment(
        &mut self,
        name: String,
        kind: Kind,
        element: &Element<'_>,
        attributes: &Attributes<'_>,
    ) -> Parsed<Amendment> {
        let offset = self.offset();
        let length = self.length(&name, attributes)?;
        let other_lengths = self.other_lengths(attributes)?;
        let body = self.body(element, 0, true)?;
        Ok(Amendment {
            name,
            kind,
            length,
            other_lengths,
            members: body.members,
            unlisted: body.retired,
            excludes: body.excludes,
            offset,
        })
    }

    fn length(&self, name: &str, attributes: &Attributes<'_>) -> Parsed<Option<u32>> {
        let length = self.number(attributes, "length")?;
        if length > Some(MAX_LENGTH) {
            return Err(self.error(format!(
                "{name} is longer than the limit of {MAX_LENGTH} dwords"
            )));
        }
        Ok(length)
    }

    fn other_lengths(&self, attributes: &Attributes<'_>) -> Parsed<Vec<u32>> {
        let list = attributes.get("other_lengths").unwrap_or_default();
        list.split_whitespace()
            .map(|text| Ok(self.narrow("other_lengths", text)?.min(MAX_LENGTH)))
            .collect()
    }

    /// What the attributes say of the first dword. `opcode` and `length_bits` are our own shorthand.
    fn header(&self, attributes: &Attributes<'_>) -> Parsed<Header> {
        let mut header = Header {
            bias: self.number(attributes, "bias")?.unwrap_or(2),
            engines: Engines::ALL,
            ..Header::default()
        };
        if let Some(list) = attributes.get("engine") {
            let listed = |name: &str| {
                list.split('|')
                    .any(|listed| listed.trim().eq_ignore_ascii_case(name))
            };
            header.engines = Engines(
                Engines::NAMED
                    .iter()
                    .filter(|(name, _)| listed(name))
                    .map(|(_, engine)| engine.0)
                    .sum(),
            );
        }
        if let Some(opcode) = self.number(attributes, "opcode")? {
            let usual_mask = match opcode >> 13 {
                0 => 0xff80,
                2 => 0xffc0,
                _ => 0xffff,
            };
            header.opcode_mask = self
                .number(attributes, "opcode_mask")?
                .unwrap_or(usual_mask)
                << 16;
            header.opcode = opcode << 16 & header.opcode_mask;
        }
        header.length_field = match self.number(attributes, "length_bits")? {
            Some(bits @ 1..=16) => Some(Slot::new(0, bits)),
            Some(bits) => return Err(self.error(format!("length_bits=\"{bits}\" is not 1 to 16"))),
            None => None,
        };
        Ok(header)
    }

    fn body(&mut self, parent: &Element<'_>, depth: usize, amends: bool) -> Parsed<Body> {
        let mut body = Body::default();
        while let Some(element) = self.child_of(parent)? {
            let attributes = self.attributes(&element)?;
            let is_retired = attributes.get("retired") == Some("true");
            let list = if is_retired {
                &mut body.retired
            } else {
                &mut body.members
            };
            match element.name() {
                "field" => list.push(Member::Field(self.field(&element, &attributes)?)),
                "group" => list.push(Member::Group(self.group(&element, &attributes, depth)?)),
                "exclude" if amends => {
                    body.excludes.push(self.name(&attributes)?);
                    self.skip(&element)?;
                }
                _ => return Err(self.misplaced(&element)),
            }
        }
        body.members.reverse();
        body.members.sort_by_key(Member::start);
        Ok(body)
    }

    fn field(
        &mut self,
        element: &Element<'_>,
        attributes: &Attributes<'_>,
    ) -> Parsed<Field<TypeName>> {
        let (start, end) = match attributes.get("bits") {
            Some(bits) => {
                let base = self
                    .required_number(attributes, "dword")?
                    .saturating_mul(32);
                let (high, low) = bits.split_once(':').unwrap_or((bits, bits));
                let bit = |text: &str| Ok(base.saturating_add(self.narrow("bits", text)?));
                (bit(low)?, bit(high)?)
            }
            None => (
                self.required_number(attributes, "start")?,
                self.required_number(attributes, "end")?,
            ),
        };
        let name = self.printable(attributes.get("name").unwrap_or_default())?;
        let end = errata::last_bit(&name, start, end);
        if end < start || end >= MAX_LENGTH * 32 {
            return Err(self.error(format!(
                "field \"{name}\" cannot run from bit {start} to bit {end}"
            )));
        }
        let ty = self.required(attributes, "type")?.into();
        let default = attributes
            .get("default")
            .map(|text| self.wide("default", text))
            .transpose()?;
        let values = self.values(element)?;
        let values = (!values.is_empty()).then(|| {
            Arc::new(Enum {
                name: String::new(),
                values,
            })
        });
        Ok(Field {
            name,
            start,
            width: end - start + 1,
            ty,
            default,
            values,
            is_opcode: false,
        })
    }

    fn group(
        &mut self,
        element: &Element<'_>,
        attributes: &Attributes<'_>,
        depth: usize,
    ) -> Parsed<Group<TypeName>> {
        if depth == MAX_GROUP_DEPTH {
            return Err(self.error(format!(
                "groups nest deeper than the limit of {MAX_GROUP_DEPTH}"
            )));
        }
        let start = match self.number(attributes, "dword")? {
            Some(dword) => dword
                .saturating_mul(32)
                .saturating_add(self.number(attributes, "offset_bits")?.unwrap_or(0)),
            None => self.required_number(attributes, "start")?,
        };
        let count = Some(self.required_number(attributes, "count")?).filter(|count| *count != 0);
        let size = self.required_number(attributes, "size")?;
        if size == 0 {
            return Err(self.error("a group's size cannot be 0"));
        }
        Ok(Group {
            start,
            count,
            size,
            members: self.body(element, depth + 1, false)?.members,
        })
    }

    fn values(&mut self, parent: &Element<'_>) -> Parsed<Vec<(u64, String)>> {
        self.leaves(parent, "value", |parser, attributes| {
            Ok((
                parser.wide("value", parser.required(attributes, "value")?)?,
                parser.name(attributes)?,
            ))
        })
    }

    fn excludes(&mut self, parent: &Element<'_>) -> Parsed<Vec<String>> {
        self.leaves(parent, "exclude", Self::name)
    }
}

/// Adds what the fields say of the first dword: defaults in bits 31:16 are the opcode.
fn complete_header(header: &mut Header, members: &mut Vec<Member<TypeName>>) {
    if let Some(Slot { width, .. }) = header.length_field {
        let (name, ty) = ("DWord Length".into(), "uint".into());
        members.insert(
            0,
            Member::Field(Field {
                name,
                start: 0,
                width,
                ty,
                default: None,
                values: None,
                is_opcode: false,
            }),
        );
    }
    for member in members {
        let Member::Field(field) = member else {
            continue;
        };
        match field.default {
            Some(default) if field.start >= 16 && field.start + field.width <= 32 => {
                let mask = ((1 << field.width) - 1) << field.start;
                header.opcode_mask |= mask;
                header.opcode |= (default as u32) << field.start & mask;
                field.is_opcode = true;
            }
            _ if field.start == 0
                && (field.name.eq_ignore_ascii_case("DWord Length") || field.name == "Length") =>
            {
                header.length_field = Some(Slot::new(0, field.width.min(16)));
            }
            _ => {}
        }
    }
}
