"""Counts the results of simulated fights."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from analytics.balance.fights.fight import Ending, FightResult
from analytics.balance.fights.matchups import Matchup
from analytics.intervals import Estimate, mean, wilson
from ledger.game.attack.attempts import Attempted
from ledger.game.attack.blows import Attacked
from ledger.game.harm import Died
from ledger.model.combatant import Combatant
from ledger.model.rulings import OUTCOMES
from ledger.model.state import State

UNDECIDED: tuple[Ending, ...] = ("harmless", "round_limit")

LooseEnd: TypeAlias = Literal["poisoned", "rising", "helpless"]


def _loose_end(one: Combatant, at_the_start: Combatant) -> LooseEnd | None:
    """Return the way in which a power has left this combatant's fate unsettled as the fight ends, if it has."""
    if any(mark.fatal for mark, _ in one.conditions):
        return "poisoned"
    if one.sheet.regeneration and not one.hp and not one.dead:
        return "rising"
    if any(mark.helpless or mark.cannot_act for mark, _ in set(one.conditions) - set(at_the_start.conditions)):
        return "helpless"
    return None


class FightTotals:
    """The totals of some simulated fights."""

    def __init__(self, sides: Iterable[str]) -> None:
        self.runs = 0
        self.attacks = 0
        self.endings = Counter[Ending]()
        self.wins = Counter[str | None]()
        self.rounds = Counter[int]()
        """How many fights ended after each number of rounds."""
        self.deaths = {side: Counter[int]() for side in sides}
        self.wiped_out = Counter[str]()
        self.attempts = Counter[str]()
        self.successes = Counter[str]()
        self.loose_ends = set[LooseEnd]()

    @property
    def undecided(self) -> int:
        return sum(self.endings[ending] for ending in UNDECIDED)

    def count(self, start: State, outcome: FightResult) -> None:
        """Add one fight to the totals."""
        self.runs += 1
        self.endings[outcome.ending] += 1
        self.wins[outcome.winner] += 1
        if outcome.ending not in UNDECIDED:
            self.rounds[outcome.rounds] += 1
        dead = Counter[str]()
        for event in outcome.events:
            if isinstance(event, Attacked):
                self.attacks += event.ruling.roll is not None
            elif isinstance(event, Died):
                dead[start.on_stage[event.who].side] += 1
            elif isinstance(event, Attempted):
                self.attempts[event.attempt.kind] += 1
                self.successes[event.attempt.kind] += event.attempt.succeeded
        for one in outcome.end.on_stage.values():
            if loose_end := _loose_end(one, start.on_stage.get(one.id, one)):
                self.loose_ends.add(loose_end)
                dead[one.side] += loose_end == "poisoned"
        for side, seen in self.deaths.items():
            seen[dead[side]] += 1
            self.wiped_out[side] += dead[side] >= sum(
                one.side == side and not one.dead for one in start.on_stage.values()
            )

    def add(self, more: "FightTotals") -> None:
        self.runs += more.runs
        self.attacks += more.attacks
        self.endings += more.endings
        self.wins += more.wins
        self.rounds += more.rounds
        self.wiped_out += more.wiped_out
        self.attempts += more.attempts
        self.successes += more.successes
        self.loose_ends |= more.loose_ends
        for side, seen in more.deaths.items():
            self.deaths[side] += seen


class MatchupTotals(FightTotals):
    """The totals of all the fights of one matchup."""

    def __init__(self, matchup: Matchup) -> None:
        super().__init__(matchup.tactics)
        self.matchup = matchup

    def with_a_death(self, side: str) -> int:
        """Return the number of fights in which someone on that side died."""
        return self.runs - self.deaths[side][0]

    def rate(self, kind: str) -> Estimate | None:
        return wilson(self.successes[kind], self.attempts[kind])

    def one_in(self, kind: str) -> Estimate | None:
        """Return the number of attack rolls for each success, or None if there was no success."""
        share = wilson(self.successes[kind], self.attacks)
        return Estimate(1 / share.value, 1 / share.high, 1 / share.low) if share and share.value else None

    def document(self) -> dict[str, Any]:
        sides = {
            side: {"wins": self.share(self.wins[side]), "deaths": _keyed("mean", mean(deaths))}
            | {"someone_dies": self.share(self.with_a_death(side)), "all_die": self.share(self.wiped_out[side])}
            for side, deaths in self.deaths.items()
        }
        outcomes = {
            kind: {"attempts": self.attempts[kind], "successes": self.successes[kind]}
            | _keyed("rate", self.rate(kind))
            | _keyed("one_in", self.one_in(kind), "one_in_")
            for kind in OUTCOMES
        }
        return {
            "rules": self.matchup.rules,
            "tactics": self.matchup.tactics,
            "runs": self.runs,
            "sides": sides,
            "all_fell": self.share(self.endings["all_fell"]),
            "undecided": self.share(self.undecided) | {ending: self.endings[ending] for ending in UNDECIDED},
            "rounds": _keyed("mean", mean(self.rounds)),
            "attacks": self.attacks,
        } | outcomes

    def share(self, fights: int) -> dict[str, Any]:
        """Return that number of fights, with its share of all the runs and the interval for that share."""
        return {"fights": fights} | _keyed("chance", wilson(fights, self.runs))


def _keyed(key: str, estimate: Estimate | None, prefix: str = "") -> dict[str, Any]:
    return dict(zip((key, f"{prefix}low", f"{prefix}high"), estimate or (None, None, None), strict=True))
