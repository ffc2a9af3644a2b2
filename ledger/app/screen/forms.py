"""Arranges a command's form for the GM: the usual fields come first, and the usual values are a tap away."""

from ledger.core import levels
from ledger.core.presets import tables_of
from ledger.grammar.forms import Field, Form, form_of
from ledger.model.combatant import Combatant
from ledger.model.state import State
from ledger.model.tables import SUPPLIES, UNCOUNTABLE
from ledger.model.words import plural
from ledger.readers.book.spells import on_list
from ledger.readers.words.names import on_stage

_SCORES = " ".join(map(str, range(3, 19)))
_SUGGESTED = {
    "amount": "1 2 3 4 5 6 7 8 10 12 1d4 1d6 1d6+1 1d8 2d6 3d6",
    "n": "1 2 3 4 5 6 7 10 12 20",
    "turns": "1 2 3 4 6 12",
    "count": "1 2 3 4 5 6 8 10 12 1d6 2d4",
    "level": "1 2 3 4 5 6 7 8 9",
    "hp": "1 2 3 4 5 6 7 8 9 10 12 14 16 18 20",
    "gp": "10 25 50 100 250 500 1000 2500",
    "xp": "10 25 50 100 250 500",
    "times": "2 3",
    "expression": "d4 d6 d8 d10 d12 d20 d100 2d6 3d6",
    "lasts": "1_round 2_rounds 1d4_rounds 1_turn 1d4_turns 6_turns 1_day",
    "condition": "asleep prone hidden held charmed blinded poisoned burning",
    "item": " ".join([*(each if each in UNCOUNTABLE else plural(each) for each in SUPPLIES), "potion_of_healing"]),
    **dict.fromkeys(("mod", "damage-mod", "ac-mod", "save-mod"), "-4 -2 -1 +1 +2 +4"),
    **dict.fromkeys(("str", "dex", "int", "wis", "con", "cha", "brawn", "finesse", "nerve"), _SCORES),
}


def form_for(start: str, state: State) -> Form:
    """Return the form that completes a line which has been begun."""
    form = form_of(start, state)
    fields = [
        _with_suggestions(each)._replace(up_front=not each.prefix or each.name in form.usual_options)
        for each in form.fields
    ]
    names_a_caster = form.command == "cast" and [each.name for each in fields[:1]] == ["spell"]
    if names_a_caster and (spells := castable(state, on_stage(state).one(form.subject))):
        fields[0] = fields[0]._replace(choices=tuple(spells))
    return form._replace(fields=fields)


def _with_suggestions(field: Field) -> Field:
    more = (word.replace("_", " ") for word in _SUGGESTED.get(field.name, "").split())
    return field._replace(choices=tuple(dict.fromkeys([*more, *field.choices]))) if field.kind == "text" else field


def castable(state: State, one: Combatant) -> list[str]:
    """Return the names of the spells that they can cast now."""
    if one.prepared:
        return [*dict.fromkeys(one.ready)]
    slots = levels.slots_left(tables_of(state.rules), one)
    return [spell.name for spell in on_list(state, one) if slots[spell.level - 1]] if any(slots) else []
