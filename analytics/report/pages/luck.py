"""Compares a session's attack rolls with what was to be expected of them."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from analytics.report.facts.shapes import Score, Session
from ledger.core.rolls import Rolled
from ledger.game.attack.blows import Attacked
from ledger.model.ids import Id
from ledger.model.redacted import SOMETHING
from ledger.text.tables import Table

FEWEST_ROLLS = 3
_FAIR_D20 = 10.5


class RollSummary(NamedTuple):
    """The attack rolls of one character, or of a whole side."""

    name: str
    rolls: int
    got: float
    expected: float


class AttackLuck(NamedTuple):
    """The figures for a session's chart of luck."""

    in_hits: bool
    """True if luck is measured in hits. Otherwise it is the mean face of the d20, whose odds are no secret."""
    runs: list[RollSummary]
    """They are sorted with the luckiest first."""
    withheld: bool
    """True if someone gets no mean, since a roll of theirs was announced without the face."""

    @property
    def measure(self) -> str:
        if self.in_hits:
            return "Hits, against the number that the odds of each attack would give."
        left_out = " Anyone with a roll that was announced without the face is left out." if self.withheld else ""
        return f"The mean face of the d20 on attack rolls, against the {_FAIR_D20} of a fair die.{left_out}"

    @property
    def table(self) -> Table:
        rows = [(run.name, run.rolls, round(run.got, 1), round(run.expected, 1)) for run in self.runs]
        return Table(["who", "rolls", "hits" if self.in_hits else "mean d20", "expected"], rows)

    def lean(self, run: RollSummary) -> float:
        """Return how lucky a run was, from -1 to 1. The scale has a floor, so that a small difference looks small."""
        widest = max(2 if self.in_hits else 5, *(abs(each.got - each.expected) for each in self.runs))
        return (run.got - run.expected) / widest


def luck(session: Session) -> AttackLuck | None:
    """Return the session's luck, or None if there are too few rolls to compare."""
    party = {each.one.id: each.one.name for each in session.party}
    groups = [(name, [who]) for who, name in party.items()]
    rollers = [who for who, score in session.scores.items() if score.rolls]
    if len(party.keys() & rollers) > 1:
        groups.append(("Party", [*party]))
    # Allies are in neither group.
    foes = {SOMETHING.id, *(who for fight in session.fights for who in fight.foes)}
    groups.append(("Foes", [who for who in rollers if who in foes and who not in party]))
    in_hits = all(score.expected is not None for score in session.scores.values())
    faces = [] if in_hits else list(_faces(session))
    announced = {who for who, face in faces if face is None}
    runs = []
    for name, group in groups:
        if in_hits:
            scores = [session.scores.get(who, Score()) for who in group]
            rolls, hits = sum(each.rolls for each in scores), sum(each.hits for each in scores)
            runs.append(RollSummary(name, rolls, hits, sum(each.expected or 0 for each in scores)))
        elif announced.isdisjoint(group) and (own := [face for who, face in faces if face and who in group]):
            runs.append(RollSummary(name, len(own), fmean(own), _FAIR_D20))
    runs = sorted((run for run in runs if run.rolls >= FEWEST_ROLLS), key=lambda run: run.expected - run.got)
    return AttackLuck(in_hits, runs, bool(announced)) if len(runs) > 1 else None


def _faces(session: Session) -> Iterator[tuple[Id, int | None]]:
    """Yield each d20 face that was thrown for an attack, with its attacker. It is None if it was not given."""
    for step in (step for passage in session.passages for step in passage.steps):
        attackers = {each.ruling.roll: each.who for each in step.version.events if isinstance(each, Attacked)}
        rolls = {each.id: each for each in step.version.events if isinstance(each, Rolled) and each.id in attackers}
        for roll in rolls.values():
            if roll.announced:
                yield attackers[roll.id], None
            yield from ((attackers[roll.id], face.value) for face in roll.faces if face.sides == 20)
