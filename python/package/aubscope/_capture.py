"""An open capture, and the questions about all of it."""

import json
import os
import warnings
from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeVar, overload

from . import _native
from ._draw import Draw
from ._rows import Command, Fault, IncompleteWarning, Pass, Row
from ._surface import Resource

Path = str | os.PathLike[str]
Item = TypeVar("Item")


def open(
    path: Path, *, xml: Path | None = None, gen: str | None = None, raw: int | None = None, execute: bool = True
) -> "Capture":
    """Opens a trace, a hang dump or a decoder's text, packed or not. Raises `CaptureError` if it cannot be read at all.

    Definitions come from `xml`, `AUBSCOPE_XML`, the installed Mesa driver or the built-in set, in that order.
    `gen` names the platform, `raw` gives the address of a bare batch, and with `execute=False` no shader is run.
    """
    sources = [source for source in (xml, os.environ.get("AUBSCOPE_XML")) if source]
    return Capture(_native.Capture(path, sources, gen, raw, execute))


class Capture:
    """A capture, from `open`.

    `commands` and `draws` stream, and yield a `Fault` where part of the capture cannot be decoded. The other methods
    warn of each. With `strict=True`, all of them raise the first that is an error.
    """

    def __init__(self, native: _native.Capture) -> None:
        self._native = native
        facts = json.loads(native.describe())
        self.name: str = facts["name"]
        self.device: str = facts["device"]
        self.generation: str = facts["generation"]
        self.definitions: str = facts["definitions"]
        for warning in facts["warnings"]:
            warnings.warn(warning, IncompleteWarning, stacklevel=3)

    def __repr__(self) -> str:
        return f"<Capture {self.name!r}: {self.device}>"

    @overload
    def commands(self, *, strict: Literal[True]) -> Iterator[Command]: ...
    @overload
    def commands(self, *, strict: bool = False) -> Iterator[Command | Fault]: ...
    def commands(self, *, strict: bool = False) -> Iterator[Command | Fault]:
        """Every command, in the order that the GPU runs them."""

        def command(row: Any) -> Command:
            keys, dwords = row
            return Command({"executes": True} | keys | {"dwords": dwords})

        return _walk(self._native.commands().step, command, strict)

    @overload
    def draws(self, *, strict: Literal[True]) -> Iterator[Draw]: ...
    @overload
    def draws(self, *, strict: bool = False) -> Iterator[Draw | Fault]: ...
    def draws(self, *, strict: bool = False) -> Iterator[Draw | Fault]:
        """Every draw, mesh draw, dispatch, blit and video frame."""
        return _walk(self._native.draws().step, lambda keys: Draw(keys, self._native), strict)

    def draw(self, number: int) -> Draw:
        """The draw with this number. Raises `IndexError` if there is none."""
        if number < 0:
            raise IndexError(f"{self.name}: there is no draw {number}")
        return Draw(json.loads(self._native.draw(number)), self._native)

    def verify(self) -> None:
        """Reads the file to its end, and raises a `Fault` if it is packed and fails its checksum or is cut short."""
        if (row := self._native.verify()) is not None:
            raise Fault(**json.loads(row))

    def passes(self, *, strict: bool = False) -> list[Pass]:
        """Each pass, with its frame."""
        return [Pass(keys) for keys in _rows(self._native.passes(), strict)]

    def resources(self, *, strict: bool = False) -> list[Resource]:
        """Each surface and buffer, with the draws that write and read it."""
        answer, surfaces = self._native.resources()
        pairs = zip(_rows(answer, strict), surfaces, strict=True)
        return [Resource(keys, self._native, surface) for keys, surface in pairs]

    def check(self) -> list[Row]:
        """What is wrong in the command stream, as rows of `aubscope check`. Damage is among them."""
        return [Row(keys) for keys in _rows(self._native.check(), strict=False)]

    def hangs(self, *, strict: bool = False) -> list[Row]:
        """Each hung engine of a dump, as rows of `aubscope hang`."""
        return [Row(keys) for keys in _rows(self._native.hangs(), strict)]

    def diff(self, other: "Capture", *, strict: bool = False) -> list[Row]:
        """What differs from this capture to `other`, as rows of `aubscope diff`."""
        answer, has_gaps = self._native.diff(other._native)
        if has_gaps:
            warnings.warn("some state is unknown or missing, and was not compared", IncompleteWarning, stacklevel=2)
        return [Row(keys) for keys in _rows(answer, strict)]

    def memory(self, address: int | str, size: int, draw: int | Draw | None = None, *, after: bool = False) -> bytes:
        """GPU memory as `draw` finds it, or with `after` as it leaves it. Raises `UnknownError` if a byte is unknown.

        With no draw, it is memory at the start of the last submission that holds the address. A string is hex.
        """
        number = draw.draw if isinstance(draw, Draw) else draw
        return self._native.memory(int(address, 16) if isinstance(address, str) else address, size, number, after)


def _walk(
    step: Callable[[], tuple[str, bool] | None], make: Callable[[Any], Item], strict: bool
) -> Iterator[Item | Fault]:
    while (found := step()) is not None:
        row, is_fault = found
        if not is_fault:
            yield make(json.loads(row))
        elif strict:
            _report(Fault(**json.loads(row)), strict)
        else:
            yield Fault(**json.loads(row))


def _rows(answer: str, strict: bool) -> list[dict[str, Any]]:
    rows, faults = json.loads(answer)
    for keys in faults:
        _report(Fault(**keys), strict)
    return list(rows)


def _report(fault: Fault, strict: bool) -> None:
    if strict and fault.is_error:
        raise fault
    warnings.warn(str(fault), IncompleteWarning, stacklevel=4)
