//! The native half of the Python package. Rows cross as JSON, so that their keys are the command's.

mod capture;
mod data;
mod walks;

use pyo3::exceptions::PyException;
use pyo3::{create_exception, pymodule};

create_exception!(
    aubscope,
    Error,
    PyException,
    "The base of this package's errors."
);
create_exception!(
    aubscope,
    CaptureError,
    Error,
    "A file or its definitions cannot be read at all."
);
create_exception!(
    aubscope,
    UnknownError,
    Error,
    "The capture cannot tell a value. The message has the cause."
);
create_exception!(
    aubscope,
    UnavailableError,
    Error,
    "A request cannot be met, such as one for the vertices of a dispatch."
);

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{CaptureError, Error, UnavailableError, UnknownError};
    #[pymodule_export]
    use super::{capture::Capture, data::Surface, data::Texels, walks::Commands, walks::Draws};
}
