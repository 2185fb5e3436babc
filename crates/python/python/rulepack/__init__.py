"""A data-driven rules engine for Essentials-style PBS packs: battles, breeding and troops.

Start with `Pack("demo")`. The manual is `docs/python.md`.
"""

from . import _native, commands
from ._battle import Battle
from ._battle_records import (
    ActiveView,
    Aftermath,
    Growth,
    MemberView,
    Outcome,
    Replacement,
    Results,
    SideView,
    Team,
    Trainer,
    TrainerView,
    View,
)
from ._choice import Choice, Order, Policy
from ._creature_records import Change, Creature, CreatureEvent, Encounter, Evolution, GameState, Sheet
from ._creatures import Creatures
from ._day_care import Boarder, DayCare, Player, WalkEvent
from ._errors import (
    BadRequestError,
    BadSaveError,
    DayCareError,
    IllegalChoiceError,
    InvalidInputError,
    IsEggError,
    LoadError,
    OutOfTurnError,
    RuleFaultError,
    RulepackError,
)
from ._native import Rollout
from ._pack import Pack, Side
from ._project import Project
from ._record import Json, Record
from ._session import Lang, Progress
from ._sources import MemoryPack, Source
from ._troops import Aura, Batch, Hit, HitOutcome, Troops, Unit

__version__: str = _native.VERSION

__all__ = [
    "ActiveView",
    "Aftermath",
    "Aura",
    "BadRequestError",
    "BadSaveError",
    "Batch",
    "Battle",
    "Boarder",
    "Change",
    "Choice",
    "Creature",
    "CreatureEvent",
    "Creatures",
    "DayCare",
    "DayCareError",
    "Encounter",
    "Evolution",
    "GameState",
    "Growth",
    "Hit",
    "HitOutcome",
    "IllegalChoiceError",
    "InvalidInputError",
    "IsEggError",
    "Json",
    "Lang",
    "LoadError",
    "MemberView",
    "MemoryPack",
    "Order",
    "OutOfTurnError",
    "Outcome",
    "Pack",
    "Player",
    "Policy",
    "Progress",
    "Project",
    "Record",
    "Replacement",
    "Results",
    "Rollout",
    "RuleFaultError",
    "RulepackError",
    "Sheet",
    "Side",
    "SideView",
    "Source",
    "Team",
    "Trainer",
    "TrainerView",
    "Troops",
    "Unit",
    "View",
    "WalkEvent",
    "commands",
]
