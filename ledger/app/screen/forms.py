"""Arranges a command's form for the GM: the usual fields come first, and what can be done is a tap away."""

from contextlib import suppress

from ledger.app.screen.form_choices import THEIR_OWN, castable, for_sale, to_wield
from ledger.app.screen.form_newcomers import DESCRIBE_A_NEWCOMER, for_this_game
from ledger.app.screen.form_people import names_people, with_people
from ledger.app.screen.trying import is_allowed
from ledger.core.phrases.sheets import with_its_style
from ledger.grammar.forms import Field, Form, form_of
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant
from ledger.model.state import State
from ledger.model.tables import SUPPLIES, UNCOUNTABLE
from ledger.model.words import normalize, plural, singular
from ledger.readers.catalogue.entries import entries
from ledger.readers.words.names import on_stage
from ledger.readers.words.splitting import line_of

_SCORES = " ".join(map(str, range(3, 19)))
_SUGGESTED = {
    "amount": "1 2 3 4 5 6 7 8 10 12 1d4 1d6 1d6+1 1d8 2d6 3d6",
    "n": "1 2 3 4 5 6 7 10 12 20",
    "turns": "1 2 3 4 6 12",
    "count": "1 2 3 4 5 6 8 10 12 1d6 2d4",
    "mark count": "1 2 3 4 5 6",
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
_ARMS = ("wield", "weapon", "offhand", "carry", "item")
_BY_OTHER_BUTTONS = ("plan line", "plan drop")


def form_for(start: str, state: State) -> Form:
    """Return the form that completes a line which has been begun."""
    form = form_of(start, state)
    subjects = _subjects(form, state)
    fields = [
        _narrowed(each, form.command, state, subjects)._replace(
            up_front=not each.prefix or each.name in form.usual_options
        )
        for each in form.fields
        if f"{form.command} {each.name}" not in _BY_OTHER_BUTTONS
    ]
    form = form._replace(fields=[each for each in fields if each.required or not each.is_empty])
    if form.command in DESCRIBE_A_NEWCOMER and state.rulebook:
        form = for_this_game(form, state)
    if form.command in ("cast", "use") and form.fields and form.fields[0].name == "targets":
        return _with_targets_if_needed(form, state)
    if form.command == "cast" and len(subjects) == 1 and form.fields[0].name == "spell":
        return _without_a_slot(form, state, subjects[0])
    return _with_the_monster_switch(form, state) if form.command == "meet" else form


def _subjects(form: Form, state: State) -> list[Combatant]:
    """Return those whom the start of the line names, if it is only names."""
    with suppress(Refusal):
        return [state.on_stage[who] for who in on_stage(state).many(form.subject)] if form.subject else []
    return []


def _narrowed(field: Field, command: str, state: State, subjects: list[Combatant]) -> Field:
    """Return the field with the choices that suit its command, and those who are named already."""
    if names_people(field, state):
        return with_people(field, command, state, subjects)
    if their_own := THEIR_OWN.get(f"{command} {field.name}"):
        people = subjects or [one for one in state.on_stage.values() if not one.dead]
        return field._replace(choices=tuple(dict.fromkeys(each for one in people for each in their_own(state, one))))
    if (command, field.name) == ("buy", "item"):
        return field._replace(choices=tuple(for_sale(state)))
    if command == "wield" and field.name in _ARMS:
        own = (name for one in subjects for name in to_wield(state, one, field.name == "offhand"))
        field = field._replace(choices=tuple(dict.fromkeys((*own, *field.choices))))
    return _with_suggestions(field, command)


def _with_suggestions(field: Field, command: str) -> Field:
    field = field._replace(choices=tuple(map(with_its_style, field.choices))) if field.name in _ARMS else field
    if field.kind != "text":
        return field
    words = _SUGGESTED.get(f"{command} {field.name}") or _SUGGESTED.get(field.name, "")
    usual = [word.replace("_", " ") for word in words.split()]
    said = {singular(word) for word in usual}
    return field._replace(choices=(*usual, *(each for each in field.choices if singular(each) not in said)))


def _with_targets_if_needed(form: Form, state: State) -> Form:
    """Return the form for a spell, a power or a thing. Its targets are required if it is refused without one."""
    targets, *others = form.fields
    aimed = (f"{form.start} {line_of([one.name])}" for one in state.on_stage.values())
    if not is_allowed(state, form.start) and any(is_allowed(state, line) for line in aimed):
        targets = targets._replace(required=True)
    elif form.command == "cast":
        targets = targets._replace(help="With none, it falls on the caster.")
    return form._replace(fields=[targets, *others])


def _without_a_slot(form: Form, state: State, caster: Combatant) -> Form:
    """Return the `cast` form, offering any spell if they have none of their own. A character then reads a scroll."""
    if castable(state, caster):
        return form
    spell, *others = form.fields
    needs_a_scroll = bool(caster.sheet.class_name or caster.prepared)
    others = [each._replace(value="yes") if each.name == "scroll" and needs_a_scroll else each for each in others]
    return form._replace(fields=[spell._replace(choices=tuple(entries(state.book, "spells"))), *others])


def _with_the_monster_switch(form: Form, state: State) -> Form:
    """Return the `meet` form, which asks whether the monster is meant only if a room has a monster's name."""
    titles = {*map(normalize, state.rooms)}
    is_in_doubt = not titles.isdisjoint(map(normalize, entries(state.book, "monsters")))
    fields = (each._replace(up_front=True) if each.name == "monster" else each for each in form.fields)
    return form._replace(fields=[each for each in fields if each.name != "monster" or is_in_doubt])
