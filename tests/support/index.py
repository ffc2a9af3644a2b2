"""Writes ledger/grammar/index.json from the commands' own declarations: python -m tests.support.index"""

import json
from importlib import import_module
from pkgutil import walk_packages
from typing import get_args

from ledger import game
from ledger.declaring.commands import HelpSection
from ledger.grammar import requests
from ledger.grammar.index import FILE


def declared_commands():
    """List each function or class that declares a command, in the order of `--help`."""
    packages = (game, requests)
    modules = [import_module(each.name) for top in packages for each in walk_packages(top.__path__, f"{top.__name__}.")]
    found = {each for module in modules for each in vars(module).values() if callable(each) and _is_declared(each)}
    return sorted(found, key=lambda each: (each.declaration.position, each.declaration.name))


def _is_declared(value):
    return "declaration" in getattr(value, "__dict__", ())


def index():
    commands = declared_commands()
    sections = {section: {} for section in get_args(HelpSection)}
    for declaration in (each.declaration for each in commands if each.declaration.listed):
        listed, (word, _, second_word) = declaration.listed, declaration.name.partition(" ")
        family = [each for each in commands if each.declaration.name.split()[0] == word]
        sections[listed.section][word] = {
            "declared": {each.declaration.name: f"{each.__module__}:{each.__name__}" for each in family},
            "summary": listed.summary,
            "example": listed.example,
            "usual": second_word if listed.by_default else None,
            "by_players": declaration.by_players,
        }
    return json.dumps(sections, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    FILE.write_text(index(), encoding="utf-8", newline="\n")
