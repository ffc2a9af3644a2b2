"""The shapes that the players' view is made of. They are the GM's own, with blanks where the secrets were."""

from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from ledger.model.combatant import Combatant, Hands, Sheet

UNHARMED = "unharmed"
"""They see that it did nothing, and not what would."""

S = TypeVar("S", bound=Struct)


class Outline(Sheet, frozen=True):
    """A sheet of which only the name and the side are true. Its figures are the same for everyone, and mean nothing."""

    brawn: int = 1
    finesse: int = 1


SOMETHING = Combatant("?", 0, Outline("something", side=""), Hands(), 1)
"""Stands for anyone who is not known, so that two of them cannot be told apart."""


def has_figures(*group: Combatant) -> bool:
    return not any(isinstance(one.sheet, Outline) for one in group)


def only(value: S, names: str = "", **changed: Any) -> S:
    """A copy with just those fields. The rest are blank, so a new field is hidden until it is named."""
    kept = {name: getattr(value, name) for name in names.split()}
    blank: S = _blank(value.__class__)
    return replace(blank, **kept, **changed)


@cache
def _blank(kind: Any) -> Any:
    return kind(**{field.name: None for field in fields(kind) if field.required})
