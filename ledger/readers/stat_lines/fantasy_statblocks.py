"""Rewords the YAML of Obsidian's Fantasy Statblocks plugin as a plain stat block."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ledger.dice.notation import DICE_PATTERN
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.readers.stat_lines import labels
from ledger.readers.stat_lines.attacks import words
from ledger.readers.words.counts import COUNT_BEFORE_A_NAME, in_digits, leading_count

BLOCK = re.compile(
    r"(?ms)^(?P<quote>(?:> ?)*)(?P<fence>```|~~~)+ ?statblock *\n(?P<fenced>.*?)(?:^(?P=quote)(?P=fence)[`~]* *$|\Z)"
    r"|\A---\n(?P<front>(?=(?:(?!---$)[^\n]*\n)*?statblock: *[\"']?true).*?)^---$"
)
"""Matches a fenced block, or the front matter of a note that is one."""
_FOR_THE_PLUGIN = (
    "layout statblock image source columns columnwidth columnheight forcecolumns dice render bestiary tags"
)
_LIKE = ("monster", "creature", "extends")
_LABELS = {"moral": "Morale", "nbr": "NA", "thaco": "THAC0"}
_BEFORE_THE_DICE = re.compile(r"(?i)(?:\b(?:hit|damage|does|deals|for):? ?)*(?:\d+ ?\()?$")
_DAMAGE_FIRST = re.compile(rf"(?:(?:[-+]\d+, )?{words.DICE}|\d+ ?[x×] ?{DICE_PATTERN})(?!\d|{words.NOT_DAMAGE})")
_HINT = 'Check its indents, and put quotes round any text that has a colon: desc: "Hit: 1d6".'


class Reworded(NamedTuple):
    """One monster of the plugin's."""

    name: str
    like: str | None
    text: str


def reworded(block: re.Match[str]) -> Reworded:
    """Return the monster in a match of `BLOCK`. A key that is no label of a stat line is kept as a note."""
    keys = _loaded(re.sub(f"(?m)^{block['quote'] or ''}", "", block["fenced"] or block["front"] or ""))
    like = next((_flat(keys[key]) for key in _LIKE if key in keys), None)
    figures, attacks, specials, notes = [], [], [], []
    for key, value in keys.items():
        label = _LABELS.get(key, key.replace("_", " "))
        if key in ("name", *_LIKE, *_FOR_THE_PLUGIN.split()) or not _flat(value):
            continue
        if key in ("actions", "attacks") and isinstance(value, list):
            actions = [*_named_parts(value)]
            multiattack = next((said for name, said in actions if name.lower() == "multiattack"), "")
            for name, said in actions:
                attack, rest = _attack(_counted(name, multiattack, by_name_only=True)[0], said)
                attacks += [attack] if attack else []
                specials += [_headed(name, rest)] if rest or not attack else []
        elif isinstance(value, list) and any(isinstance(each, dict) and "desc" in each for each in value):
            specials += [_headed(name, said) for name, said in _named_parts(value)]
        elif key == "stats" and isinstance(value, list) and len(value) == 5:
            figures.append(f"Saves: {_flat(value)}")
        elif key == "damage_immunities":
            specials.append(f"Immune to {_flat(value)}")
        elif labels.kind_of(label):
            figures.append(f"{label}: {_flat(value)}")
        else:
            notes.append(f"Notes: {label} ({_flat(value)})")
    if attacks:
        only_weapons = all(words.has(words.WEAPON, each) for each in attacks)
        figures.append(
            "Attacks: " + re.sub(r"(?i)(?:,| or) or ", " or ", (" or " if only_weapons else ", ").join(attacks))
        )
    lines = [*figures, *(["Special:", *specials] if specials else []), *notes]
    return Reworded(_flat(keys.get("name", like or "")), like, "\n".join(lines))


def _loaded(text: str) -> dict[str, Any]:
    """Return the block's keys. Every value stays text, so that 1-6 is no date and "no" is no boolean."""
    import yaml

    limits.at_most(limits.LINE, len(text), "characters in a statblock")
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            # A few aliases can stand for more text than memory holds, and deep nesting takes seconds to parse.
            if isinstance(event, yaml.AliasEvent):
                raise Refusal("The statblock has a value that begins with a star.", "Put quotes round it.")
            if isinstance(event, yaml.CollectionStartEvent):
                depth += 1
                limits.at_most(limits.NESTING, depth, "lists inside lists in a statblock")
            elif isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
        keys = yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError:
        keys = None
    if not isinstance(keys, dict):
        raise Refusal("The statblock is not YAML.", _HINT)
    return {key.lower(): value for key, value in keys.items()}


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key} {_flat(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(_flat(each) for each in value)
    return " ".join(value.split())


def _named_parts(listed: list[Any]) -> Iterator[tuple[str, str]]:
    """Yield the name and the description of each action or trait."""
    for each in listed:
        if isinstance(each, dict) and "name" in each:
            said = [_flat(each[key]) for key in ("damage_dice", "damage", "desc") if key in each]
            yield _flat(each["name"]).rstrip(".:"), ". ".join(said)
        elif isinstance(each, list) and each:
            yield _flat(each[0]).rstrip(".:"), _flat(each[1:])
        else:
            yield _flat(each), ""


def _headed(name: str, said: str) -> str:
    """Return a line that is sure to be taken for prose: one heading, with no figure before it."""
    heading = re.sub(r"^\d+ ?[x×]? |[:,;.]", "", name)
    return f"{heading}: {said.replace(': ', ' ')}" if said else f"Special: {name}"


def _attack(name: str, said: str) -> tuple[str | None, str]:
    """Return an action as an attack, or None if it is not one, and whatever else its description says."""
    first, _, rest = said.rstrip(".").partition(". ")
    if words.has(words.DICE, name):
        return name, said
    if not words.has(words.POWER, name) and _DAMAGE_FIRST.match(first):
        return f"{name} ({first})", rest
    if not words.has(f"{words.BLOW}|{words.WEAPON}", name):
        return None, said
    dice = re.search(rf"{words.DICE}(?: ?[-+] ?\d+(?![\dd]))?(?!\d|{words.NOT_DAMAGE})", said)
    if not dice:
        return name, said
    if words.has(words.IF_OTHERS_HIT, said[: dice.start()]):
        return None, said
    counted, before = _counted(name, said[: dice.start()])
    after = re.sub(r"^\)? ?(?:(?:\w+ )?damage\b ?)?(?:each\b(?! \w))?", "", said[dice.end() :])
    parts = (_BEFORE_THE_DICE.sub("", before), after)
    return f"{counted} ({dice[0]})", ", ".join(filter(None, (part.strip(" ().,:;") for part in parts)))


def _counted(name: str, said: str, by_name_only: bool = False) -> tuple[str, str]:
    """Return an attack's name with any count that these words give it, as "two claws" does, and the other words."""
    for found in re.finditer(rf"{COUNT_BEFORE_A_NAME.pattern}(?:with its )?(\w+)(?: attacks?)?", said):
        if words.stems(found[2].lower()) & words.stems(name.lower() if by_name_only else f"{name.lower()} attack"):
            has_a_count = leading_count(name)[0] or re.search(r"\d", name)
            rest = f"{said[: found.start()]} {said[found.end() :]}"
            return (name, said) if has_a_count else (f"{in_digits(found[1])} x {name}", rest)
    return name, said
