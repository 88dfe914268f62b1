//! A layout laid over bytes, and the values of its fields.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::layout::{Field, Group, Layout, Member, Slot, Type};

/// A command, struct or register with its contents.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) layout: &'a Layout,
    /// The whole outermost record, so that nested ones keep their true positions.
    pub(crate) bytes: &'a [u8],
    /// The bits of `bytes` that belong to this record.
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl<'a> Record<'a> {
    pub(crate) fn new(layout: &'a Layout, bytes: &'a [u8]) -> Self {
        let end = u32::try_from(bytes.len() * 8).unwrap_or(u32::MAX);
        Self {
            layout,
            bytes,
            start: 0,
            end,
        }
    }

    /// The name that the definitions give it.
    pub fn name(&self) -> &'a str {
        &self.layout.name
    }

    /// Its fields in bit order, with every element of repeated groups. Opcode and must-be-one bits are left out.
    pub fn fields(&self) -> impl Iterator<Item = FieldValue<'a>> + use<'a> {
        self.all_fields().filter(FieldValue::is_shown)
    }

    /// The first field called `name`, here or in a nested struct.
    pub fn field(&self, name: &str) -> Option<FieldValue<'a>> {
        self.find(&mut |field| field.name() == name)
    }

    pub(crate) fn all_fields(&self) -> Fields<'a> {
        self.fields_of(&self.layout.members)
    }

    /// The fields that the built-in set knows and the source in use lacks. None of them is a struct.
    pub(crate) fn unlisted_fields(&self) -> Fields<'a> {
        self.fields_of(&self.layout.unlisted)
    }

    fn fields_of(&self, members: &'a [Member]) -> Fields<'a> {
        let frame = Frame {
            members: members.iter(),
            repeat: None,
            start: self.start,
            end: self.end,
        };
        Fields {
            bytes: self.bytes,
            frames: smallvec![frame],
            indices: SmallVec::new(),
        }
    }

    /// The first field that `wanted` accepts, searching nested structs depth first.
    pub(crate) fn find(
        &self,
        wanted: &mut dyn FnMut(&FieldValue<'a>) -> bool,
    ) -> Option<FieldValue<'a>> {
        self.all_fields().find_map(|field| match field.nested() {
            _ if wanted(&field) => Some(field),
            nested => nested?.find(wanted),
        })
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        f.debug_list().entries(self.fields()).finish()
    }
}

impl Layout {
    /// Where the first of `names` that exists lies, nested structs included. `Buffer[2]` names a group's element.
    ///
    /// A field that only the built-in set knows is found too, so its names serve whatever source is in use.
    pub(crate) fn slot(&self, names: &[&str]) -> Option<Slot> {
        let longest = self.known_lengths().max().unwrap_or(self.length);
        let blank = vec![0; longest as usize * 4];
        let record = Record::new(self, &blank);
        let is_called = |field: &FieldValue<'_>, name: &str| {
            name.starts_with(field.name()) && field.label() == name
        };
        let listed = |name: &&str| record.find(&mut |field| is_called(field, name));
        let unlisted = |name: &&str| {
            record
                .unlisted_fields()
                .find(|field| is_called(field, name))
        };
        let field = names.iter().find_map(listed);
        Some(field.or_else(|| names.iter().find_map(unlisted))?.slot())
    }
}

/// One field of a [`Record`].
#[derive(Clone)]
pub struct FieldValue<'a> {
    pub(crate) field: &'a Field,
    /// First bit within the outermost record.
    pub(crate) start: u32,
    /// Where the enclosing element or record ends.
    limit: u32,
    indices: SmallVec<[u32; 4]>,
    bytes: &'a [u8],
}

