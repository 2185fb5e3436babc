"""Checks that an example client, given as a command, reports the same events as `battle watch`.

Usage: same_events.py RULEPACK COMMAND...
"""

import json
import re
import subprocess
import sys

PACK, FIRST, SECOND, SEED = "demo", "Sable", "Alder", "7"


def run(*command: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        sys.exit(f"{done.stderr}{command[0]} ended with status {done.returncode}")
    return done


def main(program: str, *client: str) -> None:
    options = ["--seed", SEED, "--policy", "trainer,random", "--format", "json", "--lang", "en"]
    watched = json.loads(run(program, "battle", "watch", PACK, FIRST, SECOND, *options).stdout)
    expected = [event for step in watched["log"] for event in step["events"]]
    played = run(*client, PACK, FIRST, SECOND, SEED)
    events = [json.loads(line) for line in played.stdout.splitlines()]

    for number, (got, wanted) in enumerate(zip([*events, None], [*expected, None]), 1):
        if got != wanted:
            sys.exit(f"event {number} is {got}, and the command line's is {wanted}")
    saved = re.search(r"saved after round (\d+)", played.stderr)
    if not saved or not 0 < int(saved[1]) < watched["rounds"]:
        sys.exit("the client did not save in the middle of the battle")
    print(f"the same {len(events)} events in {watched['rounds']} rounds, restored after round {saved[1]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
