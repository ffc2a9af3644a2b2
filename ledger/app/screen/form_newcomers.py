"""Fits the forms that describe a newcomer to the game: only its own fields, and those that it needs first."""

from ledger.core.games import ruleset_of
from ledger.grammar.forms import Field, Form
from ledger.model.combatant import PARTY
from ledger.model.state import State
from ledger.readers.sheets.sheet_fields import unused_by

DESCRIBE_A_NEWCOMER = ("add", "meet", "plan")
_OF_BOOK_MONSTERS = ("stat_line", "appearing", "as", "no_book")


def for_this_game(form: Form, state: State) -> Form:
    """Return the form without the fields that the game has no use for."""
    unused = (*unused_by(state.rules), *(() if ruleset_of(state.rules).has_book_monsters() else _OF_BOOK_MONSTERS))
    fields = [each for each in form.fields if each.name.replace("-", "_") not in unused]
    if form.command == "add":
        needed = ("name", *ruleset_of(state.rules).scores_needed())
        first = [each._replace(required=True, up_front=True) for each in fields if each.name in needed]
        fields = [*first, *(_for_adding(each, form, state) for each in fields if each.name not in needed)]
    return form._replace(fields=fields)


def _for_adding(field: Field, form: Form, state: State) -> Field:
    if field.name == "side" and not ruleset_of(state.rules).classes():
        # There is no class by which to tell a character from a foe.
        return field._replace(value=PARTY, help="")
    if field.name == "hp" and not ruleset_of(state.rules).rolls_hit_points():
        return field._replace(help="Hit points. Worked out from the scores unless given.")
    if field.name == "count" and all(each.name != "side" for each in form.fields):
        # Those who are added to a given side often come in numbers.
        return field._replace(up_front=True)
    return field
