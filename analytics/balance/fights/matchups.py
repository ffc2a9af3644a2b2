"""Works out what is to be simulated: who fights, under which rules, and with which tactics."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from analytics.balance.fights.encounters import PlannedEncounter
from analytics.balance.fights.fight import SideTactic
from analytics.balance.fights.sides import rivals_up, sides_up, with_friends_as_allies
from ledger.core.games import ruleset_of
from ledger.kernel.refusal import Refusal
from ledger.model.attack import MANEUVERS, Maneuver
from ledger.model.combatant import ALLIES, PARTY
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.settings.rule_changes import from_pairs
from ledger.readers.words import values
from ledger.readers.words.matching import pick_word

_IN_WORDS: dict[SideTactic, str] = {
    "damage": "plain blows",
    "disarm": "disarming",
    "break": "breaking",
    "best": "best play",
}


class Matchup(NamedTuple):
    """One column of a simulation: a starting state, and a tactic for each side."""

    rules: str
    """The column's label: `today`, `as played` or `proposed`."""
    tactics: dict[str, SideTactic]
    """Every side has an entry."""
    state: State
    encounter: PlannedEncounter | None = None
    """If there is one, each fight rolls it afresh, and `state` is only a sample."""

    @property
    def plan(self) -> str:
        return " ".join(f"{side}={tactic}" for side, tactic in self.tactics.items())

    @property
    def plan_in_words(self) -> str:
        """Return the tactics as a phrase, such as "best play on both sides"."""
        words = {side: _IN_WORDS[tactic] for side, tactic in self.tactics.items()}
        if len(alike := {*words.values()}) == 1:
            return f"{alike.pop()} on {'both' if len(words) == 2 else 'all'} sides"
        return listed([f"{tactic} by {side}" for side, tactic in words.items()])


def matchups(
    state: State, tactics: Sequence[str] = (), changes: Sequence[str] = (), rules_label: str = "today"
) -> list[Matchup]:
    """Return the columns to simulate. With no tactics given, there is one for each that the first side could use."""
    if state.pending:
        raise Refusal(
            "A hit is waiting for a choice.", "Type `then damage`, `then disarm` or `then break`, or use --fight N."
        )
    state = with_friends_as_allies(state, state.clashes)
    sides = sorted(sides_up(state), key=lambda side: (side != PARTY, side != ALLIES))
    if len(rivals := rivals_up(state)) < 2:
        raise Refusal(
            f"A fight takes two sides, and {f'only {rivals[0]} has anyone' if rivals else 'nobody is'} up.",
            "`add` some opponents, name them with --meet, or choose a past fight that had some with --fight N.",
        )
    books = {rules_label: state.rules} | ({"proposed": from_pairs(state.rules, changes)} if changes else {})
    allowed = [each for each in MANEUVERS if any(each in ruleset_of(rules).maneuvers() for rules in books.values())]
    plain: dict[str, SideTactic] = dict.fromkeys(sides, "damage")
    if tactics:
        plans = [plain | _chosen(tactics, sides, allowed, state.rules)]
    else:
        plans = [plain, *(plain | {sides[0]: each} for each in allowed)]
    return [Matchup(name, plan, replace(state, rulebook=rules)) for plan in plans for name, rules in books.items()]


def against(encounter: PlannedEncounter, tactics: Sequence[str] = (), changes: Sequence[str] = ()) -> list[Matchup]:
    """Return the columns for an encounter. Every side plays its best, and once any tactic is given only the party."""
    sample = encounter.rolled(Random(0))
    tactics = tactics or [f"{side}=best" for side in sides_up(sample)]
    told = {pick_word(values.pair(text, "party=best")[0], sides_up(sample), "side") for text in tactics}
    return [
        each._replace(encounter=encounter._replace(party=replace(encounter.party, rulebook=each.state.rules)))
        for each in matchups(sample, tactics if PARTY in told else [*tactics, f"{PARTY}=best"], changes)
    ]


def _chosen(
    tactics: Sequence[str], sides: list[str], allowed: list[Maneuver], rules: Rulebook
) -> dict[str, SideTactic]:
    chosen: dict[str, SideTactic] = {}
    for text in tactics:
        name, word = values.pair(text, f"{sides[0]}=disarm")
        side = pick_word(name, sides, "side")
        tactic = pick_word(word, [*_IN_WORDS], "tactic")
        if chosen.setdefault(side, tactic) != tactic:
            raise Refusal(f"Two tactics were given for {side}.", "Give one, or none to compare them all.")
        if tactic in MANEUVERS and tactic not in allowed:
            if tactic not in ruleset_of(rules).outcomes:
                raise Refusal("Dungeons of Olde has no disarming or breaking.", "Leave out --tactic.")
            raise Refusal(f"The {tactic} rule is off.", f"Try it out with: --set {tactic}=on")
    return chosen
