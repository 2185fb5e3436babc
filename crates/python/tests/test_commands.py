import signal
import threading

import pytest

from rulepack import BadRequestError, MemoryPack, Project, commands

# Only stopping it can end this in time.
ENDLESS = {"battles": 1_000_000_000, "threads": 1}

# The operations that the classes present. `hit` is the earlier name of `troops_hit`, and an exception does `cancel`.
IN_CLASSES = {
    *("load", "reload", "trainers", "names", "compile", "view", "save", "restore", "close"),
    *("start", "choices", "choose", "events", "results", "clone", "open_day_care", "visit"),
    *("creature_make", "creature_encounter", "creature_change", "creature_read", "muster", "live_hits"),
    *("open_project", "edit", "file_text", "file_changes", "file_bytes"),
    *("hit", "cancel"),
}


def test_every_operation_is_in_a_class_or_is_a_function():
    functions = {name for name, it in vars(commands).items() if f"operation `{name}`" in (it.__doc__ or "")}
    assert functions == set(commands.hello()["ops"]) - IN_CLASSES


def test_a_project_is_checked_with_its_unsaved_texts():
    file = "PBS/moves.txt"
    project = Project(MemoryPack("mine", {"pack.txt": "Format = 1\nExtends = demo\n", file: b"# \xf1\n"}))
    project.edit({file: project.text(file) + "[NUDGE]\nType = NOPE\n"})
    assert "NOPE" in str(commands.check(project))
    assert [line["status"] for line in project.changes(file)["stretches"][0]] == ["same", "added", "added"]
    assert project.to_bytes(file) == b"# \xf1\n[NUDGE]\nType = NOPE\n"
    project.edit({file: None})
    assert "NOPE" not in str(commands.check(project))


def test_a_command_takes_a_pack_or_a_source_with_errors(pack):
    assert commands.show(pack, kind="move", record="NUDGE") == commands.show("demo", kind="move", record="NUDGE")
    broken = MemoryPack("broken", {"PBS/moves.txt": "[NUDGE]\nType = NOPE\n"})
    assert "NOPE" in str(commands.check("demo", mods=[broken]))


def test_a_reserved_word_takes_an_underscore_and_a_misspelt_name_is_refused(pack):
    with pytest.raises(BadRequestError) as caught:
        commands.export_pbs(pack, with_={"dif": True})
    assert caught.value.place == "with.dif"


def test_a_long_run_reports_progress_until_the_callback_raises(pack):
    reports = []

    def stop(done, total):
        reports.append((done, total))
        raise TimeoutError

    with pytest.raises(TimeoutError):
        commands.sim(pack, progress=stop, **ENDLESS)
    assert reports == [(0, ENDLESS["battles"])]
    assert pack.names("Type", ["FLYING"]) == ["Sky"]


def test_other_threads_run_during_a_long_run_and_ctrl_c_stops_it(pack):
    # The timer fires once the run is under way, and can do so only if the run has released the GIL.
    interrupt = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    # A shell starts a background job with this signal ignored.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            commands.sim(pack, progress=lambda done, _: done or interrupt.start(), **ENDLESS)
    finally:
        signal.signal(signal.SIGINT, earlier)


def test_a_progress_function_cannot_use_the_pack_that_is_running(pack):
    with pytest.raises(RuntimeError, match="load another"):
        commands.sim(pack, progress=lambda *_: pack.names("Type", ["FLYING"]), **ENDLESS)
    assert pack.names("Type", ["FLYING"]) == ["Sky"]
