//! The immutable shape of a command, struct or register.

use std::fmt;
use std::ops::{Deref, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

/// What a [`Layout`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Kind {
    Instruction,
    Struct,
    Register,
}

/// A field's type as written.
pub(super) type TypeName = Box<str>;

/// Which source a [`Layout`] is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// The source that the definitions are named after.
    Source,
    /// The built-in set, because that source lacks the layout.
    BuiltIn,
    /// That source, with further fields or value names from the built-in set.
    Both,
}

/// A layout while files are merged, whose fields only name their types.
pub(super) type Draft = Layout<Vec<Member<TypeName>>>;

/// A command, struct or register. `M` is a list of its members.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Layout<M = Members> {
    /// Dense and unique within one set of definitions, to index side tables.
    pub id: usize,
    pub name: String,
    pub kind: Kind,
    /// In dwords. For an instruction with a length field, only typical.
    pub length: u32,
    /// What the length was, or became, in other drivers for the same generation.
    pub other_lengths: Vec<u32>,
    /// By start bit; on a tie the one defined later comes first, as aubinator prints them.
    pub members: M,
    /// Fields that the built-in set knows and `members` lacks. They can be found by name, and are never shown.
    pub unlisted: M,
    pub origin: Origin,
    /// Some or all fields are left out.
    pub partial: bool,
    /// Set for instructions.
    pub header: Option<Header>,
    /// Set for registers.
    pub mmio_offset: Option<u32>,
}

/// A layout's members, which are made when they are first read. Making those of all layouts would be a third of a small decode's instructions.
pub(crate) struct Members {
    made: OnceLock<Vec<Member>>,
    make: Box<dyn Fn() -> Vec<Member> + Send + Sync + RefUnwindSafe + UnwindSafe>,
}

impl Members {
    pub(super) fn new(
        make: impl Fn() -> Vec<Member> + Send + Sync + RefUnwindSafe + UnwindSafe + 'static,
    ) -> Self {
        Self {
            made: OnceLock::new(),
            make: Box::new(make),
        }
    }
}

impl Deref for Members {
    type Target = [Member];

    fn deref(&self) -> &[Member] {
        self.made.get_or_init(&self.make)
    }
}

impl fmt::Debug for Members {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// How an instruction's first dword identifies it and gives its length.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Header {
    pub opcode: u32,
    pub opcode_mask: u32,
    pub length_field: Option<Slot>,
    pub bias: u32,
    pub engines: Engines,
}

/// The engine classes that genxml lists for an instruction. It breaks ties and never rejects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Engines(pub u8);

