"""A character's sheet as a form. The same one makes an `add` for a newcomer, and a `set` for anyone else."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.core.games import ruleset_of
from ledger.grammar.forms import Field
from ledger.model.combatant import PARTY, XP, Combatant, Hands, Item, Sheet
from ledger.model.rulebook import Rulebook
from ledger.readers.words.splitting import line_of

_PLUSES = (0, 1, 2, 3)
_NOBODY = Combatant("", 0, Sheet(""), Hands(), 0)


class SheetForm(NamedTuple):
    """The start of a line, and the fields that complete it."""

    start: str
    rows: dict[str, dict[str, Field]]
    """The fields by heading, and then by label."""


def new_character(rules: Rulebook) -> SheetForm:
    """Return the form that adds a character to the party."""
    rows = _rows(rules, None)

    def as_option(field: Field) -> Field:
        prefix = "" if field.name == "name" else f"--{field.name.replace('_', '-')}"
        return field._replace(prefix=prefix, value="")

    options = {heading: {label: as_option(each) for label, each in row.items()} for heading, row in rows.items()}
    return SheetForm(f"add --side {PARTY}", options)


def revision(rules: Rulebook, one: Combatant) -> SheetForm:
    """Return the form that changes a character's sheet."""
    rows = {
        heading: {label: each._replace(prefix=f"{each.name}=") for label, each in row.items()}
        for heading, row in _rows(rules, one).items()
    }
    return SheetForm(line_of(["set", one.name]), rows)


def _rows(rules: Rulebook, character: Combatant | None) -> dict[str, dict[str, Field]]:
    """Return the fields of a character's sheet, or of a newcomer's if there is no character.

    A text field's `help` says what holds if it is left empty.
    """
    one, ruleset = character or _NOBODY, ruleset_of(rules)
    sheet, hands = one.sheet, one.hands
    who = {"Name": Field("name", required=True, value=sheet.name), "Player": _text("played_by", sheet.player)}
    if character:
        figures = {"Hit points": _text("hp", one.hp), "Max hp": _text("max_hp", sheet.max_hp)}
    else:
        figures = {"Hit points": Field("hp", help="rolled" if ruleset.rolls_hit_points() else "")}
    figures["XP so far"] = _text("earned", one.tallies.get(XP, 0), "0")
    figures["Morale"] = _text("morale", sheet.morale, "none")
    arms = {
        "Armour": _gear("armor", rules.armor, sheet.armor),
        "Weapon": _gear("wield", sorted(rules.weapons), hands.main),
        "Off hand": _gear("offhand", [*rules.offhand, *sorted(rules.weapons)], hands.offhand),
    }
    if not character:
        arms["Also carries"] = Field("carry", "one", choices=("", *sorted(rules.weapons)))
    dice = "table" if sheet.own_dice else "tool"
    others = {
        "Hireling, for part of a share": _switch("hireling", sheet.hireling),
        "Dice rolled by the": Field("dice", "one", choices=("tool", "table"), value=dice),
    }
    usual = ruleset.ability_scores(_NOBODY.sheet)
    scores = {
        label: _text(label.lower(), score or None, str(usual[label] or ""))
        for label, score in ruleset.ability_scores(sheet).items()
    }
    training = ", ".join(f"{kind}={rank}" for kind, rank in sheet.training.items())
    for row, label, field in (
        (who, "Class", Field("class", "one", choices=("", *ruleset.classes()), value=sheet.class_name or "")),
        (who, "Level", _text("level", sheet.level if sheet.class_name else None, "1")),
        (figures, "AC", Field("ac", help="stated" if sheet.ac_adjustment else "by gear")),
        (figures, "Save bonus", _text("save_mod", sheet.save_mod, "0")),
        (others, "Helmet", _switch("helm", sheet.helm)),
        (others, "Training", _text("training", training)),
    ):
        if field.name in ruleset.sheet_fields:
            row[label] = field
    return {"Who": who, "Abilities": scores, "Figures": figures, "Arms": arms, "Also": others}


def _text(name: str, value: object, otherwise: str = "") -> Field:
    return Field(name, value="" if value is None else str(value), help=otherwise)


def _switch(name: str, is_on: bool) -> Field:
    return Field(name, "switch", value="yes" if is_on else "")


def _gear(name: str, plain: Iterable[str], had: Item | None) -> Field:
    """Return a choice of gear. Magic versions of what they have come first, since it may turn out to be magic."""
    alike = [str(Item(had.name, plus, had.silver)) for plus in (had.plus, *_PLUSES)] if had else []
    return Field(name, "one", choices=tuple(dict.fromkeys(["", *alike, *plain])), value=str(had or ""))
