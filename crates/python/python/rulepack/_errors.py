"""The protocol's errors as exceptions."""

import json

from ._record import Json


class RulepackError(Exception):
    """A refused call, which has changed nothing. Its message is for people, and may change."""

    def __init__(self, details: Json) -> None:
        super().__init__(details)
        self.details = details
        """The whole error, as the protocol gives it."""
        self.code: str = details["code"]
        """What went wrong, as a name that never changes."""
        self.place: str | None = details.get("place")
        """The part of the protocol's request that is at fault, if that is known."""

    def __str__(self) -> str:
        return str(self.details["message"])


class BadRequestError(RulepackError, ValueError):
    """An argument is missing, unknown or of the wrong type."""


class InvalidInputError(RulepackError, ValueError):
    """A name or a number does not fit the pack, the party or the day care."""


class LoadError(RulepackError):
    """A pack could not be read, or has errors."""

    @property
    def diagnostics(self) -> list[Json]:
        """The pack's errors and warnings, if it could be read."""
        return list(self.details.get("diagnostics", []))


class IllegalChoiceError(RulepackError):
    """The rules do not allow a choice."""


class OutOfTurnError(RulepackError):
    """The battle is asking for something else, or is over."""


class RuleFaultError(RulepackError):
    """One of the pack's rules could not go on."""


class BadSaveError(RulepackError):
    """A save is damaged, cut off, from a later release, or made with other rules."""


class DayCareError(RulepackError):
    """The day care or the party is full, or no egg is waiting."""


class IsEggError(RulepackError):
    """An egg cannot be deposited, and a party of eggs cannot battle."""


_BY_CODE: dict[str, type[RulepackError]] = {
    "bad_json": BadRequestError,
    "bad_request": BadRequestError,
    "unknown_op": BadRequestError,
    "invalid_input": InvalidInputError,
    "load_failed": LoadError,
    "pack_errors": LoadError,
    "illegal_choice": IllegalChoiceError,
    "out_of_turn": OutOfTurnError,
    "rule_fault": RuleFaultError,
    "bad_save": BadSaveError,
    "day_care_full": DayCareError,
    "party_full": DayCareError,
    "no_egg": DayCareError,
    "is_egg": IsEggError,
}


def error_in(response: str) -> RulepackError:
    """The exception for a response that has an `error`."""
    details = json.loads(response)["error"]
    return _BY_CODE.get(details["code"], RulepackError)(details)
