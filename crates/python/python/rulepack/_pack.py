"""A loaded pack, from which all else starts."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from ._battle import Battle
from ._battle_records import Growth, Team, Trainer
from ._creature_records import Creature
from ._creatures import Creatures
from ._day_care import DayCare, Player
from ._errors import BadSaveError
from ._record import Json
from ._session import Handle, Lang, Session, stated
from ._sources import Source
from ._troops import Troops

Side: TypeAlias = Team | Sequence[Creature] | str

_OTHER_KIND_OF_SAVE = {
    "en": "this save holds something else; open it with `{method}`",
    "es": "esta partida contiene otra cosa; ábrela con `{method}`",
}


class Pack:
    """A pack that is fit to play. Any thread may use it, and their calls take turns."""

    def __init__(
        self,
        source: Source,
        *,
        rules: Sequence[str] | None = None,
        mods: Sequence[Source] = (),
        allow_errors: bool = False,
        lang: Lang = "en",
    ) -> None:
        """Loads a folder, a built-in pack or files in memory.

        `rules` go under it, in place of its `Extends` line, and `mods` go over it. With `allow_errors`, it may have
        errors as long as its rules compile. Sentences and errors are in `lang`.
        """
        self._session = Session(lang)
        self._summary = self._session.call("load", source=source, rules=rules, mods=mods, allow_errors=allow_errors)
        self._handle = Handle(self._session, "pack", self._summary)
        self.creatures = Creatures(self._handle)
        self.troops = Troops(self._handle)

    @property
    def layers(self) -> list[str]:
        """The names of its rule sets, itself and its mods, from the bottom up."""
        return list(self._summary["layers"])

    @property
    def fingerprint(self) -> str:
        """A hash of its data and rules."""
        return str(self._summary["fingerprint"])

    @property
    def diagnostics(self) -> list[Json]:
        """The errors and warnings of loading."""
        return list(self._summary["diagnostics"])

    def reload(
        self, source: Source | None = None, *, rules: Sequence[str] | None = None, mods: Sequence[Source] | None = None
    ) -> None:
        """Reads its folders again, and keeps each argument that is not given. If that raises, the old rules stay."""
        self._summary = self._handle.call("reload", source=source, rules=rules, mods=mods)

    def compile(self) -> bool:
        """Lets the policies and quiet steps of later battles use machine code. Gives whether they can."""
        return bool(self._handle.call("compile")["machine_code"])

    def names(self, kind: str, ids: Sequence[str], *, language: str | None = None) -> list[str]:
        """What players call these IDs of a kind, such as `Move`. A `language` is one that the pack adds."""
        return list(self._handle.call("names", kind=kind, ids=ids, language=language)["names"])

    def trainers(self) -> list[Trainer]:
        """Its trainers that have a team."""
        return [Trainer.from_json(trainer) for trainer in self._handle.call("trainers")["trainers"]]

    def start_battle(
        self,
        first: Side,
        second: Side,
        *,
        seed: int = 0,
        kind: Literal["trainer", "wild"] = "trainer",
        size: int = 1,
        rules: Sequence[str] = (),
        weather: str | None = None,
        terrain: str | None = None,
        environment: str | None = None,
        growth: Growth | None = None,
        situation: Json | None = None,
        quiet: bool = False,
    ) -> Battle:
        """Sends out the leads. A side is a team, a list of creatures or a trainer's name; the first is the player's.

        `size` is the slots of a side, and `rules` are battle rules. A `situation` starts it in the middle.
        """
        setup = stated(
            sides=[_team(first), _team(second)],
            kind=kind,
            size=size,
            rules=rules,
            weather=weather,
            terrain=terrain,
            environment=environment,
            growth=growth,
        )
        step = self._handle.call("start", setup=setup, seed=seed, situation=situation, quiet=quiet)
        return Battle(self._session, step)

    def open_day_care(
        self,
        party: Sequence[Creature] = (),
        *,
        seed: int = 0,
        player: Player | None = None,
        gain_exp: bool | None = None,
        share_egg_moves: bool | None = None,
    ) -> DayCare:
        """Opens an empty day care. The pack decides each setting that is not given."""
        settings = stated(gain_exp=gain_exp, share_egg_moves=share_egg_moves)
        state = self._handle.call("open_day_care", party=party, seed=seed, player=player, settings=settings)
        return DayCare(self._session, state)

    def restore_battle(self, save: str, *, migrate: bool = False) -> Battle:
        """Goes on from `Battle.save`. With `migrate`, it does so even if something that it uses has changed."""
        restored = self._restore(save, migrate)
        if not isinstance(restored, Battle):
            raise self._other_kind_of_save("restore_day_care")
        return restored

    def restore_day_care(self, save: str, *, migrate: bool = False) -> DayCare:
        """Goes on from `DayCare.save`. With `migrate`, it does so even if something that it uses has changed."""
        restored = self._restore(save, migrate)
        if not isinstance(restored, DayCare):
            raise self._other_kind_of_save("restore_battle")
        return restored

    def _restore(self, save: str, migrate: bool) -> Battle | DayCare:
        opened = self._handle.call("restore", save=save, migrate=migrate)
        return Battle(self._session, opened) if "battle" in opened else DayCare(self._session, opened)

    def _other_kind_of_save(self, method: str) -> BadSaveError:
        message = _OTHER_KIND_OF_SAVE[self._session.lang].format(method=method)
        return BadSaveError({"code": "bad_save", "message": message})


def _team(side: Side) -> Team | Json:
    if isinstance(side, Team):
        return side
    return {"trainer": side} if isinstance(side, str) else {"party": side}
