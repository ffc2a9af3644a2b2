"""Searches for rules that meet `balance`'s three conditions on its field, and checks the choice on a second field.

A whole field takes a minute, so the search goes by stages: disarming, then breaking, then the whole field. The
first two try a few match-ups and drop a candidate early, so they can miss one that would have passed.

A standing rule can make a field ten times as slow, so only the best candidate with one goes on, straight to the whole
field.
"""

from itertools import product
from pathlib import Path

from msgspec.structs import replace

from analytics.balance.field import shop, situations, solving
from analytics.balance.field.findings import always_is_best, findings, pays
from ledger.core.presets import preset
from ledger.model.state import State
from ledger.readers.rules.adding import own_rule
from ledger.readers.settings.rule_changes import from_pairs, house_rules
from tests.benchmarks.figures import rate

# No word names a manoeuvre, so a try is told by its being a melee hit that dealt no damage.
_A_TRY = "if hit; melee; with weapon; not damage > 0"
RULES = {
    "a failed try risks your own weapon": f"when blow over, {_A_TRY}; target has weapon; 1 in 6: drop weapon",
    "fists do 1d4": "when attack, if unarmed: damage dice are 1d4",
    "one try a fight also deals 3": f"when blow over, once a fight, {_A_TRY}: target takes 3 damage",
}
_RISK, _FISTS, _ONCE = RULES


def _grid(rules, pickups, weights, steps_and_targets):
    return [
        {"pickup": pickup, "weight": weight, "hp_step": step, "disarm_target": target, "rule": rule}
        for rule, pickup, weight, (step, target) in product(rules, pickups, weights, steps_and_targets)
    ]


_WEIGHTS = ["lighter", "off", "heavier"]
DISARMING = [
    *_grid([None], ["after", "round"], _WEIGHTS, [(5, 13), (5, 11), (5, 8), (2, 8), (2, 5)]),
    *_grid([None], ["after"], _WEIGHTS, [(2, 10), (1, 4), (1, 1)]),
    *_grid([_RISK, _FISTS], ["after"], ["lighter", "heavier"], [(5, 11), (2, 5)]),
    *_grid([_ONCE], ["round"], ["lighter"], [(5, 11)]),
]
BREAK_TARGETS = [13, 10, 7, 4]
NUDGES = [(0, 0), (0, 3), (1, 2), (1, 3), (2, 3)]
"""By how much a finalist's disarming is made harder, and its breaking easier, since each stands in for the other."""
FOR_THE_POLES = {"axe_ac": 5}
"""With the axe's bonus against leather too, no pole weapon is a best buy."""
PROBES = {
    "disarm": [
        *[("pikeman", "hand axe"), ("ogre", "spear"), ("knight", "spear"), ("bandit", "spear")],
        *[("ogre", "hand axe"), ("pikeman", "maul"), ("knight", "hand axe"), ("orc", "hand axe")],
    ],
    "break": [
        *[("pikeman", "two-handed sword"), ("ogre", "two-handed sword"), ("pikeman", "military axe")],
        *[("ogre", "military axe"), ("ogre", "halberd"), ("pikeman", "battle axe"), ("bandit", "two-handed sword")],
    ],
}
"""The match-ups that a candidate is tried on first, with those in which the manoeuvre most often pays at the front."""
SECOND_FIELD = Path(__file__).with_name("second_field.toml")
KEPT = 3
"""So many candidates go on from each stage."""


def rules_of(candidate):
    """Return `house` with a candidate's settings, and its standing rule if it has one."""
    rules = from_pairs(preset("house"), [f"{key}={value}" for key, value in candidate.items() if key != "rule"])
    if name := candidate.get("rule"):
        return own_rule(State(rulebook=rules), "trying", [RULES[name]], None, None, [])
    return rules


def changes(candidate):
    """Return the part of a candidate that differs from `house`."""
    house = preset("house").settings
    return {key: value for key, value in candidate.items() if value != getattr(house, key, None)}