/// A field's value, by its type in the definitions.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// An unsigned number or an enum; see [`FieldValue::value_name`].
    Unsigned(u64),
    /// A signed number.
    Signed(i64),
    /// A flag.
    Bool(bool),
    /// A floating- or fixed-point number.
    Float(f32),
    /// An address or offset, with its bits left in place.
    Address(u64),
    /// A number of more than 64 bits, little-endian.
    Wide(&'a [u8]),
    /// A nested struct.
    Struct(Record<'a>),
}

impl<'a> FieldValue<'a> {
    /// The field's name, without indices.
    pub fn name(&self) -> &'a str {
        &self.field.name
    }

    /// Its position in each enclosing group, outermost first.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The name with its indices, such as `Entry[0][1]`.
    pub fn label(&self) -> String {
        let indices = self.indices.iter().map(|index| format!("[{index}]"));
        std::iter::once(self.field.name.clone())
            .chain(indices)
            .collect()
    }

    /// The decoded value.
    #[inline]
    pub fn value(&self) -> Value<'a> {
        if let Some(record) = self.nested() {
            return Value::Struct(record);
        }
        let raw = self.raw();
        let scaled =
            |number: f32, fraction: u32| Value::Float(number / 2_f32.powi(fraction as i32));
        match self.field.ty {
            Type::Bool => Value::Bool(raw != 0),
            Type::Address | Type::Offset => Value::Address(raw),
            Type::Float if self.field.width == 16 => {
                Value::Float(half::f16::from_bits(raw as u16).to_f32())
            }
            Type::Float => Value::Float(f32::from_bits(raw as u32)),
            Type::UnsignedFixed { fraction } => scaled(raw as f32, fraction),
            Type::SignedFixed { integer, fraction } => {
                scaled(sign_extend(raw, integer + fraction + 1) as f32, fraction)
            }
            _ if self.field.width > 64 => {
                let range = self.start as usize / 8..self.end().div_ceil(8) as usize;
                Value::Wide(self.bytes.get(range).unwrap_or_default())
            }
            Type::Int => Value::Signed(sign_extend(raw, self.field.width)),
            _ => Value::Unsigned(raw),
        }
    }

    pub(crate) fn has_named_values(&self) -> bool {
        self.field.values.is_some()
    }

    /// The name that the definitions give this value, if any.
    #[inline]
    pub fn value_name(&self) -> Option<&'a str> {
        let values = self.field.values.as_deref()?;
        match self.field.ty {
            Type::Uint | Type::Int | Type::Enum | Type::MustBeZero => values.name_of(self.raw()),
            _ => None,
        }
    }

    pub(crate) fn place(&self) -> FieldPlace {
        let Field {
            start,
            width,
            default,
            is_opcode,
            ..
        } = *self.field;
        let (name, ty, values) = (
            String::new(),
            self.field.ty.clone(),
            self.field.values.clone(),
        );
        FieldPlace {
            field: Field {
                name,
                start,
                width,
                ty,
                default,
                values,
                is_opcode,
            },
            start: self.start,
            limit: self.limit,
        }
    }

    /// The field's low 64 bits, in place for an address or offset.
    pub(crate) fn raw(&self) -> u64 {
        self.slot().read(self.bytes)
    }

    /// One past the last bit that the record holds of this field.
    pub(crate) fn end(&self) -> u32 {
        let held = u32::try_from(self.bytes.len() * 8).unwrap_or(u32::MAX);
        self.start.saturating_add(self.field.width).min(held)
    }

    pub(crate) fn is_zero(&self) -> bool {
        match self.value() {
            Value::Wide(bytes) => bytes.iter().all(|byte| *byte == 0),
            _ => self.raw() == 0,
        }
    }

    /// Whether this is the `DWord Length` of `record`.
    pub(crate) fn is_length_of(&self, record: Record<'_>) -> bool {
        record.layout.header.and_then(|header| header.length_field) == Some(self.slot())
    }

    pub(crate) fn is_shown(&self) -> bool {
        !self.field.is_opcode && !matches!(self.field.ty, Type::MustBeOne)
    }

    pub(crate) fn nested(&self) -> Option<Record<'a>> {
        let Type::Struct(layout) = &self.field.ty else {
            return None;
        };
        let end = if layout.is_open_ended() {
            self.limit
        } else {
            self.start
                .saturating_add(layout.length * 32)
                .min(self.limit)
        };
        Some(Record {
            layout,
            bytes: self.bytes,
            start: self.start,
            end,
        })
    }

    fn slot(&self) -> Slot {
        let in_place = matches!(self.field.ty, Type::Address | Type::Offset);
        Slot {
            start: self.start,
            width: self.field.width.min(64),
            shift: if in_place { self.start % 32 } else { 0 },
        }
    }
}

