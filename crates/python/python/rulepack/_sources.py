"""Where a pack comes from."""

import os
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from ._record import Json


@dataclass(frozen=True)
class MemoryPack:
    """A pack or a mod whose files are in memory. They go by path, such as `PBS/moves.txt`."""

    name: str
    files: Mapping[str, str | bytes]

    def to_json(self) -> Json:
        """The source as the protocol takes it."""
        texts = {path: text for path, text in self.files.items() if isinstance(text, str)}
        others = {path: b64encode(data).decode() for path, data in self.files.items() if not isinstance(data, str)}
        return {"name": self.name, "files": texts, "binary_files": others}


Source: TypeAlias = str | os.PathLike[str] | MemoryPack
