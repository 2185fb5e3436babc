import pytest

from rulepack import Aura, Hit, InvalidInputError, Unit, commands


def test_a_mustered_unit_has_its_opening_state(pack):
    assert pack.troops.muster("REAVER") == Unit("REAVER", hp=440, conditions=["Rushing"], values={"Rushing.turns": 50})


def test_a_live_hit_deals_what_the_command_says(pack):
    target = pack.troops.muster("CRAGHAWK")
    batch = pack.troops.resolve([Unit("HARPOONER"), target], [Hit(0, 1)])
    damage = commands.troops_hit(pack, attacker="HARPOONER", defender="CRAGHAWK")["damage"]
    assert batch.hits[0].damage == pytest.approx(damage)
    assert batch.units[1].hp == pytest.approx(target.hp - damage)


def test_hits_land_in_order_and_units_keep_their_auras(pack):
    guard = Unit("DOCKGUARD", hp=1, auras=[Aura("BELLRINGER", 6)])
    batch = pack.troops.resolve([Unit("REAVER"), guard], [Hit(0, 1, attack="Spell", damage=35), Hit(0, 1)], seed=4)
    assert [hit.result for hit in batch.hits] == ["killed", "already_dead"]
    assert batch.units[1].auras == guard.auras


def test_a_bad_hit_is_placed(pack):
    with pytest.raises(InvalidInputError, match=r"hits\[0\]"):
        pack.troops.resolve([Unit("REAVER")], [Hit(0, 1)])
