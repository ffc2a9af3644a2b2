"""Lays out the frequencies, for people and for other programs."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from analytics.rate_words import in_sessions, one_in
from analytics.statistics.frequencies import CHOSEN, GroupCounts, Rate
from analytics.statistics.frequency_words import findings
from ledger.text.lines import Line, percent
from ledger.text.tables import Table

KEY = '"1 in" counts the attack rolls made while the rule was on, for each success.'
_FIRST = ("outcome", "opportunities", "attempts", "successes", "expected", "rate", "low", "high", "one_in", "total")
"""Spreadsheets rely on these columns' places."""


def data(groups: Sequence[str], parts: Sequence[GroupCounts]) -> Table:
    """Return a table for spreadsheets, with a row for each outcome of each group."""
    columns = [*groups, *_FIRST, *(field.name for field in fields(Rate) if field.name not in _FIRST)]
    records: list[dict[str, Any]] = []
    for part in parts:
        records += [
            part.group | {"outcome": kind} | rate.document(kind in CHOSEN) for kind, rate in part.rows().items()
        ]
        records += [part.group | {"outcome": kind, "total": total} for kind, total in part.totals.items()]
    return Table(columns, [[record.get(column) for column in columns] for record in records])


def rates(groups: Sequence[str], parts: Sequence[GroupCounts]) -> Table:
    """Return the table of successes for each attempt."""
    rows = [
        [
            *(*_key(part), kind, rate.opportunities if kind in CHOSEN else None, *_attempts(rate)),
            *(rate.successes, f"{rate.expected or 0:.1f}", share(rate)),
        ]
        for part in parts
        for kind, rate in part.rows().items()
        if rate.attempts or rate.successes or rate.opportunities or rate.unknown or not groups
    ]
    table = Table([*groups, "outcome", "openings", "attempts", "unknown", "successes", "expected", "rate (95%)"], rows)
    return _trimmed(table, parts)


def _attempts(rate: Rate) -> tuple[int | None, int | None]:
    return (None, None) if rate.is_withheld else (rate.attempts, rate.unknown or None)


def how_often(groups: Sequence[str], parts: Sequence[GroupCounts]) -> Table:
    """Return the table of successes for each attack roll, and for each session."""
    rows = [
        [
            *(*_key(part), kind, rate.rolls, rolls_for_each(rate)),
            rate.expected_one_in and f"1 in {one_in(rate.expected_one_in)}",
            rate.once_in_sessions and in_sessions(rate.once_in_sessions),
        ]
        for part in parts
        for kind, rate in part.rows().items()
        if (rate.attempts or rate.is_withheld) and rate.rolls
    ]
    return _trimmed(Table([*groups, "outcome", "attack rolls", "1 in (95%)", "expected", "how often"], rows), parts)


def _trimmed(table: Table, parts: Sequence[GroupCounts]) -> Table:
    """Return the table without the columns that have nothing to say."""
    wanted = {
        "expected": all(part.expected_is_known for part in parts),
        "openings": not all(part.lacking for part in parts),
        "unknown": any(rate.unknown for part in parts for rate in part.rows().values()),
    }
    kept = [at for at, column in enumerate(table.columns) if wanted.get(column, True)]
    return Table([table.columns[at] for at in kept], [[row[at] for at in kept] for row in table.rows])


def _key(part: GroupCounts) -> list[Any]:
    return ["(none)" if value is None else value for value in part.group.values()]


def share(rate: Rate) -> str | None:
    """Format the rate as a percentage with its interval. It is a range if some results are unknown."""
    if rate.low is None or rate.high is None:
        return None
    ends = dict.fromkeys(percent(end or 0) for end in (rate.rate_least, rate.rate_most))
    return f"{' to '.join(ends)} ({100 * rate.low:.0f}–{100 * rate.high:.0f})"


def rolls_for_each(rate: Rate) -> str | None:
    """Format the attack rolls for each success, with the interval."""
    if not rate.one_in:
        return f"none (over {one_in(rate.one_in_low)})" if rate.one_in_low else None
    interval = (
        f" ({one_in(rate.one_in_low)}–{one_in(rate.one_in_high)})" if rate.one_in_low and rate.one_in_high else ""
    )
    return one_in(rate.one_in) + interval


def totals(groups: Sequence[str], parts: Sequence[GroupCounts]) -> Table:
    shown = [kind for kind in parts[0].totals if any(part.totals[kind] for part in parts) or kind == "damage_dealt"]
    rows = [[*_key(part), *(part.totals[kind] for kind in shown)] for part in parts]
    return Table(
        [
            *groups,
            *(kind.removeprefix("damage_").replace("_", " ") if groups else kind.replace("_", " ") for kind in shown),
        ],
        rows,
    )


def pages(groups: Sequence[str], parts: Sequence[GroupCounts], whole: GroupCounts) -> Iterator[Table | Line]:
    shown = parts or [whole]
    groups = groups if parts else ()
    for table in (rates(groups, shown), how_often(groups, shown), totals(groups, shown)):
        if table.rows:
            yield from (table, Line(""))
    yield Line(KEY, "quiet")
    if not whole.lacking:
        yield Line("Openings are hits on which it was allowed.", "quiet")
    yield from map(Line, findings(whole))
