"""Reads weapons, shields and armour by name, such as "longsword", "Sword +1" or "+2 silver dagger"."""

import re
from collections.abc import Iterable, Mapping

from ledger.core.blow import UNARMED
from ledger.core.phrases.sheets import with_its_style
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant, Item
from ledger.model.rulebook import OffhandItem, Rulebook
from ledger.model.tables import TORCH
from ledger.model.things import as_seen, is_disguised
from ledger.model.words import normalize, singular
from ledger.readers.words.matching import Aliased, matches, pick, pick_word, spellings_of, the_one
from ledger.readers.words.name_matching import by_start, find_titles_in_line
from ledger.readers.words.names import new_name
from ledger.readers.words.values import DASHES
from ledger.text.quoting import quoted

_NOTHING = ("none", "nothing", "unarmed", "noarmor", "unarmored", "")
_PLUS = re.compile(r"(?:^|(?<=[\s(])|(?=\+))([-+]) ?([0-9]{1,2})(?![0-9])\)?")
_CURSED = re.compile(r"(?i)[(,]? ?\bcursed\b[),]?")
_SILVER = re.compile(r"silver(?:ed)?[\s-]+(.+)", re.IGNORECASE)


def _name_and_plus(text: str) -> tuple[str, int]:
    """Split "sword +1" into its name and its plus. A minus says all that the word "cursed" does."""
    found = _PLUS.search(text.translate(DASHES))
    if not found:
        return text.strip(), 0
    name, plus = text[: found.start()] + text[found.end() :], int(found[1] + found[2])
    return (_CURSED.sub("", name) if plus < 0 else name).strip(" ,("), plus


def _spellings(*tables: Mapping[str, Aliased]) -> list[tuple[str, str]]:
    """Return the tables' spellings, with a style also as it is shown: "dagger (fencing)"."""
    typed = [*spellings_of(*tables)]
    return [*typed, *((with_its_style(word), name) for word, name in typed if ":" in word)]


def _item(text: str, what: str, spellings: list[tuple[str, str]]) -> Item | None:
    """Return the item that the text names, or None for "none". A refusal calls it a `what`."""
    if normalize(text) in _NOTHING:
        return None
    name, plus = _name_and_plus(text)
    silver = _SILVER.fullmatch(name)
    if silver and not matches(name, spellings):
        return Item(pick(silver[1], spellings, what), plus, silver=True)
    return Item(pick(name, spellings, what), plus)


def weapon(rules: Rulebook, text: str) -> Item | None:
    """Return the weapon that the text names, or None for "none"."""
    return _item(text, "weapon", _spellings(rules.weapons))


def for_offhand(rules: Rulebook, text: str) -> Item | None:
    """Return the shield or weapon that the text names, or None for "none"."""
    return _item(text, "shield or weapon", _spellings(rules.offhand, rules.weapons))


def armor(rules: Rulebook, text: str) -> Item | None:
    """Return the armour that the text names, or None for "none"."""
    return _item(text, "armour", _spellings(rules.armor))


def anything(rules: Rulebook, text: str) -> Item:
    """Return a weapon or shield from the tables, or else any other thing, such as a rope, just as it is typed.

    Only a whole name is looked up, or "pole" would be taken for a pole arm.
    """
    name, plus = _name_and_plus(text)
    known = {normalize(spelling) for spelling, _ in _spellings(rules.weapons, rules.offhand)}
    silver = _SILVER.fullmatch(name)
    if normalize(name) in known or (silver and normalize(silver[1]) in known):
        return for_offhand(rules, text) or Item(name)
    return Item(new_name(name, "thing's name"), plus)


def arms(rules: Rulebook, text: str) -> Item | None:
    """Return the weapon, shield or armour whose whole name the text is. A torch can be held too, but is counted."""
    for each in (text, singular(text)):
        name, plus = _name_and_plus(each)
        suits = {normalize(spelling): suit for spelling, suit in spellings_of(rules.armor)}
        if suit := suits.get(normalize(name)) or suits.get(normalize(name).removesuffix("armor")):
            return Item(suit, plus)
        if name and is_for_the_hands(rules, found := anything(rules, each)):
            return found
    return None


def by_disguise(items: Iterable[Item], text: str) -> Item | None:
    """Return the arms whose disguise has these words, unless they are another's own name.

    So "knife" is someone's jewelled knife, before it is another word for their dagger.
    """
    items = [*items]
    if any(normalize(text) in (normalize(item.name), normalize(str(item))) for item in items):
        return None
    disguises = {str(as_seen(item)): item for item in reversed(items) if is_disguised(item) and as_seen(item).magic}
    found = find_titles_in_line(text, disguises, by_starts=False)
    return disguises[the_one(found, text, disguises, "name")] if found else None


def is_for_the_hands(rules: Rulebook, thing: Item) -> bool:
    """Return True for a weapon or a shield."""
    row = rules.offhand.get(thing.name)
    is_shield = row is not None and (not isinstance(row, OffhandItem) or row.kind.endswith(("shield", "buckler")))
    return is_shield or thing.name in rules.weapons


def power(attackers: list[Combatant], text: str) -> str | None:
    """Return the power, such as breath, that `--with` names, or None if it names a blow or no power."""
    one = attackers[0]
    blows = by_start(text, [strike.name for strike in one.sheet.strikes])
    found = [] if blows else by_start(text, [each.name for each in one.sheet.powers])
    if found and len(attackers) > 1:
        raise Refusal(
            f"Each {found[0]} is an action of its own.",
            f"Start with: use {quoted(one.name)} {quoted(found[0])} TARGETS",
        )
    return pick_word(text, found, "power") if found else None


def means(rules: Rulebook, attackers: list[Combatant], text: str, improvised: bool) -> Item:
    """Return what `--with` names: a natural attack, something owned, or a weapon from the tables.

    If the attack is `improvised`, with dice of its own, it may be anything at all.
    """
    if normalize(text) in (UNARMED, "fist", "fists"):
        # A golem's fist is an attack of its own.
        fists = [each.name for one in attackers if one.sheet.kind for each in one.sheet.strikes]
        return Item(next((name for name in fists if name in ("fist", "fists") and normalize(text) != UNARMED), UNARMED))
    owned: dict[str, Item] = {}
    for one in attackers:
        owned |= {strike.name: Item(strike.name) for strike in one.sheet.strikes if strike.routine or not strike.armed}
        things = (one.hands.main, one.hands.offhand, *one.hands.carried)
        for thing in filter(None, things):
            owned[str(thing)] = Item(thing.name, thing.plus, thing.silver, magic=thing.magic)
            if thing.magic and thing.magic.seems:
                owned.setdefault(str(thing.magic.seems), owned[str(thing)])
    if found := by_start(text, owned):
        return owned[pick_word(text, found, "weapon or attack")]
    if disguised := by_disguise(owned.values(), text):
        return disguised
    if improvised or normalize(text) == TORCH:
        return anything(rules, text)
    natural = [(label, label) for label, thing in owned.items() if thing.name not in rules.weapons]
    return _item(text, "weapon or attack", [*_spellings(rules.weapons), *natural]) or Item(UNARMED)


def is_to_be_worn(rules: Rulebook, item: Item) -> bool:
    """Return True for armour, and for a magic item that is not held and whose rules work on its wearer."""
    has_rules = bool(item.magic and item.magic.abilities)
    return (item.name in rules.armor or has_rules) and not is_for_the_hands(rules, item)
