"""The hits of troops, for a game that moves its own units. `docs/troops.md` explains each field."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from ._record import Record
from ._session import Handle


@dataclass(repr=False)
class Aura(Record):
    """A unit that is near, and whose aura may be felt."""

    troop: str
    distance: float = 0
    enemy: bool = False


@dataclass(repr=False)
class Unit(Record):
    """One troop or building as it is now."""

    troop: str
    _: KW_ONLY
    hp: float | None = None
    """Without any, it has all its HP."""
    upgrades: list[str] = field(default_factory=list)
    auras: list[Aura] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    values: dict[str, float] = field(default_factory=dict)


@dataclass(repr=False)
class Hit(Record):
    """An attack between two places in a list of units. A spell gives `attack` and `damage`."""

    attacker: int
    defender: int
    _: KW_ONLY
    distance: float = 0
    weapon: str | None = None
    attack: str | None = None
    damage: float | None = None


@dataclass(repr=False)
class HitOutcome(Record):
    """What one hit did. `hp` is what the defender has left."""

    result: Literal["landed", "killed", "unreachable", "held", "already_dead"]
    damage: float
    hp: float
    attacker_hp: float
    weapon: str | None = None


@dataclass(repr=False)
class Batch(Record):
    """What each hit did, and the units after the last."""

    hits: list[HitOutcome]
    units: list[Unit]


class Troops:
    """A pack's rules for troops, as `Pack.troops`. Tables, counters and whole fights are in `rulepack.commands`."""

    def __init__(self, pack: Handle) -> None:
        self._pack = pack

    def muster(self, troop: str) -> Unit:
        """A unit as it would start a fight."""
        return Unit.from_json(self._pack.call("muster", troop=troop))

    def resolve(self, units: Sequence[Unit], hits: Sequence[Hit], *, seed: int = 0) -> Batch:
        """Deals the hits in order. The same seed gives the same rolls, so give each batch another."""
        return Batch.from_json(self._pack.call("live_hits", units=units, hits=hits, seed=seed))
