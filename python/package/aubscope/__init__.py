"""Decodes Intel GPU command streams: AUB traces, i915 error states and Xe devcoredumps.

Start with `open`. Rows have the keys of the command's JSON as attributes, so an address is a string like "0x1000".
"""

from ._capture import Capture, open
from ._draw import Binding, Draw, Shader
from ._mesh import Mesh, Shapes
from ._native import CaptureError, Error, UnavailableError, UnknownError
from ._rows import Command, Fault, IncompleteWarning, Pass, Row
from ._surface import Resource, Surface

__all__ = [
    "Binding",
    "Capture",
    "CaptureError",
    "Command",
    "Draw",
    "Error",
    "Fault",
    "IncompleteWarning",
    "Mesh",
    "Pass",
    "Resource",
    "Row",
    "Shader",
    "Shapes",
    "Surface",
    "UnavailableError",
    "UnknownError",
    "open",
]
