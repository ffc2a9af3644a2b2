"""Reads a fight from the log: how it began, how it ended, and how likely that was."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from analytics.balance.fights.sides import rivals_up, with_friends_as_allies
from analytics.balance.fights.trials import MatchupTotals
from ledger.core.transition import GameTransition
from ledger.game.combatants.sheets import check_gear
from ledger.game.harm import Died
from ledger.game.rounds import RoundBegan
from ledger.kernel.events import Event
from ledger.model.combatant import ALLIES, FOES, PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.rulebook import Rulebook
from ledger.model.state import Round, State
from ledger.model.words import counted
from ledger.queries.audience.view import View
from ledger.queries.fight_replay import fight_steps
from ledger.queries.hostility import attacker_and_target
from ledger.store.history import CampaignHistory
from ledger.text.lines import percent


class PastFight(NamedTuple):
    """A fight that was played at the table."""

    start: State
    """The state as the fight began, with each latecomer added as they were when they arrived.

    Those who were surprised are sitting out, ahead of its first round.
    """
    is_over: bool
    left_up: list[str]
    """The sides that still had someone fighting at the end."""
    deaths: Counter[str]
    bystanders: list[str]
    """The names of those who are left out."""

    @property
    def winner(self) -> str | None:
        return self.left_up[0] if len(self.left_up) == 1 else None

    def under(self, rules: Rulebook) -> State:
        """Return the starting state under other rules. Refuse if those rules lack anyone's gear."""
        for one in self.start.on_stage.values():
            check_gear(rules, one)
        return replace(self.start, rulebook=rules)

    def document(self, trial: MatchupTotals) -> dict[str, Any] | None:
        """Compare the real result with the simulated fights. Return None if the fight is still going on."""
        if not self.is_over:
            return None
        same = trial.wins[self.winner] if self.left_up else trial.endings["all_fell"]
        deaths = {
            side: {
                "deaths": self.deaths[side],
                "at_least": trial.share(sum(times for dead, times in seen.items() if dead >= self.deaths[side])),
                "at_most": trial.share(sum(times for dead, times in seen.items() if dead <= self.deaths[side])),
            }
            for side, seen in trial.deaths.items()
        }
        return {"winner": self.winner, "result": trial.share(same) if len(self.left_up) < 2 else None, "sides": deaths}

    def findings(self, trial: MatchupTotals) -> list[str]:
        """Return that comparison as sentences."""
        if (found := self.document(trial)) is None:
            return ["At the table, this fight is not over yet."]
        side, losses = next(iter(found["sides"].items()))
        dead = losses["deaths"]
        rarer = "at_least" if dead and losses["at_least"]["fights"] <= losses["at_most"]["fights"] else "at_most"
        alike = "None" if not dead else "So many or more" if rarer == "at_least" else "So few or fewer"
        ending = "it ended with more than one side still up, which no simulated fight does"
        if same := found["result"]:
            what = f"the {self.winner} won" if self.winner else "all fell"
            ending = f"{what}, as in {percent(same['chance'])} of the fights with {trial.matchup.plan_in_words}"
        share = percent(losses[rarer]["chance"])
        return [
            f"At the table {ending}.",
            f"The {side} had {counted(dead, 'death')}. {alike} died in {share} of the simulated fights.",
        ]


def read(history: CampaignHistory, fight: int) -> PastFight:
    return from_steps(fight_steps(View(history), fight))


def from_steps(steps: list[GameTransition]) -> PastFight:
    last, cast = steps[-1], dict(steps[0].before.on_stage)
    for step in steps:
        cast |= {who: one for who, one in step.after.on_stage.items() if who not in cast}
    # `fight end` clears the stage.
    end = last.after if last.after.fight.open else last.before
    events = [event for step in steps for event in step.version.events]
    bystanders = _bystanders(cast, end, events)
    start, end = (
        with_friends_as_allies(replace(state, on_stage=_without(bystanders, on_stage)), end.clashes)
        for state, on_stage in ((steps[0].before, cast), (end, end.on_stage))
    )
    left_up = rivals_up(end)
    dead = {event.who for event in events if isinstance(event, Died)}
    surprised = frozenset(next((event.surprised for event in events if isinstance(event, RoundBegan)), ()))
    return PastFight(
        replace(start, offstage={}, round=Round(sitting_out=surprised)),
        not last.after.fight.open or len(left_up) < 2,
        left_up,
        Counter(start.on_stage[who].side for who in dead if who in start.on_stage),
        [cast[who].name for who in bystanders],
    )


def _bystanders(cast: Mapping[Id, Combatant], end: State, events: list[Event]) -> list[Id]:
    """Return the members of each third side that had no part in the fight, unless that would leave no fight."""
    took_part = {who for event in events for who in attacker_and_target(event)}
    took_part |= {who for who, one in end.on_stage.items() if not one.fighting}
    sides = {PARTY, ALLIES, FOES, *(one.side for who, one in cast.items() if who in took_part)}
    idle = [who for who, one in cast.items() if one.side not in sides]
    return idle if len(rivals_up(replace(end, on_stage=_without(idle, cast)))) > 1 else []


def _without(some: list[Id], cast: Mapping[Id, Combatant]) -> dict[Id, Combatant]:
    return {who: one for who, one in cast.items() if who not in some}
