import copy
import pickle

import pytest

from rulepack import (
    BadRequestError,
    BadSaveError,
    Choice,
    Creature,
    Growth,
    IllegalChoiceError,
    OutOfTurnError,
    RulepackError,
    Team,
    commands,
)


def finish(battle):
    events = []
    while battle.outcome is None:
        events += battle.choose("greedy", "random")
    return events


def test_a_battle_has_the_events_of_the_command(pack):
    battle = pack.start_battle("Osric", Team(trainer="Wren"), seed=7)
    texts = [event["text"] for event in battle.events() + finish(battle) if "text" in event]
    lineup = {"first": "Osric", "second": "Wren"}
    watched = commands.battle_watch(pack, lineup=lineup, seed=7, policy=["greedy", "random"])
    assert texts == [event["text"] for played in watched["log"] for event in played["events"] if "text" in event]
    assert battle.outcome == "win"
    assert battle.gaps == []


def test_a_wild_battle_offers_the_bag_and_gives_experience(pack):
    own = Creature("REEDLET", 15, hp=30, moves=["DART"])
    battle = pack.start_battle([own], [Creature("SEDGEHOG", 40, hp=1)], kind="wild", growth=Growth())
    assert battle.choices(0, ["POTION"]) == [[Choice(move="DART"), Choice(run=True), Choice(item="POTION", on=0)]]
    assert battle.menus(0)[0]["moves"][0]["id"] == "DART"
    battle.choose([Choice(move="DART")], "random")
    results = battle.results()
    assert results.outcome == "win"
    assert results.sides[0][0].evolution.creature.species == "SEDGEHOG"
    with pytest.raises(OutOfTurnError):
        battle.choose("random", "random")


def test_the_player_sends_a_replacement(pack):
    battle = pack.start_battle("Wren", "Alder", seed=1)
    while battle.replacement is None:
        battle.choose([battle.choices(0)[0][0]], "greedy")
    assert battle.replacement == (0, [1, 2])
    assert battle.choices(0) == []
    battle.send(2)
    assert battle.view().sides[0].active[0].party == 2
    with pytest.raises(OutOfTurnError):
        battle.send(1)


def test_a_policy_plays_a_partner(pack):
    own = Team([Creature("SEDGEHOG", 100, moves=["NUDGE"])], partners=[Team(trainer="Alder")])
    battle = pack.start_battle(own, Team(trainer="Wren", partners=[Team(trainer="Osric")]))
    assert [(it.party, it.positions) for it in battle.view().sides[0].trainers] == [([0], [0]), ([1, 2, 3], [2])]
    while battle.outcome is None:
        battle.choose([Choice(move="NUDGE")], "greedy", partners="greedy")
    assert [member.trainer for member in battle.results().sides[1]] == [0, 0, 0, 1, 1, 1]


def test_a_save_and_a_clone_have_the_same_future_and_a_seed_another(pack):
    battle = pack.start_battle("Sable", "Alder", seed=7)
    battle.choose("greedy", "random")
    same = [pack.restore_battle(battle.save()), battle.clone(), copy.deepcopy(battle)]
    other = battle.clone(seed=1)
    events = finish(battle)
    assert [finish(it) for it in same] == [events] * 3
    assert finish(other) != events
    with pytest.raises(BadSaveError):
        pack.restore_battle(battle.save()[:-5])


def test_a_side_sees_only_its_part(pack):
    battle = pack.start_battle("Osric", "Wren")
    assert "MUDGRUB" in str(battle.events())
    assert "MUDGRUB" not in str([battle.seen_by(0), battle.events(seen_by=0)])
    assert battle.seen_by(0)["foe"]["members"] == 3


def test_a_quiet_battle_can_start_from_a_situation(pack):
    situation = {"weather": "Rain", "sides": [{"active": [{"stages": {"SPEED": 2}}]}, {}]}
    battle = pack.start_battle("Sable", "Alder", situation=situation, quiet=True)
    view = battle.view()
    assert (view.weather, view.sides[0].active[0].stages) == ("Rain", {"SPEED": 2})
    assert battle.choose("random", "random", quiet=True) == []
    assert battle.round == 1


def test_a_refused_choice_changes_nothing(pack):
    battle = pack.start_battle("Osric", "Wren")
    before = battle.save()
    with pytest.raises(IllegalChoiceError) as caught:
        battle.choose("random", [Choice(run=True)])
    assert caught.value.details["position"] == 1
    with pytest.raises(BadRequestError):
        battle.choose("clever", "random")
    assert battle.save() == before


def test_a_battle_is_closed_once_nothing_uses_it(pack):
    battle = pack.start_battle("Osric", "Wren")
    handle = battle._handle.argument
    assert pack._session.call("view", **handle)["outcome"] is None
    del battle
    with pytest.raises(RulepackError) as caught:
        pack._session.call("view", **handle)
    assert caught.value.code == "bad_handle"


@pytest.mark.parametrize(
    ("choice", "written"),
    [
        (Choice(switch=0), {"switch": 0}),
        (Choice(move="DART", target=0, option="mega"), {"move": "DART", "target": 0, "mega": True}),
        (Choice(item="ETHER", on=0, on_move="DART"), {"item": "ETHER", "on": 0, "onMove": "DART"}),
    ],
)
def test_a_choice_is_written_as_in_the_protocol(choice, written):
    assert choice.to_json() == written
    assert {Choice.from_json(written), pickle.loads(pickle.dumps(choice))} == {choice}
