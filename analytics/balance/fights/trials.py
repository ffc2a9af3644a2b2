"""Counts the results of simulated fights."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from analytics.balance.fights import fates
from analytics.balance.fights.fates import LooseEnd
from analytics.balance.fights.fight import Ending, FightResult
from analytics.balance.fights.matchups import Matchup
from analytics.balance.fights.sides import has_won
from analytics.intervals import Estimate, keyed, mean, wilson
from ledger.game.attack.attempts import Attempted
from ledger.game.attack.blows import Attacked
from ledger.game.effects.drain import Drained
from ledger.game.hands.losing import WeaponBroke
from ledger.game.harm import Died
from ledger.game.spells.cast import SpellCast
from ledger.game.standing.gear import GearChanged
from ledger.model.combatant import PARTY
from ledger.model.rulings import OUTCOMES
from ledger.model.state import State

UNDECIDED: tuple[Ending, ...] = ("harmless", "round_limit")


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
        self.all_down = Counter[str]()
        """For each side, the fights that left all of it dead, doomed or out of the fight."""
        self.won_in_vain = Counter[str]()
        """Those of them that it won, with every survivor doomed."""
        self.drained = Counter[str]()
        """For each side, the fights in which someone on it lost a level, or died of losing the last."""
        self.attempts = Counter[str]()
        self.successes = Counter[str]()
        self.loose_ends = set[tuple[str, LooseEnd]]()
        """Each side, with each way in which the fate of someone on it was left unsettled."""
        self.dooms = set[str]()
        """The marks, such as "poisoned", of which someone would die after a fight."""
        self.disabled = set[tuple[str, str]]()
        """Those who could not attack in a fight that came to a standstill, each with the mark that stopped them."""
        self.blows = Counter[tuple[str, str]]()
        """How many blows each kind of attacker struck with each weapon."""
        self.spells = Counter[str]()
        """For each spell, the fights in which the party cast it."""
        self.gear_lost = 0
        """The fights in which someone in the party had a weapon, a shield or armour destroyed."""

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
        dead, drained, cast = Counter[str](), set[str](), outcome.end.on_stage
        for event in outcome.events:
            if isinstance(event, Attacked):
                self.attacks += event.ruling.roll is not None
                self.blows[fates.kind_or_name(cast[event.who]), event.weapon] += 1
            elif isinstance(event, Died):
                dead[cast[event.who].side] += 1
            elif isinstance(event, Drained):
                drained.add(cast[event.who].side)
            elif isinstance(event, Attempted):
                self.attempts[event.attempt.kind] += 1
                self.successes[event.attempt.kind] += event.attempt.succeeded
        for one in cast.values():
            if loose_end := fates.loose_end(one, start.on_stage.get(one.id, one)):
                self.loose_ends.add((one.side, loose_end))
                if loose_end == "doomed":
                    dead[one.side] += 1
                    self.dooms.update(mark.label for mark in one.marks if mark.fatal)
            if outcome.ending == "harmless" and one.fighting:
                self.disabled.update((fates.kind_or_name(one), mark.label) for mark in one.marks if mark.cannot_attack)
        self.drained.update(drained)
        self._count_the_partys_means(outcome)
        for side, seen in self.deaths.items():
            seen[dead[side]] += 1
            members = [one for one in cast.values() if one.side == side]
            self.wiped_out[side] += all(one.dead or fates.is_doomed(one) for one in members)
            if all(fates.is_down(outcome.end, one, has_won(side, outcome.winner)) for one in members):
                self.all_down[side] += 1
                self.won_in_vain[side] += outcome.winner == side

    def _count_the_partys_means(self, outcome: FightResult) -> None:
        events = (each for each in outcome.events if isinstance(each, SpellCast | WeaponBroke | GearChanged))
        own = [each for each in events if outcome.end.on_stage[each.who].side == PARTY]
        self.spells.update({each.spell for each in own if isinstance(each, SpellCast) and not each.lost})
        self.gear_lost += any(
            isinstance(each, WeaponBroke) or (isinstance(each, GearChanged) and each.new is None) for each in own
        )

    def add(self, more: "FightTotals") -> None:
        self.runs += more.runs
        self.attacks += more.attacks
        self.endings += more.endings
        self.wins += more.wins
        self.rounds += more.rounds
        self.wiped_out += more.wiped_out
        self.all_down += more.all_down
        self.won_in_vain += more.won_in_vain
        self.drained += more.drained
        self.attempts += more.attempts
        self.successes += more.successes
        self.loose_ends |= more.loose_ends
        self.dooms |= more.dooms
        self.disabled |= more.disabled
        self.blows += more.blows
        self.spells += more.spells
        self.gear_lost += more.gear_lost
        for side, seen in more.deaths.items():
            self.deaths[side] += seen


class MatchupTotals(FightTotals):
    """The totals of all the fights of one matchup, which together are called a trial."""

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
        if self.successes[kind] > self.attacks:
            # Blows that need no roll can bring more successes than there were rolls.
            return None
        share = wilson(self.successes[kind], self.attacks)
        return Estimate(1 / share.value, 1 / share.high, 1 / share.low) if share and share.value else None

    def document(self) -> dict[str, Any]:
        sides = {
            side: {"wins": self.share(self.wins[side]), "deaths": keyed("mean", mean(deaths))}
            | {"all_down": self.share(self.all_down[side]), "someone_drained": self.share(self.drained[side])}
            | {"someone_dies": self.share(self.with_a_death(side)), "all_die": self.share(self.wiped_out[side])}
            for side, deaths in self.deaths.items()
        }
        outcomes = {
            kind: {"attempts": self.attempts[kind], "successes": self.successes[kind]}
            | keyed("rate", self.rate(kind))
            | keyed("one_in", self.one_in(kind), "one_in_")
            for kind in OUTCOMES
        }
        return {
            "rules": self.matchup.rules,
            "tactics": self.matchup.tactics,
            "runs": self.runs,
            "sides": sides,
            "all_fell": self.share(self.endings["all_fell"]),
            "undecided": self.share(self.undecided) | {ending: self.endings[ending] for ending in UNDECIDED},
            "rounds": keyed("mean", mean(self.rounds)),
            "attacks": self.attacks,
        } | outcomes

    def share(self, fights: int) -> dict[str, Any]:
        """Return that number of fights, with its share of all the runs and the interval for that share."""
        return {"fights": fights if self.runs else None} | keyed("chance", wilson(fights, self.runs))
