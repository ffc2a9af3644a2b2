"""Says how often the things that a change of rules touches would happen in a session."""

from collections.abc import Iterator

from analytics.balance.trying.figures import number, ranged
from analytics.balance.trying.findings import Findings, Firings
from analytics.intervals import Estimate
from analytics.rate_words import OUTCOME_LABELS
from ledger.text.lines import percent


def sentences(found: Findings) -> Iterator[str]:
    """Yield a line for each rule, manoeuvre and special, with all their rates in one unit."""
    firings = [*found.firings()]
    are_rare = all(rate.high < 1 for each in firings for rate in (each.today, each.proposed) if rate)
    for each in firings:
        today, proposed = (_rate(rate, are_rare) if rate else "" for rate in (each.today, each.proposed))
        if each.name in found.proposal.rules:
            yield _of_a_rule(each, today, proposed)
        else:
            yield f"{OUTCOME_LABELS[each.name]}: {proposed or 'never, once it is off'}. Today: {today or 'never'}."


def _of_a_rule(firings: Firings, today: str, proposed: str) -> str:
    name = f"The part of {firings.name} that is played" if firings.is_partial else firings.name
    if not proposed:
        return f"{name} would be gone. Today it fires {today}.{_to_whom(firings, 'applies')}"
    said = f"{name} would fire {proposed}.{_to_whom(firings, 'would apply')}"
    return f"{said} Today it fires {today}." if today else said


def _to_whom(firings: Firings, applies: str) -> str:
    if (share := firings.for_the_party) is None:
        return ""
    only = {0.0: "only to foes", 1.0: "only to members of the party"}
    return f" It {applies} {only.get(share, f'to a member of the party {percent(share)} of those times')}."


def _rate(rate: Estimate, is_rare: bool) -> str:
    """Return a rate as sessions for each time if it is rare, and otherwise as times in a session."""
    if not rate.value:
        most = f"less than once in {number(1 / rate.high)} sessions"
        return f"{most if is_rare else f'under {number(rate.high)} times a session'}, if ever"
    if not is_rare:
        return ranged(rate, unit=" times a session")
    longest = f"to {number(1 / rate.low)}" if rate.low else "or more"
    return f"once in {number(1 / rate.value)} sessions ({number(1 / rate.high)} {longest})"
