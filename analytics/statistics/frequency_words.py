"""Says in plain words what the frequencies come to."""

from collections.abc import Iterator

from analytics.rate_words import in_sessions
from analytics.statistics.frequencies import GroupCounts, Rate
from ledger.model.rulings import OUTCOMES
from ledger.model.words import counted, listed

_NAMES = {"breakage": "breakage", "bleed": "bleeding", "knockout": "knockouts", "disarm": "disarms", "break": "breaks"}
_AGAINST = {"more": "more than", "less": "less than", "no sign": "about as"}


def findings(whole: GroupCounts) -> Iterator[str]:
    tried = {kind: rate for kind in OUTCOMES if (rate := whole.rates[kind]).attempts or rate.unknown}
    rolls = counted(whole.attacks, "attack roll")
    withheld = [_NAMES[kind] for kind in OUTCOMES if whole.rates[kind].is_withheld and whole.rates[kind].rolls]
    if withheld:
        yield f"For {listed(withheld)}, only the GM can tell which blows were attempts."
    if not (tried or withheld or whole.lacking):
        yield f"In {rolls} there was no attempt at any of these, so there are too few attempts to tell."
    for kind, rate in tried.items():
        if rate.verdict in _AGAINST:
            yield _finding(kind, rate, _AGAINST[rate.verdict])
    if few := [_NAMES[kind] for kind, rate in tried.items() if rate.verdict == "too few"]:
        yield f"In {rolls} there are too few attempts to tell about {listed(few)}."
    if hidden := [_NAMES[kind] for kind, rate in tried.items() if rate.expected is None]:
        yield f"The odds are the GM's to know, so there is no verdict on {listed(hidden)}."
    yield from (_unknown(kind, rate) for kind, rate in tried.items() if rate.unknown)


def _finding(kind: str, rate: Rate, against: str) -> str:
    figures = f"{rate.successes:,} in {counted(rate.attempts, 'attempt')}, against {rate.expected:,.1f} expected"
    often = f" That is {in_sessions(rate.once_in_sessions)}." if rate.once_in_sessions else ""
    return f"{_NAMES[kind].capitalize()} came {against} the odds predict: {figures}.{often}"


def _unknown(kind: str, rate: Rate) -> str:
    if kind == "breakage":
        return (
            f"Misses announced without the face ({rate.unknown:,}) count as no fumble, "
            "so weapons were put at risk less often than the rule intends."
        )
    withheld = ", and could change the answer, so there is no verdict" if rate.verdict == "unknown" else ""
    return f"For {_NAMES[kind]}, damage rolls announced without the face ({rate.unknown:,}) are unknown{withheld}."
