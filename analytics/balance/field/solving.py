"""Solves every match-up of the field: each weapon in each situation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from analytics.balance.cores import map_on_cores
from analytics.balance.duels.game import Game, Solution
from analytics.balance.duels.tactics import BEST, Tactic
from analytics.balance.duels.throws import NotExact
from analytics.balance.field import shop, situations
from analytics.balance.field.situations import Situation
from ledger.kernel.progress import Watcher, unwatched
from ledger.kernel.refusal import Refusal
from ledger.model.attack import MANEUVERS
from ledger.model.rulebook import Rulebook, Weapon

_BUYER = 0


class ManeuverUse(NamedTuple):
    """What a manoeuvre is worth to the buyer, against a foe who plays as well as possible."""

    gain: float
    """Best play's score, less that of the best play which never tries it."""
    always: float
    """What is lost by trying it on every hit that allows it."""
    hits: float
    """The share of the hits that allow it on which best play tries it."""


class DuelResult(NamedTuple):
    """The result of one weapon in one situation."""

    score: float
    """The buyer's chance with best play on both sides. A double fall counts half."""
    uses: dict[str, ManeuverUse]
    """There is an entry for each manoeuvre that the match-up allows."""


FieldResults: TypeAlias = dict[str, dict[str, DuelResult]]
"""Results are looked up by situation, and then by weapon."""


class FieldDuel(NamedTuple):
    """One duel of the field that has to be solved."""

    rules: Rulebook
    situation: Situation
    weapon: str


def solve(books: Sequence[Rulebook], field: Sequence[Situation], watch: Watcher = unwatched) -> list[FieldResults]:
    """Solve the whole field under each rulebook, and return the results in the same order."""
    alike = [group for book, rules in enumerate(books) for group in _alike(book, rules, field)]
    found: list[FieldResults] = [{situation.name: {} for situation in field} for _ in books]
    with watch("Solving duels", len(alike)) as progress:
        for done, outcome in enumerate(map_on_cores(outcome_of, [matchup for _, matchup, _ in alike])):
            book, matchup, names = alike[done]
            found[book][matchup.situation.name] |= dict.fromkeys(names, outcome)
            progress(done + 1)
    return found


def _alike(book: int, rules: Rulebook, field: Sequence[Situation]) -> Iterator[tuple[int, FieldDuel, list[str]]]:
    """Yield each match-up that has to be solved, with the names of all the weapons that it stands for."""
    rules, weapons = situations.as_played(rules), shop.on_sale(rules)
    for situation in field:
        _, foe = situations.duel(rules, situation, next(iter(weapons))).on_stage.values()
        groups: dict[Weapon, list[str]] = {}
        for name, weapon in weapons.items():
            groups.setdefault(shop.as_it_plays(rules, weapon, foe), []).append(name)
        yield from ((book, FieldDuel(rules, situation, names[0]), names) for names in groups.values())


def outcome_of(matchup: FieldDuel) -> DuelResult:
    """Solve one match-up, or refuse if it cannot be solved exactly."""
    try:
        game = Game(situations.duel(*matchup))
    except NotExact as why:
        cause = f"The {matchup.weapon} against the {matchup.situation.name} cannot be solved exactly: {why}."
        raise Refusal(cause, "Try a milder change with --set, or `simulate` one fight.") from None
    best = game.solve((BEST, BEST))
    return DuelResult(best.score, {each: _use(game, best, each) for each in MANEUVERS if game.allows(_BUYER, each)})


def _use(game: Game, best: Solution, maneuver: str) -> ManeuverUse:
    def lost_by(tactic: Tactic) -> float:
        return max(0.0, best.score - game.solve((tactic, BEST), best).score)

    is_it = game.named(_BUYER, maneuver)
    offered, tried = best.visits[game.position_of[is_it]].sum(), best.visits[is_it[best.chosen]].sum()
    gain = lost_by(Tactic(without=frozenset({maneuver})))
    return ManeuverUse(gain, lost_by(Tactic(always=maneuver)), float(tried / offered) if offered else 0.0)
