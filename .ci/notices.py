"""Prints the licences of the crates that are built into the program and the C library for a target.

Usage: notices.py TARGET [--wheel | --workbench]

With --wheel, it prints those of the Python package instead, and with --workbench those of the web page's engine.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Package = dict[str, Any]

NOTICE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)", re.IGNORECASE)
RULE = "=" * 78
HEADING = """Third-party notices

rulepack includes the Rust standard library (MIT OR Apache-2.0, copyright The Rust Project
Developers) and the crates below. Each licence text follows the crates that it covers.
"""


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, capture_output=True, text=True).stdout


def linked_packages(target: str, shipped: list[str]) -> list[Package]:
    """Other people's crates that end up in what we ship. Build scripts and tests add none."""
    tree = cargo("tree", *shipped, "--edges=normal,no-proc-macro", "--prefix=none", f"--target={target}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1", "--all-features"))["packages"]
    return [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in linked]


def licence_texts(package: Package) -> list[str]:
    """Its licence files, with those of any C library that it carries."""
    folder = Path(package["manifest_path"]).parent
    files = [path for path in sorted(folder.rglob("*")) if path.is_file() and NOTICE_FILE.match(path.name)]
    texts = [path.read_text(encoding="utf-8", errors="replace") for path in files if path.suffix != ".rs"]
    if texts:
        return texts
    if not package["license"]:
        sys.exit(f"{package['name']} states no licence; replace it, or ask its authors for one")
    authors = ", ".join(package["authors"]) or "its authors"
    where = package["repository"] or f"the crate {package['name']}"
    return [f"Copyright {authors}. Licensed under {package['license']}; see {where}."]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("target")
    wheel = ["--package=rulepack-python", "--features=extension"]
    parser.add_argument("--wheel", dest="shipped", action="store_const", const=wheel)
    parser.add_argument("--workbench", dest="shipped", action="store_const", const=["--package=rulepack-wasm"])
    args = parser.parse_args()

    covered: dict[str, list[str]] = {}
    for package in linked_packages(args.target, args.shipped or ["--workspace"]):
        for text in licence_texts(package):
            covered.setdefault(text.strip(), []).append(f"{package['name']} {package['version']}")
    sections = [f"{RULE}\n{', '.join(names)}\n{RULE}\n\n{text}\n" for text, names in covered.items()]
    sys.stdout.buffer.write("\n".join([HEADING, *sections]).encode())


if __name__ == "__main__":
    main()
