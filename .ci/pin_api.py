"""Writes tests/released/api: a program that uses the whole public API of a release.

Run it once for each release, on the JSON that rustdoc gives for that release's checkout:

    RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="-Z unstable-options --output-format json" cargo doc --workspace --lib --no-deps
    python3 .ci/pin_api.py target/doc tests/released/api && cargo fmt

The program names every item by its path, gives every argument, result and field its type, matches
exhaustive types whole, and asks for every trait. So it stops compiling when a later release breaks a caller,
and goes on compiling when an item only moves to another crate and is exported from its old place.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Each crate, and the path by which users reach it.
CRATES = {
    "rulepack_pbs": "rulepack::pbs",
    "rulepack_lang": "rulepack::lang",
    "rulepack_rules": "rulepack::rules",
    "rulepack": "rulepack",
}
# The rest of the language crate is declared unstable.
STABLE_IN_LANG = {"Dice", "Prng", "Luck", "Scripted", "ScriptError", "Mode"}
# Types and traits that other crates define in a private module, by the path that reaches them.
OUTSIDE = {
    "BTreeMap": "std::collections::BTreeMap",
    "BTreeSet": "std::collections::BTreeSet",
    "HashMap": "std::collections::HashMap",
    "HashSet": "std::collections::HashSet",
    "IndexMap": "indexmap::IndexMap",
    "IndexSet": "indexmap::IndexSet",
    "Value": "serde_json::Value",
    "Map": "serde_json::Map",
    "Serialize": "serde::Serialize",
    "Deserialize": "serde::Deserialize",
    "FromStr": "std::str::FromStr",
    "NonZero": "std::num::NonZero",
    "Range": "std::ops::Range",
    "RangeInclusive": "std::ops::RangeInclusive",
    "Index": "std::ops::Index",
    "IndexMut": "std::ops::IndexMut",
    "Deref": "std::ops::Deref",
    "AddAssign": "std::ops::AddAssign",
    "Add": "std::ops::Add",
    "Sum": "std::iter::Sum",
}
PRELUDE = {
    *("Option", "Result", "String", "Vec", "Box", "Clone", "Copy", "Default", "Send", "Sync", "Sized"),
    *("PartialEq", "Eq", "PartialOrd", "Ord", "From", "Into", "TryFrom", "AsRef", "Fn", "FnMut", "FnOnce"),
    *("Iterator", "IntoIterator", "ExactSizeIterator", "DoubleEndedIterator", "FromIterator"),
}
# Traits that the compiler adds, and that no caller can name or is likely to need.
PASSED_OVER = {"StructuralPartialEq", "Freeze", "Unpin", "UnsafeUnpin", "UnwindSafe", "RefUnwindSafe", "Drop"}


class Unnameable(Exception):
    """The type cannot be written outside its crate."""


def only(tagged: Json | str) -> tuple[str, Any]:
    """The tag and the content of one of rustdoc's enums."""
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