class Solver:
    """Solves the match-ups of one field, each only once for all the candidates that play it alike."""

    def __init__(self, field):
        self.field = {situation.name: situation for situation in field}
        self.solved = {}

    def outcome(self, candidate, situation, weapon):
        matchup = solving.FieldDuel(situations.as_played(rules_of(candidate)), self.field[situation], weapon)
        _, foe = situations.duel(*matchup).on_stage.values()
        mine = shop.as_it_plays(matchup.rules, matchup.rules.weapons[weapon], foe)
        theirs = matchup.rules.weapons[foe.hands.main.name] if foe.hands.main else None
        bearing = frozenset(each for each in changes(candidate).items() if _bears(each[0], mine, theirs))
        if (key := (situation, mine, bearing)) not in self.solved:
            self.solved[key] = solving.outcome_of(matchup)
        return self.solved[key]

    def whole_field(self, candidate):
        weapons = shop.on_sale(rules_of(candidate))
        outcomes = {at: {name: self.outcome(candidate, at, name) for name in weapons} for at in self.field}
        return findings(outcomes, weapons)

    def promise(self, candidate, maneuver):
        """Count the probes in which the manoeuvre pays: +1 if it takes judgement, and −2 if always trying it is best.

        It is 0 if the manoeuvre pays in none of the first three, or as soon as always trying it is best in two.
        """
        judged = always = 0
        for tried, probe in enumerate(PROBES[maneuver], 1):
            use = self.outcome(candidate, *probe).uses[maneuver]
            always += pays(use) and always_is_best(use)
            judged += pays(use) and not always_is_best(use)
            if always == 2 or (tried == 3 and not judged + always):
                return 0
        return judged - 2 * always


def _bears(change, mine, theirs):
    """Return True if a change can alter a duel between these weapons. `theirs` is None for claws and teeth."""
    if change == "axe_ac":
        return any(weapon and weapon.family == "axe" for weapon in (mine, theirs))
    if change in ("break_target", "break_weight"):
        return bool(theirs) and ((mine.breaker and theirs.wooden_haft) or (theirs.breaker and mine.wooden_haft))
    return theirs is not None


def most_promising(solver, candidates, maneuver):
    """Return the few candidates that did best on the probes. Of those that tie, the fewest changes win."""
    promise = [solver.promise(candidate, maneuver) for candidate in candidates]
    ranked = sorted(zip(promise, candidates, strict=True), key=lambda each: (-each[0], len(changes(each[1]))))
    return [candidate for score, candidate in ranked[:KEPT] if score > 0]


def finalists(solver):
    """Return the candidates that the probes leave, and their neighbours, for a trial on the whole field."""
    disarming = most_promising(solver, [each for each in DISARMING if not each["rule"]], "disarm")
    breaking = [each | {"break_target": target} for each in disarming for target in BREAK_TARGETS]
    return [
        each
        | FOR_THE_POLES
        | {"disarm_target": each["disarm_target"] + harder, "break_target": each["break_target"] - easier}
        for each in most_promising(solver, breaking, "break")
        for harder, easier in NUDGES
    ]


def with_a_standing_rule(solver):
    """Return the best candidate that has a standing rule, with `tuned`'s breaking."""
    best = most_promising(solver, [each for each in DISARMING if each["rule"]], "disarm")[:1]
    return [each | FOR_THE_POLES | {"break_target": released()["break_target"]} for each in best]


def released():
    """Return the `tuned` preset as a candidate."""
    return house_rules(replace(preset("tuned"), preset="house"))["settings"]


def measure():
    """Search, and then try `tuned` and the best finalist on the second field."""
    solver = Solver(situations.standard())
    yield rate("Candidates for disarming", len(DISARMING), "")
    for each in DISARMING:
        if (promise := solver.promise(each, "disarm")) > 0:
            yield rate(f"Promise of {_named(each)}", promise, "")
    yield _row("On the field, `tuned`", solver.whole_field(released()))
    trials = [(each, solver.whole_field(each)) for each in (*finalists(solver), *with_a_standing_rule(solver))]
    for each, found in trials:
        yield _row(f"On the field, {_named(each)}", found)
    best = sorted(trials, key=lambda trial: _merit(trial[1]), reverse=True)[:1]
    second = Solver(situations.read(SECOND_FIELD))
    for each, _ in best:
        yield _row(f"On the second field, {_named(each)}", second.whole_field(each))
    yield _row("On the second field, `tuned`", second.whole_field(released()))


def _merit(found):
    """Rank by the conditions met, then by the match-ups in which a manoeuvre pays, and then by its mean gain."""
    uses = found.maneuvers
    return sum(found.conditions.values()), sum(each.pays for each in uses), sum(each.mean_gain for each in uses)


def _named(candidate):
    return ", ".join(f"`{key}={value}`" for key, value in changes(candidate).items())


def _row(what, found):
    met = ", ".join(name for name, is_met in found.conditions.items() if is_met) or "nothing"
    uses = (
        f"{each.maneuver} pays in {each.pays} of {each.allowed}, always in {each.always}" for each in found.maneuvers
    )
    return what, f"meets {met} ({'; '.join(uses)})", "", None
