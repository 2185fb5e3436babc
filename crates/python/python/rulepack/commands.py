"""The rest of the protocol, as functions.

Each takes the arguments of its operation by name, and gives the JSON that its command prints. `docs/protocol.md` lists
them, and `schemas(of="damage")` describes one. Write `with_` for `with`.

    commands.damage(pack, attacker="REEDLET", move="NUDGE", defender="PIPLOVER")

The pack is a `Pack`, a `Project`, or a source that is loaded for this one call and may have errors. `progress` is called
with the work done and the total. Ctrl+C stops a long call, and so does an exception in `progress`.
"""

from collections.abc import Mapping
from typing import Protocol

from ._pack import Pack
from ._project import Project
from ._record import Json
from ._session import Progress, Session
from ._sources import Source


class _OnPack(Protocol):
    def __call__(
        self, pack: Pack | Project | Source, /, *, progress: Progress | None = None, **arguments: object
    ) -> Json: ...


class _Alone(Protocol):
    def __call__(self, *, progress: Progress | None = None, **arguments: object) -> Json: ...


def _on_pack(op: str) -> _OnPack:
    def command(pack: Pack | Project | Source, /, *, progress: Progress | None = None, **arguments: object) -> Json:
        if isinstance(pack, Pack | Project):
            return _run(pack._session, op, {**arguments, **pack._handle.argument}, progress)
        return _run(Session("en"), op, {**arguments, "source": pack}, progress)

    _label(command, op)
    return command


def _alone(op: str) -> _Alone:
    def command(*, progress: Progress | None = None, **arguments: object) -> Json:
        return _run(Session("en"), op, arguments, progress)

    _label(command, op)
    return command


def _run(session: Session, op: str, arguments: Mapping[str, object], progress: Progress | None) -> Json:
    # A word that Python reserves is written with `_` after it.
    return session.call_watched(op, {name.removesuffix("_"): value for name, value in arguments.items()}, progress)


def _label(command: object, op: str) -> None:
    """Names a function for `help` and for `pickle`."""
    for attribute in ("__name__", "__qualname__"):
        setattr(command, attribute, op)
    command.__doc__ = f"The operation `{op}` of the protocol."


# Checking and looking up
check = _on_pack("check")
explain = _alone("explain")
show = _on_pack("show")
diff = _on_pack("diff")
export = _on_pack("export")

# The whole game
where = _on_pack("where")
learners = _on_pack("learners")
uses = _on_pack("uses")
unobtainable = _on_pack("unobtainable")
unused = _on_pack("unused")
dex = _on_pack("dex")
dex_index = _on_pack("dex_index")
dex_entry = _on_pack("dex_entry")
dex_values = _on_pack("dex_values")
records = _on_pack("records")
pictures = _on_pack("pictures")

# Changing a game. None of these writes a file.
rename_record = _on_pack("rename_record")
upgrade = _on_pack("upgrade")
export_pbs = _on_pack("export_pbs")
sheet_export = _on_pack("sheet_export")
sheet_import = _on_pack("sheet_import")
team_export = _on_pack("team_export")
team_import = _on_pack("team_import")
set_value = _on_pack("set_value")

# Battles
battle_trainers = _on_pack("battle_trainers")
battle_watch = _on_pack("battle_watch")
battle_play = _on_pack("battle_play")
battle_run = _on_pack("battle_run")
members = _on_pack("members")

# The lab
damage = _on_pack("damage")
sim = _on_pack("sim")
sim_merge = _alone("sim_merge")
tournament = _on_pack("tournament")
difficulty = _on_pack("difficulty")
rank = _on_pack("rank")
lab_part = _on_pack("lab_part")
lab_report = _on_pack("lab_report")

# Breeding and troops
breed_odds = _on_pack("breed_odds")
breed_egg = _on_pack("breed_egg")
breed_partners = _on_pack("breed_partners")
breed_chain = _on_pack("breed_chain")
breed_chain_worded = _on_pack("breed_chain_worded")
daycare_walk = _on_pack("daycare_walk")
daycare_play = _on_pack("daycare_play")
daycare_run = _on_pack("daycare_run")
troops_hit = _on_pack("troops_hit")
troops_table = _on_pack("troops_table")
troops_show = _on_pack("troops_show")
troops_counters = _on_pack("troops_counters")
troops_fight = _on_pack("troops_fight")
troops_report = _on_pack("troops_report")
troops_overview = _on_pack("troops_overview")

# A pack's own rules
coverage = _on_pack("coverage")
test = _on_pack("test")
demo = _alone("demo")
new = _alone("new")
rules_list = _alone("rules_list")
rules_show = _on_pack("rules_show")
rules_eject = _alone("rules_eject")

# The editor
complete = _on_pack("complete")
hover = _on_pack("hover")
definition = _on_pack("definition")
references = _on_pack("references")
rename = _on_pack("rename")
code_actions = _on_pack("code_actions")

# The protocol itself
hello = _alone("hello")
schemas = _alone("schemas")
