"""A typed client for `rulepack serve`. Copy it into your project: it needs only Python 3.11."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, Self, TypedDict, cast

PROTOCOL = 1

Json = dict[str, Any]
Policy = Literal["trainer", "random", "greedy", "search"]


class Order(TypedDict, total=False):
    """What one side answers: exactly one of these."""

    choices: list[Json]
    send: int
    policy: Policy


class Next(TypedDict):
    """What a battle is asking for."""

    request: Literal["choices", "replacement", "over"]
    position: NotRequired[int]
    options: NotRequired[list[int]]
    outcome: NotRequired[str]


class Step(TypedDict):
    """What has just happened in a battle. An event has a `text` if players should read it."""

    battle: int
    round: int
    events: list[Json]
    next: Next
    gaps: list[Json]


class Slot(TypedDict):
    """What the battler at a position may choose."""

    position: int
    choices: list[Json]
    options: Json


class RulepackError(Exception):
    """A refused request, which has changed nothing. `code` is stable, and the message is for people."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: str = error["code"]
        self.details = error


class Server:
    """One `rulepack serve` process. Use it in a `with` block, from one thread at a time."""

    def __init__(self, program: str = "rulepack", lang: Literal["en", "es"] = "en") -> None:
        command = [program, "serve", "--lang", lang]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def call(self, op: str, **args: object) -> Json:
        """Sends any request, and gives its result."""
        requests, responses = self._process.stdin, self._process.stdout
        assert requests and responses
        print(json.dumps({"protocol": PROTOCOL, "op": op, **args}), file=requests, flush=True)
        line = responses.readline()
        if not line:
            raise ConnectionError(f"rulepack ended with status {self._process.wait()}")
        response = json.loads(line)
        if "error" in response:
            raise RulepackError(response["error"])
        return cast(Json, response["ok"])

    def load(self, source: str | Json, mods: Sequence[str | Json] = ()) -> "Pack":
        """Loads a folder, a built-in pack, or `{"name": ..., "files": {path: text}}`, with mods over it."""
        return Pack(self, self.call("load", source=source, mods=list(mods))["pack"])


@dataclass
class Pack:
    server: Server
    handle: int

    def reload(self) -> None:
        """Reads its files again. If that raises, the old rules stay."""
        self.server.call("reload", pack=self.handle)

    def start(self, setup: Mapping[str, object], seed: int = 0) -> "Battle":
        return Battle(self.server, cast(Step, self.server.call("start", pack=self.handle, setup=setup, seed=seed)))

    def restore(self, save: str) -> "Battle":
        return Battle(self.server, cast(Step, self.server.call("restore", pack=self.handle, save=save)))


@dataclass
class Battle:
    server: Server
    step: Step

    def _call(self, op: str, **args: object) -> Json:
        return self.server.call(op, battle=self.step["battle"], **args)

    @property
    def is_over(self) -> bool:
        return self.step["next"]["request"] == "over"

    def choices(self, side: int, items: Sequence[str] = ()) -> list[Slot]:
        """The legal choices of each of a side's slots, with the uses of these bag items."""
        return cast(list[Slot], self._call("choices", side=side, items=list(items))["slots"])

    def choose(self, first: Order | None, second: Order | None) -> Step:
        self.step = cast(Step, self._call("choose", sides=[first, second]))
        return self.step

    def view(self, seen_by: int | None = None) -> Json:
        """The battle as a side sees it, or with nothing hidden."""
        return self._call("view", seen_by=seen_by)

    def results(self) -> Json:
        """Each member as it leaves the battle."""
        return self._call("results")

    def save(self) -> str:
        return cast(str, self._call("save")["save"])

    def close(self) -> None:
        self._call("close")
