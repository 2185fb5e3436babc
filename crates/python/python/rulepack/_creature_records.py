"""A creature, and what the engine says about one. `docs/creatures.md` explains each field."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Self

from ._record import Json, Record


@dataclass(repr=False)
class Creature(Record):
    """The one record that a game keeps. The rules fill in what is left out, and `extra` has the pack's inputs."""

    species: str
    level: int
    _: KW_ONLY
    form: int = 0
    exp: int | None = None
    name: str | None = None
    gender: str | None = None
    nature: str | None = None
    minted_nature: str | None = None
    ability: str | None = None
    """Without one, it has the ability in the slot `ability_index`."""
    lacks_ability: bool = False
    """Whether it has no ability at all. The protocol writes this as `"ability": null`."""
    ability_index: int | None = None
    item: str | None = None
    moves: list[str] = field(default_factory=list)
    pp: list[int] = field(default_factory=list)
    max_pp: list[int] = field(default_factory=list)
    ivs: dict[str, int] = field(default_factory=dict)
    evs: dict[str, int] = field(default_factory=dict)
    happiness: int | None = None
    hp: int | None = None
    """Without any, it has all its HP."""
    status: str | None = None
    status_turns: int | None = None
    ot: int | None = None
    language: int | None = None
    traded: bool = False
    ball: str | None = None
    shiny: bool = False
    pokerus: bool = False
    shadow: bool = False
    hatch_steps: int = 0
    """Above 0 for an egg."""
    facts: dict[str, int] = field(default_factory=dict)
    custom: Json = field(default_factory=dict)
    """The game's own fields. No rule reads them."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        creature = super().from_json(data)
        creature.lacks_ability = "ability" in data and data["ability"] is None
        return creature

    def to_json(self) -> Json:
        data = super().to_json()
        if data.pop("lacks_ability", False):
            data.setdefault("ability", None)
        return data


@dataclass(repr=False, kw_only=True)
class GameState(Record):
    """What only the game knows."""

    facts: dict[str, int] = field(default_factory=dict)
    map_flags: list[str] = field(default_factory=list)
    weather: str | None = None
    environment: str | None = None
    party: list[Creature] = field(default_factory=list)


@dataclass(repr=False)
class Encounter(Record):
    """A wild creature from a map's tables."""

    creature: Creature
    encounter_type: str
    step_chance: int


@dataclass(repr=False)
class Sheet(Record):
    """A creature's stats, and its way to the next level."""

    creature: Creature
    name: str
    form_name: str | None
    types: list[str]
    max_hp: int
    stats: dict[str, int]
    exp_at_level: int
    exp_at_next_level: int | None
    exp_to_next_level: int | None


@dataclass(repr=False)
class CreatureEvent(Record):
    """Something that happened to a creature, or the reason why nothing would."""

    id: str
    values: Json
    text: str


@dataclass(repr=False)
class Evolution(Record):
    """What a creature becomes if the player lets it evolve."""

    creature: Creature
    moves_learnt: list[str]
    moves_due: list[str]
    byproduct: str | None
    byproduct_creature: Creature | None = None


@dataclass(repr=False)
class Change(Record):
    """What came of doing something to a creature. After a `refusal`, `creature` is as it was given."""

    creature: Creature
    refusal: CreatureEvent | None
    events: list[CreatureEvent]
    used_up: bool
    exp_gained: int
    levels_gained: int
    moves_learnt: list[str]
    moves_due: list[str]
    evolution: Evolution | None
    byproduct: Creature | None
