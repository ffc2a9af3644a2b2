"""The shapes that the players' view is made of. They are the GM's own, with blanks where the secrets were."""

from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from ledger.model.combatant import Combatant, Hands, Sheet

UNHARMED = "unharmed"
"""The reason that players get for harm that did nothing. It does not say what would have worked."""

S = TypeVar("S", bound=Struct)


class Outline(Sheet, frozen=True):
    """A foe's sheet as players know it: only its name, side, player and seen attacks. The figures are placeholders."""

    brawn: int = 1
    finesse: int = 1


class OutlineWithHp(Outline, frozen=True):
    """An Outline whose `max_hp` is true, as are its bearer's hit points, because the GM shows foes' figures."""


SOMETHING = Combatant("?", 0, Outline("something", side=""), Hands(), 1)
"""Stands for anyone who is not known, so that two of them cannot be told apart."""


def has_figures(*group: Combatant) -> bool:
    """Return True if none of them has been cut down to an Outline."""
    return not any(isinstance(one.sheet, Outline) for one in group)


def has_hp(one: Combatant) -> bool:
    """Return True if their hit points are the true ones, and not placeholders."""
    return has_figures(one) or isinstance(one.sheet, OutlineWithHp)


def only(value: S, names: str = "", **changed: Any) -> S:
    """Return a copy with only the named fields and those in `changed`. A new field is thus hidden until it is named."""
    kept = {name: getattr(value, name) for name in names.split()}
    blank: S = _blank(value.__class__)
    return replace(blank, **kept, **changed)


@cache
def _blank(kind: Any) -> Any:
    return kind(**{field.name: None for field in fields(kind) if field.required})
