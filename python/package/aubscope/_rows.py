"""The objects that stand for the command's lines of JSON."""

from typing import Any

from ._native import Error


class IncompleteWarning(UserWarning):
    """A result lacks something that the capture cannot tell."""


class Fault(Error):
    """Part of the capture cannot be decoded. The walk goes on behind it."""

    def __init__(self, message: str, is_error: bool = True, submission: int | None = None, address: str | None = None):
        super().__init__(message)
        self.is_error = is_error
        """False where the input is only incomplete by its nature, as a hang dump is."""
        self.submission = submission
        self.address = address


class Row:
    """One line of the command's JSON. Each key is an attribute, and `row["key"]` works too."""

    def __init__(self, keys: dict[str, Any]) -> None:
        self._keys = keys
        self.__dict__.update(keys)

    def __getitem__(self, key: str) -> Any:
        return self._keys[key]

    def __getattr__(self, name: str) -> Any:
        # A key that only some kinds of row have is None on the others.
        if any(name in getattr(kind, "__annotations__", {}) for kind in type(self).__mro__):
            return None
        raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")

    def to_dict(self) -> dict[str, Any]:
        """The keys and their values, as `pandas.DataFrame` takes them."""
        return dict(self._keys)

    def __repr__(self) -> str:
        shown = (f"{key}={value!r}" for key, value in self._keys.items() if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"


class Command(Row):
    """One command, with the keys of a line of the decode but for those that tell what it points to and does."""

    submission: int
    engine: str
    address: str
    command: str | None
    fields: dict[str, Any]
    names: dict[str, Any] | None
    dwords: list[int]
    draw: int | None
    generated_by: int | None
    executes: bool | None
    unknown: str | None

    @property
    def name(self) -> str | None:
        """The same as `command`: None if no definition matches."""
        return self.command


class Pass(Row):
    """A run of work with one purpose and one set of targets."""

    frame: int
    frame_source: str
    purpose: str | None
    work: str
    draws: list[int]
    writes: list[str]
    reads: list[str]
    skipped: list[int]
    writes_more: bool
    reads_more: bool

    @property
    def number(self) -> int:
        """The key `pass`, which is a keyword in Python."""
        return int(self["pass"])
