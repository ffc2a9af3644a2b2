"""The party's sheets as data, for a page to lay out. Any audience's state will do."""

from collections import Counter
from typing import NamedTuple

from ledger.core import levels, load
from ledger.core.games import ruleset_of
from ledger.core.phrases import sheets, supplies
from ledger.core.presets import tables_of
from ledger.game.money.hirelings import wages_owed
from ledger.model import money
from ledger.model.combatant import PARTY, XP, Combatant
from ledger.model.ids import Id
from ledger.model.redacted import has_figures
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.queries.audience.view import apparent_health
from ledger.standing.forecast import armor_class
from ledger.text.lines import signed


class Experience(NamedTuple):
    """A character's progress towards the next level."""

    earned: int
    level_began: int
    next_level: int
    needed: int


class Slots(NamedTuple):
    """How many spell slots of one level are left."""

    level: int
    left: int
    of: int


class PreparedSpell(NamedTuple):
    """A spell that was prepared `of` times, and can still be cast `ready` times."""

    name: str
    ready: int
    of: int


class CharacterSheet(NamedTuple):
    """All that a page shows of one character."""

    id: Id
    name: str
    about: list[str]
    dead: bool
    absence: str | None
    troubles: list[str]
    hp: int
    max_hp: int
    health: str
    figures: dict[str, int]
    abilities: dict[str, int]
    saves: dict[str, int]
    experience: Experience | None
    """None where there is no next level."""
    slots: list[Slots]
    prepared: list[PreparedSpell]
    belongings: dict[str, str]
    """The text under each heading that has any."""


def party_sheets(state: State, with_coins: bool = True) -> list[CharacterSheet]:
    """Return the sheets of all the party, on stage or off and living or dead, in the order that they joined.

    A page that lists coins among their things asks for sheets without them.
    """
    members = (one for one in state.everyone if one.side == PARTY and has_figures(one))
    return [character_sheet(state, one, with_coins) for one in sorted(members, key=lambda one: one.joined)]


def character_sheet(state: State, one: Combatant, with_coins: bool = True) -> CharacterSheet:
    rules, sheet, experience = state.rules, one.sheet, _experience(state.rules, one)
    words = sheets.figures_of(rules, one)
    ruleset = ruleset_of(rules)
    figures = {
        "AC": armor_class(state.rules, one),
        "THAC0": ruleset.thac0(sheet),
        "AP": one.points if ruleset.has_action_points() else None,
        "Morale": sheet.morale,
    }
    troubles = sheets.troubles(state, one)
    if sheet.secret:
        troubles.append("secret")
    totals = {word: n for word, n in supplies.totals(one).items() if with_coins or word not in money.COINS or n < 0}
    belongings = {
        "Arms": sheets.armament(rules, one),
        "Armour": ", ".join(filter(None, [words["armour"], words.get("helm")])),
        "Dropped": "; ".join(map(sheets.lying, one.dropped)),
        "Training": words.get("training", ""),
        "Saves": f"{signed(sheet.save_mod)} to each" if sheet.save_mod else "",
        "Purse": ", ".join(f"{n:,} {word}" for word, n in totals.items() if word != XP or not experience),
        "Terms": _terms(state, one, words),
        "Things": supplies.belongings(rules, one),
        "Load": load.in_words(rules, one),
    }
    return CharacterSheet(
        one.id,
        one.name,
        [text for part in ("rank", "hireling", "traits", "player", "own dice") if (text := words.get(part))],
        one.dead,
        one.absence,
        troubles,
        one.hp,
        sheet.max_hp,
        apparent_health(one),
        {name: figure for name, figure in figures.items() if figure is not None},
        {name: score for name, score in ruleset.ability_scores(sheet).items() if score},
        ruleset.save_numbers(one),
        experience,
        _slots(rules, one),
        [PreparedSpell(name, one.ready.count(name), count) for name, count in Counter(one.prepared).items()],
        {heading: text for heading, text in belongings.items() if text},
    )


def _terms(state: State, one: Combatant, words: dict[str, str]) -> str:
    """Describe whom a hireling works for, for what, and what they are owed."""
    employer, owed = state.find(one.sheet.employer), wages_owed(state, one)
    terms = [
        f"works for {employer.name}" if employer else "",
        words["wage"],
        words["share"],
        f"owed {money.in_words(money.in_coins(owed))}" if owed else "",
    ]
    return ", ".join(filter(None, terms))


def _experience(rules: Rulebook, one: Combatant) -> Experience | None:
    if (needed := supplies.next_level_xp(rules, one)) is None:
        return None
    earned, row = one.tallies.get(XP, 0), levels.level_reached(tables_of(rules), one.sheet)
    return Experience(earned, min(earned, row.xp if row else 0), one.sheet.level + 1, needed)


def _slots(rules: Rulebook, one: Combatant) -> list[Slots]:
    row = levels.level_reached(tables_of(rules), one.sheet)
    counts = zip(supplies.slots_left(rules, one), row.slots if row else (), strict=True)
    return [Slots(level, left, of) for level, (left, of) in enumerate(counts, 1) if of]
