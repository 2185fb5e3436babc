"""Fills .fuzz/corpus with starting inputs made from this repository's own data and tests."""

import re
import zlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUST_STRING = re.compile(r'r#"(.*?)"#|"((?:[^"\\]|\\.)*)"', re.DOTALL)


def strings(path: Path) -> list[str]:
    """The string literals of a Rust file."""
    found = RUST_STRING.findall(path.read_text(encoding="utf-8"))
    return [raw or plain.replace("\\n", "\n").replace('\\"', '"') for raw, plain in found]


def tests(folder: str) -> Iterator[list[str]]:
    """The string literals of each test file in a folder."""
    return (strings(path) for path in sorted((ROOT / folder).glob("*.rs")))


def pbs() -> Iterator[bytes]:
    for folder in ["data/demo/PBS", "data/frozen-throne/PBS", "tests/packs/proving/PBS"]:
        paths = sorted((ROOT / folder).glob("*.txt"))
        files = [b"\f%s\n%s\n" % (path.stem.encode(), path.read_bytes()[:700]) for path in paths]
        yield from files
        yield b"".join(files)
    for texts in tests("crates/pbs/tests/pbs"):
        pairs = [(name, body) for name, body in pairwise(texts) if re.fullmatch(r"[\w/.]+", name)]
        files = [f"\f{Path(name).stem}\n{body}".encode() for name, body in pairs if "\n" in body]
        yield from (b"".join(files[at : at + 4]) for at in range(len(files)))


def language() -> Iterator[bytes]:
    for texts in tests("crates/lang/tests/language"):
        for declarations, body in pairwise(texts):
            step = "".join(f"    {line}\n" for line in body.splitlines())
            head = declarations if declarations.lstrip().startswith("[") else ""
            if "(" in body or head:
                yield f"{head}\n[Hook,Main]\nStep Go =\n{step}".encode()
    yield from (path.read_bytes()[:1500] for path in sorted(ROOT.glob("data/standard/rules/**/*.txt")))


def scripts() -> Iterator[bytes]:
    for text in strings(ROOT / "tests/check/scripts.rs"):
        packed = zlib.compress(text.encode())
        yield text.encode()
        yield b'\x04\x08[\x06[\x08i\x06"\x06a"\x02' + len(packed).to_bytes(2, "little") + packed


def marshal(value: object) -> bytes:
    """A small number, a string, a list or an object, as Ruby stores it. An object is a dictionary of fields."""
    if isinstance(value, int):
        return b"i\x02" + value.to_bytes(2, "little")
    if isinstance(value, str):
        return b'"\x02' + len(value.encode()).to_bytes(2, "little") + value.encode()
    if isinstance(value, list):
        return b"[\x01" + bytes([len(value)]) + b"".join(marshal(item) for item in value)
    assert isinstance(value, dict)
    fields = [b":\x01" + bytes([len(key)]) + key.encode() + marshal(item) for key, item in value.items()]
    return b"o:\x06A\x01" + bytes([len(value)]) + b"".join(fields)


def maps() -> Iterator[bytes]:
    for text in strings(ROOT / "tests/game/events.rs") + strings(ROOT / "crates/maps/tests/ruby.rs"):
        commands = [(355, [text]), (655, [text]), (111, [12, text]), (201, [0, 2]), (122, [1, 1, 0, 0, 3])]
        listed = [{"@code": code, "@parameters": values} for code, values in commands]
        event = {"@id": 1, "@name": "A", "@list": listed, "@pages": [{"@list": listed}]}
        yield text.encode()
        yield b"\x04\x08" + marshal([event])
        yield b"\x04\x08o:\x06A\x06:\x0c@events{\x06i\x06" + marshal(event)


for make in [pbs, language, scripts, maps]:
    corpus = ROOT / ".fuzz/corpus" / make.__name__
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(make()):
        (corpus / f"seed-{number}").write_bytes(seed)
