"""Puts XP, treasure and the count of the slain into words."""

from collections import Counter

from analytics.report.english import a, as_sentence, clauses
from analytics.report.facts.shapes import Character, Gains, Session
from analytics.report.names import introduced
from ledger.core.phrases.things import some
from ledger.model.words import listed
from ledger.text.lines import signed


def found(gains: Gains) -> list[str]:
    """Return a phrase for each kind of coin and each thing that the party found."""
    things = [a(item) if count == 1 else _several(count, item) for item, count in gains.finds.items()]
    return [*_amounts(gains.treasure), *things]


def _several(count: int, item: str) -> str:
    return some(count, item) if item[-1].isalpha() else f"{count:,} × {item}"


def _amounts(tallies: Counter[str]) -> list[str]:
    return [f"{tallies[word]:,} {word}" for word in sorted(tallies, key=lambda word: word != "gp")]


def treasure(gains: Gains) -> list[str]:
    gained, spent = listed(found(gains), most=1000), listed(_amounts(gains.spent), most=1000)
    sentences = [f"{gained}."] if gained else []
    if spent:
        sentences.append(f"The party parted with {spent}.")
    return sentences


def other_tallies(gains: Gains) -> list[str]:
    return [f"{word} {signed(amount)}" for word, amount in gains.other.items() if amount]


def experience(character: Character, name: str = "") -> str:
    """Say what XP a character gained and needs. Return "" for one who is dead or has no use for XP."""
    one, gained, xp, needed = character
    name = name or one.name
    if one.dead or not (gained or (needed and (xp or one.sheet.player))):
        return ""
    level, change = f"level {one.sheet.level + 1}", f"{gained:+,}".replace("-", "−")
    if needed is None:
        return f"{name} {change}" if xp == gained else f"{name} {change} ({xp:,} in all)"
    if xp >= needed:
        return f"{name} {change} (ready for {level})" if gained else f"{name} is ready for {level}"
    return (
        f"{name} {change} ({needed - xp:,} to {level})" if gained else f"{name} needs {needed - xp:,} more for {level}"
    )


def toll(session: Session) -> list[str]:
    """Return a sentence on who was slain or taken prisoner, in a list that is empty if nobody was."""
    groups = {"slain": session.slain, "taken prisoner": session.prisoners}
    parts = [f"{introduced(them)} {'were' if them[1:] else 'was'} {fate}" for fate, them in groups.items() if them]
    return [as_sentence(clauses(parts))] if parts else []
