import json
from dataclasses import fields

import pytest

from rulepack import BadRequestError, BadSaveError, Creature, DayCareError, GameState, Player, RulepackError, commands


def test_a_seed_decides_a_made_creature(pack):
    wanted = Creature("REEDLET", 5, name="Moss", custom={"met": "harbour"})
    made = pack.creatures.make(wanted, seed=7)
    assert made == pack.creatures.make(wanted, seed=7)
    assert made.ivs != pack.creatures.make(wanted, seed=8).ivs
    assert (made.name, made.exp, made.custom) == ("Moss", 135, {"met": "harbour"})
    assert wanted.exp is None
    assert pack.creatures.make(Creature("REEDLET", 1), "egg").hatch_steps == 5120


def test_the_class_has_a_field_for_each_key_of_the_record():
    schema = commands.schemas(of="creature_read")["schemas"]["creature_read"]["request"]
    keys = set(schema["$defs"]["Creature"]["properties"]) - {"pick_form", "from_trainer", "trainer_keys"}
    assert {it.name for it in fields(Creature)} - {"extra", "lacks_ability"} == keys


def test_a_record_loses_nothing_in_json():
    written = {"species": "REEDLET", "level": 5, "ability": None, "hp": 0, "ot": 0, "tera_type": "FIRE"}
    creature = Creature.from_json(written)
    assert creature == Creature("REEDLET", 5, lacks_ability=True, hp=0, ot=0, extra={"tera_type": "FIRE"})
    assert json.loads(json.dumps(creature.to_json())) == written
    assert repr(Creature("REEDLET", 5, hp=0)) == "Creature(species='REEDLET', level=5, hp=0)"


def test_a_key_that_the_pack_lacks_is_refused(pack):
    with pytest.raises(BadRequestError, match="lvl"):
        pack.start_battle([Creature("REEDLET", 5, extra={"lvl": 6})], "Wren")


def test_an_encounter_is_ready_to_battle(pack):
    met = pack.creatures.encounter(1, "Land", game=GameState(facts={"Hour": 12}), seed=2)
    assert (met.encounter_type, met.step_chance) == ("Land", 21)
    battle = pack.start_battle("Wren", [met.creature], kind="wild")
    assert battle.view().sides[1].party[0].species == met.creature.species


def test_an_item_works_or_says_why_not(pack):
    healed = pack.creatures.use_item(Creature("REEDLET", 15, hp=10), "POTION")
    assert (healed.creature.hp, healed.used_up, healed.refusal) == (30, True, None)
    assert healed.events[0].values["amount"] == 20
    assert pack.creatures.use_item(healed.creature, "WATERSTONE").refusal.id == "DoesNothingFor"
    assert pack.creatures.heal(healed.creature).creature.hp == pack.creatures.read(healed.creature).max_hp


def test_a_creature_levels_and_evolves(pack):
    young = Creature("REEDLET", 15)
    assert pack.creatures.evolve(young).refusal.id == "NoEvolutionNow"
    grown = pack.creatures.gain_exp(young, pack.creatures.read(young).exp_to_next_level)
    assert grown.levels_gained == 1
    assert grown.evolution.creature.species == "SEDGEHOG"
    assert pack.creatures.evolve(grown.creature).creature.species == "SEDGEHOG"
    assert pack.creatures.evolve_by_trade(grown.creature, young).refusal.id == "NoEvolutionNow"
    assert pack.creatures.evolve_at_event(grown.creature, 1).refusal.id == "NoEvolutionNow"


def test_a_creature_learns_and_forgets(pack):
    taught = pack.creatures.learn(Creature("REEDLET", 5, moves=["NUDGE"]), "DART").creature
    assert taught.moves == ["NUDGE", "DART"]
    assert pack.creatures.forget(taught, "NUDGE").creature.moves == ["DART"]


def test_refitting_keeps_the_level(pack):
    fitted = pack.creatures.refit(Creature("REEDLET", 5, exp=9000)).creature
    assert (fitted.level, fitted.exp) == (5, 135)


def parents():
    return [Creature("REEDLET", 5, gender=gender) for gender in ("female", "male")]


def test_a_pair_lays_an_egg_and_a_save_lays_the_same(pack):
    care = pack.open_day_care(parents(), seed=3, player=Player(id=12), gain_exp=False)
    care.deposit(0)
    care.deposit(0)
    assert care.party == []
    assert care.compatibility() > 0
    restored = pack.restore_day_care(care.save())

    events = care.walk(5000)
    assert events
    assert events == restored.walk(5000)
    assert (care.steps, care.egg_waiting) == (5000, True)
    egg = care.collect()
    assert egg == restored.collect()
    assert (egg.species, egg.hatch_steps, egg.ot) == ("REEDLET", 5120, 12)

    boarder = care.slots[1]
    assert care.withdraw(1) == boarder.fee > 0
    assert care.party == [egg, boarder.creature]
    assert care.slots[1] is None


def test_a_creature_passes_through_a_battle_and_the_day_care_whole(pack):
    made = pack.creatures.make(Creature("REEDLET", 20, name="Moss", shiny=True, ot=5, language=1, custom={"a": [1]}))
    made.hp = 9
    care = pack.open_day_care()
    care.join(pack.start_battle([made], "Wren").results().sides[0][0].creature)
    assert care.release(0) == made


def test_the_day_care_refuses_and_changes_nothing(pack):
    care = pack.open_day_care(parents())
    with pytest.raises(DayCareError) as caught:
        care.collect()
    assert caught.value.code == "no_egg"
    for member in (2, -1):
        with pytest.raises(RulepackError):
            care.release(member)
    with pytest.raises(BadSaveError, match="restore_day_care"):
        pack.restore_battle(care.save())
    assert len(care.party) == 2


def test_the_player_can_change(pack):
    care = pack.open_day_care()
    care.set_player(Player(id=77))
    care.join(Creature("REEDLET", 5))
    assert care.party[0].ot == 77
