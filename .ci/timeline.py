#!/usr/bin/env python3
"""Checks `rulepack daycare run` against the recorded day care timelines.

Usage: timeline.py BINARY SHARED_FOLDER. The exit status is 0 only if there are cases and all of them pass.
"""

import gzip
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CASES = "conformance/breeding/timeline.jsonl.gz"
GAME = "corpus/essentials-21.1-hotfix/PBS"
# An egg in the party, other than the one that is timed, stays an egg for this long.
NEVER = 10**9


def walk_visit(case: Json) -> Json:
    marks: list[int] = [point["steps"] for point in case["expect"]]
    deposits: list[Json] = [{"deposit": 0} for _ in case["deposited"]]
    walks: list[Json] = [{"walk": to - start} for start, to in zip([0, *marks], marks)]
    return {"settings": case["settings"], "party": case["deposited"], "actions": deposits + walks}


def hatch_visit(case: Json) -> Json:
    steps: int = case["egg"]["steps_to_hatch"]
    others: list[Json] = [
        {
            "species": member["species"],
            "ability": member["ability"],
            "fainted": member["fainted"],
            "hatch_steps": NEVER if member["egg"] else 0,
        }
        for member in case["party"]
    ]
    return {"party": [*others, {"species": case["egg"]["species"], "hatch_steps": steps}], "actions": [{"walk": steps}]}


def observed(case: Json, states: list[Json]) -> Any:
    """The answer, in the shape of the case's `expect`."""
    if case["kind"] == "hatch":
        hatched: list[int] = [event["step"] for event in states[0]["events"] if event["event"] == "EggHatches"]
        return {"steps": hatched[0]} if len(hatched) == 1 else hatched
    return [
        {
            "steps": state["steps"],
            "slots": [
                {"exp": slot["exp"], "level": slot["level"], "moves": slot["moves"], "cost": slot["fee"]}
                for slot in state["slots"]
                if slot
            ],
        }
        for state in states[len(case["deposited"]) :]
    ]


def main(binary: str, shared: Path) -> int:
    cases: list[Json] = [json.loads(line) for line in gzip.decompress((shared / CASES).read_bytes()).splitlines()]
    visits: list[Json] = [
        {"id": case["id"], **(walk_visit(case) if case["kind"] == "walk" else hatch_visit(case))} for case in cases
    ]
    run = subprocess.run(
        [binary, "daycare", "run", str(shared / GAME), "-"],
        input="\n".join(map(json.dumps, visits)),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        timeout=600,
        check=False,
    )
    answers: dict[str, Json] = {answer["id"]: answer for answer in map(json.loads, run.stdout.splitlines())}
    failed = 0
    for case in cases:
        answer: Json = answers.get(case["id"], {"error": "no answer"})
        got: Any = answer.get("error") or observed(case, answer["states"])
        if got != case["expect"]:
            failed += 1
            print(f"{case['id']}: expected {case['expect']}, got {got}")
    print(f"timeline: {len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
