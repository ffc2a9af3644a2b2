"""Writes specials.json and class-abilities.json from their TOML: python -m tests.support.specials"""

import tomllib

import msgspec

from ledger.core import class_abilities
from ledger.core.presets import preset
from ledger.model.state import State
from ledger.readers.rules.abilities import WrittenAbility, read_abilities
from ledger.readers.rules.facts import FactReader
from ledger.readers.rules.names import Names
from ledger.readers.rules.parts import WrittenPart, read_part
from ledger.readers.rules.text import Quotes
from ledger.rulesets.d20.specials import FILE, Special


def specials():
    names, found = Names(preset("house")), []
    for key, table in tomllib.loads(FILE.with_suffix(".toml").read_text(encoding="utf-8")).items():
        rule = read_part(WrittenPart(table["when"], table["then"], table.get("if", "")), key, names)
        reader = FactReader(names, Quotes(), rule.when)
        spares, unless = (
            {reason: reader.facts(reader.quotes.plain(text)) for reason, text in table.get(part, {}).items()}
            for part in ("spares", "unless")
        )
        found.append(Special(key, table["setting"], table.get("family", ""), rule, spares, unless))
    return "[\n" + ",\n".join(msgspec.json.encode(each).decode() for each in found) + "\n]\n"


def abilities():
    found = {}
    for bearer, written in tomllib.loads(class_abilities.FILE.with_suffix(".toml").read_text(encoding="utf-8")).items():
        found[bearer] = read_abilities(
            State(rulebook=preset("house")), [WrittenAbility(*each) for each in written.items()]
        )
    return msgspec.json.encode(found).decode() + "\n"


if __name__ == "__main__":
    FILE.write_text(specials(), encoding="utf-8", newline="\n")
    class_abilities.FILE.write_text(abilities(), encoding="utf-8", newline="\n")