impl Engines {
    pub const RENDER: Self = Self(1);
    pub const COMPUTE: Self = Self(2);
    pub const BLITTER: Self = Self(4);
    pub const VIDEO: Self = Self(8);
    /// Mesa's files never name this one.
    pub const VIDEO_ENHANCE: Self = Self(16);
    pub const ALL: Self = Self(31);
    pub const NAMED: [(&str, Self); 5] = [
        ("render", Self::RENDER),
        ("compute", Self::COMPUTE),
        ("blitter", Self::BLITTER),
        ("video", Self::VIDEO),
        ("video_enhance", Self::VIDEO_ENHANCE),
    ];

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether only the video and video enhancement engines are listed.
    pub fn are_video(self) -> bool {
        self.0 != 0 && self.0 & !(Self::VIDEO.0 | Self::VIDEO_ENHANCE.0) == 0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Member<T = Type> {
    Field(Field<T>),
    Group(Group<T>),
}

impl<T> Member<T> {
    pub fn start(&self) -> u32 {
        match self {
            Self::Field(field) => field.start,
            Self::Group(group) => group.start,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Field<T = Type> {
    pub name: String,
    /// First bit, from the start of the enclosing layout or group element.
    pub start: u32,
    /// At least 1.
    pub width: u32,
    pub ty: T,
    pub default: Option<u64>,
    /// Names of values, inline or from the enum that is the field's type.
    pub values: Option<Arc<Enum>>,
    /// Part of the opcode, so not worth showing.
    pub is_opcode: bool,
}

impl<T> Field<T> {
    /// Its bits, from the start of the enclosing layout or group element.
    pub fn bits(&self) -> Range<u32> {
        self.start..self.start + self.width
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.start < other.bits().end && other.start < self.bits().end
    }
}

/// Repeated members.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Group<T = Type> {
    pub start: u32,
    /// `None` for `count="0"`: as many as the command in hand holds.
    pub count: Option<u32>,
    /// Bits from one element to the next; at least 1.
    pub size: u32,
    pub members: Vec<Member<T>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Type {
    Uint,
    Int,
    Bool,
    Float,
    Address,
    Offset,
    MustBeOne,
    MustBeZero,
    /// `uI.F`
    UnsignedFixed {
        fraction: u32,
    },
    /// `sI.F`, whose sign is bit I + F.
    SignedFixed {
        integer: u32,
        fraction: u32,
    },
    /// An unsigned number whose type is the enum in [`Field::values`].
    Enum,
    Struct(Arc<Layout>),
}

impl Type {
    /// `None` if `name` can only be that of a struct or an enum.
    pub(super) fn primitive(name: &str) -> Option<Self> {
        Some(match name {
            "uint" => Self::Uint,
            "int" => Self::Int,
            "bool" => Self::Bool,
            "float" => Self::Float,
            "address" => Self::Address,
            "offset" => Self::Offset,
            "mbo" => Self::MustBeOne,
            "mbz" => Self::MustBeZero,
            _ => {
                let (integer, fraction) = name.get(1..)?.split_once('.')?;
                let (integer, fraction) = (
                    integer.parse::<u8>().ok()?.into(),
                    fraction.parse::<u8>().ok()?.into(),
                );
                match name.as_bytes()[0] {
                    b'u' => Self::UnsignedFixed { fraction },
                    b's' => Self::SignedFixed { integer, fraction },
                    _ => return None,
                }
            }
        })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Enum {
    /// Empty for inline values.
    pub name: String,
    pub values: Vec<(u64, String)>,
}

impl Enum {
    pub fn name_of(&self, value: u64) -> Option<&str> {
        let (_, name) = self.values.iter().find(|(known, _)| *known == value)?;
        Some(name)
    }
}

/// Where a number lies, found once by name so that reading it compares no strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Slot {
    pub start: u32,
    /// 1 to 64.
    pub width: u32,
    /// Addresses and offsets keep their bits in place: the low ones are alignment.
    pub shift: u32,
}

impl Slot {
    pub const fn new(start: u32, width: u32) -> Self {
        Self {
            start,
            width,
            shift: 0,
        }
    }

    /// Bits past the end of `bytes` read as zero.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> u64 {
        // Eight bytes that start no later than the field, and end no later than `bytes`.
        let first = (self.start as usize / 8).min(bytes.len().wrapping_sub(8));
        let skip = self.start - 8 * first as u32;
        let window = match bytes.get(first..).and_then(<[u8]>::first_chunk) {
            Some(chunk) if skip.saturating_add(self.width) <= 64 => {
                u64::from_le_bytes(*chunk) >> skip
            }
            _ => self.window_bytewise(bytes),
        };
        (window & (u64::MAX >> (64 - self.width))) << self.shift
    }

    /// Reads a number that has no alignment from a record's first dword.
    #[inline]
    fn read_in(self, first: u32) -> u32 {
        first.unbounded_shr(self.start) & !u32::MAX.unbounded_shl(self.width)
    }

    #[inline(never)]
    fn window_bytewise(self, bytes: &[u8]) -> u64 {
        let rest = bytes.iter().skip(self.start as usize / 8).take(9);
        let wide = rest
            .rev()
            .fold(0, |wide, byte| wide << 8 | u128::from(*byte));
        (wide >> (self.start % 8)) as u64
    }

    #[inline]
    pub fn is_set(self, bytes: &[u8]) -> bool {
        self.read(bytes) != 0
    }
}

/// Dword `index` of `bytes`, or zero past their end.
#[inline]
pub(crate) fn dword(bytes: &[u8], index: usize) -> u32 {
    bytes
        .as_chunks::<4>()
        .0
        .get(index)
        .map_or(0, |chunk| u32::from_le_bytes(*chunk))
}

impl<M> Layout<M> {
    /// The same layout with both lists of members in another form.
    pub(super) fn map_members<N>(self, mut convert: impl FnMut(M) -> N) -> Layout<N> {
        Layout {
            id: self.id,
            name: self.name,
            kind: self.kind,
            length: self.length,
            other_lengths: self.other_lengths,
            members: convert(self.members),
            unlisted: convert(self.unlisted),
            origin: self.origin,
            partial: self.partial,
            header: self.header,
            mmio_offset: self.mmio_offset,
        }
    }

    /// `length`, then each other length that a Mesa release gives the command on this generation.
    pub fn known_lengths(&self) -> impl Iterator<Item = u32> {
        std::iter::once(self.length).chain(self.other_lengths.iter().copied())
    }
}

impl Layout {
    pub fn byte_length(&self) -> usize {
        self.length as usize * 4
    }

    /// The length in dwords of the instruction that starts with `first`.
    #[inline]
    pub fn instruction_length(&self, first: u32) -> u32 {
        match self.header {
            Some(Header {
                length_field: Some(field),
                bias,
                ..
            }) => field.read_in(first).saturating_add(bias),
            _ => self.length,
        }
        .max(1)
    }

    /// Each field once as it is declared, through groups and nested structs.
    pub fn declared_fields(&self) -> Vec<&Field> {
        fn collect<'a>(members: &'a [Member], fields: &mut Vec<&'a Field>) {
            for member in members {
                match member {
                    Member::Group(group) => collect(&group.members, fields),
                    Member::Field(Field {
                        ty: Type::Struct(inner),
                        ..
                    }) => collect(&inner.members, fields),
                    Member::Field(field) => fields.push(field),
                }
            }
        }
        let mut fields = Vec::new();
        collect(&self.members, &mut fields);
        fields
    }

    /// The fields of its own `count="0"` groups, which a short command may hold none of.
    pub fn open_group_names(&self) -> Vec<&str> {
        let open = self.members.iter().filter_map(|member| match member {
            Member::Group(Group {
                count: None,
                members,
                ..
            }) => Some(members),
            _ => None,
        });
        let names = open.flatten().filter_map(|member| match member {
            Member::Field(field) => Some(field.name.as_str()),
            Member::Group(_) => None,
        });
        names.collect()
    }

    /// Whether a `count="0"` group lets the layout run to the end of whatever holds it.
    pub fn is_open_ended(&self) -> bool {
        fn any_open(members: &[Member]) -> bool {
            members.iter().any(|member| match member {
                Member::Group(group) => group.count.is_none() || any_open(&group.members),
                Member::Field(Field {
                    ty: Type::Struct(inner),
                    ..
                }) => inner.is_open_ended(),
                Member::Field(_) => false,
            })
        }
        any_open(&self.members)
    }
}
