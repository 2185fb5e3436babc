"""Measures rulepack beside Pokémon Showdown and poke-engine, on the same teams, in one run.

docs/performance.md gives the method. It needs Linux or macOS, Cargo and npm, and builds all three engines.
"""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SHOWDOWN: list[str | Path] = ["node", HERE / "target/showdown.js"]
POKE_ENGINE = HERE / "poke-engine/target/release/examples/play"

# Linux starts a child's peak memory at its parent's size, so a small process in between does the measuring.
METER = """
import os, sys, time
began = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(used.ru_utime + used.ru_stime, time.perf_counter() - began, used.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass
class Measured:
    """What one whole process printed and used."""

    output: Any
    cpu: float
    wall: float
    megabytes: float


def measure(*command: str | Path) -> Measured:
    done = subprocess.run([sys.executable, "-S", "-c", METER, *command], stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} ended with status {done.returncode}")
    output, usage = done.stdout.decode().splitlines()
    cpu, wall, peak = map(float, usage.split())
    return Measured(json.loads(output), cpu, wall, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def build(with_ours: bool) -> None:
    steps = [(HERE, "npx --no-install tsc"), (HERE / "poke-engine", "cargo build --release --locked --examples")]
    if not (HERE / "node_modules").is_dir():
        steps.insert(0, (HERE, "npm ci --ignore-scripts --omit=optional"))
    if with_ours:
        steps.append((ROOT, "cargo build --release --locked --features native"))
    for folder, command in steps:
        subprocess.run(command.split(), cwd=folder, check=True, stdout=sys.stderr)


def read_teams(path: Path) -> list[dict[str, Any]]:
    raw = path.read_bytes()
    lines = (gzip.decompress(raw) if path.suffix == ".gz" else raw).decode().splitlines()
    pairs = [json.loads(line) for line in lines if line.strip()]
    return [{"size": pair.get("size", 1), "sides": pair["sides"]} for pair in pairs]


def spread(values: Sequence[float], style: str) -> str:
    return f"{statistics.median(values):{style}} ({min(values):{style}} to {max(values):{style}})"


def report_speed(runs: dict[str, list[Measured]]) -> None:
    rates = {
        name: [run.output["rounds"] / run.output.get("seconds", run.cpu) for run in measured]
        for name, measured in runs.items()
    }
    print("| Engine | Rounds per CPU-second | rulepack is this many times as fast | Rounds a battle | Peak MB |")
    print("|---|---|---|---|---|")
    for name, (run, *_) in runs.items():
        ratios = [ours / theirs for ours, theirs in zip(rates["rulepack"], rates[name], strict=True)]
        length = run.output["rounds"] / run.output["battles"]
        ratio = "" if name == "rulepack" else spread(ratios, ",.2f")
        print(f"| {name} | {spread(rates[name], ',.0f')} | {ratio} | {length:.1f} | {run.megabytes:.0f} |")
    print(f"\nLeft out of the other engines' teams: {', '.join(runs['Showdown'][0].output['unknown']) or 'nothing'}")


def report_start(binary: Path, game: Path) -> None:
    turns = [(measure(binary, "check", game, "--format", "json"), measure(*SHOWDOWN, "start")) for _ in range(25)]
    print("\n| Start-up | CPU ms | Peak MB |\n|---|---|---|")
    for name, runs in zip(["rulepack check", "Showdown"], zip(*turns, strict=True), strict=True):
        peak = max(run.megabytes for run in runs)
        print(f"| {name} | {spread([run.cpu * 1000 for run in runs], '.0f')} | {peak:.0f} |")
    print(f"\nShowdown takes {spread([theirs.cpu / ours.cpu for ours, theirs in turns], '.1f')} times as long.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, help="the stock game's PBS folder")
    parser.add_argument("teams", type=Path, help="pairs of teams as JSON Lines, plain or .gz")
    parser.add_argument("--bin", type=Path, help="a rulepack binary to measure, in place of building one")
    parser.add_argument("--rules", action="append", default=[], help="a rule set, as `sim` takes it")
    parser.add_argument("--battles", type=int, default=100_000, help="for rulepack and poke-engine")
    parser.add_argument("--seconds", type=float, default=15, help="of Showdown's warm-up, and of its measurement")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    binary: Path = (args.bin or ROOT / "target/release/rulepack").resolve()
    pairs = read_teams(args.teams)
    sizes = {pair["size"] for pair in pairs}
    if sizes not in ({1}, {2}):
        sys.exit(f"{args.teams} must have only singles or only doubles")
    # poke-engine plays only singles.
    has_poke_engine = sizes == {1}
    rules = [word for name in args.rules for word in ("--rules", name)]
    build(with_ours=args.bin is None)

    with tempfile.TemporaryDirectory() as folder:
        teams, resolved = Path(folder, "teams.jsonl"), Path(folder, "resolved.json")
        teams.write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
        resolved.write_text(json.dumps(measure(*SHOWDOWN, "teams", teams).output))

        def sim(battles: int, threads: int) -> Measured:
            options = f"--battles {battles} --policy random --threads {threads} --seed 1 --format json"
            return measure(binary, "sim", args.game, "--teams", teams, *rules, *options.split())

        runs: dict[str, list[Measured]] = defaultdict(list)
        speed_ups: list[float] = []
        for _ in range(args.repeats):
            one, two = sim(args.battles, 1), sim(args.battles, 2)
            if one.output != two.output:
                sys.exit("one thread and two gave different results")
            speed_ups.append(one.wall / two.wall)
            runs["rulepack"].append(one)
            if has_poke_engine:
                runs["poke-engine"].append(measure(POKE_ENGINE, resolved, str(args.battles)))
            runs["Showdown"].append(measure(*SHOWDOWN, "play", teams, str(args.seconds)))
        short = sim(args.battles // 100, 1)

    print(f"{time.strftime('%Y-%m-%d')}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}.", end=" ")
    print(f"Medians of {args.repeats} runs, with their ranges.\n")
    report_speed(runs)
    print(f"\nTwo threads give the same results as one, {spread(speed_ups, '.2f')} times as fast by the clock.")
    print(f"Peak memory: {short.megabytes:.0f} MB for {args.battles // 100:,} battles,", end=" ")
    print(f"{runs['rulepack'][0].megabytes:.0f} MB for {args.battles:,}.")
    report_start(binary, args.game)


if __name__ == "__main__":
    main()
