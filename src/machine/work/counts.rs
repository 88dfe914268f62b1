//! How much a draw or dispatch asks for, from its own fields, from registers or from a buffer.

use super::view::Work;
use crate::capture::Space;
use crate::hw::{ArgumentBuffer, ArgumentFormat, Parameter, Request};
use crate::machine::value::{Dword, Unknown};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Counts {
    /// In the order of [`VERTEX_FIELDS`](crate::hw::VERTEX_FIELDS).
    Vertices {
        is_indexed: bool,
        values: [Dword; 5],
    },
    Groups([Dword; 3]),
}

impl Counts {
    pub fn values(&self) -> &[Dword] {
        match self {
            Self::Vertices { values, .. } => values,
            Self::Groups(values) => values,
        }
    }
}

/// One set of the arguments that a command reads from a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ArgumentSet {
    pub address: u64,
    pub counts: Counts,
}

impl Work<'_, '_> {
    #[inline]
    pub fn request(&self) -> Option<Request> {
        Some(self.meaning.work.as_ref()?.request(&self.command.bytes))
    }

    /// `None` for a blit or an operation on the depth buffer. Of a buffer of arguments, it is the first set.
    pub fn counts(&mut self) -> Option<Counts> {
        Some(match self.request()? {
            Request::Vertices {
                is_indexed,
                parameters,
            } => Counts::Vertices {
                is_indexed,
                values: parameters.map(|parameter| self.parameter(parameter)),
            },
            Request::Groups(parameters) => {
                Counts::Groups(parameters.map(|parameter| self.parameter(parameter)))
            }
            Request::FromBuffer(buffer) => self.argument_set(&buffer, 0).counts,
            Request::Blit => return None,
        })
    }

    /// How many sets of arguments run.
    pub fn set_count(&mut self, buffer: &ArgumentBuffer) -> Dword {
        match buffer.count_address {
            Some(address) if buffer.most_sets > 0 => {
                let count = self.memory.value(Space::Ppgtt, address);
                Dword::derived(count.bits.min(buffer.most_sets), [&count])
            }
            _ => Dword::of(buffer.most_sets),
        }
    }

    pub fn argument_set(&mut self, buffer: &ArgumentBuffer, index: u32) -> ArgumentSet {
        let (format, positions) = (buffer.format, buffer.format.positions());
        let stride = self
            .state
            .pipeline
            .argument_stride
            .map_or(format.bytes(), u64::from);
        let address = self
            .memory
            .masked(buffer.address.wrapping_add(u64::from(index) * stride));
        let contents = self
            .memory
            .contents(Space::Ppgtt, address, 4 * positions.len());
        let value = |position: usize, default: u32| {
            let index = positions.iter().position(|own| *own == position);
            index.map_or(Dword::of(default), |index| contents.dword(index))
        };
        let counts = match format {
            ArgumentFormat::Sequential | ArgumentFormat::Indexed => Counts::Vertices {
                is_indexed: format == ArgumentFormat::Indexed,
                values: std::array::from_fn(|position| value(position, 0)),
            },
            ArgumentFormat::Groups | ArgumentFormat::GroupRange => {
                Counts::Groups(std::array::from_fn(|axis| value(axis, 1)))
            }
        };
        ArgumentSet { address, counts }
    }

    #[inline]
    fn parameter(&self, parameter: Parameter) -> Dword {
        match parameter {
            Parameter::Field(field) => Dword::of(field.read(&self.command.bytes) as u32),
            Parameter::Register(key) => self.state.register(key),
            Parameter::Constant(value) => Dword::of(value),
            Parameter::Counted => Dword::unknown(Unknown::StreamedOut),
            Parameter::Undefined => Dword::unknown(Unknown::NoField),
        }
    }
}
