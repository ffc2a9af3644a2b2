"""Sets up a duel between two combatants who are on stage, and solves it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from msgspec.structs import replace

from analytics.balance import powers
from analytics.balance.duels.advice import Advice, advise
from analytics.balance.duels.game import Game
from analytics.balance.duels.graph import MOST_POSITIONS
from analytics.balance.duels.tactics import BEST, NAMED, STRIKE
from analytics.balance.duels.throws import NotExact
from ledger.core.games import ruleset_of
from ledger.game.attack.choosing import check_no_choice_waits
from ledger.kernel.progress import Watcher
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import FOES, PARTY, Combatant
from ledger.model.state import Chapter, State
from ledger.readers.words import values
from ledger.readers.words.matching import pick_word
from ledger.readers.words.names import RollCall, on_stage
from ledger.standing.asking import is_player_character
from ledger.text.quoting import quoted

_RIVALS = "rivals"
_PLACES = 7
"""Decimal places beyond these are rounding error."""
_LEAST_POSITIONS = 15
"""Even the plainest duel has this many positions for each pair of hit points."""


class BestPlayAdvice(NamedTuple):
    """What best play does for one fighter."""

    gain: float
    """How much it adds to their chance, compared with always striking."""
    advice: list[Advice]


class Solved(NamedTuple):
    """The exact result of a duel."""

    wins: dict[str, float]
    both_fall: float
    undecided: float
    rounds: float | None
    plans: dict[str, BestPlayAdvice]

    def document(self) -> dict[str, Any]:
        plans = {
            name: {
                "gain": plan.gain,
                "choices": [each._asdict() | {"times": round(each.times, _PLACES)} for each in plan.advice],
            }
            for name, plan in self.plans.items()
        }
        return {
            "wins": {name: round(chance, _PLACES) for name, chance in self.wins.items()},
            "both_fall": round(self.both_fall, _PLACES),
            "undecided": round(self.undecided, _PLACES),
            "rounds": self.rounds and round(self.rounds, _PLACES),
            "best_play": plans,
        }


def duel_state(state: State, names: Sequence[str]) -> State:
    """Return a state that holds only those two, on different sides, with no morale and no light to burn down."""
    check_no_choice_waits(state)
    pair = [on_stage(state).one(name) for name in names]
    if pair[0] is pair[1]:
        raise Refusal(f"{pair[0].name} cannot fight a duel alone.", "Name two who are on stage.")
    for one in pair:
        if not one.fighting:
            raise Refusal(f"{one.name} is in no state to fight a duel.", f"See: status {quoted(one.name)}")
    sides = [one.side for one in pair]
    if sides[0] == sides[1]:
        sides[1] = FOES if sides[0] == PARTY else _RIVALS
    cast = {one.id: _stripped(one, side) for one, side in zip(pair, sides, strict=True)}
    return State(
        rulebook=state.rules,
        on_stage=cast,
        clock=state.clock,
        fight=Chapter(1, True),
        circumstances=state.circumstances,
    )


def _stripped(one: Combatant, side: str) -> Combatant:
    conditions = tuple((mark, ends) for mark, ends in one.conditions if not mark.light or mark.cannot_attack)
    # A player character is still one on the other side.
    player = one.name if is_player_character(one) else None
    return replace(
        one, sheet=replace(one.sheet, side=side, morale=None, player=player), conditions=conditions, rule_uses=()
    )


def tactics_of(state: State, given: Sequence[str]) -> dict[str, str]:
    """Read NAME=TACTIC pairs, and return each fighter's tactic by their name. The default is "best"."""
    pair, chosen = [*state.on_stage.values()], dict[str, str]()
    for text in given:
        name, word = values.pair(text, f"{pair[0].name}=disarm")
        name, tactic = RollCall(pair).one(name).name, pick_word(word, [*NAMED], "tactic")
        if chosen.setdefault(name, tactic) != tactic:
            raise Refusal(f"Two tactics were given for {name}.", "Give one.")
        if NAMED[tactic].always not in (None, *ruleset_of(state.rules).maneuvers()):
            raise Refusal(f"These rules have no {tactic}.", f"In a d20 game, try it out with: --set {tactic}=on")
    return {one.name: chosen.get(one.name, "best") for one in pair}


def solve(state: State, tactics: dict[str, str], watch: Watcher) -> Solved:
    """Solve the duel for those tactics. Raise NotExact if it cannot be solved."""
    _check_it_is_worth_trying(state)
    first, second = (NAMED[each] for each in tactics.values())
    with watch("Trying every die", MOST_POSITIONS) as progress:
        game = Game(state, (first, second), progress)
        found = game.solve((first, second))

        def plan(who: int) -> BestPlayAdvice:
            plainly = game.solve((first, STRIKE) if who else (STRIKE, second), found)
            return BestPlayAdvice(round(abs(found.score - plainly.score), _PLACES), [*advise(game, found, who)])

        thinkers = {name: who for who, (name, tactic) in enumerate(tactics.items()) if NAMED[tactic] == BEST}
        # SciPy lets go of the interpreter as it solves, so each has a core.
        with ThreadPoolExecutor() as pool:
            plans = dict(zip(thinkers, pool.map(plan, thinkers.values()), strict=True))
    return Solved(dict(zip(tactics, found.wins, strict=True)), found.both_fall, found.undecided, found.rounds, plans)


def _check_it_is_worth_trying(state: State) -> None:
    """Raise NotExact at once for a duel that is sure to be unsolvable or too large."""
    first, second = state.on_stage.values()
    if ruleset_of(state.rules).dice_explode():
        raise NotExact("the dice explode")
    if used := [*filter(powers.is_harmful, (*first.sheet.powers, *second.sheet.powers))]:
        raise NotExact(f"{used[0].name} takes the place of attacks")
    timers = [ends - state.clock for one in (first, second) for _, ends in one.conditions if ends is not None]
    if _LEAST_POSITIONS * first.hp * second.hp * max([1, *timers]) > MOST_POSITIONS:
        raise NotExact(f"it has more than {MOST_POSITIONS:,} positions")
