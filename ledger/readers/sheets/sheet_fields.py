"""Reads the fields of `add` and `set`, which are also a roster's columns."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from msgspec import UNSET

from ledger.core.patches import as_json
from ledger.dice.notation import tidy
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import BRITTLE, FOES, PARTY, HitDice, Item, SaveAs, Standing, Trait
from ledger.model.details import Details, Grasp
from ledger.model.rulebook import ASCENDING_FROM, D20Rules, OldeRules, Rulebook
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.words import gear, money, values
from ledger.readers.words.matching import matches, nearest, pick, pick_word, spellings_of
from ledger.readers.words.names import new_name, on_stage

_CLASS_LETTERS = {
    "f": "fighter",
    "c": "cleric",
    "m": "magic-user",
    "t": "thief",
    "d": "dwarf",
    "e": "elf",
    "h": "halfling",
}
_LEVEL = re.compile(r"(?i)(?:\b(?:level|lvl?)[. ]*)?([0-9]+)(?:st|nd|rd|th)?(?:[- ]*(?:level|lvl))?")
_D20_ONLY = (
    "class",
    "level",
    "hd",
    "str",
    "dex",
    "ac",
    "aac",
    "thac0",
    "save_as",
    "trait",
    "int",
    "wis",
    "con",
    "save_mod",
)
_OLDE_ONLY = ("brawn", "finesse", "nerve", "training")


@dataclass
class SheetDraft:
    """Gathers a sheet's details as they are read. A field that is given twice keeps its later value."""

    state: State
    sheet: dict[str, Any] = field(default_factory=dict)
    grasp: dict[str, Any] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    """The other fields of `Details`, such as hp and a stated AC."""
    carry: list[Item] = field(default_factory=list)

    def take(self, name: str, text: str) -> None:
        """Read the text of one field into the draft."""
        if name in unused_by(self.state.rules):
            raise Refusal(f"The {self.state.rules.preset} rules have no use for {name}.", "Leave it out.")
        FIELDS[name](self, text)

    def done(self) -> Details:
        """Return the details as a command stores them."""
        grasp = Grasp(self.grasp.get("main", UNSET), self.grasp.get("offhand", UNSET), self.grasp.get("two_hands"))
        return Details(as_json(self.sheet), grasp, tuple(self.carry), **self.details)

    @property
    def d20(self) -> D20Rules:
        """Return the rulebook, or refuse if the campaign is not a d20 game."""
        return d20_rules(self.state)


def d20_rules(state: State) -> D20Rules:
    """Return the rulebook by which a stat line is read, or refuse if the campaign is not a d20 game."""
    if not isinstance(state.rules, D20Rules):
        raise Refusal("A stat line is for the d20 games.", "Give --brawn, --finesse and --hp.")
    return state.rules


Reader = Callable[[SheetDraft, str], None]


def _on_sheet(key: str, read: Callable[[SheetDraft, str], object]) -> Reader:
    """Return a reader that stores what `read` returns under this key of the sheet."""
    return lambda draft, text: draft.sheet.update({key: read(draft, text)})


def _number(key: str, what: str, least: int, most: int) -> Reader:
    return _on_sheet(key, lambda draft, text: values.number(text, what, least, most))


def _score(key: str, what: str) -> Reader:
    """Return a reader for an ability score. It ignores a modifier, as in "16 (+2)", since the rules work that out."""
    return _on_sheet(key, lambda draft, text: values.number(re.sub(r"\([-+−–]?[0-9]\)\s*$", "", text), what, 3, 18))


def earned(text: str) -> int:
    """Read the XP earned so far. In "1700/2000" it is 1,700, and the 2,000 for the next level is ignored."""
    found = re.fullmatch(r"(?i)([^/]+?)(?:(?:/|of)[\s0-9,.]+)?(?:xp)?", text.strip()[: limits.NAME])
    return values.number(found[1] if found else text, "XP earned", 0, limits.NUMBER)


def _unless_none(key: str, read: Callable[[SheetDraft, str], object]) -> Reader:
    """Return a reader like `_on_sheet`'s, except that "none" clears the field."""
    return _on_sheet(key, lambda draft, text: None if normalize(text) in ("none", "") else read(draft, text))


def hit_dice(text: str) -> HitDice:
    """Read hit dice such as 3, 4+1, 1-1 or 1/2."""
    plain = re.sub(r"[\s*]", "", text.translate(values.DASHES)).replace("½", "1/2").replace("⁄", "/")
    if plain in ("1/2", "0.5", "0,5", ".5", "0"):
        return HitDice(0)
    found = re.fullmatch(r"([0-9]{1,3})(?:[.,]0+|([-+][0-9]{1,3}))?", plain)
    if not found or not int(found[1]) or int(found[2] or 0) < -int(found[1]):
        hint = "Write them like 3, 4+1, 1-1 or 1/2. If a spreadsheet made a date of it, format the column as text."
        raise Refusal(f'"{text}" is not a number of hit dice.', hint)
    return HitDice(int(found[1]), int(found[2] or 0))


