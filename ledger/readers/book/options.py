"""Reads the options of an `add`, a `meet` or a `plan` into figures, and puts such figures on a draft sheet."""

from collections.abc import Sequence

from ledger.core.patches import as_json
from ledger.kernel.refusal import Refusal
from ledger.model.book import OptionFigures
from ledger.model.combatant import Item
from ledger.model.state import State
from ledger.readers.sheets.sheet_fields import SheetDraft
from ledger.readers.words import values
from ledger.readers.words.names import new_name

_NOT_ON_THE_SHEET = ("count", "as", "appearing", "no_book")
_FIELD_FOR = {"xp_value": "xp"}
"""A roster's XP Value is what someone is worth, even in the party."""
_RIVALS = ({"count", "appearing"}, {"ac", "aac"})
"""An option on the line takes the place of its rival in a plan."""


def read_options(state: State, options: Sequence[tuple[str, str]]) -> OptionFigures:
    """Return what the options say, given each one's name and text."""
    draft, texts = SheetDraft(state), dict(options)
    for option, text in options:
        if option not in _NOT_ON_THE_SHEET:
            draft.take(_FIELD_FOR.get(option, option), text)
    return OptionFigures(
        given=tuple(texts),
        name=new_name(texts["as"]) if "as" in texts else None,
        count=values.amount(texts["count"], "The count", least=1) if "count" in texts else None,
        sheet=as_json(draft.sheet),
        grasp=draft.grasp,
        carry=tuple(draft.carry),
        details=draft.details,
    )


def overridden(planned: OptionFigures, typed: OptionFigures) -> OptionFigures:
    """Return a plan's options with those of the `meet` line laid over them. Traits and things carried add up."""
    beaten = {option for rivals in _RIVALS if rivals.intersection(typed.given) for option in rivals}
    sheet = planned.sheet | typed.sheet
    if "traits" in sheet:
        sheet["traits"] = [*planned.sheet.get("traits", ()), *typed.sheet.get("traits", ())]
    return OptionFigures(
        given=(*(option for option in planned.given if option not in beaten), *typed.given),
        name=typed.name or planned.name,
        count=typed.count if "count" in beaten else planned.count,
        sheet=sheet,
        grasp=planned.grasp | typed.grasp,
        carry=planned.carry + typed.carry,
        details=planned.details | typed.details,
    )


def apply_options(draft: SheetDraft, options: OptionFigures) -> None:
    """Lay the options over whatever is already on the draft."""
    # A planned weapon may have left the rules since. The decider checks armour and classes, but takes anything held.
    rules = draft.state.rules
    for held in options.grasp.values():
        if isinstance(held, Item) and held.name not in (*rules.weapons, *rules.offhand):
            raise Refusal(f"These rules have no {held.name}.", "Give another with --wield or --offhand.")
    traits = list(dict.fromkeys([*draft.sheet.get("traits", ()), *options.sheet.get("traits", ())]))
    draft.sheet |= options.sheet | ({"traits": traits} if traits else {})
    draft.grasp |= options.grasp
    draft.carry += options.carry
    draft.details |= options.details
    if "side" in options.sheet:
        # The side may have come on stage since the plan was made, and is then spelt as it is there.
        draft.take("side", options.sheet["side"])
