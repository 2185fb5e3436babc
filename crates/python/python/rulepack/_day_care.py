"""A day care, with the player's party."""

from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from ._creature_records import Creature
from ._record import Json, Record, plain
from ._session import Session, TrackedHandle


@dataclass(repr=False, kw_only=True)
class Player(Record):
    """What breeding needs to know about the player. The rules fill in what is left out."""

    items: list[str] = field(default_factory=list)
    id: int | None = None
    secret_id: int | None = None
    language: int | None = None
    region: int | None = None
    environment: str | None = None


@dataclass(repr=False)
class WalkEvent(Record):
    """Something that happened on a walk. One about a creature has its `slot`, or its party index as `member`."""

    step: int
    event: str
    text: str
    values: dict[str, str] = field(default_factory=dict)
    slot: int | None = None
    member: int | None = None


class Boarder(NamedTuple):
    """A deposited creature, and what it costs to take it back."""

    creature: Creature
    fee: int


class DayCare:
    """A day care, from `Pack.open_day_care`. It keeps the rules that it began with."""

    def __init__(self, session: Session, state: Json) -> None:
        self._handle = TrackedHandle(session, "day_care", state, asks_again="view")

    @property
    def steps(self) -> int:
        """The steps walked since it was opened."""
        return int(self._handle.latest["steps"])

    @property
    def egg_waiting(self) -> bool:
        """Whether there is an egg to collect."""
        return bool(self._handle.latest["egg_waiting"])

    @property
    def party(self) -> list[Creature]:
        """A copy of the player's party, eggs included."""
        return [_creature(member) for member in self._handle.latest["party"]]

    @property
    def slots(self) -> list[Boarder | None]:
        """A copy of who is in each slot."""
        return [None if it is None else Boarder(_creature(it), it["fee"]) for it in self._handle.latest["slots"]]

    def compatibility(self) -> int:
        """How well the deposited pair gets on. At 0 it lays no eggs."""
        return int(self._handle.call("view")["compatibility"])

    def join(self, creature: Creature) -> None:
        """Adds a creature or an egg to the end of the party."""
        self._visit({"join": creature})

    def release(self, member: int) -> Creature:
        """Takes a member out of the party."""
        party = self.party
        self._visit({"release": member})
        return party[member]

    def deposit(self, member: int) -> None:
        """Moves a member to the first empty slot."""
        self._visit({"deposit": member})

    def withdraw(self, slot: int) -> int:
        """Moves a creature back to the end of the party, and gives the fee to charge."""
        return int(self._visit({"withdraw": slot})["fee"])

    def walk(self, steps: int) -> list[WalkEvent]:
        """Walks, and gives what happened on the way."""
        return [WalkEvent.from_json(event) for event in self._visit({"walk": steps})["events"]]

    def collect(self) -> Creature:
        """Puts the waiting egg at the end of the party, and gives a copy of it."""
        return _creature(self._visit("collect")["party"][-1])

    def set_player(self, player: Player) -> None:
        """Changes the player's bag or whereabouts."""
        self._visit({"player": player})

    def save(self) -> str:
        """The whole day care with its dice, for `Pack.restore_day_care`."""
        return str(self._handle.call("save")["save"])

    def _visit(self, action: str | Json) -> Json:
        return self._handle.change("visit", action=action)

    def __reduce__(self) -> NoReturn:
        # Copying and pickling both come here. A plain copy would share the engine's day care.
        raise TypeError("a day care cannot be copied; give its `save()` to `Pack.restore_day_care`")


def _creature(data: Json) -> Creature:
    creature = Creature.from_json(plain(data))
    # These two would go stale in a record that the game changes, and `Boarder.fee` and `hp` say the same.
    creature.extra.pop("fee", None)
    if creature.extra.pop("fainted", False):
        creature.hp = 0
    return creature
