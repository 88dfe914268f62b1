//! One part of the state in force at a draw.

use std::fmt;

use serde::{Serialize, Serializer};

use super::error::Unknown;
use crate::machine;
use crate::model::state::{Content, Datum, Part, Usage};
use crate::render;
use crate::spec::FieldValue;

/// A command, a register, or one thing that a command points to, from [`Draw::state`](super::Draw::state).
///
/// It serializes with the keys of a line of `aubscope state`.
#[derive(Clone)]
pub struct StatePart<'d> {
    part: Part<'d>,
    name: String,
    draw: u64,
}

impl<'d> StatePart<'d> {
    pub(super) fn new(part: Part<'d>, draw: u64) -> Self {
        let name = part.name.to_string();
        Self { part, name, draw }
    }

    /// Such as `3DSTATE_PS` or `PS SAMPLER_STATE[0]`. No other part of the draw has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The part of the pipeline that it belongs to, such as `vertex fetch`.
    pub fn section(&self) -> &'static str {
        self.part.section.title()
    }

    /// The name and the address of the command that set it.
    pub fn set_by(&self) -> (&'d str, u64) {
        (self.part.set_by.command, self.part.set_by.address)
    }

    /// Where it lies, if a command points to it.
    pub fn address(&self) -> Option<u64> {
        self.part.address
    }

    /// False if it has no effect on the draw. `None` if it lies past the length that the capture gives its array.
    pub fn is_used(&self) -> Option<bool> {
        (self.part.usage != Usage::Guessed).then_some(self.part.usage == Usage::Used)
    }

    /// Its fields and those of the structs within it, each with a label that no other has. Plain data has none.
    pub fn fields(&self) -> Vec<(String, FieldValue<'_>)> {
        let values = self.part.content.values().into_iter();
        let fields = values.filter_map(|(label, value)| match value {
            Datum::Field(field) => Some((label, field)),
            _ => None,
        });
        fields.collect()
    }

    /// The field with this label.
    pub fn field(&self, label: &str) -> Option<FieldValue<'_>> {
        let mut fields = self.fields().into_iter();
        fields.find_map(|(own, field)| (own == label).then_some(field))
    }

    /// The bytes of a command, struct, register, kernel or block of constants. An indirect draw's `counts` has none.
    ///
    /// # Errors
    ///
    /// If the capture lacks them, or the GPU works them out and that cannot be repeated.
    pub fn bytes(&self) -> Result<&[u8], Unknown> {
        let missing = |address| Unknown::since(machine::Unknown::NotCaptured(address));
        match &self.part.content {
            Content::Record { bytes, .. } | Content::Data(bytes) => Ok(bytes),
            Content::Register {
                value: Ok(bytes), ..
            } => Ok(bytes),
            Content::Register {
                value: Err(cause), ..
            }
            | Content::Unknown(cause) => Err(Unknown::since(cause)),
            Content::Shader(shader) => match &shader.kernel {
                Some(kernel) => Ok(kernel.code()),
                None => Err(missing(shader.address)),
            },
            Content::Missing => Err(missing(self.part.address.unwrap_or(0))),
            Content::Counts(..) => Ok(&[]),
        }
    }
}

impl fmt::Debug for StatePart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.name)?;
        f.debug_map().entries(self.fields()).finish()
    }
}

impl Serialize for StatePart<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        render::state::Line::of(self.draw, &self.part).serialize(serializer)
    }
}
