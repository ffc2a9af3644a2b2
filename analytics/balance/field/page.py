"""Renders a study as one web page, with a heat map and curves."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from analytics.balance.field import wording
from analytics.balance.field.findings import FIFTH, WORTH_IT, FieldFindings
from analytics.balance.field.plot import Plot, Point, round_ticks
from analytics.balance.field.study import Study
from analytics.report.pages.rendering import render
from ledger.model.attack import MANEUVERS

PALEST = 0.15
"""A weapon this far behind a situation's best, or further, has no colour."""


def html(study: Study) -> str:
    plots = [*_gains(study), *_families(study)]
    template = Path(__file__).with_name("page.html")
    return render(template, study=study, wording=wording, plots=plots, heat=_heat, palest=PALEST)


def _heat(found: FieldFindings, situation: str, score: float) -> float:
    """Return how strongly to colour a score, from 0 to 1, where 1 is the best in its situation."""
    return max(0, 1 - (max(each.scores[situation] for each in found.weapons) - score) / PALEST)


def _gains(study: Study) -> Iterator[Plot]:
    for maneuver in MANEUVERS:
        gains = {name or maneuver: each for name, found in study.results.items() if (each := found.gains(maneuver))}
        if gains:
            yield Plot(
                f"How often a {maneuver} gains how much",
                "% of match-ups",
                "gains at least this many points",
                round_ticks(0, 100),
                round_ticks(0, 100 * max(WORTH_IT, *map(max, gains.values()))),
                {name: list(_stairs(each)) for name, each in gains.items()},
                (100 * FIFTH, 100 * WORTH_IT),
            )


def _stairs(gains: list[float]) -> Iterator[Point]:
    """Yield the corners of a staircase of the gains, from the greatest down."""
    for at, gain in enumerate(sorted(gains, reverse=True)):
        yield from ((100 * edge / len(gains), 100 * gain) for edge in (at, at + 1))


def _families(study: Study) -> Iterator[Plot]:
    curves: dict[str, list[Point]] = {}
    for at, found in enumerate(study.results.values()):
        for family in found.families:
            curves.setdefault(family, []).append((at, 100 * _mean_of_the_best(found, family)))
    if study.sweep and curves:
        means = [mean for curve in curves.values() for _, mean in curve]
        yield Plot(
            "Each family's best chance, as a mean over the field",
            study.sweep.key,
            "% to win",
            [*enumerate(study.sweep.values)],
            round_ticks(min(means), max(means)),
            curves,
        )


def _mean_of_the_best(found: FieldFindings, family: str) -> float:
    members = [each for each in found.weapons if each.family == family]
    return fmean(max(each.scores[where] for each in members) for where in found.outcomes)
