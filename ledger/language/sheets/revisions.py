"""Reads the fields of a `set` command."""

from collections.abc import Iterable
from contextlib import suppress

from ledger.language.sheets.sheet_fields import SheetDraft, field_named
from ledger.language.words import values
from ledger.language.words.names import RollCall
from ledger.model.combatant import Combatant, Hands, Sheet
from ledger.model.commands import HpChange, Reveal, Set
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.model.value import Id


def read_set(state: State, who: tuple[Id, ...], pairs: Iterable[str]) -> Set:
    """Return the command for some FIELD=VALUE pairs. A change to hit points applies after any new figure for them."""
    draft, changes = SheetDraft(state), dict[str, HpChange]()
    for text in pairs:
        key, value = values.pair(text, "hp=12")
        field, sign = field_named(key), value[:1].translate(values.DASHES)
        if field not in ("hp", "max_hp") or sign not in ("+", "-"):
            draft.take(field, value)
        elif (field, sign) == ("hp", "-"):
            raise Refusal(
                f"hp cannot be {value}, which might mean a loss or a total below 0.",
                f"For a loss, type `hurt NAME {value[1:]}`. Nobody goes lower than hp=0.",
            )
        elif field in changes:
            raise Refusal(f"{field} is changed twice.", f"Give one sum, such as {field}=+1d8+1.")
        else:
            changes[field] = HpChange(values.amount(value[1:], f"A change to {field}"), loss=sign == "-")
    return Set(who, draft.done(), changes.get("hp"), changes.get("max_hp"))


def read_reveal(state: State, names: str, pairs: Iterable[str]) -> Reveal | None:
    """Return the command for `secret=no` on those who have left the stage, or None for any other `set`.

    A name that has been used more than once means its latest bearer.
    """
    latest = {name: who for who, name in state.secrets.names.items() if who not in state.cast}
    gone = [Combatant(who, 0, Sheet(name, side=""), Hands(), 0) for name, who in latest.items()]
    with suppress(Refusal):
        if read_set(state, (), pairs) == read_set(state, (), ["secret=no"]):
            return Reveal(RollCall(gone).many(names))
    return None
