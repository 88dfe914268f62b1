//! The state in force at a draw, as a list of named parts.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use crate::hw::{Hardware, RegisterName, Section, Stage, VertexElement};
use crate::machine::{Known, Site, Unknown, Writer};
use crate::model::draw::{Counted, Draw, Shape};
use crate::model::referent::Shader;
use crate::spec::Layout;

/// For each context. Drivers load a few dozen.
pub(crate) const MAX_REGISTERS: usize = 1024;

/// All that is in force at one draw, with memory as it was then.
#[derive(Clone)]
pub(crate) struct Snapshot<'d> {
    pub draw: Draw<'d>,
    /// By section. Those of a pipeline that the draw does not run on are left out.
    pub parts: Vec<Part<'d>>,
    /// The groups that `parts` holds, if not all. The others are as in the snapshot before.
    pub renewed: Option<Vec<Group>>,
    /// The stages that are known to be off.
    pub idle_stages: Vec<Stage>,
    /// The draw before on this context, which the parts have been compared with.
    pub previous: Option<u64>,
    /// Commands whose pointers cannot be followed, and the field or struct that the definitions lack.
    pub unbound: Vec<(&'d str, &'d str)>,
    /// The context loads more than [`MAX_REGISTERS`], and the later ones are left out.
    pub lacks_registers: bool,
}

impl Snapshot<'_> {
    pub(super) fn by_section(mut self) -> Self {
        self.parts.sort_by_cached_key(|part| part.section);
        self
    }

    /// The kernels that the draw runs, in pipeline order.
    pub fn shaders(&self) -> impl Iterator<Item = &Shader> {
        self.parts.iter().filter_map(|part| match &part.content {
            Content::Shader(shader) => Some(shader),
            _ => None,
        })
    }
}

/// The parts that are gathered together: a command with what it points to, or all registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group(u32);

impl Group {
    /// The draw's own command, and the data of its vertices.
    pub const DRAW: Self = Self(0);
    pub const REGISTERS: Self = Self(1);

    pub fn of_setting(position: usize) -> Self {
        Self(2 + position as u32)
    }

    pub fn count(hardware: &Hardware) -> usize {
        Self::of_setting(hardware.setting_count()).index()
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A command, a register, or one thing that a command points to.
#[derive(Clone)]
pub(crate) struct Part<'d> {
    pub section: Section,
    pub group: Group,
    /// Unique within a snapshot, and the same in any capture.
    pub name: Name<'d>,
    pub set_by: Origin<'d>,
    /// Bits that the latest command left as an earlier one had set them.
    pub kept: Vec<Kept<'d>>,
    /// Where it lies, if a command points to it.
    pub address: Option<u64>,
    /// The work that wrote its value or its contents.
    pub written_by: Option<Writer>,
    /// For the data of a vertex attribute, the element that says how to read it.
    pub element: Option<VertexElement>,
    pub usage: Usage,
    pub content: Content<'d>,
    /// What it held at [`Snapshot::previous`]; `None` if it was not there.
    pub before: Option<Box<Content<'d>>>,
}

/// A command that ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin<'d> {
    pub command: &'d str,
    pub address: u64,
    pub submission: u64,
    /// It may have been skipped.
    pub is_doubtful: bool,
}

impl<'d> Origin<'d> {
    pub fn of(site: Site, hardware: &'d Hardware) -> Self {
        Self {
            command: site
                .layout
                .map_or("", |id| &hardware.layout(id as usize).name),
            address: site.address,
            submission: site.submission,
            is_doubtful: site.is_doubtful,
        }
    }
}

pub(crate) type Kept<'d> = (Range<u32>, Origin<'d>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    Used,
    /// In force, but of no effect on this draw: its stage is off, say.
    Unused,
    /// It lies past the length that the capture gives its array.
    Guessed,
}

#[derive(Clone)]
pub(crate) enum Content<'d> {
    /// A command or struct.
    Record {
        layout: &'d Layout,
        bytes: Cow<'d, [u8]>,
    },
    Register {
        layout: Option<&'d Layout>,
        value: Known<[u8; 4]>,
    },
    /// An indirect draw's counts.
    Counts(Shape<'d>, Counted),
    Shader(Shader),
    /// Constants, indices or vertex attributes, as far as the capture holds them.
    Data(Cow<'d, [u8]>),
    /// Data that the GPU may have written, with a result that cannot be told.
    Unknown(Unknown),
    /// The capture holds no memory there.
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Name<'d> {
    /// Such as `3DSTATE_PS`, `VERTEX_BUFFER_STATE[2]` or `PS SAMPLER_STATE[0]`.
    Plain {
        stage: Option<Stage>,
        stem: &'d str,
        index: Option<u32>,
    },
    /// Only the fragment stage has several kernels, so only theirs are named by width.
    Shader {
        stage: Stage,
        simd: Option<u8>,
        is_second: bool,
    },
    Register {
        offset: u32,
        name: Option<RegisterName<'d>>,
    },
}

impl<'d> Name<'d> {
    pub const COUNTS: Self = Self::Plain {
        stage: None,
        stem: "counts",
        index: None,
    };

    pub fn plain(stem: &'d str, index: Option<u32>) -> Self {
        Self::Plain {
            stage: None,
            stem,
            index,
        }
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Plain { stage, stem, index } => {
                stage.map_or(Ok(()), |stage| write!(f, "{} ", stage.unit()))?;
                f.write_str(stem)?;
                index.map_or(Ok(()), |index| write!(f, "[{index}]"))
            }
            Self::Shader {
                stage,
                simd,
                is_second,
            } => {
                write!(f, "{} shader", stage.name())?;
                simd.map_or(Ok(()), |simd| write!(f, " SIMD{simd}"))?;
                f.write_str(if is_second { " (second)" } else { "" })
            }
            Self::Register {
                name: Some(name), ..
            } if name.is_upper_half => write!(f, "{name} (upper half)"),
            Self::Register {
                name: Some(name), ..
            } => write!(f, "{name}"),
            Self::Register { offset, .. } => write!(f, "register {offset:#x}"),
        }
    }
}
