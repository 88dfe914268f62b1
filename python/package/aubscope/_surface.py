"""Surfaces, as NumPy arrays and as bytes."""

import json
import warnings
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._rows import IncompleteWarning, Row


class Surface(Row):
    """An image as one draw finds it. `numpy.asarray(surface)` is `surface.to_numpy()`.

    Levels and layers count from the start of the surface, and by default are the first that the draw sees.
    With `after`, the image is read once the draw has run.
    """

    address: str
    width: int
    height: int
    first_level: int
    levels: int
    first_layer: int
    layers: int
    samples: int
    format: str
    tiling: str

    def __init__(self, capture: _native.Capture, surface: _native.Surface, draw: int, is_after: bool = False) -> None:
        super().__init__(json.loads(surface.describe()))
        self._capture, self._surface, self._draw, self._is_after = capture, surface, draw, is_after

    def to_numpy(
        self, level: int | None = None, layer: int | None = None, sample: int = 0, after: bool = False
    ) -> NDArray[np.float32]:
        """Red, green, blue and alpha, with the shape (height, width, 4). Unknown texels are NaN, with a warning."""
        texels = self._read(level, layer, sample, after)
        return np.frombuffer(texels.colors(), np.float32).reshape(_shape(texels)).copy()

    def picture(
        self, level: int | None = None, layer: int | None = None, sample: int = 0, after: bool = False
    ) -> NDArray[np.uint8]:
        """The same in eight bits, to look at. Unknown texels are transparent, with a warning."""
        texels = self._read(level, layer, sample, after)
        return np.frombuffer(texels.picture(), np.uint8).reshape(_shape(texels)).copy()

    def to_bytes(
        self, level: int | None = None, layer: int | None = None, sample: int = 0, after: bool = False
    ) -> bytes:
        """The texels as stored, untiled and with no padding. Raises `UnknownError` if any is unknown."""
        return self._read(level, layer, sample, after).stored()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.to_numpy(), dtype)

    def _read(self, level: int | None, layer: int | None, sample: int, after: bool) -> _native.Texels:
        part = [self.first_level if level is None else level, self.first_layer if layer is None else layer, sample]
        texels = self._capture.texels(self._surface, part, self._draw, after or self._is_after)
        for doubt in texels.doubts():
            warnings.warn(f"the surface at {self.address}: {doubt}", IncompleteWarning, stacklevel=3)
        return texels


def _shape(texels: _native.Texels) -> tuple[int, int, int]:
    width, height = texels.size()
    return height, width, 4


class Resource(Row):
    """A surface or buffer, with the keys of a row of `aubscope resources`."""

    address: str
    kind: str
    bytes: int | None
    writers: list[int]
    readers: list[int]
    width: int | None
    height: int | None
    layers: int | None
    levels: int | None
    samples: int | None
    format: str | None
    tiling: str | None
    compression: str | None

    def __init__(self, keys: dict[str, Any], capture: _native.Capture, surface: _native.Surface | None) -> None:
        super().__init__(keys)
        last_use = max(self.writers + self.readers, default=None)
        self.surface: Surface | None = None
        """The image as the last draw that uses it leaves it. None for a buffer, or if only a depth clear uses it."""
        if surface is not None and last_use is not None:
            self.surface = Surface(capture, surface, last_use, is_after=last_use in self.writers)
