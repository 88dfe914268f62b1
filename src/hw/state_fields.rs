//! Reading one field of whatever command is in force.

use super::binder::Binder;
use super::places::Place;
use crate::spec::Slot;

/// The commands in force on a context. The machine implements it, so that `hw` can read them without knowing how they are kept.
pub(crate) trait InForce {
    /// The bytes of the command at this position of the context's row; see [`Place::at`].
    fn bytes_at(&self, position: usize) -> Option<&[u8]>;
}

/// A state command that the definitions may lack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StateCommand(pub(super) Option<Place>);

impl StateCommand {
    pub fn place(self) -> Option<Place> {
        self.0
    }

    /// The latest one on the context; `None` if there was none.
    pub fn bytes(self, state: &impl InForce) -> Option<&[u8]> {
        self.element(0, state)
    }

    /// The same for a command of which several are in force, such as a vertex buffer.
    pub fn element(self, index: u64, state: &impl InForce) -> Option<&[u8]> {
        state.bytes_at(self.0?.at(index))
    }
}

/// A field of a state command that the definitions may lack.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StateField {
    command: StateCommand,
    slot: Option<Slot>,
}

impl StateField {
    pub(super) fn new(command: StateCommand, binder: Option<Binder<'_>>, names: &[&str]) -> Self {
        let slot = binder.and_then(|binder| binder.any(names).ok());
        Self { command, slot }
    }

    /// `None` if the field does not exist, or the command was never sent.
    pub fn read(self, state: &impl InForce) -> Option<u64> {
        self.read_element(0, state)
    }

    pub fn read_element(self, index: u64, state: &impl InForce) -> Option<u64> {
        Some(self.slot?.read(self.command.element(index, state)?))
    }

    pub fn is_set(self, state: &impl InForce) -> bool {
        self.read(state).is_some_and(|value| value != 0)
    }
}
