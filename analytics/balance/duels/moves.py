"""Lists what can happen next in a duel. The rules decide whether a move is allowed, and what comes of it."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from typing import Literal, NamedTuple, TypeAlias, get_args

from analytics.balance import arming
from analytics.balance.arming import ANY_ATTACK
from analytics.balance.duels.throws import Decide
from ledger.core import turns
from ledger.core.blow import Blow, arm_for
from ledger.core.decision import Decision
from ledger.core.games import ruleset_of
from ledger.game.acting import spend_round
from ledger.game.attack.attack import Attack
from ledger.game.attack.choosing import follow_through
from ledger.game.attack.striking import strike
from ledger.game.bleeding import Bandage
from ledger.game.hands.pickup import PickUp
from ledger.game.hands.stance import TakeStance
from ledger.game.hands.wield import Wield
from ledger.game.rounds import NextRound, begin_round, roll_initiative
from ledger.model.attack import Choice, PendingHit
from ledger.model.combatant import Combatant, Item, Stance, Strike
from ledger.model.details import Grasp
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.standing.forecast import blows_of


class Task(NamedTuple):
    """One thing that has to happen in a round, such as a fighter's turn or a single blow."""

    kind: Literal["round", "initiative", "stances", "stance", "step", "turn", "blow"]
    who: Id = ""
    means: Strike | Item | None = None
    is_falling: bool = False
    """They had already fallen when their routine began."""


Agenda: TypeAlias = tuple[Task, ...]
"""The tasks that are still to be done before the rules are next asked who acts."""


class Move(NamedTuple):
    """One way to carry out a task: a decider to run, and the agenda that follows."""

    name: str
    decide: Decide
    then: Agenda


def drop_lapsed(state: State, agenda: Agenda) -> Agenda:
    """Drop the tasks that no longer apply, and ask the rules for the next if none is left.

    The result is empty only when the duel is over.
    """
    if state.pending:
        return agenda
    while agenda and not _stands(state, agenda[0]):
        agenda = agenda[1:]
    if agenda or not all(one.fighting for one in state.on_stage.values()):
        return agenda
    step = turns.next_step(state)
    return (Task("turn", step[0].who),) if len(step) == 1 else (Task("step" if step else "round"),)


def _stands(state: State, task: Task) -> bool:
    """Return True if the task can still be carried out."""
    if task.kind == "stances":
        return bool(_with_stances(state))
    if not task.who:
        return True
    one = state.on_stage[task.who]
    # A routine that has begun is finished, unless its own blows bring down the one who makes it.
    can_go_on = task.is_falling or not one.fallen if task.kind == "blow" else turns.can_strike(state, one)
    return _foe(state, task.who).fighting and can_go_on


def moves(state: State, agenda: Agenda) -> list[Move]:
    """Return the moves for the agenda's first task. The plainest comes first, and a fixed tactic takes that one."""
    task, rest = agenda[0], agenda[1:]
    if pending := state.pending:
        return [Move(each, partial(_follow_through, task, each, pending), rest) for each in get_args(Choice)]
    match task.kind:
        case "round":
            return [Move("round", partial(begin_round, command=NextRound()), (Task("initiative"),))]
        case "initiative":
            return [Move("", roll_initiative, (Task("stances"),))]
        case "stances":
            return _in_either_order([Task("stance", who) for who in _with_stances(state)])
        case "step":
            return _in_either_order([Task("turn", turn.who) for turn in turns.next_step(state)])
        case "stance":
            stances = sorted(get_args(Stance), key=lambda each: each != state.on_stage[task.who].stance)
            return [Move(each, TakeStance(task.who, each).decide, rest) for each in stances]
        case "turn":
            return [*_on_a_turn(state, state.on_stage[task.who], rest)]
    return [_striking("strike", agenda), Move("wait", _nothing, rest)]


def _in_either_order(tasks: list[Task]) -> list[Move]:
    return [Move("", _nothing, order) for order in permutations(tasks)]


def _on_a_turn(state: State, one: Combatant, rest: Agenda) -> Iterator[Move]:
    lying, is_unarmed = arming.lying(state, one), arming.lacks_a_weapon(one)
    fetching = [Move("pick up", PickUp(one.id, item).decide, rest) for item in lying[:1]]
    if not any(mark.cannot_attack for mark in one.marks):
        if is_unarmed:
            for spare in arming.spares(state, one):
                drawing = Wield(one.id, Grasp(spare)).decide
                yield Move(draw_move_name(spare), drawing, (Task("turn", one.id), *rest))
            yield from fetching
        blows = blows_of(state, one, ANY_ATTACK, [_foe(state, one.id)])
        yield _striking("strike", (*(Task("blow", one.id, means, one.fallen) for means in blows), *rest))
    yield Move("wait", partial(spend_round, who=one.id), rest)
    yield Move("bandage", Bandage(one.id).decide, rest)
    if not is_unarmed:
        yield from fetching


def draw_move_name(spare: Item) -> str:
    return f"draw {spare}"


def _striking(name: str, agenda: Agenda) -> Move:
    """Return a move that strikes the agenda's first blow.

    The blow stays on the agenda while its hit awaits a choice.
    """
    return Move(name, lambda decision: strike(decision, _blow(decision.state, agenda[0]), first=True), agenda)


def left_after(move: Move, state: State) -> Agenda:
    """Return the agenda that remains once the move has led to this state."""
    return move.then[1:] if move.name == "strike" and not state.pending else move.then


def _follow_through(task: Task, choice: Choice, pending: PendingHit, decision: Decision) -> None:
    follow_through(decision, _blow(decision.state, task), choice, pending)


def _blow(state: State, task: Task) -> Blow:
    one, foe = state.on_stage[task.who], _foe(state, task.who)
    return Blow(one, foe, arm_for(one, task.means), Attack((one.id,), (foe.id,), choice=None))


def _foe(state: State, who: Id) -> Combatant:
    return next(one for one in state.on_stage.values() if one.id != who)


def _with_stances(state: State) -> list[Id]:
    ruleset = ruleset_of(state.rules)
    return [who for who, one in state.on_stage.items() if ruleset.has_stance(one)]


def _nothing(decision: Decision) -> None:
    return
