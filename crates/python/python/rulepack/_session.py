"""Sends requests to one server of the protocol, and closes what Python no longer uses."""

import json
import threading
import weakref
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Literal, TypeAlias

from . import _native
from ._errors import error_in
from ._record import Json, plain

Lang: TypeAlias = Literal["en"] | Literal["es"]
Progress: TypeAlias = Callable[[int, int], object]


class Session:
    def __init__(self, lang: Lang) -> None:
        self.lang = lang
        self.server = _native.Server(lang)
        self.unused: deque[Json] = deque()
        """The handles to close before the next request."""
        self._watchers: set[int] = set()
        """The threads that are waiting for a long operation."""

    def call(self, op: str, /, **arguments: object) -> Json:
        """The result of an operation. An argument that is `None` is left out."""
        self.make_ready()
        return _result(self.server.answer(_request(op, arguments)))

    def call_watched(self, op: str, arguments: Mapping[str, object], progress: Progress | None) -> Json:
        """The same for an operation that may take long. Ctrl+C stops it, and so does an exception in `progress`."""

        def report(line: str) -> None:
            if progress is not None:
                reached = json.loads(line)["progress"]
                progress(reached["done"], reached["total"])

        self.make_ready()
        request = _request(op, {**arguments, "progress": progress is not None})
        self._watchers.add(threading.get_ident())
        try:
            return _result(self.server.answer_watched(request, report))
        finally:
            self._watchers.discard(threading.get_ident())

    def make_ready(self) -> None:
        """Closes the unused handles. It refuses a call from `progress`, which would wait for its own run to end."""
        if threading.get_ident() in self._watchers:
            raise RuntimeError("a `progress` function cannot use the pack that is running; load another for it")
        # Another thread may take the last one between the test and the pop.
        with suppress(IndexError):
            while self.unused:
                self.server.answer(_request("close", self.unused.pop()))


class Handle:
    """A pack, a battle or a day care that is open for as long as this object lives."""

    def __init__(self, session: Session, kind: str, opened: Json) -> None:
        self.session = session
        self.argument = {kind: opened[kind]}
        # The collector can run on any thread, and must not wait there for a server that is busy.
        weakref.finalize(self, session.unused.append, self.argument)

    def call(self, op: str, /, **arguments: object) -> Json:
        return self.session.call(op, **self.argument, **arguments)


class TrackedHandle(Handle):
    """A handle that keeps the latest answer about how its battle or day care stands."""

    def __init__(self, session: Session, kind: str, opened: Json, asks_again: str) -> None:
        """`asks_again` is the operation that gives such an answer and changes nothing."""
        super().__init__(session, kind, opened)
        self._latest: Json | None = opened
        self._asks_again = asks_again

    @property
    def latest(self) -> Json:
        if self._latest is None:
            self._latest = self.call(self._asks_again)
        return self._latest

    def change(self, op: str, /, **arguments: object) -> Json:
        # Ctrl+C can come after the engine has acted, and before its answer is kept.
        self._latest = None
        self._latest = self.call(op, **arguments)
        return self._latest


def stated(**arguments: object) -> Json:
    """The arguments that are not `None`."""
    return {name: value for name, value in arguments.items() if value is not None}


def _request(op: str, arguments: Mapping[str, object]) -> str:
    return json.dumps({**plain(stated(**arguments)), "op": op})


def _result(response: str) -> Json:
    result: Json | None = json.loads(response).get("ok")
    if result is None:
        raise error_in(response)
    return result
