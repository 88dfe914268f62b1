"""The vertices that a draw fetches, as NumPy arrays."""

import json
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._rows import IncompleteWarning


@dataclass(frozen=True)
class Shapes:
    """One instance of a mesh. Each corner of a shape is a row of `positions`."""

    positions: NDArray[np.float32]
    points: NDArray[np.uint32]
    lines: NDArray[np.uint32]
    triangles: NDArray[np.uint32]


class Mesh:
    """Each vertex as the vertex shader is given it, in the order of fetching. Unknown values are NaN, with a warning.

    `numpy.asarray(mesh)` is `mesh.to_numpy()`.
    """

    def __init__(self, capture: _native.Capture, draw: int, instance: int | None) -> None:
        self._capture, self._draw, self._instance = capture, draw, instance
        described, table, cause = capture.vertices(draw, instance)
        if cause is not None:
            warnings.warn(f"draw {draw} has values that are {cause}", IncompleteWarning, stacklevel=3)
        elements = json.loads(described)
        ends = np.cumsum([2] + [element["components"] for element in elements])
        self._table = np.frombuffer(table, np.float64).reshape(-1, ends[-1]).copy()
        self.formats: list[str] = [element["format"] for element in elements]
        """The format of each attribute."""
        self.attributes: list[NDArray[np.float64]] = [
            self._table[:, start:end] for start, end in zip(ends[:-1], ends[1:], strict=True)
        ]
        """For each vertex element that reads a buffer, an array with the shape (vertices, components)."""
        self.instances: NDArray[np.int64] = self._table[:, 0].astype(np.int64)
        self.indices: NDArray[np.int64] = np.nan_to_num(self._table[:, 1], nan=-1).astype(np.int64)
        """With the base vertex added. One that is unknown is -1."""

    def __len__(self) -> int:
        return len(self._table)

    def to_numpy(self) -> NDArray[np.float64]:
        """A row for each vertex, with its attributes side by side."""
        return self._table[:, 2:].copy()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.to_numpy(), dtype)

    def shapes(self, position: int | None = None) -> Shapes:
        """The shapes of its first instance. `position` is the vertex element that holds that, by default the first."""
        positions, points, lines, triangles, left_out = self._capture.shapes(self._draw, self._instance, position)
        if left_out:
            message = f"draw {self._draw}: {left_out} shapes are left out, with a corner that is unknown or not finite"
            warnings.warn(message, IncompleteWarning, stacklevel=2)
        return Shapes(
            np.frombuffer(positions, np.float32).reshape(-1, 3).copy(),
            np.frombuffer(points, np.uint32).copy(),
            np.frombuffer(lines, np.uint32).reshape(-1, 2).copy(),
            np.frombuffer(triangles, np.uint32).reshape(-1, 3).copy(),
        )
