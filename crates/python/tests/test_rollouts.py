import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from rulepack import BadRequestError, Choice, IllegalChoiceError, OutOfTurnError, Pack, Rollout


def play(battle, dice):
    """Takes one step. In a double battle two slots may not bring in the same member, so the second never switches."""
    if asked := battle.replacement:
        battle.send(dice.choice(asked.options))
        return
    orders = []
    for side in (0, 1):
        first, *others = battle.choices(side)
        orders.append([dice.choice(first), *(slot[0] for slot in others)])
    battle.choose(*orders)


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_a_rollout_goes_as_its_battle_does(pack, size, seed):
    battle = pack.start_battle("Sable", "Alder", seed=seed, size=size)
    rollout = battle.rollout()
    step = 0
    while battle.outcome is None:
        assert (rollout.outcome, rollout.round, rollout.replacement) == (None, battle.round, battle.replacement)
        assert [rollout.choices(0), rollout.choices(1)] == [battle.choices(0), battle.choices(1)]
        # One that begins here, perhaps in the middle of a round, must agree too.
        late = battle.rollout()
        step += 1
        for each in (battle, rollout, late):
            play(each, Random(step))
        assert rollout.view() == late.view() == battle.view()
    assert rollout.outcome == battle.outcome


def test_policies_play_as_in_a_battle(pack):
    battle = pack.start_battle("Sable", "Alder", seed=5)
    stepped = battle.rollout()
    whole = stepped.clone()
    while battle.outcome is None:
        battle.choose("greedy", "random")
        stepped.choose("greedy", "random")
    assert whole.play_out("greedy", "random") == battle.outcome
    assert whole.view() == stepped.view() == battle.view()


def test_policies_answer_a_question_that_is_waiting(pack):
    rollout = pack.start_battle("Wren", "Alder").rollout()
    while rollout.replacement is None:
        rollout.choose([rollout.choices(0)[0][0]], "greedy")
    assert rollout.clone().play_out() == "loss"
    rollout.choose("random", "random")
    assert rollout.replacement is None


def test_a_seed_gives_a_future_of_its_own_on_any_thread(pack):
    battle = pack.start_battle("Sable", "Alder")
    root = battle.rollout()

    def ending(rollout):
        rollout.play_out()
        return repr(rollout.view())

    endings = [ending(root.clone(seed)) for seed in range(8)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda seed: ending(root.clone(seed)), range(8))) == endings
    assert len(set(endings)) == 8
    assert ending(battle.rollout(3)) == endings[3]
    assert ending(copy.copy(root)) == ending(root.clone())
    assert root.round == 0


def test_a_known_choice_needs_no_json(pack, monkeypatch):
    root = pack.start_battle("Sable", "Alder").rollout()
    play(root.clone(), Random(0))
    monkeypatch.delattr(json, "dumps")
    monkeypatch.delattr(json, "loads")
    again = root.clone()
    play(again, Random(0))
    monkeypatch.undo()
    assert again.round == 1


def test_a_played_choice_can_be_pickled(pack):
    rollout = pack.start_battle("Sable", "Alder").rollout()
    choice = Choice(switch=1)
    rollout.choose([choice], [choice])
    assert pickle.loads(pickle.dumps(choice)) == choice


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        (lambda it: it.choose("random", [Choice(run=True)]), IllegalChoiceError),
        (lambda it: it.choose([Choice(switch=1)], [Choice(switch=0)]), IllegalChoiceError),
        (lambda it: it.choose("random", [Choice()]), BadRequestError),
        (lambda it: it.choose("random", Choice(switch=1)), BadRequestError),
        (lambda it: it.choose("random", ["DART"]), BadRequestError),
        (lambda it: it.choose("random", []), ValueError),
        (lambda it: it.play_out("clever"), BadRequestError),
        (lambda it: it.choices(2), BadRequestError),
        (lambda it: it.send(1), OutOfTurnError),
    ],
)
def test_a_mistake_raises_and_changes_nothing(pack, mistake, error):
    rollout = pack.start_battle("Sable", "Alder").rollout()
    untouched = rollout.clone()
    with pytest.raises(error):
        mistake(rollout)
    assert rollout.play_out() == untouched.play_out()
    assert rollout.view() == untouched.view()


def test_a_rollout_has_the_rules_of_its_battle_whatever_happens_to_the_pack(tmp_path):
    def pp_in_rollout(battle):
        rollout = battle.rollout()
        reedlet = rollout.view().sides[0].party[2]
        assert rollout.play_out() is not None
        return reedlet.pp[reedlet.moves.index("NUDGE")]

    moves = tmp_path / "PBS/moves.txt"
    moves.parent.mkdir()
    moves.write_text("[NUDGE]\nTotalPP = 7\n")
    pack = Pack("demo", mods=[tmp_path])
    earlier = pack.start_battle("Wren", "Wren")
    moves.write_text("[NUDGE]\nTotalPP = 9\n")
    assert pp_in_rollout(earlier) == 7

    pack.reload()
    later = pack.start_battle("Wren", "Wren")
    assert pp_in_rollout(earlier) == 7

    # This closes the pack, as the next request is sent.
    del pack
    assert later.view().sides[0].party
    assert pp_in_rollout(later) == 9
    assert pp_in_rollout(earlier.clone()) == 7


def test_a_rollout_leaves_its_battle_as_it_was(pack):
    battle = pack.start_battle("Wren", "Alder")
    battle.choose("greedy", "greedy")
    save = battle.save()
    rollout = copy.deepcopy(battle.rollout())
    assert isinstance(rollout, Rollout)
    while rollout.replacement is None:
        rollout.choose(first=[rollout.choices(0)[0][0]], second=[rollout.choices(1)[0][0]])
    assert battle.save() == save
