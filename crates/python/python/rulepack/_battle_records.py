"""What a battle starts from, how it stands, and what comes of it.

Sides are 0, the player's, and 1. A position is `2 * slot + side`, and party indexes count from 0.
"""

from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from ._creature_records import Creature, Evolution
from ._record import Record

Outcome: TypeAlias = Literal["win"] | Literal["loss"] | Literal["draw"] | Literal["caught"] | Literal["fled"]


@dataclass(repr=False)
class Team(Record):
    """One side. Give a `party`, or the name of one of the pack's trainers."""

    party: list[Creature] = field(default_factory=list)
    _: KW_ONLY
    trainer: str | None = None
    slots: int | None = None
    trainer_type: str | None = None
    badges: int = 0
    skill: int | None = None
    """How well the `trainer` policy plays it. The default is the skill of its trainer's type."""
    items: list[str] | None = None
    """The bag that the `trainer` policy uses. The default is that of its `trainer`, or else an empty one."""
    partners: list["Team"] = field(default_factory=list)
    """The other trainers on this side. Each has a `party` and a `trainer_type`, or the name of a `trainer`."""


@dataclass(repr=False)
class Trainer(Record):
    """One of a pack's trainers."""

    id: str
    name: str
    team: Team
    items: list[str]


@dataclass(repr=False, kw_only=True)
class Growth(Record):
    """Turns on experience, EVs and levels in a battle, and tells it what evolutions need to know."""

    facts: dict[str, int] = field(default_factory=dict)
    map_flags: list[str] = field(default_factory=list)


class Replacement(NamedTuple):
    """A battle's question in the middle of a round: which of these party indexes comes in at this position?"""

    position: int
    options: list[int]


@dataclass(repr=False)
class MemberView(Record):
    """A member of a party."""

    species: str
    form: int
    level: int
    hp: int
    max_hp: int
    status: str | None
    item: str | None
    moves: list[str]
    pp: list[int]
    gender: str | None
    name: str | None = None
    is_egg: bool = False


@dataclass(repr=False)
class ActiveView(Record):
    """A member on the field. `party` is its index."""

    party: int
    types: list[str]
    ability: str | None
    stages: dict[str, int]
    conditions: list[str]
    disguise: int | None = None


@dataclass(repr=False)
class TrainerView(Record):
    """One of a side's trainers, with its party indexes and its positions."""

    party: list[int]
    positions: list[int]
    trainer_type: str | None = None


@dataclass(repr=False)
class SideView(Record):
    """One side of a battle. `active` and `slot_conditions` go by slot."""

    party: list[MemberView]
    active: list[ActiveView | None]
    conditions: list[str]
    slot_conditions: list[list[str]]
    trainers: list[TrainerView] = field(default_factory=list)
    """Empty unless the side has partners."""


@dataclass(repr=False)
class View(Record):
    """A battle as it stands, with nothing hidden."""

    sides: list[SideView]
    weather: str | None
    terrain: str | None
    conditions: list[str]
    outcome: Outcome | None
    prize: int


@dataclass(repr=False)
class Aftermath(Record):
    """What became of one member. `creature` is ready for the next battle, and has not evolved."""

    creature: Creature
    caught: bool
    exp_gained: int
    levels_gained: int
    moves_learnt: list[str]
    moves_due: list[str]
    evolution: Evolution | None
    trainer: int = 0
    """Which of its side's trainers has it."""


@dataclass(repr=False)
class Results(Record):
    """Each side's members as they leave a battle."""

    outcome: Outcome | None
    prize: int
    sides: list[list[Aftermath]]
