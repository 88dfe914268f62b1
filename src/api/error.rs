//! Why the library has no value to give.

use std::fmt::Display;

/// Why the capture cannot tell a value. Its text names the command, draw or memory to blame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown, since {0}")]
pub struct Unknown(String);

impl Unknown {
    pub(super) fn since(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// Why a request cannot be met, such as one for the vertices of a dispatch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unavailable(String);

impl Unavailable {
    pub(super) fn because(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}