def class_name(rules: D20Rules, text: str) -> str:
    """Return the class that the text names. If there is none, the refusal shows how to add it."""
    spellings = spellings_of(rules.classes)
    if not matches(text, spellings) and (word := "-".join(re.findall("[a-z]+", text.lower()[: limits.NAME]))):
        to_add = f"To add it, copy the nearest class: rules set classes.{word}.like={next(iter(rules.classes))}"
        raise Refusal(f'There is no class "{text}".', f"{nearest(text, (each for each, _ in spellings))} {to_add}")
    return pick(text, spellings, "class")


def _class(draft: SheetDraft, text: str) -> str:
    """Read a class. If a level comes with it, as in "Fighter 3", "F3" or "3rd-level fighter", set that too."""
    found = _LEVEL.search(text[: limits.NAME])
    if found and not matches(text, spellings_of(draft.d20.classes)):
        draft.take("level", found[1])
        text = text.replace(found[0], "", 1).strip(" ,:-()")
        text = _CLASS_LETTERS.get(text.lower(), text)
    return class_name(draft.d20, text)


def _hp(draft: SheetDraft, text: str) -> None:
    """Read hit points. "12/20" means 12 left of a maximum of 20."""
    if found := re.fullmatch(r"'?([0-9]+) ?(?:/|of) ?([0-9]+)", text.strip()):
        draft.take("max_hp", found[2])
        text = str(values.number(found[1], f"With a max_hp of {found[2]}, hp", 0, draft.sheet["max_hp"]))
    draft.details["hp"] = values.amount(text, "hp")


def save_as(rules: D20Rules, text: str) -> SaveAs:
    """Read the class and level to save as, such as F2, MU5 or NM."""
    found = re.fullmatch(r"(\D+?)[\s:]*([0-9]{1,3})?", text.strip()[: limits.NAME])
    if not found:
        raise Refusal(f'"{text}" is not a class and level to save as.', "Write it like F2, MU5 or NM.")
    name = class_name(rules, _CLASS_LETTERS.get(found[1].lower(), found[1]))
    if found[2] and not int(found[2]):
        name = class_name(rules, "normal man")
    return SaveAs(name, int(found[2] or rules.classes[name].levels[0].from_level))


def _save_as(draft: SheetDraft, text: str) -> None:
    """Read whose saves to use. "none" goes back to their own class or hit dice."""
    draft.sheet.update(save_as=None if normalize(text) == "none" else save_as(draft.d20, text), saves=None)


def _armor_class(read: Callable[[str], int]) -> Reader:
    """Return a reader for a stated AC. "none" goes back to the AC that their gear gives."""

    def take(draft: SheetDraft, text: str) -> None:
        if normalize(text) == "none":
            draft.details.pop("ac", None)
            draft.sheet["ac_adjustment"] = 0
        else:
            draft.details["ac"] = read(text)

    return take


def _side(draft: SheetDraft, text: str) -> str:
    """Read a side's name, keeping the spelling of any such side on stage."""
    known = {normalize(one.side): one.side for one in draft.state.on_stage.values()} | {
        PARTY: PARTY,
        FOES: FOES,
        "foe": FOES,
    }
    return known.get(normalize(text)) or new_name(text, "side")


def _list(text: str) -> Iterable[str]:
    return [part for part in re.split("[,;|]", text) if part.strip() and normalize(part) != "none"]


def _traits(draft: SheetDraft, text: str) -> list[str]:
    """Return the draft's traits with these added. A skeleton or a zombie is undead too."""
    given = [pick_word(part, get_args(Trait), "trait") for part in _list(text)]
    implied = ["undead"] if set(BRITTLE) & set(given) else []
    return list(dict.fromkeys([*draft.sheet.get("traits", ()), *given, *implied]))


def _training(draft: SheetDraft, text: str) -> dict[str, int]:
    rules = draft.state.rules
    categories = [weapon.category for weapon in rules.weapons.values()] if isinstance(rules, OldeRules) else []
    pairs = (values.pair(part, "axe=1") for part in _list(text))
    given = {pick_word(key, categories, "category"): values.number(rank, "Training", 0, 3) for key, rank in pairs}
    return {**draft.sheet.get("training", {}), **given}


def _employer(draft: SheetDraft, text: str) -> None:
    """Read whom someone works for, which makes them a hireling."""
    if normalize(text) in ("none", ""):
        draft.sheet["employer"] = None
    else:
        draft.sheet.update(employer=on_stage(draft.state).one(text).id, hireling=True)
        # Their loyalty will take the place of the book's morale.
        draft.sheet.setdefault("morale", None)


def two_hands(text: str) -> bool:
    """Read a grip, and return True if it is two-handed."""
    return pick(text, [("one", "one"), ("1", "one"), ("two", "two"), ("2", "two")], "grip") == "two"


