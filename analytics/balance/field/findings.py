"""Draws conclusions from the solved field: the best buys, how each manoeuvre fares, and whether that is balanced."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

from analytics.balance.field.solving import FieldResults, ManeuverUse
from ledger.model.attack import MANEUVERS
from ledger.model.rulebook import Weapon

MARGIN = 0.01
"""Chances that are no further apart count as equal. They are exact, so this is about what a player could notice."""
WORTH_IT = 0.02
"""The gain that makes a manoeuvre worth knowing."""
FIFTH = 0.2
_ROUNDING = 1e-6


class WeaponResult(NamedTuple):
    """How one weapon fared across the field."""

    weapon: str
    family: str
    cost_gp: int | None
    scores: dict[str, float]
    """The buyer's chance in each situation."""
    best_buy: list[str]
    """The situations in which it is the best buy."""
    matched_by: list[str]
    """The cheaper weapons that are as good in every situation, cheapest first."""

    @property
    def mean(self) -> float:
        return fmean(self.scores.values())


class ManeuverResult(NamedTuple):
    """How one manoeuvre fared in the match-ups that allow it."""

    maneuver: str
    allowed: int
    pays: int
    """The number of match-ups in which it gains `WORTH_IT` or more."""
    always: int
    """The number of those in which trying it on every hit is as good as best play."""
    mean_gain: float
    most_gain: float
    most_with: str
    most_against: str
    hits: float
    """The mean share of hits on which best play tries it."""

    @property
    def attracts(self) -> bool:
        return self.pays / self.allowed >= FIFTH

    @property
    def takes_over(self) -> bool:
        """Judge it where it pays, since a manoeuvre that is useless in a match-up shows no restraint there."""
        return self.pays > 0 and self.always / self.pays >= FIFTH


class FieldFindings(NamedTuple):
    """The results of the whole field under one rulebook."""

    outcomes: FieldResults
    weapons: list[WeaponResult]
    """They are sorted by family, and then by price."""
    maneuvers: list[ManeuverResult]

    @property
    def families(self) -> dict[str, list[str]]:
        """Return each weapon family, with the situations in which one of its weapons is the best buy."""
        bought = {(each.family, situation) for each in self.weapons for situation in each.best_buy}
        families = dict.fromkeys(each.family for each in self.weapons if each.family and each.cost_gp)
        return {family: [name for name in self.outcomes if (family, name) in bought] for family in families}

    @property
    def conditions(self) -> dict[str, bool | None]:
        """Return whether each condition for balance is met, or None where no match-up allows a manoeuvre."""
        tried = self.maneuvers
        return {
            "families": all(0 < len(where) < len(self.outcomes) for where in self.families.values()),
            "attractive": all(each.attracts for each in tried) if tried else None,
            "restrained": not any(each.takes_over for each in tried) if tried else None,
        }

    def gains(self, maneuver: str) -> list[float]:
        """Return the manoeuvre's gain in each match-up that allows it."""
        uses = (outcome.uses.get(maneuver) for row in self.outcomes.values() for outcome in row.values())
        return [use.gain for use in uses if use]

    def matchups(self) -> Iterator[dict[str, Any]]:
        """Yield a flat record for each weapon in each situation."""
        for situation in self.outcomes:
            for each in self.weapons:
                outcome = self.outcomes[situation][each.weapon]
                row: dict[str, Any] = {"situation": situation, "weapon": each.weapon, "cost_gp": each.cost_gp}
                row |= {"score": outcome.score, "best_buy": situation in each.best_buy}
                for name in MANEUVERS:
                    use = outcome.uses.get(name)
                    row[f"{name}_gain"], row[f"{name}_always_loses"], row[f"{name}_hits"] = use or (None,) * 3
                yield row

    def document(self) -> dict[str, Any]:
        return {
            "weapons": [each._asdict() | {"mean": each.mean} for each in self.weapons],
            "families": self.families,
            "maneuvers": [each._asdict() for each in self.maneuvers],
            "conditions": self.conditions,
            "matchups": [*self.matchups()],
        }


def findings(outcomes: FieldResults, weapons: dict[str, Weapon]) -> FieldFindings:
    scores = {name: {situation: row[name].score for situation, row in outcomes.items()} for name in weapons}
    by_price = sorted(weapons, key=lambda name: (not weapons[name].cost_gp, weapons[name].cost_gp))
    prices = {name: weapons[name].cost_gp for name in by_price if weapons[name].cost_gp}
    buys = {where: _best_buys({name: scores[name][where] for name in prices}, prices) for where in outcomes}

    def standing(name: str) -> WeaponResult:
        cheaper = [other for other, price in prices.items() if price < prices.get(name, 0)]
        matching = [other for other in cheaper if all(_as_good(scores[other][at], scores[name][at]) for at in outcomes)]
        bought = [where for where in outcomes if name in buys[where]]
        return WeaponResult(name, weapons[name].family, prices.get(name), scores[name], bought, matching)

    standings = sorted(map(standing, by_price), key=lambda each: (not each.family, each.family))
    return FieldFindings(
        outcomes, standings, [found for each in MANEUVERS if (found := _maneuver_result(each, outcomes))]
    )


def pays(use: ManeuverUse) -> bool:
    return use.gain >= WORTH_IT - _ROUNDING


def always_is_best(use: ManeuverUse) -> bool:
    return _as_good(-use.always, 0)


def _as_good(score: float, other: float) -> bool:
    return score >= other - MARGIN - _ROUNDING


def _best_buys(scores: dict[str, float], prices: dict[str, int]) -> list[str]:
    """Return the cheapest of the weapons that are as good as the best. Several of one price share the title."""
    good = [name for name, score in scores.items() if _as_good(score, max(scores.values()))]
    return [name for name in good if prices[name] == min(prices[each] for each in good)]


def _maneuver_result(maneuver: str, outcomes: FieldResults) -> ManeuverResult | None:
    uses = {
        (weapon, situation): outcome.uses[maneuver]
        for situation, row in outcomes.items()
        for weapon, outcome in row.items()
        if maneuver in outcome.uses
    }
    if not uses:
        return None
    most = max(uses, key=lambda matchup: uses[matchup].gain)
    paying = [use for use in uses.values() if pays(use)]
    return ManeuverResult(
        maneuver,
        len(uses),
        len(paying),
        sum(map(always_is_best, paying)),
        fmean(use.gain for use in uses.values()),
        uses[most].gain,
        *most,
        fmean(use.hits for use in uses.values()),
    )
