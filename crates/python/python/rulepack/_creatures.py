"""Making, reading and changing a creature outside battle."""

from typing import Literal

from ._creature_records import Change, Creature, Encounter, GameState, Sheet
from ._record import Json
from ._session import Handle


class Creatures:
    """A pack's rules for creatures, as `Pack.creatures`. Each method gives a new record, and leaves yours alone."""

    def __init__(self, pack: Handle) -> None:
        self._pack = pack

    def make(
        self,
        creature: Creature,
        origin: Literal["gift", "wild", "egg"] = "gift",
        *,
        game: GameState | None = None,
        seed: int = 0,
    ) -> Creature:
        """Rolls what `creature` leaves out. The same seed gives the same creature, so give another each time."""
        made = self._pack.call("creature_make", creature=creature, origin=origin, game=game, seed=seed)
        return Creature.from_json(made["creature"])

    def encounter(
        self, map: int, encounter_type: str, *, version: int = 0, game: GameState | None = None, seed: int = 0
    ) -> Encounter:
        """Rolls a wild creature from a map's tables."""
        habitat = {"map": map, "encounter_type": encounter_type, "version": version}
        return Encounter.from_json(self._pack.call("creature_encounter", habitat=habitat, game=game, seed=seed))

    def read(self, creature: Creature) -> Sheet:
        """Its stats, and its way to the next level."""
        return Sheet.from_json(self._pack.call("creature_read", creature=creature))

    def change(self, creature: Creature, action: str | Json, *, game: GameState | None = None, seed: int = 0) -> Change:
        """Does any `action` of the protocol. Only a pack's own rules would use the seed."""
        changed = self._pack.call("creature_change", creature=creature, action=action, game=game, seed=seed)
        return Change.from_json(changed)

    def use_item(
        self,
        creature: Creature,
        item: str,
        *,
        on_move: str | None = None,
        choice: int | None = None,
        game: GameState | None = None,
    ) -> Change:
        """Uses an item. `on_move` is the move that it works on, or that a machine's move takes the place of.

        `choice` answers an item that asks, as one that offers several forms does.
        """
        return self.change(creature, {"use_item": {"item": item, "on_move": on_move, "choice": choice}}, game=game)

    def learn(self, creature: Creature, move: str, *, forget: str | None = None, if_able: bool = False) -> Change:
        """Teaches a move. With `if_able`, its species must be able to learn it, as at a tutor."""
        return self.change(creature, {"learn": {"move": move, "forget": forget, "if_able": if_able}})

    def forget(self, creature: Creature, move: str) -> Change:
        """Removes a move, unless it is the last."""
        return self.change(creature, {"forget": move})

    def gain_exp(self, creature: Creature, amount: int, *, game: GameState | None = None) -> Change:
        """Gives experience, with each level and move on the way."""
        return self.change(creature, {"gain_exp": amount}, game=game)

    def evolve(self, creature: Creature, *, game: GameState | None = None) -> Change:
        """Evolves it as if it had just gone up a level."""
        return self.change(creature, {"evolve": "level"}, game=game)

    def evolve_by_trade(
        self, creature: Creature, other: Creature | None = None, *, game: GameState | None = None
    ) -> Change:
        """Evolves it after a trade for `other`."""
        return self.change(creature, {"evolve": {"trade": other}}, game=game)

    def evolve_at_event(self, creature: Creature, event: int, *, game: GameState | None = None) -> Change:
        """Evolves it at the game's event of this number."""
        return self.change(creature, {"evolve": {"event": event}}, game=game)

    def heal(self, creature: Creature) -> Change:
        """Restores its HP and PP, and cures it."""
        return self.change(creature, "heal")

    def refit(self, creature: Creature) -> Change:
        """Fits a saved creature to data that has been patched since."""
        return self.change(creature, "refit")