impl fmt::Debug for FieldValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:?}", self.label(), self.value())
    }
}

/// Where a field lies in any record of one layout and length. It keeps the field's type but not its name.
pub(crate) struct FieldPlace {
    field: Field,
    start: u32,
    limit: u32,
}

impl FieldPlace {
    /// False if the field has the same bits in both.
    #[inline]
    pub fn may_differ(&self, a: &[u8], b: &[u8]) -> bool {
        let slot = Slot::new(self.start, self.field.width.min(64));
        self.field.width > 64 || slot.read(a) != slot.read(b)
    }

    #[inline]
    pub fn read<'a>(&'a self, bytes: &'a [u8]) -> FieldValue<'a> {
        FieldValue {
            field: &self.field,
            start: self.start,
            limit: self.limit,
            indices: SmallVec::new(),
            bytes,
        }
    }
}

fn sign_extend(value: u64, width: u32) -> i64 {
    let unused = 64 - width.min(64);
    (value << unused) as i64 >> unused
}

/// Every field of a record, hidden ones included.
pub(crate) struct Fields<'a> {
    bytes: &'a [u8],
    frames: SmallVec<[Frame<'a>; 3]>,
    indices: SmallVec<[u32; 4]>,
}

/// The record itself, or one element of a group.
struct Frame<'a> {
    members: std::slice::Iter<'a, Member>,
    repeat: Option<Repeat<'a>>,
    start: u32,
    /// Where the record ends: no field starts at or past it.
    end: u32,
}

#[derive(Clone, Copy)]
struct Repeat<'a> {
    group: &'a Group,
    /// Elements after the current one.
    left: u32,
    /// Where an open group inside the last element stops.
    open_end: u32,
}

impl Frame<'_> {
    /// Where an open group in this frame stops: at the next element if there is one.
    fn open_end(&self) -> u32 {
        match self.repeat {
            Some(Repeat {
                left: 0, open_end, ..
            }) => open_end,
            Some(Repeat { group, .. }) => self.start.saturating_add(group.size),
            None => self.end,
        }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = FieldValue<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let frame = self.frames.last_mut()?;
            let member = frame
                .members
                .next()
                .map(|member| (member, frame.start.saturating_add(member.start())));
            match member.filter(|(_, start)| *start < frame.end) {
                Some((Member::Field(field), start)) => {
                    let limit = frame
                        .open_end()
                        .max(start.saturating_add(field.width))
                        .min(frame.end);
                    return Some(FieldValue {
                        field,
                        start,
                        limit,
                        indices: SmallVec::from_slice(&self.indices),
                        bytes: self.bytes,
                    });
                }
                Some((Member::Group(group), start)) => {
                    let (open_end, end) = (frame.open_end(), frame.end);
                    let fitting = |end: u32| end.saturating_sub(start).div_ceil(group.size);
                    let count = group
                        .count
                        .map_or(fitting(open_end), |count| count.min(fitting(end)));
                    if let Some(left) = count.checked_sub(1) {
                        let repeat = Some(Repeat {
                            group,
                            left,
                            open_end,
                        });
                        self.frames.push(Frame {
                            members: group.members.iter(),
                            repeat,
                            start,
                            end,
                        });
                        self.indices.push(0);
                    }
                }
                None => match (&mut frame.repeat, self.indices.last_mut()) {
                    (Some(repeat), Some(index)) if repeat.left > 0 => {
                        repeat.left -= 1;
                        *index += 1;
                        frame.start += repeat.group.size;
                        frame.members = repeat.group.members.iter();
                    }
                    _ => {
                        self.frames.pop();
                        self.indices.pop();
                    }
                },
            }
        }
    }
}
