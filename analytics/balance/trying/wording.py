"""Says what a change of rules would do, in a GM's words."""

from collections.abc import Callable, Iterator

from analytics.balance.trying.findings import Comparison, Favoured, Findings, Firings, Verdict
from analytics.balance.trying.tallies import COLUMNS, HP_LOST, ROUNDS, UNENDED, WINS
from analytics.intervals import Estimate, wilson
from ledger.model.standing import Rule
from ledger.model.words import counted, listed
from ledger.text.lines import Line, percent
from ledger.text.tables import Table

_NO_DIFFERENCE = "no difference that you would notice"
_UNCLEAR: dict[Verdict | Favoured, str] = {
    "unnoticeable": _NO_DIFFERENCE,
    "too_few": "too few to tell",
    "not_played": "not known, since part of it was not played",
}
_FAVOURED = {"party": "the party", "foes": "the foes", "both": "it cuts both ways", **_UNCLEAR}
_FAVOURED["unnoticeable"] = f"neither side, with {_NO_DIFFERENCE}"
_OUTCOMES = {
    "disarm": "A disarm",
    "break": "A break",
    "knockout": "A knockout",
    "bleed": "A bleeding wound",
    "breakage": "Breakage",
}
_SMALL = 0.995


def _number(value: float) -> str:
    return f"{value:,.2f}" if abs(value) < _SMALL else f"{value:,.1f}"


def _signed(value: float) -> str:
    text = _number(abs(value))
    return text if text == _number(0) else f"{'+' if value > 0 else '-'}{text}"


def _points(share: float) -> str:
    return _signed(100 * share)


def _ranged(estimate: Estimate, show: Callable[[float], str] = _number, unit: str = "") -> str:
    return f"{show(estimate.value)}{unit} ({show(estimate.low)} to {show(estimate.high)})"


def so_far(found: Findings) -> str:
    """Return the first figures, in a few words for a progress bar."""
    if not (found.tallies and found.is_played):
        return "So far it has not come up"
    rounds = found.compared(ROUNDS)
    length = f", rounds {_ranged(rounds.difference, _signed)}" if rounds else ""
    return f"So far: party deaths {_ranged(found.deaths.difference, _signed)}{length}"


def answer(found: Findings, runs: int, seed: int) -> Iterator[Line]:
    yield Line(f"Trying: {found.proposal}", "heading")
    yield Line(f"{_what_was_played(found)}, {counted(runs, 'time')} each under both rules, seed {seed}.", "quiet")
    for name, reason in found.not_played.items():
        yield Line(f"Not played: {name}, since {reason}.", "notable")
    if not found.is_played:
        yield Line("So these fights cannot say what it would do at your table.")
        return
    yield from map(Line, _how_often(found))
    yield Line(f"Whom it favours: {_FAVOURED[found.favours]}.")
    if wins := found.compared(WINS):
        figures = f"{percent(wins.today.value)} today, {percent(wins.proposed.value)} proposed"
        yield Line(f"The party wins {figures}: {_ranged(wins.difference, _points, ' points')}.", depth=1)
    if lost := found.compared(HP_LOST):
        yield Line(f"Hit points that it loses in a fight: {_both(lost)}", depth=1)
    yield Line(f"Party deaths: {_judged(found.deaths, 'more', 'fewer')}.")
    yield Line(f"In {_all_of(found)}: {_both(found.deaths)}", depth=1)
    yield from _length(found)
    yield Line("Brackets are 95% intervals. Each fight starts afresh, so nothing carries over to the next.", "quiet")


def _all_of(found: Findings) -> str:
    return "the one fight" if len(found.setups) == 1 else f"all {len(found.setups)} fights together"


def _what_was_played(found: Findings) -> str:
    lineup, count = found.lineup, len(found.setups)
    party = lineup.party or "the party as it stands"
    if lineup.source == "sample":
        titles = listed([each.title for each in found.setups])
        return f"With no fight or planned room to play, a sample: {party} against {titles}"
    noun = "past fight" if lineup.source == "past" else "planned room"
    which = f"your {counted(lineup.out_of, noun)}"
    which = which if count == lineup.out_of else f"{count} of {which}"
    which += ", evenly spaced" if lineup.is_sampled else ""
    return f"On {which}" if lineup.source == "past" else f"With no past fight to play, {party} in {which}"


