"""Each tool's charts, made from the data of its result."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from analytics.rate_words import OUTCOME_LABELS
from analytics.statistics.groupings import GROUPINGS
from ledger.app.screen.buttons import Button
from ledger.grammar.requests.balance import Balance
from ledger.grammar.requests.calibrate import Calibrate
from ledger.grammar.requests.duel import Duel
from ledger.grammar.requests.simulate import Simulate
from ledger.grammar.requests.statistics import Luck, Stats
from ledger.model.combatant import PARTY
from ledger.model.rulings import OUTCOMES
from ledger.model.words import counted
from ledger.queries.charts import Bar, Chart
from ledger.text.lines import percent
from ledger.text.tables import Table

_MOST_BARS = 20


def charts_of(request: object, data: Any) -> Iterable[Chart | Table | Button]:
    """Return the charts for a request's result, with any table or button that goes with them."""
    match request:
        case Stats():
            return stats(data)
        case Luck():
            return luck(data)
        case Duel():
            return duel(data)
        case Simulate() if data["no_figure"]:
            return iter(())
        case Simulate():
            return simulated_meeting(data) if request.meet else simulated_fight(data)
        case Balance():
            return balance(data)
        case Calibrate():
            return calibrate(data)
    return ()


def stats(data: dict[str, Any]) -> Iterator[Chart]:
    rates = {kind: data[kind] for kind in ("hit", *OUTCOMES)}
    groups = {_group(each): each for each in data.get("groups", ())}
    if not groups:
        labelled = {OUTCOME_LABELS.get(kind, kind.capitalize()): rate for kind, rate in rates.items()}
        yield Chart("How often an attempt succeeded", _rates(labelled), top=1)
        yield Chart("How often a power took effect", _rates(data.get("powers", {})), top=1)
    for kind in rates:
        bars = _rates({name: each[kind] for name, each in groups.items()})
        last = f", the last {_MOST_BARS} of {len(bars)}" if len(bars) > _MOST_BARS else ""
        yield Chart(f"{OUTCOME_LABELS.get(kind, 'Hits')}, for each attempt{last}", bars[-_MOST_BARS:], top=1)


def _group(counts: dict[str, Any]) -> str:
    """Return the label of a group, such as "party, session 1"."""
    keys = [key for key in counts if key in GROUPINGS]
    return ", ".join(
        f"{key} {counts[key]}" if isinstance(counts[key], int) else counts[key] or f"no {key}" for key in keys
    )


def _rates(rates: dict[str, dict[str, Any]]) -> list[Bar]:
    return [_rate(label, rate) for label, rate in rates.items() if rate["attempts"]]


def _rate(label: str, rate: dict[str, Any]) -> Bar:
    """Return the bar for a rate. If some rolls are unknown it says how many, and gives no percentage."""
    remark = f"{rate['unknown']:,} unknown" if rate["unknown"] else percent(rate["rate"])
    expected = None if rate["expected"] is None else rate["expected"] / rate["attempts"]
    text = f"{rate['successes']:,} of {rate['attempts']:,} · {remark}"
    return Bar(label, rate["rate_least"], text, rate["low"], rate["high"], expected)


def luck(data: dict[str, Any]) -> Iterator[Chart]:
    hits = [
        Bar(
            each["roller"],
            each["hits"] / each["attacks"],
            f"{each['hits']:,} of {each['attacks']:,}"
            + ("" if each["expected"] is None else f" · {each['expected']:,.1f} expected"),
            expected=each["expected"] and each["expected"] / each["attacks"],
        )
        for each in data["hits"]
    ]
    yield Chart("Attacks that hit", hits, top=1)
    thrown: dict[int, Counter[int]] = {}
    for die in data["tests"]:
        thrown.setdefault(die["sides"], Counter()).update(die["faces"])
    if drawable := [sides for sides in thrown if sides <= _MOST_BARS]:
        sides = 20 if 20 in thrown else max(drawable, key=lambda sides: thrown[sides].total())
        times, rolls = thrown[sides], thrown[sides].total()
        # The known faces of a fair die need not be even if others were only announced.
        unknown = sum(die["unknown"] for die in data["tests"] if die["sides"] == sides)
        even, rest = (None, f", without {unknown:,} that were only announced") if unknown else (rolls / sides, "")
        faces = [Bar(str(face), times[face], str(times[face]), expected=even) for face in range(1, sides + 1)]
        yield Chart(f"Faces of the d{sides}, in {counted(rolls, 'roll')}{rest}", faces, upright=True)


