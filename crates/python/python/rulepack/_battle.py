"""A battle that a game shows: it has events, hidden information, results and saves."""

from collections.abc import Sequence

from ._battle_records import Outcome, Replacement, Results, View
from ._choice import Choice, Order, Policy
from ._native import Rollout
from ._record import Json
from ._session import Session, TrackedHandle


class Battle:
    """A battle in progress, from `Pack.start_battle`. It keeps the rules that it began with."""

    def __init__(self, session: Session, step: Json) -> None:
        self._handle = TrackedHandle(session, "battle", step, asks_again="events")
        # A side that had a policy in this round goes on sending its own replacements.
        self._policies: list[Json | None] = [None, None]
        self._partners: Policy | None = None

    @property
    def round(self) -> int:
        """How many rounds have begun."""
        return int(self._handle.latest["round"])

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, as side 0 sees it, or `None` while it goes on."""
        outcome: Outcome | None = self._handle.latest["next"].get("outcome")
        return outcome

    @property
    def replacement(self) -> Replacement | None:
        """The question to answer with `send`, if it is waiting in the middle of a round."""
        asked = self._handle.latest["next"]
        return Replacement(asked["position"], list(asked["options"])) if asked["request"] == "replacement" else None

    @property
    def gaps(self) -> list[Json]:
        """The effects and settings met so far that the rules lack. If there are any, the battle is not exact."""
        return list(self._handle.latest["gaps"])

    def choices(self, side: int, items: Sequence[str] = ()) -> list[list[Choice]]:
        """The legal choices of each of a side's slots, with the uses of these items from the bag."""
        slots = self._handle.call("choices", side=side, items=items)["slots"]
        return [[Choice.from_json(choice) for choice in slot["choices"]] for slot in slots]

    def menus(self, side: int) -> list[Json]:
        """The menu of each of a side's slots, with PP and the moves that are barred."""
        return [slot["options"] for slot in self._handle.call("choices", side=side)["slots"]]

    def choose(self, first: Order, second: Order, *, partners: Policy | None = None, quiet: bool = False) -> list[Json]:
        """Plays a round, to its end or to a question, and gives its events.

        Each side gives a choice for each slot, or a policy, which also sends that side's replacements.
        If the policy `partners` plays a side's partners, that side gives choices only for its first trainer's slots.
        """
        policies: list[Json | None] = [{"policy": it} if isinstance(it, str) else None for it in (first, second)]
        events = self._play([policies[0] or {"choices": first}, policies[1] or {"choices": second}], partners, quiet)
        self._policies = policies
        self._partners = partners
        return events

    def send(self, member: int, *, quiet: bool = False) -> list[Json]:
        """Answers `replacement` with one of its options, plays on, and gives the events."""
        sides = list(self._policies)
        asked = self.replacement
        sides[asked.position % 2 if asked else 0] = {"send": member}
        return self._play(sides, self._partners, quiet)

    def _play(self, sides: list[Json | None], partners: Policy | None, quiet: bool) -> list[Json]:
        events: list[Json] = self._handle.change("choose", sides=sides, partners=partners, quiet=quiet)["events"]
        return events

    def events(self, *, seen_by: int | None = None, language: str | None = None) -> list[Json]:
        """The events of the opening or of the latest step: all, or those that one side should know.

        `language` is one that the pack adds for its battle text.
        """
        events: list[Json] = self._handle.call("events", seen_by=seen_by, language=language)["events"]
        return events

    def view(self) -> View:
        """How it stands, with nothing hidden."""
        return View.from_json(self._handle.call("view"))

    def seen_by(self, side: int) -> Json:
        """How it stands, as far as one side should know."""
        return self._handle.call("view", seen_by=side)

    def results(self) -> Results:
        """Each member as it leaves, or would leave if the battle were broken off."""
        return Results.from_json(self._handle.call("results"))

    def save(self) -> str:
        """The whole battle with its dice, for `Pack.restore_battle`. It reveals both teams."""
        return str(self._handle.call("save")["save"])

    def clone(self, seed: int | None = None) -> "Battle":
        """A copy with the same future, or with the dice of this seed."""
        copy = Battle(self._handle.session, self._handle.call("clone", seed=seed))
        copy._policies = self._policies
        copy._partners = self._partners
        return copy

    def rollout(self, seed: int | None = None) -> Rollout:
        """A copy for a search, with the same future or with the dice of this seed.

        A pack's first rollout compiles its rules, which takes a moment. To get many, make one and clone that.
        """
        self._handle.session.make_ready()
        # A policy's turn to send replacements ends with its round.
        first, second = (it["policy"] if it and self.replacement else None for it in self._policies)
        rollout = self._handle.session.server.rollout(self._handle.argument["battle"], first, second)
        return rollout if seed is None else rollout.clone(seed)

    def __copy__(self) -> "Battle":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Battle":
        return self.clone()
