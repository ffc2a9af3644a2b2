"""Reads dice as the table calls them out: faces, totals and outcomes."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.dice_supply import Ask, Called, DiceSupply, Outcome, Total, Typed
from ledger.core.rolls import Rolled
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.readers.words.matching import pick
from ledger.readers.words.values import DASHES

_OUTCOMES = {"hit": True, "pass": True, "miss": False, "fail": False}
_NUMBER = re.compile(r"([=t]?)(-?[0-9]{1,9})")


def called(text: str) -> Called:
    """Read one face (17), total (=5) or outcome (hit). An underscore gives None, for a die that Affray is to roll."""
    word = text.strip().lower().translate(DASHES)
    if word == "000":
        return 1000  # A 0 or a 00 waits to see which die it is for, but only a d1000 shows this.
    if found := _NUMBER.fullmatch(word):
        return Total(int(found[2])) if found[1] else int(found[2])
    if word in _OUTCOMES:
        return Outcome(word, _OUTCOMES[word])
    if word == "_":
        return None
    if re.fullmatch(r"\+[0-9]{1,9}", word):
        raise Refusal(f'"{text}" is not the face of a die.', f"For a bonus, type --mod {word[1:]}.")
    raise Refusal(
        f'"{text}" is not the face of a die.',
        "Type a face (17), a total (=5), hit, miss, pass, fail, or _ for the tool to roll. Quote a name with spaces.",
    )


def as_typed(roll: Rolled) -> list[str]:
    """Return the words that would give that roll again."""
    if roll.announced:
        return [f"={roll.total}" if roll.total is not None else "pass" if roll.outcome else "fail"]
    return [str(face.value) for face in roll.faces]


def is_called(text: str) -> bool:
    """Return True if a word that might have been a name is dice."""
    return bool(re.fullmatch(r"(?i)(?:\w+=)?(?:(?:=?-?[0-9]+|_|pass|fail),? *)+", text))


def values(text: str) -> list[Called]:
    """Read several calls that have commas or spaces between them."""
    return [called(part) for part in text.replace(",", " ").split() or [text]]


def typed(words: Iterable[str], state: State, command: GameCommand) -> list[Typed]:
    """Read the dice typed with a command, each either a bare value or PURPOSE=FACES."""
    found = []
    for word in words:
        key, _, faces = word.partition("=")
        if key and faces and not key.rstrip().endswith(","):
            key, number = _numbered(key)
            meant = _meant(key, state, command)._replace(number=number)
            found += [meant._replace(value=value) for value in values(faces)]
        else:
            found += [Typed(value) for value in values(word)]
    return [_without_exceptions(each, found) for each in found]


def _numbered(key: str) -> tuple[str, int | Literal["new"] | None]:
    """Split damage.2 or damage.new into the purpose and the roll."""
    purpose, _, suffix = key.rpartition(".")
    if purpose and suffix.lower() == "new":
        return purpose, "new"
    return (purpose, int(suffix)) if purpose and re.fullmatch("[0-9]{1,6}", suffix) else (key, None)


def _meant(key: str, state: State, command: GameCommand) -> Typed:
    """Return the roll that a key names, as yet with no value."""
    if named := command.roll_named(key, state):
        return named
    purposes = sorted({purpose for kind in GameCommand.__subclasses__() for purpose in kind.rolls})
    return Typed(None, pick(key, [*((word, word) for word in purposes), ("dmg", "damage")], "roll"))


def _without_exceptions(shared: Typed, everything: list[Typed]) -> Typed:
    """Leave out of a group's value those who have their own. In -d foes=3 -d ogre=5, the ogre has no part in the 3."""
    if shared.group is None:
        return shared
    named = (each.group or {each.roller} for each in everything)
    return shared._replace(group=shared.group.difference(*(few for few in named if len(few) < len(shared.group))))


def check_against(called: list[Called], ask: Ask) -> None:
    """Refuse an answer that the roll could not take, so that its question can be asked again."""
    supply = DiceSupply(
        "", [Typed(value) for value in called], tool=lambda roll, die, sides: 1, holds_back=lambda ask: False
    )
    supply.roll(replace(ask, takes_bare=lambda value: True))
    if supply.unused:
        raise Refusal(f"That is more than {ask} takes.", "Answer for that roll alone.")