def _how_often(found: Findings) -> Iterator[str]:
    for each in found.firings():
        yield _firing(each, each.name in found.proposal.rules)
    if not found.changed:
        yield f"With the same dice, all {found.pairs:,} replays ended just as they do today."
    elif share := wilson(found.changed, found.pairs):
        yield f"With the same dice, {_ranged(share, percent, ' of fights')} end otherwise, if only by a hit point."


def _firing(firings: Firings, is_a_rule: bool) -> str:
    today, proposed = firings.today, firings.proposed
    if today and proposed:
        start = f"{firings.name} would fire" if is_a_rule else f"{_OUTCOMES[firings.name]} would come"
        text = f"{start} {_rate(proposed)}. Today it is {_rate(today)}"
    else:
        rate = proposed or today
        assert rate
        text = f"{firings.name} {'would fire' if proposed else 'now fires'} {_rate(rate)}"
    if (share := firings.for_the_party) is None:
        return f"{text}."
    whose = {0.0: "always for the foes", 1.0: "always for the party"}.get(
        share, f"{percent(share)} of them for the party"
    )
    return f"{text}, {whose}."


def _rate(rate: Estimate) -> str:
    """Return a rate in a session, turned over if it is well under one."""
    if not rate.value:
        return f"under {_number(rate.high)} times a session, if ever"
    if rate.low > 0 and rate.value < 1 / 2:
        return f"once in {_ranged(Estimate(1 / rate.value, 1 / rate.high, 1 / rate.low), unit=' sessions')}"
    return _ranged(rate, unit=" times a session")


def _judged(comparison: Comparison, more: str, less: str) -> str:
    return {"more": more, "less": less, **_UNCLEAR}[comparison.verdict]


def _both(comparison: Comparison) -> str:
    today, proposed, difference, _ = comparison
    return f"{_ranged(today)} today, {_ranged(proposed)} proposed: {_ranged(difference, _signed)}."


def _length(found: Findings) -> Iterator[Line]:
    rounds, unended = found.compared(ROUNDS), found.compared(UNENDED)
    if unended and unended.verdict in ("more", "less"):
        yield Line(f"Length of fights: {_judged(unended, 'more', 'fewer')} of them never end.")
    else:
        yield Line(f"Length of fights: {_judged(rounds, 'longer', 'shorter') if rounds else _UNCLEAR['too_few']}.")
    if rounds:
        yield Line(f"Rounds in a fight: {_both(rounds)}", depth=1)
    if unended and (unended.today.value or unended.proposed.value):
        shares = f"{percent(unended.today.value)} today, {percent(unended.proposed.value)} proposed"
        yield Line(f"Fights that never end, and are left out of the rounds: {shares}.", depth=1)


def warnings(found: Findings) -> Iterator[str]:
    """Yield what the figures leave out, or take for granted."""
    titles: dict[str, list[str]] = {}
    for title, reason in found.left_out.items():
        titles.setdefault(reason, []).append(title)
    for reason, group in titles.items():
        yield f"Left out: {listed(group, most=6)}. {reason}"
    if not found.is_played:
        return
    if found.lineup.source != "past" and any(found.firings()):
        yield f"A session is taken to have {counted(round(found.lineup.in_a_session), 'fight')}."
    if chosen := [name for name in found.proposal.rules if any(part.may for part in found.proposal.parts_of(name))]:
        yield f"Used whenever it can be, which players may not do: {listed(chosen)}."
    if limited := [name for name in found.proposal.rules if any(map(_outlasts_a_fight, found.proposal.parts_of(name)))]:
        yield f"Uses spent in one fight are back for the next, so this fires less at the table: {listed(limited)}."
    if "tables" in found.proposal.patch:
        yield "Experience, exploring and all else outside a fight are not played."
    if left := [*dict.fromkeys(thing for setup in found.setups for thing in setup.unplayed.things)]:
        yield f"Played in neither set of replays: {listed(left, most=6)}."


def _outlasts_a_fight(part: Rule) -> bool:
    return part.limit is not None and part.limit.per in ("day", "session")


def table(found: Findings) -> Table:
    """Return the figures as rows, for a spreadsheet."""
    document, rows = found.document(), []
    for key in ("party_deaths", "rounds", "party_wins", "party_hp_lost"):
        if figure := document[key]:
            rows += [(key, column, *figure[column].values(), figure["verdict"]) for column in COLUMNS]
    for each in document["firings"]:
        rows += [(f"firings of {each['name']}", key, *each[key].values(), "") for key in COLUMNS if each.get(key)]
    return Table(("figure", "rules", "mean", "low", "high", "verdict"), rows)
