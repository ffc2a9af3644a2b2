"""A character's sheet as a form. The same one makes an `add` for a newcomer, and a `set` for anyone else.

It has a box for each field that `set` reads. A field that `_boxes` does not lay out gets an empty one, under "More".
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from msgspec.structs import replace

from ledger.core.games import ruleset_of
from ledger.grammar.forms import Field
from ledger.model.combatant import ALLIES, FOES, PARTY, XP, Combatant, Hands, Item, Sheet, Standing, Strike, Trait
from ledger.model.money import in_coins, in_words
from ledger.model.rulebook import ASCENDING_FROM, Rulebook
from ledger.model.state import State
from ledger.readers.sheets.sheet_fields import fields_used_by
from ledger.readers.words.splitting import line_of

_PLUSES = (0, 1, 2, 3)
_NOBODY = Combatant("", 0, Sheet(""), Hands(), 0)
_MORE = "More"


class SheetForm(NamedTuple):
    """The start of a line, and the fields that complete it."""

    start: str
    rows: dict[str, dict[str, Field]]
    """The fields by heading, and then by label. A text field's `help` says what holds if it is left empty."""
    more: dict[str, Field]
    """The fields that a character seldom needs, by label."""


class _Box(NamedTuple):
    heading: str
    label: str
    field: Field


def new_character(state: State) -> SheetForm:
    """Return the form that adds a character to the party."""
    rows: dict[str, dict[str, Field]] = {}
    for heading, label, field in _boxes_in_use(state, _NOBODY):
        if heading == _MORE or field.name == "max_hp":
            continue
        prefix = "" if field.name == "name" else f"--{field.name.replace('_', '-')}"
        otherwise = "rolled" if field.name == "hp" and ruleset_of(state.rules).rolls_hit_points() else field.help
        rows.setdefault(heading, {})[label] = field._replace(prefix=prefix, value="", help=otherwise)
    return SheetForm(f"add --side {PARTY}", rows, {})


def revision(state: State, one: Combatant) -> SheetForm:
    """Return the form that changes a character's sheet."""
    rows: dict[str, dict[str, Field]] = {}
    for heading, label, field in _boxes_in_use(state, one):
        rows.setdefault(heading, {})[label] = field._replace(prefix=f"{field.name}=")
    more = rows.pop(_MORE)
    return SheetForm(line_of(["set", one.name]), rows, more)


def _boxes_in_use(state: State, one: Combatant) -> list[_Box]:
    """Return a box for each field that `set` takes under these rules."""
    used = fields_used_by(state.rules)
    boxes = {box.field.name: box for box in _boxes(state, one) if box.field.name in used}
    plain = [_Box(_MORE, name.replace("_", " ").capitalize(), Field(name)) for name in used if name not in boxes]
    return [*boxes.values(), *plain]


