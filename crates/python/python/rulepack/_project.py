"""A game that a tool keeps open while it tries changes."""

from base64 import b64decode
from collections.abc import Mapping, Sequence

from ._record import Json
from ._session import Handle, Session
from ._sources import Source


class Project:
    """A game with texts that are not saved yet. The functions of `commands` take it in place of a `Pack`.

    It may have errors, and it never writes a file. `outline` is the latest result of `open_project` or `edit`.
    """

    def __init__(self, source: Source, *, rules: Sequence[str] | None = None) -> None:
        self._session = Session("en")
        self.outline = self._session.call("open_project", source=source, rules=rules)
        self._handle = Handle(self._session, "pack", self.outline)

    def edit(self, texts: Mapping[str, str | None]) -> None:
        """Gives files their whole unsaved text. `None` drops a file's."""
        self.outline = self._handle.call("edit", texts=texts)

    def text(self, file: str, *, saved: bool = False) -> str:
        """A file's text, with its own line ends."""
        return str(self._handle.call("file_text", file=file, saved=saved)["text"])

    def changes(self, file: str) -> Json:
        """The lines of a file that differ from the saved ones."""
        return self._handle.call("file_changes", file=file)

    def to_bytes(self, file: str) -> bytes:
        """What saving a file must write."""
        return b64decode(self._handle.call("file_bytes", file=file)["bytes"])
