"""Plays random battles between the demo's trainers as a search would, and says how quickly.

In each round it lists both sides' legal choices, clones the battle, and plays a random choice of each on the clone.
It needs the package: `pip install ./crates/python`.

    python3 rollouts.py --battles 20000
"""

import argparse
import time
from collections import Counter
from itertools import cycle, permutations
from random import Random

from rulepack import Outcome, Pack, Rollout


def play(battle: Rollout, dice: Random) -> Rollout:
    """Plays to the end, and gives the last clone."""
    while battle.outcome is None:
        if asked := battle.replacement:
            battle.send(dice.choice(asked.options))
            continue
        # These are single battles, so each side has one slot.
        [own_choices] = battle.choices(0)
        [foe_choices] = battle.choices(1)
        # A search would keep the original, to try its other choices.
        battle = battle.clone()
        battle.choose([dice.choice(own_choices)], [dice.choice(foe_choices)])
    return battle


def main() -> None:
    parser = argparse.ArgumentParser(description="Step and clone random battles.")
    parser.add_argument("--battles", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.battles < 1:
        parser.error("--battles must be 1 or more")

    pack = Pack("demo")
    trainers = [trainer.id for trainer in pack.trainers()]
    openings = [pack.start_battle(own, foe).rollout() for own, foe in permutations(trainers, 2)]
    print(f"Loading and compiling took {time.process_time():.1f} CPU-seconds, which are not counted below.")

    dice = Random(args.seed)
    outcomes: Counter[Outcome | None] = Counter()
    rounds = 0
    started = time.process_time()
    for _, opening in zip(range(args.battles), cycle(openings)):
        ended = play(opening.clone(seed=dice.getrandbits(64)), dice)
        outcomes[ended.outcome] += 1
        rounds += ended.round
    # Some systems count CPU time in steps, so a short run can seem to take none.
    seconds = max(time.process_time() - started, time.get_clock_info("process_time").resolution)

    print(", ".join(f"{outcome}: {count}" for outcome, count in outcomes.most_common()))
    print(
        f"{rounds / seconds:.0f} rounds per CPU-second ({rounds} rounds of {args.battles} battles in {seconds:.2f} s)"
    )


if __name__ == "__main__":
    main()
