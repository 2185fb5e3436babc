"""What a side answers in a battle."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from . import _native
from ._record import Json


@dataclass(frozen=True, kw_only=True, repr=False)
class Choice:
    """What one battler does in a round. Give one of `move`, `switch`, `item`, `run`, `shift` and `auto`."""

    move: str | None = None
    target: int | None = None
    """The position to aim at. Without one, the rules pick."""
    option: str | None = None
    """One of the pack's options to take with the move, such as `mega`."""
    switch: int | None = None
    """The party index of the member to bring in."""
    item: str | None = None
    on: int | None = None
    """The party index of the member that gets the item."""
    on_move: str | None = None
    run: bool = False
    shift: bool = False
    auto: bool = False
    """For a slot with nothing to choose."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Reads what `to_json` or the protocol wrote."""
        names = {it.name for it in fields(cls)}
        arguments: Json = {}
        for key, value in data.items():
            if key in names:
                arguments[key] = value
            elif key == "onMove":
                arguments["on_move"] = value
            elif value:
                arguments["option"] = key
        return cls(**arguments)

    def to_json(self) -> Json:
        """The choice as the protocol writes it."""
        data = self._stated()
        if self.option is not None:
            data[data.pop("option")] = True
        if self.on_move is not None:
            data["onMove"] = data.pop("on_move")
        return data

    def _stated(self) -> Json:
        return {it.name: getattr(self, it.name) for it in fields(self) if getattr(self, it.name) is not it.default}

    @cached_property
    def _parsed(self) -> object:
        """The choice in Rust. A rollout reads this, so that playing it again needs no JSON."""
        return _native.parse_choice(json.dumps(self.to_json()))

    def __getstate__(self) -> Json:
        # What is in Rust cannot be pickled.
        return {it.name: getattr(self, it.name) for it in fields(self)}

    def __repr__(self) -> str:
        return f"Choice({', '.join(f'{name}={value!r}' for name, value in self._stated().items())})"


Policy: TypeAlias = Literal["trainer"] | Literal["random"] | Literal["greedy"] | Literal["search"]
Order: TypeAlias = Sequence[Choice] | Policy


def choice_in(text: str) -> Choice:
    return Choice.from_json(json.loads(text))
