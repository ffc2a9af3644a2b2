"""Judges what the replays show: which differences are there, which are too small to notice, and what was not played."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from analytics.balance.trying.lineup import Lineup, Setup
from analytics.balance.trying.proposal import Proposal, is_switched_on
from analytics.balance.trying.tallies import (
    ALL_DOWN,
    COLUMNS,
    DEATHS,
    HP_LOST,
    ROUNDS,
    UNENDED,
    WINS,
    Column,
    Measure,
    Tally,
    in_a_fight,
    total,
)
from analytics.intervals import Estimate, keyed
from ledger.model.combatant import PARTY
from ledger.model.facts import Is
from ledger.model.standing import Deed, Moment, Rule, nodes_in
from ledger.standing.bearing import circumstances_in
from ledger.standing.facts import holds
from ledger.standing.situation import Situation

Verdict: TypeAlias = Literal["more", "less", "unnoticeable", "same", "too_few", "not_played"]
Favoured: TypeAlias = Literal["party", "foes", "both", "unnoticeable", "same", "too_few", "not_played"]

NOTICEABLE = {DEATHS: 0.05, ROUNDS: 0.25, WINS: 0.02, ALL_DOWN: 0.02, UNENDED: 0.02}
"""The least difference in one fight that a table would notice."""
NOTICEABLE_SHARE_OF_HP = 0.02

_OUTSIDE_THE_REPLAYS: dict[Moment, str] = {
    "use": "nobody takes its action",
    "fight end": "what follows a fight is not played",
    "met": "the meeting before a fight is not played",
    "check": "no replay called for its check",
    "mark ends": "its mark did not end within a fight",
    "healed": "rests are not played, and no healing set it off",
}


class Comparison(NamedTuple):
    """One figure under today's rules and the proposed ones."""

    today: Estimate
    proposed: Estimate
    difference: Estimate
    verdict: Verdict

    def times(self, factor: float) -> "Comparison":
        today, proposed, difference, verdict = self
        return Comparison(today.times(factor), proposed.times(factor), difference.times(factor), verdict)

    def document(self) -> dict[str, Any]:
        return {column: keyed("mean", getattr(self, column)) for column in COLUMNS} | {"verdict": self.verdict}


class Firings(NamedTuple):
    """How often a rule, a manoeuvre or a special comes off in a session."""

    name: str
    today: Estimate | None
    proposed: Estimate | None
    """Either is None if those rules do not have it, or have it switched off."""
    for_the_party: float | None = None
    """The share of firings whose bearer is in the party: of the proposed rule or, if it is dropped, of today's."""
    is_partial: bool = False
    """True if the replays could not come to some part of the rule."""

    def document(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "today": self.today and keyed("mean", self.today),
            "proposed": self.proposed and keyed("mean", self.proposed),
            "for_the_party": self.for_the_party,
        }


