"""Turns the protocol's JSON into dataclasses, and back.

- A field has the name of its key, and the protocol's default.
- No key is lost: one that a class has no field for stays in `extra`.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, Self, TypeAlias, get_args, get_origin, get_type_hints

Json: TypeAlias = dict[str, Any]


@dataclass
class Record:
    """Plain data that the engine takes or gives."""

    extra: Json = field(default_factory=dict, kw_only=True)
    """The keys that have no field, such as those that a pack declares."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Reads what `to_json` or the protocol wrote."""
        readers = cls._readers()
        known = {key: readers[key](value) for key, value in data.items() if key in readers}
        return cls(**known, extra={key: value for key, value in data.items() if key not in readers})

    def to_json(self) -> Json:
        """The record as the protocol writes it, ready for `json.dumps`."""
        return {key: plain(value) for key, value in (self._stated() | self.extra).items()}

    def __repr__(self) -> str:
        shown = self._stated() | ({"extra": self.extra} if self.extra else {})
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    def _stated(self) -> Json:
        """The fields that differ from their defaults."""
        defaults = self._defaults()
        return {name: getattr(self, name) for name in defaults if getattr(self, name) != defaults[name]}

    @classmethod
    @cache
    def _defaults(cls) -> Json:
        own = (it for it in fields(cls) if it.name != "extra")
        return {it.name: it.default if it.default_factory is MISSING else it.default_factory() for it in own}

    @classmethod
    @cache
    def _readers(cls) -> dict[str, Callable[[Any], Any]]:
        return {name: _reader(hint) for name, hint in get_type_hints(cls).items() if name != "extra"}


def plain(value: Any) -> Any:
    """A copy of a value that is made only of what JSON has."""
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, Mapping):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, Sequence):
        return [plain(part) for part in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _reader(hint: Any) -> Callable[[Any], Any]:
    """What makes a value of this type from its JSON. Records are found inside lists and optional types."""
    if get_origin(hint) is list:
        read_item = _reader(get_args(hint)[0])
        return lambda items: [read_item(item) for item in items]
    if type(None) in get_args(hint):
        read_present = _reader(get_args(hint)[0])
        return lambda value: None if value is None else read_present(value)
    if isinstance(hint, type) and issubclass(hint, Record):
        return hint.from_json
    return lambda value: value
