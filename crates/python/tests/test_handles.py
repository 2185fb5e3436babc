"""An object and what the engine holds for it never part ways."""

import copy

import pytest

from rulepack import Choice, Creature
from rulepack._session import Handle


def interrupt_the_next_answer(monkeypatch):
    """As Ctrl+C does while the engine works: the request is carried out, and its answer is lost."""
    call = Handle.call

    def interrupted(*args, **arguments):
        monkeypatch.undo()
        call(*args, **arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(Handle, "call", interrupted)


def test_a_battle_knows_of_a_round_that_was_interrupted(pack, monkeypatch):
    team = [Creature("REEDLET", 20, moves=["GRUMBLE"])]
    battle = pack.start_battle(team, team)
    interrupt_the_next_answer(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        battle.choose("random", "random")
    assert (battle.round, battle.outcome, battle.gaps) == (1, None, [])


def test_a_day_care_knows_of_a_walk_that_was_interrupted(pack, monkeypatch):
    care = pack.open_day_care([Creature("REEDLET", 5)])
    interrupt_the_next_answer(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        care.walk(300)
    assert (care.steps, care.egg_waiting, len(care.party), care.slots) == (300, False, 1, [None, None])


def test_a_day_care_refuses_to_be_copied(pack):
    with pytest.raises(TypeError, match="save"):
        copy.copy(pack.open_day_care([Creature("REEDLET", 5)]))


def test_a_rollout_from_the_middle_of_a_round_keeps_the_foes_policy(pack):
    party = [Creature("PIPLOVER", 5, hp=hp, moves=["GRUMBLE"], status="POISON") for hp in (1, 9, 9)]
    battle = pack.start_battle(party, party)
    battle.choose([Choice(move="GRUMBLE")], "greedy")
    rollout = battle.rollout()
    battle.send(1)
    rollout.send(1)
    assert (rollout.replacement, rollout.view()) == (None, battle.view())
