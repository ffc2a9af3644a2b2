"""Chooses the fights to try a rule on: the campaign's own, or else its planned rooms, or else a sample."""

from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from analytics.balance.fights import encounters, past_fight, unplayed
from analytics.balance.fights.encounters import PlannedEncounter
from analytics.balance.fights.matchups import Matchup
from analytics.balance.fights.sides import rivals_up
from analytics.balance.fights.unplayed import Unplayed
from analytics.balance.trying import sample
from analytics.balance.trying.proposal import Proposal
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.queries.audience.view import View

T = TypeVar("T")

MOST_FIGHTS = 100
"""Of more than this, an evenly spaced sample is played."""
FIGHTS_IN_A_SESSION = 3
"""This is assumed until the campaign has fights of its own to go by."""


class Setup(NamedTuple):
    """How one fight begins."""

    title: str
    state: State
    encounter: PlannedEncounter | None = None
    """If there is one, each replay rolls it afresh, and `state` is only a sample."""

    @property
    def unplayed(self) -> Unplayed:
        return unplayed.of(Matchup("today", {}, self.state, self.encounter))

    def start(self, rules: Rulebook, replay: str) -> State:
        if self.encounter is None:
            return replace(self.state, rulebook=rules)
        return self.encounter._replace(party=replace(self.encounter.party, rulebook=rules)).rolled(Random(replay))


class Lineup(NamedTuple):
    """The fights that are to be played."""

    source: Literal["past", "planned", "sample"]
    setups: list[Setup]
    out_of: int
    """How many there were to choose from."""
    left_out: dict[str, str]
    """The reason, for the title of each fight that cannot be played."""
    in_a_session: float = FIGHTS_IN_A_SESSION
    party: str = ""
    """Who fights, if that is not the campaign's own party."""

    @property
    def is_sampled(self) -> bool:
        return self.out_of > MOST_FIGHTS


def choose(view: View, proposal: Proposal) -> Lineup:
    state, left_out = view.now(), dict[str, str]()
    if state.fight.number:
        past = _past(view, proposal, left_out)
        if past:
            # A fight that cannot be played is taken to be no fight.
            share = len(past) / (len(past) + len(left_out))
            return Lineup("past", past, state.fight.number, left_out, share * _fights_in_a_session(state))
    party = sample.party_of(state)
    who = "" if party is None else sample.describe_party(party)
    state = party or state
    rooms = [title for title, room in state.rooms.items() if room.encounters]
    if planned := _planned(state, _evenly_spaced(rooms), left_out):
        return Lineup("planned", planned, len(rooms), left_out, party=who)
    made_up = [Setup(title, start) for title, start in sample.fights(state)]
    return Lineup("sample", made_up, len(made_up), left_out, party=who)


def _fights_in_a_session(state: State) -> float:
    return state.fight.number / max(1, state.session.number)


def _evenly_spaced(items: Sequence[T]) -> list[T]:
    """Return as many as may be played, evenly spaced and ending with the last."""
    count = min(len(items), MOST_FIGHTS)
    return [items[(at + 1) * len(items) // count - 1] for at in range(count)]


def _past(view: View, proposal: Proposal, left_out: dict[str, str]) -> list[Setup]:
    now, setups = view.now(), []
    wanted = set(_evenly_spaced(range(1, now.fight.number + 1)))
    for number, steps in groupby((step for step in view.steps() if step.fight in wanted), lambda step: step.fight):
        title, fight = f"fight {number}", past_fight.from_steps([*steps])
        try:
            fight.under(proposal.proposed)
            start = fight.under(proposal.today)
        except Refusal as refusal:
            left_out[title] = refusal.cause
            continue
        if PARTY not in (sides := rivals_up(start)):
            left_out[title] = "Nobody in the party was up."
        elif len(sides) < 2:
            left_out[title] = "The party had no foe who could fight when it began."
        else:
            setups.append(Setup(title, replace(start, pending=None, book=now.book)))
    return _that_can_be_judged(setups, left_out)


def _planned(state: State, rooms: list[str], left_out: dict[str, str]) -> list[Setup]:
    setups = []
    for title in rooms:
        try:
            encounter = encounters.read(state, title, [])
            setups.append(Setup(title, encounter.rolled(Random(0)), encounter))
        except Refusal as refusal:
            left_out[title] = refusal.cause
    return _that_can_be_judged(setups, left_out)


def _that_can_be_judged(setups: list[Setup], left_out: dict[str, str]) -> list[Setup]:
    """Leave out each fight whose foes' main threat is not played, since its replays would flatter the party."""
    left_out |= {setup.title: reason for setup in setups if (reason := setup.unplayed.why_no_figure)}
    return [setup for setup in setups if setup.title not in left_out]
