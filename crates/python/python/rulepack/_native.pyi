from collections.abc import Callable
from typing import Self, final

from ._battle_records import Outcome, Replacement, View
from ._choice import Choice, Order, Policy

__all__ = ["VERSION", "Rollout", "Server", "parse_choice"]

VERSION: str

def parse_choice(text: str) -> object: ...

@final
class Server:
    def __new__(cls, lang: str) -> Self: ...
    def answer(self, request: str) -> str: ...
    def answer_watched(self, request: str, on_progress: Callable[[str], object]) -> str: ...
    def rollout(self, battle: int, first: Policy | None, second: Policy | None) -> Rollout: ...

# Editors show the docstrings here, and `help` shows those in `rollout.rs`.
@final
class Rollout:
    """A quick copy of a battle, from `Battle.rollout`. The same choices give the same results as there."""

    @property
    def round(self) -> int:
        """How many rounds have begun."""

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, as side 0 sees it, or `None`. One that reaches a simulation's limit of rounds is a draw."""

    @property
    def replacement(self) -> Replacement | None:
        """The question to answer with `send`, if it is waiting in the middle of a round."""

    def choices(self, side: int) -> list[list[Choice]]:
        """The legal choices of each of a side's slots."""

    def choose(self, first: Order, second: Order) -> None:
        """Plays a round, to its end or to a question.

        Each side gives a choice for each slot, or a policy, which also sends that side's replacements.
        """

    def send(self, member: int) -> None:
        """Answers `replacement` with one of its options, and plays on."""

    def play_out(self, first: Policy = "random", second: Policy = "random") -> Outcome:
        """Lets two policies play to the end, and gives the outcome."""

    def view(self) -> View:
        """How it stands, with nothing hidden. This takes as long as many rounds."""

    def clone(self, seed: int | None = None) -> Rollout:
        """A copy with the same future, or with the dice of this seed."""

    def __copy__(self) -> Rollout: ...
    def __deepcopy__(self, memo: object, /) -> Rollout: ...