def _boxes(state: State, one: Combatant) -> Iterator[_Box]:
    """Yield the boxes of every game's sheet, in order, each holding what the character has now."""
    rules = state.rules
    ruleset, sheet, hands = ruleset_of(rules), one.sheet, one.hands
    usual = ruleset.ability_scores(_NOBODY.sheet)
    descending, ascending = _armor_classes(rules, one)
    save_as = sheet.save_as and f"{sheet.save_as.class_name} {sheet.save_as.level}"
    share = "usual" if sheet.share is None else f"{sheet.share}%"
    traits = get_args(Trait)
    layout = {
        "Who": {
            "Name": Field("name", required=True, value=sheet.name),
            "Player": _text("played_by", sheet.player),
            "Class": _choice("class", ["", *ruleset.classes()], sheet.class_name or ""),
            "Level": _text("level", sheet.level if sheet.class_name else None, "1"),
        },
        "Abilities": {
            label: _text(label.lower(), score or None, str(usual[label] or ""))
            for label, score in ruleset.ability_scores(sheet).items()
        },
        "Figures": {
            "Hit points": _text("hp", one.hp),
            "Max hp": _text("max_hp", sheet.max_hp),
            "AC": descending,
            "XP so far": _text("earned", one.tallies.get(XP, 0), "0"),
            "Morale": _text("morale", sheet.morale, "none"),
            "Save bonus": _text("save_mod", sheet.save_mod, "0"),
        },
        "Arms": {
            "Armour": _gear("armor", rules.armor, sheet.armor),
            "Weapon": _gear("wield", sorted(rules.weapons), hands.main),
            "Off hand": _gear("offhand", [*rules.offhand, *sorted(rules.weapons)], hands.offhand),
            "Add a spare": _choice("carry", ["", *sorted(rules.weapons)], ""),
        },
        "Also": {
            "Hireling, for part of a share": _switch("hireling", sheet.hireling),
            "Helmet": _switch("helm", sheet.helm),
            "Dice rolled by the": _choice("dice", ["tool", "table"], "table" if sheet.own_dice else "tool"),
            "Training": _text("training", ", ".join(f"{kind}={rank}" for kind, rank in sheet.training.items())),
        },
        _MORE: {
            "Employer": _employer(state, one),
            "Wage a day": _text("wage", in_words(in_coins(sheet.wage)) if sheet.wage else None, "none"),
            "Share of treasure": _choice("share", [share, "usual", "none", "quarter", "half", "full"], share),
            "State": _choice("state", get_args(Standing), one.standing),
            "Side": _choice("side", [sheet.side, PARTY, ALLIES, FOES], sheet.side),
            "Hands on the weapon": _choice("grip", ["one", "two"], "two" if hands.two_hands else "one"),
            "Own damage dice": _text("damage", _own_damage(one)),
            "Ascending AC": ascending,
            "THAC0": _text("thac0", sheet.thac0, "by the table"),
            "Hit dice, if no class": _text("hd", sheet.hit_dice),
            "Saves as": _text("save_as", save_as, "by the table"),
            "XP for defeating": _text("xp", sheet.xp),
            "Hidden from players": _switch("secret", sheet.secret),
            "Traits": Field("trait", "several", choices=traits, value=",".join(t for t in traits if t in sheet.traits)),
        },
    }
    if "CHA" not in usual:
        layout[_MORE]["CHA, for reactions"] = _text("cha", sheet.charisma)
    for heading, row in layout.items():
        yield from (_Box(heading, label, field) for label, field in row.items())


def _armor_classes(rules: Rulebook, one: Combatant) -> tuple[Field, Field]:
    """Return the boxes for descending and ascending AC. Emptying either takes back an AC that was stated."""
    # `set` reads an AC as it would be without a stance or a standing rule.
    ac = ruleset_of(rules).armor_class(replace(one, stance="offensive"))
    if ac is None:
        return _text("ac", None, "by gear"), _text("aac", None, "by gear")
    return _text("ac", ac, "by gear"), _text("aac", ASCENDING_FROM - ac, "by gear")


def _employer(state: State, one: Combatant) -> Field:
    others = {each.id: each.name for each in state.on_stage.values() if each.side == PARTY and each.id != one.id}
    return _choice("employer", ["", *others.values()], others.get(one.sheet.employer or "", ""))


def _own_damage(one: Combatant) -> str | None:
    """Return the dice that `damage` gave to their weapon or, if they hold none, to their one natural attack."""
    if one.hands.main:
        return one.hands.main.damage
    dice = one.sheet.strikes[0].damage if one.sheet.strikes else None
    return dice if one.sheet.strikes == (Strike("attack", dice),) else None


def _text(name: str, value: object, otherwise: str = "") -> Field:
    return Field(name, value="" if value is None else str(value), help=otherwise)


def _switch(name: str, is_on: bool) -> Field:
    return Field(name, "switch", value="yes" if is_on else "")


def _choice(name: str, choices: Iterable[str], value: str) -> Field:
    return Field(name, "one", choices=tuple(dict.fromkeys(choices)), value=value)


def _gear(name: str, plain: Iterable[str], had: Item | None) -> Field:
    """Return a choice of gear. Magic versions of what they have come first, since it may turn out to be magic."""
    alike = [str(Item(had.name, plus, had.silver)) for plus in (had.plus, *_PLUSES)] if had else []
    return _choice(name, ["", *alike, *plain], str(had or ""))
