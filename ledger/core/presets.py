"""The ready-made rulebooks, put together from the data files."""

import csv
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from ledger.model.adventuring import Adventuring
from ledger.model.rulebook import D20Rules, OldeRules, Rulebook
from ledger.model.tables import Tables

DATA = Path(__file__).with_name("data")
DEFAULT = "house"


def names() -> list[str]:
    return [*_toml("presets"), "olde"]


@cache
def preset(name: str, base: str | None = None) -> Rulebook:
    """Return a preset's rulebook. With `base`, its settings are put on that base game's tables."""
    if name == "olde":
        return msgspec.convert(_olde(), OldeRules, strict=False)
    settings = _settings(name)
    settings["base"] = base or settings["base"]
    return msgspec.convert(
        {"preset": name, "settings": settings, **_base_tables(settings["base"])}, D20Rules, strict=False
    )


@cache
def tables() -> Tables:
    """Return the packaged tables of levels, XP and the like. They are B/X's, and the other games borrow them."""
    figures: dict[str, Any] = _toml("tables") | {"monster_xp": _rows("monster-xp"), "adventuring": _toml("adventuring")}
    figures["prices"] = {row["name"]: _without(row, "name") for row in _rows("prices")}
    for row in _rows("levels"):
        figures["classes"][row["class"]].setdefault("levels", {})[row["level"]] = _without(row, "class", "level")
    return msgspec.convert(figures, Tables, strict=False)


def tables_of(rules: Rulebook) -> Tables:
    """Return the campaign's tables, or those that it would adopt.

    Deciders use `Decision.tables`, which records them.
    """
    return with_borrowed_careers(own_tables(rules), rules)


def own_tables(rules: Rulebook) -> Tables:
    """Return the tables as the campaign stores them, or would, with no career borrowed."""
    return rules.tables or tables()


def with_borrowed_careers(own: Tables, rules: Rulebook) -> Tables:
    """Return the tables with a career for each of the GM's classes that advances as another does."""
    classes = rules.classes if isinstance(rules, D20Rules) else {}
    borrowed = {name: own.classes[row.advances_as] for name, row in classes.items() if row.advances_as in own.classes}
    return msgspec.structs.replace(own, classes=borrowed | own.classes) if borrowed else own


def all_tables_of(rules: Rulebook) -> Tables:
    """Return the campaign's own tables, with any that came out after it adopted them."""
    return completed(own_tables(rules), Tables.__struct_fields__)


def completed(adopted: Tables, wanted: Iterable[str], source: Tables | None = None) -> Tables:
    """Return the tables with those of the wanted ones that they lack, from `source` or else as they are packaged."""
    lacking = [name for name in wanted if getattr(adopted, name, ()) in (None, {})]
    gained = {name: getattr(source, name, None) or getattr(tables(), name) for name in lacking}
    return msgspec.structs.replace(adopted, **gained) if gained else adopted


def adventuring_of(rules: Rulebook) -> Adventuring:
    """Return the campaign's tables for checks, travel and evasion, or those that it would adopt."""
    found = all_tables_of(rules).adventuring
    assert found is not None
    return found


def _toml(name: str) -> dict[str, Any]:
    import tomllib  # Imported late, since most commands take their figures from the log.

    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def _rows(name: str) -> list[dict[str, Any]]:
    """Return a CSV file's rows, without their empty cells."""
    with (DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return [{column: _cell(column, text) for column, text in row.items() if text} for row in csv.DictReader(file)]


def _cell(column: str, text: str) -> object:
    if column in ("aliases", "traits", "slots", "turning"):
        return text.split("|")
    return {"yes": True, "no": False}.get(text, text)


def _without(row: dict[str, Any], *columns: str) -> dict[str, Any]:
    return {column: cell for column, cell in row.items() if column not in columns}


def _settings(name: str) -> dict[str, Any]:
    own = _toml("presets")[name]
    return (_settings(own["extends"]) if "extends" in own else {}) | _without(own, "extends")


def _base_tables(base: str) -> dict[str, Any]:
    figures = _toml("d20")
    levels: dict[str, list[dict[str, Any]]] = {}
    for row in _rows("classes"):
        if row["base"] == base:
            levels.setdefault(row["class"], []).append(_without(row, "base", "class"))
    damage = "whitebox_damage" if base == "whitebox" else "bx_damage"
    return {
        "base": figures["base"][base],
        "armor": figures["armor"],
        "offhand": figures["offhand"],
        "weapons": {
            row["name"]: _without(row, "name", "bx_damage", "whitebox_damage")
            | {"damage": row[damage], "hands": int(row["hands"])}
            for row in _rows("weapons")
        },
        "classes": {
            name: _without(row, "bx_hit_die", "borrows")
            | {
                "hit_die": row["bx_hit_die"] if base == "bx" else 6,
                "levels": levels.get(name) or levels[row["borrows"]],
            }
            for name, row in figures["classes"].items()
        },
        "monsters": [_without(row, "base") for row in _rows("monsters") if row["base"] == base],
    }


def _olde() -> dict[str, Any]:
    worn = _rows("olde-armor")
    return _toml("olde") | {
        "preset": "olde",
        "weapons": {row["name"]: _without(row, "name") for row in _rows("olde-weapons")},
        "armor": {row["name"]: _without(row, "name", "kind") for row in worn if row["kind"] == "armor"},
        "offhand": {row["name"]: _without(row, "name", "kind") for row in worn if row["kind"] == "shield"},
        "stats": {row["stat"]: _without(row, "stat") for row in _rows("olde-stats")},
    }
