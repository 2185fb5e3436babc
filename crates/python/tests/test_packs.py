import pickle
from importlib.metadata import version

import pytest

import rulepack
from rulepack import LoadError, MemoryPack, Pack, commands


def renamed(name):
    return MemoryPack("tweak", {"PBS/moves.txt": f"[NUDGE]\nName = {name}\n"})


def test_the_version_is_that_of_the_wheel():
    assert rulepack.__version__ == version("rulepack") == commands.hello()["version"]


def test_a_pack_lists_its_layers_trainers_and_names(pack):
    assert pack.layers[-1] == "Saltmarsh League"
    assert pack.diagnostics == []
    assert pack.names("Type", ["FLYING", "POISON"]) == ["Sky", "Venom"]
    wren = pack.trainers()[0]
    assert wren.id == "COCKLER,Wren"
    assert [member.level for member in wren.team.party] == [8, 7, 9]


def test_a_mod_is_a_folder_or_text_or_bytes(tmp_path):
    (tmp_path / "PBS").mkdir()
    (tmp_path / "PBS/moves.txt").write_text("[DART]\nName = Flecha\n")
    as_bytes = MemoryPack("bytes", {"PBS/moves.txt": "[GRUMBLE]\nName = Gruñido\n".encode()})
    pack = Pack("demo", mods=[tmp_path, renamed("Shove"), as_bytes])
    assert pack.names("Move", ["DART", "NUDGE", "GRUMBLE"]) == ["Flecha", "Shove", "Gruñido"]


def test_a_reload_that_fails_keeps_the_old_rules():
    pack = Pack("demo")
    pack.reload(mods=[renamed("Shove")])
    with pytest.raises(LoadError) as caught:
        pack.reload(mods=[MemoryPack("broken", {"PBS/moves.txt": "[NUDGE]\nType = NOPE\n"})])
    assert caught.value.code == "pack_errors"
    assert "NOPE" in caught.value.diagnostics[0]["message"]
    assert pack.names("Move", ["NUDGE"]) == ["Shove"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(LoadError, match="nowhere") as caught:
        Pack(tmp_path / "nowhere")
    assert caught.value.code == "load_failed"


def test_an_error_has_its_place_and_language_and_can_leave_a_process():
    with pytest.raises(ValueError, match="querías decir `REEDLET`") as caught:
        Pack("demo", lang="es").start_battle("Wren", [rulepack.Creature("REDLET", 5)])
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, rulepack.InvalidInputError)
    assert error.place == "setup.sides[1].party[0].species"
    assert str(error) == str(caught.value)


def test_an_unknown_language_is_refused():
    with pytest.raises(rulepack.BadRequestError, match="`fr`"):
        Pack("demo", lang="fr")