def duel(data: dict[str, Any]) -> Iterator[Chart]:
    chances = [(f"{name} wins", chance) for name, chance in data["wins"].items()] + [("both fall", data["both_fall"])]
    yield Chart("How the duel ends", [Bar(label, chance, percent(chance)) for label, chance in chances], top=1)


def simulated_meeting(data: dict[str, Any]) -> Iterator[Chart]:
    for trial in data["results"]:
        party = trial["sides"][PARTY]
        chances = {"all down": party["all_down"], "party wins": party["wins"], "someone dies": party["someone_dies"]}
        chances |= {"someone drained": party["someone_drained"]} if party["someone_drained"]["fights"] else {}
        chances |= {"all die": party["all_die"]}
        yield Chart(
            f"Against {data['meet']}, {trial['rules']}" if data["changes"] else f"Against {data['meet']}",
            [
                Bar(what, each["chance"], percent(each["chance"]), each["low"], each["high"])
                for what, each in chances.items()
            ],
            top=1,
        )


def simulated_fight(data: dict[str, Any]) -> Iterator[Chart]:
    trials = data["results"]
    for side in trials[0]["sides"]:
        figures = [(_plan(trial, bool(data["changes"])), trial["sides"][side]) for trial in trials]
        wins = [(plan, each["wins"]) for plan, each in figures]
        deaths = [(plan, each["deaths"]) for plan, each in figures if each["deaths"]["mean"] is not None]
        yield Chart(
            f"Wins for the {side}",
            [Bar(plan, each["chance"], percent(each["chance"]), each["low"], each["high"]) for plan, each in wins],
            top=1,
        )
        yield Chart(
            f"Deaths in a fight, among the {side}",
            [Bar(plan, each["mean"], f"{each['mean']:.2f}", each["low"], each["high"]) for plan, each in deaths],
        )


def _plan(trial: dict[str, Any], compared: bool) -> str:
    """Return the label of a trial: its tactics, and its rules if two sets are compared."""
    chosen = [f"{side} {tactic}" for side, tactic in trial["tactics"].items() if tactic != "damage"]
    plan = ", ".join(chosen) or "damage only"
    return f"{plan}, {trial['rules']}" if compared else plan


def calibrate(data: dict[str, Any]) -> Iterator[Chart | Table | Button]:
    wanted = data["wanted_one_in"] or data["wanted_every"] * data["attacks"] / (data["sessions"] or 1)
    rows: list[tuple[Any, ...]] = [
        (
            label,
            scale,
            round(rolls, 1),
            *(round(rolls * data[unit] / data["attacks"], 1) for unit in ("melee_rolls", "sessions")),
        )
        for label, scale, rolls in (
            ("today", data["current_scale"], data["current_one_in"]),
            ("wanted", None, wanted),
            ("nearest", data["nearest_scale"], data["one_in"]),
        )
        if rolls and data["nearest_scale"]
    ]
    if rows:
        yield Chart("How often weapons break", [Bar(row[0], 1 / row[2], f"1 in {row[2]:,.0f}") for row in rows])
        yield Table(["one breakage in", "scale", "attack rolls", "melee weapon rolls", "sessions"], rows)
    if data["command"]:
        yield Button(f"Set the scale to {data['breakage_scale']}", data["command"])


def balance(data: dict[str, Any]) -> Iterator[Chart]:
    results = data["results"]
    if len(results) == 1:
        weapons = sorted(results[0]["weapons"], key=lambda each: -each["mean"])
        bars = [Bar(each["weapon"], each["mean"], percent(each["mean"])) for each in weapons]
        yield Chart("Chance to win, as a mean over the field", bars, top=1)
    for key, among, title in (
        ("pays", "allowed", "Match-ups in which it pays"),
        ("always", "pays", "Of those, the ones in which always trying it is best"),
    ):
        bars = [
            Bar(
                ", ".join(filter(None, (each["maneuver"], result["sweep"]))),
                each[key] / max(1, each[among]),
                f"{each[key]} of {each[among]}",
            )
            for result in results
            for each in result["maneuvers"]
        ]
        yield Chart(title, bars, top=1)
