"""A piece of work, with its state, shaders and bindings."""

import json
from typing import Any

from . import _native
from ._mesh import Mesh
from ._rows import Row
from ._surface import Surface


class Shader(Row):
    """One kernel that a draw runs. All that needs its code is None if the capture lacks that."""

    stage: str
    simd: int | None
    address: str
    sha1: str | None
    instructions: int | None

    def __init__(self, keys: dict[str, Any], capture: _native.Capture, code: bytes | None) -> None:
        super().__init__(keys)
        self._capture = capture
        self.code = code

    @property
    def listing(self) -> str | None:
        """Its disassembly."""
        return None if self.code is None else self._capture.disassemble(self.code)


class Binding(Row):
    """A surface or buffer that a draw reads or writes."""

    role: str
    """Such as "render target", "depth", "texture", "storage", "constants", "vertices" or "indices"."""
    index: int | None
    """Of a render target or vertex buffer."""
    stage: str | None
    address: str
    bytes: int | None
    reads: bool
    writes: bool

    def __init__(self, keys: dict[str, Any], surface: Surface | None) -> None:
        super().__init__(keys)
        self.surface = surface
        """None for a buffer."""


class Draw(Row):
    """A draw, mesh draw, dispatch, blit or video frame, with the keys of a row of `aubscope draws`."""

    draw: int
    submission: int
    engine: str
    kind: str
    command: str
    address: str
    vertices: int | None
    instances: int | None
    base_vertex: int | None
    indexed: bool | None
    topology: str | None
    first_vertex: int | None
    first_instance: int | None
    groups: list[int | None] | None
    simd: int | None
    local_size: list[int] | None
    local_invocations: int | None
    size: list[int] | None
    unit: str | None
    codec: str | None
    kernel: str | None
    launch: list[int | None] | None
    target: list[int] | None
    indirect: bool
    sets: int | None
    arguments: list[dict[str, Any]] | None
    predicated: bool
    executes: bool | None
    purpose: str | None
    work: str | None
    generated_by: int | None
    counts_from: int | None
    unknown: str | None

    def __init__(self, keys: dict[str, Any], capture: _native.Capture) -> None:
        super().__init__(keys)
        self._capture = capture

    def state(self) -> dict[str, dict[str, Any]]:
        """All that is in force, from the name of each part to the name of each field to its value."""
        return {part.state: part.fields for part in self.state_rows()}

    def state_rows(self) -> list[Row]:
        """The same as rows of `aubscope state`, which also say what set each part and whether it is used."""
        return [Row(keys) for keys in json.loads(self._capture.state(self.draw))]

    def shaders(self) -> list[Shader]:
        """The kernels that it runs, in pipeline order and the narrowest first."""
        return [Shader(json.loads(row), self._capture, code) for row, code in self._capture.shaders(self.draw)]

    def bindings(self) -> list[Binding]:
        """The surfaces and buffers that it reads and writes, its targets first."""
        return [
            Binding(json.loads(row), None if surface is None else Surface(self._capture, surface, self.draw))
            for row, surface in self._capture.bindings(self.draw)
        ]

    def may_bind_more(self) -> bool:
        """Whether its shaders may also use memory that `bindings` lacks, since only run time tells which."""
        return self._capture.may_bind_more(self.draw)

    def mesh(self, instance: int | None = None) -> Mesh:
        """The vertices that it fetches, of all instances or of one. Raises `UnavailableError` if it has none."""
        return Mesh(self._capture, self.draw, instance)