class Crate:
    def __init__(self, document: Json, prefix: str, public_paths: dict[str, str]) -> None:
        self.document = document
        self.public_paths = public_paths
        self.self_type = ""
        self.items = dict(self.walk(self.item(document["root"]), prefix))
        for path, item in self.items.items():
            public_paths.setdefault(self.defined_at(item["id"]), path)

    def item(self, number: int) -> Json:
        found: Json = self.document["index"][str(number)]
        return found

    def defined_at(self, number: int) -> str:
        return "::".join(self.document["paths"].get(str(number), {}).get("path", []))

    def walk(self, module: Json, prefix: str) -> Iterator[tuple[str, Json]]:
        for number in module["inner"]["module"]["items"]:
            item = self.item(number)
            name = item["name"]
            if use := item["inner"].get("use"):
                if str(use["id"]) not in self.document["index"]:
                    continue
                item = self.item(use["id"])
                name = use["name"]
            if "module" in item["inner"]:
                yield from self.walk(item, prefix if use and use["is_glob"] else f"{prefix}::{name}")
            else:
                yield f"{prefix}::{name}", item

    def path(self, path: Json) -> str:
        defined = self.defined_at(path["id"])
        crate = defined.split("::")[0]
        name = defined.split("::")[-1]
        if defined in self.public_paths:
            written = self.public_paths[defined]
        elif crate in CRATES or not defined:
            raise Unnameable
        elif name in OUTSIDE:
            written = OUTSIDE[name]
        elif name in PRELUDE and "::io::" not in defined and "::fmt::" not in defined:
            written = name
        elif crate in ("core", "alloc", "std"):
            written = f"std::{defined.split('::')[1]}::{name}"
        else:
            written = f"{crate}::{name}"
        return written + self.arguments(path.get("args"))

    def arguments(self, arguments: Json | None) -> str:
        if not arguments:
            return ""
        tag, content = only(arguments)
        if tag == "parenthesized":
            output = f" -> {self.type(content['output'])}" if content["output"] else ""
            return f"({', '.join(map(self.type, content['inputs']))}){output}"
        parts = []
        for kind, argument in map(only, content["args"]):
            parts.append(self.type(argument) if kind == "type" else argument)
        for constraint in content["constraints"]:
            parts.append(f"{constraint['name']} = {self.type(constraint['binding']['equality']['type'])}")
        return f"<{', '.join(parts)}>" if parts else ""

    def bounds(self, bounds: list[Json]) -> str:
        parts = []
        for tag, bound in map(only, bounds):
            if tag == "trait_bound":
                parts.append(("?" if bound["modifier"] == "maybe" else "") + self.path(bound["trait"]))
            elif tag == "outlives":
                parts.append(bound)
        return " + ".join(parts)

    def type(self, described: Json) -> str:
        tag, content = only(described)
        match tag:
            case "resolved_path":
                return self.path(content)
            case "primitive" | "generic":
                return self.self_type if content == "Self" else str(content)
            case "tuple":
                return f"({', '.join(map(self.type, content))})"
            case "slice":
                return f"[{self.type(content)}]"
            case "array":
                return f"[{self.type(content['type'])}; {content['len']}]"
            case "borrowed_ref":
                target = self.type(content["type"])
                target = f"({target})" if " + " in target else target
                return f"&{content['lifetime'] or ''} {'mut ' if content['is_mutable'] else ''}{target}"
            case "impl_trait":
                return f"impl {self.bounds(content)}"
            case "dyn_trait":
                return "dyn " + " + ".join(self.path(bound["trait"]) for bound in content["traits"])
        raise Unnameable

    def parameters(self, *lists: Json) -> str:
        """Generic parameters with their bounds, lifetimes first."""
        parts = []
        for parameter in (parameter for generics in lists for parameter in generics["params"]):
            kind = parameter["kind"].get("type")
            if not kind:
                parts.append(parameter["name"])
            elif not kind["is_synthetic"]:
                parts.append(f"{parameter['name']}: {self.bounds(kind['bounds'])}".removesuffix(": "))
        parts.sort(key=lambda part: not part.startswith("'"))
        return f"<{', '.join(parts)}>" if parts else ""

    def call(self, path: str, function: Json, outer: Json) -> str:
        inputs = [
            ("this" if name == "self" else f"a{at}", self.type(kind))
            for at, (name, kind) in enumerate(function["sig"]["inputs"])
        ]
        called = f"{path}({', '.join(name for name, _ in inputs)})"
        body = self.use_result(called, function["sig"]["output"])
        declared = ", ".join(f"{name}: {kind}" for name, kind in inputs)
        name = path.split("::")[-1]
        return f"fn call_{name}{self.parameters(outer, function['generics'])}({declared}) {{ {body} }}"

    def use_result(self, called: str, output: Json | None) -> str:
        try:
            result = self.type(output) if output else "()"
        except Unnameable:
            result = "_"
        if result.startswith("impl ") and "Iterator<Item = " in result and result.count("impl ") == 1:
            assert output is not None
            iterator = output["impl_trait"][0]["trait_bound"]["trait"]["args"]["angle_bracketed"]
            item = self.type(iterator["constraints"][0]["binding"]["equality"]["type"])
            return f"for item in {called} {{ let _: {item} = item; }}"
        return f"let _: {'_' if 'impl ' in result else result} = {called};"

    def pattern(self, path: str, item: Json, shape: Json | str) -> tuple[str, str]:
        """A pattern for a struct or a variant, and statements that give each field its type."""
        _, content = only(shape)
        numbers = content["fields"] if isinstance(content, dict) else content or []
        is_open = "non_exhaustive" in item["attrs"] or None in numbers
        is_open = is_open or (isinstance(content, dict) and content["has_stripped_fields"])
        bindings = []
        statements = []
        for at, number in enumerate(numbers):
            if number is None:
                continue
            field = self.item(number)
            name = f"r#{field['name']}" if field["name"] in ("move", "type", "yield") else field["name"]
            bindings.append(f"{name}: f{at}")
            statements.append(self.use_result(f"f{at}", field["inner"]["struct_field"]))
        if content is None and not is_open:
            return path, ""
        return f"{path} {{ {', '.join(bindings + ['..'] * is_open)} }}", " ".join(statements)

    def shape(self, path: str, item: Json) -> str:
        tag, content = only(item["inner"])
        if tag == "struct":
            pattern, statements = self.pattern(path, item, content["kind"])
            body = f"let {pattern} = this; {statements}"
        else:
            arms = []
            for variant in map(self.item, content["variants"]):
                kind = variant["inner"]["variant"]["kind"]
                pattern, statements = self.pattern(f"{path}::{variant['name']}", variant, kind)
                arms.append(f"{pattern} => {{ {statements} }}")
            if "non_exhaustive" in item["attrs"] or content["has_stripped_variants"]:
                arms.append("_ => {}")
            body = f"match this {{ {' '.join(arms)} }}"
        return f"fn shape{self.parameters(content['generics'])}(this: {self.self_type}) {{ {body} }}"

    def type_uses(self, path: str, item: Json) -> Iterator[str]:
        content = only(item["inner"])[1]
        names = [parameter["name"] for parameter in content["generics"]["params"]]
        self.self_type = f"{path}<{', '.join(names)}>" if names else path
        yield self.shape(path, item)
        traits: list[str] = []
        for block in (self.item(number)["inner"]["impl"] for number in content["impls"]):
            if block["blanket_impl"] or block["is_negative"]:
                continue
            if block["trait"]:
                is_own = block["for"].get("resolved_path", {}).get("id") == item["id"]
                if is_own and not names and block["trait"]["path"] not in PASSED_OVER:
                    traits.extend(self.trait(block))
                continue
            self.self_type = self.type(block["for"])
            for member in map(self.item, block["items"]):
                yield from self.uses(f"{path}::{member['name']}", member, block["generics"])
        if traits:
            yield f"fn traits() where {path}: {' + '.join(sorted(traits))} {{}}"

    def trait(self, block: Json) -> Iterator[str]:
        try:
            written = self.path(block["trait"])
        except Unnameable:
            return
        if written.startswith("serde::Deserialize"):
            yield "serde::de::DeserializeOwned"
        elif not block["generics"]["params"]:
            yield written.replace("& ", "&'static ")

    def uses(self, path: str, item: Json, outer: Json) -> Iterator[str]:
        """Functions that use one public item."""
        tag, content = only(item["inner"])
        name = path.split("::")[-1].lower()
        try:
            if tag == "function":
                yield self.call(path, content, outer)
            elif tag in ("constant", "assoc_const", "static"):
                yield f"fn read_{name}() {{ {self.use_result(path, content['type'])} }}"
            elif tag in ("struct", "enum"):
                yield f"const _: () = {{ {' '.join(self.type_uses(path, item))} }};"
            else:
                yield f"use {path} as _;"
        except Unnameable:
            print(f"left out, since a caller cannot write its types: {path}", file=sys.stderr)


def main() -> None:
    documents = Path(sys.argv[1])
    out = Path(sys.argv[2])
    public_paths: dict[str, str] = {}
    crates = {
        name: Crate(json.loads((documents / f"{name}.json").read_text()), prefix, public_paths)
        for name, prefix in CRATES.items()
    }
    for name, crate in crates.items():
        blocks = [f"//! Uses all of `{CRATES[name]}`. Written by `.ci/pin_api.py`; do not edit."]
        for path, item in crate.items.items():
            if name != "rulepack_lang" or item["name"] in STABLE_IN_LANG:
                for use in crate.uses(path, item, {"params": []}):
                    blocks.append(use if use.startswith("const _") else f"const _: () = {{ {use} }};")
        (out / f"{name}.rs").write_text("\n\n".join(blocks) + "\n")


if __name__ == "__main__":
    main()
