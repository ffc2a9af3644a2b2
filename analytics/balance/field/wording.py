"""Puts a study into tables and words, ending with the answers."""

from collections.abc import Iterator

from analytics.balance.field.findings import MARGIN, WORTH_IT, FieldFindings, ManeuverResult
from analytics.balance.field.study import Study
from ledger.model.words import listed
from ledger.text.layout import Block
from ledger.text.lines import Line, percent
from ledger.text.tables import Table

_GAP = Line("")
_CONDITIONS = {
    "families": "Each family is the best buy somewhere, and none everywhere",
    "attractive": f"Each manoeuvre gains {100 * WORTH_IT:g} points or more in a fifth of its match-ups",
    "restrained": "Where one gains that much, always trying it is best in under a fifth",
}
_MET = {True: "met", False: "not met", None: "does not apply"}
_VERDICTS = {
    (True, False): "yes",
    (True, True): "it takes over where it pays",
    (False, False): "too weak",
    (False, True): "it seldom pays, and takes over where it does",
}
"""By whether a manoeuvre attracts, and whether it takes over."""
METHOD = (
    "Each figure is an exact duel with best play on both sides, and a double fall counts half. The buyer has a "
    "shield unless the weapon takes both hands. Nothing is thrown, and nothing breaks by chance. "
    f"Chances within {100 * MARGIN:g} point count as equal, and the best buy is the cheapest weapon that equals "
    "the best. The shares describe this field, and are no sample of play."
)


def data(study: Study) -> Table:
    """Return a table for spreadsheets, with a row for each match-up."""
    rows = [{"sweep": name or None} | row for name, found in study.results.items() for row in found.matchups()]
    return Table([*rows[0]], [[*row.values()] for row in rows])


def pages(study: Study) -> Iterator[Block]:
    yield from (Line(f"Balance under {study.rules}", "heading"), Line(METHOD, "quiet"), _GAP, field(study), _GAP)
    yield from (Line(text, "notable") for text in study.warnings)
    if study.sweep:
        yield from (sweep(study), _GAP)
    else:
        found = study.results[""]
        yield from (Line("The buyer's chance to win, in percent. * marks a best buy."), chances(found), _GAP)
        if found.maneuvers:
            yield from (uses(found), _GAP)
    for at, (name, found) in enumerate(study.results.items()):
        if at > 0:
            yield _GAP
        if study.sweep:
            yield Line(f"With {name}", "heading")
        yield from answers(found)


def field(study: Study) -> Table:
    rows = [(each.name, each.about, str(each.buyer)) for each in study.field]
    return Table(["foe", "who has", "the buyer, a fighter"], rows)


def chances(found: FieldFindings) -> Table:
    rows = [
        [each.weapon, each.cost_gp]
        + [f"{100 * score:.1f}{'*' if where in each.best_buy else ''}" for where, score in each.scores.items()]
        for each in found.weapons
    ]
    return Table(["weapon", "gp", *found.outcomes], rows)


def uses(found: FieldFindings) -> Table:
    figures = [_figures(each) for each in found.maneuvers]
    rows = [[label, *(each[label] for each in figures)] for label in figures[0]]
    return Table(["manoeuvre", *(each.maneuver for each in found.maneuvers)], rows)


def _figures(each: ManeuverResult) -> dict[str, str]:
    return {
        "match-ups that allow it": str(each.allowed),
        f"gains {100 * WORTH_IT:g} points or more": _share(each.pays, each.allowed),
        "of those, always is best": _share(each.always, each.pays),
        "mean gain, points": f"{100 * each.mean_gain:.1f}",
        "greatest gain, points": f"{100 * each.most_gain:.1f}",
        "hits on which it is right": percent(round(each.hits, 3)),
    }


def _share(part: int, whole: int) -> str:
    return f"{part} ({part / whole:.0%})" if whole else str(part)


def sweep(study: Study) -> Table:
    columns = [
        {f"{family} is the best buy": str(len(where)) for family, where in found.families.items()}
        | {f"{each.maneuver}: {label}": text for each in found.maneuvers for label, text in _figures(each).items()}
        for found in study.results.values()
    ]
    labels = dict.fromkeys(label for column in columns for label in column)
    return Table(["", *study.results], [[label, *(column.get(label) for column in columns)] for label in labels])


def answers(found: FieldFindings) -> Iterator[Line]:
    yield Line("Is there a reason to buy each weapon?", "heading")
    yield from (Line(text, depth=1) for text in _on_weapons(found))
    yield Line("Are the manoeuvres attractive, without taking over the fight?", "heading")
    texts = [*map(_on_maneuver, found.maneuvers)] or ["These rules allow none."]
    yield from (Line(text, depth=1) for text in texts)
    yield Line("The three conditions", "heading")
    for name, met in found.conditions.items():
        yield Line(f"{_CONDITIONS[name]}: {_MET[met]}.", "good" if met else "plain", depth=1)


def _on_weapons(found: FieldFindings) -> Iterator[str]:
    priced = [each for each in found.weapons if each.cost_gp]
    bought = [f"{each.weapon} ({', '.join(each.best_buy)})" for each in priced if each.best_buy]
    verdict = "Yes" if len(bought) == len(priced) else "No"
    yield f"{verdict}. The best buy somewhere, {len(bought)} of {len(priced)}: {listed(bought, most=len(bought))}."
    if matched := [f"{each.weapon} ({each.matched_by[0]})" for each in priced if each.matched_by]:
        yield f"Always matched by a cheaper weapon: {listed(matched, most=len(matched))}."
    for family, where in found.families.items():
        if len(where) in (0, len(found.outcomes)):
            yield f"The {family} family is the best buy {'everywhere' if where else 'nowhere'}."


def _on_maneuver(each: ManeuverResult) -> str:
    verdict = _VERDICTS[each.attracts, each.takes_over]
    always = f", and always trying it is best in {each.always} of those" if each.pays else ""
    most = f"The most is {100 * each.most_gain:.1f}, for the {each.most_with} against the {each.most_against}"
    return (
        f"{each.maneuver.capitalize()}: {verdict}. It gains {100 * WORTH_IT:g} points or more in {each.pays} of "
        f"{each.allowed} match-ups{always}. "
        f"{most if round(each.most_gain, 3) else 'It gains nothing anywhere'}."
    )
