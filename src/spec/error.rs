use std::fmt::Display;

/// Why definitions could not be loaded. The message names the file, the line where there is one, and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct DefinitionsError {
    place: String,
    cause: String,
}

impl DefinitionsError {
    pub(super) fn new(place: impl Display, cause: impl Display) -> Self {
        // Both may quote the input.
        let printable = |text: String| crate::text::printable(text.as_bytes());
        Self {
            place: printable(place.to_string()),
            cause: printable(cause.to_string()),
        }
    }
}
