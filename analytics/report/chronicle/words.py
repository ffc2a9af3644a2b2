"""Builds the phrases that several chapters share."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from analytics.report.chronicle.book import LabeledText
from analytics.report.chronicle.gathering import DatedMoment
from analytics.report.english import as_sentence
from analytics.report.facts.shapes import Fight, Session
from analytics.report.wording.moments import clause
from ledger.model.combatant import Combatant


def when(session: Session, fight: Fight | None = None) -> str:
    place = f" ({fight.title})" if fight and fight.title else ""
    return f"in session {session.number}{place}" if session.date else "between sessions"


def told(dated: DatedMoment) -> str:
    return as_sentence(f"{clause(dated.moment)}, {when(dated.session, dated.fight)}")


def spans(sessions: Sequence[Session]) -> Iterator[str]:
    """Yield the sessions' numbers with each run joined up, such as "1–4" and then "7"."""
    for _, run in groupby(enumerate(sessions), lambda each: each[1].number - each[0]):
        numbers = [session.number for _, session in run]
        yield "–".join(map(str, dict.fromkeys((numbers[0], numbers[-1]))))


def labeled(figures: Mapping[str, int]) -> list[LabeledText]:
    """Return numbers, given by their labels, as the `figures` of a section."""
    return [LabeledText(label, f"{figure:,}") for label, figure in figures.items()]


def calling(one: Combatant) -> str:
    """Describe a character, such as "level 3 fighter, played by Ada". The result may be empty."""
    sheet = one.sheet
    parts = (
        sheet.class_name and f"level {sheet.level} {sheet.class_name}",
        sheet.hireling and "hireling",
        sheet.player and f"played by {sheet.player}",
    )
    return ", ".join(part for part in parts if part)
