"""Says what a change of rules would do, in a GM's words."""

from collections.abc import Callable, Iterator
from statistics import fmean

from analytics.balance.trying import figures, frequency, replaying
from analytics.balance.trying.findings import Comparison, Favoured, Findings, Verdict
from analytics.balance.trying.tallies import ALL_DOWN, DEATHS, ROUNDS, UNENDED, Measure, Tally
from analytics.intervals import wilson
from ledger.grammar.requests.trying import MOST_RUNS
from ledger.model.standing import Rule
from ledger.model.words import counted, listed
from ledger.text.layout import Block
from ledger.text.lines import Line, percent

_UNCLEAR: dict[Verdict | Favoured, str] = {
    "unnoticeable": "no difference that you would notice",
    "same": "no difference in any replay",
    "too_few": "too few replays to tell",
    "not_played": "not known, since part of it was not played",
}
_FAVOURED = _UNCLEAR | {
    "party": "the party",
    "foes": "the foes",
    "both": "it cuts both ways",
    "unnoticeable": f"neither side, with {_UNCLEAR['unnoticeable']}",
    "same": f"neither side, with {_UNCLEAR['same']}",
}
_TO_HALVE_AN_INTERVAL = 4
"""It takes this many times the runs."""


def so_far(found: Findings) -> str:
    """Return the means so far, with how many fights and replays they stand on, in a few words for a progress bar."""
    played = [tally for tally in found.tallies if tally.pairs]
    if not (played and found.is_played):
        return "So far it has not come up"
    said = f"party deaths {_under_both_rules(played, DEATHS, sum)} in {counted(len(played), 'fight')}"
    if ended := [tally for tally in played if tally.counted[ROUNDS]]:
        said += f"; rounds {_under_both_rules(ended, ROUNDS, fmean)}"
    return f"So far: {said} ({counted(found.pairs, 'replay')})"


def _under_both_rules(tallies: list[Tally], measure: Measure, combine: Callable[[list[float]], float]) -> str:
    today = combine([tally.mean(measure, "today") for tally in tallies])
    proposed = combine([tally.mean(measure, "proposed") for tally in tallies])
    return f"{figures.number(today)} today, {figures.number(proposed)} proposed"


def answer(found: Findings, runs: int, seed: int) -> Iterator[Block]:
    """Yield the short answer, and then the detail, which begins at the first quiet line."""
    yield Line(f"Trying: {found.proposal}", "heading")
    verdicts = _verdicts(found) if found.is_played else []
    for question, words, _ in verdicts:
        yield Line(f"{question}: {words}.", "notable")
    if found.is_played and _saves_only_those_who_lose(found):
        mercy = "Those who are only down when the party loses count as alive, but they are at its foes' mercy."
        yield Line(mercy, "notable")
    for name, reason in found.not_played.items():
        yield Line(f"Not played: {name}, since {reason}.", "notable")
    if found.is_played:
        yield from map(Line, [*frequency.sentences(found), _how_many_differed(found)])
    else:
        yield Line("So these fights cannot say what it would do at your table.")
    if any(verdict == "too_few" for *_, verdict in verdicts):
        yield Line(_how_to_get_more(found, runs))
    yield Line(f"{_what_was_played(found)}, {counted(runs, 'time')} each under both rules, seed {seed}.", "quiet")
    if found.is_played:
        yield from (Line(""), figures.for_people(found), Line(""))
        yield Line(
            "Brackets are 95% intervals. Each fight starts afresh, so nothing carries over to the next.", "quiet"
        )


def _verdicts(found: Findings) -> list[tuple[str, str, Verdict | Favoured]]:
    """Return each question, with its answer in words and its verdict."""
    rounds, unended = found.compared(ROUNDS), found.compared(UNENDED)
    length = _judged(rounds, "longer", "shorter")
    if unended and (not rounds or unended.verdict in ("more", "less")):
        length = _judged(unended, "more of them never end", "fewer of them never end")
    return [
        ("Whom it favours", _FAVOURED[found.favours], found.favours),
        ("Party deaths", *_judged(found.deaths, "more", "fewer")),
        ("The whole party down", *_judged(found.compared(ALL_DOWN), "more often", "less often")),
        ("Length of fights", *length),
    ]


def _saves_only_those_who_lose(found: Findings) -> bool:
    """Return True if there are fewer deaths, and yet the party is beaten, and no less often."""
    all_down = found.compared(ALL_DOWN)
    return found.deaths.verdict == "less" and bool(all_down and all_down.proposed.value and all_down.verdict != "less")


def _judged(comparison: Comparison | None, more: str, less: str) -> tuple[str, Verdict]:
    verdict: Verdict = comparison.verdict if comparison else "too_few"
    return {"more": more, "less": less, **_UNCLEAR}[verdict], verdict


def _how_many_differed(found: Findings) -> str:
    share = wilson(found.changed, found.pairs)
    assert share
    if found.changed:
        fights = figures.ranged(share, percent, " of fights")
        return f"With the same dice, {fights} end differently, if only by a hit point."
    said = f"No replay differed: with the same dice, all {found.pairs:,} ended just as they do today."
    if found.not_played or found.proposal.today == found.proposal.proposed:
        return said
    return f"{said} If it ever changes a fight, it does so in at most {percent(share.high)} of them."


def _how_to_get_more(found: Findings, runs: int) -> str:
    if runs >= MOST_RUNS:
        return f"No fight can be replayed more than {MOST_RUNS:,} times, so the figures below are as firm as they get."
    more = min(MOST_RUNS, max(_TO_HALVE_AN_INTERVAL * runs, replaying.usual_runs(len(found.setups))))
    return f"For more replays, type the same `try` with `--runs {more}`."


def _what_was_played(found: Findings) -> str:
    lineup, count = found.lineup, len(found.setups)
    party = lineup.party or "the party as it stands"
    if lineup.source == "sample":
        titles = listed([each.title for each in found.setups])
        return f"With no fight or planned room that can be played, a sample: {party} against {titles}"
    noun = "past fight" if lineup.source == "past" else "planned room"
    which = f"your {counted(lineup.out_of, noun)}"
    which = which if count == lineup.out_of else f"{count} of {which}"
    which += ", evenly spaced" if lineup.is_sampled else ""
    return f"On {which}" if lineup.source == "past" else f"With no past fight that can be played, {party} in {which}"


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
    if (unended := found.compared(UNENDED)) and (unended.today.value or unended.proposed.value):
        yield "Fights that never end are left out of the rounds."
    if "tables" in found.proposal.patch:
        yield "Experience, exploring and all else outside a fight are not played."
    if left := [*dict.fromkeys(thing for setup in found.setups for thing in setup.unplayed.things)]:
        quoted = listed([f"“{thing}”" for thing in left], most=6)
        yield f"The replays cannot play every power, so the figures leave out {quoted}."


def _outlasts_a_fight(part: Rule) -> bool:
    return part.limit is not None and part.limit.per in ("day", "session")
