"""Writes the chapter on how often weapons really flew, broke and knocked out."""

from analytics.rate_words import OUTCOME_LABELS, in_sessions, one_in
from analytics.report.chronicle.book import BookSection, LabeledText
from analytics.report.english import capital
from analytics.statistics.frequencies import GroupCounts, Rate, count, for_audience
from analytics.statistics.frequency_tables import rolls_for_each, share
from analytics.statistics.frequency_words import findings
from analytics.warehouse.loading import Scope, warehouse
from ledger.model.words import counted, times_in_words
from ledger.queries.audience.view import View

_KEY = (
    "Both sides are counted, and only while the rule was on. The figures in brackets are 95% intervals: "
    "the fewer the attempts, the wider they are."
)


def counts_of(view: View, numbers: range) -> GroupCounts:
    with warehouse(view, dice=False) as db:
        return for_audience(count(db, Scope(numbers))[0], view)


def how_often(counts: GroupCounts) -> BookSection | None:
    """Return the chapter, or None if no blow was struck under any of these rules."""
    rates = {label: counts.rates[kind] for kind, label in OUTCOME_LABELS.items()}
    entries = [
        LabeledText(label, _told(rate))
        for label, rate in rates.items()
        if rate.rolls or rate.attempts or rate.successes
    ]
    if not entries:
        return None
    return BookSection(
        "How often it really happened", paragraphs=[" ".join(findings(counts))], entries=entries, footnote=_KEY
    )


def _told(rate: Rate) -> str:
    if rate.is_withheld:
        how_many = capital(times_in_words(rate.successes)) if rate.successes else "Not once"
        came = f"{how_many} in {counted(rate.rolls, 'attack roll')}."
        return f"{came} That is {in_sessions(rate.once_in_sessions)}." if rate.once_in_sessions else came
    if not rate.attempts:
        openings = f", though it was allowed {times_in_words(rate.opportunities)}" if rate.opportunities else ""
        return f"No attempt in {counted(rate.rolls, 'attack roll')}{openings}."
    came = f"{capital(times_in_words(rate.successes))} in {counted(rate.attempts, 'attempt')}, or {share(rate)}."
    if not (rate.one_in and rate.once_in_sessions):
        return came
    odds = f" The odds predict 1 in {one_in(rate.expected_one_in)}." if rate.expected_one_in else ""
    return f"{came} That is {in_sessions(rate.once_in_sessions)}, or one attack roll in {rolls_for_each(rate)}.{odds}"
