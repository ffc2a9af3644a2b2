"""Writes out the figures under both sets of rules, with their intervals."""

from collections.abc import Callable, Iterator

from analytics.balance.trying.findings import Comparison, Findings
from analytics.balance.trying.tallies import ALL_DOWN, COLUMNS, HP_LOST, ROUNDS, UNENDED, WINS
from analytics.intervals import Estimate
from ledger.model.words import counted
from ledger.text.tables import Table

_ROUNDS_TO_ONE = 0.995


def number(value: float) -> str:
    return f"{value:,.2f}" if abs(value) < _ROUNDS_TO_ONE else f"{value:,.1f}"


def _signed(value: float) -> str:
    text = number(abs(value))
    return text if text == number(0) else f"{'+' if value > 0 else '-'}{text}"


def ranged(estimate: Estimate, show: Callable[[float], str] = number, unit: str = "") -> str:
    return f"{show(estimate.value)}{unit} ({show(estimate.low)} to {show(estimate.high)})"


def for_people(found: Findings) -> Table:
    """Return the figures behind the verdicts."""
    rows = [
        (
            label,
            ranged(each.today),
            ranged(each.proposed),
            ranged(each.difference, _signed) if found.changed else "none",
        )
        for label, each in _labelled(found)
    ]
    return Table(("", "Today", "Proposed", "Difference"), rows)


def _labelled(found: Findings) -> Iterator[tuple[str, Comparison]]:
    yield f"Deaths in {counted(len(found.setups), 'fight')}", found.deaths
    for label, measure, fights in (
        ("All down in 100 fights", ALL_DOWN, 100),
        ("Wins in 100 fights", WINS, 100),
        ("Hp lost in a fight", HP_LOST, 1),
        ("Rounds in a fight", ROUNDS, 1),
    ):
        if each := found.compared(measure):
            yield label, each.times(fights)
    if (unended := found.compared(UNENDED)) and (unended.today.value or unended.proposed.value):
        yield "Endless in 100 fights", unended.times(100)


def for_a_spreadsheet(found: Findings) -> Table:
    document, rows = found.document(), []
    for key in ("party_deaths", "rounds", "party_wins", "party_hp_lost", "all_down"):
        if figure := document[key]:
            rows += [(key, column, *figure[column].values(), figure["verdict"]) for column in COLUMNS]
    for each in document["firings"]:
        rows += [(f"firings of {each['name']}", key, *each[key].values(), "") for key in COLUMNS if each.get(key)]
    return Table(("figure", "rules", "mean", "low", "high", "verdict"), rows)
