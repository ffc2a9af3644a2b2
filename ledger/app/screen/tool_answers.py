"""What a tool's result comes to, which the page puts above the detail."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from analytics.rate_words import OUTCOME_LABELS, one_in
from ledger.app.result import Result
from ledger.grammar.requests.balance import Balance
from ledger.grammar.requests.statistics import Stats
from ledger.grammar.requests.trying import Try
from ledger.model.words import counted, listed, times_in_words
from ledger.queries.charts import Bar, Chart
from ledger.text.layout import Block
from ledger.text.lines import Line
from ledger.text.tables import Table

_BREAK_OR_BREAKAGE = (
    "“Break” is a blow aimed to cut through a foe's wooden haft. “Breakage” is one's own weapon breaking by accident."
)
_DEEDS = {"flew": ("disarm",), "broke": ("break", "breakage"), "knocked someone out": ("knockout",)}


class Answer(NamedTuple):
    """The short answer. Any part may be missing."""

    headline: str = ""
    lines: Sequence[Line] = ()
    chart: Chart | None = None
    key: str = ""
    """What the result's words mean, where two might be confused."""


def answer_and_detail(request: object, result: Result) -> tuple[Answer, Sequence[Block]]:
    """Return a result's answer, and the blocks that are left to go below it."""
    blocks = result.blocks
    match request:
        case Stats():
            return _how_often(result.data), blocks
        case Balance():
            # A terminal shows the end of its output, so there the conclusions follow the last table.
            end = max((at + 1 for at, block in enumerate(blocks) if isinstance(block, Table)), default=0)
            conclusions = [block for block in blocks[end:] if isinstance(block, Line)]
            warnings = [block for block in blocks[:end] if isinstance(block, Line) and block.tone == "notable"]
            detail = [block for block in blocks[:end] if block not in warnings]
            return Answer(lines=[*conclusions, *warnings], key=_BREAK_OR_BREAKAGE), detail
        case Try():
            quiet = (at for at, block in enumerate(blocks) if isinstance(block, Line) and block.tone == "quiet")
            end = next(quiet, 0)
            return Answer(lines=[block for block in blocks[:end] if isinstance(block, Line)]), blocks[end:]
    return Answer(), blocks


def _how_often(data: dict[str, Any]) -> Answer:
    in_play = {kind: data[kind] for kind in OUTCOME_LABELS if data[kind]["rolls"] or data[kind]["successes"]}
    rules = data.get("rules", {})
    bars = [
        *(_bar(OUTCOME_LABELS[kind], rate) for kind, rate in in_play.items()),
        *(_bar(f"Rule: {name}", rate) for name, rate in rules.items()),
    ]
    return Answer(
        " ".join(_sentences(data, in_play, rules)),
        chart=Chart("How many times it really happened", bars) if bars else None,
        key=_BREAK_OR_BREAKAGE if in_play.keys() & {"break", "breakage"} else "",
    )


def _sentences(data: dict[str, Any], in_play: dict[str, Any], rules: dict[str, Any]) -> Iterator[str]:
    rolls = f"{counted(data['attacks'], 'attack roll')} over {counted(data['hit']['sessions'], 'session')}"
    deeds = [
        _did(deed, sum(in_play[kind]["successes"] for kind in kinds if kind in in_play))
        for deed, kinds in _DEEDS.items()
        if in_play.keys() & kinds
    ]
    if deeds:
        yield f"In {rolls}, weapons {listed(deeds)}."
    elif data["attacks"]:
        yield f"Of {rolls}, {data['hits']:,} hit. No rule was on by which weapons fly, break or knock out."
    else:
        yield "No attack has been rolled, so there are no blows to count."
    if fired := [f"“{name}” {_did('fired', rate['successes'])}" for name, rate in rules.items()]:
        yield f"{'The house rule' if len(fired) == 1 else 'Of the house rules,'} {listed(fired, most=len(fired))}."


def _did(deed: str, times: int) -> str:
    """Return a phrase such as "flew twice" or "never flew"."""
    return f"{deed} {times_in_words(times)}" if times else f"never {deed}"


def _bar(label: str, rate: dict[str, Any]) -> Bar:
    often = f" · 1 in {one_in(rate['one_in'])} rolls" if rate["one_in"] else ""
    return Bar(label, rate["successes"], f"{rate['successes']:,}{often}", expected=rate["expected"])
