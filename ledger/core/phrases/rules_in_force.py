"""Describes the rules in force, and changes to them."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ledger.core.games import ruleset_of
from ledger.core.patches import Patch
from ledger.core.phrases import rule_texts
from ledger.core.presets import tables_of
from ledger.model.rulebook import Rulebook

_OLDE = (
    *("opposed", "training", "brawn_minimum", "brawling", "olde_armor", "bypass", "heavy_armor", "olde_shield"),
    *("heavy_shield", "action_points", "attack_kind"),
)
_SPECIALS = ("axe_bonus", "knockout", "pole_initiative", "bleeding")
_FIGURES = {
    "wandering_every": "wandering",
    "surprise_chance": "surprise",
    "torch_turns": "light",
    "rest_after": "rest",
    "xp_per_gp": "award",
    "hireling_percent": "hireling",
}
"""A figure among the tables, and the rule that it is part of."""
_MOST_CHANGES = 12


def spoken(value: object) -> str:
    """Return a setting's value as the GM would type it."""
    if isinstance(value, list):
        return "…" if value and isinstance(value[0], dict) else ",".join(map(str, value))
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def settings_of(rules: Rulebook) -> dict[str, Any]:
    """Return the rulebook's settings by name. A game with no settings gives an empty dict."""
    return dict(msgspec.to_builtins(ruleset_of(rules).settings() or {}))


def in_force(rules: Rulebook) -> Iterator[tuple[str, rule_texts.RuleText]]:
    """Yield each rule in force, after the setting that turns it on."""
    yield from _of_settings(rules)
    yield from fixed_rules(rules)
    tables = tables_of(rules)
    for name, key in _FIGURES.items():
        yield f"{name}={getattr(tables, name)}", rule_texts.rule(key, rules)


def fixed_rules(rules: Rulebook) -> Iterator[tuple[str, rule_texts.RuleText]]:
    """Yield the rules in force that have no setting of their own."""
    if not settings_of(rules):
        yield from ((key, rule_texts.rule(key, rules)) for key in _OLDE)
    elif _has_specials(rules):
        yield "the gate", rule_texts.rule("gate", rules)


def _has_specials(rules: Rulebook) -> bool:
    settings = settings_of(rules)
    return any(spoken(settings[name]) != "off" for name in _SPECIALS)


def _of_settings(rules: Rulebook) -> Iterator[tuple[str, rule_texts.RuleText]]:
    """Yield the rule for each setting that is on and has some effect."""
    if (chosen := ruleset_of(rules).settings()) is None:
        return
    settings = {name: spoken(value) for name, value in settings_of(rules).items()}
    specials = _has_specials(rules)
    maneuvers = chosen.disarm or chosen.break_
    idle = {
        "monster_specials": not specials,
        "hp_step": not maneuvers,
        "weight": not maneuvers,
        "pickup": not chosen.disarm,
        "break_weight": not chosen.break_,
        "breakage_by": not chosen.breakage,
        "reach": not chosen.pole_initiative,
    }
    for name, value in settings.items():
        key = next((key for key in (f"{name}={value}", name) if rule_texts.is_known(key)), None)
        if key and value != "off" and not idle.get(name):
            yield f"{name}={value}", rule_texts.rule(key, rules)


def changes_in_words(patch: Patch) -> str:
    """Return a list of a patch's changes. A change of base game is told without the tables that come with it."""
    settings = patch.get("settings", {})
    tables = (
        {}
        if "base" in settings
        else {key: value for key, value in patch.items() if key not in ("settings", "standing")}
    )
    rules = (
        (name, change) for name, change in patch.get("standing", {}).items() if change is None or {*change} != {"order"}
    )
    changes = [
        *_flat(settings, ""),
        *_flat(tables, ""),
        *(f"{'no ' if change is None else ''}{name}" for name, change in rules),
    ]
    more = f" and {len(changes) - _MOST_CHANGES} more" if len(changes) > _MOST_CHANGES else ""
    return ", ".join(changes[:_MOST_CHANGES]) + more


def _flat(patch: Patch, path: str) -> Iterator[str]:
    for key, value in patch.items():
        if isinstance(value, dict) and "aliases" in value and len(value) > 2:
            yield f"{path}{key} (whole row)"
        elif isinstance(value, dict):
            yield from _flat(value, f"{path}{key}.")
        else:
            yield f"no {path}{key}" if value is None else f"{path}{key}={spoken(value)}"
