"""Uses the Windows program as a modder would, under Wine.

Usage: under_wine.py RULEPACK.EXE HOLD_OPEN.EXE LINUX-PROGRAM
"""

import json
import os
import pty
import select
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WINDOWS_PROGRAM, HOLD_OPEN, LINUX_PROGRAM = (str(Path(path).resolve()) for path in sys.argv[1:])
DEMO = Path(__file__).resolve().parent.parent / "data" / "demo"
GAME = "Mi Pokémon"
SECONDS = 600


def run(*arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
    command = ["wine", WINDOWS_PROGRAM, *arguments]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=SECONDS, check=False
    )
    assert done.returncode == status, f"{arguments}: {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def the_demo_runs() -> None:
    shown = run("demo", "--lang", "es").stdout
    assert "¿querías decir `FIRE`?" in shown, shown


def a_mistake_is_found_and_fixed() -> None:
    moves = Path(GAME, "PBS", "moves.txt")
    clean = moves.read_bytes().replace(b"\n", b"\r\n")
    moves.write_bytes(clean.replace(b"Type = NORMAL", b"Type = normal", 1))
    findings = json.loads(run("check", GAME, "--format", "json", status=1).stdout)["diagnostics"]
    assert [finding["file"] for finding in findings] == [f"{GAME}\\PBS\\moves.txt"], findings

    run("check", GAME, "--fix")
    assert moves.read_bytes() == clean
    assert sorted(os.listdir(moves.parent)) == sorted(os.listdir(DEMO / "PBS"))


def a_file_of_the_game_stands_for_the_game() -> None:
    run("check", f"{GAME}\\PBS\\pokemon.txt", "--deny", "warnings")


def results_survive_a_report_that_is_open() -> None:
    report = Path("results.csv")
    report.write_text("")
    tournament = ("tournament", GAME, "Wren", "Osric", "--battles", "2", "--csv", report.name, "--lang", "en")
    with subprocess.Popen(["wine", HOLD_OPEN, report], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as excel:
        assert excel.stdout and excel.stdout.readline().strip() == b"open"
        refused = run(*tournament, status=2)
    assert "another program" in refused.stderr, refused.stderr
    assert report.read_text() == ""
    assert "Osric" in refused.stdout
    assert "Osric" in Path("results-2.csv").read_text(encoding="utf-8")

    run(*tournament)
    assert "Osric" in report.read_text(encoding="utf-8")


def a_simulation_gives_the_result_of_linux() -> None:
    # Enough battles for both programs to compile the rules to machine code.
    for options in (["--battles", "400"], ["--battles", "20", "--policy", "greedy", "--size", "2"]):
        arguments = ["sim", GAME, "Sable", "Alder", "--seed", "7", "--format", "json", *options]
        on_linux = subprocess.run([LINUX_PROGRAM, *arguments], capture_output=True, check=True).stdout
        assert run(*arguments).stdout == on_linux.decode()


def a_dropped_folder_is_checked_in_a_window_that_stays_open() -> None:
    ours, theirs = pty.openpty()
    command = ["wine", WINDOWS_PROGRAM, GAME]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as window:
        try:
            shown = b""
            while b"Enter" not in shown:
                assert select.select([ours], [], [], 60)[0], shown
                shown += os.read(ours, 4096)
            assert b"errors:" in shown and window.poll() is None, shown
            # Wine's console drops a key that comes before the program has begun to read.
            deadline = time.monotonic() + 60
            while window.poll() is None and time.monotonic() < deadline:
                os.write(ours, b"\r")
                time.sleep(1)
                if select.select([ours], [], [], 0)[0]:
                    os.read(ours, 4096)
            assert window.poll() == 0
        finally:
            window.kill()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        shutil.copytree(DEMO, GAME)
        for trial in (
            the_demo_runs,
            a_mistake_is_found_and_fixed,
            a_file_of_the_game_stands_for_the_game,
            results_survive_a_report_that_is_open,
            a_simulation_gives_the_result_of_linux,
            a_dropped_folder_is_checked_in_a_window_that_stays_open,
        ):
            trial()
            print("ok:", trial.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    main()