class Findings:
    """What some replays of a line-up show."""

    def __init__(self, proposal: Proposal, lineup: Lineup, tallies: list[Tally]) -> None:
        self.proposal, self.lineup = proposal, lineup
        both = [*zip(lineup.setups, tallies, strict=True)]
        self.setups: list[Setup] = [setup for setup, tally in both if not tally.refusal]
        self.tallies = [tally for tally in tallies if not tally.refusal]
        self.left_out = lineup.left_out | {setup.title: tally.refusal for setup, tally in both if tally.refusal}
        self.pairs, self.changed = sum(each.pairs for each in self.tallies), sum(each.changed for each in self.tallies)
        self._tried = {part for each in self.tallies for part in each.tried}

    @cached_property
    def is_played(self) -> bool:
        """Return False if the rules differ, and yet no replay came to any point on which they do."""
        if self.changed or any(map(self._had_occasion, self.proposal.rules)):
            return True
        if self.proposal.changes_settings_or_tables:
            return any(each.touched for each in self.tallies)
        return not self.proposal.rules

    @cached_property
    def not_played(self) -> dict[str, str]:
        """Return the reason, for each rule or part of a rule that the replays say nothing about."""
        found = {}
        for name in self.proposal.rules:
            parts = enumerate(self.proposal.parts_of(name))
            reasons = [_why_not_played(part, (name, at) in self._tried) for at, part in parts]
            if not self._had_occasion(name):
                found[name] = (
                    self._setting_lacked(name) or reasons[0] or "nothing in these fights gave it occasion to fire"
                )
            elif any(reasons):
                found[f"part of {name}"] = " and ".join(dict.fromkeys(filter(None, reasons)))
        if self.proposal.changes_settings_or_tables and not self.is_played:
            found[str(self.proposal.without_its_rules())] = "nothing in these fights turned on it"
        return found

    def _setting_lacked(self, name: str) -> str:
        """Return, as a reason, any setting that a rule asks for and the proposed rules lack."""
        start = replace(self.setups[0].state, rulebook=self.proposal.proposed)
        now = Situation(start, "round", next(iter(start.on_stage.values())))
        facts = (fact for part in self.proposal.parts_of(name) for fact in part.facts)
        wanted = (fact for fact in facts if isinstance(fact, Is) and fact.word == "setting is")
        return next((f"it needs --set {fact.names[0]}" for fact in wanted if not holds(fact, now)), "")

    def _had_occasion(self, name: str) -> bool:
        return any(tried == name for tried, _ in self._tried)

    def compared(self, measure: Measure) -> Comparison | None:
        """Return the figures for one fight, or None if there are none."""
        today, proposed, difference = (in_a_fight(self.tallies, measure, column) for column in COLUMNS)
        if not (today and proposed and difference):
            return None
        verdict = self._verdict(difference, NOTICEABLE.get(measure) or NOTICEABLE_SHARE_OF_HP * self._party_hp)
        if not self.changed and verdict == "unnoticeable":
            difference = Estimate(0.0, 0.0, 0.0)
        if measure in (WINS, ALL_DOWN):
            today, proposed = (each._replace(high=min(1.0, each.high)) for each in (today, proposed))
        return Comparison(today, proposed, difference, verdict)

    def _verdict(self, difference: Estimate, noticeable: float) -> Verdict:
        if not self.is_played:
            return "not_played"
        is_small = -noticeable < difference.low and difference.high < noticeable
        if is_small or self.proposal.today == self.proposal.proposed:
            # What was left out might be just what would be noticed.
            return "not_played" if self.not_played else "unnoticeable"
        if not self.changed:
            return "not_played" if self.not_played else "same"
        return "more" if difference.low > 0 else "less" if difference.high < 0 else "too_few"

    @cached_property
    def _party_hp(self) -> float:
        party = (one for setup in self.setups for one in setup.state.on_stage.values() if one.side == PARTY)
        return sum(one.sheet.max_hp for one in party if not one.dead) / len(self.setups)

    @property
    def deaths(self) -> Comparison:
        """Return the party's deaths in the whole run of fights."""
        found = self.compared(DEATHS)
        assert found
        return found.times(len(self.tallies))

    @property
    def favours(self) -> Favoured:
        """Return whom the change favours, going by the party's wins, deaths, lost hit points and being all down."""
        good = {WINS: "more", ALL_DOWN: "less", DEATHS: "less", HP_LOST: "less"}
        verdicts = {measure: found.verdict for measure in good if (found := self.compared(measure))}
        gains = {verdict == good[measure] for measure, verdict in verdicts.items() if verdict in ("more", "less")}
        if gains:
            return "both" if len(gains) > 1 else "party" if True in gains else "foes"
        doubts: tuple[Favoured, ...] = ("not_played", "too_few", "same")
        return next((each for each in doubts if each in verdicts.values()), "unnoticeable")

    def firings(self) -> Iterator[Firings]:
        """Yield the rate of each thing that the change touches, and that was played."""
        today, proposed = self.proposal
        for name in filter(self._had_occasion, self.proposal.rules):
            is_partial = self._has_a_part_out_of_reach(name)
            if is_partial and not self.changed:
                # What fired changed nothing, as when it only keeps count, so its rate is not the rule's.
                continue
            measure = Measure("rule", name)
            column: Column = "proposed" if name in proposed.standing else "today"
            fired, own = (total(self.tallies, each, column) for each in (measure, Measure("party's rule", name)))
            yield Firings(
                name,
                self._in_a_session(measure, "today") if name in today.standing else None,
                self._in_a_session(measure, "proposed") if name in proposed.standing else None,
                own.value / fired.value if own and fired and fired.value else None,
                is_partial,
            )
        for name in self.proposal.outcomes if self.is_played else ():
            measure = Measure("outcome", name)
            yield Firings(
                name,
                self._in_a_session(measure, "today") if is_switched_on(today, name) else None,
                self._in_a_session(measure, "proposed") if is_switched_on(proposed, name) else None,
            )

    def _has_a_part_out_of_reach(self, name: str) -> bool:
        parts = enumerate(self.proposal.parts_of(name))
        return any(_why_not_played(part, was_tried=False) for at, part in parts if (name, at) not in self._tried)

    def _in_a_session(self, measure: Measure, column: Column) -> Estimate | None:
        found = in_a_fight(self.tallies, measure, column)
        return found and found.times(self.lineup.in_a_session)

    def document(self) -> dict[str, Any]:
        measures = {
            "rounds": ROUNDS,
            "party_wins": WINS,
            "all_down": ALL_DOWN,
            "party_hp_lost": HP_LOST,
            "undecided": UNENDED,
        }
        return {
            "change": str(self.proposal),
            "source": self.lineup.source,
            "fights": len(self.setups),
            "out_of": self.lineup.out_of,
            "titles": [each.title for each in self.setups],
            "left_out": self.left_out,
            "fights_in_a_session": self.lineup.in_a_session,
            "party_deaths": self.deaths.document(),
            **{key: found.document() if (found := self.compared(each)) else None for key, each in measures.items()},
            "favours": self.favours,
            "firings": [each.document() for each in self.firings()],
            "replays": self.pairs,
            "changed": self.changed,
            "played": self.is_played,
            "not_played": self.not_played,
        }


def _why_not_played(part: Rule, was_tried: bool) -> str:
    """Return why the replays cannot speak for a part of a rule, or "" if nothing but these fights' cast kept it out."""
    if was_tried:
        reminds = any(isinstance(node, Deed) and node.word == "remind" for node in nodes_in(part.steps))
        return "it leaves something for you to rule" if reminds else ""
    if circumstances_in(part):
        return "it needs a circumstance that only the table can declare"
    return _OUTSIDE_THE_REPLAYS.get(part.when, "")