FIELDS: dict[str, Reader] = {
    "name": _on_sheet("name", lambda draft, text: new_name(text)),
    "side": _on_sheet("side", _side),
    "played_by": _unless_none("player", lambda draft, text: values.prose(text, "player's name", limits.NAME)),
    "dice": _on_sheet("own_dice", lambda draft, text: pick_word(text, ("table", "tool"), "source of dice") == "table"),
    "secret": _on_sheet("secret", lambda draft, text: values.switch(text, "secret")),
    "class": _unless_none("class_name", _class),
    "level": _number("level", "The level", 0, 100),
    "hd": _on_sheet("hit_dice", lambda draft, text: hit_dice(text)),
    "hp": _hp,
    "max_hp": _number("max_hp", "max_hp", 1, limits.NUMBER),
    "state": lambda draft, text: draft.details.update(standing=pick_word(text, get_args(Standing), "state")),
    "str": _score("strength", "STR"),
    "dex": _score("dexterity", "DEX"),
    "int": _score("intelligence", "INT"),
    "wis": _score("wisdom", "WIS"),
    "con": _score("constitution", "CON"),
    "cha": _score("charisma", "CHA"),
    "save_mod": _number("save_mod", "A bonus to saves", -20, 20),
    "hireling": _on_sheet("hireling", lambda draft, text: values.switch(text, "hireling")),
    "employer": _employer,
    "wage": _on_sheet("wage", lambda draft, text: money.wage(text)),
    "share": _on_sheet("share", lambda draft, text: money.share(text)),
    "earned": lambda draft, text: draft.details.update(earned=earned(text)),
    "armor": _on_sheet("armor", lambda draft, text: gear.armor(draft.state.rules, text)),
    "ac": _armor_class(lambda text: values.number(text, "A descending AC (ascending is aac)", -20, 12)),
    "aac": _armor_class(lambda text: ASCENDING_FROM - values.number(text, "An ascending AC", 7, 39)),
    "thac0": _unless_none("thac0", lambda draft, text: values.number(text, "THAC0", -10, 30)),
    "save_as": _save_as,
    "morale": _unless_none("morale", lambda draft, text: values.number(text, "Morale", 2, 12)),
    "xp": _number("xp", "XP", 0, limits.NUMBER),
    "damage": lambda draft, text: draft.details.update(damage=tidy(text)),
    "trait": _on_sheet("traits", _traits),
    "carry": lambda draft, text: draft.carry.extend(gear.anything(draft.state.rules, part) for part in _list(text)),
    "wield": lambda draft, text: draft.grasp.update(main=gear.weapon(draft.state.rules, text)),
    "offhand": lambda draft, text: draft.grasp.update(offhand=gear.for_offhand(draft.state.rules, text)),
    "grip": lambda draft, text: draft.grasp.update(two_hands=two_hands(text)),
    "brawn": _number("brawn", "Brawn", 1, 20),
    "finesse": _number("finesse", "Finesse", 1, 20),
    "nerve": _number("nerve", "Nerve", 1, 20),
    "helm": _on_sheet("helm", lambda draft, text: values.switch(text, "helm")),
    "training": _on_sheet("training", _training),
}

SYNONYMS = {
    "name": ("character", "character name", "monster", "creature"),
    "side": ("team", "faction"),
    "played_by": ("player", "player name"),
    "class": ("cls",),
    "level": ("lvl", "lv"),
    "hd": ("hit dice", "hit die"),
    "hp": ("hit points", "hits", "current hp"),
    "max_hp": ("hp max", "max hit points", "maximum hp"),
    "str": ("strength",),
    "dex": ("dexterity",),
    "int": ("intelligence",),
    "wis": ("wisdom",),
    "con": ("constitution",),
    "cha": ("charisma",),
    "save_mod": ("save bonus",),
    "hireling": ("retainer", "henchman"),
    "earned": ("xp earned", "current xp", "total xp", "earned xp", "xp so far"),
    "ac": ("armor class", "descending ac"),
    "aac": ("ascending ac", "ascending armor class"),
    "thac0": ("thaco",),
    "save_as": ("save", "saves", "sv"),
    "morale": ("ml",),
    "xp": ("experience", "xp value"),
    "damage": ("dmg",),
    "trait": ("traits",),
    "carry": ("carries", "carried", "gear", "equipment"),
    "wield": ("weapon", "wields", "main", "main hand", "main weapon"),
    "offhand": ("shield", "second weapon"),
}


def unused_by(rules: Rulebook) -> tuple[str, ...]:
    """Return the fields that these rules have no use for."""
    return _D20_ONLY if isinstance(rules, OldeRules) else _OLDE_ONLY


def fields_used_by(rules: Rulebook) -> list[str]:
    """Return the fields that these rules have a use for."""
    return [name for name in FIELDS if name not in unused_by(rules)]


def field_spellings() -> list[tuple[str, str]]:
    """Return each spelling of each field, with the field's own name."""
    return [(spelling, name) for name in FIELDS for spelling in (name, *SYNONYMS.get(name, ()))]


def field_named(text: str) -> str:
    """Return the field that the text names or abbreviates."""
    return pick(text, field_spellings(), "field")
