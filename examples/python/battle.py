"""Plays a battle between two of a pack's trainers, and prints each event as a line of JSON.

After the second round it saves, ends the server, and goes on from the save in a new one.

    python3 battle.py demo Sable Alder 7
"""

import argparse
import json
import sys

from rulepack_client import Battle, RulepackError, Server

SAVE_AFTER_ROUND = 2
MAX_ROUNDS = 1000


def play(battle: Battle, last_round: int) -> None:
    while True:
        for event in battle.step["events"]:
            print(json.dumps(event))
        if battle.is_over or battle.step["round"] >= last_round:
            return
        # For a player, a side is {"choices": [...]} with one from `battle.choices(side)` for each slot.
        battle.choose({"policy": "trainer"}, {"policy": "random"})


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a battle through `rulepack serve`.")
    parser.add_argument("pack")
    parser.add_argument("trainer", nargs=2)
    parser.add_argument("seed", type=int)
    parser.add_argument("--program", default="rulepack", help="where rulepack is")
    args = parser.parse_args()

    with Server(args.program) as server:
        setup = {"sides": [{"trainer": name} for name in args.trainer]}
        battle = server.load(args.pack).start(setup, args.seed)
        play(battle, SAVE_AFTER_ROUND)
        save = battle.save()
        print(f"saved after round {battle.step['round']}", file=sys.stderr)

    with Server(args.program) as server:
        battle = server.load(args.pack).restore(save)
        play(battle, MAX_ROUNDS)
        print(f"ended after round {battle.step['round']}", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except RulepackError as error:
        sys.exit(f"{error.code}: {error}")
